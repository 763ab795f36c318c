#include "backend/builtin/gcn/alu_opcodes.h"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace wavediff::backend::gcn {
namespace {

using ir::Op;
using isa::gcn::Opcode;
using enum isa::gcn::Opcode;

constexpr Opcode kAbsent = Opcode::kCount;

struct Row {
  Op op = Op::kNone;
  Opcode vector = kAbsent;
  Opcode scalar = kAbsent;
};

constexpr Row kRows[] = {
    {Op::kFAdd, v_add_f32, s_add_f32},
    {Op::kFMul, v_mul_f32, s_mul_f32},
    {Op::kFMin, v_min_f32, s_min_f32},
    {Op::kFMax, v_max_f32, s_max_f32},
    {Op::kFloor, v_floor_f32, s_floor_f32},
    {Op::kCeil, v_ceil_f32, s_ceil_f32},
    {Op::kTrunc, v_trunc_f32, s_trunc_f32},
    {Op::kRoundEven, v_rndne_f32, s_rndne_f32},
    {Op::kFract, v_fract_f32},
    {Op::kRcp, v_rcp_f32},
    {Op::kSqrt, v_sqrt_f32},
    {Op::kRsq, v_rsq_f32},
    {Op::kExp2, v_exp_f32},
    {Op::kLog2, v_log_f32},
    {Op::kSin, v_sin_f32},
    {Op::kCos, v_cos_f32},
    {Op::kLdexp, v_ldexp_f32},
    {Op::kFrexpMantissa, v_frexp_mant_f32},
    {Op::kFrexpExponent, v_frexp_exp_i32_f32},
    {Op::kFToS, v_cvt_i32_f32, s_cvt_i32_f32},
    {Op::kFToU, v_cvt_u32_f32, s_cvt_u32_f32},
    {Op::kSToF, v_cvt_f32_i32, s_cvt_f32_i32},
    {Op::kUToF, v_cvt_f32_u32, s_cvt_f32_u32},
    {Op::kFToHalf, v_cvt_f16_f32},
    {Op::kHalfToF, v_cvt_f32_f16},
    {Op::kIAdd, v_add_co_u32, s_add_i32},
    {Op::kISub, v_sub_co_u32, s_sub_i32},
    {Op::kIMul, v_mul_lo_u32, s_mul_i32},
    {Op::kUMulHigh, v_mul_hi_u32, s_mul_hi_u32},
    {Op::kSMulHigh, v_mul_hi_i32, s_mul_hi_i32},
    {Op::kSMin, v_min_i32, s_min_i32},
    {Op::kSMax, v_max_i32, s_max_i32},
    {Op::kUMin, v_min_u32, s_min_u32},
    {Op::kUMax, v_max_u32, s_max_u32},
    {Op::kAnd, v_and_b32, s_and_b32},
    {Op::kOr, v_or_b32, s_or_b32},
    {Op::kXor, v_xor_b32, s_xor_b32},
    {Op::kNot, v_not_b32, s_not_b32},
    {Op::kShl, v_lshlrev_b32, s_lshl_b32},
    {Op::kUShr, v_lshrrev_b32, s_lshr_b32},
    {Op::kSShr, v_ashrrev_i32, s_ashr_i32},
    {Op::kUBitField, v_bfe_u32, s_bfe_u32},
    {Op::kSBitField, v_bfe_i32, s_bfe_i32},
    {Op::kBitCount, v_bcnt_u32_b32, s_bcnt1_i32_b32},
    {Op::kBitReverse, v_bfrev_b32, s_brev_b32},
    {Op::kTrailingZeros, v_ffbl_b32, s_ff1_i32_b32},
    {Op::kLeadingZeros, v_ffbh_u32, s_flbit_i32_b32},
    {Op::kFEq, v_cmp_eq_f32, s_cmp_eq_f32},
    {Op::kFNe, v_cmp_neq_f32, s_cmp_neq_f32},
    {Op::kFLt, v_cmp_lt_f32, s_cmp_lt_f32},
    {Op::kFGe, v_cmp_ge_f32, s_cmp_ge_f32},
    {Op::kIEq, v_cmp_eq_u32, s_cmp_eq_u32},
    {Op::kINe, v_cmp_ne_u32, s_cmp_lg_u32},
    {Op::kSLt, v_cmp_lt_i32, s_cmp_lt_i32},
    {Op::kSGe, v_cmp_ge_i32, s_cmp_ge_i32},
    {Op::kULt, v_cmp_lt_u32, s_cmp_lt_u32},
    {Op::kUGe, v_cmp_ge_u32, s_cmp_ge_u32},
    {Op::kBoolAnd, kAbsent, s_and_b64},
    {Op::kBoolOr, kAbsent, s_or_b64},
    {Op::kBoolXor, kAbsent, s_xor_b64},
    {Op::kBoolNot, kAbsent, s_not_b64},
};

constexpr Row kDoubleRows[] = {
    {Op::kFAdd, v_add_f64},
    {Op::kFMul, v_mul_f64},
    {Op::kFMad, v_fma_f64},
    {Op::kFMin, v_min_f64},
    {Op::kFMax, v_max_f64},
    {Op::kRcp, v_rcp_f64},
    {Op::kSqrt, v_sqrt_f64},
    {Op::kRsq, v_rsq_f64},
    {Op::kLdexp, v_ldexp_f64},
    {Op::kFrexpMantissa, v_frexp_mant_f64},
    {Op::kFrexpExponent, v_frexp_exp_i32_f64},
    {Op::kFToS, v_cvt_i32_f64},
    {Op::kFToU, v_cvt_u32_f64},
    {Op::kSToF, v_cvt_f64_i32},
    {Op::kUToF, v_cvt_f64_u32},
    {Op::kFResize, v_cvt_f64_f32},
    {Op::kFEq, v_cmp_eq_f64},
    {Op::kFNe, v_cmp_neq_f64},
    {Op::kFLt, v_cmp_lt_f64},
    {Op::kFGe, v_cmp_ge_f64},
};

constexpr auto kByOp = [] {
  std::array<Row, ir::kOpCount> table = {};
  for (const Row& row : kRows) table[static_cast<size_t>(row.op)] = row;
  return table;
}();

constexpr Opcode kCommutative[] = {
    v_add_f32, v_mul_f32,     v_min_f32,    v_max_f32,    v_add_co_u32, v_add_u32,
    v_min_i32, v_max_i32,     v_min_u32,    v_max_u32,    v_and_b32,    v_or_b32,
    v_xor_b32, v_mul_u32_u24, v_cmp_eq_f32, v_cmp_eq_u32, v_cmp_ne_u32, v_cmp_neq_f32,
};

constexpr std::array<Opcode, 2> kMirrored[] = {
    {v_sub_f32, v_subrev_f32},    {v_sub_co_u32, v_subrev_co_u32}, {v_sub_u32, v_subrev_u32},
    {v_cmp_lt_f32, v_cmp_gt_f32}, {v_cmp_ge_f32, v_cmp_le_f32},    {v_cmp_lt_i32, v_cmp_gt_i32},
    {v_cmp_ge_i32, v_cmp_le_i32}, {v_cmp_lt_u32, v_cmp_gt_u32},    {v_cmp_ge_u32, v_cmp_le_u32},
};

constexpr auto kSwapped = [] {
  std::array<Opcode, isa::gcn::kOpcodeCount> table = {};
  table.fill(kAbsent);
  for (const Opcode opcode : kCommutative) table[static_cast<size_t>(opcode)] = opcode;
  for (const auto& [a, b] : kMirrored) {
    table[static_cast<size_t>(a)] = b;
    table[static_cast<size_t>(b)] = a;
  }
  return table;
}();

using OpcodeMap = std::array<Opcode, isa::gcn::kOpcodeCount>;

constexpr OpcodeMap MapOf(std::initializer_list<std::array<Opcode, 2>> pairs) {
  OpcodeMap table = {};
  table.fill(kAbsent);
  for (const auto& [from, to] : pairs) table[static_cast<size_t>(from)] = to;
  return table;
}

constexpr OpcodeMap kExecCompares = MapOf({
    {v_cmp_eq_f32, v_cmpx_eq_f32},
    {v_cmp_neq_f32, v_cmpx_neq_f32},
    {v_cmp_lt_f32, v_cmpx_lt_f32},
    {v_cmp_gt_f32, v_cmpx_gt_f32},
    {v_cmp_ge_f32, v_cmpx_ge_f32},
    {v_cmp_le_f32, v_cmpx_le_f32},
    {v_cmp_eq_u32, v_cmpx_eq_u32},
    {v_cmp_ne_u32, v_cmpx_ne_u32},
    {v_cmp_lt_i32, v_cmpx_lt_i32},
    {v_cmp_gt_i32, v_cmpx_gt_i32},
    {v_cmp_ge_i32, v_cmpx_ge_i32},
    {v_cmp_le_i32, v_cmpx_le_i32},
    {v_cmp_lt_u32, v_cmpx_lt_u32},
    {v_cmp_gt_u32, v_cmpx_gt_u32},
    {v_cmp_ge_u32, v_cmpx_ge_u32},
    {v_cmp_le_u32, v_cmpx_le_u32},
});

constexpr OpcodeMap kWave32Forms = MapOf({
    {s_mov_b64, s_mov_b32},
    {s_not_b64, s_not_b32},
    {s_wqm_b64, s_wqm_b32},
    {s_and_b64, s_and_b32},
    {s_or_b64, s_or_b32},
    {s_xor_b64, s_xor_b32},
    {s_andn2_b64, s_andn2_b32},
    {s_orn2_b64, s_orn2_b32},
    {s_xnor_b64, s_xnor_b32},
    {s_cselect_b64, s_cselect_b32},
    {s_lshl_b64, s_lshl_b32},
    {s_ff1_i32_b64, s_ff1_i32_b32},
    {s_and_saveexec_b64, s_and_saveexec_b32},
    {s_or_saveexec_b64, s_or_saveexec_b32},
});

std::optional<Opcode> IfPresent(Opcode opcode) {
  return opcode == kAbsent ? std::nullopt : std::optional(opcode);
}

}  // namespace

std::optional<Opcode> VectorOpcode(const isa::Chip& chip, Op op) {
  if (chip.has_carryless_add && op == Op::kIAdd) return v_add_u32;
  if (chip.has_carryless_add && op == Op::kISub) return v_sub_u32;
  return IfPresent(kByOp[static_cast<size_t>(op)].vector);
}

std::optional<Opcode> ScalarOpcode(const isa::Chip& chip, Op op) {
  const Opcode opcode = kByOp[static_cast<size_t>(op)].scalar;
  if (opcode == kAbsent || !isa::gcn::HasOpcode(chip, opcode)) return std::nullopt;
  return opcode;
}

std::optional<Opcode> DoubleOpcode(Op op, bool from_double) {
  if (op == Op::kFResize && from_double) return v_cvt_f32_f64;
  const Row* row = std::ranges::find(kDoubleRows, op, &Row::op);
  return row != std::end(kDoubleRows) ? std::optional(row->vector) : std::nullopt;
}

std::optional<Opcode> SwappedOpcode(Opcode opcode) {
  return IfPresent(kSwapped[static_cast<size_t>(opcode)]);
}

std::optional<Opcode> ExecCompareOpcode(Opcode opcode) {
  return IfPresent(kExecCompares[static_cast<size_t>(opcode)]);
}

Opcode Wave32Opcode(Opcode opcode) {
  return IfPresent(kWave32Forms[static_cast<size_t>(opcode)]).value_or(opcode);
}

}  // namespace wavediff::backend::gcn

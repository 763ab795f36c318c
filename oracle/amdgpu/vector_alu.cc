// The vector ALU around its operations: fetching sources through DPP, SDWA and the modifiers, and
// writing results under exec.
#include <algorithm>
#include <cmath>
#include <utility>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/cross_lane.h"
#include "oracle/amdgpu/lane_ops.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;
using isa::gcn::OutputModifier;
using isa::gcn::Select;
using isa::gcn::Unused;

struct Field {
  int offset;
  int width;
};

constexpr Field FieldOf(Select select) {
  const int number = static_cast<int>(select);
  if (select == Select::kDword) return {0, 32};
  return select <= Select::kByte3 ? Field{number * 8, 8} : Field{(number - 4) * 16, 16};
}

WD_VECTORISED void ChangeSigns(uint32_t* to, const uint32_t* from, uint32_t clear, uint32_t flip) {
#pragma clang loop unroll(disable)
  for (int lane = 0; lane < kMaxWaveSize; ++lane) to[lane] = (from[lane] & ~clear) ^ flip;
}

template <typename Float>
Float Clamp(Float value, bool zeroes_nan) {
  if (std::isnan(value)) return zeroes_nan ? 0 : value;
  return value > 0 ? std::min<Float>(value, 1) : 0;
}

// The operation that a packed instruction applies to each half.
constexpr std::pair<Opcode, Opcode> kPacked[] = {
    {v_pk_mul_lo_u16, v_mul_lo_u16},   {v_pk_add_i16, v_add_i16},
    {v_pk_sub_i16, v_sub_i16},         {v_pk_lshlrev_b16, v_lshlrev_b16},
    {v_pk_lshrrev_b16, v_lshrrev_b16}, {v_pk_ashrrev_i16, v_ashrrev_i16},
    {v_pk_max_i16, v_max_i16},         {v_pk_min_i16, v_min_i16},
    {v_pk_add_u16, v_add_u16},         {v_pk_sub_u16, v_sub_u16},
    {v_pk_max_u16, v_max_u16},         {v_pk_min_u16, v_min_u16},
    {v_pk_mad_i16, v_mad_i16},         {v_pk_mad_u16, v_mad_u16},
    {v_pk_add_f16, v_add_f16},         {v_pk_mul_f16, v_mul_f16},
    {v_pk_min_f16, v_min_f16},         {v_pk_max_f16, v_max_f16},
    {v_pk_fma_f16, v_fma_f16},         {v_pk_fma_f32, v_fma_f32},
    {v_pk_mul_f32, v_mul_f32},         {v_pk_add_f32, v_add_f32},
    {v_pk_mov_b32, v_mov_b32}};

// The operation that gives the result of one that works on scalars. A compare is its own.
constexpr std::pair<Opcode, Opcode> kScalarTwins[] = {{s_add_f32, v_add_f32},
                                                      {s_mul_f32, v_mul_f32},
                                                      {s_sub_f32, v_sub_f32},
                                                      {s_fmac_f32, v_fma_f32},
                                                      {s_fmaak_f32, v_fma_f32},
                                                      {s_fmamk_f32, v_fma_f32},
                                                      {s_min_f32, v_min_f32},
                                                      {s_max_f32, v_max_f32},
                                                      {s_minimum_f32, v_minimum_f32},
                                                      {s_maximum_f32, v_maximum_f32},
                                                      {s_ceil_f32, v_ceil_f32},
                                                      {s_floor_f32, v_floor_f32},
                                                      {s_trunc_f32, v_trunc_f32},
                                                      {s_rndne_f32, v_rndne_f32},
                                                      {s_cvt_f32_i32, v_cvt_f32_i32},
                                                      {s_cvt_f32_u32, v_cvt_f32_u32},
                                                      {s_cvt_i32_f32, v_cvt_i32_f32},
                                                      {s_cvt_u32_f32, v_cvt_u32_f32},
                                                      {s_cvt_f16_f32, v_cvt_f16_f32},
                                                      {s_cvt_f32_f16, v_cvt_f32_f16},
                                                      {s_cvt_hi_f32_f16, v_cvt_f32_f16},
                                                      {s_cvt_pk_rtz_f16_f32, v_cvt_pkrtz_f16_f32},
                                                      {s_add_f16, v_add_f16},
                                                      {s_sub_f16, v_sub_f16},
                                                      {s_mul_f16, v_mul_f16},
                                                      {s_fmac_f16, v_fma_f16},
                                                      {s_min_f16, v_min_f16},
                                                      {s_max_f16, v_max_f16},
                                                      {s_ceil_f16, v_ceil_f16},
                                                      {s_floor_f16, v_floor_f16},
                                                      {s_trunc_f16, v_trunc_f16},
                                                      {s_rndne_f16, v_rndne_f16},
                                                      {v_s_rcp_f32, v_rcp_f32},
                                                      {v_s_rsq_f32, v_rsq_f32},
                                                      {v_s_sqrt_f32, v_sqrt_f32},
                                                      {v_s_exp_f32, v_exp_f32},
                                                      {v_s_log_f32, v_log_f32},
                                                      {v_s_rcp_f16, v_rcp_f16},
                                                      {v_s_rsq_f16, v_rsq_f16},
                                                      {v_s_sqrt_f16, v_sqrt_f16},
                                                      {v_s_exp_f16, v_exp_f16},
                                                      {v_s_log_f16, v_log_f16}};

class VectorAlu {
 public:
  VectorAlu(const Context& context, Wave& wave, const Step& step)
      : context_(context),
        wave_(wave),
        step_(step),
        in_(step.instruction),
        lanes_(wave.exec()),
        op_(in_.opcode, context.chip(), wave.mode) {
    op_.truth_table = in_.immediate;
  }

  void Run() {
    if (step_.info->format == Format::kVop3p && !in_.src[1].IsNone()) {
      if (IsWide(step_.info->dst)) return RunPackedWords();
      if (step_.Has(Trait::kDotProduct)) return RunDotProduct();
      return step_.info->src[0] == Type::kF32 ? RunMixed() : RunPacked();
    }
    if (step_.Does(Action::kPermute)) return RunPermlane();
    if (step_.unit == Unit::kScalarAlu || step_.Has(Trait::kScalarResult)) return RunScalar();
    Prepare();
    // The halves of a VOPD both read before either writes.
    if (step_.second_half != nullptr) VectorAlu(context_, wave_, *step_.second_half).Run();
    Write();
  }

 private:
  void FetchSources() {
    for (int slot = 0; slot < 3 && !in_.src[slot].IsNone(); ++slot) {
      Fetch(slot, step_.info->src[slot]);
      if (in_.form == Form::kSdwa && slot < 2) SelectField(slot, in_.sdwa.src[slot]);
      if (Bit(in_.halves.op_sel, slot)) SelectField(slot, Select::kWord1);
      ApplySigns(slot, step_.info->src[slot], in_.src[slot].abs, in_.src[slot].neg);
    }
  }

  void Prepare() {
    FetchSources();
    if (step_.Has(Trait::kReadsDst)) {
      op_.src[2] = &Destination();
      op_.src_high[2] = op_.src[2] + 1;
      if (Bit(in_.halves.op_sel, 3)) SelectField(2, Select::kWord1);
    }
    if (step_.Has(Trait::kReadsVcc)) {
      ExpandMask(copies_[3], wave_.vcc());
      op_.src[3] = &copies_[3];
    }
    Compute(step_.info->dst);
  }

  static bool Bit(uint32_t bits, int index) { return (bits >> index & 1) != 0; }
  Row& Destination() { return wave_.vgprs[in_.dst.value]; }

  void Fetch(int slot, Type type) {
    const Operand operand = in_.src[slot];
    if (operand.IsVgpr()) {
      op_.src[slot] = &wave_.vgprs[operand.value];
      op_.src_high[slot] = op_.src[slot] + 1;
      if (in_.form == Form::kDpp && slot == 0) {
        if (IsWide(type)) {
          op_.src[0] = op_.src_high[0];
          PermuteFirstSource(false, in_.dpp.bound_ctrl);
          op_.src_high[0] = &(high_copies_[0] = copies_[0]);
          op_.src[0] = &wave_.vgprs[operand.value];
        }
        PermuteFirstSource(in_.dpp.fetch_inactive,
                           in_.dpp.bound_ctrl || in_.dpp.control == isa::gcn::kDppEight);
      }
      return;
    }
    op_.src[slot] = &copies_[slot];
    if (type == Type::kMask) return ExpandMask(copies_[slot], wave_.Mask(operand));
    if (IsWide(type)) {
      const uint64_t value = wave_.Scalar64(operand, step_.Has(Trait::kSigned))
                             << (type == Type::kF64 && operand.IsLiteral() ? 32 : 0);
      Fill(high_copies_[slot], value >> 32);
      op_.src_high[slot] = &high_copies_[slot];
      return Fill(copies_[slot], static_cast<uint32_t>(value));
    }
    uint32_t value = wave_.Scalar(operand);
    // An inline float takes the width of its operand.
    if (type == Type::kF16 && operand.kind == isa::gcn::OperandKind::kInline &&
        std::isnormal(AsFloat(value))) {
      value = ToHalf(AsFloat(value));
    }
    Fill(copies_[slot], value);
  }

  template <typename Function>
  void Transform(int slot, Function function) {
    std::ranges::transform(*op_.src[slot], copies_[slot].begin(), function);
    op_.src[slot] = &copies_[slot];
  }

  void SelectField(int slot, Select select) {
    const Field field = FieldOf(select);
    const bool is_signed = in_.src[slot].sext;
    Transform(slot, [=](uint32_t bits) -> uint32_t {
      bits >>= field.offset;
      return is_signed ? SignExtend(bits, field.width) : bits & ~0U >> (32 - field.width);
    });
  }

  void ApplySigns(int slot, Type type, bool abs, bool neg) {
    if (!abs && !neg) return;
    if (!IsFloat(type) && in_.opcode != v_mov_b32)
      RaiseUnsupported(context_.code, step_, "abs or neg on an integer");
    const uint32_t sign = type == Type::kF16 ? 0x8000 : kSignBit;
    const Row*& source = type == Type::kF64 ? op_.src_high[slot] : op_.src[slot];
    Row& copy = type == Type::kF64 ? high_copies_[slot] : copies_[slot];
    ChangeSigns(copy.data(), source->data(), abs ? sign : 0, neg ? sign : 0);
    source = &copy;
  }

  // A source lane that is off or does not exist gives 0 with bound_ctrl, and else stops the write.
  void PermuteFirstSource(bool fetches_inactive, bool bound_ctrl) {
    const LaneMask readable = fetches_inactive ? wave_.lanes() : wave_.exec();
    const Row& source = *op_.src[0];
    lanes_ &= DppWriteMask(in_.dpp);
    copies_[0] = {};
    for (const int lane : lanes_) {
      const int other = SourceLane(wave_, step_, lane);
      if (other != kNoLane && readable.Has(other)) {
        copies_[0][lane] = source[other];
      } else if (!bound_ctrl) {
        lanes_ &= ~LaneMask::Lane(lane);
      }
    }
    op_.src[0] = &copies_[0];
  }

  bool Dispatch() {
    if (step_.unit == Unit::kInterpolator) {
      Interpolate(context_, wave_, step_, op_.src[0] != nullptr ? *op_.src[0] : op_.out, op_.out);
      return true;
    }
    if (step_.info->format == Format::kVinterp) {
      InterpolateFromQuads(step_, *op_.src[0], *op_.src[1], *op_.src[2], op_.out);
      return true;
    }
    if (step_.info->dst == Type::kMask || step_.Does(Action::kCompare)) return ComputeCompare(op_);
    return (!IsFloat(step_.info->dst) && ComputeInteger(op_)) || ComputeFloat(op_) ||
           Compute16Bit(op_) || ComputeDouble(op_);
  }

  void Compute(Type result) {
    op_.saturates =
        in_.clamp && !IsFloat(result) && result != Type::kMask && context_.chip().has_integer_clamp;
    if (!Dispatch()) RaiseUnsupported(context_.code, step_);
    if (op_.saturates) RaiseUnsupported(context_.code, step_, "clamp on this opcode");
    if (!IsFloat(result)) return;
    if (wave_.mode.Has(Mode::kIeee)) QuietNans(op_);
    if (wave_.nudge != Nudge::kNone) ApplyNudge(wave_.nudge, op_);
    ApplyOutputModifiers(result);
  }

  void ApplyOutputModifiers(Type type) {
    const bool is_half = type == Type::kF16;
    const Mode mode = wave_.mode;
    // A chip with ieee mode ignores omod in that mode, and while it keeps denormal results.
    const bool has_modes = op_.chip.has_ieee_mode;
    const bool scales = in_.omod != OutputModifier::kNone && !mode.Has(Mode::kIeee) &&
                        !(has_modes && mode.Has(type != Type::kF32 ? Mode::kKeepsHalfOutputDenormals
                                                                   : Mode::kKeepsOutputDenormals));
    if (!scales && !in_.clamp) return;
    constexpr float kFactors[] = {1, 2, 4, 0.5};
    if (type == Type::kF64) {
      op_.ForLanes([&](int lane) {
        auto value = std::bit_cast<double>(op_.out[lane] | uint64_t{op_.out_high[lane]} << 32);
        if (scales) value = value * kFactors[static_cast<int>(in_.omod)] + 0.0;
        if (in_.clamp) value = Clamp(value, !has_modes || mode.Has(Mode::kDx10Clamp));
        return std::bit_cast<uint64_t>(value);
      });
      return;
    }
    for (uint32_t& bits : op_.out) {
      float value = is_half ? HalfToFloat(bits) : AsFloat(bits);
      if (scales) value = Flush(value * kFactors[static_cast<int>(in_.omod)]) + 0.0F;
      if (scales && is_half && !has_modes && std::fabs(value) < 0x1p-14F) value = 0;
      if (in_.clamp) value = Clamp(value, !has_modes || mode.Has(Mode::kDx10Clamp));
      bits = is_half ? ToHalf(value) : AsBits(value);
    }
  }

  void InsertField(Select select, Unused unused) {
    const Field field = FieldOf(select);
    const uint32_t mask = ~0U >> (32 - field.width) << field.offset;
    for (int lane = 0; lane < kMaxWaveSize; ++lane) {
      const uint32_t extended = static_cast<uint32_t>(SignExtend(op_.out[lane], field.width))
                                << field.offset;
      const uint32_t rest = unused == Unused::kPreserve     ? Destination()[lane]
                            : unused == Unused::kSignExtend ? extended
                                                            : 0;
      op_.out[lane] = (extended & mask) | (rest & ~mask);
    }
  }

  // A lane mask is written whole: lanes that are off give 0.
  void Write() {
    if (step_.info->dst == Type::kMask) {
      const uint64_t mask = (NonZeroLanes(op_.out) & lanes_).bits();
      wave_.Set(step_.writes[kDstSlot], mask);
      if (step_.Has(Trait::kWritesExec)) wave_.Set(step_.writes[kSideSlot], mask);
      return;
    }
    if (in_.form == Form::kSdwa) InsertField(in_.sdwa.dst, in_.sdwa.unused);
    // On the chips with op_sel, v_mac_f16 keeps the high half too, as LLVM and ACO both have it.
    const bool all_keep = op_.chip.narrow_results_keep_other_half && in_.form != Form::kSdwa;
    if (step_.Has(Trait::kKeepsOtherHalf) || (in_.opcode == v_mac_f16 && op_.chip.has_op_sel) ||
        (all_keep && IsNarrow(step_.info->dst))) {
      InsertField(Bit(in_.halves.op_sel, 3) ? Select::kWord1 : Select::kWord0, Unused::kPreserve);
    }
    CopyLanes(Destination(), op_.out, lanes_);
    if (IsWide(step_.info->dst)) {
      CopyLanes(wave_.vgprs[in_.dst.value + 1], op_.out_high, lanes_);
    }
    if (step_.Has(Trait::kCarryOut)) {
      wave_.Set(step_.writes[kCarrySlot], (NonZeroLanes(op_.carry) & lanes_).bits());
    }
  }

  void RunScalar() {
    for (const auto& [scalar, vector] : kScalarTwins) {
      if (scalar == in_.opcode) op_.opcode = vector;
    }
    FetchSources();
    if (step_.Has(Trait::kHighHalf)) SelectField(0, Select::kWord1);
    if (step_.Has(Trait::kReadsDst)) {
      Fill(copies_[2], wave_.Scalar(in_.dst));
      op_.src[2] = &copies_[2];
    }
    Compute(step_.info->dst);
    if (step_.Has(Trait::kWritesScc)) wave_.scc = op_.out[0] != 0;
    wave_.Set(step_.writes[kDstSlot], op_.out[0]);
  }

  void RunPermlane() {
    const bool swaps_halves = in_.opcode == v_permlane64_b32;
    if (swaps_halves && wave_.size < kMaxWaveSize) return;
    Fetch(0, Type::kB32);
    PermuteFirstSource(swaps_halves || (in_.halves.op_sel & isa::gcn::kPermlaneFetchInactive) != 0,
                       (in_.halves.op_sel & isa::gcn::kPermlaneBoundCtrl) != 0);
    CopyLanes(Destination(), *op_.src[0], lanes_);
  }

  // In v_dot4_i32_iu8, neg says which factors are signed.
  void RunDotProduct() {
    op_.signed_sources =
        static_cast<uint8_t>(in_.src[0].neg | in_.src[1].neg << 1 | in_.src[2].neg << 2);
    const bool picks_halves =
        (in_.opcode == v_dot2_i32_i16 || in_.opcode == v_dot2_u32_u16) && !op_.chip.is_compute_only;
    isa::gcn::Halves rest = in_.halves;
    if (picks_halves) {
      rest.op_sel &= 4;
      rest.op_sel_hi |= 3;
    }
    if (rest != isa::gcn::Halves{.op_sel_hi = 7} ||
        op_.signed_sources > (in_.opcode == v_dot4_i32_iu8 ? 3 : 0)) {
      RaiseUnsupported(context_.code, step_, "modifiers on a dot product");
    }
    for (int slot = 0; slot < 3; ++slot) Fetch(slot, Type::kB32);
    for (int slot = 0; picks_halves && slot < 2; ++slot) {
      const int low = Bit(in_.halves.op_sel, slot) ? 16 : 0;
      const int high = Bit(in_.halves.op_sel_hi, slot) ? 16 : 0;
      Transform(slot, [=](uint32_t bits) { return (bits >> low & 0xffff) | bits >> high << 16; });
    }
    Compute(step_.info->dst);
    CopyLanes(Destination(), op_.out, lanes_);
  }

  void RunPacked() {
    const Type type = step_.info->src[0];
    for (const auto& [whole, half] : kPacked) {
      if (whole == in_.opcode) op_.opcode = half;
    }
    Row packed = {};
    for (const bool high : {false, true}) {
      for (int slot = 0; slot < 3 && !in_.src[slot].IsNone(); ++slot) {
        Fetch(slot, type);
        if (Bit(high ? in_.halves.op_sel_hi : in_.halves.op_sel, slot))
          SelectField(slot, Select::kWord1);
        const bool neg = high ? Bit(in_.halves.neg_hi, slot) : in_.src[slot].neg;
        ApplySigns(slot, type, false, neg);
      }
      Compute(type);
      for (int lane = 0; lane < kMaxWaveSize; ++lane)
        packed[lane] |= op_.out[lane] << (high ? 16 : 0);
    }
    CopyLanes(Destination(), packed, lanes_);
  }

  // The halves are whole registers. v_pk_mov_b32 takes one from each source, by op_sel alone.
  void RunPackedWords() {
    op_.opcode = std::ranges::find(kPacked, in_.opcode, &std::pair<Opcode, Opcode>::first)->second;
    const bool moves = op_.opcode == v_mov_b32;
    std::array<Row, 2> results;
    for (const int high : {0, 1}) {
      for (int slot = 0; slot < 3 && !in_.src[slot].IsNone(); ++slot) {
        const bool takes_high =
            Bit(high != 0 && !moves ? in_.halves.op_sel_hi : in_.halves.op_sel, slot);
        Fetch(slot, takes_high ? Type::kB64 : Type::kF32);
        if (takes_high && in_.src[slot].IsConstant() && std::isnormal(AsFloat(in_.src[slot].value)))
          Fill(high_copies_[slot], 0);
        if (takes_high) op_.src[slot] = op_.src_high[slot];
        ApplySigns(slot, Type::kF32, false,
                   high != 0 ? Bit(in_.halves.neg_hi, slot) : in_.src[slot].neg);
      }
      if (moves) op_.src[0] = op_.src[high];
      Compute(moves ? Type::kB32 : Type::kF32);
      results[high] = op_.out;
    }
    for (const int high : {0, 1})
      CopyLanes(wave_.vgprs[in_.dst.value + high], results[high], lanes_);
  }

  // v_mad_mix and v_fma_mix: op_sel_hi says which sources are halves, and op_sel which half.
  void RunMixed() {
    for (int slot = 0; slot < 3; ++slot) {
      const bool is_half = Bit(in_.halves.op_sel_hi, slot);
      Fetch(slot, is_half ? Type::kF16 : Type::kF32);
      if (is_half) {
        const int shift = Bit(in_.halves.op_sel, slot) ? 16 : 0;
        Transform(slot, [shift](uint32_t bits) { return AsBits(HalfToFloat(bits >> shift)); });
      }
      ApplySigns(slot, Type::kF32, Bit(in_.halves.neg_hi, slot), in_.src[slot].neg);
    }
    op_.opcode = HasOpcode(op_.chip, v_fma_mix_f32) ? v_fma_f32 : v_mad_f32;
    Compute(Type::kF32);
    if (step_.info->dst == Type::kF16) {
      for (uint32_t& bits : op_.out) bits = op_.Pack(Half{AsFloat(bits)});
      InsertField(in_.opcode == v_mad_mixhi_f16 || in_.opcode == v_fma_mixhi_f16 ? Select::kWord1
                                                                                 : Select::kWord0,
                  Unused::kPreserve);
    }
    CopyLanes(Destination(), op_.out, lanes_);
  }

  const Context& context_;
  Wave& wave_;
  const Step& step_;
  const Instruction& in_;
  LaneMask lanes_;  // Those that are written.
  LaneOp op_;
  // For sources that are not a VGPR as it stands. Not cleared: that would cost more than most
  // operations do.
  std::array<Row, 4> copies_;
  std::array<Row, 3> high_copies_;
};

void SwapHalves(Wave& wave, const Instruction& in) {
  const int dst_shift = (in.halves.op_sel >> 3 & 1) * 16;
  const int src_shift = (in.halves.op_sel & 1) * 16;
  for (const int lane : wave.exec()) {
    uint32_t& dst = wave.vgprs[in.dst.value][lane];
    uint32_t& src = wave.vgprs[in.src[0].value][lane];
    const uint32_t difference = (dst >> dst_shift ^ src >> src_shift) & 0xffff;
    dst ^= difference << dst_shift;
    src ^= difference << src_shift;
  }
}

}  // namespace

void RunVectorAlu(Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  switch (in.opcode) {
    case v_nop: return;
    case v_readfirstlane_b32:
    case v_readlane_b32:
      return wave.Set(step.writes[kDstSlot], wave.vgprs[in.src[0].value][SelectedLane(wave, step)]);
    case v_writelane_b32:
      wave.vgprs[in.dst.value][SelectedLane(wave, step)] = wave.Scalar(in.src[0]);
      return;
    case v_swap_b32:
      for (const int lane : wave.exec()) {
        std::swap(wave.vgprs[in.dst.value][lane], wave.vgprs[in.src[0].value][lane]);
      }
      return;
    case v_swap_b16: return SwapHalves(wave, in);
    default: VectorAlu(context, wave, step).Run();
  }
}

}  // namespace wavediff::oracle::amdgpu

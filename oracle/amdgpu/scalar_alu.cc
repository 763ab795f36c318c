// SOP1, SOP2, SOPK and SOPC. Those on floats borrow the vector ALU.
#include <bit>
#include <compare>
#include <cstdlib>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/bit_ops.h"
#include "oracle/amdgpu/legality.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

constexpr int kMemoryBasesRegister = 15;

uint64_t DoubleBits(uint32_t bits) {
  uint64_t doubled = 0;
  for (const int bit : LaneMask(bits)) doubled |= uint64_t{3} << (2 * bit);
  return doubled;
}

class ScalarAlu {
 public:
  ScalarAlu(const Code& code, Wave& wave, const Step& step)
      : code_(code), wave_(wave), step_(step), in_(step.instruction) {
    a_ = Source(0);
    b_ = Source(1);
    if (step.info->format == Format::kSopk) b_ = static_cast<uint32_t>(in_.immediate);
    if (step.Has(Trait::kWritesExec)) b_ = wave.Pair(Number(Sgpr::kExec));
    if (step.Has(Trait::kReadsDst)) old_ = IsWide() ? wave.Scalar64(in_.dst) : wave.Scalar(in_.dst);
  }

  void Run() {
    if (step_.info->dst == Type::kNone) return RunWithoutResult();
    uint64_t result = Compute();
    if (!IsWide()) result = static_cast<uint32_t>(result);
    // Unless the operation says otherwise, SCC tells whether the result is not zero.
    if (step_.Has(Trait::kWritesScc)) wave_.scc = flag_.value_or(result != 0);
    const bool saves_exec = step_.Has(Trait::kWritesExec);
    wave_.Set(step_.writes[kDstSlot], saves_exec && !step_.Has(Trait::kCopiesExec) ? b_ : result);
    if (saves_exec) wave_.Set(step_.writes[kSideSlot], result);
  }

 private:
  bool IsWide() const { return step_.info->dst == Type::kB64; }
  uint64_t Source(int slot) const {
    const Operand operand = in_.src[slot];
    return step_.info->src[slot] == Type::kB64 ? wave_.Scalar64(operand, step_.Has(Trait::kSigned))
                                               : wave_.Scalar(operand);
  }
  uint32_t UnsignedA() const { return a_; }
  uint32_t UnsignedB() const { return b_; }
  int64_t SignedA() const { return static_cast<int32_t>(a_); }
  int64_t SignedB() const { return static_cast<int32_t>(b_); }
  uint32_t BitIndex(uint64_t source) const { return source & (IsWide() ? 63 : 31); }
  uint32_t FieldWidth() const { return b_ >> 16 & 127; }

  uint64_t WithCarry(uint64_t exact) {
    flag_ = exact >> 32 != 0;
    return exact;
  }
  uint64_t WithOverflow(int64_t exact) {
    flag_ = exact != static_cast<int32_t>(exact);
    return exact;
  }
  uint64_t Choose(bool first) {
    flag_ = first;
    return first ? a_ : b_;
  }

  uint64_t Compute() {
    if (const std::optional<BitLogic> logic = BitLogic::Of(*step_.info)) return (*logic)(a_, b_);
    switch (in_.opcode) {
      case s_mov_b32:
      case s_mov_b64:
      case s_movrels_b32:
      case s_movrels_b64:
      case s_movreld_b32:
      case s_movreld_b64: return a_;
      case s_movk_i32: return b_;
      case s_cmov_b32:
      case s_cmov_b64: return wave_.scc ? a_ : old_;
      case s_cmovk_i32: return wave_.scc ? b_ : old_;
      case s_cselect_b32:
      case s_cselect_b64: return wave_.scc ? a_ : b_;

      case s_wqm_b32:
      case s_wqm_b64: return LaneMask(a_).WholeQuads().bits();

      case s_getpc_b64: return code_.program().gcn.code_address + Bytes(step_.address) + 4;
      case s_getreg_b32:
        // Two fields hold the top 16 bits of each aperture.
        if (code_.chip().has_aperture_operands && (in_.immediate & 63) == kMemoryBasesRegister)
          return ExtractField(isa::kSharedAperture | isa::kPrivateAperture >> 16, ModeFieldStart(),
                              (in_.immediate >> 11 & 31) + 1U);
        return (wave_.mode.bits & ModeField()) >> ModeFieldStart();
      default: return Arithmetic();
    }
  }

  uint64_t Arithmetic() {
    switch (in_.opcode) {
      case s_add_u32: return WithCarry(a_ + b_);
      case s_sub_u32: return WithCarry(a_ - b_);
      case s_addc_u32: return WithCarry(a_ + b_ + wave_.scc);
      case s_subb_u32: return WithCarry(a_ - b_ - wave_.scc);
      case s_lshl1_add_u32: return WithCarry((a_ << 1) + b_);
      case s_lshl2_add_u32: return WithCarry((a_ << 2) + b_);
      case s_lshl3_add_u32: return WithCarry((a_ << 3) + b_);
      case s_lshl4_add_u32: return WithCarry((a_ << 4) + b_);
      case s_add_i32: return WithOverflow(SignedA() + SignedB());
      case s_sub_i32: return WithOverflow(SignedA() - SignedB());
      case s_addk_i32: return WithOverflow(static_cast<int32_t>(old_) + SignedB());
      case s_add_nc_u64: return a_ + b_;
      case s_sub_nc_u64: return a_ - b_;
      case s_mul_u64:
      case s_mul_i32: return a_ * b_;
      case s_mulk_i32: return old_ * b_;
      case s_mul_hi_u32: return a_ * b_ >> 32;
      case s_mul_hi_i32: return SignedA() * SignedB() >> 32;
      case s_min_i32: return Choose(SignedA() < SignedB());
      case s_min_u32: return Choose(a_ < b_);
      case s_max_i32: return Choose(SignedA() > SignedB());
      case s_max_u32: return Choose(a_ > b_);
      case s_abs_i32: return std::abs(SignedA());
      case s_absdiff_i32: return std::abs(int64_t{static_cast<int32_t>(a_ - b_)});
      case s_sext_i32_i8: return SignExtend(a_, 8);
      case s_sext_i32_i16: return SignExtend(a_, 16);
      default: return BitOperation();
    }
  }

  uint64_t BitOperation() const {
    switch (in_.opcode) {
      case s_lshl_b32:
      case s_lshl_b64: return a_ << BitIndex(b_);
      case s_lshr_b32:
      case s_lshr_b64: return a_ >> BitIndex(b_);
      case s_ashr_i32: return SignedA() >> BitIndex(b_);
      case s_ashr_i64: return static_cast<int64_t>(a_) >> BitIndex(b_);
      case s_bfm_b32:
      case s_bfm_b64: return ((uint64_t{1} << BitIndex(a_)) - 1) << BitIndex(b_);
      case s_bfe_u32:
      case s_bfe_u64: return ExtractField(a_, BitIndex(b_), FieldWidth());
      case s_bfe_i32: return ExtractField(SignedA(), BitIndex(b_), FieldWidth());
      case s_bfe_i64: return ExtractField(static_cast<int64_t>(a_), BitIndex(b_), FieldWidth());
      case s_brev_b32: return __builtin_bitreverse32(a_);
      case s_brev_b64: return __builtin_bitreverse64(a_);
      case s_bcnt0_i32_b32: return 32 - std::popcount(a_);
      case s_bcnt0_i32_b64: return 64 - std::popcount(a_);
      case s_bcnt1_i32_b32:
      case s_bcnt1_i32_b64: return std::popcount(a_);
      case s_ff0_i32_b32: return LowestOne(~UnsignedA());
      case s_ff0_i32_b64: return LowestOne(~a_);
      case s_ff1_i32_b32:
      case s_ff1_i32_b64: return LowestOne(a_);
      case s_flbit_i32_b32: return HighestOne(UnsignedA());
      case s_flbit_i32_b64: return HighestOne(a_);
      case s_flbit_i32: return HighestUnlikeSign(UnsignedA());
      case s_flbit_i32_i64: return HighestUnlikeSign(a_);
      case s_bitset0_b32:
      case s_bitset0_b64: return old_ & ~(uint64_t{1} << BitIndex(a_));
      case s_bitset1_b32:
      case s_bitset1_b64: return old_ | uint64_t{1} << BitIndex(a_);
      case s_pack_ll_b32_b16: return (a_ & 0xffff) | b_ << 16;
      case s_pack_lh_b32_b16: return (a_ & 0xffff) | (b_ & 0xffff0000);
      case s_pack_hl_b32_b16: return a_ >> 16 | b_ << 16;
      case s_bitreplicate_b64_b32: return DoubleBits(UnsignedA());
      case s_pack_hh_b32_b16: return a_ >> 16 | (b_ & 0xffff0000);
      default: RaiseUnsupported(code_, step_);
    }
  }

  void RunWithoutResult() {
    uint32_t& m0 = wave_.sgprs[Number(Sgpr::kM0)];
    switch (in_.opcode) {
      case s_setreg_b32:
      case s_setreg_imm32_b32:
        if (SetFlatScratch()) return;
        wave_.mode.bits ^= (wave_.mode.bits ^ UnsignedA() << ModeFieldStart()) & ModeField();
        if (!wave_.mode.IsModelled()) RaiseUnsupported(code_, step_, "this value of MODE");
        return;
      case s_set_gpr_idx_on:
        wave_.mode.bits |= Mode::kIndexesVgprs;
        m0 = (m0 & ~0xf000U) | in_.immediate << 12;
        [[fallthrough]];
      case s_set_gpr_idx_idx: m0 = (m0 & ~0xffU) | (UnsignedA() & 0xff); return;
      default: wave_.scc = Compare();
    }
  }

  // On a chip that leaves it to the shader, and has no SGPRs for it.
  bool SetFlatScratch() {
    const isa::Chip& chip = code_.chip();
    if (chip.has_architected_scratch || chip.flat_scratch_in_sgprs ||
        !HasOpcode(chip, scratch_load_dword))
      return false;
    for (const int half : {0, 1}) {
      if (in_.immediate != isa::gcn::HardwareRegister(isa::gcn::kFlatScratchRegister + half, 0, 32))
        continue;
      wave_.flat_scratch =
          (wave_.flat_scratch & ~(uint64_t{UINT32_MAX} << 32 * half)) | a_ << 32 * half;
      return true;
    }
    return false;
  }

  bool Compare() const {
    switch (in_.opcode) {
      case s_bitcmp0_b32: return (a_ >> (b_ & 31) & 1) == 0;
      case s_bitcmp1_b32: return (a_ >> (b_ & 31) & 1) != 0;
      case s_bitcmp0_b64: return (a_ >> (b_ & 63) & 1) == 0;
      case s_bitcmp1_b64: return (a_ >> (b_ & 63) & 1) != 0;
      default: break;
    }
    if (!step_.Does(Action::kCompare)) RaiseUnsupported(code_, step_);
    const std::strong_ordering order =
        step_.Has(Trait::kSigned) ? SignedA() <=> SignedB() : a_ <=> b_;
    return step_.Has(order < 0 ? Trait::kLess : order > 0 ? Trait::kGreater : Trait::kEqual);
  }

  uint32_t ModeFieldStart() const { return in_.immediate >> 6 & 31; }
  uint32_t ModeField() const {
    if ((in_.immediate & 63) != isa::gcn::kModeRegister) {
      RaiseUnsupported(code_, step_, "a hardware register other than MODE");
    }
    return ~0U >> (31 - (in_.immediate >> 11 & 31)) << ModeFieldStart();
  }

  const Code& code_;
  Wave& wave_;
  const Step& step_;
  const Instruction& in_;
  uint64_t a_ = 0;
  uint64_t b_ = 0;
  uint64_t old_ = 0;
  std::optional<bool> flag_;
};

// Code that only such a jump reaches is checked when a wave first gets there.
void Jump(Context& context, Wave& wave, const Step& step) {
  const Code& code = context.code;
  const uint64_t start = code.program().gcn.code_address;
  const auto target = code.StepAt(wave.Scalar64(step.instruction.src[0]) - start);
  if (!target) RaiseBadAccess(code, step, {}, "junk-jump", "jumps to where no instruction starts");
  context.is_legal.resize(code.steps().size());
  if (!context.is_legal[*target]) {
    if (std::optional<Alarm> alarm = FindInvalidCodeFrom(code, *target)) throw *std::move(alarm);
    context.is_legal[*target] = true;
  }
  wave.Set(step.writes[kDstSlot], start + Bytes(step.address) + 4);
  wave.next_step = *target;
}

}  // namespace

void RunScalarAlu(Context& context, Wave& wave, const Step& step) {
  if (step.opcode() == s_setpc_b64 || step.opcode() == s_swappc_b64)
    return Jump(context, wave, step);
  if (IsFloat(step.info->dst) || IsFloat(step.info->src[0]))
    return RunVectorAlu(context, wave, step);
  ScalarAlu(context.code, wave, step).Run();
}

}  // namespace wavediff::oracle::amdgpu

#include "backend/builtin/gcn/reduction.h"

#include <utility>

#include "backend/builtin/gcn/alu_opcodes.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using enum isa::gcn::Opcode;
using isa::gcn::BitSwizzle;
using isa::gcn::kSwizzleLanes;

constexpr uint32_t kRow = 16;
constexpr uint8_t kAllRows = 0xf;

// Returns the lanes that were on.
Operand EnterWholeWave(Emitter& out) {
  const Operand outer = out.Emit(s_or_saveexec_b64, out.Mask(), kAllLanes).With(kSoftQuads).dst;
  out.set_flags(kWholeWave);
  return outer;
}

Operand LeaveWholeWave(Emitter& out, Operand outer, Operand result) {
  out.Emit(s_mov_b64, kExec, outer);
  out.set_flags(0);
  return result.IsSgpr() ? result : out.Copy(out.Vgpr(), result).dst;
}

class Reducer {
 public:
  Reducer(Function& function, Emitter& out, ir::Op combine)
      : function_(function),
        chip_(*function.chip),
        out_(out),
        opcode_(*VectorOpcode(chip_, combine)),
        identity_(Constant(ir::ReductionIdentity(combine))),
        total_(WholeWaveVgpr(1)) {}

  Operand Run(const ir::Instruction& operation, Operand source) {
    source = out_.ToVgpr(source);
    const Operand outer = EnterWholeWave(out_);
    const Operand inactive = IsLiteral(chip_, identity_) ? SetToIdentity(total_) : identity_;
    out_.Emit(v_cndmask_b32, total_, inactive, source, outer).With(kSoftQuads);
    const bool exclusive = operation.op == ir::Op::kExclusiveScan;
    const Operand result = operation.op == ir::Op::kReduce ? Reduce(operation.literal)
                           : chip_.has_dpp                 ? ScanWithDpp(exclusive)
                                                           : ScanWithSwizzles(exclusive);
    return LeaveWholeWave(out_, outer, result);
  }

 private:
  Operand WholeWaveVgpr(uint8_t number) { return function_.NewWholeWaveVgpr(number); }
  bool HasUpperHalf() const { return function_.target().mask_registers() > 1; }

  Operand SetToIdentity(Operand reg) { return out_.Emit(v_mov_b32, reg, identity_).dst; }

  void Accumulate(Operand into, Operand other) { out_.Emit(opcode_, into, other, into); }

  Operand Swizzle(int32_t pattern) {
    const Operand moved = WholeWaveVgpr(2);
    out_.Emit(ds_swizzle_b32, moved, total_).immediate = pattern;
    return moved;
  }

  // The total of the last lane of the other row of the same 32 lanes.
  Operand TotalOfOtherRow() {
    return out_.Emit(v_permlanex16_b32, WholeWaveVgpr(2), total_, Constant(~0U), Constant(~0U)).dst;
  }

  // The same lanes of each 32.
  void TurnOn(uint32_t lanes) {
    out_.Emit(s_mov_b32, kExec.Part(0), Constant(lanes));
    if (HasUpperHalf()) out_.Emit(s_mov_b32, kExec.Part(1), kExec.Part(0));
  }

  // The last step of a scan, which starts with all lanes on.
  Operand AddLowerHalf(Operand result) {
    if (!HasUpperHalf()) return result;
    const Operand lower_total = TotalOfLane(kSwizzleLanes - 1);
    out_.Emit(s_mov_b32, kExec.Part(0), kNoLanes);
    Accumulate(result, lower_total);
    return result;
  }

  void SetDpp(uint32_t control, uint8_t rows) {
    Instruction& instruction = out_.last().With(kDpp | kReadsDst);
    instruction.immediate = static_cast<int32_t>(control);
    instruction.mask = rows;
  }

  // A lane with no source keeps the identity.
  Operand MoveWithDpp(uint8_t number, uint32_t control, uint8_t rows) {
    const Operand moved = SetToIdentity(WholeWaveVgpr(number));
    out_.Emit(v_mov_b32, moved, total_);
    SetDpp(control, rows);
    return moved;
  }

  void AccumulateWithDpp(uint32_t control, uint8_t rows = kAllRows) {
    if (isa::gcn::ShortFormatOf(chip_, opcode_) == isa::gcn::ShortFormat::kNone) {
      return Accumulate(total_, MoveWithDpp(2, control, rows));
    }
    Accumulate(total_, total_);
    SetDpp(control, rows);
  }

  Operand TotalOfLane(uint32_t lane) {
    return out_.Emit(v_readlane_b32, out_.Sgpr(), total_, Constant(lane)).dst;
  }

  // A butterfly: after each step, every lane has the total of a cluster twice as large.
  Operand Reduce(uint32_t cluster) {
    constexpr uint32_t kDppSteps[] = {isa::gcn::QuadPermutation(1, 0, 3, 2),
                                      isa::gcn::QuadPermutation(2, 3, 0, 1),
                                      isa::gcn::kDppRowHalfMirror, isa::gcn::kDppRowMirror};
    for (uint32_t step = 0, size = 1; size < cluster && size < kSwizzleLanes; ++step, size *= 2) {
      if (chip_.has_dpp && size < kRow) {
        AccumulateWithDpp(kDppSteps[step]);
      } else if (HasOpcode(chip_, v_permlanex16_b32)) {
        Accumulate(total_, TotalOfOtherRow());
      } else {
        Accumulate(total_, Swizzle(BitSwizzle(~0U, 0, size)));
      }
    }
    if (std::cmp_less(cluster, function_.wave_size)) return total_;
    if (!HasUpperHalf()) return TotalOfLane(0);
    Accumulate(total_, TotalOfLane(0));
    return TotalOfLane(kSwizzleLanes);
  }

  // Each lane gets the total of the lane below it.
  Operand ShiftedUp() {
    if (chip_.has_dpp_across_rows) return MoveWithDpp(3, isa::gcn::kDppWaveShr, kAllRows);
    const Operand shifted = MoveWithDpp(3, isa::gcn::kDppRowShr + 1, kAllRows);
    for (uint32_t lane = kRow; std::cmp_less(lane, function_.wave_size); lane += kRow) {
      out_.Emit(v_writelane_b32, shifted, TotalOfLane(lane - 1), Constant(lane));
    }
    return shifted;
  }

  Operand ScanWithDpp(bool exclusive) {
    if (exclusive) total_ = ShiftedUp();
    for (uint32_t distance = 1; distance < kRow; distance *= 2) {
      AccumulateWithDpp(isa::gcn::kDppRowShr + distance);
    }
    if (!chip_.has_dpp_across_rows) {
      const Operand lower_total = TotalOfOtherRow();
      TurnOn(~0U << kRow);
      Accumulate(total_, lower_total);
      out_.Emit(s_mov_b64, kExec, kAllLanes);
      return AddLowerHalf(total_);
    }
    AccumulateWithDpp(isa::gcn::kDppRowBcast15, 0b1010);
    AccumulateWithDpp(isa::gcn::kDppRowBcast31, 0b1100);
    return total_;
  }

  // In each step, the upper half of a cluster takes in the total of the lower half.
  Operand ScanWithSwizzles(bool exclusive) {
    constexpr uint32_t kUpperHalves[] = {0xaaaa'aaaa, 0xcccc'cccc, 0xf0f0'f0f0, 0xff00'ff00,
                                         0xffff'0000};
    const Operand before = exclusive ? SetToIdentity(WholeWaveVgpr(3)) : Operand{};
    uint32_t size = 1;
    for (const uint32_t upper : kUpperHalves) {
      const Operand lower_total = Swizzle(BitSwizzle(~(2 * size - 1), size - 1, 0));
      TurnOn(upper);
      Accumulate(total_, lower_total);
      if (exclusive) Accumulate(before, lower_total);
      out_.Emit(s_mov_b64, kExec, kAllLanes);
      size *= 2;
    }
    return AddLowerHalf(exclusive ? before : total_);
  }

  Function& function_;
  const isa::Chip& chip_;
  Emitter& out_;
  Opcode opcode_;
  Operand identity_;
  Operand total_;
};

}  // namespace

Operand EmitReduction(Function& function, Emitter& out, const ir::Instruction& operation,
                      Operand source) {
  return Reducer(function, out, operation.combine).Run(operation, source);
}

Operand EmitPermuteOfOtherHalf(Function& function, Emitter& out, Operand address, Operand source) {
  const Operand outer = EnterWholeWave(out);
  const Operand exchanged = function.NewWholeWaveVgpr(1);
  const Operand result = function.NewWholeWaveVgpr(2);
  out.Emit(v_permlane64_b32, exchanged, source).With(kSoftQuads);
  out.Emit(v_cndmask_b32, result, Constant(0), address, outer).With(kSoftQuads);
  out.Emit(ds_bpermute_b32, result, result, exchanged);
  return LeaveWholeWave(out, outer, result);
}

}  // namespace wavediff::backend::gcn

#include "backend/builtin/gcn/reduction.h"

#include "backend/builtin/gcn/alu_opcodes.h"
#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using enum isa::gcn::Opcode;
using isa::gcn::BitSwizzle;
using isa::gcn::kSwizzleLanes;

constexpr uint32_t kRow = 16;
constexpr uint8_t kAllRows = 0xf;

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
    const Operand outer = out_.Emit(s_or_saveexec_b64, out_.Mask(), kAllLanes).With(kSoftQuads).dst;
    out_.set_flags(kWholeWave);
    const Operand inactive = IsLiteral(chip_, identity_) ? SetToIdentity(total_) : identity_;
    out_.Emit(v_cndmask_b32, total_, inactive, source, outer).With(kSoftQuads);
    const bool exclusive = operation.op == ir::Op::kExclusiveScan;
    const Operand result = operation.op == ir::Op::kReduce ? Reduce(operation.literal)
                           : chip_.has_dpp                 ? ScanWithDpp(exclusive)
                                                           : ScanWithSwizzles(exclusive);
    out_.Emit(s_mov_b64, kExec, outer);
    out_.set_flags(0);
    return result.IsSgpr() ? result : out_.Copy(out_.Vgpr(), result).dst;
  }

 private:
  Operand WholeWaveVgpr(uint8_t number) {
    const Operand reg = out_.Vgpr();
    function_.slots[reg.id].whole_wave = number;
    return reg;
  }

  Operand SetToIdentity(Operand reg) { return out_.Emit(v_mov_b32, reg, identity_).dst; }

  void Accumulate(Operand into, Operand other) { out_.Emit(opcode_, into, other, into); }

  Operand Swizzle(int32_t pattern) {
    const Operand moved = WholeWaveVgpr(2);
    out_.Emit(ds_swizzle_b32, moved, total_).immediate = pattern;
    return moved;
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
      } else {
        Accumulate(total_, Swizzle(BitSwizzle(~0U, 0, size)));
      }
    }
    if (cluster <= kSwizzleLanes) return total_;
    Accumulate(total_, TotalOfLane(0));
    return TotalOfLane(kSwizzleLanes);
  }

  Operand ScanWithDpp(bool exclusive) {
    if (exclusive) total_ = MoveWithDpp(3, isa::gcn::kDppWaveShr, kAllRows);
    for (uint32_t distance = 1; distance < kRow; distance *= 2) {
      AccumulateWithDpp(isa::gcn::kDppRowShr + distance);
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
      out_.Emit(s_mov_b32, kExec.Part(0), Constant(upper));
      out_.Emit(s_mov_b32, kExec.Part(1), kExec.Part(0));
      Accumulate(total_, lower_total);
      if (exclusive) Accumulate(before, lower_total);
      out_.Emit(s_mov_b64, kExec, kAllLanes);
      size *= 2;
    }
    const Operand result = exclusive ? before : total_;
    const Operand lower_total = TotalOfLane(kSwizzleLanes - 1);
    out_.Emit(s_mov_b32, kExec.Part(0), kNoLanes);
    Accumulate(result, lower_total);
    return result;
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

}  // namespace wavediff::backend::gcn

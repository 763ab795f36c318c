// ALU clauses. Every slot of a bundle reads its operands before any slot writes.
#include <fmt/format.h>

#include <bit>
#include <utility>

#include "oracle/r600/watcher.h"

namespace wavediff::oracle::r600 {
namespace {

constexpr uint32_t kFloatOne = std::bit_cast<uint32_t>(1.0F);
// From hw::kSelZero on.
constexpr uint32_t kInlineConstants[] = {0, kFloatOne, 1, ~0U, std::bit_cast<uint32_t>(0.5F)};

bool IsReduction(AluOp op) {
  return op == AluOp::kDot4 || op == AluOp::kDot4Ieee || op == AluOp::kMax4;
}

class AluUnit {
 public:
  AluUnit(Wave& wave, uint32_t step)
      : wave_(wave),
        clause_(wave.program.alu_clauses[step]),
        lanes_(wave.program.code[step].cf.whole_quad_mode ? wave.active.WholeQuads() & wave.launched
                                                          : wave.active),
        predicate_(wave.garbage.Next()) {}

  void Run() {
    if (lanes_.None()) return;
    for (const PlacedBundle& bundle : clause_.bundles) {
      bundle_ = &bundle;
      std::swap(results_, previous_);
      for (int i = 0; i < bundle.size(); ++i) slot_lanes_[i] = LanesOf(bundle[i]);
      if (wave_.watcher != nullptr) wave_.watcher->OnBundle(wave_, bundle, slot_lanes_);
      ComputeBundle();
      for (int i = 0; i < bundle.size(); ++i) Commit(i);
      if (address_source_ != nullptr) wave_.address_register = *address_source_;
      address_source_ = nullptr;
      wave_.steps += bundle.size();
    }
    // A change to the active mask shows from the next control-flow instruction on.
    wave_.active &= ~failed_;
  }

 private:
  LaneMask LanesOf(const hw::AluInstruction& alu) const {
    if (alu.predicate == hw::PredicateSelect::kAlways) return lanes_;
    return lanes_ & (alu.predicate == hw::PredicateSelect::kIfTrue ? predicate_ : ~predicate_);
  }

  Row& Result(int i) { return (*results_)[bundle_->slots[i]]; }

  uint32_t Constant(int i, const hw::AluSource& source) const {
    if (source.sel == hw::kSelLiteral) return bundle_->bundle->literals[source.chan];
    if (hw::KcacheSetOf(source.sel) < 0) return kInlineConstants[source.sel - hw::kSelZero];
    const ConstantAddress address = ResolveConstant(clause_, source.sel);
    const auto& buffer = wave_.constant_banks[address.bank];
    if (!buffer) {
      Raise(wave_.program, Verdict::kBadAccess, Suspect::kOther, bundle_->Address(i),
            "unbound-resource",
            fmt::format("reads constant buffer {}, to which nothing is bound", address.bank));
    }
    return WordOf(*buffer, address.vector * kChannels + source.chan);
  }

  void Gather(const hw::AluSource& source, Row& out) {
    wave_.Spoil(out);
    for (const int lane : lanes_) {
      const uint32_t gpr = wave_.Indexed(source.sel, lane);
      if (gpr < wave_.program.setup.gprs) out[lane] = wave_.Register(gpr, source.chan)[lane];
    }
  }

  // Gives a register as it is, or else builds the operand in `scratch`.
  const Row& Read(int i, int index, Row& scratch) {
    const hw::AluSource& source = (*bundle_)[i].src[index];
    const Row* row = &scratch;
    if (source.rel) {
      Gather(source, scratch);
    } else if (source.sel < hw::kGprCount) {
      row = &wave_.Register(source.sel, source.chan);
    } else if (source.sel == hw::kSelPv || source.sel == hw::kSelPs) {
      row = &(*previous_)[source.sel == hw::kSelPs ? hw::kTransSlot : source.chan];
    } else {
      Broadcast(Constant(i, source), scratch);
    }
    if (!source.abs && !source.neg) return *row;
    ApplySignModifiers(*row, source.abs, source.neg, scratch);
    return scratch;
  }

  void ComputeSlot(int i) {
    const hw::AluInstruction& alu = (*bundle_)[i];
    if (alu.op == AluOp::kNop) return wave_.Spoil(Result(i));
    if (alu.op == AluOp::kInterpLoadP0) {
      return LoadFirstVertex(PlanesOf(wave_, alu.src[0].sel - hw::kSelParameter), alu.src[0].chan,
                             Result(i));
    }
    const hw::SlotClass slots = hw::SlotsOf(alu.op, wave_.program.chip);
    const bool replicated = slots == hw::SlotClass::kThreePlus ||
                            (slots == hw::SlotClass::kFour && !IsReduction(alu.op));
    if (replicated && i > 0) {
      Result(i) = Result(0);
      return;
    }
    const Row* first = &Read(i, 0, scratch_[0]);
    Operands operands = {first, first, first};
    for (int index = hw::SourceCount(alu.op) - 1; index > 0; --index) {
      operands[index] = &Read(i, index, scratch_[index]);
    }
    Compute(alu.op, wave_.program.chip, operands, Result(i));
  }

  // The direction is (z, y) in slot x, (z, x) in y, (x, z) in z and (y, z) in w. Each slot works
  // from its own operands and the copies that its neighbours hold.
  void ComputeCubeSlots() {
    struct Place {
      int slot;
      int source;
    };
    constexpr Place kDirection[kChannels][3] = {{{2, 0}, {0, 1}, {0, 0}},
                                                {{1, 1}, {3, 0}, {1, 0}},
                                                {{2, 0}, {3, 0}, {2, 1}},
                                                {{2, 0}, {3, 0}, {3, 1}}};
    std::array<Row, kChannels> all;
    for (int slot = 0; slot < kChannels; ++slot) {
      Operands direction;
      for (int axis = 0; axis < 3; ++axis) {
        const Place place = kDirection[slot][axis];
        direction[axis] = &Read(place.slot, place.source, scratch_[axis]);
      }
      ComputeCube(*direction[0], *direction[1], *direction[2], all.data());
      Result(slot) = all[slot];
    }
  }

  // Each pair of slots holds j and then i, and gives one of the two channels.
  void ComputeInterpolation(int first_channel) {
    for (int pair = 0; pair < 2; ++pair) {
      const Row& j = Read(2 * pair, 0, scratch_[0]);
      const Row& i = Read(2 * pair + 1, 0, scratch_[1]);
      const uint32_t parameter = (*bundle_)[2 * pair].src[1].sel - hw::kSelParameter;
      const int channel = first_channel + pair;
      Interpolate(PlanesOf(wave_, parameter), channel, i, j, Result(channel));
      wave_.Spoil(Result(channel ^ 2));
    }
  }

  void ComputeReduction(AluOp combine) {
    const auto apply = [&](const Row& a, const Row& b, Row& out) {
      Compute(combine, wave_.program.chip, {&a, &b, &b}, out);
    };
    for (int slot = 0; slot < kChannels; ++slot) ComputeSlot(slot);
    apply(Result(0), Result(1), scratch_[0]);
    apply(scratch_[0], Result(2), scratch_[1]);
    apply(scratch_[1], Result(3), Result(0));
    for (int slot = 1; slot < kChannels; ++slot) Result(slot) = Result(0);
  }

  // Returns how many slots an opcode that joins them has taken.
  int ComputeJointSlots() {
    switch ((*bundle_)[0].op) {
      case AluOp::kDot4:
      case AluOp::kDot4Ieee: ComputeReduction(AluOp::kAdd); return kChannels;
      case AluOp::kMax4: ComputeReduction(AluOp::kMax); return kChannels;
      case AluOp::kCube: ComputeCubeSlots(); return kChannels;
      case AluOp::kInterpXy: ComputeInterpolation(0); return kChannels;
      case AluOp::kInterpZw: ComputeInterpolation(2); return kChannels;
      default: return 0;
    }
  }

  void ComputeBundle() {
    for (int i = ComputeJointSlots(); i < bundle_->size(); ++i) ComputeSlot(i);
  }

  // Acts on the outcome of a PRED_SET or KILL, and replaces it with the value that they write.
  void ApplyComparison(const hw::AluInstruction& alu, LaneMask lanes, Row& result) {
    const LaneMask holds = NonZeroLanes(result);
    const bool kill = hw::IsKill(alu.op);
    if (kill) wave_.valid &= ~(holds & lanes);
    if (alu.update_predicate) predicate_ = (predicate_ & ~lanes) | (holds & lanes);
    if (alu.update_exec_mask) failed_ = (failed_ & ~lanes) | (lanes & ~holds);
    for (uint32_t& bits : result.lanes) bits = (kill ? bits : ~bits) & kFloatOne;
  }

  void Write(const hw::AluInstruction& alu, LaneMask lanes, const Row& result) {
    if (!alu.dst_rel) return CopyLanes(result, lanes, wave_.Register(alu.dst_gpr, alu.dst_chan));
    for (const int lane : lanes) {
      const uint32_t gpr = wave_.Indexed(alu.dst_gpr, lane);
      if (gpr < wave_.program.setup.gprs) wave_.Register(gpr, alu.dst_chan)[lane] = result[lane];
    }
  }

  void Commit(int i) {
    const hw::AluInstruction& alu = (*bundle_)[i];
    const LaneMask lanes = slot_lanes_[i];
    Row& result = Result(i);
    if (hw::IsPredicateSet(alu.op) || hw::IsKill(alu.op)) ApplyComparison(alu, lanes, result);
    if (alu.clamp || alu.omod != hw::OutputModifier::kNone) {
      ApplyOutputModifiers(alu.omod, alu.clamp, result);
    }
    if (alu.write && alu.op != AluOp::kNop) Write(alu, lanes, result);
    if (alu.op == AluOp::kMovaInt) address_source_ = &result;
    if (wave_.options.trace) Trace(wave_, bundle_->Address(i), lanes, {&result, 1});
    // Only PV.x is sure to hold a reduction, and only the lanes that ran have a result to forward.
    if (IsReduction(alu.op) && i > 0) wave_.Spoil(result);
    if (lanes != lanes_) {
      wave_.Spoil(scratch_[0]);
      CopyLanes(scratch_[0], ~lanes, result);
    }
  }

  Wave& wave_;
  const AluClause& clause_;
  const LaneMask lanes_;
  LaneMask predicate_;
  LaneMask failed_;
  const PlacedBundle* bundle_ = nullptr;
  SlotLanes slot_lanes_;
  const Row* address_source_ = nullptr;
  std::array<SlotRows, 2> banks_;
  SlotRows* results_ = &banks_[0];
  SlotRows* previous_ = &banks_[1];  // PV and PS.
  std::array<Row, 3> scratch_;
};

}  // namespace

void RunAluClause(Wave& wave, uint32_t step) { AluUnit(wave, step).Run(); }

}  // namespace wavediff::oracle::r600

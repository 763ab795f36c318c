// The rules of an ALU clause: slots, operands, constants and read ports.
#include <fmt/format.h>

#include <array>
#include <optional>

#include "oracle/r600/rules.h"

namespace wavediff::oracle::r600 {
namespace {

constexpr int kCycles = 3;
// By bank swizzle, the cycle in which each source is read.
constexpr uint8_t kVectorCycles[][kCycles] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                              {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
constexpr uint8_t kTransCycles[][kCycles] = {{2, 1, 0}, {1, 2, 2}, {2, 1, 2}, {2, 2, 1}};
constexpr int kConstantPorts = 2;
constexpr int kMaxTransConstants = 2;

bool IsConstant(uint16_t sel) {
  return hw::KcacheSetOf(sel) >= 0 || (sel >= hw::kSelZero && sel <= hw::kSelLiteral);
}

bool IsInterpolation(AluOp op) {
  return op == AluOp::kInterpXy || op == AluOp::kInterpZw || op == AluOp::kInterpLoadP0;
}

// Those of an opcode that fills several slots, where each slot has operands of its own.
bool HasOperandsPerSlot(AluOp op) {
  return op == AluOp::kDot4 || op == AluOp::kDot4Ieee || op == AluOp::kCube || op == AluOp::kMax4 ||
         IsInterpolation(op);
}

// What the earlier bundles of a clause leave for the next.
struct ClauseState {
  uint32_t forwarded_slots = 0;
  bool has_address_register = false;
};

class BundleChecker {
 public:
  BundleChecker(const LoadedProgram& program, const AluClause& clause, const PlacedBundle& bundle,
                const ClauseState& before)
      : program_(program), clause_(clause), bundle_(bundle), before_(before) {}

  ClauseState Check() {
    ClauseState after{.has_address_register = before_.has_address_register};
    for (int i = 0; i < bundle_.size(); ++i) CheckSlot(i);
    for (int i = 0; i < bundle_.size(); ++i) {
      CheckGroup(i);
      CheckControlBits(i);
      CheckDestination(i);
      for (int source = 0; source < hw::SourceCount(bundle_[i].op); ++source) {
        CheckSource(i, source);
      }
      CheckReadPorts(i);
      after.forwarded_slots |= 1U << bundle_.slots[i];
      after.has_address_register = after.has_address_register || bundle_[i].op == AluOp::kMovaInt;
    }
    return after;
  }

 private:
  struct PortUse {
    uint16_t gpr;
    int instruction;
  };
  struct HalfConstant {
    ConstantAddress address;
    int half = 0;
    bool operator==(const HalfConstant&) const = default;
  };

  [[noreturn]] void Invalid(int i, const char* rule, const std::string& text) const {
    RaiseInvalid(program_, bundle_.Address(i), rule, text);
  }
  [[noreturn]] void Unsupported(int i, const char* feature) const {
    RaiseUnsupported(program_, bundle_.Address(i), feature);
  }

  void CheckSlot(int i) const {
    if (i > 0 && bundle_.slots[i - 1] == hw::kTransSlot) {
      Invalid(i, "slot-order", "follows the t slot, which must be the last of its bundle");
    }
    if (bundle_.slots[i] != hw::kTransSlot) return;
    const hw::SlotClass slots = hw::SlotsOf(bundle_[i].op, program_.chip);
    if (!program_.chip.has_trans_slot) {
      Invalid(i, "slot-taken", "needs a slot that is taken, and the chip has no t slot");
    }
    if (slots != hw::SlotClass::kAny && slots != hw::SlotClass::kTrans) {
      Invalid(i, "slot-taken", "needs a slot that is taken, and cannot run in t");
    }
  }

  void CheckGroup(int i) const {
    const hw::AluInstruction& alu = bundle_[i];
    const hw::SlotClass slots = hw::SlotsOf(alu.op, program_.chip);
    if (slots != hw::SlotClass::kFour && slots != hw::SlotClass::kThreePlus) return;
    const int needed = slots == hw::SlotClass::kFour ? 4 : 3;
    for (int slot = 0; slot < needed; ++slot) {
      if (slot >= bundle_.size() || bundle_.slots[slot] != slot || bundle_[slot].op != alu.op) {
        Invalid(i, "slots-incomplete",
                fmt::format("needs the same opcode in slot {} of its bundle", "xyzw"[slot]));
      }
    }
    if (HasOperandsPerSlot(alu.op)) return;
    for (int source = 0; source < hw::SourceCount(alu.op); ++source) {
      if (alu.src[source] != bundle_[0].src[source]) {
        Invalid(i, "replicated-operands-differ", "must have the same operands as slot x");
      }
    }
  }

  void CheckControlBits(int i) {
    const hw::AluInstruction& alu = bundle_[i];
    if (alu.predicate == hw::PredicateSelect::kReserved) Unsupported(i, "a reserved predicate");
    if (alu.update_exec_mask || alu.update_predicate) {
      if (!hw::IsPredicateSet(alu.op)) Unsupported(i, "a mask update outside PRED_SET");
      if (alu.omod != hw::OutputModifier::kNone) Unsupported(i, "a mask operation");
    }
    if (!hw::IsPredicateSet(alu.op) && !hw::IsKill(alu.op)) return;
    if (++mask_changes_ > 1) {
      Invalid(i, "two-mask-changes", "is the second PRED_SET or KILL of its bundle");
    }
    if (hw::IsKill(alu.op) && !program_.setup.kills) {
      Invalid(i, "kill-not-enabled", "kills, but the program's set-up does not enable that");
    }
  }

  void CheckDestination(int i) const {
    const hw::AluInstruction& alu = bundle_[i];
    if (!alu.write || alu.op == AluOp::kNop) return;
    CheckRegister(program_, bundle_.Address(i), alu.dst_gpr);
    if (alu.dst_rel) CheckRelative(i);
    for (int other = 0; other < i; ++other) {
      const hw::AluInstruction& earlier = bundle_[other];
      const bool exclusive = earlier.predicate != alu.predicate &&
                             earlier.predicate != hw::PredicateSelect::kAlways &&
                             alu.predicate != hw::PredicateSelect::kAlways;
      if (earlier.write && earlier.op != AluOp::kNop && earlier.dst_gpr == alu.dst_gpr &&
          earlier.dst_chan == alu.dst_chan && earlier.dst_rel == alu.dst_rel && !exclusive) {
        Invalid(i, "two-writes-to-one-channel",
                "writes the same channel as " + program_.Quote(bundle_.Address(other)));
      }
    }
  }

  void CheckRelative(int i) const {
    if (bundle_[i].index_mode != 0) Unsupported(i, "an index other than AR.x");
    if (!before_.has_address_register) {
      Invalid(i, "address-register-not-set", "needs a MOVA_INT in an earlier bundle of its clause");
    }
  }

  void CheckSource(int i, int index) {
    const hw::AluInstruction& alu = bundle_[i];
    const hw::AluSource& source = alu.src[index];
    const bool is_parameter =
        source.sel >= hw::kSelParameter && source.sel < hw::kSelParameter + hw::kParameterCount;
    if (is_parameter != (IsInterpolation(alu.op) && index + 1 == hw::SourceCount(alu.op))) {
      Unsupported(i, "an interpolation parameter out of its place");
    }
    if (source.sel < hw::kGprCount) {
      CheckRegister(program_, bundle_.Address(i), source.sel);
      if (source.rel) CheckRelative(i);
    } else if (source.rel) {
      Unsupported(i, "a relative operand that is not a register");
    } else if (hw::KcacheSetOf(source.sel) >= 0) {
      CheckConstant(i, source);
    } else if (source.sel == hw::kSelPv || source.sel == hw::kSelPs) {
      const int slot = source.sel == hw::kSelPs ? hw::kTransSlot : source.chan;
      if (((before_.forwarded_slots >> slot) & 1) == 0) {
        Invalid(i, "nothing-forwarded",
                fmt::format("reads the result of slot {} of the bundle before it in its clause, "
                            "and there is none",
                            "xyzwt"[slot]));
      }
    } else if (!IsConstant(source.sel) && !is_parameter) {
      Unsupported(i, "a special operand");
    }
  }

  void CheckConstant(int i, const hw::AluSource& source) {
    const int set = hw::KcacheSetOf(source.sel);
    const hw::KcacheMode mode = clause_.kcache[set].mode;
    if (mode == hw::KcacheMode::kLockLoopIndex) Unsupported(i, "the loop index");
    if (source.sel - hw::kSelKcache[set] >= static_cast<int>(mode) * hw::kKcacheLineSize) {
      Invalid(i, "constant-not-locked", "reads a constant that its clause has not locked");
    }
    const HalfConstant half{ResolveConstant(clause_, source.sel), source.chan / 2};
    for (int port = 0; port < constant_count_; ++port) {
      if (constants_[port] == half) return;
    }
    if (constant_count_ == kConstantPorts) {
      Invalid(i, "constant-ports",
              "reads a third half-constant; a bundle has two ports, each for the xy or the zw of "
              "one constant");
    }
    constants_[constant_count_++] = half;
  }

  void CheckReadPorts(int i) {
    const hw::AluInstruction& alu = bundle_[i];
    const int sources = hw::SourceCount(alu.op);
    const bool trans = bundle_.slots[i] == hw::kTransSlot;
    if (alu.bank_swizzle >= (trans ? std::size(kTransCycles) : std::size(kVectorCycles))) {
      Invalid(i, "no-such-bank-swizzle", "has a bank swizzle that its slot lacks");
    }
    const uint8_t* cycles = (trans ? kTransCycles : kVectorCycles)[alu.bank_swizzle];
    if (trans) CheckTransConstants(i, cycles);
    for (int index = 0; index < sources; ++index) {
      const hw::AluSource& source = alu.src[index];
      const bool repeats_first =
          !trans && index == 1 && source.sel == alu.src[0].sel && source.chan == alu.src[0].chan;
      if (source.sel < hw::kGprCount && !repeats_first) TakePort(i, source, cycles[index]);
    }
  }

  // The t slot loads its constants in the first cycles, and nothing else in those.
  void CheckTransConstants(int i, const uint8_t* cycles) const {
    const hw::AluInstruction& alu = bundle_[i];
    int constants = 0;
    int first_other_cycle = kCycles;
    for (int index = 0; index < hw::SourceCount(alu.op); ++index) {
      if (IsConstant(alu.src[index].sel)) {
        ++constants;
      } else {
        first_other_cycle = std::min<int>(first_other_cycle, cycles[index]);
      }
    }
    if (constants > kMaxTransConstants) {
      Invalid(i, "trans-constants", "has three constants; the t slot takes two");
    }
    if (first_other_cycle < constants) {
      Invalid(i, "read-port-conflict",
              fmt::format("reads an operand in cycle {}, in which the t slot loads a constant",
                          first_other_cycle));
    }
  }

  void TakePort(int i, const hw::AluSource& source, int cycle) {
    std::optional<PortUse>& port = ports_[cycle][source.chan];
    if (port && port->gpr != source.sel) {
      Invalid(i, "read-port-conflict",
              fmt::format("reads R{0}.{1} in cycle {2}, when {3} reads R{4}.{1}; each channel has "
                          "one read port",
                          source.sel, "xyzw"[source.chan], cycle,
                          program_.Quote(bundle_.Address(port->instruction)), port->gpr));
    }
    port = PortUse{source.sel, i};
  }

  const LoadedProgram& program_;
  const AluClause& clause_;
  const PlacedBundle& bundle_;
  const ClauseState& before_;
  std::array<std::array<std::optional<PortUse>, kChannels>, kCycles> ports_ = {};
  std::array<HalfConstant, kConstantPorts> constants_ = {};
  int constant_count_ = 0;
  int mask_changes_ = 0;
};

}  // namespace

void CheckAluClause(const LoadedProgram& program, const AluClause& clause) {
  ClauseState state;
  for (const PlacedBundle& bundle : clause.bundles) {
    state = BundleChecker(program, clause, bundle, state).Check();
  }
}

}  // namespace wavediff::oracle::r600

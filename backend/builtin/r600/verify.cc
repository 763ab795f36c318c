// Checks between the passes. They guard the compiler's own invariants; the chip's rules are for the
// machine model to judge.
#include <algorithm>
#include <string>
#include <vector>

#include "backend/builtin/r600/passes.h"
#include "backend/builtin/r600/read_ports.h"
#include "backend/common/options.h"

namespace wavediff::backend::r600 {
namespace {

void Require(bool condition, const char* rule) {
  if (!condition) throw InternalError(std::string("R600 back end: ") + rule);
}

void VerifyPacked(const Function& function, std::span<const Operand> words) {
  const Operand* first = nullptr;
  for (const Operand& word : words) {
    Require(!word.HasModifiers(), "a fetch or export has a modifier");
    if (!word.IsTemp()) {
      Require(
          word.kind == Operand::Kind::kNone || word.IsImmediate(0) || word.IsImmediate(kFloatOne),
          "a fetch or export reads a constant that has no select");
      continue;
    }
    if (first == nullptr) first = &word;
    const GroupId group = function.temps[word.value].group;
    Require(word.value == first->value ||
                (group != kNoGroup && group == function.temps[first->value].group),
            "the words of a fetch or export are not in one group");
  }
}

void VerifyOperands(const Function& function, const Instruction& instruction) {
  const std::span<const Operand> sources = instruction.Sources();
  Require(instruction.form != Form::kCopy, "a parallel copy is left");
  if (instruction.form == Form::kFetch) {
    VerifyPacked(function, sources.first(std::min<size_t>(sources.size(), kChannels)));
    if (sources.size() == kMaxSources) VerifyPacked(function, sources.last(kChannels));
    return;
  }
  Require(instruction.form != Form::kScalar ||
              hw::SourceCount(instruction.op) == instruction.source_count,
          "an instruction has the wrong number of operands");
  ConstantBudget budget;
  for (const Operand& source : sources) {
    Require(source.kind != Operand::Kind::kNone, "an operand is missing");
    Require(budget.Take(source), "an instruction reads more constants than a bundle can");
  }
}

void VerifyNesting(const Function& function) {
  std::vector<Marker> open;
  int loops = 0;
  const auto close = [&](Marker opener) {
    Require(!open.empty() && open.back() == opener, "control flow is not nested");
    open.pop_back();
  };
  AluOp previous = AluOp::kNop;
  for (const Instruction& instruction : function.code) {
    const bool is_marker = instruction.form == Form::kMarker;
    Require(hw::IsPredicateSet(previous) == (is_marker && instruction.marker == Marker::kIf),
            "an if and its predicate are apart");
    previous = instruction.op;
    if (!is_marker) continue;
    switch (instruction.marker) {
      case Marker::kElse: close(Marker::kIf); [[fallthrough]];
      case Marker::kIf: open.push_back(Marker::kIf); break;
      case Marker::kEndIf: close(Marker::kIf); break;
      case Marker::kLoop:
        open.push_back(Marker::kLoop);
        ++loops;
        break;
      case Marker::kBreak: Require(loops > 0, "a break is outside every loop"); break;
      case Marker::kEndLoop:
        close(Marker::kLoop);
        --loops;
        break;
    }
  }
  Require(open.empty(), "an if or a loop has no end");
}

void VerifySlot(const Bundle& bundle, int index, const Bundle* previous, const isa::Chip& chip) {
  const Slot& slot = bundle.slots[index];
  const hw::SlotClass slots = hw::SlotsOf(slot.op, chip);
  if (index == hw::kTransSlot) {
    Require(slots == hw::SlotClass::kTrans ||
                (slots == hw::SlotClass::kAny && bundle.Has(slot.channel)),
            "an instruction would not go to the t slot");
  } else {
    Require(
        slots != hw::SlotClass::kTrans && slots != hw::SlotClass::kAbsent && slot.channel == index,
        "an instruction would not go to its vector slot");
  }
  for (const Operand& source : slot.Sources()) {
    Require(source.kind != Operand::Kind::kPrevious ||
                (previous != nullptr && previous->Has(source.channel)),
            "PV or PS is read where it holds nothing");
  }
}

// Follows which temp each register holds. A loop's body is checked a second time, with what its
// first run left.
class RegisterChecker {
 public:
  explicit RegisterChecker(const Function& function) : function_(function) {}

  void Advance() {}
  void Mark(Marker marker) {
    if (marker == Marker::kLoop) loop_starts_.push_back(accesses_.size());
    if (marker != Marker::kEndLoop) return;
    for (size_t i = loop_starts_.back(); i < accesses_.size(); ++i) Apply(accesses_[i]);
    loop_starts_.pop_back();
  }
  void Read(Temp temp) { Apply(accesses_.emplace_back(Access{temp, false})); }
  void Write(Temp temp) { Apply(accesses_.emplace_back(Access{temp, true})); }

 private:
  struct Access {
    Temp temp;
    bool writes;
  };

  void Apply(Access access) {
    const TempInfo& info = function_.temps[access.temp];
    const uint32_t end = info.gpr + std::max<uint32_t>(info.array_length, 1);
    Require(info.channel < kChannels && end <= function_.setup.gprs, "a temp has no register");
    for (uint32_t gpr = info.gpr; gpr < end; ++gpr) {
      Temp& holder = holders_[info.channel][gpr];
      // An array may be read before it is written.
      if (access.writes || (info.array_length != 0 && !Seen(access.temp))) holder = access.temp;
      Require(holder == access.temp, "a register is overwritten while its value is live");
    }
    if (info.array_length != 0 && !Seen(access.temp)) arrays_.push_back(access.temp);
  }
  bool Seen(Temp array) const { return std::ranges::find(arrays_, array) != arrays_.end(); }

  const Function& function_;
  std::array<std::array<Temp, kUsableGprs>, kChannels> holders_ = {};
  std::vector<Access> accesses_;
  std::vector<size_t> loop_starts_;
  std::vector<Temp> arrays_;
};

}  // namespace

void VerifyInstructions(const Function& function) {
  VerifyNesting(function);
  std::vector<uint8_t> is_written(function.temps.size());
  for (const Temp input : function.inputs) is_written[input] = 1;
  const auto check_reads = [&](std::span<const Operand> sources) {
    for (const Operand& source : sources) {
      Require(!source.IsTemp() || is_written[source.value] != 0 ||
                  function.temps[source.value].array_length != 0,
              "a temp is read before it is written");
    }
  };
  for (const Instruction& instruction : function.code) {
    VerifyOperands(function, instruction);
    check_reads(instruction.Sources());
    for (const Temp result : instruction.results) {
      if (result == kNoTemp) continue;
      Require(is_written[result] == 0 || function.temps[result].is_variable,
              "a temp that is no variable is written twice");
      is_written[result] = 1;
    }
  }
  for (const Export& exported : function.exports) {
    VerifyPacked(function, exported.words);
    check_reads(exported.words);
  }
}

void VerifyClauses(const Schedule& schedule, const isa::Chip& chip) {
  for (const Step& step : schedule.steps) {
    if (step.kind != Step::Kind::kAlu) continue;
    uint32_t units = 0;
    const Bundle* previous = nullptr;
    for (const Bundle& bundle : schedule.BundlesOf(step)) {
      Require(bundle.used != 0, "a bundle is empty");
      Require(HasLegalBankSwizzles(bundle), "two reads share a port");
      for (const int slot : bundle.Used()) VerifySlot(bundle, slot, previous, chip);
      units += bundle.Units();
      previous = &bundle;
    }
    Require(units > 0 && units <= hw::kMaxAluClauseSlots, "an ALU clause is empty or too long");
  }
}

void VerifyRegisters(const Function& function, const Schedule& schedule) {
  RegisterChecker checker(function);
  VisitAccesses(function, schedule, checker);
}

}  // namespace wavediff::backend::r600

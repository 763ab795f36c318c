// The scheduler. It takes the oldest instructions that are ready from a window that slides over
// each block, which keeps its time linear and the register pressure near that of the source.
// Fetches wait until no ALU work is left, so that they gather into long clauses.
#include <array>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "backend/builtin/r600/packer.h"
#include "backend/builtin/r600/passes.h"

namespace wavediff::backend::r600 {
namespace {

// Instruction n is bit n % kWindow of a Set.
constexpr uint32_t kWindow = 64;
using Set = uint64_t;
constexpr Set Only(uint32_t index) { return Set{1} << index % kWindow; }

// A bundle is closed once this many instructions that were ready have not fitted.
constexpr int kMaxMisses = 6;

class Scheduler {
 public:
  Scheduler(Function& function, const isa::Chip& chip, Faults faults)
      : code_(function.code),
        temps_(function.temps),
        faults_(faults),
        packer_(function, chip, faults),
        last_write_(function.temps.size()),
        last_read_(function.temps.size()) {
    schedule_.bundles.reserve(code_.size() * 3 / 4);
  }

  Schedule Run() && {
    for (uint32_t at = 0; at < code_.size();) {
      if (code_[at].form == Form::kMarker) {
        schedule_.steps.push_back(
            {.kind = Step::Kind::kMarker, .marker = code_[at].marker, .line = code_[at].line});
        ++at;
        continue;
      }
      uint32_t end = at + 1;
      while (end < code_.size() && code_[end].form != Form::kMarker &&
             !code_[end - 1].EndsClause()) {
        ++end;
      }
      ScheduleBlock(at, end);
      at = end;
    }
    return std::move(schedule_);
  }

 private:
  void ScheduleBlock(uint32_t first, uint32_t end) {
    oldest_ = next_ = first;
    is_run_open_ = false;
    while (oldest_ < end) {
      while (next_ < end && next_ - oldest_ < kWindow) Admit(next_++);
      const Set ready = Ready();
      const std::optional<Set> bundled = IssueBundle(ready & ~fetches_);
      Retire(bundled ? *bundled : IssueFetches(ready & fetches_));
    }
  }

  // The instruction whose number is one less than `mark`, if it has yet to be issued.
  Set PendingAt(uint32_t mark) const { return mark > oldest_ ? Only(mark - 1) & pending_ : 0; }

  Set PendingReadersOf(Temp temp) const {
    Set readers = 0;
    for (uint32_t at = oldest_; at < last_read_[temp]; ++at) {
      for (const Operand& source : code_[at].Sources()) {
        if (source.temp() == temp) readers |= Only(at);
      }
    }
    return readers & pending_;
  }

  void Admit(uint32_t at) {
    const Instruction& instruction = code_[at];
    Set after = 0;
    Set not_before = 0;
    for (const Operand& source : instruction.Sources())
      after |= PendingAt(last_write_[source.temp()]);
    for (const Temp result : instruction.results) {
      if (result == kNoTemp) continue;
      if (temps_[result].is_variable) {
        after |= PendingAt(last_write_[result]);
        not_before |= PendingReadersOf(result);
      }
      last_write_[result] = at + 1;
    }
    for (const Operand& source : instruction.Sources()) last_read_[source.temp()] = at + 1;
    if (instruction.EndsClause()) {
      // All that comes before it must run in the lanes that it is about to turn off.
      const bool leaves_fetches =
          hw::IsPredicateSet(instruction.op) && faults_.Has(Fault::kFetchSunkBelowBranch);
      not_before |= leaves_fetches ? pending_ & ~fetches_ : pending_;
    }
    after_[at % kWindow] = after;
    not_before_[at % kWindow] = not_before;
    pending_ |= Only(at);
    if (instruction.form == Form::kFetch) fetches_ |= Only(at);
  }

  Set Ready() const {
    Set ready = 0;
    for (const int bit : Bits(pending_)) ready |= Set{after_[bit] == 0} << bit;
    return ready;
  }

  void Retire(Set done) {
    pending_ &= ~done;
    fetches_ &= ~done;
    for (uint32_t bit = 0; bit < kWindow; ++bit) {
      after_[bit] &= ~done;
      not_before_[bit] &= ~done;
    }
    oldest_ = pending_ == 0 ? next_ : oldest_ + ByAge(pending_).First();
  }

  // Bit n of the result is instruction `oldest_` + n.
  Bits ByAge(Set set) const { return Bits(std::rotr(set, static_cast<int>(oldest_ % kWindow))); }

  void StartBundle() {
    if (!std::exchange(is_run_open_, true)) {
      schedule_.steps.push_back({.first = static_cast<uint32_t>(schedule_.bundles.size())});
    }
    ++schedule_.steps.back().count;
    packer_.Start(schedule_.bundles.emplace_back());
  }

  // Gives the instructions in the new bundle, or nothing if no bundle could be started.
  std::optional<Set> IssueBundle(Set ready) {
    Set done = 0;
    int misses = 0;
    bool started = false;
    for (const int age : ByAge(ready)) {
      const uint32_t at = oldest_ + age;
      if ((not_before_[at % kWindow] & ~done) != 0) continue;
      Instruction& instruction = code_[at];
      const bool is_first = !std::exchange(started, true);
      // The moves of an exchange are right only in one bundle, where all read before any writes.
      if (instruction.form == Form::kExchange && faults_.Has(Fault::kBundleSplit)) {
        return is_first ? IssueMoveByMove(at) : done;
      }
      if (is_first) StartBundle();
      if (packer_.TryAdd(instruction)) {
        done |= Only(at);
        if (hw::IsPredicateSet(instruction.op)) schedule_.steps.back().branches = true;
      } else if (is_first) {
        packer_.RelieveReadPorts(instruction);
      } else {
        ++misses;
      }
      if (misses == kMaxMisses || packer_.IsFull()) break;
    }
    return started ? std::optional(done) : std::nullopt;
  }

  Set IssueMoveByMove(uint32_t at) {
    for (int i = code_[at].source_count - 1; i >= 0; --i) {
      StartBundle();
      packer_.TryAdd({.op = AluOp::kMov,
                      .source_count = 1,
                      .line = code_[at].line,
                      .results = {code_[at].results[i]},
                      .sources = {code_[at].sources[i]}});
    }
    return Only(at);
  }

  Set IssueFetches(Set ready) {
    is_run_open_ = false;
    schedule_.steps.push_back({.kind = Step::Kind::kFetch,
                               .first = static_cast<uint32_t>(schedule_.fetches.size()),
                               .count = static_cast<uint32_t>(std::popcount(ready))});
    for (const int age : ByAge(ready)) {
      schedule_.fetches.push_back(oldest_ + age);
      packer_.Account(code_[oldest_ + age]);
    }
    return ready;
  }

  std::vector<Instruction>& code_;
  const std::vector<TempInfo>& temps_;
  Faults faults_;
  Packer packer_;
  Schedule schedule_;
  bool is_run_open_ = false;  // The last step is a run of bundles that may go on.

  // The window holds instructions [oldest_, next_).
  uint32_t oldest_ = 0;
  uint32_t next_ = 0;
  Set pending_ = 0;
  Set fetches_ = 0;
  std::array<Set, kWindow> after_ = {};       // What must be in an earlier bundle.
  std::array<Set, kWindow> not_before_ = {};  // What must be in an earlier bundle or the same one.
  // By temp: one more than the number of an instruction, or 0.
  std::vector<uint32_t> last_write_;
  std::vector<uint32_t> last_read_;
};

}  // namespace

Schedule FormBundles(Function& function, const isa::Chip& chip, Faults faults) {
  return Scheduler(function, chip, faults).Run();
}

}  // namespace wavediff::backend::r600

// Within a clause, the results of one bundle reach the next through PV and PS. Reading them there
// takes no port, so the bank swizzles stay good, and a value with no later use takes no register.
#include <vector>

#include "backend/builtin/r600/passes.h"

namespace wavediff::backend::r600 {
namespace {

void Forward(const Function& function, const Bundle& previous, Operand& source) {
  if (!source.IsTemp() || function.temps[source.value].array_length != 0) return;
  for (const int index : previous.Used()) {
    const Slot& slot = previous.slots[index];
    if (slot.result != source.value) continue;
    source.kind = Operand::Kind::kPrevious;
    // The sum of a DOT4 is in PV.x, whichever slot writes it.
    source.channel = slot.op == AluOp::kDot4Ieee ? 0 : index;
    return;
  }
}

struct ReadFinder {
  void Advance() {}
  void Mark(Marker) {}
  void Read(Temp temp) { is_read[temp] = 1; }
  void Write(Temp) {}

  std::vector<uint8_t> is_read;
};

}  // namespace

void ForwardResults(const Function& function, Schedule& schedule) {
  for (const Step& step : schedule.steps) {
    if (step.kind != Step::Kind::kAlu) continue;
    const std::span<Bundle> bundles = schedule.BundlesOf(step);
    for (size_t i = 1; i < bundles.size(); ++i) {
      for (const int slot : bundles[i].Used()) {
        for (Operand& source : bundles[i].slots[slot].Sources()) {
          Forward(function, bundles[i - 1], source);
        }
      }
    }
  }

  ReadFinder finder = {std::vector<uint8_t>(function.temps.size())};
  VisitAccesses(function, schedule, finder);
  for (Bundle& bundle : schedule.bundles) {
    for (const int index : bundle.Used()) {
      Slot& slot = bundle.slots[index];
      // OP3 has no write mask.
      if (slot.source_count < 3 && finder.is_read[slot.result] == 0) slot.result = kNoTemp;
    }
  }
}

}  // namespace wavediff::backend::r600

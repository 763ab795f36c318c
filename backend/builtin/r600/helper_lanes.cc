// Finds the fetches whose results helper lanes need. The others run in valid-pixel mode.
//
// Helpers are active, so they run all ALU code. They must have the right values wherever a
// derivative reads them, and wherever they decide a branch: a wrong turn would take a helper away
// from its quad, or into a loop that never ends.
#include <vector>

#include "backend/builtin/r600/passes.h"

namespace wavediff::backend::r600 {
namespace {

// Everything that the sources of the instructions for which `is_root` holds are computed from.
template <typename Predicate>
std::vector<uint8_t> TempsFeeding(const Function& function, const Predicate& is_root) {
  // The writers of each temp, as linked lists.
  struct Writer {
    const Instruction* instruction = nullptr;
    uint32_t next = 0;
  };
  std::vector<Writer> writers(1);
  writers.reserve(function.temps.size());
  std::vector<uint32_t> first_writer(function.temps.size());
  std::vector<uint8_t> feeds(function.temps.size());
  std::vector<Temp> work;
  const auto mark_sources = [&](const Instruction& instruction) {
    for (const Operand& source : instruction.Sources()) {
      if (!source.IsTemp() || feeds[source.value] != 0) continue;
      feeds[source.value] = 1;
      work.push_back(source.value);
    }
  };

  for (const Instruction& instruction : function.code) {
    for (const Temp result : instruction.results) {
      if (result == kNoTemp) continue;
      writers.push_back({&instruction, first_writer[result]});
      first_writer[result] = writers.size() - 1;
    }
    if (is_root(instruction)) mark_sources(instruction);
  }
  while (!work.empty()) {
    const Temp temp = work.back();
    work.pop_back();
    for (uint32_t at = first_writer[temp]; at != 0; at = writers[at].next) {
      mark_sources(*writers[at].instruction);
    }
  }
  return feeds;
}

}  // namespace

void MarkHelperLanes(Function& function, Faults faults) {
  if (function.stage != isa::HardwareStage::kPixel || function.fetches.empty()) return;
  const bool follow_gradients = !faults.Has(Fault::kFetchValidPixelsOnly);
  const std::vector<uint8_t> needed = TempsFeeding(function, [&](const Instruction& instruction) {
    if (instruction.form != Form::kFetch) return hw::IsPredicateSet(instruction.op);
    return function.fetches[instruction.fetch].reads_quad && follow_gradients;
  });

  int depth = 0;
  for (const Instruction& instruction : function.code) {
    if (instruction.form == Form::kMarker) {
      if (instruction.marker == Marker::kIf || instruction.marker == Marker::kLoop) ++depth;
      if (instruction.marker == Marker::kEndIf || instruction.marker == Marker::kEndLoop) --depth;
    }
    if (instruction.form != Form::kFetch) continue;
    Fetch& fetch = function.fetches[instruction.fetch];
    bool for_helpers = false;
    for (const Temp result : instruction.results) for_helpers |= needed[result] != 0;
    fetch.valid_pixels_only = !for_helpers || fetch.is_helper_query;
    // Inside a branch or loop, whole-quad mode would write the registers of lanes that are off.
    fetch.fields.whole_quad = !fetch.valid_pixels_only && depth == 0;
  }
}

}  // namespace wavediff::backend::r600

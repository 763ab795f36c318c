#include "oracle/explain/provenance.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace wavediff::oracle {
namespace {

struct Demand {
  LaneMask lanes;
  bool is_whole = false;  // As one number. A mask then owes nothing to lanes that are rightly off.
};

class Walker {
 public:
  Walker(const Symptom& symptom, const Walk& walk) : symptom_(symptom), walk_(walk) {
    involved_[symptom.wave] = symptom.lanes;
  }

  Demand Visit(const Event& event, bool is_last) {
    const LaneMask running =
        event.exec |
        (Offered(event).Any() && walk_.supposing->AddsLanes() ? Offered(event) : LaneMask());
    auto [wanted, is_whole] = TakeWrites(event, running);
    const bool is_symptom = event.wave == symptom_.wave && event.address == symptom_.address;
    const bool is_start = is_symptom || (walk_.from_every_result && (event.is_result || is_last));
    if (is_start) wanted |= walk_.from_every_result ? event.exec | symptom_.lanes : symptom_.lanes;
    // A neighbour that is off may give nothing at all to an operation across its quad.
    if (walk_.crosses_quads && std::ranges::count(event.reads, Reach::kQuad, &Access::reach) != 0)
      wanted |= wanted.WholeQuads() & running & ~event.exec;
    if (event.steers && walk_.follows_paths) wanted |= involved_[event.wave];

    const LaneMask readers =
        event.is_masked ? (wanted & running) | (is_whole ? event.exec : LaneMask()) : wanted;
    if (event.is_masked) involved_[event.wave] |= readers;
    for (const Access& read : event.reads) {
      const bool is_other_output = is_symptom && !walk_.from_every_result && symptom_.output &&
                                   read.output != symptom_.output;
      if (!is_other_output) Want(read, {readers & read.by, is_whole && !event.is_masked});
    }
    return {wanted | readers, is_whole};
  }

 private:
  LaneMask Offered(const Event& event) const {
    const auto offer = std::ranges::find(event.offers, walk_.supposing, &Offer::kind);
    return offer != event.offers.end() ? offer->lanes : LaneMask();
  }

  // The lanes whose result is wanted, whether they were on or not.
  Demand TakeWrites(const Event& event, LaneMask running) {
    Demand demand;
    for (const Access& write : event.writes) {
      const auto found = wanted_.find(write.place);
      if (found == wanted_.end()) continue;
      const Demand before = found->second;
      LaneMask& wanted = found->second.lanes;
      if (write.reach == Reach::kOneLane) {
        if (wanted.Has(write.lane)) demand.lanes |= write.by;
        wanted &= ~LaneMask::Lane(write.lane);
      } else {
        demand.lanes |= wanted;
        demand.is_whole |= std::exchange(found->second.is_whole, false);
        wanted &= write.reach == Reach::kAllLanes ? LaneMask() : ~running;
      }
      if (Offered(event).Any() && walk_.supposing->change == ExperimentKind::kKeepsOldValue)
        found->second = before;
    }
    return demand;
  }

  void Want(const Access& read, Demand readers) {
    if (readers.lanes.None() && !readers.is_whole) return;
    Demand& wanted = wanted_[read.place];
    if (read.reach == Reach::kOneLane) {
      wanted.lanes |= LaneMask::Lane(read.lane);
    } else if (read.reach == Reach::kAllLanes || readers.is_whole) {
      wanted.is_whole = true;
    } else {
      const bool crosses = read.reach == Reach::kQuad && walk_.crosses_quads;
      wanted.lanes |= crosses ? readers.lanes.WholeQuads() : readers.lanes;
    }
  }

  const Symptom& symptom_;
  const Walk& walk_;
  std::unordered_map<Place, Demand> wanted_;
  std::unordered_map<uint32_t, LaneMask> involved_;  // By wave: the lanes whose paths matter.
};

}  // namespace

std::vector<Ancestor> Ancestors(const History& history, const Symptom& symptom, const Walk& walk) {
  std::vector<Ancestor> ancestors;
  Walker walker(symptom, walk);
  for (auto event = history.rbegin(); event != history.rend(); ++event) {
    const auto [lanes, is_whole] = walker.Visit(*event, event == history.rbegin());
    if (lanes.Any() || is_whole) ancestors.push_back({&*event, lanes, is_whole});
  }
  return ancestors;
}

std::optional<isa::ByteOffset> LastSwitch(const History& history, const Event& event, int lane) {
  for (const Event* earlier = &event; earlier-- != history.data();) {
    if (earlier->wave == event.wave && earlier->steers &&
        earlier->exec.Has(lane) != event.exec.Has(lane))
      return earlier->address;
  }
  return std::nullopt;
}

}  // namespace wavediff::oracle

#include "oracle/explain/cures.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace wavediff::oracle {
namespace {

using Sites = std::vector<isa::ByteOffset>;

constexpr uint64_t kMostSteps = 3'000'000;  // For the whole search, and as many again to narrow.
constexpr uint64_t kMostStepsForKind = 150'000;  // Once its sites have failed all together.
constexpr size_t kMostAlone = 40;                // Sites of one kind that are tried by themselves.
constexpr size_t kMostLeftOut = 8;
constexpr int kMostRounds = 8;

const Offer* OfferOf(const Ancestor& ancestor, const ExperimentKind* kind) {
  const std::vector<Offer>& offers = ancestor.event->offers;
  const auto offer = std::ranges::find(offers, kind, &Offer::kind);
  if (offer == offers.end()) return nullptr;
  const bool any_lane = !ancestor.event->is_masked || (ancestor.is_whole && !kind->AddsLanes());
  return any_lane || (offer->lanes & ancestor.lanes).Any() ? &*offer : nullptr;
}

void AddSites(std::span<const Ancestor> ancestors, const ExperimentKind* kind, Sites& sites) {
  for (const Ancestor& ancestor : ancestors) {
    if (OfferOf(ancestor, kind) != nullptr &&
        std::ranges::count(sites, ancestor.event->address) == 0)
      sites.push_back(ancestor.event->address);
  }
}

Sites Without(Sites sites, size_t first, size_t count) {
  const auto start = sites.begin() + static_cast<ptrdiff_t>(first);
  sites.erase(start, start + static_cast<ptrdiff_t>(count));
  return sites;
}

class Search {
 public:
  Search(const Attempt& failure, const Symptom& symptom, const TryExperiment& attempt)
      : failure_(failure),
        symptom_(symptom),
        attempt_(attempt),
        plain_(Ancestors(failure.history, symptom, {})) {}

  std::optional<Cure> Run(const HoldsElsewhere& holds_elsewhere) {
    std::set<const ExperimentKind*> kinds;
    for (const Event& event : failure_.history) {
      for (const Offer& offer : event.offers) kinds.insert(offer.kind);
    }
    for (const ExperimentKind* kind : kinds) {
      kind_ = kind;
      std::vector<Ancestor> ancestors = AncestorsForKind();
      Sites near;
      AddSites(ancestors, kind, near);
      // A store that seems never to have run may have gone astray instead.
      if (near.empty() && !symptom_.address && !kind->AddsLanes()) {
        ancestors =
            Ancestors(failure_.history, symptom_, {.supposing = kind, .from_every_result = true});
        AddSites(ancestors, kind, near);
      }
      if (!near.empty() && FindSites(near) && Confirm(ancestors, holds_elsewhere)) return cure_;
    }
    for (const auto& [kind, partial] : std::exchange(partial_cures_, {})) {
      kind_ = kind;
      cure_ = partial;
      goal_ = partial.wrongness_left;
      if (Confirm(AncestorsForKind(), holds_elsewhere)) return cure_;
    }
    return std::nullopt;
  }

 private:
  std::vector<Ancestor> AncestorsForKind() const {
    return kind_->AddsLanes() || kind_->change == ExperimentKind::kKeepsOldValue
               ? Ancestors(failure_.history, symptom_, {.supposing = kind_})
               : plain_;
  }

  bool Confirm(std::span<const Ancestor> ancestors, const HoldsElsewhere& holds_elsewhere) {
    const Experiment wide = cure_.experiment;
    Narrow();
    return Describe(ancestors) && (holds_elsewhere(cure_.experiment) || holds_elsewhere(wide));
  }

  // Faults of whole quad mode often meet in one shader. Their experiments change nothing in correct
  // code, so one that mends half of the results has found one of them.
  void NoteIfPartial(Experiment experiment, uint64_t wrongness) {
    if (failure_.was_stopped || wrongness > failure_.wrongness / 2 ||
        (kind_->suspect != Suspect::kWqm && !kind_->AddsLanes()))
      return;
    Cure& best = partial_cures_[kind_];
    if (best.wrongness_left == 0 || wrongness < best.wrongness_left)
      best = {.experiment = std::move(experiment), .wrongness_left = wrongness};
  }

  Attempt Try(const Sites& sites, bool records_history = false) {
    if (spent_ > allowance_) return {.wrongness = UINT64_MAX};
    Experiment experiment{kind_, sites, symptom_.wave,
                          symptom_.lanes.First() % shader::kMaxWaveSize};
    Attempt result = attempt_(experiment, records_history);
    spent_ += result.steps;
    if (result.wrongness <= goal_) {
      cure_ = {.experiment = std::move(experiment),
               .wrongness_left = result.wrongness,
               .is_for_one_lane = result.followed_one_lane};
    } else {
      NoteIfPartial(std::move(experiment), result.wrongness);
    }
    return result;
  }

  bool Cures(const Sites& sites) { return Try(sites).wrongness == 0; }

  void AddSitesOfEveryResult(const History& history, Sites& sites) const {
    AddSites(Ancestors(history, symptom_, {.supposing = kind_, .from_every_result = true}), kind_,
             sites);
  }

  // One bug can strike in several places, and the cure for one can bring the run to the next.
  bool CuresEverywhere(Sites sites) {
    for (int round = 0; round < kMostRounds; ++round) {
      const Attempt result = Try(sites, true);
      if (result.wrongness == 0) return true;
      const size_t count = sites.size();
      AddSitesOfEveryResult(result.history, sites);
      if (sites.size() == count) break;
    }
    return false;
  }

  // For an experiment that harms correct code: takes each site that makes the run less wrong.
  bool CuresOneByOne(const Sites& sites) {
    Sites taken;
    uint64_t wrongness = failure_.wrongness;
    for (size_t i = 0; i < std::min(sites.size(), kMostAlone) && wrongness != 0; ++i) {
      taken.push_back(sites[i]);
      const uint64_t now = Try(taken).wrongness;
      if (now >= wrongness) taken.pop_back();
      wrongness = std::min(wrongness, now);
    }
    return wrongness == 0;
  }

  bool FindSites(const Sites& near) {
    Sites all = near;
    AddSitesOfEveryResult(failure_.history, all);
    allowance_ = kMostSteps;
    if (CuresEverywhere(all)) return true;
    if (all.size() == 1) return false;
    allowance_ = std::min(kMostSteps, spent_ + kMostStepsForKind);
    if ((near != all && Cures(near)) || CuresOneByOne(all)) return true;
    for (size_t i = 0; all.size() > 2 && i < std::min(all.size(), kMostLeftOut); ++i) {
      if (Cures(Without(all, i, 1))) return true;
    }
    return false;
  }

  void Narrow() {
    const uint64_t spent = std::exchange(spent_, 0);
    allowance_ = kMostSteps;
    const Sites& sites = cure_.experiment.sites;
    for (size_t count = sites.size() / 2; count > 0; count /= 2) {
      for (size_t end = sites.size(); end > 0;) {
        const size_t first = end - std::min(end, count);
        if (end - first < sites.size()) Try(Without(sites, first, end - first));
        end = first;
      }
    }
    spent_ = spent;
  }

  // False if the symptom does not rest on the cure's sites in the way that its story says.
  bool Describe(std::span<const Ancestor> ancestors) {
    const auto is_first_site = [&](const Ancestor& ancestor) {
      return ancestor.event->address == cure_.experiment.sites.front() &&
             OfferOf(ancestor, kind_) != nullptr;
    };
    const auto found = std::ranges::find_if(ancestors, is_first_site);
    if (found == ancestors.end()) return false;
    const Event& event = *found->event;
    const Offer& offer = *OfferOf(*found, kind_);
    cure_.exec = event.exec;
    cure_.lanes = offer.lanes & found->lanes;
    if (cure_.lanes.None()) cure_.lanes = offer.lanes;
    if ((cure_.lanes & symptom_.lanes.WholeQuads()).Any() && !event.is_masked)
      cure_.lanes &= symptom_.lanes.WholeQuads();
    cure_.witness =
        offer.witness ? offer.witness : LastSwitch(failure_.history, event, cure_.lanes.First());
    cure_.came_through_quad = std::ranges::none_of(
        Ancestors(failure_.history, symptom_, {.supposing = kind_, .crosses_quads = false}),
        is_first_site);
    return cure_.came_through_quad || kind_->change != ExperimentKind::kAddsNeighbours;
  }

  const Attempt& failure_;
  const Symptom& symptom_;
  const TryExperiment& attempt_;
  const std::vector<Ancestor> plain_;
  const ExperimentKind* kind_ = nullptr;
  uint64_t goal_ = 0;
  Cure cure_;  // The last experiment that left the run no more wrong than that.
  std::map<const ExperimentKind*, Cure> partial_cures_;
  uint64_t spent_ = 0;
  uint64_t allowance_ = kMostSteps;
};

}  // namespace

std::optional<Cure> SeekCure(const Attempt& failure, const Symptom& symptom,
                             const TryExperiment& attempt, const HoldsElsewhere& holds_elsewhere) {
  return Search(failure, symptom, attempt).Run(holds_elsewhere);
}

}  // namespace wavediff::oracle

#include "oracle/explain/r600/explainer.h"

#include <algorithm>
#include <utility>

#include "oracle/explain/loans.h"
#include "oracle/r600/machine.h"
#include "oracle/r600/watcher.h"

namespace wavediff::oracle::r600 {
namespace {

constexpr ExperimentKind kExperiments[] = {
    {"helper-not-fetched", Suspect::kWqm, ExperimentKind::kAddsLanes,
     "lane {0} is a helper, and was left out when {1} ran in valid-pixel mode",
     "with the helpers on there"},
    {"fetch-between-condition-and-jump", Suspect::kControlFlow, ExperimentKind::kAddsLanes,
     "{1} stands between a branch's condition and its JUMP, so lane {0}, which skips the branch, "
     "never gets its result",
     "with the lanes from before the condition on there"},
    {"gradient-of-inactive-lane", Suspect::kWqm, ExperimentKind::kAddsNeighbours,
     "lane {0} was off when {1} ran, and the rest of its quad reads the result",
     "with whole quads on there"},
};
constexpr const ExperimentKind* kHelpers = &kExperiments[0];
constexpr const ExperimentKind* kLateFetch = &kExperiments[1];
constexpr const ExperimentKind* kWholeQuads = &kExperiments[2];

// The places of a wave, after the channels of its registers.
constexpr uint32_t kFirstForwarded = hw::kGprCount * kChannels;
constexpr uint32_t kAddressRegister = kFirstForwarded + hw::kMaxSlots;
constexpr uint32_t kGradients = kAddressRegister + 1;

bool NarrowsActiveMask(const hw::Step& step) {
  return std::ranges::any_of(step.bundles, [](const hw::Bundle& bundle) {
    return std::ranges::any_of(bundle.Instructions(), &hw::AluInstruction::update_exec_mask);
  });
}

// A branch's body begins after its JUMP. A clause between the condition and the JUMP belongs to
// neither side, and yet runs for one side's lanes only.
bool IsBetweenConditionAndJump(const hw::Code& code, uint32_t step) {
  uint32_t before = step;
  uint32_t after = step;
  while (before > 0 && !code[before].fetches.empty()) --before;
  while (after + 1 < code.size() && !code[after].fetches.empty()) ++after;
  return code[after].cf.op == CfOp::kJump && NarrowsActiveMask(code[before]);
}

uint32_t NumberOf(const Access& access) { return static_cast<uint32_t>(access.place); }

class Explainer final : public Watcher {
 public:
  explicit Explainer(History& history) : history_(history) {}

 private:
  void OnLaunch(const Wave& wave) override {
    index_ = wave.index;
    loans_ = {};
    last_active_ = before_branch_ = wave.active;
  }

  Access At(uint32_t number, Reach reach = Reach::kOwnLane) const {
    return {PlaceInWave(index_, number), reach};
  }

  // A relative operand is taken to name the register of the first lane that runs.
  Access Channel(const Wave& wave, uint32_t gpr, uint32_t channel, bool is_relative) const {
    const int lane = wave.active.First() % shader::kMaxWaveSize;
    return At((is_relative ? wave.Indexed(gpr, lane) % hw::kGprCount : gpr) * kChannels + channel);
  }

  void AddSources(const Wave& wave, const hw::AluInstruction& alu, Event& event) const {
    for (const hw::AluSource& source : std::span(alu.src).first(hw::SourceCount(alu.op))) {
      if (source.rel) event.reads.push_back(At(kAddressRegister));
      if (source.sel < hw::kGprCount)
        event.reads.push_back(Channel(wave, source.sel, source.chan, source.rel));
      if (source.sel == hw::kSelPv) event.reads.push_back(At(kFirstForwarded + source.chan));
      if (source.sel == hw::kSelPs) event.reads.push_back(At(kFirstForwarded + hw::kTransSlot));
    }
  }

  Event EventOf(const Wave& wave, const PlacedBundle& bundle, int i, LaneMask lanes) const {
    const hw::AluInstruction& alu = bundle[i];
    const bool is_joint = hw::SlotsOf(alu.op, wave.program.chip) == hw::SlotClass::kFour;
    Event event = {.address = bundle.Address(i),
                   .exec = lanes,
                   .steers = hw::IsKill(alu.op) || alu.update_exec_mask || alu.update_predicate,
                   .carries = alu.op == AluOp::kMov || alu.op == AluOp::kInterpXy ||
                              alu.op == AluOp::kInterpZw || alu.op == AluOp::kInterpLoadP0};
    for (int slot = is_joint ? 0 : i; slot < (is_joint ? kChannels : i + 1); ++slot)
      AddSources(wave, bundle[slot], event);
    event.writes.push_back(At(kFirstForwarded + bundle.slots[i], Reach::kAllLanes));
    if (alu.op == AluOp::kMovaInt) event.writes.push_back(At(kAddressRegister));
    if (alu.write && alu.op != AluOp::kNop)
      event.writes.push_back(Channel(wave, alu.dst_gpr, alu.dst_chan, alu.dst_rel));
    if (!event.steers && alu.predicate == hw::PredicateSelect::kAlways)
      Propose(kWholeQuads, lanes.WholeQuads() & wave.launched, event);
    return event;
  }

  // Every slot reads before any writes, so each result passes through a place of its own first.
  void OnBundle(Wave& wave, const PlacedBundle& bundle, SlotLanes& lanes) override {
    std::vector<Event> commits;
    commits.reserve(bundle.size());
    for (int i = 0; i < bundle.size(); ++i) {
      if (bundle[i].update_exec_mask) before_branch_ = wave.active;
      Event event = EventOf(wave, bundle, i, lanes[i]);
      Apply(wave, event, lanes[i]);
      const Access result = At(kGradients + 1 + i, Reach::kAllLanes);
      Event& commit = commits.emplace_back(event);
      commit.steers = false;
      commit.reads = {At(NumberOf(result))};
      event.writes = {result};
      Record(wave, std::move(event));
    }
    for (Event& commit : commits) Record(wave, std::move(commit));
  }

  void OnFetch(Wave& wave, uint32_t step, size_t index, LaneMask& lanes) override {
    const hw::FetchInstruction& fetch = wave.program.code[step].fetches[index];
    Event event = {.address = FetchAddress(wave.program.code[step], index),
                   .exec = lanes,
                   .carries = hw::IsVertexFetch(fetch.op)};
    for (int operand = 0; operand < kChannels; ++operand) {
      const uint8_t select = fetch.src_select[operand];
      if ((UsedOperands(fetch, /*cube=*/true) >> operand & 1) == 0 || select >= kChannels) continue;
      event.reads.push_back(At(fetch.src_gpr * kChannels + select,
                               ReadsNeighbours(fetch.op) ? Reach::kQuad : Reach::kOwnLane));
    }
    const bool sets = fetch.op == FetchOp::kSetGradientsH || fetch.op == FetchOp::kSetGradientsV;
    if (sets) event.writes.push_back(At(kGradients));
    if (fetch.op == FetchOp::kSetGradientsV || fetch.op == FetchOp::kSampleG)
      event.reads.push_back(At(kGradients));
    for (int channel = 0; channel < kChannels && !sets; ++channel) {
      if (fetch.dst_select[channel] != hw::kSelectMasked)
        event.writes.push_back(At(fetch.dst_gpr * kChannels + channel));
    }
    // Leaving a helper without a constant is how a shader tells that it is one.
    if (std::ranges::min(fetch.dst_select) < kChannels) Propose(kHelpers, wave.active, event);
    if (IsBetweenConditionAndJump(wave.program.code, step))
      Propose(kLateFetch, before_branch_, event);
    Propose(kWholeQuads, lanes.WholeQuads() & wave.launched & ~wave.active, event);
    Apply(wave, event, lanes);
    Record(wave, std::move(event));
  }

  void OnExport(Wave& wave, ByteOffset address, uint32_t gpr, uint8_t select,
                OutputId id) override {
    Event event = {
        .address = address, .exec = wave.active & wave.valid, .is_result = true, .carries = true};
    if (select < kChannels) event.reads.emplace_back(At(gpr * kChannels + select)).output = id;
    LaneMask lanes;
    Apply(wave, event, lanes);
    Record(wave, std::move(event));
  }

  static void Propose(const ExperimentKind* kind, LaneMask lanes, Event& event) {
    if ((lanes & ~event.exec).Any()) event.offers.push_back({kind, lanes & ~event.exec});
  }

  void Apply(Wave& wave, const Event& event, LaneMask& lanes) {
    const Experiment* experiment = wave.options.experiment;
    if (experiment == nullptr) return;
    loans_.NoteReturn(wave.active & ~std::exchange(last_active_, wave.active));
    for (const std::vector<Access>* list : {&event.reads, &event.writes}) {
      for (const Access& access : *list) {
        if (NumberOf(access) < wave.registers.size())
          loans_.Settle(NumberOf(access), wave.registers[NumberOf(access)].lanes);
      }
    }
    const auto offer = std::ranges::find(event.offers, experiment->kind, &Offer::kind);
    if (offer == event.offers.end() || std::ranges::count(experiment->sites, event.address) == 0)
      return;
    lanes |= offer->lanes;
    for (const Access& write : event.writes) {
      if (offer->kind == kWholeQuads && NumberOf(write) < wave.registers.size())
        loans_.Lend(NumberOf(write), wave.registers[NumberOf(write)].lanes, offer->lanes);
    }
  }

  void Record(const Wave& wave, Event event) {
    event.wave = index_;
    if (wave.options.records_history && history_.size() < kMostEvents)
      history_.push_back(std::move(event));
  }

  History& history_;
  uint32_t index_ = 0;
  Loans loans_;
  LaneMask last_active_;
  LaneMask before_branch_;  // The lanes that were active before the last change to the active mask.
};

}  // namespace

std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program) {
  return MakeMachine(program, [](Observation& observation) {
    return std::make_unique<Explainer>(observation.history);
  });
}

}  // namespace wavediff::oracle::r600

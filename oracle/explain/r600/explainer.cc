#include "oracle/explain/r600/explainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "oracle/r600/machine.h"
#include "oracle/r600/watcher.h"

namespace wavediff::oracle::r600 {
namespace {

using shader::kMaxWaveSize;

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

bool JoinsSlots(AluOp op, const isa::Chip& chip) {
  return hw::SlotsOf(op, chip) == hw::SlotClass::kFour;
}

void ForEachProvenance(Observation& observation, const auto& visit) {
  for (ActualWave& wave : observation.waves) {
    std::ranges::for_each(wave.survivor_provenance, visit);
    for (ActualOutput& output : wave.outputs) std::ranges::for_each(output.provenance, visit);
    for (ActualDerivative& event : wave.derivatives) std::ranges::for_each(event.provenance, visit);
  }
}

// From the weakest evidence to the strongest.
enum class Kind : uint8_t {
  kKillCondition,    // Only a kill's condition can have made the lane valid or not.
  kNeverWritten,     // A lane read a register that nothing had written.
  kNeighbourOff,     // A gradient read a lane that was off when its operand was computed.
  kMissedWrite,      // A lane read garbage, having been off when the register was written.
  kWrittenTooLate,   // A fetch ran under a branch's mask though it is outside the branch's body.
  kHelperNotFetched  // A fetch in valid-pixel mode left a helper out.
};

// A clue before it is put into words.
struct Lead {
  Kind kind;
  ByteOffset culprit;
  int lane;
  LaneMask exec;
  LaneMask needed;
  bool through_neighbour = false;
};

// In Explainer::leads_.
using LeadId = std::optional<uint32_t>;

struct Event {
  std::optional<ByteOffset> address;
  LaneMask exec;
};

// The history of one lane of one value.
struct Origin {
  bool defined = false;
  Event write;
  Event missed;  // The last write since then for which the lane was off.
  LeadId lead;
};
using Origins = PerLane<Origin>;

class Explainer final : public Watcher {
  void OnLaunch(const Wave& wave) override {
    wave_index_ = wave.index;
    registers_.assign(wave.registers.size(), Origins{});
    for (const isa::R600Input& input : wave.program.setup.inputs) {
      for (int channel = 0; channel < kChannels; ++channel) {
        if (((input.channel_mask >> channel) & 1) == 0) continue;
        registers_[input.gpr * kChannels + channel].fill({.defined = true});
      }
    }
    path_ = explicit_gradients_ = address_register_ = {};
    valid_bits_ = {};
  }

  LeadId Note(const Lead& lead) {
    const auto [entry, added] = lead_ids_.try_emplace(
        {lead.kind, lead.culprit, wave_index_, lead.lane, lead.through_neighbour}, leads_.size());
    if (added) leads_.push_back(lead);
    return entry->second;
  }

  // Of two that are as strong, the earlier is nearer to the cause.
  LeadId Stronger(LeadId a, LeadId b) const {
    if (!a || !b) return a ? a : b;
    const auto strength = [&](uint32_t id) {
      return std::tuple(leads_[id].kind, leads_[id].through_neighbour, -int64_t{id});
    };
    return strength(*a) >= strength(*b) ? a : b;
  }

  // The lead that `reader` takes from a value in one lane.
  LeadId Read(const Origin& origin, ByteOffset reader, int lane, LaneMask exec) {
    if (origin.defined || origin.lead) return origin.lead;
    if (!origin.missed.address) return Note({Kind::kNeverWritten, reader, lane, exec, {}});
    return Note({Kind::kMissedWrite, *origin.missed.address, lane, origin.missed.exec,
                 origin.missed.exec | exec});
  }

  LeadId ReadSource(const Wave& wave, const PlacedBundle& bundle, int i, int source, int lane) {
    const hw::AluSource& operand = bundle[i].src[source];
    if (operand.sel == hw::kSelPv) return forwarded_[operand.chan][lane].lead;
    if (operand.sel == hw::kSelPs) return forwarded_[hw::kTransSlot][lane].lead;
    if (operand.sel >= hw::kGprCount) return std::nullopt;
    const uint32_t gpr = operand.rel ? wave.Indexed(operand.sel, lane) : operand.sel;
    const LeadId index = operand.rel ? address_register_[lane] : std::nullopt;
    if (gpr >= wave.program.setup.gprs) return index;
    const Origin& origin = registers_[gpr * kChannels + operand.chan][lane];
    return Stronger(index, Read(origin, bundle.Address(i), lane, wave.active));
  }

  LeadId ReadSlot(const Wave& wave, const PlacedBundle& bundle, int i, int lane) {
    const bool joint = JoinsSlots(bundle[i].op, wave.program.chip);
    LeadId lead;
    for (int slot = joint ? 0 : i; slot < (joint ? kChannels : i + 1); ++slot) {
      for (int source = 0; source < hw::SourceCount(bundle[slot].op); ++source) {
        lead = Stronger(lead, ReadSource(wave, bundle, slot, source, lane));
      }
    }
    return lead;
  }

  void OnBundle(const Wave& wave, const PlacedBundle& bundle, const SlotLanes& lanes) override {
    std::array<PerLane<LeadId>, hw::kMaxSlots> leads = {};
    for (int i = 0; i < bundle.size(); ++i) {
      for (const int lane : lanes[i]) leads[i][lane] = ReadSlot(wave, bundle, i, lane);
    }
    for (int i = 0; i < bundle.size(); ++i) {
      for (int lane = 0; lane < kMaxWaveSize; ++lane) {
        forwarded_[bundle.slots[i]][lane] = {
            true, {bundle.Address(i), lanes[i]}, {}, leads[i][lane]};
      }
      CommitSlot(wave, bundle, i, lanes[i]);
    }
  }

  void CommitSlot(const Wave& wave, const PlacedBundle& bundle, int i, LaneMask lanes) {
    const hw::AluInstruction& alu = bundle[i];
    const Origins& result = forwarded_[bundle.slots[i]];
    if (alu.update_exec_mask) before_branch_ = wave.active;
    for (const int lane : lanes) {
      const LeadId lead = result[lane].lead;
      if (alu.update_exec_mask || alu.update_predicate) path_[lane] = Stronger(path_[lane], lead);
      if (alu.op == AluOp::kMovaInt) address_register_[lane] = lead;
      if (hw::IsKill(alu.op) && wave.valid.Has(lane)) {
        const LeadId earlier = valid_bits_[lane].lead;
        valid_bits_[lane] = result[lane];
        valid_bits_[lane].lead = Stronger(earlier, lead);
      }
    }
    if (!alu.write || alu.op == AluOp::kNop) return;
    for (const int lane : alu.dst_rel ? lanes : wave.launched) {
      const uint32_t gpr = alu.dst_rel ? wave.Indexed(alu.dst_gpr, lane) : alu.dst_gpr;
      if (gpr >= wave.program.setup.gprs) continue;
      Origin& origin = registers_[gpr * kChannels + alu.dst_chan][lane];
      if (lanes.Has(lane)) {
        origin = result[lane];
      } else {
        origin.missed = result[lane].write;
      }
      if (alu.dst_rel) origin.lead = Stronger(origin.lead, address_register_[lane]);
    }
  }

  // The lead of a gradient in `lane`, from the operand in the other lanes of its quad.
  LeadId ReadQuad(const Wave& wave, const FetchEvent& event, const Origins& operand, int lane) {
    const LaneMask quad = LaneMask::Quad(lane / shader::kQuadSize);
    LeadId best;
    for (const int neighbour : quad & ~LaneMask::Lane(lane)) {
      const Origin& origin = operand[neighbour];
      LeadId lead = Stronger(origin.lead, path_[neighbour]);
      if (!wave.active.Has(neighbour) && origin.missed.address) {
        lead = Stronger(lead, Note({Kind::kNeighbourOff, *origin.missed.address, neighbour,
                                    origin.missed.exec, origin.missed.exec.WholeQuads(), true}));
      }
      if (!lead) lead = Read(origin, event.address, neighbour, event.lanes);
      best = Stronger(best, lead);
    }
    if (!best) return best;
    Lead crossed = leads_[*best];
    // A value that a running lane got wrong is no fault of the quad's.
    if (crossed.kind != Kind::kHelperNotFetched) return best;
    crossed.through_neighbour = true;
    return Note(crossed);
  }

  void OnFetch(const Wave& wave, const FetchEvent& event) override {
    const hw::FetchInstruction& fetch = event.fetch;
    const bool per_channel =
        fetch.op == FetchOp::kGetGradientsH || fetch.op == FetchOp::kGetGradientsV;
    const uint32_t used = UsedOperands(fetch, event.cube);
    last_fetch_ = {event.address, event.lanes};
    gradient_leads_ = {};
    PerLane<LeadId> all = fetch.op == FetchOp::kSampleG ? explicit_gradients_ : PerLane<LeadId>{};
    for (int operand = 0; operand < kChannels; ++operand) {
      const uint8_t select = fetch.src_select[operand];
      if (((used >> operand) & 1) == 0 || select >= kChannels) continue;
      if (fetch.src_gpr >= wave.program.setup.gprs) continue;
      const Origins& origins = registers_[fetch.src_gpr * kChannels + select];
      const bool differenced = ReadsNeighbours(fetch.op) && (per_channel || operand < 2);
      for (const int lane : event.lanes) {
        LeadId lead = Read(origins[lane], event.address, lane, event.lanes);
        if (differenced) lead = Stronger(lead, ReadQuad(wave, event, origins, lane));
        gradient_leads_[operand][lane] = lead;
        all[lane] = Stronger(all[lane], lead);
      }
    }
    if (fetch.op == FetchOp::kSetGradientsH || fetch.op == FetchOp::kSetGradientsV) {
      for (const int lane : event.lanes) {
        explicit_gradients_[lane] = Stronger(explicit_gradients_[lane], all[lane]);
      }
      return;
    }
    if (fetch.op == FetchOp::kSampleG) explicit_gradients_ = {};
    for (int channel = 0; channel < kChannels; ++channel) {
      const uint8_t select = fetch.dst_select[channel];
      if (select == hw::kSelectMasked) continue;
      Origins& destination = registers_[fetch.dst_gpr * kChannels + channel];
      for (const int lane : event.lanes) {
        destination[lane] = {.defined = true, .write = last_fetch_};
        if (select >= kChannels) continue;
        destination[lane].lead = per_channel ? gradient_leads_[select][lane] : all[lane];
      }
      NoteLanesLeftOut(wave, event, select, destination);
    }
  }

  void NoteLanesLeftOut(const Wave& wave, const FetchEvent& event, uint8_t select,
                        Origins& destination) {
    const bool too_late = IsBetweenConditionAndJump(wave.program.code, event.step);
    for (const int lane : wave.launched & ~event.lanes) {
      // Leaving a helper without a constant is how a shader tells that it is one.
      if (wave.active.Has(lane) && select >= kChannels) continue;
      Origin& origin = destination[lane];
      origin.missed = last_fetch_;
      if (wave.active.Has(lane)) {
        origin.lead =
            Note({Kind::kHelperNotFetched, event.address, lane, event.lanes, wave.active});
      } else if (too_late && before_branch_.Has(lane)) {
        origin.lead =
            Note({Kind::kWrittenTooLate, event.address, lane, event.lanes, before_branch_});
      }
    }
  }

  static Provenance ProvenanceOf(const Origin& origin, LeadId lead) {
    return {origin.write.address, origin.write.exec, lead};
  }

  void OnExport(const Wave& wave, uint32_t gpr, uint8_t select, LaneMask lanes,
                ActualOutput& output) override {
    output.provenance.resize(kMaxWaveSize);
    for (const int lane : lanes) {
      const Origin origin = select < kChannels ? registers_[gpr * kChannels + select][lane]
                                               : Origin{true, {output.address, lanes}, {}, {}};
      const LeadId lead = Read(origin, output.address, lane, wave.active);
      output.provenance[lane] = ProvenanceOf(origin, Stronger(lead, path_[lane]));
    }
  }

  std::vector<Provenance> OfGradient(int operand) const override {
    std::vector<Provenance> provenance(kMaxWaveSize);
    for (int lane = 0; lane < kMaxWaveSize; ++lane) {
      provenance[lane] = {last_fetch_.address, last_fetch_.exec,
                          Stronger(gradient_leads_[operand][lane], path_[lane])};
    }
    return provenance;
  }

  // No code keeps this mask, so with no other lead a wrong bit comes from a wrong condition.
  std::vector<Provenance> OfValidBits() override {
    std::vector<Provenance> provenance(kMaxWaveSize);
    for (int lane = 0; lane < kMaxWaveSize; ++lane) {
      const Origin& origin = valid_bits_[lane];
      LeadId lead = Stronger(origin.lead, path_[lane]);
      if (!lead && origin.write.address) {
        lead = Note({Kind::kKillCondition, *origin.write.address, lane, origin.write.exec, {}});
      }
      provenance[lane] = ProvenanceOf(origin, lead);
    }
    return provenance;
  }

  void Refine(const LoadedProgram& program, Alarm& alarm) const override {
    LeadId lead;
    for (const int lane : alarm.lanes) lead = Stronger(lead, path_[lane]);
    if (!lead) return;
    const Clue clue = Describe(program, leads_[*lead]);
    alarm.suspect = clue.suspect;
    alarm.rule = clue.rule;
    alarm.cause = clue.address;
    alarm.text += "\n" + clue.text;
  }

  static Clue Describe(const LoadedProgram& program, const Lead& lead) {
    const auto clue = [&](Suspect suspect, const char* rule,
                          fmt::format_string<const int&, std::string> text) {
      return Clue{suspect,
                  rule,
                  lead.through_neighbour,
                  lead.culprit,
                  fmt::format(text, lead.lane, program.Quote(lead.culprit)),
                  lead.exec,
                  lead.needed};
    };
    switch (lead.kind) {
      case Kind::kKillCondition:
        return clue(Suspect::kOther, "wrong-value", "the last kill that lane {} ran was {}");
      case Kind::kNeverWritten:
        return clue(Suspect::kOther, "register-never-written",
                    "in lane {}, {} reads a register that nothing has written");
      case Kind::kNeighbourOff:
        return clue(Suspect::kWqm, "gradient-of-inactive-lane",
                    "lane {} was off when {} ran, and a gradient then read its result");
      case Kind::kMissedWrite:
        return clue(
            Suspect::kControlFlow, "write-missed",
            "lane {} was off when {} ran, and later read the register, which it never wrote");
      case Kind::kWrittenTooLate:
        return clue(
            Suspect::kControlFlow, "fetch-between-condition-and-jump",
            "lane {} was off when {} ran: the fetch stands between a branch's condition and "
            "its JUMP, so lanes that skip the branch never get its result");
      case Kind::kHelperNotFetched:
        return clue(Suspect::kWqm, "helper-not-fetched",
                    "lane {} is a helper, and was left out when {} ran in valid-pixel mode");
    }
    return {};
  }

  void Publish(const LoadedProgram& program, Observation& observation) const override {
    std::vector<bool> used(leads_.size());
    ForEachProvenance(observation, [&](const Provenance& provenance) {
      if (provenance.clue) used[*provenance.clue] = true;
    });
    std::vector<uint32_t> clue_of(leads_.size());
    for (size_t id = 0; id < leads_.size(); ++id) {
      if (!used[id]) continue;
      clue_of[id] = observation.clues.size();
      observation.clues.push_back(Describe(program, leads_[id]));
    }
    ForEachProvenance(observation, [&](Provenance& provenance) {
      if (provenance.clue) provenance.clue = clue_of[*provenance.clue];
    });
  }

  std::vector<Origins> registers_;
  std::array<Origins, hw::kMaxSlots> forwarded_;
  std::array<PerLane<LeadId>, kChannels> gradient_leads_;
  Event last_fetch_;
  PerLane<LeadId> explicit_gradients_;
  PerLane<LeadId> address_register_;
  PerLane<LeadId> path_;  // What has decided a branch or a predicate of the lane.
  Origins valid_bits_;
  LaneMask before_branch_;  // The lanes that were active before the last change to the active mask.

  std::vector<Lead> leads_;
  std::map<std::tuple<Kind, ByteOffset, uint32_t, int, bool>, uint32_t> lead_ids_;
  uint32_t wave_index_ = 0;
};

}  // namespace

std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program) {
  return MakeMachine(program, [] { return std::make_unique<Explainer>(); });
}

}  // namespace wavediff::oracle::r600

#include "oracle/explain/amdgpu/explainer.h"

#include <algorithm>
#include <map>

#include "oracle/amdgpu/cross_lane.h"
#include "oracle/amdgpu/machine.h"
#include "oracle/amdgpu/memory_ops.h"
#include "oracle/amdgpu/units.h"
#include "oracle/amdgpu/watcher.h"
#include "oracle/explain/amdgpu/late_copies.h"
#include "oracle/explain/amdgpu/scalar_flow.h"
#include "oracle/explain/amdgpu/vector_flow.h"

namespace wavediff::oracle::amdgpu {
namespace {

// Past this many instructions of one wave, as in an endless loop, no more evidence is gathered.
constexpr size_t kMaxEvents = 100'000;

// The last write to a word of a buffer.
struct StoredWord {
  std::optional<uint32_t> store;  // In Observation::stores.
  uint32_t step = 0;
  Blame blame = Blame::kNone;
};

class Explainer : public Watcher {
 public:
  explicit Explainer(Context& context)
      : context_(context), code_(context.code), expected_(*context.options.explain) {
    for (const auto& buffer : context.observation.buffers) stored_.emplace_back(buffer.size());
  }

  void Launched(const Wave& wave) override {
    if (shadows_.size() <= wave.slot) shadows_.resize(wave.slot + 1);
    const bool is_known = wave.index < expected_.waves.size();
    shadows_[wave.slot] = std::make_unique<Shadow>(
        code_, casebook_, wave, is_known ? &expected_.waves[wave.index] : nullptr);
    lds_.assign(context_.lds.size(), Blame::kNone);
  }

  void Before(const Wave& wave, const Step& step) override {
    shadow_ = shadows_[wave.slot].get();
    operands_ = {};
    storing_helpers_ = {};
    is_following_ = shadow_->event_count() < kMaxEvents;
    if (!is_following_) return;
    shadow_->Begin(wave, step);
    if (step.unit == Unit::kScalarAlu) {
      outcome_ = ForeseeScalarAlu(*shadow_, wave, step);
    } else if (step.unit == Unit::kControl) {
      FollowBranch(wave, step);
    } else if (step.opcode() == Opcode::v_writelane_b32) {
      WriteOneLane(*shadow_, wave, step);
    } else if (step.Has(Trait::kOneLane)) {
      outcome_.result = ReadOneLane(*shadow_, wave, step);
    } else {
      operands_ = ReadOperands(*shadow_, wave, step);
      if (step.unit == Unit::kVectorAlu) written_ = WrittenLanes(wave, step);
      const bool stores = step.unit == Unit::kBuffer && MemoryOpOf(step.opcode()).Writes() &&
                          !IsToScratch(wave, step);
      if (stores) storing_helpers_ = HelpersOn(wave);
    }
  }

  void After(const Wave& wave, const Step& step) override {
    if (!is_following_) return NoteUnexplainedStores(wave, step);
    switch (step.unit) {
      case Unit::kScalarAlu: CommitScalarAlu(*shadow_, wave, step, outcome_); break;
      case Unit::kScalarMemory: AfterScalarLoad(wave, step); break;
      case Unit::kVectorAlu: AfterVectorAlu(wave, step); break;
      case Unit::kInterpolator:
      case Unit::kParameterLoader:
      case Unit::kImage: WriteVgprs(step.writes[kDstSlot], wave.exec()); break;
      case Unit::kLds:
      case Unit::kBuffer: AfterMemory(wave, step); break;
      case Unit::kExport: AfterExport(wave, step); break;
      case Unit::kControl:
        if (step.opcode() == Opcode::s_endpgm) AfterEnd(wave);
        break;
      case Unit::kNone: break;
    }
    if (!step.probes.empty()) ExplainProbes(wave);
  }

  void Finish() override {
    if (context_.observation.alarm && shadow_ != nullptr) Refine(*context_.observation.alarm);
    PublishClues();
  }

 private:
  ActualWave& Actual(const Wave& wave) { return context_.observation.waves[wave.index]; }

  // Until PublishClues, `clue` counts among all the evidence.
  Provenance MakeProvenance(EventId writer, Blame blame, int lane) const {
    Provenance provenance;
    if (writer != EventId::kNone) {
      provenance.writer = shadow_->StepOf(writer).address;
      provenance.exec = (*shadow_)[writer].exec;
    }
    Merge(blame, Weakened(shadow_->paths[lane]));
    if (blame != Blame::kNone) provenance.clue = Casebook::IndexOf(blame);
    return provenance;
  }

  std::vector<Provenance> ExecProvenance(Sign of_helper_on, LaneMask helpers_on) {
    const ScalarShadow exec = shadow_->PairOf(Sgpr::kExec);
    std::vector<Provenance> lanes(kMaxWaveSize);
    for (int lane = 0; lane < kMaxWaveSize; ++lane) {
      Blame blame = exec.blames[lane];
      if (helpers_on.Has(lane))
        Merge(blame, shadow_->Accuse(of_helper_on, shadow_->now_id(), lane));
      lanes[lane] = MakeProvenance(exec.writer, blame, lane);
    }
    return lanes;
  }

  // Skipping code that no lane runs decides nothing, so only the other branches count.
  void FollowBranch(const Wave& wave, const Step& step) {
    if (step.Has(Trait::kReadsScc)) shadow_->BlamePaths(ReadScc(*shadow_));
    if (!step.Has(Trait::kReadsVcc)) return;
    shadow_->BlamePaths(
        shadow_->RestateAsDecision(shadow_->ReadNumber(wave, step.reads[kImpliedSlot])));
  }

  static LaneMask WrittenLanes(const Wave& wave, const Step& step) {
    const Instruction& in = step.instruction;
    if (in.form != Form::kDpp) return wave.exec();
    LaneMask lanes = wave.exec() & DppWriteMask(in.dpp);
    for (const int lane : lanes) {
      if (!in.dpp.bound_ctrl && SourceLane(wave, step, lane) == kNoLane)
        lanes &= ~LaneMask::Lane(lane);
    }
    return lanes;
  }

  void WriteVgprs(Registers registers, LaneMask lanes) {
    for (uint32_t number = registers.first; number < registers.end(); ++number) {
      shadow_->WriteCells(shadow_->vgprs[number], lanes, operands_);
    }
  }

  void AfterVectorAlu(const Wave& wave, const Step& step) {
    if (step.opcode() == Opcode::v_writelane_b32) return;
    if (step.Has(Trait::kOneLane))
      return shadow_->WriteScalars(wave, step.writes[kDstSlot], outcome_.result);
    for (const Registers written : step.writes) {
      if (written.is_vector) WriteVgprs(written, written_);
      if (written.IsScalar()) shadow_->WriteScalars(wave, written, shadow_->Condition(operands_));
    }
  }

  bool WasRead(Space space, uint32_t buffer, uint64_t word) const {
    if (space == Space::kPushConstants) {
      return word < expected_.push_constants_read.size() && expected_.push_constants_read[word];
    }
    return buffer < expected_.buffers.size() && word < expected_.buffers[buffer].size() &&
           expected_.buffers[buffer][word].read;
  }

  Blame JudgeScalarWord(const Step& step, const Touch& touch) {
    const EventId now = shadow_->now_id();
    if (touch.space == Space::kOutOfRange) return shadow_->Accuse(Sign::kScalarLoadUnread, now, 0);
    if (touch.space != Space::kBuffer && touch.space != Space::kPushConstants) return Blame::kNone;
    if (touch.space == Space::kBuffer) {
      const StoredWord& stored = stored_[touch.buffer][touch.word];
      if (stored.store) {
        return casebook_.Add(
            {.sign = Sign::kScalarLoadOfStore, .culprit = stored.step, .witness = step.index});
      }
    }
    if (WasRead(touch.space, touch.buffer, touch.word)) {
      const bool varies =
          touch.space == Space::kBuffer && expected_.buffers[touch.buffer][touch.word].written;
      return varies ? shadow_->Accuse(Sign::kScalarLoadOfVariable, now, 0) : Blame::kNone;
    }
    return shadow_->Accuse(GuessOffsetMistake(step, touch), now, 0);
  }

  // For a scalar load of a word that the reference never read.
  Sign GuessOffsetMistake(const Step& step, const Touch& touch) const {
    const isa::Chip& chip = code_.chip();
    const int64_t offset = step.instruction.immediate;
    const int64_t as_dwords = offset - offset / 4;
    const int64_t shift = chip.smem_offset_in_bytes ? as_dwords : -as_dwords;
    const uint64_t field_words = (1 << chip.smem_offset_bits) / (chip.smem_offset_in_bytes ? 4 : 1);
    for (uint64_t lost = field_words; lost <= 4 * field_words; lost += field_words) {
      if (WasRead(touch.space, touch.buffer, touch.word + lost)) return Sign::kScalarOffsetOverflow;
    }
    const bool other_units = offset != 0 && WasRead(touch.space, touch.buffer, touch.word + shift);
    return other_units ? Sign::kScalarOffsetUnits : Sign::kScalarLoadUnread;
  }

  void AfterScalarLoad(const Wave& wave, const Step& step) {
    for (const Touch& touch : context_.touches) {
      ScalarShadow word = {.blames = operands_, .meant_for = shadow_->Audience()};
      // If the address or the path here has something to blame, that is the better explanation.
      const Blame own = JudgeScalarWord(step, touch);
      for (const int lane : wave.exec().Any() ? ~LaneMask() : LaneMask()) {
        Blame& blame = word.blames[lane];
        const bool strayed = shadow_->paths[lane] != Blame::kNone;
        Merge(blame, strayed                 ? Weakened(Weakened(own))
                     : blame == Blame::kNone ? own
                                             : Weakened(own));
      }
      const auto number = static_cast<uint16_t>(step.writes[kDstSlot].first + touch.element);
      shadow_->WriteScalars(wave, {number, 1, false}, word);
    }
  }

  LaneMask HelpersOn(const Wave& wave) const {
    if (code_.program().stage != isa::HardwareStage::kPixel) return {};
    const bool is_exact = shadow_->now().mode == Content::kExact;
    return wave.exec() &
           (is_exact ? wave.launched.WholeQuads() & ~wave.launched : shadow_->helpers());
  }

  const Cell& DataOf(const Step& step, const Touch& touch) const {
    const Registers first = step.reads[step.unit == Unit::kLds ? 1 : isa::gcn::kDataSlot];
    const uint32_t number = touch.element < first.count
                                ? first.first + touch.element
                                : step.reads[2].first + touch.element - first.count;
    return shadow_->vgprs[number][touch.lane];
  }

  void NoteStore(const Wave& wave, const Step& step, const Touch& touch,
                 const Provenance& provenance) {
    std::vector<ActualStore>& stores = context_.observation.stores;
    StoredWord& stored = stored_[touch.buffer][touch.word];
    if (!stored.store) {
      stored.store = stores.size();
      stores.emplace_back();
    }
    stored.step = step.index;
    stores[*stored.store] = {touch.buffer, touch.word,  wave.index, touch.lane,
                             step.address, wave.exec(), provenance};
  }

  void NoteUnexplainedStores(const Wave& wave, const Step& step) {
    if (step.unit != Unit::kBuffer || !MemoryOpOf(step.opcode()).Writes()) return;
    for (const Touch& touch : context_.touches) {
      if (touch.space != Space::kBuffer) continue;
      NoteStore(wave, step, touch, MakeProvenance(EventId::kNone, Blame::kNone, touch.lane));
    }
  }

  Cell& ScratchCell(const Touch& touch) {
    const uint32_t size = context_.code.program().wave_size;
    return shadow_->scratch[touch.word / size][touch.word % size];
  }

  Cell Load(const Touch& touch) {
    switch (touch.space) {
      case Space::kBuffer: return {.blame = stored_[touch.buffer][touch.word].blame};
      case Space::kLds: return {.blame = lds_[touch.word]};
      case Space::kScratch:
        return {.blame = shadow_->ReadCell(ScratchCell(touch), touch.lane),
                .spilled_scalar = ScratchCell(touch).spilled_scalar};
      default: return {};
    }
  }

  void Store(const Wave& wave, const Step& step, const Touch& touch, Blame of_old_value) {
    const Cell data = DataOf(step, touch);
    Blame blame =
        std::max({operands_[touch.lane], shadow_->ReadCell(data, touch.lane), of_old_value});
    if (touch.space == Space::kScratch) {
      shadow_->WriteCell(ScratchCell(touch), touch.lane, blame);
      ScratchCell(touch).spilled_scalar = data.spilled_scalar;
      return;
    }
    // A store that went astray leaves nothing at the right address to carry its blame.
    Merge(shadow_->paths[touch.lane], Weakened(operands_[touch.lane]));
    Merge(blame, Weakened(shadow_->paths[touch.lane]));
    if (touch.space == Space::kLds) lds_[touch.word] = blame;
    if (touch.space != Space::kBuffer) return;
    if (HelpersOn(wave).Has(touch.lane)) {
      const Blame own = shadow_->Accuse(Sign::kHelperStores, shadow_->now_id(), touch.lane);
      Merge(blame, own);
      Merge(shadow_->paths[touch.lane], own);  // A later store may take the word's blame away.
    }
    stored_[touch.buffer][touch.word].blame = blame;
    NoteStore(wave, step, touch, MakeProvenance(data.writer, blame, touch.lane));
  }

  // A word at a fixed place in scratch is a register in all but name.
  void SkipSpilledLanes(const Wave& wave, const Step& step, bool is_store) {
    const Instruction& in = step.instruction;
    const uint64_t base = wave.Pair(in.src[isa::gcn::kResourceSlot].value) << 16 >> 16;
    const uint64_t start = base + wave.Scalar(in.src[isa::gcn::kScalarOffsetSlot]) -
                           code_.program().gcn.scratch_address - wave.scratch_offset;
    const uint64_t first = start / (4ULL * wave.size) + in.immediate / 4;
    const Registers data = is_store ? step.reads[isa::gcn::kDataSlot] : step.writes[kDstSlot];
    for (uint32_t i = 0; i < data.count && first + i < shadow_->scratch.size(); ++i) {
      for (const int lane : wave.lanes() & ~wave.exec()) {
        Cell& slot = shadow_->scratch[first + i][lane];
        Cell& cell = shadow_->vgprs[data.first + i][lane];
        if (is_store) shadow_->SkipCell(slot, lane);
        if (wave.scratch[(first + i) * wave.size + lane] == wave.vgprs[data.first + i][lane])
          continue;
        // A reload is of one spill, and owes nothing to the lanes of another.
        const bool is_other =
            wave.exec().Any() &&
            slot.writer != shadow_->scratch[first + i][wave.exec().First()].writer;
        if (!is_store && is_other && !shadow_->IsLeftOutAsHelper(lane)) continue;
        shadow_->SkipSpill(is_store ? cell : slot, is_store ? slot : cell, lane);
      }
    }
  }

  void AfterMemory(const Wave& wave, const Step& step) {
    const MemoryOp op = MemoryOpOf(step.opcode());
    const Registers dst = step.writes[kDstSlot];
    if (!op.Writes()) WriteVgprs(dst, wave.exec());
    for (const Touch& touch : context_.touches) {
      const Cell old = op.action == Action::kStore ? Cell() : Load(touch);
      if (op.Writes()) Store(wave, step, touch, old.blame);
      if (touch.element >= dst.count) continue;
      Cell& cell = shadow_->vgprs[dst.first + touch.element][touch.lane];
      shadow_->WriteCell(cell, touch.lane, std::max(operands_[touch.lane], old.blame));
      cell.spilled_scalar = old.spilled_scalar;
    }
    if (IsSpill(wave, step)) SkipSpilledLanes(wave, step, op.action == Action::kStore);
  }

  void AfterExport(const Wave& wave, const Step& step) {
    const Instruction& in = step.instruction;
    ActualWave& actual = Actual(wave);
    if (in.valid_mask) {
      // In exact mode, whatever kept the lane in the live mask is more to blame than the export.
      const bool is_exact = shadow_->now().mode == Content::kExact;
      actual.survivor_provenance =
          ExecProvenance(Sign::kHelperExports,
                         is_exact ? LaneMask() : wave.exec() & shadow_->killed_in_reference());
    }
    for (uint8_t channel = 0; channel < 4; ++channel) {
      const std::optional<OutputId> id = OutputOf(code_.program(), in.target, channel);
      if (!id || in.src[channel].IsNone()) continue;
      const auto output = std::ranges::find(actual.outputs, *id, &ActualOutput::id);
      if (output == actual.outputs.end()) continue;
      output->provenance.resize(kMaxWaveSize);
      for (const int lane : wave.exec()) {
        const Cell& cell = shadow_->vgprs[in.src[channel].value][lane];
        output->provenance[lane] = MakeProvenance(cell.writer, shadow_->ReadCell(cell, lane), lane);
      }
      for (const int lane : ~output->written) {
        output->provenance[lane] = MakeProvenance(EventId::kNone, Blame::kNone, lane);
      }
    }
  }

  void AfterEnd(const Wave& wave) {
    std::vector<Provenance>& provenance = Actual(wave).survivor_provenance;
    if (provenance.empty()) provenance = ExecProvenance(Sign::kHelperExports, {});
    // A word is also wrong if its lane went astray afterwards, and missed a later store to it.
    for (ActualStore& store : context_.observation.stores) {
      if (store.wave != wave.index) continue;
      const Blame later = Weakened(Weakened(shadow_->paths[store.lane]));
      if (later > stored_[store.buffer][store.word].blame)
        store.provenance.clue = Casebook::IndexOf(later);
    }
  }

  // The events that the step's probes have just added are those that lack a provenance.
  void ExplainProbes(const Wave& wave) {
    ActualWave& actual = Actual(wave);
    for (auto event = actual.side_effects.rbegin();
         event != actual.side_effects.rend() && event->provenance.empty(); ++event) {
      event->provenance = ExecProvenance(Sign::kHelperStores, HelpersOn(wave));
    }
    for (auto event = actual.derivatives.rbegin();
         event != actual.derivatives.rend() && event->provenance.empty(); ++event) {
      event->provenance.resize(kMaxWaveSize);
      for (const int lane : wave.exec()) {
        event->provenance[lane] = MakeProvenance(shadow_->now_id(), operands_[lane], lane);
      }
    }
  }

  void Refine(Alarm& alarm) const {
    if (alarm.verdict != Verdict::kBadAccess && alarm.verdict != Verdict::kHang) return;
    Blame blame =
        alarm.verdict == Verdict::kHang ? shadow_->AccuseEmptyExec(kMaxEvents / 2) : Blame::kNone;
    for (const int lane : alarm.lanes.Any() ? alarm.lanes : ~LaneMask()) {
      Merge(blame, std::max(operands_[lane], Weakened(shadow_->paths[lane])));
    }
    for (const int lane : alarm.lanes& storing_helpers_) {
      Merge(blame, shadow_->Accuse(Sign::kHelperStores, shadow_->now_id(), lane));
    }
    if (blame == Blame::kNone) return;
    const Clue clue = casebook_.Describe(code_, Casebook::IndexOf(blame));
    alarm.suspect = clue.suspect;
    alarm.rule = clue.rule;
    alarm.cause = clue.address;
    alarm.text += "\n" + clue.text;
  }

  template <typename Visitor>
  void ForEachClue(Visitor visit) {
    const auto visit_all = [&visit](std::vector<Provenance>& lanes) {
      for (Provenance& provenance : lanes) {
        if (provenance.clue) visit(*provenance.clue);
      }
    };
    for (ActualWave& wave : context_.observation.waves) {
      visit_all(wave.survivor_provenance);
      for (ActualOutput& output : wave.outputs) visit_all(output.provenance);
      for (ActualSideEffect& event : wave.side_effects) visit_all(event.provenance);
      for (ActualDerivative& event : wave.derivatives) visit_all(event.provenance);
    }
    for (ActualStore& store : context_.observation.stores) {
      if (store.provenance.clue) visit(*store.provenance.clue);
    }
  }

  // Only evidence that reached a result is put into words.
  void PublishClues() {
    std::map<uint32_t, uint32_t> places;
    ForEachClue([&places](uint32_t index) { places[index] = 0; });
    std::vector<Clue>& clues = context_.observation.clues;
    for (auto& [index, place] : places) {
      place = clues.size();
      clues.push_back(casebook_.Describe(code_, index));
    }
    ForEachClue([&places](uint32_t& index) { index = places[index]; });
  }

  Context& context_;
  const Code& code_;
  const Expectation& expected_;
  Casebook casebook_;
  std::vector<std::unique_ptr<Shadow>> shadows_;  // By slot.
  std::vector<std::vector<StoredWord>> stored_;
  std::vector<Blame> lds_;

  // About the step that is running.
  Shadow* shadow_ = nullptr;
  bool is_following_ = false;
  Blames operands_ = {};
  ScalarOutcome outcome_;
  LaneMask written_;
  LaneMask storing_helpers_;
};

std::unique_ptr<Watcher> MakeExplainer(Context& context) {
  return std::make_unique<Explainer>(context);
}

}  // namespace

std::unique_ptr<Machine> MakeExplainingMachine(const isa::Program& program) {
  return MakeMachine(program, {.make_watcher = MakeExplainer, .try_repairs = TryLateCopyRepairs});
}

}  // namespace wavediff::oracle::amdgpu

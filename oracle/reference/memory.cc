#include "oracle/reference/memory.h"

#include <algorithm>

namespace wavediff::oracle::reference {
namespace {

using Spread = Party::Spread;

constexpr uint32_t kNeverOrdered = ~0U;
constexpr uint32_t kNoGroup = ~0U;

// How far apart an earlier party and a new access are, counting only what no barrier separates.
inline Spread Distance(const Party& party, const Party& access, int lane) {
  const auto before = [](uint32_t earlier, uint32_t later) {
    return earlier < later && later != kNeverOrdered;
  };
  if (party.spread == Spread::kNobody) return Spread::kNobody;
  if (party.spread == Spread::kManyGroups || party.group != access.group)
    return Spread::kManyGroups;
  if (before(party.barriers, access.barriers)) return Spread::kNobody;
  if (party.spread == Spread::kOneGroup || party.wave != access.wave) return Spread::kOneGroup;
  if (before(party.subgroup_barriers, access.subgroup_barriers)) return Spread::kOneLane;
  return party.spread == Spread::kOneWave || party.lane != lane ? Spread::kOneWave
                                                                : Spread::kOneLane;
}

bool Races(const Party& party, const Party& access, int lane) {
  return Distance(party, access, lane) > Spread::kOneLane;
}

void Enlist(Party& party, const Party& access, int lane) {
  const Spread spread = Distance(party, access, lane);
  if (spread <= Spread::kOneLane) {
    party = access;
    party.lane = static_cast<uint8_t>(lane);
    return;
  }
  party.spread = spread;
  party.barriers = std::max(party.barriers, access.barriers);
  party.subgroup_barriers = std::max(party.subgroup_barriers, access.subgroup_barriers);
}

bool IsExact(const ExpectedWord& word) { return word.certainty <= Certainty::kExactFloat; }

// A float zero may have either sign.
bool HasKnownBits(const ExpectedWord& word) {
  return word.certainty == Certainty::kExactBits ||
         (word.certainty == Certainty::kExactFloat && word.bits << 1 != 0);
}

void ReadWord(Value& result, int lane, const ExpectedWord& word, bool as_float) {
  result.bits[lane] = word.bits;
  if (word.certainty == Certainty::kExactBits) return;
  if (as_float && word.certainty == Certainty::kInterval) {
    result.SetFloatRange(lane, {word.low, word.high});
  } else if (as_float ? !IsExact(word) : !HasKnownBits(word)) {
    result.MakeUndefined(LaneMask::Lane(lane));
  }
}

ExpectedWord RawWord(uint32_t bits) {
  const auto value = std::bit_cast<float>(bits);
  return {bits, value, value, Certainty::kExactBits, false};
}

void NoteDroppedStore(WordHistory& history, uint32_t wave, int lane) {
  if (history.dropped_wave != wave) history.dropped = LaneMask();
  history.dropped_wave = wave;
  history.dropped |= LaneMask::Lane(lane);
}

void ForgetAccesses(std::vector<WordHistory>& histories) {
  for (WordHistory& history : histories) {
    history = {.loads_contested = history.loads_contested,
               .results_contested = history.results_contested};
  }
}

void FillWords(std::vector<ExpectedMemoryWord>& words, const std::vector<uint32_t>& bits) {
  words.assign(bits.size(), {.value = RawWord(0)});
  for (size_t n = 0; n < bits.size(); ++n) {
    ExpectedWord& value = words[n].value;
    value.bits = bits[n];
    value.low = value.high = std::bit_cast<float>(bits[n]);
  }
}

}  // namespace

struct Memory::Request {
  Request(const Program& program, const Op& op, Actor& actor)
      : op(op), access(program.accesses[op.b]), actor(actor), line(program.Line(op)) {
    // Without `coherent`, no barrier makes a buffer access visible to another invocation.
    const bool shared = access.space == Space::kShared;
    const bool visible = shared || access.coherent || op.code == Opcode::kAtomic;
    const uint32_t barriers = shared ? actor.barriers : actor.fenced_barriers;
    // A compiler may assume that nothing changes what a read-only block holds, not even the same
    // invocation through another block.
    const bool read_only = access.space == Space::kBuffer &&
                           program.module->interface().resources[access.resource].read_only;
    party = {.group = read_only ? kNoGroup : actor.group,
             .wave = actor.wave,
             .barriers = visible ? barriers : kNeverOrdered,
             .subgroup_barriers = visible ? actor.subgroup_barriers : kNeverOrdered,
             .spread = Spread::kOneLane};
  }

  const Op& op;
  const Access& access;
  Actor& actor;
  uint32_t line;
  Party party;  // But for its lane.
  const Value* element = nullptr;
  const Value* offset = nullptr;
};

Memory::Memory(const Program& program, const shader::Resources& resources, bool judge)
    : program_(program), resources_(resources), judge_(judge), buffers_(resources.buffers.size()) {
  const std::vector<shader::Resource>& declared = program.module->interface().resources;
  first_view_.reserve(declared.size());
  for (size_t index = 0; index < declared.size(); ++index) {
    const shader::Resource& resource = declared[index];
    const size_t first = views_.size();
    first_view_.push_back(static_cast<uint32_t>(first));
    if (resource.kind > shader::ResourceKind::kStorageBuffer) continue;
    views_.resize(first + resource.count);
    for (const shader::BufferBinding& bound : resources.buffer_bindings) {
      if (bound.binding.set != resource.set || bound.binding.binding != resource.binding ||
          bound.binding.element >= resource.count || bound.buffer >= buffers_.size()) {
        continue;
      }
      const auto size = static_cast<uint32_t>(resources.buffers[bound.buffer].size());
      const uint32_t start = std::min(bound.first_word, size);
      Store& store = buffers_[bound.buffer];
      views_[first + bound.binding.element] = {&store, start,
                                               std::min(bound.word_count, size - start)};
      if (judge && program.written_resources[index]) store.history.resize(size);
    }
  }
  first_view_.push_back(static_cast<uint32_t>(views_.size()));
  push_constant_view_ = {&push_constants_, 0,
                         static_cast<uint32_t>(resources.push_constants.size())};
  shared_view_ = {&shared_, 0, program.shared_words};
  if (judge) shared_.history.resize(program.shared_words);
}

void Memory::Restart() {
  for (size_t index = 0; index < buffers_.size(); ++index) {
    FillWords(buffers_[index].words, resources_.buffers[index]);
    if (needs_rerun_) ForgetAccesses(buffers_[index].history);
  }
  FillWords(push_constants_.words, resources_.push_constants);
  needs_rerun_ = false;
}

void Memory::StartWorkgroup() {
  shared_.words.assign(program_.shared_words, {});
  ForgetAccesses(shared_.history);
}

void Memory::Finish(Expectation& expectation) {
  expectation.buffers.reserve(buffers_.size());
  for (Store& store : buffers_) expectation.buffers.push_back(std::move(store.words));
}

const Memory::View& Memory::ViewOf(const Access& access, uint32_t element) const {
  switch (access.space) {
    case Space::kBuffer: break;
    case Space::kPushConstants: return push_constant_view_;
    case Space::kShared: return shared_view_;
  }
  return views_[first_view_[access.resource] + element];
}

// By the best guess at the address. No word if that is out of bounds.
inline Memory::Place Memory::Locate(const Request& request, int lane) const {
  const View& view = ViewOf(request.access, request.element->bits[lane]);
  const uint64_t word = uint64_t{request.op.a} + request.offset->bits[lane];
  if (word >= view.count) return {};
  Store& store = *view.store;
  return {&store.words[view.first + word],
          store.history.empty() ? nullptr : &store.history[view.first + word]};
}

bool Memory::IsInBounds(const Op& op, IntRange elements, IntRange offsets) const {
  // An index that may be out of range gives any integer.
  if (elements.low < 0 || offsets.low < 0) return false;
  for (int64_t element = elements.low; element <= elements.high; ++element) {
    const View& view = ViewOf(program_.accesses[op.b], static_cast<uint32_t>(element));
    if (op.a + offsets.high >= view.count) return false;
  }
  return true;
}

bool Memory::StaysInBounds(const Request& request, int lane) const {
  return IsInBounds(request.op, request.element->IntegerRange(lane),
                    request.offset->IntegerRange(lane));
}

void Memory::ContestLoads(WordHistory& history) {
  if (!history.load_trusted || history.loads_contested) return;
  history.loads_contested = needs_rerun_ = true;
}

void Memory::ContestResults(WordHistory& history, const Party& access, int lane) {
  if (!Races(history.result_takers, access, lane) || history.results_contested) return;
  history.results_contested = needs_rerun_ = true;
}

inline bool Memory::LoadIsDefined(const Request& request, WordHistory& history, int lane) {
  const Party& access = request.party;
  const bool own_store_dropped =
      request.actor.lost_stores.Has(lane) ||
      (history.dropped.Has(lane) && history.dropped_wave == request.actor.wave);
  if (history.loads_contested || own_store_dropped || Races(history.writers, access, lane) ||
      Races(history.atomics, access, lane)) {
    return false;
  }
  Enlist(history.readers, access, lane);
  history.load_trusted = true;
  return true;
}

// The common case: one descriptor, exact addresses, and no races to check. False otherwise.
bool Memory::LoadUnchecked(const Step& step, const Request& request) {
  const Value& element = *request.element;
  const Value& offset = *request.offset;
  const uint32_t chosen = element.bits[step.active.First()];
  const View& view = ViewOf(request.access, chosen);
  if (request.op.a >= view.count || !view.store->history.empty()) {
    return false;
  }
  ExpectedMemoryWord* words = &view.store->words[view.first + request.op.a];
  if (request.access.constant_address) {
    words->read = true;
    Fill(step.Result(), words->value.bits);
    return true;
  }
  const uint32_t count = view.count - request.op.a;
  const LaneMask elsewhere = LanesWhere(
      [&](int lane) { return Either(element.bits[lane] != chosen, offset.bits[lane] >= count); });
  if (((elsewhere | element.Inexact() | offset.Inexact()) & step.active).Any()) return false;
  Value& result = step.Result();
  for (const int lane : step.active) {
    ExpectedMemoryWord& word = words[offset.bits[lane]];
    word.read = true;
    result.bits[lane] = word.value.bits;
  }
  return true;
}

AccessOutcome Memory::Load(const Step& step, const Request& request) {
  Value& result = step.Result();
  const bool is_float = request.access.is_float;
  const LaneMask unknown = request.element->Inexact() | request.offset->Inexact();
  AccessOutcome outcome = AccessOutcome::kFine;
  result.MakeExact();
  for (const int lane : LoadUnchecked(step, request) ? LaneMask() : step.active) {
    const Place place = Locate(request, lane);
    if (place.word == nullptr) {
      result.bits[lane] = 0;
    } else {
      place.word->read = true;
      ReadWord(result, lane, place.word->value, is_float);
    }
    if (place.word == nullptr || unknown.Has(lane)) {
      result.MakeUndefined(LaneMask::Lane(lane));
      if (!StaysInBounds(request, lane)) outcome = AccessOutcome::kMayFault;
    } else if (place.history != nullptr && !LoadIsDefined(request, *place.history, lane)) {
      result.MakeUndefined(LaneMask::Lane(lane));
    }
  }
  if (is_float && judge_) AdmitFloats(result, step.active);
  return outcome;
}

// Writes that race leave a defined value only if they all store the same.
inline void Memory::Write(const Request& request, Place place, int lane,
                          const ExpectedWord& value) {
  ExpectedMemoryWord& word = *place.word;
  Certainty certainty = value.certainty;
  if (place.history != nullptr) {
    WordHistory& history = *place.history;
    const Party& access = request.party;
    if (Races(history.readers, access, lane)) ContestLoads(history);
    const bool same =
        IsExact(value) && word.value.certainty == value.certainty && word.value.bits == value.bits;
    if (Races(history.writers, access, lane) && !same) certainty = Certainty::kUndefined;
    if (Races(history.atomics, access, lane)) {
      ContestResults(history, access, lane);
      certainty = Certainty::kUndefined;
    }
    Enlist(history.writers, access, lane);
  }
  word.value = {value.bits, value.low, value.high, certainty, value.is_float};
  word.written = true;
  word.lane = static_cast<uint8_t>(lane);
  word.wave = request.actor.wave;
  word.line = request.line;
}

// Atomics in no fixed order leave a defined value if they are all one commutative operation.
void Memory::Atomic(const Step& step, const Request& request, Place place, int lane) {
  const Opcode code = request.access.atomic;
  const ExpectedWord old = place.word->value;
  const Value& operand = step.Source(2);
  bool known = !(operand.Inexact() | step.LastSource().Inexact()).Has(lane) &&
               (code == Opcode::kCopy || HasKnownBits(old));
  uint32_t bits = operand.bits[lane];
  if (code == Opcode::kSelect) {
    if (old.bits != step.LastSource().bits[lane]) bits = old.bits;
  } else if (code != Opcode::kCopy) {
    bits = CombineIntegers(code, old.bits, bits);
  }
  ReadWord(step.Result(), lane, old, false);
  if (place.history != nullptr) {
    WordHistory& history = *place.history;
    const Party& access = request.party;
    const Spread distance = Distance(history.atomics, access, lane);
    const bool commutes =
        code != Opcode::kSelect && (distance == Spread::kNobody || history.atomic == code);
    history.atomic = commutes ? code : Opcode::kCopy;
    if (Races(history.readers, access, lane)) ContestLoads(history);
    if (distance > Spread::kOneLane) {
      ContestResults(history, access, lane);
      known = known && history.atomic != Opcode::kCopy;
    }
    known = known && !Races(history.writers, access, lane);
    Enlist(history.atomics, access, lane);
  }
  ExpectedWord value = RawWord(bits);
  if (!known && judge_) value.certainty = Certainty::kUndefined;
  place.word->read = true;
  Write(request, {place.word, nullptr}, lane, value);
}

void Memory::SpoilWords(const Request& request, const View& view, uint64_t first, uint64_t last,
                        LaneMask lanes) {
  // Two lanes are enough to race with every other.
  const LaneMask second(lanes.bits() & (lanes.bits() - 1));
  const LaneMask some = lanes & LaneMask::FirstN(second.First() + 1);
  for (uint64_t index = first; index <= last && index < view.count; ++index) {
    const Place place = {&view.store->words[view.first + index],
                         &view.store->history[view.first + index]};
    ExpectedWord value = place.word->value;
    value.certainty = Certainty::kUndefined;
    for (const int lane : some) Write(request, place, lane, value);
  }
}

// Lanes that may reach the same words are taken together.
AccessOutcome Memory::ModifyUnknownPlaces(const Step& step, const Request& request,
                                          LaneMask lanes) {
  // What an unsure lane may write is spoiled as a whole, when its region ends.
  const bool any_unsure = (lanes & request.actor.unsure).Any();
  lanes &= ~request.actor.unsure;
  while (lanes.Any()) {
    if (!StaysInBounds(request, lanes.First())) return AccessOutcome::kMayCorrupt;
    const IntRange elements = request.element->IntegerRange(lanes.First());
    const IntRange offsets = request.offset->IntegerRange(lanes.First());
    const LaneMask alike = lanes & LanesWhere([&](int lane) {
                             return request.element->IntegerRange(lane) == elements &&
                                    request.offset->IntegerRange(lane) == offsets;
                           });
    for (int64_t element = elements.low; element <= elements.high; ++element) {
      SpoilWords(request, ViewOf(request.access, static_cast<uint32_t>(element)),
                 request.op.a + offsets.low, request.op.a + offsets.high, alike);
      step.steps += 1 + (offsets.high - offsets.low) / 4;
    }
    lanes &= ~alike;
  }
  return any_unsure ? AccessOutcome::kMayFault : AccessOutcome::kFine;
}

// Only after all lanes have run an atomic is it known which had their word to themselves.
void Memory::JudgeAtomicResults(const Step& step, const Request& request, LaneMask lanes) {
  step.Result().MakeUndefined(~lanes);
  if (!step.op.flag) return;
  for (const int lane : lanes) {
    WordHistory& history = *Locate(request, lane).history;
    if (history.results_contested || Races(history.atomics, request.party, lane) ||
        Races(history.writers, request.party, lane)) {
      step.Result().MakeUndefined(LaneMask::Lane(lane));
    } else {
      Enlist(history.result_takers, request.party, lane);
    }
  }
}

AccessOutcome Memory::Modify(const Step& step, const Request& request) {
  Actor& actor = request.actor;
  const bool atomic = step.op.code == Opcode::kAtomic;
  if (request.access.space == Space::kBuffer) actor.unfenced |= step.active;
  PerLane<ExpectedWord> values;
  if (atomic) {
    Fill(step.Result(), 0);
  } else {
    ToExpected(step.Source(2), request.access.is_float, step.active, values);
  }
  LaneMask lost = step.active & (request.element->Inexact() | request.offset->Inexact());
  for (const int lane : step.active & ~lost) {
    const Place place = Locate(request, lane);
    if (place.word == nullptr) {
      lost |= LaneMask::Lane(lane);
    } else if (actor.helpers.Has(lane)) {
      if (judge_) NoteDroppedStore(*place.history, actor.wave, lane);
    } else if (atomic) {
      Atomic(step, request, place, lane);
    } else {
      Write(request, place, lane, values[lane]);
    }
  }
  if (!judge_) return AccessOutcome::kFine;

  actor.lost_stores |= lost & actor.helpers;
  const AccessOutcome outcome = ModifyUnknownPlaces(step, request, lost & ~actor.helpers);
  if (atomic) JudgeAtomicResults(step, request, step.active & ~lost & ~actor.helpers);
  // A helper stores nothing, but it may fetch the descriptor.
  const bool junk_descriptor = (lost & request.element->undefined).Any();
  return junk_descriptor ? std::max(outcome, AccessOutcome::kMayFault) : outcome;
}

AccessOutcome Memory::Run(const Step& step, Actor& actor) {
  Request request(program_, step.op, actor);
  request.element = &step.Source(0);
  request.offset = &step.Source(1);
  if (step.op.code == Opcode::kLoad) return Load(step, request);
  if (step.op.code != Opcode::kBufferSize) return Modify(step, request);
  Value& result = step.Result();
  for (const int lane : step.active) {
    result.bits[lane] = ViewOf(request.access, request.element->bits[lane]).count;
  }
  result.interval = LaneMask();
  result.undefined = request.element->Inexact();
  return (request.element->undefined & step.active).Any() ? AccessOutcome::kMayFault
                                                          : AccessOutcome::kFine;
}

uint64_t Memory::Spoil(const Op& op, LaneMask lanes, Actor& actor) {
  const Request request(program_, op, actor);
  actor.lost_stores |= lanes & actor.helpers;
  lanes &= ~actor.helpers;
  if (lanes.None()) return 0;
  const uint32_t resource = request.access.resource;
  const bool is_buffer = request.access.space == Space::kBuffer;
  if (is_buffer) actor.unfenced |= lanes;
  const uint32_t elements = is_buffer ? first_view_[resource + 1] - first_view_[resource] : 1;
  uint64_t words = 0;
  for (uint32_t element = 0; element < elements; ++element) {
    const View& view = ViewOf(request.access, element);
    SpoilWords(request, view, op.a, uint64_t{op.a} + request.access.max_offset, lanes);
    words += std::min<uint64_t>(view.count, uint64_t{request.access.max_offset} + 1);
  }
  return words;
}

}  // namespace wavediff::oracle::reference

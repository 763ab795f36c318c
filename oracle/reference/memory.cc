#include "oracle/reference/memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "oracle/reference/cells.h"
#include "shader/limits.h"

namespace wavediff::oracle::reference {
namespace {

using Spread = Party::Spread;

// Sums of such floats are exact in any order, for as long as they stay small.
bool IsOnGrid(float value) { return std::fmod(value, 0x1p-8F) == 0; }

}  // namespace

Memory::Place Memory::Place::Part(uint32_t first, uint32_t count) const {
  return {word + first, history != nullptr ? history + first : nullptr, count,
          byte + first * cell_bytes, cell_bytes};
}

ExpectedWord Memory::Place::Read() const {
  for (uint32_t n = 0; n < cells; ++n) word[n].read = true;
  if (word->bytes == cells * cell_bytes) return word->value;
  ExpectedWord whole = RawWord(0);
  for (uint32_t n = 0; n < cells; ++n) {
    const ExpectedWord piece = PieceOf(word[n].value, 0, cell_bytes);
    whole.bits |= piece.bits << 8 * n * cell_bytes;
    whole.certainty = std::max(whole.certainty, piece.certainty);
  }
  return whole;
}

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
    const uint32_t shift = std::countr_zero(program.least_bytes[index]);
    if (resource.kind == shader::ResourceKind::kPushConstants)
      push_constants_.cell_shift = std::min(push_constants_.cell_shift, shift);
    if (!LiesInBuffer(resource.kind)) continue;
    views_.resize(first + resource.count);
    for (const shader::BufferBinding& bound : resources.buffer_bindings) {
      if (bound.binding.set != resource.set || bound.binding.binding != resource.binding ||
          bound.binding.element >= resource.count || bound.buffer >= buffers_.size()) {
        continue;
      }
      const auto size = static_cast<uint32_t>(resources.buffers[bound.buffer].size());
      const uint32_t start = std::min(bound.first_word, size);
      Store& store = buffers_[bound.buffer];
      views_[first + bound.binding.element] = {&store, start * 4,
                                               std::min(bound.word_count, size - start) * 4};
      store.cell_shift = std::min(store.cell_shift, shift);
      if ((judge && program.written_resources[index]) || !store.history.empty())
        store.history.resize(size * 4 >> store.cell_shift);
    }
  }
  first_view_.push_back(static_cast<uint32_t>(views_.size()));
  push_constant_view_ = {&push_constants_, 0,
                         static_cast<uint32_t>(resources.push_constants.size() * 4)};
  shared_view_ = {&shared_, 0, program.shared_words * 4};
  if (judge) shared_.history.resize(program.shared_words);
}

void Memory::Restart() {
  for (size_t index = 0; index < buffers_.size(); ++index) {
    FillCells(buffers_[index].words, resources_.buffers[index], buffers_[index].cell_shift);
    if (needs_rerun_) ForgetAccesses(buffers_[index].history);
  }
  FillCells(push_constants_.words, resources_.push_constants, push_constants_.cell_shift);
  needs_rerun_ = false;
}

void Memory::StartWorkgroup() {
  shared_.words.assign(program_.shared_words, {});
  for (uint32_t n = 0; n < program_.shared_words; ++n) {
    if (program_.zeroed_shared[n]) shared_.words[n].value = RawWord(0);
  }
  ForgetAccesses(shared_.history);
}

void Memory::Finish(Expectation& expectation) {
  expectation.buffers.reserve(buffers_.size());
  expectation.reach = std::move(reach_);
  for (Store& store : buffers_) {
    const uint32_t buffer = expectation.buffers.size();
    if (store.cell_shift == 2) {
      expectation.buffers.push_back(std::move(store.words));
      continue;
    }
    std::vector<ExpectedMemoryWord>& words = expectation.buffers.emplace_back();
    const View all = {&store, 0, static_cast<uint32_t>(store.words.size() << store.cell_shift)};
    for (uint32_t byte = 0; byte < all.count; byte += 4) {
      const Place place = PlaceIn(all, byte, 4);
      const std::span cells(place.word, place.cells);
      const bool is_read = std::ranges::any_of(cells, &ExpectedMemoryWord::read);
      ExpectedMemoryWord& word =
          words.emplace_back(std::ranges::max(cells, {}, &ExpectedMemoryWord::written));
      word.value = place.Read();
      word.read = is_read;
      word.has_parts = cells[0].bytes < 4 && word.value.certainty == Certainty::kUndefined;
      word.bytes = 4;
      for (uint32_t n = 0; word.has_parts && n < place.cells;
           n += cells[n].bytes / place.cell_bytes)
        expectation.parts.push_back({buffer, byte + n * place.cell_bytes, cells[n]});
    }
  }
}

const Memory::View& Memory::ViewOf(const Access& access, uint32_t element) const {
  switch (access.space) {
    case Space::kBuffer: break;
    case Space::kPushConstants: return push_constant_view_;
    case Space::kShared: return shared_view_;
  }
  return views_[first_view_[access.resource] + element];
}

// No word if that is out of bounds, or not aligned.
inline Memory::Place Memory::PlaceIn(const View& view, uint64_t byte, uint32_t bytes) {
  if (byte + bytes > view.count || (byte & (bytes - 1) & 3) != 0) return {};
  Store& store = *view.store;
  const uint32_t cell = (view.first + byte) >> store.cell_shift;
  return {&store.words[cell], store.history.empty() ? nullptr : &store.history[cell],
          bytes >> store.cell_shift, static_cast<uint32_t>(view.first + byte),
          1U << store.cell_shift};
}

// By the best guess at the address.
inline Memory::Place Memory::Locate(const Request& request, int lane) const {
  return PlaceIn(ViewOf(request.access, request.element->bits[lane]),
                 uint64_t{request.op.a} + request.offset->bits[lane], request.access.bytes);
}

bool Memory::IsInBounds(const Op& op, IntRange elements, IntRange offsets) {
  const Access& access = program_.accesses[op.b];
  const Miss unknown = {.resource = access.resource, .is_shared = access.space == Space::kShared};
  // An index that may be out of range gives any integer.
  if (elements.low < 0 || offsets.low < 0) {
    miss_ = unknown;
    return false;
  }
  for (auto element = static_cast<uint32_t>(elements.low); element <= elements.high; ++element) {
    const uint64_t end = op.a + offsets.high + access.bytes;
    if (end <= ViewOf(access, element).count) continue;
    miss_ = unknown;
    if (access.space != Space::kBuffer) return false;
    miss_ = {access.resource, element, end};
    const shader::Resource& resource = program_.module->interface().resources[access.resource];
    uint32_t& reach = reach_[{resource.set, resource.binding, element}];
    if (end <= shader::kMaxBlockWords * 4) reach = std::max<uint32_t>(reach, end);
    return false;
  }
  return true;
}

std::string Memory::DescribeMiss() const {
  if (miss_.is_shared) return "a store to shared memory may be out of bounds; clamp its index";
  const shader::Resource& resource = program_.module->interface().resources[miss_.resource];
  if (miss_.end == 0) {
    return fmt::format(
        "a store to '{}' may be out of bounds, since its index is undefined or out "
        "of range; clamp the index, or give other inputs with --buffer",
        resource.name);
  }
  const uint64_t words = (miss_.end + 3) / 4;
  return fmt::format("a store to '{}' is out of bounds: it ends at byte {} of {}; {}",
                     resource.name, miss_.end,
                     views_[first_view_[miss_.resource] + miss_.element].count,
                     words > shader::kMaxBlockWords
                         ? "no buffer can be so large, so give other inputs with --buffer"
                         : fmt::format("--buffer {}.{}=0*{} or more would hold it", resource.set,
                                       resource.binding, words));
}

bool Memory::StaysInBounds(const Request& request, int lane) {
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
  if (request.op.a + 4 > view.count || !view.store->history.empty() || view.store->cell_shift != 2)
    return false;
  ExpectedMemoryWord* words = &view.store->words[(view.first + request.op.a) / 4];
  if (request.access.constant_address) {
    words->read = true;
    Fill(step.Result(), words->value.bits);
    return true;
  }
  const uint32_t count = view.count - request.op.a;
  const LaneMask elsewhere = LanesWhere([&](int lane) {
    return Either(element.bits[lane] != chosen,
                  Either(offset.bits[lane] >= count, offset.bits[lane] % 4 != 0));
  });
  if (((elsewhere | element.Inexact() | offset.Inexact()) & step.active).Any()) return false;
  Value& result = step.Result();
  for (const int lane : step.active) {
    ExpectedMemoryWord& word = words[offset.bits[lane] / 4];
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
      ReadWord(result, lane, place.Read(), request.access);
    }
    if (place.word == nullptr || unknown.Has(lane)) {
      result.MakeUndefined(LaneMask::Lane(lane));
      if (!StaysInBounds(request, lane)) outcome = AccessOutcome::kMayFault;
      continue;
    }
    for (WordHistory& history : place.Histories()) {
      if (!LoadIsDefined(request, history, lane)) result.MakeUndefined(LaneMask::Lane(lane));
    }
  }
  if (is_float && judge_) AdmitFloats(result, step.active);
  return outcome;
}

// Writes that race leave a defined value only if they all store the same. False if it raced.
inline bool Memory::WriteCell(const Request& request, Place place, int lane,
                              const ExpectedWord& value) {
  ExpectedMemoryWord& word = *place.word;
  bool holds = true;
  if (place.history != nullptr) {
    WordHistory& history = *place.history;
    const Party& access = request.party;
    if (Races(history.readers, access, lane)) ContestLoads(history);
    const bool same =
        IsExact(value) && word.value.certainty == value.certainty && word.value.bits == value.bits;
    holds = same || !Races(history.writers, access, lane);
    if (Races(history.atomics, access, lane)) {
      ContestResults(history, access, lane);
      holds = false;
    }
    Enlist(history.writers, access, lane);
  }
  word.value = value;
  if (!holds) word.value.certainty = Certainty::kUndefined;
  word.written = true;
  word.bytes = place.cell_bytes;
  word.lane = static_cast<uint8_t>(lane);
  word.wave = request.actor.wave;
  word.line = request.line;
  return holds;
}

inline void Memory::Write(const Request& request, Place place, int lane,
                          const ExpectedWord& value) {
  // A larger value that this overwrites a part of is lost.
  for (const uint32_t behind : {place.byte % 2, place.byte % 4}) {
    ExpectedMemoryWord& head = *(place.word - behind / place.cell_bytes);
    if (behind == 0 || head.bytes <= behind) continue;
    head.value = PieceOf(head.value, 0, place.cell_bytes);
    head.bytes = place.cell_bytes;
  }
  if (place.cells == 1) {
    WriteCell(request, place, lane, value);
    return;
  }
  bool holds = true;
  for (uint32_t n = 0; n < place.cells; ++n)
    holds &= WriteCell(request, place.Part(n, 1), lane,
                       PieceOf(value, n * place.cell_bytes, place.cell_bytes));
  if (!holds || HasKnownBits(value)) return;
  place.word->value = value;
  place.word->bytes = place.cells * place.cell_bytes;
}

// Atomics in no fixed order leave a defined value if they are all one commutative operation.
bool Memory::OrderAtomic(const Request& request, WordHistory& history, int lane) {
  const Opcode code = request.access.atomic;
  const Party& access = request.party;
  const Spread distance = Distance(history.atomics, access, lane);
  const bool commutes = code != Opcode::kSelect &&
                        (distance == Spread::kNobody ||
                         (history.atomic == code && history.atomic_bytes == request.access.bytes));
  history.atomic = commutes ? code : Opcode::kCopy;
  history.atomic_bytes = request.access.bytes;
  if (Races(history.readers, access, lane)) ContestLoads(history);
  if (distance > Spread::kOneLane) ContestResults(history, access, lane);
  Enlist(history.atomics, access, lane);
  return (distance <= Spread::kOneLane || history.atomic != Opcode::kCopy) &&
         !Races(history.writers, access, lane);
}

void Memory::Atomic(const Step& step, const Request& request, Place place, int lane) {
  const Opcode code = request.access.atomic;
  const bool is_float = request.access.is_float;
  const int words = step.op.results;
  const uint32_t cells = place.cells / words;
  bool known = true;
  uint64_t old = 0;
  uint64_t data = 0;
  uint64_t comparand = 0;
  for (int n = 0; n < words; ++n) {
    const ExpectedWord word = place.Part(n * cells, cells).Read();
    const Value& last = step.Source(step.op.sources - words + n);
    ReadWord(step.Result(n), lane, word, request.access);
    known &= !(step.Source(2 + n).Inexact() | last.Inexact()).Has(lane) &&
             (code == Opcode::kCopy || (is_float ? IsExact(word) : HasKnownBits(word)));
    old |= uint64_t{word.bits} << 32 * n;
    data |= uint64_t{step.Source(2 + n).bits[lane]} << 32 * n;
    comparand |= uint64_t{last.bits[lane]} << 32 * n;
  }
  uint64_t bits = data;
  if (code == Opcode::kSelect) {
    if (old != comparand) bits = old;
  } else if (code != Opcode::kCopy && is_float) {
    const auto a = std::bit_cast<float>(static_cast<uint32_t>(old));
    const auto b = std::bit_cast<float>(static_cast<uint32_t>(data));
    bits = std::bit_cast<uint32_t>(code == Opcode::kAdd   ? a + b
                                   : code == Opcode::kMin ? std::min(a, b)
                                                          : std::max(a, b));
    known &= IsOrdinary(a);
    if (code == Opcode::kAdd && place.history != nullptr)
      known &= IsOnGrid(a) && IsOnGrid(b) &&
               std::fabs(a) + (place.history->added += std::fabs(b)) < 0x1p14F;
  } else if (code != Opcode::kCopy) {
    bits = words == 1 ? CombineIntegers(code, old, data) : CombineWide(code, old, data);
  }
  for (WordHistory& history : place.Histories()) known &= OrderAtomic(request, history, lane);
  place.history = nullptr;
  for (int n = 0; n < words; ++n) {
    ExpectedWord value = RawWord(bits >> 32 * n);
    value.is_float = is_float;
    if (is_float) value.certainty = Certainty::kExactFloat;
    if (!known && judge_) value.certainty = Certainty::kUndefined;
    Write(request, place.Part(n * cells, cells), lane, value);
  }
}

// From the access at byte `first` to that at `last`.
void Memory::SpoilWords(const Request& request, const View& view, uint64_t first, uint64_t last,
                        LaneMask lanes) {
  // Two lanes are enough to race with every other.
  const LaneMask second(lanes.bits() & (lanes.bits() - 1));
  const LaneMask some = lanes & LaneMask::FirstN(second.First() + 1);
  if (view.store == nullptr) return;
  const uint32_t size = 1 << view.store->cell_shift;
  const uint64_t end = std::min<uint64_t>(last + request.access.bytes, view.count);
  for (uint64_t byte = first / size * size; byte < end; byte += size) {
    const Place place = PlaceIn(view, byte, size);
    ExpectedWord value = PieceOf(place.word->value, 0, size);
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
      step.steps += 1 + (offsets.high - offsets.low) / 16;
    }
    lanes &= ~alike;
  }
  return any_unsure ? AccessOutcome::kMayFault : AccessOutcome::kFine;
}

// Only after all lanes have run an atomic is it known which had their word to themselves.
void Memory::JudgeAtomicResults(const Step& step, const Request& request, LaneMask lanes) {
  LaneMask defined = lanes;
  for (const int lane : step.op.flag ? lanes : LaneMask()) {
    for (WordHistory& history : Locate(request, lane).Histories()) {
      if (history.results_contested || Races(history.atomics, request.party, lane) ||
          Races(history.writers, request.party, lane)) {
        defined &= ~LaneMask::Lane(lane);
      } else {
        Enlist(history.result_takers, request.party, lane);
      }
    }
  }
  for (int n = 0; n < step.op.results; ++n) step.Result(n).MakeUndefined(~defined);
  if (request.access.is_float) AdmitFloats(step.Result(), defined);
}

AccessOutcome Memory::Modify(const Step& step, const Request& request) {
  Actor& actor = request.actor;
  const bool atomic = step.op.code == Opcode::kAtomic;
  if (request.access.space == Space::kBuffer) actor.unfenced |= step.active;
  PerLane<ExpectedWord> values;
  if (atomic) {
    for (int n = 0; n < step.op.results; ++n) Fill(step.Result(n), 0);
  } else {
    ToExpected(step.Source(2), request.access.is_float, step.active, values);
  }
  const bool is_other_float = request.access.bytes == 2 || request.access.is_of_double;
  for (const int lane : request.access.is_float&& is_other_float ? step.active : LaneMask()) {
    values[lane].float_bits = request.access.is_of_double ? 64 : 16;
    if (!request.access.is_of_double) values[lane].bits = FloatToHalf(step.Source(2).Float(lane));
  }
  LaneMask lost = step.active & (request.element->Inexact() | request.offset->Inexact());
  for (const int lane : step.active & ~lost) {
    const Place place = Locate(request, lane);
    if (place.word == nullptr) {
      lost |= LaneMask::Lane(lane);
    } else if (actor.helpers.Has(lane)) {
      for (WordHistory& history : place.Histories()) NoteDroppedStore(history, actor.wave, lane);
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
    words += std::min<uint64_t>(view.count, uint64_t{request.access.max_offset} + 4) / 4;
  }
  return words;
}

}  // namespace wavediff::oracle::reference

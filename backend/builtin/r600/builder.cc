#include "backend/builtin/r600/builder.h"

#include <algorithm>
#include <bit>

namespace wavediff::backend::r600 {
namespace {

bool NeedsRegister(const Operand& word) {
  return word.kind != Operand::Kind::kNone && !word.IsImmediate(0) && !word.IsImmediate(kFloatOne);
}

}  // namespace

Temp Builder::NewVariable() {
  return function_.NewTemp({.channel = NextChannel(), .is_variable = true});
}

GroupId Builder::NewGroup() {
  function_.groups.emplace_back();
  return static_cast<GroupId>(function_.groups.size() - 1);
}

bool Builder::Join(Temp temp, GroupId group) {
  TempInfo& info = function_.temps[temp];
  if (info.group != kNoGroup) return info.group == group;
  Group& joined = function_.groups[group];
  if (info.channel != kAnyChannel) {
    if (joined.members[info.channel] != kNoTemp) return false;
    joined.members[info.channel] = temp;
  }
  info.group = group;
  ++joined.size;
  return true;
}

void Builder::Append(Instruction instruction) {
  const bool is_op3 = instruction.form == Form::kScalar && instruction.source_count == 3;
  ConstantBudget budget;
  for (Operand& source : instruction.Sources()) {
    if ((is_op3 && source.abs) || !budget.Take(source)) source = Move(source);
  }
  instruction.line = line_;
  function_.code.push_back(instruction);

  const Temp result = instruction.results[0];
  const bool is_alu = instruction.form == Form::kScalar || instruction.form == Form::kReduction;
  if (is_alu && result != kNoTemp && !function_.temps[result].is_variable) {
    if (definitions_.size() <= result) definitions_.resize(function_.temps.capacity());
    definitions_[result] = static_cast<uint32_t>(function_.code.size());
  }
}

const Instruction* Builder::DefinitionOf(const Operand& operand) const {
  const Temp temp = operand.temp();
  if (temp >= definitions_.size() || definitions_[temp] == 0) return nullptr;
  return &function_.code[definitions_[temp] - 1];
}

void Builder::AluTo(Temp result, AluOp op, std::initializer_list<Operand> sources) {
  Instruction instruction = {
      .op = op, .source_count = static_cast<uint8_t>(sources.size()), .results = {result}};
  std::ranges::copy(sources, instruction.sources.begin());
  Append(instruction);
}

Operand Builder::Alu(AluOp op, std::initializer_list<Operand> sources) {
  const Temp result = NewTemp();
  AluTo(result, op, sources);
  return Operand::Of(result);
}

void Builder::Mark(Marker marker) { Append({.form = Form::kMarker, .marker = marker}); }

// A register that already holds most of the words, and has room for the rest; or a new one.
GroupId Builder::ChooseGroup(std::span<const Operand> words) {
  for (const Operand& candidate : words) {
    const GroupId group = function_.temps[candidate.temp()].group;
    if (group == kNoGroup) continue;
    int inside = 0;
    int outside = 0;
    for (const Operand& word : words) {
      if (NeedsRegister(word)) ++(function_.temps[word.temp()].group == group ? inside : outside);
    }
    if (inside >= outside && function_.groups[group].size + outside <= kChannels) return group;
  }
  return NewGroup();
}

void Builder::Pack(std::span<Operand> words) {
  const GroupId group = ChooseGroup(words);
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!NeedsRegister(*word) || (word->IsTemp() && Join(word->value, group))) continue;
    const Operand original = *word;
    const Operand copy = Move(original);
    Join(copy.value, group);
    std::replace(word, words.end(), original, copy);
  }
}

Words Builder::AppendFetch(const Fetch& fetch, std::span<const Operand> sources, uint8_t wanted) {
  Instruction instruction = {.form = Form::kFetch,
                             .source_count = static_cast<uint8_t>(sources.size()),
                             .fetch = static_cast<uint32_t>(function_.fetches.size())};
  std::ranges::copy(sources, instruction.sources.begin());
  function_.fetches.push_back(fetch);

  // A fetch can put any word in any channel. Short results rotate, or they would all crowd x.
  const bool rotate = std::popcount(wanted) <= 2;
  const GroupId group = NewGroup();
  Words results;
  for (uint8_t word = 0; word < kChannels; ++word) {
    if ((wanted >> word & 1) == 0) continue;
    instruction.results[word] = NewTemp(rotate ? NextChannel() : word);
    Join(instruction.results[word], group);
    results[word] = Operand::Of(instruction.results[word]);
  }
  Append(instruction);
  return results;
}

}  // namespace wavediff::backend::r600

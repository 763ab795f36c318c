// Takes the function out of SSA form: the parallel copies of phis vanish, or become moves.
#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "backend/builtin/r600/passes.h"

namespace wavediff::backend::r600 {
namespace {

// The end of the run of copies that starts at `first`.
size_t EndOfCopies(const std::vector<Instruction>& code, size_t first) {
  while (first < code.size() && code[first].form == Form::kCopy) ++first;
  return first;
}

// For each temp, the last instruction that reads it. Exports are past the end of the code.
std::vector<uint32_t> LastReads(const Function& function) {
  std::vector<uint32_t> last(function.temps.size());
  for (uint32_t at = 0; at < function.code.size(); ++at) {
    for (const Operand& source : function.code[at].Sources()) last[source.temp()] = at;
  }
  for (const Export& exported : function.exports) {
    for (const Operand& word : exported.words) last[word.temp()] = function.code.size();
  }
  return last;
}

// A copy's source becomes the variable itself if it is made in the same block, is not needed
// afterwards, and the variable's old value is not read once it is made.
void Coalesce(Function& function) {
  std::vector<Instruction>& code = function.code;
  const std::vector<uint32_t> last_read = LastReads(function);
  std::vector<uint32_t> read_at(function.temps.size());
  std::vector<int32_t> written_at(function.temps.size(), -1);
  std::vector<Temp> renamed(function.temps.size());
  std::iota(renamed.begin(), renamed.end(), kNoTemp);

  int32_t block_start = 0;
  for (size_t at = 0; at < code.size();) {
    const size_t end = std::max(at + 1, EndOfCopies(code, at));
    for (size_t i = at; i < end; ++i) {
      for (const Operand& source : code[i].Sources()) read_at[source.temp()] = i;
    }
    if (code[at].form == Form::kMarker) block_start = static_cast<int32_t>(at);
    if (code[at].form != Form::kCopy) written_at[code[at].results[0]] = static_cast<int32_t>(at);
    for (; at < end && code[at].form == Form::kCopy; ++at) {
      const Temp source = code[at].sources[0].temp();
      const Temp variable = code[at].results[0];
      const TempInfo& info = function.temps[source];
      const bool is_free = info.channel == kAnyChannel && info.group == kNoGroup;
      if (source != kNoTemp && is_free && renamed[source] == source &&
          written_at[source] >= block_start && last_read[source] < end &&
          std::cmp_less_equal(read_at[variable], written_at[source])) {
        renamed[source] = variable;
      }
    }
    at = end;
  }

  for (Instruction& instruction : code) {
    instruction.results[0] = renamed[instruction.results[0]];
    for (Operand& source : instruction.Sources()) {
      if (source.IsTemp()) source.value = renamed[source.value];
    }
  }
}

// Orders parallel copies so that none overwrites what another has yet to read. A bundle reads
// before it writes, so a chain or a cycle of copies to different channels is a single instruction.
class Sequencer {
 public:
  Sequencer(Function& function, std::vector<Instruction>& output)
      : function_(function), output_(output), variables_(function.temps.size()) {}

  void Run(std::span<Instruction> copies) {
    for (Instruction& copy : copies) {
      if (copy.sources[0].temp() != copy.results[0]) variables_[copy.results[0]].copy = &copy;
    }
    for (const Instruction& copy : copies) {
      if (IsPending(copy.results[0]) && IsPending(copy.sources[0].temp())) {
        ++variables_[copy.sources[0].value].readers;
      }
    }
    for (const Instruction& copy : copies) EmitChainFrom(copy.results[0]);
    for (Instruction& copy : copies) {
      if (IsPending(copy.results[0])) EmitCycle(copy);
    }
  }

 private:
  struct Variable {
    Instruction* copy = nullptr;  // That has yet to write it.
    uint32_t readers = 0;         // Copies that have yet to read its old value.
  };

  bool IsPending(Temp temp) const {
    return temp < variables_.size() && variables_[temp].copy != nullptr;
  }
  uint8_t ChannelBit(Temp temp) const { return 1 << function_.temps[temp].channel; }

  // Each copy frees its source to be overwritten by the next.
  void EmitChainFrom(Temp variable) {
    uint8_t channels = 0;
    while (IsPending(variable) && variables_[variable].readers == 0) {
      const Instruction& copy = *std::exchange(variables_[variable].copy, nullptr);
      if (channels == 0 || (channels & ChannelBit(variable)) != 0) {
        channels = 0;
        output_.push_back(copy);
        output_.back().form = Form::kScalar;
      } else {
        Instruction& exchange = output_.back();
        exchange.form = Form::kExchange;
        exchange.results[exchange.source_count] = variable;
        exchange.sources[exchange.source_count++] = copy.sources[0];
      }
      channels |= ChannelBit(variable);
      variable = copy.sources[0].temp();
      if (IsPending(variable)) --variables_[variable].readers;
    }
  }

  bool FitsOneBundle(Temp first) const {
    uint8_t channels = 0;
    Temp variable = first;
    do {
      if ((channels & ChannelBit(variable)) != 0) return false;
      channels |= ChannelBit(variable);
      variable = variables_[variable].copy->sources[0].value;
    } while (variable != first);
    return true;
  }

  void EmitCycle(Instruction& copy) {
    const Temp source = copy.sources[0].value;
    if (!FitsOneBundle(source)) {
      Instruction save = copy;
      save.form = Form::kScalar;
      save.results[0] = function_.NewTemp();
      output_.push_back(save);
      copy.sources[0] = Operand::Of(save.results[0]);
    }
    variables_[source].readers = 0;
    EmitChainFrom(source);
  }

  Function& function_;
  std::vector<Instruction>& output_;
  std::vector<Variable> variables_;
};

}  // namespace

void LowerCopies(Function& function) {
  Coalesce(function);
  std::vector<Instruction> output;
  output.reserve(function.code.size());
  Sequencer sequencer(function, output);
  for (size_t at = 0; at < function.code.size();) {
    const size_t end = EndOfCopies(function.code, at);
    if (end == at) {
      output.push_back(function.code[at++]);
    } else {
      sequencer.Run(std::span(function.code).subspan(at, end - at));
      at = end;
    }
  }
  function.code = std::move(output);
}

}  // namespace wavediff::backend::r600

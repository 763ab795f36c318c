// The state of generating code into a program, and the tables of rules that do it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "fuzz/generator/facts.h"
#include "fuzz/generator/generator.h"
#include "fuzz/generator/mix.h"
#include "fuzz/generator/situation.h"
#include "glsl/tree.h"

namespace wavediff::fuzz {

using namespace glsl;

// A generated function, and the situation that it was generated for.
struct Callee {
  FunctionId id = 0;
  Facts result;
  Spread flow = Spread::kConstant;
  bool has_helpers = false;
  int trips = 1;
  int statements = 0;
};

// A local that the next statements are to use if they can, once they are `depth` frames deep.
struct Focus {
  VariableId id = 0;
  size_t depth = 0;
};

struct Context {
  Context(Program& program, const GeneratorOptions& options, uint64_t seed);

  bool Percent(int chance) { return random.Percent(chance); }
  int Between(int low, int high) { return random.Between(low, high); }
  template <typename T>
  T OneOf(std::initializer_list<T> choices) {
    return choices.begin()[random.Below(choices.size())];
  }
  // An index, with odds in proportion to the weights; nothing if all are 0.
  std::optional<size_t> Weighted(std::span<const int> weights);

  VariableId AddVariable(Variable variable, const Facts& known);
  VariableId AddGlobal(Variable variable, std::optional<Expr> initialiser = std::nullopt);
  VariableId BuiltinVariable(std::string_view name);
  // The prefix and a number that no other name in the program has.
  std::string FreshName(std::string_view prefix);

  bool IsFragment() const { return stage == shader::Stage::kFragment; }
  bool IsCompute() const { return stage == shader::Stage::kCompute; }
  bool HasHelpers() const { return IsFragment() && !at.ExcludesHelpers(); }

  bool IsInFocus(VariableId id) const {
    return focus && focus->id == id && at.frames.size() >= focus->depth;
  }
  uint32_t WorkgroupSize() const;

  Program& program;
  const shader::Stage stage;
  const Features features;
  const uint32_t min_wave_size;
  base::Random random;
  Mix mix;
  Situation at;

  std::vector<Facts> facts;     // By variable: what holds for all of its life.
  std::vector<uint8_t> unread;  // By variable: the components whose values nothing has used yet.
  std::vector<VariableId> sources;  // The globals and built-in variables that expressions may read.
  std::optional<VariableId> last_leaf;  // The last that the current statement has read.
  std::optional<Focus> focus;
  std::optional<VariableId> exchanged;  // What the current pair of barriers is mostly about.
  std::vector<Callee> callees;
  Block prologue;  // What main must start with.
  Block epilogue;  // What main must end with.
  Facts returned;  // Of the values that the current function has returned so far.
  Builtin accumulation = Builtin::kAtomicAdd;  // The operation of Phase::kAccumulating.
  bool asks_helpers_plainly = false;  // With gl_HelperInvocation, which demote invalidates.
  int budget = 0;                     // Statements still to generate.
  uint32_t next_name = 0;
};

// Keeps a frame open for as long as it lives.
class FrameScope {
 public:
  FrameScope(Context& context, const Frame& frame) : frames_(context.at.frames) {
    frames_.push_back(frame);
  }
  FrameScope(const FrameScope&) = delete;
  FrameScope& operator=(const FrameScope&) = delete;
  ~FrameScope() { frames_.pop_back(); }

 private:
  std::vector<Frame>& frames_;
};

// One construct. `apply` gives false or nothing, and changes nothing, where it is not legal.
template <typename Apply>
struct Rule {
  int weight;
  Topic topic;
  Apply* apply;
};

// Draws rules by their weights in this shader's mix until one applies or none is left.
template <typename Apply, size_t kCount, typename... Arguments>
auto ApplyOne(Context& c, const Rule<Apply> (&rules)[kCount], Arguments&... arguments) {
  int weights[kCount];
  for (size_t i = 0; i < kCount; ++i) weights[i] = rules[i].weight * c.mix.Factor(rules[i].topic);
  while (const std::optional<size_t> i = c.Weighted(weights)) {
    if (auto result = rules[*i].apply(c, arguments...)) return result;
    weights[*i] = 0;
  }
  return decltype(rules[0].apply(c, arguments...)){};
}

}  // namespace wavediff::fuzz

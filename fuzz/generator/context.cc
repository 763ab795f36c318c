#include "fuzz/generator/context.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>

#include "fuzz/generator/inference.h"

namespace wavediff::fuzz {
namespace {

uint32_t NumberAfter(std::string_view name) {
  const size_t digits = name.find_last_not_of("0123456789") + 1;
  uint16_t number = 0;
  const auto parsed = std::from_chars(name.data() + digits, name.data() + name.size(), number);
  return parsed.ec == std::errc() ? number + 1U : 0;
}

}  // namespace

Context::Context(Program& program, const GeneratorOptions& options, uint64_t seed)
    : program(program),
      stage(options.stage),
      features(options.features),
      min_wave_size(options.min_wave_size),
      random(seed),
      mix(DrawMix(random, options)),
      unread(program.variables.size()) {
  if (options.body_seed) random = base::Random(*options.body_seed);
  at.reconverges = features.reconvergence;
  facts.reserve(program.variables.size());
  for (const Variable& variable : program.variables) {
    facts.push_back(SeededFacts(variable, stage));
    next_name = std::max(next_name, NumberAfter(variable.name));
  }
  for (const Struct& type : program.structs)
    next_name = std::max(next_name, NumberAfter(type.name));
  for (const Function& function : program.functions) {
    next_name = std::max(next_name, NumberAfter(function.name));
  }
}

std::optional<size_t> Context::Weighted(std::span<const int> weights) {
  const int total = std::accumulate(weights.begin(), weights.end(), 0);
  if (total == 0) return std::nullopt;
  size_t i = 0;
  for (int rest = Between(0, total - 1); rest >= weights[i]; ++i) rest -= weights[i];
  return i;
}

VariableId Context::AddVariable(Variable variable, const Facts& known) {
  facts.push_back(known);
  unread.push_back(0);
  return program.Add(std::move(variable));
}

VariableId Context::AddGlobal(Variable variable, std::optional<Expr> initialiser) {
  const Facts seeded = SeededFacts(variable, stage);
  const VariableId id = AddVariable(std::move(variable), seeded);
  program.globals.push_back(Declaration(id, std::move(initialiser)));
  return id;
}

VariableId Context::BuiltinVariable(std::string_view name) {
  const VariableId id = program.BuiltinId(name);
  if (id == facts.size()) {
    facts.push_back(SeededFacts(program.variables[id], stage));
    unread.push_back(0);
  }
  return id;
}

std::string Context::FreshName(std::string_view prefix) {
  return std::string(prefix) + std::to_string(next_name++);
}

uint32_t Context::WorkgroupSize() const {
  uint32_t size = 1;
  for (const Qualifiers& qualifiers : program.defaults) {
    for (const std::string_view axis : {"local_size_x", "local_size_y", "local_size_z"}) {
      size *= qualifiers.Layout(axis).value_or(1);
    }
  }
  return std::clamp(size, 1U, 1024U);
}

}  // namespace wavediff::fuzz

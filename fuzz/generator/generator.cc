#include "fuzz/generator/generator.h"

#include "fuzz/generator/resources.h"
#include "fuzz/generator/statements.h"
#include "glsl/printer.h"

namespace wavediff::fuzz {
namespace {

// Closing scopes and writing outputs add about a third to this.
int DrawBudget(Context& c, int size_percent) {
  const int usual = c.Percent(12)  ? c.Between(6, 20)
                    : c.Percent(8) ? c.Between(50, 100)
                                   : c.Between(27, 51);
  return static_cast<int>(std::clamp<int64_t>(int64_t{usual} * size_percent / 100, 1, 20'000));
}

// Each invocation's own element of every array in shared memory.
std::vector<Value> SharedElements(Context& c) {
  std::vector<Value> elements;
  for (const Stmt& global : c.program.globals) {
    if (c.program.variables[global.variable].storage != Storage::kShared) continue;
    elements.push_back(
        Apply(c, Op::kIndex,
              {Read(c, global.variable), Read(c, c.BuiltinVariable("gl_LocalInvocationIndex"))}));
  }
  return elements;
}

// Something to work on. Compute shaders have little else that differs from lane to lane.
void DeclareSeeds(Context& c, Block& body) {
  if (c.mix.Has(Topic::kFunctions) && c.Percent(50)) {
    const Type type = DrawVectorType(c);
    const VariableId id =
        c.AddGlobal({c.FreshName("g"), type, Storage::kPrivate}, LiteralValue(c, type).expr);
    c.facts[id] = DependingOn(AnyAssigned(type.base), {.spread = Spread::kLane});
    Enter(c, id, /*is_mutable=*/true);
  }
  for (int count = c.IsCompute() ? 2 : c.Between(0, 1); count > 0; --count) {
    const Type type = DrawVectorType(c);
    DeclareFixed(c, body, VaryingExpression(c, type, {Spread::kLane, true, 1}));
  }
  for (int count = c.Between(1, 2); count > 0; --count) {
    DeclareMutable(c, body, DrawVectorType(c), Spread::kLane);
  }
}

}  // namespace

std::string GenerateShader(uint64_t seed, const GeneratorOptions& options) {
  Program program;
  program.functions.push_back({"main"});
  Context c(program, options, seed);
  c.asks_helpers_plainly = !c.mix.Has(Topic::kDemote) && c.Percent(50);
  if (c.IsCompute()) DeclareWorkgroup(c);
  DeclareResources(c);
  DeclareFloatControls(c);

  Block body;
  const std::vector<Value> shared = SharedElements(c);
  c.at.phase = Phase::kUnknown;  // Shared memory holds nothing yet.
  for (const Value& element : shared) {
    Emit(c, body,
         Assign(element.expr, Assignable(c, element.type(), {Spread::kLane, true, 1}).expr));
  }
  c.at.phase = Phase::kOwn;
  DeclareSeeds(c, body);
  AppendStatements(c, body, DrawBudget(c, options.size_percent));
  for (const Value& element : shared) Observe(c, body, element);
  WriteOutputs(c, body);

  program.functions[program.main].body = std::move(body);
  FinishProgram(c);
  return Print(program);
}

}  // namespace wavediff::fuzz

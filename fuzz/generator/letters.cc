// Messages between workgroups, which no barrier orders. An invocation writes its letter once and
// then raises its flag. Whoever finds a flag raised may read that letter.
#include "fuzz/generator/names.h"
#include "fuzz/generator/resources.h"
#include "fuzz/generator/statements.h"

namespace wavediff::fuzz {
namespace {

// A flag starts as any input word, so a raised one is a word that inputs all but never hold.
constexpr uint32_t kRaised = 0xfff05eed;

std::optional<VariableId> FindPost(const Context& c) {
  for (const Stmt& global : c.program.globals) {
    const Type type = c.program.variables[global.variable].type;
    if (type.base != Base::kStruct || type.IsArray()) continue;
    const std::vector<Variable>& members = c.program.structs[type.id].members;
    if (members.size() == 2 && members[0].type == ArrayOf(kUint, kSlotCount) &&
        members[1].name == kLettersName) {
      return global.variable;
    }
  }
  return std::nullopt;
}

Value Letter(Context& c, VariableId post, Value owner) {
  return Apply(c, Op::kIndex, {Member(c, Read(c, post), 1), std::move(owner)});
}

// Gives what the flag was.
Value RaiseFlagTo(Context& c, VariableId post, Value owner, uint32_t height) {
  Value flag = Apply(c, Op::kIndex, {Member(c, Read(c, post), 0), std::move(owner)});
  return Call(c, Builtin::kAtomicMax, {std::move(flag), Constant(Base::kUint, height)});
}

void EmitDeviceFence(Context& c, Block& out) {
  const Builtin fence = c.OneOf({Builtin::kMemoryBarrier, Builtin::kMemoryBarrierBuffer});
  Emit(c, out, Statement(StmtKind::kExpression, Call(c, fence, {}).expr));
}

// A local that depends on timing, and so is kept from other statements.
VariableId DeclareHidden(Context& c, Block& out, std::string_view stem, Value value) {
  const VariableId id = c.AddVariable({c.FreshName(stem), value.type()}, value.facts);
  Emit(c, out, Declaration(id, std::move(value.expr)));
  return id;
}

}  // namespace

bool SendLetter(Context& c, Block& out) {
  const bool runs_once = c.at.IsInMain() && c.at.Trips() == 1;
  if (!c.features.storage_buffers || !c.features.atomics || !runs_once || FindPost(c)) return false;
  const Type type = Vector(DrawIntegerBase(c), c.OneOf({1, 1, 2, 3, 4}));
  const VariableId post = DeclarePost(c, type);
  Value letter = Letter(c, post, Slot(c));
  Emit(c, out, Assign(std::move(letter.expr), Expression(c, type, DrawNeed(c)).expr));
  EmitDeviceFence(c, out);
  Emit(c, out, Statement(StmtKind::kExpression, RaiseFlagTo(c, post, Slot(c), kRaised).expr));
  if (c.Percent(50)) ReceiveLetter(c, out);
  return true;
}

bool ReceiveLetter(Context& c, Block& out) {
  const std::optional<VariableId> post = FindPost(c);
  if (!post) return false;
  Value sender = c.Percent(50) ? ApplyNumber(c, Slot(c), Op::kBitXor, c.Between(1, kSlotCount - 1))
                               : Expression(c, kUint, DrawNeed(c));
  const VariableId from = DeclareFixed(c, out, FitBelow(c, std::move(sender), kSlotCount));
  Value flag = RaiseFlagTo(c, *post, Read(c, from), 0);
  const VariableId has_come =
      DeclareHidden(c, out, "come", ApplyNumber(c, std::move(flag), Op::kEqual, kRaised));
  EmitDeviceFence(c, out);

  // Failing that letter, it reads its own. The mask shows that either index is in bounds.
  Value owner = Call(c, Builtin::kMix, {Slot(c), Read(c, from), Read(c, has_come)});
  const VariableId got = DeclareHidden(
      c, out, "got",
      Letter(c, *post, ApplyNumber(c, std::move(owner), Op::kBitAnd, kSlotCount - 1)));
  const Type type = c.program.variables[got].type;

  // Whether the letter has come depends on timing, so it must not show in a result. What is judged
  // is how it is loaded. A test that always fails, though no compiler knows it, keeps the load.
  Value groups = Component(c, Read(c, c.BuiltinVariable("gl_NumWorkGroups")), 0);
  Value never = Construct(c, Vector(Base::kBool, type.rows),
                          {ApplyNumber(c, std::move(groups), Op::kEqual, 0)});
  Value shown = Call(c, Builtin::kMix, {Splat(c, type, 0), Read(c, got), std::move(never)});
  shown.facts = DependingOn(AnyOf(type.base), {.spread = Spread::kLane});
  Observe(c, out, std::move(shown));
  return true;
}

}  // namespace wavediff::fuzz

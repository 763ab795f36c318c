// The leaves of expressions: literals, and variables or their parts.
#include "fuzz/generator/expressions.h"
#include "fuzz/generator/inference.h"
#include "fuzz/generator/resources.h"
#include "shader/interface.h"

namespace wavediff::fuzz {
namespace {

// Literals on both sides of what an instruction can hold inline.
double DrawNumber(Context& c, Base base) {
  if (base == Base::kBool) return c.Between(0, 1);
  if (base == Base::kFloat) {
    return c.Percent(45) ? c.OneOf({0.5, 1.0, 2.0, 4.0, -0.5, -1.0, -2.0, -4.0, 0.0})
                         : c.Between(-24, 24) / 8.0;
  }
  if (c.Percent(70)) return c.Between(base == Base::kInt && c.Percent(20) ? -17 : 1, 15);
  const uint32_t bits =
      c.Percent(40) ? static_cast<uint32_t>(c.random.Next())
                    : c.OneOf({0U, 31U, 32U, 64U, 65U, 255U, 256U, 0x7fffU, 0x8000U, 0xffffU,
                               0xff00U, 0xffffffU, 0x7fffffffU, 0x80000000U, 0xffffffffU});
  return NumberOf(Literal(base, bits));
}

bool HasBase(const Program& program, Type type, Base base) {
  if (type.base != Base::kStruct) return type.base == base;
  return std::ranges::any_of(program.structs[type.id].members, [&](const Variable& member) {
    return IsReadable(program, member) && member.type.base == base;
  });
}

bool IsResource(const Variable& variable) {
  return variable.storage == Storage::kUniform || variable.storage == Storage::kBuffer;
}

// Values that nothing has used come first, and so do those with the wanted base and uniformity.
int Appeal(Context& c, VariableId id, Type type, const Need& need) {
  const Facts facts = Read(c, id).facts;
  if (!facts.IsExact() || !need.Admits(facts)) return 0;
  const Variable& variable = c.program.variables[id];
  int appeal = c.unread[id] != 0 ? 20 : 6;
  if (variable.storage != Storage::kLocal) appeal = IsResource(variable) ? 5 : 10;
  if (HasBase(c.program, variable.type, type.base)) {
    appeal *= 6;
  } else if (variable.type.IsInteger() && type.IsInteger()) {
    appeal *= 4;
  }
  if (variable.type.IsScalar() && type.rows > 1) appeal = (appeal + 1) / 2;
  if (facts.spread == need.spread) appeal *= 2;
  if (c.IsInFocus(id) && id != c.last_leaf) appeal *= 40;
  // With the same operand twice, as in x - x, the result often says nothing of it.
  return id == c.last_leaf && variable.type.IsVector() ? appeal / 12 + 1 : appeal;
}

size_t DrawMember(Context& c, const Struct& type, Base wanted) {
  std::vector<int> weights;
  weights.reserve(type.members.size());
  for (const Variable& member : type.members) {
    const int weight = (member.type.base == wanted ? 8 : 1) * (member.type.IsArray() ? 2 : 1);
    weights.push_back(IsReadable(c.program, member) || !type.is_block ? weight : 0);
  }
  return c.Weighted(weights).value_or(0);
}

}  // namespace

Value LiteralValue(Context& c, Type type) {
  if (type.rows == 1 || c.Percent(30)) return Splat(c, type, DrawNumber(c, type.base));
  Operands components;
  for (int i = 0; i < type.rows; ++i) components.Add(LiteralValue(c, Vector(type.base)));
  return Construct(c, type, std::move(components));
}

Value Descriptor(Context& c, VariableId resource, const Need& need) {
  const Variable& variable = c.program.variables[resource];
  const uint32_t count = variable.type.sizes[0];
  if (count == 0 || !IsResource(variable)) return Read(c, resource);
  Need index_need = need;
  if (need.depth >= 0) index_need.depth = c.Between(1, 2);

  Value index = Index(c, count == kUnsized ? shader::kUnsizedArrayCount : count, index_need);
  if (index.facts.spread > Spread::kUniform) {
    index = Call(c, Builtin::kNonuniform, {std::move(index)});
  }
  return Apply(c, Op::kIndex, {Read(c, resource), std::move(index)});
}

std::optional<VariableId> DrawOpaque(
    Context& c, const std::function<bool(const Variable&, const Opaque&)>& suits) {
  std::optional<VariableId> chosen;
  int seen = 0;
  for (const Stmt& global : c.program.globals) {
    const Variable& variable = c.program.variables[global.variable];
    if (variable.type.base != Base::kOpaque || !suits(variable, OpaqueOf(variable.type))) continue;
    if (c.Between(0, seen++) == 0) chosen = global.variable;
  }
  return chosen;
}

Value Descend(Context& c, Value whole, Base wanted, const Need& need) {
  const Expr& root = RootOf(whole.expr);
  const bool may_vary = c.features.dynamic_local_indexing ||
                        (root.op == Op::kVariable && IsResource(c.program.variables[root.value]));
  while (!whole.type().IsAnyVector()) {
    const Type type = whole.type();
    if (type.IsStruct()) {
      whole = Member(c, std::move(whole), DrawMember(c, c.program.structs[type.id], wanted));
      continue;
    }
    const uint32_t count = type.sizes[0] == kUnsized ? kRuntimeArrayCount : ElementCount(type);
    const bool varies = may_vary && (type.IsArray() || c.features.dynamic_local_indexing);
    Value index = varies ? Index(c, count, need) : Constant(Base::kInt, c.random.Below(count));
    whole = Apply(c, Op::kIndex, {std::move(whole), std::move(index)});
  }
  return ToWords(c, std::move(whole));
}

Value Leaf(Context& c, Type type, const Need& need) {
  // Only the nearest locals compete, which keeps a large shader's cost linear.
  constexpr size_t kMaxLocals = 48;
  const std::span<const Local> all = c.at.locals;
  const std::span<const Local> locals = all.last(std::min(all.size(), kMaxLocals));
  std::vector<int> weights;
  weights.reserve(locals.size() + c.sources.size());
  for (const Local& local : locals) weights.push_back(Appeal(c, local.id, type, need));
  for (const VariableId source : c.sources) weights.push_back(Appeal(c, source, type, need));
  const std::optional<size_t> pick = c.Weighted(weights);
  if (!pick) return LiteralValue(c, type);
  const VariableId id = *pick < locals.size() ? locals[*pick].id : c.sources[*pick - locals.size()];
  c.last_leaf = id;
  Need inner = need;
  inner.depth = std::min(need.depth, 1);
  Value vector = Descend(c, Descriptor(c, id, inner), type.base, inner);
  if (c.IsCompute() && c.program.variables[id].storage == Storage::kInput &&
      vector.type().rows == 3) {
    // Workgroups and dispatches are flat or nearly so: z is mostly 0, and y often is.
    vector = c.Percent(type.rows == 1 ? 70 : 0) ? Component(c, std::move(vector), 0)
                                                : Swizzle(c, std::move(vector), {{0, 1}});
  }
  return ToType(c, std::move(vector), type);
}

std::optional<Value> WholeValue(Context& c, Type type, const Need& need) {
  std::optional<Value> chosen;
  int total = 0;
  const auto offer = [&](Value value, int weight) {
    if (!value.facts.IsExact() || !need.Admits(value.facts)) return;
    total += weight;
    if (c.Between(1, total) <= weight) chosen = std::move(value);
  };
  for (const Local& local : c.at.locals) {
    if (c.program.variables[local.id].type != type || local.id == c.last_leaf) continue;
    offer(Read(c, local.id), c.IsInFocus(local.id) ? 100 : c.unread[local.id] != 0 ? 4 : 1);
  }
  for (const VariableId source : c.sources) {
    const Type block = c.program.variables[source].type;
    if (!block.IsStruct()) continue;
    const std::vector<Variable>& members = c.program.structs[block.id].members;
    for (size_t i = 0; i < members.size(); ++i) {
      if (members[i].type != type || !IsReadable(c.program, members[i])) continue;
      offer(Member(c, Read(c, source), i), 1);
    }
  }
  if (chosen && chosen->expr.op == Op::kVariable) c.last_leaf = chosen->expr.value;
  return chosen;
}

}  // namespace wavediff::fuzz

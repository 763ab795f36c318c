// Every value ends in an output: by way of an outer variable, in one of three running totals, or
// in an output of its own. Integers, exact floats and inexact floats never share a total, since
// the error of one would hide a wrong low bit of another.
#include <array>
#include <cmath>

#include "fuzz/generator/names.h"
#include "fuzz/generator/resources.h"
#include "fuzz/generator/statements.h"
#include "glsl/usage.h"

namespace wavediff::fuzz {
namespace {

// Several of these add up to less than the 1/256 within which a word counts as compared.
constexpr double kMaxTermError = 0x1p-11;
constexpr int kMaxOutputs = 8;
constexpr int kTotals = 3;

// A compute shader has no outputs, so main ends by storing the total in a buffer.
VariableId DeclareSink(Context& c, std::string_view name, Type type) {
  const Expr zero = Splat(c, type, 0).expr;
  if (!c.IsCompute()) {
    const VariableId id = DeclareOutput(c, std::string(name), type);
    c.prologue.push_back(Assign(NameOf(c.program, id), zero));
    return id;
  }
  const VariableId id = c.AddGlobal({std::string(name), type, Storage::kPrivate}, zero);
  const VariableId buffer = DeclareResultBuffer(c, type);
  Value element = Apply(c, Op::kIndex, {Member(c, Read(c, buffer), 0), Slot(c)});
  c.epilogue.push_back(Assign(std::move(element.expr), NameOf(c.program, id)));
  return id;
}

// Some neighbouring components of a total.
Value Sink(Context& c, std::string_view name, int rows) {
  const int first = c.Between(0, 4 - rows);
  const std::array<int, 4> components = {first, first + 1, first + 2, first + 3};
  return Swizzle(c, Read(c, SinkNamed(c, name)), std::span(components).first(rows));
}

// The components of a local that nothing has read, or some part of a matrix, array or struct.
Value UnreadPart(Context& c, VariableId id) {
  Value value = Read(c, id);
  if (!value.type().IsVector()) {
    return Descend(c, std::move(value), Base::kVoid, {Spread::kLane, false, 1});
  }
  std::vector<int> components;
  for (int i = 0; i < value.type().rows; ++i) {
    if ((c.unread[id] >> i & 1) != 0) components.push_back(i);
  }
  return Swizzle(c, std::move(value), components);
}

// Hands a value to a variable that outlives the scope, which keeps chains of dependence long.
bool PassOutwards(Context& c, Block& out, size_t first, Value& value) {
  if (!value.facts.IsExact()) return false;
  for (size_t i = first; i-- > 0;) {
    Local& local = c.at.locals[i];
    const Type type = c.program.variables[local.id].type;
    const Facts& contract = c.facts[local.id];
    const bool keeps_contract =
        IsAssignable(c, local) && Need{contract.spread, !contract.live_only}.Admits(value.facts);
    if (!keeps_contract || !type.IsVector() || type.rows < value.type().rows) continue;
    if (type.IsInteger() && value.base() != Base::kFloat) {
      value = ToBase(c, std::move(value), type.base);
    } else {
      const double total = c.at.Trips(local.depth) * value.facts.Magnitude();
      const bool fits = total <= local.slack && kAssignedEnvelope.Holds(value.facts);
      if (type.base != Base::kFloat || value.base() != Base::kFloat || !fits) continue;
      local.slack -= total;
    }
    Value target = Resize(c, Read(c, local.id), value.type().rows);
    Emit(c, out, Assign(std::move(target.expr), std::move(value.expr), Op::kAdd));
    c.unread[local.id] = (1U << type.rows) - 1;
    return true;
  }
  return false;
}

// The three totals, in the order of their names.
enum class Total : uint8_t { kHash, kSum, kRough };

Total TotalFor(const Value& value) {
  if (value.base() != Base::kFloat) return Total::kHash;
  return value.facts.IsExact() ? Total::kSum : Total::kRough;
}

// Strings values of one total together into vectors of up to four components.
std::vector<Value> Pack(Context& c, std::vector<Value> values) {
  std::vector<Value> packed;
  for (const Total total : {Total::kHash, Total::kSum, Total::kRough}) {
    Operands parts;
    int rows = 0;
    const auto flush = [&] {
      const Type type = Vector(total == Total::kHash ? Base::kUint : Base::kFloat, rows);
      if (parts.exprs.size() == 1) packed.push_back({std::move(parts.exprs[0]), parts.facts[0]});
      if (parts.exprs.size() > 1) packed.push_back(Construct(c, type, std::move(parts)));
      parts = {};
      rows = 0;
    };
    for (Value& value : values) {
      if (value.type().base == Base::kVoid || TotalFor(value) != total) continue;
      if (rows + value.type().rows > 4) flush();
      rows += value.type().rows;
      parts.Add(std::exchange(value, {}));
    }
    flush();
  }
  return packed;
}

std::vector<Value> TakeUnread(Context& c, size_t first) {
  std::vector<Value> values;
  for (size_t i = first; i < c.at.locals.size(); ++i) {
    const VariableId id = c.at.locals[i].id;
    if (c.unread[id] != 0) values.push_back(UnreadPart(c, id));
  }
  return values;
}

void WriteBuiltinOutputs(Context& c, Block& out) {
  const auto write = [&](std::string_view name, Value value) {
    Emit(c, out, Assign(Read(c, c.BuiltinVariable(name)).expr, std::move(value.expr)));
  };
  if (c.stage == shader::Stage::kVertex) {
    write("gl_Position", Expression(c, Vector(Base::kFloat, 4), DrawNeed(c)));
    if (c.features.depth_output && c.Percent(10)) {
      write("gl_PointSize", FitBetween(c, Expression(c, kFloat, DrawNeed(c)), 1, 8));
    }
  } else if (c.features.depth_output && c.Percent(15)) {
    write("gl_FragDepth", FitBetween(c, Expression(c, kFloat, DrawNeed(c)), 0, 1));
  }
}

void WriteOutput(Context& c, Block& out, Value value) {
  if (value.base() == Base::kBool) value = ToBits(c, std::move(value));
  const VariableId id = DeclareOutput(c, c.FreshName("out"), value.type());
  Emit(c, out, Assign(NameOf(c.program, id), std::move(value.expr)));
}

// Outputs that repeat one value or are constant, as drivers' outputs often do. Their exports share
// registers, and need some to be filled between them.
void WriteEchoes(Context& c, Block& out, int count) {
  const Value echo = VaryingExpression(c, DrawVectorType(c), {Spread::kLane, false, -1});
  for (int i = 0; i < count; ++i) {
    if (i == 0 || c.Percent(i + 1 < count ? 75 : 25)) {
      WriteOutput(c, out, Resize(c, echo, c.Percent(60) ? echo.type().rows : c.Between(1, 4)));
    } else {
      const Type type = DrawVectorType(c);
      WriteOutput(
          c, out,
          c.Percent(60) ? LiteralValue(c, type) : Leaf(c, type, {Spread::kUniform, false, 0}));
    }
  }
}

}  // namespace

VariableId SinkNamed(Context& c, std::string_view name) {
  const Type type = Vector(name == kHashName ? Base::kUint : Base::kFloat, 4);
  for (const Stmt& global : c.program.globals) {
    const Variable& variable = c.program.variables[global.variable];
    const bool is_writable =
        variable.storage == Storage::kOutput || variable.storage == Storage::kPrivate;
    if (variable.name == name && variable.type == type && is_writable) return global.variable;
  }
  return DeclareSink(c, name, type);
}

void Observe(Context& c, Block& out, Value vector) {
  vector = ToWords(c, std::move(vector));
  const int rows = vector.type().rows;
  Total total = TotalFor(vector);
  // A total of floats could grow too large to keep its low bits.
  if (total == Total::kSum && (c.Percent(10) || c.at.Trips() * vector.facts.Magnitude() > 1024)) {
    total = Total::kHash;
  }
  if (total == Total::kHash) {
    Value target = Sink(c, kHashName, rows);
    vector = ToBits(c, std::move(vector));
    if (c.Percent(65))
      return Emit(c, out, Assign(std::move(target.expr), std::move(vector.expr), Op::kAdd));
    vector = Apply(c, Op::kAdd, {ApplyNumber(c, target, Op::kMultiply, 33), std::move(vector)});
    return Emit(c, out, Assign(std::move(target.expr), std::move(vector.expr)));
  }
  const double excess = c.at.Trips() * vector.facts.error / kMaxTermError;
  if (excess > 1 && vector.facts.IsDefined()) {
    vector =
        ApplyNumber(c, std::move(vector), Op::kMultiply, std::exp2(-std::ceil(std::log2(excess))));
  }
  Value target = Sink(c, total == Total::kSum ? kSumName : kRoughName, rows);
  Emit(c, out, Assign(std::move(target.expr), std::move(vector.expr), Op::kAdd));
}

void CloseScope(Context& c, Block& out, size_t first) {
  std::vector<Value> values = TakeUnread(c, first);
  std::vector<Value> rest;
  for (Value& value : values) {
    const bool is_passed =
        c.Percent(values.size() <= 2 ? 60 : 20) && PassOutwards(c, out, first, value);
    if (!is_passed) rest.push_back(std::move(value));
  }
  for (Value& value : Pack(c, std::move(rest))) Observe(c, out, std::move(value));
  c.at.locals.resize(first);
}

void WriteOutputs(Context& c, Block& out) {
  if (c.IsCompute()) {
    // The totals are all that it has to show.
    Observe(c, out, Expression(c, kUint, DrawNeed(c)));
    return CloseScope(c, out, 0);
  }
  WriteBuiltinOutputs(c, out);
  int spare = kMaxOutputs - kTotals;
  const int kept = c.Between(1, 4);
  for (Value& value : Pack(c, TakeUnread(c, 0))) {
    const bool is_own = spare > kept && value.facts.error <= kMaxTermError;
    spare -= is_own ? 1 : 0;
    is_own ? WriteOutput(c, out, std::move(value)) : Observe(c, out, std::move(value));
  }
  if (c.Percent(35) || spare == kMaxOutputs - kTotals) WriteEchoes(c, out, c.Between(1, spare));
}

void FinishProgram(Context& c) {
  Block& main = c.program.functions[c.program.main].body;
  main.insert(main.begin(), c.prologue.begin(), c.prologue.end());
  main.insert(main.end(), c.epilogue.begin(), c.epilogue.end());
  DropUnusedGlobals(c.program);
}

}  // namespace wavediff::fuzz

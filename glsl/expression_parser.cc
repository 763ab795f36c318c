// Expressions, by precedence climbing.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/text.h"
#include "glsl/parse_state.h"
#include "glsl/parser.h"
#include "glsl/typing.h"

namespace wavediff::glsl {
namespace {

// A chain such as a + b + c grows deep with no recursion, so heights are counted as well.
struct Parsed {
  Expr expr;
  int height = 1;
};

Parsed Climb(ParseState& state, int min_precedence);

Parsed Typed(const ParseState& state, Parsed node) {
  const std::optional<Type> type = ResolveType(state.program, node.expr);
  if (!type || node.height > kMaxTreeDepth) throw SyntaxError();
  node.expr.type = *type;
  return node;
}

void Adopt(Parsed& parent, Parsed operand) {
  parent.height = std::max(parent.height, operand.height + 1);
  parent.expr.operands.push_back(std::move(operand.expr));
}

template <typename... Operands>
Parsed Node(const ParseState& state, Op op, uint32_t value, Operands... operands) {
  Parsed node = {{op, {}, value, {}}};
  node.expr.operands.reserve(sizeof...(operands));
  (Adopt(node, std::move(operands)), ...);
  return Typed(state, std::move(node));
}

template <typename T, typename... Format>
T ReadNumber(std::string_view text, Format... format) {
  T number = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), number, format...);
  if (result.ec != std::errc() || result.ptr != text.data() + text.size()) throw SyntaxError();
  return number;
}

Expr ParseNumber(std::string_view text) {
  const bool is_hex = text.size() > 2 && (text[1] | 0x20) == 'x';
  const char suffix = static_cast<char>(text.back() | 0x20);
  if (!is_hex && text.find_first_of(".eE") != std::string_view::npos) {
    const auto number = ReadNumber<double>(text.substr(0, text.size() - (suffix == 'f' ? 1 : 0)));
    return Number(Base::kFloat, std::min<double>(number, std::numeric_limits<float>::max()));
  }
  if (suffix == 'u') text.remove_suffix(1);
  const int radix = is_hex ? 16 : text[0] == '0' ? 8 : 10;
  return Literal(suffix == 'u' ? Base::kUint : Base::kInt,
                 ReadNumber<uint32_t>(text.substr(is_hex ? 2 : 0), radix));
}

// A literal of another width is read as a conversion, so its value must fit in 32 bits.
Parsed ParseLiteral(std::string_view text) {
  constexpr std::pair<std::string_view, int> kSuffixes[] = {
      {"hf", 16}, {"lf", 64}, {"s", 16}, {"l", 64}};
  const std::string lower = base::Lowered(text);
  for (const auto& [suffix, bits] : kSuffixes) {
    if (!lower.ends_with(suffix)) continue;
    text.remove_suffix(suffix.size());
    Expr number = ParseNumber(text);
    const Base base = number.type.base;
    if (base == Base::kFloat && bits == 64 && NumberOf(number) != ReadNumber<double>(text))
      throw SyntaxError();
    if (base == Base::kInt) number.type = NumberOf(number) < 0 ? kUint : kInt;
    return {{Op::kConstruct, Vector(base, 1, bits), 0, {std::move(number)}}, 2};
  }
  return {ParseNumber(text)};
}

Parsed ParseArguments(ParseState& state, Op op, Type type = {}) {
  Parsed call = {{op, type, 0, {}}};
  state.Expect("(");
  if (state.Peek(1).text == ")") state.Accept("void");
  while (!state.Accept(")")) {
    if (!call.expr.operands.empty()) state.Expect(",");
    Adopt(call, Climb(state, InfoOf(Op::kAssign).precedence));
  }
  return call;
}

// The overload that needs the fewest conversions.
std::optional<FunctionId> ResolveCall(const ParseState& state, std::string_view name,
                                      const Expr& call) {
  std::optional<std::pair<size_t, FunctionId>> best;
  const auto [first, last] = state.functions.equal_range(name);
  for (auto overload = first; overload != last; ++overload) {
    const std::vector<VariableId>& parameters =
        state.program.functions[overload->second].parameters;
    bool fits = parameters.size() == call.operands.size();
    size_t conversions = 0;
    for (size_t i = 0; fits && i < parameters.size(); ++i) {
      const Type wanted = state.program.variables[parameters[i]].type;
      fits = Converts(call.operands[i].type, wanted);
      conversions += call.operands[i].type != wanted;
    }
    const std::pair rank(conversions, overload->second);
    if (fits && (!best || rank < *best)) best = rank;
  }
  return best ? std::optional(best->second) : std::nullopt;
}

Parsed ParseCall(ParseState& state, std::string_view name) {
  Parsed call = ParseArguments(state, Op::kCall);
  if (const std::optional<FunctionId> function = ResolveCall(state, name, call.expr)) {
    call.expr.value = *function;
  } else if (const std::optional<Builtin> builtin = BuiltinNamed(name)) {
    call.expr.op = Op::kBuiltin;
    call.expr.value = static_cast<uint32_t>(*builtin);
  } else {
    throw SyntaxError();
  }
  return Typed(state, std::move(call));
}

Parsed ParseConstructor(ParseState& state, Type element) {
  state.Next();
  const Type type = ParseSizes(state, element);
  Parsed call = ParseArguments(state, Op::kConstruct, type);
  const std::vector<Expr>& operands = call.expr.operands;
  if (operands.empty() || (type.IsArray() && operands[0].type.sizes[2] != 0)) throw SyntaxError();
  if (type.IsArray()) {
    call.expr.type.sizes = ArrayOf(operands[0].type, static_cast<uint32_t>(operands.size())).sizes;
  }
  return Typed(state, std::move(call));
}

Parsed ParseName(ParseState& state, std::string_view name) {
  if (name == "true" || name == "false") return {Literal(Base::kBool, name == "true")};
  const std::optional<Symbol> symbol = state.Find(name);
  if (!symbol) {
    if (FindBuiltinVariable(name) == nullptr) throw SyntaxError();
    return {NameOf(state.program, state.program.BuiltinId(name))};
  }
  Parsed variable = {NameOf(state.program, symbol->id)};
  if (symbol->kind == Symbol::Kind::kVariable) return variable;
  return Node(state, Op::kMember, symbol->member, std::move(variable));
}

Parsed ParsePrimary(ParseState& state) {
  if (state.Peek().kind == Token::Kind::kNumber) return ParseLiteral(state.Next().text);
  if (state.Accept("(")) {
    Parsed inner = Climb(state, 0);
    state.Expect(")");
    return inner;
  }
  if (const std::optional<Type> type = state.TypeAt()) return ParseConstructor(state, *type);
  const std::string_view name = state.ExpectWord();
  return state.At("(") ? ParseCall(state, name) : ParseName(state, name);
}

uint32_t ParseSwizzle(std::string_view letters) {
  if (letters.size() > 4) throw SyntaxError();
  int components[4] = {};
  for (size_t i = 0; i < letters.size(); ++i) {
    const size_t at = std::string_view("xyzwrgbastpq").find(letters[i]);
    if (at == std::string_view::npos) throw SyntaxError();
    components[i] = static_cast<int>(at % 4);
  }
  return PackSwizzle(std::span(components, letters.size()));
}

Parsed ParseField(ParseState& state, Parsed whole) {
  const std::string_view name = state.ExpectWord();
  if (name == "length" && state.Accept("(")) {
    state.Expect(")");
    return Node(state, Op::kLength, 0, std::move(whole));
  }
  if (!whole.expr.type.IsStruct())
    return Node(state, Op::kSwizzle, ParseSwizzle(name), std::move(whole));
  const std::vector<Variable>& members = state.program.structs[whole.expr.type.id].members;
  const auto member = std::ranges::find(members, name, &Variable::name);
  if (member == members.end()) throw SyntaxError();
  return Node(state, Op::kMember, static_cast<uint32_t>(member - members.begin()),
              std::move(whole));
}

std::optional<Op> OpSpelled(std::string_view text, Op first, Op last) {
  for (auto op = static_cast<uint8_t>(first); op <= static_cast<uint8_t>(last); ++op) {
    if (InfoOf(static_cast<Op>(op)).spelling == text) return static_cast<Op>(op);
  }
  return std::nullopt;
}

Parsed ParsePostfix(ParseState& state) {
  for (Parsed node = ParsePrimary(state);;) {
    if (state.Accept(".")) {
      node = ParseField(state, std::move(node));
    } else if (state.Accept("[")) {
      Parsed index = Climb(state, 0);
      state.Expect("]");
      node = Node(state, Op::kIndex, 0, std::move(node), std::move(index));
    } else if (state.At("++") || state.At("--")) {
      const Op op = state.Next().text == "++" ? Op::kPostIncrement : Op::kPostDecrement;
      node = Node(state, op, 0, std::move(node));
    } else {
      return node;
    }
  }
}

Parsed ParseUnary(ParseState& state) {
  if (state.Peek().kind != Token::Kind::kPunctuation || state.At("(")) return ParsePostfix(state);
  const std::string_view spelling = state.Next().text;
  const std::optional<Op> op = OpSpelled(spelling, Op::kPreIncrement, Op::kComplement);
  if (!op && spelling != "+") throw SyntaxError();
  Parsed operand = Climb(state, InfoOf(Op::kNegate).precedence);
  if (!op) return operand;
  const Base base = operand.expr.type.base;
  const bool is_signed = base == Base::kInt || base == Base::kFloat;
  if (op == Op::kNegate && operand.expr.op == Op::kLiteral && is_signed) {
    return {Number(base, -NumberOf(operand.expr))};
  }
  return Node(state, *op, 0, std::move(operand));
}

// The operator that follows, and for a compound assignment the binary one in it.
std::optional<std::pair<Op, uint32_t>> PeekInfix(const ParseState& state) {
  const std::string_view text = state.Peek().text;
  if (state.Peek().kind != Token::Kind::kPunctuation || text == ")" || text == ";")
    return std::nullopt;
  if (text == ",") return std::pair(Op::kComma, 0);
  if (const std::optional<Op> op = OpSpelled(text, Op::kMultiply, Op::kAssign))
    return std::pair(*op, 0);
  if (!text.ends_with('=')) return std::nullopt;
  const std::optional<Op> op =
      OpSpelled(text.substr(0, text.size() - 1), Op::kMultiply, Op::kBitOr);
  if (!op) return std::nullopt;
  return std::pair(Op::kUpdate, static_cast<uint32_t>(*op));
}

Parsed Climb(ParseState& state, int min_precedence) {
  const ParseState::Nesting nesting(state);
  Parsed left = ParseUnary(state);
  while (const auto infix = PeekInfix(state)) {
    const auto [op, detail] = *infix;
    const int precedence = InfoOf(op).precedence;
    if (precedence < min_precedence) break;
    state.Next();
    if (op == Op::kSelect) {
      Parsed chosen = Climb(state, 0);
      state.Expect(":");
      Parsed otherwise = Climb(state, InfoOf(Op::kAssign).precedence);
      left = Node(state, op, 0, std::move(left), std::move(chosen), std::move(otherwise));
    } else {
      const bool groups_right = op == Op::kAssign || op == Op::kUpdate;
      Parsed right = Climb(state, groups_right ? precedence : precedence + 1);
      left = Node(state, op, detail, std::move(left), std::move(right));
    }
  }
  return left;
}

std::optional<int64_t> Fold(Op op, int64_t a, int64_t b) {
  switch (op) {
    case Op::kAdd: return a + b;
    case Op::kSubtract: return a - b;
    case Op::kMultiply: return a * b;
    case Op::kDivide: return b != 0 ? std::optional(a / b) : std::nullopt;
    case Op::kRemainder: return b != 0 ? std::optional(a % b) : std::nullopt;
    case Op::kShiftLeft: return a << (b & 31);
    case Op::kShiftRight: return a >> (b & 31);
    case Op::kBitAnd: return a & b;
    case Op::kBitOr: return a | b;
    case Op::kBitXor: return a ^ b;
    default: return std::nullopt;
  }
}

std::optional<int64_t> WorkgroupExtent(const Program& program, const Expr& swizzle) {
  const Expr& whole = swizzle.operands[0];
  if (whole.op != Op::kVariable || program.variables[whole.value].name != "gl_WorkGroupSize") {
    return std::nullopt;
  }
  const std::string name = std::string("local_size_") + "xyzw"[SwizzleAt(swizzle.value, 0)];
  for (const Qualifiers& qualifiers : program.defaults) {
    if (const std::optional<uint32_t> size = qualifiers.Layout(name)) return *size & INT32_MAX;
  }
  return 1;
}

}  // namespace

Expr ParseExpression(ParseState& state) { return Climb(state, 0).expr; }

Expr ParseAssignment(ParseState& state) {
  return Climb(state, InfoOf(Op::kAssign).precedence).expr;
}

Expr ParseInitialiser(ParseState& state, Type& type) {
  const ParseState::Nesting nesting(state);
  if (!state.Accept("{")) {
    Expr value = ParseAssignment(state);
    if (std::ranges::count(type.sizes, kUnsized) > 0) type.sizes = value.type.sizes;
    return value;
  }
  Expr list = {Op::kConstruct, type, 0, {}};
  do {
    if (state.At("}") && !list.operands.empty()) break;
    Type part = ElementOf(type);
    if (type.IsStruct()) {
      const std::vector<Variable>& members = state.program.structs[type.id].members;
      if (list.operands.size() == members.size()) throw SyntaxError();
      part = members[list.operands.size()].type;
    }
    list.operands.push_back(ParseInitialiser(state, part));
    if (type.IsArray()) list.type = ArrayOf(part, static_cast<uint32_t>(list.operands.size()));
  } while (state.Accept(","));
  state.Expect("}");
  type = list.type;
  return list;
}

std::optional<int64_t> ConstantValue(const ParseState& state, const Expr& expr) {
  if (!expr.type.IsScalar() || !expr.type.IsInteger()) return std::nullopt;
  if (expr.op == Op::kLiteral) return static_cast<int32_t>(expr.value);
  if (expr.op == Op::kVariable) {
    const auto found = state.constants.find(expr.value);
    return found == state.constants.end() ? std::nullopt : std::optional(found->second);
  }
  if (expr.operands.empty()) return std::nullopt;
  if (expr.op == Op::kSwizzle) return WorkgroupExtent(state.program, expr);
  if (expr.op == Op::kLength) return ElementCount(expr.operands[0].type) & INT32_MAX;
  const std::optional<int64_t> a = ConstantValue(state, expr.operands[0]);
  if (!a || expr.op == Op::kConstruct) return a;
  if (expr.op == Op::kNegate) return static_cast<int32_t>(-*a);
  const auto b = expr.operands.size() == 2 ? ConstantValue(state, expr.operands[1]) : std::nullopt;
  if (!b) return std::nullopt;
  if (expr.Is(Builtin::kMin) || expr.Is(Builtin::kMax))
    return expr.Is(Builtin::kMin) ? std::min(a, b) : std::max(a, b);
  const std::optional<int64_t> folded = Fold(expr.op, *a, *b);
  return folded ? std::optional<int64_t>(static_cast<int32_t>(*folded)) : std::nullopt;
}

uint32_t ParseConstant(ParseState& state) {
  const std::optional<int64_t> value = ConstantValue(state, ParseAssignment(state));
  if (!value || *value < 0) throw SyntaxError();
  return static_cast<uint32_t>(*value);
}

Type ParseSizes(ParseState& state, Type element) {
  if (!state.Accept("[")) return element;
  const ParseState::Nesting nesting(state);
  const uint32_t size = state.At("]") ? kUnsized : ParseConstant(state);
  state.Expect("]");
  element = ParseSizes(state, element);
  if (size == 0 || element.sizes[2] != 0) throw SyntaxError();
  return ArrayOf(element, size);
}

}  // namespace wavediff::glsl

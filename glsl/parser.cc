// Declarations and statements, by recursive descent.
#include "glsl/parser.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "glsl/parse_state.h"
#include "glsl/usage.h"
#include "glsl/walk.h"

namespace wavediff::glsl {
namespace {

constexpr size_t kMaxStructs = 4096;
constexpr int kMaxStructDepth = 32;
constexpr size_t kMaxFunctions = 4096;

constexpr std::string_view kQualifierWords[] = {
    "const",         "in",      "out",      "inout",    "uniform",       "buffer",
    "shared",        "flat",    "smooth",   "centroid", "sample",        "invariant",
    "noperspective", "precise", "coherent", "volatile", "restrict",      "readonly",
    "writeonly",     "highp",   "mediump",  "lowp",     "nonuniformEXT",
};

bool AtQualifier(const ParseState& state) {
  if (state.At("layout")) return true;
  return std::ranges::count(kQualifierWords, state.Peek().text) > 0 && state.Peek(1).text != "(";
}

void AppendItem(std::string& list, std::string_view separator, std::string_view item) {
  if (!list.empty()) list += separator;
  list += item;
}

Qualifiers ParseQualifiers(ParseState& state) {
  Qualifiers qualifiers;
  while (AtQualifier(state)) {
    if (!state.Accept("layout")) {
      AppendItem(qualifiers.words, " ", state.Next().text);
      continue;
    }
    state.Expect("(");
    do {
      AppendItem(qualifiers.layout, ", ", state.ExpectWord());
      if (state.Accept("=")) qualifiers.layout += " = " + std::to_string(ParseConstant(state));
    } while (state.Accept(","));
    state.Expect(")");
  }
  return qualifiers;
}

Storage GlobalStorage(const Qualifiers& qualifiers) {
  if (qualifiers.Has("uniform")) return Storage::kUniform;
  if (qualifiers.Has("buffer")) return Storage::kBuffer;
  if (qualifiers.Has("in")) return Storage::kInput;
  if (qualifiers.Has("out")) return Storage::kOutput;
  return qualifiers.Has("shared") ? Storage::kShared : Storage::kPrivate;
}

Type ParseType(ParseState& state);

// The printer defines every struct at the top, so each gets a name of its own.
std::string UniqueStructName(const Program& program, std::string_view name) {
  const bool is_taken =
      name.empty() || std::ranges::count(program.structs, name, &Struct::name) > 0;
  return std::string(name) + (is_taken ? "Type" + std::to_string(program.structs.size()) : "");
}

Type ParseMembers(ParseState& state, std::string_view name, bool is_block) {
  const ParseState::Nesting nesting(state);
  std::vector<Variable> members;
  state.Expect("{");
  do {
    const Qualifiers qualifiers = ParseQualifiers(state);
    const Type type = ParseType(state);
    do {
      const std::string_view member = state.ExpectWord();
      members.push_back(
          {std::string(member), ParseSizes(state, type), Storage::kLocal, qualifiers});
    } while (state.Accept(","));
    state.Expect(";");
  } while (!state.Accept("}"));
  int depth = 1;
  for (const Variable& member : members) {
    if (member.type.base == Base::kVoid || member.type.base == Base::kOpaque) throw SyntaxError();
    if (member.type.base == Base::kStruct)
      depth = std::max(depth, state.struct_depths[member.type.id] + 1);
  }
  std::vector<Struct>& structs = state.program.structs;
  if (structs.size() == kMaxStructs || depth > kMaxStructDepth) throw SyntaxError();
  state.struct_depths.push_back(depth);
  structs.push_back({is_block ? std::string(name) : UniqueStructName(state.program, name), is_block,
                     std::move(members)});
  return StructType(structs.size() - 1);
}

Type ParseType(ParseState& state) {
  if (state.Accept("struct")) {
    const std::string_view name = state.At("{") ? "" : state.ExpectWord();
    const Type type = ParseMembers(state, name, /*is_block=*/false);
    state.Bind(name, {Symbol::Kind::kStruct, type.id});
    return ParseSizes(state, type);
  }
  const std::optional<Type> type = state.TypeAt();
  if (!type) throw SyntaxError();
  state.Next();
  return ParseSizes(state, *type);
}

// Each name after a type becomes a statement of its own.
void ParseDeclarators(ParseState& state, const Variable& common, Block& out) {
  if (state.Accept(";")) return;
  do {
    Variable variable = common;
    const std::string_view name = state.ExpectWord();
    variable.name = name;
    variable.type = ParseSizes(state, common.type);
    if (variable.type.base == Base::kVoid) throw SyntaxError();
    std::optional<Expr> initialiser;
    if (state.Accept("=")) initialiser = ParseInitialiser(state, variable.type);
    const VariableId id = state.program.Add(std::move(variable));
    if (initialiser && common.qualifiers.Has("const")) {
      if (const auto value = ConstantValue(state, *initialiser)) state.constants[id] = *value;
    }
    state.Bind(name, {Symbol::Kind::kVariable, id});
    out.push_back(Declaration(id, std::move(initialiser)));
  } while (state.Accept(","));
  state.Expect(";");
}

// A type's name may also start an expression, as its constructor.
bool AtDeclaration(const ParseState& state) {
  if (AtQualifier(state) || state.At("struct")) return true;
  if (!state.TypeAt()) return false;
  size_t ahead = 1;
  for (int open = 0; open > 0 || state.Peek(ahead).text == "["; ++ahead) {
    if (state.Peek(ahead).kind == Token::Kind::kEnd) return false;
    open += (state.Peek(ahead).text == "[") - (state.Peek(ahead).text == "]");
  }
  return state.Peek(ahead).text != "(";
}

// Local default precisions and attributes such as [[unroll]] change no result.
bool SkipHint(ParseState& state) {
  const bool is_attribute = state.At("[") && state.Peek(1).text == "[";
  if (!is_attribute && !state.At("precision")) return false;
  while (state.Next().text != (is_attribute ? "]" : ";")) continue;
  if (is_attribute) state.Expect("]");
  return true;
}

void ParseSimpleStatement(ParseState& state, Block& out) {
  if (state.Accept(";")) return;
  if (AtDeclaration(state)) {
    Qualifiers qualifiers = ParseQualifiers(state);
    return ParseDeclarators(state, {"", ParseType(state), Storage::kLocal, std::move(qualifiers)},
                            out);
  }
  out.push_back(Statement(StmtKind::kExpression, ParseExpression(state)));
  state.Expect(";");
}

void ParseStatement(ParseState& state, Block& out);

// One statement, or several in braces, in a scope of their own.
Block ParseBody(ParseState& state) {
  const ParseState::Nesting nesting(state);
  const size_t outer = state.BindingCount();
  Block block;
  if (state.Accept("{")) {
    while (!state.Accept("}")) ParseStatement(state, block);
  } else {
    ParseStatement(state, block);
  }
  state.Unbind(outer);
  return block;
}

Expr ParseCondition(ParseState& state) {
  state.Expect("(");
  Expr condition = ParseExpression(state);
  state.Expect(")");
  return condition;
}

std::optional<Expr> ParseOptional(ParseState& state, std::string_view end) {
  if (state.Accept(end)) return std::nullopt;
  Expr expr = ParseExpression(state);
  state.Expect(end);
  return expr;
}

Stmt ParseFor(ParseState& state) {
  const size_t outer = state.BindingCount();
  Stmt loop = Statement(StmtKind::kFor);
  state.Expect("(");
  ParseSimpleStatement(state, loop.other);
  loop.expr = ParseOptional(state, ";");
  loop.step = ParseOptional(state, ")");
  loop.body = ParseBody(state);
  state.Unbind(outer);
  return loop;
}

Stmt ParseHeaded(ParseState& state, StmtKind kind) {
  Stmt stmt = Statement(kind, ParseCondition(state));
  stmt.body = ParseBody(state);
  if (kind == StmtKind::kIf && state.Accept("else")) stmt.other = ParseBody(state);
  return stmt;
}

Stmt ParseDoWhile(ParseState& state) {
  Stmt loop = Statement(StmtKind::kDoWhile, std::nullopt, ParseBody(state));
  state.Expect("while");
  loop.expr = ParseCondition(state);
  state.Expect(";");
  return loop;
}

// A statement that starts with a keyword or a brace.
std::optional<Stmt> ParseControl(ParseState& state) {
  if (state.At("{")) return Statement(StmtKind::kBlock, std::nullopt, ParseBody(state));
  if (state.Accept("if")) return ParseHeaded(state, StmtKind::kIf);
  if (state.Accept("switch")) return ParseHeaded(state, StmtKind::kSwitch);
  if (state.Accept("while")) return ParseHeaded(state, StmtKind::kWhile);
  if (state.Accept("for")) return ParseFor(state);
  if (state.Accept("do")) return ParseDoWhile(state);
  if (state.Accept("return")) return Statement(StmtKind::kReturn, ParseOptional(state, ";"));
  if (state.Accept("case") || state.Accept("default")) {
    return Statement(StmtKind::kCase, ParseOptional(state, ":"));
  }
  constexpr std::pair<std::string_view, StmtKind> kBare[] = {{"break", StmtKind::kBreak},
                                                             {"continue", StmtKind::kContinue},
                                                             {"discard", StmtKind::kDiscard},
                                                             {"demote", StmtKind::kDemote}};
  for (const auto& [keyword, kind] : kBare) {
    if (state.Peek(1).text != ";" || !state.Accept(keyword)) continue;
    state.Next();
    return Statement(kind);
  }
  return std::nullopt;
}

void ParseDirective(ParseState& state) {
  std::string_view line = state.Next().text.substr(1);
  while (state.Peek().in_directive && state.Peek().kind != Token::Kind::kDirective)
    line = {line.begin(), state.Next().text.end()};
  line = base::Trim(line);
  if (line.starts_with("version")) {
    state.program.version = base::Trim(line.substr(std::string_view("version").size()));
    return;
  }
  if (line.starts_with("line")) return;
  if (!line.starts_with("extension") && !line.starts_with("pragma")) throw SyntaxError();
  // The printer enables these where they are used.
  const auto is_named = [&](std::string_view name) {
    const size_t at = name.empty() ? std::string_view::npos : line.find(name);
    return at != std::string_view::npos && !line.substr(at + name.size()).starts_with('_');
  };
  if (std::ranges::none_of(ExtensionNames(), is_named)) {
    state.program.directives.push_back('#' + std::string(line));
  }
}

void ParseStatement(ParseState& state, Block& out) {
  while (SkipHint(state)) continue;
  if (state.Peek().kind == Token::Kind::kDirective) return ParseDirective(state);
  if (std::optional<Stmt> stmt = ParseControl(state)) return out.push_back(*std::move(stmt));
  ParseSimpleStatement(state, out);
}

std::vector<VariableId> ParseParameters(ParseState& state) {
  std::vector<VariableId> parameters;
  state.Expect("(");
  if (state.Peek(1).text == ")") state.Accept("void");
  while (!state.Accept(")")) {
    if (!parameters.empty()) state.Expect(",");
    Qualifiers qualifiers = ParseQualifiers(state);
    const Type type = ParseType(state);
    const std::string_view name = state.Peek().kind == Token::Kind::kWord ? state.Next().text : "";
    parameters.push_back(
        state.program.Add({name.empty() ? "unused" : std::string(name), ParseSizes(state, type),
                           Storage::kLocal, std::move(qualifiers)}));
    state.Bind(name, {Symbol::Kind::kVariable, parameters.back()});
  }
  return parameters;
}

// The entry that a prototype made, or a new one.
FunctionId DeclareFunction(ParseState& state, std::string_view name, Type result,
                           const std::vector<VariableId>& parameters) {
  Program& program = state.program;
  const auto type_of = [&](VariableId id) { return program.variables[id].type; };
  const auto [first, last] = state.functions.equal_range(name);
  for (auto known = first; known != last; ++known) {
    const Function& function = program.functions[known->second];
    if (std::ranges::equal(function.parameters, parameters, {}, type_of, type_of))
      return known->second;
  }
  if (program.functions.size() == kMaxFunctions) throw SyntaxError();
  program.functions.push_back({std::string(name), result, parameters});
  return state.functions.emplace(name, program.functions.size() - 1)->second;
}

void ParseFunction(ParseState& state, Type result) {
  const size_t outer = state.BindingCount();
  const std::string_view name = state.ExpectWord();
  std::vector<VariableId> parameters = ParseParameters(state);
  const FunctionId id = DeclareFunction(state, name, result, parameters);
  if (!state.Accept(";")) {
    if (!state.At("{")) throw SyntaxError();
    Block body = ParseBody(state);
    state.program.functions[id].body = std::move(body);
    state.program.functions[id].parameters = std::move(parameters);
  }
  state.Unbind(outer);
}

void ParseBlock(ParseState& state, Qualifiers qualifiers) {
  const std::string_view block_name = state.ExpectWord();
  const Type type = ParseMembers(state, block_name, /*is_block=*/true);
  if (qualifiers.Has("buffer_reference")) {
    state.program.structs[type.id].reference = std::move(qualifiers);
    state.Bind(block_name, {Symbol::Kind::kStruct, type.id});
    return state.Expect(";");
  }
  Variable variable = {"", type, GlobalStorage(qualifiers), std::move(qualifiers)};
  if (!state.At(";")) return ParseDeclarators(state, variable, state.program.globals);
  state.Next();
  const std::vector<Variable>& members = state.program.structs[variable.type.id].members;
  const VariableId id = state.program.Add(std::move(variable));
  state.program.globals.push_back(Declaration(id));
  // The names stay where they are when the table of structs grows.
  for (uint32_t i = 0; i < members.size(); ++i)
    state.Bind(members[i].name, {Symbol::Kind::kMember, id, i});
}

// An execution mode is kept as text. The printer declares the intrinsics that it knows.
void ParseIntrinsic(ParseState& state) {
  std::string_view text = state.Next().text;
  bool is_known = false;
  while (!text.ends_with(';')) {
    const std::optional<Builtin> builtin = BuiltinNamed(state.Peek().text);
    is_known |= builtin && InfoOf(*builtin).extension == Extension::kIntrinsics;
    text = {text.begin(), state.Next().text.end()};
  }
  if (text.starts_with(kModeKeyword)) {
    state.program.directives.emplace_back(text);
  } else if (!is_known) {
    throw SyntaxError();
  }
}

void ParseGlobal(ParseState& state) {
  if (state.Peek().kind == Token::Kind::kDirective) return ParseDirective(state);
  if (state.Accept(";")) return;
  if (state.At(kModeKeyword) || state.At("spirv_instruction")) return ParseIntrinsic(state);
  if (state.At("precision")) {
    Qualifiers& precision = state.program.defaults.emplace_back();
    while (!state.Accept(";")) AppendItem(precision.words, " ", state.Next().text);
    return;
  }
  Qualifiers qualifiers = ParseQualifiers(state);
  if (state.Accept(";")) return state.program.defaults.push_back(std::move(qualifiers));
  if (!state.At("struct") && !state.TypeAt()) {
    if (state.Peek(1).text == "{") return ParseBlock(state, std::move(qualifiers));
    // A qualifier for a variable that exists, as in `invariant gl_Position;`.
    do {
      state.ExpectWord();
    } while (state.Accept(","));
    return state.Expect(";");
  }
  const Type type = ParseType(state);
  if (state.Peek(1).text == "(") return ParseFunction(state, type);
  const Storage storage = GlobalStorage(qualifiers);
  ParseDeclarators(state, {"", type, storage, std::move(qualifiers)}, state.program.globals);
}

// Callees come first in the order of reachable functions, unless there is a cycle.
bool IsRecursive(const Program& program) {
  std::vector<bool> is_done(program.functions.size());
  for (const FunctionId id : ReachableFunctions(program)) {
    const auto is_pending = [&](const Expr& expr) {
      return expr.op == Op::kCall && !is_done[expr.value];
    };
    if (AnyExpr(program.functions[id].body, is_pending)) return true;
    is_done[id] = true;
  }
  return false;
}

}  // namespace

std::optional<Program> Parse(std::string_view source) try {
  std::vector<Token> tokens = Tokenize(source);
  const auto is_stray = [](const Token& t) {
    return t.kind == Token::Kind::kStray && !t.in_directive && t.text != "\"";
  };
  if (std::ranges::any_of(tokens, is_stray)) return std::nullopt;
  ParseState state(std::move(tokens));
  while (state.Peek().kind != Token::Kind::kEnd) ParseGlobal(state);
  const auto main = state.functions.find("main");
  if (main == state.functions.end()) return std::nullopt;
  state.program.main = main->second;
  if (IsRecursive(state.program)) return std::nullopt;
  return std::move(state.program);
} catch (const SyntaxError&) {
  return std::nullopt;
}

}  // namespace wavediff::glsl

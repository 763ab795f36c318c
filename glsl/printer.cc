#include "glsl/printer.h"

#include <fmt/format.h>

#include <bit>
#include <set>
#include <unordered_set>
#include <utility>

#include "glsl/usage.h"
#include "glsl/walk.h"

namespace wavediff::glsl {
namespace {

constexpr size_t kLineWidth = 100;

std::string FloatText(float value) {
  // glslang folds constants as doubles, so all the digits are worth having if they are few.
  std::string text = fmt::format("{}", static_cast<double>(value));
  if (text.size() > 16) text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string LiteralText(const Expr& literal) {
  switch (literal.type.base) {
    case Base::kBool: return literal.value != 0 ? "true" : "false";
    case Base::kFloat: return FloatText(std::bit_cast<float>(literal.value));
    case Base::kInt: return std::to_string(static_cast<int32_t>(literal.value));
    default:
      return literal.value < 4096 ? std::to_string(literal.value) + 'u'
                                  : fmt::format("{:#x}u", literal.value);
  }
}

int PrecedenceOf(const Expr& expr) {
  // A literal may have a sign, and a swizzle would run into its digits.
  return InfoOf(expr.op == Op::kLiteral ? Op::kNegate : expr.op).precedence;
}

// Few readers know how the bitwise and logical operators rank, so mixtures get parentheses.
int OperandPrecedence(Op parent, const Expr& operand, bool is_right) {
  const bool is_bitwise = (parent >= Op::kBitAnd && parent <= Op::kBitOr) ||
                          parent == Op::kShiftLeft || parent == Op::kShiftRight;
  if (is_right || operand.op != parent) {
    if (is_bitwise) return InfoOf(Op::kNegate).precedence;
    if (parent == Op::kXor || parent == Op::kOr) return InfoOf(Op::kBitOr).precedence;
  }
  return InfoOf(parent).precedence + (is_right ? 1 : 0);
}

// It fits behind an `if` or a loop's head without braces.
bool IsOneLiner(const Block& block) {
  return block.size() == 1 &&
         (block[0].kind == StmtKind::kExpression || block[0].kind >= StmtKind::kBreak);
}

bool IsDouble(Type type) { return type.base == Base::kFloat && type.bits == 64; }

// What a call of a built-in function needs for the type of its first operand.
Extension ExtensionForType(const Expr& call) {
  if (call.operands.empty()) return Extension::kNone;
  const Type type = call.operands[0].type;
  if (call.Is(BuiltinKind::kAtomic) && type.base == Base::kFloat) {
    const bool is_extreme = call.Is(Builtin::kAtomicMin) || call.Is(Builtin::kAtomicMax);
    return is_extreme ? Extension::kFloatExtremes : Extension::kFloatAdds;
  }
  if (!type.IsSized() || IsDouble(type)) return Extension::kNone;
  if (call.Is(BuiltinKind::kAtomic)) return Extension::kWideAtomics;
  if (InfoOf(call.builtin()).kind < BuiltinKind::kReduction) return Extension::kNone;
  if (type.base == Base::kFloat) return Extension::kSubgroupHalves;
  if (type.bits == 64) return Extension::kSubgroupLongs;
  return type.bits == 8 ? Extension::kSubgroupBytes : Extension::kSubgroupShorts;
}

std::string DeclarationOfDot(const Expr& call) {
  constexpr int kFirstOpcode = 4450;
  std::string parameters;
  for (const Expr& operand : call.operands)
    parameters += (parameters.empty() ? "" : ", ") + KeywordOf(operand.type);
  // The capabilities are DotProduct, DotProductInputAll and DotProductInput4x8Bit.
  return fmt::format(
      "spirv_instruction(extensions = [\"SPV_KHR_integer_dot_product\"], capabilities = [6019, "
      "6016, 6017], id = {}) {} {}({});\n",
      kFirstOpcode + call.value - static_cast<int>(Builtin::kSignedDot), KeywordOf(call.type),
      InfoOf(call.builtin()).name, parameters);
}

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program), names_(program.variables.size()) {}

  std::string Run() {
    const std::vector<FunctionId> functions = ReachableFunctions(program_);
    for (const FunctionId id : functions) taken_.insert(program_.functions[id].name);
    for (const std::string& directive : program_.directives) {
      if (directive.starts_with(kModeKeyword)) Require(Extension::kIntrinsics);
    }
    for (const Qualifiers& qualifiers : program_.defaults) {
      PrintQualifiers(qualifiers);
      out_.back() = ';';
      out_ += '\n';
    }
    PrintStructs();
    if (AnyExpr(program_.globals, [](const Expr& expr) { return expr.op == Op::kCall; })) {
      for (const FunctionId id : functions) {
        if (id != program_.main) PrintFunction(program_.functions[id], /*with_body=*/false);
      }
    }
    for (const Stmt& global : program_.globals) PrintLine(global);
    for (const FunctionId id : functions) PrintFunction(program_.functions[id], /*with_body=*/true);
    return Preamble() + out_;
  }

 private:
  std::string Preamble() const {
    std::string text = "#version " + program_.version + '\n';
    const auto basic = static_cast<size_t>(Extension::kBasic);
    for (size_t i = 1; i < ExtensionNames().size(); ++i) {
      const bool is_implied = i == basic && extensions_ >> (basic + 1) != 0;
      if ((extensions_ >> i & 1) == 0 || is_implied) continue;
      text += fmt::format("#extension {} : require\n", ExtensionNames()[i]);
    }
    for (const std::string& directive : program_.directives) text += directive + '\n';
    for (const std::string& declaration : intrinsics_) text += declaration;
    return text;
  }

  void Require(Extension extension) { extensions_ |= 1U << static_cast<int>(extension); }

  const std::string& Bind(VariableId id) {
    const std::string& wanted = program_.variables[id].name;
    std::string name = wanted;
    for (size_t n = 2; !name.empty() && !taken_.insert(name).second; n += n < 9 ? 1 : id + 1) {
      name = fmt::format("{}{}{}", wanted, wanted.back() == '_' ? "" : "_", n);
    }
    bound_.push_back(id);
    return names_[id] = std::move(name);
  }

  void Unbind(size_t count) {
    for (; bound_.size() > count; bound_.pop_back()) taken_.erase(names_[bound_.back()]);
  }

  void PrintQualifiers(const Qualifiers& qualifiers) {
    if (!qualifiers.layout.empty()) out_ += "layout(" + qualifiers.layout + ") ";
    if (!qualifiers.words.empty()) out_ += qualifiers.words + ' ';
    if (qualifiers.Has("nonuniformEXT")) Require(Extension::kNonuniform);
  }

  void PrintTypeName(Type type) {
    if (type.bits != 32 && !IsDouble(type)) Require(Extension::kSizes);
    out_ += type.base == Base::kStruct ? program_.structs[type.id].name : KeywordOf(type);
  }

  void PrintSizes(Type type) {
    for (const uint32_t size : type.sizes) {
      if (size != 0) out_ += size == kUnsized ? "[]" : '[' + std::to_string(size) + ']';
    }
  }

  // On one line if that is short enough.
  void PrintStruct(const Struct& type) {
    const size_t line_start = out_.rfind('\n') + 1;
    out_ += type.name + " {";
    const size_t start = out_.size();
    for (const bool is_spread : {false, true}) {
      out_.resize(start);
      for (const Variable& member : type.members) {
        out_ += is_spread ? "\n  " : " ";
        PrintQualifiers(member.qualifiers);
        PrintTypeName(member.type);
        out_ += ' ' + member.name;
        PrintSizes(member.type);
        out_ += ';';
      }
      out_ += is_spread ? "\n}" : " }";
      if (type.members.size() <= 2 || out_.size() - line_start <= kLineWidth) break;
    }
  }

  void PrintStructs() {
    const std::vector<bool> used = UsedStructs(program_);
    for (size_t id = 0; id < used.size(); ++id) {
      if (!used[id]) continue;
      taken_.insert(program_.structs[id].name);
      if (const std::optional<Qualifiers>& reference = program_.structs[id].reference) {
        Require(Extension::kReferences);
        PrintQualifiers(*reference);
      } else if (program_.structs[id].is_block) {
        continue;
      } else {
        out_ += "struct ";
      }
      PrintStruct(program_.structs[id]);
      out_ += ";\n";
    }
  }

  void PrintDeclaredType(const Variable& variable) {
    PrintQualifiers(variable.qualifiers);
    const Type type = variable.type;
    const bool is_descriptor =
        variable.storage == Storage::kUniform || variable.storage == Storage::kBuffer;
    if (is_descriptor && type.sizes[0] == kUnsized) Require(Extension::kNonuniform);
    if (type.base != Base::kStruct || !program_.structs[type.id].is_block ||
        program_.structs[type.id].reference) {
      return PrintTypeName(type);
    }
    PrintStruct(program_.structs[type.id]);
    if (!variable.name.empty()) return;
    for (const Variable& member : program_.structs[type.id].members) taken_.insert(member.name);
  }

  void PrintDeclarator(VariableId id, const std::optional<Expr>& initialiser) {
    const std::string& name = Bind(id);
    if (!name.empty()) out_ += ' ' + name;
    PrintSizes(program_.variables[id].type);
    if (!initialiser) return;
    out_ += " = ";
    PrintExpr(*initialiser, InfoOf(Op::kAssign).precedence);
  }

  void PrintFunction(const Function& function, bool with_body) {
    const size_t outer = bound_.size();
    PrintTypeName(function.result);
    PrintSizes(function.result);
    out_ += ' ' + function.name + '(';
    for (const VariableId parameter : function.parameters) {
      if (parameter != function.parameters[0]) out_ += ", ";
      PrintDeclaredType(program_.variables[parameter]);
      PrintDeclarator(parameter, std::nullopt);
    }
    out_ += with_body ? ") " : ");";
    if (with_body) PrintBraces(function.body);
    out_ += '\n';
    Unbind(outer);
  }

  void PrintArguments(const Expr& call) {
    out_ += '(';
    for (const Expr& operand : call.operands) {
      if (&operand != call.operands.data()) out_ += ", ";
      PrintExpr(operand, InfoOf(Op::kAssign).precedence);
    }
    out_ += ')';
  }

  void PrintVariable(VariableId id) {
    const std::string& name = program_.variables[id].name;
    out_ += names_[id].empty() ? name : names_[id];
    if (const BuiltinVariable* builtin = FindBuiltinVariable(name)) Require(builtin->extension);
  }

  void PrintPostfix(const Expr& expr) {
    const size_t start = out_.size();
    PrintExpr(expr.operands[0], InfoOf(Op::kIndex).precedence);
    if (expr.op == Op::kIndex) {
      out_ += '[';
      PrintExpr(expr.operands[1]);
      out_ += ']';
    } else if (expr.op == Op::kSwizzle) {
      out_ += '.';
      for (int i = 0; i < SwizzleSize(expr.value); ++i) out_ += "xyzw"[SwizzleAt(expr.value, i)];
    } else if (expr.op == Op::kMember) {
      if (out_.size() > start) out_ += '.';  // A block need not have a name.
      out_ += program_.structs[expr.operands[0].type.id].members[expr.value].name;
    } else {
      out_ += expr.op == Op::kLength ? ".length()" : InfoOf(expr.op).spelling;
    }
  }

  void PrintInfix(const Expr& expr) {
    const OpInfo info = InfoOf(expr.op);
    const Expr& left = expr.operands[0];
    const Expr& right = expr.operands.back();
    PrintExpr(left, OperandPrecedence(expr.op, left, !IsBinary(expr.op) && expr.op != Op::kComma));
    if (expr.op != Op::kComma) out_ += ' ';
    if (expr.op == Op::kUpdate) out_ += InfoOf(static_cast<Op>(expr.value)).spelling;
    out_ += info.spelling;
    out_ += ' ';
    if (expr.op == Op::kSelect) {
      PrintExpr(expr.operands[1], info.precedence + 1);
      out_ += " : ";
    }
    PrintExpr(right, OperandPrecedence(expr.op, right, true));
  }

  void PrintExpr(const Expr& expr, int min_precedence = 0) {
    const bool needs_parentheses = PrecedenceOf(expr) < min_precedence;
    if (needs_parentheses) out_ += '(';
    if (expr.op == Op::kLiteral) {
      out_ += LiteralText(expr);
    } else if (expr.op == Op::kVariable) {
      PrintVariable(expr.value);
    } else if (expr.op == Op::kConstruct) {
      PrintTypeName(expr.type);
      PrintSizes(expr.type);
      PrintArguments(expr);
    } else if (expr.op == Op::kCall) {
      out_ += program_.functions[expr.value].name;
      PrintArguments(expr);
    } else if (expr.op == Op::kBuiltin) {
      Require(InfoOf(expr.builtin()).extension);
      Require(ExtensionForType(expr));
      if (InfoOf(expr.builtin()).extension == Extension::kIntrinsics)
        intrinsics_.insert(DeclarationOfDot(expr));
      out_ += InfoOf(expr.builtin()).name;
      PrintArguments(expr);
    } else if (expr.op <= Op::kPostDecrement) {
      PrintPostfix(expr);
    } else if (expr.op <= Op::kComplement) {
      out_ += InfoOf(expr.op).spelling;
      PrintExpr(expr.operands[0], InfoOf(Op::kIndex).precedence);
    } else {
      PrintInfix(expr);
    }
    if (needs_parentheses) out_ += ')';
  }

  void PrintLine(const Stmt& stmt) {
    out_.append(2 * depth_ - (stmt.kind == StmtKind::kCase && depth_ > 0 ? 2 : 0), ' ');
    PrintStmt(stmt);
    out_ += '\n';
  }

  void PrintBraces(const Block& block) {
    if (block.empty()) {
      out_ += "{}";
      return;
    }
    const size_t outer = bound_.size();
    out_ += "{\n";
    ++depth_;
    for (const Stmt& stmt : block) PrintLine(stmt);
    --depth_;
    // A label needs a statement behind it.
    if (block.back().kind == StmtKind::kCase) out_.insert(out_.size() - 1, " break;");
    out_.append(2 * depth_, ' ');
    out_ += '}';
    Unbind(outer);
  }

  void PrintBody(const Block& block) {
    IsOneLiner(block) ? PrintStmt(block[0]) : PrintBraces(block);
  }

  void PrintHead(std::string_view keyword, const Expr& condition) {
    out_ += keyword;
    out_ += " (";
    PrintExpr(condition);
    out_ += ") ";
  }

  void PrintIf(const Stmt& stmt) {
    PrintHead("if", *stmt.expr);
    if (stmt.other.empty()) return PrintBody(stmt.body);
    const bool is_short = IsOneLiner(stmt.body) && IsOneLiner(stmt.other);
    is_short ? PrintStmt(stmt.body[0]) : PrintBraces(stmt.body);
    out_ += is_short ? '\n' + std::string(2 * depth_, ' ') + "else " : " else ";
    const bool is_chain = stmt.other.size() == 1 && stmt.other[0].kind == StmtKind::kIf;
    is_short || is_chain ? PrintStmt(stmt.other[0]) : PrintBraces(stmt.other);
  }

  void PrintFor(const Stmt& loop) {
    const size_t outer = bound_.size();
    out_ += "for (";
    loop.other.empty() ? out_.push_back(';') : PrintStmt(loop.other[0]);
    for (size_t i = 1; i < loop.other.size(); ++i) {
      out_.back() = ',';
      PrintDeclarator(loop.other[i].variable, loop.other[i].expr);
      out_ += ';';
    }
    PrintOptional(loop.expr, ";");
    PrintOptional(loop.step, ") ");
    PrintBody(loop.body);
    Unbind(outer);
  }

  void PrintOptional(const std::optional<Expr>& expr, std::string_view end) {
    if (expr) {
      out_ += ' ';
      PrintExpr(*expr);
    }
    out_ += end;
  }

  void PrintStmt(const Stmt& stmt) {
    switch (stmt.kind) {
      case StmtKind::kBlock: return PrintBraces(stmt.body);
      case StmtKind::kIf: return PrintIf(stmt);
      case StmtKind::kFor: return PrintFor(stmt);
      case StmtKind::kSwitch: PrintHead("switch", *stmt.expr); return PrintBraces(stmt.body);
      case StmtKind::kWhile: PrintHead("while", *stmt.expr); return PrintBody(stmt.body);
      case StmtKind::kCase:
        out_ += stmt.expr ? "case" : "default";
        return PrintOptional(stmt.expr, ":");
      case StmtKind::kReturn: out_ += "return"; return PrintOptional(stmt.expr, ";");
      case StmtKind::kExpression: PrintExpr(*stmt.expr); break;
      case StmtKind::kDeclare:
        PrintDeclaredType(program_.variables[stmt.variable]);
        PrintDeclarator(stmt.variable, stmt.expr);
        break;
      case StmtKind::kDoWhile:
        out_ += "do ";
        PrintBraces(stmt.body);
        PrintHead(" while", *stmt.expr);
        out_.pop_back();
        break;
      case StmtKind::kBreak: out_ += "break"; break;
      case StmtKind::kContinue: out_ += "continue"; break;
      case StmtKind::kDiscard: out_ += "discard"; break;
      case StmtKind::kDemote:
        Require(Extension::kDemote);
        out_ += "demote";
        break;
    }
    out_ += ';';
  }

  const Program& program_;
  std::vector<std::string> names_;  // By variable, from its declaration on.
  std::unordered_set<std::string> taken_;
  std::vector<VariableId> bound_;     // The variables in scope, innermost last.
  std::set<std::string> intrinsics_;  // Their declarations.
  uint32_t extensions_ = 0;           // A bit for each Extension.
  size_t depth_ = 0;
  std::string out_;
};

}  // namespace

std::string Print(const Program& program) { return Printer(program).Run(); }

}  // namespace wavediff::glsl

// What the parsers of expressions, statements and declarations share: tokens and scopes.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "glsl/lexer.h"
#include "glsl/tree.h"

namespace wavediff::glsl {

// Ends the parse. Saying what is wrong with a shader is glslang's job.
class SyntaxError : public std::exception {};

struct Symbol {
  enum class Kind : uint8_t { kVariable, kMember, kStruct };
  Kind kind = Kind::kVariable;
  uint32_t id = 0;      // Of the variable, the block without a name, or the struct.
  uint32_t member = 0;  // In that block.
};

class ParseState {
 public:
  explicit ParseState(std::vector<Token> tokens) : tokens_(std::move(tokens)) {
    tokens_.emplace_back();
  }

  const Token& Peek(size_t ahead = 0) const;
  bool At(std::string_view text) const { return Peek().text == text; }
  const Token& Next();
  bool Accept(std::string_view text);
  void Expect(std::string_view text);
  std::string_view ExpectWord();

  void Bind(std::string_view name, Symbol symbol);
  std::optional<Symbol> Find(std::string_view name) const;
  // A scope is left by going back to the count from before it.
  size_t BindingCount() const { return bound_.size(); }
  void Unbind(size_t count);
  std::optional<Type> TypeAt(size_t ahead = 0) const;

  // Counts one level of recursion for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(ParseState& state);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  Program program;
  std::unordered_map<VariableId, int64_t> constants;  // Scalar integers, for sizes and layouts.
  std::unordered_multimap<std::string_view, FunctionId> functions;
  std::vector<int> struct_depths;  // How many levels of structs each has.

 private:
  std::vector<Token> tokens_;
  size_t position_ = 0;
  int depth_ = 0;
  std::unordered_map<std::string_view, std::vector<Symbol>> symbols_;  // The innermost last.
  std::vector<std::string_view> bound_;
};

// With commas, and without.
Expr ParseExpression(ParseState& state);
Expr ParseAssignment(ParseState& state);
// An expression or a list in braces. It gives `type` the sizes that it lacks.
Expr ParseInitialiser(ParseState& state, Type& type);
uint32_t ParseConstant(ParseState& state);
// Any `[n]` that follow. They go outside those that `element` has.
Type ParseSizes(ParseState& state, Type element);
std::optional<int64_t> ConstantValue(const ParseState& state, const Expr& expr);

}  // namespace wavediff::glsl

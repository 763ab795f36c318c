#include "glsl/parse_state.h"

#include <algorithm>

#include "glsl/parser.h"

namespace wavediff::glsl {

const Token& ParseState::Peek(size_t ahead) const {
  return tokens_[std::min(position_ + ahead, tokens_.size() - 1)];
}

const Token& ParseState::Next() {
  if (Peek().kind == Token::Kind::kEnd) throw SyntaxError();
  return tokens_[position_++];
}

bool ParseState::Accept(std::string_view text) {
  if (!At(text)) return false;
  ++position_;
  return true;
}

void ParseState::Expect(std::string_view text) {
  if (!Accept(text)) throw SyntaxError();
}

std::string_view ParseState::ExpectWord() {
  if (Peek().kind != Token::Kind::kWord) throw SyntaxError();
  return Next().text;
}

void ParseState::Bind(std::string_view name, Symbol symbol) {
  symbols_[name].push_back(symbol);
  bound_.push_back(name);
}

std::optional<Symbol> ParseState::Find(std::string_view name) const {
  const auto found = symbols_.find(name);
  if (found == symbols_.end() || found->second.empty()) return std::nullopt;
  return found->second.back();
}

void ParseState::Unbind(size_t count) {
  for (; bound_.size() > count; bound_.pop_back()) symbols_[bound_.back()].pop_back();
}

std::optional<Type> ParseState::TypeAt(size_t ahead) const {
  if (Peek(ahead).kind != Token::Kind::kWord) return std::nullopt;
  const std::optional<Symbol> symbol = Find(Peek(ahead).text);
  if (!symbol) return TypeNamed(Peek(ahead).text);
  return symbol->kind == Symbol::Kind::kStruct ? std::optional(StructType(symbol->id))
                                               : std::nullopt;
}

ParseState::Nesting::Nesting(ParseState& state) : depth_(state.depth_) {
  if (depth_ >= kMaxTreeDepth) throw SyntaxError();
  ++depth_;
}

}  // namespace wavediff::glsl

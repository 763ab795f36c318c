// Lines and words of a script. Whatever does not fit throws BadInput with the line.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "conform/script/script.h"

namespace wavediff::conform {

struct Syntax {
  std::string_view separators;  // Between words, as white space is.
  bool hex_floats_are_bits = false;
  bool number_suffixes = false;  // Whatever follows a number in its word is ignored.
};

// The words of one statement, taken from the left.
class Words {
 public:
  Words(std::vector<std::string_view> words, uint32_t line, const Syntax& syntax)
      : words_(std::move(words)), line_(line), syntax_(syntax) {}

  uint32_t line() const { return line_; }
  bool empty() const { return next_ == words_.size(); }
  // Empty at the end.
  std::string_view Peek() const { return empty() ? std::string_view() : words_[next_]; }
  bool AtNumber() const;
  // Takes these words, which are one space apart, if they come next.
  bool Accept(std::string_view phrase);
  // The first of the phrases that comes next, taken; or nothing.
  std::string_view AcceptAny(std::span<const std::string_view> phrases);
  void Expect(std::string_view phrase);
  void ExpectEnd() const;

  // `what` names the missing thing in an error, such as "a width".
  std::string_view Take(std::string_view what);
  uint32_t Uint(std::string_view what, uint32_t low = 0, uint32_t high = 0xffffffff);
  double Float(std::string_view what);
  uint64_t Number(NumberType type);
  Tolerance TakeTolerance();
  // The rest of the statement, as at least one whole element.
  Values TakeValues(const Layout& layout);
  // The place of the next word among `names`.
  size_t Choice(std::string_view what, std::initializer_list<std::string_view> names);

  // A statement of its own, made of the parts of the next word between these characters.
  Words Split(std::string_view what, std::string_view separators);

  [[noreturn]] void Fail(const std::string& cause) const;
  // "expected WHAT, but found the next word".
  [[noreturn]] void FailExpected(std::string_view what) const;
  // Throws Unsupported.
  [[noreturn]] void Lack(std::string_view feature) const;

 private:
  std::vector<std::string_view> words_;
  size_t next_ = 0;
  uint32_t line_;
  Syntax syntax_;
};

// Statements end with their line, unless a backslash continues them; `#` begins a comment.
class LineReader {
 public:
  // `lines` outlive the reader; the first is line `lines_before + 1` of the script.
  LineReader(std::span<const std::string_view> lines, uint32_t lines_before, const Syntax& syntax)
      : lines_(lines), lines_before_(lines_before), syntax_(syntax) {}

  // The next statement that has words.
  std::optional<Words> Next();
  // The same, inside a block that `opening` began: nothing at END, and an error without one.
  std::optional<Words> NextInBlock(const Words& opening);
  // The lines up to one that begins with END, as they are.
  std::string TakeRawBlock(const Words& opening);
  // Of the last line that was read.
  uint32_t line() const { return lines_before_ + next_; }
  // The characters that have been read, which measures the work.
  uint64_t characters() const { return characters_; }

 private:
  std::span<const std::string_view> lines_;
  uint32_t lines_before_;
  Syntax syntax_;
  uint32_t next_ = 0;
  uint64_t characters_ = 0;
};

// In quotes for a message, and cut short if it is long.
std::string Quoted(std::string_view word);

}  // namespace wavediff::conform

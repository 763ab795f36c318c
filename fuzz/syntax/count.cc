#include "fuzz/syntax/count.h"

#include "fuzz/syntax/parser.h"
#include "fuzz/syntax/usage.h"

namespace wavediff::fuzz {

std::optional<int> CountStatements(std::string_view source, shader::Stage stage) {
  const std::optional<Program> program = Parse(source, stage);
  return program ? std::optional(CountStatements(*program)) : std::nullopt;
}

}  // namespace wavediff::fuzz

// The syntax tree's parser and printer, and the reader of OpenGL-style GLSL, on any bytes.
#include "fuzz/syntax/lexer.h"
#include "fuzz/syntax/parser.h"
#include "fuzz/syntax/printer.h"
#include "fuzz/targets/bytes.h"
#include "shader/legacy/rewrite.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text = TextOf(data, size);
  const auto tokens = shader::legacy::Tokenize(text);
  shader::legacy::FindDeclarations(tokens);
  shader::legacy::Rewrite(text, tokens, shader::Stage::kFragment, {});
  // Macros go to glslang's preprocessor, which is not ours and which only a worker can contain.
  if (NeedsPreprocessing(text)) return 0;
  if (const std::optional<Program> program = Parse(text, shader::Stage::kFragment)) Print(*program);
  return 0;
}

}  // namespace wavediff::fuzz

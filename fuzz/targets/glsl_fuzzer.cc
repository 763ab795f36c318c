// The syntax tree's parser and printer, and the reader of OpenGL-style GLSL, on any bytes.
#include "fuzz/targets/bytes.h"
#include "glsl/legacy/declarations.h"
#include "glsl/legacy/rewrite.h"
#include "glsl/lexer.h"
#include "glsl/printer.h"
#include "shader/syntax.h"

namespace wavediff::fuzz {

using namespace glsl;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view text = TextOf(data, size);
  const auto tokens = Tokenize(text);
  glsl::legacy::FindDeclarations(tokens);
  glsl::legacy::Rewrite(text, tokens, shader::Stage::kFragment, {});
  // Macros go to glslang's preprocessor, which is not ours and which only a worker can contain.
  if (NeedsPreprocessing(text)) return 0;
  if (const std::optional<Program> program = shader::ParseGlsl(text, shader::Stage::kFragment))
    Print(*program);
  return 0;
}

}  // namespace wavediff::fuzz

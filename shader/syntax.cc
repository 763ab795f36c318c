#include "shader/syntax.h"

#include "base/errors.h"
#include "base/text.h"
#include "glsl/lexer.h"
#include "glsl/parser.h"
#include "shader/frontend.h"

namespace wavediff::shader {

std::optional<glsl::Program> ParseGlsl(std::string_view source, Stage stage) {
  if (source.size() > base::kMaxFileBytes) return std::nullopt;
  if (!glsl::NeedsPreprocessing(source)) return glsl::Parse(source);
  try {
    return glsl::Parse(PreprocessGlsl(base::CleanText(source), stage));
  } catch (const base::BadInput&) {
    return std::nullopt;
  }
}

}  // namespace wavediff::shader

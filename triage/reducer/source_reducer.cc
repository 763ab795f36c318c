#include "triage/reducer/source_reducer.h"

#include <utility>

#include "shader/syntax.h"
#include "triage/reducer/lookahead.h"
#include "triage/reducer/passes.h"

namespace wavediff::triage {

std::string ReduceShader(std::string_view source, shader::Stage stage,
                         const std::function<bool(const std::string&)>& still_fails,
                         const ReduceOptions& options) {
  std::optional<Program> program = shader::ParseGlsl(source, stage);
  if (!program) return std::string(source);
  Lookahead lookahead(still_fails, options.foresee);
  const Lookahead::Predicate test = [&](const std::string& candidate) {
    return options.foresee ? lookahead.StillFails(candidate) : still_fails(candidate);
  };
  Search search(*std::move(program), test, options);
  // Those that remove the most for one attempt come first.
  for (int before = -1; search.successes() > before && !search.is_over();) {
    before = search.successes();
    RemoveStatements(search);
    FlattenControlFlow(search);
    InlineFunctions(search);
    SimplifyExpressions(search);
    RemoveParameters(search);
    if (search.successes() > before) continue;
    // These make what is left denser, and so harder to take apart.
    InlineVariables(search);
    RemoveMembers(search);
    RemoveQualifiers(search);
  }
  const bool is_smaller = !search.text().empty() && search.text().size() <= source.size();
  return is_smaller ? search.text() : std::string(source);
}

}  // namespace wavediff::triage

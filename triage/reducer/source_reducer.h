// Shrinks a shader's text for as long as it goes on failing.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "shader/stage.h"

namespace wavediff::triage {

struct ReduceOptions {
  int max_attempts = 20'000;  // Calls of the predicate.
  // Asked before each attempt, if set. Once it is true, the best text so far is returned.
  std::function<bool()> should_stop;
  // If set, it is told now and then the candidates that are likely to come next, in their order.
  std::function<void(std::vector<std::string>)> foresee;
};

// The smallest text found for which `still_fails` holds; it must hold for `source`, and must be
// false for text that does not compile. The result has no comments, and is `source` itself if that
// cannot be parsed or nothing smaller fails. What remains of the interface keeps its locations
// and bindings, but stored inputs may come to be unused.
std::string ReduceShader(std::string_view source, shader::Stage stage,
                         const std::function<bool(const std::string&)>& still_fails,
                         const ReduceOptions& options = {});

// For SPIR-V text, by spirv-reduce; and for any text. The result is the last candidate that failed.
void ReduceSpirv(std::string_view source,
                 const std::function<bool(const std::string&)>& still_fails,
                 const ReduceOptions& options);
void ReduceLines(std::string_view source,
                 const std::function<bool(const std::string&)>& still_fails,
                 const ReduceOptions& options);

}  // namespace wavediff::triage

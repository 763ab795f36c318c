// Reduces what our own parser does not read.
#include <fmt/ranges.h>

#include "base/text.h"
#include "shader/source/spirv.h"
#include "triage/reducer/outside.h"
#include "triage/reducer/source_reducer.h"

namespace wavediff::triage {

void ReduceSpirv(std::string_view source,
                 const std::function<bool(const std::string&)>& still_fails,
                 const ReduceOptions& options) {
  const std::vector<uint32_t> words = shader::AssembleSpirv(source, shader::Lines::kNone);
  const auto arguments = [](const std::string& input, const std::string& script,
                            const std::string& folder) {
    return std::vector<std::string>{"--step-limit=100000",
                                    "--temp-file-prefix=" + folder + "/candidate",
                                    input,
                                    "-o",
                                    folder + "/output.spv",
                                    "--",
                                    script};
  };
  ReduceWith(
      {"spirv-reduce", ".spv", arguments},
      {reinterpret_cast<const char*>(words.data()), 4 * words.size()},
      [&](const std::string& bytes) {
        return still_fails(shader::SpirvAsText(shader::ValidWords(bytes)));
      },
      options.should_stop);
}

void ReduceLines(std::string_view source,
                 const std::function<bool(const std::string&)>& still_fails,
                 const ReduceOptions& options) {
  std::vector<std::string_view> lines = base::SplitLines(source);
  for (auto count = std::ssize(lines) / 2; count > 0; count = count * 2 / 3) {
    for (auto end = std::ssize(lines); end >= count && !options.should_stop(); --end) {
      std::vector<std::string_view> fewer = lines;
      fewer.erase(fewer.begin() + end - count, fewer.begin() + end);
      if (!still_fails(fmt::format("{}\n", fmt::join(fewer, "\n")))) continue;
      lines = std::move(fewer);
      end -= count - 1;
    }
  }
}

}  // namespace wavediff::triage

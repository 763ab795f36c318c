// Copies C++ files into a folder with each condition wrapped in a call of Forced, and lists those
// in sites.cc. A condition is an operand of && or ||, or else what an `if` or a `?` tests. It rests
// on the spaces that clang-format puts around operators.
//
//   instrument FOLDER FILE...
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "glsl/lexer.h"

namespace wavediff::mutants {
namespace {

constexpr std::string_view kHeader = "#include \"tests/benchmarks/mutants/switch.h\"\n";

class Instrumenter {
 public:
  explicit Instrumenter(std::string_view source)
      : source_(source), tokens_(glsl::Tokenize(source)) {}

  std::string Run(std::string_view file, std::vector<std::string>& sites) const {
    std::multimap<size_t, std::string> insertions;
    for (const auto& [first, last] : Conditions()) {
      const std::string_view text(tokens_[first].text.begin(), tokens_[last].text.end());
      // Those are the planted faults.
      if (text.find("Fault::") != std::string_view::npos) continue;
      const size_t start = text.data() - source_.data();
      insertions.emplace(start, fmt::format("::wavediff::mutants::Forced({}, !!(", sites.size()));
      insertions.emplace(start + text.size(), "))");
      std::string line;
      for (const std::string_view part : base::SplitLines(text))
        line.append(line.empty() ? "" : " ").append(base::Trim(part));
      sites.push_back(fmt::format("{{\"{}\", {}, R\"~({})~\"}},\n", file,
                                  1 + std::ranges::count(source_.substr(0, start), '\n'), line));
    }
    std::string out(kHeader);
    size_t done = 0;
    for (const auto& [at, text] : insertions) {
      out.append(source_.substr(done, at - done)).append(text);
      done = at;
    }
    return out.append(source_.substr(done));
  }

 private:
  // The first and the last token. An outer one comes before those inside it.
  using Extent = std::pair<size_t, size_t>;

  bool Is(size_t i, std::initializer_list<std::string_view> texts) const {
    return std::ranges::count(texts, tokens_[i].text) != 0;
  }
  bool IsInfix(size_t i, std::initializer_list<std::string_view> texts) const {
    return Is(i, texts) && *(tokens_[i].text.data() - 1) == ' ';
  }
  bool EndsOperand(size_t i) const {
    return Is(i, {",", ";", "return"}) ||
           IsInfix(i, {"&&", "||", "?", ":", "=", "|=", "&=", "+=", "-="});
  }

  // The furthest token of the operand that starts at `i`, going by `step`.
  size_t Reach(size_t i, int step) const {
    for (int depth = 0;; i += step) {
      depth += step * ((Is(i, {"(", "[", "{"}) ? 1 : 0) - (Is(i, {")", "]", "}"}) ? 1 : 0));
      if (depth < 0 || (depth == 0 && EndsOperand(i))) return i - step;
    }
  }

  std::vector<Extent> Conditions() const {
    std::set<Extent> found;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (IsInfix(i, {"&&", "||", "?"})) found.emplace(Reach(i - 1, -1), i - 1);
      if (IsInfix(i, {"&&", "||"})) found.emplace(i + 1, Reach(i + 1, 1));
      if (Is(i, {"if"}) && Is(i + 1, {"("}) && Is(Reach(i + 2, 1) + 1, {")"}))
        found.emplace(i + 2, Reach(i + 2, 1));
    }
    std::vector<Extent> extents(found.begin(), found.end());
    std::ranges::sort(extents, {},
                      [](const Extent& each) { return Extent(each.first, ~each.second); });
    return extents;
  }

  std::string_view source_;
  std::vector<glsl::Token> tokens_;
};

void Run(const std::string& folder, std::span<char*> paths) {
  std::vector<std::string> sites;
  for (const std::string path : paths) {
    const std::string source = base::ReadTextFile(path);
    const std::string_view name = base::BaseName(path);
    base::WriteInPlace(fmt::format("{}/{}", folder, name), Instrumenter(source).Run(name, sites));
  }
  std::string table;
  for (const std::string& site : sites) table += site;
  base::WriteInPlace(
      folder + "/sites.cc",
      fmt::format("{}std::span<const wavediff::mutants::Site> wavediff::mutants::AllSites() {{\n"
                  "static constexpr Site kSites[] = {{\n{}}};\n"
                  "static_assert(2 * std::size(kSites) <= kMostMutants);\nreturn kSites;\n}}\n",
                  kHeader, table));
}

}  // namespace
}  // namespace wavediff::mutants

int main(int count, char** words) try {
  if (count < 2) throw std::invalid_argument("usage: instrument FOLDER FILE...");
  wavediff::mutants::Run(words[1], {words + 2, words + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 2;
}

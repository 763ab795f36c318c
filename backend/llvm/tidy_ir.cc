#include "backend/llvm/tidy_ir.h"

#include <fmt/ranges.h>

#include <cctype>
#include <vector>

#include "base/text.h"

namespace wavediff::backend::llvm {
namespace {

size_t CountUses(std::string_view text, std::string_view name) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(name, at)) != text.npos;) {
    at += name.size();
    const unsigned char next = at < text.size() ? text[at] : ' ';
    count += std::isalnum(next) == 0 && next != '_' && next != '.' ? 1 : 0;
  }
  return count;
}

}  // namespace

std::string WithoutClutter(std::string_view module) {
  std::vector<std::string_view> lines;
  for (std::string_view line : base::SplitLines(module)) {
    if (line.find('"') == line.npos) line = line.substr(0, line.find(';'));
    if (line.starts_with("declare ")) line = line.substr(0, line.rfind(')') + 1);
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    if (!line.empty() && !line.starts_with(';') && !line.starts_with("source_filename") &&
        !line.starts_with("target "))
      lines.push_back(line);
  }
  const std::string kept = fmt::to_string(fmt::join(lines, "\n"));
  std::string text;
  for (const std::string_view line : lines) {
    const bool is_node = line.starts_with('!') || line.starts_with("attributes ");
    const std::string_view name = base::SplitWords(line)[line.starts_with("attributes ") ? 1 : 0];
    if (is_node && CountUses(kept, name) == 1) continue;
    text.append(line).append(line == "}" ? "\n\n" : "\n");
  }
  return text;
}

std::string WithoutUnusedArguments(std::string_view module) {
  std::string text;
  for (const std::string_view line : base::SplitLines(module)) {
    const size_t open = line.starts_with("define ") ? line.find('(', line.find('@')) : line.npos;
    const size_t close = line.find(')', line.rfind('%'));
    if (open == line.npos || close == line.npos) {
      text.append(line).append("\n");
      continue;
    }
    std::string_view body = module.substr(line.data() - module.data());
    body = body.substr(0, body.find("\n}"));
    std::vector<std::string_view> used;
    for (size_t start = open + 1; start < close;) {
      const size_t name = line.find('%', start);
      const size_t end = line.find_first_of(",)", name);
      if (CountUses(body, line.substr(name, end - name)) > 1)
        used.push_back(base::Trim(line.substr(start, end - start)));
      start = end + 1;
    }
    text += fmt::format("{}{}{}\n", line.substr(0, open + 1), fmt::join(used, ", "),
                        line.substr(close));
  }
  return text;
}

}  // namespace wavediff::backend::llvm

#include "backend/llvm/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>

#include "base/text.h"

namespace wavediff::backend::llvm {
namespace {

constexpr size_t kMaxMessageLines = 6;
constexpr size_t kMaxMessageLineLength = 300;

}  // namespace

std::string Gist(std::string_view errors) {
  static constexpr std::array<std::string_view, 8> kNoise = {
      "BISECT: ", "PLEASE ", "Stack dump", "0.\t", "1.\t", "#", "warning:", "0  "};
  std::string gist;
  size_t lines = 0;
  for (std::string_view line : base::SplitLines(errors)) {
    line = base::Trim(line);
    if (line.starts_with("Stack dump without") || lines == kMaxMessageLines) break;
    const auto starts = [&](std::string_view noise) { return line.starts_with(noise); };
    if (line.empty() || std::ranges::any_of(kNoise, starts)) continue;
    if (line.substr(1).starts_with(".\t")) line.remove_prefix(3);
    // A diagnostic begins with the function's whole signature.
    if (const size_t end = line.rfind("): "); line.find(" in function ") < end && end != line.npos)
      line.remove_prefix(end + 3);
    // The verifier gives a block's address in llc's heap, which differs from run to run.
    if (line.starts_with("- basic block: ")) line = line.substr(0, line.find(" (0x"));
    if (gist.ends_with(line)) continue;
    gist.append(lines++ == 0 ? "" : "\n").append(line.substr(0, kMaxMessageLineLength));
  }
  return gist;
}

std::string Complaint(std::string_view tool, const base::ProgramResult& run) {
  const std::string gist = Gist(run.errors);
  return fmt::format("{} stopped ({}){}{}", tool, run.how, gist.empty() ? "" : ": ", gist);
}

base::BadInput ErrorInInput(std::string_view tool, const base::ProgramResult& run) {
  constexpr std::string_view kPlace = "<stdin>:";
  constexpr std::string_view kError = " error: ";
  const std::string_view errors = run.errors;
  const size_t place = errors.find(kPlace);
  const size_t cause = errors.find(kError, place);
  if (cause == errors.npos) return {0, Complaint(tool, run)};
  uint32_t line = 0;
  std::from_chars(errors.begin() + place + kPlace.size(), errors.end(), line);
  const std::string_view rest = errors.substr(cause + kError.size());
  return {line, std::string(rest.substr(0, rest.find('\n')))};
}

std::string VersionIn(std::string_view banner) {
  constexpr std::string_view kLead = "LLVM version ";
  const size_t at = banner.find(kLead);
  if (at == std::string_view::npos) return "unknown";
  banner.remove_prefix(at + kLead.size());
  return std::string(banner.substr(0, banner.find_first_of(" \t\r\n")));
}

bool RejectsInput(std::string_view errors) {
  return std::ranges::any_of(base::SplitLines(errors), [](std::string_view line) {
    const auto has = [line](std::string_view words) { return line.find(words) != line.npos; };
    // The parser gives a line and a column first. So does the assembler, for inline assembly.
    const size_t error = line.rfind(": error: ");
    const bool has_place = error != line.npos && error > 0 &&
                           std::isdigit(static_cast<unsigned char>(line[error - 1])) != 0 &&
                           line.find(':') < error;
    return (has_place && !has("<inline asm>")) || has("input module cannot be verified") ||
           has("input module is broken") || has("unknown intrinsic");
  });
}

bool IgnoresChip(std::string_view errors, std::string_view chip) {
  return errors.find(fmt::format("'{}' is not a recognized processor", chip)) != errors.npos;
}

std::optional<uint64_t> StackLimitIn(std::string_view errors) {
  constexpr std::string_view kLead = "exceeds limit (";
  const size_t at = errors.find(kLead, errors.find("stack frame size"));
  if (at == std::string_view::npos) return std::nullopt;
  uint64_t limit = 0;
  std::from_chars(errors.begin() + at + kLead.size(), errors.end(), limit);
  return limit;
}

}  // namespace wavediff::backend::llvm

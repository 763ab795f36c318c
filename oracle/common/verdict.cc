#include "oracle/common/verdict.h"

#include <algorithm>
#include <array>

namespace wavediff::oracle {
namespace {

constexpr std::array<std::string_view, 13> kVerdictNames = {"agree",
                                                            "output-mismatch",
                                                            "derivative-mismatch",
                                                            "exec-mask-mismatch",
                                                            "missing-wait",
                                                            "hazard",
                                                            "bad-access",
                                                            "invalid-code",
                                                            "compiler-crash",
                                                            "hang",
                                                            "inconclusive",
                                                            "unsupported",
                                                            "error"};
constexpr std::array<std::string_view, 6> kSuspectNames = {
    "wqm", "waitcnt", "uniform-load", "control-flow", "hazard", "other"};

template <typename Enum, size_t kCount>
std::optional<Enum> Named(const std::array<std::string_view, kCount>& names,
                          std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

std::string_view Name(Verdict verdict) { return kVerdictNames[static_cast<size_t>(verdict)]; }
std::string_view Name(Suspect suspect) { return kSuspectNames[static_cast<size_t>(suspect)]; }

std::optional<Verdict> VerdictNamed(std::string_view name) {
  return Named<Verdict>(kVerdictNames, name);
}
std::optional<Suspect> SuspectNamed(std::string_view name) {
  return Named<Suspect>(kSuspectNames, name);
}

}  // namespace wavediff::oracle

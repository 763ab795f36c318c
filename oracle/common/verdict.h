#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace wavediff::oracle {

enum class Verdict : uint8_t {
  kAgree,
  kOutputMismatch,
  kDerivativeMismatch,
  kExecMaskMismatch,
  kMissingWait,
  kHazard,
  kBadAccess,
  kInvalidCode,
  kCompilerCrash,
  kHang,
  kInconclusive,
  kUnsupported,
  kError,  // wavediff itself failed.
};

// The kind of compiler bug that the evidence points at.
enum class Suspect : uint8_t { kWqm, kWaitcnt, kUniformLoad, kControlFlow, kHazard, kOther };

constexpr bool IsFinding(Verdict verdict) {
  return verdict != Verdict::kAgree && verdict != Verdict::kInconclusive &&
         verdict != Verdict::kUnsupported && verdict != Verdict::kError;
}

constexpr bool IsDecided(Verdict verdict) {
  return verdict == Verdict::kAgree || IsFinding(verdict);
}

std::string_view Name(Verdict verdict);
std::string_view Name(Suspect suspect);
std::optional<Verdict> VerdictNamed(std::string_view name);
std::optional<Suspect> SuspectNamed(std::string_view name);

}  // namespace wavediff::oracle

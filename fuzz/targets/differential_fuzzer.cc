// The whole loop as a libFuzzer target, guided by coverage of the builtin back end.
//
// WAVEDIFF_CHIP and WAVEDIFF_FAULT in the environment act as --chip and --fault do.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/errors.h"
#include "base/text.h"
#include "check/checker.h"
#include "check/finding.h"
#include "fuzz/campaign/case_source.h"
#include "fuzz/targets/bytes.h"

namespace wavediff::fuzz {
namespace {

using oracle::Suspect;
using oracle::Verdict;

std::string_view Setting(const char* name, std::string_view fallback) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

struct Target {
  backend::Faults faults = check::FaultsNamed(Setting("WAVEDIFF_FAULT", "none"));
  CaseSource source{{.chips = check::ChipsNamed(Setting("WAVEDIFF_CHIP", "all"))}};
};

const Target& TheTarget() {
  static const Target target;
  return target;
}

// ClusterFuzz groups crashes by the names of the top frames of their stacks, with template
// arguments removed. So each suspect and each verdict aborts through a function of its own.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WAVEDIFF_FRAME(name) \
  [[clang::optnone, clang::noinline]] void name(void (*next)()) { next(); }
#define WAVEDIFF_TOP_FRAME(name) \
  [[clang::optnone, clang::noinline]] void name() { std::abort(); }
// NOLINTEND(bugprone-macro-parentheses)
WAVEDIFF_TOP_FRAME(SuspectWqm)
WAVEDIFF_TOP_FRAME(SuspectWaitcnt)
WAVEDIFF_TOP_FRAME(SuspectUniformLoad)
WAVEDIFF_TOP_FRAME(SuspectControlFlow)
WAVEDIFF_TOP_FRAME(SuspectHazard)
WAVEDIFF_TOP_FRAME(SuspectOther)
WAVEDIFF_FRAME(FoundOutputMismatch)
WAVEDIFF_FRAME(FoundDerivativeMismatch)
WAVEDIFF_FRAME(FoundExecMaskMismatch)
WAVEDIFF_FRAME(FoundMissingWait)
WAVEDIFF_FRAME(FoundHazard)
WAVEDIFF_FRAME(FoundBadAccess)
WAVEDIFF_FRAME(FoundInvalidCode)
WAVEDIFF_FRAME(FoundCompilerCrash)
WAVEDIFF_FRAME(FoundHang)

void Abort(const oracle::Judgement& judgement) {
  // In the order of the enums.
  constexpr std::array kSuspects = {SuspectWqm,         SuspectWaitcnt, SuspectUniformLoad,
                                    SuspectControlFlow, SuspectHazard,  SuspectOther};
  constexpr std::array kVerdicts = {FoundOutputMismatch,
                                    FoundDerivativeMismatch,
                                    FoundExecMaskMismatch,
                                    FoundMissingWait,
                                    FoundHazard,
                                    FoundBadAccess,
                                    FoundInvalidCode,
                                    FoundCompilerCrash,
                                    FoundHang};
  static_assert(static_cast<size_t>(Verdict::kHang) == kVerdicts.size());
  static_assert(static_cast<size_t>(Suspect::kOther) + 1 == kSuspects.size());
  kVerdicts[static_cast<size_t>(judgement.verdict) - 1](
      kSuspects[static_cast<size_t>(judgement.suspect)]);
}

int Test(std::string_view bytes) {
  check::Task task{.request = {.faults = TheTarget().faults}};
  try {
    task.request.text = base::CleanText(bytes);
  } catch (const base::BadInput&) {
    return -1;
  }
  task.request.chips = TheTarget().source.ChipsOf(task.request.text);
  if (task.request.chips.empty()) return -1;
  base::Watchdog no_limits;
  const check::CaseReport report = check::Checker().Check(task, no_limits);
  for (const check::ChipResult& result : report.results) {
    const oracle::Judgement& judgement = result.judgement;
    if (!oracle::IsFinding(judgement.verdict)) continue;
    std::fprintf(stderr, "%s\nwavediff finding: %s/%s/%s\n",
                 check::Describe("input", task.request.text, result).c_str(),
                 std::string(Name(judgement.verdict)).c_str(),
                 std::string(Name(judgement.suspect)).c_str(), judgement.rule.c_str());
    Abort(judgement);
  }
  return report.refusal ? -1 : 0;
}

// A case that does not fit would be cut short, and so useless; what is there stays.
size_t Deliver(const std::string& text, uint8_t* out, size_t size, size_t max_size) {
  return text.size() <= max_size ? text.copy(reinterpret_cast<char*>(out), max_size) : size;
}

}  // namespace

// By default libFuzzer would allow 4,096 bytes at most. Flags that come later override these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** words) {
  try {
    TheTarget();
  } catch (const base::BadInput& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    std::exit(2);
  }
  static std::string max_length = "-max_len=" + std::to_string(kMaxCaseBytes);
  static std::vector<char*> arguments(*words, *words + *count + 1);
  arguments.insert(arguments.begin() + 1, max_length.data());
  ++*count;
  *words = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return Test(TextOf(data, size));
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  return Deliver(TheTarget().source.Mutate(TextOf(data, size), seed), data,
                 std::min(size, max_size), max_size);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                            const uint8_t* second, size_t second_size, uint8_t* out,
                                            size_t max_size, unsigned seed) {
  return Deliver(
      TheTarget().source.CrossOver(TextOf(first, first_size), TextOf(second, second_size), seed),
      out, 0, max_size);
}

}  // namespace wavediff::fuzz

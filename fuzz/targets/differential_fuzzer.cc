// The whole loop as a libFuzzer target. It is guided by the coverage of the builtin back end, or by
// the features of an outside compiler's code. docs/campaigns.md lists its variables.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <limits>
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

[[gnu::section("__libfuzzer_extra_counters")]] std::array<
    uint8_t, std::numeric_limits<check::CodeFeature>::max() + 1> code_counters;

std::string Setting(const char* name, const char* fallback = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

[[noreturn]] void Quit(const std::string& cause) {
  std::fprintf(stderr, "error: %s\n", cause.c_str());
  std::_Exit(2);
}

backend::CompilerChoice ChoiceOfEnvironment() {
  backend::CompilerChoice choice{.name = Setting("WAVEDIFF_COMPILER")};
  for (const backend::Driver* driver : backend::AllDrivers()) {
    std::string variable = "WAVEDIFF_" + std::string(driver->tool);
    std::ranges::transform(variable, variable.begin(), toupper);
    const std::string path = Setting(variable.c_str());
    if (path.empty()) continue;
    if (!choice.name.empty() && choice.name != driver->name)
      throw base::BadInput(0, variable + " cannot go with the compiler " + choice.name);
    choice = {.name = std::string(driver->name), .path = path};
  }
  if (choice.name.empty()) choice = {};
  choice.name = DriverOf(choice).name;
  const std::string arguments = Setting("WAVEDIFF_COMPILER_ARGS");
  for (const std::string_view word : base::SplitWords(arguments))
    choice.arguments.emplace_back(word);
  choice.base_path = Setting("WAVEDIFF_BASE");
  if (DriverOf(choice).traits.is_linked_in && (!choice.base_path.empty() || !arguments.empty()))
    throw base::BadInput(0, "the builtin compiler has no base and no arguments");
  return choice;
}

class Target {
 public:
  const CaseSource& source() const { return source_; }

  // Ends the process if the compiler is unusable.
  check::CaseReport Check(const std::string& text) {
    const check::Task task{.compiler = selection_.Choice(),
                           .request = {.text = text,
                                       .chips = source_.ChipsOf(text),
                                       .faults = *selection_.faults,
                                       .extras = {.code_features = is_outside_}}};
    if (task.request.chips.empty()) return {.refusal = check::Refusal()};
    base::Watchdog no_limits;
    check::CaseReport report = checker_.Check(task, no_limits);
    if (report.refusal && report.refusal->blames_compiler) Quit(report.refusal->cause);
    return report;
  }

 private:
  static check::Checker MakeChecker() {
    const std::string list = Setting("WAVEDIFF_KNOWN");
    return check::Checker(list.empty() ? std::vector<check::KnownFinding>()
                                       : check::ReadKnownFindings(list));
  }

  CaseSource MakeSource() {
    selection_.RequireFaultFits();
    const backend::CompilerChoice choice = selection_.Choice();
    const check::Chips chips = checker_.ChipsKnownTo(
        choice, selection_.ChipsToRun(),
        [](const std::string& warning) { std::fprintf(stderr, "warning: %s\n", warning.c_str()); });
    return CaseSource(
        {.compiler = &DriverOf(choice), .chips = chips, .build = &checker_.CompilerFor(choice)});
  }

  check::Selection selection_ = {.chips = check::ChipsNamed(Setting("WAVEDIFF_CHIP", "all")),
                                 .compiler = ChoiceOfEnvironment(),
                                 .faults = check::FaultsNamed(Setting("WAVEDIFF_FAULT", "none"))};
  bool is_outside_ = !DriverOf(selection_.Choice()).traits.is_linked_in;
  check::Checker checker_ = MakeChecker();
  CaseSource source_ = MakeSource();
};

Target& TheTarget() {
  static Target target;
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
  std::string text;
  try {
    text = base::CleanText(bytes);
  } catch (const base::BadInput&) {
    return -1;
  }
  const check::CaseReport report = TheTarget().Check(text);
  bool has_old_bug = false;  // Its mutants would mostly have that too, so it is not kept.
  for (const check::ChipResult& result : report.results) {
    const oracle::Judgement& judgement = result.judgement;
    has_old_bug |= oracle::IsFinding(judgement.verdict);
    for (const check::CodeFeature feature : result.code_features) code_counters[feature] = 1;
    if (!result.IsNew()) continue;
    std::fprintf(stderr, "%s\nwavediff finding: %s/%s/%s\n",
                 check::Describe("input", text, result).c_str(),
                 std::string(Name(judgement.verdict)).c_str(),
                 std::string(Name(judgement.suspect)).c_str(), judgement.rule.c_str());
    Abort(judgement);
  }
  return report.refusal || has_old_bug ? -1 : 0;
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
    Quit(error.what());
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
  return Deliver(TheTarget().source().Mutate(TextOf(data, size), seed), data,
                 std::min(size, max_size), max_size);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                            const uint8_t* second, size_t second_size, uint8_t* out,
                                            size_t max_size, unsigned seed) {
  return Deliver(
      TheTarget().source().CrossOver(TextOf(first, first_size), TextOf(second, second_size), seed),
      out, 0, max_size);
}

}  // namespace wavediff::fuzz

// Experiments on the compiler: which of its changes cure a finding, and which pass is at fault.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/check.h"

namespace wavediff::check {

// How a pass was found. The first four name a culprit. The last two only show that the finding
// needs the pass, which may do no more than set off a bug elsewhere.
enum class How : uint8_t { kNotFound, kCrash, kVerifier, kDump, kDuty, kBisect, kSwitch };
std::string_view Name(How how);

struct Blame {
  std::string pass;  // Empty if none was found.
  How how = How::kNotFound;
  std::string reason;                   // A clause that says what was seen of the pass.
  std::string trigger = {};             // Another pass, without which the finding goes away too.
  std::vector<std::string> cures = {};  // The machine's first, as "machine:RULE".
  std::string side = {};  // A sentence on whether the front end or the back end is at fault.
  void Fields(auto& visit) { visit(pass, how, reason, trigger, cures, side); }
};

// Then the rule is its cause, and no experiment on the machine is needed.
bool BreaksRule(oracle::Verdict verdict);

// A few lines: the pass, how sure it is, and the cures.
std::string Describe(const Blame& blame);

// Any compiler offers these two besides its own.
inline constexpr std::string_view kNoRegisterLimit = "no-register-limit";
inline constexpr std::string_view kNoParts = "no-parts";

// A bug of the first level alone, which has its own register allocator, is cured by the second.
inline constexpr std::string_view kUnoptimised = "-O0";
inline constexpr std::string_view kOptimised = "-O2";

// Works in the calling process, and runs nothing twice.
class Investigation {
 public:
  // `found` is what the request gave.
  Investigation(const backend::Driver& driver, Compiler& compiler, CheckRequest request,
                ChipResult found, base::Watchdog& watchdog);

  // Whether the case agrees with all of these at once.
  bool IsCuredBy(const std::vector<std::string>& experiments);
  // Without `trigger` and `cures`, which take most of the time.
  const Blame& Pass();
  Blame Everything();
  // As much as an entry of a known list has.
  Blame ForEntry();

  // With its listing.
  const ChipResult& Rerun();
  const CompileJob& job() const { return job_; }
  std::string SecondOpinion() { return compiler_.SecondOpinion(job_); }
  std::string Ir() { return compiler_.PrintIr(job_); }

 private:
  std::optional<ChipResult> Run(const backend::Tweaks& tweaks, bool with_listing = false);
  bool IsCrash() const { return found_.judgement.CompilerFailed(); }
  const std::string& Bisect();
  std::optional<Blame> FromDumps();
  Blame FindPass();
  std::string FindSide();

  const backend::Driver& driver_;
  Compiler& compiler_;
  CheckRequest request_;
  ChipResult found_;
  base::Watchdog& watchdog_;
  shader::CaseHeader header_;
  shader::Module module_;
  CompileJob job_;
  std::map<std::vector<std::string>, bool> cures_;
  std::optional<std::string> bisected_;
  std::optional<Blame> pass_;
};

}  // namespace wavediff::check

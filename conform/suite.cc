#include "conform/suite.h"

#include <fmt/format.h>

#include <chrono>

#include "base/errors.h"
#include "base/files.h"
#include "base/message.h"
#include "base/text.h"
#include "base/worker.h"
#include "check/finding.h"
#include "conform/runner.h"
#include "conform/script/limits.h"

namespace wavediff::conform {
namespace {

struct Answer {
  Outcome outcome;
  double seconds = 0;
  void Fields(auto& visit) { visit(outcome, seconds); }
};

Outcome RunFile(const std::string& path, const Target& target, bool wants_png,
                base::Watchdog& watchdog) {
  try {
    if (base::IsFolder(path)) throw base::BadInput(0, "there is no script in this folder");
    return RunScript({base::ReadTextFile(path, kMaxScriptBytes), path, target, wants_png},
                     watchdog);
  } catch (const base::BadInput& error) {
    return {.result = Result::kError, .line = error.line(), .message = error.what()};
  }
}

// A script that takes glslang or an oracle past a limit is too large.
Outcome OutcomeOf(const base::Death& death) {
  if (death.cause == base::DeathCause::kKilled)
    return {.result = Result::kBroken, .message = Describe(death)};
  if (death.phase == base::Phase::kCompiler || death.phase == base::Phase::kDevice) {
    const auto verdict = death.cause == base::DeathCause::kTime ? oracle::Verdict::kHang
                                                                : oracle::Verdict::kCompilerCrash;
    return {.result = Result::kFail,
            .message = fmt::format("{}: {}", oracle::Name(verdict), Describe(death))};
  }
  const bool bad_input =
      death.phase == base::Phase::kFrontend || death.cause != base::DeathCause::kCrash;
  return {.result = bad_input ? Result::kError : Result::kBroken, .message = Describe(death)};
}

}  // namespace

std::string Record::Place() const {
  return outcome.line == 0 ? file : fmt::format("{}:{}", file, outcome.line);
}

std::string_view NameOf(const Target& target) {
  if (target.gpu != nullptr) return kDeviceName;
  return target.chip != nullptr ? target.chip->name : kReferenceName;
}

std::string LabelOf(const Target& target) {
  return target.chip != nullptr ? check::NameOf(isa::Target{target.chip, target.wave_size})
                                : std::string(NameOf(target));
}

void RunSuite(const Suite& suite, const std::function<void(Record)>& done) {
  const auto file = [&](size_t run) -> const std::string& {
    return suite.files[run / suite.targets.size()];
  };
  const auto target = [&](size_t run) -> const Target& {
    return suite.targets[run % suite.targets.size()];
  };
  const auto work = [&](size_t run, base::Watchdog& watchdog) {
    const auto start = std::chrono::steady_clock::now();
    Outcome outcome = RunFile(file(run), target(run), suite.wants_png, watchdog);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    return base::Pack(Answer{std::move(outcome), elapsed.count()});
  };
  base::RunInWorkers(suite.files.size() * suite.targets.size(), suite.jobs, work,
                     [&](size_t run, const base::Reply& reply) {
                       const auto* death = std::get_if<base::Death>(&reply);
                       Answer answer = death != nullptr
                                           ? Answer{OutcomeOf(*death)}
                                           : base::Unpack<Answer>(std::get<std::string>(reply));
                       const std::string_view chip = NameOf(target(run));
                       done({file(run), chip, LabelOf(target(run)), std::move(answer.outcome),
                             answer.seconds, suite.known_failures.Has(file(run), chip)});
                     });
}

}  // namespace wavediff::conform

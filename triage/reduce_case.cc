#include "triage/reduce_case.h"

#include <algorithm>
#include <chrono>
#include <map>

#include "base/errors.h"
#include "base/text.h"
#include "check/finding.h"
#include "shader/source/files.h"
#include "triage/reducer/source_reducer.h"

namespace wavediff::triage {
namespace {

using check::ChipResult;
using oracle::Verdict;
using shader::CaseHeader;
using shader::LaneMask;
using Clock = std::chrono::steady_clock;

// A smaller shader often fails only on other inputs, so a second pass tries this many sets.
constexpr uint64_t kSetsInSecondPass = 6;

// The ways in which code that the chip accepts can compute the wrong thing.
bool IsWrongRun(Verdict verdict) {
  return verdict == Verdict::kOutputMismatch || verdict == Verdict::kDerivativeMismatch ||
         verdict == Verdict::kExecMaskMismatch || verdict == Verdict::kBadAccess ||
         verdict == Verdict::kHang;
}

class CaseReducer {
 public:
  CaseReducer(check::IsolatedChecker& checker, const check::Task& task,
              const check::CaseReport& report, const ReductionPlan& plan)
      : checker_(checker),
        plan_(plan),
        task_(task),
        header_(check::ResolveHeader(task.request)),
        source_(shader::WithoutHeader(shader::WithoutOrigins(task.request.text))),
        found_(*FirstFinding(report)),
        known_(found_.known),
        definedness_(report.definedness),
        deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                     std::chrono::duration<double>(plan.seconds))) {
    task_.request.AimAt(found_.target());
    task_.request.overrides = {};
    task_.request.extras = {.second_opinion = false, .tries_compiler = false};
    // Without its verifiers the builtin compiler is quicker, unless they are what objects.
    task_.request.verify = found_.judgement.verdict == Verdict::kCompilerCrash;
    header_.inputs.sets = {found_.inputs};
  }

  Reduction Reduce(check::Compiler& compiler) {
    const backend::Traits& traits = DriverOf(task_.compiler).traits;
    const bool batches = !traits.is_linked_in && !traits.takes_spirv;
    DropOptions();
    ShrinkSource(1, batches);
    DropOptions();
    ShrinkSource(kSetsInSecondPass, batches);
    DropOptions();
    if (plan_.may_change_rule) SeekBetterChip();
    ShrinkLaunch();
    task_.request.text = shader::WithHeader(header_, source_);
    return {check::FindingText(task_, compiler, found_), found_, attempts_};
  }

 private:
  bool OutOfTime() const { return Clock::now() > deadline_; }

  std::optional<check::CaseReport> Run(const CaseHeader& header, const std::string& source) {
    ++attempts_;
    task_.request.text = shader::WithHeader(header, source);
    const auto foreseen = foreseen_.extract(task_.request.text);
    check::CaseReport report = foreseen ? std::move(foreseen.mapped()) : checker_.Check(task_);
    const ChipResult* result = FirstFinding(report);
    if (result == nullptr || !FailsAlike(*result)) return std::nullopt;
    if (plan_.observe) plan_.observe(*result);
    return report;
  }

  // Starting an outside compiler costs more than compiling a small shader.
  void Foresee(std::vector<std::string> cases) {
    std::vector<check::CheckRequest> requests(cases.size(), task_.request);
    for (size_t i = 0; i < cases.size(); ++i) requests[i].text = cases[i];
    std::vector<check::CaseReport> reports =
        checker_.CheckTogether(task_.compiler, std::move(requests));
    foreseen_.clear();
    for (size_t i = 0; i < reports.size(); ++i) foreseen_[cases[i]] = std::move(reports[i]);
  }

  bool FailsAlike(const ChipResult& result) const {
    const auto kind = [](const oracle::Judgement& judgement) {
      return std::tie(judgement.verdict, judgement.suspect, judgement.rule);
    };
    if (!result.known.empty() && result.known != known_) return false;
    if (kind(result.judgement) == kind(found_.judgement)) return true;
    // Where the compiler itself failed, the rule is its message and no guess.
    if (!plan_.may_change_rule || result.judgement.CompilerFailed() ||
        found_.judgement.CompilerFailed())
      return false;
    const Verdict before = found_.judgement.verdict;
    const Verdict now = result.judgement.verdict;
    return now == before ||
           (IsWrongRun(now) && (IsWrongRun(before) || before == Verdict::kInvalidCode));
  }

  // A wrong encoding is one chip's wrong value and the next one's invalid code. So such a case ends
  // on the first chip of its family that rejects the code, if one does.
  void SeekBetterChip() {
    if (!found_.judgement.is_unexplained && found_.judgement.verdict != Verdict::kInvalidCode)
      return;
    check::Task task = task_;
    task.request.text = shader::WithHeader(header_, source_);
    for (const isa::Chip& chip : isa::AllChips()) {
      if (chip.group != found_.chip->group || OutOfTime()) continue;
      if (!isa::Target{&chip, found_.wave_size}.Exists()) continue;
      task.request.chips = {&chip};
      const check::CaseReport report = checker_.Check(task);
      const ChipResult* result = FirstFinding(report);
      if (result == nullptr || result->judgement.verdict != Verdict::kInvalidCode ||
          !result->known.empty())
        continue;
      found_ = *result;
      task_.request.chips = {&chip};
      return;
    }
  }

  // Takes the candidate, with the set of inputs that showed the failure, if it fails in the same
  // way.
  bool Try(CaseHeader header, const std::string& source) {
    std::optional<check::CaseReport> report = OutOfTime() ? std::nullopt : Run(header, source);
    if (report && header.inputs.sets.size() > 1) {
      header.inputs.sets = {FirstFinding(*report)->inputs};
      if (report->definedness < definedness_) report = Run(header, source);
    }
    if (!report || report->definedness < definedness_) return false;
    header_ = std::move(header);
    source_ = source;
    found_ = *FirstFinding(*report);
    return true;
  }

  template <typename Edit>
  bool TryHeader(const Edit& edit) {
    CaseHeader header = header_;
    edit(header);
    return shader::WithHeader(header, "") != shader::WithHeader(header_, "") &&
           Try(header, source_);
  }

  void DropOptions() {
    TryHeader([](CaseHeader& header) { header.state.polygon_stipple = false; });
    TryHeader([](CaseHeader& header) { header.state.force_per_sample = false; });
    TryHeader([](CaseHeader& header) { header.state.centroid_flag = false; });
    TryHeader([](CaseHeader& header) { header.parts = false; });
    TryHeader([](CaseHeader& header) { header.register_limit = 0; });
    // Pressure on the registers then takes fewer values.
    if (header_.register_limit != 0)
      TryHeader([](CaseHeader& header) { header.register_limit = backend::kMinRegisterLimit; });
    if (DriverOf(task_.compiler).traits.has_spellings)
      TryHeader([](CaseHeader& header) { header.spelling = 0; });
    TryHeader([](CaseHeader& header) { header.inputs.samplers.clear(); });
    for (auto i = std::ssize(header_.inputs.values) - 1; i >= 0; --i) {
      TryHeader([i](CaseHeader& header) {
        header.inputs.values.erase(header.inputs.values.begin() + i);
      });
    }
  }

  void ShrinkSource(uint64_t sets, bool batches) {
    const auto with_sets = [&] {
      CaseHeader header = header_;
      const shader::InputSet first = header.inputs.sets.front();
      for (uint64_t seed = 1; seed < sets; ++seed)
        header.inputs.sets.push_back({first.pattern, seed});
      return header;
    };
    const auto still_fails = [&](const std::string& candidate) {
      return Try(with_sets(), candidate);
    };
    ReduceOptions options{.should_stop = [this] { return OutOfTime(); }};
    if (batches) {
      options.foresee = [&](std::vector<std::string> candidates) {
        for (std::string& candidate : candidates)
          candidate = shader::WithHeader(with_sets(), candidate);
        Foresee(std::move(candidates));
      };
    }
    // Try keeps the last candidate that failed, together with the inputs that it needs.
    const std::string start = source_;
    const CaseHeader start_header = header_;
    const ChipResult start_result = found_;
    if (header_.language == shader::Language::kGlsl) {
      ReduceShader(start, header_.stage, still_fails, options);
    } else {
      (header_.language == shader::Language::kHlsl ? ReduceLines : ReduceSpirv)(start, still_fails,
                                                                                options);
    }
    foreseen_.clear();
    // A compiler may treat a shader differently among others.
    const bool holds_alone = !batches || Run(header_, source_);
    if (holds_alone && source_.size() <= start.size()) return;
    source_ = start;
    header_ = start_header;
    found_ = start_result;
    if (!holds_alone) ShrinkSource(sets, false);
  }

  bool TryLive(LaneMask live) {
    return live.Any() && TryHeader([live](CaseHeader& header) { header.inputs.live = live; });
  }

  void ShrinkLaunch() {
    if (header_.stage == shader::Stage::kCompute) {
      TryHeader([](CaseHeader& header) { header.inputs.workgroups = {{1, 1, 1}}; });
      return;
    }
    const auto current = [this] {
      return header_.inputs.live.value_or(found_.live.Any() ? found_.live : ~LaneMask());
    };
    const LaneMask all = current();
    bool is_one_quad = false;
    for (int quad = 0; quad < shader::kMaxQuads && !is_one_quad; ++quad)
      is_one_quad = TryLive(all & LaneMask::Quad(quad));
    for (int quad = shader::kMaxQuads - 1; quad >= 0 && !is_one_quad; --quad) {
      if ((current() & LaneMask::Quad(quad)).Any()) TryLive(current() & ~LaneMask::Quad(quad));
    }
  }

  check::IsolatedChecker& checker_;
  const ReductionPlan& plan_;
  check::Task task_;
  CaseHeader header_;
  std::string source_;
  ChipResult found_;
  const std::string known_;
  std::map<std::string, check::CaseReport> foreseen_;  // By the text of a case.
  oracle::Definedness definedness_;
  Clock::time_point deadline_;
  uint32_t attempts_ = 0;
};

}  // namespace

const ChipResult* FirstFinding(const check::CaseReport& report) {
  const auto found = std::ranges::find_if(report.results, &ChipResult::Fails);
  return found != report.results.end() ? &*found : nullptr;
}

check::Task WithCase(check::Task task, std::string text) {
  task.request.text = std::move(text);
  task.request.overrides = {};
  return task;
}

std::optional<Reduction> ReduceCase(check::Checker& checker, const check::Task& task,
                                    const ReductionPlan& plan) {
  check::Compiler& compiler = checker.CompilerFor(task.compiler);
  check::IsolatedChecker isolated(checker);
  check::Task plain = task;
  plain.request.extras.second_opinion = false;
  check::CaseReport report = isolated.Check(plain);
  if (report.refusal) throw base::BadInput(report.refusal->line, report.refusal->cause);
  const ChipResult* found = FirstFinding(report);
  for (const ChipResult& result : report.results) {
    if (found == nullptr && result.judgement.verdict == Verdict::kError)
      throw OwnFailure(result.judgement.detail);
  }
  if (found == nullptr) return std::nullopt;

  // How defined the shader is counts for the one set of inputs that is kept.
  check::Task narrowed = WithCase(task, check::FindingText(task, compiler, *found));
  narrowed.request.chips.clear();
  narrowed.request.wave_size = found->wave_size;
  report.definedness = isolated.Check(narrowed).definedness;
  return CaseReducer(isolated, check::Narrowed(task, *found), report, plan).Reduce(compiler);
}

size_t CountCodeLines(std::string_view text) {
  return std::ranges::count_if(base::SplitLines(text), [](std::string_view line) {
    line = base::Trim(line);
    return !line.empty() && !line.starts_with("//") && !line.starts_with("; ");
  });
}

}  // namespace wavediff::triage

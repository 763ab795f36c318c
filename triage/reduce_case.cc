#include "triage/reduce_case.h"

#include <algorithm>
#include <chrono>

#include "base/errors.h"
#include "base/text.h"
#include "check/finding.h"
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
        source_(shader::WithoutHeader(task.request.text)),
        found_(*FirstFinding(report)),
        definedness_(report.definedness),
        deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                     std::chrono::duration<double>(plan.seconds))) {
    task_.request.AimAt(found_.target());
    task_.request.overrides = {};
    task_.request.extras = {.listing = plan.may_change_rule || plan.observe != nullptr,
                            .second_opinion = false};
    // Without its verifiers the builtin compiler is quicker, unless they are what objects.
    task_.request.verify = found_.judgement.verdict == Verdict::kCompilerCrash;
    header_.inputs.sets = {found_.inputs};
  }

  Reduction Reduce(check::Compiler& compiler) {
    DropOptions();
    ShrinkSource(1);
    DropOptions();
    ShrinkSource(kSetsInSecondPass);
    DropOptions();
    if (plan_.may_change_rule) SeekBetterChip();
    ShrinkLaunch();
    task_.request.text = shader::WithHeader(header_, source_);
    return {check::FindingText(task_, compiler, found_), found_.judgement, attempts_};
  }

 private:
  bool OutOfTime() const { return Clock::now() > deadline_; }

  std::optional<check::CaseReport> Run(const CaseHeader& header, const std::string& source) {
    ++attempts_;
    task_.request.text = shader::WithHeader(header, source);
    check::CaseReport report = checker_.Check(task_);
    const ChipResult* result = FirstFinding(report);
    const bool fails = result != nullptr && FailsAlike(*result);
    if (plan_.observe && !report.results.empty() &&
        (fails || report.results[0].judgement.verdict == Verdict::kAgree))
      plan_.observe(report.results[0], fails);
    if (!fails) return std::nullopt;
    return report;
  }

  bool FailsAlike(const ChipResult& result) const {
    const auto kind = [](const oracle::Judgement& judgement) {
      return std::tie(judgement.verdict, judgement.suspect, judgement.rule);
    };
    if (result.known != found_.known) return false;
    if (kind(result.judgement) == kind(found_.judgement)) return true;
    // Where the compiler itself failed, the rule is its message and no guess.
    if (!plan_.may_change_rule || result.listing.empty() || found_.listing.empty()) return false;
    const Verdict before = found_.judgement.verdict;
    const Verdict now = result.judgement.verdict;
    return now == before ||
           (IsWrongRun(now) && (IsWrongRun(before) || before == Verdict::kInvalidCode));
  }

  // A wrong encoding is one chip's wrong value and the next one's invalid code. So such a case ends
  // on the first chip of its family that rejects the code, if one does.
  void SeekBetterChip() {
    if (check::HasClue(found_.judgement) && found_.judgement.verdict != Verdict::kInvalidCode)
      return;
    check::Task task = task_;
    task.request.text = shader::WithHeader(header_, source_);
    for (const isa::Chip& chip : isa::AllChips()) {
      if (chip.group != found_.chip->group || OutOfTime()) continue;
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

  void ShrinkSource(uint64_t sets) {
    const auto still_fails = [&](const std::string& candidate) {
      CaseHeader header = header_;
      const shader::InputSet first = header.inputs.sets.front();
      for (uint64_t seed = 1; seed < sets; ++seed)
        header.inputs.sets.push_back({first.pattern, seed});
      return Try(std::move(header), candidate);
    };
    // Try keeps the last candidate that failed, together with the inputs that it needs.
    const std::string start = source_;
    const CaseHeader start_header = header_;
    const ChipResult start_result = found_;
    ReduceShader(start, header_.stage, still_fails,
                 {.should_stop = [this] { return OutOfTime(); }});
    if (source_.size() > start.size()) {
      source_ = start;
      header_ = start_header;
      found_ = start_result;
    }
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
  oracle::Definedness definedness_;
  Clock::time_point deadline_;
  uint32_t attempts_ = 0;
};

}  // namespace

const ChipResult* FirstFinding(const check::CaseReport& report) {
  const auto found = std::ranges::find_if(report.results, &ChipResult::Fails);
  return found != report.results.end() ? &*found : nullptr;
}

std::optional<Reduction> ReduceCase(check::Checker& checker, const check::Task& task,
                                    const ReductionPlan& plan) {
  check::Compiler& compiler = checker.CompilerFor(task.compiler);
  check::IsolatedChecker isolated(checker);
  check::Task listed = task;
  listed.request.extras.listing = true;
  check::CaseReport report = isolated.Check(listed);
  if (report.refusal) throw base::BadInput(report.refusal->line, report.refusal->cause);
  const ChipResult* found = FirstFinding(report);
  for (const ChipResult& result : report.results) {
    if (found == nullptr && result.judgement.verdict == Verdict::kError)
      throw OwnFailure(result.judgement.detail);
  }
  if (found == nullptr) return std::nullopt;

  // How defined the shader is counts for the one set of inputs that is kept.
  check::Task narrowed = task;
  narrowed.request.text = check::FindingText(task, compiler, *found);
  narrowed.request.overrides = {};
  narrowed.request.chips.clear();
  narrowed.request.wave_size = found->wave_size;
  report.definedness = isolated.Check(narrowed).definedness;
  return CaseReducer(isolated, check::Narrowed(task, *found), report, plan).Reduce(compiler);
}

size_t CountCodeLines(std::string_view text) {
  return std::ranges::count_if(base::SplitLines(text), [](std::string_view line) {
    line = base::Trim(line);
    return !line.empty() && !line.starts_with("//");
  });
}

}  // namespace wavediff::triage

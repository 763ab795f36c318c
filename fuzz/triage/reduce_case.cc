#include "fuzz/triage/reduce_case.h"

#include <algorithm>
#include <chrono>

#include "fuzz/reducer/source_reducer.h"
#include "harness/finding.h"
#include "shader/errors.h"
#include "shader/text.h"

namespace wavediff::fuzz {
namespace {

using harness::ChipResult;
using shader::CaseHeader;
using shader::LaneMask;
using Clock = std::chrono::steady_clock;

// A smaller shader often fails only on other inputs, so a second pass tries this many sets.
constexpr uint64_t kSetsInSecondPass = 6;

class CaseReducer {
 public:
  CaseReducer(harness::IsolatedChecker& checker, const harness::Task& task,
              const harness::CaseReport& report, double seconds)
      : checker_(checker),
        task_(task),
        header_(harness::ResolveHeader(task.request)),
        source_(shader::WithoutHeader(task.request.text)),
        found_(*FirstFinding(report)),
        definedness_(report.definedness),
        deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                     std::chrono::duration<double>(seconds))) {
    task_.request.chips = {found_.chip};
    task_.request.overrides = {};
    task_.request.extras = {.second_opinion = false};
    // Without its verifiers the builtin compiler is quicker, unless they are what objects.
    task_.request.verify = found_.judgement.verdict == oracle::Verdict::kCompilerCrash;
    header_.inputs.sets = {found_.inputs};
  }

  Reduction Reduce(std::string_view llc_version) {
    DropOptions();
    ShrinkSource(1);
    DropOptions();
    ShrinkSource(kSetsInSecondPass);
    DropOptions();
    ShrinkLaunch();
    task_.request.text = shader::WithHeader(header_, source_);
    return {harness::FindingText(task_, llc_version, found_), attempts_};
  }

 private:
  bool OutOfTime() const { return Clock::now() > deadline_; }

  std::optional<harness::CaseReport> Run(const CaseHeader& header, const std::string& source) {
    ++attempts_;
    task_.request.text = shader::WithHeader(header, source);
    harness::CaseReport report = checker_.Check(task_);
    const ChipResult* result = FirstFinding(report);
    const auto kind = [](const oracle::Judgement& judgement) {
      return std::tie(judgement.verdict, judgement.suspect, judgement.rule);
    };
    if (result == nullptr || kind(result->judgement) != kind(found_.judgement)) return std::nullopt;
    return report;
  }

  // Takes the candidate, with the set of inputs that showed the failure, if it fails in the same
  // way.
  bool Try(CaseHeader header, const std::string& source) {
    std::optional<harness::CaseReport> report = OutOfTime() ? std::nullopt : Run(header, source);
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
    if (task_.compiler.kind == harness::CompilerKind::kLlvm)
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
    ReduceShader(start, header_.stage, still_fails,
                 {.should_stop = [this] { return OutOfTime(); }});
    if (source_.size() > start.size()) {
      source_ = start;
      header_ = start_header;
      found_.inputs = header_.inputs.sets.front();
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
      return header_.inputs.live.value_or(
          found_.judgement.lanes.live.Any() ? found_.judgement.lanes.live : ~LaneMask());
    };
    const LaneMask all = current();
    bool is_one_quad = false;
    for (int quad = 0; quad < shader::kMaxQuads && !is_one_quad; ++quad)
      is_one_quad = TryLive(all & LaneMask::Quad(quad));
    for (int quad = shader::kMaxQuads - 1; quad >= 0 && !is_one_quad; --quad) {
      if ((current() & LaneMask::Quad(quad)).Any()) TryLive(current() & ~LaneMask::Quad(quad));
    }
  }

  harness::IsolatedChecker& checker_;
  harness::Task task_;
  CaseHeader header_;
  std::string source_;
  ChipResult found_;
  oracle::Definedness definedness_;
  Clock::time_point deadline_;
  uint32_t attempts_ = 0;
};

}  // namespace

const ChipResult* FirstFinding(const harness::CaseReport& report) {
  const auto found = std::ranges::find_if(report.results, [](const ChipResult& result) {
    return oracle::IsFinding(result.judgement.verdict);
  });
  return found != report.results.end() ? &*found : nullptr;
}

std::optional<Reduction> ReduceCase(harness::Checker& checker, const harness::Task& task,
                                    double seconds) {
  const std::string llc_version = checker.CompilerFor(task.compiler).version();
  harness::IsolatedChecker isolated(checker);
  harness::CaseReport report = isolated.Check(task);
  if (report.refusal) throw shader::BadInput(report.refusal->line, report.refusal->cause);
  const ChipResult* found = FirstFinding(report);
  if (found == nullptr) return std::nullopt;

  // How defined the shader is counts for the one set of inputs that is kept.
  harness::Task narrowed = task;
  narrowed.request.text = harness::FindingText(task, llc_version, *found);
  narrowed.request.overrides = {};
  narrowed.request.chips.clear();
  report.definedness = isolated.Check(narrowed).definedness;
  return CaseReducer(isolated, task, report, seconds).Reduce(llc_version);
}

size_t CountCodeLines(std::string_view text) {
  return std::ranges::count_if(shader::SplitLines(text), [](std::string_view line) {
    line = shader::Trim(line);
    return !line.empty() && !line.starts_with("//");
  });
}

}  // namespace wavediff::fuzz

#include "check/kernel/compare.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "base/errors.h"
#include "check/machines.h"

namespace wavediff::check {
namespace {

using oracle::Judgement;
using oracle::Nudge;
using oracle::Verdict;

constexpr std::string_view kCaveat =
    "there is no reference for a kernel: this is a miscompile only if it has no undefined "
    "behaviour";

struct Word {
  size_t buffer = 0;
  size_t index = 0;
};

bool IsNan(uint32_t word) { return std::isnan(std::bit_cast<float>(word)); }

// What LLVM folds an invalid operation to, at any width and with either sign.
bool IsPlainNan(uint32_t word) {
  const uint32_t size = word & 0x7fffffff;
  return size == 0x7fc00000 || size == 0x7ff80000;
}

Judgement Undecided(std::string why) {
  return {.verdict = Verdict::kInconclusive, .detail = std::move(why)};
}

// A way, with its code and its runs on one set of arguments.
struct Side {
  Way way;
  backend::hsa::Kernel kernel;
  std::map<Nudge, KernelRun> runs = {};
};

class Comparison {
 public:
  Comparison(const std::string& ir, isa::Target target) : ir_(ir) {
    found_.result.chip = target.chip;
    found_.result.wave_size = target.wave_size;
    found_.ir = ir;
  }

  KernelResult Run(const KernelLaunch& launch, const std::vector<Way>& ways) {
    found_.launch = launch;
    found_.usual = ways.front();
    found_.result.version = ways.back().compiler->version();
    has_fences_ = ways.front().compiler->HasFences(ir_);
    Judgement& judgement = found_.result.judgement = Compile(ways);
    if (judgement.verdict != Verdict::kAgree) return Finished();
    std::optional<Judgement> best;
    for (int set = 0; set < (launch.arguments.empty() ? kArgumentSets : 1); ++set) {
      found_.launch = Completed(launch, sides_.front().kernel, set);
      for (Side& side : sides_) side.runs.clear();
      judgement = Judge();
      if (IsFinding(judgement.verdict)) return Finished();
      if (!best || judgement.verdict == Verdict::kAgree) best = judgement;
    }
    judgement = *best;
    return Finished();
  }

 private:
  KernelResult Finished() {
    const Verdict verdict = found_.result.judgement.verdict;
    if (IsFinding(verdict)) found_.result.pipeline = found_.odd.Name();
    found_.result.compared = IsDecided(verdict) ? 1 : 0;
    return std::move(found_);
  }

  Judgement Compile(const std::vector<Way>& ways) {
    for (const Way& way : ways) {
      const backend::CompiledKernel compiled =
          way.compiler->Compile({ir_, found_.result.target(), way.pipeline, way.tweaks});
      if (compiled.status != backend::Status::kCompiled) {
        found_.odd = way;
        const Verdict verdict = VerdictOf({.status = compiled.status});
        return {.verdict = verdict,
                .rule = verdict == Verdict::kHang ? "compiler-hang" : "crash",
                .detail = compiled.message};
      }
      found_.objects += compiled.object;
      try {
        sides_.push_back({way, backend::hsa::LoadKernel(compiled.object, found_.launch.entry)});
      } catch (const base::Unsupported& lack) {
        return {.verdict = Verdict::kUnsupported, .detail = lack.what()};
      }
    }
    return {};
  }

  const KernelRun& RunOf(Side& side, Nudge nudge = Nudge::kNone) {
    if (!side.runs.contains(nudge))
      side.runs[nudge] = RunKernel(side.kernel, found_.launch, {.nudge = nudge}, has_fences_);
    return side.runs[nudge];
  }

  // What the kernel itself does that leaves its results open; empty if nothing.
  std::string Liberty() {
    const oracle::Liberties liberties =
        RunKernel(sides_.front().kernel, found_.launch, {.seeks_liberties = true}, has_fences_)
            .liberties;
    if (!liberties.race.empty()) return "the kernel has a race: " + liberties.race;
    return liberties.outside.empty()
               ? ""
               : liberties.outside + "; give longer buffers or other values with --arg";
  }

  Judgement Judge() {
    for (Side& side : sides_) {
      const KernelRun& run = RunOf(side);
      if (!run.IsClean()) return JudgeAlarm(side, run.judgement);
    }
    // The way that most agree with; of two such, the earlier.
    std::vector<size_t> friends(sides_.size());
    for (size_t a = 0; a < sides_.size(); ++a) {
      for (size_t b = 0; b < a; ++b) {
        if (Difference(sides_[a], sides_[b])) continue;
        ++friends[a];
        ++friends[b];
      }
    }
    Side& usual = sides_[std::ranges::max_element(friends) - friends.begin()];
    for (Side& odd : sides_) {
      if (const std::optional<Word> word = Difference(odd, usual))
        return JudgeDifference(odd, usual, *word);
    }
    if (std::ranges::any_of(sides_, [&](Side& side) { return RunOf(side).stores; })) return {};
    return Undecided(
        "nothing was compared: with these arguments the kernel writes no buffer; give others with "
        "--arg");
  }

  Judgement JudgeAlarm(const Side& side, Judgement alarm) {
    found_.odd = side.way;
    if (alarm.verdict != Verdict::kHang && alarm.verdict != Verdict::kBadAccess) return alarm;
    const std::string name = side.way.Name();
    if (alarm.verdict == Verdict::kHang &&
        (&side == &sides_.front() || RunOf(sides_.front()).steps > kMostKernelSteps / 10))
      return Undecided(fmt::format("at {}, the kernel may never end: {}", name, alarm.detail));
    if (&side == &sides_.front())
      return Undecided(fmt::format("at {}, {}; give longer buffers or other values with --arg",
                                   name, alarm.detail));
    if (const std::string liberty = Liberty(); !liberty.empty()) return Undecided(liberty);
    alarm.detail +=
        fmt::format("\nat {} it runs to its end\n{}", sides_.front().way.Name(), kCaveat);
    return alarm;
  }

  // A word depends on the bits of a NaN if it changes with those of every NaN that is computed.
  bool IsOnlyNanBits(Side& a, Side& b, Word word) {
    const auto at = [&](Side& side, Nudge nudge) {
      return RunOf(side, nudge).buffers[word.buffer][word.index];
    };
    const std::array sides = {&a, &b};
    if (std::ranges::all_of(sides, [&](Side* side) { return IsPlainNan(at(*side, Nudge::kNone)); }))
      return true;
    std::array<bool, 2> depends = {};
    for (const int i : {0, 1})
      depends[i] = at(*sides[i], Nudge::kNone) != at(*sides[i], Nudge::kNanBits);
    if (depends[0] == depends[1]) return depends[0];
    // A NaN is not the same as a number.
    const int nan = depends[0] ? 0 : 1;
    return !IsNan(at(*sides[nan], Nudge::kNone)) || IsNan(at(*sides[1 - nan], Nudge::kNone));
  }

  std::optional<Word> Difference(Side& a, Side& b) {
    const std::vector<std::vector<uint32_t>>& first = RunOf(a).buffers;
    const std::vector<std::vector<uint32_t>>& second = RunOf(b).buffers;
    for (size_t buffer = 0; buffer < first.size(); ++buffer) {
      for (size_t index = 0; index < first[buffer].size(); ++index) {
        if (first[buffer][index] != second[buffer][index] && !IsOnlyNanBits(a, b, {buffer, index}))
          return Word{buffer, index};
      }
    }
    return std::nullopt;
  }

  bool IsCuredByLastBit(Side& odd, Side& usual) {
    constexpr Nudge kWays[] = {Nudge::kLastBitDown, Nudge::kNone, Nudge::kLastBitUp};
    const std::vector<std::vector<uint32_t>>& plain = RunOf(odd).buffers;
    for (size_t buffer = 0; buffer < plain.size(); ++buffer) {
      for (size_t index = 0; index < plain[buffer].size(); ++index) {
        const auto agrees = [&](Nudge nudge) {
          return RunOf(odd, nudge).buffers[buffer][index] ==
                 RunOf(usual, nudge).buffers[buffer][index];
        };
        if (std::ranges::none_of(kWays, agrees)) return false;
      }
    }
    return true;
  }

  Judgement JudgeDifference(Side& odd, Side& usual, Word word) {
    if (const std::string liberty = Liberty(); !liberty.empty())
      return Undecided(
          fmt::format("{} and {} differ, but {}", odd.way.Name(), usual.way.Name(), liberty));
    found_.odd = odd.way;
    found_.usual = usual.way;
    std::map<uint32_t, std::vector<std::string>> ways;
    for (Side& side : sides_)
      ways[RunOf(side).buffers[word.buffer][word.index]].push_back(side.way.Name());
    std::string detail = fmt::format("word {} of argument {} depends on the pipeline\n", word.index,
                                     RunOf(odd).buffer_arguments[word.buffer]);
    for (const auto& [value, names] : ways)
      detail += fmt::format("{:#010x} at {}\n", value, fmt::join(names, ", "));
    found_.depends_on_last_bit = IsCuredByLastBit(odd, usual);
    if (found_.depends_on_last_bit) {
      detail +=
          "they agree once the last bit of v_rcp and its kin is changed; those are good to 1 ulp, "
          "and the chip may round them otherwise than the model\n";
    }
    return {.verdict = Verdict::kOutputMismatch,
            .rule = found_.depends_on_last_bit ? "last-bit-of-approximation" : "pipelines-differ",
            .detail = detail.append(kCaveat)};
  }

  const std::string& ir_;
  KernelResult found_;
  std::vector<Side> sides_;
  bool has_fences_ = false;
};

std::vector<Way> WaysOf(backend::KernelCompiler& compiler, bool all,
                        const std::string& owner = "") {
  std::vector<Way> ways;
  for (std::string& pipeline : compiler.Pipelines(all))
    ways.push_back({&compiler, std::move(pipeline), {}, owner});
  return ways;
}

}  // namespace

KernelResult CompareWays(const std::string& ir, const KernelLaunch& launch, isa::Target target,
                         const std::vector<Way>& ways) {
  KernelResult found = Comparison(ir, target).Run(launch, ways);
  const Verdict verdict = found.result.judgement.verdict;
  if (verdict != Verdict::kOutputMismatch && verdict != Verdict::kBadAccess &&
      verdict != Verdict::kHang)
    return found;
  const std::string exact = ways.front().compiler->WithExactFloats(ir);
  if (exact.empty()) return found;
  KernelResult strict = Comparison(exact, target).Run(launch, ways);
  strict.objects = std::move(found.objects);
  std::string& detail = strict.result.judgement.detail;
  detail += fmt::format(
      "{}this is without its fast-math flags, with which the pipelines may differ, and do",
      detail.empty() ? "" : "\n");
  return strict;
}

KernelResult CheckKernel(const std::string& ir, const KernelLaunch& launch, isa::Target target,
                         backend::KernelCompiler& compiler, backend::KernelCompiler* base,
                         bool all_pipelines) {
  const std::vector<Way> ways = WaysOf(compiler, all_pipelines);
  KernelResult found = CompareWays(ir, launch, target, ways);
  if (base == nullptr) return found;
  const std::vector<Way> old_ways = WaysOf(*base, all_pipelines, "the base's ");
  const KernelResult before = CompareWays(ir, launch, target, old_ways);
  const Baseline baseline = {before.result.judgement.verdict, before.objects != found.objects};
  // A change may break every pipeline alike.
  if (baseline.is_changed && baseline.verdict == Verdict::kAgree &&
      found.result.judgement.verdict == Verdict::kAgree)
    found = CompareWays(ir, launch, target, {old_ways.front(), ways.front()});
  found.result.baseline = baseline;
  return found;
}

KernelResult Retry(const KernelResult& finding, const std::string& ir, const Way& odd) {
  std::vector<Way> ways = {{finding.usual.compiler,
                            finding.usual.compiler->Pipelines(false).front(),
                            {},
                            finding.usual.owner}};
  if (ways.front() == finding.odd) ways = {odd};
  for (const Way& way : {finding.usual, odd}) {
    if (std::ranges::count(ways, way) == 0 && (way == odd || way != finding.odd))
      ways.push_back(way);
  }
  return Comparison(ir, finding.result.target()).Run(finding.launch, ways);
}

bool StillFails(const KernelResult& finding, const std::string& ir, const Way& odd) {
  const Judgement judgement = Retry(finding, ir, odd).result.judgement;
  return judgement.verdict == finding.result.judgement.verdict &&
         judgement.rule == finding.result.judgement.rule;
}

bool IsCured(const KernelResult& finding, const Way& odd) {
  return odd == finding.usual
             ? odd != finding.odd
             : Retry(finding, finding.ir, odd).result.judgement.verdict == Verdict::kAgree;
}

}  // namespace wavediff::check

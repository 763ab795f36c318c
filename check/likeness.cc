#include "check/likeness.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "check/selection.h"

namespace wavediff::check {
namespace {

bool AnyIs(const std::vector<std::string>& choices, std::string_view value) {
  return choices.empty() || std::ranges::count(choices, value) != 0;
}

bool AllOccur(const std::vector<std::string>& pieces, std::string_view text) {
  return std::ranges::all_of(
      pieces, [&](const std::string& piece) { return text.find(piece) != std::string_view::npos; });
}

bool StartsWithSequence(std::span<const ListingLine> lines, std::string_view sequence) {
  constexpr std::string_view kNext = " ; ";
  for (const ListingLine& line : lines) {
    const size_t end = sequence.find(kNext);
    if (line.text.find(sequence.substr(0, end)) == std::string::npos) return false;
    if (end == std::string_view::npos) return true;
    sequence.remove_prefix(end + kNext.size());
  }
  return false;
}

// A campaign does not ask the compiler's verifier about every finding.
bool QuotesVerifier(const KnownFinding& known) {
  return std::ranges::any_of(known.in_message, [](const std::string& piece) {
    return piece.starts_with("Bad machine code");
  });
}

bool MeetsConditions(const KnownFinding& known, const ChipResult& result, Investigation& finding) {
  const auto occurs = [&](const std::string& sequence) {
    const std::span<const ListingLine> listing = finding.Rerun().listing;
    for (size_t first = 0; first < listing.size(); ++first) {
      if (StartsWithSequence(listing.subspan(first), sequence)) return true;
    }
    return false;
  };
  // A respelling also hides bugs of the register allocator, just by changing the code.
  const bool respells = std::ranges::any_of(
      known.cured_by, [](const std::string& cure) { return !cure.starts_with('-'); });
  return (known.in_ir.empty() || AllOccur(known.in_ir, finding.Ir())) &&
         (!QuotesVerifier(known) ||
          AllOccur(known.in_message, result.judgement.detail + finding.SecondOpinion())) &&
         std::ranges::all_of(known.in_assembly, occurs) &&
         (known.cured_by.empty() || finding.IsCuredBy(known.cured_by)) &&
         (!respells || !finding.IsCuredBy({std::string(kNoRegisterLimit)}));
}

bool HasConditions(const KnownFinding& known) {
  return !known.in_ir.empty() || QuotesVerifier(known) || !known.in_assembly.empty() ||
         !known.cured_by.empty();
}

// The case must be of the same compiler and family, and need no argument that the finding lacks.
bool CaseFits(const KnownFinding& known, const CompilerChoice& compiler, const ChipResult& result) {
  const shader::FindingRecord stored =
      ReadCaseHeader(known.case_text, shader::StageOfPath(known.case_path)).finding;
  const auto is_given = [&](const std::string& argument) {
    return argument.starts_with("-O") || std::ranges::count(compiler.arguments, argument) != 0;
  };
  return stored.compiler == compiler.name && std::ranges::all_of(stored.tool_args, is_given) &&
         ChipsNamed(stored.chip).front()->family == result.chip->family;
}

}  // namespace

bool FailsAsStated(const KnownFinding& known, const ChipResult& result) {
  const oracle::Judgement& judgement = result.judgement;
  if (!oracle::IsFinding(judgement.verdict)) return false;
  if (!known.rules.empty()) return AnyIs(known.rules, judgement.rule);
  // A respelling moves code about, which can cure a crash or a broken rule by chance.
  return known.proof.empty() ? judgement.is_unexplained
                             : !BreaksRule(judgement.verdict) && !judgement.CompilerFailed();
}

bool MayBeLike(const KnownFinding& known, const CompilerChoice& compiler, std::string_view glsl,
               const ChipResult& result) {
  const oracle::Judgement& judgement = result.judgement;
  const backend::Driver& driver = DriverOf(compiler);
  const std::string major_version = result.version.substr(0, result.version.find('.'));
  return AnyIs(known.compilers, driver.name) &&
         AnyIs(known.versions, fmt::format("{} {}", driver.tool, major_version)) &&
         AnyIs(known.chips, result.chip->name) && AnyIs(known.verdicts, Name(judgement.verdict)) &&
         AnyIs(known.suspects, Name(judgement.suspect)) && AnyIs(known.rules, judgement.rule) &&
         (QuotesVerifier(known) || AllOccur(known.in_message, judgement.detail)) &&
         AllOccur(known.in_glsl, glsl) && result.pipeline.ends_with(known.level) &&
         (known.case_path.empty() ||
          (FailsAsStated(known, result) && CaseFits(known, compiler, result)));
}

bool HaveSameEvidence(const KnownFinding& first, const KnownFinding& second) {
  const auto evidence = [](const KnownFinding& known) {
    return std::tie(known.rules, known.witnesses, known.pass, known.cures, known.proof);
  };
  return !first.case_path.empty() && !second.case_path.empty() &&
         evidence(first) == evidence(second);
}

bool FailsAlike(const KnownFinding& known, const ChipResult& own, const ChipResult& result) {
  // A cure that has to reach much further is of a fault that does.
  constexpr uint32_t kMostSitesForEach = 4;
  const auto ends_early = [](const ChipResult& each) {
    return each.judgement.verdict == oracle::Verdict::kHang ||
           each.judgement.verdict == oracle::Verdict::kBadAccess;
  };
  int major_version = 0;
  std::from_chars(result.version.data(), result.version.data() + result.version.size(),
                  major_version);
  if (known.fixed_in != 0 && major_version >= known.fixed_in) return false;
  if (!known.proof.empty()) return true;
  // Any change to the code around a bad instruction can cure it, so cures alone prove too little.
  if (result.judgement.is_unexplained) return result.sources == own.sources;
  return !result.judgement.has_second_cause && ends_early(own) == ends_early(result) &&
         result.judgement.cured_sites <= kMostSitesForEach * own.judgement.cured_sites;
}

int Nearness(const ChipResult& first, const ChipResult& second) {
  return (first.judgement.verdict == second.judgement.verdict) + (first.sources == second.sources) +
         (first.pipeline == second.pipeline) + (first.chip == second.chip);
}

bool NeedsCompiler(const KnownFinding& known, const ChipResult& result) {
  return HasConditions(known) || !known.proof.empty() ||
         (!known.case_path.empty() && result.judgement.is_unexplained);
}

bool HasCures(const KnownFinding& known, Investigation& finding) {
  return !known.cures.empty() && std::ranges::all_of(known.cures, [&](const std::string& name) {
    return finding.IsCuredBy({name});
  });
}

Likeness Compare(const KnownFinding& known, const ChipResult& result,
                 const std::function<Investigation&()>& finding) {
  if (HasConditions(known) && !MeetsConditions(known, result, finding())) return Likeness::kNone;
  if (!known.proof.empty())
    return finding().IsCuredBy({known.proof}) ? Likeness::kSure : Likeness::kNone;
  if (known.case_path.empty()) return Likeness::kSure;
  if (!result.judgement.is_unexplained) {
    const bool is_same = known.witnesses.empty() ? result.witness.empty()
                                                 : AnyIs(known.witnesses, result.witness) ||
                                                       AnyIs(known.witnesses, kAnyWitness);
    return is_same ? Likeness::kSure : Likeness::kProbable;
  }
  // The machine has no cause for it. A bug that needs many registers goes away under almost any
  // change, and many bugs need the same pass, so neither is enough alone.
  const bool has_cures = HasCures(known, finding());
  if (!has_cures && (known.pass.empty() || !known.cures.empty())) return Likeness::kNone;
  const bool has_pass = finding().Pass().pass == known.pass;
  return has_pass && has_cures   ? Likeness::kSure
         : has_pass || has_cures ? Likeness::kProbable
                                 : Likeness::kNone;
}

}  // namespace wavediff::check

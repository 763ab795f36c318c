#include "fuzz/campaign/finding_store.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <system_error>

#include "base/files.h"

namespace wavediff::fuzz {
namespace {

constexpr size_t kMostUnconfirmed = 20;
constexpr size_t kMostUnsupported = 50;
constexpr size_t kSamplesOfKnown = 5;

}  // namespace

FindingStore::FindingStore(const CampaignContext& context, const CampaignObserver& observer,
                           CampaignStatus& status, check::CampaignRecord& record,
                           const base::Patience& patience)
    : context_(context),
      observer_(observer),
      status_(status),
      record_(record),
      checker_(context.checker, patience) {}

FindingStore::Kind& FindingStore::KindOf(const check::ChipResult& result, shader::Stage stage) {
  // The digest keeps apart what runs with different compilers leave in one folder.
  const check::Task task = context_.TaskFor("");
  std::string setting = fmt::format(
      "{} {} {} {}", task.compiler.name, DriverOf(task.compiler).tool.empty() ? "" : result.version,
      result.chip->family == isa::Family::kGcn, Name(result.judgement.suspect));
  for (const std::string& argument : task.compiler.arguments) setting += " " + argument;
  for (const backend::FaultInfo& info : backend::AllFaults()) {
    if (task.request.faults.Has(info.fault)) setting.append(" ").append(info.name);
  }
  if (result.baseline) setting += " regression " + result.known;
  setting += result.probably_known;
  const std::string stem = fmt::format("{}-{}-{:.6}", Name(result.judgement.verdict),
                                       result.judgement.rule, check::Digest(setting));

  const auto [entry, is_new] = kinds_.try_emplace(stem);
  Kind& kind = entry->second;
  if (is_new) {
    for (const std::string& folder : {context_.folder.samples(), context_.folder.findings()}) {
      for (const std::string& file : base::FilesIn(folder)) {
        const std::string_view name = base::BaseName(file);
        if (!name.starts_with(stem + ".")) continue;
        ++kind.files;
        if (folder == context_.folder.findings()) kind.name = name;
      }
    }
    if (kind.name.empty()) kind.files = 0;
  }
  if (kind.files == 0) kind.name = fmt::format("{}.{}", stem, shader::StageName(stage));
  return kind;
}

check::ChipResult FindingStore::Confirm(const std::string& text, const check::ChipResult& seen) {
  check::Task task = check::Narrowed(context_.TaskFor(text), seen);
  task.request.verify = true;
  task.request.extras = {};
  check::ChipResult unknown{.judgement = {.verdict = oracle::Verdict::kInconclusive}};
  try {
    const check::CaseReport report = checker_.Check(task);
    if (!report.results.empty()) return report.results[0];
    unknown.judgement.detail = "a second run was refused: " + report.refusal->cause;
  } catch (const base::GaveUp&) {
    // A worker is quick to call a compiler hung. What else it saw stands without a second run.
    if (seen.judgement.verdict != oracle::Verdict::kHang) return seen;
    ++status_.unsettled;
    unknown.judgement.detail = "the campaign ended before a second run did";
  }
  return unknown;
}

void FindingStore::Add(const Hit& hit) {
  if (hit.result.judgement.verdict != oracle::Verdict::kUnsupported) return Record(hit, false);
  // One case for each missing feature, whatever its addresses and registers.
  std::string feature = hit.result.judgement.detail;
  std::erase_if(feature, [](unsigned char c) { return std::isxdigit(c) != 0; });
  if (unsupported_.size() >= kMostUnsupported || !unsupported_.insert(feature).second) return;
  const shader::Stage stage = shader::ReadHeader(hit.text, std::nullopt).stage;
  Save(fmt::format("{}/{:.8}.{}", context_.folder.unsupported(), check::Digest(feature),
                   shader::StageName(stage)),
       check::FindingText(context_.TaskFor(hit.text), context_.compiler, hit.result));
}

void FindingStore::Record(const Hit& hit, bool is_confirmed) {
  const check::ChipResult& result = hit.result;
  if (!result.Fails()) {
    if (!result.judgement.is_unexplained) rules_of_base_.insert(result.judgement.rule);
    return;
  }
  if (!result.IsNew()) {
    ++status_.known[result.known];
    return KeepKnown(hit);
  }
  const shader::Stage stage = shader::ReadHeader(hit.text, std::nullopt).stage;
  Kind& kind = KindOf(result, stage);
  // A shader counts once, on however many chips it fails.
  if (std::exchange(kind.last_case, hit.text) == hit.text) return;

  const std::string main_path = fmt::format("{}/{}", context_.folder.findings(), kind.name);
  if (kind.files <= context_.options.samples) {
    const std::string text =
        check::FindingText(context_.TaskFor(hit.text), context_.compiler, result);
    const std::string path = kind.files == 0
                                 ? main_path
                                 : fmt::format("{}/{}.{:.8}.{}", context_.folder.samples(),
                                               kind.name.substr(0, kind.name.rfind('.')),
                                               check::Digest(text), shader::StageName(stage));
    // One kind can have thousands of samples, and a second run takes a second.
    const bool is_trusted = kind.files > 0 && result.judgement.verdict != oracle::Verdict::kHang;
    const check::ChipResult again = is_trusted ? result : Confirm(text, result);
    if (!again.Fails()) {
      status_.errors += again.judgement.verdict == oracle::Verdict::kError ? 1 : 0;
      const std::string& why = again.judgement.detail;
      KeepUnconfirmed(text,
                      fmt::format("a worker saw {} on {}, but {}", Name(result.judgement.verdict),
                                  result.chip->name, why.empty() ? "a second run did not" : why));
      return;
    }
    // The compiler's verifiers, which workers skip, may catch the same bug earlier.
    if ((again.judgement.rule != result.judgement.rule || !again.IsNew()) && !is_confirmed)
      return Record({hit.text, again}, true);
    Save(path, text);
    if (kind.files++ == 0) observer_.found(check::Describe(path, text, again));
  }
  if (!kind.summary) {
    kind.summary = status_.findings.size();
    status_.findings.push_back(
        {.path = main_path,
         .verdict = result.judgement.verdict,
         .suspect = result.judgement.suspect,
         .rule = result.judgement.rule,
         .chip = std::string(result.chip->name),
         .wave_size = result.wave_size,
         .first_shader = status_.shaders,
         .first_second = status_.seconds,
         .probably_known = result.probably_known,
         .is_like_base = result.baseline && !(result.known + result.probably_known).empty()});
  }
  ++status_.findings[*kind.summary].count;
  ++record_.counts[kind.name];
  if (result.baseline && std::exchange(last_regression_, hit.text) != hit.text)
    ++status_.regressions;
}

void FindingStore::KeepKnown(const Hit& hit) {
  std::string stem = hit.result.known;
  std::ranges::replace_if(stem, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  stem = fmt::format("{}/{:.100}.", context_.folder.known(), stem);
  const auto [count, is_new] = known_samples_.try_emplace(stem);
  if (is_new) {
    count->second =
        std::ranges::count_if(base::FilesIn(context_.folder.known()),
                              [&](const std::string& file) { return file.starts_with(stem); });
  }
  if (count->second++ >= kSamplesOfKnown) return;
  const std::string text =
      check::FindingText(context_.TaskFor(hit.text), context_.compiler, hit.result);
  const shader::Stage stage = shader::ReadHeader(hit.text, std::nullopt).stage;
  Save(fmt::format("{}{:.8}.{}", stem, check::Digest(text), shader::StageName(stage)), text);
}

void FindingStore::PutFamiliarLast() {
  std::vector<FindingSummary> last;
  for (FindingSummary& finding : std::exchange(status_.findings, {})) {
    finding.is_like_base |= rules_of_base_.contains(finding.rule);
    (finding.is_like_base || !finding.probably_known.empty() ? last : status_.findings)
        .push_back(std::move(finding));
  }
  status_.findings.insert(status_.findings.end(), last.begin(), last.end());
}

void FindingStore::AddDeath(const std::vector<std::string>& cases, const base::Death& death) {
  bool explained = false;
  size_t done = 0;
  try {
    for (; done < cases.size(); ++done) explained |= Retry(cases[done]);
  } catch (const base::GaveUp&) {
    ++status_.unsettled;
    for (const std::string& text : std::span(cases).subspan(done))
      KeepUnconfirmed(text, Describe(death) + ", and the campaign ended before a second run did");
    return;
  }
  if (explained) return;
  // No second run shows what the generator died over.
  if (death.phase == base::Phase::kGenerator && death.cause != base::DeathCause::kKilled)
    ++status_.errors;
  if (cases.size() == 1) return KeepUnconfirmed(cases[0], Describe(death) + ", but not again");
  observer_.warn(Describe(death) + "; starting another");
}

bool FindingStore::Retry(const std::string& text) {
  const check::CaseReport report = checker_.Check(context_.TaskFor(text));
  ++(report.refusal ? status_.rejected : status_.shaders);
  if (report.refusal) --context_.control.shaders_claimed;
  std::string trouble = report.refusal ? report.refusal->cause : "";
  bool fails = false;
  status_.effects.changed +=
      std::ranges::any_of(report.results, [](const check::ChipResult& result) {
        return result.baseline && result.baseline->is_changed;
      });
  for (const check::ChipResult& result : report.results) {
    status_.tally += result.tally;
    if (result.judgement.verdict == oracle::Verdict::kError) trouble = result.judgement.detail;
    if (!oracle::IsFinding(result.judgement.verdict)) continue;
    fails = true;
    Add({text, result});
  }
  if (!trouble.empty()) KeepUnconfirmed(text, trouble);
  status_.errors += !trouble.empty() && !report.refusal ? 1 : 0;
  if (!fails && trouble.empty()) return false;
  // Left in the corpus, it would kill every worker at start-up.
  const std::string path = context_.folder.CorpusPath(text);
  if (access(path.c_str(), F_OK) == 0) {
    Save(fmt::format("{}/{}", context_.folder.unconfirmed(), base::BaseName(path)), text);
    unlink(path.c_str());
  }
  return true;
}

void FindingStore::KeepUnconfirmed(const std::string& text, const std::string& what) {
  if (unconfirmed_++ >= kMostUnconfirmed) return;
  const std::string path = fmt::format("{}/{}", context_.folder.unconfirmed(),
                                       base::BaseName(context_.folder.CorpusPath(text)));
  observer_.warn(fmt::format("{}; the case is in {}", what, path));
  Save(path, text);
}

void FindingStore::Save(const std::string& path, std::string text) {
  unsaved_[path] = std::move(text);
  try {
    Flush();
  } catch (const std::system_error&) {
    return;  // The next checkpoint tries again, and warns.
  }
}

void FindingStore::Flush() {
  while (!unsaved_.empty()) {
    const auto& [path, text] = *unsaved_.begin();
    base::MakeFolder(path.substr(0, path.rfind('/')));
    base::WriteAtomically(path, text, base::Durability::kPowerLoss);
    unsaved_.erase(unsaved_.begin());
  }
}

void FindingStore::WarnOfUnsaved() const {
  for (const auto& [path, text] : unsaved_) {
    if (path.starts_with(context_.folder.findings()))
      observer_.warn(fmt::format("could not save {}, so here it is:\n{}", path, text));
  }
}

}  // namespace wavediff::fuzz

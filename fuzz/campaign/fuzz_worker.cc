#include "fuzz/campaign/fuzz_worker.h"

#include <algorithm>
#include <ctime>

#include "base/files.h"
#include "base/message.h"
#include "fuzz/campaign/steering.h"
#include "glsl/usage.h"
#include "shader/syntax.h"

namespace wavediff::fuzz {
namespace {

constexpr double kSecondsBetweenNews = 0.1;
constexpr uint64_t kCasesPerSizeSample = 16;
// Small batches come first, so that a short run has results and a hang costs little.
constexpr size_t kFirstBatchSize = 3;

}  // namespace

double ProcessorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

check::Task CampaignContext::TaskFor(std::string text) const {
  check::Chips chips = source.ChipsOf(text);
  const check::Selection& selection = options.selection;
  return {.compiler = selection.Choice(),
          .request = {.text = std::move(text),
                      .chips = std::move(chips),
                      .faults = selection.faults.value_or(backend::Faults()),
                      .overrides = {.parts = selection.overrides.parts,
                                    .register_limit = selection.overrides.register_limit},
                      .verify = false,
                      .extras = {.second_opinion = false,
                                 .skips_unchanged = true,
                                 .shares_causes = CompilesCheaply(DriverOf(selection.Choice())),
                                 .spares_common_bugs = true},
                      .wave_size = selection.wave_size}};
}

backend::ChildTime CampaignContext::CompilerTime() const {
  const backend::ChildTime time = compiler.child_time();
  const backend::ChildTime more =
      base_compiler != nullptr ? base_compiler->child_time() : backend::ChildTime();
  return {time.seconds + more.seconds, time.starting_seconds + more.starting_seconds};
}

FuzzWorker::FuzzWorker(const CampaignContext& context, CasesInHand& in_hand, base::Channel channel,
                       base::Watchdog& watchdog)
    : context_(context),
      in_hand_(in_hand),
      channel_(channel),
      watchdog_(watchdog),
      reported_time_(context.CompilerTime()) {}

void FuzzWorker::BeginEditing() { watchdog_.Enter(base::Phase::kGenerator); }

void FuzzWorker::Absorb(const std::string& text, check::CaseReport& report) {
  ++news_.shaders;
  if (cases_seen_++ % kCasesPerSizeSample == 0) {
    BeginEditing();
    const auto program = shader::ParseGlsl(shader::WithoutHeader(text),
                                           shader::ReadHeader(text, std::nullopt).stage);
    if (program) news_.statements.push_back(CountStatements(*program));
  }
  bool is_changed = false;
  bool is_fixed = false;
  bool is_wrong = false;
  for (check::ChipResult& result : report.results) {
    news_.tally += result.tally;
    const oracle::Verdict verdict = result.judgement.verdict;
    is_wrong |= oracle::IsFinding(verdict);
    if (const std::optional<check::Baseline>& before = result.baseline) {
      is_changed |= before->is_changed;
      is_fixed |= oracle::IsFinding(before->verdict) && verdict == oracle::Verdict::kAgree;
    }
    if (oracle::IsFinding(verdict) || verdict == oracle::Verdict::kUnsupported)
      news_.hits.push_back({text, std::move(result)});
  }
  news_.effects.changed += is_changed ? 1 : 0;
  news_.effects.fixed += is_fixed ? 1 : 0;
  if (is_changed && !is_wrong) touched_.push_back(text);
}

size_t FuzzWorker::Run(std::span<const std::string> cases, bool from_corpus) {
  CampaignControl& control = context_.control;
  std::vector<check::CheckRequest> requests;
  requests.reserve(cases.size());
  bool is_over = control.stop;
  for (const std::string& text : cases) {
    check::CheckRequest request = context_.TaskFor(text).request;
    if (is_over || request.chips.empty()) continue;
    is_over = control.shaders_claimed++ >= context_.options.runs.value_or(UINT64_MAX);
    if (is_over) {
      --control.shaders_claimed;
    } else {
      requests.push_back(std::move(request));
    }
  }
  for (size_t i = 0; i < requests.size(); ++i) {
    CasesInHand::Case& held = in_hand_.cases[i];
    held.size = requests[i].text.copy(held.text.data(), held.text.size());
  }
  in_hand_.count = requests.size();
  std::vector<check::CaseReport> reports =
      context_.checker.Check(context_.options.selection.Choice(), requests, watchdog_);

  size_t accepted = 0;
  touched_.clear();
  for (size_t i = 0; i < reports.size(); ++i) {
    if (!reports[i].refusal) {
      ++accepted;
      Absorb(requests[i].text, reports[i]);
    } else if (reports[i].refusal->blames_compiler) {
      news_.fatal = reports[i].refusal->cause;
    } else {
      ++news_.rejected;
      --control.shaders_claimed;
    }
  }
  if (from_corpus) news_.replayed += accepted;
  watchdog_.Enter(base::Phase::kIdle);
  in_hand_.count = 0;
  if (is_over || !news_.fatal.empty()) Leave();
  if (cases.size() > 1 || !news_.hits.empty() ||
      ProcessorSeconds() > reported_seconds_ + kSecondsBetweenNews)
    SendNews();
  return accepted;
}

void FuzzWorker::SendNews() {
  const double seconds = ProcessorSeconds();
  const backend::ChildTime time = context_.CompilerTime();
  news_.own_seconds = seconds - reported_seconds_;
  news_.compiler_time = {time.seconds - reported_time_.seconds,
                         time.starting_seconds - reported_time_.starting_seconds};
  reported_seconds_ = seconds;
  reported_time_ = time;
  channel_.Send(base::Pack(std::exchange(news_, {})));
}

void FuzzWorker::Leave() {
  news_.leaving = true;
  base::SaveLineCoverage();
  SendNews();
  std::_Exit(0);
}

void RunPlainLoop(FuzzWorker& worker, uint64_t seed) {
  const CampaignContext& context = worker.context();
  std::vector<const backend::Compiler*> outside;
  if (!DriverOf(context.options.selection.Choice()).traits.is_linked_in)
    outside.push_back(&context.compiler);
  if (context.base_compiler != nullptr) outside.push_back(context.base_compiler);
  Steering steering(context.source, outside, base::FilesIn(context.folder.corpus()), seed);
  for (size_t size = kFirstBatchSize;; size = std::min(2 * size, kBatchSize)) {
    worker.BeginEditing();
    worker.Run(steering.NextBatch(outside.empty() ? 1 : size), false);
    if (!context.options.guided) continue;
    for (const std::string& text : worker.touched()) steering.Favour(text);
  }
}

}  // namespace wavediff::fuzz

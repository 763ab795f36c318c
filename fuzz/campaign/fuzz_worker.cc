#include "fuzz/campaign/fuzz_worker.h"

#include <algorithm>
#include <ctime>

#include "fuzz/syntax/count.h"
#include "harness/process/files.h"
#include "harness/process/message.h"

namespace wavediff::fuzz {
namespace {

constexpr double kSecondsBetweenNews = 0.1;
constexpr uint64_t kCasesPerSizeSample = 16;
// Starting llc costs about as much as compiling two shaders.
constexpr size_t kBatchSize = 48;

}  // namespace

double ProcessorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

harness::Task CampaignContext::TaskFor(std::string text) const {
  harness::Chips chips = source.ChipsOf(text);
  const harness::Selection& selection = options.selection;
  return {.compiler = selection.Choice(),
          .request = {.text = std::move(text),
                      .chips = std::move(chips),
                      .faults = selection.faults.value_or(backend::Faults()),
                      .overrides = {.parts = selection.overrides.parts,
                                    .register_limit = selection.overrides.register_limit},
                      .verify = false,
                      .extras = {.second_opinion = false}}};
}

FuzzWorker::FuzzWorker(const CampaignContext& context, CaseInHand& in_hand,
                       harness::Channel channel, harness::Watchdog& watchdog)
    : context_(context),
      in_hand_(in_hand),
      channel_(channel),
      watchdog_(watchdog),
      reported_llc_(context.checker.CompilerFor(context.options.selection.Choice()).child_time()) {}

void FuzzWorker::BeginEditing() { watchdog_.Enter(harness::Phase::kGenerator); }

void FuzzWorker::Absorb(const std::string& text, harness::CaseReport& report) {
  ++news_.shaders;
  if (cases_seen_++ % kCasesPerSizeSample == 0) {
    BeginEditing();
    const auto count =
        CountStatements(shader::WithoutHeader(text), shader::ReadHeader(text, std::nullopt).stage);
    if (count) news_.statements.push_back(*count);
  }
  for (harness::ChipResult& result : report.results) {
    news_.tally += result.tally;
    const oracle::Verdict verdict = result.judgement.verdict;
    if (oracle::IsFinding(verdict) || verdict == oracle::Verdict::kUnsupported)
      news_.hits.push_back({text, std::move(result)});
  }
}

size_t FuzzWorker::Run(std::span<const std::string> cases, bool from_corpus) {
  CampaignControl& control = context_.control;
  std::vector<harness::CheckRequest> requests;
  requests.reserve(cases.size());
  bool is_over = control.stop;
  for (const std::string& text : cases) {
    harness::CheckRequest request = context_.TaskFor(text).request;
    if (is_over || request.chips.empty()) continue;
    is_over = control.shaders_claimed++ >= context_.options.runs.value_or(UINT64_MAX);
    if (is_over) {
      --control.shaders_claimed;
    } else {
      requests.push_back(std::move(request));
    }
  }
  // In a batch, the parent cannot be told which case a death belongs to.
  in_hand_.size =
      requests.size() == 1 ? requests[0].text.copy(in_hand_.text.data(), in_hand_.text.size()) : 0;
  std::vector<harness::CaseReport> reports =
      context_.checker.Check(context_.options.selection.Choice(), requests, watchdog_);

  size_t accepted = 0;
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
  watchdog_.Enter(harness::Phase::kIdle);
  in_hand_.size = 0;
  if (is_over || !news_.fatal.empty()) Leave();
  if (cases.size() > 1 || !news_.hits.empty() ||
      ProcessorSeconds() > reported_seconds_ + kSecondsBetweenNews)
    SendNews();
  return accepted;
}

void FuzzWorker::SendNews() {
  const double seconds = ProcessorSeconds();
  const harness::ChildTime llc =
      context_.checker.CompilerFor(context_.options.selection.Choice()).child_time();
  news_.own_seconds = seconds - reported_seconds_;
  news_.llc = {llc.seconds - reported_llc_.seconds,
               llc.starting_seconds - reported_llc_.starting_seconds};
  reported_seconds_ = seconds;
  reported_llc_ = llc;
  channel_.Send(harness::Pack(std::exchange(news_, {})));
}

void FuzzWorker::Leave() {
  news_.leaving = true;
  harness::SaveLineCoverage();
  SendNews();
  std::_Exit(0);
}

void RunPlainLoop(FuzzWorker& worker, uint64_t seed) {
  const CampaignContext& context = worker.context();
  const std::vector<std::string> corpus = harness::FilesIn(context.folder.corpus());
  const bool in_batches = context.options.selection.compiler == harness::CompilerKind::kLlvm;
  shader::Random random(seed);
  const auto any_case = [&] {
    return harness::ReadBytes(corpus[random.Below(corpus.size())]).value_or("");
  };
  for (;;) {
    const CaseSource source = in_batches ? context.source.ForBatch(random.Next()) : context.source;
    std::vector<std::string> batch(in_batches ? kBatchSize : 1);
    for (std::string& text : batch) {
      worker.BeginEditing();
      const uint64_t case_seed = random.Next();
      if (corpus.empty()) {
        text = source.Generate(case_seed);
      } else {
        const std::string first = any_case();
        text = source.CrossOver(first, any_case(), case_seed);
      }
    }
    worker.Run(batch, false);
  }
}

}  // namespace wavediff::fuzz

#include "fuzz/campaign/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <system_error>

#include "base/errors.h"
#include "base/files.h"
#include "base/message.h"
#include "base/text.h"
#include "fuzz/campaign/finding_store.h"
#include "fuzz/campaign/fuzz_worker.h"

namespace wavediff::fuzz {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kTickMilliseconds = 100;
constexpr double kSecondsBetweenCheckpoints = 2;
// How long workers get to finish what they hold, when time is up and when told to stop.
constexpr double kGraceAtTimeLimit = 3;
constexpr double kGraceWhenStopped = 0.5;
// A worker that was silent for this long when the campaign ended is worth a warning.
constexpr double kLongSilence = 10;
// More deaths than this with no shader in between mean that no worker will ever get anywhere.
constexpr int kMostDeathsInARow = 50;

struct Slot {
  base::Shared<CasesInHand> in_hand;
  double last_heard = 0;
  std::unique_ptr<base::Child> child;
};

check::CampaignRecord ReadRecordOf(const check::CampaignFolder& folder) {
  try {
    return folder.ReadRecord();
  } catch (const base::BadInput& error) {
    throw base::BadInput(0, check::Located(folder.record(), error.line(), error.what()));
  }
}

class Campaign {
 public:
  Campaign(const CampaignContext& context, const CampaignObserver& observer,
           Clock::time_point start)
      : context_(context),
        options_(context.options),
        observer_(observer),
        record_(ReadRecordOf(context.folder)),
        before_(record_.progress.empty() ? check::ProgressPoint() : record_.progress.back()),
        store_(context, observer, status_, record_, [this] { return GoesOn(); }),
        slots_(context.options.jobs),
        start_(start) {
    status_.compiler = options_.selection.Choice().name + " " + context.compiler.version();
  }

  CampaignStatus Run() {
    Checkpoint();
    for (size_t slot = 0; slot < slots_.size(); ++slot) Start(slot);
    const auto is_alive = [](const Slot& slot) { return slot.child != nullptr; };
    while (GoesOn() && std::ranges::any_of(slots_, is_alive)) Listen(kTickMilliseconds);
    // News may have piled up while a finding was being confirmed.
    while (Listen(0)) {
    }
    for (const Slot& slot : slots_) WarnIfStuck(slot);
    slots_.clear();
    Checkpoint();
    store_.WarnOfUnsaved();
    store_.PutFamiliarLast();
    if (!fatal_.empty()) throw base::BadInput(0, fatal_);
    return status_;
  }

 private:
  // Also called while a finding is being confirmed, which can take as long as a hang.
  bool GoesOn() {
    UpdateClock();
    if (!observer_.tick(status_) || (options_.stop_on_first && !status_.findings.empty()))
      Stop(kGraceWhenStopped);
    if (options_.seconds && status_.seconds >= *options_.seconds)
      Stop(*options_.seconds + kGraceAtTimeLimit - status_.seconds);
    if (status_.seconds >= last_checkpoint_ + kSecondsBetweenCheckpoints) Checkpoint();
    return status_.seconds < deadline_;
  }

  void WarnIfStuck(const Slot& slot) const {
    const double silence = status_.seconds - slot.last_heard;
    if (slot.child == nullptr || slot.in_hand->count == 0 ||
        (silence < kLongSilence && status_.shaders > 0))
      return;
    observer_.warn(
        fmt::format("a worker had spent {:.0f} s on {} when the campaign ended; the compiler may "
                    "be slow, or hang",
                    silence, base::Counted(slot.in_hand->count, "shader")));
  }

  void UpdateClock() {
    status_.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  }

  void Stop(double grace) {
    context_.control.stop = true;
    deadline_ = std::min(deadline_, status_.seconds + grace);
  }

  void Start(size_t index) {
    Slot& slot = slots_[index];
    slot.child.reset();
    slot.in_hand->count = 0;
    slot.last_heard = status_.seconds;
    if (context_.control.stop ||
        context_.control.shaders_claimed >= options_.runs.value_or(UINT64_MAX))
      return;
    // A campaign that goes on in its folder must not repeat its shaders.
    const uint64_t seed =
        base::DeriveSeed(base::DeriveSeed(options_.seed, before_.shaders), started_++);
    slot.child =
        std::make_unique<base::Child>([&](base::Channel channel, base::Watchdog& watchdog) {
          FuzzWorker worker(context_, *slot.in_hand, channel, watchdog);
          if (!options_.guided || !DriverOf(options_.selection.Choice()).traits.is_linked_in)
            RunPlainLoop(worker, seed);
          RunGuidedLoop(worker, seed, fmt::format("{}/{}", context_.folder.scratch(), index));
        });
  }

  // Whether there was any news.
  bool Listen(int milliseconds) {
    std::vector<const base::Child*> children;
    children.reserve(slots_.size());
    for (const Slot& slot : slots_) children.push_back(slot.child.get());
    const std::vector<size_t> ready = base::WaitForAny(children, milliseconds);
    UpdateClock();
    for (const size_t index : ready) {
      const std::optional<std::string> message = slots_[index].child->channel().Receive();
      slots_[index].last_heard = status_.seconds;
      if (!message) {
        Mourn(slots_[index]);
        Start(index);
      } else if (!Absorb(base::Unpack<WorkerNews>(*message))) {
        Start(index);
      }
    }
    return !ready.empty();
  }

  void Mourn(Slot& slot) {
    const base::Death death = slot.child->Reap();
    ++status_.restarts;
    const size_t findings_before = FindingHits();
    std::vector<std::string> cases;
    for (const CasesInHand::Case& held : std::span(slot.in_hand->cases).first(slot.in_hand->count))
      cases.emplace_back(held.text.data(), held.size);
    store_.AddDeath(cases, death);
    deaths_in_a_row_ = FindingHits() > findings_before ? 0 : deaths_in_a_row_ + 1;
    if (deaths_in_a_row_ > kMostDeathsInARow) {
      ++status_.errors;
      observer_.warn("workers keep dying, so the campaign ends: " + Describe(death));
      Stop(0);
    }
  }

  size_t FindingHits() const {
    size_t hits = 0;
    for (const FindingSummary& finding : status_.findings) hits += finding.count;
    return hits;
  }

  // False if the worker is leaving.
  bool Absorb(const WorkerNews& news) {
    if (news.shaders > 0) deaths_in_a_row_ = 0;
    status_.shaders += news.shaders;
    status_.replayed += news.replayed;
    status_.rejected += news.rejected;
    status_.effects.changed += news.effects.changed;
    status_.effects.fixed += news.effects.fixed;
    status_.tally += news.tally;
    status_.own_seconds += news.own_seconds;
    status_.compiler_time.seconds += news.compiler_time.seconds;
    status_.compiler_time.starting_seconds += news.compiler_time.starting_seconds;
    for (const int statements : news.statements) ++sizes_[statements];
    for (const Hit& hit : news.hits) {
      if (!options_.stop_on_first || status_.findings.empty()) store_.Add(hit);
    }
    if (!news.fatal.empty()) {
      fatal_ = news.fatal;
      Stop(0);
    }
    return !news.leaving;
  }

  int MedianSize() const {
    uint64_t total = 0;
    for (const auto& [size, count] : sizes_) total += count;
    uint64_t seen = 0;
    for (const auto& [size, count] : sizes_) {
      seen += count;
      if (seen * 2 >= total) return size;
    }
    return 0;
  }

  void Checkpoint() {
    UpdateClock();
    last_checkpoint_ = status_.seconds;
    status_.corpus = base::FilesIn(context_.folder.corpus()).size();
    status_.median_statements = MedianSize();
    record_.AddPoint({before_.seconds + status_.seconds, before_.shaders + status_.shaders,
                      status_.corpus, record_.counts.size()});
    try {
      store_.Flush();
      context_.folder.WriteRecord(record_);
      disk_is_full_ = false;
    } catch (const std::system_error& error) {
      if (!std::exchange(disk_is_full_, true)) {
        observer_.warn(
            fmt::format("{}; findings are held in memory until they can be saved", error.what()));
      }
    }
  }

  CampaignContext context_;
  const CampaignOptions& options_;
  const CampaignObserver& observer_;
  CampaignStatus status_;
  check::CampaignRecord record_;
  check::ProgressPoint before_;
  FindingStore store_;
  std::vector<Slot> slots_;
  std::map<int, uint64_t> sizes_;
  Clock::time_point start_;
  double deadline_ = std::numeric_limits<double>::infinity();
  double last_checkpoint_ = 0;
  uint64_t started_ = 0;
  int deaths_in_a_row_ = 0;
  bool disk_is_full_ = false;
  std::string fatal_;
};

}  // namespace

CampaignStatus RunCampaign(const CampaignOptions& options, const CampaignObserver& observer) {
  const Clock::time_point start = Clock::now();
  check::Checker checker(options.known);
  const check::CompilerChoice choice = options.selection.Choice();
  check::Compiler& compiler = checker.CompilerFor(choice);
  check::Compiler* base_compiler = checker.BaseFor(choice);
  const check::Chips chips =
      checker.ChipsKnownTo(choice, options.selection.ChipsToRun(), observer.warn);
  const CaseSource source(
      {.compiler = &DriverOf(choice), .chips = chips, .stage = options.stage, .build = &compiler});
  const check::CampaignFolder folder(options.folder);
  const check::FolderLock lock(folder);
  const std::vector<std::string> corpus = base::FilesIn(folder.corpus());
  const std::set<std::string> inherited(corpus.begin(), corpus.end());
  const base::Shared<CampaignControl> control;
  Campaign campaign(
      {options, folder, source, checker, compiler, base_compiler, *control, inherited}, observer,
      start);
  for (const std::string& text : options.seeds) folder.AddToCorpus(text);
  return campaign.Run();
}

}  // namespace wavediff::fuzz

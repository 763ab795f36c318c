// libFuzzer inside a campaign's worker.
//
// libFuzzer picks what to mutate and what is worth keeping. It writes no case itself, since its
// writes are not atomic. For each input that it keeps it drops a file into its -features_dir, and
// that tells the worker to save the input. The same signal minimises the corpus: at start-up
// libFuzzer reads it from the smallest case up, and a case that it does not keep adds no coverage.
#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

#include "base/files.h"
#include "fuzz/campaign/fuzz_worker.h"
#include "fuzz/targets/bytes.h"

extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv,
                                   int (*callback)(const uint8_t*, size_t));

namespace wavediff::fuzz {
namespace {

// A worker makes way for a new one, which minimises the corpus and reads what the other workers
// have added, once it has fuzzed for this long and for this many times as long as it took to start.
constexpr double kShortestLifeSeconds = 300;
constexpr double kLifePerStartUp = 20;

// The share of new shaders that add coverage is averaged over about this many.
constexpr double kYieldWindow = 32;

class GuidedLoop {
 public:
  GuidedLoop(FuzzWorker& worker, uint64_t seed, std::string scratch)
      : worker_(worker), scratch_(std::move(scratch)), seeds_(seed) {
    try {
      base::MakeFolder(scratch_);
    } catch (const std::system_error&) {
      scratch_.clear();  // The disk is full: fuzz on, and leave the corpus as it is.
    }
    KeptLastInput();
  }

  const std::string& scratch() const { return scratch_; }

  // Returns what libFuzzer's callback does: -1 keeps the input out of the corpus.
  int Test(std::string_view text) {
    SettleLastInput();
    if (fuzzing_since_ &&
        ProcessorSeconds() > std::max(kShortestLifeSeconds, *fuzzing_since_ * kLifePerStartUp)) {
      worker_.Leave();
    }
    last_input_ = text;
    last_was_loaded_ = !fuzzing_since_;
    if (worker_.Run({&last_input_, 1}, last_was_loaded_) == 1) return 0;
    last_input_.clear();
    return -1;
  }

  size_t Edit(std::string_view first, std::optional<std::string_view> second, unsigned seed,
              std::span<uint8_t> out) {
    if (!fuzzing_since_) fuzzing_since_ = ProcessorSeconds();
    worker_.BeginEditing();
    // libFuzzer's seeds have 31 bits, which a long campaign would repeat.
    const uint64_t wide_seed = seed ^ seeds_.Next();
    const CaseSource& source = worker_.context().source;
    // A mutant is mostly its parent, so edits wait until new shaders stop adding coverage.
    last_was_new_ = seeds_.Percent(static_cast<uint32_t>(100 * yield_of_new_));
    const std::string text = last_was_new_ ? source.Generate(wide_seed)
                             : second      ? source.CrossOver(first, *second, wide_seed)
                                           : source.Mutate(first, wide_seed);
    return text.copy(reinterpret_cast<char*>(out.data()), out.size());
  }

 private:
  bool KeptLastInput() const {
    const std::vector<std::string> signals = base::FilesIn(scratch_);
    for (const std::string& file : signals) unlink(file.c_str());
    return !signals.empty();
  }

  // With a full disk there would be no signal even for an input that was kept.
  bool CanSignal() const {
    if (scratch_.empty()) return false;
    const std::string probe = scratch_ + "/probe";
    const int file = creat(probe.c_str(), 0600);
    return file >= 0 && close(file) == 0 && unlink(probe.c_str()) == 0;
  }

  void SettleLastInput() {
    const bool kept = KeptLastInput();
    if (last_input_.empty()) return;
    if (last_was_new_) yield_of_new_ += ((kept ? 1 : 0) - yield_of_new_) / kYieldWindow;
    const check::CampaignFolder& folder = worker_.context().folder;
    if (last_was_loaded_ && !kept && CanSignal()) {
      const std::string path = folder.CorpusPath(last_input_);
      if (!worker_.context().inherited.contains(path)) unlink(path.c_str());
    }
    if (last_was_loaded_ || !kept) return;
    try {
      folder.AddToCorpus(last_input_);
    } catch (const std::system_error&) {
      return;  // The parent warns of a full disk, and libFuzzer still has the case in memory.
    }
  }

  FuzzWorker& worker_;
  std::string scratch_;
  base::Random seeds_;
  std::string last_input_;
  bool last_was_loaded_ = false;
  bool last_was_new_ = false;
  double yield_of_new_ = 1;
  std::optional<double> fuzzing_since_;
};

// libFuzzer's hooks take no context. Set once, in a process that does nothing else.
GuidedLoop* the_loop = nullptr;

}  // namespace

void RunGuidedLoop(FuzzWorker& worker, uint64_t seed, const std::string& scratch) {
  GuidedLoop loop(worker, seed, scratch);
  the_loop = &loop;

  // The parent and the watchdog deal with crashes and limits; libFuzzer's own memory limit would
  // start a thread. Its entropic schedule would take a fifth of the time.
  std::vector<std::string> flags = {"wavediff",
                                    fmt::format("-seed={}", seed % 0x7fffffff + 1),
                                    fmt::format("-max_len={}", kMaxCaseBytes),
                                    "-len_control=0",
                                    "-entropic=0",
                                    "-reduce_inputs=0",
                                    "-shuffle=0",
                                    "-use_cmp=0",
                                    "-verbosity=0",
                                    "-print_funcs=0",
                                    "-timeout=0",
                                    "-report_slow_units=1000000",
                                    "-rss_limit_mb=0",
                                    "-malloc_limit_mb=0",
                                    "-detect_leaks=0",
                                    "-purge_allocator_interval=-1"};
  for (const char* signal :
       {"segv", "bus", "abrt", "ill", "fpe", "int", "term", "xfsz", "usr1", "usr2"}) {
    flags.push_back(fmt::format("-handle_{}=0", signal));
  }
  if (!loop.scratch().empty()) flags.push_back("-features_dir=" + loop.scratch());
  // libFuzzer splits the list at commas, which the folder's own path may have.
  const std::string corpus = worker.context().folder.corpus();
  const int corpus_folder = open(corpus.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  std::string inputs;
  for (const std::string& file : base::FilesIn(corpus)) {
    inputs += fmt::format("{}/proc/self/fd/{}/{}", inputs.empty() ? "" : ",", corpus_folder,
                          base::BaseName(file));
  }
  if (!inputs.empty()) flags.push_back("-seed_inputs=" + inputs);

  std::vector<char*> pointers;
  pointers.reserve(flags.size() + 1);
  for (std::string& flag : flags) pointers.push_back(flag.data());
  pointers.push_back(nullptr);
  auto count = static_cast<int>(flags.size());
  char** arguments = pointers.data();
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  LLVMFuzzerRunDriver(&count, &arguments, [](const uint8_t* data, size_t size) {
    return the_loop->Test(TextOf(data, size));
  });
  worker.Leave();
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  return the_loop->Edit(TextOf(data, size), std::nullopt, seed, {data, max_size});
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                            const uint8_t* second, size_t second_size, uint8_t* out,
                                            size_t max_size, unsigned seed) {
  return the_loop->Edit(TextOf(first, first_size), TextOf(second, second_size), seed,
                        {out, max_size});
}

}  // namespace wavediff::fuzz

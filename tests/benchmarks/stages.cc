// The processor time of each stage of a check, beside glslang's on the same generated shaders,
// and how time and memory grow with a shader's size.
//
//   bazel run //tests/benchmarks:stages -- [SHADERS]
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <limits>

#include "base/files.h"
#include "fuzz/campaign/case_source.h"
#include "fuzz/campaign/fuzz_worker.h"
#include "glsl/usage.h"
#include "oracle/reference/reference.h"
#include "shader/case/make_inputs.h"
#include "shader/frontend.h"
#include "shader/syntax.h"
#include "tests/benchmarks/stages_heap.h"

namespace wavediff {
namespace {

using shader::Stage;

constexpr const char* kGlslang = "glslang";

// Rows keep the order in which they were first timed.
class Timings {
 public:
  template <typename Work>
  auto Time(const std::string& row, const Work& work) {
    const double start = fuzz::ProcessorSeconds();
    auto result = work();
    Add(row, fuzz::ProcessorSeconds() - start);
    return result;
  }

  void Add(const std::string& row, double seconds) {
    auto found = std::ranges::find(rows_, row, &Row::name);
    if (found == rows_.end()) found = rows_.insert(found, {row});
    found->seconds += seconds;
    ++found->count;
  }

  void Print() const {
    const Row& glslang = *std::ranges::find(rows_, kGlslang, &Row::name);
    fmt::print("{:52} {:>9} {:>10}\n", "stage", "ms", "x glslang");
    for (const Row& row : rows_)
      fmt::print("{:52} {:9.3f} {:10.2f}\n", row.name, row.Mean() * 1e3,
                 row.Mean() / glslang.Mean());
  }

 private:
  struct Row {
    std::string name;
    double seconds = 0;
    int count = 0;
    double Mean() const { return seconds / count; }
  };
  std::vector<Row> rows_;
};

// A generated fragment shader with one set of inputs and the compiler's default options.
check::CheckRequest PlainRequest(const std::string& text, const check::Chips& chips) {
  const shader::CaseHeader header{
      .inputs = {.sets = {shader::ReadHeader(text, std::nullopt).inputs.sets.front()}}};
  return {.text = shader::WithHeader(header, text), .chips = chips, .verify = false};
}

bool Check(const check::CheckRequest& request) {
  base::Watchdog no_limits;
  return check::CheckCases({&request, 1}, *backend::MakeCompiler({}), no_limits)
      .front()
      .refusal.has_value();
}

void TimeStages(check::CheckRequest request, Timings& timings) {
  const shader::CaseHeader header = check::ResolveHeader(request);
  auto words =
      timings.Time(kGlslang, [&] { return shader::CompileGlsl(request.text, header.stage); });
  const shader::Module module =
      timings.Time("reading the SPIR-V", [&] { return shader::Module(std::move(words)); });
  const shader::Inputs inputs = timings.Time(
      "making inputs", [&] { return shader::MakeInputs(module, header, header.inputs.sets[0]); });
  const oracle::Expectation expected =
      timings.Time("reference", [&] { return oracle::Reference(module).Run(inputs); });
  base::Watchdog no_limits;
  for (const isa::Chip* chip : check::Chips(request.chips)) {
    const check::CompileJob job =
        check::JobFor(request, header, module, {chip, shader::kMaxWaveSize});
    const auto compiled = timings.Time(fmt::format("{}: lowering and back end", chip->name), [&] {
      return backend::MakeCompiler({})->Compile({&job, 1}, no_limits);
    });
    if (const std::optional<isa::Program>& program = compiled[0].program) {
      timings.Time(fmt::format("{}: machine and comparison", chip->name), [&] {
        return oracle::Compare(
            {module, *program, inputs, expected, [](isa::ByteOffset) { return ""; }},
            *check::MakeMachine(*program), {});
      });
    }
    for (const int size : chip->wave_sizes) {
      request.AimAt({chip, size});
      timings.Time(fmt::format("{}: WHOLE CHECK, wave{}", chip->name, size),
                   [&] { return Check(request); });
    }
  }
}

// What a campaign does for one shader, short of libFuzzer's own bookkeeping.
void TimeCampaignStep(const fuzz::CaseSource& source, const std::string& text, uint64_t seed,
                      Timings& timings) {
  timings.Time("campaign: mutate, then 2 sets of inputs on each chip", [&] {
    std::string mutant = source.Mutate(text, seed);
    check::Chips chips = source.ChipsOf(mutant);
    return Check({.text = std::move(mutant), .chips = std::move(chips), .verify = false});
  });
}

double RunProcess(std::vector<const char*> words) {
  words.push_back(nullptr);
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    close(STDOUT_FILENO);
    execvp(words[0], const_cast<char**>(words.data()));
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) < 0 || status != 0)
    throw std::runtime_error(fmt::format("{} failed", words[0]));
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

// How a fuzzer that drives command-line tools begins each case.
void TimeBaseline(const std::string& text, Timings& timings) {
  const std::string stem =
      std::filesystem::temp_directory_path() / fmt::format("wavediff-{}", getpid());
  const std::string source = stem + ".frag";
  const std::string binary = stem + ".spv";
  base::WriteAtomically(source, text);
  const double compiling = RunProcess({"glslangValidator", "-V", "--target-env", "vulkan1.1",
                                       source.c_str(), "-o", binary.c_str()});
  timings.Add("baseline: glslangValidator and spirv-val processes",
              compiling + RunProcess({"spirv-val", binary.c_str()}));
  unlink(source.c_str());
  unlink(binary.c_str());
}

void PrintStages(std::string_view chip_names, int shaders, bool with_baseline) {
  constexpr int kBaselineShaders = 5;
  const check::Chips chips = check::ChipsNamed(chip_names);
  const fuzz::CaseSource source({.chips = chips, .stage = Stage::kFragment});
  Timings timings;
  std::vector<int> sizes;
  for (uint64_t seed = 0; std::ssize(sizes) < shaders; ++seed) {
    const std::string text = timings.Time("generating", [&] { return source.Generate(seed); });
    if (source.ChipsOf(text) != chips) continue;
    sizes.push_back(
        CountStatements(*shader::ParseGlsl(shader::WithoutHeader(text), Stage::kFragment)));
    TimeStages(PlainRequest(text, chips), timings);
    TimeCampaignStep(source, text, seed, timings);
    if (with_baseline && sizes.size() <= kBaselineShaders) TimeBaseline(text, timings);
  }
  std::ranges::sort(sizes);
  fmt::print("\n{} fragment shaders that run on --chip {}, median {} statements\n", shaders,
             chip_names, sizes[sizes.size() / 2]);
  timings.Print();
}

struct Cost {
  double text_bytes = 0;
  double seconds = 0;
  double heap_bytes = 0;

  Cost& operator+=(const Cost& other) {
    text_bytes += other.text_bytes;
    seconds += other.seconds;
    heap_bytes += other.heap_bytes;
    return *this;
  }
};

// Nothing unless the check agrees, since one that stops early costs less.
std::optional<Cost> CostOf(const check::CheckRequest& request) {
  constexpr int kRepeats = 3;
  base::Watchdog no_limits;
  const check::CaseReport report =
      check::CheckCases({&request, 1}, *backend::MakeCompiler({}), no_limits).front();
  if (report.results.empty() || report.results[0].judgement.verdict != oracle::Verdict::kAgree) {
    return std::nullopt;
  }
  Cost cost = {.text_bytes = static_cast<double>(shader::WithoutHeader(request.text).size()),
               .seconds = std::numeric_limits<double>::infinity(),
               .heap_bytes = static_cast<double>(PeakHeapBytes([&] { Check(request); }))};
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const double start = fuzz::ProcessorSeconds();
    Check(request);
    cost.seconds = std::min(cost.seconds, fuzz::ProcessorSeconds() - start);
  }
  return cost;
}

check::CheckRequest Generated(const check::Chips& chips, uint64_t seed, int size_percent) {
  const fuzz::CaseSource source(
      {.chips = chips, .stage = Stage::kFragment, .size_percent = size_percent});
  return PlainRequest(source.Generate(seed), chips);
}

// A shader of the same seed, and so of the same mix, with 10 to 11 times the text.
std::optional<check::CheckRequest> TenTimes(const check::Chips& chips, uint64_t seed,
                                            double text_bytes) {
  constexpr int kAttempts = 20;
  double percent = 1300;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    check::CheckRequest request = Generated(chips, seed, static_cast<int>(percent) + attempt);
    const double ratio =
        static_cast<double>(shader::WithoutHeader(request.text).size()) / text_bytes;
    if (ratio >= 10 && ratio <= 11) return request;
    percent *= std::sqrt(10.5 / ratio);
  }
  return std::nullopt;
}

void PrintScaling(std::string_view chip, int shaders) {
  const check::Chips chips = check::ChipsNamed(chip);
  Cost small_total;
  Cost large_total;
  double worst_time = 0;
  double worst_heap = 0;
  int pairs = 0;
  for (int seed = 0; seed < shaders; ++seed) {
    const std::optional<Cost> small = CostOf(Generated(chips, seed, 100));
    const auto request = small ? TenTimes(chips, seed, small->text_bytes) : std::nullopt;
    const std::optional<Cost> large = request ? CostOf(*request) : std::nullopt;
    if (!small || !large) continue;
    ++pairs;
    small_total += *small;
    large_total += *large;
    worst_time = std::max(worst_time, large->seconds / small->seconds);
    worst_heap = std::max(worst_heap, large->heap_bytes / small->heap_bytes);
  }
  if (pairs == 0) return fmt::print("\nOn {}, no large shader could be checked.\n", chip);
  constexpr double kMebibyte = 1 << 20;
  fmt::print(
      "\nOn {}, over the {} of {} seeds whose two shaders agree, {:.1f} times the source text "
      "costs\n"
      "  {:.1f} times the time (at worst {:.1f})\n"
      "  {:.1f} times the peak heap (at worst {:.1f}): {:.1f} MiB against {:.1f}\n",
      chip, pairs, shaders, large_total.text_bytes / small_total.text_bytes,
      large_total.seconds / small_total.seconds, worst_time,
      large_total.heap_bytes / small_total.heap_bytes, worst_heap,
      large_total.heap_bytes / pairs / kMebibyte, small_total.heap_bytes / pairs / kMebibyte);
}

}  // namespace
}  // namespace wavediff

int main(int count, char** words) try {
  const auto shaders =
      static_cast<int>(std::max(count > 1 ? std::strtol(words[1], nullptr, 10) : 300, 10L));
  // glslang builds its tables of built-ins on first use.
  wavediff::shader::CompileGlsl("#version 450\nvoid main() {}", wavediff::shader::Stage::kFragment);
  wavediff::PrintScaling("tonga", shaders / 10);
  wavediff::PrintScaling("cayman", shaders / 10);
  wavediff::PrintStages("gcn", shaders, true);
  wavediff::PrintStages("rdna", shaders, false);
  wavediff::PrintStages("r600", shaders, false);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

// The processor time of each stage of a check, beside glslang's on the same generated shaders.
//
//   bazel run //tests/benchmarks:stages -- [SHADERS]
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "fuzz/campaign/case_source.h"
#include "fuzz/campaign/fuzz_worker.h"
#include "fuzz/syntax/count.h"
#include "harness/process/files.h"
#include "harness/process/message.h"
#include "harness/process/worker.h"
#include "oracle/reference/reference.h"
#include "shader/case/make_inputs.h"
#include "shader/frontend.h"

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
harness::CheckRequest PlainRequest(const std::string& text, const harness::Chips& chips) {
  const shader::CaseHeader header{
      .inputs = {.sets = {shader::ReadHeader(text, std::nullopt).inputs.sets.front()}}};
  return {.text = shader::WithHeader(header, text), .chips = chips, .verify = false};
}

bool Check(const harness::CheckRequest& request) {
  harness::Watchdog no_limits;
  return harness::CheckCases({&request, 1}, *harness::MakeBuiltinCompiler(), no_limits)
      .front()
      .refusal.has_value();
}

void TimeStages(harness::CheckRequest request, Timings& timings) {
  const shader::CaseHeader header = harness::ResolveHeader(request);
  auto words =
      timings.Time(kGlslang, [&] { return shader::CompileGlsl(request.text, header.stage); });
  const shader::Module module =
      timings.Time("reading the SPIR-V", [&] { return shader::Module(std::move(words)); });
  const shader::Inputs inputs = timings.Time(
      "making inputs", [&] { return shader::MakeInputs(module, header, header.inputs.sets[0]); });
  const oracle::Expectation expected =
      timings.Time("reference", [&] { return oracle::Reference(module).Run(inputs); });
  harness::Watchdog no_limits;
  for (const isa::Chip* chip : harness::Chips(request.chips)) {
    const harness::CompileJob job = harness::JobFor(request, header, module, *chip);
    const auto compiled = timings.Time(fmt::format("{}: lowering and back end", chip->name), [&] {
      return harness::MakeBuiltinCompiler()->Compile({&job, 1}, no_limits);
    });
    if (const std::optional<isa::Program>& program = compiled[0].program) {
      timings.Time(fmt::format("{}: machine and comparison", chip->name), [&] {
        return oracle::Compare(
            {module, *program, inputs, expected, [](isa::ByteOffset) { return ""; }},
            *harness::MakeMachine(*program), {});
      });
    }
    request.chips = {chip};
    timings.Time(fmt::format("{}: WHOLE CHECK", chip->name), [&] { return Check(request); });
  }
}

// What a campaign does for one shader, short of libFuzzer's own bookkeeping.
void TimeCampaignStep(const fuzz::CaseSource& source, const std::string& text, uint64_t seed,
                      Timings& timings) {
  timings.Time("campaign: mutate, then 2 sets of inputs on each chip", [&] {
    std::string mutant = source.Mutate(text, seed);
    harness::Chips chips = source.ChipsOf(mutant);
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
  harness::WriteAtomically(source, text);
  const double compiling = RunProcess({"glslangValidator", "-V", "--target-env", "vulkan1.1",
                                       source.c_str(), "-o", binary.c_str()});
  timings.Add("baseline: glslangValidator and spirv-val processes",
              compiling + RunProcess({"spirv-val", binary.c_str()}));
  unlink(source.c_str());
  unlink(binary.c_str());
}

void PrintStages(std::string_view chip_names, int shaders, bool with_baseline) {
  constexpr int kBaselineShaders = 5;
  const harness::Chips chips = harness::ChipsNamed(chip_names);
  const fuzz::CaseSource source({.chips = chips, .stage = Stage::kFragment});
  Timings timings;
  std::vector<int> sizes;
  for (uint64_t seed = 0; std::ssize(sizes) < shaders; ++seed) {
    const std::string text = timings.Time("generating", [&] { return source.Generate(seed); });
    if (source.ChipsOf(text) != chips) continue;
    sizes.push_back(
        fuzz::CountStatements(shader::WithoutHeader(text), Stage::kFragment).value_or(0));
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
  double bytes = 0;
  double seconds = 0;
  double peak_kib = 0;
};

// In a process of its own, for the sake of its peak memory.
Cost CostOfSize(int size_percent, int shaders) {
  return harness::Unpack<Cost>(std::get<std::string>(
      harness::Worker([&](std::string_view, harness::Watchdog&) {
        const harness::Chips chips = harness::ChipsNamed("tonga");
        const fuzz::CaseSource source(
            {.chips = chips, .stage = Stage::kFragment, .size_percent = size_percent});
        Cost cost;
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        cost.peak_kib = -static_cast<double>(usage.ru_maxrss);
        for (int seed = 0; seed < shaders; ++seed) {
          const harness::CheckRequest request = PlainRequest(source.Generate(seed), chips);
          cost.bytes += static_cast<double>(request.text.size());
          cost.seconds -= fuzz::ProcessorSeconds();
          Check(request);
          cost.seconds += fuzz::ProcessorSeconds();
        }
        getrusage(RUSAGE_SELF, &usage);
        cost.peak_kib += static_cast<double>(usage.ru_maxrss);
        return harness::Pack(cost);
      }).Call("")));
}

void PrintScaling(int shaders) {
  const Cost small = CostOfSize(100, shaders);
  const Cost large = CostOfSize(1300, shaders);
  fmt::print(
      "\nOn tonga, {:.1f} times the source text costs {:.1f} times the time and {:.1f} times the "
      "memory.\n",
      large.bytes / small.bytes, large.seconds / small.seconds, large.peak_kib / small.peak_kib);
}

}  // namespace
}  // namespace wavediff

int main(int count, char** words) try {
  const auto shaders =
      static_cast<int>(std::max(count > 1 ? std::strtol(words[1], nullptr, 10) : 300, 10L));
  // glslang builds its tables of built-ins on first use.
  wavediff::shader::CompileGlsl("#version 450\nvoid main() {}", wavediff::shader::Stage::kFragment);
  wavediff::PrintScaling(shaders / 10);
  wavediff::PrintStages("gcn", shaders, true);
  wavediff::PrintStages("all", shaders, false);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

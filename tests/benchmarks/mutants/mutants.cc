// Forces each condition in the back end's passes each way, and says how far generated shaders get
// with each such mutant: whether they reach it, whether it changes their code, and whether it is
// caught. Each shader runs on one of the chips and wave sizes, with a campaign's inputs and
// options.
//
//   bazel run //tests/benchmarks/mutants -- [SHADERS [SEED]]
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>

#include "backend/builtin/builtin.h"
#include "base/text.h"
#include "base/worker.h"
#include "check/check.h"
#include "check/inputs.h"
#include "fuzz/campaign/case_source.h"
#include "tests/benchmarks/mutants/switch.h"

namespace wavediff::mutants {
namespace {

constexpr uint64_t kShadersInRound = 100;

enum class Fate : uint8_t { kNotReached, kReached, kChangedCode, kCaught };
constexpr std::array kFateNames = {"not-reached", "same-code", "survived", "caught"};

struct Record {
  Fate fate = Fate::kNotReached;
  uint64_t shaders = 0;  // Until it was caught.
  uint64_t changes = 0;
  bool by_crash = false;
};

// A shader, with all that its mutants share.
class Subject {
 public:
  Subject(const check::CheckRequest& request, isa::Target target)
      : header_(check::ResolveHeader(request)),
        module_(shader::Load(check::SourceOf(request, header_))),
        target_(target),
        compiler_(module_, check::JobFor(request, header_, module_, target).options) {
    the_switch = {};
    plain_ = compiler_.Compile(target);
    seen_ = the_switch;
    const oracle::Reference reference(module_);
    for (const shader::InputSet set : header_.inputs.sets)
      runs_.push_back(check::RunReference(module_, reference, header_, set, target.wave_size, {}));
    if (Fails(plain_)) throw std::runtime_error("this fails with no mutant:\n" + request.text);
  }

  void Try(Mutant mutant, Record& record, base::Watchdog& watchdog) {
    if (!seen_.reached[mutant]) return;
    record.fate = std::max(record.fate, Fate::kReached);
    the_switch = {.forced = mutant, .most_steps = 200 * seen_.steps};
    watchdog.Enter(base::Phase::kCompiler);
    isa::Program program;
    try {
      program = compiler_.Compile(target_);
    } catch (const base::Unsupported&) {
      return;
    } catch (const std::exception&) {
      record = {.fate = Fate::kCaught, .shaders = record.shaders, .by_crash = true};
      return;
    }
    if (program.code == plain_.code && program.gcn == plain_.gcn) return;
    watchdog.Enter(base::Phase::kMachine);
    ++record.changes;
    record.fate = Fails(program) ? Fate::kCaught : Fate::kChangedCode;
  }

 private:
  bool Fails(const isa::Program& program) const {
    const std::unique_ptr<oracle::Machine> machine = check::MakeMachine(program);
    return std::ranges::any_of(runs_, [&](const check::ReferenceRun& run) {
      const oracle::Trial trial{
          module_, program, run.inputs, run.expected, [](isa::ByteOffset) { return std::string(); },
          false};
      return oracle::IsFinding(
          oracle::Compare(trial, *machine, {.garbage_seed = run.set.seed}).verdict);
    });
  }

  shader::CaseHeader header_;
  shader::Module module_;
  isa::Target target_;
  backend::BuiltinCompiler compiler_;
  isa::Program plain_;
  Switch seen_;
  std::vector<check::ReferenceRun> runs_;
};

// A mutant may damage the heap, so each has a process of its own.
void RunRound(std::deque<Subject>& subjects, uint64_t done, std::span<Record> records) {
  for (Mutant mutant = 0; mutant < records.size(); ++mutant) {
    Record& record = records[mutant];
    if (record.fate == Fate::kCaught) continue;
    base::Worker worker([&](std::string_view, base::Watchdog& watchdog) {
      for (size_t i = 0; i < subjects.size() && record.fate != Fate::kCaught; ++i) {
        record.shaders = done + i + 1;
        subjects[i].Try(mutant, record, watchdog);
      }
      return std::string();
    });
    if (std::holds_alternative<base::Death>(worker.Call("")))
      record = {.fate = Fate::kCaught, .shaders = record.shaders, .by_crash = true};
  }
}

// As harmful.txt has it. Conditions that read the same in one file are numbered.
std::string NameOf(Mutant mutant) {
  const std::span<const Site> sites = AllSites().first(mutant / 2 + 1);
  const Site& site = sites.back();
  const auto count = std::ranges::count_if(sites, [&](const Site& other) {
    return other.file == site.file && other.condition == site.condition;
  });
  return fmt::format("{} {} {} {}", site.file, mutant % 2 == 1, count, site.condition);
}

void Report(std::span<const Record> records) {
  const std::string list = base::ReadTextFile("tests/benchmarks/mutants/harmful.txt");
  const std::vector<std::string_view> harmful = base::SplitLines(list);
  std::array<int, kFateNames.size()> counts = {};
  int crashes = 0;
  int missed = 0;
  for (Mutant mutant = 0; mutant < records.size(); ++mutant) {
    const Record& record = records[mutant];
    const bool is_missed =
        record.fate != Fate::kCaught && std::ranges::count(harmful, NameOf(mutant)) != 0;
    ++counts[static_cast<size_t>(record.fate)];
    crashes += record.by_crash ? 1 : 0;
    missed += is_missed ? 1 : 0;
    fmt::print("{:11} {:5} {:7} line {:3} of {}\n", kFateNames[static_cast<size_t>(record.fate)],
               record.fate == Fate::kCaught ? record.shaders : record.changes,
               is_missed ? "HARMFUL" : "", AllSites()[mutant / 2].line, NameOf(mutant));
  }
  const auto [unreached, same, survived, caught] = counts;
  fmt::print(
      "\nThe numbers are the shaders until a mutant was caught, or else those whose code it "
      "changed.\n"
      "{} mutants: {} reached, {} changed the code or crashed, {} caught ({} by a crash).\n"
      "{} of the others are listed as harmful, so {:.1f}% of the harmful ones are caught.\n",
      records.size(), records.size() - unreached, survived + caught, caught, crashes, missed,
      100.0 * caught / (caught + missed));
}

void Run(const std::vector<std::string>& words) {
  const uint64_t shaders = words.empty() ? 3000 : std::stoull(words[0]);
  base::Random random(words.size() < 2 ? 1 : std::stoull(words[1]));
  const fuzz::CaseSource source({.chips = check::ChipsNamed("gcn,rdna")});
  const base::Shared<std::array<Record, kMostMutants>> shared;
  const std::span<Record> records = std::span(*shared).first(2 * AllSites().size());
  for (uint64_t done = 0; done < shaders;) {
    std::deque<Subject> subjects;
    while (subjects.size() < std::min(kShadersInRound, shaders - done)) {
      check::CheckRequest request{.text = source.Generate(random.Next()), .verify = false};
      request.chips = source.ChipsOf(request.text);
      const std::vector<isa::Target> targets = request.Targets();
      subjects.emplace_back(request, targets[random.Below(targets.size())]);
    }
    RunRound(subjects, done, records);
    done += subjects.size();
    fmt::print(stderr, "{} shaders: {} of {} caught\n", done,
               std::ranges::count(records, Fate::kCaught, &Record::fate), records.size());
  }
  Report(records);
}

}  // namespace
}  // namespace wavediff::mutants

int main(int count, char** words) try {
  wavediff::mutants::Run({words + 1, words + count});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\nusage: mutants [SHADERS [SEED]]\n", error.what());
  return 2;
}

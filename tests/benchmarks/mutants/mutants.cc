// Forces each condition in the back end's passes each way, and says how far generated shaders get
// with each such mutant: whether they reach it, whether it changes their code, and whether it is
// caught. Each shader has a campaign's inputs and options. It runs on all of its chips and wave
// sizes for the mutants of harmful.txt, as in a campaign, and on one of them for the rest.
//
//   bazel run //tests/benchmarks/mutants -- [SHADERS [SEED]]
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <map>
#include <memory>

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
  bool is_listed = false;
};

// A shader, with all that its mutants share.
class Subject {
 public:
  Subject(const check::CheckRequest& request, std::span<const isa::Target> targets)
      : header_(check::ResolveHeader(request)),
        module_(shader::Load(check::SourceOf(request, header_))) {
    const oracle::Reference reference(module_);
    for (const isa::Target target : targets) {
      Build& build = builds_.emplace_back(
          target, std::make_unique<backend::BuiltinCompiler>(
                      module_, check::JobFor(request, header_, module_, target).options));
      the_switch = {};
      build.plain = build.compiler->Compile(target);
      build.seen = the_switch;
      std::vector<check::ReferenceRun>& runs = runs_[target.wave_size];
      for (const shader::InputSet set : std::span(header_.inputs.sets).subspan(runs.size()))
        runs.push_back(check::RunReference(module_, reference, header_, set, target.wave_size, {}));
      if (Fails(build.plain))
        throw std::runtime_error("this fails with no mutant:\n" + request.text);
    }
  }

  void Try(Mutant mutant, Record& record, base::Watchdog& watchdog) {
    for (Build& build : std::span(builds_).first(record.is_listed ? builds_.size() : 1)) {
      if (record.fate != Fate::kCaught && build.seen.reached[mutant])
        record.fate = std::max(record.fate, FateOn(build, mutant, record, watchdog));
    }
  }

 private:
  struct Build {
    isa::Target target;
    std::unique_ptr<backend::BuiltinCompiler> compiler;
    isa::Program plain = {};
    Switch seen = {};
  };

  Fate FateOn(Build& build, Mutant mutant, Record& record, base::Watchdog& watchdog) const {
    the_switch = {.forced = mutant, .most_steps = 200 * build.seen.steps};
    watchdog.Enter(base::Phase::kCompiler);
    isa::Program program;
    try {
      program = build.compiler->Compile(build.target);
    } catch (const base::Unsupported&) {
      return Fate::kReached;
    } catch (const std::exception&) {
      record.by_crash = true;
      return Fate::kCaught;
    }
    if (program.code == build.plain.code && program.gcn == build.plain.gcn) return Fate::kReached;
    watchdog.Enter(base::Phase::kMachine);
    ++record.changes;
    return Fails(program) ? Fate::kCaught : Fate::kChangedCode;
  }

  bool Fails(const isa::Program& program) const {
    const std::unique_ptr<oracle::Machine> machine = check::MakeMachine(program);
    return std::ranges::any_of(
        runs_.at(program.target().wave_size), [&](const check::ReferenceRun& run) {
          const oracle::Trial trial{module_,
                                    program,
                                    run.inputs,
                                    run.expected,
                                    [](isa::ByteOffset) { return std::string(); },
                                    false};
          return oracle::IsFinding(
              oracle::Compare(trial, *machine, {.garbage_seed = run.set.seed}).verdict);
        });
  }

  shader::CaseHeader header_;
  shader::Module module_;
  std::vector<Build> builds_;
  std::map<int, std::vector<check::ReferenceRun>> runs_;  // By wave size.
};

// As harmful.txt has it. Conditions that read the same in one file are numbered.
std::string NameOf(Mutant mutant) {
  const std::span<const Site> sites = AllSites().first(mutant / 2 + 1);
  const Site& site = sites.back();
  const auto count = std::ranges::count_if(sites, [&](const Site& other) {
    return other.file == site.file && other.condition == site.condition;
  });
  return fmt::format("{} {} {} {}", site.file, mutant % 2 == 1, count, site.condition);
}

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
    if (std::holds_alternative<base::Death>(worker.Call(""))) {
      record.fate = Fate::kCaught;
      record.by_crash = true;
    }
  }
}

void Report(std::span<const Record> records) {
  std::array<int, kFateNames.size()> counts = {};
  int crashes = 0;
  int missed = 0;
  for (Mutant mutant = 0; mutant < records.size(); ++mutant) {
    const Record& record = records[mutant];
    const bool is_missed = record.fate != Fate::kCaught && record.is_listed;
    ++counts[static_cast<size_t>(record.fate)];
    crashes += record.by_crash ? 1 : 0;
    missed += is_missed ? 1 : 0;
    fmt::print("{:11} {:5} {:7} line {:3} of {}\n", kFateNames[static_cast<size_t>(record.fate)],
               record.fate == Fate::kCaught ? record.shaders : record.changes,
               is_missed ? "HARMFUL" : "", AllSites()[mutant / 2].line, NameOf(mutant));
  }
  const auto [unreached, same, survived, caught] = counts;
  fmt::print(
      "\nThe numbers are the shaders until a mutant was caught, or else the programs that it "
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
  const std::string list = base::ReadTextFile("tests/benchmarks/mutants/harmful.txt");
  const std::vector<std::string_view> harmful = base::SplitLines(list);
  for (Mutant mutant = 0; mutant < records.size(); ++mutant)
    records[mutant].is_listed = std::ranges::count(harmful, NameOf(mutant)) != 0;
  for (uint64_t done = 0; done < shaders;) {
    std::deque<Subject> subjects;
    while (subjects.size() < std::min(kShadersInRound, shaders - done)) {
      check::CheckRequest request{.text = source.Generate(random.Next()), .verify = false};
      request.chips = source.ChipsOf(request.text);
      std::vector<isa::Target> targets = request.Targets();
      std::swap(targets[0], targets[random.Below(targets.size())]);
      subjects.emplace_back(request, targets);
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

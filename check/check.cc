#include "check/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <memory>

#include "base/errors.h"
#include "base/random.h"
#include "base/text.h"
#include "check/inputs.h"
#include "shader/case/make_inputs.h"

namespace wavediff::check {
namespace {

using oracle::Judgement;
using oracle::Verdict;

constexpr size_t kMaxTraceBytes = 64 << 20;

struct PreparedCase {
  shader::CaseHeader header;
  std::optional<shader::Module> module;
  std::map<int, std::vector<ReferenceRun>> runs;  // By wave size.
  oracle::Definedness definedness = oracle::Definedness::kWhole;
  shader::Freedoms freedoms;

  // Allowing for rewritten floats leaves less to compare, so that waits for a mismatch.
  oracle::ReferenceOptions StrictOptions() const {
    oracle::ReferenceOptions options{.freedoms = freedoms};
    options.freedoms.rewrites_floats = false;
    return options;
  }
};

void Prepare(const CheckRequest& request, const Compiler& compiler, PreparedCase& prepared,
             base::Watchdog& watchdog) {
  prepared.header = ResolveHeader(request);
  watchdog.Enter(base::Phase::kFrontend);
  const shader::Module& module = prepared.module.emplace(Load(SourceOf(request, prepared.header)));
  watchdog.Enter(base::Phase::kReference);
  const oracle::Reference reference(module);
  prepared.freedoms = compiler.FreedomsOf(JobFor(request, prepared.header, module, {}));
  for (const isa::Target target : request.Targets()) prepared.runs[target.wave_size];
  if (prepared.runs.empty())
    prepared.runs[request.wave_size != 0 ? request.wave_size : shader::kMaxWaveSize];
  for (auto& [wave_size, runs] : prepared.runs) {
    runs.reserve(prepared.header.inputs.sets.size());
    for (const shader::InputSet set : prepared.header.inputs.sets) {
      const ReferenceRun& run = runs.emplace_back(RunReference(
          module, reference, prepared.header, set, wave_size, prepared.StrictOptions()));
      prepared.definedness = std::min(prepared.definedness, oracle::DefinednessOf(run.expected));
      // An endless loop is paid for once, not for every set.
      if (!run.expected.inconclusive.empty()) break;
    }
  }
}

// The first few words of a message, without the numbers and names that differ from case to case.
// If LLVM names the pass that it was in, that tells more.
std::string RuleOfMessage(std::string_view message) {
  constexpr int kWords = 8;
  std::string rule;
  int count = 0;
  constexpr std::string_view kPass = "Running pass '";
  if (const size_t at = message.rfind(kPass);
      at != std::string_view::npos && message.find("ERROR") == std::string_view::npos) {
    message.remove_prefix(at + kPass.size());
    message = message.substr(0, message.find('\''));
    rule = "in";
  }
  for (const std::string_view word : base::SplitWords(message.substr(0, message.find('\n')))) {
    if (word.find_first_of("0123456789%$@/") != std::string_view::npos) continue;
    std::string letters;
    for (const unsigned char c : word) {
      if (std::isalpha(c) != 0) letters += static_cast<char>(std::tolower(c));
    }
    if (!letters.empty() && count++ < kWords) rule += (rule.empty() ? "" : "-") + letters;
  }
  return rule.empty() ? "no-message" : rule;
}

std::vector<ListingLine> ListingOf(const isa::Program& program) {
  std::vector<ListingLine> listing;
  for (isa::AssemblyLine& line : Disassemble(program)) {
    listing.push_back({line.address, oracle::LineAt(program, line.address), std::move(line.text)});
  }
  return listing;
}

// The first word such as G_PHI or V_MOV_B32.
std::string OpcodeInMessage(std::string_view message) {
  for (std::string_view line : base::SplitLines(message)) {
    for (const std::string_view word : base::SplitWords(line)) {
      if (std::isupper(static_cast<unsigned char>(word[0])) != 0 && word.find('_') <= 2)
        return std::string(word);
    }
  }
  return {};
}

// The text of the instruction at an address. Only a finding pays for the disassembly.
class Quoter {
 public:
  explicit Quoter(const isa::Program& program) : program_(program) {}

  std::string operator()(isa::ByteOffset address) {
    if (texts_.empty()) {
      // Labels come before the instruction that shares their address.
      for (const isa::AssemblyLine& line : Disassemble(program_))
        texts_[line.address] = base::Trim(line.text);
    }
    return texts_[address];
  }

 private:
  const isa::Program& program_;
  std::map<isa::ByteOffset, std::string> texts_;
};

CodeStats StatsOf(const isa::Program& program) {
  const bool gcn = program.chip->family == isa::Family::kGcn;
  return {.bytes = static_cast<uint32_t>(program.code.size() * 4),
          .scalar_registers = program.gcn.sgprs,
          .vector_registers = gcn ? program.gcn.vgprs : program.r600.gprs,
          .scratch_bytes = program.gcn.scratch_bytes_per_lane};
}

void Count(Verdict verdict, Tally& tally) {
  ++tally.comparisons;
  tally.agreed += verdict == Verdict::kAgree ? 1 : 0;
  tally.inconclusive += verdict == Verdict::kInconclusive ? 1 : 0;
  tally.errors += verdict == Verdict::kError ? 1 : 0;
  tally.unsupported += verdict == Verdict::kUnsupported ? 1 : 0;
}

oracle::RunOptions OptionsFor(const Extras& extras, shader::InputSet set, std::string& trace) {
  oracle::RunOptions options{.garbage_seed = base::DeriveSeed(set.seed, 0),
                             .count_waste = extras.stats,
                             .trace_lane = extras.trace_lane};
  if (extras.trace) {
    options.trace = [&trace](std::string_view line) {
      if (trace.size() >= kMaxTraceBytes) return;
      trace.append(line).append("\n");
      if (trace.size() >= kMaxTraceBytes) trace += "(the trace is cut off here)\n";
    };
  }
  return options;
}

// Which of the judgements of several sets of inputs to report.
int Interest(const Judgement& judgement) {
  if (oracle::IsFinding(judgement.verdict)) return judgement.is_unexplained ? 2 : 3;
  return judgement.verdict == Verdict::kAgree ? 1 : 0;
}

bool DiscardsEveryPixel(const oracle::Expectation& expected) {
  return expected.inconclusive.empty() && !expected.may_misbehave &&
         std::ranges::all_of(expected.waves, [](const oracle::ExpectedWave& wave) {
           return (wave.survivors | wave.undecided).None();
         });
}

// The seeds are fixed, so that a finding has the same cause wherever it is replayed.
std::vector<oracle::Control> ControlsFor(const PreparedCase& prepared, int wave_size) {
  constexpr uint64_t kControls = 8;
  shader::CaseHeader header = prepared.header;
  header.inputs.live.reset();
  const oracle::Reference reference(*prepared.module);
  std::vector<oracle::Control> controls(kControls);
  for (uint64_t i = 0; i < kControls; ++i) {
    const shader::InputSet set = {shader::Pattern::kMixed, base::DeriveSeed(kControls, i)};
    ReferenceRun run =
        RunReference(*prepared.module, reference, header, set, wave_size, prepared.StrictOptions());
    controls[i].inputs = std::move(run.inputs);
    controls[i].expected = std::move(run.expected);
    if (!controls[i].expected.inconclusive.empty()) return {};  // Each would take as long.
  }
  return controls;
}

ChipResult RunProgram(const Extras& extras, const PreparedCase& prepared,
                      std::span<const ReferenceRun> runs, const isa::Program& program) {
  const isa::Target target = program.target();
  ChipResult result{.chip = target.chip, .wave_size = target.wave_size};
  if (extras.listing) result.listing = ListingOf(program);
  if (extras.code_features) result.code_features = CodeFeaturesOf(program);
  if (extras.stats) result.stats = StatsOf(program);
  const std::unique_ptr<oracle::Machine> machine = MakeMachine(program);
  Quoter quote(program);
  oracle::WordCount decided;
  uint32_t emptied = 0;
  for (const ReferenceRun& run : runs) {
    const oracle::Trial trial{*prepared.module,
                              program,
                              run.inputs,
                              run.expected,
                              std::ref(quote),
                              extras.seeks_cause,
                              [&] { return ControlsFor(prepared, target.wave_size); }};
    std::string trace;
    oracle::Waste waste;
    Judgement judgement =
        oracle::Compare(trial, *machine, OptionsFor(extras, run.set, trace), &waste);
    const Verdict verdict = judgement.verdict;
    const bool is_decided = oracle::IsDecided(verdict);
    if (result.tally.comparisons == 0 || Interest(judgement) > Interest(result.judgement)) {
      result.judgement = std::move(judgement);
      result.inputs = run.set;
      result.live = run.live;
      result.trace = std::move(trace);
      if (result.stats) result.stats->waste = waste;
    }
    Count(verdict, result.tally);
    if (verdict == Verdict::kInconclusive && DiscardsEveryPixel(run.expected)) ++emptied;
    const oracle::WordCount words = oracle::CountWords(run.expected);
    if (verdict != Verdict::kUnsupported) result.tally.words += words;
    if (is_decided) decided += words;
    if (oracle::IsFinding(result.judgement.verdict) &&
        (!result.judgement.is_unexplained || !extras.seeks_cause))
      break;
  }
  // Beside a set that agrees, these are just some of the case's pixels, rightly discarded.
  if (result.tally.agreed > 0) {
    result.tally.agreed += emptied;
    result.tally.inconclusive -= emptied;
  }
  result.compared = decided.Share();
  if (const auto& witness = result.judgement.witness)
    result.witness = backend::FamilyOf(backend::MnemonicIn(quote(*witness)));
  for (const isa::ByteOffset source : result.judgement.sources)
    result.sources.emplace_back(backend::MnemonicIn(quote(source)));
  return result;
}

// A mismatch is excused only if both sides show that rewritten floats explain it: the reference
// allows the values once it reckons with those, and the compiler agrees once it is forbidden them.
std::optional<ChipResult> ExcusedByRewrites(const Extras& extras, const PreparedCase& prepared,
                                            CompileJob job, const isa::Program& program,
                                            Compiler& compiler, base::Watchdog& watchdog) {
  const std::vector<ReferenceRun>& strict = prepared.runs.at(job.wave_size);
  std::vector<ReferenceRun> lenient = strict;
  const oracle::Reference reference(*prepared.module);
  for (ReferenceRun& run : lenient)
    run.expected = reference.Run(run.inputs, {.freedoms = prepared.freedoms});
  Extras quick = extras;
  quick.seeks_cause = false;
  ChipResult result = RunProgram(quick, prepared, lenient, program);
  if (oracle::IsFinding(result.judgement.verdict) || !job.tweaks.edited.empty())
    return std::nullopt;
  job.tweaks.experiments.emplace_back(backend::kExactFloats);
  const backend::Compiled exact = std::move(compiler.Compile({&job, 1}, watchdog).front());
  watchdog.Enter(base::Phase::kMachine);
  if (exact.status != backend::Status::kCompiled ||
      RunProgram(quick, prepared, strict, exact.program).judgement.verdict != Verdict::kAgree)
    return std::nullopt;
  return result;
}

ChipResult JudgeCompiled(const CheckRequest& request, const PreparedCase& prepared,
                         const CompileJob& job, backend::Compiled& compiled, Compiler& compiler,
                         base::Watchdog& watchdog) {
  watchdog.Enter(base::Phase::kMachine);
  const bool has_program = compiled.status == backend::Status::kCompiled;
  const std::vector<ReferenceRun>& runs = prepared.runs.at(job.wave_size);
  ChipResult result = has_program ? RunProgram(request.extras, prepared, runs, compiled.program)
                                  : UnrunResult(job.target(), prepared.header,
                                                {.verdict = VerdictOf(compiled),
                                                 .rule = RuleOfMessage(compiled.message),
                                                 .line = compiled.line,
                                                 .detail = compiled.message});
  if (!oracle::IsFinding(result.judgement.verdict)) return result;
  if (has_program && prepared.freedoms.rewrites_floats) {
    if (std::optional<ChipResult> excused =
            ExcusedByRewrites(request.extras, prepared, job, compiled.program, compiler, watchdog))
      return *std::move(excused);
  }
  if (!has_program) result.witness = OpcodeInMessage(compiled.message);
  // Validation costs most of what glslang does, so only a would-be finding pays for it.
  if (const std::optional<std::string> complaint =
          shader::ValidateSpirv(prepared.module->given().words())) {
    return UnrunResult(job.target(), prepared.header,
                       {.verdict = Verdict::kUnsupported,
                        .detail = "glslang made invalid SPIR-V of this shader: " + *complaint});
  }
  // The pass in which a compiler crashes is often just the first to trip over an earlier one's
  // work.
  if (!request.extras.second_opinion || compiled.status == backend::Status::kHang) return result;
  watchdog.Enter(base::Phase::kDriver);
  if (has_program && compiled.program.lines.empty()) {
    compiler.AddLines(job, compiled.program);
    watchdog.Enter(base::Phase::kMachine);
    if (!compiled.program.lines.empty())
      result = RunProgram(request.extras, prepared, runs, compiled.program);
  }
  const std::string opinion = compiler.SecondOpinion(job);
  if (!opinion.empty()) result.judgement.detail += "\n" + opinion;
  return result;
}

std::optional<ChipResult> EchoOf(std::span<const ChipResult> earlier, const PreparedCase& prepared,
                                 const backend::Compiled& compiled) {
  const auto is_wrong = [](const ChipResult& each) { return each.judgement.symptom.has_value(); };
  if (compiled.status != backend::Status::kCompiled || std::ranges::none_of(earlier, is_wrong))
    return std::nullopt;
  const isa::Program& program = compiled.program;
  ChipResult result =
      RunProgram({.seeks_cause = false}, prepared, prepared.runs.at(program.wave_size), program);
  if (!result.judgement.is_unexplained) return result;
  for (const ChipResult& each : earlier) {
    if (each.chip->family != result.chip->family || each.judgement.line != result.judgement.line ||
        each.judgement.verdict != result.judgement.verdict)
      continue;
    ChipResult echo = each;
    echo.tally = result.tally;
    return echo;
  }
  return std::nullopt;
}

bool IsSame(const backend::Compiled& first, const backend::Compiled& second) {
  const auto parts = [](const backend::Compiled& compiled) {
    const isa::Program& program = compiled.program;
    return std::tie(compiled.status, program.code, program.part_starts, program.gcn, program.r600,
                    program.inputs.list, program.outputs.list);
  };
  return parts(first) == parts(second);
}

ChipResult JudgeBoth(const CheckRequest& request, const PreparedCase& prepared,
                     const CompileJob& job, backend::Compiled& compiled, backend::Compiled& before,
                     Compiler& compiler, Compiler& base_compiler, base::Watchdog& watchdog) {
  const bool is_changed = !IsSame(compiled, before);
  if (!is_changed && request.extras.skips_unchanged) {
    return {.chip = job.chip,
            .wave_size = job.wave_size,
            .judgement = {.verdict = Verdict::kInconclusive},
            .baseline = Baseline()};
  }
  ChipResult result = JudgeCompiled(request, prepared, job, compiled, compiler, watchdog);
  result.baseline = {result.judgement.verdict, is_changed};
  if (is_changed) {
    const CheckRequest plain{.extras = {.second_opinion = false, .seeks_cause = false}};
    result.baseline->verdict =
        JudgeCompiled(plain, prepared, job, before, base_compiler, watchdog).judgement.verdict;
  }
  return result;
}

}  // namespace

// A shader with no defined result can still crash a compiler that took it before.
bool ChipResult::Fails() const {
  return oracle::IsFinding(judgement.verdict) &&
         (!baseline || baseline->verdict == Verdict::kAgree ||
          baseline->verdict == Verdict::kInconclusive);
}

std::vector<isa::Target> CheckRequest::Targets() const {
  std::vector<isa::Target> targets;
  for (const isa::Chip* chip : chips) {
    for (const int size : chip->wave_sizes) {
      if (wave_size == 0 || wave_size == size) targets.push_back({chip, size});
    }
  }
  return targets;
}

Tally& Tally::operator+=(const Tally& other) {
  comparisons += other.comparisons;
  agreed += other.agreed;
  inconclusive += other.inconclusive;
  unsupported += other.unsupported;
  errors += other.errors;
  words += other.words;
  return *this;
}

shader::CaseHeader ReadCaseHeader(std::string_view text, std::optional<shader::Stage> stage) {
  std::vector<std::string_view> tools(backend::AllDrivers().size());
  std::ranges::transform(backend::AllDrivers(), tools.begin(), &backend::Driver::tool);
  shader::CaseHeader header = shader::ReadHeader(text, stage, tools);
  const auto require = [&](std::string_view key, const std::string& value, auto named) {
    if (value.empty() || named(value)) return;
    throw base::BadInput(shader::HeaderLine(text, key),
                         fmt::format("damaged case header: there is no {} '{}'", key, value));
  };
  require("wave", header.finding.wave,
          [](std::string_view size) { return size == "32" || size == "64"; });
  require("verdict", header.finding.verdict, oracle::VerdictNamed);
  require("suspect", header.finding.suspect, oracle::SuspectNamed);
  return header;
}

shader::CaseHeader ResolveHeader(const CheckRequest& request) {
  shader::CaseHeader header = ReadCaseHeader(request.text, request.stage);
  const Overrides& overrides = request.overrides;
  if (overrides.seed || header.inputs.sets.empty()) {
    header.inputs.sets = shader::SetsFromSeed(overrides.seed.value_or(0));
  }
  if (overrides.seed || !header.spelling) header.spelling = overrides.seed.value_or(0);
  if (overrides.pipeline && overrides.pipeline != kAllPipelines)
    header.pipeline = *overrides.pipeline;
  header.parts = overrides.parts.value_or(header.parts);
  header.register_limit = overrides.register_limit.value_or(header.register_limit);
  if (header.register_limit != 0 && header.register_limit < backend::kMinRegisterLimit) {
    throw base::BadInput(
        shader::HeaderLine(request.text, "register-limit"),
        fmt::format("the register limit must be at least {}", backend::kMinRegisterLimit));
  }
  return header;
}

CompileJob JobFor(const CheckRequest& request, const shader::CaseHeader& header,
                  const shader::Module& module, isa::Target target) {
  const bool is_fragment = header.stage == shader::Stage::kFragment;
  return {.module = &module,
          .chip = target.chip,
          .wave_size = target.wave_size,
          .options = {.faults = request.faults,
                      .state = is_fragment ? header.state : shader::PipelineState(),
                      .parts = header.parts,
                      .register_limit = header.register_limit,
                      .verify = request.verify},
          .spelling = header.spelling.value_or(0),
          .pipeline = header.pipeline,
          .tweaks = request.tweaks};
}

ChipResult UnrunResult(isa::Target target, const shader::CaseHeader& header, Judgement judgement) {
  ChipResult result{.chip = target.chip,
                    .wave_size = target.wave_size,
                    .judgement = std::move(judgement),
                    .inputs = header.inputs.sets.front()};
  for (size_t i = 0; i < header.inputs.sets.size(); ++i)
    Count(result.judgement.verdict, result.tally);
  return result;
}

std::vector<CaseReport> CheckCases(std::span<const CheckRequest> requests, Compiler& compiler,
                                   base::Watchdog& watchdog, Compiler* base_compiler) {
  std::vector<CaseReport> reports(requests.size());
  std::vector<PreparedCase> prepared(requests.size());
  std::vector<CompileJob> jobs;
  std::vector<size_t> owners;
  for (size_t i = 0; i < requests.size(); ++i) {
    try {
      Prepare(requests[i], compiler, prepared[i], watchdog);
      reports[i].definedness = prepared[i].definedness;
      for (const isa::Target target : requests[i].Targets()) {
        jobs.push_back(JobFor(requests[i], prepared[i].header, *prepared[i].module, target));
        owners.push_back(i);
      }
    } catch (const base::BadInput& error) {
      reports[i].refusal = {.line = error.line(), .cause = error.what()};
    } catch (const base::Unsupported& lack) {
      for (const isa::Target target : requests[i].Targets()) {
        reports[i].results.push_back(UnrunResult(
            target, prepared[i].header,
            {.verdict = Verdict::kUnsupported, .line = lack.line(), .detail = lack.what()}));
      }
    }
  }
  try {
    std::vector<backend::Compiled> compiled = compiler.Compile(jobs, watchdog);
    std::vector<backend::Compiled> before;
    if (base_compiler != nullptr) before = base_compiler->Compile(jobs, watchdog);
    for (size_t j = 0; j < jobs.size(); ++j) {
      const size_t i = owners[j];
      for (const auto* results : {&before, &compiled}) {
        if (!results->empty() && (*results)[j].status == backend::Status::kRefused)
          reports[i] = {.refusal = Refusal{.cause = (*results)[j].message}};
      }
      if (reports[i].refusal) continue;
      if (requests[i].extras.shares_causes) {
        watchdog.Enter(base::Phase::kMachine);
        if (std::optional<ChipResult> echo = EchoOf(reports[i].results, prepared[i], compiled[j])) {
          reports[i].results.push_back(*std::move(echo));
          continue;
        }
      }
      reports[i].results.push_back(
          before.empty()
              ? JudgeCompiled(requests[i], prepared[i], jobs[j], compiled[j], compiler, watchdog)
              : JudgeBoth(requests[i], prepared[i], jobs[j], compiled[j], before[j], compiler,
                          *base_compiler, watchdog));
      reports[i].results.back().pipeline = compiler.PipelineOf(jobs[j]);
    }
  } catch (const base::BadInput& error) {
    for (const size_t i : owners)
      reports[i] = {
          .refusal = Refusal{.line = error.line(), .cause = error.what(), .blames_compiler = true}};
  }
  return reports;
}

}  // namespace wavediff::check

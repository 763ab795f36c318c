// The command line of wavediff. CLI11 is slow to compile, so no other file includes it.
#include <CLI/CLI.hpp>
#include <charconv>
#include <csignal>
#include <system_error>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/conform_command.h"
#include "cli/version.h"
#include "shader/errors.h"

namespace wavediff::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  wavediff fuzz --time 60                       fuzz the builtin compiler on every chip
  wavediff fuzz --llc llc-19 --chip gcn         fuzz LLVM until Ctrl-C
  wavediff fuzz --fault store-in-wqm --stop-on-first
  wavediff check blur.frag --chip tonga         compare one shader with the reference
  wavediff compile blur.frag --chip tahiti      show its assembly
  wavediff triage wavediff-out                  turn a campaign into a report

Exit codes: 0 no finding, 1 a finding, 2 bad usage or input, 3 nothing could be decided.
Run 'wavediff COMMAND --help' for the options of a command.)";

// Numbers are parsed here because CLI11 wraps negative ones and reads a leading 0 as octal.
template <typename Number, typename Target>
void AddNumber(CLI::App& command, const std::string& name, Target& target, Number low, Number high,
               const std::string& help) {
  const auto parse = [&target, name, low, high](const std::string& text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() ||
        !(value >= low && value <= high)) {
      std::ostringstream message;
      message << "expected a number from " << low << " to " << high << ", found '" << text << "'";
      throw CLI::ValidationError(name, message.str());
    }
    target = value;
  };
  command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", std::string("wavediff ") + kVersion);
    app_.footer(kExamples);
    app_.require_subcommand(0, 1);
    AddCheck();
    AddFuzz();
    AddGenerate();
    AddCompile();
    Add("faults", "List the planted faults", RunFaults, "wavediff faults --chip r600");
    AddReplay();
    AddReduce();
    AddTriage();
    AddExport();
    AddConform();
  }

  ExitCode Run(int count, char** words) {
    try {
      app_.parse(count, words);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? ExitCode::kClean : ExitCode::kBadInput;
    }
    if (chosen_ == nullptr) {
      std::fputs(app_.help().c_str(), stderr);
      return ExitCode::kBadInput;
    }
    const ExitCode code = RunChosen();
    const bool untestable = code == ExitCode::kBadInput || code == ExitCode::kUndecided;
    return arguments_.bisect && untestable ? ExitCode::kBisectSkip : code;
  }

 private:
  using Command = ExitCode (*)(const Arguments&);

  ExitCode RunChosen() const {
    try {
      return chosen_(arguments_);
    } catch (const shader::BadInput& error) {
      std::fprintf(stderr, "wavediff: error: %s\n", error.what());
    } catch (const std::system_error& error) {
      std::fprintf(stderr, "wavediff: error: %s\n", error.what());
    }
    return ExitCode::kBadInput;
  }

  CLI::App& Add(const std::string& name, const std::string& summary, Command run,
                const std::string& example) {
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.callback([this, run] { chosen_ = run; });
    command.footer("Example:\n  " + example);
    Arguments& to = arguments_;
    command
        .add_option("--chip", to.chips,
                    "tahiti, bonaire, tonga, gfx900, rv770, redwood, cayman; gcn, r600 or all")
        ->type_name("NAME[,NAME...]")
        ->allow_extra_args(false);
    command.add_option("--compiler", to.compiler, "builtin (the default) or llvm")
        ->type_name("NAME");
    command.add_option("--llc", to.llc, "The llc to test; implies --compiler llvm")
        ->type_name("PATH");
    command
        .add_option("--llc-arg", to.llc_args,
                    "An argument for llc, such as -global-isel; may be repeated")
        ->type_name("ARG")
        ->allow_extra_args(false);
    command
        .add_option("--fault", to.fault,
                    "Plant a fault in the compiler (see 'wavediff faults'), or none")
        ->type_name("NAME");
    command.add_flag_callback(
        "--parts", [&to] { to.parts = true; },
        "Compile a prolog, a main part and an epilog separately");
    command.add_flag_callback(
        "--no-parts", [&to] { to.parts = false; }, "Compile each shader whole");
    AddNumber<uint32_t>(command, "--register-limit", to.register_limit, 0, 256,
                        "Use at most this many SGPRs and VGPRs (24 or more; 0: all)");
    AddNumber<uint64_t>(command, "--seed", to.seed, 0, UINT64_MAX, "The seed of everything random");
    command.add_flag("--json", to.json, "Print JSON Lines and nothing else");
    return command;
  }

  void AddPaths(CLI::App& command, const std::string& name, const std::string& help) {
    command.add_option(name, arguments_.paths, help)->type_name("")->required();
  }

  void AddPath(CLI::App& command, const std::string& name, const std::string& help) {
    command
        .add_option_function<std::string>(
            name, [this](const std::string& path) { arguments_.paths = {path}; }, help)
        ->type_name("")
        ->required();
  }

  void AddJobs(CLI::App& command, const std::string& fallback) {
    AddNumber(command, "--jobs", arguments_.jobs, 1, 256,
              "Worker processes (default: " + fallback + ")");
  }

  void AddOutputFile(CLI::App& command) {
    command.add_option("-o,--output", arguments_.out, "Write here instead of to standard output")
        ->type_name("FILE");
  }

  void AddKnown(CLI::App& command) {
    command
        .add_option("--known", arguments_.known,
                    "Count the findings that this file describes, but do not report them")
        ->type_name("FILE");
  }

  void AddCheck() {
    CLI::App& command = Add("check", "Compile shaders and compare them with the reference",
                            RunCheck, "wavediff check shaders/ --llc llc-22 --chip tonga,gfx900");
    AddPaths(command, "FILE|DIR", "Case files or plain GLSL: .frag, .vert, .comp");
    command.add_flag("--stats", arguments_.stats,
                     "Show code size, registers and needless instructions");
    AddKnown(command);
    AddJobs(command, "one for each processor");
  }

  void AddFuzz() {
    CLI::App& command =
        Add("fuzz", "Generate shaders and check them, until a limit or Ctrl-C", RunFuzz,
            "wavediff fuzz --time 3600 --jobs 8 --out night corpus/renderer");
    command
        .add_option("CORPUS,--corpus", arguments_.paths, "Shaders, or folders of them, to mutate")
        ->type_name("PATH");
    AddNumber(command, "--time", arguments_.seconds, 0.001, 1e9, "Stop after this many seconds");
    AddNumber<uint64_t>(command, "--runs", arguments_.runs, 1, UINT64_MAX,
                        "Stop after this many shaders");
    AddJobs(command, "1");
    command
        .add_option("--out", arguments_.out,
                    "The campaign's folder (default: wavediff-out); an old one goes on")
        ->type_name("DIR");
    command.add_flag("--stop-on-first", arguments_.stop_on_first, "Stop at the first finding");
    command.add_option("--stage", arguments_.stage, "Only frag, vert or comp shaders")
        ->type_name("NAME");
    command.add_flag("--unguided", arguments_.unguided, "Do without coverage guidance");
    AddNumber<uint32_t>(command, "--samples", arguments_.samples, 0, 1'000'000,
                        "Keep this many more cases of each finding (default: 5)");
    AddKnown(command);
  }

  void AddReduce() {
    CLI::App& command =
        Add("reduce", "Shrink a finding, keeping its verdict and suspect", RunReduce,
            "wavediff reduce mine.frag --llc llc-19 --chip tonga -o small.frag");
    AddPath(command, "FINDING", "A finding, or any shader that fails with these options");
    AddNumber(command, "--time", arguments_.seconds, 0.001, 1e6,
              "Settle for the best so far after this many seconds (default: 600)");
    AddOutputFile(command);
  }

  void AddTriage() {
    CLI::App& command = Add("triage", "Group and reduce findings, and write a report", RunTriage,
                            "wavediff triage monday tuesday --out report");
    AddPaths(command, "DIR", "Campaign folders, or findings");
    command.add_option("--out", arguments_.out, "The report's folder (default: wavediff-report)")
        ->type_name("DIR");
    AddNumber(command, "--time", arguments_.seconds, 0.001, 1e6,
              "Seconds to spend on reducing one finding, at most (default: 60)");
    AddKnown(command);
    AddJobs(command, "one for each processor");
  }

  void AddExport() {
    CLI::App& command = Add("export", "Write a finding as an Amber script, LLVM IR or a regression",
                            RunExport, "wavediff export bug-01.frag --format llvm-ir -o bug.ll");
    AddPath(command, "FINDING", "A finding");
    command.add_option("--format", arguments_.format, "What to write")
        ->required()
        ->check(CLI::IsMember({"amber", "llvm-ir", "corpus"}));
    AddOutputFile(command);
  }

  void AddConform() {
    CLI::App& command =
        Add("conform", "Run piglit, VkRunner and Amber scripts against their own expectations",
            RunConform,
            "wavediff conform piglit/tests/spec --chip reference,tonga --junit results.xml");
    command.get_option("--chip")->description(command.get_option("--chip")->get_description() +
                                              "; also reference");
    AddPaths(command, "FILE|DIR", "Scripts: .shader_test, .vk_shader_test, .vkscript, .amber");
    AddJobs(command, "one for each processor");
    command
        .add_option("--out", arguments_.out, "Write the framebuffer of each failure here, as a PNG")
        ->type_name("DIR");
    command.add_option("--junit", arguments_.junit, "Write the results here as JUnit XML")
        ->type_name("FILE");
    command
        .add_option("--expectations", arguments_.expectations,
                    "Scripts that are known to fail, one to a line")
        ->type_name("FILE");
  }

  void AddGenerate() {
    CLI::App& command = Add("generate", "Print the case for a seed", RunGenerate,
                            "wavediff generate --seed 7 --stage comp -o seven.comp");
    command.add_option("--stage", arguments_.stage, "frag (the default), vert or comp")
        ->type_name("NAME");
    AddNumber(command, "--size", arguments_.size_percent, 10, 5000,
              "The shader's size, in percent of the usual one");
    AddOutputFile(command);
  }

  void AddCompile() {
    CLI::App& command =
        Add("compile", "Print a shader's code for one chip (default: gfx900)", RunCompile,
            "wavediff compile blur.frag --chip tonga --emit llvm-ir -o blur.ll");
    AddPath(command, "FILE", "A case file or plain GLSL");
    command.add_option("--emit", arguments_.emit, "What to print (default: asm)")
        ->check(CLI::IsMember({"asm", "ir", "bin", "llvm-ir"}));
    AddOutputFile(command);
  }

  void AddReplay() {
    CLI::App& command =
        Add("replay", "Run findings as they were found; options override what they store",
            RunReplay, "git bisect run wavediff replay bug.frag --llc ./build/bin/llc --bisect");
    AddPaths(command, "FINDING", "Findings, libFuzzer's crash-* files, or folders of them");
    command.add_flag("--trace", arguments_.trace,
                     "Print each instruction with its exec mask and pending counters");
    AddNumber(command, "--lane", arguments_.lane, 0, 63,
              "The lane whose values the trace shows (default: 0)");
    command.add_flag("--bisect", arguments_.bisect,
                     "Exit with 125 instead of 2 or 3, as 'git bisect run' wants");
    AddKnown(command);
    AddJobs(command, "one for each processor");
  }

  CLI::App app_{"Finds miscompiles in AMD shader compilers, without a GPU.", "wavediff"};
  Arguments arguments_;
  Command chosen_ = nullptr;
};

}  // namespace
}  // namespace wavediff::cli

int main(int count, char** words) {
  // A write past a limit on file size should fail like one to a full disk, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return static_cast<int>(wavediff::cli::CommandLine().Run(count, words));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "wavediff: internal error: %s\n", error.what());
    return static_cast<int>(wavediff::cli::ExitCode::kBadInput);
  }
}

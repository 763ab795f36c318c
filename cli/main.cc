// The command line of wavediff. CLI11 is slow to compile, so no other file includes it.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <csignal>
#include <system_error>

#include "base/errors.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "shader/lanes.h"

namespace wavediff::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  wavediff fuzz --llc new/llc --base old/llc    look for what a patch broke
  wavediff fuzz --time 60                       fuzz the builtin compiler on every chip
  wavediff fuzz --llc llc-19 --chip gcn         fuzz LLVM until Ctrl-C
  wavediff fuzz --compiler aco --chip rdna      fuzz Mesa's RADV
  wavediff fuzz --fault store-in-wqm --stop-on-first
  wavediff check blur.frag --chip tonga         compare one shader with the reference
  wavediff compile blur.frag --chip tahiti      show its assembly
  wavediff triage wavediff-out                  turn a campaign into a report

Exit codes: 0 no finding, 1 a finding, 2 bad usage or input, 3 something was not decided,
4 wavediff itself failed.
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

// The groups of shared options. A command has only those that it uses.
enum Shared : unsigned {
  kChip = 1 << 0,
  kCompiler = 1 << 1,
  kBuild = 1 << 2,  // How that compiler is run, and with which fault.
  kShape = 1 << 3,
  kSeed = 1 << 4,
  kJson = 1 << 5,
  kPipelines = 1 << 6,
  kBase = 1 << 7,
  kWave = 1 << 8,
  kFiles = 1 << 9,  // How a file is made into a case.
  kUsual = kChip | kWave | kCompiler | kBuild | kShape | kSeed | kJson,
};

// An unset variable in a script leaves an option with no value, or with the next word as its value.
std::string ComplaintAboutValues(const std::vector<std::string>& words) {
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool follows_option = i > 0 && words[i - 1].starts_with('-');
    if (base::Trim(word).empty())
      return follows_option ? words[i - 1] + " is followed by an empty word"
                            : "an argument is empty";
    if (word.starts_with("--") && base::Trim(word).find('=') == base::Trim(word).size() - 1)
      return word + " has no value";
  }
  return {};
}

// The number after --device may be left out, and a file may follow instead.
void AddDeviceNumbers(std::vector<std::string>& words) {
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const bool has_number =
        i + 1 < words.size() && words[i + 1].find_first_not_of("0123456789") == std::string::npos;
    if (words[i] == "--device" && !has_number) words[i] += "=0";
  }
}

std::string RefuseOption(const std::string& value) {
  return value.starts_with("--") ? "its value is missing before " + value : "";
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", std::string("wavediff ") + base::kVersion);
    app_.footer(kExamples);
    app_.require_subcommand(0, 1);
    AddCheck();
    AddFuzz();
    AddGenerate();
    AddCompile();
    AddRun();
    Add("faults", "List the planted faults", RunFaults, kChip | kJson,
        "wavediff faults --chip r600");
    AddReplay();
    AddReduce();
    AddTriage();
    AddBlame();
    AddKnownCommand();
    AddExport();
    AddConform();
  }

  ExitCode Run(std::vector<std::string> words) {
    const bool bisects = std::ranges::count(words, "--bisect") != 0;
    const ExitCode code = ParseAndRun(std::move(words));
    return bisects && code > ExitCode::kFinding ? ExitCode::kBisectSkip : code;
  }

 private:
  using Command = ExitCode (*)(const Arguments&);

  ExitCode ParseAndRun(std::vector<std::string> words) {
    try {
      if (const std::string complaint = ComplaintAboutValues(words); !complaint.empty())
        throw base::BadInput(0, complaint);
      if (!words.empty() && !words[0].starts_with('-')) RequireCommand(words[0]);
      AddDeviceNumbers(words);
      std::ranges::reverse(words);
      app_.parse(words);
      if (chosen_ != nullptr) return chosen_(arguments_);
      std::fputs(app_.help().c_str(), stderr);
    } catch (const CLI::ParseError& error) {
      if (app_.exit(error) == 0) return ExitCode::kClean;
    } catch (const base::BadInput& error) {
      std::fprintf(stderr, "wavediff: error: %s\n", error.what());
    } catch (const base::Unsupported& lack) {
      std::fprintf(stderr, "wavediff: unsupported: %s\n", lack.what());
      return ExitCode::kUndecided;
    } catch (const std::system_error& error) {
      std::fprintf(stderr, "wavediff: error: %s\n", error.what());
    } catch (const std::exception& error) {
      std::fprintf(stderr, "wavediff: internal error: %s\n", error.what());
      return ExitCode::kOwnFailure;
    }
    return ExitCode::kBadInput;
  }

  void RequireCommand(const std::string& word) const {
    std::vector<std::string_view> names;
    for (const CLI::App* command : app_.get_subcommands({})) names.push_back(command->get_name());
    if (std::ranges::count(names, word) != 0) return;
    throw base::BadInput(0, "there is no command '" + word + "'; did you mean '" +
                                std::string(base::Nearest(word, names)) + "'?");
  }

  static CLI::Option* AddText(CLI::App& command, const std::string& name, const std::string& type,
                              auto& target, const std::string& help) {
    return command.add_option(name, target, help)->type_name(type)->check(RefuseOption);
  }

  CLI::App& Add(const std::string& name, const std::string& summary, Command run, unsigned shared,
                const std::string& example) {
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.callback([this, run] { chosen_ = run; });
    command.footer("Example:\n  " + example);
    Arguments& to = arguments_;
    const auto has = [shared](Shared group) { return (shared & group) != 0; };
    if (has(kChip)) {
      command
          .add_option("--chip", to.chips,
                      "A chip such as tonga or gfx1100; or gcn, rdna, cdna, r600 or all")
          ->type_name("NAME[,NAME...]")
          ->allow_extra_args(false);
    }
    if (has(kWave)) {
      command.add_option("--wave", to.wave, "The wave size (default: each that the chip has)")
          ->type_name("")
          ->check(CLI::IsMember({32, 64}));
    }
    if (has(kCompiler)) {
      AddText(command, "--compiler", "NAME", to.compiler, "builtin (the default), llvm or aco");
      AddText(command, "--llc", "PATH", to.llc, "The llc to test; implies --compiler llvm");
      AddText(command, "--radv", "PATH", to.radv,
              "RADV's library, or a build folder of Mesa; implies --compiler aco");
    }
    if (has(kBuild)) {
      AddText(command, "--opt", "PATH", to.opt, "LLVM's opt, if it is not beside llc");
      command
          .add_option("--llc-arg", to.llc_args,
                      "An argument for llc, such as -global-isel; may be repeated")
          ->type_name("ARG")
          ->allow_extra_args(false);
      AddText(command, "--radv-env", "NAME=VALUE", to.radv_env,
              "ACO_DEBUG, RADV_DEBUG or RADV_PERFTEST for RADV; may be repeated")
          ->allow_extra_args(false);
      AddText(command, "--fault", "NAME", to.fault,
              "Plant a fault in the compiler (see 'wavediff faults'), or none");
    }
    if (has(kBase)) {
      AddText(command, "--base", "PATH", to.base,
              "An llc or RADV from before a change; only what it gets right counts");
    }
    if (has(kPipelines)) {
      AddText(command, "--pipelines", "", to.pipelines,
              "Try each of the compiler's ways to optimise")
          ->check(CLI::IsMember({"all"}));
    }
    if (has(kShape)) {
      CLI::Option* parts = command.add_flag_callback(
          "--parts", [&to] { to.parts = true; },
          "Compile a prolog, a main part and an epilog separately");
      command
          .add_flag_callback(
              "--no-parts", [&to] { to.parts = false; }, "Compile each shader whole")
          ->excludes(parts);
      AddNumber<uint32_t>(command, "--register-limit", to.register_limit, 0, 256,
                          "Use at most this many SGPRs and VGPRs (24 or more; 0: all)");
    }
    if (has(kFiles)) AddFileOptions(command);
    if (has(kSeed))
      AddNumber<uint64_t>(command, "--seed", to.seed, 0, UINT64_MAX,
                          "The seed of everything random");
    if (has(kJson)) command.add_flag("--json", to.json, "Print JSON Lines and nothing else");
    return command;
  }

  void AddFileOptions(CLI::App& command) {
    const auto add_list = [&](const std::string& name, const std::string& type, auto& target,
                              const std::string& help) {
      AddText(command, name, type, target, help + "; may be repeated")->allow_extra_args(false);
    };
    add_list("-I", "DIR", arguments_.include_folders, "Look here for what #include names");
    add_list("-D", "NAME[=VALUE]", arguments_.defines, "Define a macro");
    AddText(command, "--stage", "NAME", arguments_.stage,
            "frag, vert or comp, where a file's name does not say");
    AddText(command, "--entry", "NAME", arguments_.entry,
            "The entry point of HLSL or SPIR-V, or the kernel");
    add_list("--spec", "ID=VALUE", arguments_.specializations, "Set a specialisation constant");
    add_list("--buffer", "SET.BINDING=WORDS", arguments_.buffers,
             "A buffer's contents: VALUE[*COUNT],... or file:PATH");
    AddText(command, "--workgroups", "X[,Y,Z]", arguments_.workgroups,
            "The workgroups of the dispatch");
    AddText(command, "--workgroup-size", "X[,Y,Z]", arguments_.workgroup_size,
            "The size of a kernel's workgroups");
    add_list("--arg", "VALUE|buffer:WORDS", arguments_.kernel_arguments,
             "A kernel's next argument");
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
    AddText(command, "-o,--output", "FILE", arguments_.out,
            "Write here instead of to standard output");
  }

  void AddKnown(CLI::App& command) {
    AddText(command, "--known", "FILE", arguments_.known,
            "Count, but do not report, the findings that it describes; may be repeated")
        ->allow_extra_args(false);
  }

  // AddDeviceNumbers has given it a value.
  CLI::Option* AddDevice(CLI::App& command) {
    AddNumber<uint32_t>(command, "--device", arguments_.device, 0, 255,
                        "Run on this Vulkan device (default: the first)");
    return command.get_option("--device")->type_name("[N]");
  }

  void AddCode(CLI::App& command) {
    AddText(command, "--code", "FILE", arguments_.code,
            "Run this edited .ll, .s or .o in place of compiling the case")
        ->excludes("--base", "--pipelines");
  }

  void AddCheck() {
    CLI::App& command = Add("check", "Compile shaders and compare them with the reference",
                            RunCheck, kUsual | kFiles | kPipelines | kBase,
                            "wavediff check shaders/ --llc llc-22 --chip tonga,gfx900");
    AddPaths(command, "FILE|DIR",
             "Cases, GLSL, HLSL, SPIR-V, libretro's .slang, or kernels as .ll or .bc");
    command.add_flag("--stats", arguments_.stats,
                     "Show code size, registers and needless instructions");
    AddCode(command);
    AddKnown(command);
    AddJobs(command, "one for each processor");
  }

  void AddFuzz() {
    CLI::App& command =
        Add("fuzz", "Generate shaders and check them, until a limit or Ctrl-C", RunFuzz,
            kUsual | kBase, "wavediff fuzz --time 3600 --jobs 8 --out night corpus/renderer");
    command
        .add_option("CORPUS,--corpus", arguments_.paths, "Shaders, or folders of them, to mutate")
        ->type_name("PATH");
    AddNumber(command, "--time", arguments_.seconds, 0.001, 1e9, "Stop after this many seconds");
    AddNumber<uint64_t>(command, "--runs", arguments_.runs, 1, UINT64_MAX,
                        "Stop after this many shaders");
    AddJobs(command, "1");
    AddText(command, "--out", "DIR", arguments_.out,
            "The campaign's folder (default: wavediff-out); an old one goes on");
    command.add_flag("--stop-on-first", arguments_.stop_on_first, "Stop at the first finding");
    AddText(command, "--stage", "NAME", arguments_.stage, "Only frag, vert or comp shaders");
    command.add_flag("--unguided", arguments_.unguided, "Do without coverage guidance");
    AddNumber<uint32_t>(command, "--samples", arguments_.samples, 0, 1'000'000,
                        "Keep this many more cases of each finding (default: 5)");
    AddKnown(command);
  }

  void AddReduce() {
    CLI::App& command = Add("reduce", "Shrink a finding, keeping its verdict and suspect",
                            RunReduce, kUsual | kFiles | kPipelines | kBase,
                            "wavediff reduce mine.frag --llc llc-19 --chip tonga -o small.frag");
    AddPath(command, "FINDING", "A finding, or any shader that fails with these options");
    AddNumber(command, "--time", arguments_.seconds, 0.001, 1e6,
              "Settle for the best so far after this many seconds (default: 600)");
    AddOutputFile(command);
  }

  void AddTriage() {
    CLI::App& command = Add("triage", "Group and reduce findings, and write a report", RunTriage,
                            kUsual | kBase, "wavediff triage monday tuesday --out report");
    AddPaths(command, "DIR", "Campaigns or findings; also folders and zip files that hold them");
    AddText(command, "--out", "DIR", arguments_.out,
            "The report's folder (default: wavediff-report)");
    AddNumber(command, "--time", arguments_.seconds, 0.001, 1e6,
              "Seconds to spend on reducing one finding, at most (default: 60)");
    AddNumber(command, "--total-time", arguments_.total_seconds, 0.001, 1e9,
              "Seconds to spend in all, at most (default: 1800)");
    AddKnown(command);
    AddJobs(command, "one for each processor");
  }

  void AddBlame() {
    CLI::App& command =
        Add("blame", "Name the pass at fault, and the experiments that cure a finding", RunBlame,
            kUsual | kFiles | kPipelines, "wavediff blame report/bug-01.frag --llc build/bin/llc");
    AddPaths(command, "FINDING", "Findings, or folders of them");
    AddJobs(command, "one for each processor");
  }

  void AddKnownCommand() {
    CLI::App& command =
        Add("known", "Add findings to a list of known bugs", RunKnown, kCompiler | kBuild,
            "wavediff known bugs/known.txt report/bug-01.frag --name sunk-load --why 'see #1234'");
    AddText(command, "LIST", "", arguments_.list, "The list's file, which need not exist yet")
        ->required();
    AddPaths(command, "FINDING", "Findings; those outside the list's folder are copied there");
    AddText(command, "--name", "NAME", arguments_.name,
            "The bug's name (default: that of the file)");
    AddText(command, "--why", "TEXT", arguments_.why,
            "What is wrong (default: the case's first comment)");
    AddText(command, "--link", "URL", arguments_.link,
            "Its report (default: a link in that comment)");
    AddNumber(command, "--fixed-in", arguments_.fixed_in, 1, 9999,
              "The first major version without the bug; from there on it is a regression");
    command.add_flag("--any-witness", arguments_.any_witness,
                     "The compiler lacks this guard altogether, whatever the instructions");
    AddJobs(command, "one for each processor");
  }

  void AddExport() {
    CLI::App& command =
        Add("export", "Write a finding as a bug report, an Amber script, LLVM IR or a regression",
            RunExport, (kUsual & ~kJson) | kFiles,
            "wavediff export bug-01.frag --format llvm-ir -o bug.ll");
    AddPath(command, "FINDING", "A finding");
    command.add_option("--format", arguments_.format, "What to write")
        ->required()
        ->check(CLI::IsMember({"issue", "amber", "llvm-ir", "corpus"}));
    AddOutputFile(command);
  }

  void AddConform() {
    CLI::App& command =
        Add("conform", "Run piglit, VkRunner and Amber scripts against their own expectations",
            RunConform, kUsual,
            "wavediff conform piglit/tests/spec --chip reference,tonga --junit results.xml");
    command.get_option("--chip")->description(command.get_option("--chip")->get_description() +
                                              "; also reference");
    AddDevice(command);
    AddPaths(command, "FILE|DIR", "Scripts: .shader_test, .vk_shader_test, .vkscript, .amber");
    AddJobs(command, "one for each processor");
    AddText(command, "--out", "DIR", arguments_.out,
            "Write the framebuffer of each failure here, as a PNG");
    AddText(command, "--junit", "FILE", arguments_.junit, "Write the results here as JUnit XML");
    AddText(command, "--expectations", "FILE", arguments_.expectations,
            "Scripts that are known to fail, one to a line");
  }

  void AddGenerate() {
    CLI::App& command =
        Add("generate", "Print the case for a seed", RunGenerate, kUsual & ~kBuild & ~kWave,
            "wavediff generate --seed 7 --stage comp -o seven.comp");
    AddText(command, "--stage", "NAME", arguments_.stage, "frag (the default), vert or comp");
    AddNumber(command, "--size", arguments_.size_percent, 10, 5000,
              "The shader's size, in percent of the usual one");
    AddOutputFile(command);
  }

  void AddCompile() {
    CLI::App& command = Add("compile", "Print a shader's code for one chip (default: gfx900)",
                            RunCompile, (kUsual & ~kJson) | kFiles,
                            "wavediff compile blur.frag --chip tonga --emit llvm-ir -o blur.ll");
    AddPath(command, "FILE", "A case or a shader");
    command.add_option("--emit", arguments_.emit, "What to print (default: asm)")
        ->check(CLI::IsMember({"asm", "ir", "bin", "llvm-ir"}));
    AddOutputFile(command);
  }

  void AddRun() {
    CLI::App& command = Add(
        "run", "Run a shader or a kernel on one chip (default: gfx900), and print what it wrote",
        RunOnce, kUsual | kFiles, "wavediff run sum.comp --buffer 0.0=1,2,3,0*61 --chip gfx1100");
    AddPath(command, "FILE", "A case or a shader; or a kernel as .ll, .bc, .s, .o or .hsaco");
    AddText(command, "--code", "FILE", arguments_.code,
            "Run this edited .ll, .s or .o in place of compiling the case");
  }

  void AddReplay() {
    CLI::App& command =
        Add("replay", "Run findings as they were found; options override what they store",
            RunReplay, kUsual | kFiles | kPipelines | kBase,
            "git bisect run wavediff replay bug.frag --llc ./build/bin/llc --bisect");
    AddPaths(command, "FINDING", "Findings, libFuzzer's crash-* files, or folders of them");
    command.add_flag("--trace", arguments_.trace,
                     "Print each instruction with its exec mask and pending counters");
    AddNumber(command, "--lane", arguments_.lane, 0, shader::kMaxWaveSize - 1,
              "The lane whose values the trace shows (default: 0)");
    command.get_option("--lane")->needs("--trace");
    command.add_flag("--bisect", arguments_.bisect,
                     "Exit with 125 instead of 2, 3 or 4, as 'git bisect run' wants");
    AddCode(command);
    AddKnown(command);
    AddDevice(command)->excludes("--chip", "--compiler", "--llc", "--opt", "--llc-arg", "--radv",
                                 "--radv-env", "--fault", "--base", "--pipelines", "--parts",
                                 "--register-limit", "--trace", "--code", "--known");
    AddJobs(command, "one for each processor");
  }

  CLI::App app_{"Finds miscompiles in AMD shader compilers, without a GPU.", "wavediff"};
  Arguments arguments_;
  Command chosen_ = nullptr;
};

}  // namespace
}  // namespace wavediff::cli

int main(int count, char** words) try {
  // A write past a limit on file size should fail like one to a full disk, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(wavediff::cli::CommandLine().Run({words + 1, words + count}));
} catch (...) {
  return static_cast<int>(wavediff::cli::ExitCode::kOwnFailure);
}

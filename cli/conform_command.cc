// `conform`: what is printed and written while scripts run.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/json.h"
#include "conform/junit.h"
#include "conform/script/parse.h"
#include "conform/suite.h"

namespace wavediff::cli {
namespace {

using conform::Record;
using conform::Result;

// Takes "reference", which is no chip, out of the names.
bool TakeReference(std::vector<std::string>& chips) {
  std::vector<std::string> names;
  for (std::string_view list : chips) {
    for (size_t comma = 0; comma != std::string_view::npos; list.remove_prefix(comma + 1)) {
      comma = list.find(',');
      names.emplace_back(list.substr(0, comma));
    }
  }
  chips = std::move(names);
  return std::erase(chips, conform::kReferenceName) != 0;
}

conform::KnownFailures KnownFailuresOf(const std::string& path) {
  if (path.empty()) return {};
  return InFile(path, [&] {
    const std::optional<std::string> bytes = base::ReadBytes(path);
    return conform::KnownFailures(bytes ? *bytes : base::ReadTextFile(path));
  });
}

struct Counts {
  size_t pass = 0;
  size_t fail = 0;
  size_t skip = 0;
  size_t error = 0;
  size_t broken = 0;
  size_t known = 0;

  void Add(const Record& record) {
    switch (record.outcome.result) {
      case Result::kPass: ++pass; break;
      case Result::kSkip: ++skip; break;
      case Result::kFail: ++(record.listed ? known : fail); break;
      case Result::kError: ++(record.listed ? known : error); break;
      case Result::kBroken: ++broken; break;
    }
  }

  size_t Total() const { return pass + fail + skip + error + broken + known; }

  std::string Text() const {
    std::string text = fmt::format("{} pass, {} fail, {} skip", pass, fail, skip);
    if (known != 0) text += fmt::format(", {} known to fail", known);
    if (error != 0) text += fmt::format(", {} refused", error);
    if (broken != 0) text += fmt::format(", {} on which wavediff failed", broken);
    return text;
  }
};

class Reporter {
 public:
  Reporter(const Arguments& arguments, const conform::Suite& suite, std::string compiler)
      : arguments_(arguments),
        suite_(suite),
        compiler_(std::move(compiler)),
        by_target_(suite.targets.size()) {}

  void Report(Record record) {
    const size_t target = counts_.Total() % by_target_.size();
    by_target_[target].Add(record);
    counts_.Add(record);
    is_script_decided_ |= record.outcome.result != Result::kSkip || record.listed;
    if (counts_.Total() % by_target_.size() == 0 && !std::exchange(is_script_decided_, false))
      ++undecided_;
    status_.Clear();
    const std::string picture = SavePicture(record);
    if (record.outcome.result == Result::kError && !record.listed) PrintRefusal(record);
    if (arguments_.json) {
      PrintJson(record, suite_.targets[target], picture);
    } else {
      PrintText(record, picture);
    }
    status_.Show(fmt::format("{}/{}: {}", counts_.Total(), suite_.files.size() * by_target_.size(),
                             counts_.Text()));
    record.outcome.png = {};
    if (!arguments_.junit.empty()) records_.push_back(std::move(record));
  }

  ExitCode Finish() {
    status_.Clear();
    for (size_t i = 0; i < by_target_.size() && !arguments_.json; ++i) {
      const conform::Target& target = suite_.targets[i];
      std::string who;
      if (target.chip != nullptr)
        who = fmt::format(" [{} {}]", compiler_, target.compiler->version());
      if (target.gpu != nullptr)
        who = fmt::format(" [{}, {}]", target.gpu->facts().name, target.gpu->facts().driver);
      PrintLine(fmt::format("{}: {}{}", conform::LabelOf(target), by_target_[i].Text(), who));
    }
    if (!arguments_.junit.empty())
      base::WriteAtomically(arguments_.junit, conform::JunitReport(records_));
    if (undecided_ != 0)
      PrintError(
          fmt::format("wavediff: {} skipped on every chip", base::Counted(undecided_, "script")));
    return Outcome{counts_.error != 0, counts_.fail != 0, counts_.broken != 0,
                   undecided_ != 0 || counts_.pass + counts_.known == 0}
        .Code();
  }

 private:
  // Returns its path, if there is one. Scripts in different folders may share a name.
  std::string SavePicture(const Record& record) {
    if (record.outcome.png.empty()) return {};
    constexpr size_t kLongestName = 200;
    const std::string stem =
        fmt::format("{}/{}.{}", arguments_.out, base::BaseName(record.file).substr(0, kLongestName),
                    record.chip);
    std::string path = stem + ".png";
    for (int copy = 2; !pictures_.insert(path).second; ++copy)
      path = fmt::format("{}.{}.png", stem, copy);
    base::WriteAtomically(path, record.outcome.png);
    return path;
  }

  // Once, though every chip refuses the script.
  void PrintRefusal(const Record& record) {
    std::string text = fmt::format("{}: error: {}", record.Place(), record.outcome.message);
    if (text != last_refusal_) PrintError(text);
    last_refusal_ = std::move(text);
  }

  static void PrintText(const Record& record, const std::string& picture) {
    const auto print = [&](std::string_view what, std::string_view message) {
      PrintLine(fmt::format("{}: {} on {}: {}", record.Place(), what, record.label, message));
    };
    const Result result = record.outcome.result;
    if (result == Result::kSkip) {
      print("skip", "unsupported: " + record.outcome.message);
    } else if (result == Result::kBroken) {
      print("error", record.outcome.message);
    } else if (record.listed && result == Result::kPass) {
      print("pass", "the expectations file lists it as a failure");
    } else if (record.listed || result == Result::kFail) {
      print(record.listed ? "known failure" : "fail", record.outcome.message);
    }
    if (!picture.empty()) PrintLine("  framebuffer: " + picture);
  }

  // A script that was refused did not pass, and says so in `error`.
  void PrintJson(const Record& record, const conform::Target& target,
                 const std::string& picture) const {
    const conform::Outcome& outcome = record.outcome;
    Json line = {
        {"file", record.file},
        {"chip", record.chip},
        {"result", record.went_wrong()               ? "fail"
                   : outcome.result == Result::kPass ? "pass"
                                                     : "skip"},
        {"message", outcome.message.empty() ? "" : record.Place() + ": " + outcome.message},
        {"seconds", record.seconds}};
    if (target.chip != nullptr) {
      line["compiler"] = compiler_;
      line["version"] = target.compiler->version();
      line["wave"] = target.wave_size;
    }
    if (target.gpu != nullptr) {
      line["device"] = target.gpu->facts().name;
      line["version"] = target.gpu->facts().driver;
      line["wave"] = target.wave_size;
    }
    if (outcome.line != 0) line["line"] = outcome.line;
    if (outcome.result == Result::kError || outcome.result == Result::kBroken)
      line["error"] = outcome.message;
    if (record.listed) line["expected"] = "fail";
    if (!picture.empty()) line["png"] = picture;
    PrintLine(Dump(line));
  }

  const Arguments& arguments_;
  const conform::Suite& suite_;
  std::string compiler_;  // Its name.
  StatusLine status_;
  Counts counts_;
  std::vector<Counts> by_target_;
  std::vector<Record> records_;
  std::set<std::string> pictures_;
  std::string last_refusal_;
  bool is_script_decided_ = false;
  size_t undecided_ = 0;
};

}  // namespace

ExitCode RunConform(const Arguments& arguments) {
  Arguments for_chips = arguments;
  const bool on_reference = TakeReference(for_chips.chips);
  if (arguments.chips.empty() && !arguments.device) for_chips.chips = {"all"};
  const check::Selection selection = SelectionOf(for_chips);
  if (!selection.chips && (selection.compiler || selection.faults || arguments.parts ||
                           arguments.register_limit || arguments.seed)) {
    throw base::BadInput(
        0, "the options for a compiler are not for the reference or a device, so they need a chip");
  }
  const std::unique_ptr<check::Compiler> compiler =
      selection.chips ? backend::MakeCompiler(selection.Choice()) : nullptr;

  conform::Suite suite{.files = FilesOf(arguments.paths, conform::HasScriptExtension),
                       .known_failures = KnownFailuresOf(arguments.expectations),
                       .jobs = JobsOf(arguments),
                       .wants_png = !arguments.out.empty()};
  if (on_reference) suite.targets.emplace_back();
  std::optional<conform::device::Gpu> gpu;
  if (arguments.device) {
    gpu.emplace(*arguments.device);
    suite.targets.push_back({.wave_size = gpu->facts().subgroup_size, .gpu = &*gpu});
  }
  const backend::Options options{.faults = selection.faults.value_or(backend::Faults()),
                                 .parts = arguments.parts.value_or(false),
                                 .register_limit = arguments.register_limit.value_or(0),
                                 .verify = true};
  for (const isa::Chip* chip : selection.chips.value_or(check::Chips())) {
    for (const int wave_size : chip->wave_sizes) {
      if (selection.wave_size != 0 && selection.wave_size != wave_size) continue;
      suite.targets.push_back({.chip = chip,
                               .wave_size = wave_size,
                               .compiler = compiler.get(),
                               .options = options,
                               .seed = arguments.seed.value_or(0)});
    }
  }
  RequireNotAnInput(arguments.junit, arguments, suite.files);
  // As after `--junit *.amber`, with the report's name left out.
  if (conform::HasScriptExtension(arguments.junit))
    throw base::BadInput(0, arguments.junit + ": --junit would write over a script");
  // A path that cannot be written is better found now than after the run.
  if (suite.wants_png) base::MakeFolder(arguments.out);
  if (!arguments.junit.empty()) base::WriteAtomically(arguments.junit, "");

  Reporter reporter(arguments, suite, selection.Choice().name);
  conform::RunSuite(suite, [&](Record record) { reporter.Report(std::move(record)); });
  return reporter.Finish();
}

}  // namespace wavediff::cli

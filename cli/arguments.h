// The command line, parsed but not yet interpreted.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wavediff::cli {

enum class ExitCode : uint8_t {
  kClean = 0,
  kFinding = 1,
  kBadInput = 2,
  kUndecided = 3,
  kOwnFailure = 4,
  kBisectSkip = 125,
};

// What a run has met so far.
struct Outcome {
  bool bad_input = false;
  bool finding = false;
  bool own_failure = false;
  bool undecided = false;  // A file, or a whole campaign, was decided nowhere.

  ExitCode Code() const {
    if (bad_input) return ExitCode::kBadInput;
    if (finding) return ExitCode::kFinding;
    if (own_failure) return ExitCode::kOwnFailure;
    return undecided ? ExitCode::kUndecided : ExitCode::kClean;
  }
};

// A string that is empty was not given.
struct Arguments {
  std::vector<std::string> paths;

  std::vector<std::string> chips;  // Each is NAME[,NAME...].
  int wave = 0;
  std::string compiler;
  std::string llc;
  std::string opt;
  std::string base;
  std::vector<std::string> llc_args;
  std::string radv;
  std::vector<std::string> radv_env;
  std::optional<uint32_t> device;
  std::string pipelines;
  std::string fault;
  std::optional<bool> parts;
  std::optional<uint32_t> register_limit;
  std::optional<uint64_t> seed;
  bool json = false;

  std::optional<int> jobs;
  std::string out;  // A folder, or the file of -o.
  std::vector<std::string> known;
  std::string stage;
  std::string code;

  std::vector<std::string> include_folders;
  std::vector<std::string> defines;
  std::string entry;
  std::vector<std::string> specializations;
  std::vector<std::string> buffers;
  std::string workgroups;
  std::string workgroup_size;
  std::vector<std::string> kernel_arguments;

  bool stats = false;  // check
  bool trace = false;  // replay
  std::optional<int> lane;
  bool bisect = false;
  std::optional<double> seconds;  // fuzz
  std::optional<uint64_t> runs;
  bool stop_on_first = false;
  bool unguided = false;
  std::optional<uint32_t> samples;
  int size_percent = 100;               // generate
  std::string emit = "asm";             // compile
  std::string format;                   // export
  std::optional<double> total_seconds;  // triage
  std::string list;                     // known
  std::string name;
  std::string why;
  std::string link;
  int fixed_in = 0;
  bool any_witness = false;
  std::string junit;  // conform
  std::string expectations;
};

}  // namespace wavediff::cli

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
  kBisectSkip = 125,
};

// What a run has met so far. Its exit code is the first that applies of 2, 1, 0 and 3.
struct Outcome {
  bool bad_input = false;
  bool finding = false;
  bool agreed = false;

  ExitCode Code() const {
    if (bad_input) return ExitCode::kBadInput;
    if (finding) return ExitCode::kFinding;
    return agreed ? ExitCode::kClean : ExitCode::kUndecided;
  }
};

// A string that is empty was not given.
struct Arguments {
  std::vector<std::string> paths;

  std::vector<std::string> chips;  // Each is NAME[,NAME...].
  std::string compiler;
  std::string llc;
  std::vector<std::string> llc_args;
  std::string fault;
  std::optional<bool> parts;
  std::optional<uint32_t> register_limit;
  std::optional<uint64_t> seed;
  bool json = false;

  std::optional<int> jobs;
  std::string out;  // A folder, or the file of -o.
  std::string known;
  std::string stage;

  bool stats = false;  // check
  bool trace = false;  // replay
  int lane = 0;
  bool bisect = false;
  std::optional<double> seconds;  // fuzz
  std::optional<uint64_t> runs;
  bool stop_on_first = false;
  bool unguided = false;
  std::optional<uint32_t> samples;
  int size_percent = 100;    // generate
  std::string emit = "asm";  // compile
  std::string format;        // export
  std::string junit;         // conform
  std::string expectations;
};

}  // namespace wavediff::cli

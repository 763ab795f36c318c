// A model of a chip, and what it saw while it ran a program.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/program.h"
#include "oracle/common/expectation.h"
#include "oracle/common/experiment.h"
#include "oracle/common/verdict.h"
#include "shader/inputs.h"

namespace wavediff::oracle {

// A rule of the chip that the program broke, or something that the model lacks. It ends the run,
// unless it says otherwise.
struct Alarm {
  Verdict verdict = Verdict::kInvalidCode;
  Suspect suspect = Suspect::kOther;
  // Names it in a few words joined by hyphens, with no register, lane or address.
  std::string rule;
  isa::ByteOffset address{};
  std::optional<isa::ByteOffset> cause;  // The earlier instruction that is involved, if one is.
  uint32_t wave = 0;
  LaneMask lanes;
  std::string text;  // What is wrong and why, in a line or a few, quoting the instructions.
  bool let_run_finish = false;  // All results are there, and a wrong one outranks this.
};

struct ActualOutput {
  OutputId id;
  LaneMask written;
  PerLane<uint32_t> values = {};
  isa::ByteOffset address{};  // Of the export.
};

// One run of an instruction that has a probe of kind kSideEffect.
struct ActualSideEffect {
  isa::Site site;
  isa::ByteOffset address{};
  LaneMask exec;
};

// One run of an instruction with a kDerivative probe, or one of the four values of a kSample one.
struct ActualDerivative {
  isa::Site site;
  isa::Axis axis = isa::Axis::kX;
  uint8_t component = 0;
  isa::ByteOffset address{};
  LaneMask exec;
  PerLane<uint32_t> values = {};
};

struct ActualWave {
  // Fragment: the last export's valid mask AND the coverage. Otherwise the launched lanes.
  LaneMask survivors;
  isa::ByteOffset last_export{};
  std::vector<ActualOutput> outputs;
  LaneMask stored;                            // Lanes that wrote to a buffer.
  PerLane<isa::ByteOffset> first_store = {};  // For each of those.
  // In program order. Events past a bound on their number are left out, and so noted.
  std::vector<ActualSideEffect> side_effects;
  std::vector<ActualDerivative> derivatives;
  bool events_complete = true;

  // Adds it, if it is not there yet.
  ActualOutput& Output(OutputId id) {
    outputs.reserve(4);
    const auto found = std::ranges::find(outputs, id, &ActualOutput::id);
    return found != outputs.end() ? *found : outputs.emplace_back(ActualOutput{.id = id});
  }
};

// Instructions that are legal but needless.
struct Waste {
  uint32_t self_moves = 0;
  uint32_t vector_copies = 0;
  uint32_t needless_wqm = 0;
  uint32_t idle_waits = 0;
  uint32_t uniform_vector_loads = 0;
};

// What may make two right compilations of one source differ. Each is a sentence on the first case.
struct Liberties {
  std::string race;
  std::string outside;  // An access outside a buffer, LDS or scratch.
};

// Results that the chip may give in place of the model's.
enum class Nudge : uint8_t { kNone, kLastBitUp, kLastBitDown, kNanBits };

struct Observation {
  std::optional<Alarm> alarm;
  uint64_t steps = 0;
  std::vector<ActualWave> waves;
  std::vector<std::vector<uint32_t>> buffers;  // As Resources::buffers, at the end.
  History history;                             // Only with RunOptions::records_history.
  bool followed_one_lane = false;  // An experiment did, so only that lane's results count.
  Waste waste;                     // Only with RunOptions::count_waste.
  Liberties liberties;             // Only with RunOptions::seeks_liberties.
};

struct RunOptions {
  uint64_t garbage_seed = 0;        // For registers, LDS, scratch and the order of waves.
  uint64_t max_steps = 50'000'000;  // For each wave. One more gives a kHang alarm.
  bool checks_alu_hazards = true;   // Those whose alarms let the run finish.
  bool record_probes = true;
  bool count_waste = false;
  bool seeks_liberties = false;
  Nudge nudge = Nudge::kNone;
  // A slow run, which can record and experiment. It is told which lanes the reference killed.
  const Expectation* explain = nullptr;
  bool records_history = false;
  const Experiment* experiment = nullptr;
  // Gets a line for each instruction: its exec mask, pending counters and one lane's results.
  std::function<void(std::string_view)> trace;
  int trace_lane = 0;
};

// Holds one program, decoded once, and runs it any number of times. The program outlives it.
class Machine {
 public:
  virtual ~Machine() = default;
  // Never throws, whatever the bytes are: what is wrong with them is an alarm.
  virtual Observation Run(const shader::Inputs& inputs, const RunOptions& options) = 0;
};

}  // namespace wavediff::oracle

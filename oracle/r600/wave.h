// The state of one wave, and the units that work on it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/random.h"
#include "oracle/common/bound.h"
#include "oracle/common/machine.h"
#include "oracle/r600/lane_math.h"
#include "oracle/r600/loaded_program.h"

namespace wavediff::oracle::r600 {

class Watcher;

using SlotRows = std::array<Row, hw::kMaxSlots>;

inline isa::Bound BoundAt(const std::vector<isa::Bound>& table, uint32_t number) {
  return number < table.size() ? table[number] : isa::Bound();
}

// One object serves each wave of a run in turn.
struct Wave {
  Row& Register(uint32_t gpr, uint32_t channel) { return registers[gpr * kChannels + channel]; }
  const Row& Register(uint32_t gpr, uint32_t channel) const {
    return registers[gpr * kChannels + channel];
  }
  void Spoil(Row& row) { FillWithGarbage(garbage.Next(), row); }
  // The register that a relative operand names in one lane. It may be past the last.
  uint32_t Indexed(uint32_t gpr, int lane) const { return gpr + address_register[lane]; }

  const LoadedProgram& program;
  const shader::Inputs& inputs;
  const RunOptions& options;
  Watcher* watcher = nullptr;  // Null unless the run explains.
  std::array<std::optional<std::span<const uint32_t>>, 16> constant_banks = {};

  uint32_t index = 0;
  base::Random garbage{0};
  LaneMask launched = {};  // Helpers too.
  LaneMask active = {};
  LaneMask valid = {};  // Covered and not killed.
  std::vector<Row> registers = {};
  Row address_register = {};
  uint64_t steps = 0;
  ActualWave* result = nullptr;
};

// Gives the wave its lanes, garbage in every register, and then its inputs.
void Launch(Wave& wave, uint32_t index);
// For each quad of a pixel wave, the plane of one parameter.
QuadPlanes PlanesOf(const Wave& wave, uint32_t parameter);

// The rest throw Stop on an alarm.

// Runs a launched wave to the end of the program.
void RunControlFlow(Wave& wave);
// Run the clause of the control-flow instruction `step`.
void RunAluClause(Wave& wave, uint32_t step);
void RunFetchClause(Wave& wave, uint32_t step);
void RunExport(Wave& wave, uint32_t step);

// Gives RunOptions::trace the line for an instruction that has just run.
void Trace(const Wave& wave, ByteOffset address, LaneMask lanes, std::span<const Row> results = {});

}  // namespace wavediff::oracle::r600

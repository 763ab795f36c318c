// Something that looks on in a run with RunOptions::explain. It changes no value.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "oracle/r600/wave.h"

namespace wavediff::oracle::r600 {

// For each instruction of a bundle, the lanes that run it.
using SlotLanes = std::array<LaneMask, hw::kMaxSlots>;

struct FetchEvent {
  uint32_t step;
  const hw::FetchInstruction& fetch;
  ByteOffset address;
  LaneMask lanes;
  bool cube;
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void OnLaunch(const Wave& wave) = 0;
  // These two come before the instruction writes anything.
  virtual void OnBundle(const Wave& wave, const PlacedBundle& bundle, const SlotLanes& lanes) = 0;
  virtual void OnFetch(const Wave& wave, const FetchEvent& event) = 0;
  virtual void OnExport(const Wave& wave, uint32_t gpr, uint8_t select, LaneMask lanes,
                        ActualOutput& output) = 0;

  // Of the differences that the last fetch took of one of its operands.
  virtual std::vector<Provenance> OfGradient(int operand) const = 0;
  virtual std::vector<Provenance> OfValidBits() = 0;
  // Lets what steered the lanes that an alarm names decide its suspect.
  virtual void Refine(const LoadedProgram& program, Alarm& alarm) const = 0;
  // Gives the observation the clues that its provenance refers to.
  virtual void Publish(const LoadedProgram& program, Observation& observation) const = 0;
};

}  // namespace wavediff::oracle::r600

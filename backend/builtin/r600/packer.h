// Fills one bundle at a time: picks slots, and with them the channels of the results.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "backend/builtin/r600/read_ports.h"
#include "backend/builtin/r600/schedule.h"
#include "backend/common/faults.h"
#include "isa/chip.h"

namespace wavediff::backend::r600 {

class Packer {
 public:
  Packer(Function& function, const isa::Chip& chip, Faults faults);

  // The bundle must stay where it is until the next call.
  void Start(Bundle& bundle);
  bool IsFull() const { return bundle_->used == all_slots_; }
  // False, and nothing changes, if the instruction does not fit.
  bool TryAdd(const Instruction& instruction);
  // For a DOT4 that does not fit even an empty bundle: adds a move of one of its operands from the
  // channel with the most reads to that with the fewest, and has it read the copy.
  void RelieveReadPorts(Instruction& instruction);
  // Keeps count of the live values in each channel. TryAdd calls it.
  void Account(const Instruction& instruction);

 private:
  // These give the slots that they filled in, or 0.
  uint8_t Place(const Instruction& instruction);
  uint8_t PlaceScalar(const Instruction& instruction);
  uint8_t PlaceReplicated(const Instruction& instruction, uint8_t slots);
  uint8_t PlaceFour(const Instruction& instruction);
  uint8_t PlaceExchange(const Instruction& instruction);

  Slot& Fill(int index, const Instruction& instruction, std::span<const Operand> sources);
  uint8_t ChannelsFor(Temp result) const;
  int PickChannel(Temp result, uint8_t channels) const;
  void Bind(Temp result, uint8_t channel);

  Function& function_;
  const isa::Chip& chip_;
  Faults faults_;
  uint8_t all_slots_;
  Bundle* bundle_ = nullptr;
  ReadPorts ports_;
  std::vector<uint32_t> reads_left_;  // By temp.
  std::array<int, kChannels> live_ = {};
};

}  // namespace wavediff::backend::r600

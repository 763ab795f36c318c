// Reads from submitted commands what the registers hold at the first draw or dispatch.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "backend/aco/kernel.h"

namespace wavediff::backend::aco {

class Registers {
 public:
  // Throws std::runtime_error if the last submission launches nothing.
  explicit Registers(Kernel& kernel);

  std::optional<uint32_t> Find(uint32_t address) const;
  // A register that no command has set is 0.
  uint32_t operator[](uint32_t address) const { return Find(address).value_or(0); }
  uint32_t operator[](Field field) const {
    return (*this)[field.address] >> field.first & ((uint64_t{1} << field.bits) - 1);
  }

 private:
  // True at a draw or dispatch.
  bool Read(Kernel& kernel, std::span<const uint32_t> commands, int depth);
  void Set(uint32_t base, uint32_t offset, uint32_t value) {
    values_[base + 4 * (offset & 0xffff)] = value;
  }

  std::unordered_map<uint32_t, uint32_t> values_;
};

}  // namespace wavediff::backend::aco

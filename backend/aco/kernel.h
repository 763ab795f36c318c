// Stands between the driver and Mesa's drm-shim, and sees what the kernel would: the GPU's memory,
// and the commands that are submitted. No command goes any further.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "backend/aco/boards.h"

namespace wavediff::backend::aco {

inline constexpr uint64_t kAddressMask = (uint64_t{1} << 48) - 1;

// A process has one at most, and from then on no real GPU.
class Kernel {
 public:
  explicit Kernel(const Board& board);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;

  // From the address to the end of its buffer; empty if nothing is there.
  std::span<uint32_t> MemoryAt(uint64_t address);
  uint64_t last_mapped() const { return last_mapped_; }
  bool IsMapped(uint64_t address) const { return HandleAt(address).has_value(); }

  // The command buffers of the last submission, in order.
  std::span<const std::vector<uint32_t>> submitted() const { return submitted_; }

  int Ioctl(int file, unsigned long request, void* argument);

 private:
  struct Buffer {
    uint64_t bytes = 0;
    bool is_hollow = false;  // It has addresses, but no contents.
    uint64_t address = 0;
    std::span<uint32_t> words = {};  // Mapped on first use.
  };

  std::optional<uint32_t> HandleAt(uint64_t address) const;
  void NoteSubmission(const void* argument);
  void PatchAnswer(const void* argument) const;
  void Forget(uint32_t handle);

  const Board& board_;
  int file_ = -1;
  uint64_t last_mapped_ = 0;
  std::map<uint32_t, Buffer> buffers_;                    // By handle.
  std::map<uint64_t, uint32_t, std::greater<>> handles_;  // By address.
  std::vector<std::vector<uint32_t>> submitted_;
};

}  // namespace wavediff::backend::aco

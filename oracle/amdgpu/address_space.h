// The memory that a driver would have set up: the descriptor table and all that it points to. Each
// object has 4 GiB of addresses to itself, nearly all of them unmapped.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "isa/program.h"
#include "shader/inputs.h"

namespace wavediff::oracle::amdgpu {

// Where a word of memory is.
enum class Space : uint8_t {
  kBuffer,  // One of Resources::buffers.
  kPushConstants,
  kDescriptorTable,
  kOtherConstant,
  kScratch,
  kLds,
  kOutOfRange,  // Nowhere: the access is dropped, or reads zero or garbage.
};

struct Region {
  Space space = Space::kOtherConstant;
  uint32_t buffer = 0;
  uint32_t size = 0;                       // In words.
  const uint32_t* words = nullptr;         // As vector loads see them.
  const uint32_t* scalar_words = nullptr;  // As the scalar cache does.
  uint32_t* writable_words = nullptr;      // Null unless it is a buffer.
  const shader::Texture* texture = nullptr;
};

struct Location {
  const Region* region = nullptr;  // Null if the address is unmapped.
  uint32_t word = 0;               // May be past the region's end, on its last page.
};

class AddressSpace {
 public:
  // Stores go to `buffers`, which starts as a copy of those of `inputs`.
  AddressSpace(const isa::Program& program, const shader::Inputs& inputs,
               std::vector<std::vector<uint32_t>>& buffers, uint64_t garbage_seed);

  static uint64_t TableAddress() { return AddressOf(kTableRegion); }
  static uint64_t PushConstantAddress() { return AddressOf(kPushConstantRegion); }
  static uint64_t CodeAddress() { return AddressOf(kCodeRegion); }

  Location Find(uint64_t address) const {
    const uint64_t index = ((address & kLow48Bits) - kFirstAddress) >> 32;
    const uint32_t word = static_cast<uint32_t>(address - kFirstAddress) / 4;
    if (index >= regions_.size() || word >= regions_[index].size + kSlackWords) return {};
    return {&regions_[index], word};
  }

  // The texture that these eight words describe; null if they describe none.
  const shader::Texture* FindTexture(const uint32_t* descriptor) const;

  // Whether every block through which the shader reaches this word declares it coherent.
  bool IsCoherent(uint32_t buffer, uint32_t word) const {
    return !coherent_.empty() && coherent_[buffer][word];
  }

  // From now on, scalar loads see what has been stored so far.
  void InvalidateScalarCache();

 private:
  static constexpr uint64_t kLow48Bits = (uint64_t{1} << 48) - 1;
  static constexpr uint64_t kFirstAddress = 0x1234'5670'0000;
  static constexpr uint32_t kSlackWords = 1024;
  enum : uint32_t { kTableRegion, kPushConstantRegion, kCodeRegion, kStippleRegion, kFirstBuffer };

  static uint64_t AddressOf(size_t region) { return kFirstAddress + (uint64_t{region} << 32); }
  void AddConstant(Space space, std::span<const uint32_t> words);
  void MarkCoherentWords(std::span<const shader::BlockRange> ranges);
  void FillTable(const isa::Program& program, uint64_t garbage_seed);
  void WriteDescriptor(const isa::Chip& chip, isa::DescriptorKind kind, shader::Binding binding,
                       uint32_t* words) const;

  const shader::Resources& resources_;
  std::vector<Region> regions_;
  size_t first_attribute_ = 0;
  size_t first_texture_ = 0;
  std::vector<uint32_t> table_;
  std::vector<std::vector<uint32_t>> scalar_cache_;
  std::vector<std::vector<bool>> coherent_;
};

}  // namespace wavediff::oracle::amdgpu

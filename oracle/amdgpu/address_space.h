// The memory of a run: the blocks of the launch description, the code, and the bound resources.
// Each resource has 4 GiB of addresses to itself, nearly all of them unmapped.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "isa/program.h"
#include "oracle/amdgpu/descriptors.h"
#include "shader/inputs.h"

namespace wavediff::oracle::amdgpu {

// Where a word of memory is.
enum class Space : uint8_t {
  kBuffer,  // One of Resources::buffers.
  kPushConstants,
  kOtherConstant,
  kScratch,
  kLds,
  kAttributeRing,
  kOutOfRange,  // Nowhere: the access is dropped, or reads zero or garbage.
};

struct Region {
  Space space = Space::kOtherConstant;
  uint32_t buffer = 0;
  uint32_t size = 0;                       // In words.
  const uint32_t* words = nullptr;         // As vector loads see them.
  const uint32_t* scalar_words = nullptr;  // As the scalar cache does.
  uint32_t* writable_words = nullptr;      // Null if it is read-only.
  const shader::Texture* texture = nullptr;
};

struct Location {
  const Region* region = nullptr;  // Null if the address is unmapped.
  uint32_t word = 0;               // May be past the region's end, on its last page.
};

class AddressSpace {
 public:
  static constexpr uint64_t kLow48Bits = (uint64_t{1} << 48) - 1;

  // Stores go to `buffers`, which starts as a copy of those of `inputs`.
  AddressSpace(const isa::Program& program, const shader::Inputs& inputs,
               std::vector<std::vector<uint32_t>>& buffers, uint64_t garbage_seed);

  // Leaves what `out` holds in place of garbage.
  void Fill(std::span<const isa::Words> list, uint32_t* out) const;

  Location Find(uint64_t address) const {
    const uint64_t offset = (address & kLow48Bits) - isa::kFirstBoundAddress;
    const uint64_t index = offset >> 32;
    const uint32_t word = static_cast<uint32_t>(offset) / 4;
    if (index >= regions_.size()) return FindBlock(address);
    return word < regions_[index].size + kSlackWords ? Location{&regions_[index], word}
                                                     : Location{};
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
  static constexpr uint32_t kSlackWords = 1024;
  enum : uint32_t { kPushConstantRegion, kStippleRegion, kFirstBuffer };
  static_assert(isa::kFirstBoundAddress + (uint64_t{kFirstBuffer} << 32) ==
                shader::kFirstBufferAddress);

  static uint64_t AddressOf(size_t region) {
    return isa::kFirstBoundAddress + (uint64_t{region} << 32);
  }
  void MarkCoherentWords(std::span<const shader::BlockRange> ranges);
  Location FindBlock(uint64_t address) const;
  BufferDescriptor Indexed(BufferDescriptor buffer, uint32_t stride) const;
  std::optional<BufferDescriptor> BufferOf(const isa::Bound& bound) const;
  std::array<uint32_t, 8> RowOf(const isa::Words& words) const;

  const isa::Program& program_;
  const shader::Inputs& inputs_;
  const isa::DescriptorLayout layout_ = program_.chip->descriptor_layout;
  const shader::Resources& resources_ = inputs_.resources;
  std::vector<Region> regions_;
  size_t first_attribute_ = 0;
  size_t first_texture_ = 0;
  std::map<uint64_t, Region, std::greater<>> blocks_;  // By address. The code is one.
  std::vector<std::vector<uint32_t>> block_words_;
  std::vector<std::vector<uint32_t>> scalar_cache_;
  std::vector<std::vector<bool>> coherent_;
};

}  // namespace wavediff::oracle::amdgpu

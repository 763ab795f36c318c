// How a kernel is to be launched, the header that stores that, and the values that it comes to.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backend/hsa/dispatch.h"
#include "shader/inputs.h"

namespace wavediff::check {

inline constexpr uint32_t kMostKernelWorkgroups = 4096;
inline constexpr uint32_t kMostWorkgroupSize = 1024;
inline constexpr std::string_view kBufferPrefix = "buffer:";

// What is empty or 0 is left to the file, or to the seed.
struct KernelLaunch {
  std::string chip;
  int wave_size = 0;
  std::string entry;
  std::optional<std::array<uint32_t, 3>> workgroups;
  std::optional<std::array<uint32_t, 3>> workgroup_size;
  std::vector<std::string> arguments;  // As --arg takes them, but with no file.
  uint64_t seed = 0;
};

// All of these throw BadInput.

// "X[,Y,Z]", with a product of at most `most`.
std::array<uint32_t, 3> ReadSize(std::string_view text, uint32_t most);
// "VALUE[*COUNT],...".
std::vector<uint32_t> ReadWordList(std::string_view text);
std::string WordListOf(std::span<const uint32_t> words);

// The comments with which a finding begins.
KernelLaunch ReadKernelHeader(std::string_view ir);
std::string WithKernelHeader(const KernelLaunch& launch, std::string_view ir);
// The header's lines are left blank, so that the others keep their numbers.
std::string WithoutKernelHeader(std::string_view ir);

// The launch with nothing left open. Each `set` draws the arguments that are missing in another
// way.
inline constexpr int kArgumentSets = 4;
KernelLaunch Completed(KernelLaunch launch, const backend::hsa::Kernel& kernel, int set);

struct KernelInputs {
  isa::Program program;
  shader::Inputs inputs;
  std::vector<size_t> buffer_arguments;  // The index of the argument that each buffer is.
};
KernelInputs Bind(const backend::hsa::Kernel& kernel, const KernelLaunch& complete);

}  // namespace wavediff::check

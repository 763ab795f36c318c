// The buffers, images and samplers of a run, by the numbers that the code uses.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "isa/setup.h"
#include "shader/inputs.h"

namespace wavediff::oracle::r600 {

class Bindings {
 public:
  // Refers to `resources`, and copies nothing from it.
  Bindings(const isa::R600Setup& setup, const shader::Resources& resources);

  // Each is empty or null if nothing is bound to the number.
  std::optional<std::span<const uint32_t>> Buffer(uint32_t number) const {
    return number < buffers_.size() ? buffers_[number] : std::nullopt;
  }
  const shader::Texture* Image(uint32_t number) const {
    return number < images_.size() ? images_[number] : nullptr;
  }
  const shader::Sampler* Sampler(uint32_t number) const {
    return number < samplers_.size() ? samplers_[number] : nullptr;
  }

 private:
  std::vector<std::optional<std::span<const uint32_t>>> buffers_;
  std::vector<const shader::Texture*> images_;
  std::vector<const shader::Sampler*> samplers_;
};

// A read past the end of a buffer gives 0.
inline uint32_t WordOf(std::span<const uint32_t> buffer, uint64_t index) {
  return index < buffer.size() ? buffer[index] : 0;
}

}  // namespace wavediff::oracle::r600

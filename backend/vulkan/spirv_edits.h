// The changes that a module gets on its way to a Vulkan driver. None alters what it must compute.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shader/freedoms.h"
#include "shader/module.h"

namespace wavediff::backend::vulkan {

inline constexpr size_t kHeaderWords = 5;

using shader::Append;

// What a module asks of a driver beyond what it came with.
struct Demands {
  bool uniform_flow = false;   // Lanes rejoin if the whole wave reached the branch.
  bool reconvergence = false;  // They always do, and a derivative needs only its quad.
  bool exact_floats = false;
  bool true_kills = false;  // `discard` is no demote.
};

// What is left to a driver.
shader::Freedoms FreedomsUnder(const Demands& demands);

std::vector<uint32_t> WithDemands(const shader::Module& loaded, const Demands& demands);

// Sets a decoration that has one number. It is added if the module lacks it.
void Redecorate(std::vector<uint32_t>& words, shader::Id id, spv::Decoration decoration,
                uint32_t value);

// It points into the words.
const char* EntryName(std::span<const uint32_t> words);

// Those of its resources that it uses, since only these need a place in the layout.
std::vector<shader::Resource> UsedResources(const shader::Module& module);

}  // namespace wavediff::backend::vulkan

// The messages between wavediff and a process that holds the driver.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backend/compiler.h"
#include "backend/vulkan/objects.h"

namespace wavediff::backend::aco {

// Shaders for the other stage of a pipeline, which write or read every location.
struct Partners {
  std::vector<uint32_t> vertex;
  std::vector<uint32_t> fragment;
  void Fields(auto& visit) { visit(vertex, fragment); }
};

// The first message. The answer to it has only `facts`, or else a message.
struct Opening {
  std::string library;
  std::string chip;
  Partners partners;
  void Fields(auto& visit) { visit(library, chip, partners); }
};

struct Request {
  shader::Stage stage = shader::Stage::kCompute;
  std::vector<uint32_t> words;
  uint32_t subgroup_size = 0;
  bool optimises = true;
  std::vector<vulkan::Slot> slots;
  uint32_t push_words = 0;
  std::vector<vulkan::Attribute> attributes;
  std::vector<VkFormat> color_formats;
  std::vector<shader::Varying> built_ins;
  void Fields(auto& visit) {
    visit(stage, words, subgroup_size, optimises, slots, push_words, attributes, color_formats,
          built_ins);
  }
};

struct Answer {
  Status status = Status::kCompiled;
  std::string message;
  vulkan::DeviceFacts facts;
  isa::Program program;  // Its chip is an address in the other process.
  double seconds = 0;    // Of processor time: in all so far, and of that in the driver.
  double seconds_in_driver = 0;

  void Fields(auto& visit) {
    visit(status, message, facts, seconds, seconds_in_driver, program.wave_size, program.stage,
          program.code, program.workgroup_size, program.gcn, program.inputs.list,
          program.outputs.list);
  }
};

}  // namespace wavediff::backend::aco

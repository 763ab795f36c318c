#include "tests/oracle/r600/test_program.h"

#include <stdexcept>

namespace wavediff::oracle::r600 {
namespace {

shader::Texture NumberedTexture() {
  shader::Texture texture;
  for (uint32_t level = 0, size = 8; size > 0; ++level, size /= 2) {
    texture.levels.push_back({size, size, {}});
    for (uint32_t i = 0; i < size * size; ++i) {
      const uint32_t row = i / size;
      texture.levels.back().texels.push_back({Bits(i % size), Bits(row), Bits(level), Bits(1)});
    }
  }
  return texture;
}

}  // namespace

TestProgram::TestProgram(std::string_view chip, hw::Code steps) : code(std::move(steps)) {
  program = {.chip = isa::FindChip(chip)};
  code.push_back({.cf = {.op = CfOp::kExportDone, .end_of_program = true, .exported = {.gpr = 1}}});
  if (program.chip->has_cf_end) code.push_back(Cf(CfOp::kEnd));
  program.r600 = {.gprs = 8,
                  .stack_size = 8,
                  .kills = true,
                  .inputs = {{.kind = isa::R600InputKind::kPosition}},
                  .constant_banks = {{isa::DescriptorKind::kBuffer}},
                  .buffers = {{isa::DescriptorKind::kBuffer}},
                  .images = {{isa::DescriptorKind::kImage}},
                  .samplers = {{isa::DescriptorKind::kSampler}}};
  shader::FragmentWave& wave = inputs.fragment_waves.emplace_back();
  wave.live = ~LaneMask();
  shader::Resources& resources = inputs.resources;
  resources.buffers = {std::vector<uint32_t>(shader::kMaxWaveSize)};
  for (int i = 0; i < shader::kMaxWaveSize; ++i) {
    wave.position[0][i] = i;
    wave.position[1][i] = i * i;
    resources.buffers[0][i] = Bits(i);
  }
  resources.buffer_bindings = {{.word_count = shader::kMaxWaveSize}};
  resources.textures = {NumberedTexture()};
  resources.samplers.emplace_back();
}

isa::Program TestProgram::Encode() const {
  hw::Code placed = code;
  hw::LayOut(placed);
  isa::Program encoded = program;
  encoded.code = hw::Encode(placed, *program.chip);
  return encoded;
}

Observation TestProgram::Run() const {
  return MakeExplainingMachine(Encode())->Run(inputs, options);
}

std::string TestProgram::Rule() const {
  const Observation observation = Run();
  return observation.alarm ? observation.alarm->rule : "ok";
}

uint32_t TestProgram::OutputBits(int channel, int lane) const {
  const Observation observation = Run();
  if (observation.alarm) throw std::runtime_error(observation.alarm->text);
  return observation.waves.at(0).outputs.at(channel).values[lane];
}

}  // namespace wavediff::oracle::r600

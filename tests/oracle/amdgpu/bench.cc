#include "tests/oracle/amdgpu/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "tests/isa/gcn/llvm_assembler.h"

namespace wavediff::oracle::amdgpu {
namespace {

// Nothing else uses s_setprio, so it can mark a place.
constexpr std::string_view kPartMarker = "s_setprio 3";
constexpr uint32_t kPartMarkerWord = 0xbf8f0003;

std::string SourceOf(const isa::Chip& chip, const std::string& body) {
  const int unit = chip.smem_offset_in_bytes ? 4 : 1;
  std::string source = fmt::format(
      "s_mov_b32 s12, s9; s_mov_b32 s3, s8; s_mov_b32 m0, s8;"
      "s_load_dwordx4 s[8:11], s[0:1], 0; s_load_dwordx4 s[24:27], s[0:1], {};"
      "s_load_dwordx8 s[16:23], s[0:1], {}; s_waitcnt lgkmcnt(0); s_mov_b64 vcc, 0;"
      "v_cvt_u32_f32 v2, v2; v_lshlrev_b32 v3, 2, v2; s_nop 7; {};",
      4 * unit, 8 * unit, body);
  if (body.find("s_endpgm") == std::string::npos) {
    source += "s_waitcnt 0; exp mrt0 v10, v11, off, off done vm; s_endpgm";
  }
  if (const size_t part = source.find("part"); part != std::string::npos) {
    source.replace(part, 4, kPartMarker);
  }
  std::ranges::replace(source, ';', '\n');
  return source;
}

}  // namespace

isa::GcnSetup BenchSetup() {
  using enum isa::DescriptorKind;
  using enum isa::Source;
  constexpr uint32_t kCenterAndX = 1 << 1 | 1 << 8;
  constexpr uint64_t kTable = 0x1234'5670'0000;
  constexpr uint64_t kScratch = 0x7a00'0000'0000;
  return {.sgprs = 64,
          .vgprs = 32,
          .scratch_bytes_per_lane = 16,
          .lds_bytes = 1024,
          .workgroup_ids = {true, true, true},
          .id_vgprs = 3,
          .ps_input_ena = kCenterAndX,
          .ps_input_addr = kCenterAndX,
          .user_sgprs = {isa::ConstantWords(kTable, 2),
                         {kAddress, 2, {kPushConstants}},
                         // Swizzled by 64 lanes, with add_tid.
                         isa::ConstantWords(kScratch | uint64_t{1} << 63, 2),
                         isa::ConstantWords(0x00e8'7fac'ffff'ffff, 2)},
          .blocks = {{kTable,
                      {{kDescriptor, 4, {kBuffer}},
                       {kDescriptor, 4, {kSampler, 0, 1}},
                       {kDescriptor, 8, {kImage, 0, 1}}}}},
          .scratch_address = kScratch};
}

const isa::Chip& ChipOf(char digit) { return isa::AllChips()[digit - '6']; }

std::vector<isa::Program> AssembleAll(char chip, std::span<const std::string> bodies) {
  std::vector<std::string> sources(bodies.size());
  for (size_t i = 0; i < bodies.size(); ++i) sources[i] = SourceOf(ChipOf(chip), bodies[i]);
  std::vector<isa::Program> programs;
  for (const std::vector<uint32_t>& code : isa::gcn::AssembleWithLlvm(ChipOf(chip), sources)) {
    programs.push_back({.chip = &ChipOf(chip), .code = code, .gcn = BenchSetup()});
    if (const auto part = std::ranges::find(code, kPartMarkerWord); part != code.end()) {
      programs.back().part_starts = {isa::ByteOffset((part - code.begin()) * 4)};
    }
  }
  return programs;
}

shader::Inputs BenchInputs(LaneMask live) {
  const auto bits = [](float value) { return std::bit_cast<uint32_t>(value); };
  shader::Inputs inputs;
  shader::Resources& resources = inputs.resources;
  resources.buffers = {std::vector<uint32_t>(256)};
  for (uint32_t word = 0; word < 256; ++word) resources.buffers[0][word] = 100 + word;
  resources.buffer_bindings = {{.word_count = 256}};
  resources.samplers = {{.binding = {.binding = 1}}};
  // A texel holds its level, x and y, and 9.
  resources.textures = {{.binding = {.binding = 1}, .scalar = shader::Scalar::kUint}};
  for (uint32_t level = 0, size = 16; size > 0; ++level, size /= 2) {
    shader::TextureLevel texels = {size, size, std::vector<shader::Vec4Bits>(size * size)};
    for (uint32_t i = 0; i < size * size; ++i) texels.texels[i] = {level, i % size, i / size, 9};
    resources.textures[0].levels.push_back(texels);
  }

  inputs.primitives = {{.attributes = {{{bits(1)}, {bits(2)}, {bits(4)}}}}};
  shader::FragmentWave& wave = inputs.fragment_waves.emplace_back();
  wave.live = live;
  auto& center = wave.barycentrics[static_cast<int>(shader::Interpolation::kPerspectiveCenter)];
  for (int lane = 0; lane < shader::kMaxWaveSize; ++lane) {
    wave.position[0][lane] = static_cast<float>(lane) + 0.5F;
    center.i[lane] = static_cast<float>(lane & 1) / 4;
    center.j[lane] = static_cast<float>(lane & 2) / 8;
  }
  return inputs;
}

Observation RunOnBench(const isa::Program& program, LaneMask live, const RunOptions& options) {
  return MakeExplainingMachine(program)->Run(BenchInputs(live), options);
}

std::string Variant(std::string_view text, bool first) {
  std::string result;
  bool skipping = false;
  for (const char c : text) {
    if (c == '{' || c == '/' || c == '}') {
      skipping = c != '}' && (c == '{') != first;
    } else if (!skipping) {
      result += c;
    }
  }
  return result;
}

}  // namespace wavediff::oracle::amdgpu

#include "tests/oracle/amdgpu/bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <regex>
#include <sstream>

#include "isa/gcn/encode.h"
#include "tests/isa/gcn/llvm_assembler.h"

namespace wavediff::oracle::amdgpu {
namespace {

// Nothing else uses s_setprio, so it can mark a place.
constexpr std::string_view kPartMarker = "s_setprio 3";

uint32_t PartMarkerWord(const isa::Chip& chip) {
  std::vector<uint32_t> code;
  isa::gcn::Encode(chip, {.opcode = Opcode::s_setprio, .immediate = 3}, code);
  return code[0];
}

std::string Respelt(const isa::Chip& chip, std::string line) {
  const auto has = [&line](std::string_view text) { return line.find(text) != std::string::npos; };
  const auto replace = [&](std::string_view from, std::string_view to) {
    if (has(from)) line.replace(line.find(from), from.size(), to);
  };
  replace("part", kPartMarker);
  if (chip.has_image_dim && has("image_") && !has("dim:")) {
    line.insert(std::min(line.find(" glc"), line.size()), " dim:SQ_RSRC_IMG_2D");
  }
  // A range of addresses must be spelt as a list, whose last entry has what is left.
  static const std::regex kImageAddresses(R"((image_\w+ [^,]+, )v\[(\d+):(\d+)\])");
  std::smatch range;
  if (chip.has_scopes && has("image_") && std::regex_search(line, range, kImageAddresses)) {
    const int first = std::stoi(range[2]);
    const int last = std::stoi(range[3]);
    const int singles = std::min(
        last - first, (!has("image_sample") && !has("image_gather") && !has("image_get_lod")
                           ? chip.image_address_fields
                           : chip.sample_address_fields) -
                          1);
    std::string list = range[1].str() + "[";
    for (int i = 0; i < singles; ++i) list += fmt::format("v{}, ", first + i);
    line = fmt::format("{}v[{}:{}]]{}", list, first + singles, last, range.suffix().str());
  }
  if (!chip.has_export_flags) {
    replace("done vm", "done");
    replace("exp null", "exp mrt0");
  }
  if (chip.has_scopes) {
    if (has("buffer_") && !has("s_buffer_")) replace("], 0", "], null");
    replace(" glc", has("atomic") ? " th:TH_ATOMIC_RETURN" : " scope:SCOPE_DEV");
  }
  if (chip.has_split_barrier && !has("s_barrier_"))
    replace("s_barrier", "s_barrier_signal -1\ns_barrier_wait -1");
  return line;
}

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
  if (!HasOpcode(chip, Opcode::scratch_load_dword) || chip.has_architected_scratch) return source;
  if (chip.flat_scratch_in_sgprs)
    return "s_add_u32 flat_scratch_lo, s4, s9; s_and_b32 flat_scratch_hi, s5, 0xffff;" + source;
  return "s_add_u32 s13, s4, s9; s_setreg_b32 hwreg(20), s13; s_and_b32 s13, s5, 0xffff; "
         "s_setreg_b32 hwreg(21), s13;" +
         source;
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

const isa::Chip& ChipOf(char digit) {
  constexpr std::string_view kNames[] = {"gfx906", "gfx1030", "gfx1100", "gfx1201"};
  const size_t newer = kNewerChips.find(digit);
  return newer != std::string_view::npos ? *isa::FindChip(kNames[newer])
                                         : isa::AllChips()[digit - '6'];
}

std::vector<isa::Program> AssembleBare(char chip, std::span<const std::string> bodies,
                                       int wave_size) {
  const isa::Target target = {&ChipOf(chip), wave_size};
  std::vector<std::string> sources(bodies.size());
  for (size_t i = 0; i < bodies.size(); ++i) {
    std::istringstream body(bodies[i]);
    for (std::string line; std::getline(body, line, ';');)
      sources[i].append(Respelt(*target.chip, line)).append("\n");
  }
  std::vector<isa::Program> programs;
  for (const std::vector<uint32_t>& code : isa::gcn::AssembleWithLlvm(target, sources)) {
    programs.push_back(
        {.chip = target.chip, .wave_size = wave_size, .code = code, .gcn = BenchSetup()});
    if (const auto part = std::ranges::find(code, PartMarkerWord(*target.chip));
        part != code.end()) {
      programs.back().part_starts = {isa::ByteOffset((part - code.begin()) * 4)};
    }
  }
  return programs;
}

std::vector<isa::Program> AssembleAll(char chip, std::span<const std::string> bodies,
                                      int wave_size) {
  std::vector<std::string> sources(bodies.size());
  for (size_t i = 0; i < bodies.size(); ++i) sources[i] = SourceOf(ChipOf(chip), bodies[i]);
  return AssembleBare(chip, sources, wave_size);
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

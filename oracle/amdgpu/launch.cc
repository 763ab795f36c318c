#include "oracle/amdgpu/launch.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/random.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::HardwareStage;

// The bits of SPI_PS_INPUT_ENA.
enum PixelInput : uint8_t {
  kPerspectiveSample,
  kPerspectiveCenter,
  kPerspectiveCentroid,
  kPullModel,
  kLinearSample,
  kLinearCenter,
  kLinearCentroid,
  kLineStipple,
  kPositionX,
  kPositionY,
  kPositionZ,
  kPositionW,
  kFrontFace,
  kAncillary,
  kSampleCoverage,
  kFixedPosition,
  kPixelInputCount,
};

constexpr uint32_t RegistersOfInput(int input) {
  return input == kPullModel ? 3 : input < kLineStipple ? 2 : 1;
}

uint32_t InvocationsPerGroup(const isa::Program& program) {
  return program.workgroup_size[0] * program.workgroup_size[1] * program.workgroup_size[2];
}

// Any triangles will do, as the shader only hands them on.
std::array<uint32_t, 3> VerticesOfPrimitive(const Wave& wave, uint32_t primitive) {
  const uint32_t vertices = std::max(wave.launched.Count(), 1);
  return {primitive % vertices, (primitive + 1) % vertices, (3 * primitive + 2) % vertices};
}

class Launcher {
 public:
  Launcher(const Context& context, Wave& wave)
      : program_(context.code.program()),
        chip_(*program_.chip),
        setup_(program_.gcn),
        inputs_(context.inputs),
        memory_(context.memory),
        first_step_(context.code.entry()),
        wave_(wave),
        random_(base::DeriveSeed(context.options.garbage_seed, wave.index)) {}

  void Launch() {
    Reset();
    if (program_.stage == HardwareStage::kVertex &&
        setup_.vertex_mode != isa::VertexMode::kLegacy) {
      return Ngg(inputs_.vertex_waves[wave_.index]);
    }
    memory_.Fill(setup_.user_sgprs, wave_.sgprs.data());
    switch (program_.stage) {
      case HardwareStage::kPixel: Pixel(inputs_.fragment_waves[wave_.index]); break;
      case HardwareStage::kVertex: Vertex(inputs_.vertex_waves[wave_.index]); break;
      case HardwareStage::kCompute: Compute(); break;
    }
    if (setup_.scratch_bytes_per_lane != 0 && !chip_.has_architected_scratch)
      AddSgpr(wave_.scratch_offset);
    wave_.launched &= wave_.lanes();
    wave_.SetPair(Number(Sgpr::kExec), wave_.launched.bits());
  }

 private:
  void Reset() {
    wave_.size = program_.wave_size;
    wave_.status = WaveStatus::kRunning;
    wave_.next_step = first_step_;
    wave_.steps = 0;
    wave_.permute_lanes = std::min(wave_.size, chip_.permute_lanes);
    wave_.has_signalled = false;
    wave_.exports = {};
    wave_.last_scratch_store = wave_.last_ring_store = std::nullopt;
    wave_.mode = {setup_.float_mode |
                  (setup_.dx10_clamp && chip_.has_ieee_mode ? Mode::kDx10Clamp : 0) |
                  (setup_.ieee && chip_.has_ieee_mode ? Mode::kIeee : 0)};
    wave_.scoreboard.Reset();
    wave_.hazards.Reset();
    wave_.scc = random_.Percent(50);
    FillWithGarbage(wave_.sgprs.data(), wave_.sgprs.size(), random_.Next());
    wave_.vgprs.resize(setup_.agprs != 0 ? isa::gcn::kFirstAgpr + setup_.agprs
                                         : setup_.vgprs + setup_.shared_vgprs);
    FillWithGarbage(reinterpret_cast<uint32_t*>(wave_.vgprs.data()),
                    wave_.vgprs.size() * kMaxWaveSize, random_.Next());
    const uint32_t unit_words = chip_.scratch_unit_bytes / 4;
    const uint32_t words = setup_.scratch_bytes_per_lane * program_.wave_size / 4;
    wave_.scratch.resize((words + unit_words - 1) / unit_words * unit_words);
    FillWithGarbage(wave_.scratch.data(), wave_.scratch.size(), random_.Next());
    wave_.scratch_offset = (1 + wave_.slot + random_.Below(4) * 16) * wave_.scratch.size() * 4;
    wave_.flat_scratch = chip_.has_architected_scratch
                             ? setup_.scratch_address + wave_.scratch_offset
                             : wave_.Pair(0);
  }

  void AddSgpr(uint32_t value) { wave_.sgprs[next_sgpr_++] = value; }
  // An input beyond the allocation is lost.
  void SetVgpr(uint32_t number, const Row& values, LaneMask lanes) {
    if (number < wave_.vgprs.size()) CopyLanes(wave_.vgprs[number], values, lanes);
  }

  void Pixel(const shader::FragmentWave& pixels) {
    wave_.launched = pixels.live;
    const bool skips_centroid = setup_.centroid_flag && pixels.fully_covered;
    // The low half says where in LDS the attributes are.
    wave_.primitive_mask = (1 + random_.Below(255)) * 48 | static_cast<uint32_t>(skips_centroid)
                                                               << 31;
    for (int quad = 1; quad < shader::kMaxQuads; ++quad) {
      if (pixels.primitive[quad] != pixels.primitive[quad - 1])
        wave_.primitive_mask |= 1 << (15 + quad);
    }
    AddSgpr(wave_.primitive_mask);

    uint32_t next_vgpr = 0;
    for (int input = 0; input < kPixelInputCount; ++input) {
      if ((setup_.ps_input_addr >> input & 1) == 0) continue;
      const bool is_centroid = input == kPerspectiveCentroid || input == kLinearCentroid;
      if ((setup_.ps_input_ena >> input & 1) != 0 && !(is_centroid && skips_centroid)) {
        SetPixelInput(pixels, input, next_vgpr);
      }
      next_vgpr += RegistersOfInput(input);
    }
  }

  void SetPixelInput(const shader::FragmentWave& pixels, int input, uint32_t vgpr) {
    const LaneMask lanes = pixels.live.WholeQuads();
    if (input == kPullModel || input == kLineStipple) return;
    if (input < kLineStipple) {
      const auto& barycentrics = pixels.barycentrics[input < kPullModel ? input : input - 1];
      SetVgpr(vgpr, std::bit_cast<Row>(barycentrics.i), lanes);
      return SetVgpr(vgpr + 1, std::bit_cast<Row>(barycentrics.j), lanes);
    }
    if (input <= kPositionW) {
      return SetVgpr(vgpr, std::bit_cast<Row>(pixels.position[input - kPositionX]), lanes);
    }
    Row values = {};
    for (const int lane : lanes) {
      const auto pixel = [&](int axis) {
        return static_cast<uint32_t>(std::clamp(pixels.position[axis][lane], 0.0F, 65535.0F));
      };
      const uint32_t primitive = pixels.primitive[lane / shader::kQuadSize];
      if (input == kFrontFace) {
        const bool front =
            primitive >= inputs_.primitives.size() || inputs_.primitives[primitive].front_facing;
        values[lane] = setup_.float_front_face ? AsBits(front ? 1 : -1) : front;
      }
      if (input == kSampleCoverage) values[lane] = pixels.live.Has(lane);
      if (input == kFixedPosition) values[lane] = pixel(0) | pixel(1) << 16;
    }
    SetVgpr(vgpr, values, lanes);
  }

  void SetVertexIds(const shader::VertexWave& vertices, uint32_t first) {
    wave_.launched = vertices.live;
    SetVgpr(first, vertices.vertex_id, vertices.live);
    const uint32_t instance = chip_.instance_id_vgpr;
    if (setup_.id_vgprs > instance) SetVgpr(first + instance, vertices.instance_id, vertices.live);
  }

  void Vertex(const shader::VertexWave& vertices) {
    SetVertexIds(vertices, 0);
    if (setup_.id_vgprs > 3) SetVgpr(3, vertices.instance_id, vertices.live);
  }

  // The rest of the SGPR keeps its garbage.
  void SetSgprField(uint32_t number, int bit, int width, uint32_t value) {
    uint32_t& sgpr = wave_.sgprs[number];
    sgpr = (sgpr & ~(((1U << width) - 1) << bit)) | value << bit;
  }

  void Ngg(const shader::VertexWave& vertices) {
    constexpr uint32_t kFirstUserSgpr = 8;
    memory_.Fill({&setup_.ngg_pointer, 1}, wave_.sgprs.data());
    memory_.Fill(setup_.user_sgprs, &wave_.sgprs[kFirstUserSgpr]);
    SetVertexIds(vertices, chip_.ngg_vertex_id_vgpr);
    wave_.launched &= wave_.lanes();
    wave_.primitives = 1 + random_.Below(wave_.size);
    SetSgprField(2, 12, 9, wave_.launched.Count());
    SetSgprField(2, 22, 9, wave_.primitives);
    SetSgprField(3, 0, 16, wave_.launched.Count() | wave_.primitives << 8);
    SetSgprField(3, 24, 8, 1 << 4);
    if (chip_.has_attribute_ring) {
      // Where the offset would be swizzled, the sources disagree on what it does.
      const uint32_t rows = chip_.swizzle_covers_scalar_offset ? 0 : random_.Below(1 << 15);
      wave_.ring_offset = rows * kRingRowBytes;
      SetSgprField(5, 0, 15, rows);
    } else {
      wave_.sgprs[5] = wave_.scratch_offset;
    }
    const bool is_packed =
        setup_.vertex_mode == isa::VertexMode::kNggPassthrough || chip_.has_ids_in_ttmps;
    std::array<Row, 2> rows = {};
    for (uint32_t i = 0; i < wave_.primitives; ++i) {
      const auto [a, b, c] = VerticesOfPrimitive(wave_, i);
      rows[0][i] = is_packed ? PackedPrimitive(chip_, wave_, static_cast<int>(i)) : a | b << 16;
      rows[1][i] = c;
    }
    SetVgpr(0, rows[0], LaneMask::FirstN(static_cast<int>(wave_.primitives)));
    if (!is_packed) SetVgpr(1, rows[1], LaneMask::FirstN(static_cast<int>(wave_.primitives)));
  }

  void Compute() {
    uint32_t group = wave_.index / WavesPerGroup(program_);
    std::array<uint32_t, 3> group_id = {};
    for (uint32_t axis = 0; axis < 3; ++axis) {
      group_id[axis] = group % inputs_.workgroups[axis];
      if (setup_.workgroup_ids[axis] && !chip_.has_ids_in_ttmps) AddSgpr(group_id[axis]);
      group /= inputs_.workgroups[axis];
    }
    if (chip_.has_ids_in_ttmps) {
      constexpr uint32_t kTtmp = Number(Sgpr::kTtmp0);
      wave_.sgprs[kTtmp + 9] = group_id[0];
      wave_.sgprs[kTtmp + 7] = group_id[1] | group_id[2] << 16;
      SetSgprField(kTtmp + 8, 25, 5, wave_.slot);
    }
    if (setup_.group_size_word) {
      AddSgpr((wave_.slot == 0 ? 1U << 31 : 0) | (chip_.has_wgp_mode ? wave_.slot << 20 : 0) |
              wave_.slot << 6 | WavesPerGroup(program_));
    }
    const uint32_t first = wave_.slot * program_.wave_size;
    wave_.launched =
        LaneMask::FirstN(std::min<int>(InvocationsPerGroup(program_) - first, program_.wave_size));
    uint32_t divisor = 1;
    Row ids = {};
    for (uint32_t axis = 0; axis < std::min(setup_.id_vgprs, 3U); ++axis) {
      const uint32_t size = program_.workgroup_size[axis];
      const bool packs = chip_.has_packed_local_ids;
      for (int lane = 0; lane < wave_.size; ++lane) {
        const uint32_t id = (first + lane) / divisor % size;
        ids[lane] = packs ? ids[lane] | id << (10 * axis) : id;
      }
      SetVgpr(packs ? 0 : axis, ids, wave_.launched);
      divisor *= size;
    }
  }

  const isa::Program& program_;
  const isa::Chip& chip_;
  const isa::GcnSetup& setup_;
  const shader::Inputs& inputs_;
  const AddressSpace& memory_;
  uint32_t first_step_;
  Wave& wave_;
  base::Random random_;
  uint32_t next_sgpr_ = CountOf(setup_.user_sgprs);
};

}  // namespace

uint32_t WavesPerGroup(const isa::Program& program) {
  if (program.stage != HardwareStage::kCompute) return 1;
  return (InvocationsPerGroup(program) + program.wave_size - 1) / program.wave_size;
}

uint32_t VgprShare(const isa::Program& program) {
  const isa::Chip& chip = *program.chip;
  const isa::Target target = program.target();
  const uint32_t simds = chip.group_simds * (program.gcn.wgp_mode ? 2 : 1);
  const uint32_t waves_per_simd = std::max((WavesPerGroup(program) + simds - 1) / simds, 1U);
  return target.simd_vgprs() / target.vgpr_block() / waves_per_simd * target.vgpr_block();
}

uint32_t PackedPrimitive(const isa::Chip& chip, const Wave& wave, int primitive) {
  const auto [a, b, c] = VerticesOfPrimitive(wave, primitive);
  return a | b << chip.ngg_index_bits | c << (2 * chip.ngg_index_bits);
}

uint64_t GroupCount(const isa::Program& program, const shader::Inputs& inputs) {
  switch (program.stage) {
    case HardwareStage::kPixel: return inputs.fragment_waves.size();
    case HardwareStage::kVertex: return inputs.vertex_waves.size();
    case HardwareStage::kCompute: break;
  }
  return uint64_t{inputs.workgroups[0]} * inputs.workgroups[1] * inputs.workgroups[2];
}

void Launch(Context& context, Wave& wave) {
  Launcher(context, wave).Launch();
  wave.nudge = context.options.nudge;
  if (context.ChecksAluHazards())
    wave.alu_hazards.Reset(context.code, wave.index, context.broken_guard);
}

}  // namespace wavediff::oracle::amdgpu

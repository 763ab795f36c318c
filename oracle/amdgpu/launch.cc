#include "oracle/amdgpu/launch.h"

#include <algorithm>
#include <bit>

#include "base/random.h"
#include "oracle/amdgpu/wave.h"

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

class Launcher {
 public:
  Launcher(const Context& context, Wave& wave)
      : program_(context.code.program()),
        setup_(program_.gcn),
        inputs_(context.inputs),
        memory_(context.memory),
        wave_(wave),
        random_(base::DeriveSeed(context.options.garbage_seed, wave.index)) {}

  void Launch() {
    Reset();
    memory_.Fill(setup_.user_sgprs, wave_.sgprs.data());
    switch (program_.stage) {
      case HardwareStage::kPixel: Pixel(inputs_.fragment_waves[wave_.index]); break;
      case HardwareStage::kVertex: Vertex(inputs_.vertex_waves[wave_.index]); break;
      case HardwareStage::kCompute: Compute(); break;
    }
    if (setup_.scratch_bytes_per_lane != 0) AddSgpr(wave_.scratch_offset);
    wave_.launched &= wave_.lanes();
    wave_.SetPair(Number(Sgpr::kExec), wave_.launched.bits());
  }

 private:
  void Reset() {
    wave_.size = program_.wave_size;
    wave_.status = WaveStatus::kRunning;
    wave_.next_step = 0;
    wave_.steps = 0;
    wave_.exported_done = wave_.exported_valid_mask = wave_.exported_position = false;
    wave_.mode = {setup_.float_mode | (setup_.dx10_clamp ? Mode::kDx10Clamp : 0)};
    wave_.scoreboard.Reset();
    wave_.hazards.Reset();
    wave_.scc = random_.Percent(50);
    FillWithGarbage(wave_.sgprs.data(), wave_.sgprs.size(), random_.Next());
    wave_.vgprs.resize(setup_.vgprs);
    FillWithGarbage(reinterpret_cast<uint32_t*>(wave_.vgprs.data()), setup_.vgprs * kMaxWaveSize,
                    random_.Next());
    // Scratch is handed out in whole KiB.
    constexpr uint32_t kUnitWords = 256;
    const uint32_t words = setup_.scratch_bytes_per_lane * program_.wave_size / 4;
    wave_.scratch.resize((words + kUnitWords - 1) / kUnitWords * kUnitWords);
    FillWithGarbage(wave_.scratch.data(), wave_.scratch.size(), random_.Next());
    wave_.scratch_offset = (1 + wave_.slot + random_.Below(4) * 16) * wave_.scratch.size() * 4;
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

  void Vertex(const shader::VertexWave& vertices) {
    wave_.launched = vertices.live;
    SetVgpr(0, vertices.vertex_id, vertices.live);
    if (setup_.id_vgprs > 1) SetVgpr(1, vertices.instance_id, vertices.live);
    if (setup_.id_vgprs > 3) SetVgpr(3, vertices.instance_id, vertices.live);
  }

  void Compute() {
    uint32_t group = wave_.index / WavesPerGroup(program_);
    for (uint32_t axis = 0; axis < 3; ++axis) {
      if (setup_.workgroup_ids[axis]) AddSgpr(group % inputs_.workgroups[axis]);
      group /= inputs_.workgroups[axis];
    }
    if (setup_.group_size_word) {
      AddSgpr((wave_.slot == 0 ? 1U << 31 : 0) | wave_.slot << 6 | WavesPerGroup(program_));
    }
    const uint32_t first = wave_.slot * program_.wave_size;
    wave_.launched =
        LaneMask::FirstN(std::min<int>(InvocationsPerGroup(program_) - first, program_.wave_size));
    uint32_t divisor = 1;
    for (uint32_t axis = 0; axis < std::min(setup_.id_vgprs, 3U); ++axis) {
      const uint32_t size = program_.workgroup_size[axis];
      Row ids;
      for (int lane = 0; lane < kMaxWaveSize; ++lane) ids[lane] = (first + lane) / divisor % size;
      SetVgpr(axis, ids, wave_.launched);
      divisor *= size;
    }
  }

  const isa::Program& program_;
  const isa::GcnSetup& setup_;
  const shader::Inputs& inputs_;
  const AddressSpace& memory_;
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
  const uint32_t waves_per_simd =
      (WavesPerGroup(program) + chip.group_simds - 1) / chip.group_simds;
  return chip.vgpr_count / chip.vgpr_granule / std::max(waves_per_simd, 1U) * chip.vgpr_granule;
}

uint64_t GroupCount(const isa::Program& program, const shader::Inputs& inputs) {
  switch (program.stage) {
    case HardwareStage::kPixel: return inputs.fragment_waves.size();
    case HardwareStage::kVertex: return inputs.vertex_waves.size();
    case HardwareStage::kCompute: break;
  }
  return uint64_t{inputs.workgroups[0]} * inputs.workgroups[1] * inputs.workgroups[2];
}

void Launch(const Context& context, Wave& wave) { Launcher(context, wave).Launch(); }

}  // namespace wavediff::oracle::amdgpu

#include "oracle/amdgpu/launch.h"

#include <algorithm>
#include <bit>

#include "base/random.h"
#include "oracle/amdgpu/descriptors.h"
#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::HardwareStage;
using isa::UserData;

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

uint32_t SgprCount(UserData data) {
  switch (data) {
    case UserData::kDescriptorTable:
    case UserData::kPushConstants: return 2;
    case UserData::kScratchDescriptor: return 4;
    case UserData::kWorkgroupCount: return 3;
    case UserData::kBaseVertex:
    case UserData::kBaseInstance: return 1;
  }
  return 0;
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
        wave_(wave),
        random_(base::DeriveSeed(context.options.garbage_seed, wave.index)) {}

  void Launch() {
    Reset();
    for (const UserData data : setup_.user_data) AddUserData(data);
    switch (program_.stage) {
      case HardwareStage::kPixel: Pixel(inputs_.fragment_waves[wave_.index]); break;
      case HardwareStage::kVertex: Vertex(inputs_.vertex_waves[wave_.index]); break;
      case HardwareStage::kCompute: Compute(); break;
    }
    if (setup_.scratch_bytes_per_lane != 0) AddSgpr(wave_.scratch_offset);
    wave_.SetPair(Number(Sgpr::kExec), wave_.launched.bits());
  }

 private:
  void Reset() {
    wave_.status = WaveStatus::kRunning;
    wave_.next_step = 0;
    wave_.steps = 0;
    wave_.exported_done = wave_.exported_valid_mask = wave_.exported_position = false;
    wave_.mode = {setup_.float_mode | Mode::kDx10Clamp};
    wave_.scoreboard.Reset();
    wave_.hazards.Reset();
    wave_.scc = random_.Percent(50);
    FillWithGarbage(wave_.sgprs.data(), wave_.sgprs.size(), random_.Next());
    wave_.vgprs.resize(setup_.vgprs);
    FillWithGarbage(reinterpret_cast<uint32_t*>(wave_.vgprs.data()), setup_.vgprs * kLanes,
                    random_.Next());
    // Scratch is handed out in whole KiB.
    constexpr uint32_t kUnitWords = 256;
    const uint32_t words = setup_.scratch_bytes_per_lane * kLanes / 4;
    wave_.scratch.resize((words + kUnitWords - 1) / kUnitWords * kUnitWords);
    FillWithGarbage(wave_.scratch.data(), wave_.scratch.size(), random_.Next());
    wave_.scratch_offset = (1 + wave_.slot + random_.Below(4) * 16) * wave_.scratch.size() * 4;
  }

  void AddSgpr(uint32_t value) { wave_.sgprs[next_sgpr_++] = value; }
  void AddAddress(uint64_t address) {
    wave_.SetPair(next_sgpr_, address);
    next_sgpr_ += 2;
  }
  // An input beyond the allocation is lost.
  void SetVgpr(uint32_t number, const Row& values, LaneMask lanes) {
    if (number < wave_.vgprs.size()) CopyLanes(wave_.vgprs[number], values, lanes);
  }

  void AddUserData(UserData data) {
    switch (data) {
      case UserData::kDescriptorTable: return AddAddress(AddressSpace::TableAddress());
      case UserData::kPushConstants: return AddAddress(AddressSpace::PushConstantAddress());
      case UserData::kBaseVertex: return AddSgpr(inputs_.base_vertex);
      case UserData::kBaseInstance: return AddSgpr(inputs_.base_instance);
      case UserData::kWorkgroupCount:
        for (const uint32_t count : inputs_.workgroups) AddSgpr(count);
        return;
      case UserData::kScratchDescriptor:
        for (const uint32_t word : Pack({.base = isa::kScratchAddress,
                                         .records = ~0U,
                                         .data_format = kFormatInvalid,
                                         .swizzled = true,
                                         .adds_lane = true,
                                         .index_stride = kLanes})) {
          AddSgpr(word);
        }
        return;
    }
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
        values[lane] =
            primitive >= inputs_.primitives.size() || inputs_.primitives[primitive].front_facing;
      }
      if (input == kSampleCoverage) values[lane] = pixels.live.Has(lane);
      if (input == kFixedPosition) values[lane] = pixel(0) | pixel(1) << 16;
    }
    SetVgpr(vgpr, values, lanes);
  }

  void Vertex(const shader::VertexWave& vertices) {
    wave_.launched = vertices.live;
    SetVgpr(0, vertices.vertex_id, vertices.live);
    SetVgpr(1, vertices.instance_id, vertices.live);
  }

  void Compute() {
    uint32_t group = wave_.index / WavesPerGroup(program_);
    for (const uint32_t count : inputs_.workgroups) {
      AddSgpr(group % count);
      group /= count;
    }
    const uint32_t first = wave_.slot * kLanes;
    wave_.launched = LaneMask::FirstN(static_cast<int>(InvocationsPerGroup(program_) - first));
    uint32_t divisor = 1;
    for (uint32_t axis = 0; axis < 3; ++axis) {
      const uint32_t size = program_.workgroup_size[axis];
      Row ids;
      for (uint32_t lane = 0; lane < kLanes; ++lane) ids[lane] = (first + lane) / divisor % size;
      SetVgpr(axis, ids, wave_.launched);
      divisor *= size;
    }
  }

  const isa::Program& program_;
  const isa::GcnSetup& setup_;
  const shader::Inputs& inputs_;
  Wave& wave_;
  base::Random random_;
  uint32_t next_sgpr_ = 0;
};

}  // namespace

uint32_t UserSgprCount(const isa::GcnSetup& setup) {
  uint32_t count = 0;
  for (const UserData data : setup.user_data) count += SgprCount(data);
  return count;
}

uint32_t WavesPerGroup(const isa::Program& program) {
  if (program.stage != HardwareStage::kCompute) return 1;
  return (InvocationsPerGroup(program) + kLanes - 1) / kLanes;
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

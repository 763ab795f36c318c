#include "backend/builtin/gcn/launch.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Launch;
using isa::UserData;

// For each input, a bit for each word that is read.
using UsedInputs = std::array<uint8_t, LaunchLayout::kInputs>;

constexpr uint32_t kPerspectiveBits = 0xf;
constexpr uint32_t kBarycentricBits = 0x7f;
constexpr uint32_t kFirstPositionBit = 8;
constexpr uint32_t kPositionWBit = 11;
constexpr uint32_t kFrontFaceBit = 12;

UsedInputs FindUsedInputs(const ir::Shader& shader) {
  UsedInputs used = {};
  for (const ir::Function& part : shader.parts) {
    for (const ir::Value value : part.blocks[0].code) {
      const ir::Instruction& input = part[value];
      if (input.op == ir::Op::kLaunch) used[input.literal] |= 1 << input.component;
    }
  }
  return used;
}

class Planner {
 public:
  explicit Planner(const ir::Shader& shader) : used_(FindUsedInputs(shader)) {}

  LaunchLayout Plan(shader::Stage stage, bool with_scratch) {
    if (with_scratch) AddUserData(UserData::kScratchDescriptor, 4);
    layout_.descriptor_table = AddUserData(UserData::kDescriptorTable, 2);
    AddUserInput(UserData::kWorkgroupCount, Launch::kWorkgroupCount, 3);
    AddUserInput(UserData::kBaseVertex, Launch::kBaseVertex, 1);
    AddUserInput(UserData::kBaseInstance, Launch::kBaseInstance, 1);
    switch (stage) {
      case shader::Stage::kFragment:
        Place(Launch::kPrimitiveMask, File::kSgpr, 1);
        PlacePixelInputs();
        break;
      case shader::Stage::kVertex:
        Place(Launch::kVertexId, File::kVgpr, 1);
        Place(Launch::kInstanceId, File::kVgpr, 1);
        break;
      case shader::Stage::kCompute:
        Place(Launch::kWorkgroupId, File::kSgpr, 3);
        Place(Launch::kLocalId, File::kVgpr, 3);
        break;
    }
    if (with_scratch) layout_.scratch_wave_offset = Next(File::kSgpr, 1);
    return std::move(layout_);
  }

 private:
  uint8_t Used(Launch launch) const { return used_[static_cast<size_t>(launch)]; }

  Operand Next(File file, uint8_t size) {
    uint32_t& count = file == File::kSgpr ? layout_.setup.sgprs : layout_.setup.vgprs;
    count += size;
    return Physical(file, count - size, size);
  }

  void Place(Launch launch, File file, uint32_t words, uint32_t first_word = 0) {
    for (uint32_t word = first_word; word < first_word + words; ++word) {
      layout_.inputs[static_cast<size_t>(launch)][word] = Next(file, 1);
    }
  }

  Operand AddUserData(UserData data, uint8_t size) {
    layout_.setup.user_data.push_back(data);
    return Next(File::kSgpr, size);
  }

  void AddUserInput(UserData data, Launch launch, uint32_t words) {
    if (Used(launch) == 0) return;
    layout_.setup.user_data.push_back(data);
    Place(launch, File::kSgpr, words);
  }

  // The pull model, which is never asked for, sits between the perspective and the linear bits.
  static uint32_t BarycentricBit(int kind) { return kind < 3 ? kind : kind + 1; }

  void PlacePixelInputs() {
    uint32_t bits = uint32_t{Used(Launch::kPosition)} << kFirstPositionBit;
    if (Used(Launch::kFrontFace) != 0) bits |= 1 << kFrontFaceBit;
    for (int kind = 0; kind < shader::kBarycentricKinds; ++kind) {
      if (used_[kind] != 0) bits |= 1 << BarycentricBit(kind);
    }
    // The chip hangs without any barycentrics, or with w but no perspective ones.
    const bool has_w = (bits >> kPositionWBit & 1) != 0;
    if ((bits & (has_w ? kPerspectiveBits : kBarycentricBits)) == 0) {
      bits |= 1 << BarycentricBit(static_cast<int>(Launch::kPerspectiveCenter));
    }
    layout_.setup.ps_input_addr = layout_.setup.ps_input_ena = bits;

    const auto is_on = [bits](uint32_t bit) { return (bits >> bit & 1) != 0; };
    for (int kind = 0; kind < shader::kBarycentricKinds; ++kind) {
      if (is_on(BarycentricBit(kind))) Place(static_cast<Launch>(kind), File::kVgpr, 2);
    }
    for (uint32_t word = 0; word < 4; ++word) {
      if (is_on(kFirstPositionBit + word)) Place(Launch::kPosition, File::kVgpr, 1, word);
    }
    if (is_on(kFrontFaceBit)) Place(Launch::kFrontFace, File::kVgpr, 1);
  }

  UsedInputs used_;
  LaunchLayout layout_;
};

}  // namespace

LaunchLayout LayOutLaunch(const ir::Shader& shader, bool with_scratch) {
  const ir::Function& first = shader.parts.front();
  LaunchLayout layout = Planner(shader).Plan(first.stage, with_scratch);
  layout.setup.descriptors = ir::LayOutDescriptorTable(first.resources);
  return layout;
}

}  // namespace wavediff::backend::gcn

#include "backend/builtin/gcn/launch.h"

#include <utility>

#include "isa/gcn/instruction.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Launch;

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
  Planner(const ir::Shader& shader, ir::GcnAbi abi)
      : used_(FindUsedInputs(shader)), layout_{std::move(abi)} {}

  LaunchLayout Plan(shader::Stage stage, bool with_scratch) {
    const isa::Program& program = layout_.abi.program;
    if (ir::IsNgg(program)) setup_.sgprs = ir::kNggSystemSgprs;
    if (with_scratch && !program.chip->has_architected_scratch) {
      AddUserSgprs(isa::ConstantWords(ir::ScratchBase(program), 2));
      AddUserSgprs(isa::ConstantWords(ir::ScratchFormat(program), 2));
    }
    layout_.descriptor_table = AddUserSgprs(ir::kTablePointer);
    AddUserInput({isa::Source::kWorkgroupCount, 3}, Launch::kWorkgroupCount);
    AddUserInput({isa::Source::kBaseVertex}, Launch::kBaseVertex);
    AddUserInput({isa::Source::kBaseInstance}, Launch::kBaseInstance);
    switch (stage) {
      case shader::Stage::kFragment:
        Place(Launch::kPrimitiveMask, File::kSgpr, 1);
        PlacePixelInputs();
        break;
      case shader::Stage::kVertex:
        setup_.vgprs = ir::VertexIdVgpr(program);
        Place(Launch::kVertexId, File::kVgpr, 1);
        setup_.vgprs = ir::InstanceIdVgpr(program);
        Place(Launch::kInstanceId, File::kVgpr, 1);
        break;
      case shader::Stage::kCompute: PlaceComputeInputs(*program.chip); break;
    }
    if (with_scratch) layout_.scratch_wave_offset = Next(File::kSgpr, 1);
    return std::move(layout_);
  }

 private:
  uint8_t Used(Launch launch) const { return used_[static_cast<size_t>(launch)]; }

  std::array<LaunchInput, 4>& Words(Launch launch) {
    return layout_.inputs[static_cast<size_t>(launch)];
  }

  Operand Next(File file, uint8_t size) {
    uint32_t& count = file == File::kSgpr ? setup_.sgprs : setup_.vgprs;
    count += size;
    return Physical(file, count - size, size);
  }

  void Place(Launch launch, File file, uint32_t words, uint32_t first_word = 0) {
    for (uint32_t word = first_word; word < first_word + words; ++word) {
      Words(launch)[word] = {Next(file, 1)};
    }
  }

  Operand AddUserSgprs(const isa::Words& words) {
    setup_.user_sgprs.push_back(words);
    return Next(File::kSgpr, words.count);
  }

  void AddUserInput(const isa::Words& words, Launch launch) {
    if (Used(launch) == 0) return;
    setup_.user_sgprs.push_back(words);
    Place(launch, File::kSgpr, words.count);
  }

  void PlaceComputeInputs(const isa::Chip& chip) {
    if (chip.has_ids_in_ttmps) {
      const auto ttmp = [](uint32_t number) {
        return Physical(File::kSgpr, static_cast<uint32_t>(isa::gcn::Sgpr::kTtmp0) + number);
      };
      Words(Launch::kWorkgroupId) = {{{ttmp(9)}, {ttmp(7), 0, 16}, {ttmp(7), 16, 16}}};
    } else {
      Place(Launch::kWorkgroupId, File::kSgpr, 3);
    }
    if (!chip.has_packed_local_ids) return Place(Launch::kLocalId, File::kVgpr, 3);
    const Operand packed = Next(File::kVgpr, 1);
    for (uint32_t axis = 0; axis < 3; ++axis) {
      Words(Launch::kLocalId)[axis] = {packed, static_cast<uint8_t>(ir::kPackedIdBits * axis),
                                       ir::kPackedIdBits};
    }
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
    setup_.ps_input_addr = setup_.ps_input_ena = bits;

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
  isa::GcnSetup& setup_ = layout_.abi.program.gcn;
};

}  // namespace

LaunchLayout LayOutLaunch(const ir::Shader& shader, ir::GcnAbi abi, bool with_scratch) {
  return Planner(shader, std::move(abi)).Plan(shader.parts.front().stage, with_scratch);
}

}  // namespace wavediff::backend::gcn

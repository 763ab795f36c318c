#include "backend/hsa/dispatch.h"

#include <algorithm>
#include <cstring>

#include "backend/ir/abi.h"

namespace wavediff::backend::hsa {
namespace {

constexpr uint64_t kArgumentAddress = 0x1234'5670'0000;
constexpr uint64_t kPacketAddress = 0x1234'5680'0000;
constexpr uint64_t kQueueAddress = 0x1234'5690'0000;
constexpr uint32_t kSharedAlignment = 128;  // That of OpenCL's largest type.

class Bytes {
 public:
  explicit Bytes(size_t size) : words_((size + 3) / 4) {}

  void Put(uint32_t offset, uint32_t size, std::span<const uint32_t> words) {
    if (words.empty()) return;
    memcpy(reinterpret_cast<char*>(words_.data()) + offset, words.data(),
           std::min<size_t>(size, words.size_bytes()));
  }
  void Put(uint32_t offset, uint32_t size, uint64_t value) {
    Put(offset, size, std::array{static_cast<uint32_t>(value), static_cast<uint32_t>(value >> 32)});
  }
  isa::MemoryBlock At(uint64_t address) const {
    isa::MemoryBlock block = {.address = address};
    for (const uint32_t word : words_) block.words.push_back(isa::ConstantWords(word));
    return block;
  }

 private:
  std::vector<uint32_t> words_;
};

uint32_t DimensionsOf(const Grid& grid) {
  const auto has = [&](int axis) { return grid.workgroups[axis] * grid.workgroup_size[axis] > 1; };
  return has(2) ? 3 : has(1) ? 2 : 1;
}

// The rest are offsets and remainders, which are 0, and services that there are none of.
uint64_t HiddenValue(std::string_view kind, const Grid& grid) {
  const int axis = kind.back() - 'x';
  if (axis >= 0 && axis < 3) {
    if (kind.starts_with("hidden_block_count_")) return grid.workgroups[axis];
    if (kind.starts_with("hidden_group_size_")) return grid.workgroup_size[axis];
  }
  if (kind == "hidden_grid_dims") return DimensionsOf(grid);
  if (kind == "hidden_private_base") return isa::kPrivateAperture;
  if (kind == "hidden_shared_base") return isa::kSharedAperture;
  return kind == "hidden_queue_ptr" ? kQueueAddress : 0;
}

Bytes PacketOf(const Grid& grid, const isa::GcnSetup& setup) {
  constexpr uint32_t kDispatchType = 2;
  Bytes packet(64);
  packet.Put(0, 2, kDispatchType);
  packet.Put(2, 2, DimensionsOf(grid));
  for (int axis = 0; axis < 3; ++axis) {
    packet.Put(4 + 2 * axis, 2, grid.workgroup_size[axis]);
    packet.Put(12 + 4 * axis, 4, uint64_t{grid.workgroup_size[axis]} * grid.workgroups[axis]);
  }
  packet.Put(24, 4, setup.scratch_bytes_per_lane);
  packet.Put(28, 4, setup.lds_bytes);
  packet.Put(40, 8, kArgumentAddress);
  return packet;
}

Bytes Queue() {
  Bytes queue(256);
  queue.Put(64, 4, isa::kSharedAperture);
  queue.Put(68, 4, isa::kPrivateAperture);
  return queue;
}

// Where the rest would be preloaded arguments, the kernel begins with code that loads them.
std::vector<isa::Words> UserSgprs(const Kernel& kernel, const isa::Program& program) {
  using isa::ConstantWords;
  const isa::GcnSetup& setup = program.gcn;
  // Before gfx9, an offset into the scratch and the size of a lane's part.
  const uint64_t flat_scratch = program.chip->has_global
                                    ? setup.scratch_address
                                    : uint64_t{setup.scratch_bytes_per_lane} << 32;
  const std::vector<isa::Words> by_flag[] = {
      {ConstantWords(ir::ScratchBase(program), 2), ConstantWords(ir::ScratchFormat(program), 2)},
      {ConstantWords(kPacketAddress, 2)},
      {ConstantWords(kQueueAddress, 2)},
      {ConstantWords(kArgumentAddress, 2)},
      {ConstantWords(0, 2)},
      {ConstantWords(flat_scratch, 2)},
      {ConstantWords(setup.scratch_bytes_per_lane)}};
  std::vector<isa::Words> sgprs;
  for (size_t flag = 0; flag < std::size(by_flag); ++flag) {
    if ((kernel.user_sgpr_flags >> flag & 1) != 0)
      sgprs.insert(sgprs.end(), by_flag[flag].begin(), by_flag[flag].end());
  }
  if (const uint32_t count = CountOf(sgprs); count < kernel.user_sgpr_count)
    sgprs.push_back({isa::Source::kGarbage, kernel.user_sgpr_count - count});
  return sgprs;
}

}  // namespace

isa::Program Dispatch(const Kernel& kernel, const Grid& grid,
                      std::span<const std::vector<uint32_t>> values) {
  constexpr uint32_t kWidestScalarLoad = 64;
  isa::Program program = kernel.program;
  isa::GcnSetup& setup = program.gcn;
  program.workgroup_size = grid.workgroup_size;
  Bytes arguments(kernel.argument_bytes + kWidestScalarLoad);
  size_t next = 0;
  for (const Argument& argument : kernel.arguments) {
    if (argument.IsHidden()) {
      arguments.Put(argument.offset, argument.size, HiddenValue(argument.kind, grid));
    } else if (argument.IsSharedPointer()) {
      const uint32_t start =
          (setup.lds_bytes + kSharedAlignment - 1) / kSharedAlignment * kSharedAlignment;
      arguments.Put(argument.offset, argument.size, start);
      setup.lds_bytes = start + values[next++][0];
    } else {
      arguments.Put(argument.offset, argument.size, values[next++]);
    }
  }
  setup.user_sgprs = UserSgprs(kernel, program);
  setup.blocks.insert(setup.blocks.end(),
                      {arguments.At(kArgumentAddress), PacketOf(grid, setup).At(kPacketAddress),
                       Queue().At(kQueueAddress)});
  return program;
}

}  // namespace wavediff::backend::hsa

// How the builtin compiler and the code written for LLVM get their resources.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "backend/ir/ir.h"
#include "isa/gcn/instruction.h"
#include "isa/program.h"

namespace wavediff::backend::ir {

// Element e of a resource is `first + e * stride` bytes into GCN's one descriptor table.
struct DescriptorRange {
  isa::DescriptorKind kind = isa::DescriptorKind::kBuffer;
  uint32_t count = 1;
  uint32_t first = 0;
  uint32_t stride = 0;
};

struct GcnAbi {
  isa::Program program;                      // With no code, registers or user SGPRs yet.
  std::vector<DescriptorRange> descriptors;  // By resource.
};

// Throws base::Unsupported if the chip has too little shared memory.
GcnAbi MakeGcnAbi(const Shader& shader, isa::Target target, const shader::PipelineState& state);

// What user SGPRs may hold. Reading up to 64 bytes past the push constants is safe.
inline constexpr isa::Words kTablePointer = isa::ConstantWords(0x1234'5670'0000, 2);
inline constexpr isa::Words kPushPointer = {
    isa::Source::kAddress, 2, {isa::DescriptorKind::kPushConstants}};

// Words 0 and 1 of the scratch descriptor, and words 2 and 3.
uint64_t ScratchBase(const isa::Program& program);
uint64_t ScratchFormat(const isa::Program& program);

// The last word of a descriptor for plain bytes.
uint32_t RawBufferFormat(const isa::Chip& chip);

// An NGG wave starts with these SGPRs before the user's. Two of them hold fields.
inline constexpr uint32_t kNggSystemSgprs = 8;
struct LaunchField {
  uint32_t reg = 0;
  uint32_t first_bit = 0;
  uint32_t bits = 32;
};
inline constexpr LaunchField kWaveVertices = {3, 0, 8};
inline constexpr LaunchField kWavePrimitives = {3, 8, 8};
inline constexpr LaunchField kWaveInGroup = {3, 24, 4};
inline constexpr LaunchField kRingOffset = {5, 0, 15};
inline constexpr uint32_t kRingOffsetShift = 9;  // To bytes.
inline constexpr uint32_t kRingParameterBytes = 16;
inline constexpr uint32_t kPackedIdBits = 10;

constexpr bool IsNgg(const isa::Program& program) {
  return program.gcn.vertex_mode != isa::VertexMode::kLegacy;
}
// Where a vertex shader finds its ids.
uint32_t VertexIdVgpr(const isa::Program& program);
uint32_t InstanceIdVgpr(const isa::Program& program);
std::array<uint32_t, 4> RingDescriptor(const isa::Program& program);

// The function's exports in the order that the chip wants. The last that is no parameter is done.
std::vector<Value> OrderedExports(const Function& function, const isa::Chip& chip);
// The target of the export with no channels, by which a pixel with nothing to write ends.
uint8_t EmptyExportTarget(const isa::Chip& chip);

// How a texture operation addresses its image.
isa::gcn::Dim DimOf(const Function& function, Value value);

// Whether permutes can take a word from any lane to any other. Where they stay within the halves of
// a wave, that needs an instruction that exchanges those.
bool CanShuffle(isa::Target target);

// Throws base::Unsupported for what neither compiler for R600 has.
void RequireFitForR600(const Function& function);
// Those of its numbers that a resource of this kind has on R600.
std::vector<isa::Bound>& R600Table(isa::DescriptorKind kind, isa::R600Setup& setup);
// Gives the elements the next free numbers, and returns the first, unless that makes over `most`.
// A buffer's number is also its constant bank.
std::optional<uint32_t> NumberForR600(const Resource& resource, uint32_t most,
                                      isa::R600Setup& setup);

}  // namespace wavediff::backend::ir

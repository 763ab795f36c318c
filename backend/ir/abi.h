// How the builtin compiler and the code written for LLVM get their resources.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/ir/ir.h"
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
GcnAbi MakeGcnAbi(const Function& function, isa::Target target, const shader::PipelineState& state);

// What user SGPRs may hold. Reading up to 64 bytes past the push constants is safe.
inline constexpr isa::Words kTablePointer = isa::ConstantWords(0x1234'5670'0000, 2);
inline constexpr isa::Words kPushPointer = {
    isa::Source::kAddress, 2, {isa::DescriptorKind::kPushConstants}};

// Words 0 and 1 of the scratch descriptor, and words 2 and 3.
uint64_t ScratchBase(const isa::Program& program);
uint64_t ScratchFormat(const isa::Program& program);

// Those of its numbers that a resource of this kind has on R600.
std::vector<isa::Bound>& R600Table(isa::DescriptorKind kind, isa::R600Setup& setup);
// Gives the elements the next free numbers, and returns the first, unless that makes over `most`.
// A buffer's number is also its constant bank.
std::optional<uint32_t> NumberForR600(const Resource& resource, uint32_t most,
                                      isa::R600Setup& setup);

}  // namespace wavediff::backend::ir

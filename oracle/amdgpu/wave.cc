#include "oracle/amdgpu/wave.h"

#include <fmt/format.h>

#include <bit>

namespace wavediff::oracle::amdgpu {

uint64_t Wave::Scalar64(Operand operand, bool is_signed) const {
  if (operand.IsLiteral() && is_signed) return static_cast<int32_t>(operand.value);
  if (operand.IsSgpr() && operand.value < kScalarRegisters) return Pair(operand.value);
  if (const uint32_t n = operand.value - Number(Sgpr::kSharedBase); operand.IsSgpr() && n < 4)
    return uint64_t{n < 2 ? isa::kSharedAperture : isa::kPrivateAperture} << 32 |
           (n % 2 * UINT32_MAX);
  if (operand.kind != isa::gcn::OperandKind::kInline) return Scalar(operand);
  const int64_t integer = static_cast<int32_t>(operand.value);
  if (integer >= -16 && integer <= 64) return integer;
  // An inline float takes the width of its operand.
  constexpr uint32_t kInverseTwoPi = 0x3e22f983;
  if (operand.value == kInverseTwoPi) return 0x3fc45f306dc9c882;
  return std::bit_cast<uint64_t>(static_cast<double>(AsFloat(operand.value)));
}

std::string Describe(const Touch& touch) {
  if (touch.space == Space::kLds) return fmt::format("LDS word {}", touch.word);
  return fmt::format("word {} of buffer {}", touch.word, touch.buffer);
}

}  // namespace wavediff::oracle::amdgpu

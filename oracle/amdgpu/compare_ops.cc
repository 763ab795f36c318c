// The vector compares. Within the opcodes of one type, an opcode's place is a truth table: a bit
// each for less, equal, greater and, for floats, unordered.
#include "oracle/amdgpu/lane_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

template <typename T>
[[gnu::always_inline]] inline uint32_t Relation(T a, T b) {
  if constexpr (std::is_same_v<T, Half>) {
    return Relation(a.value, b.value);
  } else {
    return a < b ? 1 : a == b ? 2 : a > b ? 4 : 8;
  }
}

template <typename T>
[[gnu::always_inline]] inline bool TryType(LaneOp& op, Opcode first) {
  const uint32_t table = static_cast<uint32_t>(op.opcode) - static_cast<uint32_t>(first);
  if (table >= (std::is_integral_v<T> ? 8 : 16)) return false;
  return op.Map<T>([table](T a, T b) { return Relation(a, b) & table; });
}

WD_VECTORISED bool Compare32(LaneOp& op) {
  return TryType<float>(op, op.opcode < v_cmpx_f_f32 ? v_cmp_f_f32 : v_cmpx_f_f32) ||
         TryType<int32_t>(op, op.opcode < v_cmpx_f_f32 ? v_cmp_f_i32 : v_cmpx_f_i32) ||
         TryType<uint32_t>(op, op.opcode < v_cmpx_f_f32 ? v_cmp_f_u32 : v_cmpx_f_u32);
}

bool TestClass(LaneOp& op, int mantissa_bits, int exponent_bits) {
  return op.Map<uint32_t>([=](uint32_t value, uint32_t classes) {
    return classes >> FloatClass(value, mantissa_bits, exponent_bits) & 1;
  });
}

}  // namespace

bool ComputeCompare(LaneOp& op) {
  if (op.opcode == v_cmp_class_f32) return TestClass(op, 23, 8);
  if (op.opcode == v_cmp_class_f16) return TestClass(op, 10, 5);
  return Compare32(op) || TryType<Half>(op, v_cmp_f_f16) || TryType<int16_t>(op, v_cmp_f_i16) ||
         TryType<uint16_t>(op, v_cmp_f_u16) || TryType<int64_t>(op, v_cmp_f_i64) ||
         TryType<uint64_t>(op, v_cmp_f_u64);
}

}  // namespace wavediff::oracle::amdgpu

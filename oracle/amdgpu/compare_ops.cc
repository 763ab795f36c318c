// The vector compares.
#include "oracle/amdgpu/lane_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

template <typename T>
[[gnu::always_inline]] inline uint32_t Relation(T a, T b) {
  if constexpr (std::is_same_v<T, Half>) {
    return Relation(a.value, b.value);
  } else {
    return a < b    ? Trait::kLess
           : a == b ? Trait::kEqual
           : a > b  ? Trait::kGreater
                    : Trait::kUnordered;
  }
}

template <typename T>
[[gnu::always_inline]] inline bool CompareAs(LaneOp& op) {
  const auto holds_if = static_cast<uint32_t>(Info(op.opcode).traits);
  return op.Map<T>([holds_if](T a, T b) { return Relation(a, b) & holds_if; });
}

WD_VECTORISED bool Compare(LaneOp& op) {
  const bool is_signed = Info(op.opcode).Has(Trait::kSigned);
  switch (Info(op.opcode).src[0]) {
    case Type::kF16: return CompareAs<Half>(op);
    case Type::kF32: return CompareAs<float>(op);
    case Type::kF64: return CompareAs<double>(op);
    case Type::kB16: return is_signed ? CompareAs<int16_t>(op) : CompareAs<uint16_t>(op);
    case Type::kB32: return is_signed ? CompareAs<int32_t>(op) : CompareAs<uint32_t>(op);
    case Type::kB64: return is_signed ? CompareAs<int64_t>(op) : CompareAs<uint64_t>(op);
    default: return false;
  }
}

bool TestClass(LaneOp& op, int mantissa_bits, int exponent_bits) {
  return op.ForLanes([&](int lane) {
    const uint64_t value =
        mantissa_bits > 32 ? op.Get<uint64_t>(0, lane) : op.Get<uint32_t>(0, lane);
    return op.Get<uint32_t>(1, lane) >> FloatClass(value, mantissa_bits, exponent_bits) & 1;
  });
}

}  // namespace

bool ComputeCompare(LaneOp& op) {
  if (op.opcode == v_cmp_class_f32 || op.opcode == v_cmpx_class_f32) return TestClass(op, 23, 8);
  if (op.opcode == v_cmp_class_f16 || op.opcode == v_cmpx_class_f16) return TestClass(op, 10, 5);
  if (op.opcode == v_cmp_class_f64 || op.opcode == v_cmpx_class_f64) return TestClass(op, 52, 11);
  return Info(op.opcode).action == Action::kCompare && Compare(op);
}

}  // namespace wavediff::oracle::amdgpu

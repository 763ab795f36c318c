// The vector ALU's operations on doubles.
#include <bit>
#include <cmath>

#include "oracle/amdgpu/lane_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

// The chip's reciprocals and roots are only about as good as a float's. Here they are rounded once.
double ResultOf(LaneOp& op, int lane) {
  const auto at = [&](int slot) { return op.Get<double>(slot, lane); };
  switch (op.opcode) {
    case v_add_f64: return at(0) + at(1);
    case v_mul_f64: return at(0) * at(1);
    case v_min_f64: return Min(at(0), at(1));
    case v_max_f64: return Max(at(0), at(1));
    case v_ldexp_f64: return std::ldexp(at(0), op.Get<int32_t>(1, lane));
    case v_rcp_f64: return 1 / at(0);
    case v_rsq_f64: return 1 / std::sqrt(at(0));
    case v_sqrt_f64: return std::sqrt(at(0));
    case v_trunc_f64: return std::trunc(at(0));
    case v_ceil_f64: return std::ceil(at(0));
    case v_floor_f64: return std::floor(at(0));
    case v_rndne_f64: return std::nearbyint(at(0));
    case v_fract_f64:
      return std::min(at(0) - std::floor(at(0)),
                      op.chip.fract_may_return_one ? 1 : std::nextafter(1.0, 0));
    case v_frexp_mant_f64: {
      int exponent = 0;
      return std::frexp(at(0), &exponent);
    }
    case v_cvt_f64_i32: return op.Get<int32_t>(0, lane);
    case v_cvt_f64_u32: return op.Get<uint32_t>(0, lane);
    case v_cvt_f64_f32: return op.Get<float>(0, lane);
    case v_div_scale_f64: {
      const auto scale = Division<double>::ScaleOperand(at(0), at(1), at(2));
      op.carry[lane] = scale.needs_rescale;
      return scale.value;
    }
    case v_div_fmas_f64: return Division<double>::Fma(at(0), at(1), at(2), op.Get<bool>(3, lane));
    case v_div_fixup_f64: return Division<double>::FixUp(at(0), at(1), at(2));
    default: return std::fma(at(0), at(1), at(2));
  }
}

}  // namespace

bool ComputeDouble(LaneOp& op) {
  switch (op.opcode) {
    case v_cvt_f32_f64: return op.Map<double>([](double a) { return static_cast<float>(a); });
    case v_cvt_i32_f64: return op.Map<double>(Saturate<int32_t>);
    case v_cvt_u32_f64: return op.Map<double>(Saturate<uint32_t>);
    case v_frexp_exp_i32_f64:
      return op.Map<double>(
          [](double a) { return std::isfinite(a) && a != 0 ? std::ilogb(a) + 1 : 0; });
    default: break;
  }
  return Info(op.opcode).dst == Type::kF64 && op.ForLanes([&op](int lane) {
    return std::bit_cast<uint64_t>(
        op.FlushDouble(ResultOf(op, lane), Mode::kKeepsHalfOutputDenormals));
  });
}

}  // namespace wavediff::oracle::amdgpu

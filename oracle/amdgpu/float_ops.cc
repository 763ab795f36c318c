// The vector ALU's operations on 32-bit floats, and its conversions.
#include <cmath>

#include "oracle/amdgpu/lane_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;

constexpr float kJustBelowOne = 0x1.fffffep-1F;

WD_VECTORISED bool Arithmetic(LaneOp& op) {
  if (!op.chip.min_max_flush_denormals && Info(op.opcode).Has(Trait::kPicksOperand)) {
    op.kept_of_input = op.kept_of_output = ~0U;
  }
  switch (op.opcode) {
    case v_add_f32: return op.Map<float>([](float a, float b) { return a + b; });
    case v_sub_f32: return op.Map<float>([](float a, float b) { return a - b; });
    case v_subrev_f32: return op.Map<float>([](float a, float b) { return b - a; });
    case v_mul_f32: return op.Map<float>([](float a, float b) { return a * b; });
    case v_mul_legacy_f32:
      return op.Map<float>([](float a, float b) { return MultiplyLegacy(a, b); });
    case v_mac_f32:
    case v_madmk_f32:
    case v_madak_f32:
    case v_mad_f32:
      return op.Map<uint32_t>([](uint32_t a, uint32_t b, uint32_t c) {
        return AsBits(Mad(AsFloat(a), AsFloat(b), AsFloat(c)));
      });
    case v_mac_legacy_f32:
    case v_mad_legacy_f32:
      return op.Map<float>(
          [](float a, float b, float c) { return Mad(MultiplyLegacy(Flush(a), Flush(b)), 1, c); });
    case v_fmac_f32:
    case v_fmamk_f32:
    case v_fmaak_f32:
    case v_fma_f32:
      return op.Map<float>([](float a, float b, float c) { return std::fma(a, b, c); });
    case v_min_f32: return op.Map<float>([](float a, float b) { return Min(a, b); });
    case v_max_f32: return op.Map<float>([](float a, float b) { return Max(a, b); });
    case v_min_legacy_f32: return op.Map<float>([](float a, float b) { return a < b ? a : b; });
    case v_max_legacy_f32: return op.Map<float>([](float a, float b) { return a > b ? a : b; });
    case v_min3_f32:
      return op.Map<float>([](float a, float b, float c) { return Min(Min(a, b), c); });
    case v_max3_f32:
      return op.Map<float>([](float a, float b, float c) { return Max(Max(a, b), c); });
    case v_med3_f32:
      return op.Map<float>([](float a, float b, float c) { return Median(a, b, c); });
    case v_minmax_f32:
      return op.Map<float>([](float a, float b, float c) { return Max(Min(a, b), c); });
    case v_maxmin_f32:
      return op.Map<float>([](float a, float b, float c) { return Min(Max(a, b), c); });

    case v_trunc_f32: return op.Map<float>([](float a) { return std::trunc(a); });
    case v_ceil_f32: return op.Map<float>([](float a) { return std::ceil(a); });
    case v_floor_f32: return op.Map<float>([](float a) { return std::floor(a); });
    case v_rndne_f32: return op.Map<float>([](float a) { return std::nearbyint(a); });
    case v_fract_f32: {
      const float most = op.chip.fract_may_return_one ? 1 : kJustBelowOne;
      return op.Map<float>([most](float a) { return std::min(a - std::floor(a), most); });
    }

    // The next ones flush whatever the mode. Integer division relies on a reciprocal that is never
    // too high, so it is correctly rounded.
    case v_rcp_f32:
    case v_rcp_iflag_f32: return op.Map<float>([](float a) { return Flush(1 / Flush(a)); });
    case v_sqrt_f32: return op.Map<float>([](float a) { return std::sqrt(Flush(a)); });
    case v_rsq_f32:
      return op.Map<float>(
          [](float a) { return static_cast<float>(1 / std::sqrt(double{Flush(a)})); });

    case v_cvt_f32_i32: return op.Map<int32_t>([](int32_t a) { return static_cast<float>(a); });
    case v_cvt_f32_u32: return op.Map<uint32_t>([](uint32_t a) { return static_cast<float>(a); });
    case v_cvt_i32_f32: return op.Map<float>([](float a) { return Saturate<int32_t>(a); });
    case v_cvt_u32_f32: return op.Map<float>([](float a) { return Saturate<uint32_t>(a); });
    default: return false;
  }
}

bool Trigonometry(LaneOp& op, float (*function)(float)) {
  // The older chips treat an angle beyond 256 turns as 0.
  const bool limited = op.chip.trig_needs_fract;
  return op.Map<float>(
      [=](float a) { return function(limited && std::isfinite(a) && std::fabs(a) > 256 ? 0 : a); });
}

bool Cube(LaneOp& op, float CubeCoordinates::* result) {
  return op.Map<float>([=](float x, float y, float z) { return ProjectOnCube(x, y, z).*result; });
}

template <typename Integer>
uint32_t Normalize(float value) {
  constexpr float kLowest = std::is_signed_v<Integer> ? -1 : 0;
  const double clamped = std::isnan(value) ? 0 : std::clamp(value, kLowest, 1.0F);
  return static_cast<int32_t>(std::nearbyint(clamped * std::numeric_limits<Integer>::max())) &
         0xffff;
}

// These two give NaN if either operand is one.
float Minimum(float a, float b) { return std::isunordered(a, b) ? a + b : Min(a, b); }
float Maximum(float a, float b) { return std::isunordered(a, b) ? a + b : Max(a, b); }

bool Nested(LaneOp& op, float (*inner)(float, float), float (*outer)(float, float)) {
  return op.Map<float>([=](float a, float b, float c) { return outer(inner(a, b), c); });
}

bool Special(LaneOp& op) {
  switch (op.opcode) {
    case v_minimum_f32: return op.Map<float>(Minimum);
    case v_maximum_f32: return op.Map<float>(Maximum);
    case v_minimum3_f32: return Nested(op, Minimum, Minimum);
    case v_maximum3_f32: return Nested(op, Maximum, Maximum);
    case v_minimummaximum_f32: return Nested(op, Minimum, Maximum);
    case v_maximumminimum_f32: return Nested(op, Maximum, Minimum);
    case v_fmac_legacy_f32:
    case v_fma_legacy_f32:
      return op.Map<float>([](float a, float b, float c) {
        return a == 0 || b == 0 ? 0.0F + c : std::fma(a, b, c);
      });
    case v_exp_f32: return op.Map<float>([](float a) { return Flush(std::exp2(a)); });
    case v_log_f32: return op.Map<float>([](float a) { return std::log2(Flush(a)); });
    case v_sin_f32: return Trigonometry(op, SineOfTurns);
    case v_cos_f32: return Trigonometry(op, CosineOfTurns);
    case v_cubeid_f32: return Cube(op, &CubeCoordinates::face);
    case v_cubesc_f32: return Cube(op, &CubeCoordinates::s);
    case v_cubetc_f32: return Cube(op, &CubeCoordinates::t);
    case v_cubema_f32: return Cube(op, &CubeCoordinates::major);
    case v_ldexp_f32:
      return op.ForLanes(
          [&op](int lane) { return std::ldexp(op.Get<float>(0, lane), op.Get<int32_t>(1, lane)); });
    case v_frexp_mant_f32:
      return op.Map<float>([](float a) {
        int exponent = 0;
        return std::frexp(a, &exponent);
      });
    case v_frexp_exp_i32_f32:
      return op.Map<float>(
          [](float a) { return std::isfinite(a) && a != 0 ? std::ilogb(a) + 1 : 0; });
    case v_div_scale_f32:
      return op.ForLanes([&op](int lane) {
        const auto scale = Division<float>::ScaleOperand(
            op.Get<float>(0, lane), op.Get<float>(1, lane), op.Get<float>(2, lane));
        op.carry[lane] = scale.needs_rescale;
        return scale.value;
      });
    case v_div_fmas_f32:
      op.kept_of_input = ~0U;
      return op.ForLanes([&op](int lane) {
        return Division<float>::Fma(op.Get<float>(0, lane), op.Get<float>(1, lane),
                                    op.Get<float>(2, lane), op.Get<bool>(3, lane));
      });
    case v_div_fixup_f32: return op.Map<float>(Division<float>::FixUp);
    default: return false;
  }
}

bool ConvertByte(LaneOp& op, int byte) {
  return op.Map<uint32_t>([byte](uint32_t a) { return static_cast<float>(a >> 8 * byte & 0xff); });
}

uint32_t ToBrainFloat(float value) {
  const uint32_t bits = AsBits(value);
  return std::isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

bool ShiftAndPack(LaneOp& op, int32_t least, int32_t most) {
  return op.Map<int32_t>([=](int32_t a, int32_t b, int32_t c) {
    const auto byte = [&](int32_t x) { return std::clamp(x >> (c & 31), least, most) & 0xff; };
    return byte(a) | byte(b) << 8;
  });
}

bool Conversion(LaneOp& op) {
  switch (op.opcode) {
    case v_cvt_f32_ubyte0: return ConvertByte(op, 0);
    case v_cvt_f32_ubyte1: return ConvertByte(op, 1);
    case v_cvt_f32_ubyte2: return ConvertByte(op, 2);
    case v_cvt_f32_ubyte3: return ConvertByte(op, 3);
    case v_cvt_off_f32_i4:
      return op.Map<uint32_t>([](uint32_t a) { return static_cast<float>(SignExtend(a, 4)) / 16; });
    case v_cvt_flr_i32_f32:
      return op.Map<float>([](float a) { return Saturate<int32_t>(std::floor(a)); });
    case v_cvt_rpi_i32_f32:
      return op.Map<float>([](float a) { return Saturate<int32_t>(std::floor(a + 0.5F)); });
    case v_cvt_f16_f32: return op.Map<float>([](float a) { return Half{a}; });
    case v_cvt_f32_f16: return op.Map<Half>([](Half a) { return static_cast<float>(a.value); });
    case v_cvt_pkrtz_f16_f32:
      return op.Map<float>([](float a, float b) {
        return ToHalf(a, Rounding::kTowardZero) | uint32_t{ToHalf(b, Rounding::kTowardZero)} << 16;
      });
    case v_cvt_pk_f16_f32:
      return op.Map<float>(
          [&op](float a, float b) { return op.Pack(Half{a}) | op.Pack(Half{b}) << 16; });
    case v_cvt_pk_bf16_f32:
      return op.Map<float>(
          [](float a, float b) { return ToBrainFloat(a) | ToBrainFloat(b) << 16; });
    case v_cvt_f32_bf16: return op.Map<uint32_t>([](uint32_t a) { return a << 16; });
    case v_ashr_pk_i8_i32: return ShiftAndPack(op, INT8_MIN, INT8_MAX);
    case v_ashr_pk_u8_i32: return ShiftAndPack(op, 0, UINT8_MAX);
    case v_cvt_pknorm_i16_f32:
      return op.Map<float>(
          [](float a, float b) { return Normalize<int16_t>(a) | Normalize<int16_t>(b) << 16; });
    case v_cvt_pknorm_u16_f32:
      return op.Map<float>(
          [](float a, float b) { return Normalize<uint16_t>(a) | Normalize<uint16_t>(b) << 16; });
    case v_cvt_pk_u8_f32:
      return op.ForLanes([&op](int lane) {
        const uint32_t shift = op.Get<uint32_t>(1, lane) % 4 * 8;
        const uint32_t byte = Saturate<uint8_t>(std::nearbyint(op.Get<float>(0, lane)));
        return (op.Get<uint32_t>(2, lane) & ~(0xffU << shift)) | byte << shift;
      });
    case v_cvt_pk_u16_u32:
      return op.Map<uint32_t>(
          [](uint32_t a, uint32_t b) { return std::min(a, 0xffffU) | std::min(b, 0xffffU) << 16; });
    case v_cvt_pk_i16_i32:
      return op.Map<int32_t>([](int32_t a, int32_t b) {
        const auto narrow = [](int32_t x) -> uint32_t {
          return std::clamp(x, -0x8000, 0x7fff) & 0xffff;
        };
        return narrow(a) | narrow(b) << 16;
      });
    default: return false;
  }
}

}  // namespace

bool ComputeFloat(LaneOp& op) { return Arithmetic(op) || Special(op) || Conversion(op); }

}  // namespace wavediff::oracle::amdgpu

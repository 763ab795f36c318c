// The vector ALU's 16-bit operations.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "oracle/amdgpu/lane_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;
using Exact = int64_t;

// These are rare, so one loop serves all of a type. The function gives the exact result, which then
// wraps or, with the clamp bit, saturates.
template <typename T>
bool MapExact(LaneOp& op, Exact (*function)(Exact, Exact, Exact)) {
  const bool saturates = std::exchange(op.saturates, false);
  return op.ForLanes([&](int lane) {
    const Exact third = op.src[2] != nullptr ? op.Get<T>(2, lane) : 0;
    const Exact exact = function(op.Get<T>(0, lane), op.Get<T>(1, lane), third);
    using Limits = std::numeric_limits<T>;
    return static_cast<T>(saturates ? std::clamp<Exact>(exact, Limits::min(), Limits::max())
                                    : exact);
  });
}

using IntegerFunction = Exact (*)(Exact, Exact, Exact);

IntegerFunction FindIntegerFunction(Opcode opcode) {
  switch (opcode) {
    case v_add_u16:
    case v_add_i16: return [](Exact a, Exact b, Exact) { return a + b; };
    case v_sub_u16:
    case v_sub_i16: return [](Exact a, Exact b, Exact) { return a - b; };
    case v_subrev_u16: return [](Exact a, Exact b, Exact) { return b - a; };
    case v_mul_lo_u16: return [](Exact a, Exact b, Exact) { return a * b; };
    case v_mad_legacy_u16:
    case v_mad_legacy_i16:
    case v_mad_u16:
    case v_mad_i16: return [](Exact a, Exact b, Exact c) { return a * b + c; };
    case v_lshlrev_b16: return [](Exact a, Exact b, Exact) { return b << (a & 15); };
    case v_lshrrev_b16:
    case v_ashrrev_i16: return [](Exact a, Exact b, Exact) { return b >> (a & 15); };
    case v_min_u16:
    case v_min_i16: return [](Exact a, Exact b, Exact) { return std::min(a, b); };
    case v_max_u16:
    case v_max_i16: return [](Exact a, Exact b, Exact) { return std::max(a, b); };
    case v_min3_u16:
    case v_min3_i16: return [](Exact a, Exact b, Exact c) { return std::min({a, b, c}); };
    case v_max3_u16:
    case v_max3_i16: return [](Exact a, Exact b, Exact c) { return std::max({a, b, c}); };
    case v_med3_u16:
    case v_med3_i16:
      return
          [](Exact a, Exact b, Exact c) { return std::clamp(c, std::min(a, b), std::max(a, b)); };
    default: return nullptr;
  }
}

// A half fits a float, and a double holds the sum or product of two exactly.
using HalfFunction = double (*)(float, float, float);

// The unfused multiply-add has no denormals.
double RoundAndFlush(double value) {
  const float rounded = HalfToFloat(ToHalf(value));
  return std::fabs(rounded) < 0x1p-14F ? std::copysign(0.0F, rounded) : rounded;
}

HalfFunction FindHalfFunction(Opcode opcode) {
  switch (opcode) {
    case v_floor_f16: return [](float a, float, float) -> double { return std::floor(a); };
    case v_ceil_f16: return [](float a, float, float) -> double { return std::ceil(a); };
    case v_trunc_f16: return [](float a, float, float) -> double { return std::trunc(a); };
    case v_rndne_f16: return [](float a, float, float) -> double { return std::nearbyint(a); };
    case v_fract_f16:
      return
          [](float a, float, float) -> double { return std::min(a - std::floor(a), 0x1.ffcp-1F); };
    case v_rcp_f16: return [](float a, float, float) { return 1.0 / a; };
    case v_sqrt_f16: return [](float a, float, float) { return std::sqrt(double{a}); };
    case v_rsq_f16: return [](float a, float, float) { return 1 / std::sqrt(double{a}); };
    case v_exp_f16: return [](float a, float, float) { return std::exp2(double{a}); };
    case v_log_f16: return [](float a, float, float) { return std::log2(double{a}); };
    case v_sin_f16: return [](float a, float, float) -> double { return SineOfTurns(a); };
    case v_cos_f16: return [](float a, float, float) -> double { return CosineOfTurns(a); };
    case v_frexp_mant_f16:
      return [](float a, float, float) -> double {
        int exponent = 0;
        return std::frexp(a, &exponent);
      };
    case v_div_fixup_legacy_f16:
    case v_div_fixup_f16:
      return [](float a, float b, float c) -> double { return Division<float>::FixUp(a, b, c); };
    case v_add_f16: return [](float a, float b, float) { return double{a} + b; };
    case v_sub_f16: return [](float a, float b, float) { return double{a} - b; };
    case v_subrev_f16: return [](float a, float b, float) { return double{b} - a; };
    case v_mul_f16: return [](float a, float b, float) { return double{a} * b; };
    case v_min_f16: return [](float a, float b, float) -> double { return Min(a, b); };
    case v_max_f16: return [](float a, float b, float) -> double { return Max(a, b); };
    case v_min3_f16: return [](float a, float b, float c) -> double { return Min(Min(a, b), c); };
    case v_max3_f16: return [](float a, float b, float c) -> double { return Max(Max(a, b), c); };
    case v_med3_f16: return [](float a, float b, float c) -> double { return Median(a, b, c); };
    case v_minmax_f16: return [](float a, float b, float c) -> double { return Max(Min(a, b), c); };
    case v_maxmin_f16: return [](float a, float b, float c) -> double { return Min(Max(a, b), c); };
    case v_fmac_f16:
    case v_fmamk_f16:
    case v_fmaak_f16:
    case v_fma_legacy_f16:
    case v_fma_f16: return [](float a, float b, float c) { return double{a} * b + c; };
    case v_mac_f16:
    case v_madmk_f16:
    case v_madak_f16:
    case v_mad_legacy_f16:
    case v_mad_f16:
      return [](float a, float b, float c) {
        return RoundAndFlush(RoundAndFlush(RoundAndFlush(a) * RoundAndFlush(b)) + RoundAndFlush(c));
      };
    default: return nullptr;
  }
}

template <typename T>
bool MultiplyAdd32(LaneOp& op) {
  return op.ForLanes([&op](int lane) {
    return static_cast<uint32_t>(Exact{op.Get<T>(0, lane)} * op.Get<T>(1, lane)) +
           op.Get<uint32_t>(2, lane);
  });
}

}  // namespace

bool Compute16Bit(LaneOp& op) {
  if (const IntegerFunction function = FindIntegerFunction(op.opcode)) {
    const bool is_signed = Info(op.opcode).Has(Trait::kSigned);
    return is_signed ? MapExact<int16_t>(op, function) : MapExact<uint16_t>(op, function);
  }
  if (const HalfFunction function = FindHalfFunction(op.opcode)) {
    return op.ForLanes([&](int lane) {
      const auto source = [&](int slot) {
        return op.src[slot] != nullptr ? static_cast<float>(op.Get<Half>(slot, lane).value) : 0;
      };
      return Half{function(source(0), source(1), source(2))};
    });
  }
  switch (op.opcode) {
    case v_mad_u32_u16: return MultiplyAdd32<uint16_t>(op);
    case v_mad_i32_i16: return MultiplyAdd32<int16_t>(op);
    case v_cvt_i32_i16: return op.Map<int16_t>([](int16_t a) { return int32_t{a}; });
    case v_cvt_u32_u16: return op.Map<uint16_t>([](uint16_t a) { return uint32_t{a}; });
    case v_ldexp_f16:
      return op.ForLanes([&op](int lane) {
        return Half{std::ldexp(op.Get<Half>(0, lane).value,
                               std::clamp<int>(op.Get<int16_t>(1, lane), -64, 64))};
      });
    case v_cvt_f16_u16: return op.Map<uint16_t>([](uint16_t a) { return Half{1.0 * a}; });
    case v_cvt_f16_i16: return op.Map<int16_t>([](int16_t a) { return Half{1.0 * a}; });
    case v_cvt_u16_f16: return op.Map<Half>([](Half a) { return Saturate<uint16_t>(a.value); });
    case v_cvt_i16_f16: return op.Map<Half>([](Half a) { return Saturate<int16_t>(a.value); });
    case v_frexp_exp_i16_f16:
      return op.Map<Half>([](Half a) -> int16_t {
        return static_cast<int16_t>(std::isfinite(a.value) && a.value != 0 ? std::ilogb(a.value) + 1
                                                                           : 0);
      });
    case v_sat_pk_u8_i16:
      return op.Map<int32_t>([](int32_t a) {
        return std::clamp(SignExtend(a, 16), 0, 255) | std::clamp(a >> 16, 0, 255) << 8;
      });
    case v_pk_fmac_f16:
      return op.Map<uint32_t>([&op](uint32_t a, uint32_t b, uint32_t c) {
        const auto half = [&](int shift) {
          const auto of = [&](uint32_t bits) -> double {
            return HalfToFloat(op.FlushHalf(bits >> shift, Mode::kKeepsHalfInputDenormals));
          };
          return op.Pack(Half{of(a) * of(b) + of(c)}) << shift;
        };
        return half(0) | half(16);
      });
    case v_dot2c_f32_f16:
    case v_dot2_f32_f16:
      return op.ForLanes([&op](int lane) {
        const auto product = [&](int shift) {
          return double{HalfToFloat(op.Get<uint32_t>(0, lane) >> shift)} *
                 HalfToFloat(op.Get<uint32_t>(1, lane) >> shift);
        };
        return static_cast<float>(product(0) + product(16) + op.Get<float>(2, lane));
      });
    case v_pack_b32_f16:
      return op.Map<uint16_t>([&op](uint16_t a, uint16_t b) {
        return op.FlushHalf(a, Mode::kKeepsHalfInputDenormals) |
               op.FlushHalf(b, Mode::kKeepsHalfInputDenormals) << 16;
      });
    default: return false;
  }
}

}  // namespace wavediff::oracle::amdgpu

// What each vector ALU opcode computes, for a whole row at once, whatever exec and the wave size
// are. Operand selection, modifiers and the write are vector_alu.cc's.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "oracle/amdgpu/floats.h"
#include "oracle/amdgpu/wave.h"

namespace wavediff::oracle::amdgpu {

// A 16-bit float in the low half of a register, as an operand or a result.
struct Half {
  double value;
};

struct LaneOp {
  Opcode opcode;
  const isa::Chip& chip;
  Mode mode;
  bool saturates = false;      // The clamp bit, which an integer operation that obeys it clears.
  uint8_t signed_sources = 0;  // A bit for each factor of a dot product.
  uint32_t truth_table = 0;
  // A lane mask is 0 or 1 in each lane. An accumulator is source 2, and the vcc of v_div_fmas is
  // source 3.
  std::array<const Row*, 4> src = {};
  std::array<const Row*, 3> src_high = {};  // Of 64-bit sources.
  Row out;
  Row out_high;
  Row carry;
  uint32_t kept_of_input = 0;  // The bits that a denormal keeps.
  uint32_t kept_of_output = 0;

  LaneOp(Opcode of_opcode, const isa::Chip& on_chip, Mode in_mode)
      : opcode(of_opcode), chip(on_chip), mode(in_mode) {
    kept_of_input = mode.Has(Mode::kKeepsInputDenormals) ? ~0U : kSignBit;
    kept_of_output = mode.Has(Mode::kKeepsOutputDenormals) ? ~0U : kSignBit;
  }

  // Applies a function of one, two or three sources of type T to every lane. Floats are flushed on
  // the way in and out as the mode says, and 16-bit results leave the high half zero.
  template <typename T, typename Function>
  [[gnu::always_inline]] bool Map(Function function) {
    return MapTo<T>(out.data(), function);
  }

  template <typename T, typename Function>
  [[gnu::always_inline]] bool MapTo(uint32_t* __restrict to, Function function) const {
#pragma clang loop unroll(disable)
    for (int lane = 0; lane < kMaxWaveSize; ++lane) {
      if constexpr (std::is_invocable_v<Function, T>) {
        to[lane] = Pack(function(Get<T>(0, lane)));
      } else if constexpr (std::is_invocable_v<Function, T, T>) {
        to[lane] = Pack(function(Get<T>(0, lane), Get<T>(1, lane)));
      } else {
        to[lane] = Pack(function(Get<T>(0, lane), Get<T>(1, lane), Get<T>(2, lane)));
      }
    }
    return true;
  }

  // For operations whose sources differ in type: the function takes a lane.
  template <typename Function>
  [[gnu::always_inline]] bool ForLanes(Function function) {
    for (int lane = 0; lane < kMaxWaveSize; ++lane) {
      const auto result = function(lane);
      if constexpr (std::is_same_v<decltype(result), const uint64_t>) {
        out[lane] = static_cast<uint32_t>(result);
        out_high[lane] = result >> 32;
      } else {
        out[lane] = Pack(result);
      }
    }
    return true;
  }

  template <typename T>
  [[gnu::always_inline]] T Get(int slot, int lane) const {
    const uint32_t bits = (*src[slot])[lane];
    if constexpr (std::is_same_v<T, float>) {
      return AsFloat(FlushBits(bits, kept_of_input));
    } else if constexpr (std::is_same_v<T, Half>) {
      return {HalfToFloat(FlushHalf(bits, Mode::kKeepsHalfInputDenormals))};
    } else if constexpr (std::is_same_v<T, double>) {
      return FlushDouble(std::bit_cast<double>(Get<uint64_t>(slot, lane)),
                         Mode::kKeepsHalfInputDenormals);
    } else if constexpr (sizeof(T) == 8) {
      return static_cast<T>(bits | uint64_t{(*src_high[slot])[lane]} << 32);
    } else {
      return static_cast<T>(bits);
    }
  }

  template <typename T>
  [[gnu::always_inline]] uint32_t Pack(T value) const {
    if constexpr (std::is_same_v<T, float>) {
      return FlushBits(AsBits(value), kept_of_output);
    } else if constexpr (std::is_same_v<T, Half>) {
      const Rounding rounding =
          mode.Has(Mode::kTruncatesHalves) ? Rounding::kTowardZero : Rounding::kNearestEven;
      return FlushHalf(ToHalf(value.value, rounding), Mode::kKeepsHalfOutputDenormals);
    } else if constexpr (sizeof(T) == 2) {
      return static_cast<uint16_t>(value);
    } else {
      static_assert(std::is_integral_v<T> && sizeof(T) <= 4);
      return static_cast<uint32_t>(value);
    }
  }

  double FlushDouble(double value, uint32_t keeps) const {
    return std::fpclassify(value) == FP_SUBNORMAL && !mode.Has(keeps) ? std::copysign(0.0, value)
                                                                      : value;
  }
  uint32_t FlushHalf(uint32_t bits, uint32_t keeps) const {
    return (bits & 0x7c00) == 0 && !mode.Has(keeps) ? bits & 0x8000 : bits;
  }
};

// Each returns false if the opcode is not one of its own.
bool ComputeFloat(LaneOp& op);
bool ComputeInteger(LaneOp& op);
bool Compute16Bit(LaneOp& op);
bool ComputeDouble(LaneOp& op);
bool ComputeCompare(LaneOp& op);

// nudges.cc: changes to the floats that an operation has just computed.
// In ieee mode, a minimum or maximum of a signalling NaN is a quiet one.
void QuietNans(LaneOp& op);
void ApplyNudge(Nudge nudge, LaneOp& op);

}  // namespace wavediff::oracle::amdgpu

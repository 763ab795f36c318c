// The vector ALU's moves, and its operations on integers of 32 and 64 bits.
#include <algorithm>
#include <bit>
#include <utility>

#include "oracle/amdgpu/bit_ops.h"
#include "oracle/amdgpu/lane_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

using enum isa::gcn::Opcode;
using U = uint32_t;
using I = int32_t;

constexpr U Low24(U bits) { return bits & 0xffffff; }
constexpr U Signed24(U bits) { return SignExtend(bits, 24); }

template <typename T>
T MedianOf(T a, T b, T c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

U PermuteBytes(U high, U low, U selectors) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  U result = 0;
  for (int i = 0; i < 32; i += 8) {
    const U selector = selectors >> i & 0xff;
    U byte = selector == 12 ? 0 : 0xff;
    if (selector < 8) {
      byte = bytes >> (selector * 8) & 0xff;
    } else if (selector < 12) {
      byte = (bytes >> ((selector - 8) * 16 + 15) & 1) * 0xff;
    }
    result |= byte << i;
  }
  return result;
}

WD_VECTORISED bool Logic(LaneOp& op) {
  switch (op.opcode) {
    case v_mov_b16:
    case v_mov_b32:
    case v_accvgpr_read_b32:
    case v_accvgpr_write_b32:
    case v_accvgpr_mov_b32:
    case v_movreld_b32:
    case v_movrels_b32:
    case v_movrelsd_b32: return op.Map<U>([](U a) { return a; });
    case v_cndmask_b16:
    case v_cndmask_b32: return op.Map<U>([](U a, U b, U on) { return on != 0 ? b : a; });
    case v_not_b16:
    case v_not_b32: return op.Map<U>([](U a) { return ~a; });
    case v_and_b16:
    case v_and_b32: return op.Map<U>([](U a, U b) { return a & b; });
    case v_or_b16:
    case v_or_b32: return op.Map<U>([](U a, U b) { return a | b; });
    case v_xor_b16:
    case v_xor_b32: return op.Map<U>([](U a, U b) { return a ^ b; });
    case v_bitop3_b16:
    case v_bitop3_b32:
      return op.Map<U>([table = op.truth_table](U a, U b, U c) {
        U result = 0;
        for (U row = 0; row < 8; ++row)
          result |= -(table >> row & 1) & (a ^ ((row >> 2) - 1)) & (b ^ ((row >> 1 & 1) - 1)) &
                    (c ^ ((row & 1) - 1));
        return result;
      });
    case v_xnor_b32: return op.Map<U>([](U a, U b) { return ~(a ^ b); });
    case v_xor3_b32: return op.Map<U>([](U a, U b, U c) { return a ^ b ^ c; });
    case v_lshlrev_b32: std::swap(op.src[0], op.src[1]); [[fallthrough]];
    case v_lshl_b32: return op.Map<U>([](U a, U b) { return a << (b & 31); });
    case v_lshrrev_b32: std::swap(op.src[0], op.src[1]); [[fallthrough]];
    case v_lshr_b32: return op.Map<U>([](U a, U b) { return a >> (b & 31); });
    case v_ashrrev_i32: std::swap(op.src[0], op.src[1]); [[fallthrough]];
    case v_ashr_i32: return op.Map<I>([](I a, I b) { return a >> (b & 31); });
    case v_bfm_b32: return op.Map<U>([](U a, U b) { return ((1U << (a & 31)) - 1) << (b & 31); });
    case v_bfe_u32: return op.Map<U>([](U a, U b, U c) { return ExtractField(a, b & 31, c & 31); });
    case v_bfe_i32: return op.Map<I>([](I a, I b, I c) { return ExtractField(a, b & 31, c & 31); });
    case v_bfi_b32: return op.Map<U>([](U a, U b, U c) { return (a & b) | (~a & c); });
    case v_lshl_or_b32: return op.Map<U>([](U a, U b, U c) { return a << (b & 31) | c; });
    case v_and_or_b32: return op.Map<U>([](U a, U b, U c) { return (a & b) | c; });
    case v_or3_b32: return op.Map<U>([](U a, U b, U c) { return a | b | c; });
    case v_bcnt_u32_b32: return op.Map<U>([](U a, U b) { return std::popcount(a) + b; });
    default: return false;
  }
}

WD_VECTORISED bool Arithmetic(LaneOp& op) {
  switch (op.opcode) {
    case v_add_co_u32:
      op.MapTo<U>(op.carry.data(), [](U a, U b) { return a + b < a; });
      [[fallthrough]];
    case v_add_i32:
    case v_add_u32: return op.Map<U>([](U a, U b) { return a + b; });
    case v_subrev_co_u32:
    case v_subrev_u32: std::swap(op.src[0], op.src[1]); [[fallthrough]];
    case v_sub_co_u32:
    case v_sub_i32:
    case v_sub_u32:
      op.MapTo<U>(op.carry.data(), [](U a, U b) { return a < b; });
      return op.Map<U>([](U a, U b) { return a - b; });
    case v_addc_co_u32:
      op.MapTo<U>(op.carry.data(), [](U a, U b, U c) { return uint64_t{a} + b + c > ~0U; });
      return op.Map<U>([](U a, U b, U c) { return a + b + c; });
    case v_subbrev_co_u32: std::swap(op.src[0], op.src[1]); [[fallthrough]];
    case v_subb_co_u32:
      op.MapTo<U>(op.carry.data(), [](U a, U b, U c) { return a < uint64_t{b} + c; });
      return op.Map<U>([](U a, U b, U c) { return a - b - c; });
    case v_add3_u32: return op.Map<U>([](U a, U b, U c) { return a + b + c; });
    case v_lshl_add_u32: return op.Map<U>([](U a, U b, U c) { return (a << (b & 31)) + c; });
    case v_add_lshl_u32: return op.Map<U>([](U a, U b, U c) { return (a + b) << (c & 31); });
    case v_xad_u32: return op.Map<U>([](U a, U b, U c) { return (a ^ b) + c; });
    case v_mul_lo_i32:
    case v_mul_lo_u32: return op.Map<U>([](U a, U b) { return a * b; });
    case v_mul_hi_u32: return op.Map<U>([](U a, U b) { return MultiplyHigh(a, b); });
    case v_mul_hi_i32: return op.Map<I>([](I a, I b) { return MultiplyHigh(a, b); });
    case v_mul_u32_u24: return op.Map<U>([](U a, U b) { return Low24(a) * Low24(b); });
    case v_mul_i32_i24: return op.Map<U>([](U a, U b) { return Signed24(a) * Signed24(b); });
    case v_mad_u32_u24: return op.Map<U>([](U a, U b, U c) { return Low24(a) * Low24(b) + c; });
    case v_mad_i32_i24:
      return op.Map<U>([](U a, U b, U c) { return Signed24(a) * Signed24(b) + c; });
    case v_min_i32: return op.Map<I>([](I a, I b) { return std::min(a, b); });
    case v_max_i32: return op.Map<I>([](I a, I b) { return std::max(a, b); });
    case v_min_u32: return op.Map<U>([](U a, U b) { return std::min(a, b); });
    case v_max_u32: return op.Map<U>([](U a, U b) { return std::max(a, b); });
    default: return false;
  }
}

bool CountLanesBelow(LaneOp& op, int first_lane) {
  return op.ForLanes([&op, first_lane](int lane) {
    const uint64_t mask = uint64_t{op.Get<U>(0, lane)} << first_lane;
    return std::popcount(mask & LaneMask::FirstN(lane).bits()) + op.Get<U>(1, lane);
  });
}

bool DotProduct(LaneOp& op, uint32_t width) {
  const bool is_signed = Info(op.opcode).Has(Trait::kSigned);
  const bool saturates = std::exchange(op.saturates, false);
  const int signs = op.opcode == v_dot4_i32_iu8 ? op.signed_sources : is_signed ? 3 : 0;
  return op.Map<U>([=](U a, U b, U c) -> U {
    const auto field = [](U bits, uint32_t offset, uint32_t size, bool has_sign) -> int64_t {
      return has_sign ? int64_t{ExtractField<I>(static_cast<I>(bits), offset, size)}
                      : int64_t{ExtractField(bits, offset, size)};
    };
    int64_t sum = field(c, 0, 32, is_signed);
    for (uint32_t bit = 0; bit < 32; bit += width)
      sum += field(a, bit, width, (signs & 1) != 0) * field(b, bit, width, (signs & 2) != 0);
    return saturates ? std::clamp<int64_t>(sum, is_signed ? INT32_MIN : 0,
                                           is_signed ? INT32_MAX : int64_t{UINT32_MAX})
                     : sum;
  });
}

bool SumDifferences(LaneOp& op, uint32_t width) {
  return op.Map<U>([&op, width](U a, U b, U c) {
    for (uint32_t bit = 0; bit < 32; bit += width) {
      const U x = ExtractField(a, bit, width);
      const U y = ExtractField(b, bit, width);
      if (op.opcode == v_msad_u8 && y == 0) continue;
      c += (std::max(x, y) - std::min(x, y)) << (op.opcode == v_sad_hi_u8 ? 16 : 0);
    }
    return c;
  });
}

U AverageBytes(U a, U b, U rounding) {
  return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f) + ((a ^ b) & rounding & 0x01010101);
}

bool Rare(LaneOp& op) {
  switch (op.opcode) {
    case v_mbcnt_lo_u32_b32: return CountLanesBelow(op, 0);
    case v_mbcnt_hi_u32_b32: return CountLanesBelow(op, 32);
    case v_bfrev_b32: return op.Map<U>([](U a) { return __builtin_bitreverse32(a); });
    case v_ffbl_b32: return op.Map<U>([](U a) { return LowestOne(a); });
    case v_ffbh_u32: return op.Map<U>([](U a) { return HighestOne(a); });
    case v_ffbh_i32: return op.Map<U>([](U a) { return HighestUnlikeSign(a); });
    case v_mul_hi_u32_u24:
      return op.Map<U>([](U a, U b) { return MultiplyHigh(Low24(a), Low24(b)); });
    case v_mul_hi_i32_i24:
      return op.Map<U>([](U a, U b) { return MultiplyHigh(SignExtend(a, 24), SignExtend(b, 24)); });
    case v_alignbit_b32:
      return op.Map<U>([](U a, U b, U c) -> U { return (uint64_t{a} << 32 | b) >> (c & 31); });
    case v_alignbyte_b32:
      return op.Map<U>([](U a, U b, U c) -> U { return (uint64_t{a} << 32 | b) >> (c % 4 * 8); });
    case v_perm_b32: return op.Map<U>(PermuteBytes);
    case v_min3_i32: return op.Map<I>([](I a, I b, I c) { return std::min(std::min(a, b), c); });
    case v_min3_u32: return op.Map<U>([](U a, U b, U c) { return std::min(std::min(a, b), c); });
    case v_max3_i32: return op.Map<I>([](I a, I b, I c) { return std::max(std::max(a, b), c); });
    case v_max3_u32: return op.Map<U>([](U a, U b, U c) { return std::max(std::max(a, b), c); });
    case v_med3_i32: return op.Map<I>([](I a, I b, I c) { return MedianOf(a, b, c); });
    case v_med3_u32: return op.Map<U>([](U a, U b, U c) { return MedianOf(a, b, c); });
    case v_minmax_i32: return op.Map<I>([](I a, I b, I c) { return std::max(std::min(a, b), c); });
    case v_minmax_u32: return op.Map<U>([](U a, U b, U c) { return std::max(std::min(a, b), c); });
    case v_maxmin_i32: return op.Map<I>([](I a, I b, I c) { return std::min(std::max(a, b), c); });
    case v_maxmin_u32: return op.Map<U>([](U a, U b, U c) { return std::min(std::max(a, b), c); });
    case v_dot2c_i32_i16:
    case v_dot2_i32_i16:
    case v_dot2_u32_u16: return DotProduct(op, 16);
    case v_dot4c_i32_i8:
    case v_dot4_i32_iu8:
    case v_dot4_i32_i8:
    case v_dot4_u32_u8: return DotProduct(op, 8);
    case v_dot8c_i32_i4:
    case v_dot8_i32_i4:
    case v_dot8_u32_u4: return DotProduct(op, 4);
    case v_sad_u8:
    case v_sad_hi_u8:
    case v_msad_u8: return SumDifferences(op, 8);
    case v_sad_u16: return SumDifferences(op, 16);
    case v_sad_u32: return SumDifferences(op, 32);
    case v_lerp_u8: return op.Map<U>(AverageBytes);
    default: return false;
  }
}

template <typename Narrow, typename Wide>
bool MultiplyAdd64(LaneOp& op) {
  return op.ForLanes([&op](int lane) -> uint64_t {
    const __int128 product = Wide{op.Get<Narrow>(0, lane)} * op.Get<Narrow>(1, lane);
    const __int128 sum = product + op.Get<Wide>(2, lane);
    op.carry[lane] = sum >> 64 & 1;
    return sum;
  });
}

bool Wide(LaneOp& op) {
  const int value = Info(op.opcode).src[0] == Type::kB64 ? 0 : 1;
  const auto distance = [&op, value](int lane) { return op.Get<U>(1 - value, lane) & 63; };
  switch (op.opcode) {
    case v_lshlrev_b64:
    case v_lshl_b64:
      return op.ForLanes([&](int lane) { return op.Get<uint64_t>(value, lane) << distance(lane); });
    case v_lshrrev_b64:
    case v_lshr_b64:
      return op.ForLanes([&](int lane) { return op.Get<uint64_t>(value, lane) >> distance(lane); });
    case v_ashrrev_i64:
    case v_ashr_i64:
      return op.ForLanes(
          [&](int lane) -> uint64_t { return op.Get<int64_t>(value, lane) >> distance(lane); });
    case v_mov_b64: return op.ForLanes([&](int lane) { return op.Get<uint64_t>(0, lane); });
    case v_lshl_add_u64:
      return op.ForLanes([&](int lane) {
        return (op.Get<uint64_t>(0, lane) << (distance(lane) & 7)) + op.Get<uint64_t>(2, lane);
      });
    case v_mad_u64_u32: return MultiplyAdd64<U, uint64_t>(op);
    case v_mad_i64_i32: return MultiplyAdd64<I, int64_t>(op);
    default: return false;
  }
}

// After the wrapping operation, which has set the carry and put reversed sources in order.
void SaturateSum(LaneOp& op) {
  const auto narrow = [](int64_t exact) -> I {
    return std::clamp<int64_t>(exact, INT32_MIN, INT32_MAX);
  };
  switch (op.opcode) {
    case v_add_co_u32:
    case v_add_u32: op.Map<U>([](U a, U b) { return a + std::min(b, ~a); }); break;
    case v_sub_co_u32:
    case v_subrev_co_u32:
    case v_sub_u32:
    case v_subrev_u32: op.Map<U>([](U a, U b) { return a - std::min(a, b); }); break;
    case v_add_i32: op.Map<I>([&](I a, I b) { return narrow(int64_t{a} + b); }); break;
    case v_sub_i32: op.Map<I>([&](I a, I b) { return narrow(int64_t{a} - b); }); break;
    default: return;
  }
  op.saturates = false;
}

}  // namespace

bool ComputeInteger(LaneOp& op) {
  if (!Logic(op) && !Arithmetic(op) && !Rare(op) && !Wide(op)) return false;
  if (op.saturates) SaturateSum(op);
  return true;
}

}  // namespace wavediff::oracle::amdgpu

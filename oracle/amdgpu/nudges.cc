// What depends on the bits of a NaN, or on the last bit of an approximation.
#include "oracle/amdgpu/lane_ops.h"

namespace wavediff::oracle::amdgpu {
namespace {

// A row of floats of one width, as bits.
class Floats {
 public:
  explicit Floats(LaneOp& op)
      : op_(op),
        type_(Info(op.opcode).dst),
        mantissa_bits_(type_ == Type::kF16   ? 10
                       : type_ == Type::kF64 ? 52
                                             : 23),
        exponent_bits_(type_ == Type::kF16   ? 5
                       : type_ == Type::kF64 ? 11
                                             : 8) {}

  uint64_t Source(int slot, int lane) const {
    return type_ == Type::kF64 ? op_.Get<uint64_t>(slot, lane) : op_.Get<uint32_t>(slot, lane);
  }
  uint64_t Result(int lane) const {
    return op_.out[lane] | (type_ == Type::kF64 ? uint64_t{op_.out_high[lane]} << 32 : 0);
  }
  void SetResult(int lane, uint64_t bits) {
    op_.out[lane] = static_cast<uint32_t>(type_ == Type::kF16 ? bits & 0xffff : bits);
    op_.out_high[lane] = bits >> 32;
  }
  int Class(uint64_t bits) const { return FloatClass(bits, mantissa_bits_, exponent_bits_); }
  bool Signals(uint64_t bits) const { return Class(bits) == 0; }
  uint64_t quiet_bit() const { return uint64_t{1} << (mantissa_bits_ - 1); }
  uint64_t sign_bit() const { return uint64_t{1} << (mantissa_bits_ + exponent_bits_); }

 private:
  LaneOp& op_;
  Type type_;
  int mantissa_bits_;
  int exponent_bits_;
};

}  // namespace

// With three operands, the quiet NaN of the first two loses to the third.
void QuietNans(LaneOp& op) {
  using enum isa::gcn::Opcode;
  constexpr Opcode kPickers[] = {v_min_f16,    v_max_f16,    v_min3_f16,   v_max3_f16,
                                 v_med3_f16,   v_minmax_f16, v_maxmin_f16, v_min_f32,
                                 v_max_f32,    v_min3_f32,   v_max3_f32,   v_med3_f32,
                                 v_minmax_f32, v_maxmin_f32, v_min_f64,    v_max_f64};
  if (std::ranges::count(kPickers, op.opcode) == 0) return;
  Floats floats(op);
  const int count = Info(op.opcode).src[2] == Type::kNone ? 2 : 3;
  for (int lane = 0; lane < kMaxWaveSize; ++lane) {
    for (int slot = 0; slot < count; ++slot) {
      if (!floats.Signals(floats.Source(slot, lane))) continue;
      const uint64_t winner = floats.Source(count == 3 ? 2 : slot, lane);
      floats.SetResult(lane, floats.Signals(winner) ? winner | floats.quiet_bit() : winner);
      break;
    }
  }
}

void ApplyNudge(Nudge nudge, LaneOp& op) {
  Floats floats(op);
  const bool approximates = Info(op.opcode).Has(Trait::kTranscendental);
  // These only carry bits, whatever their type says.
  if (op.opcode == Opcode::v_cndmask_b32 || op.opcode == Opcode::v_cndmask_b16) return;
  for (int lane = 0; lane < kMaxWaveSize; ++lane) {
    const uint64_t bits = floats.Result(lane);
    const int kind = floats.Class(bits);
    if (nudge == Nudge::kNanBits) {
      if (kind < 2)
        floats.SetResult(lane, ((bits | floats.quiet_bit()) & ~floats.sign_bit()) |
                                   (floats.quiet_bit() - 1) / 3);
    } else if (approximates && (kind == 3 || kind == 8) && bits % (2 * floats.quiet_bit()) != 0) {
      // A power of two is taken to be exact.
      floats.SetResult(lane, nudge == Nudge::kLastBitUp ? bits + 1 : bits - 1);
    }
  }
}

}  // namespace wavediff::oracle::amdgpu

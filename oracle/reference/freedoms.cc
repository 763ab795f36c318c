#include "oracle/reference/freedoms.h"

#include <algorithm>
#include <cmath>

namespace wavediff::oracle::reference {
namespace {

// In any order, n terms err by less than n/2 ulp of the sum of their sizes. Each term is the
// operand of at least one sum, so this covers 16 terms.
constexpr double kRewriteError = 8 * kUlp;

double SizeOf(Range range) { return std::max(std::fabs(range.low), std::fabs(range.high)); }

bool Holds(IntRange range, int64_t value) { return range.low <= value && value <= range.high; }

}  // namespace

void AllowRewrites(const Step& step) {
  using enum Opcode;
  const Opcode code = PlainCode(step.op);
  const bool is_sum = code == kAdd || code == kSubtract || code == kSum;
  if (!is_sum && code != kMultiply && code != kSquare && code != kDivide) return;
  if (step.op.code == kWide) return WidenDouble(step, kRewriteError);
  const double error = kRewriteError * (1 << step.op.b);
  Value& result = step.Result();
  for (const int lane : step.active & ~result.undefined) {
    const Range range = result.FloatRange(lane);
    double size = is_sum ? 0 : SizeOf(range);
    for (int n = 0; is_sum && n < step.op.sources; ++n)
      size += SizeOf(step.Source(n).FloatRange(lane));
    result.SetFloatRange(lane, RoundOut(range.low - size * error, range.high + size * error));
  }
}

bool MayHaveUndefinedBehaviour(const Step& step) {
  using enum Opcode;
  const Opcode code = PlainCode(step.op);
  const bool divides = code >= kSDivide && code <= kUModulo;
  if (code == kFloatToInt || code == kFloatToUint || (divides && step.op.code == kWide))
    return (step.Result().undefined & step.active).Any();
  if (!divides) return false;
  const bool is_signed = code == kSDivide || code == kSModulo;
  for (const int lane : step.active & step.Result().Inexact()) {
    const IntRange divisor = step.Source(1).IntegerRange(lane);
    if (Holds(divisor, 0) ||
        (is_signed && Holds(divisor, -1) && Holds(step.Source(0).IntegerRange(lane), INT32_MIN)))
      return true;
  }
  return false;
}

void RequireUniformPushIndex(const Step& step, const Access& access, bool has_company) {
  if (access.space != Space::kPushConstants || access.constant_address) return;
  const Value& offset = step.Source(1);
  const uint32_t first = offset.bits[step.active.First() % shader::kMaxWaveSize];
  const LaneMask others = LanesWhere([&](int lane) { return offset.bits[lane] != first; });
  if (has_company || ((others | offset.Inexact()) & step.active).Any())
    step.Result().MakeUndefined(kAllLanes);
}

bool TellsPlaceInWave(const Op& op) {
  const auto built_in = static_cast<spv::BuiltIn>(op.a);
  return op.code == Opcode::kBuiltIn &&
         (built_in == spv::BuiltIn::SubgroupLocalInvocationId ||
          (built_in >= spv::BuiltIn::SubgroupEqMask && built_in <= spv::BuiltIn::SubgroupLtMask));
}

}  // namespace wavediff::oracle::reference

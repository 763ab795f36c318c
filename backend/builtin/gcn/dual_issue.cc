// Dual issue. Each operation that has a VOPD form looks a little way down for a partner, which
// moves up to it. The waits are in place by now, and nothing moves across one.
#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

constexpr size_t kWindow = 6;
constexpr uint32_t kBanks = 4;

// The source that goes in the field for a second one, which only a VGPR fits.
Operand SecondSource(const Instruction& half) {
  return half.src[half.Is(Opcode::v_fmamk_f32) ? 2 : 1];
}

Operand ThirdSource(const Instruction& half) {
  if (half.Is(Opcode::v_fmac_f32)) return half.dst;
  return half.Is(Opcode::v_fmamk_f32) ? half.src[2] : Operand{};
}

std::optional<uint32_t> NumberAsHalf(const isa::Chip& chip, const Instruction& instruction) {
  const Operand second = SecondSource(instruction);
  if (instruction.kind != Kind::kValu || instruction.Has(kDpp | kClamp) ||
      std::ranges::any_of(instruction.src, &Operand::HasModifiers) ||
      !(second.IsNone() || second.IsVgpr()) ||
      (instruction.Is(Opcode::v_cndmask_b32) && !instruction.src[2].Is(kVcc))) {
    return std::nullopt;
  }
  return DualNumber(chip, instruction.opcode);
}

bool ShareBank(Operand a, Operand b, uint32_t banks) {
  return a.IsVgpr() && b.IsVgpr() && a.id % banks == b.id % banks;
}

bool RegistersAllow(const isa::Chip& chip, const Instruction& x, const Instruction& y) {
  const std::array sources = {x.src[0], x.src[1], x.src[2], y.src[0], y.src[1], y.src[2]};
  return !ShareBank(x.dst, y.dst, 2) && !ShareBank(x.src[0], y.src[0], kBanks) &&
         !ShareBank(SecondSource(x), SecondSource(y), kBanks) &&
         !ShareBank(ThirdSource(x), ThirdSource(y), 2) && FitOnConstantBus(chip, sources);
}

// An interpolation may hold a wait.
bool CanBePassed(const Instruction& instruction) {
  return instruction.kind <= Kind::kValu && !instruction.Has(kWritesExec) &&
         !InterpolatesFromVgprs(instruction);
}

bool AreEntangled(const Instruction& a, const Instruction& b) {
  return a.Reads(b.dst) || b.Reads(a.dst) || a.dst.Overlaps(b.dst);
}

// Pairs the first of the instructions with a later one, if it can.
bool PairFirst(const Function& function, std::span<Instruction> code) {
  const isa::Chip& chip = *function.chip;
  const Instruction& first = code[0];
  const std::optional<uint32_t> first_number = NumberAsHalf(chip, first);
  if (!first_number) return false;
  const bool swaps = *first_number >= isa::gcn::kSecondHalfOnly;
  for (size_t i = 1; i < code.size() && CanBePassed(code[i]); ++i) {
    const Instruction& second = code[i];
    const std::optional<uint32_t> number = NumberAsHalf(chip, second);
    if (!number || (swaps && *number >= isa::gcn::kSecondHalfOnly)) continue;
    // Both halves read before either writes. Even so, X must not write a source of Y.
    if (second.Reads(first.dst) && !function.faults.Has(Fault::kVopdDependentPair)) continue;
    if ((swaps && first.Reads(second.dst)) || !RegistersAllow(chip, first, second)) continue;
    const auto blocks = [&](const Instruction& between) { return AreEntangled(between, second); };
    if (std::ranges::any_of(code.subspan(1, i - 1), blocks)) continue;
    const auto partner = code.begin() + static_cast<ptrdiff_t>(i);
    std::rotate(code.begin() + (swaps ? 0 : 1), partner, partner + 1);
    code[0].With(kPaired);
    return true;
  }
  return false;
}

}  // namespace

void PairOperations(Function& function) {
  if (!function.chip->has_vopd || function.target().mask_registers() > 1) return;
  for (std::span<Instruction> rest = function.code; !rest.empty();) {
    const bool paired = PairFirst(function, rest.first(std::min(rest.size(), kWindow + 1)));
    rest = rest.subspan(paired ? 2 : 1);
  }
}

}  // namespace wavediff::backend::gcn

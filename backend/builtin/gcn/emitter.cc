#include "backend/builtin/gcn/emitter.h"

#include <algorithm>
#include <utility>

#include "backend/builtin/gcn/alu_opcodes.h"

namespace wavediff::backend::gcn {
namespace {

// For how many instructions a scalar's copy in a VGPR is used again. It takes up a register.
constexpr size_t kMoveReach = 32;

Operand WithModifiersOf(Operand model, Operand operand) {
  operand.neg = model.neg;
  operand.abs = model.abs;
  return operand;
}

}  // namespace

Instruction& Emitter::Emit(const Instruction& instruction) {
  Instruction& emitted = function_.code.emplace_back(instruction);
  emitted.line = line_;
  if (emitted.IsMarker()) moved_ = {};
  return emitted.With(flags_);
}

Instruction& Emitter::Emit(Opcode opcode, Operand dst, Operand a, Operand b, Operand c) {
  return Emit(Make(opcode, dst, a, b, c));
}

Instruction& Emitter::Emit(Kind pseudo, Operand source) { return Emit(Make(pseudo, {}, source)); }

Instruction& Emitter::Copy(Operand dst, Operand source) {
  return Emit(Make(Kind::kCopy, dst, source));
}

Operand Emitter::NewResult(Opcode opcode, File file) {
  const isa::gcn::Type type = isa::gcn::Info(opcode).dst;
  if (type == isa::gcn::Type::kNone) return {};
  if (type == isa::gcn::Type::kMask || type == isa::gcn::Type::kB64) return Mask();
  return function_.NewRegister(file, isa::gcn::RegisterCount(function_.target(), type));
}

Operand Emitter::Salu(Opcode opcode, Operand a, Operand b) {
  if (IsLiteral(chip_, a) && IsLiteral(chip_, b) && a.id != b.id) a = ToSgpr(a);
  return Emit(opcode, NewResult(opcode, File::kSgpr), a, b).dst;
}

// A vector instruction reads only so many SGPRs and literals, and one literal at most. Returns the
// literal that stays, if any.
Operand Emitter::FitConstantBus(Instruction& instruction) {
  const bool has_mask = instruction.opcode == Opcode::v_cndmask_b32;
  std::array<Operand, 3> on_bus = {has_mask ? instruction.src[2] : Operand{}};
  int count = has_mask ? 1 : 0;
  Operand literal;
  for (Operand& source : std::span(instruction.src).first(has_mask ? 2 : 3)) {
    if (!source.IsSgpr() && !IsLiteral(chip_, source)) continue;
    if (std::ranges::any_of(on_bus, [&](Operand other) { return other.Is(source); })) continue;
    if (count < chip_.constant_bus_values && (source.IsSgpr() || literal.IsNone())) {
      on_bus[count++] = source;
      if (source.IsConstant()) literal = source;
      continue;
    }
    const bool overlooked = function_.faults.Has(Fault::kConstantBusOverflow) &&
                            IsMultiplyAdd(instruction.opcode) && source.IsSgpr();
    if (!overlooked) source = ToVgpr(source);
  }
  return literal;
}

// Only the first source of a four-byte encoding can be a literal.
bool Emitter::CanHoldLiteral(const Instruction& instruction) const {
  const Operand second = instruction.src[1];
  return (second.IsNone() || (second.IsVgpr() && !second.HasModifiers())) &&
         isa::gcn::ShortFormatOf(chip_, instruction.opcode) != isa::gcn::ShortFormat::kNone;
}

Operand Emitter::Valu(Opcode opcode, Operand a, Operand b, Operand c) {
  if (a.IsVgpr() && !b.IsVgpr()) {
    if (const auto swapped = SwappedOpcode(opcode)) {
      opcode = *swapped;
      std::swap(a, b);
    }
  }
  Instruction instruction = Make(opcode, {}, a, b, c);
  const Operand literal = FitConstantBus(instruction);
  const Operand result = NewResult(opcode, File::kVgpr);
  instruction.dst = result;
  if (literal.IsNone() || chip_.has_vop3_literal) return Emit(instruction).dst;
  if (!CanHoldLiteral(instruction)) {
    const Operand held = ToSgpr(literal);
    for (Operand& source : instruction.src) {
      if (source.Is(literal)) source = held;
    }
  } else if (result.IsSgpr()) {
    instruction.dst = kVcc;  // The only place that a four-byte compare can write.
    Emit(instruction);
    return Copy(result, kVcc).dst;
  }
  return Emit(instruction).dst;
}

// It has four-byte forms that hold a literal, but they take no modifiers.
Operand Emitter::MultiplyAdd(Operand a, Operand b, Operand c) {
  using enum isa::gcn::Opcode;
  const bool fuses = FusesMultiplyAdd();
  if (IsLiteral(chip_, a)) std::swap(a, b);
  const bool literal_addend = IsLiteral(chip_, c);
  if (a.HasModifiers() || b.HasModifiers() || c.HasModifiers() ||
      !(literal_addend || IsLiteral(chip_, b))) {
    return Valu(fuses ? v_fma_f32 : v_mad_f32, a, b, c);
  }
  if (literal_addend && b.IsConstant() && !IsLiteral(chip_, b)) std::swap(a, b);
  if (!a.IsConstant() || IsLiteral(chip_, a)) a = ToVgpr(a);
  Operand& in_vgpr = literal_addend ? b : c;
  in_vgpr = ToVgpr(in_vgpr);
  const Opcode with_addend = fuses ? v_fmaak_f32 : v_madak_f32;
  const Opcode with_factor = fuses ? v_fmamk_f32 : v_madmk_f32;
  return Emit(literal_addend ? with_addend : with_factor, Vgpr(), a, b, c).dst;
}

Operand Emitter::ToVgpr(Operand operand) {
  if (operand.IsVgpr()) return operand;
  const auto known =
      std::ranges::find_if(moved_, [&](const Moved& m) { return m.from.Is(operand); });
  if (known != moved_.end() && function_.code.size() - known->position < kMoveReach) {
    return WithModifiersOf(operand, known->to);
  }
  Moved& entry = known != moved_.end() ? *known : moved_[next_moved_++ % moved_.size()];
  entry = {operand, Copy(Vgpr(), operand.Bare()).dst, function_.code.size()};
  return WithModifiersOf(operand, entry.to);
}

Operand Emitter::ToScalar(Operand operand) {
  if (!operand.IsVgpr()) return operand;
  return Emit(Opcode::v_readfirstlane_b32, Sgpr(), operand).With(kNoStrayHelpers).dst;
}

Operand Emitter::ToSgpr(Operand operand, uint8_t size) {
  return operand.IsConstant() ? Copy(Sgpr(size), operand).dst : ToScalar(operand);
}

Operand Emitter::Tuple(std::span<const Operand> words) {
  const Operand first = words.front();
  const auto size = static_cast<uint8_t>(words.size());
  bool in_place = first.IsVgpr();
  for (uint32_t i = 1; in_place && i < size; ++i) {
    in_place = words[i].Is(first.Part(i)) &&
               function_.slots[words[i].id].first == function_.slots[first.id].first;
  }
  return in_place ? first.Part(0, size) : FreshTuple(words);
}

Operand Emitter::FreshTuple(std::span<const Operand> words) {
  const Operand tuple = Vgpr(static_cast<uint8_t>(words.size()));
  for (uint32_t i = 0; i < words.size(); ++i) Copy(tuple.Part(i), words[i]);
  return tuple;
}

}  // namespace wavediff::backend::gcn

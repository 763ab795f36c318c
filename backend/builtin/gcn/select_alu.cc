// Instruction selection: arithmetic, with negation, abs and clamping folded into modifiers.
//
// An operation is emitted where it stands even if its users then fold it; RemoveDeadCode follows.
#include <string>
#include <utility>

#include "backend/builtin/gcn/alu_opcodes.h"
#include "backend/builtin/gcn/selector.h"

namespace wavediff::backend::gcn {
namespace {

using ir::Op;

constexpr uint32_t kSignBit = 0x8000'0000;
constexpr uint32_t kInverseTwoPi = 0x3e22'f983;

struct Modifiers {
  bool neg = false;
  bool abs = false;  // Applies first.
};

// Moves `value` past any negations and absolute values.
Modifiers StripModifiers(const ir::Function& function, ir::Value& value) {
  Modifiers modifiers;
  for (;; value = function.operand(value, 0)) {
    if (function[value].op == Op::kFAbs) {
      modifiers.abs = true;
    } else if (function[value].op != Op::kFNeg) {
      return modifiers;
    } else if (!modifiers.abs) {
      modifiers.neg = !modifiers.neg;
    }
  }
}

Operand Apply(Modifiers modifiers, Operand operand) {
  if (operand.IsConstant()) {
    if (modifiers.abs) operand.id &= ~kSignBit;
    if (modifiers.neg) operand.id ^= kSignBit;
    return operand;
  }
  operand.neg = (operand.neg && !modifiers.abs) != modifiers.neg;
  operand.abs = operand.abs || modifiers.abs;
  return operand;
}

bool IsCompare(Op op) { return op >= Op::kFEq && op <= Op::kUGe; }

Opcode Required(std::optional<Opcode> opcode, Op op) {
  if (!opcode) throw InternalError("no GCN instruction for " + std::string(ir::Info(op).name));
  return *opcode;
}

}  // namespace

Operand Selector::Float(Value value) const {
  const Modifiers modifiers = StripModifiers(source_, value);
  return Apply(modifiers, Get(value));
}

Operand Selector::Alu(Value value) {
  switch (source_[value].op) {
    case Op::kSelect: return Choose(value);
    case Op::kFAdd: return uniformity_.IsScalar(value) ? ScalarAlu(value) : FloatAdd(value);
    case Op::kFMad:
      return out_.MultiplyAdd(Float(source_.operand(value, 0)), Float(source_.operand(value, 1)),
                              Float(source_.operand(value, 2)));
    case Op::kFNeg:
    case Op::kFAbs: return SignChange(value);
    case Op::kFSaturate: return Saturate(value);
    case Op::kCube: return Cube(value);
    case Op::kBoolAnd:
    case Op::kBoolOr:
    case Op::kBoolXor:
    case Op::kBoolNot: return BoolAlu(value);
    default: return uniformity_.IsScalar(value) ? ScalarAlu(value) : VectorAlu(value);
  }
}

Operand Selector::ScalarAlu(Value value) {
  const Op op = source_[value].op;
  if (IsCompare(op)) {
    SetScc(value);
    return out_.Salu(Opcode::s_cselect_b64, kAllLanes, kNoLanes);
  }
  const size_t count = source_[value].operand_count;
  Operand second = count > 1 ? Source(value, 1) : Operand{};
  if (count == 3) second = Constant((second.id & 31) | (Source(value, 2).id & 31) << 16);
  return out_.Salu(Required(ScalarOpcode(chip_, op), op), Source(value, 0), second);
}

Operand Selector::VectorAlu(Value value) {
  const Op op = source_[value].op;
  std::array<Operand, 3> sources = {};
  const std::span<const Value> operands = source_.operands(value);
  for (size_t i = 0; i < operands.size(); ++i) {
    sources[i] = ir::OperandKind(op, i) == 'f' ? Float(operands[i]) : Get(operands[i]);
  }
  switch (op) {
    case Op::kShl:
    case Op::kUShr:
    case Op::kSShr: std::swap(sources[0], sources[1]); break;
    case Op::kBitCount: sources[1] = Constant(0); break;
    case Op::kHalfToF: sources[0] = out_.ToVgpr(sources[0]); break;  // Constants would be halves.
    case Op::kSin:
    case Op::kCos:  // The chip counts in revolutions.
      sources[0] = out_.Valu(Opcode::v_mul_f32, Constant(kInverseTwoPi), sources[0]);
      if (chip_.trig_needs_fract) sources[0] = out_.Valu(Opcode::v_fract_f32, sources[0]);
      break;
    default: break;
  }
  const Operand result =
      out_.Valu(Required(VectorOpcode(chip_, op), op), sources[0], sources[1], sources[2]);
  if (op != Op::kFToHalf || !chip_.narrow_results_keep_other_half) return result;
  return out_.Valu(Opcode::v_and_b32, Constant(0xffff), result);
}

// A mask's bits for inactive lanes are junk. Whoever cannot ignore them ANDs it with exec.
Operand Selector::BoolAlu(Value value) {
  const Op op = source_[value].op;
  if (op == Op::kBoolNot) return out_.Salu(Opcode::s_not_b64, Source(value, 0));
  Value a = source_.operand(value, 0);
  Value b = source_.operand(value, 1);
  if (source_[a].op == Op::kBoolNot) std::swap(a, b);
  if (source_[b].op != Op::kBoolNot) {
    return out_.Salu(Required(ScalarOpcode(chip_, op), op), Get(a), Get(b));
  }
  const Opcode inverting = op == Op::kBoolAnd  ? Opcode::s_andn2_b64
                           : op == Op::kBoolOr ? Opcode::s_orn2_b64
                                               : Opcode::s_xnor_b64;
  return out_.Salu(inverting, Get(a), Source(b, 0));
}

// SCC never lives long: each reader has it set anew. The condition must be scalar.
void Selector::SetScc(Value condition) {
  const Op op = source_[condition].op;
  if (IsCompare(op)) {
    out_.Salu(Required(ScalarOpcode(chip_, op), op), Source(condition, 0), Source(condition, 1));
    return;
  }
  const Operand mask = Get(condition);
  const bool just_set = out_.last().Has(kWritesScc) && out_.last().dst.Is(mask);
  if (!just_set) out_.Salu(Opcode::s_or_b64, mask, mask);
}

Operand Selector::Choose(Value value) {
  Value condition = source_.operand(value, 0);
  Value if_true = source_.operand(value, 1);
  Value if_false = source_.operand(value, 2);
  if (source_[condition].op == Op::kBoolNot) {
    condition = source_.operand(condition, 0);
    std::swap(if_true, if_false);
  }
  const bool is_bool = source_[value].type == ir::Type::kBool;
  if (uniformity_.IsScalar(condition) && (is_bool || uniformity_.IsScalar(value))) {
    Operand first = Get(if_true);
    if (IsLiteral(chip_, first) && IsLiteral(chip_, Get(if_false))) first = out_.ToSgpr(first);
    SetScc(condition);
    return out_.Salu(is_bool ? Opcode::s_cselect_b64 : Opcode::s_cselect_b32, first, Get(if_false));
  }
  const Operand mask = out_.ToSgpr(Get(condition), function_.target().mask_registers());
  if (!is_bool) return out_.Valu(Opcode::v_cndmask_b32, Float(if_false), Float(if_true), mask);
  const Operand chosen = out_.Salu(Opcode::s_and_b64, Get(if_true), mask);
  return out_.Salu(Opcode::s_or_b64, chosen, out_.Salu(Opcode::s_andn2_b64, Get(if_false), mask));
}

// The factors of `value`, if it is a product, perhaps under modifiers, that only `user` needs.
std::optional<Selector::Product> Selector::FoldableProduct(Value value, Value user) const {
  if (uniformity_.IsScalar(user) || (value != user && use_counts_[value] != 1)) return std::nullopt;
  Modifiers modifiers = StripModifiers(source_, value);
  const ir::Instruction& product = source_[value];
  if (product.op != Op::kFMul || use_counts_[value] != 1 || product.block != source_[user].block) {
    return std::nullopt;
  }
  if (modifiers.neg && faults_.Has(Fault::kAbsLostInNegatedMul)) modifiers.abs = false;
  return Product{Apply({.abs = modifiers.abs}, Float(source_.operand(value, 0))),
                 Apply(modifiers, Float(source_.operand(value, 1)))};
}

// v_mad_f32 rounds twice, so it is right for precise operations too. v_fma_f32 is not.
Operand Selector::FloatAdd(Value value) {
  const std::span<const Value> terms = source_.operands(value);
  for (const size_t i : {1, 0}) {
    if (const std::optional<Product> product = FoldableProduct(terms[i], value)) {
      const Operand addend = Float(terms[1 - i]);
      Value multiply = terms[i];
      StripModifiers(source_, multiply);
      if (source_[value].precise && faults_.Has(Fault::kPreciseFused)) {
        return out_.Valu(Opcode::v_fma_f32, product->a, product->b, addend);
      }
      if (out_.FusesMultiplyAdd() && (source_[value].precise || source_[multiply].precise)) break;
      return out_.MultiplyAdd(product->a, product->b, addend);
    }
  }
  Operand a = Float(terms[0]);
  Operand b = Float(terms[1]);
  if (a.neg && !b.neg) std::swap(a, b);
  if (!b.neg || a.neg) return out_.Valu(Opcode::v_add_f32, a, b);
  b.neg = false;
  return out_.Valu(Opcode::v_sub_f32, a, b);
}

// For users that take no modifiers.
Operand Selector::SignChange(Value value) {
  if (const std::optional<Product> product = FoldableProduct(value, value)) {
    return out_.Valu(Opcode::v_mul_f32, product->a, product->b);
  }
  const Operand source = Float(value);
  if (!source.HasModifiers()) return source;
  const Op op = !source.abs ? Op::kXor : source.neg ? Op::kOr : Op::kAnd;
  const Operand bits = Constant(op == Op::kAnd ? ~kSignBit : kSignBit);
  if (source.IsSgpr()) return out_.Salu(Required(ScalarOpcode(chip_, op), op), source.Bare(), bits);
  return out_.Valu(Required(VectorOpcode(chip_, op), op), bits, source.Bare());
}

Operand Selector::Saturate(Value value) {
  const Value operand = source_.operand(value, 0);
  const Op op = source_[operand].op;
  if (ir::IsAlu(op) && op != Op::kFNeg && op != Op::kFAbs && use_counts_[operand] == 1) {
    Instruction& maker = function_.code[made_by_[operand]];
    const bool has_literal = IsLiteral(chip_, maker.src[0]) || IsLiteral(chip_, maker.src[1]) ||
                             IsLiteral(chip_, maker.src[2]);
    if (maker.kind == Kind::kValu && maker.dst.Is(Get(operand)) && !has_literal &&
        isa::gcn::Info(maker.opcode).dst == isa::gcn::Type::kF32) {
      return maker.With(kClamp).dst;
    }
  }
  Operand source = Float(operand);
  if (source.IsConstant()) source = out_.ToVgpr(source);
  return out_.Emit(Opcode::v_max_f32, out_.Vgpr(), source, source).With(kClamp).dst;
}

// Each source is a pair of VGPRs, or one for a word.
Operand Selector::Double(Value value) {
  const ir::Instruction& sized = source_[value];
  const Opcode opcode = Required(DoubleOpcode(sized.combine, sized.bits == 64), sized.combine);
  std::array<Operand, 3> sources = {};
  for (uint32_t i = 0, first = 0; first < sized.operand_count; ++i) {
    sources[i] = Data(value, first, RegisterCount(function_.target(), Info(opcode).src[i]), false);
    first += sources[i].size;
  }
  const Operand result = sized.op == Op::kSizedTest ? out_.Mask() : out_.Vgpr(sized.words);
  return out_.Emit(opcode, result, sources[0], sources[1], sources[2]).dst;
}

Operand Selector::Cube(Value value) {
  constexpr Opcode kByWord[] = {Opcode::v_cubesc_f32, Opcode::v_cubetc_f32, Opcode::v_cubema_f32,
                                Opcode::v_cubeid_f32};
  std::array<Operand, 3> direction;
  for (size_t i = 0; i < 3; ++i) direction[i] = out_.ToVgpr(Float(source_.operand(value, i)));
  // Four registers of their own, in a row, which Extract may treat as a tuple.
  const Operand first = out_.Vgpr();
  for (int word = 1; word < 4; ++word) out_.Vgpr();
  for (uint32_t word = 0; word < 4; ++word) {
    out_.Emit(kByWord[word], first.Part(word), direction[0], direction[1], direction[2]);
  }
  return first;
}

}  // namespace wavediff::backend::gcn

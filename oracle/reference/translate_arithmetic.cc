// SPIR-V's own instructions on values.
#include <algorithm>

#include "base/errors.h"
#include "oracle/reference/translator.h"

namespace wavediff::oracle::reference {
namespace {

using enum Opcode;
using shader::Scalar;
using shader::Type;
using shader::TypeKind;

// An instruction that is one op for each component.
struct Direct {
  Opcode code;
  bool swapped = false;
  bool negated = false;
};

std::optional<Direct> DirectForm(spv::Op op) {
  using enum spv::Op;
  switch (op) {
    case OpFAdd: return Direct{kAdd};
    case OpFSub: return Direct{kSubtract};
    case OpFDiv: return Direct{kDivide};
    case OpFNegate: return Direct{kNegate};
    case OpIAdd: return Direct{kIAdd};
    case OpISub: return Direct{kISubtract};
    case OpIMul: return Direct{kIMultiply};
    case OpSDiv: return Direct{kSDivide};
    case OpUDiv: return Direct{kUDivide};
    case OpSRem:
    case OpSMod: return Direct{kSModulo};
    case OpUMod: return Direct{kUModulo};
    case OpBitwiseAnd: return Direct{kAnd};
    case OpBitwiseOr: return Direct{kOr};
    case OpBitwiseXor:
    case OpLogicalNotEqual: return Direct{kXor};
    case OpShiftLeftLogical: return Direct{kShiftLeft};
    case OpShiftRightLogical: return Direct{kShiftRight};
    case OpShiftRightArithmetic: return Direct{kShiftRightSigned};
    case OpBitCount: return Direct{kBitCount};
    case OpBitReverse: return Direct{kBitReverse};
    case OpIsNan: return Direct{kIsNan};
    case OpIsInf: return Direct{kIsInf};
    case OpIEqual:
    case OpLogicalEqual: return Direct{kIEqual};
    case OpINotEqual: return Direct{kIEqual, false, true};
    case OpSLessThan: return Direct{kSLess};
    case OpSGreaterThan: return Direct{kSLess, true};
    case OpSLessThanEqual: return Direct{kSLess, true, true};
    case OpSGreaterThanEqual: return Direct{kSLess, false, true};
    case OpULessThan: return Direct{kULess};
    case OpUGreaterThan: return Direct{kULess, true};
    case OpULessThanEqual: return Direct{kULess, true, true};
    case OpUGreaterThanEqual: return Direct{kULess, false, true};
    // Whatever is compared with a NaN is undefined.
    case OpFUnordEqual:
    case OpFOrdEqual: return Direct{kEqual};
    case OpFOrdNotEqual:
    case OpFUnordNotEqual: return Direct{kEqual, false, true};
    case OpFUnordLessThan:
    case OpFOrdLessThan: return Direct{kLess};
    case OpFUnordGreaterThan:
    case OpFOrdGreaterThan: return Direct{kLess, true};
    case OpFUnordLessThanEqual:
    case OpFOrdLessThanEqual: return Direct{kLessEqual};
    case OpFUnordGreaterThanEqual:
    case OpFOrdGreaterThanEqual: return Direct{kLessEqual, true};
    default: return std::nullopt;
  }
}

// Where the part that literal indices name begins, in a flattened value.
uint32_t FirstWord(const shader::Module& module, const Type* type, std::span<const uint32_t> path) {
  uint32_t word = 0;
  for (const uint32_t index : path) {
    const bool is_struct = type->kind == TypeKind::kStruct;
    const Type& part = module.type(is_struct ? type->members[index].type : type->element);
    word += is_struct ? type->members[index].first_word : index * part.words;
    type = &part;
  }
  return word;
}

}  // namespace

Regs Translator::TranslateComposite(const Instruction& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  const Type& type = module_.type(instruction.type);
  const bool is_float = type.scalar == Scalar::kFloat;
  const auto in = [&](size_t n) { return Operand(instruction, n); };
  const auto scalars = [&](size_t n) { return ScalarsOf(instruction, n); };
  const auto each = [&](auto scalar) {
    return sizes_.Words(math_.Each(type.scalars(), scalar), type);
  };
  const auto is_index = [&](Reg index, size_t n) {
    return math_.Apply(kIEqual, index, builder_.Int(n));
  };
  switch (instruction.op) {
    case spv::Op::OpCopyLogical:
    case spv::Op::OpCopyObject: return in(0);
    case spv::Op::OpConvertPtrToU:
    case spv::Op::OpConvertUToPtr:
      return sizes_.Words(
          math_.One(sizes_.ResizeInteger(ScalarsOf(instruction, 0)[0], type.bits, false)), type);
    case spv::Op::OpBitcast: return TranslateBitcast(instruction);
    case spv::Op::OpCompositeConstruct: {
      const std::span<Reg> words = builder_.NewRegs(type.words);
      auto next = words.begin();
      for (const Id part : operands) next = std::ranges::copy(Words(part), next).out;
      return words;
    }
    case spv::Op::OpCompositeExtract:
      return in(0).subspan(FirstWord(module_, &module_.type_of(operands[0]), operands.subspan(1)),
                           type.words);
    case spv::Op::OpCompositeInsert: {
      const std::span<Reg> words = builder_.NewRegs(type.words);
      std::ranges::copy(in(1), words.begin());
      std::ranges::copy(in(0), words.begin() + FirstWord(module_, &type, operands.subspan(2)));
      return words;
    }
    case spv::Op::OpVectorShuffle: {
      const Regs first = scalars(0);
      const Regs both = math_.Concatenate(first, scalars(1));
      return each([&](size_t n) {
        const uint32_t from = operands[n + 2];
        return from < both.size() ? both[from] : math_.Require(both[0], builder_.Int(0));
      });
    }
    case spv::Op::OpVectorExtractDynamic: {
      const Regs vector = scalars(0);
      const Reg index = Index(operands[1]);
      Reg word = vector[0];
      for (size_t n = 1; n < vector.size(); ++n) {
        word = math_.Select(is_index(index, n), vector[n], word, is_float);
      }
      const Reg in_range = math_.Apply(kULess, index, builder_.Int(vector.size()));
      return each([&](size_t) { return math_.Require(word, in_range); });
    }
    case spv::Op::OpVectorInsertDynamic: {
      const Reg index = Index(operands[2]);
      const Reg in_range = math_.Apply(kULess, index, builder_.Int(type.count));
      return each([&](size_t n) {
        return math_.Require(
            math_.Select(is_index(index, n), scalars(1)[0], scalars(0)[n], is_float), in_range);
      });
    }
    case spv::Op::OpTranspose: {
      const size_t rows = type.scalars() / type.count;
      const Regs matrix = scalars(0);
      return each([&](size_t n) { return matrix[n % rows * type.count + n / rows]; });
    }
    case spv::Op::OpSelect: {
      const std::vector<bool> floats = FloatWords(instruction.type);
      return math_.Each(type.words, [&](size_t n) {
        const Reg condition = in(0)[n / type.scalar_words() % in(0).size()];
        return math_.Select(condition, in(1)[n], in(2)[n], floats[n]);
      });
    }
    default: return {};
  }
}

Regs Translator::TranslateBitcast(const Instruction& instruction) {
  const Id id = instruction.operands[0];
  bool untouched = module_.is_constant(id);
  if (const Instruction& load = module_.definition(id); load.op == spv::Op::OpLoad) {
    const Pointer& from = pointers_[meanings_[load.operands[0]].pointer];
    untouched = from.home == Home::kMemory && from.access.space != Space::kShared &&
                module_.interface().resources[from.access.resource].kind !=
                    shader::ResourceKind::kStorageBuffer &&
                module_.type_of(load.operands[0]).kind != TypeKind::kAddress;
  }
  return sizes_.Reinterpret(Words(id), module_.type_of(id), module_.type(instruction.type),
                            untouched);
}

Reg Translator::Convert(const Instruction& instruction, Reg x) {
  using enum spv::Op;
  const uint32_t bits = module_.type(instruction.type).bits;
  switch (instruction.op) {
    case OpConvertFToU:
    case OpConvertFToS: return sizes_.ToInteger(x, bits, instruction.op == OpConvertFToS);
    case OpConvertSToF:
    case OpConvertUToF: return sizes_.ToFloat(x, bits, instruction.op == OpConvertSToF);
    case OpFConvert: return sizes_.ResizeFloat(x, bits);
    case OpQuantizeToF16: return sizes_.ResizeFloat(sizes_.ResizeFloat(x, 16), 32);
    default: return sizes_.ResizeInteger(x, bits, instruction.op == OpSConvert);
  }
}

// With an accumulator, a dot product that does not fit is undefined, and the last sum saturates.
Reg Translator::IntegerDot(const Instruction& instruction) {
  using enum spv::Op;
  const bool saturates = instruction.op >= OpSDotAccSat;
  const uint32_t kind = (static_cast<uint32_t>(instruction.op) - static_cast<uint32_t>(OpSDot)) % 3;
  const bool is_signed = kind != 1;
  const uint32_t bits = module_.type(instruction.type).bits;
  if (saturates && bits == 64)
    throw base::Unsupported("dot products that saturate at 64 bits", instruction.line);
  const auto factors = [&](size_t operand, bool has_sign) {
    Regs parts = ScalarsOf(instruction, operand);
    const Type bytes = {.kind = TypeKind::kVector, .scalar = Scalar::kUint, .bits = 8, .words = 4};
    if (parts.size() == 1) {
      const Type& word = module_.type_of(instruction.operands[operand]);
      parts = sizes_.Scalars(sizes_.Reinterpret(parts, word, bytes, false), bytes);
    }
    return math_.Each(parts.size(),
                      [&](size_t n) { return sizes_.ResizeInteger(parts[n], 64, has_sign); });
  };
  const Regs a = factors(0, is_signed);
  const Regs b = factors(1, kind == 0);
  Reg sum = builder_.Int(0);
  for (size_t n = 0; n < a.size(); ++n)
    sum = math_.Apply(kIAdd, math_.Apply(kIMultiply, a[n], b[n]), sum);
  if (!saturates) return sum;
  const auto limited = [&](Reg x) {
    const Reg most =
        sizes_.ResizeInteger(builder_.Int(~0U >> (32 - bits + (is_signed ? 1 : 0))), 64, false);
    if (!is_signed) return math_.Apply(kUMin, x, most);
    return math_.Apply(kSMax, math_.Apply(kSMin, x, most),
                       math_.Apply(kXor, most, builder_.Int(~0U)));
  };
  const Reg total =
      math_.Apply(kIAdd, sum, sizes_.ResizeInteger(ScalarsOf(instruction, 2)[0], 64, is_signed));
  return math_.Require(limited(total), math_.Apply(kIEqual, limited(sum), sum));
}

Reg Translator::Derivative(Reg value, DerivativeKind kind, uint32_t component) {
  if (sizes_.BitsOf(value) != 32) component = kNoEvent;
  return math_.Emit(kDerivative, {value}, {static_cast<uint32_t>(kind), component, true});
}

Regs Translator::TranslateComponentwise(const Instruction& instruction) {
  using enum DerivativeKind;
  // A scalar operand goes with every component.
  std::array<Regs, 4> operands;
  const auto in = [&](size_t operand, size_t n) {
    Regs& scalars = operands[operand];
    if (scalars.empty()) scalars = ScalarsOf(instruction, operand);
    return scalars[scalars.size() == 1 ? 0 : n];
  };
  const auto each = [&](auto word) {
    return math_.Each(module_.type(instruction.type).scalars(), word);
  };
  const auto derivative = [&](DerivativeKind kind) {
    return each([&](size_t n) { return Derivative(in(0, n), kind, n); });
  };
  const auto width = [&](DerivativeKind x, DerivativeKind y) {
    return each([&](size_t n) {
      const Reg across = math_.Apply(kAbs, Derivative(in(0, n), x, n));
      return math_.Add(across, math_.Apply(kAbs, Derivative(in(0, n), y, n)));
    });
  };
  const bool precise = module_.decorations(instruction.result).no_contraction;
  if (precise && (instruction.op == spv::Op::OpFAdd || instruction.op == spv::Op::OpFSub)) {
    return each([&](size_t n) {
      const bool adds = instruction.op == spv::Op::OpFAdd;
      return math_.Apply(kPreciseAdd, in(0, n), adds ? in(1, n) : math_.Apply(kNegate, in(1, n)));
    });
  }
  if (const std::optional<Direct> direct = DirectForm(instruction.op)) {
    const size_t first = direct->swapped ? 1 : 0;
    return each([&](size_t n) {
      const Reg word = instruction.operands.size() == 1
                           ? math_.Apply(direct->code, in(0, n))
                           : math_.Apply(direct->code, in(first, n), in(1 - first, n));
      return direct->negated ? math_.Not(word) : word;
    });
  }
  if (instruction.op >= spv::Op::OpConvertFToU && instruction.op <= spv::Op::OpQuantizeToF16)
    return each([&](size_t n) { return Convert(instruction, in(0, n)); });
  switch (instruction.op) {
    case spv::Op::OpFRem:
      return each([&](size_t n) {
        const Reg times = math_.Apply(kTrunc, math_.Divide(in(0, n), in(1, n)));
        return math_.Subtract(in(0, n), math_.Multiply(in(1, n), times));
      });
    case spv::Op::OpFMul:
    case spv::Op::OpVectorTimesScalar:
    case spv::Op::OpMatrixTimesScalar:
      return each([&](size_t n) {
        return precise ? math_.PreciseMultiply(in(0, n), in(1, n))
                       : math_.Multiply(in(0, n), in(1, n));
      });
    case spv::Op::OpFMod: return each([&](size_t n) { return math_.Modulo(in(0, n), in(1, n)); });
    case spv::Op::OpSNegate:
      return each([&](size_t n) { return math_.Apply(kISubtract, builder_.Int(0), in(0, n)); });
    case spv::Op::OpNot:
      return each([&](size_t n) { return math_.Apply(kISubtract, builder_.Int(~0U), in(0, n)); });
    case spv::Op::OpLogicalNot: return each([&](size_t n) { return math_.Not(in(0, n)); });
    case spv::Op::OpLogicalAnd:
      return each([&](size_t n) { return math_.LogicalAnd(in(0, n), in(1, n)); });
    case spv::Op::OpLogicalOr:
      return each([&](size_t n) { return math_.LogicalOr(in(0, n), in(1, n)); });
    case spv::Op::OpBitFieldSExtract:
    case spv::Op::OpBitFieldUExtract:
      return each([&](size_t n) {
        return math_.BitFieldExtract(in(0, n), in(1, n), in(2, n),
                                     instruction.op == spv::Op::OpBitFieldSExtract);
      });
    case spv::Op::OpBitFieldInsert:
      return each(
          [&](size_t n) { return math_.BitFieldInsert(in(0, n), in(1, n), in(2, n), in(3, n)); });
    case spv::Op::OpDPdx:
    case spv::Op::OpDPdxCoarse: return derivative(kCoarseX);
    case spv::Op::OpDPdy:
    case spv::Op::OpDPdyCoarse: return derivative(kCoarseY);
    case spv::Op::OpDPdxFine: return derivative(kFineX);
    case spv::Op::OpDPdyFine: return derivative(kFineY);
    case spv::Op::OpFwidth:
    case spv::Op::OpFwidthCoarse: return width(kCoarseX, kCoarseY);
    case spv::Op::OpFwidthFine: return width(kFineX, kFineY);
    default: return {};
  }
}

Regs Translator::TranslateArithmetic(const Instruction& instruction) {
  if (instruction.op >= spv::Op::OpSDot && instruction.op <= spv::Op::OpSUDotAccSat)
    return math_.One(IntegerDot(instruction));
  const auto in = [&](size_t n) { return ScalarsOf(instruction, n); };
  // A struct of the plain result and of the word that goes with it.
  const auto pair = [&](Opcode code, auto second) {
    const Regs low =
        math_.Each(in(0).size(), [&](size_t n) { return math_.Apply(code, in(0)[n], in(1)[n]); });
    return math_.Concatenate(
        low, math_.Each(low.size(), [&](size_t n) { return second(in(0)[n], in(1)[n], low[n]); }));
  };
  switch (instruction.op) {
    case spv::Op::OpDot: return math_.One(math_.Dot(in(0), in(1)));
    case spv::Op::OpMatrixTimesVector:
    case spv::Op::OpMatrixTimesMatrix:
      return math_.MatrixProduct(in(0), in(1), module_.type_of(instruction.operands[0]).count);
    case spv::Op::OpVectorTimesMatrix: return math_.MatrixProduct(in(0), in(1), in(0).size());
    case spv::Op::OpOuterProduct: return math_.MatrixProduct(in(0), in(1), 1);
    case spv::Op::OpAny:
    case spv::Op::OpAll: {
      Reg word = in(0)[0];
      for (const Reg next : in(0).subspan(1)) {
        word = instruction.op == spv::Op::OpAny ? math_.LogicalOr(word, next)
                                                : math_.LogicalAnd(word, next);
      }
      return math_.One(word);
    }
    case spv::Op::OpIAddCarry:
      return pair(kIAdd, [&](Reg a, Reg, Reg sum) { return math_.Apply(kULess, sum, a); });
    case spv::Op::OpISubBorrow:
      return pair(kISubtract, [&](Reg a, Reg b, Reg) { return math_.Apply(kULess, a, b); });
    case spv::Op::OpUMulExtended:
      return pair(kIMultiply, [&](Reg a, Reg b, Reg) { return math_.Apply(kUMultiplyHigh, a, b); });
    case spv::Op::OpSMulExtended:
      return pair(kIMultiply, [&](Reg a, Reg b, Reg) { return math_.Apply(kSMultiplyHigh, a, b); });
    default: return {};
  }
}

}  // namespace wavediff::oracle::reference

// SPIR-V's own instructions on values.
#include <algorithm>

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
    case OpConvertSToF: return Direct{kIntToFloat};
    case OpConvertUToF: return Direct{kUintToFloat};
    case OpConvertFToS: return Direct{kFloatToInt};
    case OpConvertFToU: return Direct{kFloatToUint};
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
    case OpFOrdEqual: return Direct{kEqual};
    case OpFUnordNotEqual: return Direct{kEqual, false, true};
    case OpFOrdLessThan: return Direct{kLess};
    case OpFOrdGreaterThan: return Direct{kLess, true};
    case OpFOrdLessThanEqual: return Direct{kLessEqual};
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
  const auto is_index = [&](Reg index, size_t n) {
    return math_.Apply(kIEqual, index, builder_.Int(n));
  };
  switch (instruction.op) {
    case spv::Op::OpCopyObject: return in(0);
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
      const Regs first = in(0);
      const Regs both = math_.Concatenate(first, in(1));
      return math_.Each(type.words, [&](size_t n) { return both[operands[n + 2] % both.size()]; });
    }
    case spv::Op::OpVectorExtractDynamic: {
      const Regs vector = in(0);
      const Reg index = in(1)[0];
      Reg word = vector[0];
      for (size_t n = 1; n < vector.size(); ++n) {
        word = math_.Select(is_index(index, n), vector[n], word, is_float);
      }
      return math_.One(
          math_.Require(word, math_.Apply(kULess, index, builder_.Int(vector.size()))));
    }
    case spv::Op::OpVectorInsertDynamic: {
      const Reg in_range = math_.Apply(kULess, in(2)[0], builder_.Int(type.words));
      return math_.Each(type.words, [&](size_t n) {
        return math_.Require(math_.Select(is_index(in(2)[0], n), in(1)[0], in(0)[n], is_float),
                             in_range);
      });
    }
    case spv::Op::OpTranspose: {
      const size_t rows = type.words / type.count;
      return math_.Each(type.words,
                        [&](size_t n) { return in(0)[n % rows * type.count + n / rows]; });
    }
    case spv::Op::OpSelect: {
      const std::vector<bool> floats = FloatWords(instruction.type);
      return math_.Each(type.words, [&](size_t n) {
        return math_.Select(in(0)[n % in(0).size()], in(1)[n], in(2)[n], floats[n]);
      });
    }
    default: return {};
  }
}

Regs Translator::TranslateBitcast(const Instruction& instruction) {
  const Id id = instruction.operands[0];
  const Regs value = Words(id);
  const bool to_float = module_.type(instruction.type).scalar == Scalar::kFloat;
  if (to_float == (module_.type_of(id).scalar == Scalar::kFloat)) return value;
  bool untouched = module_.is_constant(id);
  if (const Instruction& load = module_.definition(id); load.op == spv::Op::OpLoad) {
    const spv::StorageClass storage = module_.type_of(load.operands[0]).storage;
    untouched = storage == spv::StorageClass::Uniform || storage == spv::StorageClass::PushConstant;
  }
  return math_.Each(value.size(), [&](size_t n) {
    return builder_.Emit(to_float ? kAdmit : kFloatBits, {value[n]}, {.flag = untouched});
  });
}

Reg Translator::Derivative(Reg value, DerivativeKind kind, uint32_t component) {
  return builder_.Emit(kDerivative, {value}, {static_cast<uint32_t>(kind), component, true});
}

Regs Translator::TranslateComponentwise(const Instruction& instruction) {
  using enum DerivativeKind;
  // A scalar operand goes with every component.
  const auto in = [&](size_t operand, size_t n) {
    const Regs words = Operand(instruction, operand);
    return words[words.size() == 1 ? 0 : n];
  };
  const auto each = [&](auto word) {
    return math_.Each(module_.type(instruction.type).words, word);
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
  switch (instruction.op) {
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
    case spv::Op::OpBitcast: return TranslateBitcast(instruction);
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
  const auto in = [&](size_t n) { return Operand(instruction, n); };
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

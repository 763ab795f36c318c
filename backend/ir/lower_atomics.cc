// Atomics, fences and barriers.
#include <algorithm>
#include <optional>

#include "backend/ir/lowering.h"

namespace wavediff::backend::ir {
namespace {

using Spv = spv::Op;

void EmitFence(Lowering& l, Id semantics) {
  using spv::MemorySemanticsMask;
  const uint32_t mask = l.module.constant(semantics)[0];
  uint32_t bits = 0;
  if ((mask & static_cast<uint32_t>(MemorySemanticsMask::UniformMemory |
                                    MemorySemanticsMask::ImageMemory)) != 0) {
    bits |= kFenceBuffers;
  }
  if ((mask & static_cast<uint32_t>(MemorySemanticsMask::WorkgroupMemory)) != 0 &&
      l.module.stage() == shader::Stage::kCompute) {
    bits |= kFenceShared;
  }
  if (bits != 0) l.b.Emit({.op = Op::kFence, .literal = bits}, {});
}

std::optional<Atomic> AtomicOf(Spv op) {
  switch (op) {
    case Spv::OpAtomicISub:
    case Spv::OpAtomicIIncrement:
    case Spv::OpAtomicIDecrement:
    case Spv::OpAtomicIAdd: return Atomic::kAdd;
    case Spv::OpAtomicSMin: return Atomic::kSMin;
    case Spv::OpAtomicUMin: return Atomic::kUMin;
    case Spv::OpAtomicSMax: return Atomic::kSMax;
    case Spv::OpAtomicUMax: return Atomic::kUMax;
    case Spv::OpAtomicAnd: return Atomic::kAnd;
    case Spv::OpAtomicOr: return Atomic::kOr;
    case Spv::OpAtomicXor: return Atomic::kXor;
    case Spv::OpAtomicExchange: return Atomic::kExchange;
    case Spv::OpAtomicFAddEXT:
    case Spv::OpAtomicFMinEXT:
    case Spv::OpAtomicFMaxEXT:
    case Spv::OpAtomicCompareExchange: return Atomic::kCompareExchange;
    default: return std::nullopt;
  }
}

// The place that an atomic works on.
class Cell {
 public:
  Cell(Lowering& l, const Spirv& instruction) : l_(l) {
    const Spirv& source = l.module.definition(instruction.operands[0]);
    const shader::Type& type = l.module.type(l.module.type(source.type).element);
    model_ = {.bits = type.bits, .is_float = type.scalar == shader::Scalar::kFloat};
    if (type.bits < 32 || type.scalars() > 1) ThrowUnsupported(instruction, "atomics on 16 bits");
    const std::optional<Pointer> pointer = source.op == Spv::OpImageTexelPointer
                                               ? PointerIntoTexels(l, source)
                                               : PointerOf(l, source.result);
    if (!pointer) {
      std::tie(access_, address_) = TexelAccess(l, source);
    } else if (pointer->space == Space::kBuffer || pointer->space == Space::kShared) {
      const bool is_shared = pointer->space == Space::kShared;
      access_ =
          MemoryAccess(l, instruction, is_shared ? Op::kAtomicShared : Op::kAtomicBuffer, *pointer);
      address_ = AddressOperands(l, *pointer);
      if (type.bits == 64 && is_shared && (access_.literal % 8 != 0 || pointer->stride % 2 != 0))
        ThrowUnsupported(instruction, "64-bit atomics in shared structs of mixed widths");
    } else {
      ThrowUnsupported(instruction, "atomics outside buffers, images and shared memory");
    }
    access_.words = type.scalar_words();
    access_.site = l.Site(instruction);
  }

  // Returns the old value.
  Value Apply(Atomic atomic, std::initializer_list<Value> data, bool probed) {
    SizedBuilder& b = l_.b;
    std::vector<Value> operands = address_;
    for (const Value each : data) {
      const Number number = b.Open(b.Resize(each, model_.bits, false));
      operands.push_back(number.low);
      if (number.bits == 64) operands.push_back(number.high);
    }
    if (access_.op == Op::kAtomicImage) operands.resize(kTextureSlots);
    access_.atomic = atomic;
    access_.probed = probed && access_.op != Op::kAtomicShared;
    const Value old = b.Emit(access_, operands);
    const Value low = b.Extract(old, 0);
    return WithWords(low, access_.words > 1 ? b.Extract(old, 1) : low);
  }

  // Chips differ in the float atomics that they have, so each lane swaps until its guess was right.
  Value Combine(Op op, Value data) {
    SizedBuilder& b = l_.b;
    const bool has_helpers = l_.module.stage() == shader::Stage::kFragment;
    const std::vector<Value> old = b.Repeat({b.Word(0), b.Word(0)}, [&](std::span<Value> words) {
      const Value guess = WithWords(words[0], words[1]);
      const Value found = Apply(Atomic::kCompareExchange, {b(op, guess, data), guess}, false);
      words[0] = b.Open(found).low;
      if (model_.bits == 64) words[1] = b.Open(found).high;
      const Value done = b(Op::kIEq, found, guess);
      return has_helpers ? b(Op::kBoolOr, done, b(Op::kIsHelper)) : done;
    });
    return WithWords(old[0], old[1]);
  }

 private:
  Value WithWords(Value low, Value high) {
    return l_.b.Make({model_.bits, low, high, model_.is_float});
  }

  Lowering& l_;
  Number model_;
  Instruction access_;
  std::vector<Value> address_;
};

Value LowerAtomic(Lowering& l, const Spirv& instruction, Atomic atomic) {
  Cell cell(l, instruction);
  const auto operand = [&](size_t n) { return l.Scalar(instruction.operands[n]); };
  switch (instruction.op) {
    case Spv::OpAtomicIIncrement: return cell.Apply(atomic, {l.b.Word(1)}, true);
    case Spv::OpAtomicIDecrement: return cell.Apply(atomic, {l.b.Word(~0U)}, true);
    case Spv::OpAtomicISub:
      return cell.Apply(atomic, {l.b(Op::kISub, l.b.Word(0), operand(3))}, true);
    case Spv::OpAtomicCompareExchange: return cell.Apply(atomic, {operand(4), operand(5)}, true);
    case Spv::OpAtomicFAddEXT: return cell.Combine(Op::kFAdd, operand(3));
    case Spv::OpAtomicFMinEXT: return cell.Combine(Op::kFMin, operand(3));
    case Spv::OpAtomicFMaxEXT: return cell.Combine(Op::kFMax, operand(3));
    default: return cell.Apply(atomic, {operand(3)}, true);
  }
}

// A load or store of one scalar is atomic already. It only has to be coherent and in order.
void LowerAtomicAccess(Lowering& l, const Spirv& instruction) {
  if (l.module.definition(instruction.operands[0]).op == Spv::OpImageTexelPointer)
    ThrowUnsupported(instruction, "atomic loads and stores of texels");
  const Pointer pointer = PointerOf(l, instruction.operands[0]);
  if (pointer.space == Space::kBuffer) {
    l.b.function().resources[pointer.descriptor.resource].coherent = true;
  }
  if (instruction.op == Spv::OpAtomicLoad)
    l.Alias(instruction.result, Load(l, instruction, pointer));
  EmitFence(l, instruction.operands[2]);
  if (instruction.op == Spv::OpAtomicStore) {
    Store(l, instruction, pointer, l.Get(instruction.operands[3]));
  }
}

}  // namespace

// Vulkan allows no other initialiser than zeros. The invocations share the work.
void ZeroSharedMemory(Lowering& l) {
  Builder& b = l.b;
  const auto is_zeroed = [&](const Spirv* variable) {
    return l.module.type(variable->type).storage == spv::StorageClass::Workgroup &&
           variable->operands.size() > 1;
  };
  if (std::ranges::none_of(l.module.globals(), is_zeroed)) return;
  const auto [x, y, z] = b.function().workgroup_size;
  const uint32_t step = 4 * x * y * z;
  const Value end = b.Word(b.function().shared_bytes);
  b.Repeat({b(Op::kShl, LocalIndex(l), b.Word(2))}, [&](std::span<Value> offset) {
    b.If(b(Op::kULt, offset[0], end));
    b.Emit({.op = Op::kStoreShared, .alignment = 4}, {offset[0], b.Word(0)});
    b.Else();
    b.EndIf();
    offset[0] = b(Op::kIAdd, offset[0], b.Word(step));
    return b(Op::kUGe, offset[0], end);
  });
  b.Emit({.op = Op::kFence, .literal = kFenceShared}, {});
  b(Op::kBarrier);
}

bool LowerSynchronization(Lowering& l, const Spirv& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  switch (instruction.op) {
    case Spv::OpImageTexelPointer: return true;  // Its atomics read it.
    case Spv::OpMemoryBarrier: EmitFence(l, operands[1]); return true;
    case Spv::OpControlBarrier:
      EmitFence(l, operands[2]);
      if (l.module.constant(operands[0])[0] == static_cast<uint32_t>(spv::Scope::Workgroup)) {
        l.b(Op::kBarrier);
      }
      return true;
    case Spv::OpAtomicLoad:
    case Spv::OpAtomicStore: LowerAtomicAccess(l, instruction); return true;
    default: break;
  }
  const std::optional<Atomic> atomic = AtomicOf(instruction.op);
  if (!atomic) return false;
  EmitFence(l, operands[2]);
  const Value old = LowerAtomic(l, instruction, *atomic);
  l.DefineScalars(instruction, [&](uint32_t) { return old; });
  EmitFence(l, operands[2]);
  return true;
}

}  // namespace wavediff::backend::ir

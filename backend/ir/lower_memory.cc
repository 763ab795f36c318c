// Variables, pointers, loads, stores and atomics.
#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "backend/ir/lowering.h"

namespace wavediff::backend::ir {
namespace {

using shader::TypeKind;
using Spv = spv::Op;

// An array that is indexed at run time becomes a chain of selects, up to these sizes.
constexpr uint32_t kMaxSelectedElements = 8;
constexpr uint32_t kMaxSelectedWords = 16;
// A larger variable goes to memory however it is indexed, since it would need as many phis.
constexpr uint32_t kMaxSlotWords = 512;

bool IsAccessChain(Spv op) { return op == Spv::OpAccessChain || op == Spv::OpInBoundsAccessChain; }

bool IndexesLargeArray(const shader::Module& module, const Spirv& chain) {
  const shader::Type* type = &module.type(module.type_of(chain.operands[0]).element);
  for (const Id index : chain.operands.subspan(1)) {
    if (type->kind == TypeKind::kStruct) {
      type = &module.type(type->members[module.constant(index)[0]].type);
      continue;
    }
    const bool large = type->count > kMaxSelectedElements || type->words > kMaxSelectedWords;
    if (large && !module.is_constant(index)) return true;
    type = &module.type(type->element);
  }
  return false;
}

Value Scale(Builder& b, Value index, uint32_t factor) {
  if (factor == 1) return index;
  if (std::has_single_bit(factor)) return b(Op::kShl, index, b.Word(std::countr_zero(factor)));
  return b(Op::kIMul, index, b.Word(factor));
}

// `count` is 0 for a runtime array.
void AddIndex(Builder& b, Pointer& pointer, Value index, uint32_t stride, uint32_t count) {
  if (const std::optional<uint32_t> known = b.function().constant(index)) {
    // A constant past the end is undefined, but must not lead outside our own tables.
    pointer.offset += std::min(*known, count == 0 ? 0x7fffffff / stride : count - 1) * stride;
    return;
  }
  const uint32_t common = std::gcd(pointer.stride, stride);
  index = Scale(b, index, stride / common);
  if (pointer.index != kNoValue) {
    index = b(Op::kIAdd, Scale(b, pointer.index, pointer.stride / common), index);
  }
  pointer.last_index = (pointer.last_index * pointer.stride + (count - 1) * stride) / common;
  pointer.index = index;
  pointer.stride = common;
}

void EnterMember(Pointer& pointer, const shader::Member& member) {
  pointer.type = member.type;
  if (pointer.space != Space::kBuffer) {
    pointer.offset += member.first_word;
    return;
  }
  pointer.offset += member.decorations.offset;
  pointer.matrix_stride = member.decorations.matrix_stride;
  pointer.row_major = member.decorations.row_major && pointer.matrix_stride != 0;
}

uint32_t ElementStride(const shader::Module& module, const Pointer& pointer) {
  const shader::Type& type = module.type(pointer.type);
  if (pointer.space != Space::kBuffer) return module.type(type.element).words;
  if (type.kind == TypeKind::kMatrix) return pointer.row_major ? 4 : pointer.matrix_stride;
  if (type.kind == TypeKind::kVector) return pointer.row_major ? pointer.matrix_stride : 4;
  return type.array_stride;
}

void LowerAccessChain(Lowering& l, const Spirv& chain) {
  Pointer pointer = l.pointer(chain.operands[0]);
  for (const Id index : chain.operands.subspan(1)) {
    const shader::Type& type = l.module.type(pointer.type);
    if (type.kind == TypeKind::kStruct) {
      EnterMember(pointer, type.members[l.module.constant(index)[0]]);
      continue;
    }
    const Value value = l.Scalar(index);
    if (pointer.space >= Space::kBuffer && pointer.descriptor.index == kNoValue) {
      const uint32_t count = l.b.function().resources[pointer.descriptor.resource].count;
      const std::optional<uint32_t> known = l.b.function().constant(value);
      pointer.descriptor.index = known ? l.b.Word(std::min(*known, count - 1)) : value;
      pointer.sampler.index = pointer.descriptor.index;
      pointer.non_uniform = l.IsNonUniform(value);
    } else {
      AddIndex(l.b, pointer, value, ElementStride(l.module, pointer), type.count);
    }
    pointer.type = type.element;
  }
  pointer.non_uniform |= l.module.decorations(chain.result).non_uniform;
  l.SetPointer(chain.result, pointer);
}

// Calls visit(offset, words) for each run of words in a buffer that is one vector or scalar.
template <typename Visit>
void ForEachRun(const shader::Module& module, const Pointer& pointer, Visit& visit) {
  const shader::Type& type = module.type(pointer.type);
  if (type.kind == TypeKind::kScalar || (type.kind == TypeKind::kVector && !pointer.row_major)) {
    visit(pointer.offset, type.words);
    return;
  }
  for (uint32_t i = 0; i < type.count; ++i) {
    Pointer inner = pointer;
    if (type.kind == TypeKind::kStruct) {
      EnterMember(inner, type.members[i]);
    } else {
      inner.offset += i * ElementStride(module, pointer);
      inner.type = type.element;
    }
    ForEachRun(module, inner, visit);
  }
}

Instruction BufferAccess(const Function& function, Op op, const Pointer& pointer, uint32_t offset,
                         uint32_t words) {
  return {.op = op,
          .words = static_cast<uint8_t>(words),
          .alignment = static_cast<uint8_t>(1 << std::countr_zero(offset | pointer.stride | 16)),
          .non_uniform = pointer.non_uniform && !function.constant(pointer.descriptor.index),
          .resource = pointer.descriptor.resource,
          .literal = offset};
}

// The run-time part of an address: in words in a private array, and otherwise in bytes.
Value DynamicOffset(Builder& b, const Pointer& pointer) {
  if (pointer.index == kNoValue) return b.Word(0);
  if (pointer.space == Space::kPrivate) {
    return Scale(b, b(Op::kUMin, pointer.index, b.Word(pointer.last_index)), pointer.stride);
  }
  return Scale(b, pointer.index, pointer.stride * (pointer.space == Space::kShared ? 4 : 1));
}

Instruction WordAccess(const Pointer& pointer, uint32_t word, Op in_private, Op in_shared) {
  if (pointer.space == Space::kShared) {
    return {.op = in_shared, .alignment = 4, .literal = (pointer.base + pointer.offset + word) * 4};
  }
  return {.op = in_private,
          .resource = static_cast<uint16_t>(pointer.base),
          .literal = pointer.offset + word};
}

void LoadWords(Lowering& l, const Spirv& load, const Pointer& pointer) {
  Builder& b = l.b;
  const Value offset = DynamicOffset(b, pointer);
  const Words zeros = l.Zeros(load.type);
  l.DefineEach(load, [&](uint32_t i) {
    const Value word = b.Emit(WordAccess(pointer, i, Op::kLoadPrivate, Op::kLoadShared), {offset});
    return zeros[i] == b.Bool(false) ? b(Op::kINe, word, b.Word(0)) : word;
  });
}

// Under the Vulkan memory model, each load says so itself.
bool AsksForCoherence(const Spirv& load) {
  using spv::MemoryAccessMask;
  const auto wanted =
      static_cast<uint32_t>(MemoryAccessMask::Volatile | MemoryAccessMask::MakePointerVisible);
  return load.op == Spv::OpLoad && load.operands.size() > 1 && (load.operands[1] & wanted) != 0;
}

void LoadBuffer(Lowering& l, const Spirv& load, const Pointer& pointer) {
  Builder& b = l.b;
  b.function().resources[pointer.descriptor.resource].coherent |= AsksForCoherence(load);
  const Value offset = DynamicOffset(b, pointer);
  Value* out = l.Define(load).data();
  auto visit = [&](uint32_t at, uint32_t words) {
    const Value tuple = b.Emit(BufferAccess(b.function(), Op::kLoadBuffer, pointer, at, words),
                               {pointer.descriptor.index, offset});
    for (uint32_t i = 0; i < words; ++i) *out++ = b.Extract(tuple, i);
  };
  ForEachRun(l.module, pointer, visit);
}

void LowerLoad(Lowering& l, const Spirv& load) {
  Pointer pointer = l.pointer(load.operands[0]);
  const auto select = [&](auto read) {
    l.DefineEach(load, [&](uint32_t i) { return SelectWord(l.b, pointer, i, read); });
  };
  switch (pointer.space) {
    case Space::kSlots:
      select([&](uint32_t word) { return l.variables.Get(pointer.base + word); });
      break;
    case Space::kInput:
      select([&](uint32_t word) { return ReadInput(l, load, pointer.variable, word); });
      break;
    case Space::kPrivate:
    case Space::kShared: LoadWords(l, load, pointer); break;
    case Space::kBuffer: LoadBuffer(l, load, pointer); break;
    case Space::kDescriptor:
      if (pointer.descriptor.index == kNoValue) ThrowUnsupported(load, "a copy of a sampler array");
      pointer.non_uniform |= l.module.decorations(load.result).non_uniform;
      l.SetPointer(load.result, pointer);
      break;
  }
}

void StoreSlots(Lowering& l, const Pointer& pointer, Words words) {
  Builder& b = l.b;
  for (uint32_t element = 0; element <= pointer.last_index; ++element) {
    const Value chosen =
        pointer.index == kNoValue ? kNoValue : b(Op::kIEq, pointer.index, b.Word(element));
    Slot slot = pointer.base + pointer.offset + element * pointer.stride;
    for (const Value word : words) {
      const Value old = l.variables.Get(slot);
      if (slot < l.output_written.size()) l.output_written[slot] = true;
      if (b.function()[old].type == b.function()[word].type) {
        l.variables.Set(slot, chosen == kNoValue ? word : b(Op::kSelect, chosen, word, old));
      }
      ++slot;
    }
  }
}

void StoreWords(Builder& b, const Pointer& pointer, Words words) {
  const Value offset = DynamicOffset(b, pointer);
  for (uint32_t i = 0; i < words.size(); ++i) {
    const bool is_bool = b.function()[words[i]].type == Type::kBool;
    b.Emit(WordAccess(pointer, i, Op::kStorePrivate, Op::kStoreShared),
           {offset, is_bool ? b(Op::kSelect, words[i], b.Word(1), b.Word(0)) : words[i]});
  }
}

void StoreBuffer(Lowering& l, const Spirv& store, const Pointer& pointer, Words words) {
  Builder& b = l.b;
  b.function().resources[pointer.descriptor.resource].written = true;
  std::array<Value, 6> operands = {pointer.descriptor.index, DynamicOffset(b, pointer)};
  size_t done = 0;
  auto visit = [&](uint32_t at, uint32_t count) {
    Instruction access = BufferAccess(b.function(), Op::kStoreBuffer, pointer, at, count);
    access.probed = done == 0;
    access.site = l.Site(store);
    std::ranges::copy(words.subspan(done, count), operands.begin() + 2);
    b.Emit(access, std::span(operands).first(count + 2));
    done += count;
  };
  ForEachRun(l.module, pointer, visit);
}

void LowerAtomic(Lowering& l, const Spirv& instruction, Atomic atomic) {
  Builder& b = l.b;
  const Pointer pointer = l.pointer(instruction.operands[0]);
  const bool compares = atomic == Atomic::kCompareExchange;
  if (l.module.type(instruction.type).scalar == shader::Scalar::kFloat) {
    ThrowUnsupported(instruction, "atomics on floats");
  }
  Value data = l.Scalar(instruction.operands[compares ? 4 : 3]);
  if (instruction.op == Spv::OpAtomicISub) data = b(Op::kISub, b.Word(0), data);
  const std::array<Value, 4> operands = {pointer.descriptor.index, DynamicOffset(b, pointer), data,
                                         compares ? l.Scalar(instruction.operands[5]) : kNoValue};
  Words used = std::span(operands).first(compares ? 4 : 3);
  Instruction access;
  if (pointer.space == Space::kBuffer) {
    b.function().resources[pointer.descriptor.resource].written = true;
    access = BufferAccess(b.function(), Op::kAtomicBuffer, pointer, pointer.offset, 1);
    access.probed = true;
    access.site = l.Site(instruction);
  } else if (pointer.space == Space::kShared) {
    access = WordAccess(pointer, 0, Op::kNone, Op::kAtomicShared);
    used = used.subspan(1);
  } else {
    ThrowUnsupported(instruction, "atomics outside buffers and shared memory");
  }
  access.atomic = atomic;
  l.Define(instruction)[0] = b.Emit(access, used);
}

void LowerArrayLength(Lowering& l, const Spirv& instruction) {
  Builder& b = l.b;
  const Pointer block = l.pointer(instruction.operands[0]);
  const shader::Member& array = l.module.type(block.type).members[instruction.operands[1]];
  const Value size = b.Emit({.op = Op::kBufferSize,
                             .non_uniform = block.non_uniform,
                             .resource = block.descriptor.resource},
                            {block.descriptor.index});
  const Value start = b.Word(array.decorations.offset);
  l.Define(instruction)[0] = b(Op::kUDiv, b(Op::kISub, b(Op::kUMax, size, start), start),
                               b.Word(l.module.type(array.type).array_stride));
}

void EmitFence(Lowering& l, Id semantics) {
  using spv::MemorySemanticsMask;
  const uint32_t mask = l.module.constant(semantics)[0];
  uint32_t bits = 0;
  if ((mask & static_cast<uint32_t>(MemorySemanticsMask::UniformMemory)) != 0) {
    bits |= kFenceBuffers;
  }
  if ((mask & static_cast<uint32_t>(MemorySemanticsMask::WorkgroupMemory)) != 0 &&
      l.module.stage() == shader::Stage::kCompute) {
    bits |= kFenceShared;
  }
  if (bits != 0) l.b.Emit({.op = Op::kFence, .literal = bits}, {});
}

// A load or store of one word is atomic already. It only has to be coherent and in order.
void LowerAtomicAccess(Lowering& l, const Spirv& instruction) {
  const Pointer pointer = l.pointer(instruction.operands[0]);
  if (pointer.space == Space::kBuffer) {
    l.b.function().resources[pointer.descriptor.resource].coherent = true;
  }
  if (instruction.op == Spv::OpAtomicLoad) LowerLoad(l, instruction);
  EmitFence(l, instruction.operands[2]);
  if (instruction.op == Spv::OpAtomicStore) {
    Store(l, instruction, pointer, l.Get(instruction.operands[3]));
  }
}

std::optional<Atomic> AtomicOf(Spv op) {
  switch (op) {
    case Spv::OpAtomicISub:
    case Spv::OpAtomicIAdd: return Atomic::kAdd;
    case Spv::OpAtomicSMin: return Atomic::kSMin;
    case Spv::OpAtomicUMin: return Atomic::kUMin;
    case Spv::OpAtomicSMax: return Atomic::kSMax;
    case Spv::OpAtomicUMax: return Atomic::kUMax;
    case Spv::OpAtomicAnd: return Atomic::kAnd;
    case Spv::OpAtomicOr: return Atomic::kOr;
    case Spv::OpAtomicXor: return Atomic::kXor;
    case Spv::OpAtomicExchange: return Atomic::kExchange;
    case Spv::OpAtomicCompareExchange: return Atomic::kCompareExchange;
    default: return std::nullopt;
  }
}

}  // namespace

Id RootOf(const shader::Module& module, Id pointer) {
  while (IsAccessChain(module.definition(pointer).op) ||
         module.definition(pointer).op == Spv::OpCopyObject) {
    pointer = module.definition(pointer).operands[0];
  }
  return pointer;
}

void ChooseVariablesForMemory(Lowering& l) {
  const shader::Module& module = l.module;
  l.in_memory.resize(module.bound());
  std::vector<const Spirv*> calls;
  for (const Spirv& instruction : module.instructions()) {
    if (instruction.op == Spv::OpFunctionCall) calls.push_back(&instruction);
    if (IsAccessChain(instruction.op) && IndexesLargeArray(module, instruction)) {
      l.in_memory[RootOf(module, instruction.result)] = true;
    }
  }
  for (const Spirv* call : calls) {
    const auto parameters = module.function(call->operands[0]).parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (l.in_memory[parameters[i].result]) l.in_memory[call->operands[i + 1]] = true;
    }
  }
}

void DeclareVariable(Lowering& l, const Spirv& variable) {
  Function& function = l.b.function();
  const shader::Type& type = l.module.type(variable.type);
  const uint32_t words = l.module.type(type.element).words;
  Pointer pointer{.variable = variable.result, .type = type.element};
  if (type.storage == spv::StorageClass::Workgroup) {
    pointer.space = Space::kShared;
    pointer.base = function.shared_bytes / 4;
    function.shared_bytes += words * 4;
  } else if (type.storage != spv::StorageClass::Output &&
             (l.in_memory[variable.result] || words > kMaxSlotWords)) {
    // Calls cannot recurse, so every inlined copy of a function can use the same array.
    if (l.pointer(variable.result).space == Space::kPrivate) {
      pointer = l.pointer(variable.result);
    } else {
      pointer.space = Space::kPrivate;
      pointer.base = function.arrays.size();
      function.arrays.push_back(words);
    }
  } else {
    pointer.base = l.DeclareSlots(l.Zeros(type.element));
  }
  l.SetPointer(variable.result, pointer);
  if (variable.operands.size() < 2) return;
  if (pointer.space == Space::kShared) ThrowUnsupported(variable, "initialised shared memory");
  Store(l, variable, pointer, l.Get(variable.operands[1]));
}

void Store(Lowering& l, const Spirv& instruction, const Pointer& pointer, Words words) {
  switch (pointer.space) {
    case Space::kSlots: StoreSlots(l, pointer, words); break;
    case Space::kPrivate:
    case Space::kShared: StoreWords(l.b, pointer, words); break;
    case Space::kBuffer: StoreBuffer(l, instruction, pointer, words); break;
    case Space::kInput:
    case Space::kDescriptor: ThrowUnsupported(instruction, "a store to a read-only variable");
  }
}

bool LowerMemory(Lowering& l, const Spirv& instruction) {
  const std::span<const uint32_t> operands = instruction.operands;
  switch (instruction.op) {
    case Spv::OpVariable: DeclareVariable(l, instruction); return true;
    case Spv::OpAccessChain:
    case Spv::OpInBoundsAccessChain: LowerAccessChain(l, instruction); return true;
    case Spv::OpLoad: LowerLoad(l, instruction); return true;
    case Spv::OpStore:
      if (l.module.type_of(operands[1]).kind >= TypeKind::kPointer) {
        ThrowUnsupported(instruction, "samplers in variables");
      }
      Store(l, instruction, l.pointer(operands[0]), l.Get(operands[1]));
      return true;
    case Spv::OpCopyObject:
    case Spv::OpCopyLogical:
    case Spv::OpImage:
      if (l.module.type(instruction.type).kind < TypeKind::kPointer) {
        l.Alias(instruction.result, l.Get(operands[0]));
      } else {
        Pointer copy = l.pointer(operands[0]);
        copy.non_uniform |= l.module.decorations(instruction.result).non_uniform;
        l.SetPointer(instruction.result, copy);
      }
      return true;
    case Spv::OpArrayLength: LowerArrayLength(l, instruction); return true;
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
  LowerAtomic(l, instruction, *atomic);
  EmitFence(l, operands[2]);
  return true;
}

}  // namespace wavediff::backend::ir

// Variables, pointers, loads and stores.
#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>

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
  const uint32_t scalar = type.scalar_bytes();
  if (type.kind == TypeKind::kMatrix) return pointer.row_major ? scalar : pointer.matrix_stride;
  if (type.kind == TypeKind::kVector) return pointer.row_major ? pointer.matrix_stride : scalar;
  return type.array_stride;
}

void LowerAccessChain(Lowering& l, const Spirv& chain) {
  Pointer pointer = PointerOf(l, chain.operands[0]);
  const bool steps = chain.op == Spv::OpPtrAccessChain;
  if (steps && pointer.address == kNoValue) ThrowUnsupported(chain, "variable pointers");
  if (steps) {
    const Value stride = l.b.Word(l.module.type_of(chain.operands[0]).array_stride);
    const Value step = l.b(Op::kIMul, l.b.Resize(l.Scalar(chain.operands[1]), 64, false), stride);
    pointer.address = l.b(Op::kIAdd, pointer.address, step);
  }
  for (const Id index : chain.operands.subspan(steps ? 2 : 1)) {
    const shader::Type& type = l.module.type(pointer.type);
    if (type.kind == TypeKind::kStruct) {
      EnterMember(pointer, type.members[l.module.constant(index)[0]]);
      continue;
    }
    const Value value = l.Index(index);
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
  if (pointer.address == kNoValue) return;
  const std::vector<Value> words = AddressOperands(l, pointer);
  const Value address = l.b.Make({64, words[1], words[0]});
  l.DefineScalars(chain,
                  [&](uint32_t) { return l.b(Op::kIAdd, address, l.b.Word(pointer.offset)); });
}

// Up to four words of a buffer, or one narrow scalar.
struct Piece {
  Pointer pointer;
  uint32_t bits = 32;  // Of each of its words.
  uint32_t words = 1;
  uint32_t scalar_bits = 32;
};

uint32_t AlignmentOf(const Pointer& pointer) {
  return 1 << std::countr_zero(pointer.offset | pointer.stride | 16);
}

// Narrow vectors go as words where they fill some. A reference may have any alignment.
void ForEachPiece(const shader::Module& module, const Pointer& pointer, const auto& visit) {
  const shader::Type& type = module.type(pointer.type);
  if (type.kind == TypeKind::kScalar || type.kind == TypeKind::kAddress ||
      (type.kind == TypeKind::kVector && !pointer.row_major)) {
    uint32_t bytes = type.scalars() * type.scalar_bytes();
    const bool fills_words =
        bytes % 4 == 0 && AlignmentOf(pointer) >= 4 && pointer.address == kNoValue;
    Piece piece{pointer, type.bits >= 32 || fills_words ? 32U : type.bits, 1, type.bits};
    while (bytes != 0) {
      if (piece.bits == 32) piece.words = std::min(bytes / 4, 4U);
      visit(piece);
      piece.pointer.offset += piece.words * piece.bits / 8;
      bytes -= piece.words * piece.bits / 8;
    }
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
    ForEachPiece(module, inner, visit);
  }
}

Instruction PieceAccess(Lowering& l, const Spirv& instruction, Op op, const Piece& piece) {
  Instruction access = MemoryAccess(l, instruction, op, piece.pointer);
  access.words = piece.words;
  access.bits = piece.bits;
  return access;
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

Words LoadWords(Lowering& l, Id type, const Pointer& pointer) {
  Builder& b = l.b;
  const Value offset = DynamicOffset(b, pointer);
  const Words zeros = l.Zeros(type);
  const std::span<Value> words = l.Allocate(zeros.size());
  for (uint32_t i = 0; i < words.size(); ++i) {
    const Value word = b.Emit(WordAccess(pointer, i, Op::kLoadPrivate, Op::kLoadShared), {offset});
    words[i] = zeros[i] == b.Bool(false) ? b(Op::kINe, word, b.Word(0)) : word;
  }
  return words;
}

// Under the Vulkan memory model, each load says so itself.
bool AsksForCoherence(const Spirv& load) {
  using spv::MemoryAccessMask;
  const auto wanted =
      static_cast<uint32_t>(MemoryAccessMask::Volatile | MemoryAccessMask::MakePointerVisible);
  return load.op == Spv::OpLoad && load.operands.size() > 1 && (load.operands[1] & wanted) != 0;
}

Words LoadBuffer(Lowering& l, const Spirv& load, const Pointer& pointer) {
  Builder& b = l.b;
  b.function().resources[pointer.descriptor.resource].coherent |= AsksForCoherence(load);
  const std::vector<Value> address = AddressOperands(l, pointer);
  const std::span<Value> words = l.Allocate(l.module.type(pointer.type).words);
  auto out = words.begin();
  ForEachPiece(l.module, pointer, [&](const Piece& piece) {
    const Value tuple = b.Emit(PieceAccess(l, load, Op::kLoadBuffer, piece), address);
    const std::span<Value> loaded = l.Allocate(piece.words);
    for (uint32_t i = 0; i < piece.words; ++i) loaded[i] = b.Extract(tuple, i);
    out = std::ranges::copy(Repack(l, loaded, piece.bits, piece.scalar_bits), out).out;
  });
  return words;
}

void LowerLoad(Lowering& l, const Spirv& load) {
  Pointer pointer = PointerOf(l, load.operands[0]);
  if (pointer.space != Space::kDescriptor) return l.Alias(load.result, Load(l, load, pointer));
  if (pointer.descriptor.index == kNoValue) ThrowUnsupported(load, "a copy of a sampler array");
  pointer.non_uniform |= l.module.decorations(load.result).non_uniform;
  l.SetPointer(load.result, pointer);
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
  const std::vector<Value> address = AddressOperands(l, pointer);
  bool is_first = true;
  ForEachPiece(l.module, pointer, [&](const Piece& piece) {
    Instruction access = PieceAccess(l, store, Op::kStoreBuffer, piece);
    access.probed = std::exchange(is_first, false);
    const uint32_t count = piece.words * piece.bits / std::min(piece.scalar_bits, 32U);
    const Words data = Repack(l, words.first(count), piece.scalar_bits, piece.bits);
    std::vector<Value> operands = address;
    operands.insert(operands.end(), data.begin(), data.end());
    l.b.Emit(access, operands);
    words = words.subspan(count);
  });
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

}  // namespace

Pointer PointerOf(Lowering& l, Id id) {
  const shader::Type& type = l.module.type_of(id);
  const Spv op = l.module.definition(id).op;
  if (type.kind != TypeKind::kAddress || IsAccessChain(op) || op == Spv::OpPtrAccessChain)
    return l.pointer(id);
  return {.space = Space::kBuffer,
          .type = type.element,
          .address = l.Scalar(id),
          .descriptor = {l.addressed, l.b.Word(0)}};
}

std::vector<Value> AddressOperands(Lowering& l, const Pointer& pointer) {
  const Value offset = DynamicOffset(l.b, pointer);
  if (pointer.space != Space::kBuffer) return {offset};
  if (pointer.address == kNoValue) return {pointer.descriptor.index, offset};
  Value address = pointer.address;
  if (pointer.index != kNoValue)
    address = l.b(Op::kIAdd, address, l.b.Convert(Op::kUResize, offset, 64));
  return {l.b.Open(address).high, l.b.Open(address).low};
}

Instruction MemoryAccess(Lowering& l, const Spirv& instruction, Op op, const Pointer& pointer) {
  if (pointer.space == Space::kShared) return WordAccess(pointer, 0, Op::kNone, op);
  Function& function = l.b.function();
  function.resources[pointer.descriptor.resource].written |= op != Op::kLoadBuffer;
  return {.op = op,
          .alignment = static_cast<uint8_t>(AlignmentOf(pointer)),
          .non_uniform = pointer.address != kNoValue ||
                         (pointer.non_uniform && !function.constant(pointer.descriptor.index)),
          .resource = pointer.descriptor.resource,
          .literal = pointer.offset,
          .site = l.Site(instruction)};
}

Words Load(Lowering& l, const Spirv& instruction, const Pointer& pointer) {
  if (pointer.space == Space::kBuffer) return LoadBuffer(l, instruction, pointer);
  if (pointer.space > Space::kInput) return LoadWords(l, pointer.type, pointer);
  const std::span<Value> words = l.Allocate(l.module.type(pointer.type).words);
  for (uint32_t i = 0; i < words.size(); ++i) {
    words[i] = SelectWord(l.b, pointer, i, [&](uint32_t word) {
      return pointer.space == Space::kSlots ? l.variables.Get(pointer.base + word)
                                            : ReadInput(l, instruction, pointer.variable, word);
    });
  }
  return words;
}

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
    if (l.module.type(type.element).bits == 64) function.shared_bytes += function.shared_bytes % 8;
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
  if (variable.operands.size() < 2 || pointer.space == Space::kShared) return;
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
    case Spv::OpPtrAccessChain:
    case Spv::OpInBoundsAccessChain: LowerAccessChain(l, instruction); return true;
    case Spv::OpLoad: LowerLoad(l, instruction); return true;
    case Spv::OpStore:
      if (l.module.type_of(operands[1]).kind >= TypeKind::kPointer) {
        ThrowUnsupported(instruction, "samplers in variables");
      }
      Store(l, instruction, PointerOf(l, operands[0]), l.Get(operands[1]));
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
    default: return LowerSynchronization(l, instruction);
  }
}

}  // namespace wavediff::backend::ir

// Pointers, loads, stores, atomics and barriers.
#include <algorithm>

#include "base/errors.h"
#include "oracle/reference/translator.h"

namespace wavediff::oracle::reference {
namespace {

using shader::Type;
using shader::TypeKind;

// No offset into a runtime array gets this far, so sums of offsets cannot overflow.
constexpr uint32_t kMaxBufferBytes = 1 << 28;

std::optional<Opcode> AtomicOperation(spv::Op op) {
  switch (op) {
    case spv::Op::OpAtomicFAddEXT: return Opcode::kAdd;
    case spv::Op::OpAtomicFMinEXT: return Opcode::kMin;
    case spv::Op::OpAtomicFMaxEXT: return Opcode::kMax;
    case spv::Op::OpAtomicIIncrement:
    case spv::Op::OpAtomicIAdd: return Opcode::kIAdd;
    case spv::Op::OpAtomicIDecrement:
    case spv::Op::OpAtomicISub: return Opcode::kISubtract;
    case spv::Op::OpAtomicSMin: return Opcode::kSMin;
    case spv::Op::OpAtomicUMin: return Opcode::kUMin;
    case spv::Op::OpAtomicSMax: return Opcode::kSMax;
    case spv::Op::OpAtomicUMax: return Opcode::kUMax;
    case spv::Op::OpAtomicAnd: return Opcode::kAnd;
    case spv::Op::OpAtomicOr: return Opcode::kOr;
    case spv::Op::OpAtomicXor: return Opcode::kXor;
    case spv::Op::OpAtomicExchange: return Opcode::kCopy;
    case spv::Op::OpAtomicCompareExchange: return Opcode::kSelect;
    default: return std::nullopt;
  }
}

}  // namespace

void Translator::Bind(Id id, Pointer pointer) {
  meanings_[id].pointer = meanings_[id].sampler = pointers_.size();
  pointers_.push_back(pointer);
}

Translator::Pointer Translator::NewPointer(Id variable, Home home, uint32_t start) {
  const Reg zero = builder_.Int(0);
  return {.home = home,
          .type = module_.type_of(variable).element,
          .start = start,
          .offset = zero,
          .element = zero};
}

Translator::Pointer Translator::AtAddress(Regs address, Id pointee) {
  const std::vector<shader::Resource>& resources = module_.interface().resources;
  const auto part = [&](int n, uint32_t count) {
    const Reg first = builder_.Int(static_cast<uint32_t>(shader::kFirstBufferAddress >> 32 * n));
    return builder_.Emit(Opcode::kIndex, {math_.Apply(Opcode::kISubtract, address[n], first)},
                         {count, 1});
  };
  return {.home = Home::kMemory,
          .type = pointee,
          .offset = part(0, kMaxBufferBytes),
          .element = part(1, resources.back().count),
          .laid_out = true,
          .access = {.resource = static_cast<uint32_t>(resources.size() - 1),
                     .max_offset = kMaxBufferBytes}};
}

Translator::Pointer Translator::PointerOf(Id id) {
  const Type& type = module_.type_of(id);
  const spv::Op op = module_.definition(id).op;
  const bool is_chain = op == spv::Op::OpAccessChain || op == spv::Op::OpInBoundsAccessChain;
  if (type.kind == TypeKind::kAddress && !is_chain) return AtAddress(Words(id), type.element);
  return pointers_[meanings_[id].pointer];
}

void Translator::DeclareVariable(const Instruction& variable) {
  const Type& type = module_.type(module_.type(variable.type).element);
  const Pointer pointer =
      NewPointer(variable.result, Home::kVariable, builder_.NewVariables(type.words));
  Bind(variable.result, pointer);
  if (variable.operands.size() > 1) Store(pointer, Operand(variable, 1));
}

void Translator::StepIntoMember(Pointer& pointer, uint32_t index) const {
  const shader::Member& member = module_.type(pointer.type).members[index];
  const shader::Decorations& layout = member.decorations;
  pointer.type = member.type;
  pointer.start += pointer.laid_out ? layout.offset
                                    : member.first_word * (pointer.home == Home::kMemory ? 4 : 1);
  pointer.row_major = pointer.laid_out && layout.row_major;
  pointer.matrix_stride = layout.matrix_stride;
  pointer.access.coherent = pointer.access.coherent || layout.coherent;
}

// Between the elements, columns or components of what it points to.
uint32_t Translator::StrideOf(const Pointer& pointer) const {
  const Type& type = module_.type(pointer.type);
  if (!pointer.laid_out)
    return module_.type(type.element).words * (pointer.home == Home::kMemory ? 4 : 1);
  const bool transposed = pointer.row_major && pointer.matrix_stride != 0;
  switch (type.kind) {
    case TypeKind::kMatrix: return transposed ? type.scalar_bytes() : pointer.matrix_stride;
    case TypeKind::kVector: return transposed ? pointer.matrix_stride : type.scalar_bytes();
    default: return type.array_stride;
  }
}

void Translator::StepIntoElement(Pointer& pointer, Reg index) {
  const Type& type = module_.type(pointer.type);
  const uint32_t stride = std::max(StrideOf(pointer), 1U);
  const uint32_t count =
      type.kind == TypeKind::kRuntimeArray ? std::max(kMaxBufferBytes / stride, 1U) : type.count;
  pointer.type = type.element;
  if (builder_.IsConstant(index) && builder_.ConstantBits(index) < count) {
    pointer.start += builder_.ConstantBits(index) * stride;
    return;
  }
  const Reg offset = builder_.Emit(Opcode::kIndex, {index}, {count, stride});
  pointer.offset = builder_.IsConstant(pointer.offset)
                       ? offset
                       : math_.Apply(Opcode::kIAdd, pointer.offset, offset);
  pointer.access.max_offset += (count - 1) * stride;
}

void Translator::TranslateAccessChain(const Instruction& chain) {
  Pointer pointer = PointerOf(chain.operands[0]);
  for (const Id id : chain.operands.subspan(1)) {
    if (module_.type(pointer.type).kind == TypeKind::kStruct) {
      StepIntoMember(pointer, module_.constant(id)[0]);
      continue;
    }
    Reg index = Index(id);
    if (!pointer.before_element) {
      StepIntoElement(pointer, index);
      continue;
    }
    const shader::Resource& resource = module_.interface().resources[pointer.access.resource];
    if (!builder_.IsConstant(index) || builder_.ConstantBits(index) >= resource.count) {
      if (!module_.decorations(id).non_uniform) index = math_.Apply(Opcode::kIsUniform, index);
      index = builder_.Emit(Opcode::kIndex, {index}, {resource.count, 1});
    }
    pointer.element = index;
    pointer.before_element = false;
    pointer.type = resource.type;
  }
  Bind(chain.result, pointer);
  if (module_.type(chain.type).kind != TypeKind::kAddress) return;
  const std::array first = {static_cast<uint32_t>(shader::kFirstBufferAddress) + pointer.start,
                            static_cast<uint32_t>(shader::kFirstBufferAddress >> 32)};
  meanings_[chain.result].words = math_.Each(2, [&](size_t n) {
    return math_.Apply(Opcode::kIAdd, n == 0 ? pointer.offset : pointer.element,
                       builder_.Int(first[n]));
  });
}

// A pointer to each word within what `pointer` points to.
void Translator::ListWords(const Pointer& pointer, std::vector<Pointer>& words) const {
  const Type& type = module_.type(pointer.type);
  if (type.kind == TypeKind::kScalar || type.kind == TypeKind::kAddress) {
    for (uint32_t n = 0; n < type.words; ++n) {
      Pointer& word = words.emplace_back(pointer);
      word.start += 4 * n;
      word.access.is_float = type.scalar == shader::Scalar::kFloat && n + 1 == type.words;
      word.access.is_of_double = type.bits == 64;
      if (pointer.laid_out) word.access.bytes = std::min(type.scalar_bytes(), 4U);
    }
    return;
  }
  for (uint32_t n = 0; n < type.count; ++n) {
    Pointer part = pointer;
    if (type.kind == TypeKind::kStruct) {
      StepIntoMember(part, n);
    } else {
      part.start += n * StrideOf(pointer);
      part.type = type.element;
    }
    ListWords(part, words);
  }
}

Regs Translator::EmitAccess(Opcode code, const Pointer& word, Regs operands) {
  Access access = word.access;
  access.constant_address = builder_.IsConstant(word.element) && builder_.IsConstant(word.offset);
  if (access.space == Space::kBuffer && (code == Opcode::kStore || code == Opcode::kAtomic)) {
    program_.written_resources[access.resource] = true;
  }
  if (access.space != Space::kShared) {
    uint8_t& least = program_.least_bytes[access.resource];
    least = std::min(least, access.bytes);
  }
  const Immediates immediates = {word.start, static_cast<uint32_t>(program_.accesses.size())};
  program_.accesses.push_back(access);
  const std::array address = {word.element, word.offset};
  return builder_.EmitMany(code, code == Opcode::kStore ? 0 : (access.bytes + 3) / 4,
                           math_.Concatenate(address, operands), immediates);
}

// For a store or an atomic, which is one event even if it lands outside its image.
void Translator::Within(const Pointer& pointer, const std::function<void()>& emit) {
  if (pointer.access.space == Space::kBuffer) builder_.EmitEffect(Opcode::kSideEffect, {});
  if (!pointer.in_image) return emit();
  builder_.EmitEffect(Opcode::kLeaveIf, {*pointer.in_image}, {builder_.OpenRegion(), 0, false});
  emit();
  builder_.CloseRegion();
}

// The words at the pointer's offset among `candidates`, which begin at its constant word.
Regs Translator::Choose(const Pointer& pointer, Regs candidates) {
  if (builder_.IsConstant(pointer.offset)) return candidates;
  Pointer copy = pointer;
  copy.home = Home::kVariable;
  copy.start = builder_.NewVariables(candidates.size());
  for (size_t n = 0; n < candidates.size(); ++n) builder_.Write(copy.start + n, candidates[n]);
  const Regs chosen = Load(copy);
  builder_.ReleaseVariables(copy.start);
  return chosen;
}

Regs Translator::Load(const Pointer& pointer) {
  const uint32_t count = module_.type(pointer.type).words;
  switch (pointer.home) {
    case Home::kVariable:
      return math_.Each(count, [&](uint32_t n) {
        if (builder_.IsConstant(pointer.offset)) return builder_.Read(pointer.start + n);
        return builder_.Emit(Opcode::kLoadIndexed, {pointer.offset}, {pointer.start + n});
      });
    case Home::kInput:
      return Choose(pointer, math_.Each(count + pointer.access.max_offset, [&](size_t n) {
        return inputs_[pointer.start + n].value;
      }));
    case Home::kHelperFlag: return math_.One(builder_.Emit(Opcode::kIsHelper, {}, {.flag = true}));
    case Home::kMemory:
    case Home::kDescriptor: break;
  }
  std::vector<Pointer> words;
  words.reserve(count);
  ListWords(pointer, words);
  return math_.Each(count, [&](size_t n) {
    const Reg word = EmitAccess(Opcode::kLoad, words[n], {})[0];
    return pointer.in_image ? math_.Require(word, *pointer.in_image) : word;
  });
}

void Translator::Store(const Pointer& pointer, Regs value) {
  if (pointer.home == Home::kVariable) {
    for (uint32_t n = 0; n < value.size(); ++n) {
      if (builder_.IsConstant(pointer.offset)) {
        builder_.Write(pointer.start + n, value[n]);
      } else {
        builder_.WriteIndexed(pointer.start + n, pointer.offset, pointer.access.max_offset,
                              value[n]);
      }
    }
    return;
  }
  if (pointer.home != Home::kMemory || pointer.access.space == Space::kPushConstants) {
    throw base::Unsupported("a store to an input or a push constant");
  }
  std::vector<Pointer> words;
  words.reserve(value.size());
  ListWords(pointer, words);
  Within(pointer, [&] {
    for (size_t n = 0; n < words.size(); ++n)
      EmitAccess(Opcode::kStore, words[n], value.subspan(n, 1));
  });
}

void Translator::TranslateAtomic(const Instruction& instruction, Opcode code) {
  Pointer pointer = PointerOf(instruction.operands[0]);
  const Type& type = module_.type(instruction.type);
  pointer.access.is_float = type.scalar == shader::Scalar::kFloat;
  if (pointer.home != Home::kMemory || pointer.access.space == Space::kPushConstants)
    throw base::Unsupported("atomics outside buffers, images and shared memory", instruction.line);
  if (type.bits < 32 || (pointer.access.is_float && type.bits != 32))
    throw base::Unsupported("atomics on narrow integers, halves or doubles", instruction.line);
  const size_t data = code == Opcode::kSelect ? 4 : 3;
  const Reg one = sizes_.ResizeInteger(builder_.Int(1), type.bits, false);
  Reg operand = data < instruction.operands.size() ? ScalarsOf(instruction, data)[0] : one;
  if (code == Opcode::kISubtract) {
    operand = math_.Apply(code, builder_.Int(0), operand);
    code = Opcode::kIAdd;
  }
  Regs operands = sizes_.Words(math_.One(operand), type);
  if (code == Opcode::kSelect) operands = math_.Concatenate(operands, Operand(instruction, 5));
  pointer.access.atomic = code;
  pointer.access.bytes = type.scalar_bytes();
  Regs& old = meanings_[instruction.result].words;
  Within(pointer, [&] { old = EmitAccess(Opcode::kAtomic, pointer, operands); });
  if (pointer.in_image) old = math_.One(math_.Require(old[0], *pointer.in_image));
}

void Translator::TranslateArrayLength(const Instruction& instruction) {
  Pointer pointer = PointerOf(instruction.operands[0]);
  StepIntoMember(pointer, instruction.operands[1]);
  const Reg start = builder_.Int(pointer.start);
  const Reg size = EmitAccess(Opcode::kBufferSize, pointer, {})[0];
  const Reg bytes = math_.Apply(Opcode::kISubtract, math_.Apply(Opcode::kUMax, size, start), start);
  const Reg length = math_.Apply(Opcode::kUDivide, bytes, builder_.Int(StrideOf(pointer)));
  meanings_[instruction.result].words =
      math_.One(math_.Require(length, math_.Not(math_.Apply(Opcode::kULess, size, start))));
}

// The last operand is the memory semantics, and a control barrier's first is its scope.
void Translator::TranslateBarrier(const Instruction& instruction) {
  const uint32_t semantics = module_.constant(instruction.operands.back())[0];
  const auto memory_scope =
      static_cast<spv::Scope>(module_.constant(instruction.operands.last(2)[0])[0]);
  if ((semantics & static_cast<uint32_t>(spv::MemorySemanticsMask::UniformMemory)) != 0 &&
      memory_scope != spv::Scope::Subgroup && memory_scope != spv::Scope::Invocation) {
    builder_.EmitEffect(Opcode::kBufferFence, {});
  }
  if (instruction.op == spv::Op::OpMemoryBarrier) return;
  if (static_cast<spv::Scope>(module_.constant(instruction.operands[0])[0]) ==
      spv::Scope::Subgroup) {
    if (semantics != 0) builder_.EmitEffect(Opcode::kSubgroupBarrier, {});
    return;
  }
  builder_.EmitEffect(Opcode::kBarrier, {});
  program_.has_barrier = true;
}

bool Translator::TranslateMemory(const Instruction& instruction) {
  const auto first = [&]() -> const Meaning& { return meanings_[instruction.operands[0]]; };
  const auto target = [&] { return PointerOf(instruction.operands[0]); };
  Meaning& result = meanings_[instruction.result];
  switch (instruction.op) {
    case spv::Op::OpVariable: DeclareVariable(instruction); return true;
    case spv::Op::OpAccessChain:
    case spv::Op::OpInBoundsAccessChain: TranslateAccessChain(instruction); return true;
    case spv::Op::OpLoad:
    case spv::Op::OpAtomicLoad:
      if (module_.type(instruction.type).kind > TypeKind::kPointer ||
          (pointers_[first().pointer].home == Home::kDescriptor &&
           module_.type_of(instruction.operands[0]).kind == TypeKind::kPointer)) {
        result = first();
      } else {
        result.words = Load(target());
      }
      return true;
    case spv::Op::OpStore: Store(target(), Operand(instruction, 1)); return true;
    case spv::Op::OpAtomicStore: Store(target(), Operand(instruction, 3)); return true;
    case spv::Op::OpCopyObject:
      if (module_.type(instruction.type).kind < TypeKind::kPointer) return false;
      result = first();
      return true;
    case spv::Op::OpImage: result = first(); return true;
    case spv::Op::OpSampledImage:
      result.pointer = first().pointer;
      result.sampler = meanings_[instruction.operands[1]].sampler;
      return true;
    case spv::Op::OpArrayLength: TranslateArrayLength(instruction); return true;
    case spv::Op::OpControlBarrier:
    case spv::Op::OpMemoryBarrier: TranslateBarrier(instruction); return true;
    default: break;
  }
  const std::optional<Opcode> atomic = AtomicOperation(instruction.op);
  if (atomic) TranslateAtomic(instruction, *atomic);
  return atomic.has_value();
}

}  // namespace wavediff::oracle::reference

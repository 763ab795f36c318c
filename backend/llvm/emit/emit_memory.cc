// Descriptors, buffers, shared and private memory, and images.
#include <fmt/format.h>

#include <array>

#include "backend/llvm/emit/function_emitter.h"

namespace wavediff::backend::llvm {
namespace {

using ir::Op;

constexpr uint32_t kGlc = 1;
constexpr uint32_t kDlc = 4;
constexpr uint32_t kDeviceScope = 16;
constexpr uint32_t kSizeWord = 2;  // Of a buffer's descriptor.

// By ir::Atomic.
constexpr std::array kBufferAtomics = {"add", "smin", "umin", "smax", "umax",
                                       "and", "or",   "xor",  "swap", "cmpswap"};
constexpr std::array kSharedAtomics = {"add", "min", "umin", "max", "umax",
                                       "and", "or",  "xor",  "xchg"};

std::string ImageIntrinsic(const ir::Function& function, ir::Value value) {
  const auto has = [&](ir::TextureSlot slot) {
    return function.operand(value, slot) != ir::kNoValue;
  };
  const ir::Instruction& access = function[value];
  const bool is_cube = function.resources[access.resource].shape == shader::TextureShape::kCube;
  const auto name = [&](std::string_view stem, std::string_view operand_types) {
    return fmt::format("amdgcn.image.{}{}.{}.v4f32.{}", stem, has(ir::kOffsetSSlot) ? ".o" : "",
                       is_cube ? "cube" : "2d", operand_types);
  };
  switch (access.op) {
    case Op::kSample:
      return has(ir::kLodSlot) ? name("sample.b", "f32.f32") : name("sample", "f32");
    case Op::kSampleLod: return name("sample.l", "f32");
    case Op::kSampleGrad: return name("sample.d", "f32.f32");
    case Op::kGather: return name("gather4.lz", "f32");
    case Op::kFetch: return name("load.mip", "i32");
    case Op::kQuerySize: return name("getresinfo", "i32");
    default: return name("getlod", "f32");
  }
}

}  // namespace

Term FunctionEmitter::LoadConstant(std::string_view base, const Term& offset,
                                   std::string_view pointer_type, std::string_view type,
                                   bool promised_uniform) {
  const std::string_view promise = promised_uniform ? ", !amdgpu.uniform !0" : "";
  const Term bytes = w_.Emit(
      "i8 addrspace(4)*",
      fmt::format("getelementptr i8, i8 addrspace(4)* {}, {}{}", base, offset.Typed(), promise));
  const Term pointer = w_.Emit(
      pointer_type, fmt::format("bitcast {} to {}{}", bytes.Typed(), pointer_type, promise));
  return w_.Emit(type, fmt::format("load {}, {}, align {}, !invariant.load !0", type,
                                   pointer.Typed(), type.starts_with('<') ? 16 : 4));
}

// LLVM puts a waterfall loop around whatever uses a descriptor that may differ between lanes.
Term FunctionEmitter::Descriptor(uint16_t resource, ir::Value index) {
  const ir::DescriptorRange& range = context_.abi.descriptors[resource];
  const std::optional<uint32_t> known = index == ir::kNoValue ? 0 : f_.constant(index);
  UniformIndex spelling =
      known || f_[value_].non_uniform ? UniformIndex::kUnsaid : spelling_.uniform_index;
  // Metadata would follow a load that is sunk out of its loop, where the promise no longer holds.
  if (spelling == UniformIndex::kMetadata && f_.blocks[f_[value_].block].loop != ir::kNoBlock) {
    spelling = UniformIndex::kReadFirstLane;
  }
  Term offset = Int(range.first + known.value_or(0) * range.stride);
  if (!known) {
    // A lane whose index is garbage must not read outside the table.
    Term element = w_.Call(kI32, "umin.i32", {Get(index, kI32), Int(range.count - 1)});
    if (spelling == UniformIndex::kReadFirstLane) {
      element = w_.Call(kI32, "amdgcn.readfirstlane", {element});
    }
    offset = w_.Binary("add", w_.Binary("mul", element, Int(range.stride)), offset);
  }
  const bool promised = spelling == UniformIndex::kMetadata;
  if (range.kind == isa::DescriptorKind::kImage) {
    return LoadConstant("%table", offset, "<8 x i32> addrspace(4)*", "<8 x i32>", promised);
  }
  return LoadConstant("%table", offset, "<4 x i32> addrspace(4)*", "<4 x i32>", promised);
}

// With scopes, the bit that was glc is a mere hint, and even an atomic may stay in a near cache.
Term FunctionEmitter::CachePolicy(Op access, bool coherent) const {
  const isa::Chip& chip = context_.chip;
  if (chip.has_scopes) return Int(coherent || access == Op::kAtomicBuffer ? kDeviceScope : 0);
  if (!coherent || access == Op::kAtomicBuffer) return Int(0);
  return Int(access == Op::kLoadBuffer && chip.glc_stops_at_gl1 ? kGlc | kDlc : kGlc);
}

Term FunctionEmitter::Offset(size_t operand, uint32_t extra) {
  const uint32_t fixed = f_[value_].literal + extra;
  if (const auto known = f_.constant(f_.operand(value_, operand))) return Int(*known + fixed);
  return fixed == 0 ? Operand(operand) : w_.Binary("add", Operand(operand), Int(fixed));
}

void FunctionEmitter::DefineWords(const Term& vector, uint32_t first, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) words_[first + i] = w_.Element(vector, i);
}

void FunctionEmitter::EmitLoadBuffer() {
  const ir::Instruction& load = f_[value_];
  const ir::Resource& resource = f_.resources[load.resource];
  if (resource.kind == isa::DescriptorKind::kPushConstants && spelling_.push_constant_pointer &&
      f_.constant(f_.operand(value_, 1))) {
    for (uint32_t i = 0; i < load.words; ++i) {
      words_[i] =
          LoadConstant("%push_constants", Offset(1, 4 * i), "i32 addrspace(4)*", kI32, false);
    }
    return;
  }
  const Term descriptor = Descriptor(load.resource, f_.operand(value_, 0));
  // A scalar load takes its descriptor for uniform, and gets no waterfall loop. So it must not be
  // merged with one from another arm, nor be sunk out of a loop that changes its descriptor.
  const std::string_view pinned = f_.constant(f_.operand(value_, 0)) ? " nomerge" : " convergent";
  const bool scalar =
      spelling_.scalar_buffer_loads && !resource.written && !resource.coherent && !load.non_uniform;
  for (uint32_t first = 0; first < load.words;) {
    uint32_t count = spelling_.whole_vectors ? load.words - first : 1;
    if (count == 3 && (scalar || !context_.chip.has_buffer_dwordx3)) count = 2;
    const std::string_view type = VectorType(TypeOf(value_), count);
    const Term offset = Offset(1, 4 * first);
    DefineWords(
        scalar ? w_.Call(type, "amdgcn.s.buffer.load." + Mangled(type),
                         {descriptor, offset, Int(0)}, pinned)
               : w_.Call(type, "amdgcn.raw.buffer.load." + Mangled(type),
                         {descriptor, offset, Int(0), CachePolicy(load.op, resource.coherent)}),
        first, count);
    first += count;
  }
}

void FunctionEmitter::EmitStoreBuffer() {
  const ir::Instruction& store = f_[value_];
  const Term descriptor = Descriptor(store.resource, f_.operand(value_, 0));
  const Term policy = CachePolicy(store.op, f_.resources[store.resource].coherent);
  for (uint32_t first = 0; first < store.words;) {
    uint32_t count = spelling_.whole_vectors ? store.words - first : 1;
    if (count == 3 && !context_.chip.has_buffer_dwordx3) count = 2;
    std::vector<Term> words(count);
    for (uint32_t i = 0; i < count; ++i) {
      words[i] = Operand(2 + first + i, TypeOf(f_.operand(value_, 2)));
    }
    const Term data = w_.Vector(words);
    w_.Call(kVoid, "amdgcn.raw.buffer.store." + Mangled(data.type),
            {data, descriptor, Offset(1, 4 * first), Int(0), policy});
    first += count;
  }
}

Term FunctionEmitter::EmitAtomicBuffer() {
  const ir::Instruction& atomic = f_[value_];
  std::vector<Term> operands = {Operand(2)};
  if (atomic.atomic == ir::Atomic::kCompareExchange) operands.push_back(Operand(3));
  operands.insert(operands.end(), {Descriptor(atomic.resource, f_.operand(value_, 0)), Offset(1),
                                   Int(0), CachePolicy(atomic.op, true)});
  return w_.Call(kI32,
                 fmt::format("amdgcn.raw.buffer.atomic.{}.i32",
                             kBufferAtomics[static_cast<int>(atomic.atomic)]),
                 operands);
}

// Shared memory is addressed by number, as drivers do, so that shaders can share a module.
Term FunctionEmitter::WordPointer() {
  const ir::Instruction& access = f_[value_];
  if (access.op != Op::kLoadPrivate && access.op != Op::kStorePrivate) {
    return w_.Cast("inttoptr", Offset(0), "i32 addrspace(3)*");
  }
  return w_.Emit("i32 addrspace(5)*",
                 fmt::format("getelementptr inbounds [{0} x i32], [{0} x i32] addrspace(5)* "
                             "%array{1}, i32 0, {2}",
                             f_.arrays[access.resource], access.resource, Offset(0).Typed()));
}

Term FunctionEmitter::EmitAtomicShared() {
  const ir::Atomic atomic = f_[value_].atomic;
  const std::string pointer = WordPointer().Typed();
  const std::string data = Operand(1).Typed();
  constexpr std::string_view kOrder = R"(syncscope("workgroup") monotonic)";
  if (atomic != ir::Atomic::kCompareExchange) {
    return w_.Emit(kI32,
                   fmt::format("atomicrmw {} {}, {} {}", kSharedAtomics[static_cast<int>(atomic)],
                               pointer, data, kOrder));
  }
  const Term pair = w_.Emit("{ i32, i1 }", fmt::format("cmpxchg {}, {}, {} {} monotonic", pointer,
                                                       Operand(2).Typed(), data, kOrder));
  return w_.Emit(kI32, fmt::format("extractvalue {}, 0", pair.Typed()));
}

Term FunctionEmitter::EmitMemory() {
  const ir::Instruction& access = f_[value_];
  switch (access.op) {
    case Op::kLoadAttribute: {
      const Term descriptor = Descriptor(access.resource, ir::kNoValue);
      DefineWords(w_.Call(VectorType(kFloat, 4), "amdgcn.struct.buffer.load.format.v4f32",
                          {descriptor, Operand(0), Int(0), Int(0), Int(0)}),
                  0, access.words);
      return {};
    }
    case Op::kLoadBuffer: EmitLoadBuffer(); return {};
    case Op::kStoreBuffer: EmitStoreBuffer(); return {};
    case Op::kAtomicBuffer: return EmitAtomicBuffer();
    case Op::kBufferSize:
      return w_.Element(Descriptor(access.resource, f_.operand(value_, 0)), kSizeWord);
    case Op::kLoadShared:
    case Op::kLoadPrivate:
      return w_.Freeze(w_.Emit(kI32, fmt::format("load i32, {}, align 4", WordPointer().Typed())));
    case Op::kStoreShared:
    case Op::kStorePrivate: {
      const Term data = Operand(1);
      return w_.Emit(kVoid,
                     fmt::format("store {}, {}, align 4", data.Typed(), WordPointer().Typed()));
    }
    case Op::kAtomicShared: return EmitAtomicShared();
    case Op::kFence:
      return w_.Emit(kVoid, (access.literal & ir::kFenceBuffers) != 0
                                ? R"(fence syncscope("agent") acq_rel)"
                                : R"(fence syncscope("workgroup") acq_rel)");
    default:
      // The barrier itself orders no memory, so another wave's stores need a fence after it.
      w_.Call(kVoid, "amdgcn.s.barrier", {});
      return w_.Emit(kVoid, R"(fence syncscope("workgroup") acquire)");
  }
}

void FunctionEmitter::EmitTexture() {
  const ir::Instruction& access = f_[value_];
  const std::span<const ir::Value> slots = f_.operands(value_);
  const bool has_sampler = slots[ir::kSamplerIndexSlot] != ir::kNoValue;
  std::vector<Term> operands = {
      Int(access.op == Op::kGather ? 1 << access.component : (1 << access.words) - 1)};
  const auto add = [&](std::initializer_list<ir::TextureSlot> wanted) {
    for (const ir::TextureSlot slot : wanted) {
      if (slots[slot] != ir::kNoValue)
        operands.push_back(Operand(slot, has_sampler ? kFloat : kI32));
    }
  };
  if (slots[ir::kOffsetSSlot] != ir::kNoValue) {
    const Term s = w_.Binary("and", Operand(ir::kOffsetSSlot), Int(63));
    const Term t = w_.Binary("and", Operand(ir::kOffsetTSlot), Int(63));
    operands.push_back(w_.Binary("or", s, w_.Binary("shl", t, Int(8))));
  }
  if (access.op == Op::kSample) add({ir::kLodSlot});
  add({ir::kDsDxSlot, ir::kDtDxSlot, ir::kDsDySlot, ir::kDtDySlot, ir::kSSlot, ir::kTSlot,
       ir::kFaceSlot});
  if (access.op != Op::kSample) add({ir::kLodSlot});
  operands.push_back(Descriptor(access.resource, slots[ir::kImageIndexSlot]));
  if (has_sampler) {
    operands.insert(operands.end(),
                    {Descriptor(access.sampler, slots[ir::kSamplerIndexSlot]), Flag(false)});
  }
  operands.insert(operands.end(), {Int(0), Int(0)});
  const bool convergent =
      Info(access.op).effect == ir::Effect::kQuad && spelling_.convergent_samples;
  DefineWords(w_.Call(VectorType(kFloat, 4), ImageIntrinsic(f_, value_), operands,
                      convergent ? " convergent" : ""),
              0, access.words);
}

}  // namespace wavediff::backend::llvm

// Descriptors, buffers, shared and private memory, and images.
#include <fmt/format.h>

#include <algorithm>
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

// By isa::gcn::Dim.
constexpr std::array kDims = {"1d",      "2d",      "3d",     "cube",
                              "1darray", "2darray", "2dmsaa", "2darraymsaa"};

std::string ImageIntrinsic(const ir::Function& function, ir::Value value) {
  const auto has = [&](ir::TextureSlot slot) {
    return function.operand(value, slot) != ir::kNoValue;
  };
  const auto name = [&](std::string_view stem, std::string_view level, std::string_view types) {
    return fmt::format("amdgcn.image.{}{}{}{}.{}.{}", stem, has(ir::kDepthSlot) ? ".c" : "", level,
                       has(ir::kOffsetSSlot) ? ".o" : "",
                       kDims[static_cast<size_t>(ir::DimOf(function, value))], types);
  };
  switch (const ir::Instruction& access = function[value]; access.op) {
    case Op::kSample:
      return has(ir::kLodSlot) ? name("sample", ".b", "v4f32.f32.f32")
                               : name("sample", "", "v4f32.f32");
    case Op::kSampleLod: return name("sample", ".l", "v4f32.f32");
    case Op::kSampleGrad: return name("sample", ".d", "v4f32.f32.f32");
    case Op::kGather: return name("gather4", ".lz", "v4f32.f32");
    case Op::kFetch: return name("load", has(ir::kLodSlot) ? ".mip" : "", "v4f32.i32");
    case Op::kStoreImage: return name("store", "", "v4f32.i32");
    case Op::kAtomicImage:
      return name("atomic.", kBufferAtomics[static_cast<size_t>(access.atomic)], "i32.i32");
    case Op::kQuerySize: return name("getresinfo", "", "v4f32.i32");
    default: return name("getlod", "", "v4f32.f32");
  }
}

std::string_view GlobalPointerTo(std::string_view type) {
  static constexpr std::array<std::string_view, 7> kPointers = {
      "i8 addrspace(1)*",       "i16 addrspace(1)*",       "i32 addrspace(1)*",
      "i64 addrspace(1)*",      "<2 x i32> addrspace(1)*", "<3 x i32> addrspace(1)*",
      "<4 x i32> addrspace(1)*"};
  return *std::ranges::find_if(kPointers,
                               [&](std::string_view each) { return each.starts_with(type); });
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
Term FunctionEmitter::CachePolicy() const {
  const isa::Chip& chip = context_.chip;
  const Op op = f_[value_].op;
  const bool coherent = f_.resources[f_[value_].resource].coherent;
  const bool is_atomic = op == Op::kAtomicBuffer || op == Op::kAtomicImage;
  if (chip.has_scopes) return Int(coherent || is_atomic ? kDeviceScope : 0);
  if (!coherent || is_atomic) return Int(0);
  return Int(Info(op).effect == ir::Effect::kLoad && chip.glc_stops_at_gl1 ? kGlc | kDlc : kGlc);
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
  if (load.bits < 32) {
    const std::string_view type = ScalarType(load.bits, false);
    const Term loaded = w_.Call(
        type, "amdgcn.raw.buffer.load." + Mangled(type),
        {Descriptor(load.resource, f_.operand(value_, 0)), Offset(1), Int(0), CachePolicy()});
    if (!spelling_.opaque_narrow_loads) return Split(loaded, load.bits);
    return Split(w_.Cast("trunc", w_.Opaque(w_.Cast("zext", loaded, kI32), 'v'), type), load.bits);
  }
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
    DefineWords(scalar ? w_.Call(type, "amdgcn.s.buffer.load." + Mangled(type),
                                 {descriptor, offset, Int(0)}, pinned)
                       : w_.Call(type, "amdgcn.raw.buffer.load." + Mangled(type),
                                 {descriptor, offset, Int(0), CachePolicy()}),
                first, count);
    first += count;
  }
}

void FunctionEmitter::EmitStoreBuffer() {
  const ir::Instruction& store = f_[value_];
  const Term descriptor = Descriptor(store.resource, f_.operand(value_, 0));
  const Term policy = CachePolicy();
  if (store.bits < 32) {
    const Term data = Joined(f_.operand(value_, 2), ir::kNoValue, store.bits, false);
    w_.Call(kVoid, "amdgcn.raw.buffer.store." + Mangled(data.type),
            {data, descriptor, Offset(1), Int(0), policy});
    return;
  }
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

// The data, and then the comparand if there is one.
std::vector<Term> FunctionEmitter::AtomicData(size_t first) {
  const ir::Instruction& atomic = f_[value_];
  std::vector<Term> data;
  for (int n = atomic.atomic == ir::Atomic::kCompareExchange ? 2 : 1; n > 0;
       --n, first += atomic.words) {
    data.push_back(Joined(f_.operand(value_, first), f_.operand(value_, first + atomic.words - 1),
                          32 * atomic.words, false));
  }
  return data;
}

void FunctionEmitter::EmitAtomicBuffer() {
  const ir::Instruction& atomic = f_[value_];
  std::vector<Term> operands = AtomicData(2);
  operands.insert(operands.end(), {Descriptor(atomic.resource, f_.operand(value_, 0)), Offset(1),
                                   Int(0), CachePolicy()});
  const std::string stem =
      fmt::format("amdgcn.raw.buffer.atomic.{}", kBufferAtomics[static_cast<int>(atomic.atomic)]);
  Split(Intrinsic(operands[0].type, stem, operands), 32 * atomic.words);
}

// Shared memory is addressed by number, as drivers do, so that shaders can share a module.
Term FunctionEmitter::WordPointer() {
  const ir::Instruction& access = f_[value_];
  if (access.op != Op::kLoadPrivate && access.op != Op::kStorePrivate) {
    return w_.Cast("inttoptr", Offset(0),
                   access.words > 1 ? "i64 addrspace(3)*" : "i32 addrspace(3)*");
  }
  return w_.Emit("i32 addrspace(5)*",
                 fmt::format("getelementptr inbounds [{0} x i32], [{0} x i32] addrspace(5)* "
                             "%array{1}, i32 0, {2}",
                             f_.arrays[access.resource], access.resource, Offset(0).Typed()));
}

void FunctionEmitter::EmitAtomicAt(const Term& pointer, size_t first, std::string_view scope) {
  const ir::Instruction& access = f_[value_];
  const std::vector<Term> data = AtomicData(first);
  const std::string rest = fmt::format(R"({} syncscope("{}") monotonic)", data[0].Typed(), scope);
  if (data.size() == 1) {
    return Split(w_.Emit(data[0].type, fmt::format("atomicrmw {} {}, {}",
                                                   kSharedAtomics[static_cast<int>(access.atomic)],
                                                   pointer.Typed(), rest)),
                 32 * access.words);
  }
  const Term pair =
      w_.Emit(access.words > 1 ? "{ i64, i1 }" : "{ i32, i1 }",
              fmt::format("cmpxchg {}, {}, {} monotonic", pointer.Typed(), data[1].Typed(), rest));
  Split(w_.Emit(data[0].type, fmt::format("extractvalue {}, 0", pair.Typed())), 32 * access.words);
}

// What a reference reaches is global memory.
void FunctionEmitter::EmitAddressed() {
  const ir::Instruction& access = f_[value_];
  const bool is_atomic = access.op == Op::kAtomicBuffer;
  const std::string_view type = is_atomic
                                    ? ScalarType(32 * access.words, false)
                                    : VectorType(ScalarType(access.bits, false), access.words);
  const Term address = Joined(f_.operand(value_, 1), f_.operand(value_, 0), 64, false);
  const Term base = w_.Cast("inttoptr", address, GlobalPointerTo("i8"));
  const Term pointer = w_.As(
      w_.Emit(base.type, fmt::format("getelementptr i8, {}, i64 {}", base.Typed(), access.literal)),
      GlobalPointerTo(type));
  if (is_atomic) return EmitAtomicAt(pointer, 2, "agent");
  const std::string_view how = f_.resources[access.resource].coherent ? " volatile" : "";
  const std::string place = fmt::format("{}, align {}", pointer.Typed(), access.bits / 8);
  if (access.op == Op::kLoadBuffer) {
    const Term loaded = w_.Freeze(w_.Emit(type, fmt::format("load{} {}, {}", how, type, place)));
    return access.bits < 32 ? Split(loaded, access.bits) : DefineWords(loaded, 0, access.words);
  }
  std::vector<Term> words(access.words);
  for (size_t i = 0; i < words.size(); ++i)
    words[i] = Joined(f_.operand(value_, 2 + i), ir::kNoValue, access.bits, false);
  w_.Emit(kVoid, fmt::format("store{} {}, {}", how, w_.Vector(words).Typed(), place));
}

// LLVM turns the helpers off for its own intrinsics, but knows nothing of the kind for a plain
// store or atomic.
void FunctionEmitter::EmitAddressedInLiveLanes() {
  const ir::Instruction& access = f_[value_];
  const std::string before = LastLabelOf(access.block);
  const std::string after = last_labels_[access.block] = fmt::format("after{}", value_);
  const std::string live = fmt::format("live{}", value_);
  w_.Emit(kVoid, fmt::format("br {}, label %{}, label %{}",
                             w_.Call(kI1, "amdgcn.live.mask", {}).Typed(), live, after));
  w_.Label(live);
  EmitAddressed();
  w_.Emit(kVoid, "br label %" + after);
  w_.Label(after);
  if (access.op != Op::kAtomicBuffer) return;
  const Term old = scalars_.at(value_);
  Split(w_.Emit(old.type,
                fmt::format("phi {} [ {}, %{} ], [ 0, %{} ]", old.type, old.name, live, before)),
        32 * access.words);
}

Term FunctionEmitter::EmitMemory() {
  const ir::Instruction& access = f_[value_];
  if (access.op >= Op::kLoadBuffer && access.op <= Op::kAtomicBuffer &&
      f_.resources[access.resource].addressed) {
    if (f_.stage == shader::Stage::kFragment && access.op != Op::kLoadBuffer) {
      EmitAddressedInLiveLanes();
    } else {
      EmitAddressed();
    }
    return {};
  }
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
    case Op::kAtomicBuffer: EmitAtomicBuffer(); return {};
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
    case Op::kAtomicShared: EmitAtomicAt(WordPointer(), 1, "workgroup"); return {};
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
  if (access.op == Op::kAtomicImage) operands = AtomicData(ir::kTexelSlot);
  if (access.op == Op::kStoreImage) {
    std::array<Term, 4> texel;
    for (size_t i = 0; i < texel.size(); ++i) texel[i] = Operand(ir::kTexelSlot + i, kFloat);
    operands.insert(operands.begin(), w_.Vector(texel));
  }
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
  if (slots[ir::kOffsetRSlot] != ir::kNoValue) {
    const Term r = w_.Binary("and", Operand(ir::kOffsetRSlot), Int(63));
    operands.back() = w_.Binary("or", operands.back(), w_.Binary("shl", r, Int(16)));
  }
  if (access.op == Op::kSample) add({ir::kLodSlot});
  add({ir::kDepthSlot, ir::kDsDxSlot, ir::kDtDxSlot, ir::kDrDxSlot, ir::kDsDySlot, ir::kDtDySlot,
       ir::kDrDySlot, ir::kSSlot, ir::kTSlot, ir::kRSlot, ir::kSampleSlot});
  if (access.op != Op::kSample) add({ir::kLodSlot});
  operands.push_back(Descriptor(access.resource, slots[ir::kImageIndexSlot]));
  if (has_sampler) {
    operands.insert(operands.end(),
                    {Descriptor(access.sampler, slots[ir::kSamplerIndexSlot]), Flag(false)});
  }
  operands.insert(operands.end(), {Int(0), access.op == Op::kQuerySize ? Int(0) : CachePolicy()});
  if (Info(access.op).effect == ir::Effect::kWrites) {
    words_[0] =
        w_.Call(access.op == Op::kStoreImage ? kVoid : kI32, ImageIntrinsic(f_, value_), operands);
    return;
  }
  const bool convergent =
      Info(access.op).effect == ir::Effect::kQuad && spelling_.convergent_samples;
  DefineWords(w_.Call(VectorType(kFloat, 4), ImageIntrinsic(f_, value_), operands,
                      convergent ? " convergent" : ""),
              0, access.words);
}

}  // namespace wavediff::backend::llvm

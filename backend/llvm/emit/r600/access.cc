// Inputs, constant buffers, samples and exports, as far as llc's R600 target has them.
#include <algorithm>

#include "backend/ir/abi.h"
#include "backend/llvm/emit/r600/writer.h"
#include "isa/r600/instructions.h"

namespace wavediff::backend::llvm::r600 {
namespace {

namespace hw = isa::r600;
using ir::Op;
using isa::R600InputKind;

constexpr uint32_t kMaxArguments = 33;
// Constant buffer n is address space 8 + n.
constexpr uint32_t kFirstBufferSpace = 8;
constexpr uint32_t kMaxBuffers = 16;
constexpr uint32_t kMaxSamplers = 18;
constexpr uint32_t kVectorBytes = 16;
constexpr uint32_t kConstantCacheVectors = 4096;
constexpr uint8_t kFlat = shader::kBarycentricKinds;

std::string_view FeatureOf(Op op) {
  if (ir::IsDerivative(op)) return "derivatives";
  switch (op) {
    case Op::kSampleLod:
    case Op::kSampleGrad: return "a sample with an explicit level or gradients";
    case Op::kGather: return "textureGather";
    case Op::kFetch: return "texelFetch";
    case Op::kQuerySize:
    case Op::kQueryLod: return "texture queries";
    case Op::kLoadPrivate:
    case Op::kStorePrivate: return "a local array with a dynamic index";
    case Op::kStoreBuffer:
    case Op::kAtomicBuffer:
    case Op::kFence: return "writes to a storage buffer";
    case Op::kBufferSize: return "the length of a runtime array";
    case Op::kIsHelper: return "helper queries";
    default: return "subgroup operations";
  }
}

void WriteExport(Writer& writer, const std::string& vector, hw::ExportType type, uint32_t base) {
  writer.Line("  call void @llvm.r600.store.swizzle(<4 x float> {}, i32 {}, i32 {})", vector, base,
              static_cast<int>(type));
}

class Access {
 public:
  Access(Writer& writer, ir::Value value)
      : w_(writer), setup_(writer.program.r600), value_(value), self_(writer.function[value]) {}

  void Write() {
    switch (self_.op) {
      case Op::kLaunch: return Launch();
      case Op::kInterpolate: return Interpolate();
      case Op::kFlatInput: return Varying(kFlat);
      case Op::kLoadAttribute:
        return DefineTuple(
            Argument(R600InputKind::kAttribute, w_.function.resources[self_.resource].binding));
      case Op::kLoadBuffer: return LoadBuffer();
      case Op::kSample: return Sample();
      case Op::kExport: return Export();
      default: w_.Unsupported(value_, FeatureOf(self_.op));
    }
  }

 private:
  ir::Value Operand(size_t index) const { return w_.function.operand(value_, index); }

  void DefineTuple(const std::string& vector) {
    for (int word = 0; word < 4; ++word) w_.Define(value_, w_.Element(vector, word), word);
  }

  // Argument n arrives in register n.
  std::string Argument(R600InputKind kind, uint8_t location = 0, uint8_t interpolation = 0) {
    const auto found = std::ranges::find_if(setup_.inputs, [&](const isa::R600Input& input) {
      return input.kind == kind && input.location == location &&
             input.interpolation == interpolation;
    });
    const auto gpr = static_cast<uint8_t>(found - setup_.inputs.begin());
    if (gpr == kMaxArguments) w_.Unsupported(value_, "more than 33 input registers");
    if (found == setup_.inputs.end()) {
      setup_.inputs.push_back({kind, gpr, 0xf, location, interpolation});
    }
    return fmt::format("%in{}", gpr);
  }

  void Launch() {
    switch (static_cast<ir::Launch>(self_.literal)) {
      case ir::Launch::kPosition:
        return w_.Define(value_, w_.Element(Argument(R600InputKind::kPosition), self_.component));
      case ir::Launch::kFrontFace: {
        const Scalar face = w_.Element(Argument(R600InputKind::kFrontFace), 0);
        return w_.Define(value_, {Kind::kInt, w_.Let("zext i1 {} to i32",
                                                     w_.Let("fcmp ogt float {}, 0.0", face.name))});
      }
      case ir::Launch::kVertexId:
        return w_.Define(value_, w_.Element(Argument(R600InputKind::kVertexIds), 0));
      case ir::Launch::kInstanceId:
        return w_.Define(value_, w_.Element(Argument(R600InputKind::kVertexIds), 3));
      // The ids include their bases, and Interpolate does not read the barycentrics.
      default: return w_.Define(value_, {Kind::kInt, "0"});
    }
  }

  void Varying(uint8_t interpolation) {
    w_.Define(value_, w_.Element(Argument(R600InputKind::kVarying, self_.literal, interpolation),
                                 self_.component));
  }

  // llc never emits INTERP, so varyings arrive interpolated on every chip.
  void Interpolate() {
    const ir::Instruction& weight = w_.function[Operand(0)];
    if (weight.op != Op::kLaunch) w_.Unsupported(value_, "interpolation at a computed place");
    Varying(weight.literal);
  }

  // Numbers the descriptors of each sort in the order of their first use.
  uint32_t Number(uint32_t resource_index, ir::Value index, uint32_t limit) {
    const ir::Resource& resource = w_.function.resources[resource_index];
    const std::optional<uint32_t> element = index == ir::kNoValue ? 0 : w_.function.constant(index);
    if (!element) w_.Unsupported(value_, "a descriptor array with a dynamic index");
    const std::vector<isa::Bound>& table = ir::R600Table(resource.kind, setup_);
    const isa::Bound wanted = resource.Element(std::min(*element, resource.count - 1));
    if (std::ranges::count(table, wanted) == 0 && !ir::NumberForR600(resource, limit, setup_)) {
      w_.Unsupported(value_, fmt::format("more than {} descriptors of one sort", limit));
    }
    return std::ranges::find(table, wanted) - table.begin();
  }

  std::string LoadVector(uint32_t buffer, const std::string& index) {
    const uint32_t space = kFirstBufferSpace + buffer;
    const std::string pointer = w_.Let(
        "getelementptr [1024 x <4 x float>], [1024 x <4 x float>] addrspace({})* null, i32 0, "
        "i32 {}",
        space, index);
    return w_.Let("load <4 x float>, <4 x float> addrspace({})* {}", space, pointer);
  }

  // The word at a byte address that may be in any channel.
  Scalar LoadAnyChannel(uint32_t buffer, const std::string& address) {
    const std::string vector = LoadVector(buffer, w_.Let("lshr i32 {}, 4", address));
    const std::string within = w_.Let("and i32 {}, 12", address);
    Scalar word = w_.Element(vector, 0);
    for (uint32_t channel = 1; channel < 4; ++channel) {
      const std::string chosen = w_.Let("icmp eq i32 {}, {}", within, channel * 4);
      word.name = w_.Let("select i1 {}, float {}, float {}", chosen,
                         w_.Element(vector, channel).name, word.name);
    }
    return word;
  }

  // Only whole vectors: llc gets the address of a scalar at a variable index wrong.
  void LoadBuffer() {
    const uint32_t buffer = Number(self_.resource, Operand(0), kMaxBuffers);
    const std::optional<uint32_t> fixed = w_.function.constant(Operand(1));
    const auto address = [&](uint32_t word) {
      return w_.Let("add i32 {}, {}", w_.As(Kind::kInt, Operand(1)), self_.literal + word * 4);
    };
    if (!fixed && self_.alignment == kVectorBytes) {
      return DefineTuple(LoadVector(buffer, w_.Let("lshr i32 {}, 4", address(0))));
    }
    for (uint32_t word = 0; word < self_.words; ++word) {
      if (!fixed) {
        w_.Define(value_, LoadAnyChannel(buffer, address(word)), word);
        continue;
      }
      const uint32_t at = (*fixed + self_.literal) / 4 + word;
      if (at / 4 >= kConstantCacheVectors) w_.Unsupported(value_, "a buffer of over 64 KiB");
      w_.Define(value_, w_.Element(LoadVector(buffer, std::to_string(at / 4)), at % 4), word);
    }
  }

  // llc copies it into a field of five bits that counts half texels.
  uint32_t TexelOffset(ir::TextureSlot slot) const {
    if (Operand(slot) == ir::kNoValue) return 0;
    const std::optional<uint32_t> offset = w_.function.constant(Operand(slot));
    if (!offset || *offset + 8 > 15) w_.Unsupported(value_, "a texel offset outside -8 to 7");
    return (*offset * 2) & 31;
  }

  void Sample() {
    if (Operand(ir::kLodSlot) != ir::kNoValue) w_.Unsupported(value_, "a sample with a bias");
    std::array<std::string, 3> point;
    for (int i = 0; i < 3; ++i) {
      const ir::Value coordinate = Operand(ir::kSSlot + i);
      if (coordinate != ir::kNoValue) point[i] = w_.As(Kind::kFloat, coordinate);
    }
    const uint32_t image = Number(self_.resource, Operand(ir::kImageIndexSlot), UINT8_MAX);
    const uint32_t sampler = Number(self_.sampler, Operand(ir::kSamplerIndexSlot), kMaxSamplers);
    const std::string vector = w_.Vector(point);
    DefineTuple(w_.Let(
        "call <4 x float> @llvm.r600.tex(<4 x float> {}, i32 {}, i32 {}, i32 0, i32 {}, i32 {}, "
        "i32 1, i32 1, i32 1, i32 1) convergent",
        vector, TexelOffset(ir::kOffsetSSlot), TexelOffset(ir::kOffsetTSlot), image, sampler));
  }

  void Export() {
    std::array<std::string, 4> channels;
    for (int i = 0; i < 4; ++i) {
      if (Operand(i) != ir::kNoValue) channels[i] = w_.As(Kind::kFloat, Operand(i));
    }
    const std::string vector = w_.Vector(channels);
    const uint32_t target = self_.literal;
    if (target >= ir::kParameter) {
      WriteExport(w_, vector, hw::ExportType::kParameter, target - ir::kParameter);
    } else if (target >= ir::kPosition) {
      WriteExport(w_, vector, hw::ExportType::kPosition,
                  hw::kPositionBase + target - ir::kPosition);
    } else {
      WriteExport(w_, vector, hw::ExportType::kPixel,
                  target == ir::kDepth ? hw::kDepthBase : target);
    }
  }

  Writer& w_;
  isa::R600Setup& setup_;
  ir::Value value_;
  const ir::Instruction& self_;
};

}  // namespace

void WriteAccess(Writer& writer, ir::Value value) { Access(writer, value).Write(); }

void WriteMissingExports(Writer& writer) {
  const bool pixels = writer.function.stage == shader::Stage::kFragment;
  for (const ir::Value value : writer.function.blocks.back().code) {
    const ir::Instruction& instruction = writer.function[value];
    if (instruction.op == Op::kExport && (pixels || instruction.literal >= ir::kParameter)) return;
  }
  WriteExport(writer, "undef", pixels ? hw::ExportType::kPixel : hw::ExportType::kParameter, 0);
}

}  // namespace wavediff::backend::llvm::r600

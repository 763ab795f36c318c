// Reads SPIR-V words into a Module.
#define SPV_ENABLE_UTILITY_CODE
#include "shader/module.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/errors.h"
#include "shader/limits.h"
#include "shader/memory_order.h"
#include "shader/module_limits.h"
#include "shader/reflection.h"

namespace wavediff::shader {
namespace {

using spv::Op;
using Words = std::span<const uint32_t>;

constexpr size_t kHeaderWords = 5;
constexpr uint32_t kMaxIdBound = 0x3fffff;  // One of SPIR-V's universal limits.

void Require(bool holds, const char* otherwise) {
  if (!holds) throw base::BadInput(0, fmt::format("damaged SPIR-V module: {}", otherwise));
}

// The operands from `n` on, of which there must be one.
Words From(Words operands, size_t n) {
  WordAt(operands, n);
  return operands.subspan(n);
}

std::string_view StringIn(Words words) {
  const auto* text = reinterpret_cast<const char*>(words.data());
  return {text, strnlen(text, words.size_bytes())};
}

void Decorate(Decorations& target, Words operands) {
  using enum spv::Decoration;
  switch (static_cast<spv::Decoration>(WordAt(operands, 0))) {
    case BuiltIn: target.built_in = static_cast<spv::BuiltIn>(WordAt(operands, 1)); break;
    case Location: target.location = WordAt(operands, 1); break;
    case Component: target.component = WordAt(operands, 1); break;
    case DescriptorSet: target.set = WordAt(operands, 1); break;
    case Binding: target.binding = WordAt(operands, 1); break;
    case Offset: target.offset = WordAt(operands, 1); break;
    case ArrayStride: target.array_stride = WordAt(operands, 1); break;
    case MatrixStride: target.matrix_stride = WordAt(operands, 1); break;
    case RowMajor: target.row_major = true; break;
    case BufferBlock: target.buffer_block = true; break;
    case Flat: target.flat = true; break;
    case NoPerspective: target.no_perspective = true; break;
    case Centroid: target.centroid = true; break;
    case Sample: target.sample = true; break;
    case NonWritable: target.non_writable = true; break;
    case NonUniform: target.non_uniform = true; break;
    case NoContraction: target.no_contraction = true; break;
    case Coherent:
    case Volatile: target.coherent = true; break;
    case Index:
      if (WordAt(operands, 1) != 0) throw base::Unsupported("dual-source blending");
      break;
    default: break;
  }
}

TextureShape ImageShape(Words operands) {
  using enum TextureShape;
  const bool is_array = WordAt(operands, 3) != 0;
  if (WordAt(operands, 4) != 0) return is_array ? k2DArraySamples : k2DSamples;
  switch (static_cast<spv::Dim>(WordAt(operands, 1))) {
    case spv::Dim::Dim1D: return is_array ? k1DArray : k1D;
    case spv::Dim::SubpassData:
    case spv::Dim::Dim2D: return is_array ? k2DArray : k2D;
    case spv::Dim::Dim3D: return k3D;
    case spv::Dim::Cube: return is_array ? kCubeArray : kCube;
    case spv::Dim::Buffer: return kBuffer;
    default: throw base::Unsupported("rectangle textures");
  }
}

ResourceKind ImageKind(Words operands) {
  using enum ResourceKind;
  const bool is_sampled = WordAt(operands, 5) == 1;
  switch (static_cast<spv::Dim>(WordAt(operands, 1))) {
    case spv::Dim::SubpassData: return kInputAttachment;
    case spv::Dim::Buffer: return is_sampled ? kUniformTexels : kStorageTexels;
    default: return is_sampled ? kTexture : kStorageImage;
  }
}

uint8_t ChannelsOf(spv::ImageFormat format) {
  using enum spv::ImageFormat;
  constexpr std::array kOne = {R32f, R16f, R16, R8,    R16Snorm, R8Snorm,
                               R32i, R16i, R8i, R32ui, R16ui,    R8ui};
  constexpr std::array kTwo = {Rg32f, Rg16f, Rg16, Rg8,    Rg16Snorm, Rg8Snorm,
                               Rg32i, Rg16i, Rg8i, Rg32ui, Rg16ui,    Rg8ui};
  if (format == R11fG11fB10f) return 3;
  return std::ranges::count(kOne, format) != 0 ? 1 : std::ranges::count(kTwo, format) != 0 ? 2 : 4;
}

// Null if wavediff has the capability, or if what it allows is refused where that is used.
const char* FeatureBehind(spv::Capability capability) {
  using enum spv::Capability;
  constexpr auto kCooperativeMatrixKhr = static_cast<spv::Capability>(6022);
  if (capability == CooperativeMatrixNV || capability == kCooperativeMatrixKhr)
    return "cooperative matrices";
  switch (capability) {
    case RayQueryKHR:
    case RayTracingKHR:
    case RayTracingNV: return "ray tracing";
    case FragmentShaderSampleInterlockEXT:
    case FragmentShaderPixelInterlockEXT: return "fragment shader interlock";
    case FragmentBarycentricKHR: return "barycentric built-ins";
    case WorkgroupMemoryExplicitLayoutKHR: return "shared memory with an explicit layout";
    case SparseResidency: return "sparse residency";
    case Int64ImageEXT: return "images of 64-bit integers";
    case RoundingModeRTZ: return "rounding toward zero";
    default: return nullptr;
  }
}

bool IsType(Op op) { return op >= Op::OpTypeVoid && op <= Op::OpTypeForwardPointer; }

}  // namespace

uint32_t WordAt(Words operands, size_t n) {
  Require(n < operands.size(), "an instruction lacks an operand");
  return operands[n];
}

std::optional<Words> FindInstruction(Words words, const InstructionTest& test) {
  if (words.size() < kHeaderWords || words[0] != spv::MagicNumber)
    throw base::BadInput(0, "this is not a SPIR-V module");
  for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
    const size_t size = words[at] >> 16;
    Require(size != 0 && at + size <= words.size(), "it is truncated");
    const Words operands = words.subspan(at + 1, size - 1);
    if (test(static_cast<Op>(words[at] & 0xffff), operands)) return operands;
  }
  return std::nullopt;
}

std::string_view FeatureOfStage(spv::ExecutionModel model) {
  using enum spv::ExecutionModel;
  if (model == Geometry) return "geometry shaders";
  if (model == TessellationControl || model == TessellationEvaluation)
    return "tessellation shaders";
  if (model >= RayGenerationKHR && model <= CallableKHR) return "ray tracing";
  return model == Kernel ? "OpenCL's SPIR-V" : "mesh shaders";
}

void Append(std::vector<uint32_t>& words, Op op, const std::vector<uint32_t>& operands) {
  words.push_back((operands.size() + 1) << 16 | static_cast<uint32_t>(op));
  words.insert(words.end(), operands.begin(), operands.end());
}

class ModuleReader {
 public:
  explicit ModuleReader(Module& module) : module_(module) {}

  void Read() {
    size_t count = 0;
    FindInstruction(module_.words_, [&](Op, Words) { return ++count == 0; });
    const uint32_t bound = module_.words_[3];
    Require(bound != 0 && bound <= kMaxIdBound, "its bound on ids is out of range");
    module_.ids_.resize(bound);
    module_.decorations_.emplace_back();
    // Blocks hold spans of the instructions, so the vector must never move.
    module_.instructions_.reserve(count);
    FindInstruction(module_.words_, [this](Op op, Words operands) {
      if (!ReadAnnotation(op, operands)) ReadInstruction(op, operands);
      return false;
    });
    Require(!in_function_ && module_.entry_ != 0, "it is truncated, or has no entry point");
    CheckForwardReferences();
    if (!size_ids_.empty()) {
      SetWorkgroupSize({{ConstantOf(WordAt(size_ids_, 0))[0], ConstantOf(WordAt(size_ids_, 1))[0],
                         ConstantOf(WordAt(size_ids_, 2))[0]}});
    }
    CheckLimits(module_);
    ReflectVariables(module_, module_.interface_);
    module_.interface_.memory_order = ReflectMemoryOrder(module_);
  }

 private:
  using Role = Module::Role;

  struct MemberNote {
    Id structure;
    uint32_t member;
    Words operands;
    bool is_name;
  };

  Module::IdInfo& Info(Id id) const {
    Require(id != 0 && id < module_.bound(), "an id is out of range");
    return module_.ids_[id];
  }

  uint32_t SlotOf(Id id, Role role) const {
    Require(Info(id).role == role, "an id is not defined as what it is used for");
    return Info(id).slot;
  }

  const Type& TypeOf(Id id) const { return module_.types_[SlotOf(id, Role::kType)]; }

  void Define(Id id, Role role, size_t slot) {
    Info(id).role = role;
    Info(id).slot = slot;
  }

  // Those that the limits and the reflection follow. The rest are the validator's to check.
  void CheckForwardReferences() const {
    SlotOf(module_.entry_, Role::kFunction);
    for (const Type& type : module_.types_) {
      if (type.kind == TypeKind::kAddress) TypeOf(type.element);
    }
    for (const Instruction& use : module_.instructions_) {
      if (use.op == Op::OpFunctionCall) SlotOf(WordAt(use.operands, 0), Role::kFunction);
      if (use.op == Op::OpStore)
        TypeOf(module_.instructions_[Info(WordAt(use.operands, 1)).definition].type);
    }
  }

  void ReadInstruction(Op op, Words operands) {
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op, &has_result, &has_type);
    const Instruction& instruction = module_.instructions_.emplace_back(
        Instruction{.op = op,
                    .type = has_type ? WordAt(operands, 0) : 0,
                    .result = has_result ? WordAt(operands, has_type ? 1 : 0) : 0,
                    .index = static_cast<uint32_t>(module_.instructions_.size()),
                    .line = line_,
                    .operands = operands.subspan((has_type ? 1 : 0) + (has_result ? 1 : 0))});
    if (has_type) {
      const Type& type = TypeOf(instruction.type);
      Require(op != Op::OpVariable || type.kind == TypeKind::kPointer, "a variable is no pointer");
    }
    if (has_result) {
      Module::IdInfo& info = Info(instruction.result);
      info.definition = instruction.index;
      if (op == Op::OpTypePointer && info.role == Role::kType && AwaitsPointee(info.slot))
        return CompleteAddress(instruction);
      Require(info.role == Role::kUndefined, "an id is defined twice");
      Define(instruction.result, Role::kValue, 0);
    }
    if (op == Op::OpFunction || !module_.functions_.empty()) {
      AddToFunction(instruction);
    } else if (IsType(op)) {
      AddType(instruction);
    } else if (op == Op::OpVariable) {
      module_.globals_.push_back(&instruction);
    } else if (!has_type) {
      throw base::Unsupported(
          fmt::format("SPIR-V opcode {} outside functions", static_cast<uint32_t>(op)));
    } else if (op != Op::OpUndef) {
      AddConstant(instruction);
    }
  }

  static Type Address(Id pointee) {
    return {.kind = TypeKind::kAddress,
            .scalar = Scalar::kUint,
            .bits = 64,
            .element = pointee,
            .count = 1,
            .words = 2,
            .storage = spv::StorageClass::PhysicalStorageBuffer};
  }

  bool AwaitsPointee(uint32_t slot) const {
    return module_.types_[slot].kind == TypeKind::kAddress && module_.types_[slot].element == 0;
  }

  void CompleteAddress(const Instruction& pointer) {
    Type& type = module_.types_[Info(pointer.result).slot];
    type.element = WordAt(pointer.operands, 1);
    type.array_stride = module_.decorations(pointer.result).array_stride;
  }

  void ReadExecutionMode(Words operands) {
    FloatControls& controls = module_.interface_.float_controls;
    switch (static_cast<spv::ExecutionMode>(WordAt(operands, 1))) {
      case spv::ExecutionMode::LocalSize: return SetWorkgroupSize(From(operands, 2));
      case spv::ExecutionMode::LocalSizeId: size_ids_ = From(operands, 2); return;
      case spv::ExecutionMode::DenormPreserve:
        controls.keeps_denormals |= WordAt(operands, 2) == 32;
        return;
      case spv::ExecutionMode::DenormFlushToZero:
        controls.flushes_other_denormals |= WordAt(operands, 2) != 32;
        return;
      default: return;
    }
  }

  void ReadImport(Words operands) {
    const std::string_view set = StringIn(From(operands, 1));
    if (set.starts_with("NonSemantic.")) return non_semantic_sets_.push_back(operands[0]);
    if (set != "GLSL.std.450") throw base::Unsupported(fmt::format("the instruction set {}", set));
  }

  // Takes in the instructions that describe others. They are not kept in the list.
  bool ReadAnnotation(Op op, Words operands) {
    switch (op) {
      case Op::OpLine: line_ = WordAt(operands, 1); return true;
      case Op::OpNoLine: line_ = 0; return true;
      case Op::OpName: Info(WordAt(operands, 0)).name = StringIn(From(operands, 1)); return true;
      case Op::OpMemberName:
      case Op::OpMemberDecorate:
        member_notes_.push_back(
            {WordAt(operands, 0), WordAt(operands, 1), From(operands, 2), op == Op::OpMemberName});
        return true;
      case Op::OpDecorate:
        Decorate(DecorationsOf(WordAt(operands, 0)), From(operands, 1));
        return true;
      case Op::OpEntryPoint: ReadEntryPoint(operands); return true;
      case Op::OpExecutionMode:
      case Op::OpExecutionModeId: ReadExecutionMode(operands); return true;
      case Op::OpTypeForwardPointer:
        Require(Info(WordAt(operands, 0)).role == Role::kUndefined, "an id is defined twice");
        Define(operands[0], Role::kType, module_.types_.size());
        module_.types_.push_back(Address(0));
        return true;
      case Op::OpLoopMerge: CurrentBlock().continue_target = WordAt(operands, 1); [[fallthrough]];
      case Op::OpSelectionMerge: CurrentBlock().merge = WordAt(operands, 0); return true;
      case Op::OpExtInstImport: ReadImport(operands); return true;
      case Op::OpExtInst: return std::ranges::count(non_semantic_sets_, WordAt(operands, 2)) != 0;
      case Op::OpCapability:
        if (const char* feature = FeatureBehind(static_cast<spv::Capability>(WordAt(operands, 0))))
          throw base::Unsupported(feature);
        return true;
      case Op::OpDecorateId:
      case Op::OpDecorateString:
      case Op::OpMemberDecorateString:
      case Op::OpExtension:
      case Op::OpMemoryModel:
      case Op::OpModuleProcessed:
      case Op::OpSource:
      case Op::OpSourceContinued:
      case Op::OpSourceExtension:
      case Op::OpString: return true;
      default: return false;
    }
  }

  void ReadEntryPoint(Words operands) {
    if (std::exchange(module_.entry_, WordAt(operands, 1)) != 0)
      throw base::Unsupported("modules with several entry points");
    switch (const auto model = static_cast<spv::ExecutionModel>(WordAt(operands, 0))) {
      case spv::ExecutionModel::Fragment: module_.interface_.stage = Stage::kFragment; break;
      case spv::ExecutionModel::Vertex: module_.interface_.stage = Stage::kVertex; break;
      case spv::ExecutionModel::GLCompute: module_.interface_.stage = Stage::kCompute; break;
      default: throw base::Unsupported(std::string(FeatureOfStage(model)));
    }
  }

  Decorations& DecorationsOf(Id id) {
    uint32_t& slot = Info(id).decorations;
    if (slot == 0) {
      slot = module_.decorations_.size();
      module_.decorations_.emplace_back();
    }
    return module_.decorations_[slot];
  }

  Block& CurrentBlock() {
    Require(in_function_ && !module_.functions_.back().blocks.empty(), "code is outside a block");
    return module_.functions_.back().blocks.back();
  }

  static void Extend(std::span<const Instruction>& run, const Instruction& next) {
    run = {run.empty() ? &next : run.data(), run.size() + 1};
  }

  void AddToFunction(const Instruction& instruction) {
    const bool opens = instruction.op == Op::OpFunction;
    Require(std::exchange(in_function_, true) != opens, "code is outside its function");
    if (opens) {
      Define(instruction.result, Role::kFunction, module_.functions_.size());
      module_.functions_.push_back({.id = instruction.result, .return_type = instruction.type});
    } else if (instruction.op == Op::OpFunctionParameter) {
      Extend(module_.functions_.back().parameters, instruction);
    } else if (instruction.op == Op::OpLabel) {
      Define(instruction.result, Role::kLabel, module_.functions_.back().blocks.size());
      module_.functions_.back().blocks.push_back({.label = instruction.result});
    } else if (instruction.op == Op::OpFunctionEnd) {
      CurrentBlock();
      in_function_ = false;
    } else {
      Extend(CurrentBlock().instructions, instruction);
    }
  }

  // Sizes saturate just past the largest limit, which CheckLimits then reports with a line.
  static uint32_t Saturated(uint64_t words) {
    return std::min<uint64_t>(words, kMaxBlockWords + 1);
  }

  Type Sequence(TypeKind kind, Id element, uint32_t count) const {
    const Type& inner = TypeOf(element);
    return {.kind = kind,
            .scalar = inner.scalar,
            .bits = inner.bits,
            .element = element,
            .count = count,
            .words = Saturated(uint64_t{inner.words} * count),
            .depth = inner.depth + 1};
  }

  bool IsOpaque(const Type& type) const {
    if (type.kind == TypeKind::kArray) return IsOpaque(TypeOf(type.element));
    return type.kind == TypeKind::kImage || type.kind == TypeKind::kSampler ||
           type.kind == TypeKind::kSampledImage;
  }

  Type Structure(const Instruction& instruction) {
    Type type{.kind = TypeKind::kStruct,
              .count = static_cast<uint32_t>(instruction.operands.size())};
    type.members.reserve(type.count);
    for (const Id member : instruction.operands) {
      if (IsOpaque(TypeOf(member))) throw base::Unsupported("samplers in structs");
      type.members.push_back({.type = member, .first_word = type.words});
      type.words = Saturated(uint64_t{type.words} + TypeOf(member).words);
      type.depth = std::max(type.depth, TypeOf(member).depth + 1);
    }
    if (!std::exchange(member_notes_sorted_, true)) {
      std::ranges::sort(member_notes_, {}, &MemberNote::structure);
    }
    for (const MemberNote& note :
         std::ranges::equal_range(member_notes_, instruction.result, {}, &MemberNote::structure)) {
      Require(note.member < type.count, "a member is out of range");
      Member& member = type.members[note.member];
      if (note.is_name) {
        member.name = StringIn(note.operands);
      } else {
        Decorate(member.decorations, note.operands);
      }
    }
    return type;
  }

  Type MakeType(const Instruction& instruction) {
    const Words operands = instruction.operands;
    const auto scalar = [](Scalar kind, uint32_t bits) {
      Require(
          std::has_single_bit(bits) && bits >= (kind == Scalar::kFloat ? 16U : 8U) && bits <= 64,
          "a number has a width that Vulkan lacks");
      return Type{.kind = TypeKind::kScalar,
                  .scalar = kind,
                  .bits = static_cast<uint8_t>(bits),
                  .count = 1,
                  .words = bits == 64 ? 2U : 1U};
    };
    switch (instruction.op) {
      case Op::OpTypeVoid: return {};
      case Op::OpTypeBool: return scalar(Scalar::kBool, 32);
      case Op::OpTypeInt:
        return scalar(WordAt(operands, 1) != 0 ? Scalar::kInt : Scalar::kUint, operands[0]);
      case Op::OpTypeFloat: return scalar(Scalar::kFloat, WordAt(operands, 0));
      case Op::OpTypeVector:
        return Sequence(TypeKind::kVector, WordAt(operands, 0), WordAt(operands, 1));
      case Op::OpTypeMatrix:
        return Sequence(TypeKind::kMatrix, WordAt(operands, 0), WordAt(operands, 1));
      case Op::OpTypeArray:
        return Sequence(TypeKind::kArray, WordAt(operands, 0), ConstantOf(WordAt(operands, 1))[0]);
      case Op::OpTypeRuntimeArray: return Sequence(TypeKind::kRuntimeArray, WordAt(operands, 0), 0);
      case Op::OpTypeStruct: return Structure(instruction);
      case Op::OpTypePointer:
        TypeOf(WordAt(operands, 1));
        if (static_cast<spv::StorageClass>(operands[0]) == spv::StorageClass::PhysicalStorageBuffer)
          return Address(operands[1]);
        return {.kind = TypeKind::kPointer,
                .element = WordAt(operands, 1),
                .words = 1,
                .storage = static_cast<spv::StorageClass>(WordAt(operands, 0))};
      case Op::OpTypeImage:
        Require(TypeOf(WordAt(operands, 0)).scalar != Scalar::kBool, "an image holds bools");
        if (TypeOf(operands[0]).bits != 32)
          throw base::Unsupported("images whose texels are not read as 32 bits");
        return {.kind = TypeKind::kImage,
                .scalar = TypeOf(WordAt(operands, 0)).scalar,
                .words = 1,
                .shape = ImageShape(operands),
                .image_kind = ImageKind(operands),
                .channels = ChannelsOf(static_cast<spv::ImageFormat>(WordAt(operands, 6)))};
      case Op::OpTypeSampler: return {.kind = TypeKind::kSampler, .words = 1};
      case Op::OpTypeSampledImage: {
        Type type = TypeOf(WordAt(operands, 0));
        Require(type.kind == TypeKind::kImage, "a sampled image has no image");
        type.kind = TypeKind::kSampledImage;
        type.element = WordAt(operands, 0);
        return type;
      }
      case Op::OpTypeFunction: return {.kind = TypeKind::kFunction};
      default: throw base::Unsupported("opaque types other than textures and samplers");
    }
  }

  void AddType(const Instruction& instruction) {
    Type type = MakeType(instruction);
    type.array_stride = module_.decorations(instruction.result).array_stride;
    if (type.depth > kMaxNesting)
      throw base::BadInput(1, fmt::format("types nest deeper than the limit of {}", kMaxNesting));
    Define(instruction.result, Role::kType, module_.types_.size());
    module_.types_.push_back(std::move(type));
  }

  void AddConstant(const Instruction& instruction) {
    const uint32_t size = TypeOf(instruction.type).words;
    constant_words_ += size;
    if (size > kMaxVariableWords || constant_words_ > kMaxBlockWords) {
      throw base::BadInput(
          FirstLineThatUses(module_.words_, instruction.result),
          fmt::format("constants are larger than the limit of {} words each and {} in all",
                      kMaxVariableWords, kMaxBlockWords));
    }
    std::vector<uint32_t> words;
    words.reserve(size);
    switch (instruction.op) {
      case Op::OpConstantTrue: words.push_back(1); break;
      case Op::OpConstantFalse:
      case Op::OpConstantNull: words.resize(size); break;
      case Op::OpConstant:
        words.assign(instruction.operands.begin(), instruction.operands.end());
        if (const int bits = TypeOf(instruction.type).bits; bits < 32 && !words.empty())
          words[0] &= (1U << bits) - 1;
        break;
      case Op::OpConstantComposite:
        for (const Id id : instruction.operands) {
          if (words.size() > size) break;
          if (const Instruction& part = module_.instructions_[Info(id).definition];
              part.op == Op::OpUndef) {
            words.resize(words.size() + TypeOf(part.type).words);
          } else {
            words.insert(words.end(), ConstantOf(id).begin(), ConstantOf(id).end());
          }
        }
        break;
      default: throw base::Unsupported("specialisation constants that cannot be folded");
    }
    if (size == 0) throw base::Unsupported("constants of no size");
    Require(words.size() == size, "a constant does not fit its type");
    if (module_.decorations(instruction.result).built_in == spv::BuiltIn::WorkgroupSize) {
      SetWorkgroupSize(words);
      size_ids_ = {};
    }
    Define(instruction.result, Role::kConstant, module_.constants_.size());
    module_.constants_.push_back(std::move(words));
  }

  Words ConstantOf(Id id) const { return module_.constants_[SlotOf(id, Role::kConstant)]; }

  void SetWorkgroupSize(Words size) {
    module_.interface_.workgroup_size = {WordAt(size, 0), WordAt(size, 1), WordAt(size, 2)};
  }

  Module& module_;
  std::vector<MemberNote> member_notes_;
  std::vector<Id> non_semantic_sets_;
  Words size_ids_;
  bool member_notes_sorted_ = false;
  bool in_function_ = false;
  uint64_t constant_words_ = 0;
  uint32_t line_ = 0;
};

Module::Module(std::vector<uint32_t> words, std::unique_ptr<Module> given)
    : words_(std::move(words)), given_(std::move(given)) {
  ModuleReader(*this).Read();
}

}  // namespace wavediff::shader

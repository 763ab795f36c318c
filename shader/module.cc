// Reads SPIR-V words into a Module.
#define SPV_ENABLE_UTILITY_CODE
#include "shader/module.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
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

std::string_view StringIn(Words words) {
  const auto* text = reinterpret_cast<const char*>(words.data());
  return {text, strnlen(text, words.size_bytes())};
}

void Decorate(Decorations& target, Words operands) {
  using enum spv::Decoration;
  switch (static_cast<spv::Decoration>(operands[0])) {
    case BuiltIn: target.built_in = static_cast<spv::BuiltIn>(operands[1]); break;
    case Location: target.location = operands[1]; break;
    case Component: target.component = operands[1]; break;
    case DescriptorSet: target.set = operands[1]; break;
    case Binding: target.binding = operands[1]; break;
    case Offset: target.offset = operands[1]; break;
    case ArrayStride: target.array_stride = operands[1]; break;
    case MatrixStride: target.matrix_stride = operands[1]; break;
    case RowMajor: target.row_major = true; break;
    case BufferBlock: throw base::Unsupported("storage buffers spelled as before SPIR-V 1.3");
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
      if (operands[1] != 0) throw base::Unsupported("dual-source blending");
      break;
    default: break;
  }
}

TextureShape ImageShape(Words operands) {
  if (operands[5] != 1) throw base::Unsupported("storage images and input attachments");
  if (operands[2] == 1) throw base::Unsupported("shadow samplers");
  if (operands[3] != 0) throw base::Unsupported("array textures");
  if (operands[4] != 0) throw base::Unsupported("multisampled textures");
  switch (static_cast<spv::Dim>(operands[1])) {
    case spv::Dim::Dim2D: return TextureShape::k2D;
    case spv::Dim::Cube: return TextureShape::kCube;
    default: throw base::Unsupported("textures that are neither 2D nor cube");
  }
}

bool IsType(Op op) { return op >= Op::OpTypeVoid && op <= Op::OpTypeForwardPointer; }

}  // namespace

class ModuleReader {
 public:
  explicit ModuleReader(Module& module) : module_(module) {}

  void Read() {
    const Words words = module_.words_;
    if (words.size() < kHeaderWords || words[0] != spv::MagicNumber) {
      throw base::BadInput(0, "this is not a SPIR-V module");
    }
    module_.ids_.resize(words[3]);
    module_.decorations_.emplace_back();
    // Blocks hold spans of the instructions, so the vector must never move.
    module_.instructions_.reserve(CountInstructions(words));
    for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16) {
      ReadInstruction(static_cast<Op>(words[at] & 0xffff),
                      words.subspan(at + 1, (words[at] >> 16) - 1));
    }
    CheckLimits(module_);
    ReflectVariables(module_, module_.interface_);
    module_.interface_.memory_order = ReflectMemoryOrder(module_);
  }

 private:
  struct MemberNote {
    Id structure;
    uint32_t member;
    Words operands;
    bool is_name;
  };

  static size_t CountInstructions(Words words) {
    size_t count = 0;
    for (size_t at = kHeaderWords; at < words.size(); at += words[at] >> 16, ++count) {
      if (words[at] >> 16 == 0 || at + (words[at] >> 16) > words.size()) {
        throw base::BadInput(0, "the SPIR-V module is truncated");
      }
    }
    return count;
  }

  void ReadInstruction(Op op, Words operands) {
    if (ReadAnnotation(op, operands)) return;
    bool has_result = false;
    bool has_type = false;
    spv::HasResultAndType(op, &has_result, &has_type);
    const Instruction& instruction = module_.instructions_.emplace_back(
        Instruction{.op = op,
                    .type = has_type ? operands[0] : 0,
                    .result = has_result ? operands[has_type ? 1 : 0] : 0,
                    .index = static_cast<uint32_t>(module_.instructions_.size()),
                    .line = line_,
                    .operands = operands.subspan((has_type ? 1 : 0) + (has_result ? 1 : 0))});
    if (has_result) module_.ids_[instruction.result].definition = instruction.index;
    if (op == Op::OpFunction || !module_.functions_.empty()) {
      AddToFunction(instruction);
    } else if (IsType(op)) {
      AddType(instruction);
    } else if (op == Op::OpVariable) {
      module_.globals_.push_back(&instruction);
    } else if (has_type && op != Op::OpUndef) {
      AddConstant(instruction);
    }
  }

  // Takes in the instructions that describe others. They are not kept in the list.
  bool ReadAnnotation(Op op, Words operands) {
    switch (op) {
      case Op::OpLine: line_ = operands[1]; return true;
      case Op::OpNoLine: line_ = 0; return true;
      case Op::OpName: module_.ids_[operands[0]].name = StringIn(operands.subspan(1)); return true;
      case Op::OpMemberName:
      case Op::OpMemberDecorate:
        member_notes_.push_back(
            {operands[0], operands[1], operands.subspan(2), op == Op::OpMemberName});
        return true;
      case Op::OpDecorate: Decorate(DecorationsOf(operands[0]), operands.subspan(1)); return true;
      case Op::OpEntryPoint: ReadEntryPoint(operands); return true;
      case Op::OpExecutionMode:
        if (static_cast<spv::ExecutionMode>(operands[1]) == spv::ExecutionMode::LocalSize) {
          std::ranges::copy(operands.subspan(2, 3), module_.interface_.workgroup_size.begin());
        }
        return true;
      case Op::OpLoopMerge: CurrentBlock().continue_target = operands[1]; [[fallthrough]];
      case Op::OpSelectionMerge: CurrentBlock().merge = operands[0]; return true;
      case Op::OpExtInstImport:
        if (const std::string_view set = StringIn(operands.subspan(1)); set != "GLSL.std.450") {
          throw base::Unsupported(fmt::format("the instruction set {}", set));
        }
        return true;
      case Op::OpCapability:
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
    module_.entry_ = operands[1];
    switch (static_cast<spv::ExecutionModel>(operands[0])) {
      case spv::ExecutionModel::Fragment: module_.interface_.stage = Stage::kFragment; break;
      case spv::ExecutionModel::Vertex: module_.interface_.stage = Stage::kVertex; break;
      case spv::ExecutionModel::GLCompute: module_.interface_.stage = Stage::kCompute; break;
      default: throw base::Unsupported("this shader stage");
    }
  }

  Decorations& DecorationsOf(Id id) {
    uint32_t& slot = module_.ids_[id].decorations;
    if (slot == 0) {
      slot = module_.decorations_.size();
      module_.decorations_.emplace_back();
    }
    return module_.decorations_[slot];
  }

  Block& CurrentBlock() { return module_.functions_.back().blocks.back(); }

  static void Extend(std::span<const Instruction>& run, const Instruction& next) {
    run = {run.empty() ? &next : run.data(), run.size() + 1};
  }

  void AddToFunction(const Instruction& instruction) {
    uint32_t& slot = module_.ids_[instruction.result].slot;
    switch (instruction.op) {
      case Op::OpFunction:
        slot = module_.functions_.size();
        module_.functions_.push_back({.id = instruction.result, .return_type = instruction.type});
        break;
      case Op::OpFunctionParameter:
        Extend(module_.functions_.back().parameters, instruction);
        break;
      case Op::OpLabel:
        slot = module_.functions_.back().blocks.size();
        module_.functions_.back().blocks.push_back({.label = instruction.result});
        break;
      case Op::OpFunctionEnd: break;
      default: Extend(CurrentBlock().instructions, instruction); break;
    }
  }

  // Sizes saturate just past the largest limit, which CheckLimits then reports with a line.
  static uint32_t Saturated(uint64_t words) {
    return std::min<uint64_t>(words, kMaxBlockWords + 1);
  }

  Type Sequence(TypeKind kind, Id element, uint32_t count) const {
    const Type& inner = module_.type(element);
    return {.kind = kind,
            .scalar = inner.scalar,
            .element = element,
            .count = count,
            .words = Saturated(uint64_t{inner.words} * count)};
  }

  bool IsOpaque(const Type& type) const {
    if (type.kind == TypeKind::kArray) return IsOpaque(module_.type(type.element));
    return type.kind == TypeKind::kImage || type.kind == TypeKind::kSampler ||
           type.kind == TypeKind::kSampledImage;
  }

  Type Structure(const Instruction& instruction) {
    Type type{.kind = TypeKind::kStruct,
              .count = static_cast<uint32_t>(instruction.operands.size())};
    type.members.reserve(type.count);
    for (const Id member : instruction.operands) {
      if (IsOpaque(module_.type(member))) throw base::Unsupported("samplers in structs");
      type.members.push_back({.type = member, .first_word = type.words});
      type.words = Saturated(uint64_t{type.words} + module_.type(member).words);
    }
    if (!std::exchange(member_notes_sorted_, true)) {
      std::ranges::sort(member_notes_, {}, &MemberNote::structure);
    }
    for (const MemberNote& note :
         std::ranges::equal_range(member_notes_, instruction.result, {}, &MemberNote::structure)) {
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
    const auto scalar = [](Scalar kind) {
      return Type{.kind = TypeKind::kScalar, .scalar = kind, .count = 1, .words = 1};
    };
    switch (instruction.op) {
      case Op::OpTypeVoid: return {};
      case Op::OpTypeBool: return scalar(Scalar::kBool);
      case Op::OpTypeInt:
        if (operands[0] != 32) throw base::Unsupported(fmt::format("{}-bit integers", operands[0]));
        return scalar(operands[1] != 0 ? Scalar::kInt : Scalar::kUint);
      case Op::OpTypeFloat:
        if (operands[0] != 32) throw base::Unsupported(fmt::format("{}-bit floats", operands[0]));
        return scalar(Scalar::kFloat);
      case Op::OpTypeVector: return Sequence(TypeKind::kVector, operands[0], operands[1]);
      case Op::OpTypeMatrix: return Sequence(TypeKind::kMatrix, operands[0], operands[1]);
      case Op::OpTypeArray:
        return Sequence(TypeKind::kArray, operands[0], module_.constant(operands[1])[0]);
      case Op::OpTypeRuntimeArray: return Sequence(TypeKind::kRuntimeArray, operands[0], 0);
      case Op::OpTypeStruct: return Structure(instruction);
      case Op::OpTypePointer:
        return {.kind = TypeKind::kPointer,
                .element = operands[1],
                .words = 1,
                .storage = static_cast<spv::StorageClass>(operands[0])};
      case Op::OpTypeImage:
        return {.kind = TypeKind::kImage,
                .scalar = module_.type(operands[0]).scalar,
                .words = 1,
                .shape = ImageShape(operands)};
      case Op::OpTypeSampler: return {.kind = TypeKind::kSampler, .words = 1};
      case Op::OpTypeSampledImage: {
        Type type = module_.type(operands[0]);
        type.kind = TypeKind::kSampledImage;
        type.element = operands[0];
        return type;
      }
      case Op::OpTypeFunction: return {.kind = TypeKind::kFunction};
      case Op::OpTypeForwardPointer: throw base::Unsupported("buffer references");
      default: throw base::Unsupported("opaque types other than textures and samplers");
    }
  }

  void AddType(const Instruction& instruction) {
    Type type = MakeType(instruction);
    type.array_stride = module_.decorations(instruction.result).array_stride;
    module_.ids_[instruction.result].slot = module_.types_.size();
    module_.types_.push_back(std::move(type));
  }

  void AddConstant(const Instruction& instruction) {
    const uint32_t size = module_.type(instruction.type).words;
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
      case Op::OpConstant: words.push_back(instruction.operands[0]); break;
      case Op::OpConstantComposite:
        for (const Id part : instruction.operands) {
          words.insert(words.end(), module_.constant(part).begin(), module_.constant(part).end());
        }
        break;
      default: throw base::Unsupported("specialisation constants that cannot be folded");
    }
    if (module_.decorations(instruction.result).built_in == spv::BuiltIn::WorkgroupSize) {
      std::ranges::copy(words, module_.interface_.workgroup_size.begin());
    }
    module_.ids_[instruction.result].slot = module_.constants_.size();
    module_.ids_[instruction.result].is_constant = true;
    module_.constants_.push_back(std::move(words));
  }

  Module& module_;
  std::vector<MemberNote> member_notes_;
  bool member_notes_sorted_ = false;
  uint64_t constant_words_ = 0;
  uint32_t line_ = 0;
};

Module::Module(std::vector<uint32_t> words) : words_(std::move(words)) {
  ModuleReader(*this).Read();
}

}  // namespace wavediff::shader

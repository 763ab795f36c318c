// The IR as indented text.
#include <fmt/format.h>

#include <bit>
#include <utility>

#include "backend/ir/passes.h"

namespace wavediff::backend::ir {
namespace {

constexpr std::array kLaunchNames = {
    "perspective_sample", "perspective_center", "perspective_centroid",
    "linear_sample",      "linear_center",      "linear_centroid",
    "position",           "front_face",         "vertex_id",
    "instance_id",        "local_id",           "primitive_mask",
    "base_vertex",        "base_instance",      "workgroup_id",
    "workgroup_count"};
constexpr std::array kAtomicNames = {"add", "smin", "umin", "smax",     "umax",
                                     "and", "or",   "xor",  "exchange", "compare_exchange"};
constexpr std::array<std::string_view, kTextureSlots> kSlotNames = {
    "image", "sampler",  "s",        "t",        "r",    "sample", "lod",
    "depth", "offset_s", "offset_t", "offset_r", "dsdx", "dtdx",   "drdx",
    "dsdy",  "dtdy",     "drdy",     "x",        "y",    "z",      "w"};
constexpr std::array kPartNames = {"shader", "prolog", "main part", "epilog"};
constexpr std::array kResourceNames = {"buffer", "push constants", "stipple", "attribute",
                                       "image",  "sampler",        "texels"};

std::string Operand(const Function& function, Value value, char kind) {
  if (value == kNoValue) return "_";
  const std::optional<uint32_t> bits = function.constant(value);
  if (!bits) return fmt::format("%{}", value);
  if (function[value].type == Type::kBool) return *bits != 0 ? "true" : "false";
  if (kind == 'f') return fmt::format("{:#}", std::bit_cast<float>(*bits));
  if (*bits + 0x10000 < 0x20000) return fmt::format("{}", static_cast<int32_t>(*bits));
  return fmt::format("{:#x}", *bits);
}

std::string Fields(const Instruction& in) {
  const char channel = "xyzw"[in.component % 4];
  switch (in.op) {
    case Op::kExtract: return fmt::format(".{}", channel);
    case Op::kSized:
    case Op::kSizedTest: return fmt::format(" {} to {}", Info(in.combine).name, in.literal);
    case Op::kLaunch: return fmt::format(" {}.{}", kLaunchNames[in.literal], channel);
    case Op::kInterpolate:
    case Op::kFlatInput: return fmt::format(" location{}.{}", in.literal, channel);
    case Op::kLoadAttribute:
    case Op::kLoadBuffer:
    case Op::kStoreBuffer: return fmt::format(" x{} r{}+{}", in.words, in.resource, in.literal);
    case Op::kAtomicImage:
    case Op::kAtomicBuffer:
      return fmt::format(" {} r{}+{}", kAtomicNames[static_cast<int>(in.atomic)], in.resource,
                         in.literal);
    case Op::kAtomicShared:
      return fmt::format(" {} +{}", kAtomicNames[static_cast<int>(in.atomic)], in.literal);
    case Op::kLoadShared:
    case Op::kStoreShared: return fmt::format(" +{}", in.literal);
    case Op::kLoadPrivate:
    case Op::kStorePrivate: return fmt::format(" array{}+{}", in.resource, in.literal);
    case Op::kBufferSize:
    case Op::kFetch:
    case Op::kStoreImage:
    case Op::kQuerySize: return fmt::format(" r{}", in.resource);
    case Op::kGather: return fmt::format(".{} r{} r{}", channel, in.resource, in.sampler);
    case Op::kArgument:
    case Op::kFence:
    case Op::kExport: return fmt::format(" #{}", in.literal);
    case Op::kQuadSwizzle: return fmt::format(" {:#04x}", in.literal);
    case Op::kReduce: return fmt::format(" {} #{}", Info(in.combine).name, in.literal);
    case Op::kInclusiveScan:
    case Op::kExclusiveScan: return fmt::format(" {}", Info(in.combine).name);
    default: return IsTexture(in.op) ? fmt::format(" r{} r{}", in.resource, in.sampler) : "";
  }
}

std::string Line(const Function& function, Value value) {
  const Instruction& instruction = function[value];
  std::string text = instruction.type == Type::kVoid ? "" : fmt::format("%{} = ", value);
  text += Info(instruction.op).name;
  if (instruction.bits != 32) text += fmt::format(".{}", instruction.bits);
  text += Fields(instruction);
  const char* separator = " ";
  for (size_t i = 0; i < instruction.operand_count; ++i) {
    const Value operand = function.operand(value, i);
    if (IsTexture(instruction.op) && operand == kNoValue) continue;
    text += std::exchange(separator, ", ");
    if (IsTexture(instruction.op)) text += fmt::format("{}=", kSlotNames[i]);
    text += Operand(function, operand, OperandKind(instruction.op, i));
  }
  if (instruction.precise) text += " precise";
  if (instruction.non_uniform) text += " nonuniform";
  return instruction.line == 0 ? text : fmt::format("{:<44} ; line {}", text, instruction.line);
}

}  // namespace

std::string Print(const Function& function) {
  std::string text = fmt::format("{} {}\n", shader::StageName(function.stage),
                                 kPartNames[static_cast<int>(function.part)]);
  size_t depth = 1;
  const auto add = [&](std::string_view line) {
    text.append(2 * depth, ' ').append(line).push_back('\n');
  };
  for (size_t i = 0; i < function.resources.size(); ++i) {
    const Resource& resource = function.resources[i];
    add(fmt::format("r{} = {}[{}] set {} binding {}", i,
                    kResourceNames[static_cast<int>(resource.kind)], resource.count, resource.set,
                    resource.binding));
  }
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    const Block& block = function.blocks[id];
    for (const Value phi : block.phis) add(Line(function, phi));
    for (const Value value : block.code) add(Line(function, value));
    if (block.jump == Jump::kEnd) break;
    if (block.merge != kNoBlock) {
      add(block.jump == Jump::kLoop
              ? "loop {"
              : fmt::format("if {} {{", Operand(function, block.condition, 'b')));
      ++depth;
      continue;
    }
    if (block.jump == Jump::kBreak) add("break");
    --depth;
    const bool closes = function.blocks[block.parent].merge == id + 1;
    add(closes ? "}" : "} else {");
    depth += closes ? 0 : 1;
  }
  return text;
}

}  // namespace wavediff::backend::ir

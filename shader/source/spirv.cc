#include "shader/source/spirv.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <spirv-tools/libspirv.hpp>
#include <utility>

#include "base/errors.h"
#include "base/text.h"
#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::shader {
namespace {

using spv::Op;
using Words = std::vector<uint32_t>;
using Operands = std::span<const uint32_t>;

constexpr size_t kHeaderWords = 5;
constexpr size_t kBoundWord = 3;
constexpr uint32_t kMostIds = 0x3fffff;

// A binary with the same header, into which edit(op, operands, out) writes each instruction.
Words Rewritten(Operands words, auto edit) {
  Words out;
  FindInstruction(words, [&](Op op, Operands operands) {
    edit(op, Words(operands.begin(), operands.end()), out);
    return false;
  });
  out.insert(out.begin(), words.begin(), words.begin() + kHeaderWords);
  return out;
}

void RequireValid(Operands words) {
  if (const std::optional<std::string> complaint = ValidateSpirv(words, /*checks_layouts=*/true))
    throw base::BadInput(0, fmt::format("invalid SPIR-V: {}", base::Trim(*complaint)));
}

// The numbers of the lines on which an instruction begins.
std::vector<uint32_t> InstructionLines(std::string_view text) {
  std::vector<uint32_t> numbers;
  uint32_t number = 0;
  for (const std::string_view line : base::SplitLines(text)) {
    ++number;
    const std::vector<std::string_view> words = base::SplitWords(line);
    const size_t first = words.size() > 2 && words[1] == "=" ? 2 : 0;
    if (first < words.size() && words[first].starts_with("Op")) numbers.push_back(number);
  }
  return numbers;
}

Words WithLines(Operands words, std::span<const uint32_t> lines) {
  size_t count = 0;
  FindInstruction(words, [&](Op, Operands) { return ++count == 0; });
  const Id file = words[kBoundWord];
  Op before = Op::OpNop;
  bool has_file = false;
  bool in_block = false;
  size_t index = 0;
  Words marked = Rewritten(words, [&](Op op, const Words& operands, Words& out) {
    const bool is_preamble =
        op == Op::OpExtension ||
        (op >= Op::OpExtInstImport && op != Op::OpExtInst && op <= Op::OpCapability) ||
        op == Op::OpExecutionModeId;
    if (!is_preamble && !std::exchange(has_file, true)) Append(out, Op::OpString, {file, 0});
    const bool follows_merge = before == Op::OpLoopMerge || before == Op::OpSelectionMerge;
    in_block &= op != Op::OpFunctionEnd;
    if (in_block && op != Op::OpLabel && !follows_merge && count == lines.size())
      Append(out, Op::OpLine, {file, lines[index], 0});
    if (op != Op::OpLine && op != Op::OpNoLine) Append(out, op, operands);
    in_block |= op == Op::OpLabel;
    before = op;
    ++index;
  });
  ++marked[kBoundWord];
  return marked;
}

// As the disassembler writes it, in a comment.
std::optional<uint32_t> VersionIn(std::string_view text) {
  constexpr std::string_view kMark = "; Version: 1.";
  const size_t at = text.find(kMark);
  if (at == std::string_view::npos || at + kMark.size() == text.size()) return std::nullopt;
  return 0x10000 | (text[at + kMark.size()] & 0xf) << 8;
}

struct EntryPoint {
  spv::ExecutionModel model;
  Id function;
  std::string_view name;
};

std::optional<Stage> StageOf(spv::ExecutionModel model) {
  switch (model) {
    case spv::ExecutionModel::Fragment: return Stage::kFragment;
    case spv::ExecutionModel::Vertex: return Stage::kVertex;
    case spv::ExecutionModel::GLCompute: return Stage::kCompute;
    default: return std::nullopt;
  }
}

EntryPoint ChooseEntryPoint(Operands words, std::optional<Stage> stage, std::string_view name) {
  std::vector<EntryPoint> fitting;
  std::vector<std::string> all;
  FindInstruction(words, [&](Op op, Operands operands) {
    if (op != Op::OpEntryPoint) return false;
    const EntryPoint entry = {static_cast<spv::ExecutionModel>(operands[0]), operands[1],
                              reinterpret_cast<const char*>(&operands[2])};
    const std::optional<Stage> own = StageOf(entry.model);
    all.push_back(fmt::format("'{}' ({})", entry.name, own ? StageName(*own) : "another stage"));
    if ((name.empty() || name == entry.name) && (!stage || stage == own)) fitting.push_back(entry);
    return false;
  });
  if (fitting.size() == 1) return fitting[0];
  throw base::BadInput(0, fmt::format("choose one of the entry points with --entry or --stage: {}",
                                      fmt::join(all, ", ")));
}

}  // namespace

bool HasSpirvMagic(std::string_view bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

Words ValidWords(std::string_view bytes) {
  if (!HasSpirvMagic(bytes)) throw base::BadInput(0, "this is not a SPIR-V module");
  if (bytes.size() % sizeof(uint32_t) != 0 || bytes.size() <= kHeaderWords * sizeof(uint32_t))
    throw base::BadInput(0, "damaged SPIR-V module: it is truncated");
  Words words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  if (words[0] != spv::MagicNumber) {
    for (uint32_t& word : words) word = __builtin_bswap32(word);
  }
  if (words[kBoundWord] > kMostIds)
    throw base::BadInput(0, "damaged SPIR-V module: its bound on ids is out of range");
  RequireValid(words);
  return words;
}

std::string SpirvAsText(Operands words) {
  // A source that the module quotes may hold a case header of its own.
  const Words unbroken = Rewritten(words, [](Op op, Words operands, Words& out) {
    const size_t first = op == Op::OpSource ? 3 : op == Op::OpString ? 1 : 0;
    if ((first != 0 || op == Op::OpSourceContinued) && first < operands.size()) {
      char* text = reinterpret_cast<char*>(&operands[first]);
      std::replace_if(
          text, text + (operands.size() - first) * 4, [](char c) { return c == '\n' || c == '\r'; },
          ' ');
    }
    Append(out, op, operands);
  });
  std::string text;
  spvtools::SpirvTools(SPV_ENV_UNIVERSAL_1_6)
      .Disassemble(unbroken, &text, SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return text;
}

Words AssembleSpirv(std::string_view text, Lines lines) {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  base::BadInput error(0, "this is not SPIR-V");
  tools.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t& at, const char* message) {
        error = base::BadInput(at.line + 1, message);
      });
  Words words;
  if (!tools.Assemble(text.data(), text.size(), &words, SPV_TEXT_TO_BINARY_OPTION_NONE))
    throw base::BadInput(error);
  // With no version stated, it is the newest, unless only Vulkan 1.1's will do.
  constexpr uint32_t kVulkan11Version = 0x10300;
  if (const std::optional<uint32_t> version = VersionIn(text)) {
    words[1] = *version;
  } else if (ValidateSpirv(words)) {
    const uint32_t newest = std::exchange(words[1], kVulkan11Version);
    if (ValidateSpirv(words)) words[1] = newest;
  }
  RequireValid(words);
  return lines == Lines::kNone ? words : WithLines(words, InstructionLines(text));
}

Stage StageOfEntryPoint(Operands words, std::string_view name) {
  const spv::ExecutionModel model = ChooseEntryPoint(words, std::nullopt, name).model;
  if (const std::optional<Stage> stage = StageOf(model)) return *stage;
  throw base::Unsupported(std::string(FeatureOfStage(model)));
}

Words WithOneEntryPoint(Operands words, Stage stage, std::string_view name) {
  const EntryPoint chosen = ChooseEntryPoint(words, stage, name);
  return WithoutUnused(Rewritten(words, [&](Op op, const Words& operands, Words& out) {
    if (op == Op::OpEntryPoint && (operands[0] != static_cast<uint32_t>(chosen.model) ||
                                   reinterpret_cast<const char*>(&operands[2]) != chosen.name))
      return;
    if ((op == Op::OpExecutionMode || op == Op::OpExecutionModeId) &&
        operands[0] != chosen.function)
      return;
    Append(out, op, operands);
  }));
}

}  // namespace wavediff::shader

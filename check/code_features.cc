#include "check/code_features.h"

#include <algorithm>
#include <span>
#include <string_view>

#include "base/random.h"
#include "isa/gcn/decode.h"

namespace wavediff::check {
namespace {

using isa::gcn::Instruction;

enum class Kind : uint8_t { kOpcodeInMode, kAroundExec, kWait };
// As far as a pass from top to bottom can tell.
enum class Mode : uint8_t { kExact, kWholeQuads, kNarrowed, kWholeWave };

bool WritesExec(const Instruction& instruction) {
  return Info(instruction.opcode).Has(isa::gcn::kWritesExec) ||
         instruction.dst.Is(isa::gcn::Sgpr::kExec);
}

Mode ModeAfter(const Instruction& write, Mode before) {
  const std::string_view name = Info(write.opcode).name;
  if (name.starts_with("s_wqm")) return Mode::kWholeQuads;
  if (name.starts_with("s_or_saveexec")) return Mode::kWholeWave;
  if (name.starts_with("s_and_b")) return Mode::kExact;
  return before == Mode::kExact ? Mode::kExact : Mode::kNarrowed;
}

// A bit for each counter that the wait names, and one more if its count is not 0.
uint32_t ShapeOfWait(const isa::Chip& chip, const Instruction& wait) {
  uint32_t shape = 0;
  for (const isa::WaitField& field : chip.wait_fields) {
    if (field.instruction != Info(wait.opcode).name) continue;
    const int count = isa::gcn::WaitCount(field, wait.immediate);
    shape = shape << 2 | (count == field.most() ? 0 : count == 0 ? 1 : 3);
  }
  return shape;
}

}  // namespace

std::vector<CodeFeature> CodeFeaturesOf(const isa::Program& program) {
  std::vector<CodeFeature> features;
  if (program.chip->family != isa::Family::kGcn) return features;
  const auto add = [&](Kind kind, auto... parts) {
    auto hash = static_cast<uint64_t>(kind);
    ((hash = base::DeriveSeed(hash, static_cast<uint64_t>(parts))), ...);
    features.push_back(static_cast<CodeFeature>(hash));
  };
  Instruction last;
  isa::gcn::Format before_last = {};
  Mode mode = Mode::kExact;
  for (std::span<const uint32_t> code = program.code; !code.empty();) {
    const isa::gcn::Decoded decoded = isa::gcn::Decode(*program.chip, code);
    code = code.subspan(std::min<size_t>(decoded.dwords, code.size()));
    if (decoded.status != isa::gcn::DecodeStatus::kOk) continue;
    const Instruction& now = decoded.instruction;
    const isa::gcn::Format format = Info(now.opcode).format;
    add(Kind::kOpcodeInMode, now.opcode, mode);
    if (WritesExec(last)) add(Kind::kAroundExec, before_last, last.opcode, format);
    if (WritesExec(last) && WritesExec(now)) add(Kind::kAroundExec, last.opcode, now.opcode);
    if (const uint32_t shape = ShapeOfWait(*program.chip, last))
      add(Kind::kWait, last.opcode, shape, format);
    if (WritesExec(now)) mode = ModeAfter(now, mode);
    before_last = Info(last.opcode).format;
    last = now;
  }
  std::ranges::sort(features);
  features.erase(std::ranges::unique(features).begin(), features.end());
  return features;
}

}  // namespace wavediff::check

#include "oracle/r600/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace wavediff::oracle::r600 {
namespace {

constexpr uint8_t kReservedSelect = 6;

bool Contains(const auto& values, uint8_t value) {
  return std::ranges::find(values, value) != values.end();
}

void CheckSetup(const LoadedProgram& program) {
  if (program.program.stage == isa::HardwareStage::kCompute) {
    RaiseUnsupported(program, {}, "the compute stage");
  }
  if (program.setup.gprs > hw::kGprCount) {
    RaiseInvalid(program, {}, "too-many-registers",
                 fmt::format("begins a program that asks for {} registers; the chip has {}",
                             program.setup.gprs, hw::kGprCount));
  }
  for (const isa::R600Input& input : program.setup.inputs) {
    CheckRegister(program, {}, input.gpr);
    const bool flat = input.interpolation == shader::kBarycentricKinds;
    if (input.interpolation > shader::kBarycentricKinds ||
        (flat && input.kind == isa::R600InputKind::kBarycentrics)) {
      RaiseInvalid(program, {}, "no-such-input", "begins a program with an unknown interpolation");
    }
  }
}

void CheckVertexFetch(const LoadedProgram& program, ByteOffset address,
                      const hw::FetchInstruction& fetch) {
  const hw::VertexFields& fields = fetch.vertex;
  const bool whole_words = fields.use_const_fields || Contains(hw::kFloatFormats, fields.format) ||
                           (Contains(hw::kIntegerFormats, fields.format) &&
                            fields.number_format == hw::NumberFormat::kInteger);
  if (!whole_words || fields.endian_swap != 0 || fields.offset % 4 != 0) {
    RaiseUnsupported(program, address, "a format other than aligned 32-bit words");
  }
  if (fetch.op != FetchOp::kVfetch || fields.type != hw::FetchType::kNoIndexOffset ||
      fields.no_stride) {
    RaiseUnsupported(program, address, "a kind of fetch that only fetch shaders need");
  }
}

void CheckTextureFetch(const LoadedProgram& program, ByteOffset address,
                       const hw::FetchInstruction& fetch) {
  if (hw::ComparesDepth(fetch.op)) RaiseUnsupported(program, address, "a depth comparison");
  if ((fetch.texture.offset[0] | fetch.texture.offset[1]) % 2 != 0) {
    RaiseUnsupported(program, address, "an offset of half a texel");
  }
}

void CheckFetchFields(const LoadedProgram& program, ByteOffset address,
                      const hw::FetchInstruction& fetch) {
  if (fetch.src_rel || fetch.dst_rel) RaiseUnsupported(program, address, "the loop index");
  if (fetch.alt_const || fetch.resource_index_mode != 0 || fetch.texture.sampler_index_mode != 0) {
    RaiseUnsupported(program, address, "an indexed or alternate resource");
  }
  if (Contains(fetch.dst_select, kReservedSelect)) {
    RaiseUnsupported(program, address, "a reserved select");
  }
  if (hw::IsVertexFetch(fetch.op)) {
    CheckVertexFetch(program, address, fetch);
  } else {
    CheckTextureFetch(program, address, fetch);
  }
}

// The fetches of a clause are in flight together, so none can use what another returns.
void CheckFetchRegisters(const LoadedProgram& program, const hw::Step& step) {
  std::array<uint8_t, hw::kGprCount> fetched = {};
  for (size_t i = 0; i < step.fetches.size(); ++i) {
    const hw::FetchInstruction& fetch = step.fetches[i];
    const ByteOffset address = FetchAddress(step, i);
    const uint32_t used = UsedOperands(fetch, /*cube=*/false);
    for (int operand = 0; operand < kChannels; ++operand) {
      const uint8_t channel = fetch.src_select[operand];
      if (channel >= kChannels || ((used >> operand) & 1) == 0) continue;
      CheckRegister(program, address, fetch.src_gpr);
      if (((fetched[fetch.src_gpr] >> channel) & 1) != 0) {
        RaiseInvalid(program, address, "fetch-depends-on-fetch",
                     "reads the result of an earlier fetch of the same clause");
      }
    }
    if (fetch.op == FetchOp::kSetGradientsH || fetch.op == FetchOp::kSetGradientsV) continue;
    for (int channel = 0; channel < kChannels; ++channel) {
      if (fetch.dst_select[channel] == hw::kSelectMasked) continue;
      CheckRegister(program, address, fetch.dst_gpr);
      fetched[fetch.dst_gpr] |= 1 << channel;
    }
  }
}

void CheckFetchClause(const LoadedProgram& program, ByteOffset clause, const hw::Step& step) {
  if (step.fetches.size() > hw::kMaxFetchClauseSize) {
    RaiseInvalid(program, clause, "fetch-clause-too-long", "has more than 16 fetches");
  }
  if (step.cf.address % hw::kFetchUnits != 0) {
    RaiseInvalid(program, clause, "fetch-clause-alignment", "must start at a multiple of 16 bytes");
  }
  bool has_horizontal = false;
  bool has_vertical = false;
  for (size_t i = 0; i < step.fetches.size(); ++i) {
    const hw::FetchInstruction& fetch = step.fetches[i];
    const ByteOffset address = FetchAddress(step, i);
    const bool vertex = hw::IsVertexFetch(fetch.op);
    if (step.cf.op == CfOp::kVtx ? !vertex : vertex && !program.chip.tex_clause_fetches_vertices) {
      RaiseInvalid(program, address, "fetch-in-wrong-clause",
                   fmt::format("cannot stand in a {} clause", hw::Name(step.cf.op)));
    }
    CheckFetchFields(program, address, fetch);
    has_horizontal = has_horizontal || fetch.op == FetchOp::kSetGradientsH;
    has_vertical = has_vertical || fetch.op == FetchOp::kSetGradientsV;
    if (fetch.op == FetchOp::kSampleG && !(has_horizontal && has_vertical)) {
      RaiseInvalid(program, address, "gradients-not-set",
                   "needs SET_GRADIENTS_H and SET_GRADIENTS_V before it in its clause");
    }
  }
  CheckFetchRegisters(program, step);
}

bool IsExportTarget(hw::ExportType type, uint32_t base) {
  switch (type) {
    case hw::ExportType::kPixel: return base < hw::kColorTargets || base == hw::kDepthBase;
    case hw::ExportType::kPosition: return base - hw::kPositionBase < 4;
    case hw::ExportType::kParameter: return base < hw::kParameterCount;
    case hw::ExportType::kReserved: return false;
  }
  return false;
}

void CheckExport(const LoadedProgram& program, ByteOffset address, const hw::ExportFields& fields) {
  if (fields.rel) RaiseUnsupported(program, address, "the loop index");
  if (Contains(fields.select, kReservedSelect)) {
    RaiseUnsupported(program, address, "a reserved select");
  }
  const bool pixel_stage = program.program.stage == isa::HardwareStage::kPixel;
  if (pixel_stage != (fields.type == hw::ExportType::kPixel) ||
      !IsExportTarget(fields.type, fields.base) ||
      !IsExportTarget(fields.type, fields.base + fields.burst - 1)) {
    RaiseInvalid(program, address, "no-such-export-target", "names a target that the stage lacks");
  }
  if (std::ranges::min(fields.select) < kChannels) {
    CheckRegister(program, address, fields.gpr + fields.burst - 1);
  }
}

void CheckControl(const LoadedProgram& program, uint32_t index) {
  const hw::CfInstruction& cf = program.code[index].cf;
  const ByteOffset address = hw::OffsetOfUnit(index);
  if (cf.whole_quad_mode && cf.op != CfOp::kNop) {
    RaiseUnsupported(program, address, "whole-quad mode outside a clause");
  }
  switch (cf.op) {
    case CfOp::kJump:
    case CfOp::kElse:
    case CfOp::kLoopStartDx10:
    case CfOp::kLoopEnd:
    case CfOp::kLoopBreak:
    case CfOp::kLoopContinue:
      if (cf.address >= program.code.size()) {
        Raise(program, Verdict::kInvalidCode, Suspect::kControlFlow, address, "branch-out-of-list",
              "branches beyond the control-flow list");
      }
      break;
    case CfOp::kNop:
    case CfOp::kPush:
    case CfOp::kPop:
    case CfOp::kCallFs:
    case CfOp::kEnd: break;
    default: RaiseUnsupported(program, address, "a control-flow opcode");
  }
}

void CheckAluStep(const LoadedProgram& program, uint32_t index) {
  const hw::CfInstruction& cf = program.code[index].cf;
  const ByteOffset address = hw::OffsetOfUnit(index);
  if (cf.op == CfOp::kAluContinue || cf.op == CfOp::kAluBreak || cf.op == CfOp::kAluElseAfter) {
    RaiseUnsupported(program, address, "a control-flow opcode");
  }
  if (cf.alt_const || cf.kcache_index_modes != 0) {
    RaiseUnsupported(program, address, "an indexed or alternate constant buffer");
  }
  if (cf.op != CfOp::kAluExtended) return CheckAluClause(program, program.alu_clauses[index]);
  if (index + 1 == program.code.size() ||
      hw::FormOf(program.code[index + 1].cf.op) != hw::CfForm::kAluClause) {
    RaiseInvalid(program, address, "prefix-without-clause", "is not followed by an ALU clause");
  }
}

}  // namespace

void CheckRegister(const LoadedProgram& program, ByteOffset address, uint32_t gpr) {
  if (gpr < program.setup.gprs) return;
  RaiseInvalid(program, address, "register-not-allocated",
               fmt::format("needs R{}, but the program has {} registers", gpr, program.setup.gprs));
}

void CheckProgram(const LoadedProgram& program) {
  CheckSetup(program);
  for (uint32_t index = 0; index < program.code.size(); ++index) {
    const hw::Step& step = program.code[index];
    const ByteOffset address = hw::OffsetOfUnit(index);
    if (step.cf.condition != hw::Condition::kActive) {
      RaiseUnsupported(program, address, "a boolean constant");
    }
    switch (hw::FormOf(step.cf.op)) {
      case hw::CfForm::kPlain: CheckControl(program, index); break;
      case hw::CfForm::kFetchClause:
        if (step.cf.whole_quad_mode && step.cf.valid_pixel_mode) {
          Raise(program, Verdict::kInvalidCode, Suspect::kWqm, address, "both-pixel-modes",
                "sets both whole-quad and valid-pixel mode");
        }
        CheckFetchClause(program, address, step);
        break;
      case hw::CfForm::kExport: CheckExport(program, address, step.cf.exported); break;
      case hw::CfForm::kAluClause:
      case hw::CfForm::kAluPrefix: CheckAluStep(program, index); break;
    }
  }
}

}  // namespace wavediff::oracle::r600

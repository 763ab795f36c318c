#include "backend/llvm/emit/emitter.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "backend/ir/folding.h"
#include "backend/ir/passes.h"
#include "backend/ir/rewriter.h"
#include "backend/llvm/emit/function_emitter.h"
#include "backend/llvm/emit/r600/emitter.h"
#include "shader/module.h"

namespace wavediff::backend::llvm {
namespace {

using ir::Op;

constexpr uint8_t kKeepDenormals = 0x30;
constexpr std::array kPartSuffixes = {"", "_prolog", "", "_epilog"};

// llc brings its own, but older versions of opt do not.
constexpr std::string_view kGcnDataLayout =
    "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-"
    "v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7";

constexpr std::string_view kDebugNodes = R"(!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!5, !6}
!2 = distinct !DICompileUnit(language: DW_LANG_C99, file: !3, emissionKind: LineTablesOnly)
!3 = !DIFile(filename: "shader", directory: "")
!4 = !DISubroutineType(types: !0)
!5 = !{i32 2, !"Debug Info Version", i32 3}
!6 = !{i32 2, !"Dwarf Version", i32 4}
)";

// The few changes that a driver's front end would make. All else is left for LLVM.
class Preparer : public ir::Rewriter {
 public:
  Preparer(const ir::Function& source, ir::Builder& builder, const FunctionContext& context)
      : Rewriter(source, builder), context_(context) {}

 private:
  ir::Value Copy(ir::Value value) override {
    const Op op = source_[value].op;
    const bool lacking = (op == Op::kShuffle && !ir::CanShuffle(context_.abi.program.target())) ||
                         (op == Op::kLdexp && context_.dialect.version == 0);
    if (!lacking) return Rewriter::Copy(value);
    const std::array operands = {Mapped(source_.operand(value, 0)),
                                 Mapped(source_.operand(value, 1))};
    b_.set_line(source_[value].line);
    return ir::Expand(b_, op, operands);
  }

  // `if (c) discard;` becomes a kill on c.
  bool Replace(const ir::Block& opener) override {
    if (!context_.spelling.kill_on_variable || opener.jump != ir::Jump::kIf) return false;
    const ir::Block& then = source_.blocks[opener.successors[0]];
    const ir::Block& otherwise = source_.blocks[opener.successors[1]];
    if (then.jump != ir::Jump::kEndThen || otherwise.jump != ir::Jump::kEndElse ||
        then.code.size() != 1 || !otherwise.code.empty() ||
        !source_.blocks[opener.merge].phis.empty()) {
      return false;
    }
    const ir::Instruction& kill = source_[then.code[0]];
    if (kill.op != Op::kDiscard && kill.op != Op::kDemote) return false;
    ir::Value condition = Mapped(opener.condition);
    b_.set_line(kill.line);
    if (const ir::Value own = source_.operand(then.code[0], 0); source_.constant(own) != 1U) {
      condition = b_(Op::kBoolAnd, condition, Mapped(own));
    }
    b_(kill.op, condition);
    return true;
  }

  const FunctionContext& context_;
};

bool NeedsWholeQuads(const ir::Function& function) {
  for (const ir::Instruction& instruction : function.instructions) {
    if (Info(instruction.op).effect == ir::Effect::kQuad) return true;
  }
  return false;
}

void RequireComputeAlone(const ir::Function& function, const isa::Chip& chip) {
  if (function.stage != shader::Stage::kCompute)
    throw base::Unsupported(fmt::format("vertex and fragment shaders on {}", chip.name));
  for (const ir::Instruction& instruction : function.instructions) {
    if (IsTexture(instruction.op))
      throw base::Unsupported(fmt::format("textures and images on {}", chip.name),
                              instruction.line);
  }
}

EmittedShader EmitForGcn(const CompileJob& job, const EmitOptions& options) {
  const uint32_t wave_size = job.wave_size;
  const ir::Shader shader =
      ir::Lower(*job.module, {wave_size, job.options.state, job.options.parts, true});
  const ir::Function& main = shader.parts[shader.parts.size() / 2];
  if (job.chip->is_compute_only) RequireComputeAlone(main, *job.chip);
  ir::GcnAbi abi = ir::MakeGcnAbi(shader, job.target(), job.options.state);
  EmittedShader emitted;
  for (const uint32_t words : main.arrays) emitted.array_bytes += 4 * words;
  emitted.needs.with_lines = options.with_lines;
  FunctionContext context{.chip = *job.chip,
                          .wave_size = wave_size,
                          .abi = abi,
                          .spelling = SpellingOf(job.spelling),
                          .dialect = options.dialect,
                          .register_limit = job.options.register_limit};
  abi.program.gcn.user_sgprs = UserSgprsFor(main.stage);
  context.spelling.flush_denormals &=
      !options.dialect.flush_attribute.empty() && !main.float_controls.keeps_denormals;
  context.spelling.ballot_by_compare &= options.dialect.has_icmp;
  if (!context.spelling.flush_denormals) abi.program.gcn.float_mode |= kKeepDenormals;

  for (const ir::Function& part : shader.parts) {
    context.wqm_outputs = part.part == ir::Part::kProlog &&
                          main.stage == shader::Stage::kFragment && NeedsWholeQuads(main) &&
                          !job.options.faults.Has(Fault::kPrologNoWqm);
    ir::Function prepared = ir::EmptyCopy(part);
    ir::Builder builder(prepared);
    const std::optional<ir::Function> shifted = ir::ShiftIntegerGathers(part, *job.chip);
    Preparer(shifted ? *shifted : part, builder, context).Run();
    if (job.options.verify) ir::Verify(prepared);
    emitted.functions.push_back(options.name + kPartSuffixes[static_cast<int>(part.part)]);
    emitted.text +=
        FunctionEmitter(prepared, context, emitted.needs).Emit(emitted.functions.back());
  }
  emitted.program = std::move(abi.program);
  return emitted;
}

EmittedShader EmitForR600(const CompileJob& job, const EmitOptions& options) {
  ir::LowerOptions lower{.wave_size = static_cast<uint32_t>(job.wave_size),
                         .state = job.options.state};
  lower.state.centroid_flag = false;
  const ir::Shader shader = ir::Lower(*job.module, lower);
  ir::RequireFitForR600(shader.parts[0]);
  r600::Emitted emitted = r600::Emit(shader.parts[0], *job.chip, options.name, job.spelling);
  return {.text = std::move(emitted.text),
          .functions = {options.name},
          .program = std::move(emitted.program)};
}

}  // namespace

EmittedShader EmitShader(const CompileJob& job, const EmitOptions& options) {
  RequireExists(job.target());
  return job.chip->family == isa::Family::kGcn ? EmitForGcn(job, options)
                                               : EmitForR600(job, options);
}

std::string_view Triple(const isa::Chip& chip) {
  return chip.family == isa::Family::kGcn ? "amdgcn--" : "r600--";
}

std::string EmitModule(const isa::Chip& chip, const Dialect& dialect,
                       std::span<const EmittedShader* const> shaders) {
  const bool is_gcn = chip.family == isa::Family::kGcn;
  std::string text = is_gcn ? fmt::format("target datalayout = \"{}\"\n", kGcnDataLayout) : "";
  text += fmt::format("target triple = \"{}\"\n", Triple(chip));
  std::set<std::string_view> declarations;
  for (const EmittedShader* shader : shaders) {
    text.append("\n").append(shader->text);
    declarations.insert(shader->needs.declarations.begin(), shader->needs.declarations.end());
  }
  text += "\n";
  if (!is_gcn) return WithPointersOf(dialect, text.append(r600::Declarations()));
  for (const std::string_view declaration : declarations) text += declaration;
  text += "\n!0 = !{}\n!1 = !{float 2.5}\n";
  const std::vector<std::string>& locations = shaders[0]->needs.locations;
  if (!locations.empty()) text += kDebugNodes;
  for (size_t i = 0; i < locations.size(); ++i) {
    text += fmt::format("!{} = {}\n", kFirstLocationNode + i, locations[i]);
  }
  return WithPointersOf(dialect, std::move(text));
}

}  // namespace wavediff::backend::llvm

#include "backend/builtin/gcn/compile.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backend/builtin/gcn/launch.h"
#include "backend/builtin/gcn/passes.h"
#include "backend/builtin/gcn/select.h"
#include "backend/builtin/gcn/uniformity.h"
#include "backend/ir/passes.h"
#include "base/errors.h"

namespace wavediff::backend::gcn {
namespace {

struct CompiledPart {
  Function function;
  std::vector<bool> inputs_in_quads;
};

// 0 for none.
uint32_t RegisterLimit(const ir::Function& source, const Target& target) {
  // A prolog or an epilog needs little beyond its interface, and must leave scratch alone.
  if (source.part == ir::Part::kProlog || source.part == ir::Part::kEpilog) return 0;
  // All waves of a workgroup are resident at once, on the SIMDs of one compute unit or two.
  const isa::Chip& chip = target.chip;
  const auto [x, y, z] = source.workgroup_size;
  const isa::Target waves = {&chip, target.wave_size};
  const uint32_t simds = chip.group_simds * (target.launch.abi.program.gcn.wgp_mode ? 2 : 1);
  const uint32_t waves_per_simd = (x * y * z - 1) / (simds * target.wave_size) + 1;
  const uint32_t share =
      waves.simd_vgprs() / waves_per_simd / waves.vgpr_block() * waves.vgpr_block();
  const uint32_t asked = target.options.register_limit;
  return asked == 0 ? share : std::min(asked, share);
}

// Gives nothing if the part needs scratch memory and the launch has none.
std::optional<CompiledPart> RunPasses(const ir::Function& source, const Target& target) {
  const Options& options = target.options;
  const Uniformity uniformity =
      AnalyzeUniformity(source, {&target.chip, target.wave_size}, options.faults);
  Function code = SelectInstructions(source, uniformity, target);
  if (options.dumps != nullptr) options.dumps->emplace_back();
  const auto verify = [&](Form form, std::string_view after) {
    if (options.dumps != nullptr) options.dumps->back().push_back(Dump(code, after));
    if (options.verify) Verify(code, form, after);
  };
  const auto run = [&](void (*pass)(Function&), Form form, std::string_view name) {
    pass(code);
    verify(form, name);
  };
  const auto runs = [&](OptionalPass pass) { return !options.skipped.Has(pass); };
  verify(Form::kStructured, "instruction selection");
  run(RemoveDeadCode, Form::kStructured, "dead code removal");
  std::vector<bool> inputs_in_quads = MarkWholeQuadMode(code);
  verify(Form::kStructured, "whole quad mode");
  if (runs(OptionalPass::kLoadHoisting)) run(HoistLoads, Form::kStructured, "load hoisting");
  run(LowerControlFlow, Form::kBranching, "control-flow lowering");
  if (runs(OptionalPass::kExecAndRemoval))
    run(DropNeedlessExecAnds, Form::kBranching, "exec AND removal");
  run(CompareIntoExec, Form::kBranching, "comparing into exec");
  if (!AllocateRegisters(code, RegisterLimit(source, target))) return std::nullopt;
  verify(Form::kAllocated, "register allocation");
  if (runs(OptionalPass::kPeephole)) run(SimplifyAllocatedCode, Form::kAllocated, "peephole");
  run(InsertWaits, Form::kAllocated, "wait insertion");
  run(PairOperations, Form::kAllocated, "pairing");
  run(InsertWaitStates, Form::kAllocated, "wait state insertion");
  run(GuardDependencies, Form::kAllocated, "guarding dependencies");
  run(RelayLongBranches, Form::kAllocated, "branch relaying");
  return CompiledPart{std::move(code), std::move(inputs_in_quads)};
}

std::optional<CompiledPart> CompilePart(const ir::Function& source, const Target& target) {
  constexpr ir::OpSet kShuffles = {ir::Op::kShuffle};
  const Faults faults = target.options.faults;
  const bool permutes = ir::CanShuffle({&target.chip, target.wave_size}) ||
                        (target.chip.has_ds_permute && faults.Has(Fault::kShuffleWithinHalves));
  const ir::OpSet lacking = permutes ? ir::OpSet() : kShuffles;
  const std::optional<ir::Function> shifted = faults.Has(Fault::kIntegerGatherUnshifted)
                                                  ? std::nullopt
                                                  : ir::ShiftIntegerGathers(source, target.chip);
  if (!shifted && !ir::ContainsAny(source, lacking)) return RunPasses(source, target);
  return RunPasses(ir::Clean(shifted ? *shifted : source, lacking, faults, target.options.skipped),
                   target);
}

void Append(const Function& part, isa::Program& program) {
  Encode(part, program);
  isa::GcnSetup& setup = program.gcn;
  setup.sgprs = std::max(setup.sgprs, part.sgprs_used);
  setup.vgprs = std::max(setup.vgprs, part.vgprs_used);
  setup.scratch_bytes_per_lane = std::max(setup.scratch_bytes_per_lane, part.scratch_bytes);
}

std::optional<isa::Program> TryToCompile(const ir::Shader& shader, isa::Target hardware,
                                         const Options& options, bool with_scratch) {
  LaunchLayout launch =
      LayOutLaunch(shader, ir::MakeGcnAbi(shader, hardware, options.state), with_scratch);
  // From the last part to the first, as each tells the one before what it needs in whole quads.
  std::vector<Function> parts(shader.parts.size());
  Target target{*hardware.chip, hardware.wave_size, options, launch, {}};
  for (size_t i = parts.size(); i-- > 0;) {
    std::optional<CompiledPart> part = CompilePart(shader.parts[i], target);
    if (!part && options.dumps != nullptr) options.dumps->clear();
    if (!part) return std::nullopt;
    parts[i] = std::move(part->function);
    if (!options.faults.Has(Fault::kPrologNoWqm)) {
      target.results_in_quads = std::move(part->inputs_in_quads);
    }
  }
  isa::Program program = std::move(launch.abi.program);
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i != 0)
      program.part_starts.push_back(static_cast<isa::ByteOffset>(4 * program.code.size()));
    Append(parts[i], program);
  }
  return program;
}

bool HasPrivateArrays(const ir::Function& part) {
  return std::ranges::any_of(part.arrays, [](uint32_t words) { return words != 0; });
}

}  // namespace

// Scratch changes the launch, so a shader that spills against expectation is compiled again.
isa::Program Compile(const ir::Shader& shader, isa::Target target, const Options& options) {
  const isa::Chip& chip = *target.chip;
  if (options.register_limit == 0 && std::ranges::none_of(shader.parts, HasPrivateArrays)) {
    if (auto program = TryToCompile(shader, target, options, false)) return *std::move(program);
  }
  isa::Program program = *TryToCompile(shader, target, options, true);
  if (std::cmp_greater(program.gcn.scratch_bytes_per_lane,
                       chip.max_scratch_bytes_per_wave / target.wave_size)) {
    throw base::Unsupported("more scratch memory than " + std::string(chip.name) + " has");
  }
  return program;
}

}  // namespace wavediff::backend::gcn

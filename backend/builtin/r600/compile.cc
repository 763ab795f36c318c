#include "backend/builtin/r600/compile.h"

#include "backend/builtin/r600/passes.h"
#include "backend/ir/abi.h"
#include "backend/ir/passes.h"

namespace wavediff::backend::r600 {
namespace {

constexpr ir::OpSet kBitfieldOps = {
    ir::Op::kUBitField,     ir::Op::kSBitField,    ir::Op::kBitCount, ir::Op::kBitReverse,
    ir::Op::kTrailingZeros, ir::Op::kLeadingZeros, ir::Op::kFToHalf,  ir::Op::kHalfToF};

isa::Program RunPasses(const ir::Function& source, const isa::Chip& chip, const Options& options) {
  // A planted fault is there for the oracle to find, so the verifiers must not get to it first.
  const bool verify = options.verify && !options.faults.Any();

  Function function = SelectInstructions(source, chip, options.faults);
  RemoveDeadCode(function);
  LowerCopies(function);
  MarkHelperLanes(function, options.faults);
  if (verify) VerifyInstructions(function);
  Schedule schedule = FormBundles(function, chip, options.faults);
  FormClauses(schedule, chip);
  if (!options.skipped.Has(OptionalPass::kResultForwarding)) ForwardResults(function, schedule);
  if (verify) VerifyClauses(schedule, chip);
  AllocateRegisters(function, schedule);
  if (verify) VerifyRegisters(function, schedule);
  return Assemble(function, schedule, chip, options.faults);
}

}  // namespace

isa::Program Compile(const ir::Function& source, const isa::Chip& chip, const Options& options) {
  ir::RequireFitForR600(source);
  if (!chip.has_bitfield_instructions && ir::ContainsAny(source, kBitfieldOps)) {
    return RunPasses(ir::Clean(source, kBitfieldOps, options.faults, options.skipped), chip,
                     options);
  }
  return RunPasses(source, chip, options);
}

}  // namespace wavediff::backend::r600

// The passes of the R600 back end, in the order in which they run. Each has a file of its own.
#pragma once

#include "backend/builtin/r600/function.h"
#include "backend/builtin/r600/schedule.h"
#include "backend/common/faults.h"
#include "isa/chip.h"
#include "isa/program.h"

namespace wavediff::backend::ir {
struct Function;
}

namespace wavediff::backend::r600 {

// Phis become variables and runs of kCopy. What was folded into its users is left behind, dead.
Function SelectInstructions(const ir::Function& source, const isa::Chip& chip, Faults faults);

// Drops instructions, and results of vector instructions, that nothing reads.
void RemoveDeadCode(Function& function);

// Computes values straight into their variables where it can, and orders the remaining copies.
void LowerCopies(Function& function);

// Decides for each fetch whether helper lanes must get its result.
void MarkHelperLanes(Function& function, Faults faults);

// Packs ALU instructions into bundles and batches the fetches. Gives every temp its channel.
Schedule FormBundles(Function& function, const isa::Chip& chip, Faults faults);

// Cuts runs of bundles into ALU clauses, locks their constants and loads the address register.
void FormClauses(Schedule& schedule, const isa::Chip& chip);

// Reads the previous bundle's results from PV and PS, and drops writes that are then needless.
void ForwardResults(const Function& function, Schedule& schedule);

// Gives every temp its register. Throws base::Unsupported if there are too few.
void AllocateRegisters(Function& function, const Schedule& schedule);

// Makes the control-flow list and the fetch clauses, sizes the stack and encodes it all.
isa::Program Assemble(const Function& function, const Schedule& schedule, const isa::Chip& chip,
                      Faults faults);

// These throw InternalError.
void VerifyInstructions(const Function& function);
void VerifyClauses(const Schedule& schedule, const isa::Chip& chip);
void VerifyRegisters(const Function& function, const Schedule& schedule);

}  // namespace wavediff::backend::r600

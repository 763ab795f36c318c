// The passes of the GCN back end, in the order in which they run. Each has a file of its own.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "backend/builtin/gcn/mir.h"
#include "backend/common/passes.h"
#include "isa/program.h"

namespace wavediff::backend::gcn {

// Removes what instruction selection made and then folded into its users.
void RemoveDeadCode(Function& function);

// Switches between exact mode and whole quad mode. Returns, for each VGPR that the part starts
// with, whether helper lanes need it.
std::vector<bool> MarkWholeQuadMode(Function& function);

// Moves loads and scalar compares up, away from the instructions that wait for them.
void HoistLoads(Function& function);

// Turns structured code into branching code.
void LowerControlFlow(Function& function);

// Drops the AND with exec from masks that cannot have a bit for an inactive lane.
void DropNeedlessExecAnds(Function& function);

// Has a compare write exec itself, where a branch or a waterfall loop narrows exec to its result.
void CompareIntoExec(Function& function);

// Turns branching code into allocated code. A limit of 0 means all that the chip has. Returns
// false, with the function unchanged, if it must spill to memory and the launch has no scratch.
bool AllocateRegisters(Function& function, uint32_t register_limit);

// Removes branches and exec writes that came to nothing, and picks shorter opcodes.
void SimplifyAllocatedCode(Function& function);

void InsertWaits(Function& function);

// Issues two vector operations as one VOPD, where their registers allow it.
void PairOperations(Function& function);

void InsertWaitStates(Function& function);

// The hazards of the chips that need no wait states.
void GuardDependencies(Function& function);

// Chains branches that would not reach their targets.
void RelayLongBranches(Function& function);

// Appends the function's code, probes and lines to the program.
void Encode(const Function& function, isa::Program& program);

// The code as it stands after the named pass.
PassDump Dump(const Function& function, std::string_view after);

enum class Form : uint8_t { kStructured, kBranching, kAllocated };

// Throws InternalError, naming the pass that ran last, if the code breaks a rule of its form.
void Verify(const Function& function, Form form, std::string_view after);

}  // namespace wavediff::backend::gcn

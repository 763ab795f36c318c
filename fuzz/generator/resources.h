// A shader's interface: its inputs, outputs, blocks and textures.
#pragma once

#include <string>

#include "fuzz/generator/context.h"

namespace wavediff::fuzz {

// Declares what the mix calls for and the program lacks, and lists all that expressions may read.
// What is left unused is dropped in the end.
void DeclareResources(Context& c);

// Now and then, an execution mode for the floats of a new shader.
void DeclareFloatControls(Context& c);

// Whether any part of a block's member is one that no invocation writes.
bool IsReadable(const Program& program, const Variable& member);

// The workgroup size and shared memory of a new compute shader.
void DeclareWorkgroup(Context& c);

// At the next free location.
VariableId DeclareOutput(Context& c, std::string name, Type type);

// A block with one element for each slot, which only the end of main writes.
VariableId DeclareResultBuffer(Context& c, Type element);
// A coherent buffer with a flag and a letter for each slot.
VariableId DeclarePost(Context& c, Type letter);

// The lowest location, or binding in set 0, above all that are taken.
uint32_t NextLocation(const Program& program, Storage storage);
uint32_t NextBinding(const Program& program);

}  // namespace wavediff::fuzz

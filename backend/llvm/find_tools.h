// Where llc and opt are.
#pragma once

#include <string>

namespace wavediff::backend::llvm {

// The executable that a path or a name on PATH means; for an empty name, the llc on PATH with the
// highest version in its name. Throws shader::BadInput if there is none.
std::string FindLlc(const std::string& name);

// The opt of the same build; empty if there is none.
std::string FindOptBeside(const std::string& llc);

}  // namespace wavediff::backend::llvm

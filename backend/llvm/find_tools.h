// Where llc and opt are, and how they are run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/program.h"

namespace wavediff::backend::llvm {

// The executable that a path or a name on PATH means; for an empty name, the llc on PATH with the
// highest version in its name. Throws base::BadInput if there is none.
std::string FindLlc(const std::string& name);

// The same for any name that is not empty.
std::string FindProgram(const std::string& name);

// llc-19 for version 19.1.7, if it is on PATH; else empty.
std::string FindLlcOfVersion(std::string_view version);

// Another tool of the same build, such as opt; empty if there is none.
std::string FindBeside(const std::string& llc, const std::string& tool);

base::ProgramResult RunTool(const std::string& path, std::vector<std::string> arguments,
                            std::string_view input, double seconds);

}  // namespace wavediff::backend::llvm

#include "backend/llvm/assembler.h"

#include <fmt/format.h>

#include "backend/llvm/find_tools.h"
#include "backend/llvm/messages.h"
#include "base/errors.h"
#include "base/program.h"

namespace wavediff::backend::llvm {
namespace {

// llc spells the triple in this directive in several ways, and llvm-mc takes only its own.
std::string WithoutTargetId(std::string_view assembly, const isa::Chip& chip) {
  std::string text(assembly);
  const size_t start = text.find(".amd_amdgpu_isa \"");
  if (start == std::string::npos) return text;
  const std::string line = text.substr(start, text.find('\n', start) - start);
  const size_t name = line.rfind("gfx");
  const isa::Chip* named = name == std::string::npos
                               ? nullptr
                               : isa::FindChip(line.substr(name, line.rfind('"') - name));
  if (named != nullptr && named->elf_machine == chip.elf_machine) text.erase(start, line.size());
  return text;
}

}  // namespace

std::string Assemble(std::string_view assembly, isa::Target target, const std::string& llc,
                     std::vector<std::string> arguments) {
  constexpr double kSeconds = 30;
  if (target.chip->family != isa::Family::kGcn)
    throw base::BadInput(0, fmt::format("LLVM has no assembler for {}", target.chip->name));
  std::string assembler = FindBeside(FindLlc(llc), "llvm-mc");
  if (assembler.empty()) assembler = FindBeside(FindLlc(""), "llvm-mc");
  if (assembler.empty()) throw base::BadInput(0, "there is no llvm-mc beside llc to assemble it");
  arguments.insert(arguments.end(),
                   {fmt::format("-mcpu={}", target.chip->name), "-filetype=obj", "-o", "-"});
  if (target.chip->wave_sizes.size() > 1)
    arguments.push_back(fmt::format("-mattr=+wavefrontsize{}", target.wave_size));
  const base::ProgramResult run = base::RunProgram(
      {assembler, arguments, {}, WithoutTargetId(assembly, *target.chip), kSeconds});
  if (run.end != base::ProgramResult::End::kSucceeded) throw ErrorInInput("llvm-mc", run);
  return run.output;
}

}  // namespace wavediff::backend::llvm

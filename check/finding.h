// From a result to a case file that replays it, and back; and the message that describes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "check/checker.h"
#include "check/selection.h"

namespace wavediff::check {

// What the command line says. Whatever it leaves open comes from the case, or is the default.
struct Selection {
  std::optional<Chips> chips;
  std::optional<CompilerChoice> compiler;
  std::optional<backend::Faults> faults;
  Overrides overrides;
  int wave_size = 0;  // 0: each that a chip has.

  CompilerChoice Choice() const { return compiler.value_or(CompilerChoice()); }
  // Those that were named, or else all; of these, the ones with the wave size. Throws BadInput if
  // none has it.
  Chips ChipsToRun() const;
  // Throws BadInput if the fault cannot be in the compiler, or on any of the chips.
  void RequireFaultFits() const;
};

// As `check` runs a file: its stored compiler, chip and fault are ignored.
Task CheckTask(std::string text, std::string_view path, const Selection& selection);

// As `replay` runs it. Throws BadInput for a stored name that is unknown, or a stored argument that
// is not portable.
Task ReplayTask(std::string text, std::string_view path, const Selection& selection);

// The case of `task`, narrowed to the chip and the inputs of `result`, with the finding recorded.
std::string FindingText(const Task& task, Compiler& compiler, const ChipResult& result);

// "path:line: cause", or "path: cause" for line 0.
std::string Located(std::string_view path, uint32_t line, std::string_view cause);

// Likewise, in the file that the line of the case came from.
std::string Located(std::string_view path, std::string_view text, const Refusal& refusal);

// The chip, with the wave size if it has several: "tonga", "gfx1100 wave32".
std::string NameOf(isa::Target target);

// Such as "llvm 22.1.8 -O2".
std::string CompilerOf(const ChipResult& result);

// Like a compiler's diagnostic: the place and verdict, the line of `text`, then what and why.
std::string Describe(std::string_view path, std::string_view text, const ChipResult& result);

}  // namespace wavediff::check

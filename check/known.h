// Findings that are already understood. docs/commands.md describes their file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/check.h"

namespace wavediff::check {

// A finding is covered if it meets every condition that is not empty.
struct KnownFinding {
  std::string name;
  std::string why;
  // Any one of each.
  std::vector<std::string> compilers;
  std::vector<std::string> versions;  // A compiler's tool, a space, and a major version.
  std::vector<std::string> chips;
  std::vector<std::string> verdicts;
  std::vector<std::string> suspects;
  std::vector<std::string> rules;
  // Text that must all occur.
  std::vector<std::string> in_message;
  std::vector<std::string> in_glsl;
  std::vector<std::string> in_ir;
  std::vector<std::string>
      in_assembly;  // " ; " stands between instructions that follow each other.
  // Arguments for the compiler, and changes to the IR's spelling, with which the case must agree.
  std::vector<std::string> cured_by;
};

// Throws BadInput, also for an entry that gives no reason or is too wide.
std::vector<KnownFinding> ParseKnownFindings(std::string_view text);

// A campaign asks the compiler's verifier only about findings that are new, or that such an entry
// may cover.
bool QuotesVerifier(const KnownFinding& known);

// The conditions that need no further run: all but in_ir, in_assembly, cured_by and what the
// verifier says.
bool MayCover(const KnownFinding& known, std::string_view glsl, const ChipResult& result);

// A respelling is aimed at a bug that comes before register allocation, but by changing the code it
// also hides those of the allocator. So it is tried with no register limit: this takes the limit
// off, and is false if that does not apply.
bool LiftRegisterLimit(const KnownFinding& known, const CompilerChoice& compiler,
                       CheckRequest& request);

// Applies the entry's cures. False if the case has them all already.
bool ApplyCures(const KnownFinding& known, CompilerChoice& compiler, CheckRequest& request);

bool AllOccur(const std::vector<std::string>& pieces, std::string_view text);

bool AssemblyMatches(const KnownFinding& known, const std::vector<ListingLine>& listing);

}  // namespace wavediff::check

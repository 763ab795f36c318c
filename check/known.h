// Lists of bugs that are already understood. docs/known-bugs.md describes their file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/blame.h"

namespace wavediff::check {

// In place of a witness, for a guard that a compiler lacks altogether.
inline constexpr std::string_view kAnyWitness = "any";

struct KnownFinding {
  std::string name;  // Several entries may be cases of one bug.
  std::string why;
  std::string link;
  // Empty in a list of 0.1.0.
  std::string case_path;
  std::string case_text;

  // Any one of each, if there is any.
  std::vector<std::string> compilers;
  std::vector<std::string> versions;  // A compiler's tool, a space, and a major version.
  std::vector<std::string> chips;
  std::vector<std::string> verdicts;
  std::vector<std::string> suspects;
  std::vector<std::string> rules;

  // What else was measured on the case.
  std::vector<std::string> witnesses;
  int fixed_in = 0;   // The first major version that is known not to have the bug.
  std::string level;  // If it has the bug at this one alone.
  std::string pass;
  std::vector<std::string> cures;
  std::string proof;  // An experiment whose cure takes the place of all other evidence.

  // The conditions that an entry with no case has in place of those: text that must all occur, and
  // experiments that must cure the finding together.
  std::vector<std::string> in_message;
  std::vector<std::string> in_glsl;
  std::vector<std::string> in_ir;
  std::vector<std::string> in_assembly;  // " ; " stands between neighbouring instructions.
  std::vector<std::string> cured_by;
};

// Reads the entries' cases too, from `folder`. Throws BadInput, also for an entry that gives no
// reason or is too wide.
std::vector<KnownFinding> ParseKnownFindings(std::string_view text,
                                             const std::string& folder = ".");

// Likewise, from a file, which the error names.
std::vector<KnownFinding> ReadKnownFindings(const std::string& path);

// `entry` has its name, reason, link, path and fix, and may have kAnyWitness. It gets the rest from
// what was measured.
std::string EntryText(const KnownFinding& entry, const ChipResult& result, const Blame& blame);

}  // namespace wavediff::check

// How like an entry of a known list a finding is.
#pragma once

#include <functional>

#include "check/known.h"

namespace wavediff::check {

enum class Likeness : uint8_t { kNone, kProbable, kSure };

// What needs no further run of the compiler.
bool MayBeLike(const KnownFinding& known, const CompilerChoice& compiler, std::string_view glsl,
               const ChipResult& result);

// Whether Compare runs the compiler, other than on the entry's own case.
bool NeedsCompiler(const KnownFinding& known, const ChipResult& result);

// For a finding that may be like it. `finding` is made only if the compiler is needed.
Likeness Compare(const KnownFinding& known, const ChipResult& result,
                 const std::function<Investigation&()>& finding);

// Whether the entry's own case, which gave this, still fails as the entry says.
bool FailsAsStated(const KnownFinding& known, const ChipResult& result);

// Whether the entry has cures, and each of them cures the finding.
bool HasCures(const KnownFinding& known, Investigation& finding);

// What it takes to be known, beyond the evidence in the entry. `own` is what the entry's case
// gives.
bool FailsAlike(const KnownFinding& known, const ChipResult& own, const ChipResult& result);

// Two bugs can leave the same evidence. A finding that has it is then named after the entry whose
// own case fails in the nearest way.
bool HaveSameEvidence(const KnownFinding& first, const KnownFinding& second);
int Nearness(const ChipResult& first, const ChipResult& second);

}  // namespace wavediff::check

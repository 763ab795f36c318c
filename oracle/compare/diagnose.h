// Judges experiments against the reference, and puts what they show into words.
#pragma once

#include <string>

#include "oracle/compare/compare.h"
#include "oracle/explain/provenance.h"

namespace wavediff::oracle {

inline Sides SidesOf(const Trial& trial, const Observation& actual) {
  return {trial.module, trial.program, trial.inputs, trial.expected, actual};
}

// Such as "0x0048 `v_mul_f32 v2, s4, v2`".
std::string Quoted(const Trial& trial, isa::ByteOffset address);

// Two masks, in the row of up to four quads that holds `lane`.
std::string MaskRows(int wave_size, LaneMask exec, LaneMask needed, int lane);

// Gives the judgement its cause if an experiment cures the run, and else says where the wrong
// result came from. `failure` is that run, with its history.
void Diagnose(const Trial& trial, Machine& machine, RunOptions options, Observation failure,
              const Symptom& symptom, Judgement& judgement);

}  // namespace wavediff::oracle

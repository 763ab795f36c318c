// A test bench for small pixel shaders in assembly. Instructions are separated by semicolons, and
// `part` marks the start of a shader part. Each starts with:
//
//   s[0:1] the descriptor table   s[8:11] a buffer of 256 words, word n holding 100 + n
//   s[16:23] an image             s[24:27] a sampler           s[4:7] scratch, s12 its offset
//   m0 and s3 the primitive mask  v0 and v1 barycentrics       v2 the lane, v3 four times that
//
// Unless it has an s_endpgm of its own, it ends by exporting v10 and v11. The text is GCN's, and
// is respelt for RDNA where only the syntax differs.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "oracle/amdgpu/machine.h"
#include "oracle/explain/amdgpu/explainer.h"

namespace wavediff::oracle::amdgpu {

// Each chip has a digit, from 6 for tahiti to 9 for gfx900.
inline constexpr std::string_view kAllChips = "6789";
// And a letter for gfx906, and for gfx1030, gfx1100 and gfx1201.
inline constexpr std::string_view kNewerChips = "vABC";
const isa::Chip& ChipOf(char digit);

isa::GcnSetup BenchSetup();

// With one run of the assembler.
std::vector<isa::Program> AssembleAll(char chip, std::span<const std::string> bodies,
                                      int wave_size = 64);
// The same with nothing added before or after.
std::vector<isa::Program> AssembleBare(char chip, std::span<const std::string> bodies,
                                       int wave_size = 64);

shader::Inputs BenchInputs(LaneMask live = ~LaneMask());

Observation RunOnBench(const isa::Program& program, LaneMask live = ~LaneMask(),
                       const RunOptions& options = {.max_steps = 10'000});

// Replaces each "{a/b}" with a if `first`, and else with b.
std::string Variant(std::string_view text, bool first);

}  // namespace wavediff::oracle::amdgpu

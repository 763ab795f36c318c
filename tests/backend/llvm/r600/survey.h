// llc's R600 code as an outside check on the encodings and on the machine.
#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/drivers.h"
#include "isa/chip.h"
#include "oracle/compare/compare.h"
#include "shader/stage.h"

namespace wavediff::backend::llvm::r600 {

struct Source {
  std::string text;
  shader::Stage stage = shader::Stage::kFragment;
  uint64_t seed = 0;  // Of its spelling and its inputs.
};

struct Outcome {
  oracle::Judgement judgement;
  bool decodes = false;
  bool encodes_to_same_bytes = false;
  std::set<std::string_view> opcodes;  // The mnemonics in its code.
};

// Every fourth is a vertex shader.
std::vector<Source> GenerateSources(const isa::Chip& chip, uint64_t first_seed, int count,
                                    int size_percent);

std::vector<Outcome> Survey(Compiler& llc, const isa::Chip& chip, std::span<const Source> sources);

}  // namespace wavediff::backend::llvm::r600

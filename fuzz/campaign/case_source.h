// Whole cases for a fuzzer: a generated or mutated shader, with a header that picks its chips, its
// inputs and the compiler's options.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backend/drivers.h"
#include "base/random.h"
#include "check/selection.h"
#include "shader/case/header.h"

namespace wavediff::fuzz {

// No case that a fuzzer makes or keeps is longer.
inline constexpr size_t kMaxCaseBytes = 64 << 10;

struct CaseOptions {
  const backend::Driver* compiler = &DriverOf(backend::CompilerChoice());
  check::Chips chips;
  std::optional<shader::Stage> stage;
  int size_percent = 100;
  const backend::Compiler* build = nullptr;  // Which may take less than others of its kind.
};

// About as cheaply as glslang does its part. Such a compiler gets each shader for several chips.
bool CompilesCheaply(const backend::Driver& compiler);

// Everything is a function of the seed.
class CaseSource {
 public:
  // Throws BadInput if none of the chips has the stage.
  explicit CaseSource(CaseOptions options);

  // With `body_seed`, another shader with the same options and the same mix of features.
  std::string Generate(uint64_t seed, std::optional<uint64_t> body_seed = std::nullopt) const;

  // These generate afresh when they cannot use what they are given; all but Edit, often anyway.
  std::string Edit(std::string_view first, std::optional<std::string_view> second,
                   uint64_t seed) const;
  std::string Mutate(std::string_view text, uint64_t seed) const;
  std::string CrossOver(std::string_view first, std::string_view second, uint64_t seed) const;

  // Those of our chips that the case was made for; all of them if it names none of ours. Empty if
  // the text is no case, or is of another stage than the one asked for.
  check::Chips ChipsOf(std::string_view text) const;

  // A source for an outside compiler's batch: one chip and one pipeline, so that it takes one run.
  CaseSource ForBatch(std::vector<const backend::Compiler*> compilers, uint64_t seed) const;

 private:
  void FitBatch(shader::CaseHeader& header) const;
  // Draws everything in the header but the stage and the chips.
  void DrawOptions(base::Random& random, shader::CaseHeader& header) const;

  CaseOptions options_;
  std::vector<const backend::Compiler*> batch_compilers_;
  uint64_t batch_ = 0;
};

}  // namespace wavediff::fuzz

// Makes batches for an outside compiler, and leans towards shaders whose code a patch changes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/random.h"
#include "fuzz/campaign/case_source.h"

namespace wavediff::fuzz {

class Steering {
 public:
  // Each batch is for all of `compilers`. The files of `corpus` are mutated, if there are any.
  Steering(const CaseSource& source, std::vector<const backend::Compiler*> compilers,
           std::vector<std::string> corpus, uint64_t seed);

  const std::vector<std::string>& NextBatch(size_t size);

  // A case of the last batch whose code the patch changed, and which does not fail yet.
  void Favour(const std::string& text);

 private:
  // A touched shader and its touched descendants. Families take equal turns, so that a fertile one
  // cannot crowd out the other things that the patch does.
  struct Family {
    uint64_t batch_seed = 0;            // Gives its chip and pipeline.
    std::optional<uint64_t> case_seed;  // Gives its mix of features, if it was generated.
    std::vector<std::string> members;
  };
  struct Origin {
    std::optional<size_t> family;
    std::optional<uint64_t> case_seed;
  };

  std::string Draw(const CaseSource& source, Origin& origin);

  const CaseSource& source_;
  std::vector<const backend::Compiler*> compilers_;
  std::vector<std::string> corpus_;
  base::Random random_;
  std::vector<Family> families_;
  uint64_t unsteered_ = 0;  // Cases made, and those of them that were touched.
  uint64_t touched_ = 0;
  uint64_t batch_seed_ = 0;
  std::vector<std::string> batch_;
  std::vector<Origin> origins_;
};

}  // namespace wavediff::fuzz

#include "fuzz/campaign/case_source.h"

#include <algorithm>

#include "base/errors.h"
#include "fuzz/campaign/target_features.h"
#include "fuzz/mutator/mutator.h"

namespace wavediff::fuzz {
namespace {

using base::Random;
using shader::Stage;

Stage DrawStage(Random& random, const Features& features) {
  const uint32_t draw = random.Below(features.compute ? 100 : 80);
  if (!features.graphics) return Stage::kCompute;
  return draw < 60 ? Stage::kFragment : draw < 80 ? Stage::kVertex : Stage::kCompute;
}

Features CommonFeatures(const CaseOptions& options, const check::Chips& chips) {
  Features features;
  for (const isa::Chip* chip : chips) {
    features = Common(features, FeaturesOf(*options.compiler, *chip));
    if (options.build != nullptr) features = Common(features, options.build->FeaturesOn(*chip));
  }
  return features;
}

int MinWaveSize(const check::Chips& chips) {
  int size = shader::kMaxWaveSize;
  for (const isa::Chip* chip : chips) size = std::min(size, std::ranges::min(chip->wave_sizes));
  return size;
}

constexpr size_t kChipsInBatch = 5;

}  // namespace

bool CompilesCheaply(const backend::Driver& compiler) {
  return compiler.traits.is_linked_in || compiler.traits.takes_spirv;
}

CaseSource::CaseSource(CaseOptions options) : options_(std::move(options)) {
  if (!options_.stage) return;
  std::erase_if(options_.chips, [&](const isa::Chip* chip) {
    const Features features = FeaturesOf(*options_.compiler, *chip);
    return options_.stage == Stage::kCompute ? !features.compute : !features.graphics;
  });
  if (options_.chips.empty()) {
    throw base::BadInput(
        0, std::string("none of the chosen chips runs ") +
               (options_.stage == Stage::kCompute ? "compute shaders" : "graphics shaders"));
  }
}

void CaseSource::DrawOptions(Random& random, shader::CaseHeader& header) const {
  // Another set of inputs costs little beside glslang, and next to nothing beside a process.
  const backend::Traits& traits = options_.compiler->traits;
  header.inputs = {};
  for (int set = 0; set < (CompilesCheaply(*options_.compiler) ? 2 : 3); ++set) {
    header.inputs.sets.push_back({shader::Pattern::kMixed, random.Next() >> 32});
  }
  header.parts = header.stage != Stage::kCompute && random.Percent(25);
  const uint32_t state_chance = header.stage != Stage::kFragment ? 0 : header.parts ? 30 : 4;
  header.state = {.polygon_stipple = random.Percent(state_chance),
                  .force_per_sample = random.Percent(state_chance),
                  .centroid_flag = random.Percent(state_chance)};
  header.register_limit = random.Percent(25) ? backend::kMinRegisterLimit + 4 * random.Below(5) : 0;
  if (traits.takes_spirv) {
    header.parts = false;
    header.state = {};
    header.register_limit = 0;
  }
  header.spelling = traits.has_spellings ? std::optional(random.Next() >> 32) : std::nullopt;
  header.pipeline.clear();
  FitBatch(header);
}

// Each compiler in turn moves the spelling off what it would refuse.
void CaseSource::FitBatch(shader::CaseHeader& header) const {
  uint64_t batch = batch_;
  for (const backend::Compiler* compiler : batch_compilers_) {
    if (header.spelling) header.spelling = compiler->SpellingInBatch(*header.spelling, batch);
    batch = compiler->SpellingInBatch(0, batch);
  }
}

CaseSource CaseSource::ForBatch(std::vector<const backend::Compiler*> compilers,
                                uint64_t seed) const {
  Random random(seed);
  CaseSource source = *this;
  check::Chips& chips = source.options_.chips;
  const size_t count =
      std::min(chips.size(), CompilesCheaply(*options_.compiler) ? kChipsInBatch : 1);
  for (size_t n = 0; n < count; ++n) std::swap(chips[n], chips[n + random.Below(chips.size() - n)]);
  chips.resize(count);
  source.batch_compilers_ = std::move(compilers);
  source.batch_ = random.Next();
  return source;
}

std::string CaseSource::Generate(uint64_t seed, std::optional<uint64_t> body_seed) const {
  Random random(base::DeriveSeed(seed, 1));
  // The shader is made for one chip. Where compiling is cheap it also runs on every other chip
  // that can take it, since glslang and the reference are then paid for already.
  const isa::Chip* first = options_.chips[random.Below(options_.chips.size())];
  const Features features = CommonFeatures(options_, {first});
  check::Chips chips = options_.chips;
  std::erase_if(chips, [&](const isa::Chip* chip) {
    if (!CompilesCheaply(*options_.compiler)) return chip != first;
    return CommonFeatures(options_, {first, chip}) != features;
  });

  shader::CaseHeader header{.stage = options_.stage.value_or(DrawStage(random, features)),
                            .finding = {.chip = check::NameOf(chips)}};
  DrawOptions(random, header);
  return shader::WithHeader(
      header, GenerateShader(random.Next(), {header.stage, features, options_.size_percent,
                                             MinWaveSize(chips), body_seed}));
}

check::Chips CaseSource::ChipsOf(std::string_view text) const {
  try {
    const shader::CaseHeader header = shader::ReadHeader(text, std::nullopt);
    if (options_.stage && options_.stage != header.stage) return {};
    if (header.finding.chip.empty()) return options_.chips;
    check::Chips chips = check::ChipsNamed(header.finding.chip);
    std::erase_if(chips, [&](const isa::Chip* chip) {
      return std::ranges::count(options_.chips, chip) == 0;
    });
    return chips.empty() ? options_.chips : chips;
  } catch (const base::BadInput&) {
    return {};
  }
}

std::string CaseSource::Edit(std::string_view first, std::optional<std::string_view> second,
                             uint64_t seed) const {
  Random random(base::DeriveSeed(seed, 2));
  check::Chips chips = ChipsOf(first);
  if (chips.empty()) return Generate(seed);
  if (!CompilesCheaply(*options_.compiler)) chips = {chips[random.Below(chips.size())]};

  shader::CaseHeader header = shader::ReadHeader(first, std::nullopt);
  if (header.language != shader::Language::kGlsl) return Generate(seed);
  header.finding = {.chip = check::NameOf(chips)};
  const shader::CaseHeader before = header;
  DrawOptions(random, header);
  // The options helped to earn the case its place, so mostly they stay. The inputs never did.
  if (random.Percent(70)) {
    header.parts = before.parts;
    header.state = before.state;
    header.register_limit = before.register_limit;
    if (header.spelling && before.spelling) header.spelling = before.spelling;
    FitBatch(header);
  }
  const GeneratorOptions options{header.stage, CommonFeatures(options_, chips),
                                 options_.size_percent, MinWaveSize(chips)};
  const std::string source = shader::WithoutHeader(first);
  std::optional<std::string> edited;
  if (second && !ChipsOf(*second).empty() &&
      shader::ReadHeader(*second, std::nullopt).stage == header.stage) {
    const Features donor = CommonFeatures(options_, ChipsOf(*second));
    if (Common(donor, options.features) == donor) {
      edited = CrossOverShaders(source, shader::WithoutHeader(*second), random.Next(), options);
    }
  }
  if (!edited) edited = MutateShader(source, random.Next(), options);
  if (!edited) return Generate(seed);
  std::string text = shader::WithHeader(header, *edited);
  return text.size() <= kMaxCaseBytes ? text : Generate(seed);
}

std::string CaseSource::Mutate(std::string_view text, uint64_t seed) const {
  // Edits explore around what is known; only new shaders bring new mixes of features.
  constexpr uint32_t kFreshPercent = 50;
  return Random(seed).Percent(kFreshPercent) ? Generate(seed) : Edit(text, std::nullopt, seed);
}

std::string CaseSource::CrossOver(std::string_view first, std::string_view second,
                                  uint64_t seed) const {
  // libFuzzer asks for a cross-over as often as for a mutation, which is more than it deserves.
  return Random(~seed).Percent(20) ? Edit(first, second, seed) : Mutate(first, seed);
}

}  // namespace wavediff::fuzz

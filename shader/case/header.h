// The comment block that turns a GLSL file into a case. docs/case-format.md defines it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shader/frontend.h"
#include "shader/inputs.h"

namespace wavediff::shader {

inline constexpr uint32_t kCaseFormatVersion = 1;
inline constexpr size_t kMaxInputSets = 16;
inline constexpr uint32_t kMaxWorkgroups = 64;

enum class Pattern : uint8_t {
  kPlain,  // Positive floats and small integers, as a renderer would pass.
  kMixed,  // Both signs, zeros, and now and then any integer.
};

struct InputSet {
  Pattern pattern = Pattern::kMixed;
  uint64_t seed = 0;
  bool operator==(const InputSet&) const = default;
};

// A number as it was written, which is how it is written back.
struct StoredWord {
  uint32_t bits = 0;
  bool is_float = false;
  bool operator==(const StoredWord&) const = default;
};

enum class StoredKind : uint8_t { kBuffer, kPush, kInput, kAttribute, kTexture, kContents };

// Values that replace some of those that the pattern gives; kContents is all of a buffer.
struct StoredValues {
  StoredKind kind = StoredKind::kBuffer;
  Binding binding;  // Of a buffer or a texture.
  // A byte offset (buffer, push), a location (input, attribute) or a mip level (texture).
  uint32_t at = 0;
  uint32_t component = 0;  // Of an input.
  std::vector<StoredWord> words;
  uint32_t line = 0;
};

struct StoredSampler {
  Binding binding;
  Filter filter = Filter::kNearest;
  MipFilter mip = MipFilter::kNearest;
  Wrap wrap = Wrap::kRepeat;
  uint32_t line = 0;
};

// How to make a case's inputs. Everything after `sets` applies to each of them.
struct InputRecipe {
  std::vector<InputSet> sets;  // Empty: they come from --seed.
  std::optional<LaneMask> live;
  std::optional<std::array<uint32_t, 3>> workgroups;
  std::vector<StoredValues> values;
  std::vector<StoredSampler> samplers;
  bool fits_buffers = false;  // A runtime array grows to what the shader reaches.
};

// What a finding adds to a case. Whatever is not stored is empty.
struct FindingRecord {
  std::string compiler;
  std::string tool;  // The program under test, after which the next three keys are named.
  std::string tool_version;
  std::string tool_build;  // Tells apart builds of one version.
  std::vector<std::string> tool_args;
  std::string chip;
  std::string wave;  // Its size, on a chip that has several.
  std::string fault;
  std::string verdict;
  std::string suspect;
  std::string rule;
};

struct CaseHeader {
  Stage stage = Stage::kFragment;
  Language language = Language::kGlsl;  // Or kHlsl, or kSpirvText.
  std::string entry;                    // Empty: `main`, or a module's only one.
  std::vector<Specialization> specializations;
  InputRecipe inputs;
  PipelineState state;
  bool parts = false;
  uint32_t register_limit = 0;       // 0: none.
  std::optional<uint64_t> spelling;  // The seed for an outside compiler's IR.
  std::string pipeline;              // Empty: the one that the spelling picks.
  FindingRecord finding;
};

// The header of a clean text, or the defaults if it has none. `stage` is what the file's name says,
// if anything. Throws BadInput for a damaged or newer header, or when nothing gives the stage.
// `tools` are the programs that a finding can name; if there are none, it can name any.
CaseHeader ReadHeader(std::string_view text, std::optional<Stage> stage,
                      std::span<const std::string_view> tools = {});

// The line on which the header gives `key`, or 1.
uint32_t HeaderLine(std::string_view text, std::string_view key);

std::string WithoutHeader(std::string_view text);

// `text` with this header at its top, instead of any that it had.
std::string WithHeader(const CaseHeader& header, std::string_view text);

// Likewise, but at its end, so that every line keeps its number.
std::string WithHeaderLast(const CaseHeader& header, std::string_view text);

bool HasHeader(std::string_view text);

// Each VALUE or VALUE*COUNT, as a header has them. Throws BadInput.
std::vector<StoredWord> ReadWords(std::span<const std::string_view> values);
// SET.BINDING[.ELEMENT]. Throws BadInput.
Binding ReadBinding(std::string_view text);

// The stage that a path's ending names, such as .frag, .fs or .frag.hlsl.
std::optional<Stage> StageOfPath(std::string_view path);
// As in "frag", "frag.hlsl" and "frag.spvasm".
std::string EndingOf(const CaseHeader& header);

}  // namespace wavediff::shader

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace wavediff::glsl {

enum class Stage : uint8_t { kFragment, kVertex, kCompute };

// "frag", "vert" or "comp", which is also the extension of a case file.
constexpr std::string_view StageName(Stage stage) {
  switch (stage) {
    case Stage::kFragment: return "frag";
    case Stage::kVertex: return "vert";
    case Stage::kCompute: return "comp";
  }
  return "";
}

constexpr std::optional<Stage> StageNamed(std::string_view name) {
  for (const Stage stage : {Stage::kFragment, Stage::kVertex, Stage::kCompute}) {
    if (name == StageName(stage)) return stage;
  }
  return std::nullopt;
}

}  // namespace wavediff::glsl

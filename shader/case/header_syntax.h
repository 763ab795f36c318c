// The words of the case header, shared by its reader and its writer.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "shader/case/header.h"

namespace wavediff::shader::header_syntax {

inline constexpr std::string_view kOpening = "wavediff case";
inline constexpr std::string_view kClosing = "end";

// Each in the order of its enum.
inline constexpr std::array<std::string_view, 2> kPatterns = {"plain", "mixed"};
inline constexpr std::array<std::string_view, 6> kStoredKinds = {
    "buffer", "push", "input", "attribute", "texture", "contents"};
inline constexpr std::array<std::string_view, 3> kLanguages = {"glsl", "hlsl", "spirv"};
inline constexpr std::array<std::string_view, 2> kFilters = {"nearest", "linear"};
inline constexpr std::array<std::string_view, 3> kMipFilters = {"mip-none", "mip-nearest",
                                                                "mip-linear"};
inline constexpr std::array<std::string_view, 3> kWraps = {"repeat", "mirror", "clamp"};

inline constexpr std::array<std::pair<std::string_view, bool PipelineState::*>, 3> kStates = {{
    {"stipple", &PipelineState::polygon_stipple},
    {"per-sample", &PipelineState::force_per_sample},
    {"centroid-flag", &PipelineState::centroid_flag},
}};

// A key that starts with a hyphen follows the name of the tool.
inline constexpr std::string_view kToolArgument = "-arg";
inline constexpr std::array<std::pair<std::string_view, std::string FindingRecord::*>, 9> kRecords =
    {{
        {"compiler", &FindingRecord::compiler},
        {"-version", &FindingRecord::tool_version},
        {"-build", &FindingRecord::tool_build},
        {"chip", &FindingRecord::chip},
        {"wave", &FindingRecord::wave},
        {"fault", &FindingRecord::fault},
        {"verdict", &FindingRecord::verdict},
        {"suspect", &FindingRecord::suspect},
        {"rule", &FindingRecord::rule},
    }};

}  // namespace wavediff::shader::header_syntax

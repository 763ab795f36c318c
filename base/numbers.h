// Numbers, and lists of them, in options and headers.
#pragma once

#include <charconv>
#include <optional>
#include <ranges>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace wavediff::base {

// Nothing unless all of the text is one number that fits.
template <typename Number>
std::optional<Number> NumberIn(std::string_view text, auto... format) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, format...);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

// Each part is trimmed.
inline std::vector<std::string_view> SplitAtCommas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (const auto part : std::views::split(text, ','))
    parts.push_back(Trim({part.begin(), part.end()}));
  return parts;
}

}  // namespace wavediff::base

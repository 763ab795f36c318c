// What the libFuzzer targets and the guided loop of a campaign share.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "isa/program.h"

namespace wavediff::fuzz {

inline std::string_view TextOf(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void Require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "broken property: %s\n", property);
  std::abort();
}

// A reader may refuse what it is given, but must do nothing worse.
int Feed(const uint8_t* data, size_t size, const auto& read) {
  try {
    read(TextOf(data, size));
  } catch (const base::BadInput&) {
    return 0;
  } catch (const base::Unsupported&) {
    return 0;
  }
  return 0;
}

// The first byte picks a chip of the family, and the rest is the code.
inline isa::Program ProgramOf(std::string_view bytes, isa::Family family) {
  std::vector<const isa::Chip*> chips;
  for (const isa::Chip& chip : isa::AllChips()) {
    if (chip.family == family) chips.push_back(&chip);
  }
  const size_t choice = bytes.empty() ? 0 : static_cast<uint8_t>(bytes.front());
  bytes.remove_prefix(bytes.empty() ? 0 : 1);
  isa::Program program{.chip = chips[choice % chips.size()],
                       .code = std::vector<uint32_t>(bytes.size() / 4)};
  bytes.copy(reinterpret_cast<char*>(program.code.data()), program.code.size() * 4);
  return program;
}

}  // namespace wavediff::fuzz

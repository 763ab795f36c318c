// The switch that forces one condition of the back end, and notes what the others came to.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>
#include <type_traits>

namespace wavediff::mutants {

struct Site {
  std::string_view file;
  uint32_t line = 0;
  std::string_view condition;
};

std::span<const Site> AllSites();

// Twice the number of a site, and one more if its condition is forced to be true.
using Mutant = uint32_t;
inline constexpr size_t kMostMutants = 4096;

struct Switch {
  Mutant forced = kMostMutants;
  std::bitset<kMostMutants> reached;  // Those that would have changed the value of their condition.
  uint64_t steps = 0;
  uint64_t most_steps = UINT64_MAX;
};

// The passes have no parameter for it.
inline Switch the_switch;

constexpr bool Forced(uint32_t site, bool value) {
  if (std::is_constant_evaluated()) return value;
  if (++the_switch.steps > the_switch.most_steps) throw std::logic_error("it never ends");
  const Mutant opposite = 2 * site + (value ? 0 : 1);
  the_switch.reached.set(opposite);
  return value != (the_switch.forced == opposite);
}

}  // namespace wavediff::mutants

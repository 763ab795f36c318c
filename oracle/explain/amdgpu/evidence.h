// Things that an explaining run notices, any of which could make a value wrong. Correct code gives
// rise to some too, so one only counts once it has flowed into a value that is wrong.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "oracle/amdgpu/code.h"

namespace wavediff::oracle::amdgpu {

enum class Sign : uint8_t {
#define SIGN(name, ...) name,
#include "oracle/explain/amdgpu/signs.inc"
#undef SIGN
};

struct Evidence {
  Sign sign = Sign::kExactOperand;
  uint32_t culprit = 0;  // Steps: the one at fault, and the one at which it showed.
  uint32_t witness = 0;
  int lane = 0;
  uint64_t exec = 0;  // When the culprit ran.
  bool through_quad_neighbour = false;
  auto operator<=>(const Evidence&) const = default;
};

// Names a piece of evidence so that, of two, the greater is the likelier cause: the weightier, or
// else the earlier.
enum class Blame : uint32_t { kNone = 0 };

// The same evidence, counting for a little less.
Blame Weakened(Blame blame);

class Casebook {
 public:
  Blame Add(const Evidence& evidence);
  const Evidence& operator[](Blame blame) const;
  bool Is(Blame blame, Sign sign) const {
    return blame != Blame::kNone && (*this)[blame].sign == sign;
  }

  // Its place in the order in which evidence arose.
  static uint32_t IndexOf(Blame blame);
  Clue Describe(const Code& code, uint32_t index) const;

 private:
  std::vector<Evidence> all_;
  std::map<Evidence, Blame> known_;
};

}  // namespace wavediff::oracle::amdgpu

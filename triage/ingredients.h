// Which instructions a failure needs, from variants of one shader of which some fail and some
// agree.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "check/check.h"
#include "triage/evidence.h"

namespace wavediff::triage {

class IngredientTally {
 public:
  void Add(std::span<const check::ListingLine> listing, bool fails);

  // The least innocent ingredient and those that come close to it. Each is an opcode, or a form of
  // one: "v_mul_f32 modified" negates an operand or takes its absolute value, and "CUBE writing x"
  // stands in that slot of a bundle and writes a register.
  std::vector<Ingredient> Likeliest() const;

 private:
  std::optional<std::set<std::string>> in_every_failure_;
  std::map<std::string, int> in_agreements_;
  int agreements_ = 0;
};

}  // namespace wavediff::triage

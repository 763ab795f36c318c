// A branch reaches 32,767 dwords either way. Longer code is cut into stretches with an island of
// plain branches between them, and a branch out of its stretch hops from island to island. Unlike a
// jump through the program counter, that needs no registers and leaves SCC alone.
#include <map>
#include <vector>

#include "backend/builtin/gcn/passes.h"

namespace wavediff::backend::gcn {
namespace {

// In instructions. Even the longest leave half the reach for the islands.
size_t StretchOf(const isa::Chip& chip) {
  const size_t most_dwords = chip.has_vop3_literal ? 4 : 2;
  return 16'000 / most_dwords;
}

class Islands {
 public:
  explicit Islands(Function& function)
      : function_(function),
        length_(StretchOf(*function.chip)),
        stretch_of_(function.label_count),
        relays_(function.code.size() / length_ + 1) {
    for (size_t i = 0; i < function.code.size(); ++i) {
      const Instruction& label = function.code[i];
      if (label.kind == Kind::kLabel) stretch_of_[label.immediate] = i / length_;
    }
  }

  // The label to branch to from `stretch` in order to reach `target`.
  int32_t NextHop(size_t stretch, int32_t target) {
    const size_t goal = stretch_of_[target];
    if (goal == stretch) return target;
    const size_t next = goal > stretch ? stretch + 1 : stretch - 1;
    std::map<int32_t, Relay>& island = relays_[std::max(stretch, next)];
    if (!island.contains(target)) island[target] = {function_.NewLabel(), NextHop(next, target)};
    return static_cast<int32_t>(island[target].label);
  }

  void AppendIsland(size_t before_stretch, std::vector<Instruction>& out) {
    if (relays_[before_stretch].empty()) return;
    const uint32_t beyond = function_.NewLabel();
    out.push_back(MakeBranch(Opcode::s_branch, beyond));
    for (const auto& [target, relay] : relays_[before_stretch]) {
      out.push_back(MakeLabel(relay.label));
      out.push_back(MakeBranch(Opcode::s_branch, relay.next));
    }
    out.push_back(MakeLabel(beyond));
  }

 private:
  struct Relay {
    uint32_t label = 0;
    int32_t next = 0;
  };

  Function& function_;
  size_t length_;
  std::vector<size_t> stretch_of_;                // By label.
  std::vector<std::map<int32_t, Relay>> relays_;  // By the stretch that follows, then by target.
};

}  // namespace

void RelayLongBranches(Function& function) {
  std::vector<Instruction>& code = function.code;
  const size_t length = StretchOf(*function.chip);
  if (code.size() <= 2 * length) return;
  Islands islands(function);
  for (size_t i = 0; i < code.size(); ++i) {
    if (code[i].kind != Kind::kBranch) continue;
    code[i].immediate = islands.NextHop(i / length, code[i].immediate);
  }
  std::vector<Instruction> out;
  out.reserve(code.size() + code.size() / 16);
  for (size_t i = 0, next = 1; i < code.size(); ++i) {
    if (i >= next * length && !code[i - 1].Has(kPaired)) islands.AppendIsland(next++, out);
    out.push_back(code[i]);
  }
  code = std::move(out);
}

}  // namespace wavediff::backend::gcn

#include "check/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/errors.h"
#include "base/text.h"

namespace wavediff::check {
namespace {

constexpr ptrdiff_t kFarthest = 5;

std::string JoinNames(const auto& items) {
  std::string names;
  for (const auto& item : items) names.append(names.empty() ? "" : ", ").append(item.name);
  return names;
}

bool Answers(const isa::Chip& chip, std::string_view name) {
  return &chip == isa::FindChip(name) || name == chip.group ||
         (name == "all" && !chip.is_compute_only);
}

// A number is nearest to that of the same generation, and then to the next above or below.
std::string_view NearestChip(std::string_view name) {
  std::vector<std::pair<std::string_view, std::string_view>> names;
  for (const isa::Chip& chip : isa::AllChips()) {
    names.emplace_back(chip.name, chip.name);
    names.emplace_back(chip.group, chip.group);
    for (const std::string_view other : chip.other_names) {
      if (!other.empty()) names.emplace_back(other, chip.name);
    }
  }
  return std::ranges::min(names, {},
                          [&](const auto& each) {
                            const std::string_view known = each.first;
                            const auto [ours, theirs] = std::ranges::mismatch(known, name);
                            const bool is_numbered =
                                name.starts_with("gfx") && name.size() == known.size();
                            return std::tuple(is_numbered ? known.end() - ours : kFarthest,
                                              base::EditDistance(known, name));
                          })
      .second;
}

}  // namespace

Chips ChipsNamed(std::string_view names) {
  Chips chips;
  for (size_t at = 0; at <= names.size();) {
    const size_t comma = std::min(names.find(',', at), names.size());
    const std::string name = base::Lowered(base::Trim(names.substr(at, comma - at)));
    bool known = false;
    for (const isa::Chip& chip : isa::AllChips()) {
      if (!Answers(chip, name)) continue;
      known = true;
      if (std::ranges::find(chips, &chip) == chips.end()) chips.push_back(&chip);
    }
    if (!known) {
      throw base::BadInput(0, fmt::format("unknown chip '{}'; the nearest is {}. The chips are {}, "
                                          "and the groups gcn, rdna, cdna, r600 and all",
                                          name, NearestChip(name), JoinNames(isa::AllChips())));
    }
    at = comma + 1;
  }
  return chips;
}

std::string NameOf(const Chips& chips) {
  if (chips.empty()) return "";
  for (const std::string_view group : {std::string_view("all"), chips.front()->group}) {
    if (chips == ChipsNamed(group)) return std::string(group);
  }
  std::string names;
  for (const isa::Chip* chip : chips) names.append(names.empty() ? "" : ",").append(chip->name);
  return names;
}

Chips ChipsWith(const backend::FaultInfo& fault) {
  Chips chips = ChipsNamed("all");
  std::erase_if(chips, [&](const isa::Chip* chip) { return !fault.affects(*chip); });
  return chips;
}

backend::Faults FaultsNamed(std::string_view name) {
  if (name == "none") return {};
  if (const backend::FaultInfo* info = backend::FindFault(name))
    return backend::Faults(info->fault);
  throw base::BadInput(0, fmt::format("unknown fault '{}'; the faults are {}", name,
                                      JoinNames(backend::AllFaults())));
}

}  // namespace wavediff::check

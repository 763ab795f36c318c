#include "check/selection.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"

namespace wavediff::check {
namespace {

std::string JoinNames(const auto& items) {
  std::string names;
  for (const auto& item : items) names.append(names.empty() ? "" : ", ").append(item.name);
  return names;
}

bool Answers(const isa::Chip& chip, std::string_view name) {
  return name == chip.name || name == chip.group || (name == "all" && chip.is_default);
}

}  // namespace

Chips ChipsNamed(std::string_view names) {
  Chips chips;
  for (size_t at = 0; at <= names.size();) {
    const size_t comma = std::min(names.find(',', at), names.size());
    const std::string_view name = base::Trim(names.substr(at, comma - at));
    bool known = false;
    for (const isa::Chip& chip : isa::AllChips()) {
      if (!Answers(chip, name)) continue;
      known = true;
      if (std::ranges::find(chips, &chip) == chips.end()) chips.push_back(&chip);
    }
    if (!known) {
      throw base::BadInput(
          0, fmt::format("unknown chip '{}'; the chips are {}, and the groups gcn, r600 and all",
                         name, JoinNames(isa::AllChips())));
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
  if (!chips.empty()) return chips;
  for (const isa::Chip& chip : isa::AllChips()) {
    if (fault.affects(chip)) chips.push_back(&chip);
  }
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

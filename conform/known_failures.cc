#include "conform/known_failures.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/text.h"
#include "conform/script/reader.h"
#include "isa/chip.h"

namespace wavediff::conform {
namespace {

void ReadChips(Words& words, std::vector<std::string_view>& chips) {
  const size_t before = chips.size();
  const std::string_view name = words.Peek();
  std::string valid;
  for (const std::string_view other : {kReferenceName, kDeviceName}) {
    if (name == other) chips.push_back(other);
    valid.append(valid.empty() ? "" : ", ").append(other);
  }
  for (const isa::Chip& chip : isa::AllChips()) {
    if (&chip == isa::FindChip(name) || name == chip.group) chips.push_back(chip.name);
    (valid += ", ") += chip.name;
  }
  if (chips.size() == before) words.FailExpected("a chip (" + valid + ", gcn, rdna, r600)");
  words.Take("a chip");
}

}  // namespace

KnownFailures::KnownFailures(std::string_view bytes) {
  if (base::Trim(bytes).empty()) return;
  const std::string text = base::CleanText(bytes);
  const std::vector<std::string_view> lines = base::SplitLines(text);
  LineReader reader(lines, 0, {.separators = ","});
  while (std::optional<Words> words = reader.Next()) {
    Entry& entry = entries_.emplace_back(Entry{.pattern = std::string(words->Take("a script"))});
    while (!words->empty()) ReadChips(*words, entry.chips);
  }
}

bool KnownFailures::Has(const std::string& path, std::string_view chip) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) {
    return (entry.chips.empty() || std::ranges::count(entry.chips, chip) != 0) &&
           (fnmatch(entry.pattern.c_str(), path.c_str(), 0) == 0 ||
            fnmatch(("*/" + entry.pattern).c_str(), path.c_str(), 0) == 0);
  });
}

}  // namespace wavediff::conform

#include "check/lineage.h"

#include <algorithm>

namespace wavediff::check {
namespace {

using backend::DumpLine;
using backend::PassDump;
using Code = std::vector<const DumpLine*>;

constexpr ptrdiff_t kNone = -1;
constexpr size_t kMostCells = 1 << 25;

// For each line of `after`, the line of `before` that it is, in an alignment that keeps their order
// and pairs the most: lines of one text, or at least of one family.
std::vector<ptrdiff_t> Align(const Code& before, const Code& after) {
  const auto score = [&](ptrdiff_t old, ptrdiff_t now) {
    if (before[old]->family != after[now]->family) return 0;
    return before[old]->text == after[now]->text ? 3 : 1;
  };
  std::vector<ptrdiff_t> origin(after.size(), kNone);
  ptrdiff_t first = 0;
  ptrdiff_t old_end = std::ssize(before);
  ptrdiff_t end = std::ssize(after);
  for (; first < std::min(old_end, end) && score(first, first) == 3; ++first) origin[first] = first;
  while (first < std::min(old_end, end) && score(old_end - 1, end - 1) == 3)
    origin[--end] = --old_end;

  const ptrdiff_t width = end - first + 1;
  const auto cells = static_cast<size_t>((old_end - first + 1) * width);
  if (cells > kMostCells) return origin;
  std::vector<int> table(cells);
  const auto best = [&](ptrdiff_t old, ptrdiff_t now) -> int& {
    return table[(old - first) * width + now - first];
  };
  for (ptrdiff_t old = old_end - 1; old >= first; --old) {
    for (ptrdiff_t now = end - 1; now >= first; --now) {
      best(old, now) = std::max(
          {best(old + 1, now), best(old, now + 1), best(old + 1, now + 1) + score(old, now)});
    }
  }
  for (ptrdiff_t old = first, now = first; old < old_end && now < end;) {
    const int gain = score(old, now);
    if (gain != 0 && best(old, now) == best(old + 1, now + 1) + gain) {
      origin[now++] = old++;
    } else if (best(old, now) == best(old + 1, now)) {
      ++old;
    } else {
      ++now;
    }
  }
  return origin;
}

class Change {
 public:
  Change(const Code& before, const Code& after)
      : before_(before),
        after_(after),
        origin_(Align(before, after)),
        heirs_(before.size(), kNone) {
    for (ptrdiff_t now = 0; now < std::ssize(after); ++now) {
      if (origin_[now] != kNone) heirs_[origin_[now]] = now;
    }
  }

  ptrdiff_t OriginOf(ptrdiff_t now) const {
    if (IsUnchanged(now)) return origin_[now];
    ptrdiff_t anchor = now;
    while (anchor > 0 && origin_[anchor] == kNone) --anchor;
    const ptrdiff_t near = std::max<ptrdiff_t>(origin_[anchor], 0);
    // It may have moved.
    ptrdiff_t moved = kNone;
    for (ptrdiff_t old = 0; old < std::ssize(before_); ++old) {
      const bool is_free = heirs_[old] == kNone || !IsUnchanged(heirs_[old]);
      if (is_free && before_[old]->text == after_[now]->text &&
          (moved == kNone || std::abs(old - near) < std::abs(moved - near)))
        moved = old;
    }
    if (moved != kNone) return moved;
    if (origin_[now] != kNone) return origin_[now];
    // Or it is one of several that a wide copy or spill became.
    for (const ptrdiff_t step : {-1, 1}) {
      for (ptrdiff_t other = now + step;
           other >= 0 && other < std::ssize(after_) &&
           after_[other]->family == after_[now]->family && !IsUnchanged(other);
           other += step) {
        if (origin_[other] != kNone) return origin_[other];
      }
    }
    return kNone;
  }

  bool RemovesBetween(ptrdiff_t first, ptrdiff_t last) const {
    return std::count(heirs_.begin() + std::min(first, last),
                      heirs_.begin() + std::max(first, last), kNone) != 0;
  }

 private:
  bool IsUnchanged(ptrdiff_t now) const {
    return origin_[now] != kNone && before_[origin_[now]]->text == after_[now]->text;
  }

  const Code& before_;
  const Code& after_;
  std::vector<ptrdiff_t> origin_;
  std::vector<ptrdiff_t> heirs_;
};

Code CodeAfter(std::span<const std::vector<PassDump>> parts, size_t pass) {
  Code code;
  for (const std::vector<PassDump>& part : parts) {
    for (const DumpLine& line : part[pass].code) code.push_back(&line);
  }
  return code;
}

}  // namespace

std::optional<Lineage> TraceBack(std::span<const std::vector<PassDump>> parts,
                                 std::span<const ListingLine> listing, isa::ByteOffset culprit,
                                 std::optional<isa::ByteOffset> witness, std::string_view guard) {
  if (parts.empty() || parts[0].empty() ||
      std::ranges::any_of(parts, [&](const auto& part) { return part.size() != parts[0].size(); }))
    return std::nullopt;
  PassDump assembled;
  ptrdiff_t first = kNone;
  ptrdiff_t second = kNone;
  for (const ListingLine& line : listing) {
    const std::string_view mnemonic = backend::MnemonicIn(line.text);
    if (mnemonic.empty()) continue;
    if (line.address == culprit) first = std::ssize(assembled.code);
    if (line.address == witness.value_or(culprit)) second = std::ssize(assembled.code);
    std::string family = backend::FamilyOf(mnemonic);
    if (family == "mov" && line.text.find("exec") < line.text.find(','))
      family = backend::kMoveToExec;
    assembled.code.push_back({std::move(family), line.text});
  }
  const std::vector<PassDump> last[] = {{assembled}};
  Code after = CodeAfter(last, 0);
  for (size_t pass = parts[0].size(); pass > 0 && first != kNone && second != kNone; --pass) {
    const Code before = CodeAfter(parts, pass - 1);
    const Change change(before, after);
    const bool was_first = first < second;
    const bool were_two = first != second;
    first = change.OriginOf(first);
    second = change.OriginOf(second);
    if (pass < parts[0].size()) {
      const PassDump& dump = parts[0][pass];
      if (first == kNone || second == kNone) return Lineage{Lineage::Start::kAdded, dump.pass};
      if (were_two && first != second && was_first != (first < second) && !dump.moves_blocks)
        return Lineage{Lineage::Start::kReordered, dump.pass};
      if (!guard.empty() && change.RemovesBetween(first, second))
        return Lineage{Lineage::Start::kCloser, dump.pass};
    }
    if (first != kNone && second != kNone && (pass == 1 || parts[0][pass - 1].pass == guard))
      return Lineage{Lineage::Start::kSelection, parts[0][pass - 1].pass};
    after = before;
  }
  return std::nullopt;
}

}  // namespace wavediff::check

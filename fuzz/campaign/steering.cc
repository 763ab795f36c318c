#include "fuzz/campaign/steering.h"

#include <algorithm>
#include <utility>

#include "base/files.h"

namespace wavediff::fuzz {
namespace {

constexpr uint32_t kSteeredBatchPercent = 50;
// A patch that touches more of the shaders than one in so many needs variety, not steering.
constexpr uint64_t kRarity = 4;
constexpr uint32_t kMutantPercent = 60;
constexpr size_t kMostFamilies = 256;
constexpr size_t kMostMembers = 16;

template <typename T>
void Keep(T item, std::vector<T>& items, size_t most, base::Random& random) {
  if (items.size() < most) return items.push_back(std::move(item));
  items[random.Below(most)] = std::move(item);
}

}  // namespace

Steering::Steering(const CaseSource& source, std::vector<const backend::Compiler*> compilers,
                   std::vector<std::string> corpus, uint64_t seed)
    : source_(source),
      compilers_(std::move(compilers)),
      corpus_(std::move(corpus)),
      random_(seed) {}

const std::vector<std::string>& Steering::NextBatch(size_t size) {
  const bool is_steered = !families_.empty() && touched_ * kRarity < unsteered_ &&
                          random_.Percent(kSteeredBatchPercent);
  const size_t leader = is_steered ? random_.Below(families_.size()) : 0;
  batch_seed_ = is_steered ? families_[leader].batch_seed : random_.Next();
  const CaseSource source =
      compilers_.empty() ? source_ : source_.ForBatch(compilers_, batch_seed_);
  batch_.clear();
  origins_.assign(size, {});
  for (Origin& origin : origins_) {
    if (is_steered) origin.family = random_.Percent(50) ? leader : random_.Below(families_.size());
    batch_.push_back(Draw(source, origin));
  }
  if (!is_steered) unsteered_ += size;
  return batch_;
}

std::string Steering::Draw(const CaseSource& source, Origin& origin) {
  const uint64_t seed = random_.Next();
  if (origin.family) {
    const Family& family = families_[*origin.family];
    if (family.case_seed && !random_.Percent(kMutantPercent))
      return source.Generate(*family.case_seed, seed);
    return source.Edit(family.members[random_.Below(family.members.size())], std::nullopt, seed);
  }
  if (corpus_.empty()) {
    origin.case_seed = seed;
    return source.Generate(seed);
  }
  const auto any_case = [&] {
    return base::ReadBytes(corpus_[random_.Below(corpus_.size())]).value_or("");
  };
  const std::string first = any_case();
  return source.CrossOver(first, any_case(), seed);
}

void Steering::Favour(const std::string& text) {
  const Origin& origin = origins_.at(std::ranges::find(batch_, text) - batch_.begin());
  if (origin.family) return Keep(text, families_[*origin.family].members, kMostMembers, random_);
  ++touched_;
  Keep({batch_seed_, origin.case_seed, {text}}, families_, kMostFamilies, random_);
}

}  // namespace wavediff::fuzz

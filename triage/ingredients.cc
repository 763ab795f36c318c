#include "triage/ingredients.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace wavediff::triage {
namespace {

// How much more innocent than the least an ingredient may be.
constexpr double kMargin = 0.2;

bool HasModifier(std::string_view operand) {
  const bool is_negated = operand.size() > 1 && operand[0] == '-' &&
                          std::isdigit(static_cast<unsigned char>(operand[1])) == 0;
  return is_negated || operand.starts_with('|');
}

// A line is `[*] [SLOT:] OPCODE OPERAND...`, a label or a comment.
void AddForms(std::string_view line, std::set<std::string>& forms) {
  const std::vector<std::string_view> all = base::SplitWords(line.substr(0, line.find(';')));
  std::span<const std::string_view> words = all;
  if (!words.empty() && words[0] == "*") words = words.subspan(1);
  std::string_view slot;
  if (!words.empty() && words[0].ends_with(':')) {
    slot = words[0].substr(0, words[0].size() - 1);
    words = words.subspan(1);
  }
  if (words.empty()) return;
  const std::string opcode(words[0].substr(0, words[0].find("_e64")));
  const std::span operands = words.subspan(1);
  forms.insert(opcode);
  if (std::ranges::any_of(operands, HasModifier)) forms.insert(opcode + " modified");
  if (!slot.empty() && !operands.empty() && !operands[0].starts_with('_'))
    forms.insert((opcode + " writing ").append(slot));
}

}  // namespace

void IngredientTally::Add(std::span<const check::ListingLine> listing, bool fails) {
  std::set<std::string> forms;
  for (const check::ListingLine& line : listing) AddForms(line.text, forms);
  if (!fails) {
    ++agreements_;
    for (const std::string& form : forms) ++in_agreements_[form];
  } else if (in_every_failure_) {
    std::erase_if(*in_every_failure_,
                  [&](const std::string& form) { return !forms.contains(form); });
  } else {
    in_every_failure_ = std::move(forms);
  }
}

std::vector<Ingredient> IngredientTally::Likeliest() const {
  if (!in_every_failure_) return {};
  std::vector<Ingredient> ingredients;
  double least = 1;
  for (const std::string& form : *in_every_failure_) {
    // Where an opcode must stand in one slot, the opcode alone says too little.
    const std::string in_slot = form + " writing ";
    const auto next = in_every_failure_->lower_bound(in_slot);
    if (next != in_every_failure_->end() && next->starts_with(in_slot)) continue;
    // A wrong modifier is as often one that is missing, so the opcode shares its blame.
    const std::string modified = form + " modified";
    const auto count = in_agreements_.find(in_every_failure_->contains(modified) ? modified : form);
    const double innocence =
        count == in_agreements_.end() ? 0 : static_cast<double>(count->second) / agreements_;
    ingredients.push_back({form, innocence});
    least = std::min(least, innocence);
  }
  std::erase_if(ingredients,
                [least](const Ingredient& other) { return other.innocence > least + kMargin; });
  return ingredients;
}

}  // namespace wavediff::triage

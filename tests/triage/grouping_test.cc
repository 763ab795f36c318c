#include "triage/grouping.h"

#include <gtest/gtest.h>

#include "triage/ingredients.h"

namespace wavediff::triage {
namespace {

using Groups = std::vector<std::vector<size_t>>;

// A rule of "" is no clue.
struct Story {
  std::string rule;
  uint64_t hits = 0;
  std::string reduced_rule;
  std::vector<Ingredient> ingredients;
  std::vector<std::string> calls;
  std::vector<Diagnosis> on_the_way;
};

Diagnosis Named(const std::string& rule) { return {.rule = rule, .has_clue = !rule.empty()}; }

class Grouping : public testing::Test {
 protected:
  Groups Group(const std::vector<Story>& stories) {
    std::vector<Evidence> findings;
    findings.reserve(stories.size());
    for (const Story& story : stories)
      findings.push_back({.diagnosis = Named(story.rule), .hits = story.hits});
    for (std::vector<size_t> wanted; !(wanted = WorthReducing(findings)).empty();) {
      for (const size_t i : wanted) {
        const Story& story = stories[i];
        findings[i].reduced = {Named(story.reduced_rule), story.on_the_way, story.ingredients,
                               story.calls};
        ++reductions_;
      }
    }
    return GroupByCause(findings);
  }

  int reductions_ = 0;
};

TEST_F(Grouping, AClueThatSurvivesCostsOneReduction) {
  EXPECT_EQ(Group({{.rule = "a", .hits = 2},
                   {.rule = "a", .hits = 9, .reduced_rule = "a"},
                   {.rule = "a"},
                   {.rule = "b", .hits = 1, .reduced_rule = "b"}}),
            (Groups{{1, 0, 2}, {3}}));
  EXPECT_EQ(reductions_, 2);
}

TEST_F(Grouping, AClueThatGoesWithReductionJoinsTheOneThatStays) {
  EXPECT_EQ(Group({{.rule = "symptom", .hits = 50, .reduced_rule = "cause"},
                   {.rule = "symptom"},
                   {.rule = "cause", .hits = 3, .reduced_rule = "cause"},
                   {.hits = 1, .on_the_way = {Named("cause")}}}),
            (Groups{{2, 0, 3, 1}}));
}

TEST_F(Grouping, OneBugsSymptomDoesNotTakeAnotherBugWithIt) {
  EXPECT_EQ(Group({{.rule = "a", .hits = 50, .reduced_rule = "a"},
                   {.rule = "b", .hits = 9, .reduced_rule = "a"},
                   {.rule = "b", .hits = 2, .reduced_rule = "b"}}),
            (Groups{{0, 1}, {2}}));
}

TEST_F(Grouping, IngredientsTellApartFindingsWithNoClue) {
  EXPECT_EQ(Group({{.hits = 9, .ingredients = {{"CUBE", 0.2}, {"MOV", 0.1}}},
                   {.hits = 8, .ingredients = {{"CUBE", 0.3}, {"ADD", 0.2}}},
                   {.hits = 7, .ingredients = {{"DOT4", 0.1}}, .calls = {"dot"}},
                   {.ingredients = {{"TRUNC", 0.4}}, .calls = {"dot"}},
                   {.ingredients = {{"SIN", 0}}}}),
            (Groups{{0, 1}, {2, 3}, {4}}));
}

TEST(Ingredients, AreInEveryFailureAndInFewAgreements) {
  const check::ListingLine move = {.text = "  * x: MOV R0.x, -1.0"};
  const check::ListingLine quiet_dot = {.text = "    w: DOT4 _.w, R1.w, R2.w"};
  const check::ListingLine dot = {.text = "    w: DOT4 R0.w, R1.w, R2.w"};
  const check::ListingLine sine = {.text = "    t: SIN R0.y, -R1.x"};
  IngredientTally tally;
  tally.Add(std::vector{move, dot, sine}, true);
  tally.Add(std::vector{move, dot}, true);
  tally.Add(std::vector{move, quiet_dot}, false);
  tally.Add(std::vector{move, dot}, false);
  const std::vector<Ingredient> found = tally.Likeliest();
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].name, "DOT4 writing w");
  EXPECT_EQ(found[0].innocence, 0.5);
}

}  // namespace
}  // namespace wavediff::triage

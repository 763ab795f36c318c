#include "triage/grouping.h"

#include <gtest/gtest.h>

namespace wavediff::triage {
namespace {

using Groups = std::vector<std::vector<size_t>>;

// A rule of "" is no cause.
struct Story {
  std::string rule;
  uint64_t hits = 0;
  std::string reduced_rule;
  std::string pass;
  std::vector<std::string> sources;
  std::string known;
  std::vector<Diagnosis> on_the_way;
};

Diagnosis Named(const std::string& rule) { return {.rule = rule, .has_cause = !rule.empty()}; }

class Grouping : public testing::Test {
 protected:
  Groups Group(const std::vector<Story>& stories) {
    std::vector<Evidence> findings;
    findings.reserve(stories.size());
    for (const Story& story : stories)
      findings.push_back(
          {.diagnosis = Named(story.rule), .known = story.known, .hits = story.hits});
    for (std::vector<size_t> wanted; !(wanted = WorthReducing(findings)).empty();) {
      for (const size_t i : wanted) {
        const Story& story = stories[i];
        findings[i].reduced = {Named(story.reduced_rule), story.on_the_way, story.pass,
                               story.sources};
        ++reductions_;
        order_.push_back(i);
      }
    }
    return GroupByCause(findings);
  }

  int reductions_ = 0;
  std::vector<size_t> order_;
};

TEST_F(Grouping, ACauseThatSurvivesCostsOneReduction) {
  EXPECT_EQ(Group({{.rule = "a", .hits = 2},
                   {.rule = "a", .hits = 9, .reduced_rule = "a"},
                   {.rule = "a"},
                   {.rule = "b", .hits = 1, .reduced_rule = "b"}}),
            (Groups{{1, 0, 2}, {3}}));
  EXPECT_EQ(reductions_, 2);
}

TEST_F(Grouping, ACauseThatGoesWithReductionJoinsTheOneThatStays) {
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

TEST_F(Grouping, PassesAndSourcesTellApartFindingsWithNoCause) {
  EXPECT_EQ(Group({{.hits = 9, .sources = {"CUBE", "MUL"}},
                   {.hits = 8, .sources = {"ADD", "CUBE"}},
                   {.hits = 7, .sources = {"DOT4"}},
                   {.hits = 6, .pass = "peephole", .sources = {"CUBE"}},
                   {.sources = {"TRUNC", "DOT4"}},
                   {.sources = {"SIN"}}}),
            (Groups{{0, 1}, {2, 4}, {3}, {5}}));
}

TEST_F(Grouping, NewBugsComeFirst) {
  EXPECT_EQ(Group({{.rule = "a", .hits = 90, .reduced_rule = "a", .known = "old"},
                   {.rule = "b", .hits = 1, .reduced_rule = "b"}}),
            (Groups{{1}, {0}}));
  EXPECT_EQ(order_, (std::vector<size_t>{1, 0}));
}

}  // namespace
}  // namespace wavediff::triage

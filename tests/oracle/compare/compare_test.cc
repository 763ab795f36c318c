#include "oracle/compare/compare.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "shader/frontend.h"

namespace wavediff::oracle {
namespace {

using testing::HasSubstr;

uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

ExpectedWord Exactly(float value) {
  return {Bits(value), value, value, Certainty::kExactFloat, true};
}
ExpectedWord Between(float low, float high) {
  return {Bits(low), low, high, Certainty::kInterval, true};
}

// A machine that reports what the test tells it to. Both sides start in agreement: quad 0 has lanes
// 1 to 3 live, and each writes 1.0 to color.y.
class CompareTest : public testing::Test, public Machine {
 protected:
  CompareTest() {
    ExpectedOutput output{.id = {.component = 1}, .written = kLive};
    output.values.fill(Exactly(1));
    output.lines.fill(4);
    expected_.waves = {{.launched = kLive, .survivors = kLive, .outputs = {output}}};
    actual_.waves = {{.survivors = kLive, .outputs = {{.id = output.id, .written = kLive}}}};
    actual_.waves[0].outputs[0].values.fill(Bits(1));
  }

  Observation Run(const shader::Inputs& /*inputs*/, const RunOptions& /*options*/) override {
    return actual_;
  }

  Judgement Judge() {
    return Compare({module_, program_, inputs_, expected_, [](isa::ByteOffset) { return "v_nop"; }},
                   *this, {});
  }

  isa::Site SiteOf(spv::Op op) const {
    return {std::ranges::find(module_.instructions(), op, &shader::Instruction::op)->index};
  }

  void AddStores(const std::vector<uint64_t>& expected, const std::vector<uint64_t>& actual) {
    const isa::Site site = SiteOf(spv::Op::OpStore);
    program_.probes = {{.site = site}};
    expected_.waves[0].side_effects.clear();
    actual_.waves[0].side_effects.clear();
    for (const uint64_t lanes : expected)
      expected_.waves[0].side_effects.push_back({site, 4, LaneMask(lanes)});
    for (const uint64_t lanes : actual)
      actual_.waves[0].side_effects.push_back({.site = site, .exec = LaneMask(lanes)});
  }

  static constexpr LaneMask kLive{0xe};
  shader::Module module_{
      shader::CompileGlsl("#version 450\nlayout(location = 0) out vec2 color;\nvoid main() "
                          "{\ncolor = dFdx(gl_FragCoord.xy); }",
                          shader::Stage::kFragment)};
  isa::Program program_;
  shader::Inputs inputs_;
  Expectation expected_;
  Observation actual_;
};

TEST(Words, EachCertaintyAllowsWhatItSays) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(Allows(Exactly(0), Bits(-0.0F)));
  EXPECT_FALSE(Allows({.certainty = Certainty::kExactBits}, Bits(-0.0F)));
  EXPECT_FALSE(Allows(Exactly(1), Bits(1) + 1));
  EXPECT_TRUE(Allows(Between(1, 2), Bits(2)));
  EXPECT_FALSE(Allows(Between(1, 2), Bits(2) + 1));
  EXPECT_FALSE(Allows(Between(1, 2), Bits(nan)));
  EXPECT_TRUE(Allows({}, Bits(nan)));
}

TEST(Words, PinnedMeansWithinOnePartIn256) {
  EXPECT_TRUE(IsPinned(Between(0, 1.0F / 256)));
  EXPECT_FALSE(IsPinned(Between(0, 1.0F / 255)));
  EXPECT_TRUE(IsPinned(Between(-257, -256)));
  EXPECT_FALSE(IsPinned(Between(256, 258)));
}

TEST_F(CompareTest, OnlyDecidedLiveLanesAreCompared) {
  actual_.waves[0].outputs[0].values[0] = 0;
  EXPECT_EQ(Judge().verdict, Verdict::kAgree);
  actual_.waves[0].outputs[0].values[2] = Bits(0.5F);
  const Judgement judgement = Judge();
  EXPECT_EQ(judgement.verdict, Verdict::kOutputMismatch);
  EXPECT_EQ(judgement.line, 4);
  EXPECT_THAT(judgement.detail, testing::StartsWith("color.y in lane 2: expected 1, got 0.5\n"));
  expected_.waves[0].undecided = LaneMask::Lane(2);
  EXPECT_EQ(Judge().verdict, Verdict::kAgree);
  EXPECT_DOUBLE_EQ(CountWords(expected_).Share(), 2.0 / 3);
}

TEST_F(CompareTest, AMissingExportIsAMismatch) {
  actual_.waves[0].outputs.clear();
  EXPECT_THAT(Judge().detail, HasSubstr("got no export"));
}

TEST_F(CompareTest, AgreementOnNothingIsInconclusive) {
  expected_.waves[0].outputs[0].values.fill(Between(0, 9));
  EXPECT_EQ(Judge().verdict, Verdict::kInconclusive);
}

TEST_F(CompareTest, AShaderThatWritesNothingIsInconclusiveUnlessTheMachineWrites) {
  expected_.waves[0].outputs[0].written = {};
  EXPECT_EQ(Judge().verdict, Verdict::kInconclusive);
  EXPECT_THAT(Judge().detail,
              HasSubstr("writes no output and no buffer; --buffer or a case header"));
  expected_.buffers = {{{.value = {.certainty = Certainty::kExactBits}}}};
  actual_.buffers = {{5}};
  actual_.history = {
      {.is_result = true, .writes = {{.place = PlaceInMemory(0, 0), .by = LaneMask::Lane(2)}}}};
  EXPECT_EQ(Judge().verdict, Verdict::kExecMaskMismatch);
}

TEST_F(CompareTest, DiscardsAloneAreComparedIfSomePixelIsLeft) {
  expected_.waves[0].survivors = {};
  EXPECT_EQ(Judge().verdict, Verdict::kExecMaskMismatch);
  actual_.waves[0].survivors = {};
  EXPECT_EQ(Judge().verdict, Verdict::kInconclusive);
  EXPECT_THAT(Judge().detail, HasSubstr("discards every pixel"));
  expected_.waves[0].outputs.clear();
  expected_.waves[0].survivors = actual_.waves[0].survivors = LaneMask(0x6);
  EXPECT_EQ(Judge().verdict, Verdict::kAgree);
  EXPECT_EQ(CountWords(expected_).Share(), 1);
}

// Lane 1 is wrong, and its helper was off for the instruction that its quad then read.
class ExperimentTest : public CompareTest {
 protected:
  static constexpr ExperimentKind kKind = {"stale", Suspect::kWqm, ExperimentKind::kAddsLanes,
                                           "lane {0} was off", "with it on"};
  ExperimentTest() {
    right_ = actual_;
    actual_.waves[0].outputs[0].values[1] = 0;
    actual_.waves[0].outputs[0].address = isa::ByteOffset{4};
    const Place place = PlaceInWave(0, 0);
    actual_.history = {
        {.exec = kLive, .writes = {{place}}, .offers = {{&kKind, LaneMask::Lane(0)}}},
        {.address = isa::ByteOffset{4},
         .exec = kLive,
         .reads = {{.place = place, .reach = Reach::kQuad, .output = OutputId{.component = 1}}}}};
  }

  // A control is told from the case's own inputs by its base vertex.
  Observation Run(const shader::Inputs& inputs, const RunOptions& options) override {
    const bool has_experiment = options.experiment != nullptr;
    if (inputs.base_vertex != 0) return has_experiment && spoils_control_ ? actual_ : right_;
    return has_experiment && cures_ ? right_ : actual_;
  }

  Judgement JudgeWithControl() {
    const auto controls = [this] { return std::vector<Control>{{{.base_vertex = 1}, expected_}}; };
    return Compare({module_, program_, inputs_, expected_, [](isa::ByteOffset) { return "v_nop"; },
                    true, controls},
                   *this, {});
  }

  Observation right_;
  bool cures_ = true;
  bool spoils_control_ = false;
};

TEST_F(ExperimentTest, ACureGivesTheSuspectAndMakesItADerivativeMismatch) {
  const Judgement judgement = JudgeWithControl();
  EXPECT_EQ(judgement.verdict, Verdict::kDerivativeMismatch);
  EXPECT_EQ(judgement.suspect, Suspect::kWqm);
  EXPECT_THAT(judgement.detail, HasSubstr("lane 0 was off\n  exec   .XXX  ....  ....  ...."));
  EXPECT_THAT(judgement.detail, HasSubstr("needed XXXX  ...."));
  EXPECT_THAT(judgement.detail, HasSubstr("confirmed: with it on, every result is right"));
}

TEST_F(ExperimentTest, EvidenceAloneNamesNoSuspect) {
  cures_ = false;
  const Judgement judgement = JudgeWithControl();
  EXPECT_EQ(judgement.verdict, Verdict::kOutputMismatch);
  EXPECT_EQ(judgement.suspect, Suspect::kOther);
  EXPECT_EQ(judgement.rule, "wrong-value");
}

TEST_F(ExperimentTest, ACureThatSpoilsOtherInputsIsChance) {
  spoils_control_ = true;
  EXPECT_TRUE(JudgeWithControl().is_unexplained);
}

TEST_F(CompareTest, SideEffectsArePairedLaneByLane) {
  AddStores({0xe}, {0x2, 0, 0xc});
  EXPECT_EQ(Judge().verdict, Verdict::kAgree);
  AddStores({0xe, 0x6}, {0xe, 0x2});
  EXPECT_THAT(Judge().detail, HasSubstr("lane 2 must run this store"));
  AddStores({0x2}, {0x2, 0x2});
  EXPECT_THAT(Judge().detail, HasSubstr("lane 1 must not run"));
  AddStores({0xe}, {0xf});
  EXPECT_EQ(Judge().verdict, Verdict::kExecMaskMismatch);
  // Lane 0 is a helper, but no experiment has shown that to be the cause.
  EXPECT_EQ(Judge().suspect, Suspect::kOther);
}

TEST_F(CompareTest, MasksAreAlsoComparedByEffect) {
  actual_.waves[0].stored = LaneMask(0x3);
  EXPECT_THAT(Judge().detail, HasSubstr("lane 0 is a helper, and wrote to a buffer"));
  actual_.waves[0].stored = {};
  actual_.waves[0].survivors = LaneMask(0x6);
  EXPECT_THAT(Judge().detail, HasSubstr("lane 3 is never discarded"));
}

TEST_F(CompareTest, DerivativesAreComparedEvenIfNoOutputShowsThem) {
  ExpectedDerivative expected{
      .site = SiteOf(spv::Op::OpDPdx), .component = 1, .line = 4, .lanes = kLive};
  expected.values.fill(Exactly(0));
  expected_.waves[0].derivatives = {expected, expected};
  const ActualDerivative actual{.site = expected.site, .component = 1, .exec = LaneMask::Quad(0)};
  actual_.waves[0].derivatives = {actual, actual};
  EXPECT_EQ(Judge().verdict, Verdict::kAgree);
  actual_.waves[0].derivatives[1].values[3] = Bits(7);
  EXPECT_EQ(Judge().verdict, Verdict::kDerivativeMismatch);
  EXPECT_TRUE(Judge().detail.starts_with("d(.y)/dx in quad 0: expected 0, got 7\n"));
}

TEST_F(CompareTest, AStrayStoreIsTheFaultOfTheMask) {
  expected_.buffers = {{{.value = {.certainty = Certainty::kExactBits}}}};
  actual_.buffers = {{5}};
  actual_.history = {
      {.is_result = true, .writes = {{.place = PlaceInMemory(0, 0), .by = LaneMask::Lane(2)}}}};
  EXPECT_EQ(Judge().verdict, Verdict::kExecMaskMismatch);
  expected_.buffers[0][0].written = true;
  EXPECT_EQ(Judge().verdict, Verdict::kOutputMismatch);
}

TEST_F(CompareTest, UndefinedBehaviourExcusesAFaultButNotAMissingWait) {
  actual_.alarm = {.verdict = Verdict::kBadAccess};
  EXPECT_EQ(Judge().verdict, Verdict::kBadAccess);
  expected_.may_misbehave = true;
  EXPECT_EQ(Judge().verdict, Verdict::kInconclusive);
  actual_.alarm = {.verdict = Verdict::kMissingWait};
  EXPECT_EQ(Judge().verdict, Verdict::kMissingWait);
}

}  // namespace
}  // namespace wavediff::oracle

// What legal programs compute, and how wrong values are explained.
#include <gtest/gtest.h>

#include <cfloat>
#include <cmath>
#include <set>

#include "oracle/explain/provenance.h"
#include "tests/oracle/r600/test_program.h"

namespace wavediff::oracle::r600 {
namespace {

hw::Step Move(hw::AluSource to, float value, CfOp op = CfOp::kAlu) {
  return Alu({Together({Op(AluOp::kMov, to, Literal(0))}, {Bits(value)})}, op);
}

// From R2 to R1.
hw::FetchInstruction Fetch(FetchOp op, hw::Swizzle select = hw::kIdentitySwizzle) {
  return {.op = op, .src_gpr = 2, .src_select = select, .dst_gpr = 1};
}

uint32_t Evaluate(AluOp op, uint32_t a, uint32_t b = 0, uint32_t c = 0,
                  std::string_view chip = "redwood") {
  const hw::AluInstruction alu = Op(op, R(1, kX), Literal(0), Literal(1), Literal(2));
  return TestProgram(chip, {Alu({Together({alu}, {a, b, c})})}).OutputBits(kX, 0);
}

TEST(R600Alu, FloatCorners) {
  EXPECT_EQ(Evaluate(AluOp::kMul, 0, Bits(INFINITY)), 0U);
  EXPECT_TRUE(std::isnan(std::bit_cast<float>(Evaluate(AluOp::kMulIeee, 0, Bits(INFINITY)))));
  EXPECT_EQ(Evaluate(AluOp::kAdd, 5, 0), 0U);
  EXPECT_EQ(Evaluate(AluOp::kMov, 5), 5U);
  EXPECT_EQ(Evaluate(AluOp::kMax, Bits(1), Bits(NAN)), Bits(NAN));
  EXPECT_EQ(Evaluate(AluOp::kMaxDx10, Bits(1), Bits(NAN)), Bits(1));
  const uint32_t a = Bits(1 + 0x1p-12F);
  EXPECT_EQ(Evaluate(AluOp::kMuladdIeee, a, a, Bits(-1)), Bits(0x1p-11F));
  EXPECT_EQ(Evaluate(AluOp::kMuladdIeee, a, a, Bits(-1), "cayman"), Bits(0x1p-11F));
  EXPECT_EQ(Evaluate(AluOp::kFma, a, a, Bits(-1), "cayman"), Bits(0x1p-11F + 0x1p-24F));
  EXPECT_EQ(Evaluate(AluOp::kRecipClamped, 0), Bits(FLT_MAX));
  EXPECT_EQ(Evaluate(AluOp::kSin, Bits(0.75F)), Bits(-1));
  EXPECT_EQ(Evaluate(AluOp::kCos, Bits(0.5F)), Bits(-1));
  EXPECT_EQ(Evaluate(AluOp::kFltToInt, Bits(1.75F)), 2U);
  EXPECT_EQ(Evaluate(AluOp::kFltToInt, Bits(1.75F), 0, 0, "rv770"), 1U);
  EXPECT_EQ(Evaluate(AluOp::kFltToUint, Bits(1.75F), 0, 0, "cayman"), 1U);
  EXPECT_EQ(Evaluate(AluOp::kFlt32ToFlt16, Bits(-1.5F)), 0xbe00U);
  EXPECT_EQ(Evaluate(AluOp::kFlt16ToFlt32, 0x0001), Bits(0x1p-24F));
}

TEST(R600Alu, IntegerCorners) {
  EXPECT_EQ(Evaluate(AluOp::kAshrInt, 0x80000000, 33), 0xc0000000U);
  EXPECT_EQ(Evaluate(AluOp::kMulhiInt, ~0U, 2), ~0U);
  EXPECT_EQ(Evaluate(AluOp::kMulhiUint, ~0U, 2), 1U);
  EXPECT_EQ(Evaluate(AluOp::kBfeInt, 0xf0, 4, 4), ~0U);
  EXPECT_EQ(Evaluate(AluOp::kBfeUint, 0xf0, 4, 32), 0U);
  EXPECT_EQ(Evaluate(AluOp::kFfbhUint, 0), ~0U);
  EXPECT_EQ(Evaluate(AluOp::kFfblInt, 8), 3U);
  EXPECT_EQ(Evaluate(AluOp::kRecipUint, 4), 0x40000000U);
}

TEST(R600Alu, ABundleReadsBeforeItWritesAndForwardsToTheNext) {
  const TestProgram test(
      "rv770",
      {Alu({Together({Op(AluOp::kMov, R(0, kX), R(0, kY)), Op(AluOp::kMov, R(0, kY), R(0, kX)),
                      Op(AluOp::kSqrtIeee, R(2, kX), R(0, kY))}),
            Together({Op(AluOp::kMov, R(1, kX), R(0, kX)), Op(AluOp::kMov, R(1, kY), Pv(kY)),
                      Op(AluOp::kAdd, R(1, kZ), {hw::kSelPs}, Constant(2, kY))})})});
  EXPECT_EQ(test.Output(kX, 5), 25);
  EXPECT_EQ(test.Output(kY, 5), 5);
  EXPECT_EQ(test.Output(kZ, 5), 14);
}

TEST(R600Alu, Dot4HasModifiersForEachSlotAndForwardsInX) {
  std::vector<hw::AluInstruction> dot(4);
  for (int slot = 0; slot < 4; ++slot) {
    dot[slot] = Op(AluOp::kDot4, R(1, slot), Literal(slot), R(0, kX));
    dot[slot].write = slot == kZ;
    dot[slot].omod = hw::OutputModifier::kHalf;
  }
  dot[1].src[0].neg = dot[2].src[0].abs = true;
  const TestProgram test(
      "cayman",
      {Alu({Together(dot, {Bits(1), Bits(2), Bits(-4), Bits(8)}),
            Together({Op(AluOp::kMov, R(1, kX), Pv(kX)), Op(AluOp::kMov, R(1, kY), Pv(kZ))})})});
  EXPECT_EQ(test.Output(kZ, 2), 11);
  EXPECT_EQ(test.Output(kX, 2), 11);
  EXPECT_NE(test.Output(kY, 2), 11);
}

TEST(R600Alu, CubePicksTheFace) {
  const auto slot = [](int to, int a, int b) {
    return Op(AluOp::kCube, R(1, to), Literal(a), Literal(b));
  };
  const TestProgram test(
      "rv770",
      {Alu({Together({slot(kX, kZ, kY), slot(kY, kZ, kX), slot(kZ, kX, kZ), slot(kW, kY, kZ)},
                     {Bits(1), Bits(-3), Bits(2)})})});
  const float expected[] = {-2, 1, -6, 3};
  for (int channel = 0; channel < 4; ++channel)
    EXPECT_EQ(test.Output(channel, 0), expected[channel]);
}

TEST(R600Alu, PredicatesAndRelativeRegistersWorkLaneByLane) {
  hw::AluInstruction compare = Op(AluOp::kPredSetgt, R(4, kX), R(0, kX), kOne);
  compare.update_predicate = true;
  hw::AluInstruction pick = Op(AluOp::kMov, R(4, kX), {hw::kSelIntOne});
  pick.predicate = hw::PredicateSelect::kIfTrue;
  hw::AluInstruction otherwise = Op(AluOp::kMov, R(4, kX), kZero);
  otherwise.predicate = hw::PredicateSelect::kIfFalse;
  const TestProgram test(
      "redwood",
      {Move(R(2, kY), 20), Move(R(3, kY), 30),
       Alu({Together({compare}), Together({pick, otherwise}),
            Together({Op(AluOp::kMovaInt, R(5, kX), R(4, kX))}),
            Together({Op(AluOp::kMov, R(1, kX), {.sel = 2, .chan = kY, .rel = true})})})});
  EXPECT_EQ(test.Output(kX, 1), 20);
  EXPECT_EQ(test.Output(kX, 2), 30);
}

TEST(R600Inputs, InterpolationTakesJThenI) {
  std::vector<hw::AluInstruction> slots(4);
  for (int slot = 0; slot < 4; ++slot) {
    slots[slot] = Op(AluOp::kInterpZw, R(1, slot), R(2, 1 - slot % 2), {hw::kSelParameter});
    slots[slot].bank_swizzle = 5;
  }
  TestProgram test("redwood", {Alu({Together(slots)})});
  test.program.r600.inputs.push_back({isa::R600InputKind::kBarycentrics, 2, 3});
  test.inputs.primitives = {
      {.attributes = {{{0, 0, 0, Bits(1)}, {0, 0, 0, Bits(10)}, {0, 0, 0, Bits(100)}}}}};
  test.inputs.fragment_waves[0].barycentrics[1].i[7] = 2;
  test.inputs.fragment_waves[0].barycentrics[1].j[7] = 3;
  EXPECT_EQ(test.Output(kW, 7), 321);
}

TEST(R600Inputs, TheSetupNumbersResourcesAndLocations) {
  TestProgram test("redwood", {Tex({{.op = FetchOp::kVfetch, .dst_gpr = 1}}),
                               Alu({Together({Op(AluOp::kMov, R(1, kY), Constant(0, kX)),
                                              Op(AluOp::kMov, R(1, kZ), R(3, kX))})})});
  test.code[0].fetches[0].resource = 1;
  isa::R600Setup& setup = test.program.r600;
  setup.constant_banks = {{isa::DescriptorKind::kPushConstants}};
  setup.buffers = {{}, {isa::DescriptorKind::kStipple}};
  setup.inputs.push_back({.gpr = 3, .location = 0, .interpolation = shader::kBarycentricKinds});
  test.program.inputs = {{1}};
  test.program.outputs = {{2}};
  test.inputs.resources.stipple[0] = 5;
  test.inputs.resources.push_constants = {6};
  test.inputs.primitives = {{.attributes = {{}, {.p0 = {7}}}}};
  EXPECT_EQ(test.OutputBits(kX, 0), 5);
  EXPECT_EQ(test.OutputBits(kY, 0), 6);
  EXPECT_EQ(test.OutputBits(kZ, 0), 7);
  EXPECT_EQ(test.Run().waves[0].outputs[0].id.location, 2);
  test.code[0].fetches[0].resource = 0;
  EXPECT_EQ(test.Rule(), "unbound-resource");
}

TEST(R600Inputs, RegistersStartAsSeededGarbage) {
  TestProgram test("rv770", {});
  const uint32_t first = test.OutputBits(kX, 0);
  EXPECT_EQ(test.OutputBits(kX, 0), first);
  EXPECT_NE(test.OutputBits(kX, 1), first);
  ++test.options.garbage_seed;
  EXPECT_NE(test.OutputBits(kX, 0), first);
}

TEST(R600ControlFlow, IfAndElseSplitTheLanes) {
  for (const float bound : {-1.0F, 9.5F, 99.0F}) {
    const TestProgram test(
        "rv770", {IfGreater(R(0, kX), Literal(0), bound), Cf(CfOp::kJump, 3), Move(R(1, kX), 1),
                  Cf(CfOp::kElse, 5, 1), Move(R(1, kX), 2, CfOp::kAluPopAfter), Move(R(1, kY), 3)});
    for (const int lane : {9, 10}) {
      EXPECT_EQ(test.Output(kX, lane), lane > bound ? 1 : 2);
      EXPECT_EQ(test.Output(kY, lane), 3);
    }
  }
}

TEST(R600ControlFlow, LanesLeaveALoopOneByOne) {
  const auto count = [](int channel) {
    return Alu({Together({Op(AluOp::kAdd, R(1, channel), R(1, channel), kOne)})});
  };
  // do { ++x; if (x > lane) break; if (x > 3) continue; ++y; } while (true);
  const TestProgram test(
      "cayman", {Move(R(1, kX), 0), Move(R(1, kY), 0), Cf(CfOp::kLoopStartDx10, 12), count(kX),
                 IfGreater(R(1, kX), R(0, kX)), Cf(CfOp::kLoopBreak, 11), Cf(CfOp::kPop, 0, 1),
                 IfGreater(R(1, kX), Literal(0), 3), Cf(CfOp::kLoopContinue, 11),
                 Cf(CfOp::kPop, 0, 1), count(kY), Cf(CfOp::kLoopEnd, 3)});
  for (const int lane : {0, 2, 63}) {
    EXPECT_EQ(test.Output(kX, lane), lane + 1);
    EXPECT_EQ(test.Output(kY, lane), std::min(lane, 3));
  }
}

TEST(R600Pixels, AKilledLaneStillFeedsGradients) {
  hw::FetchInstruction coarse = Fetch(FetchOp::kGetGradientsH, {kY, kY, kY, kY});
  hw::FetchInstruction fine = coarse;
  coarse.dst_select = {kX, 7, 7, 7};
  fine.dst_select = {7, kX, 7, 7};
  fine.texture.modifier = 1;
  const TestProgram test(
      "redwood",
      {Alu({Together({Op(AluOp::kKillgt, R(2, kX), kOne, R(0, kX))})}),
       Alu({Together({Op(AluOp::kAdd, R(2, kY), R(0, kY), kOne)})}), Tex({coarse, fine})});
  EXPECT_EQ(test.Run().waves[0].survivors, ~LaneMask::Lane(0));
  EXPECT_EQ(test.Output(kX, 3), 1);
  EXPECT_EQ(test.Output(kY, 3), 5);
}

TEST(R600Pixels, WholeQuadModeRunsTheNeighboursOfActiveLanes) {
  hw::Step body = Move(R(1, kX), 2, CfOp::kAluPopAfter);
  body.cf.whole_quad_mode = true;
  const TestProgram test("rv770", {Move(R(1, kX), 1), IfGreater(R(0, kX), Literal(0), 6), body});
  EXPECT_EQ(test.Output(kX, 3), 1);
  EXPECT_EQ(test.Output(kX, 4), 2);
}

TEST(R600Fetch, LevelsOffsetsAndBuffers) {
  const auto fetch = [](const hw::FetchInstruction& instruction, uint32_t x, uint32_t w) {
    return TestProgram("cayman", {Alu({Together({Op(AluOp::kMov, R(2, kX), Literal(0)),
                                                 Op(AluOp::kMov, R(2, kW), Literal(1))},
                                                {x, w})}),
                                  Tex({instruction})});
  };
  const hw::Swizzle select = {kX, kX, hw::kSelectZero, kW};
  const TestProgram level = fetch(Fetch(FetchOp::kSampleL, select), Bits(0.6F), Bits(1));
  EXPECT_EQ(level.Output(kX, 0), 2);
  EXPECT_EQ(level.Output(kZ, 0), 1);
  hw::FetchInstruction texel = Fetch(FetchOp::kLd, select);
  texel.texture.offset = {-2, 4};
  const TestProgram load = fetch(texel, 3, 0);
  EXPECT_EQ(load.Output(kX, 0), 2);
  EXPECT_EQ(load.Output(kY, 0), 5);
  hw::FetchInstruction vertex = Fetch(FetchOp::kVfetch);
  vertex.vertex.offset = 8;
  EXPECT_EQ(fetch(vertex, 15, 0).Output(kY, 0), 63);
  EXPECT_EQ(fetch(vertex, 15, 0).Output(kZ, 0), 0);
}

TEST(R600Fetch, AProbeRecordsTheGradientsOfASample) {
  TestProgram test("rv770", {Tex({{.dst_gpr = 1}})});
  test.program.probes = {{hw::OffsetOfUnit(2), {7, 0}, isa::ProbeKind::kSample}};
  const std::vector<ActualDerivative> seen = test.Run().waves[0].derivatives;
  ASSERT_EQ(seen.size(), 4U);
  EXPECT_EQ(seen[3].site.instruction, 7U);
  EXPECT_EQ(seen[3].axis, isa::Axis::kY);
  EXPECT_EQ(seen[3].values[5], Bits(36 - 16));
}

// The rules of the experiments that are on offer for what R1.x rests on in one lane.
std::set<std::string_view> OffersFor(TestProgram test, int lane) {
  const Expectation expectation;
  test.options.explain = &expectation;
  test.options.records_history = true;
  const Observation seen = test.Run();
  const ActualOutput& output = seen.waves.at(0).outputs.at(0);
  std::set<std::string_view> rules;
  for (const Ancestor& ancestor :
       Ancestors(seen.history, {0, LaneMask::Lane(lane), output.address, output.id}, {})) {
    for (const Offer& offer : ancestor.event->offers) {
      if ((offer.lanes & ancestor.lanes).Any()) rules.insert(offer.kind->rule);
    }
  }
  return rules;
}

TEST(R600Explain, AHelperThatAFetchLeftOutMattersOnlyToAGradient) {
  TestProgram test("redwood", {Tex({{.dst_gpr = 2}}), Tex({Fetch(FetchOp::kGetGradientsH)})});
  test.inputs.fragment_waves[0].live = ~LaneMask::Lane(5);
  EXPECT_TRUE(OffersFor(test, 4).empty());
  test.code[0].cf.valid_pixel_mode = true;
  EXPECT_TRUE(OffersFor(test, 4).contains("helper-not-fetched"));
  EXPECT_TRUE(OffersFor(test, 8).empty());
  test.code[1].fetches[0].op = FetchOp::kSampleLz;
  EXPECT_TRUE(OffersFor(test, 4).empty());
}

TEST(R600Explain, AFetchBelowTheConditionOfABranch) {
  TestProgram test("rv770", {Move(R(1, kX), 1), IfGreater(R(0, kX), Literal(0), 3),
                             Tex({{.dst_gpr = 1}}), Cf(CfOp::kJump, 5, 1), Cf(CfOp::kPop, 0, 1)});
  constexpr std::string_view kRule = "fetch-between-condition-and-jump";
  EXPECT_TRUE(OffersFor(test, 0).contains(kRule));
  EXPECT_FALSE(OffersFor(test, 4).contains(kRule));
  std::swap(test.code[2], test.code[3]);
  EXPECT_FALSE(OffersFor(test, 0).contains(kRule));
}

TEST(R600Explain, TracesAndCountsWaste) {
  TestProgram test("rv770", {Alu({Together({Op(AluOp::kMov, R(1, kX), R(0, kX)),
                                            Op(AluOp::kMov, R(0, kY), R(0, kY))})})});
  std::vector<std::string> lines;
  test.options.trace = [&](std::string_view line) { lines.emplace_back(line); };
  test.options.trace_lane = 2;
  test.options.count_waste = true;
  const Waste waste = test.Run().waste;
  EXPECT_EQ(waste.self_moves, 1U);
  EXPECT_EQ(waste.vector_copies, 1U);
  ASSERT_EQ(lines.size(), 4U);
  EXPECT_TRUE(lines[1].ends_with("MOV R1.x, R0.x  ; lane 2: 0x40000000 (2)")) << lines[1];
}

}  // namespace
}  // namespace wavediff::oracle::r600

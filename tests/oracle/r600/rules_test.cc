// Each rule of the chip: one program that breaks it, and its nearest legal neighbour.
#include <gtest/gtest.h>

#include "base/random.h"
#include "isa/r600/encoding.h"
#include "tests/oracle/r600/test_program.h"

namespace wavediff::oracle::r600 {
namespace {

using Instructions = std::vector<hw::AluInstruction>;

std::string RuleOf(const Instructions& bundle, std::string_view chip = "redwood") {
  return TestProgram(chip, {Alu({Together(bundle)})}).Rule();
}

std::string RuleOfCode(const hw::Code& code, std::string_view chip = "redwood") {
  return TestProgram(chip, code).Rule();
}

hw::AluInstruction Swizzled(hw::AluInstruction instruction, uint8_t bank_swizzle) {
  instruction.bank_swizzle = bank_swizzle;
  return instruction;
}

Instructions InSlots(int count, AluOp op) {
  Instructions instructions(count);
  for (int slot = 0; slot < count; ++slot) instructions[slot] = Op(op, R(1, slot), kOne, kOne);
  return instructions;
}

const hw::AluInstruction kMove = Op(AluOp::kMov, R(1, kX), R(0, kX));

TEST(R600Rules, Slots) {
  const hw::AluInstruction second = Op(AluOp::kMov, R(2, kX), kOne);
  EXPECT_EQ(RuleOf({kMove, second}), "ok");
  EXPECT_EQ(RuleOf({kMove, second}, "cayman"), "slot-taken");
  EXPECT_EQ(RuleOf({kMove, Op(AluOp::kBcntInt, R(2, kX), kOne)}), "slot-taken");
  EXPECT_EQ(RuleOf({kMove, Op(AluOp::kBcntInt, R(2, kY), kOne)}), "ok");
  EXPECT_EQ(RuleOf({Op(AluOp::kSin, R(2, kX), kOne), kMove}), "slot-order");
  EXPECT_EQ(RuleOf({kMove, Op(AluOp::kSin, R(2, kX), kOne)}), "ok");
  EXPECT_EQ(RuleOf({kMove, Op(AluOp::kSin, R(1, kX), kOne)}), "two-writes-to-one-channel");
}

TEST(R600Rules, OpcodesThatFillSeveralSlots) {
  EXPECT_EQ(RuleOf(InSlots(4, AluOp::kDot4)), "ok");
  EXPECT_EQ(RuleOf(InSlots(3, AluOp::kDot4)), "slots-incomplete");
  EXPECT_EQ(RuleOf(InSlots(3, AluOp::kSin), "cayman"), "ok");
  EXPECT_EQ(RuleOf(InSlots(2, AluOp::kSin), "cayman"), "slots-incomplete");
  EXPECT_EQ(RuleOf(InSlots(4, AluOp::kMulloInt), "cayman"), "ok");
  EXPECT_EQ(RuleOf(InSlots(3, AluOp::kMulloInt), "cayman"), "slots-incomplete");
  Instructions sine = InSlots(3, AluOp::kSin);
  sine[1].src[0] = kZero;
  EXPECT_EQ(RuleOf(sine, "cayman"), "replicated-operands-differ");
}

TEST(R600Rules, ReadPorts) {
  const hw::AluInstruction other = Op(AluOp::kMov, R(1, kY), R(2, kX));
  EXPECT_EQ(RuleOf({kMove, other}), "read-port-conflict");
  EXPECT_EQ(RuleOf({kMove, Swizzled(other, 2)}), "ok");
  EXPECT_EQ(RuleOf({kMove, Op(AluOp::kMov, R(1, kY), R(0, kX))}), "ok");
  EXPECT_EQ(RuleOf({Op(AluOp::kAdd, R(1, kX), R(0, kX), R(0, kX)), Swizzled(other, 2)}), "ok");
  EXPECT_EQ(RuleOf({Op(AluOp::kAdd, R(1, kX), R(0, kX), R(3, kX)), Swizzled(other, 2)}),
            "read-port-conflict");
  EXPECT_EQ(RuleOf({Swizzled(kMove, 5)}), "ok");
  EXPECT_EQ(RuleOf({Swizzled(kMove, 6)}), "no-such-bank-swizzle");
  EXPECT_EQ(RuleOf({Swizzled(Op(AluOp::kSin, R(1, kX), kOne), 4)}), "no-such-bank-swizzle");
}

TEST(R600Rules, Constants) {
  const auto sum = [](hw::AluSource c) {
    return Op(AluOp::kMuladd, R(2, kX), Constant(0, kX), Constant(1, kX), c);
  };
  EXPECT_EQ(RuleOf({sum(Constant(0, kY))}), "ok");
  EXPECT_EQ(RuleOf({sum(Constant(0, kZ))}), "constant-ports");
  EXPECT_EQ(RuleOf({kMove, sum(kOne)}), "trans-constants");
  EXPECT_EQ(RuleOf({kMove, sum(R(0, kY))}), "read-port-conflict");
  EXPECT_EQ(RuleOf({kMove, Swizzled(sum(R(0, kY)), 1)}), "ok");
  EXPECT_EQ(RuleOf({Op(AluOp::kMov, R(1, kX), Constant(15, kX))}), "ok");
  EXPECT_EQ(RuleOf({Op(AluOp::kMov, R(1, kX), Constant(16, kX))}), "constant-not-locked");
}

TEST(R600Rules, Registers) {
  EXPECT_EQ(RuleOf({Op(AluOp::kMov, R(7, kX), R(7, kX))}), "ok");
  EXPECT_EQ(RuleOf({Op(AluOp::kMov, R(8, kX), R(7, kX))}), "register-not-allocated");
  EXPECT_EQ(RuleOf({Op(AluOp::kMov, R(7, kX), R(8, kX))}), "register-not-allocated");
  EXPECT_EQ(RuleOfCode({Tex({{.dst_gpr = 8}})}), "register-not-allocated");
}

TEST(R600Rules, ForwardingAndTheAddressRegisterEndWithTheClause) {
  const hw::Bundle first = Together({Op(AluOp::kMovaInt, R(1, kX), kZero)});
  const auto move = [](hw::AluSource from) { return Together({Op(AluOp::kMov, R(1, kX), from)}); };
  EXPECT_EQ(RuleOfCode({Alu({first, move(Pv(kX))})}), "ok");
  EXPECT_EQ(RuleOfCode({Alu({first, move(Pv(kY))})}), "nothing-forwarded");
  EXPECT_EQ(RuleOfCode({Alu({first}), Alu({move(Pv(kX))})}), "nothing-forwarded");
  EXPECT_EQ(RuleOfCode({Alu({first, move({.rel = true})})}), "ok");
  EXPECT_EQ(RuleOfCode({Alu({first}), Alu({move({.rel = true})})}), "address-register-not-set");
}

TEST(R600Rules, Kills) {
  const hw::AluInstruction kill = Op(AluOp::kKillgt, R(1, kX), kZero, kOne);
  EXPECT_EQ(RuleOf({kill}), "ok");
  EXPECT_EQ(RuleOf({kill, Op(AluOp::kPredSete, R(1, kY), kZero, kOne)}), "two-mask-changes");
  TestProgram test("rv770", {Alu({Together({kill})})});
  test.program.r600.kills = false;
  EXPECT_EQ(test.Rule(), "kill-not-enabled");
}

TEST(R600Rules, FetchClauses) {
  const hw::FetchInstruction first = {.dst_gpr = 2};
  const hw::FetchInstruction dependent = {.src_gpr = 2, .dst_gpr = 1};
  EXPECT_EQ(RuleOfCode({Tex({first, dependent})}), "fetch-depends-on-fetch");
  EXPECT_EQ(RuleOfCode({Tex({first}), Tex({dependent})}), "ok");
  EXPECT_EQ(RuleOfCode({Tex(std::vector(16, first))}), "ok");
  EXPECT_EQ(RuleOfCode({Tex(std::vector(17, first))}), "fetch-clause-too-long");
  const hw::FetchInstruction vertex = {.op = FetchOp::kVfetch};
  EXPECT_EQ(RuleOfCode({Tex({vertex})}), "ok");
  EXPECT_EQ(RuleOfCode({Tex({vertex})}, "rv770"), "fetch-in-wrong-clause");
  EXPECT_EQ(RuleOfCode({Tex({vertex}, CfOp::kVtx)}, "rv770"), "ok");
  EXPECT_EQ(RuleOfCode({Tex({first}, CfOp::kVtx)}), "fetch-in-wrong-clause");
  const hw::FetchInstruction h = {.op = FetchOp::kSetGradientsH};
  const hw::FetchInstruction v = {.op = FetchOp::kSetGradientsV};
  EXPECT_EQ(RuleOfCode({Tex({h, v, {.op = FetchOp::kSampleG}})}), "ok");
  EXPECT_EQ(RuleOfCode({Tex({h}), Tex({v, {.op = FetchOp::kSampleG}})}), "gradients-not-set");
  EXPECT_EQ(RuleOfCode({Tex({{.resource = 1}})}), "unbound-resource");
  hw::Step both = Tex({first});
  both.cf.whole_quad_mode = true;
  EXPECT_EQ(RuleOfCode({both}), "ok");
  both.cf.valid_pixel_mode = true;
  EXPECT_EQ(RuleOfCode({both}), "both-pixel-modes");
}

TEST(R600Rules, AFetchClauseStartsAtAMultipleOfSixteenBytes) {
  const TestProgram test("redwood", {Tex({{}})});
  isa::Program program = test.Encode();
  program.code.insert(program.code.begin() + 4, {0, 0});
  ++program.code[0];
  EXPECT_EQ(MakeMachine(program)->Run(test.inputs, {}).alarm->rule, "fetch-clause-alignment");
}

// Loops, with pushes inside them, of which the innermost is `last`.
std::string RuleOfNest(std::string_view chip, int loops, int pushes, uint32_t stack_size,
                       CfOp last = CfOp::kPush) {
  hw::Code code(loops, Cf(CfOp::kLoopStartDx10));
  code.insert(code.end(), pushes, Cf(CfOp::kPush));
  if (last != CfOp::kPush) code.back() = IfGreater(kOne, kZero);
  code.insert(code.end(), pushes, Cf(CfOp::kPop, 0, 1));
  for (int i = 0; i < loops; ++i)
    code.insert(code.end(), {Cf(CfOp::kLoopBreak), Cf(CfOp::kLoopEnd)});
  TestProgram test(chip, code);
  test.program.r600.stack_size = stack_size;
  return test.Rule();
}

TEST(R600Rules, StackSize) {
  EXPECT_EQ(RuleOfNest("rv770", 0, 2, 1), "ok");
  EXPECT_EQ(RuleOfNest("rv770", 0, 3, 1), "stack-lacks-spare");
  EXPECT_EQ(RuleOfNest("redwood", 0, 3, 1), "ok");
  EXPECT_EQ(RuleOfNest("redwood", 0, 4, 1), "stack-lacks-spare");
  EXPECT_EQ(RuleOfNest("redwood", 1, 0, 1), "ok");
  EXPECT_EQ(RuleOfNest("redwood", 1, 1, 1), "stack-overflow");
  EXPECT_EQ(RuleOfNest("cayman", 1, 0, 1), "stack-lacks-spare");
  EXPECT_EQ(RuleOfNest("cayman", 1, 2, 2), "ok");
}

TEST(R600Rules, PushBeforeBugs) {
  for (int depth = 1; depth <= 9; ++depth) {
    const bool fails = depth == 4 || depth == 7 || depth == 8;
    EXPECT_EQ(RuleOfNest("redwood", 0, depth, 8, CfOp::kAluPushBefore),
              fails ? "push-before-at-stack-boundary" : "ok");
    EXPECT_EQ(RuleOfNest("rv770", 0, depth, 8, CfOp::kAluPushBefore), "ok");
  }
  EXPECT_EQ(RuleOfNest("cayman", 1, 1, 8, CfOp::kAluPushBefore), "ok");
  EXPECT_EQ(RuleOfNest("cayman", 2, 1, 8, CfOp::kAluPushBefore), "push-before-in-nested-loops");
  EXPECT_EQ(RuleOfNest("cayman", 2, 1, 8), "ok");
}

TEST(R600Rules, ControlFlow) {
  EXPECT_EQ(RuleOfCode({Cf(CfOp::kPop, 0, 1)}), "stack-unbalanced");
  EXPECT_EQ(RuleOfCode({Cf(CfOp::kLoopBreak)}), "stack-unbalanced");
  EXPECT_EQ(RuleOfCode({Cf(CfOp::kJump, 1)}), "ok");
  EXPECT_EQ(RuleOfCode({Cf(CfOp::kJump, 2)}), "branch-out-of-list");
  EXPECT_EQ(RuleOfCode({Cf(CfOp::kLoopStartDx10), Cf(CfOp::kLoopEnd, 1)}), "endless-loop");
}

TEST(R600Rules, Exports) {
  EXPECT_EQ(RuleOfCode({Cf(CfOp::kExport)}), "ok");
  EXPECT_EQ(RuleOfCode({Cf(CfOp::kExportDone)}), "export-after-done");
  EXPECT_EQ(RuleOfCode({{.cf = {.op = CfOp::kExport, .exported = {.base = 8}}}}),
            "no-such-export-target");
  TestProgram test("rv770", {});
  test.code[0].cf.op = CfOp::kExport;
  EXPECT_EQ(test.Rule(), "export-missing");
}

TEST(R600Rules, WhatTheModelLacksIsUnsupportedAndWhatTheChipLacksIsInvalid) {
  EXPECT_EQ(TestProgram("rv770", {Cf(CfOp::kCall)}).Run().alarm->verdict, Verdict::kUnsupported);
  const TestProgram test("rv770", {Alu({Together({kMove})})});
  const auto verdict = [&](uint32_t opcode) {
    isa::Program program = test.Encode();
    program.code.back() = opcode << 7;
    return MakeMachine(program)->Run(test.inputs, {}).alarm->verdict;
  };
  EXPECT_EQ(verdict(0x7f), Verdict::kUnsupported);
  EXPECT_EQ(verdict(0xbe), Verdict::kInvalidCode);
}

TEST(R600Rules, DamagedCodeGivesAnAlarmOrAResult) {
  const Expectation expectation;
  TestProgram test("redwood",
                   {Cf(CfOp::kLoopStartDx10, 7), IfGreater(R(0, kX), Literal(0), 9),
                    Tex({{.dst_gpr = 2}, {.op = FetchOp::kVfetch}}), Cf(CfOp::kPop, 0, 1),
                    Alu({Together(InSlots(4, AluOp::kDot4)), Together({kMove})}),
                    Cf(CfOp::kLoopBreak), Cf(CfOp::kLoopEnd, 1)});
  test.options.max_steps = 100;
  const isa::Program sound = test.Encode();
  base::Random random(5);
  int alarms = 0;
  for (int i = 0; i < 3000; ++i) {
    isa::Program program = sound;
    for (int flips = random.Between(1, 3); flips > 0; --flips) {
      program.code[random.Below(program.code.size())] ^= 1U << random.Below(32);
    }
    test.options.explain = i % 4 == 0 ? &expectation : nullptr;
    test.options.records_history = true;
    alarms += MakeExplainingMachine(program)->Run(test.inputs, test.options).alarm.has_value();
  }
  EXPECT_GT(alarms, 300);
  EXPECT_LT(alarms, 2700);
}

}  // namespace
}  // namespace wavediff::oracle::r600

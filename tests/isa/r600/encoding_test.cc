#include "isa/r600/encoding.h"

#include <gtest/gtest.h>

#include <stdexcept>

#include "base/random.h"
#include "isa/r600/code.h"
#include "isa/r600/disassemble.h"

namespace wavediff::isa::r600 {
namespace {

const Chip& Rv770() { return *FindChip("rv770"); }
const Chip& Redwood() { return *FindChip("redwood"); }
const Chip& Cayman() { return *FindChip("cayman"); }

// The words are those that llc makes.
template <typename Instruction, typename Words>
void ExpectWords(const Instruction& instruction, Words r700, Words later) {
  EXPECT_EQ(Encode(instruction, Rv770()), r700);
  EXPECT_EQ(Encode(instruction, Redwood()), later);
  EXPECT_EQ(Encode(instruction, Cayman()), later);
}

TEST(R600Encoding, ControlFlowWordsMatchLlvm) {
  ExpectWords(CfInstruction{.op = CfOp::kAlu, .address = 4, .count = 4}, Words64{4, 0xa00c0000},
              Words64{4, 0xa00c0000});
  ExpectWords(CfInstruction{.op = CfOp::kTex, .address = 12, .count = 9}, Words64{12, 0x80880000},
              Words64{12, 0x80402000});
  ExpectWords(CfInstruction{.op = CfOp::kJump, .address = 4, .pop_count = 1},
              Words64{4, 0x85000001}, Words64{4, 0x82800001});
  ExpectWords(
      CfInstruction{.op = CfOp::kExportDone, .end_of_program = true, .exported = {.gpr = 1}},
      Words64{0xc0008000, 0x94200688}, Words64{0xc0008000, 0x95200688});
}

TEST(R600Encoding, AluAndFetchWordsMatchLlvm) {
  ExpectWords(AluInstruction{.op = AluOp::kMuladdIeee,
                             .src = {{{0}, {kSelLiteral}, {kSelHalf}}},
                             .dst_chan = 3,
                             .last = true},
              Words64{0x801fa000, 0x600280fc}, Words64{0x801fa000, 0x600300fc});
  ExpectWords(AluInstruction{.op = AluOp::kDot4, .src = {{{0}, {1}}}}, Words64{0x2000, 0x2810},
              Words64{0x2000, 0x5f10});
  const Words128 sample = {0x00011110, 0xb00d1000, 0x68828c41, 0};
  ExpectWords(
      FetchInstruction{
          .resource = 17,
          .src_gpr = 1,
          .texture = {.sampler = 5, .normalized = {true, true, false, true}, .offset = {1, 2, 3}}},
      sample, sample);
}

TEST(R600Encoding, EveryOpcodeHasANumberOfItsOwn) {
  for (const Chip* chip : {&Rv770(), &Redwood(), &Cayman()}) {
    const auto check = [&](auto instruction, auto decode) {
      if (Number(instruction.op, *chip)) {
        EXPECT_EQ(decode(Encode(instruction, *chip), *chip), instruction) << Name(instruction.op);
      } else {
        EXPECT_THROW(Encode(instruction, *chip), std::logic_error);
      }
    };
    for (int i = 0; i < kAluOpCount; ++i) check(AluInstruction{.op = AluOp(i)}, DecodeAlu);
    for (int i = 0; i < kCfOpCount; ++i) check(CfInstruction{.op = CfOp(i)}, DecodeCf);
    for (int i = 0; i < kFetchOpCount; ++i) check(FetchInstruction{.op = FetchOp(i)}, DecodeFetch);
  }
}

TEST(R600Encoding, WhateverDecodesEncodesToTheSameWords) {
  base::Random random(1);
  // Sparse words, since few dense ones keep out of the reserved bits.
  const auto word = [&] { return static_cast<uint32_t>(random.Next() & (random.Next() >> 7)); };
  for (const Chip* chip : {&Rv770(), &Redwood(), &Cayman()}) {
    int decoded = 0;
    const auto check = [&](auto words, auto decode) {
      const auto instruction = decode(words, *chip);
      if (!instruction) return;
      ++decoded;
      EXPECT_EQ(Encode(*instruction, *chip), words);
    };
    for (int i = 0; i < 5000; ++i) {
      check(Words64{word(), word()}, DecodeCf);
      check(Words64{word(), word()}, DecodeAlu);
      check(Words128{word(), word(), word(), 0}, DecodeFetch);
    }
    EXPECT_GT(decoded, 3000);
  }
}

TEST(R600Encoding, RefusesWhatDoesNotFit) {
  EXPECT_THROW(Encode(AluInstruction{.op = AluOp::kMov, .dst_gpr = 128}, Rv770()),
               std::logic_error);
  EXPECT_THROW(Encode(AluInstruction{.op = AluOp::kMuladd, .src = {{{.abs = true}}}}, Rv770()),
               std::logic_error);
  EXPECT_THROW(Encode(CfInstruction{.op = CfOp::kAlu, .count = 129}, Rv770()), std::logic_error);
  EXPECT_THROW(Encode(CfInstruction{.op = CfOp::kTex, .count = 17}, Rv770()), std::logic_error);
  EXPECT_THROW(Encode(FetchInstruction{.texture = {.offset = {16}}}, Rv770()), std::logic_error);
}

Program SmallProgram() {
  Bundle bundle{.literals = {0, 0, 0x40200000}};
  bundle.Add({.op = AluOp::kAdd, .src = {{{0, 1, true, true}, {kSelLiteral, 2}}}, .dst_gpr = 1});
  bundle.Add({.op = AluOp::kSin, .src = {{{kSelKcache[0] + 2, 3}}}, .dst_chan = 1, .clamp = true});
  Code code = {
      {.cf = {.op = CfOp::kAlu, .kcache = {{{KcacheMode::kLock16, 3, 1}}}}, .bundles = {bundle}},
      {.cf = {.op = CfOp::kTex, .valid_pixel_mode = true}, .fetches = {{.src_gpr = 1}}},
      {.cf = {.op = CfOp::kExportDone, .end_of_program = true}}};
  LayOut(code);
  return {.chip = &Redwood(), .code = Encode(code, Redwood())};
}

TEST(R600Code, ListsEachClauseAfterItsInstruction) {
  std::string listing;
  for (const AssemblyLine& line : Disassemble(SmallProgram())) {
    listing += std::to_string(Bytes(line.address)) + " " + line.text + "\n";
  }
  EXPECT_EQ(listing,
            "0 ALU 0x0030 count:4 KC0=CB3[16..31]\n"
            "48   * x: ADD R1.x, -|R0.y|, 0x40200000(2.5)\n"
            "56     t: SIN R0.y, KC0[2].w CLAMP\n"
            "8 TEX 0x0020 count:1 VALID_PIXEL\n"
            "32     SAMPLE R0.xyzw, R1.xyzw, resource:0 sampler:0\n"
            "16 EXPORT_DONE PIXEL 0, R0.xyzw END_OF_PROGRAM\n"
            "24 NOP\n");
}

TEST(R600Code, DecodesToTheSameWordsOrSaysWhyNot) {
  const std::vector<uint32_t> words = SmallProgram().code;
  EXPECT_EQ(Encode(Decode(words, Redwood()).code, Redwood()), words);
  const auto rule = [&](size_t index, uint32_t flip) {
    std::vector<uint32_t> damaged = words;
    damaged[index] ^= flip;
    return Decode(damaged, Redwood()).error.value_or(DecodeError{}).rule;
  };
  EXPECT_EQ(rule(0, 1 << 10), "clause-out-of-place");
  EXPECT_EQ(rule(1, 1 << 18), "literal-past-clause");
  EXPECT_EQ(rule(1, 3 << 18), "bundle-past-clause");
  EXPECT_EQ(rule(5, 1 << 21), "no-end-of-program");
  EXPECT_EQ(rule(11, 1), "unknown-fetch-instruction");
  EXPECT_EQ(rule(13, 0xff << 7), "unknown-alu-instruction");
}

}  // namespace
}  // namespace wavediff::isa::r600

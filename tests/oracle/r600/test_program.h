// Small encoded R600 programs for tests.
#pragma once

#include <bit>
#include <string>
#include <utility>
#include <vector>

#include "isa/r600/code.h"
#include "oracle/explain/r600/explainer.h"
#include "oracle/r600/machine.h"

namespace wavediff::oracle::r600 {

namespace hw = isa::r600;
using hw::AluOp;
using hw::CfOp;
using hw::FetchOp;

enum Channel : uint8_t { kX, kY, kZ, kW };

inline hw::AluSource R(uint16_t gpr, uint8_t channel) { return {gpr, channel}; }
inline hw::AluSource Pv(uint8_t channel) { return {hw::kSelPv, channel}; }
inline hw::AluSource Literal(uint8_t index) { return {hw::kSelLiteral, index}; }
inline hw::AluSource Constant(uint16_t index, uint8_t channel) {
  return {static_cast<uint16_t>(hw::kSelKcache[0] + index), channel};
}
inline constexpr hw::AluSource kZero = {hw::kSelZero};
inline constexpr hw::AluSource kOne = {hw::kSelOne};
inline uint32_t Bits(float value) { return std::bit_cast<uint32_t>(value); }

inline hw::AluInstruction Op(AluOp op, hw::AluSource to, hw::AluSource a = {}, hw::AluSource b = {},
                             hw::AluSource c = {}) {
  return {.op = op,
          .src = {a, b, c},
          .dst_gpr = static_cast<uint8_t>(to.sel),
          .dst_chan = to.chan,
          .dst_rel = to.rel};
}

inline hw::Bundle Together(const std::vector<hw::AluInstruction>& instructions,
                           std::array<uint32_t, 4> literals = {}) {
  hw::Bundle bundle{.literals = literals};
  for (const hw::AluInstruction& instruction : instructions) bundle.Add(instruction);
  return bundle;
}

inline hw::Step Cf(CfOp op, uint32_t target = 0, uint8_t pops = 0) {
  return {.cf = {.op = op, .address = target, .pop_count = pops}};
}

// Constants 0 to 15 of buffer 0 are locked.
inline hw::Step Alu(std::vector<hw::Bundle> bundles, CfOp op = CfOp::kAlu) {
  return {.cf = {.op = op, .kcache = {{{hw::KcacheMode::kLock16}}}}, .bundles = std::move(bundles)};
}

// Pushes, and leaves active the lanes where a > b.
inline hw::Step IfGreater(hw::AluSource a, hw::AluSource b, float literal = 0,
                          CfOp op = CfOp::kAluPushBefore) {
  hw::AluInstruction test = Op(AluOp::kPredSetgt, R(0, kX), a, b);
  test.write = false;
  test.update_exec_mask = true;
  return Alu({Together({test}, {Bits(literal)})}, op);
}

inline hw::Step Tex(std::vector<hw::FetchInstruction> fetches, CfOp op = CfOp::kTex) {
  return {.cf = {.op = op}, .fetches = std::move(fetches)};
}

// A pixel shader that runs some steps and then exports R1. R0 holds the position: x is the lane's
// number and y its square. Word n of buffer 0 is the float n, and texel (x, y) of level n of
// texture 0 is the floats (x, y, n, 1).
struct TestProgram {
  TestProgram(std::string_view chip, hw::Code steps);

  isa::Program Encode() const;
  Observation Run() const;
  // Of the alarm, or "ok".
  std::string Rule() const;
  uint32_t OutputBits(int channel, int lane) const;
  float Output(int channel, int lane) const {
    return std::bit_cast<float>(OutputBits(channel, lane));
  }

  hw::Code code;
  isa::Program program;
  shader::Inputs inputs;
  RunOptions options{.max_steps = 10'000};
};

}  // namespace wavediff::oracle::r600

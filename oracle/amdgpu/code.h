// A program decoded once, and matched against the rules of its chip.
#pragma once

#include <algorithm>
#include <cstdint>
#include <forward_list>
#include <optional>
#include <string>
#include <vector>

#include "oracle/amdgpu/rules.h"
#include "oracle/amdgpu/step.h"
#include "oracle/common/machine.h"

namespace wavediff::oracle::amdgpu {

// Fills `reads`, `writes` and `footprint` from the instruction.
void FindRegisters(isa::Target target, Step& step);

// Whether it takes derivatives of its coordinates across each quad.
bool HasImplicitDerivatives(const Step& step);

// Whether it is the message that frees the wave's VGPRs and scratch.
bool FreesVgprs(const isa::Chip& chip, const Step& step);

// What an image instruction takes its address for, once any descriptor has had its say.
isa::gcn::DimInfo DimOf(const Step& step);

// Where each part of an image instruction's address is, counted in values from the first.
struct ImageAddress {
  int bias = 0;
  int gradients = 0;
  int coordinates = 0;
  int lod = 0;
};
ImageAddress ImageAddressOf(const Step& step);
// The VGPR that holds a coordinate of a sample with implicit derivatives.
uint32_t CoordinateVgpr(const Step& step, int component);

class Code {
 public:
  Code(const isa::Program& program, Rules rules);
  Code(const Code&) = delete;

  const isa::Program& program() const { return program_; }
  const isa::Chip& chip() const { return *program_.chip; }
  const Rules& rules() const { return rules_; }
  // The ordinary ones that the code may use.
  uint32_t SgprCount() const {
    const uint32_t all = chip().sgpr_count;
    return chip().allocates_all_sgprs ? all : std::min(program_.gcn.sgprs, all);
  }
  // As much of exec or vcc as is a lane mask.
  Registers Mask(Sgpr first) const {
    return Registers::Of(first, program_.target().mask_registers());
  }
  // The last stands for the end of the code.
  const std::vector<Step>& steps() const { return steps_; }
  uint32_t entry() const { return StepAt(Bytes(program_.entry)).value_or(steps_.size() - 1); }
  std::optional<uint32_t> StepAt(uint64_t address) const;
  // Which steps a wave could get to from `first`, whichever way its branches go.
  std::vector<bool> ReachableFrom(uint32_t first) const;

  // Such as "0x0048 `v_mul_f32 v2, s4, v2`".
  std::string Quote(uint32_t step) const;
  std::string Name(Registers registers) const;

 private:
  void Fill(Step& step, const Instruction& instruction);
  void LinkBranches();
  void MatchRules();

  const isa::Program& program_;
  Rules rules_;
  std::vector<Step> steps_;
  std::forward_list<Step> second_halves_;
};

}  // namespace wavediff::oracle::amdgpu

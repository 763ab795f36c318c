// The function as a whole: its signature, blocks, phis and kills.
#include "backend/llvm/emit/r600/emitter.h"

#include <algorithm>
#include <vector>

#include "backend/ir/passes.h"
#include "backend/llvm/emit/r600/writer.h"
#include "base/errors.h"
#include "base/random.h"

namespace wavediff::backend::llvm::r600 {
namespace {

using ir::BlockId;
using ir::Op;

// The chip's KILL is a demote: the lane runs on. A discarded lane must not keep a loop going, so a
// bool that says whether the lane has been discarded is threaded through the blocks, and each loop
// leaves on it at the end of an iteration.
class BodyWriter {
 public:
  explicit BodyWriter(Writer& writer)
      : w_(writer), blocks_(writer.function.blocks), ends_(blocks_.size()) {
    for (BlockId id = blocks_.size(); id-- > 0;) {
      if (blocks_[id].jump == ir::Jump::kRepeat) last_repeat_ = std::max(last_repeat_, id);
      if (Discards(blocks_[id])) first_discard_ = id;
    }
  }

  void Write() {
    for (BlockId id = 0; id < blocks_.size(); ++id) {
      w_.Line("b{}:", id);
      WritePhis(id);
      for (const ir::Value value : blocks_[id].code) WriteInstruction(value);
      WriteJump(id);
    }
  }

 private:
  bool Discards(const ir::Block& block) const {
    return std::ranges::any_of(
        block.code, [&](ir::Value value) { return w_.function[value].op == Op::kDiscard; });
  }

  // Whether a discarded lane can get to the end of this block and still have a loop before it.
  bool TracksDiscard(BlockId id) const { return first_discard_ <= id && id <= last_repeat_; }

  // An operand's kind may not be known yet when a loop's phi is written, but its operation is.
  Kind KindOfPhi(ir::Value phi) const {
    if (w_.function[phi].type == ir::Type::kBool) return Kind::kBool;
    const bool is_float = std::ranges::any_of(w_.function.operands(phi), [&](ir::Value operand) {
      return ir::Info(w_.function[operand].op).result == 'f';
    });
    return is_float ? Kind::kFloat : Kind::kInt;
  }

  // Each block ends in a label of its own, so that a phi can name it before it is written.
  void WritePhis(BlockId id) {
    const ir::Block& block = blocks_[id];
    const bool left_on_discard = block.opener != ir::kNoBlock &&
                                 blocks_[block.opener].jump == ir::Jump::kLoop &&
                                 TracksDiscard(id - 1);
    for (const ir::Value phi : block.phis) {
      const Kind kind = KindOfPhi(phi);
      std::string arms;
      for (size_t i = 0; i < block.predecessors.size(); ++i) {
        const ir::Value operand = w_.function.operand(phi, i);
        const BlockId from = block.predecessors[i];
        arms += fmt::format("{}[{}, %e{}]", i == 0 ? "" : ", ",
                            w_.function.constant(operand) ? w_.As(kind, operand)
                                                          : fmt::format("%p{}.{}", phi, from),
                            from);
      }
      if (left_on_discard) arms += fmt::format(", [zeroinitializer, %e{}]", id - 1);
      w_.Define(phi, {kind, w_.Let("phi {} {}", TypeName(kind), arms)});
    }
    WriteDiscardedPhi(id, left_on_discard);
  }

  // A discarded lane never takes a back edge.
  void WriteDiscardedPhi(BlockId id, bool left_on_discard) {
    discarded_ = "false";
    if (!TracksDiscard(id) || id == 0) return;
    const std::vector<BlockId>& predecessors = blocks_[id].predecessors;
    discarded_ = ends_[predecessors[0]];
    std::string arms;
    bool differ = left_on_discard;
    for (const BlockId from : predecessors) {
      const std::string& end = from < id ? ends_[from] : discarded_;
      differ = differ || end != discarded_;
      arms += fmt::format("{}[{}, %e{}]", arms.empty() ? "" : ", ", end, from);
    }
    if (left_on_discard) arms += fmt::format(", [true, %e{}]", id - 1);
    if (differ) discarded_ = w_.Let("phi i1 {}", arms);
  }

  void WriteInstruction(ir::Value value) {
    const ir::Instruction& instruction = w_.function[value];
    if (instruction.op == Op::kExtract) {
      w_.Define(value, w_.Word(w_.function.operand(value, 0), instruction.component));
    } else if (instruction.op == Op::kDiscard || instruction.op == Op::kDemote) {
      const std::string condition = w_.As(Kind::kBool, w_.function.operand(value, 0));
      WriteKill(value, condition);
      if (instruction.op == Op::kDiscard) {
        discarded_ = w_.Let("or i1 {}, {}", discarded_, condition);
      }
    } else if (ir::IsAlu(instruction.op)) {
      WriteArithmetic(w_, value);
    } else {
      WriteAccess(w_, value);
    }
  }

  // The intrinsic kills where its operand is negative.
  void WriteKill(ir::Value value, const std::string& condition) {
    if (w_.spelling.branch_around_kill && condition != "true") {
      w_.Line("  br i1 {0}, label %k{1}, label %a{1}\nk{1}:", condition, value);
      w_.Line("  call void @llvm.r600.kill(float -1.0)\n  br label %a{0}\na{0}:", value);
    } else {
      w_.Line("  call void @llvm.r600.kill(float {})",
              w_.Let("select i1 {}, float -1.0, float 0.0", condition));
    }
  }

  void WritePhiOperands(BlockId id) {
    const ir::Block& successor = blocks_[blocks_[id].successors[0]];
    const size_t index =
        std::ranges::find(successor.predecessors, id) - successor.predecessors.begin();
    for (const ir::Value phi : successor.phis) {
      const ir::Value operand = w_.function.operand(phi, index);
      if (w_.function.constant(operand)) continue;
      const Kind kind = w_.KindOf(operand);
      w_.Line("  %p{}.{} = bitcast {} {} to {}", phi, id, TypeName(kind), w_.As(kind, operand),
              TypeName(KindOfPhi(phi)));
    }
  }

  void WriteJump(BlockId id) {
    const ir::Block& block = blocks_[id];
    if (block.jump == ir::Jump::kEnd) {
      WriteMissingExports(w_);
      return w_.Line("  ret void");
    }
    ends_[id] = discarded_;
    WritePhiOperands(id);
    w_.Line("  br label %e{0}\ne{0}:", id);
    if (block.jump == ir::Jump::kIf) {
      w_.Line("  br i1 {}, label %b{}, label %b{}", w_.As(Kind::kBool, block.condition),
              block.successors[0], block.successors[1]);
    } else if (block.jump == ir::Jump::kRepeat && TracksDiscard(id)) {
      w_.Line("  br i1 {}, label %b{}, label %b{}", discarded_, id + 1, block.successors[0]);
    } else {
      w_.Line("  br label %b{}", block.successors[0]);
    }
  }

  Writer& w_;
  const std::vector<ir::Block>& blocks_;
  BlockId first_discard_ = ir::kNoBlock;
  BlockId last_repeat_ = 0;
  std::string discarded_;
  std::vector<std::string> ends_;  // For each block, discarded_ at its end.
};

Spelling ChooseSpelling(uint64_t seed) {
  base::Random random(seed);
  return {random.Percent(75), random.Percent(50), random.Percent(50)};
}

// LLVM gets the shader unfolded, unless it has operations that only Clean can rewrite.
ir::Function Prepare(const ir::Function& lowered, const isa::Chip& chip) {
  ir::OpSet lacking = {Op::kLdexp, Op::kFrexpMantissa, Op::kFrexpExponent};
  if (!chip.has_bitfield_instructions) {
    lacking.Add(Op::kFToHalf);
    lacking.Add(Op::kHalfToF);
  }
  ir::Function function = lowered;
  ir::RemoveDeadCode(function);
  return ir::ContainsAny(function, lacking) ? ir::Clean(function, lacking, {}) : function;
}

}  // namespace

Emitted Emit(const ir::Function& lowered, const isa::Chip& chip, std::string_view name,
             uint64_t spelling_seed) {
  if (lowered.stage == shader::Stage::kCompute) {
    throw base::Unsupported("compute shaders, with LLVM's R600 target");
  }
  const bool pixels = lowered.stage == shader::Stage::kFragment;
  const ir::Function function = Prepare(lowered, chip);
  Emitted emitted;
  emitted.program = {.chip = &chip};
  emitted.program.stage = pixels ? isa::HardwareStage::kPixel : isa::HardwareStage::kVertex;
  Writer writer(function, emitted.program, ChooseSpelling(spelling_seed));
  BodyWriter(writer).Write();
  std::string arguments;
  for (const isa::R600Input& input : emitted.program.r600.inputs) {
    arguments += fmt::format("{}<4 x float> inreg %in{}", input.gpr == 0 ? "" : ", ", input.gpr);
  }
  emitted.text = fmt::format("define {} void @{}({}) {{\n{}}}\n",
                             pixels ? "amdgpu_ps" : "amdgpu_vs", name, arguments, writer.text);
  return emitted;
}

std::string_view Declarations() {
  return R"(declare void @llvm.r600.store.swizzle(<4 x float>, i32, i32)
declare void @llvm.r600.kill(float)
declare float @llvm.r600.dot4(<4 x float>, <4 x float>)
declare <4 x float> @llvm.r600.cube(<4 x float>)
declare <4 x float> @llvm.r600.tex(<4 x float>, i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare float @llvm.r600.recipsqrt.ieee.f32(float)
declare float @llvm.fabs.f32(float)
declare float @llvm.minnum.f32(float, float)
declare float @llvm.maxnum.f32(float, float)
declare float @llvm.fmuladd.f32(float, float, float)
declare float @llvm.floor.f32(float)
declare float @llvm.ceil.f32(float)
declare float @llvm.trunc.f32(float)
declare float @llvm.rint.f32(float)
declare float @llvm.sqrt.f32(float)
declare float @llvm.exp2.f32(float)
declare float @llvm.log2.f32(float)
declare float @llvm.sin.f32(float)
declare float @llvm.cos.f32(float)
declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.smax.i32(i32, i32)
declare i32 @llvm.umin.i32(i32, i32)
declare i32 @llvm.umax.i32(i32, i32)
declare i32 @llvm.ctpop.i32(i32)
declare i32 @llvm.bitreverse.i32(i32)
declare i32 @llvm.ctlz.i32(i32, i1)
declare i32 @llvm.cttz.i32(i32, i1)
)";
}

void ApplyConfig(uint32_t reg, uint32_t value, isa::Program& program) {
  // SQ_PGM_RESOURCES of the two stages, on R700 and on the later chips.
  constexpr std::array<uint32_t, 4> kResources = {0x28850, 0x28868, 0x28844, 0x28860};
  constexpr uint32_t kDbShaderControl = 0x2880c;
  isa::R600Setup& setup = program.r600;
  if (reg == kDbShaderControl) setup.kills = ((value >> 6) & 1) != 0;
  if (std::ranges::find(kResources, reg) == kResources.end()) return;
  // llc counts the registers that its code names; a driver adds those of unused inputs.
  setup.gprs = std::max<uint32_t>(value & 0xff, setup.inputs.size());
  setup.stack_size = (value >> 8) & 0xff;
}

}  // namespace wavediff::backend::llvm::r600

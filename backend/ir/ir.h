// The IR between SPIR-V and every compiler: scalar SSA with structured control flow.
//
// A back end's entry point is
//   isa::Program gcn::Compile(const ir::Shader&, isa::Target, const Options&);
//   isa::Program r600::Compile(const ir::Function&, const isa::Chip&, const Options&);
// Its input has been through Clean, without the operations in kExpandedForGcn or kExpandedForR600
// (passes.h). The operations are in opcodes.h.
//
// Control flow is `if`, `loop` and `break` alone. Calls are inlined; continue, switch and early
// return have become ifs on bool phis. Blocks are numbered in program order, so one array is both
// the tree (walk it with a stack, or recurse by `merge`) and the control-flow graph:
//
//   b0 ... kIf         successors {b1, b2}, merge b3      b0 ... kLoop    successor b1, merge b5
//     b1 ... kEndThen  successor b3                         b1 ... kIf    header: phis {b0, b4}
//     b2 ... kEndElse  successor b3                           b2 ... kBreak   successor b5
//   b3 ...             join: phis {b1, b2}                    b3 ... kEndElse
//                                                           b4 ... kRepeat  successor b1
//                                                         b5 ...   exit: phis {each kBreak block}
//
// - Both arms always exist, though they may be one empty block. So no edge is critical.
// - The then-arm is the blocks [successors[0], successors[1]), the else-arm is [successors[1],
//   merge), and a loop's body is [successors[0], merge).
// - kBreak leaves the innermost loop, and stands in place of the kEndThen or kEndElse of an arm.
//   At most one arm of an `if` ends so; the join then has one predecessor and no phis.
// - A loop has one kRepeat, in its last block, and at least one kBreak. Every block is reachable in
//   the graph; to keep that so, a condition is now and then a constant.
// - Lanes reconverge at each join and each loop exit.
// - Loops are closed: a value made in a loop is used outside it only by a phi of its exit block.
// - There are no undefined values: a variable starts as 0.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backend/ir/opcodes.h"
#include "isa/program.h"
#include "isa/setup.h"
#include "shader/interface.h"

namespace wavediff::backend::ir {

// An instruction and its result: an index into Function::instructions.
using Value = uint32_t;
inline constexpr Value kNoValue = 0;

using BlockId = uint32_t;
inline constexpr BlockId kNoBlock = ~BlockId{0};

// What the chip hands a wave. The words are raw, as isa/setup.h describes them.
enum class Launch : uint8_t {
  // Per lane. The first six are barycentrics (i, j), numbered as shader::Interpolation is.
  kPerspectiveSample,
  kPerspectiveCenter,
  kPerspectiveCentroid,
  kLinearSample,
  kLinearCenter,
  kLinearCentroid,
  kPosition,    // x, y, z and the clip w.
  kFrontFace,   // GCN: 0 for a back face. The IR only tests it against 0, with kINe or kIEq.
  kVertexId,    // Without the base. A chip whose ids include the bases gives 0 for those.
  kInstanceId,  // Likewise.
  kLocalId,     // x, y, z.
  // The same for the whole wave.
  kPrimitiveMask,  // Only read under PipelineState::centroid_flag, which R600 is never given.
  kBaseVertex,
  kBaseInstance,
  kWorkgroupId,     // x, y, z.
  kWorkgroupCount,  // x, y, z.
};
constexpr bool IsPerLane(Launch launch) { return launch < Launch::kPrimitiveMask; }

// The operands of every texture operation. For a cube, s and t are already on the face, from 1 to
// 2, and so are the gradients; r is the face plus 8 times the layer, as a float. An array has its
// layer there. Projection has been divided out, and a 1D texture is one row of a 2D one.
enum TextureSlot : uint8_t {
  kImageIndexSlot,
  kSamplerIndexSlot,
  kSSlot,
  kTSlot,
  kRSlot,
  kSampleSlot,
  kLodSlot,
  kDepthSlot,    // To compare with.
  kOffsetSSlot,  // Along every axis or none. Constants, except perhaps for kGather.
  kOffsetTSlot,
  kOffsetRSlot,
  kDsDxSlot,
  kDtDxSlot,
  kDrDxSlot,
  kDsDySlot,
  kDtDySlot,
  kDrDySlot,
  kTexelSlot,  // The first of four that are stored, or an atomic's data and comparand.
  kTextureSlots = kTexelSlot + 4,
};

// Numbered as GCN numbers them. Colour n and parameter n are at kColor + n and kParameter + n.
enum ExportTarget : uint8_t {
  kColor = 0,
  kDepth = 8,  // With the sample mask in z.
  kNull = 9,   // The IR has no export to this, nor to kPrimitive.
  kPosition = 12,
  kPointSize = 13,
  kDistances = 14,  // Four of them. The next target has four more.
  kPrimitive = 20,
  kParameter = 32,
};

enum FenceBits : uint8_t { kFenceBuffers = 1, kFenceShared = 2 };

enum class Atomic : uint8_t {
  kAdd,
  kSMin,
  kUMin,
  kSMax,
  kUMax,
  kAnd,
  kOr,
  kXor,
  kExchange,
  kCompareExchange,
};

// The table in opcodes.h says which fields an operation uses. The others keep their defaults.
struct Instruction {
  Op op = Op::kNone;
  Type type = Type::kVoid;
  uint8_t words = 0;  // In a tuple, or stored to a buffer.
  uint8_t component = 0;
  uint8_t alignment = 0;  // A power of two, up to 16.
  uint8_t bits = 32;
  Atomic atomic = Atomic::kAdd;
  Op combine = Op::kNone;
  bool precise = false;  // Must not be fused with another operation into a single rounding.
  // A descriptor index may differ between lanes. Otherwise the shader promises that it does not.
  bool non_uniform = false;
  // The machine instruction for this one gets an isa::Probe for `site`: kSideEffect for a buffer
  // store or atomic, kSample for kSample, kDerivative (of `component`) for a derivative.
  bool probed = false;
  uint16_t resource = 0;  // In Function::resources.
  uint16_t sampler = 0;   // Likewise.
  uint32_t literal = 0;
  uint32_t first_operand = 0;  // In Function::operand_pool.
  uint32_t operand_count = 0;
  BlockId block = kNoBlock;
  uint32_t line = 0;  // In the GLSL file; 0 if it has none.
  isa::Site site;
};

enum class Jump : uint8_t { kIf, kEndThen, kEndElse, kLoop, kBreak, kRepeat, kEnd };

struct Block {
  std::vector<Value> phis;
  std::vector<Value> code;
  std::vector<BlockId> predecessors;  // In ascending order.
  Jump jump = Jump::kEnd;
  Value condition = kNoValue;  // Of kIf.
  std::array<BlockId, 2> successors = {kNoBlock, kNoBlock};
  BlockId merge = kNoBlock;   // Of kIf, the join; of kLoop, the exit.
  BlockId opener = kNoBlock;  // Of a join or an exit: the block whose `merge` this is.
  // The kIf or kLoop block of the innermost construct around this one.
  BlockId parent = kNoBlock;
  BlockId loop = kNoBlock;  // The header of the innermost loop around this block; a header's own.
  uint32_t line = 0;        // Of the jump.
};

// One binding. A combined sampler is two resources, a kImage and a kSampler.
struct Resource {
  isa::DescriptorKind kind = isa::DescriptorKind::kBuffer;
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t count = 1;
  bool addressed = false;  // It stands for all that buffer references reach, and has no descriptor.
  bool storage = false;    // A storage buffer, not a uniform block.
  bool written = false;    // This shader has a store or an atomic on it.
  bool coherent = false;   // Loads must see the stores of other waves.
  shader::TextureShape shape = shader::TextureShape::k2D;
  shader::Scalar scalar = shader::Scalar::kFloat;  // Of an image's texels.

  bool MayChange() const { return written || coherent; }
  isa::Bound Element(uint32_t element) const { return {kind, set, binding, element}; }
};

// Parts are compiled apart and their code is concatenated. Every part finds the launch SGPRs (user
// data, primitive mask, scratch offset) where the chip put them, and must leave them there. VGPRs
// go from kReturn to the next part's kArgument, and exec holds the live lanes at each seam. Only
// the prolog reads per-lane kLaunch values, and only the epilog exports. Compile the main part
// first: the prolog must compute result n in whole quads if the main part needs argument n so.
enum class Part : uint8_t { kWhole, kProlog, kMain, kEpilog };

struct Function {
  shader::Stage stage = shader::Stage::kFragment;
  Part part = Part::kWhole;
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};
  uint32_t shared_bytes = 0;
  shader::FloatControls float_controls;
  uint32_t argument_count = 0;      // Those that the part before returns, used or not.
  std::vector<Resource> resources;  // The same list in every part of a shader; some may be unused.
  std::vector<uint32_t> arrays;     // The words in each private array; 0 if it is unused.

  // Those that are in no block are constants, or kNone. Operands come before their users, except
  // the second operand of a loop header's phi.
  std::vector<Instruction> instructions = {Instruction{}};
  std::vector<Value> operand_pool;
  std::vector<Block> blocks;

  const Instruction& operator[](Value value) const { return instructions[value]; }
  Instruction& operator[](Value value) { return instructions[value]; }
  // Every value is below this.
  Value bound() const { return static_cast<Value>(instructions.size()); }

  std::span<const Value> operands(Value value) const {
    return {operand_pool.data() + (*this)[value].first_operand, (*this)[value].operand_count};
  }
  std::span<Value> operands(Value value) {
    return {operand_pool.data() + (*this)[value].first_operand, (*this)[value].operand_count};
  }
  Value operand(Value value, size_t index) const {
    return operand_pool[(*this)[value].first_operand + index];
  }
  std::optional<uint32_t> constant(Value value) const {
    if ((*this)[value].op != Op::kConstant) return std::nullopt;
    return (*this)[value].literal;
  }
};

// One kWhole function; or a prolog, a main part and an epilog, in that order.
struct Shader {
  std::vector<Function> parts;
};

// For each value, how many operands and branch conditions name it.
std::vector<uint32_t> CountUses(const Function& function);

// For each tuple, a bit for each word that has a kExtract. Clean leaves at most one for a word.
std::vector<uint8_t> UsedWords(const Function& function);

bool ContainsAny(const Function& function, const OpSet& ops);

}  // namespace wavediff::backend::ir

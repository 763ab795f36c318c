// The form in which the reference runs a shader: scalar operations on registers, in one list, with
// every call inlined.
//
// Control flow is a nest of regions. A lane leaves a region and waits at its kEnd, where it runs on
// together with all others that came there. A loop is a region with a kRepeat just before its end.
#pragma once

#include <cstdint>
#include <vector>

#include "isa/program.h"
#include "oracle/common/expectation.h"
#include "shader/module.h"

namespace wavediff::oracle::reference {

// The variables come first, outputs before the others; then constants; then temporaries.
enum class Reg : uint32_t {};

// Sources are in brackets; `a`, `b` and `flag` are the fields of Op. Opcodes are grouped by the
// file that runs them, and Unit relies on the order.
enum class Opcode : uint8_t {
  // Float arithmetic.
  kAdd,
  kSubtract,
  kMultiply,
  kSquare,
  kPreciseAdd,  // These two round on their own, to the nearest float.
  kPreciseMultiply,
  kDivide,
  kSquareRoot,
  kInverseSquareRoot,
  kSum,  // (terms...), added in any order. b: the bits that they have fewer than a float.
  kNegate,
  kAbs,
  kMin,
  kMax,
  kFloor,
  kCeil,
  kTrunc,
  kRoundEven,
  kRound,
  kFract,
  kLess,
  kLessEqual,
  kEqual,
  kHull,      // (x, y): either of two formulas.
  kWiden,     // By `a` ulp. Without `flag`, an exact value stays exact.
  kModerate,  // Undefined unless a product of four can neither overflow nor flush. b: as for kSum.
  kAdmit,     // Raw bits become a float.
  kIntToFloat,
  kUintToFloat,
  kFloatToInt,
  kFloatToUint,
  kFloatBits,  // `flag`: no operation has touched the float.

  // Float functions that are worked out lane by lane.
  kSin,
  kCos,
  kAsin,
  kAcos,
  kAtan,
  kAtan2,
  kSinh,
  kCosh,
  kTanh,
  kAsinh,
  kAcosh,
  kAtanh,
  kExp,
  kExp2,
  kLog,
  kLog2,
  kPow,
  kLdexp,
  kExponent,  // As frexp's.
  kMantissa,
  kIsNan,
  kIsInf,
  kToHalf,
  kFromHalf,
  kThroughHalf,  // To a half and back, which needs no bits and so no sign of zero.

  // (x[, argument]) as a half, with an error of `a` ulp. If b is not 0, 2^-b is added. With an
  // argument, the error grows with its size.
  kNarrow,

  // On 64 bits. A source is a pair of words; so is the result, unless it is a bool or of 32 bits.
  // The high word of a double counts as a float.
  kWide,        // a: the Opcode that it is like, and b: that one's `a`. `flag`: of doubles.
  kToDouble,    // (one float)
  kFromDouble,  // To a float.
  // (x, the mask of the lanes to combine). a: the Opcode. b: 0, or the fraction's bits in a float.
  kWideReduce,

  // Integers, and operations on any type.
  kIAdd,
  kISubtract,
  kIMultiply,
  kSMultiplyHigh,
  kUMultiplyHigh,
  kSDivide,
  kUDivide,
  kSModulo,
  kUModulo,
  kAnd,
  kOr,
  kXor,
  kShiftLeft,
  kShiftRight,
  kShiftRightSigned,
  kSMin,
  kSMax,
  kUMin,
  kUMax,
  kIEqual,
  kSLess,
  kULess,
  kBitCount,
  kBitReverse,
  kLowestBit,
  kHighestBit,
  kIndex,    // (i): i * b, undefined unless 0 <= i < a.
  kSelect,   // (condition, if true, if false). `flag`: they are floats.
  kRequire,  // (x, condition): x, undefined unless the condition surely holds.
  kCopy,

  // Across lanes. `flag`: the value is a float.
  kDerivative,  // a: DerivativeKind. b: the component for the event, or kNoEvent.
  kQuadRead,    // (x, lane in the quad)
  kShuffle,     // (x, lane)
  kFirst,       // (x) of the first lane that takes part.
  kFirstLive,   // (x) of the first live lane, which helpers get too.
  kElect,
  kAny,
  kBallot,     // Two results.
  kReduce,     // a: the Opcode that combines. b: Scan, or a cluster's size.
  kIsUniform,  // (x): undefined everywhere if x may differ between the active lanes.

  // What a wave starts with.
  kBuiltIn,      // a: spv::BuiltIn. b: the component.
  kAttribute,    // Of a vertex. a: location * 4 + component.
  kPlane,        // a: likewise. b: 0 for p0, 1 for p10, 2 for p20.
  kBarycentric,  // a: shader::Interpolation. b: 0 for i, 1 for j.

  // (texture element, sampler element, operands...) with four results. a: in Program::lookups.
  kTexture,

  // (descriptor element, offset, operands...) at byte a + offset. b: in Program::accesses.
  kLoad,
  kStore,
  kAtomic,  // `flag`: its result is used.
  kBufferSize,

  // The wave's own state.
  kIsHelper,      // `flag`: as gl_HelperInvocation, which need not see a demote.
  kLoadIndexed,   // (offset): variable a + offset.
  kStoreIndexed,  // (offset, x): likewise. The offset is at most b.
  kAssign,        // (x) to variable a.
  kForget,        // b variables from a become undefined.
  kSideEffect,    // Records an event.
  kBufferFence,
  kSubgroupBarrier,
  kBarrier,
  kDemote,
  kDiscard,
  kLeave,    // Region a. If no lane is left, go to b; kLeaveIf, kDiscard and kEnd do that too.
  kLeaveIf,  // (condition), if it equals `flag`.
  kLoopHead,
  kRepeat,  // From a.
  kEnd,     // Of region `depth`. If a is not 0, a case of the switch whose region is a begins.
};

enum class Unit : uint8_t {
  kFloat,
  kFunction,
  kWide,
  kInteger,
  kCrossLane,
  kLaunch,
  kTexture,
  kMemory,
  kWave,
};

constexpr Unit UnitOf(Opcode code) {
  if (code < Opcode::kSin) return Unit::kFloat;
  if (code < Opcode::kWide) return Unit::kFunction;
  if (code < Opcode::kIAdd) return Unit::kWide;
  if (code < Opcode::kDerivative) return Unit::kInteger;
  if (code < Opcode::kBuiltIn) return Unit::kCrossLane;
  if (code < Opcode::kTexture) return Unit::kLaunch;
  if (code < Opcode::kLoad) return Unit::kTexture;
  if (code < Opcode::kIsHelper) return Unit::kMemory;
  return Unit::kWave;
}

// Whether an op only moves a float about, and so may not flush a denormal.
constexpr bool KeepsDenormals(Opcode code) {
  return code == Opcode::kCopy || code == Opcode::kSelect || code == Opcode::kRequire ||
         code == Opcode::kLoad || code == Opcode::kLoadIndexed || code == Opcode::kAdmit;
}

enum class DerivativeKind : uint8_t { kCoarseX, kCoarseY, kFineX, kFineY };
inline constexpr uint32_t kNoEvent = 0xff;

// Other than these, the `b` of kReduce is a power of two.
enum class Scan : uint8_t { kInclusive = 3, kExclusive = 5 };

struct Op {
  Opcode code = Opcode::kCopy;
  bool flag = false;
  uint8_t results = 0;
  uint8_t sources = 0;
  uint32_t operands = 0;  // In Program::operands: the results, then the sources.
  uint32_t a = 0;
  uint32_t b = 0;
  uint32_t depth = 0;  // Of the innermost region around it. The whole shader is region 0.
  uint32_t steps = 0;  // In control flow only: the cost of the code since the last such op.
  isa::Site site;
};

// What an op does, whatever its width.
inline Opcode PlainCode(const Op& op) {
  return op.code == Opcode::kWide ? static_cast<Opcode>(op.a) : op.code;
}

enum class Space : uint8_t { kBuffer, kPushConstants, kShared };

// How a load, store or atomic reaches memory.
struct Access {
  Space space = Space::kBuffer;
  uint32_t resource = 0;    // In Interface::resources.
  uint32_t max_offset = 0;  // While every index is in range.
  uint8_t bytes = 4;        // Only an atomic has 8; it then has two words for each operand.
  bool is_float = false;
  bool is_of_double = false;
  bool coherent = false;
  bool constant_address = false;
  // An atomic's: kIAdd, kAnd, kSMin and so on; kCopy exchanges and kSelect compares and swaps.
  Opcode atomic = Opcode::kCopy;
};

// The sources of a lookup with a sampler, as far as its kind needs them. They are as the texture
// unit wants them. For kGather, kLevelSource is the channel; for kGradients, the bias.
enum LookupSource : uint8_t {
  kTextureSource,
  kSamplerSource,
  kSSource,
  kTSource,
  kRSource,
  kFaceSource,
  kOffsetSource,  // Three.
  kDepthSource = kOffsetSource + 3,
  kLevelSource,
  kGradientSource,  // Three along x, and three along y.
  kLookupSources = kGradientSource + 6,
};

enum class LookupKind : uint8_t {
  kGradients,
  kQueryLod,
  kLevel,
  kGather,
  kFetch,  // After the two elements: x, y, slice, level.
  kSize,   // level.
};

struct Lookup {
  LookupKind kind = LookupKind::kLevel;
  uint32_t texture = 0;  // In Interface::resources.
  uint32_t sampler = 0;
  bool is_float = false;
  bool has_implicit_level = false;
  bool compares = false;
};

struct Constant {
  uint32_t bits = 0;
  bool is_float = false;
};

struct Output {
  uint32_t variable = 0;
  OutputId id;
  bool is_float = false;
};

struct Program {
  const shader::Module* module = nullptr;
  std::vector<Op> ops;
  std::vector<Reg> operands;
  std::vector<Constant> constants;
  std::vector<Access> accesses;
  std::vector<Lookup> lookups;
  std::vector<Output> outputs;
  std::vector<bool> written_resources;  // As Interface::resources.
  std::vector<uint8_t> least_bytes;     // Likewise: those of its smallest access.
  uint32_t output_variables = 0;
  uint32_t variables = 0;
  uint32_t registers = 0;
  uint32_t regions = 0;  // The deepest nest.
  uint32_t shared_words = 0;
  std::vector<bool> zeroed_shared;  // By word.
  bool has_barrier = false;

  uint32_t Line(const Op& op) const { return module->instructions()[op.site.instruction].line; }
};

}  // namespace wavediff::oracle::reference

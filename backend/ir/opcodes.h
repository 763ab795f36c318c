// The operations of the IR: one table, with the meaning of each beside it.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace wavediff::backend::ir {

// A word is 32 untyped bits, so there are no casts. A tuple is one to four words, read by kExtract.
enum class Type : uint8_t { kVoid, kBool, kWord, kTuple };

enum class Effect : uint8_t {
  kPure,    // A function of the operands and of what is fixed for a lane at launch.
  kLoad,    // Reads memory. Pure, but slow, if the shader never writes that memory.
  kQuad,    // Reads the other lanes of the quad, helpers included. Cannot move into a branch.
  kWave,    // Depends on which lanes run it, or which are live. Cannot move or be merged.
  kWrites,  // Has a side effect.
};

// X(name, printed name, result, operands, effect).
// Operands, a letter each: f float word, i integer word, w any word, b bool, t tuple, = the
// result's type; a final * repeats the letter before it. Result: likewise, - for none, and = for a
// word or a bool. Names in `backquotes` are fields of Instruction; others are operands, in order.
// clang-format off
#define WAVEDIFF_IR_OPCODES(X)                                                                     \
  X(kNone, "none", '-', "", kPure)         /* Value 0: an absent operand, or a deleted one. */     \
  X(kConstant, "const", '=', "", kPure)    /* `literal`; a bool is 0 or 1. In no block. */         \
  X(kPhi, "phi", '=', "=*", kPure)         /* An operand for each predecessor, in their order. */  \
  X(kExtract, "extract", 'w', "t", kPure)  /* Word `component`. Follows its tuple directly. */     \
  X(kSelect, "select", '=', "b==", kPure)                                                          \
  /* Floats. Denormals may be flushed; results for NaN and infinity are free, but for kFNe. */     \
  X(kFAdd, "fadd", 'f', "ff", kPure)       /* a - b is a + fneg(b). */                             \
  X(kFMul, "fmul", 'f', "ff", kPure)                                                               \
  X(kFMad, "fmad", 'f', "fff", kPure)      /* GLSL's fma: one rounding or two. */                  \
  X(kFDiv, "fdiv", 'f', "ff", kPure)                                                               \
  X(kDot, "dot", 'f', "f*", kPure)         /* a0, b0, a1, b1...: two to four pairs. */             \
  X(kFNeg, "fneg", 'f', "f", kPure)                                                                \
  X(kFAbs, "fabs", 'f', "f", kPure)                                                                \
  X(kFSaturate, "fsat", 'f', "f", kPure)   /* Clamps to [0, 1]. */                                 \
  X(kFMin, "fmin", 'f', "ff", kPure)                                                               \
  X(kFMax, "fmax", 'f', "ff", kPure)                                                               \
  X(kFloor, "floor", 'f', "f", kPure)                                                              \
  X(kCeil, "ceil", 'f', "f", kPure)                                                                \
  X(kTrunc, "trunc", 'f', "f", kPure)                                                              \
  X(kRoundEven, "round_even", 'f', "f", kPure)                                                     \
  X(kFract, "fract", 'f', "f", kPure)                                                              \
  X(kRcp, "rcp", 'f', "f", kPure)                                                                  \
  X(kSqrt, "sqrt", 'f', "f", kPure)                                                                \
  X(kRsq, "rsq", 'f', "f", kPure)                                                                  \
  X(kExp2, "exp2", 'f', "f", kPure)                                                                \
  X(kLog2, "log2", 'f', "f", kPure)                                                                \
  X(kSin, "sin", 'f', "f", kPure)          /* Radians, as is kCos. */                              \
  X(kCos, "cos", 'f', "f", kPure)                                                                  \
  X(kLdexp, "ldexp", 'f', "fi", kPure)                                                             \
  X(kFrexpMantissa, "frexp_mantissa", 'f', "f", kPure)                                             \
  X(kFrexpExponent, "frexp_exponent", 'i', "f", kPure)                                             \
  X(kCube, "cube", 't', "fff", kPure)      /* x, y, z to sc, tc, 2 * major axis, face (float). */  \
  /* Conversions. Those to integers truncate, and give any value when out of range. */             \
  X(kFToS, "f_to_s", 'i', "f", kPure)                                                              \
  X(kFToU, "f_to_u", 'i', "f", kPure)                                                              \
  X(kSToF, "s_to_f", 'f', "i", kPure)                                                              \
  X(kUToF, "u_to_f", 'f', "i", kPure)                                                              \
  X(kFToHalf, "f_to_half", 'i', "f", kPure)  /* Nearest even; the high 16 bits are 0. */           \
  X(kHalfToF, "half_to_f", 'f', "i", kPure)  /* Ignores the high 16 bits. */                       \
  /* Integers. Nothing traps: a division by 0, or one that overflows, gives any value. */          \
  X(kIAdd, "iadd", 'i', "ii", kPure)                                                               \
  X(kISub, "isub", 'i', "ii", kPure)                                                               \
  X(kIMul, "imul", 'i', "ii", kPure)                                                               \
  X(kUMulHigh, "umul_high", 'i', "ii", kPure)                                                      \
  X(kSMulHigh, "smul_high", 'i', "ii", kPure)                                                      \
  X(kUDiv, "udiv", 'i', "ii", kPure)                                                               \
  X(kURem, "urem", 'i', "ii", kPure)                                                               \
  X(kSDiv, "sdiv", 'i', "ii", kPure)                                                               \
  X(kSRem, "srem", 'i', "ii", kPure)                                                               \
  X(kSMin, "smin", 'i', "ii", kPure)                                                               \
  X(kSMax, "smax", 'i', "ii", kPure)                                                               \
  X(kUMin, "umin", 'i', "ii", kPure)                                                               \
  X(kUMax, "umax", 'i', "ii", kPure)                                                               \
  X(kAnd, "and", 'i', "ii", kPure)                                                                 \
  X(kOr, "or", 'i', "ii", kPure)                                                                   \
  X(kXor, "xor", 'i', "ii", kPure)                                                                 \
  X(kNot, "not", 'i', "i", kPure)                                                                  \
  X(kShl, "shl", 'i', "ii", kPure)         /* Shifts use the low five bits of the count. */        \
  X(kUShr, "ushr", 'i', "ii", kPure)                                                               \
  X(kSShr, "sshr", 'i', "ii", kPure)                                                               \
  X(kUBitField, "ubfe", 'i', "iii", kPure) /* value, offset, width: low five bits of the two; */   \
  X(kSBitField, "sbfe", 'i', "iii", kPure) /* 0 for width 0, any value if the sum is over 32. */   \
  X(kBitCount, "bit_count", 'i', "i", kPure)                                                       \
  X(kBitReverse, "bit_reverse", 'i', "i", kPure)                                                   \
  X(kTrailingZeros, "trailing_zeros", 'i', "i", kPure)  /* -1 for 0, as is kLeadingZeros. */       \
  X(kLeadingZeros, "leading_zeros", 'i', "i", kPure)                                               \
  /* Bools. With a NaN, kFNe is true and the other float comparisons are false. */                 \
  X(kFEq, "feq", 'b', "ff", kPure)                                                                 \
  X(kFNe, "fne", 'b', "ff", kPure)                                                                 \
  X(kFLt, "flt", 'b', "ff", kPure)                                                                 \
  X(kFGe, "fge", 'b', "ff", kPure)                                                                 \
  X(kIEq, "ieq", 'b', "ii", kPure)                                                                 \
  X(kINe, "ine", 'b', "ii", kPure)                                                                 \
  X(kSLt, "slt", 'b', "ii", kPure)                                                                 \
  X(kSGe, "sge", 'b', "ii", kPure)                                                                 \
  X(kULt, "ult", 'b', "ii", kPure)                                                                 \
  X(kUGe, "uge", 'b', "ii", kPure)                                                                 \
  X(kBoolAnd, "band", 'b', "bb", kPure)                                                            \
  X(kBoolOr, "bor", 'b', "bb", kPure)                                                              \
  X(kBoolXor, "bxor", 'b', "bb", kPure)                                                            \
  X(kBoolNot, "bnot", 'b', "b", kPure)                                                             \
  /* Scalars of other widths than 32 bits, held as shader::Type holds them. `combine` is the ALU   \
     operation, `bits` the width of its operands and `literal` that of its result. The count of a  \
     shift, which uses as many bits as it needs, and the exponent of kLdexp are plain words. */    \
  X(kSized, "sized", 't', "w*", kPure)                                                             \
  X(kSizedTest, "sized_test", 'b', "w*", kPure)                                                    \
  X(kFResize, "fresize", 'f', "f", kPure)  /* These three are only ever a `combine`. */            \
  X(kSResize, "sresize", 'i', "i", kPure)                                                          \
  X(kUResize, "uresize", 'i', "i", kPure)                                                          \
  X(kNumber, "number", 'w', "w*", kPure)   /* Such a scalar's words, within a SizedBuilder. */     \
  /* Inputs. kLaunch and kArgument are in the first block, at most once each after Clean. */       \
  X(kLaunch, "launch", 'w', "", kPure)     /* Word `component` of Launch `literal`. */             \
  X(kArgument, "argument", 'w', "", kPure) /* What the part before left in VGPR `literal`. */      \
  X(kInterpolate, "interpolate", 'f', "ff", kPure)  /* i, j. Location `literal`, `component`. */   \
  X(kFlatInput, "flat_input", 'w', "", kPure)       /* Location `literal`, `component`. */         \
  /* vertex index. The first `words` channels of `resource`, whose binding is the location. */     \
  X(kLoadAttribute, "load_attribute", 't', "i", kLoad)                                             \
  /* Buffers: `resource`, then descriptor index, offset. The address is offset + `literal` bytes,  \
     a multiple of `alignment`; within bounds neither term is negative. `words` is 1 to 4, or 1 if \
     `bits` is 8 or 16. An atomic has 1 or 2, of data and then perhaps of a comparand. If the      \
     resource is addressed, the two operands are the high and the low word of an address. */       \
  X(kLoadBuffer, "load_buffer", 't', "ii", kLoad)                                                  \
  X(kStoreBuffer, "store_buffer", '-', "iiw*", kWrites)   /* Then `words` of data. */              \
  X(kAtomicBuffer, "atomic_buffer", 't', "iii*", kWrites) /* It does `atomic`. */                  \
  X(kBufferSize, "buffer_size", 'i', "i", kLoad)          /* descriptor index. In bytes. */        \
  /* Shared memory: as buffers, with no descriptor index. Loads and stores are one word. */         \
  X(kLoadShared, "load_shared", 'w', "i", kLoad)                                                   \
  X(kStoreShared, "store_shared", '-', "iw", kWrites)                                              \
  X(kAtomicShared, "atomic_shared", 't', "ii*", kWrites)                                           \
  /* Word index + `literal` of Function::arrays[`resource`], always within bounds. Each lane has   \
     its own, helpers too: a store needs whole quads if a load from that array does. */            \
  X(kLoadPrivate, "load_private", 'w', "i", kLoad)                                                 \
  X(kStorePrivate, "store_private", '-', "iw", kWrites)                                            \
  X(kFence, "fence", '-', "", kWrites)     /* Orders accesses to the FenceBits in `literal`. */    \
  X(kBarrier, "barrier", '-', "", kWrites) /* Execution only: a kFence comes before it. */         \
  /* Textures: `resource`, `sampler`, and the operands of TextureSlot, kNoValue where unused.      \
     The result has four words, but two for kQueryLod. Use UsedWords for a channel mask. */        \
  X(kSample, "sample", 't', "w*", kQuad)   /* Implicit derivatives; kLodSlot may hold a bias. */   \
  X(kSampleLod, "sample_lod", 't', "w*", kLoad)                                                    \
  X(kSampleGrad, "sample_grad", 't', "w*", kLoad)                                                  \
  X(kGather, "gather", 't', "w*", kLoad)   /* Channel `component` of level 0. */                   \
  X(kFetch, "fetch", 't', "w*", kLoad)     /* From here on, integers and no sampler or offset. */  \
  X(kStoreImage, "store_image", '-', "w*", kWrites)                                                \
  X(kAtomicImage, "atomic_image", 't', "w*", kWrites)  /* As kAtomicBuffer, of one word. */        \
  X(kQuerySize, "query_size", 't', "w*", kLoad)  /* Level to width, height, slices, levels. */     \
  X(kQueryLod, "query_lod", 't', "w*", kQuad)    /* Samples the clamped and the unclamped level. */ \
  /* Fragments. */                                                                                 \
  X(kDdxCoarse, "ddx_coarse", 'f', "f", kQuad)                                                     \
  X(kDdyCoarse, "ddy_coarse", 'f', "f", kQuad)                                                     \
  X(kDdxFine, "ddx_fine", 'f', "f", kQuad)                                                         \
  X(kDdyFine, "ddy_fine", 'f', "f", kQuad)                                                         \
  X(kDiscard, "discard", '-', "b", kWrites) /* Lanes where it holds stop, and leave any loop. */   \
  X(kDemote, "demote", '-', "b", kWrites)   /* Lanes where it holds go on as helpers. */           \
  X(kIsHelper, "is_helper", 'b', "", kWave) /* Now: true after a demote. */                        \
  /* Subgroups. Helpers may take part or not, but they must in kQuadSwizzle. */                    \
  X(kLaneIndex, "lane_index", 'i', "", kPure)                                                      \
  X(kBallot, "ballot", 't', "b", kWave)    /* A word for each 32 lanes. */                         \
  X(kVoteAny, "vote_any", 'b', "b", kWave)                                                         \
  X(kElect, "elect", 'b', "", kWave)                                                               \
  X(kReadFirstLane, "read_first_lane", 'w', "w", kWave)                                            \
  X(kReadLane, "read_lane", 'w', "wi", kWave)  /* value, lane: promised to be uniform. */          \
  X(kShuffle, "shuffle", 'w', "wi", kWave)     /* value, lane modulo the wave size. */             \
  X(kQuadSwizzle, "quad_swizzle", 'w', "w", kQuad)  /* Lane k reads (`literal` >> 2k) & 3. */      \
  /* These three apply `combine`; see ReductionIdentity. kReduce works on clusters of `literal`    \
     lanes, a power of two from 2 up to the wave size. */                                          \
  X(kReduce, "reduce", 'w', "w", kWave)                                                            \
  X(kInclusiveScan, "inclusive_scan", 'w', "w", kWave)                                             \
  X(kExclusiveScan, "exclusive_scan", 'w', "w", kWave)                                             \
  /* Outputs: the last instructions of the last block. */                                          \
  /* Four channels, kNoValue where unwritten, to ExportTarget `literal`, in order of target. A     \
     vertex shader always has kPosition. A fragment shader may have none at all. The back end      \
     sets the done and valid-mask bits, and adds a null export if it needs one. */                 \
  X(kExport, "export", '-', "wwww", kWrites)                                                       \
  X(kReturn, "return", '-', "w*", kWrites) /* Ends a prolog or main part: operand n to VGPR n. */
// clang-format on

enum class Op : uint8_t {
#define WAVEDIFF_IR_ENUMERATOR(op, name, result, operands, effect) op,
  WAVEDIFF_IR_OPCODES(WAVEDIFF_IR_ENUMERATOR)
#undef WAVEDIFF_IR_ENUMERATOR
};

struct OpInfo {
  std::string_view name;
  char result;
  std::string_view operands;
  Effect effect;
};

inline constexpr size_t kOpCount = static_cast<size_t>(Op::kReturn) + 1;
inline constexpr std::array<OpInfo, kOpCount> kOpInfo = {{
#define WAVEDIFF_IR_INFO(op, name, result, operands, effect) \
  {name, result, operands, Effect::effect},
    WAVEDIFF_IR_OPCODES(WAVEDIFF_IR_INFO)
#undef WAVEDIFF_IR_INFO
}};

constexpr const OpInfo& Info(Op op) { return kOpInfo[static_cast<size_t>(op)]; }

// The letter that describes operand `index`, or 0 if there can be no such operand.
constexpr char OperandKind(Op op, size_t index) {
  const std::string_view kinds = Info(op).operands;
  if (kinds.ends_with('*') && index + 2 >= kinds.size()) return kinds[kinds.size() - 2];
  return index < kinds.size() ? kinds[index] : '\0';
}

constexpr bool IsAlu(Op op) { return op >= Op::kSelect && op <= Op::kBoolNot; }
constexpr bool IsTexture(Op op) { return op >= Op::kSample && op <= Op::kQueryLod; }
constexpr bool HasSampler(Op op) {
  return IsTexture(op) && (op < Op::kFetch || op > Op::kQuerySize);
}
constexpr bool IsSized(Op op) { return op == Op::kSized || op == Op::kSizedTest; }
constexpr bool IsShift(Op op) { return op >= Op::kShl && op <= Op::kSShr; }
constexpr bool IsDerivative(Op op) { return op >= Op::kDdxCoarse && op <= Op::kDdyFine; }
// Whether the first two operands may be swapped.
bool IsCommutative(Op op);
// The comparison that holds just when this one does not. kNone for an ordering of floats, since a
// NaN fails both.
Op Negation(Op compare);
// For kIAdd, kIMul, kFAdd, kFMul, the six minima and maxima, kAnd, kOr and kXor.
uint32_t ReductionIdentity(Op combine);

class OpSet {
 public:
  constexpr OpSet() = default;
  constexpr OpSet(std::initializer_list<Op> ops) {
    for (const Op op : ops) Add(op);
  }
  constexpr void Add(Op op) { bits_[Number(op) / 64] |= uint64_t{1} << Number(op) % 64; }
  constexpr bool Has(Op op) const { return (bits_[Number(op) / 64] >> Number(op) % 64 & 1) != 0; }

 private:
  static constexpr size_t Number(Op op) { return static_cast<size_t>(op); }
  std::array<uint64_t, (kOpCount + 63) / 64> bits_ = {};
};

}  // namespace wavediff::backend::ir

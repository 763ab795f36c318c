// The opcodes of GCN and RDNA, and what opcodes.inc says about each.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "isa/chip.h"

namespace wavediff::isa::gcn {

// Named as on gfx9; as on the last chip before it that has the instruction; or as on the first
// after.
enum class Opcode : uint16_t {
#define WD_OPCODE(name, ...) name,
#include "isa/gcn/opcodes.inc"
#undef WD_OPCODE
  kCount
};
inline constexpr int kOpcodeCount = static_cast<int>(Opcode::kCount);
// The first values of Encoding. Each has a column of numbers.
inline constexpr int kGenerations = 11;

// kValu stands for VOP1, VOP2, VOPC and VOP3, between which opcodes move from chip to chip.
enum class Format : uint8_t {
  kSop1,
  kSop2,
  kSopk,
  kSopc,
  kSopp,
  kSmem,
  kValu,
  kVop3p,
  kVintrp,
  kVinterp,  // It interpolates parameters that are in VGPRs.
  kLdsDir,   // It loads them.
  kDs,
  kMubuf,
  kMtbuf,
  kMimg,
  kFlat,
  kGlobal,
  kScratch,
  kExp,
};

// The part of the chip that runs an instruction.
enum class Unit : uint8_t {
  kScalarAlu,
  kControl,
  kScalarMemory,
  kVectorAlu,
  kInterpolator,
  kParameterLoader,
  kLds,
  kBuffer,  // FLAT, global and scratch instructions too.
  kImage,
  kExport,
  kNone,  // It could not be decoded, or it is the end of the code.
};

// What an opcode does, where many share that. kOwn has a case of its own in its unit.
enum class Action : uint8_t {
  kOwn,
  kCompare,
  kBitAnd,  // Scalar logic. A missing second source is exec if the opcode writes that, and else 0.
  kBitOr,
  kBitXor,
  kPermute,     // It moves data between lanes.
  kWait,        // For the counters whose WaitFields name it; if none does, for all.
  kSignal,      // Of a split barrier.
  kHint,        // It changes only the speed.
  kInvalidate,  // The cache of its unit: the scalar or the vector one.
  kWriteBack,
  kLoad,
  // The rest write memory.
  kStore,
  kSwap,
  kCompareSwap,
  kAdd,
  kSubtract,
  kReverseSubtract,
  kSignedMin,
  kSignedMax,
  kUnsignedMin,
  kUnsignedMax,
  kAnd,
  kOr,
  kXor,
  kIncrement,
  kDecrement,
  kFloatAdd,
  kFloatMin,
  kFloatMax,
};

// What an operand holds. Only the float types take abs and neg. kMask is as many SGPRs as give a
// bit to each lane, and kSgpr is a single scalar in a vector instruction.
enum class Type : uint8_t {
  kNone,
  kB16,
  kF16,
  kB32,
  kF32,
  kSgpr,
  kB64,
  kF64,
  kMask,
  kB96,
  kB128,
  kB256,
  kB512,
};

constexpr int RegisterCount(Target target, Type type) {
  switch (type) {
    case Type::kNone: return 0;
    case Type::kB16:
    case Type::kF16:
    case Type::kB32:
    case Type::kF32:
    case Type::kSgpr: return 1;
    case Type::kB64:
    case Type::kF64: return 2;
    case Type::kMask: return target.mask_registers();
    case Type::kB96: return 3;
    case Type::kB128: return 4;
    case Type::kB256: return 8;
    case Type::kB512: return 16;
  }
  return 0;
}

constexpr bool IsNarrow(Type type) { return type == Type::kB16 || type == Type::kF16; }
constexpr bool IsFloat(Type type) {
  return type == Type::kF16 || type == Type::kF32 || type == Type::kF64;
}
constexpr bool IsWide(Type type) { return type == Type::kB64 || type == Type::kF64; }

// Properties of an opcode that its operand types do not show.
enum Trait : uint64_t {
  kPlain = 0,
  kReadsScc = 1 << 0,
  kWritesScc = 1 << 1,
  kReadsDst = 1 << 2,    // It accumulates into its destination, or may leave it as it was.
  kWritesExec = 1 << 3,  // Besides its destination.
  kCarryOut = 1 << 4,    // It writes a lane mask to Instruction::carry.
  kReadsVcc = 1 << 5,    // Without naming it.
  kReadsM0 = 1 << 6,     // Without naming it. DS instructions, which differ by chip, lack this.
  kShortOnly = 1 << 7,   // It has no VOP3 form besides its own encoding, and no SDWA or DPP form.
  kBranch = 1 << 8,
  kAtomic = 1 << 9,
  kTwoOffsets = 1 << 10,  // A DS instruction with two addresses.
  // Image instructions. The next four, and then kLod and kLodClamp, each add address registers.
  kSampler = 1 << 11,
  kTexelOffset = 1 << 12,
  kBias = 1 << 13,
  kDepthCompare = 1 << 14,
  kGradients = 1 << 15,
  kLod = 1 << 16,
  kLodClamp = 1 << 17,
  kLodZero = 1 << 18,
  kGather = 1 << 19,
  // A compare holds if its first source stands in one of these relations to its second.
  kLess = 1 << 20,
  kEqual = 1 << 21,
  kGreater = 1 << 22,
  kUnordered = 1 << 23,
  // Of a compare, a narrow load, a 16-bit integer result, SOPK's immediate, or a 64-bit source.
  kSigned = 1 << 24,
  // Memory instructions.
  kByte = 1 << 25,
  kShort = 1 << 26,
  kHighHalf = 1 << 27,  // The data starts at bit 16 of its register.
  kFormatted = 1 << 28,
  kStride64 = 1 << 29,  // Its two offsets count in units of 64 elements.
  // ALU instructions.
  kOneLane = 1 << 30,           // It reads or writes one lane, whether that is on or not.
  kIndexesSource = 1ULL << 31,  // M0 is added to the register's number.
  kIndexesDst = 1ULL << 32,
  kKeepsOtherHalf = 1ULL << 33,  // Of its destination. On GCN other 16-bit results clear it.
  kPicksOperand = 1ULL << 34,    // A float minimum, maximum or median.
  kNegatesFirst = 1ULL << 35,    // Of scalar logic.
  kNegatesSecond = 1ULL << 36,
  kNegatesResult = 1ULL << 37,
  kCopiesExec = 1ULL << 38,  // Its destination gets the new exec, not the old.
  kTranscendental = 1ULL << 39,
  kScalarResult = 1ULL << 40,   // A vector instruction from an SGPR to an SGPR, whatever exec is.
  kLiteralFactor = 1ULL << 41,  // Of a multiply-add, src[1] is a literal.
  kLiteralAddend = 1ULL << 42,  // src[2] is.
  kDotProduct = 1ULL << 43,
  kHalfGradients = 1ULL << 44,
  kComparandFirst = 1ULL << 45,  // Of a compare-and-swap.
  kFromAgpr = 1ULL << 46,
  kToAgpr = 1ULL << 47,
  kTruthTable = 1ULL << 48,  // Instruction::immediate, which lies over the modifiers.
  // A formatted access with two channels in each register, or with kKeepsOtherHalf one in the last.
  kHalfChannels = 1ULL << 49,
};

struct OpcodeInfo {
  std::string_view name;
  Format format = Format::kSopp;
  Unit unit = Unit::kControl;
  Action action = Action::kOwn;
  Type dst = Type::kNone;
  Type src[4] = {};  // As Instruction::src.
  uint64_t traits = kPlain;
  // By Encoding; -1 where the chip lacks it. For kValu it is the number in the VOP3 encoding.
  std::array<int16_t, kGenerations> numbers = {};

  constexpr bool Has(Trait trait) const { return (traits & trait) != 0; }
};

const OpcodeInfo& Info(Opcode opcode);

bool HasOpcode(const Chip& chip, Opcode opcode);

// What the chip's assembler calls it: v_add_co_u32 is v_add_i32 on tahiti and v_add_u32 on tonga.
std::string Mnemonic(const Chip& chip, Opcode opcode);

// The number in the opcode field, which for kValu is that of VOP3. The chip must have the opcode.
uint32_t OpcodeNumber(const Chip& chip, Opcode opcode);
std::optional<Opcode> FindOpcode(const Chip& chip, Format format, uint32_t number);

// The four-byte encoding of a kValu opcode.
enum class ShortFormat : uint8_t { kNone, kVop1, kVop2, kVopc };
ShortFormat ShortFormatOf(const Chip& chip, Opcode opcode);

// The number of a kValu opcode as one half of a VOPD, if it can be one, and the reverse. Those from
// kSecondHalfOnly up cannot be the first half.
inline constexpr uint32_t kSecondHalfOnly = 16;
std::optional<uint32_t> DualNumber(const Chip& chip, Opcode opcode);
std::optional<Opcode> FindDualOpcode(const Chip& chip, uint32_t number);

}  // namespace wavediff::isa::gcn

// The opcodes of the R600 family: one row each, with its number and slots on every chip.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "isa/chip.h"

// clang-format off
// Enumerator, mnemonic, sources (three means the OP3 form), number on R700, number on Evergreen and
// Cayman, and the SlotClass on R700, Evergreen and Cayman.
#define WAVEDIFF_R600_ALU_OPS(X) \
  X(kAdd, ADD, 2, 0x00, 0x00, kAny, kAny, kVector) \
  X(kMul, MUL, 2, 0x01, 0x01, kAny, kAny, kVector) \
  X(kMulIeee, MUL_IEEE, 2, 0x02, 0x02, kAny, kAny, kVector) \
  X(kMax, MAX, 2, 0x03, 0x03, kAny, kAny, kVector) \
  X(kMin, MIN, 2, 0x04, 0x04, kAny, kAny, kVector) \
  X(kMaxDx10, MAX_DX10, 2, 0x05, 0x05, kAny, kAny, kVector) \
  X(kMinDx10, MIN_DX10, 2, 0x06, 0x06, kAny, kAny, kVector) \
  X(kSete, SETE, 2, 0x08, 0x08, kAny, kAny, kVector) \
  X(kSetgt, SETGT, 2, 0x09, 0x09, kAny, kAny, kVector) \
  X(kSetge, SETGE, 2, 0x0a, 0x0a, kAny, kAny, kVector) \
  X(kSetne, SETNE, 2, 0x0b, 0x0b, kAny, kAny, kVector) \
  X(kSeteDx10, SETE_DX10, 2, 0x0c, 0x0c, kAny, kAny, kVector) \
  X(kSetgtDx10, SETGT_DX10, 2, 0x0d, 0x0d, kAny, kAny, kVector) \
  X(kSetgeDx10, SETGE_DX10, 2, 0x0e, 0x0e, kAny, kAny, kVector) \
  X(kSetneDx10, SETNE_DX10, 2, 0x0f, 0x0f, kAny, kAny, kVector) \
  X(kFract, FRACT, 1, 0x10, 0x10, kAny, kAny, kVector) \
  X(kTrunc, TRUNC, 1, 0x11, 0x11, kAny, kAny, kVector) \
  X(kCeil, CEIL, 1, 0x12, 0x12, kAny, kAny, kVector) \
  X(kRndne, RNDNE, 1, 0x13, 0x13, kAny, kAny, kVector) \
  X(kFloor, FLOOR, 1, 0x14, 0x14, kAny, kAny, kVector) \
  X(kMov, MOV, 1, 0x19, 0x19, kAny, kAny, kVector) \
  X(kNotInt, NOT_INT, 1, 0x33, 0x33, kAny, kAny, kVector) \
  X(kNop, NOP, 0, 0x1a, 0x1a, kAny, kAny, kVector) \
  X(kAndInt, AND_INT, 2, 0x30, 0x30, kAny, kAny, kVector) \
  X(kOrInt, OR_INT, 2, 0x31, 0x31, kAny, kAny, kVector) \
  X(kXorInt, XOR_INT, 2, 0x32, 0x32, kAny, kAny, kVector) \
  X(kAddInt, ADD_INT, 2, 0x34, 0x34, kAny, kAny, kVector) \
  X(kSubInt, SUB_INT, 2, 0x35, 0x35, kAny, kAny, kVector) \
  X(kMaxInt, MAX_INT, 2, 0x36, 0x36, kAny, kAny, kVector) \
  X(kMinInt, MIN_INT, 2, 0x37, 0x37, kAny, kAny, kVector) \
  X(kMaxUint, MAX_UINT, 2, 0x38, 0x38, kAny, kAny, kVector) \
  X(kMinUint, MIN_UINT, 2, 0x39, 0x39, kAny, kAny, kVector) \
  X(kSeteInt, SETE_INT, 2, 0x3a, 0x3a, kAny, kAny, kVector) \
  X(kSetgtInt, SETGT_INT, 2, 0x3b, 0x3b, kAny, kAny, kVector) \
  X(kSetgeInt, SETGE_INT, 2, 0x3c, 0x3c, kAny, kAny, kVector) \
  X(kSetneInt, SETNE_INT, 2, 0x3d, 0x3d, kAny, kAny, kVector) \
  X(kSetgtUint, SETGT_UINT, 2, 0x3e, 0x3e, kAny, kAny, kVector) \
  X(kSetgeUint, SETGE_UINT, 2, 0x3f, 0x3f, kAny, kAny, kVector) \
  X(kPredSete, PRED_SETE, 2, 0x20, 0x20, kAny, kAny, kVector) \
  X(kPredSetgt, PRED_SETGT, 2, 0x21, 0x21, kAny, kAny, kVector) \
  X(kPredSetge, PRED_SETGE, 2, 0x22, 0x22, kAny, kAny, kVector) \
  X(kPredSetne, PRED_SETNE, 2, 0x23, 0x23, kAny, kAny, kVector) \
  X(kPredSeteInt, PRED_SETE_INT, 2, 0x42, 0x42, kAny, kAny, kVector) \
  X(kPredSetgtInt, PRED_SETGT_INT, 2, 0x43, 0x43, kAny, kAny, kVector) \
  X(kPredSetgeInt, PRED_SETGE_INT, 2, 0x44, 0x44, kAny, kAny, kVector) \
  X(kPredSetneInt, PRED_SETNE_INT, 2, 0x45, 0x45, kAny, kAny, kVector) \
  X(kPredSetgtUint, PRED_SETGT_UINT, 2, 0x1e, 0x1e, kAny, kAny, kVector) \
  X(kPredSetgeUint, PRED_SETGE_UINT, 2, 0x1f, 0x1f, kAny, kAny, kVector) \
  X(kKille, KILLE, 2, 0x2c, 0x2c, kAny, kAny, kVector) \
  X(kKillgt, KILLGT, 2, 0x2d, 0x2d, kAny, kAny, kVector) \
  X(kKillge, KILLGE, 2, 0x2e, 0x2e, kAny, kAny, kVector) \
  X(kKillne, KILLNE, 2, 0x2f, 0x2f, kAny, kAny, kVector) \
  X(kKilleInt, KILLE_INT, 2, 0x46, 0x46, kAny, kAny, kVector) \
  X(kKillgtInt, KILLGT_INT, 2, 0x47, 0x47, kAny, kAny, kVector) \
  X(kKillgeInt, KILLGE_INT, 2, 0x48, 0x48, kAny, kAny, kVector) \
  X(kKillneInt, KILLNE_INT, 2, 0x49, 0x49, kAny, kAny, kVector) \
  X(kAshrInt, ASHR_INT, 2, 0x70, 0x15, kAny, kAny, kVector) \
  X(kLshrInt, LSHR_INT, 2, 0x71, 0x16, kAny, kAny, kVector) \
  X(kLshlInt, LSHL_INT, 2, 0x72, 0x17, kAny, kAny, kVector) \
  X(kDot4, DOT4, 2, 0x50, 0xbe, kFour, kFour, kFour) \
  X(kDot4Ieee, DOT4_IEEE, 2, 0x51, 0xbf, kFour, kFour, kFour) \
  X(kCube, CUBE, 2, 0x52, 0xc0, kFour, kFour, kFour) \
  X(kMax4, MAX4, 1, 0x53, 0xc1, kFour, kFour, kFour) \
  X(kExpIeee, EXP_IEEE, 1, 0x61, 0x81, kTrans, kTrans, kThreePlus) \
  X(kLogClamped, LOG_CLAMPED, 1, 0x62, 0x82, kTrans, kTrans, kThreePlus) \
  X(kLogIeee, LOG_IEEE, 1, 0x63, 0x83, kTrans, kTrans, kThreePlus) \
  X(kRecipClamped, RECIP_CLAMPED, 1, 0x64, 0x84, kTrans, kTrans, kThreePlus) \
  X(kRecipFf, RECIP_FF, 1, 0x65, 0x85, kTrans, kTrans, kThreePlus) \
  X(kRecipIeee, RECIP_IEEE, 1, 0x66, 0x86, kTrans, kTrans, kThreePlus) \
  X(kRecipsqrtClamped, RECIPSQRT_CLAMPED, 1, 0x67, 0x87, kTrans, kTrans, kThreePlus) \
  X(kRecipsqrtFf, RECIPSQRT_FF, 1, 0x68, 0x88, kTrans, kTrans, kThreePlus) \
  X(kRecipsqrtIeee, RECIPSQRT_IEEE, 1, 0x69, 0x89, kTrans, kTrans, kThreePlus) \
  X(kSqrtIeee, SQRT_IEEE, 1, 0x6a, 0x8a, kTrans, kTrans, kThreePlus) \
  X(kSin, SIN, 1, 0x6e, 0x8d, kTrans, kTrans, kThreePlus) \
  X(kCos, COS, 1, 0x6f, 0x8e, kTrans, kTrans, kThreePlus) \
  X(kMulloInt, MULLO_INT, 2, 0x73, 0x8f, kTrans, kTrans, kFour) \
  X(kMulhiInt, MULHI_INT, 2, 0x74, 0x90, kTrans, kTrans, kFour) \
  X(kMulloUint, MULLO_UINT, 2, 0x75, 0x91, kTrans, kTrans, kFour) \
  X(kMulhiUint, MULHI_UINT, 2, 0x76, 0x92, kTrans, kTrans, kFour) \
  X(kRecipInt, RECIP_INT, 1, 0x77, 0x93, kTrans, kTrans, kAbsent) \
  X(kRecipUint, RECIP_UINT, 1, 0x78, 0x94, kTrans, kTrans, kAbsent) \
  X(kFltToInt, FLT_TO_INT, 1, 0x6b, 0x50, kTrans, kAny, kVector) \
  X(kFltToUint, FLT_TO_UINT, 1, 0x79, 0x9a, kTrans, kTrans, kVector) \
  X(kIntToFlt, INT_TO_FLT, 1, 0x6c, 0x9b, kTrans, kTrans, kVector) \
  X(kUintToFlt, UINT_TO_FLT, 1, 0x6d, 0x9c, kTrans, kTrans, kVector) \
  X(kMovaInt, MOVA_INT, 1, 0x18, 0xcc, kVector, kVector, kVector) \
  X(kBfrevInt, BFREV_INT, 1, 0, 0x51, kAbsent, kAny, kVector) \
  X(kAddcUint, ADDC_UINT, 2, 0, 0x52, kAbsent, kAny, kVector) \
  X(kSubbUint, SUBB_UINT, 2, 0, 0x53, kAbsent, kAny, kVector) \
  X(kBfmInt, BFM_INT, 2, 0, 0xa0, kAbsent, kVector, kVector) \
  X(kMulUint24, MUL_UINT24, 2, 0, 0xb5, kAbsent, kVector, kVector) \
  X(kMulhiUint24, MULHI_UINT24, 2, 0, 0xb2, kAbsent, kVector, kVector) \
  X(kMulInt24, MUL_INT24, 2, 0, 0x5b, kAbsent, kAbsent, kVector) \
  X(kMulhiInt24, MULHI_INT24, 2, 0, 0x5c, kAbsent, kAbsent, kVector) \
  X(kFlt32ToFlt16, FLT32_TO_FLT16, 1, 0, 0xa2, kAbsent, kVector, kVector) \
  X(kFlt16ToFlt32, FLT16_TO_FLT32, 1, 0, 0xa3, kAbsent, kVector, kVector) \
  X(kBcntInt, BCNT_INT, 1, 0, 0xaa, kAbsent, kVector, kVector) \
  X(kFfbhUint, FFBH_UINT, 1, 0, 0xab, kAbsent, kVector, kVector) \
  X(kFfblInt, FFBL_INT, 1, 0, 0xac, kAbsent, kVector, kVector) \
  X(kFfbhInt, FFBH_INT, 1, 0, 0xad, kAbsent, kVector, kVector) \
  X(kInterpXy, INTERP_XY, 2, 0, 0xd6, kAbsent, kFour, kFour) \
  X(kInterpZw, INTERP_ZW, 2, 0, 0xd7, kAbsent, kFour, kFour) \
  X(kInterpLoadP0, INTERP_LOAD_P0, 1, 0, 0xe0, kAbsent, kVector, kVector) \
  X(kMuladd, MULADD, 3, 0x10, 0x14, kAny, kAny, kVector) \
  X(kMuladdIeee, MULADD_IEEE, 3, 0x14, 0x18, kAny, kAny, kVector) \
  X(kCnde, CNDE, 3, 0x18, 0x19, kAny, kAny, kVector) \
  X(kCndgt, CNDGT, 3, 0x19, 0x1a, kAny, kAny, kVector) \
  X(kCndge, CNDGE, 3, 0x1a, 0x1b, kAny, kAny, kVector) \
  X(kCndeInt, CNDE_INT, 3, 0x1c, 0x1c, kAny, kAny, kVector) \
  X(kCndgtInt, CNDGT_INT, 3, 0x1d, 0x1d, kAny, kAny, kVector) \
  X(kCndgeInt, CNDGE_INT, 3, 0x1e, 0x1e, kAny, kAny, kVector) \
  X(kBfeUint, BFE_UINT, 3, 0, 0x04, kAbsent, kVector, kVector) \
  X(kBfeInt, BFE_INT, 3, 0, 0x05, kAbsent, kVector, kVector) \
  X(kBfiInt, BFI_INT, 3, 0, 0x06, kAbsent, kVector, kVector) \
  X(kBitAlignInt, BIT_ALIGN_INT, 3, 0, 0x0c, kAbsent, kVector, kVector) \
  X(kMuladdUint24, MULADD_UINT24, 3, 0, 0x10, kAbsent, kVector, kVector) \
  X(kFma, FMA, 3, 0, 0x07, kAbsent, kAbsent, kVector) \
  X(kMuladdInt24, MULADD_INT24, 3, 0, 0x08, kAbsent, kAbsent, kVector)

// Enumerator, mnemonic, CfForm, and the number on R700, Evergreen and Cayman (-1: absent).
#define WAVEDIFF_R600_CF_OPS(X) \
  X(kNop, NOP, kPlain, 0x00, 0x00, 0x00) \
  X(kTex, TEX, kFetchClause, 0x01, 0x01, 0x01) \
  X(kVtx, VTX, kFetchClause, 0x02, 0x02, -1) \
  X(kLoopStart, LOOP_START, kPlain, 0x04, 0x04, 0x04) \
  X(kLoopEnd, LOOP_END, kPlain, 0x05, 0x05, 0x05) \
  X(kLoopStartDx10, LOOP_START_DX10, kPlain, 0x06, 0x06, 0x06) \
  X(kLoopStartNoAl, LOOP_START_NO_AL, kPlain, 0x07, 0x07, 0x07) \
  X(kLoopContinue, LOOP_CONTINUE, kPlain, 0x08, 0x08, 0x08) \
  X(kLoopBreak, LOOP_BREAK, kPlain, 0x09, 0x09, 0x09) \
  X(kJump, JUMP, kPlain, 0x0a, 0x0a, 0x0a) \
  X(kPush, PUSH, kPlain, 0x0b, 0x0b, 0x0b) \
  X(kElse, ELSE, kPlain, 0x0d, 0x0d, 0x0d) \
  X(kPop, POP, kPlain, 0x0e, 0x0e, 0x0e) \
  X(kCall, CALL, kPlain, 0x12, 0x12, 0x12) \
  X(kCallFs, CALL_FS, kPlain, 0x13, 0x13, 0x13) \
  X(kReturn, RETURN, kPlain, 0x14, 0x14, 0x14) \
  X(kKill, KILL, kPlain, 0x18, 0x18, 0x18) \
  X(kEnd, CF_END, kPlain, -1, -1, 0x20) \
  X(kExport, EXPORT, kExport, 0x27, 0x53, 0x53) \
  X(kExportDone, EXPORT_DONE, kExport, 0x28, 0x54, 0x54) \
  X(kAlu, ALU, kAluClause, 0x8, 0x8, 0x8) \
  X(kAluPushBefore, ALU_PUSH_BEFORE, kAluClause, 0x9, 0x9, 0x9) \
  X(kAluPopAfter, ALU_POP_AFTER, kAluClause, 0xa, 0xa, 0xa) \
  X(kAluPop2After, ALU_POP2_AFTER, kAluClause, 0xb, 0xb, 0xb) \
  X(kAluExtended, ALU_EXTENDED, kAluPrefix, -1, 0xc, 0xc) \
  X(kAluContinue, ALU_CONTINUE, kAluClause, 0xd, 0xd, -1) \
  X(kAluBreak, ALU_BREAK, kAluClause, 0xe, 0xe, -1) \
  X(kAluElseAfter, ALU_ELSE_AFTER, kAluClause, 0xf, 0xf, 0xf)

// Enumerator, mnemonic, and the number on R700 and on the later chips (-1: absent).
#define WAVEDIFF_R600_FETCH_OPS(X) \
  X(kVfetch, VFETCH, 0x00, 0x00) \
  X(kSemfetch, SEMFETCH, 0x01, 0x01) \
  X(kLd, LD, 0x03, 0x03) \
  X(kGetTextureResinfo, GET_TEXTURE_RESINFO, 0x04, 0x04) \
  X(kGetLod, GET_LOD, 0x06, 0x06) \
  X(kGetGradientsH, GET_GRADIENTS_H, 0x07, 0x07) \
  X(kGetGradientsV, GET_GRADIENTS_V, 0x08, 0x08) \
  X(kSetGradientsH, SET_GRADIENTS_H, 0x0b, 0x0b) \
  X(kSetGradientsV, SET_GRADIENTS_V, 0x0c, 0x0c) \
  X(kSample, SAMPLE, 0x10, 0x10) \
  X(kSampleL, SAMPLE_L, 0x11, 0x11) \
  X(kSampleLb, SAMPLE_LB, 0x12, 0x12) \
  X(kSampleLz, SAMPLE_LZ, 0x13, 0x13) \
  X(kSampleG, SAMPLE_G, 0x14, 0x14) \
  X(kGather4, GATHER4, -1, 0x15) \
  X(kSampleC, SAMPLE_C, 0x18, 0x18) \
  X(kSampleCL, SAMPLE_C_L, 0x19, 0x19) \
  X(kSampleCLb, SAMPLE_C_LB, 0x1a, 0x1a) \
  X(kSampleCLz, SAMPLE_C_LZ, 0x1b, 0x1b) \
  X(kSampleCG, SAMPLE_C_G, 0x1c, 0x1c)
// clang-format on

namespace wavediff::isa::r600 {

#define WAVEDIFF_R600_ENUMERATOR(id, ...) id,
enum class AluOp : uint8_t { WAVEDIFF_R600_ALU_OPS(WAVEDIFF_R600_ENUMERATOR) };
enum class CfOp : uint8_t { WAVEDIFF_R600_CF_OPS(WAVEDIFF_R600_ENUMERATOR) };
enum class FetchOp : uint8_t { WAVEDIFF_R600_FETCH_OPS(WAVEDIFF_R600_ENUMERATOR) };
#undef WAVEDIFF_R600_ENUMERATOR

// How many enumerators each has.
extern const int kAluOpCount;
extern const int kCfOpCount;
extern const int kFetchOpCount;

// The slots of a bundle in which an opcode may stand.
enum class SlotClass : uint8_t {
  kAbsent,     // The chip lacks the opcode.
  kAny,        // x, y, z, w or t.
  kVector,     // One of x, y, z and w.
  kTrans,      // t only.
  kFour,       // All of x, y, z and w together.
  kThreePlus,  // x, y and z together, and w too if it is the destination.
};

// Which fields a control-flow instruction has.
enum class CfForm : uint8_t { kPlain, kFetchClause, kExport, kAluClause, kAluPrefix };

std::string_view Name(AluOp op);
std::string_view Name(CfOp op);
std::string_view Name(FetchOp op);

// An opcode with three sources has the OP3 form: it always writes, and has no abs and no omod.
int SourceCount(AluOp op);
SlotClass SlotsOf(AluOp op, const Chip& chip);
bool IsPredicateSet(AluOp op);
bool IsKill(AluOp op);
inline bool ComparesDepth(FetchOp op) { return Name(op).starts_with("SAMPLE_C"); }
CfForm FormOf(CfOp op);
constexpr bool IsVertexFetch(FetchOp op) {
  return op == FetchOp::kVfetch || op == FetchOp::kSemfetch;
}

// Empty if the chip lacks the opcode.
std::optional<uint32_t> Number(AluOp op, const Chip& chip);
std::optional<uint32_t> Number(CfOp op, const Chip& chip);
std::optional<uint32_t> Number(FetchOp op, const Chip& chip);

// Empty if the tables have no such opcode for the chip.
std::optional<AluOp> AluOpNumbered(uint32_t number, bool op3, const Chip& chip);
std::optional<CfOp> CfOpNumbered(uint32_t number, bool alu_clause, const Chip& chip);
std::optional<FetchOp> FetchOpNumbered(uint32_t number, const Chip& chip);

// The tables leave out opcodes that no shader of ours needs, but past this one the chip has none.
uint32_t HighestOp2Number(const Chip& chip);

}  // namespace wavediff::isa::r600

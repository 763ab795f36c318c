// One GCN or RDNA instruction, field by field.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "isa/chip.h"
#include "isa/gcn/opcodes.h"

namespace wavediff::isa::gcn {

// Scalar registers by their operand number, so the special ones are among them. The numbers of m0
// and null are the same here for every chip, whatever its encoding has.
enum class Sgpr : uint8_t {
  kVcc = 106,
  kVccHi = 107,
  kTtmp0 = 108,  // Of 16, on the chips with null.
  kM0 = 124,
  kExec = 126,
  kExecHi = 127,
  kSharedBase = 235,  // From here on they can only be read. These four are 64 bits wide.
  kSharedLimit = 236,
  kPrivateBase = 237,
  kPrivateLimit = 238,
  kVccz = 251,
  kExecz = 252,
  kScc = 253,
  kNull = 254,  // Of any width. It reads as 0, and drops what is written.
};
enum class Vgpr : uint8_t {};
// As an operand, AGPR n is the VGPR of this number plus n.
inline constexpr uint32_t kFirstAgpr = 256;

enum class OperandKind : uint8_t { kNone, kSgpr, kVgpr, kInline, kLiteral };

// The part of a register that SDWA reads or writes.
enum class Select : uint8_t { kByte0, kByte1, kByte2, kByte3, kWord0, kWord1, kDword };

// A register is named by its first number; the opcode says how many follow.
struct Operand {
  OperandKind kind = OperandKind::kNone;
  bool abs = false;
  bool neg = false;
  bool sext = false;  // SDWA only.
  // The register's number, or the constant as a 32-bit operand sees it. As a 64-bit operand an
  // inline integer is sign-extended and a literal is zero-extended, or is the high word of a
  // double.
  uint32_t value = 0;

  constexpr Operand() = default;
  // Implicit, so that a register can be written where an operand is wanted.
  constexpr Operand(Sgpr reg) : kind(OperandKind::kSgpr), value(static_cast<uint32_t>(reg)) {}
  constexpr Operand(Vgpr reg) : kind(OperandKind::kVgpr), value(static_cast<uint32_t>(reg)) {}
  constexpr Operand(OperandKind of_kind, uint32_t bits) : kind(of_kind), value(bits) {}

  constexpr bool IsNone() const { return kind == OperandKind::kNone; }
  constexpr bool IsSgpr() const { return kind == OperandKind::kSgpr; }
  constexpr bool IsVgpr() const { return kind == OperandKind::kVgpr; }
  constexpr bool IsLiteral() const { return kind == OperandKind::kLiteral; }
  constexpr bool IsConstant() const { return kind == OperandKind::kInline || IsLiteral(); }
  constexpr bool Is(Sgpr reg) const { return IsSgpr() && value == static_cast<uint32_t>(reg); }
  bool operator==(const Operand&) const = default;
};

constexpr Operand S(uint32_t number) { return {OperandKind::kSgpr, number}; }
constexpr Operand V(uint32_t number) { return {OperandKind::kVgpr, number}; }
constexpr Operand Literal(uint32_t bits) { return {OperandKind::kLiteral, bits}; }

bool IsInlineConstant(const Chip& chip, uint32_t bits);
// An inline constant if the chip has one for these bits, and else a literal.
Operand Constant(const Chip& chip, uint32_t bits);

// The encoding of a kValu or kVintrp instruction. kNative is the four-byte one if the opcode has
// one on the chip, and else VOP3. Other formats are always kNative, but that kVop3p may be kDpp.
// kDual is VOPD: the instruction is its X half, and Instruction::second its Y half.
enum class Form : uint8_t { kNative, kVop3, kSdwa, kDpp, kDual };

enum class OutputModifier : uint8_t { kNone, kTimes2, kTimes4, kHalf };

// What SDWA does with the bits of the destination that it does not select.
enum class Unused : uint8_t { kPad, kSignExtend, kPreserve };

struct Sdwa {
  Select dst = Select::kDword;
  Unused unused = Unused::kPad;
  std::array<Select, 2> src = {Select::kDword, Select::kDword};
  bool operator==(const Sdwa&) const = default;
};

// Values of Dpp::control. The first three take a distance of 1 to 15 added to them.
inline constexpr uint16_t kDppRowShl = 0x100;
inline constexpr uint16_t kDppRowShr = 0x110;
inline constexpr uint16_t kDppRowRor = 0x120;
inline constexpr uint16_t kDppWaveShl = 0x130;
inline constexpr uint16_t kDppWaveRol = 0x134;
inline constexpr uint16_t kDppWaveShr = 0x138;
inline constexpr uint16_t kDppWaveRor = 0x13c;
inline constexpr uint16_t kDppRowMirror = 0x140;
inline constexpr uint16_t kDppRowHalfMirror = 0x141;
inline constexpr uint16_t kDppRowBcast15 = 0x142;
inline constexpr uint16_t kDppRowBcast31 = 0x143;
inline constexpr uint16_t kDppRowShare = 0x150;  // These two take 0 to 15.
inline constexpr uint16_t kDppRowXmask = 0x160;
// DPP8, which has no masks and no bound_ctrl: a source lane that is off gives 0.
inline constexpr uint16_t kDppEight = 0x200;

// A DPP control, and with kSwizzleQuadMode the offset of ds_swizzle_b32.
constexpr uint16_t QuadPermutation(int a, int b, int c, int d) {
  return static_cast<uint16_t>(a | b << 2 | c << 4 | d << 6);
}
inline constexpr uint16_t kSwizzleQuadMode = 0x8000;
// Its other mode works within each 32 lanes, where lane n reads ((n & keep) | set) ^ flip.
inline constexpr uint32_t kSwizzleLanes = 32;
constexpr uint16_t BitSwizzle(uint32_t keep, uint32_t set, uint32_t flip) {
  return keep % kSwizzleLanes | set << 5 | flip << 10;
}

struct Dpp {
  uint16_t control = QuadPermutation(0, 1, 2, 3);
  uint8_t row_mask = 0xf;
  uint8_t bank_mask = 0xf;
  bool bound_ctrl = false;
  bool fetch_inactive = false;
  bool in_vop3 = false;      // The opcode has a four-byte encoding, but this is on its VOP3.
  uint32_t eight_lanes = 0;  // With kDppEight: three bits for each lane of eight.
  bool operator==(const Dpp&) const = default;
};

// Which halves 16-bit instructions use. Bit n is for source n; bit 3 of op_sel is for the
// destination. Only kVop3p has the last two. With true16 the four-byte encodings have op_sel too,
// for 16-bit VGPRs, which must then be below v128.
struct Halves {
  uint8_t op_sel = 0;
  uint8_t op_sel_hi = 0;
  uint8_t neg_hi = 0;  // For v_mad_mix it means abs.
  bool operator==(const Halves&) const = default;
};

// The op_sel of v_permlane16_b32 and v_permlanex16_b32.
inline constexpr uint8_t kPermlaneFetchInactive = 1;
inline constexpr uint8_t kPermlaneBoundCtrl = 2;

struct SecondHalf {
  Opcode opcode = Opcode::v_nop;
  Operand dst;
  std::array<Operand, 3> src = {};
  bool operator==(const SecondHalf&) const = default;
};

enum class Scope : uint8_t { kCu, kShaderEngine, kDevice, kSystem };

enum class Dim : uint8_t { k1D, k2D, k3D, kCube, k1DArray, k2DArray, k2DMsaa, k2DMsaaArray };

struct DimInfo {
  int axes = 2;
  bool has_layer = false;  // Or a face.
  bool has_sample = false;
  constexpr int coordinates() const { return axes + has_layer + has_sample; }
};
constexpr DimInfo Info(Dim dim) {
  constexpr DimInfo kDims[] = {
      {1}, {2}, {3}, {2, true}, {1, true}, {2, true}, {2, false, true}, {2, true, true}};
  return kDims[static_cast<int>(dim)];
}

// Export targets. Colours, positions and parameters add their index.
inline constexpr uint8_t kTargetColor = 0;
inline constexpr uint8_t kTargetDepth = 8;
inline constexpr uint8_t kTargetNull = 9;
inline constexpr uint8_t kTargetPosition = 12;
inline constexpr uint8_t kTargetPrimitive = 20;
inline constexpr uint8_t kTargetParameter = 32;

// The `immediate` of v_interp_mov_f32.
inline constexpr int32_t kInterpP10 = 0;
inline constexpr int32_t kInterpP20 = 1;
inline constexpr int32_t kInterpP0 = 2;

// Where the slots of Instruction::src are used for memory instructions.
inline constexpr int kAddressSlot = 0;
inline constexpr int kResourceSlot = 1;
inline constexpr int kSamplerSlot = 2;
inline constexpr int kScalarOffsetSlot = 2;
inline constexpr int kDataSlot = 3;

// Operands by format; those that an instruction does not use are kNone.
//
//   SOP1, SOP2, SOPC  dst, src[0], src[1]
//   SOPK    dst, immediate. s_cmpk and s_setreg_b32 have their register in src[0], and
//           s_setreg_imm32_b32 has a Literal there. s_waitcnt_vscnt has Sgpr::kNull there.
//   SOPP    immediate. A branch counts dwords from the instruction after it.
//   SMEM    dst, src[0] base or descriptor, src[1] SGPR offset or kNone, immediate in the chip's
//           own units (dwords or bytes). Both offsets at once need smem_sgpr_plus_immediate.
//   VALU    dst (a lane mask for a compare), carry, src[0..2]. The masks are always spelled out:
//           src[2] of v_cndmask_b32 and v_addc_co_u32, carry, and a compare's dst; outside VOP3
//           they must be Sgpr::kVcc. v_madak and v_madmk compute src[0] * src[1] + src[2] with a
//           Literal in src[2] or src[1]. v_mac has no src[2]. v_writelane: value, then lane.
//           The same goes for v_fmaak, v_fmamk and v_fmac, and their scalar twins. Where v_cmpx
//           writes only exec, its dst is Sgpr::kExec.
//   VINTERP dst, src[0..2], wait_exp.
//   LDSDIR  dst, attribute, channel, wait_vdst, waits_for_vm_vsrc.
//   VINTRP  dst, src[0] i or j, attribute, channel. v_interp_mov_f32 has `immediate` for src[0].
//   DS      dst, src[0] address (or the value that ds_swizzle moves), src[1] and src[2] data,
//           immediate (with two offsets: offset0 | offset1 << 8).
//   MUBUF, MTBUF  dst, src[0] address (kNone without offen, idxen or addr64), src[1] descriptor,
//           src[2] scalar offset, src[3] data, immediate. An atomic with glc has dst = src[3].
//   MIMG    dst, src[0] first address, src[1] image, src[2] sampler, src[3] data, mask (dmask);
//           da or dim; with nsa, more_addresses.
//   FLAT, GLOBAL, SCRATCH  dst, src[0] address (scratch may have kNone), src[1] scalar base or
//           kNone, src[3] data, immediate.
//   EXP     src[0..3] (kNone where disabled; only the first two if compressed), target, mask.
struct Instruction {
  Opcode opcode = Opcode::s_nop;
  Form form = Form::kNative;
  Operand dst;
  std::array<Operand, 4> src = {};
  Operand carry;
  int32_t immediate = 0;

  bool clamp = false;
  OutputModifier omod = OutputModifier::kNone;
  Sdwa sdwa;
  Dpp dpp;
  Halves halves;
  SecondHalf second;

  uint8_t attribute = 0;
  uint8_t channel = 0;
  uint8_t wait_exp = 7;  // As they are, these three wait for nothing.
  uint8_t wait_vdst = 15;
  bool waits_for_vm_vsrc = false;  // Only on a chip with scopes.

  bool offen = false;
  bool idxen = false;
  bool addr64 = false;
  bool glc = false;  // With scopes only an atomic has it, and it means just that it returns.
  bool slc = false;
  bool dlc = false;
  bool scc = false;
  Scope scope = Scope::kCu;
  uint8_t hint = 0;  // `th`, without the bit that is an atomic's glc.
  bool gds = false;
  uint8_t data_format = 0;  // These two are for MTBUF. RDNA has its one format in the first.
  uint8_t number_format = 0;

  uint8_t mask = 0;
  bool da = false;
  bool a16 = false;  // Addresses other than the offset and the compare value have 16 bits.
  bool d16 = false;  // The channels of the data have 16 bits, and come two to a register.
  bool unorm = false;
  Dim dim = Dim::k2D;
  // The addresses are not one range: these are the VGPRs of all but the first, and then zeros.
  // Those that share a chip's last address field must be consecutive.
  bool nsa = false;
  std::array<uint8_t, 12> more_addresses = {};

  uint8_t target = 0;
  bool compressed = false;
  bool done = false;
  bool valid_mask = false;

  bool operator==(const Instruction&) const = default;
};

// The Y half of a VOPD as an instruction of its own, and a VOPD made of two.
Instruction SecondHalfOf(const Instruction& dual);
Instruction MakeDual(Instruction first, const Instruction& second);

// The dwords of an image address. Without `dim` the encoding does not say, so this gives those of a
// 2D image, or with `da` of a cube or array.
int ImageAddressCount(const Chip& chip, const Instruction& instruction);
constexpr uint32_t ImageAddressVgpr(const Instruction& instruction, int dword) {
  return instruction.nsa && dword > 0 ? instruction.more_addresses[dword - 1]
                                      : instruction.src[kAddressSlot].value + dword;
}

// How many registers an operand covers; 0 for one that is kNone, and 1 for the address with nsa.
int DstRegisterCount(Target target, const Instruction& instruction);
int SrcRegisterCount(Target target, const Instruction& instruction, int slot);

// The count that a wait has in the field, and the reverse. A count too large becomes the largest.
constexpr int WaitCount(const WaitField& field, int32_t immediate) {
  const int low = immediate >> field.bit & ((1 << field.width) - 1);
  return (low | immediate >> field.high_bit << field.width) & field.most();
}
constexpr int32_t WaitBits(const WaitField& field, int count) {
  count = std::min(count, field.most());
  return (count & ((1 << field.width) - 1)) << field.bit | count >> field.width << field.high_bit;
}

// The fields of s_waitcnt_depctr. Its immediate is kNoDependency with those cleared that it waits
// for.
inline constexpr int32_t kVaVdst = 0xf000;
inline constexpr int32_t kVaSdst = 0x0e00;
inline constexpr int32_t kVmVsrc = 0x001c;
inline constexpr int32_t kVaVcc = 0x0002;
inline constexpr int32_t kSaSdst = 0x0001;
inline constexpr int32_t kNoDependency = 0xffff;

// The `immediate` of s_sendmsg.
inline constexpr int32_t kMessageFreeVgprs = 3;
inline constexpr int32_t kMessageAllocate = 9;

// The source of s_barrier_signal, and the `immediate` of s_barrier_wait.
inline constexpr int32_t kWorkgroupBarrier = -1;

// The `immediate` of s_getreg and s_setreg.
inline constexpr int kModeRegister = 1;
inline constexpr int kFlatScratchRegister = 20;  // The low half; the high one is the next.
constexpr int32_t HardwareRegister(int id, int first_bit, int bit_count) {
  return id | first_bit << 6 | (bit_count - 1) << 11;
}

}  // namespace wavediff::isa::gcn

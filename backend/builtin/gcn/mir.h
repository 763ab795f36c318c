// The machine IR: one flat list of GCN instructions and a few pseudo instructions.
//
// It passes through three forms. Structured code has markers for ifs and loops. Branching code has
// labels, branches and explicit exec masks. Allocated code also has only physical registers.
// Registers are not in SSA form: a phi is a register that each incoming edge copies to.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "backend/common/faults.h"
#include "isa/chip.h"
#include "isa/gcn/opcodes.h"
#include "isa/program.h"

namespace wavediff::backend::gcn {

using isa::gcn::Opcode;

enum class File : uint8_t { kNone, kConstant, kSgpr, kVgpr };

// A virtual register of n dwords takes n consecutive slots, and an operand may name any run of
// them. Lane masks, which is what every bool becomes, take an SGPR for each 32 lanes. At any wave
// size, exec and VCC are named as pairs and masks have the 64-bit opcodes, until they are encoded.
struct Operand {
  uint32_t id = 0;  // A constant's bits, a physical register's number, or the first slot.
  File file = File::kNone;
  uint8_t size = 0;  // In dwords.
  bool physical : 1 = false;
  bool neg : 1 = false;
  bool abs : 1 = false;

  constexpr bool IsNone() const { return file == File::kNone; }
  constexpr bool IsConstant() const { return file == File::kConstant; }
  constexpr bool IsSgpr() const { return file == File::kSgpr; }
  constexpr bool IsVgpr() const { return file == File::kVgpr; }
  constexpr bool IsVirtual() const { return file >= File::kSgpr && !physical; }
  constexpr bool HasModifiers() const { return neg || abs; }
  // Whether the two are the same constant or begin at the same register, modifiers aside.
  constexpr bool Is(Operand other) const {
    return id == other.id && file == other.file && physical == other.physical;
  }
  constexpr bool Overlaps(Operand other) const {
    return file >= File::kSgpr && file == other.file && physical == other.physical &&
           id < other.id + other.size && other.id < id + size;
  }
  constexpr Operand Part(uint32_t first, uint8_t dwords = 1) const {
    return {.id = id + first, .file = file, .size = dwords, .physical = physical};
  }
  constexpr Operand Bare() const { return Part(0, size); }
};

constexpr Operand Constant(uint32_t bits) {
  return {.id = bits, .file = File::kConstant, .size = 1};
}
constexpr Operand Physical(File file, uint32_t number, uint8_t size = 1) {
  return {.id = number, .file = file, .size = size, .physical = true};
}

inline constexpr Operand kVcc = Physical(File::kSgpr, 106, 2);
inline constexpr Operand kM0 = Physical(File::kSgpr, 124);
inline constexpr Operand kExec = Physical(File::kSgpr, 126, 2);
inline constexpr Operand kNoLanes = Constant(0);
inline constexpr Operand kAllLanes = Constant(~0U);  // An inline constant, so sign-extended.
// The first user data of a shader that reaches scratch memory as a buffer.
inline constexpr Operand kScratchDescriptor = Physical(File::kSgpr, 0, 4);
// The largest offset that a buffer instruction holds.
inline constexpr uint32_t kMaxBufferOffset = 4095;

// What runs an instruction. The rest, from kCopy on, are pseudo instructions.
enum class Kind : uint8_t {
  kSalu,
  kValu,  // Interpolation too.
  kSmem,
  kVmem,
  kLds,
  kParameter,  // A parameter load. It writes whole quads, whichever of their lanes are on.
  kExport,
  kBranch,   // To the label in `immediate`. Until allocated, one on vccz has its mask in src[0].
  kControl,  // Padding, waits, barriers, messages and s_endpgm.
  kCopy,     // A move that the allocator tries to remove.
  kFence,    // Waits for the memory that the ir::FenceBits in `immediate` name.
  // Structured code only.
  kIfLanes,  // The lanes of src[0] take the first arm, and the others the second.
  kIfScc,
  kIfAny,  // The whole wave takes the first arm if src[0] is not 0.
  kElse,
  kEndIf,
  kLoop,
  kBreak,  // Directly before a kEndIf.
  kEndLoop,
  kWaterfall,     // Loops until every lane has had its turn.
  kEndWaterfall,  // src[0] holds the lanes that were left before this turn.
  kIfAnyActive,   // Up to its kEndIf, code that must not run with an empty exec mask.
  kDiscard,       // The lanes of src[0], as for kDemote.
  kDemote,
  kExit,  // Where a wave goes on once it has no live lane.
  // Branching code only.
  kLabel,     // Number `immediate`.
  kLaneJump,  // The active lanes next run at label `immediate`, though the wave falls through.
};

enum Flag : uint32_t {
  // Fields of the encoding.
  kClamp = 1 << 0,
  kDpp = 1 << 1,  // With its control in `immediate` and its row mask in `mask`.
  kBoundControl = 1 << 2,
  kOffsetInVgpr = 1 << 3,
  kIndexInVgpr = 1 << 4,
  kGlc = 1 << 5,
  kDone = 1 << 7,
  kValidMask = 1 << 8,
  // What an instruction asks of the exec mask. With none of these, any mask will do that has the
  // lanes which use its result.
  kNeedsQuads = 1 << 9,       // It reads its quad neighbours.
  kSoftQuads = 1 << 10,       // Whole quads if something later needs them, and else exact.
  kExact = 1 << 11,           // Helpers must be off.
  kNoStrayHelpers = 1 << 12,  // Helpers may be on only if they have computed its operands.
  kWholeWave = 1 << 13,       // Inside a sequence that manages exec itself.
  kRunsInQuads = 1 << 14,     // The verdict, on markers and kills.
  kPhiCopy = 1 << 15,
  // Data flow.
  kReadsDst = 1 << 16,
  kReadsScc = 1 << 17,
  kWritesScc = 1 << 18,
  kWritesExec = 1 << 19,
  kClobbersVcc = 1 << 20,
  kSideEffect = 1 << 21,
  // Control flow.
  kNegated = 1 << 22,       // An if whose first arm is for a false condition.
  kDivergent = 1 << 23,     // A loop that lanes leave at different times.
  kWaveOnly = 1 << 24,      // A branch that no lane follows, since it is taken with exec empty.
  kOptionalSkip = 1 << 25,  // A branch that only saves time.
  kParksLanes = 1 << 26,    // The write and the one read of the lanes that sit out a break.
  kOtherLanes = 1 << 27,    // A write of exec that keeps none of the lanes that were on.
  // More of the encoding.
  kFetchInactive = 1 << 28,
  kCoherent = 1 << 29,        // It must pass the caches that other waves do not share.
  kPaired = 1 << 30,          // It and the next instruction are the halves of one VOPD.
  kAwaitsSources = 1U << 31,  // A parameter load that waits until memory has read its VGPRs.
};

// Operands are in the slots that isa/gcn/instruction.h gives them. A carry-out always goes to VCC.
// The address of an image that is only read may go on in the data slot.
// `immediate` is the wait_vdst of a parameter load,
// and the wait_exp of an interpolation from one.
struct Instruction {
  Kind kind = Kind::kControl;
  uint8_t mask = 0;  // The channels of an image instruction or export, or of an interpolation.
  Opcode opcode = Opcode::s_nop;
  uint32_t flags = 0;
  Operand dst;
  std::array<Operand, 4> src = {};
  int32_t immediate = 0;
  uint32_t line = 0;
  uint32_t probe = 0;  // From 1, in Function::probes.
  uint16_t array = 0;  // From 1, the private array that it loads from or stores to.
  uint8_t target = 0;  // Of an export; the attribute of an interpolation; the Dim of an image.

  constexpr bool Has(uint32_t any_of) const { return (flags & any_of) != 0; }
  constexpr bool Is(Opcode other) const { return kind < Kind::kCopy && opcode == other; }
  constexpr bool IsMarker() const { return kind >= Kind::kIfLanes && kind <= Kind::kExit; }
  constexpr bool Opens() const {
    return (kind >= Kind::kIfLanes && kind <= Kind::kIfAny) || kind == Kind::kLoop ||
           kind == Kind::kWaterfall || kind == Kind::kIfAnyActive;
  }
  constexpr bool Closes() const {
    return kind == Kind::kEndIf || kind == Kind::kEndLoop || kind == Kind::kEndWaterfall;
  }
  constexpr bool Reads(Operand reg) const {
    return src[0].Overlaps(reg) || src[1].Overlaps(reg) || src[2].Overlaps(reg) ||
           src[3].Overlaps(reg);
  }
  constexpr bool Writes(Operand reg) const {
    return dst.Overlaps(reg) || (Has(kClobbersVcc) && kVcc.Overlaps(reg));
  }
  constexpr Instruction& With(uint32_t more_flags) {
    flags |= more_flags;
    return *this;
  }
};

// These work out the kind and the data-flow flags.
Instruction Make(Opcode opcode, Operand dst = {}, Operand a = {}, Operand b = {}, Operand c = {});
Instruction Make(Kind pseudo, Operand dst = {}, Operand source = {});
Instruction MakeBranch(Opcode opcode, uint32_t label, uint32_t flags = 0);
Instruction MakeLabel(uint32_t label);
// What a fragment shader with nothing to write ends with.
Instruction MakeNullExport(const isa::Chip& chip);
// Of one dword: a store if there is data. Either offset may be none.
Instruction MakeScratchAccess(const isa::Chip& chip, Operand dst, Operand data,
                              Operand vector_offset, Operand scalar_offset, uint32_t bytes);

bool IsScratchAccess(const Instruction& instruction);
inline bool InterpolatesFromVgprs(const Instruction& instruction) {
  return instruction.Is(Opcode::v_interp_p10_f32) || instruction.Is(Opcode::v_interp_p2_f32_inreg);
}

struct Slot {
  uint32_t first = 0;  // These describe the register that the slot is a part of.
  File file = File::kNone;
  uint8_t size = 0;
  // From 1, which of the VGPRs it gets that are set aside for code that writes inactive lanes.
  uint8_t whole_wave = 0;
  bool pinned = false;  // Inactive lanes of it are read, so it cannot be spilled.
};

inline constexpr uint8_t kWholeWaveVgprs = 3;

// How a part ends, and so where a wave without live lanes goes.
enum class Ending : uint8_t { kProgram, kIntoMain, kIntoEpilog };

struct Function {
  const isa::Chip* chip = nullptr;
  int wave_size = 0;
  Faults faults;
  Ending ending = Ending::kProgram;
  bool follows_a_part = false;
  std::vector<Instruction> code;
  std::vector<Slot> slots;
  std::vector<isa::Probe> probes;
  uint32_t label_count = 0;
  uint32_t array_count = 0;

  Operand live;     // The lanes that are not helpers; none if nothing asks.
  Operand running;  // The lanes not discarded; only if one can be while helpers are on.

  uint32_t reserved_sgprs = 0;  // From s0, those that keep their launch values throughout.
  // None if the launch has no scratch. Where the chip needs no offset, it is just a spare SGPR.
  Operand scratch_wave_offset;
  uint32_t scratch_bytes = 0;  // For each lane.
  uint32_t sgprs_used = 0;
  uint32_t vgprs_used = 0;

  Operand NewRegister(File file, uint8_t size = 1);
  isa::Target target() const { return {chip, wave_size}; }
  Operand NewMask() { return NewRegister(File::kSgpr, target().mask_registers()); }
  Operand NewWholeWaveVgpr(uint8_t number);
  uint32_t NewLabel() { return label_count++; }
};

// The multiple at which a run of registers must begin.
constexpr uint32_t Alignment(File file, uint32_t size) {
  if (file == File::kVgpr || size == 1) return 1;
  return size == 2 ? 2 : 4;
}

bool IsLiteral(const isa::Chip& chip, Operand operand);
// Whether one vector instruction can read all these.
bool FitOnConstantBus(const isa::Chip& chip, std::span<const Operand> sources);

}  // namespace wavediff::backend::gcn

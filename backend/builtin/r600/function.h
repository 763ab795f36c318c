// A shader as R600 instructions on scalar temps, before they are packed into bundles.
//
// There are no vector values. An instruction that spans four slots names each scalar operand
// where it lives. Only a fetch or an export needs its words in one register, and says so by putting
// their temps in a Group.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "isa/program.h"
#include "isa/r600/instructions.h"
#include "isa/setup.h"

namespace wavediff::backend::r600 {

namespace hw = isa::r600;
using hw::AluOp;
using hw::kChannels;

// One channel of a register that is yet to be chosen: an index into Function::temps.
using Temp = uint32_t;
inline constexpr Temp kNoTemp = 0;

using GroupId = uint32_t;
inline constexpr GroupId kNoGroup = 0;

inline constexpr uint8_t kAnyChannel = 0xff;
// The last four registers are left to the driver, as clause temporaries.
inline constexpr uint32_t kUsableGprs = hw::kGprCount - 4;

inline constexpr uint32_t kFloatOne = 0x3f800000;
inline constexpr uint32_t kFloatHalf = 0x3f000000;
inline constexpr uint32_t kSignBit = 0x80000000;
inline constexpr uint32_t kTrue = ~uint32_t{0};

struct TempInfo {
  GroupId group = kNoGroup;
  uint8_t channel = kAnyChannel;
  uint8_t preferred_channel = kAnyChannel;
  uint8_t gpr = 0;
  bool is_variable = false;  // It may be written more than once; its channel is set from the start.
  // An array is a variable that takes its channel in this many consecutive registers.
  uint8_t array_length = 0;
};

// Temps that share a register, each in a channel of its own.
struct Group {
  std::array<Temp, kChannels> members = {};  // By channel: those that have one so far.
  uint8_t size = 0;                          // With those that have none.
  std::optional<uint8_t> input_gpr;          // Where the chip delivers it.
};

struct Operand {
  enum class Kind : uint8_t {
    kNone,
    kTemp,
    kImmediate,  // `value` is its bits: an inline constant or a literal.
    kUniform,    // `channel` of a vector in the constant cache; see Uniform.
    kParameter,  // `channel` of interpolation parameter `value`.
    kPrevious,   // What slot `channel` of the bundle before computed: PV or PS.
  };

  static constexpr Operand Of(Temp temp) { return {.kind = Kind::kTemp, .value = temp}; }
  static constexpr Operand Immediate(uint32_t bits) {
    return {.kind = Kind::kImmediate, .value = bits};
  }
  static constexpr Operand Uniform(uint32_t bank, uint32_t word) {
    return {.kind = Kind::kUniform,
            .channel = static_cast<uint8_t>(word % kChannels),
            .value = bank << 16 | word / kChannels};
  }
  static constexpr Operand Parameter(uint32_t location, uint8_t channel) {
    return {.kind = Kind::kParameter, .channel = channel, .value = location};
  }

  bool IsTemp() const { return kind == Kind::kTemp; }
  bool IsImmediate(uint32_t bits) const { return kind == Kind::kImmediate && value == bits; }
  bool HasModifiers() const { return neg || abs; }
  Temp temp() const { return IsTemp() ? value : kNoTemp; }
  uint32_t bank() const { return value >> 16; }
  uint32_t vector() const { return value & 0xffff; }
  Operand operator-() const {
    Operand negated = *this;
    negated.neg = !neg;
    return negated;
  }
  bool operator==(const Operand&) const = default;

  Kind kind = Kind::kNone;
  uint8_t channel = 0;
  uint8_t element = 0;        // Of an array.
  bool relative : 1 = false;  // The address register is added to `element`.
  bool neg : 1 = false;
  bool abs : 1 = false;
  uint32_t value = 0;
};

// The source select of an immediate that takes no literal.
constexpr std::optional<uint16_t> InlineSelect(uint32_t bits) {
  switch (bits) {
    case 0: return hw::kSelZero;
    case 1: return hw::kSelIntOne;
    case kTrue: return hw::kSelIntMinusOne;
    case kFloatOne: return hw::kSelOne;
    case kFloatHalf: return hw::kSelHalf;
    default: return std::nullopt;
  }
}

// What one bundle may read besides registers: four literals, and two halves (xy or zw) of vectors
// in the constant cache.
class ConstantBudget {
 public:
  // False, and nothing changes, if there is no room for the operand.
  bool Take(const Operand& operand) {
    if (operand.kind == Operand::Kind::kUniform) {
      return Insert(halves_, half_count_, operand.value * 2 + operand.channel / 2);
    }
    if (operand.kind != Operand::Kind::kImmediate || InlineSelect(operand.value)) return true;
    return Insert(literals_, literal_count_, operand.value);
  }
  // The room that the literals take in a clause.
  uint32_t LiteralUnits() const { return (literal_count_ + 1) / 2; }

 private:
  static bool Insert(std::span<uint32_t> keys, uint8_t& count, uint32_t key) {
    for (int i = 0; i < count; ++i) {
      if (keys[i] == key) return true;
    }
    if (count == keys.size()) return false;
    keys[count++] = key;
    return true;
  }

  std::array<uint32_t, hw::kMaxLiterals> literals_ = {};
  std::array<uint32_t, 2> halves_ = {};
  uint8_t literal_count_ = 0;
  uint8_t half_count_ = 0;
};

enum class Form : uint8_t {
  kScalar,        // results[0], if any, from up to three sources. Cayman may replicate it.
  kReduction,     // DOT4. Slot n reads sources 2n and 2n + 1; the sum goes to results[0].
  kVector,        // CUBE and INTERP. Slot n reads likewise, and writes results[n] in channel n.
  kExchange,      // Moves from sources[n] to results[n] that all read before any writes.
  kLoadElement,   // results[0] = sources[0][element + sources[1]]; sources[1] may be absent.
  kStoreElement,  // results[0][element + sources[1]] = sources[0]; likewise.
  kCopy,          // A move to a variable. Copies that follow each other happen at once.
  kFetch,         // Four coordinates, then perhaps two x and two y gradients, to four results.
  kMarker,        // Control flow.
};

// kIf follows the predicate instruction that decides it.
enum class Marker : uint8_t { kIf, kElse, kEndIf, kLoop, kBreak, kEndLoop };

inline constexpr int kMaxSources = 2 * kChannels;

struct Instruction {
  std::span<Operand> Sources() { return {sources.data(), source_count}; }
  std::span<const Operand> Sources() const { return {sources.data(), source_count}; }
  // It changes which lanes are active or valid, so it comes last in its clause.
  bool EndsClause() const { return hw::IsPredicateSet(op) || hw::IsKill(op); }

  Form form = Form::kScalar;
  AluOp op = AluOp::kNop;
  Marker marker = Marker::kIf;
  uint8_t source_count = 0;
  uint8_t element = 0;
  bool clamp = false;
  hw::OutputModifier omod = hw::OutputModifier::kNone;
  uint32_t fetch = 0;  // In Function::fetches.
  uint32_t line = 0;
  std::array<Temp, kChannels> results = {};
  std::array<Operand, kMaxSources> sources = {};
};

struct Fetch {
  // All but the registers and source selects. dst_select[n] is what results[n] gets.
  hw::FetchInstruction fields;
  bool reads_quad = false;       // It takes derivatives of its coordinates.
  bool is_helper_query = false;  // It exists to write the valid lanes alone.
  bool valid_pixels_only = false;
  std::array<std::optional<isa::Probe>, kChannels> probes;  // A derivative's go with its results.
};

struct Export {
  hw::ExportType type = hw::ExportType::kPixel;
  uint16_t base = 0;
  uint32_t line = 0;
  std::array<Operand, kChannels> words = {};
};

struct Function {
  isa::HardwareStage stage = isa::HardwareStage::kPixel;
  std::vector<Instruction> code;
  std::vector<Fetch> fetches;
  std::vector<Export> exports;  // They follow the code.
  std::vector<TempInfo> temps = {TempInfo{}};
  std::vector<Group> groups = {Group{}};
  std::vector<Temp> inputs;  // Those that hold a value at the start.
  isa::R600Setup setup;

  Temp NewTemp(TempInfo info = {}) {
    temps.push_back(info);
    return static_cast<Temp>(temps.size() - 1);
  }
};

}  // namespace wavediff::backend::r600

// A shader in the order of execution: bundles, fetches and control flow, still on temps.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "backend/builtin/r600/function.h"
#include "shader/lanes.h"

namespace wavediff::backend::r600 {

// One ALU instruction of the chip.
struct Slot {
  std::span<Operand> Sources() { return {sources.data(), source_count}; }
  std::span<const Operand> Sources() const { return {sources.data(), source_count}; }

  AluOp op = AluOp::kNop;
  uint8_t source_count = 0;
  uint8_t channel = 0;  // Of the result.
  uint8_t element = 0;  // This and the next are for a result in an array.
  bool relative = false;
  bool clamp = false;
  hw::OutputModifier omod = hw::OutputModifier::kNone;
  uint8_t bank_swizzle = 0;
  Temp result = kNoTemp;  // kNoTemp if it writes no register.
  uint32_t line = 0;
  std::array<Operand, 3> sources = {};
};

// `for (int bit : Bits(mask))` visits the set bits from the lowest.
using Bits = shader::LaneMask;

struct Bundle {
  Bits Used() const { return Bits(used); }
  bool Has(int slot) const { return Used().Has(slot); }
  // Its room in a clause.
  uint32_t Units() const { return std::popcount(used) + constants.LiteralUnits(); }

  uint8_t used = 0;      // A bit for each of x, y, z, w and t.
  Temp index = kNoTemp;  // What the address register must hold.
  ConstantBudget constants;
  std::array<Slot, hw::kMaxSlots> slots = {};
};

inline constexpr int kKcacheSets = 4;
using KcacheSets = std::array<hw::KcacheSet, kKcacheSets>;

// Whether the set shows this line of this constant buffer.
constexpr bool Covers(const hw::KcacheSet& set, uint32_t bank, uint32_t line) {
  if (set.mode == hw::KcacheMode::kUnused || set.bank != bank) return false;
  return line == set.line || (set.mode == hw::KcacheMode::kLock32 && line == set.line + 1U);
}

struct Step {
  enum class Kind : uint8_t { kAlu, kFetch, kMarker };

  Kind kind = Kind::kAlu;
  Marker marker = Marker::kIf;
  bool branches = false;  // Its last bundle narrows the active mask for the next kIf.
  uint32_t first = 0;     // In Schedule::bundles or Schedule::fetches.
  uint32_t count = 0;
  uint32_t line = 0;  // Of a marker.
  KcacheSets kcache = {};
};

struct Schedule {
  std::span<Bundle> BundlesOf(const Step& step) {
    return {bundles.data() + step.first, step.count};
  }
  std::span<const Bundle> BundlesOf(const Step& step) const {
    return {bundles.data() + step.first, step.count};
  }
  std::span<const uint32_t> FetchesOf(const Step& step) const {
    return {fetches.data() + step.first, step.count};
  }

  std::vector<Step> steps;
  std::vector<Bundle> bundles;
  std::vector<uint32_t> fetches;  // In Function::code.
};

// Tells `visitor` of every use of a register, in the order of execution. For each bundle or fetch
// it calls Advance(), Read(temp) for all that is read, and then Write(temp) for all that is
// written. Control flow goes to Mark(marker).
template <typename Visitor>
void VisitAccesses(const Function& function, const Schedule& schedule, Visitor& visitor) {
  const auto read = [&](std::span<const Operand> operands) {
    for (const Operand& operand : operands) {
      if (operand.IsTemp()) visitor.Read(operand.value);
    }
  };
  const auto write = [&](Temp temp) {
    if (temp != kNoTemp) visitor.Write(temp);
  };
  for (const Temp input : function.inputs) write(input);
  for (const Step& step : schedule.steps) {
    switch (step.kind) {
      case Step::Kind::kAlu:
        for (const Bundle& bundle : schedule.BundlesOf(step)) {
          visitor.Advance();
          for (const int slot : bundle.Used()) read(bundle.slots[slot].Sources());
          for (const int slot : bundle.Used()) write(bundle.slots[slot].result);
        }
        break;
      case Step::Kind::kFetch:
        for (const uint32_t fetch : schedule.FetchesOf(step)) {
          visitor.Advance();
          read(function.code[fetch].Sources());
          for (const Temp result : function.code[fetch].results) write(result);
        }
        break;
      case Step::Kind::kMarker:
        visitor.Advance();
        visitor.Mark(step.marker);
        break;
    }
  }
  visitor.Advance();
  for (const Export& exported : function.exports) read(exported.words);
}

}  // namespace wavediff::backend::r600

// What a compiler hands to a machine: bytes, and what a driver would program into the chip.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "isa/chip.h"
#include "isa/setup.h"

namespace wavediff::isa {

// Bytes from the start of a program's code.
enum class ByteOffset : uint32_t {};
constexpr uint32_t Bytes(ByteOffset offset) { return static_cast<uint32_t>(offset); }

enum class HardwareStage : uint8_t { kPixel, kVertex, kCompute };

// A SPIR-V instruction, told apart from its other inlined copies.
struct Site {
  uint32_t instruction = 0;  // Its index in the module.
  uint32_t call_path = 0;    // 0 in the entry point; see EnterCall.
  auto operator<=>(const Site&) const = default;
};

// The call path inside the function that the OpFunctionCall at `call` calls.
constexpr uint32_t EnterCall(Site call) {
  const uint64_t key = (uint64_t{call.call_path} << 32 | call.instruction) * 0x9e3779b97f4a7c15;
  return static_cast<uint32_t>(key >> 32) | 1;
}

enum class Axis : uint8_t { kX, kY };

enum class ProbeKind : uint8_t {
  kSideEffect,  // A store to a storage buffer, or an atomic on one. One probe for each site.
  kDerivative,  // Its destination gets one component of a derivative, with no modifier applied.
  kSample,      // A sample of a 2D texture with implicit derivatives.
};

// The compiler's promise that each live lane runs the instruction at `address` exactly as often as
// it runs `site`. A pass that moves an instruction across a branch, or copies it, drops its probe.
struct Probe {
  ByteOffset address{};
  Site site;
  ProbeKind kind = ProbeKind::kSideEffect;
  Axis axis = Axis::kX;   // This and the next two are for kDerivative.
  uint8_t component = 0;  // Of the SPIR-V operand.
  uint8_t channel =
      0;  // Of the destination, on a chip whose registers have four. 1 for Y of a VOPD.
};

// The code from `address` up to the next entry comes from this GLSL line (0: from none).
struct LineEntry {
  ByteOffset address{};
  uint32_t line = 0;
};

struct Program {
  const Chip* chip = nullptr;
  int wave_size = Target::UsualWaveSize(chip);
  HardwareStage stage = HardwareStage::kPixel;
  std::vector<uint32_t> code;
  ByteOffset entry{};
  // Where the second and later shader parts begin. No load may be pending there. Hazards that
  // are open stay open.
  std::vector<ByteOffset> part_starts;
  std::array<uint32_t, 3> workgroup_size = {1, 1, 1};
  GcnSetup gcn;  // Only the one of the chip's family is used.
  R600Setup r600;
  Locations inputs;  // Of interpolation parameters.
  // Of colour targets, or of parameters, whether exported or stored to the attribute ring. Depth is
  // the first channel of its target, and the point size the first of the second position.
  Locations outputs;

  // The side table, sorted by address. An outside compiler gives no probes, and may give no lines.
  std::vector<Probe> probes;
  std::vector<LineEntry> lines;

  Target target() const { return {chip, wave_size}; }
};

// One line of a disassembly. Labels and headings take the address of what follows them.
struct AssemblyLine {
  ByteOffset address{};
  std::string text;
};

}  // namespace wavediff::isa

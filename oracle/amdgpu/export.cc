// Exports, the attribute ring, and the rules about which a stage must make.
#include <fmt/format.h>

#include "oracle/amdgpu/alarms.h"
#include "oracle/amdgpu/launch.h"
#include "oracle/amdgpu/units.h"

namespace wavediff::oracle::amdgpu {

using isa::gcn::kTargetDepth;
using isa::gcn::kTargetParameter;
using isa::gcn::kTargetPosition;
using isa::gcn::kTargetPrimitive;

namespace {

bool IsNgg(const isa::Program& program) {
  return program.stage == isa::HardwareStage::kVertex &&
         program.gcn.vertex_mode != isa::VertexMode::kLegacy;
}

// Pixel waves may start as soon as the group has made these.
bool HasMadeLastExport(const Wave& wave) { return wave.exports.done && wave.exports.primitives; }

void RequireAllocation(const Context& context, const Wave& wave, const Step& step) {
  const bool is_implied =
      context.code.program().gcn.vertex_mode == isa::VertexMode::kNggPassthrough &&
      !context.chip().passthrough_needs_allocation;
  if (wave.exports.allocated || is_implied) return;
  RaiseInvalid(context.code, step, "export-before-allocation",
               "comes before the message that allocates room for the group's exports");
}

void RequireRingStoresDone(const Context& context, const Wave& wave, const Step& step) {
  const std::optional<Wave::Store>& store = wave.last_ring_store;
  if (!context.chip().ring_stores_need_wait || !HasMadeLastExport(wave) || !store ||
      wave.scoreboard.IsDone(store->ticket))
    return;
  throw MissingWait(
      context.code, step, store->step, "ring-store-pending-at-export",
      fmt::format("is the last export, while {} may have still to write the attribute ring\n"
                  "on {}, pixel waves may then start and read it",
                  context.code.Quote(store->step), context.chip().name));
}

void ExportPrimitives(const Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  const Code& code = context.code;
  if (wave.exports.primitives)
    RaiseInvalid(code, step, "export-after-done", "exports the primitives again");
  if (!in.done || in.src[0].IsNone())
    RaiseInvalid(code, step, "wrong-primitives",
                 "exports primitives without `done` or without data");
  if (wave.exec() != LaneMask::FirstN(wave.primitives)) {
    RaiseInvalid(code, step, "wrong-primitives",
                 fmt::format("runs with exec {:#x}, but the wave has {} primitives",
                             wave.exec().bits(), wave.primitives));
  }
  // The top bit of each vertex's field is an edge flag.
  const int bits = context.chip().ngg_index_bits;
  const uint32_t edge_flags = (1U | 1U << bits | 1U << 2 * bits) << (bits - 1);
  for (const int lane : wave.exec()) {
    const uint32_t given = PackedPrimitive(context.chip(), wave, lane);
    const uint32_t exported = wave.vgprs[in.src[0].value][lane];
    if ((exported & ~edge_flags) == given) continue;
    RaiseInvalid(
        code, step, "wrong-primitives",
        fmt::format("exports {:#x} for primitive {}, which is {:#x}", exported, lane, given));
  }
  wave.exports.primitives = true;
}

// Without `vm`, each target is exported once, and depth first.
void RequireFirstExport(const Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  if (in.mask == 0) return;
  const uint32_t earlier = in.target == kTargetDepth ? ~0U : 1U << in.target;
  if ((wave.exports.pixel_targets & earlier) != 0) {
    RaiseInvalid(context.code, step, "export-order",
                 in.target == kTargetDepth ? "exports depth after another target"
                                           : "exports to a target again");
  }
  wave.exports.pixel_targets |= 1U << in.target;
}

}  // namespace

std::optional<OutputId> OutputOf(const isa::Program& program, uint8_t target, uint8_t channel) {
  if (target < kTargetDepth || target >= kTargetParameter) {
    return OutputId{OutputKind::kLocation, program.outputs[target % kTargetParameter], channel};
  }
  if (target == kTargetPosition) return OutputId{OutputKind::kPosition, 0, channel};
  if (const int vector = target - kTargetPosition - (program.gcn.exports_point_size ? 2 : 1);
      vector >= 0) {
    if (vector > 1) return std::nullopt;
    return OutputId{OutputKind::kDistance, static_cast<uint8_t>(vector), channel};
  }
  if (target == kTargetDepth && channel == 2) return OutputId{OutputKind::kSampleMask};
  if (channel != 0) return std::nullopt;
  if (target == kTargetDepth) return OutputId{OutputKind::kDepth};
  if (target == kTargetPosition + 1) return OutputId{OutputKind::kPointSize};
  return std::nullopt;
}

void RunExport(Context& context, Wave& wave, const Step& step) {
  const Instruction& in = step.instruction;
  const isa::Program& program = context.code.program();
  const LaneMask exec = wave.exec();
  if (in.compressed || (in.target < kTargetDepth && in.mask != 0 &&
                        program.gcn.color_formats[in.target] != isa::ColorFormat::k32Bit)) {
    RaiseUnsupported(context.code, step, "16-bit colour formats");
  }
  if (in.target > kTargetPrimitive && in.target < kTargetParameter)
    RaiseUnsupported(context.code, step, "dual-source blending");
  if (in.target < kTargetParameter && exec.None() && !in.done && !in.valid_mask) return;
  if (IsNgg(program)) RequireAllocation(context, wave, step);
  // Parameters may follow the last position, and `done` means nothing on them.
  if (in.target == kTargetPrimitive) {
    ExportPrimitives(context, wave, step);
  } else if (in.target < kTargetParameter) {
    if (wave.exports.done) {
      RaiseInvalid(context.code, step, "export-after-done", "follows the export that had `done`");
    }
    wave.exports.done = in.done;
  }
  wave.exports.position |= in.target == kTargetPosition;
  RequireRingStoresDone(context, wave, step);

  ActualWave& actual = context.observation.waves[wave.index];
  const bool is_pixel = program.stage == isa::HardwareStage::kPixel;
  const bool has_flags = context.chip().has_export_flags;
  if (is_pixel && !has_flags) RequireFirstExport(context, wave, step);
  if (in.valid_mask || !has_flags || !is_pixel) actual.last_export = step.address;
  if ((in.valid_mask || !has_flags) && is_pixel) {
    wave.exports.valid_mask = true;
    actual.survivors = exec & wave.launched;
  }
  for (uint8_t channel = 0; channel < 4; ++channel) {
    const std::optional<OutputId> id = OutputOf(program, in.target, channel);
    if (!id || in.src[channel].IsNone()) continue;
    ActualOutput& output = actual.Output(*id);
    output.written |= exec;
    output.address = step.address;
    CopyLanes(output.values, wave.vgprs[in.src[channel].value], exec);
  }
}

void AllocateExports(const Context& context, Wave& wave, const Step& step) {
  if (!IsNgg(context.code.program()) || wave.exports.allocated) {
    RaiseInvalid(context.code, step, "wrong-allocation",
                 "allocates room for exports again, or outside an NGG shader");
  }
  const uint32_t wanted = wave.launched.Count() | wave.primitives << 12;
  if (wave.m0() != wanted) {
    RaiseInvalid(context.code, step, "wrong-allocation",
                 fmt::format("has {:#x} in m0, but the group's vertices and primitives make {:#x}",
                             wave.m0(), wanted));
  }
  wave.exports.allocated = true;
}

bool StoreToRing(Context& context, Wave& wave, const Step& step, const RingStore& store) {
  constexpr uint32_t kVerticesInRow = kRingRowBytes / sizeof(shader::Vec4Bits);
  const isa::Program& program = context.code.program();
  const uint64_t parameters = program.gcn.ring_parameters;
  const uint64_t row = (store.offset - wave.ring_offset) / kRingRowBytes;
  if (row >= parameters * (wave.size / kVerticesInRow)) return false;
  if (context.chip().ring_stores_need_wait && HasMadeLastExport(wave)) {
    RaiseInvalid(context.code, step, "ring-store-after-export",
                 "writes the attribute ring after the last export");
  }
  const uint32_t word = store.offset % kRingRowBytes / 4;
  const auto vertex = static_cast<int>(row / parameters * kVerticesInRow + word / 4);
  const auto parameter = static_cast<uint8_t>(row % parameters);
  const auto channel = static_cast<uint8_t>(word % 4);
  ActualOutput& output = context.observation.waves[wave.index].Output(
      {OutputKind::kLocation, program.outputs[parameter], channel});
  output.written |= LaneMask::Lane(vertex);
  output.address = step.address;
  output.values[vertex] = store.value;
  wave.last_ring_store = {wave.scoreboard.TicketOfNext(step), step.index};
  return true;
}

void CheckExportsComplete(const Context& context, const Wave& wave, const Step& step) {
  const auto require = [&](bool exported, std::string_view predicate) {
    if (!exported) RaiseInvalid(context.code, step, "export-missing", predicate);
  };
  switch (context.code.program().stage) {
    case isa::HardwareStage::kPixel:
      require(wave.exports.done, "ends a pixel shader that has made no export with `done`");
      require(wave.exports.valid_mask, "ends a pixel shader that has made no export with `vm`");
      return;
    case isa::HardwareStage::kVertex:
      require(wave.exports.position, "ends a vertex shader that has not exported pos0");
      require(wave.exports.done, "ends a vertex shader with no `done` on its last position");
      require(wave.exports.primitives || !IsNgg(context.code.program()),
              "ends an NGG shader that has not exported its primitives");
      return;
    case isa::HardwareStage::kCompute: return;
  }
}

}  // namespace wavediff::oracle::amdgpu

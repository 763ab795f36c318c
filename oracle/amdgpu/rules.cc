#include "oracle/amdgpu/rules.h"

#include <algorithm>

namespace wavediff::oracle::amdgpu {
namespace {

using enum Unit;
using isa::gcn::kDataSlot;
using Operands = Hazard::Operands;

constexpr Units kVector = {kVectorAlu, kInterpolator};
constexpr Units kVectorMemory = {kBuffer, kImage};

bool HasData(const Step& step) { return step.reads[kDataSlot].count != 0; }

template <int kFirst, int kEnd>
bool HasTargetIn(const Step& step) {
  return step.instruction.target >= kFirst && step.instruction.target < kEnd;
}

constexpr Queue Readers(Units units, bool (*takes)(const Step&), Queue::Holds holds) {
  return {.counter = "expcnt", .units = units, .takes = takes, .holds = holds, .crowded_out = true};
}

bool Samples(const Step& step) { return step.Has(Trait::kSampler); }
bool Returns(const Step& step) { return step.writes[kDstSlot].count != 0; }
// Of the instructions that act on caches, global_inv counts as a load and global_wb as a store.
bool Loads(const Step& step) {
  return (Returns(step) && !Samples(step)) || step.opcode() == Opcode::global_inv;
}
bool Stores(const Step& step) { return !Returns(step) && !step.Does(Action::kInvalidate); }

// The first of the counters that the chip has.
std::string_view Counter(const isa::Chip& chip, std::initializer_list<std::string_view> names) {
  const auto* found =
      std::ranges::find_first_of(names, chip.wait_fields, {}, {}, &isa::WaitField::counter);
  return found != names.end() ? *found : std::string_view();
}

std::vector<Queue> VectorMemoryQueues(const isa::Chip& chip) {
  const auto loads = [&](std::string_view counter, bool (*takes)(const Step&),
                         std::optional<bool> if_mem_ordered = {}) {
    return Queue{.counter = Counter(chip, {counter, "vmcnt"}),
                 .units = kVectorMemory,
                 .takes = takes,
                 .writes_in_order = !chip.loads_write_out_of_order,
                 .owns_all_lanes = chip.loads_own_all_lanes,
                 .if_mem_ordered = if_mem_ordered};
  };
  const Queue stores = {
      .counter = Counter(chip, {"storecnt", "vscnt"}), .units = kVectorMemory, .takes = Stores};
  if (stores.counter.empty()) return {loads("vmcnt", nullptr)};
  if (Counter(chip, {"vmcnt"}).empty())
    return {loads("loadcnt", Loads), loads("samplecnt", Samples), stores};
  return {loads("vmcnt", Returns, true), loads("vmcnt", Loads, false),
          loads("vmcnt", Samples, false), stores};
}

std::vector<Queue> QueuesOf(const isa::Chip& chip) {
  using namespace isa::gcn;
  std::vector<Queue> queues = VectorMemoryQueues(chip);
  queues.insert(queues.end(), {
                                  {.counter = Counter(chip, {"dscnt", "lgkmcnt"}),
                                   .units = {kLds},
                                   .writes_in_order = true,
                                   .owns_all_lanes = chip.loads_own_all_lanes},
                                  {.counter = Counter(chip, {"kmcnt", "lgkmcnt"}),
                                   .units = {kScalarMemory},
                                   .in_order = false},
                                  Readers({kExport}, HasTargetIn<kTargetColor, kTargetPosition>,
                                          Queue::kSourcesAndExec),
                                  Readers({kExport}, HasTargetIn<kTargetPosition, kTargetPrimitive>,
                                          Queue::kSourcesAndExec),
                              });
  if (chip.has_ngg)
    queues.push_back(Readers({kExport}, HasTargetIn<kTargetPrimitive, kTargetPrimitive + 1>,
                             Queue::kSourcesAndExec));
  if (!chip.has_attribute_ring)
    queues.push_back(
        Readers({kExport}, HasTargetIn<kTargetParameter, UINT8_MAX>, Queue::kSourcesAndExec));
  if (chip.has_parameter_loads)
    queues.push_back({.counter = "expcnt", .units = {kParameterLoader}, .crowded_out = true});
  if (chip.store_data_uses_expcnt) {
    queues.push_back(Readers(kVectorMemory, HasData, Queue::kStoreData));
  }
  return queues;
}

Operands If(bool applies, Registers registers) { return {applies ? registers : Registers()}; }

Operands Scalars(Operands operands) {
  for (Registers& each : operands) {
    if (each.is_vector) each = {};
  }
  return operands;
}

Operands Results(const Step& step) { return {step.writes[0], step.writes[1], step.writes[2]}; }
Operands ScalarResults(const Step& step) { return Scalars(Results(step)); }
Operands ScalarSources(const Step& step) {
  return Scalars({step.reads[0], step.reads[1], step.reads[2], step.reads[3]});
}
Operands Descriptor(const Step& step) { return If(step.reads[0].count == 4, step.reads[0]); }
Operands LaneSelect(const Step& step) {
  return If(step.info->src[1] == Type::kSgpr, step.reads[1]);
}
Operands ImpliedVcc(const Step& step) {
  return If(step.Has(Trait::kReadsVcc), step.reads[kImpliedSlot]);
}
Operands ImpliedM0(const Step& step) {
  return If(step.Has(Trait::kReadsM0) || step.instruction.gds, kM0Register);
}
Operands DppSource(const Step& step) {
  return If(step.instruction.form == Form::kDpp, step.reads[0]);
}
Operands DppExec(const Step& step) {
  return If(step.instruction.form == Form::kDpp, kExecRegisters);
}

// A store of more than 64 bits reads its data a cycle late, unless an SGPR offset or a 256-bit
// descriptor delays everything else as well.
Operands LateData(const Step& step) {
  const Registers data = step.reads[kDataSlot];
  return If(data.count > 2 && step.reads[isa::gcn::kScalarOffsetSlot].count == 0, data);
}

Operands VectorSources(const Step& step) {
  Operands sources = {step.reads[0], step.reads[1], step.reads[2], step.reads[kOldDstSlot]};
  for (Registers& each : sources) {
    if (!each.is_vector) each = {};
  }
  return sources;
}
// The manual lets a carry or a select read its mask at once, though LLVM waits there too.
Operands ScalarValues(const Step& step) {
  Operands sources = ScalarSources(step);
  if (step.info->src[2] == Type::kMask) sources[2] = {};
  return sources;
}
bool TakesOneLane(const Step& step) {
  return step.Has(Trait::kOneLane) || step.opcode() == Opcode::v_readfirstlane_b32;
}
Operands ExecOfOneLane(const Step& step) { return If(TakesOneLane(step), kExecRegisters); }
Operands LaneSource(const Step& step) { return If(step.info->dst == Type::kSgpr, step.reads[0]); }
Operands TranscendentalResult(const Step& step) {
  return If(step.Has(Trait::kTranscendental), step.writes[kDstSlot]);
}
Operands OrdinarySources(const Step& step) {
  return step.Has(Trait::kTranscendental) ? Operands() : VectorSources(step);
}
Operands ShiftedResult(const Step& step) {
  const Instruction& in = step.instruction;
  const bool is_shifted = in.form == Form::kSdwa
                              ? in.sdwa.dst != isa::gcn::Select::kDword
                              : step.info->format == Format::kValu && in.halves.op_sel >> 3 != 0;
  return If(is_shifted && step.writes[kDstSlot].is_vector, step.writes[kDstSlot]);
}

// Hardware registers count as if they came after the scalar ones.
template <Opcode... kOpcodes>
Operands HardwareRegister(const Step& step) {
  const uint16_t number = kScalarRegisters + (step.instruction.immediate & 63);
  return If(((step.opcode() == kOpcodes) || ...), {number, 1});
}

constexpr Hazard::Side kValuWrite = {kVector, Results};
constexpr Hazard::Side kValuSgprWrite = {kVector, ScalarResults};
constexpr Hazard::Side kSaluWrite = {{kScalarAlu}, Results};
constexpr Hazard::Side kSetreg = {
    {kScalarAlu}, HardwareRegister<Opcode::s_setreg_b32, Opcode::s_setreg_imm32_b32>};
constexpr Hazard::Side kGetreg = {{kScalarAlu}, HardwareRegister<Opcode::s_getreg_b32>};

std::vector<Hazard> HazardsOf(const isa::Chip& chip) {
  if (!chip.needs_wait_states) return {};
  constexpr std::string_view kM0 = "this use of m0 after the scalar ALU wrote it";
  constexpr std::string_view kHardware = "using a hardware register that s_setreg wrote";
  const int bare = chip.lacks_valu_interlocks ? 1 : 0;
  // clang-format off
  std::vector<Hazard> hazards = {
      {"m0-write-then-use", chip.interp_reads_m0_early ? 1 : 0,
       kSaluWrite, {{kInterpolator, kScalarAlu}, ImpliedM0}, kM0},
      {"m0-write-then-use", chip.message_reads_m0_early ? 1 : 0,
       kSaluWrite, {{kControl, kLds}, ImpliedM0}, kM0},
      {"valu-write-then-lane-select", 4, kValuSgprWrite, {kVector, LaneSelect},
       "a lane select that a vector instruction wrote"},
      {"valu-write-then-div-fmas", 4, kValuSgprWrite, {kVector, ImpliedVcc},
       "v_div_fmas after a vector instruction wrote vcc"},
      {"valu-write-then-dpp", chip.has_dpp ? 2 : 0, kValuWrite, {kVector, DppSource},
       "a DPP read of a VGPR that a vector instruction wrote"},
      {"valu-exec-write-then-dpp", chip.has_dpp ? 5 : 0, kValuSgprWrite, {kVector, DppExec},
       "DPP after a vector instruction wrote exec"},
      {"wide-store-then-overwrite", chip.store_data_uses_expcnt ? 0 : 1 + bare,
       {{kBuffer}, LateData}, kValuWrite, "overwriting the data of a store of more than 64 bits"},
      {"valu-write-then-vmem", chip.vmem_reads_sgprs_early ? 5 : 0,
       kValuSgprWrite, {kVectorMemory, ScalarSources},
       "a vector memory instruction that reads an SGPR which a vector instruction wrote"},
      {"valu-write-then-scalar-load", chip.smem_reads_sgprs_early ? 4 : 0,
       kValuSgprWrite, {{kScalarMemory}, ScalarSources},
       "a scalar load that reads an SGPR which a vector instruction wrote"},
      {"salu-write-then-scalar-load", chip.smem_reads_sgprs_early ? 4 : 0,
       kSaluWrite, {{kScalarMemory}, Descriptor},
       "s_buffer_load with a descriptor that the scalar ALU wrote"},
      {"interpolation-then-readlane", chip.readlane_after_interp_hangs ? 1 : 0,
       {{kInterpolator}, Results}, {kVector, LaneSource},
       "reading one lane of a VGPR that an interpolation wrote"},
      {"valu-sgpr-write-then-read", 2 * bare, kValuSgprWrite, {kVector, ScalarValues},
       "a vector instruction that reads an SGPR which another wrote"},
      {"valu-exec-write-then-lane-access", 4 * bare, kValuSgprWrite, {kVector, ExecOfOneLane},
       "reading or writing one lane after a vector instruction wrote exec"},
      {"valu-write-then-readlane", bare, kValuWrite, {kVector, LaneSource},
       "reading one lane of a VGPR that a vector instruction wrote"},
      {"transcendental-then-use", bare, {kVector, TranscendentalResult}, {kVector, OrdinarySources},
       "an ordinary vector instruction that reads the result of a transcendental one"},
      {"shifted-result-then-use", bare, {kVector, ShiftedResult}, {kVector, VectorSources},
       "reading a VGPR of which SDWA or op_sel wrote a part"},
      {"setreg-then-access", chip.setreg_wait_states, kSetreg, kSetreg, kHardware},
      {"setreg-then-access", 2, kSetreg, kGetreg, kHardware},
  };
  // clang-format on
  std::erase_if(hazards, [](const Hazard& hazard) { return hazard.wait_states == 0; });
  return hazards;
}

}  // namespace

Rules RulesOf(const isa::Chip& chip) {
  Rules rules = {QueuesOf(chip), HazardsOf(chip)};
  while (!rules.queues[rules.lds_queue].units.Has(kLds)) ++rules.lds_queue;
  return rules;
}

}  // namespace wavediff::oracle::amdgpu

#include "oracle/amdgpu/rules.h"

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

std::vector<Queue> QueuesOf(const isa::Chip& chip) {
  using namespace isa::gcn;
  std::vector<Queue> queues = {
      {.counter = "vmcnt", .units = kVectorMemory, .writes_in_order = true},
      {.counter = "lgkmcnt", .units = {kLds}, .writes_in_order = true},
      {.counter = "lgkmcnt", .units = {kScalarMemory}, .in_order = false},
      Readers({kExport}, HasTargetIn<kTargetColor, kTargetPosition>, Queue::kSourcesAndExec),
      Readers({kExport}, HasTargetIn<kTargetPosition, kTargetParameter>, Queue::kSourcesAndExec),
      Readers({kExport}, HasTargetIn<kTargetParameter, UINT8_MAX>, Queue::kSourcesAndExec),
  };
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
  constexpr std::string_view kM0 = "this use of m0 after the scalar ALU wrote it";
  constexpr std::string_view kHardware = "using a hardware register that s_setreg wrote";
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
      {"wide-store-then-overwrite", chip.store_data_uses_expcnt ? 0 : 1,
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
      {"setreg-then-access", chip.setreg_wait_states, kSetreg, kSetreg, kHardware},
      {"setreg-then-access", 2, kSetreg, kGetreg, kHardware},
  };
  // clang-format on
  std::erase_if(hazards, [](const Hazard& hazard) { return hazard.wait_states == 0; });
  return hazards;
}

}  // namespace

Rules RulesOf(const isa::Chip& chip) { return {QueuesOf(chip), HazardsOf(chip)}; }

}  // namespace wavediff::oracle::amdgpu

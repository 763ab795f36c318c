#include "oracle/amdgpu/hazards.h"

#include <fmt/format.h>

#include <utility>

#include "oracle/amdgpu/alarms.h"

namespace wavediff::oracle::amdgpu {

struct Hazards::Rule {
  std::string_view name;
  Unit producer;
  int wait_states;
  std::string_view reason;
};

namespace {

int WaitStates(const isa::Chip& chip, const Step& step) {
  if (step.opcode() != Opcode::s_nop) return 1;
  return (step.instruction.immediate & (chip.max_nop_states - 1)) + 1;
}

bool IsSetreg(const Step& step) {
  return step.opcode() == Opcode::s_setreg_b32 || step.opcode() == Opcode::s_setreg_imm32_b32;
}

// A store of more than 64 bits reads its data a cycle late, unless an SGPR offset or a 256-bit
// descriptor delays everything else as well.
bool ReadsDataLate(const Step& step) {
  return step.unit == Unit::kBuffer && step.reads[isa::gcn::kDataSlot].count > 2 &&
         step.reads[isa::gcn::kScalarOffsetSlot].count == 0;
}

[[noreturn]] void RaiseHazard(const Code& code, const Step& step, const Step& cause,
                              std::string_view rule, std::string_view predicate) {
  Alarm alarm = MakeAlarm(code, step, Verdict::kHazard, rule, predicate);
  alarm.suspect = Suspect::kHazard;
  alarm.cause = cause.address;
  throw std::move(alarm);
}

}  // namespace

template <typename Predicate>
void Hazards::Require(const Code& code, const Step& step, const Rule& rule,
                      Predicate is_producer) const {
  bool crosses_blocks = false;
  const Step* later = &step;
  for (int states = 0, distance = 1; states < rule.wait_states; ++distance) {
    const Step* earlier = Previous(distance);
    if (earlier == nullptr) return;
    crosses_blocks |= later->is_branch_target || earlier->Has(Trait::kBranch);
    if (is_producer(*earlier)) {
      RaiseHazard(code, step, *earlier, crosses_blocks ? "wait-states-across-blocks" : rule.name,
                  fmt::format("comes {} wait state{} after {}{}\non {}, {} needs {}", states,
                              states == 1 ? "" : "s", code.Quote(earlier->index),
                              crosses_blocks ? ", in another block" : "", code.chip().name,
                              rule.reason, rule.wait_states));
    }
    states += WaitStates(code.chip(), *earlier);
    later = earlier;
  }
}

void Hazards::RequireSettled(const Code& code, const Step& step, const Rule& rule,
                             Registers registers) const {
  if (registers.count == 0) return;
  Require(code, step, rule, [&](const Step& earlier) {
    const Unit unit = earlier.IsVectorAlu() ? Unit::kVectorAlu : earlier.unit;
    return unit == rule.producer && earlier.Writes(registers);
  });
}

void Hazards::CheckVectorAlu(const Code& code, const Step& step) const {
  static constexpr Rule kLaneSelect = {"valu-write-then-lane-select", Unit::kVectorAlu, 4,
                                       "a lane select that a vector instruction wrote"};
  static constexpr Rule kDivFmas = {"valu-write-then-div-fmas", Unit::kVectorAlu, 4,
                                    "v_div_fmas after a vector instruction wrote vcc"};
  static constexpr Rule kDppSource = {"valu-write-then-dpp", Unit::kVectorAlu, 2,
                                      "a DPP read of a VGPR that a vector instruction wrote"};
  static constexpr Rule kDppExec = {"valu-exec-write-then-dpp", Unit::kVectorAlu, 5,
                                    "DPP after a vector instruction wrote exec"};
  static constexpr Rule kStoreData = {"wide-store-then-overwrite", Unit::kBuffer, 1,
                                      "overwriting the data of a store of more than 64 bits"};
  if (step.info->src[1] == Type::kSgpr) RequireSettled(code, step, kLaneSelect, step.reads[1]);
  if (step.opcode() == Opcode::v_div_fmas_f32) RequireSettled(code, step, kDivFmas, kVccRegisters);
  if (step.instruction.form == Form::kDpp) {
    RequireSettled(code, step, kDppSource, step.reads[0]);
    RequireSettled(code, step, kDppExec, kExecRegisters);
  }
  const Step* previous = Previous(1);
  if (previous != nullptr && ReadsDataLate(*previous) && !code.chip().store_data_uses_expcnt) {
    Require(code, step, kStoreData,
            [&](const Step& store) { return step.Writes(store.reads[isa::gcn::kDataSlot]); });
  }
}

void Hazards::CheckSetreg(const Code& code, const Step& step) const {
  const Rule rule = {"setreg-then-access", Unit::kScalarAlu,
                     IsSetreg(step) ? code.chip().setreg_wait_states : 2,
                     "using a hardware register that s_setreg wrote"};
  Require(code, step, rule, [&](const Step& earlier) {
    constexpr int kIdBits = 63;
    return IsSetreg(earlier) &&
           ((earlier.instruction.immediate ^ step.instruction.immediate) & kIdBits) == 0;
  });
}

void Hazards::Check(const Code& code, const Step& step) const {
  static constexpr Rule kVectorMemory = {
      "valu-write-then-vmem", Unit::kVectorAlu, 5,
      "a vector memory instruction that reads an SGPR which a vector instruction wrote"};
  static constexpr Rule kScalarMemory = {
      "valu-write-then-scalar-load", Unit::kVectorAlu, 4,
      "a scalar load that reads an SGPR which a vector instruction wrote"};
  static constexpr Rule kDescriptor = {"salu-write-then-scalar-load", Unit::kScalarAlu, 4,
                                       "s_buffer_load with a descriptor that the scalar ALU wrote"};
  static constexpr Rule kM0 = {"m0-write-then-use", Unit::kScalarAlu, 1,
                               "this use of m0 after the scalar ALU wrote it"};
  const isa::Chip& chip = code.chip();
  switch (step.unit) {
    case Unit::kInterpolator:
      if (chip.interp_reads_m0_early) RequireSettled(code, step, kM0, kM0Register);
      [[fallthrough]];
    case Unit::kVectorAlu: return CheckVectorAlu(code, step);
    case Unit::kBuffer:
    case Unit::kImage:
      if (!chip.vmem_reads_sgprs_early) return;
      for (const Registers read : step.reads) {
        if (read.IsScalar()) RequireSettled(code, step, kVectorMemory, read);
      }
      return;
    case Unit::kScalarMemory:
      if (!chip.smem_reads_sgprs_early) return;
      for (const Registers read : step.reads) RequireSettled(code, step, kScalarMemory, read);
      if (step.reads[0].count == 4) RequireSettled(code, step, kDescriptor, step.reads[0]);
      return;
    case Unit::kScalarAlu:
      if (step.is_relative && chip.interp_reads_m0_early) {
        RequireSettled(code, step, kM0, kM0Register);
      }
      if (IsSetreg(step) || step.opcode() == Opcode::s_getreg_b32) CheckSetreg(code, step);
      return;
    case Unit::kControl:
    case Unit::kLds:
      if ((step.Has(Trait::kReadsM0) || step.instruction.gds) && chip.message_reads_m0_early) {
        RequireSettled(code, step, kM0, kM0Register);
      }
      return;
    case Unit::kExport:
    case Unit::kNone: return;
  }
}

// vccz is a bit of its own, which a returning scalar load can corrupt. Only a full write of vcc
// with no scalar load in flight repairs it.
void Hazards::TrackVccz(const Code& code, const Step& step, bool scalar_load_pending) {
  if (step.unit == Unit::kScalarMemory) {
    if (!step.instruction.dst.IsNone()) vccz_spoiler_ = &step;
  } else if (vccz_spoiler_ == nullptr) {
    return;
  } else if (step.writes[kDstSlot] == kVccRegisters || step.writes[kCarrySlot] == kVccRegisters) {
    if (!scalar_load_pending) vccz_spoiler_ = nullptr;
  } else if (step.Has(Trait::kBranch) && step.Has(Trait::kReadsVcc)) {
    RaiseHazard(code, step, *vccz_spoiler_, "stale-vccz",
                fmt::format("tests vccz, which {} may have corrupted\non {}, vcc must be written "
                            "again while no scalar load is in flight",
                            code.Quote(vccz_spoiler_->index), code.chip().name));
  }
}

void Hazards::Issue(const Code& code, const Step& step, bool scalar_load_pending) {
  Check(code, step);
  if (code.chip().smem_corrupts_vccz) TrackVccz(code, step, scalar_load_pending);
  recent_[issued_++ % kWindow] = &step;
}

}  // namespace wavediff::oracle::amdgpu

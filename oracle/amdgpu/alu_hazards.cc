#include "oracle/amdgpu/alu_hazards.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "oracle/amdgpu/alarms.h"

namespace wavediff::oracle::amdgpu {
namespace {

using Sgprs = std::bitset<kScalarRegisters>;

constexpr uint32_t kVcc = Number(Sgpr::kVcc);
const Sgprs kVccBits = Sgprs(3) << kVcc;

// exec and m0 never count.
void AddSgprs(Registers registers, Sgprs& sgprs) {
  if (!registers.IsScalar() || registers.first >= Number(Sgpr::kM0)) return;
  for (uint32_t number = registers.first; number < registers.end(); ++number) sgprs[number] = true;
}

// A bit for each half of the VGPRs of an operand.
uint8_t HalvesOf(const Step& step, Type type, int op_sel_bit) {
  if (!IsNarrow(type) || step.info->format != Format::kValu) return 3;
  return 1 << (step.instruction.halves.op_sel >> op_sel_bit & 1);
}
uint8_t HalvesWritten(const Step& step) { return HalvesOf(step, step.info->dst, 3); }
uint8_t HalvesRead(const Step& step, int slot) {
  if (slot == kOldDstSlot) return HalvesWritten(step);
  return slot < kOldDstSlot ? HalvesOf(step, step.info->src[slot], slot) : 3;
}

Registers MaskRead(const Step& step) {
  if (step.info->src[2] == Type::kMask) return step.reads[2];
  return step.Has(Trait::kReadsVcc) ? step.reads[kImpliedSlot] : Registers();
}

struct Wording {
  std::string_view rule;
  std::string_view text;  // {0} is the registers, and {1} the earlier instruction.
  std::string_view cure;
};

// The SGPR is an instruction's second result, which guards tend to treat apart.
bool ReadsCarry(const BrokenGuard& broken) {
  return broken.hazard == AluHazard::kSgprRead && broken.cause->writes[0].is_vector;
}

Wording WordingOf(const BrokenGuard& broken) {
  const bool by_scalar = broken.cause->unit == Unit::kScalarAlu;
  const std::string_view wait = by_scalar ? "a wait for sa_sdst(0)"
                                : broken.registers.Overlaps(kVccRegisters)
                                    ? "a wait for va_vcc(0)"
                                    : "a wait for va_sdst(0)";
  switch (broken.hazard) {
    case AluHazard::kTranscendentalUse:
      return {
          "transcendental-then-use", "reads {0} too soon after {1}",
          "six vector instructions or two transcendentals in between, or a wait for va_vdst(0)"};
    case AluHazard::kPartialForwarding:
      return {"forwarding-across-exec-write",
              "reads {0} from {1}, and another VGPR that was written just after exec changed",
              "a wait for va_vdst(0)"};
    case AluHazard::kParameterAfterAlu:
      return {
          "valu-then-parameter-load", "may overwrite {0} before {1} has used it",
          "a wait_vdst of at most the vector instructions in between, or 0 after a transcendental"};
    case AluHazard::kParameterAfterMemory:
      return {"memory-read-then-parameter-load", "may overwrite {0} before {1} has read it",
              "a vector instruction in between, or a wait for vm_vsrc(0)"};
    case AluHazard::kPermlaneAfterCmpx:
      return {"cmpx-then-permlane", "is the first vector instruction after {1}",
              "a vector instruction in between"};
    case AluHazard::kMaskWrite:
      return {by_scalar ? "mask-read-then-salu-write" : "mask-read-then-valu-write",
              "reads {0}, which {1} wrote after a vector instruction had read it as a lane mask",
              wait};
    case AluHazard::kSgprRead:
      return {by_scalar            ? "sgpr-read-then-salu-write"
              : ReadsCarry(broken) ? "sgpr-read-then-carry-write"
                                   : "sgpr-read-then-valu-write",
              "reads {0}, which {1} wrote after a vector instruction had read from that pair",
              wait};
    case AluHazard::kFreeWithoutNop: break;
  }
  return {"dealloc-without-nop", "frees the VGPRs right after {1}", "an s_nop directly before it"};
}

}  // namespace

Alarm AlarmOf(const Code& code, const BrokenGuard& broken) {
  const auto [rule, text, cure] = WordingOf(broken);
  const std::string what =
      fmt::format(fmt::runtime(text), code.Name(broken.registers), code.Quote(broken.cause->index));
  Alarm alarm = MakeAlarm(code, *broken.step, Verdict::kHazard,
                          broken.crosses_parts ? "hazard-open-at-part-end" : rule,
                          fmt::format("{}\non {}, that needs {}", what, code.chip().name, cure));
  if (broken.crosses_parts)
    alarm.text += "\nit began in an earlier shader part, which this one cannot know of";
  alarm.suspect = Suspect::kHazard;
  // Which instruction happens to read a carry says nothing, so it is no witness.
  if (ReadsCarry(broken)) {
    alarm.address = broken.cause->address;
  } else {
    alarm.cause = broken.cause->address;
  }
  alarm.wave = broken.wave;
  return alarm;
}

bool HasAluHazards(const isa::Chip& chip) {
  return chip.has_transcendental_use_hazard || chip.has_partial_forwarding_hazard ||
         chip.has_mask_write_hazard || chip.has_sgpr_read_hazard || chip.has_parameter_loads ||
         chip.has_cmpx_permlane_hazard || chip.can_free_vgprs;
}

void AluHazards::Reset(const Code& code, uint32_t wave, std::optional<BrokenGuard>& worst) {
  chip_ = &code.chip();
  wave_ = wave;
  worst_ = &worst;
  const bool runs_in_halves = code.program().target().mask_registers() > 1;
  checks_forwarding_ = chip_->has_partial_forwarding_hazard && runs_in_halves;
  if (chip_->has_mask_write_hazard && runs_in_halves) sgpr_hazard_ = AluHazard::kMaskWrite;
  if (chip_->has_sgpr_read_hazard) sgpr_hazard_ = AluHazard::kSgprRead;
  previous_ = last_vector_ = nullptr;
  // Time goes on from the last wave, so its history needs no clearing.
  drained_ = now_;
  vgprs_.resize(code.program().gcn.vgprs + code.program().gcn.shared_vgprs);
  sgpr_writes_.resize(kScalarRegisters);
  memory_readers_.clear();
  part_start_ = 0;
  marked_ = marked_in_part_ = from_scalar_ = from_vector_ = {};
}

void AluHazards::Report(AluHazard hazard, const Step& step, const Step& cause, Registers registers,
                        bool began_in_earlier_part) {
  const bool crosses_parts = began_in_earlier_part || cause.index < part_start_;
  if (*worst_ &&
      std::pair(crosses_parts, hazard) >= std::pair((*worst_)->crosses_parts, (*worst_)->hazard))
    return;
  *worst_ = {crosses_parts, hazard, wave_, &step, &cause, registers};
}

void AluHazards::Drain() {
  drained_ = now_;
  if (sgpr_hazard_ == AluHazard::kMaskWrite) from_vector_ = {};
}

void AluHazards::WaitForDependencies(int32_t fields) {
  using namespace isa::gcn;
  if ((fields & kVaVdst) == 0) Drain();
  if ((fields & kVmVsrc) == 0) memory_readers_.clear();
  if ((fields & kSaSdst) == 0) from_scalar_ = {};
  if ((fields & kVaSdst) == 0) from_vector_ &= kVccBits;
  if ((fields & kVaVcc) == 0) from_vector_ &= ~kVccBits;
}

void AluHazards::CheckVgprReads(const Step& step) {
  constexpr uint64_t kAfterTranscendental = 5;
  constexpr uint64_t kBetweenWrites = 2;
  constexpr uint64_t kAfterSecondWrite = 4;
  // Of each operand, the write that it waits for longest.
  std::array<std::pair<const VgprHistory*, Registers>, Reads::kMost> operands;
  size_t count = 0;
  for (int slot = 0; slot < std::ssize(step.reads); ++slot) {
    const Registers read = step.reads[slot];
    const VgprHistory* latest = nullptr;
    for (uint16_t number = read.first; read.is_vector && number < read.end(); ++number) {
      const VgprHistory& vgpr = vgprs_[number];
      if (vgpr.written <= drained_ || (vgpr.halves & HalvesRead(step, slot)) == 0) continue;
      if (latest == nullptr || vgpr.written > latest->written) latest = &vgpr;
      if (now_ - vgpr.written <= kAfterTranscendental &&
          transcendentals_ - vgpr.transcendentals <= 1 &&
          vgpr.writer->Has(Trait::kTranscendental) && chip_->has_transcendental_use_hazard) {
        Report(AluHazard::kTranscendentalUse, step, *vgpr.writer, {number, 1, true});
      }
    }
    // To both compilers, the half that v_fma_mix*_f16 leaves alone is no operand.
    const bool is_only_kept = slot == kOldDstSlot && step.info->format == Format::kVop3p;
    if (latest != nullptr && !is_only_kept) operands[count++] = {latest, read};
  }
  if (!checks_forwarding_ || count < 2) return;
  const auto written = std::span(operands).first(count);
  const VgprHistory& second =
      *std::ranges::max(written, {}, [](const auto& each) { return each.first->written; }).first;
  if (now_ - second.written > kAfterSecondWrite) return;
  for (const auto& [first, registers] : written) {
    if (first->exec_writes < second.exec_writes &&
        second.written - first->written - 1 <= kBetweenWrites) {
      Report(AluHazard::kPartialForwarding, step, *first->writer, registers);
    }
  }
}

void AluHazards::NoteVgprs(const Step& step) {
  for (const Registers read : step.reads) {
    for (uint32_t number = read.first; read.is_vector && number < read.end(); ++number) {
      vgprs_[number].user = &step;
      vgprs_[number].used = now_;
    }
  }
  for (const Registers written : step.writes) {
    for (uint32_t number = written.first; written.is_vector && number < written.end(); ++number) {
      vgprs_[number] = {
          &step, &step, now_, now_, transcendentals_, exec_writes_, HalvesWritten(step)};
    }
  }
}

void AluHazards::IssueVectorAlu(const Step& step) {
  if (chip_->has_transcendental_use_hazard || checks_forwarding_) CheckVgprReads(step);
  if (step.Does(Action::kPermute) && chip_->has_cmpx_permlane_hazard && last_vector_ != nullptr &&
      last_vector_->Has(Trait::kWritesExec)) {
    Report(AluHazard::kPermlaneAfterCmpx, step, *last_vector_);
  }
  last_vector_ = &step;
  ++now_;
  if (step.Has(Trait::kTranscendental)) {
    ++transcendentals_;
    last_transcendental_ = now_;
  }
  NoteVgprs(step);
  memory_readers_.clear();
}

void AluHazards::CheckParameterLoad(const Step& step, const Scoreboard& scoreboard) {
  const Instruction& in = step.instruction;
  const Registers dst = step.writes[kDstSlot];
  if (in.wait_vdst == 0) Drain();
  if (in.waits_for_vm_vsrc) memory_readers_.clear();
  // Transcendentals finish out of order, so with one in flight only a count of zero proves
  // anything.
  constexpr uint64_t kDepth = 15;
  VgprHistory& vgpr = vgprs_[dst.first];
  vgpr.written = 0;  // What is read from now on is no result of the ALU.
  const uint64_t younger = now_ - vgpr.used;
  if (vgpr.used > drained_ && younger < kDepth &&
      (in.wait_vdst > younger || last_transcendental_ >= vgpr.used)) {
    Report(AluHazard::kParameterAfterAlu, step, *vgpr.user, dst);
  }
  for (const auto& [reader, ticket] : memory_readers_) {
    const auto overlaps = [dst](Registers read) { return read.Overlaps(dst); };
    if (std::ranges::any_of(reader->reads, overlaps) && !scoreboard.IsDone(ticket)) {
      Report(AluHazard::kParameterAfterMemory, step, *reader, dst);
    }
  }
}

void AluHazards::CheckSgprReads(const Step& step, const Sgprs& read) {
  const bool is_vector = step.IsVectorAlu();
  const Sgprs early = read & (is_vector ? from_scalar_ | from_vector_ : from_scalar_);
  if (early.none()) return;
  const uint64_t enough = is_vector ? 11 : 10;
  for (const Registers operand : step.reads) {
    for (uint16_t number = operand.first; operand.IsScalar() && number < operand.end(); ++number) {
      const SgprWrite& write = sgpr_writes_[number];
      const bool has_aged = sgpr_hazard_ == AluHazard::kSgprRead && from_scalar_[number] &&
                            scalar_steps_ - write.scalar_steps >= enough;
      if (early[number] && !has_aged)
        Report(*sgpr_hazard_, step, *write.writer, {number, 1, false},
               write.marked_in_earlier_part);
    }
  }
}

void AluHazards::TrackSgprs(const Step& step) {
  const bool is_vector = step.IsVectorAlu();
  const bool of_masks = sgpr_hazard_ == AluHazard::kMaskWrite;
  Sgprs read;
  Sgprs written;
  for (const Registers registers : step.reads) AddSgprs(registers, read);
  for (const Registers registers : step.writes) AddSgprs(registers, written);
  if (read.any()) {
    CheckSgprReads(step, read);
    if (is_vector && of_masks) marked_ = {};
  }
  if (!is_vector) {
    // The scalar ALU waits for all of the vector ALU's results of the kind that it uses.
    const Sgprs used = read | written;
    if ((used & kVccBits).any()) from_vector_ &= ~kVccBits;
    if ((used & ~kVccBits).any()) from_vector_ &= kVccBits;
    ++scalar_steps_;
  }

  from_scalar_ &= ~written;
  from_vector_ &= ~written;
  (is_vector ? from_vector_ : from_scalar_) |= written & marked_;
  for (const Registers registers : step.writes) {
    for (uint32_t number = registers.first; registers.IsScalar() && number < registers.end();
         ++number) {
      sgpr_writes_[number] = {&step, scalar_steps_, !marked_in_part_[number]};
    }
  }

  Sgprs marks;
  if (is_vector && of_masks) AddSgprs(MaskRead(step), marks);
  if (is_vector && !of_masks && read.any()) {
    for (const Registers registers : step.reads) {
      if (registers.IsScalar())
        AddSgprs({static_cast<uint16_t>(registers.first & ~1), 2, false}, marks);
    }
  }
  marked_ |= marks;
  marked_in_part_ |= marks;
  if (of_masks) marked_ &= ~written;
}

void AluHazards::Issue(const Step& step, const Scoreboard& scoreboard) {
  const Step* previous = std::exchange(previous_, &step);
  if (step.starts_part) {
    part_start_ = step.index;
    marked_in_part_ = {};
  }
  switch (step.unit) {
    case Unit::kVectorAlu:
    case Unit::kInterpolator:
      IssueVectorAlu(step);
      if (sgpr_hazard_) TrackSgprs(step);
      return;
    case Unit::kScalarAlu:
      if (checks_forwarding_ && step.Writes(kExecRegisters)) ++exec_writes_;
      if (sgpr_hazard_) TrackSgprs(step);
      return;
    case Unit::kControl:
      // Both compilers count s_barrier_signal among the scalar ALU's instructions.
      if (step.Does(Action::kSignal) && sgpr_hazard_) TrackSgprs(step);
      if (step.opcode() == Opcode::s_waitcnt_depctr)
        WaitForDependencies(step.instruction.immediate);
      if (step.opcode() == Opcode::s_wait_idle) WaitForDependencies(0);
      if (step.Has(Trait::kReadsVcc)) from_vector_ &= ~kVccBits;
      if (FreesVgprs(*chip_, step) && previous != nullptr && previous->opcode() != Opcode::s_nop) {
        Report(AluHazard::kFreeWithoutNop, step, *previous);
      }
      return;
    case Unit::kScalarMemory:
      from_scalar_ = from_vector_ = {};
      if (sgpr_hazard_ == AluHazard::kMaskWrite) {
        Sgprs loaded;
        AddSgprs(step.writes[kDstSlot], loaded);
        marked_ &= ~loaded;
      }
      return;
    case Unit::kBuffer:
    case Unit::kImage: from_scalar_ = from_vector_ = {}; [[fallthrough]];
    case Unit::kLds:
      Drain();
      if (step.queues == 0) return;
      std::erase_if(memory_readers_,
                    [&step](const MemoryReader& old) { return old.step == &step; });
      return memory_readers_.push_back({&step, scoreboard.TicketOfNext(step)});
    case Unit::kExport: Drain(); return memory_readers_.clear();
    case Unit::kParameterLoader: return CheckParameterLoad(step, scoreboard);
    case Unit::kNone: return;
  }
}

}  // namespace wavediff::oracle::amdgpu

// The hazards of RDNA's ALUs. Each has more than two sides, or depends on what ran long before, so
// none is a row of rules.cc. They change no value here, and the run goes on after one.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "oracle/amdgpu/code.h"
#include "oracle/amdgpu/scoreboard.h"

namespace wavediff::oracle::amdgpu {

// In the order in which they are reported. Some compilers have no guard at all for the last ones,
// which must not hide the others.
enum class AluHazard : uint8_t {
  kTranscendentalUse,
  kPartialForwarding,
  kParameterAfterAlu,
  kParameterAfterMemory,
  kPermlaneAfterCmpx,
  kMaskWrite,
  kSgprRead,
  kFreeWithoutNop,
};

struct BrokenGuard {
  bool crosses_parts = false;  // Such ones come last of all.
  AluHazard hazard = AluHazard::kFreeWithoutNop;
  uint32_t wave = 0;
  const Step* step = nullptr;
  const Step* cause = nullptr;
  Registers registers;
};
Alarm AlarmOf(const Code& code, const BrokenGuard& broken);

bool HasAluHazards(const isa::Chip& chip);

class AluHazards {
 public:
  // `worst` is kept up to date, and outlives the wave.
  void Reset(const Code& code, uint32_t wave, std::optional<BrokenGuard>& worst);
  // Before the step runs. It must be one of the code's own.
  void Issue(const Step& step, const Scoreboard& scoreboard);

 private:
  using Sgprs = std::bitset<kScalarRegisters>;
  // Times count vector instructions, from 1.
  struct VgprHistory {
    const Step* writer = nullptr;
    const Step* user = nullptr;  // The last to read or write it.
    uint64_t written = 0;
    uint64_t used = 0;
    uint64_t transcendentals = 0;  // These two count all that had run when it was written.
    uint64_t exec_writes = 0;
    uint8_t halves = 0;
  };
  struct SgprWrite {
    const Step* writer = nullptr;
    uint64_t scalar_steps = 0;
    bool marked_in_earlier_part = false;
  };
  struct MemoryReader {
    const Step* step = nullptr;
    Scoreboard::Ticket ticket;
  };

  void Report(AluHazard hazard, const Step& step, const Step& cause, Registers registers = {},
              bool began_in_earlier_part = false);
  void Drain();
  void WaitForDependencies(int32_t fields);
  void IssueVectorAlu(const Step& step);
  void CheckVgprReads(const Step& step);
  void NoteVgprs(const Step& step);
  void CheckParameterLoad(const Step& step, const Scoreboard& scoreboard);
  void TrackSgprs(const Step& step);
  void CheckSgprReads(const Step& step, const Sgprs& read);

  const isa::Chip* chip_ = nullptr;
  uint32_t wave_ = 0;
  std::optional<BrokenGuard>* worst_ = nullptr;
  bool checks_forwarding_ = false;
  std::optional<AluHazard> sgpr_hazard_;

  uint32_t part_start_ = 0;  // The index of the first step of the running part.
  const Step* previous_ = nullptr;
  const Step* last_vector_ = nullptr;
  uint64_t now_ = 0;
  uint64_t drained_ = 0;  // All vector instructions up to this time are done.
  uint64_t last_transcendental_ = 0;
  uint64_t transcendentals_ = 0;
  uint64_t exec_writes_ = 0;
  uint64_t scalar_steps_ = 0;
  std::vector<VgprHistory> vgprs_;
  std::vector<MemoryReader> memory_readers_;

  Sgprs marked_;  // A write of these is not yet visible to all readers.
  Sgprs marked_in_part_;
  Sgprs from_scalar_;
  Sgprs from_vector_;
  std::vector<SgprWrite> sgpr_writes_;
};

}  // namespace wavediff::oracle::amdgpu

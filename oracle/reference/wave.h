// One wave running a Program: control flow, variables, and what it records.
//
// When a lane's branch cannot be decided, the lane follows its best guess and is "unsure" until the
// end of the smallest region that no path from the branch can leave. There, everything that the
// code between might have written becomes undefined for it, and it is sure again. If that code can
// discard or demote, the lane is undecided for good. If it can store out of bounds, the run is
// lost.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "oracle/reference/doubt.h"
#include "oracle/reference/launch.h"
#include "oracle/reference/memory.h"
#include "oracle/reference/reference.h"
#include "oracle/reference/step.h"
#include "oracle/reference/textures.h"

namespace wavediff::oracle::reference {

// What the waves of one run share.
struct World {
  const Program& program;
  const shader::Inputs& inputs;
  const ReferenceOptions& options;
  Memory& memory;
  const Textures& textures;
  Expectation& expectation;
};

enum class Progress : uint8_t { kFinished, kAtBarrier, kAbandoned };

class Wave {
 public:
  explicit Wave(const World& world);

  // A Wave can be started again and again.
  void Start(uint32_t group, uint32_t index);
  // After kAbandoned, Expectation::inconclusive says why.
  Progress Run();
  uint32_t position() const { return position_; }
  uint64_t steps() const { return steps_; }
  bool HasUnfencedWrites() const { return actor_.unfenced.Any(); }
  void PassBarrier(bool buffers_fenced);

 private:
  struct Region {
    LaneMask waiting;
    LaneMask unsure;          // Lanes that may recover at its end.
    uint32_t doubt_from = 0;  // The first op that they may or may not have run.
    LaneMask split_quads;     // Of a switch; see Company.
    bool split = false;
    std::vector<VariableBound> bounds;  // That the unsure lanes will have.
  };
  struct OutputWrites {
    LaneMask written;
    PerLane<uint32_t> lines = {};
  };

  Step MakeStep(const Op& op);
  Company company() const;
  ExpectedWave& result() const { return world_.expectation.waves[actor_.wave]; }

  void RunOp(const Step& step);
  void ApplyFreedoms(const Step& step);
  void NoteCompared(const Value& value);
  void LetComparedFlush(Value& value) const;
  void RunWaveOp(const Step& step);
  void RunCrossLane(const Step& step);
  void RunMemory(const Step& step);
  void LoadIndexed(const Step& step);
  void StoreIndexed(const Step& step);
  void NoteWrite(const Op& op, uint32_t variable, LaneMask lanes);
  void Forget(uint32_t first, uint32_t count, LaneMask lanes);

  void Leave(const Op& op, LaneMask lanes);
  void Wait(Region& region, LaneMask lanes);
  void Branch(const Step& step);
  void End(const Op& op);
  void Doubt(const Op& branch, LaneMask lanes);
  void Recover(const Op& end);
  void SpoilWrites(const Op& op, LaneMask lanes);

  bool CanRecord(size_t count, size_t limit);
  void RecordDerivative(const Step& step);
  void NoteUndefined(const Op& op, std::string_view what);
  void Abandon(const Op& op, std::string_view why);
  void CheckSteps(const Op& op);
  void Finish();

  const World& world_;
  const Program& program_;
  bool judge_;
  const shader::Freedoms& freedoms_;
  std::unique_ptr<Value[]> registers_;
  std::vector<Region> regions_;
  std::vector<OutputWrites> outputs_;

  std::optional<Launch> launch_;
  Actor actor_;
  std::optional<Progress> stop_;
  uint32_t position_ = 0;  // Of the next op.
  uint64_t steps_ = 0;
  LaneMask active_;
  LaneMask first_helpers_;
  LaneMask discarded_;
  LaneMask split_quads_;
  bool split_ = false;
  bool diverged_ = false;
  LaneMask rejoined_quads_;
  std::set<uint32_t> compared_denormals_;  // Their sizes, as bits.
  // How many events there were when a live lane last became unsure while none was.
  size_t sure_side_effects_ = 0;
  size_t sure_derivatives_ = 0;
};

}  // namespace wavediff::oracle::reference

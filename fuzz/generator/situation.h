// Where in a shader a statement stands: the control flow around it and the variables in scope.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "glsl/tree.h"

namespace wavediff::fuzz {

using namespace glsl;

// One level of control flow.
struct Frame {
  enum class Kind : uint8_t { kFunction, kBranch, kLoop, kSwitch };
  Kind kind = Kind::kBranch;
  // Lanes that enter it stay together this far, whatever conditions and jumps it has.
  Spread spread = Spread::kConstant;
  int trips = 1;
  bool excludes_helpers = false;
  bool may_continue = true;  // False for a loop whose test is at the end of its body.
  // Lanes fall through from case to case, and no rule says which of them run together.
  bool is_tangled = false;
  std::optional<VariableId> own_slot;  // A uniform variable that equals the slot in here.
};

struct Local {
  VariableId id = 0;
  size_t depth = 0;  // The frames around its declaration.
  bool is_mutable = false;
  double slack = 0;  // What `+=` may still add to a float.
};

// What invocations may do to the slots of others, between one barrier and the next.
enum class Phase : uint8_t {
  kOwn,           // Nothing; each reads and writes its own.
  kReading,       // Read them; nobody writes.
  kAccumulating,  // Update those in shared memory with one atomic operation; nobody reads.
  kUnknown,       // No slot may be touched.
};

struct Situation {
  std::vector<Frame> frames = {{.kind = Frame::Kind::kFunction}};
  std::vector<Local> locals;  // Private globals and those of this function, innermost last.
  Phase phase = Phase::kOwn;
  size_t phase_depth = 0;  // The frames around the barrier that began the phase.
  // The barriers around the phase have fences for buffers. Else they order only shared memory.
  bool orders_buffers = false;
  bool reconverges = true;  // As Features::reconvergence.
  Type result;              // Of the current function.

  // How far lanes that were together at `depth` frames are still together here.
  Spread Flow(size_t depth = 0) const;
  // How often this may run for each time that the code at `depth` does.
  int Trips(size_t depth = 0) const;
  bool ExcludesHelpers() const;
  bool IsTangled() const;
  // It is known which lanes of the wave are here together.
  bool HasKnownLanes() const;
  // Each quad is here with all its four lanes, or with none.
  bool HasWholeQuads() const;
  bool IsInMain() const;
  std::optional<VariableId> OwnSlot() const;

  // The frame that such a jump leaves, if it may stand here.
  std::optional<size_t> TargetOf(StmtKind jump) const;
  // The least uniform that a condition around the jump may be, if what was assumed of the loops
  // that it leaves is to hold. Nothing if the flow is already too divergent.
  std::optional<Spread> JumpLimit(StmtKind jump) const;
  // Records that lanes have left here for the rest of the function, or of the shader.
  void NoteJump(StmtKind jump);
};

}  // namespace wavediff::fuzz

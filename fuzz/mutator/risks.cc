#include "fuzz/mutator/risks.h"

#include <algorithm>

#include "fuzz/generator/expressions.h"
#include "fuzz/generator/inference.h"
#include "fuzz/generator/names.h"
#include "glsl/walk.h"
#include "shader/interface.h"

namespace wavediff::fuzz {
namespace {

bool IsNamed(const Program& program, const Expr& expr, std::string_view name) {
  return expr.op == Op::kVariable && program.variables[expr.value].name == name;
}

bool IsShared(const Program& program, const Expr& expr) {
  return expr.op == Op::kVariable && program.variables[expr.value].storage == Storage::kShared;
}

bool IsDescriptorArray(const Program& program, const Expr& expr) {
  if (expr.op != Op::kVariable) return false;
  const Storage storage = program.variables[expr.value].storage;
  return storage == Storage::kUniform || storage == Storage::kBuffer;
}

bool MayRace(const Program& program, const Situation& at, const Expr& access, Use use) {
  const bool is_shared = IsShared(program, access.operands[0]);
  if (at.phase != Phase::kOwn) {
    if (use == Use::kWrite || (use == Use::kAtomic && !is_shared)) return true;
    if (is_shared || at.orders_buffers) return false;
  }
  const Expr& position = access.operands[1];
  if (is_shared) return !IsNamed(program, position, "gl_LocalInvocationIndex");
  const std::optional<VariableId> alias = at.OwnSlot();
  return !IsNamed(program, position, kSlotName) && !(alias && position.Names(*alias));
}

// It reads a lane that only uniform control flow makes sure is there.
bool NamesALane(const Expr& call) {
  const Builtin builtin = call.builtin();
  const auto is_found = [](const Expr& lane) {
    return lane.Is(Builtin::kSubgroupBallotFindLsb) || lane.Is(Builtin::kSubgroupBallotFindMsb) ||
           (lane.Is(Builtin::kMix) && lane.operands[2].Is(Builtin::kSubgroupBallotBitExtract));
  };
  if (std::ranges::any_of(call.operands, is_found)) return false;
  return builtin == Builtin::kSubgroupBroadcast ||
         (builtin >= Builtin::kSubgroupShuffle && builtin <= Builtin::kSubgroupShuffleDown);
}

}  // namespace

bool IsHelperQuery(const Program& program, const Expr& expr) {
  return expr.Is(Builtin::kHelperInvocation) || IsNamed(program, expr, "gl_HelperInvocation");
}

bool IsSlotAccess(const Program& program, const Expr& expr) {
  if (expr.op != Op::kIndex) return false;
  const Expr& array = expr.operands[0];
  if (array.op != Op::kMember) return IsShared(program, array);
  return program.structs[array.operands[0].type.id].members[array.value].name == kSlotsName;
}

int IndexRisks(const Program& program, const Situation& at, const Expr& index,
               const Facts& position, Use use) {
  if (IsSlotAccess(program, index)) return MayRace(program, at, index, use) + !IsDecided(position);
  const bool is_descriptor = IsDescriptorArray(program, index.operands[0]);
  uint32_t count = ElementCount(index.operands[0].type);
  if (count == kUnsized) count = is_descriptor ? shader::kUnsizedArrayCount : kRuntimeArrayCount;
  const bool breaks_promise = is_descriptor && position.spread > Spread::kUniform &&
                              !index.operands[1].Is(Builtin::kNonuniform);
  return !IsDecided(position) + !position.Within(0, count - 1) + breaks_promise;
}

int BuiltinRisks(const Program& program, const Situation& at, const Expr& call,
                 std::span<const Facts> operands, bool has_helpers) {
  const int missing_in_helpers = std::ranges::any_of(operands, &Facts::live_only);
  if (StrandsSampler(call)) return 1;
  if (call.Is(Builtin::kInterpolateAtOffset)) return !at.HasWholeQuads();
  switch (InfoOf(call.builtin()).kind) {
    case BuiltinKind::kDerivative:
    case BuiltinKind::kImplicitSample:
    case BuiltinKind::kQuad: return !at.HasWholeQuads() + missing_in_helpers;
    case BuiltinKind::kReduction:
    case BuiltinKind::kScan: {
      const auto is_query = [&](const Expr& expr) { return IsHelperQuery(program, expr); };
      const bool counts_helpers = has_helpers && !AnyExpr(call, is_query);
      return !at.HasKnownLanes() + counts_helpers + (NamesALane(call) && at.Flow() > Spread::kWave);
    }
    case BuiltinKind::kBarrier: return at.Flow() > Spread::kUniform;
    default: return 0;
  }
}

bool IsReplaceable(const Program& program, const Expr& parent, size_t operand) {
  if (IsSlotAccess(program, parent)) return operand == 0;
  if (parent.op != Op::kBuiltin) return true;
  const BuiltinInfo& info = InfoOf(parent.builtin());
  if (info.kind == BuiltinKind::kImage) return operand >= 2;
  if (info.result == Result::kTexel) {
    return operand == 0 ||
           (operand == 1 && OpaqueOf(parent.operands[0].type).shape == "2D" &&
            !info.name.starts_with("texelFetch") && !info.name.starts_with("textureProj"));
  }
  if (info.kind == BuiltinKind::kQuad) return operand == 0;
  // Their last three operands are a scope and semantics.
  if (info.extension == Extension::kMemoryScope) return operand + 3 < parent.operands.size();
  if (info.kind == BuiltinKind::kDerivative || info.kind == BuiltinKind::kAtomic) return true;
  if (info.kind != BuiltinKind::kPure || info.extension >= Extension::kBasic) return false;
  switch (parent.builtin()) {
    case Builtin::kAtan:
    case Builtin::kRound:
    case Builtin::kMod:
    case Builtin::kSmoothstep:
    case Builtin::kNormalize:
    case Builtin::kRefract:
    case Builtin::kInverse:
    case Builtin::kFloatBitsToInt:
    case Builtin::kFloatBitsToUint:
    case Builtin::kIntBitsToFloat:
    case Builtin::kUintBitsToFloat: return false;
    default: return !info.name.starts_with("pack") && !info.name.starts_with("interpolate");
  }
}

}  // namespace wavediff::fuzz

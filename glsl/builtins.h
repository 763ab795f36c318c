// GLSL's built-in functions and variables, and the extensions that they need.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "glsl/type.h"

namespace wavediff::glsl {

// Those from kBasic on are the subgroup extensions. Each of the others implies kBasic.
enum class Extension : uint8_t {
  kNone,
  kDemote,
  kNonuniform,
  kMemoryScope,
  kSizes,
  kWideAtomics,
  kFloatAdds,
  kFloatExtremes,
  kReferences,
  kIntrinsics,
  kSubgroupBytes,
  kSubgroupShorts,
  kSubgroupLongs,
  kSubgroupHalves,
  kBasic,
  kVote,
  kBallot,
  kShuffle,
  kShuffleRelative,
  kArithmetic,
  kClustered,
  kQuad,
};

// By Extension.
std::span<const std::string_view> ExtensionNames();

// How the type of a call follows from its arguments.
enum class Result : uint8_t {
  kFirst,
  kWidest,    // The largest shape and the base that all convert to.
  kFloats,    // The largest shape, in floats.
  kBoolEach,  // These four have as many components as the first argument.
  kIntEach,
  kUintEach,
  kFloatEach,
  kTexel,
  kTexelPart,
  kSize,    // Of a texture or image.
  kJoined,  // These four have the bits of the first argument.
  kBytes,
  kShorts,
  kWords,
  kOuter,
  kTransposed,
  kVoid,
  kBool,
  kInt,
  kUint,
  kFloat,
  kVec2,
  kVec4,
  kUvec4,
};

enum class BuiltinKind : uint8_t {
  kPure,
  kSplits,  // It writes its last argument; one that returns nothing, its last two.
  kDerivative,
  kHelperQuery,
  kImplicitSample,
  kSample,
  kFetch,  // It reads a texture without filtering.
  kImage,  // It reads or writes a texel of a storage image.
  kAtomic,
  kBarrier,
  kFence,
  kReduction,  // A subgroup operation with one result for all lanes.
  kScan,       // A subgroup operation with a result for each lane.
  kQuad,
};

enum class Builtin : uint8_t {
#define BUILTIN(id, name, result, kind, extension) id,
#include "glsl/builtins.inc"
#undef BUILTIN
};

struct BuiltinInfo {
  std::string_view name;
  Result result;
  BuiltinKind kind;
  Extension extension;
};

const BuiltinInfo& InfoOf(Builtin builtin);
std::optional<Builtin> BuiltinNamed(std::string_view name);

// Over which lanes a value is known to be the same, from most to fewest.
enum class Spread : uint8_t {
  kConstant,
  kUniform,  // The draw, or the workgroup.
  kWave,
  kQuad,
  kLane,
};

struct BuiltinVariable {
  std::string_view name;
  Type type;
  Spread spread = Spread::kLane;
  bool is_output = false;
  Extension extension = Extension::kNone;
};

// Null if there is no such variable.
const BuiltinVariable* FindBuiltinVariable(std::string_view name);

}  // namespace wavediff::glsl

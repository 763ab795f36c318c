// The state that the lower_*.cc files share while they turn one SPIR-V module into IR.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "backend/ir/parts.h"
#include "backend/ir/passes.h"
#include "backend/ir/sizes.h"
#include "backend/ir/variables.h"
#include "shader/module.h"

namespace wavediff::backend::ir {

using shader::Id;
using Spirv = shader::Instruction;
// A SPIR-V value, flattened.
using Words = std::span<const Value>;

enum class Space : uint8_t { kSlots, kInput, kPrivate, kShared, kBuffer, kDescriptor };

// One buffer, image or sampler out of a binding.
struct Descriptor {
  uint16_t resource = 0;
  Value index = kNoValue;
};

// A pointer, or the image or sampler that was loaded through one. It points `offset + index *
// stride` units into its variable: bytes in a buffer, and words elsewhere.
struct Pointer {
  Space space = Space::kSlots;
  Id variable = 0;
  Id type = 0;        // Of what it points to.
  uint32_t base = 0;  // The first slot, the private array, or the first shared word.
  uint32_t offset = 0;
  Value index = kNoValue;
  uint32_t stride = 0;
  uint32_t last_index = 0;  // The highest that is within bounds.

  Value address = kNoValue;  // Of 64 bits, that it counts from, if it comes from a reference.
  Descriptor descriptor;
  Descriptor sampler;
  bool non_uniform = false;
  uint32_t matrix_stride = 0;
  bool row_major = false;
};

class Lowering {
 public:
  Lowering(const shader::Module& source, const LowerOptions& lower_options, Function& function);

  Words Get(Id id);
  // Those of a scalar, a vector or a matrix, as SizedBuilder takes them.
  Words Scalars(Id id);
  Value Scalar(Id id) { return Scalars(id)[0]; }
  // An integer of any width, as a word.
  Value Index(Id id) { return b.Resize(Scalar(id), 32, false); }
  // The words of a value of `type`, which may be a struct of vectors, that has these scalars.
  Words Flatten(Words scalars, Id type);
  std::span<Value> Allocate(size_t words);
  // Room for the instruction's result, for the caller to fill.
  std::span<Value> Define(const Spirv& instruction);
  void Alias(Id id, Words words) { values_[id] = words; }
  Pointer pointer(Id id) const { return pointers_[pointer_of_[id]]; }
  void SetPointer(Id id, const Pointer& pointer);
  // Zeros of the right type, bool or word, for each word of a SPIR-V type.
  Words Zeros(Id type);
  Slot DeclareSlots(Words initial);

  // Fills the result with f(i) for each word i.
  template <typename F>
  void DefineEach(const Spirv& instruction, F f) {
    const std::span<Value> result = Define(instruction);
    for (uint32_t i = 0; i < result.size(); ++i) result[i] = f(i);
  }

  // Likewise for each scalar.
  template <typename F>
  void DefineScalars(const Spirv& instruction, F f) {
    const std::span<Value> scalars = Allocate(module.type(instruction.type).scalars());
    for (uint32_t i = 0; i < scalars.size(); ++i) scalars[i] = f(i);
    Alias(instruction.result, Flatten(scalars, instruction.type));
  }

  isa::Site Site(const Spirv& instruction) const { return {instruction.index, call_path}; }
  void MarkNonUniform(Value value);
  // Whether a value marked as non-uniform flows into this one.
  bool IsNonUniform(Value value);

  const shader::Module& module;
  const LowerOptions options;
  SizedBuilder b;
  Variables variables;
  uint32_t call_path = 0;
  uint16_t addressed = 0;            // The resource that references reach.
  std::vector<bool> in_memory;       // By variable: too large for slots and selects.
  std::vector<bool> output_written;  // By slot. The outputs have the first slots.
  // What has been read so far: a main part's arguments, or a whole shader's attributes.
  std::vector<std::pair<LaneInput, Value>> lane_inputs;

 private:
  std::pmr::monotonic_buffer_resource arena_;
  std::vector<Words> values_;
  std::vector<uint32_t> pointer_of_;
  std::vector<Pointer> pointers_;
  std::vector<bool> non_uniform_;
  Value non_uniform_known_ = 0;
};

[[noreturn]] void ThrowUnsupported(const Spirv& instruction, const char* feature);

// lower_control.cc
void LowerEntryPoint(Lowering& l);

// Each of these returns false if the instruction is not of its kind.
bool LowerArithmetic(Lowering& l, const Spirv& instruction);
bool LowerMemory(Lowering& l, const Spirv& instruction);
bool LowerTexture(Lowering& l, const Spirv& instruction);
bool LowerWaveOperation(Lowering& l, const Spirv& instruction);

// lower_arithmetic.cc
Value Subtract(Builder& b, Value x, Value y);
Value Dot(Builder& b, Words x, Words y);

// The same bits, as scalars of another width. Both have words as shader::Type has them.
Words Repack(Lowering& l, Words words, uint32_t from_bits, uint32_t to_bits);

// lower_glsl.cc
void LowerGlslFunction(Lowering& l, const Spirv& instruction);

// lower_memory.cc
// The variable or parameter that a pointer leads into.
Id RootOf(const shader::Module& module, Id pointer);
void ChooseVariablesForMemory(Lowering& l);
void DeclareVariable(Lowering& l, const Spirv& variable);
void Store(Lowering& l, const Spirv& instruction, const Pointer& pointer, Words words);
Pointer PointerOf(Lowering& l, Id id);
Words Load(Lowering& l, const Spirv& instruction, const Pointer& pointer);
// The operands that say where a buffer or shared memory is accessed.
std::vector<Value> AddressOperands(Lowering& l, const Pointer& pointer);
Instruction MemoryAccess(Lowering& l, const Spirv& instruction, Op op, const Pointer& pointer);
// The words at `pointer` out of those that `read(word)` gives for its whole variable.
template <typename Read>
Value SelectWord(Builder& b, const Pointer& pointer, uint32_t word, Read read) {
  Value result = read(pointer.offset + word);
  for (uint32_t i = 1; i <= pointer.last_index; ++i) {
    const Value candidate = read(pointer.offset + i * pointer.stride + word);
    if (b.function()[candidate].type != b.function()[result].type) continue;
    result = b(Op::kSelect, b(Op::kIEq, pointer.index, b.Word(i)), candidate, result);
  }
  return result;
}

// lower_atomics.cc
bool LowerSynchronization(Lowering& l, const Spirv& instruction);
void ZeroSharedMemory(Lowering& l);

// lower_texture.cc
// The atomic on the texel that an OpImageTexelPointer names, with its operands before the data.
std::pair<Instruction, std::vector<Value>> TexelAccess(Lowering& l, const Spirv& texel);
// To the first channel of a texel in a texel buffer, or nothing for another image.
std::optional<Pointer> PointerIntoTexels(Lowering& l, const Spirv& access);

// lower_interface.cc
Value LocalIndex(Lowering& l);
Value ReadLaunch(Lowering& l, Launch launch, uint32_t word = 0);
void DeclareInterface(Lowering& l);
Value ReadInput(Lowering& l, const Spirv& instruction, Id variable, uint32_t word);
// interpolateAtCentroid, or interpolateAtOffset if there is an offset.
void LowerInterpolateAt(Lowering& l, const Spirv& instruction, const Pointer& input, Words offset);
std::vector<std::pair<LaneOutput, Value>> CollectOutputs(Lowering& l);

// lower_wave.cc
// Word `word` of the mask of the lanes whose index is below `lane`, from 0 to the wave size.
Value LanesBelow(Builder& b, Value lane, uint32_t word);

}  // namespace wavediff::backend::ir

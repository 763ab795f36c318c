// A typed view of one SPIR-V module.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string>
#include <string_view>
#include <vector>

#include "shader/interface.h"

namespace wavediff::shader {

struct Instruction {
  spv::Op op = spv::Op::OpNop;
  Id type = 0;                         // 0 if it has none.
  Id result = 0;                       // 0 if it has none.
  uint32_t index = 0;                  // Its place in Module::instructions().
  uint32_t line = 0;                   // In the GLSL file; 0 if unknown.
  std::span<const uint32_t> operands;  // The words after the type and the result.
};

// operands[n]. Throws BadInput if there is none.
uint32_t WordAt(std::span<const uint32_t> operands, size_t n);

// The operands of the first instruction of a binary for which `test(op, operands)` holds, with its
// type and result among them. Throws BadInput if the words up to it are no SPIR-V.
using InstructionTest = std::function<bool(spv::Op, std::span<const uint32_t>)>;
std::optional<std::span<const uint32_t>> FindInstruction(std::span<const uint32_t> words,
                                                         const InstructionTest& test);

// The name of a stage that wavediff lacks.
std::string_view FeatureOfStage(spv::ExecutionModel model);

// Adds an instruction to a binary. Its type and result are among the operands.
void Append(std::vector<uint32_t>& words, spv::Op op, const std::vector<uint32_t>& operands);

struct Block {
  Id label = 0;
  // Without the label, the merge instruction and line markers. The terminator is last.
  std::span<const Instruction> instructions;
  Id merge = 0;            // Set in the header of a selection or a loop.
  Id continue_target = 0;  // Set in the header of a loop.
};

struct Function {
  Id id = 0;
  Id return_type = 0;
  std::span<const Instruction> parameters;
  std::vector<Block> blocks;  // The entry block is first.
};

struct Decorations {
  std::optional<spv::BuiltIn> built_in;
  std::optional<uint32_t> location;
  uint32_t component = 0;
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t offset = 0;  // Bytes, as are the strides.
  uint32_t array_stride = 0;
  uint32_t matrix_stride = 0;
  bool row_major = false;
  bool flat = false;
  bool no_perspective = false;
  bool centroid = false;
  bool sample = false;
  bool non_writable = false;
  bool non_uniform = false;
  bool no_contraction = false;
  bool coherent = false;  // Or volatile.
  bool buffer_block = false;
};

struct Member {
  Id type = 0;
  uint32_t first_word = 0;  // Where it starts in the flattened struct.
  Decorations decorations;
  std::string name;
};

enum class TypeKind : uint8_t {
  kVoid,
  kScalar,
  kVector,
  kMatrix,
  kArray,
  kRuntimeArray,
  kStruct,
  kAddress,  // A buffer reference, which is a value like a 64-bit integer.
  kPointer,
  kImage,
  kSampler,
  kSampledImage,
  kFunction,
};

// A value is flattened to words in order: components, then columns, then elements or members. A
// scalar of 64 bits is two words, the low one first. A narrow one has a word, with zeros above it.
struct Type {
  TypeKind kind = TypeKind::kVoid;
  // Of a scalar, a vector, a matrix, an array of these, or an image's texels.
  Scalar scalar = Scalar::kFloat;
  uint8_t bits = 32;   // Of that scalar.
  Id element = 0;      // Component, column, element, pointee, or the image of a sampled image.
  uint32_t count = 0;  // Components, columns or elements.
  uint32_t words = 0;  // Flattened size. A runtime array has 0; a pointer, image or sampler has 1.
  uint32_t depth = 0;  // Of the types inside it.
  uint32_t array_stride = 0;
  spv::StorageClass storage = spv::StorageClass::Function;  // Of a pointer.
  TextureShape shape = TextureShape::k2D;                   // Of an image or a sampled image.
  ResourceKind image_kind = ResourceKind::kTexture;
  uint8_t channels = 4;  // That its format has.
  std::vector<Member> members;

  uint32_t scalar_words() const { return bits == 64 ? 2 : 1; }
  uint32_t scalar_bytes() const { return bits / 8; }
  // Of a scalar, a vector or a matrix.
  uint32_t scalars() const { return words / scalar_words(); }
};

class Module {
 public:
  // Takes any words, but only a valid module can be run or compiled: see Load. Throws Unsupported
  // for types and interfaces outside the language, and BadInput for damage or past a limit.
  explicit Module(std::vector<uint32_t> words, std::unique_ptr<Module> given = nullptr);
  Module(Module&&) = default;
  Module& operator=(Module&&) = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module() = default;

  // The module that this one is the plain form of, or else itself. It is what a driver gets.
  const Module& given() const { return given_ != nullptr ? *given_ : *this; }
  std::span<const uint32_t> words() const { return words_; }
  std::span<const Instruction> instructions() const { return instructions_; }
  // Every id is below this.
  Id bound() const { return static_cast<Id>(ids_.size()); }
  Stage stage() const { return interface_.stage; }
  const Interface& interface() const { return interface_; }

  const Function& entry() const { return function(entry_); }
  std::span<const Function> functions() const { return functions_; }
  const Function& function(Id id) const { return functions_[ids_[id].slot]; }
  // The place of a label's block in its function's `blocks`.
  uint32_t block_index(Id label) const { return ids_[label].slot; }
  // The OpVariable of each variable outside functions.
  std::span<const Instruction* const> globals() const { return globals_; }

  const Instruction& definition(Id id) const { return instructions_[ids_[id].definition]; }
  const Type& type(Id type_id) const { return types_[ids_[type_id].slot]; }
  const Type& type_of(Id value) const { return type(definition(value).type); }
  bool is_constant(Id id) const { return ids_[id].role == Role::kConstant; }
  // The flattened words of a constant. A bool is 0 or 1, and a part that is OpUndef is 0.
  std::span<const uint32_t> constant(Id id) const { return constants_[ids_[id].slot]; }
  const Decorations& decorations(Id id) const { return decorations_[ids_[id].decorations]; }
  // As in the source; empty if it has none.
  std::string_view name(Id id) const { return ids_[id].name; }

 private:
  friend class ModuleReader;

  enum class Role : uint8_t { kUndefined, kType, kConstant, kFunction, kLabel, kValue };

  struct IdInfo {
    uint32_t definition = 0;
    uint32_t slot = 0;         // In types_, constants_, functions_ or a function's blocks.
    uint32_t decorations = 0;  // Entry 0 of decorations_ is the empty one.
    Role role = Role::kUndefined;
    std::string_view name;
  };

  std::vector<uint32_t> words_;
  std::unique_ptr<Module> given_;
  std::vector<Instruction> instructions_;
  std::vector<IdInfo> ids_;
  std::vector<Type> types_;
  std::vector<std::vector<uint32_t>> constants_;
  std::vector<Decorations> decorations_;
  std::vector<Function> functions_;
  std::vector<const Instruction*> globals_;
  Interface interface_;
  Id entry_ = 0;
};

}  // namespace wavediff::shader

// Turns a SPIR-V module into a Program. Each translate_*.cc holds one family of instructions.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "oracle/reference/builder.h"
#include "oracle/reference/formulas.h"
#include "oracle/reference/program.h"
#include "shader/module.h"

namespace wavediff::oracle::reference {

using shader::Id;
using shader::Instruction;

// Throws base::Unsupported.
Program Translate(const shader::Module& module);

class Translator {
 public:
  Translator(const shader::Module& module, Program& program);
  void Run();

 private:
  enum class Home : uint8_t { kVariable, kInput, kHelperFlag, kMemory, kDescriptor };

  // Pointers exist only during translation. So do textures and samplers, which are the pointers
  // that they were loaded through.
  struct Pointer {
    Home home = Home::kVariable;
    Id type = 0;         // Of what it points to.
    uint32_t start = 0;  // A word of the variables or of inputs_, or a byte of memory.
    Reg offset{};        // More of those, up to access.max_offset.
    Reg element{};       // Of an array of descriptors.
    std::optional<Reg> in_image = {};  // Where this is false, a store does nothing.
    bool before_element = false;
    bool laid_out = false;  // By offsets and strides, rather than flattened.
    bool row_major = false;
    uint32_t matrix_stride = 0;
    Access access;
  };

  struct Input {
    Reg value{};
    const shader::Varying* varying = nullptr;  // None for a built-in.
  };

  // What an id stands for, in the copy of its function that is being translated.
  struct Meaning {
    Regs words;
    uint32_t pointer = 0;  // In pointers_; an image's, if it is a sampled image.
    uint32_t sampler = 0;
    uint32_t variable = 0;  // Of a phi.
    uint32_t region = 0;    // Of a label that lanes reach by leaving an open region.
    bool is_open_loop = false;
  };

  struct Call {
    const shader::Function* function = nullptr;
    uint32_t path = 0;
    uint32_t region = 0;
    uint32_t result = 0;  // The first of the variables that get its value.
  };

  // Which component of a direction is the largest, and its sign.
  struct CubeAxes {
    Reg is_z, is_y, negative;
  };
  struct ImageOperands {
    Regs bias, level, gradient_x, gradient_y, offset, offsets, sample;
  };

  // translate_control.cc
  Regs Inline(const shader::Function& function, uint32_t path);
  void Walk(Id label);
  Id TranslateBlock(Id label);
  Id TranslateLoop(const shader::Block& header);
  Id TranslateTerminator(const shader::Block& block);
  Id TranslateConditional(Reg condition, Id if_true, Id if_false);
  void TranslateSwitch(const shader::Block& block);
  void TranslateCall(const Instruction& call);
  void TranslateInstruction(const Instruction& instruction);
  void FeedPhis(Id from, Id to);
  void OpenRegionAt(Id label);
  void CloseRegionAt(Id label, uint32_t falls_through_in = 0);
  const shader::Block& BlockAt(Id label) const;
  Regs Words(Id id);
  Regs Operand(const Instruction& instruction, size_t n) { return Words(instruction.operands[n]); }
  // Its scalars, for arithmetic.
  Regs Scalars(Id id) { return sizes_.Scalars(Words(id), module_.type_of(id)); }
  Regs ScalarsOf(const Instruction& instruction, size_t n) {
    return Scalars(instruction.operands[n]);
  }
  // An integer of any width as a word, which is undefined if it does not fit.
  Reg Index(Id id);
  // Whether each word of a type is a float.
  std::vector<bool> FloatWords(Id type) const;

  // translate_interface.cc
  void DeclareGlobals();
  void DeclareOutput(const Instruction& variable);
  void DeclareInput(const Instruction& variable);
  void DeclareResource(uint32_t index);
  Reg LoadBuiltIn(spv::BuiltIn built_in, uint32_t component, Id variable);
  Reg LoadVarying(const shader::Varying& varying);
  Reg Interpolate(const shader::Varying& varying, Reg i, Reg j);
  Reg Barycentric(shader::Interpolation kind, uint32_t axis);
  Reg InterpolateAt(const shader::Varying& varying, Regs offset);
  Regs TranslateInterpolateAt(Id pointer, Regs offset);

  // translate_memory.cc
  bool TranslateMemory(const Instruction& instruction);
  void Bind(Id id, Pointer pointer);
  Pointer NewPointer(Id variable, Home home, uint32_t start);
  Pointer PointerOf(Id id);
  Pointer AtAddress(Regs address, Id pointee);
  void DeclareVariable(const Instruction& variable);
  void TranslateAccessChain(const Instruction& chain);
  void StepIntoMember(Pointer& pointer, uint32_t member) const;
  uint32_t StrideOf(const Pointer& pointer) const;
  void StepIntoElement(Pointer& pointer, Reg index);
  void ListWords(const Pointer& pointer, std::vector<Pointer>& words) const;
  Regs EmitAccess(Opcode code, const Pointer& word, Regs operands);
  void Within(const Pointer& pointer, const std::function<void()>& emit);
  Regs Load(const Pointer& pointer);
  Regs Choose(const Pointer& pointer, Regs candidates);
  void Store(const Pointer& pointer, Regs value);
  void TranslateAtomic(const Instruction& instruction, Opcode code);
  void TranslateArrayLength(const Instruction& instruction);
  void TranslateBarrier(const Instruction& instruction);

  // These give no words for an instruction that is not theirs.
  // translate_arithmetic.cc
  Regs TranslateComposite(const Instruction& instruction);
  Regs TranslateComponentwise(const Instruction& instruction);
  Regs TranslateArithmetic(const Instruction& instruction);
  Regs TranslateBitcast(const Instruction& instruction);
  Reg Convert(const Instruction& instruction, Reg x);
  Reg IntegerDot(const Instruction& instruction);
  Reg Derivative(Reg value, DerivativeKind kind, uint32_t component);
  // translate_builtins.cc
  Regs TranslateBuiltIn(const Instruction& instruction);
  // translate_subgroup.cc
  Regs TranslateSubgroup(const Instruction& instruction);
  Regs TranslateBallotQuery(const Instruction& instruction);
  Reg AllEqual(Regs value, const std::vector<bool>& floats);
  // translate_image.cc
  Regs TranslateImage(const Instruction& instruction);
  Regs TranslateSample(const Instruction& instruction);
  ImageOperands ReadImageOperands(std::span<const uint32_t> operands);
  Regs EmitLookup(const Instruction& instruction, LookupKind kind, Regs operands);
  Regs TranslateFetch(const Instruction& instruction);
  Regs TranslateSize(const Instruction& instruction, Reg level);
  // x, y and slice.
  std::array<Reg, 3> TexelOf(shader::TextureShape shape, Regs coordinates, Regs sample);
  Pointer PointerToTexel(const Instruction& instruction, Regs sample);
  bool TranslateImageMemory(const Instruction& instruction);
  CubeAxes ChooseCubeAxes(Regs direction);
  Regs OnCubeAxes(const CubeAxes& axes, Regs vector);
  Regs CubeGradient(const CubeAxes& axes, Regs on_face, Regs gradient);

  const shader::Module& module_;
  Program& program_;
  Builder builder_;
  Sizes sizes_;
  Formulas math_;
  std::vector<Meaning> meanings_;  // By id.
  std::vector<Pointer> pointers_;
  std::vector<Input> inputs_;
  std::array<std::optional<Reg>, 2 * shader::kBarycentricKinds> barycentrics_;
  Call call_;
};

}  // namespace wavediff::oracle::reference

// Arguments, interpolation, exports and results.
#include <fmt/format.h>

#include "backend/llvm/emit/function_emitter.h"

namespace wavediff::backend::llvm {
namespace {

using ir::Launch;
using ir::Op;
using ir::Part;
using shader::Stage;

constexpr std::string_view kConstantPointer = "i8 addrspace(4)*";
constexpr uint32_t kNullTarget = 9;
constexpr uint32_t kInterpolateP0 = 2;

// LLVM takes the n-th of these for bit n of SPI_PS_INPUT_ADDR.
constexpr std::string_view kFragmentInputs =
    "<2 x float> %barycentrics0, <2 x float> %barycentrics1, <2 x float> %barycentrics2, "
    "<3 x float> %pull_model, "
    "<2 x float> %barycentrics3, <2 x float> %barycentrics4, <2 x float> %barycentrics5, "
    "float %line_stipple, float %position0, float %position1, float %position2, float %position3, "
    "i32 %front_face";

Term Named(std::string_view type, std::string_view name, uint32_t word) {
  return {type, fmt::format("%{}{}", name, word)};
}

}  // namespace

std::vector<isa::Words> UserSgprsFor(Stage stage) {
  using enum isa::Source;
  std::vector words = {ir::kTablePointer, ir::kPushPointer};
  if (stage == Stage::kVertex) words.insert(words.end(), {{kBaseVertex}, {kBaseInstance}});
  if (stage == Stage::kCompute) words.push_back({kWorkgroupCount, 3});
  return words;
}

uint32_t LaunchSgprs(const isa::Program& program) {
  return CountOf(program.gcn.user_sgprs) + (program.stage == isa::HardwareStage::kPixel ? 1 : 0);
}

std::vector<Term> FunctionEmitter::SgprParameters() const {
  std::vector<Term> terms = {{kConstantPointer, "%table"}, {kConstantPointer, "%push_constants"}};
  switch (f_.stage) {
    case Stage::kFragment: terms.push_back({kI32, "%primitive_mask"}); break;
    case Stage::kVertex:
      terms.insert(terms.end(), {{kI32, "%base_vertex"}, {kI32, "%base_instance"}});
      break;
    case Stage::kCompute:
      for (uint32_t i = 0; i < 6; ++i) {
        terms.push_back(Named(kI32, i < 3 ? "workgroups" : "workgroup", i % 3));
      }
      break;
  }
  // A part hands this on like the others, and finds a copy of it in the SGPR after them.
  if (f_.part != Part::kWhole) terms.push_back({kI32, "%scratch_offset"});
  return terms;
}

std::string FunctionEmitter::Parameters() const {
  std::string text;
  for (const Term& term : SgprParameters()) {
    text += fmt::format("{}{} inreg {}", text.empty() ? "" : ", ", term.type, term.name);
  }
  if (f_.part > Part::kProlog) {
    for (uint32_t i = 0; i < f_.argument_count; ++i) text += fmt::format(", float %argument{}", i);
    return text;
  }
  switch (f_.stage) {
    case Stage::kFragment: return fmt::format("{}, {}", text, kFragmentInputs);
    case Stage::kVertex: return text + ", i32 %vertex_id, i32 %instance_id";
    case Stage::kCompute: return text + ", i32 %local_id0, i32 %local_id1, i32 %local_id2";
  }
  return text;
}

// LLVM returns integers in SGPRs and floats in VGPRs.
std::string FunctionEmitter::ReturnType() const {
  if (f_.part == Part::kWhole || f_.part == Part::kEpilog) return "void";
  std::string text = "{ i32";
  for (uint32_t i = 0; i < LaunchSgprs(context_.abi.program); ++i) text += ", i32";
  for (uint32_t i = 0; i < f_[f_.blocks.back().code.back()].operand_count; ++i) text += ", float";
  return text + " }";
}

Term FunctionEmitter::EmitInput() {
  const ir::Instruction& input = f_[value_];
  const Term mask = {kI32, "%primitive_mask"};
  const Term channel = Int(input.component);
  const Term location = Int(input.literal);
  if (input.op == Op::kArgument) return Named(kFloat, "argument", input.literal);
  if (input.op == Op::kFlatInput) {
    return w_.Call(kFloat, "amdgcn.interp.mov", {Int(kInterpolateP0), channel, location, mask});
  }
  if (input.op == Op::kInterpolate) {
    const Term first = w_.Call(kFloat, "amdgcn.interp.p1", {Operand(0), channel, location, mask});
    return w_.Call(kFloat, "amdgcn.interp.p2", {first, Operand(1), channel, location, mask});
  }
  switch (static_cast<Launch>(input.literal)) {
    case Launch::kPosition: return Named(kFloat, "position", input.component);
    case Launch::kFrontFace: return {kI32, "%front_face"};
    case Launch::kVertexId: return {kI32, "%vertex_id"};
    case Launch::kInstanceId: return {kI32, "%instance_id"};
    case Launch::kLocalId: return Named(kI32, "local_id", input.component);
    case Launch::kPrimitiveMask: return {kI32, "%primitive_mask"};
    case Launch::kBaseVertex: return {kI32, "%base_vertex"};
    case Launch::kBaseInstance: return {kI32, "%base_instance"};
    case Launch::kWorkgroupId: return Named(kI32, "workgroup", input.component);
    case Launch::kWorkgroupCount: return Named(kI32, "workgroups", input.component);
    default:
      return w_.Element(Named(VectorType(kFloat, 2), "barycentrics", input.literal),
                        input.component);
  }
}

void FunctionEmitter::EmitExport() {
  const uint32_t target = f_[value_].literal;
  // A pixel's last export is done, and so is a vertex's last position.
  bool done = target < ir::kParameter;
  for (const ir::Value other : f_.blocks.back().code) {
    const uint32_t later = f_[other].op == Op::kExport ? f_[other].literal : 0;
    if (later > target && later < ir::kParameter) done = false;
  }
  uint32_t enabled = 0;
  for (size_t i = 0; i < 4; ++i) enabled |= f_.operand(value_, i) != ir::kNoValue ? 1 << i : 0;
  w_.Call(kVoid, "amdgcn.exp.f32",
          {Int(target), Int(enabled), Operand(0, kFloat), Operand(1, kFloat), Operand(2, kFloat),
           Operand(3, kFloat), Flag(done), Flag(done && f_.stage == Stage::kFragment)});
  exported_ = true;
}

void FunctionEmitter::EmitReturn() {
  std::vector<Term> results;
  for (const Term& term : SgprParameters()) {
    if (term.type == kI32) {
      results.push_back(term);
      continue;
    }
    const Term halves = w_.As(w_.Cast("ptrtoint", term, kI64), VectorType(kI32, 2));
    results.insert(results.end(), {w_.Element(halves, 0), w_.Element(halves, 1)});
  }
  for (size_t i = 0; i < f_[value_].operand_count; ++i) results.push_back(Operand(i, kFloat));
  const std::string type = ReturnType();
  std::string aggregate = "undef";
  for (size_t i = 0; i < results.size(); ++i) {
    aggregate = w_.Emit("struct", fmt::format("insertvalue {} {}, {}, {}", type, aggregate,
                                              results[i].Typed(), i))
                    .name;
  }
  w_.Emit(kVoid, fmt::format("ret {} {}", type, aggregate));
}

void FunctionEmitter::EmitEnd() {
  if (f_.part == Part::kProlog || f_.part == Part::kMain) return;
  if (f_.stage == Stage::kFragment && !exported_) {
    const Term none = Undefined(kFloat);
    w_.Call(kVoid, "amdgcn.exp.f32",
            {Int(kNullTarget), Int(0), none, none, none, none, Flag(true), Flag(true)});
  }
  w_.Emit(kVoid, "ret void");
}

}  // namespace wavediff::backend::llvm

// Arguments, interpolation, exports and results.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "backend/llvm/emit/function_emitter.h"

namespace wavediff::backend::llvm {
namespace {

using ir::Launch;
using ir::Op;
using ir::Part;
using shader::Stage;

constexpr std::string_view kConstantPointer = "i8 addrspace(4)*";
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
  std::vector<Term> terms;
  for (uint32_t i = 0; IsNgg() && i < ir::kNggSystemSgprs; ++i) {
    terms.push_back(Named(kI32, "system", i));
  }
  terms.insert(terms.end(), {{kConstantPointer, "%table"}, {kConstantPointer, "%push_constants"}});
  switch (f_.stage) {
    case Stage::kFragment: terms.push_back({kI32, "%primitive_mask"}); break;
    case Stage::kVertex:
      terms.insert(terms.end(), {{kI32, "%base_vertex"}, {kI32, "%base_instance"}});
      break;
    case Stage::kCompute:
      for (uint32_t i = 0; i < (context_.chip.has_ids_in_ttmps ? 3 : 6); ++i) {
        terms.push_back(Named(kI32, i < 3 ? "workgroups" : "workgroup", i % 3));
      }
      break;
  }
  // A part hands this on like the others, and finds a copy of it in the SGPR after them.
  if (f_.part != Part::kWhole && !context_.chip.has_architected_scratch) {
    terms.push_back({kI32, "%scratch_offset"});
  }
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
  if (f_.stage == Stage::kFragment) return fmt::format("{}, {}", text, kFragmentInputs);
  const uint32_t last = f_.stage == Stage::kVertex ? ir::InstanceIdVgpr(context_.abi.program)
                        : context_.chip.has_packed_local_ids ? 0
                                                             : 2;
  for (uint32_t i = 0; i <= last; ++i) text += fmt::format(", i32 %v{}", i);
  return text;
}

// LLVM returns integers in SGPRs and floats in VGPRs.
std::string FunctionEmitter::ReturnType() const {
  if (f_.part == Part::kWhole || f_.part == Part::kEpilog) return "void";
  std::string text;
  for (const Term& term : SgprParameters()) {
    text.append(text.empty() ? "{ " : ", ").append(term.type == kI32 ? "i32" : "i32, i32");
  }
  for (uint32_t i = 0; i < f_[f_.blocks.back().code.back()].operand_count; ++i) text += ", float";
  return text + " }";
}

Term FunctionEmitter::Field(const Term& word, uint32_t first_bit, uint32_t bits) {
  return w_.Binary("and", w_.Binary("lshr", word, Int(first_bit)), Int((1U << bits) - 1));
}

Term FunctionEmitter::SystemField(ir::LaunchField field) {
  return Field(Named(kI32, "system", field.reg), field.first_bit, field.bits);
}

// An NGG wave may have more primitives than vertices. So it turns all its lanes on, passes its
// primitives through, and runs each part under a branch.
void FunctionEmitter::EnterVertices() {
  const bool is_first = f_.part <= Part::kProlog;
  if (is_first) w_.Call(kVoid, "amdgcn.init.exec", {{kI64, "-1"}});
  const Term lane = LaneIndex();
  const auto branch = [&](ir::LaunchField count, std::string_view taken, std::string_view other) {
    const Term below = w_.Compare("ult", lane, SystemField(count));
    w_.Emit(kVoid, fmt::format("br {}, label %{}, label %{}", below.Typed(), taken, other));
  };
  if (is_first) {
    branch(ir::kWavePrimitives, "primitives", "vertices");
    w_.Label("primitives");
    const Term none = Undefined(kFloat);
    Export(ir::kPrimitive, 1, {w_.As(Named(kI32, "v", 0), kFloat), none, none, none}, true);
  }
  w_.Emit(kVoid, "br label %vertices");
  w_.Label("vertices");
  branch(ir::kWaveVertices, "b0", "end");
}

void FunctionEmitter::LeaveVertices(std::span<Term> results) {
  if (!IsNgg()) return;
  w_.Emit(kVoid, "br label %end");
  w_.Label("end");
  for (Term& result : results) {
    result = w_.Emit(kFloat, fmt::format("phi float [ {}, %b{} ], [ undef, %vertices ]",
                                         result.name, f_.blocks.size() - 1));
  }
}

Term FunctionEmitter::EmitInterpolation() {
  const ir::Instruction& input = f_[value_];
  const Term mask = {kI32, "%primitive_mask"};
  const Term channel = Int(input.component);
  const Term location = Int(input.literal);
  if (!context_.chip.has_parameter_loads) {
    if (input.op == Op::kFlatInput) {
      return w_.Call(kFloat, "amdgcn.interp.mov", {Int(kInterpolateP0), channel, location, mask});
    }
    const Term first = w_.Call(kFloat, "amdgcn.interp.p1", {Operand(0), channel, location, mask});
    return w_.Call(kFloat, "amdgcn.interp.p2", {first, Operand(1), channel, location, mask});
  }
  const Term loaded = w_.Call(kFloat, "amdgcn.lds.param.load", {channel, location, mask});
  if (input.op == Op::kFlatInput) {
    // The quad's first lane has the value. Plain WQM would leave it off in a branch or once killed.
    return w_.Call(kI32, "amdgcn.strict.wqm.i32", {QuadSwizzle(w_.As(loaded, kI32), 0)});
  }
  const Term first = w_.Call(kFloat, "amdgcn.interp.inreg.p10", {loaded, Operand(0), loaded});
  return w_.Call(kFloat, "amdgcn.interp.inreg.p2", {loaded, Operand(1), first});
}

Term FunctionEmitter::EmitInput() {
  const ir::Instruction& input = f_[value_];
  const isa::Program& program = context_.abi.program;
  if (input.op == Op::kArgument) return Named(kFloat, "argument", input.literal);
  if (input.op != Op::kLaunch) return EmitInterpolation();
  switch (static_cast<Launch>(input.literal)) {
    case Launch::kPosition: return Named(kFloat, "position", input.component);
    case Launch::kFrontFace: return {kI32, "%front_face"};
    case Launch::kVertexId: return Named(kI32, "v", ir::VertexIdVgpr(program));
    case Launch::kInstanceId: return Named(kI32, "v", ir::InstanceIdVgpr(program));
    case Launch::kLocalId:
      if (!context_.chip.has_packed_local_ids) return Named(kI32, "v", input.component);
      return Field(Named(kI32, "v", 0), ir::kPackedIdBits * input.component, ir::kPackedIdBits);
    case Launch::kPrimitiveMask: return {kI32, "%primitive_mask"};
    case Launch::kBaseVertex: return {kI32, "%base_vertex"};
    case Launch::kBaseInstance: return {kI32, "%base_instance"};
    case Launch::kWorkgroupId:
      if (!context_.chip.has_ids_in_ttmps) return Named(kI32, "workgroup", input.component);
      return w_.Call(kI32, fmt::format("amdgcn.workgroup.id.{}", "xyz"[input.component]), {});
    case Launch::kWorkgroupCount: return Named(kI32, "workgroups", input.component);
    default:
      return w_.Element(Named(VectorType(kFloat, 2), "barycentrics", input.literal),
                        input.component);
  }
}

void FunctionEmitter::Export(uint32_t target, uint32_t enabled, const std::array<Term, 4>& channels,
                             bool done) {
  w_.Call(kVoid, "amdgcn.exp.f32",
          {Int(target), Int(enabled), channels[0], channels[1], channels[2], channels[3],
           Flag(done), Flag(done && f_.stage == Stage::kFragment)});
}

void FunctionEmitter::StoreToRing(uint32_t parameter, const std::array<Term, 4>& channels) {
  // Coherent, and marked as swizzled so that LLVM does not split or merge it by bytes.
  const uint32_t policy = context_.chip.has_scopes ? 16 | 64 : 1 | 8;
  std::array<Term, 4> descriptor;
  std::ranges::transform(ir::RingDescriptor(context_.abi.program), descriptor.begin(), Int);
  const Term first = w_.Binary("mul", SystemField(ir::kWaveInGroup), Int(context_.wave_size));
  w_.Call(kVoid, "amdgcn.struct.buffer.store.v4f32",
          {w_.Vector(channels), w_.Vector(descriptor), w_.Binary("add", first, LaneIndex()),
           Int(ir::kRingParameterBytes * parameter),
           w_.Binary("shl", SystemField(ir::kRingOffset), Int(ir::kRingOffsetShift)), Int(policy)});
}

void FunctionEmitter::EmitExports() {
  const std::vector<ir::Value> exports = ir::OrderedExports(f_, context_.chip);
  ir::Value done = ir::kNoValue;
  for (const ir::Value value : exports) {
    if (f_[value].literal < ir::kParameter) done = value;
  }
  bool stores_pending = false;
  for (const ir::Value value : exports) {
    value_ = value;
    const uint32_t target = f_[value].literal;
    uint32_t enabled = 0;
    std::array<Term, 4> channels;
    for (size_t i = 0; i < channels.size(); ++i) {
      enabled |= f_.operand(value, i) != ir::kNoValue ? 1 << i : 0;
      channels[i] = Operand(i, kFloat);
    }
    if (target >= ir::kParameter && context_.chip.has_attribute_ring) {
      StoreToRing(target - ir::kParameter, channels);
      stores_pending = context_.chip.ring_stores_need_wait;
      continue;
    }
    if (std::exchange(stores_pending, false)) w_.Emit(kVoid, R"(fence syncscope("agent") release)");
    Export(target, enabled, channels, value == done);
  }
  if (f_.stage != Stage::kFragment || !exports.empty()) return;
  const Term none = Undefined(kFloat);
  Export(ir::EmptyExportTarget(context_.chip), 0, {none, none, none, none}, true);
}

void FunctionEmitter::EmitReturn() {
  std::vector<Term> words(f_[value_].operand_count);
  for (size_t i = 0; i < words.size(); ++i) words[i] = Operand(i, kFloat);
  LeaveVertices(words);
  std::vector<Term> results;
  for (const Term& term : SgprParameters()) {
    if (term.type == kI32) {
      results.push_back(term);
      continue;
    }
    const Term halves = w_.As(w_.Cast("ptrtoint", term, kI64), VectorType(kI32, 2));
    results.insert(results.end(), {w_.Element(halves, 0), w_.Element(halves, 1)});
  }
  results.insert(results.end(), words.begin(), words.end());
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
  w_.SetLine(0);
  EmitExports();
  LeaveVertices({});
  w_.Emit(kVoid, "ret void");
}

}  // namespace wavediff::backend::llvm

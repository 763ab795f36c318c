// Types, blocks, phis and branches.
#include <fmt/format.h>

#include <algorithm>

#include "backend/llvm/emit/function_emitter.h"

namespace wavediff::backend::llvm {
namespace {

using ir::BlockId;
using ir::Jump;
using ir::Op;
using ir::Value;

// Below these, LLVM gives up on instructions with many operands instead of spilling.
constexpr uint32_t kMinSgprLimit = 48;
constexpr uint32_t kSpareVgprs = 8;

bool DependsOnActiveLanes(const ir::Function& function, Value value) {
  const ir::Instruction& instruction = function[value];
  if (Info(instruction.op).effect == ir::Effect::kWave) return instruction.op != Op::kIsHelper;
  const auto promised = [&](size_t operand) {
    const Value index = function.operand(value, operand);
    return !instruction.non_uniform && index != ir::kNoValue && !function.constant(index);
  };
  if (IsTexture(instruction.op)) {
    return promised(ir::kImageIndexSlot) || promised(ir::kSamplerIndexSlot);
  }
  return instruction.op >= Op::kLoadBuffer && instruction.op <= Op::kBufferSize && promised(0);
}

std::string_view CallingConvention(shader::Stage stage, bool is_ngg) {
  switch (stage) {
    case shader::Stage::kFragment: return "amdgpu_ps";
    case shader::Stage::kVertex: return is_ngg ? "amdgpu_gs" : "amdgpu_vs";
    case shader::Stage::kCompute: return "amdgpu_cs";
  }
  return "";
}

}  // namespace

FunctionEmitter::FunctionEmitter(const ir::Function& function, const FunctionContext& context,
                                 ModuleParts& module)
    : f_(function),
      context_(context),
      spelling_(context.spelling),
      kills_(std::ranges::any_of(function.instructions,
                                 [](const ir::Instruction& each) {
                                   return each.op == Op::kDiscard || each.op == Op::kDemote;
                                 })),
      w_(module),
      is_float_(function.bound()),
      terms_(function.bound()),
      phis_(function.blocks.size()) {}

// A word that could be either is a float if it is used as one.
void FunctionEmitter::ChooseTypes() {
  for (Value value = f_.bound(); value-- > 1;) {
    const Op op = f_[value].op;
    const bool passes_on = op == Op::kPhi || op == Op::kSelect || op == Op::kExtract;
    const bool is_output = op == Op::kExport || op == Op::kReturn;
    if (Info(op).result == 'f' || Info(op).result == 'i') is_float_[value] = Info(op).result == 'f';
    for (size_t i = 0; i < f_[value].operand_count; ++i) {
      if (OperandKind(op, i) == 'f' || is_output || (passes_on && is_float_[value])) {
        is_float_[f_.operand(value, i)] = true;
      }
    }
  }
}

std::string_view FunctionEmitter::TypeOf(Value value) const {
  return f_[value].type == ir::Type::kBool ? kI1 : is_float_[value] ? kFloat : kI32;
}

Term FunctionEmitter::Get(Value value, std::string_view type) {
  if (value == ir::kNoValue) return Undefined(type);
  const std::optional<uint32_t> bits = f_.constant(value);
  if (!bits) return w_.As(terms_[value], type);
  return type == kI1 ? Flag(*bits != 0) : type == kFloat ? FloatBits(*bits) : Int(*bits);
}

Term FunctionEmitter::Operand(size_t index, std::string_view type) {
  return Get(f_.operand(value_, index), type);
}

Term FunctionEmitter::Operand(size_t index) {
  const char kind = OperandKind(f_[value_].op, index);
  return Operand(index, kind == 'f' ? kFloat : kind == 'b' ? kI1 : kI32);
}

void FunctionEmitter::GroupPhis() {
  for (BlockId id = 0; id < f_.blocks.size(); ++id) {
    for (std::span<const Value> rest = f_.blocks[id].phis; !rest.empty();) {
      const std::string_view type = TypeOf(rest[0]);
      const size_t most =
          spelling_.vector_phis && type != kI1 ? std::min<size_t>(rest.size(), 4) : 1;
      size_t count = 1;
      while (count < most && TypeOf(rest[count]) == type) ++count;
      phis_[id].push_back(
          {rest.first(count), {VectorType(type, count), fmt::format("%p{}", rest[0])}, ""});
      rest = rest.subspan(count);
    }
  }
}

std::string FunctionEmitter::LastLabelOf(BlockId block) const {
  const auto split = last_labels_.find(block);
  return split != last_labels_.end() ? split->second : fmt::format("b{}", block);
}

// An edge that the IR does not have is never taken, so its phi operands do not matter.
void FunctionEmitter::EmitEdge(BlockId from, BlockId to) {
  const std::vector<BlockId>& predecessors = f_.blocks[to].predecessors;
  const size_t edge = std::ranges::find(predecessors, from) - predecessors.begin();
  for (PhiGroup& group : phis_[to]) {
    Term incoming = Undefined(group.term.type);
    if (edge < predecessors.size()) {
      std::vector<Term> elements;
      elements.reserve(group.members.size());
      for (const Value phi : group.members) {
        elements.push_back(Get(f_.operand(phi, edge), TypeOf(phi)));
      }
      incoming = w_.Vector(elements);
    }
    group.incoming += fmt::format("{}[ {}, %{} ]", group.incoming.empty() ? "" : ", ",
                                  incoming.name, LastLabelOf(from));
  }
}

// To LLVM, an arm that always breaks is not part of the loop, and it may run the arm once for the
// lanes of all iterations. That is wrong if the arm can tell which lanes run with it.
bool FunctionEmitter::MustStayInLoop(const ir::Block& breaking) const {
  const ir::Block& opener = f_.blocks[breaking.parent];
  const BlockId last = &breaking - f_.blocks.data();
  for (BlockId id = opener.successors[last >= opener.successors[1] ? 1 : 0]; id <= last; ++id) {
    for (const Value value : f_.blocks[id].code) {
      if (DependsOnActiveLanes(f_, value)) return true;
    }
  }
  return false;
}

void FunctionEmitter::EmitJump(BlockId id) {
  const ir::Block& block = f_.blocks[id];
  const auto branch = [&](const Term& condition, BlockId taken, BlockId other) {
    w_.Emit(kVoid, fmt::format("br i1 {}, label %b{}, label %b{}", condition.name, taken, other));
  };
  w_.SetLine(block.line);
  if (block.jump == Jump::kEnd) return EmitEnd();
  if (block.jump == Jump::kIf) {
    return branch(Get(block.condition, kI1), block.successors[0], block.successors[1]);
  }
  EmitEdge(id, block.successors[0]);
  if (block.jump == Jump::kBreak && MustStayInLoop(block)) {
    EmitEdge(id, block.loop);
    return branch(w_.Compare("ne", w_.Opaque(Int(1), 's'), Int(0)), block.successors[0],
                  block.loop);
  }
  w_.Emit(kVoid, fmt::format("br label %b{}", block.successors[0]));
}

Term FunctionEmitter::EmitInstruction() {
  const Op op = f_[value_].op;
  if (op == Op::kExtract) {
    const Term& word = words_[f_[value_].component];
    return spelling_.opaque_channels ? w_.Opaque(word, 'v') : word;
  }
  if (IsAlu(op)) return EmitAlu();
  if (IsSized(op)) return EmitSized();
  if (op >= Op::kLaunch && op <= Op::kFlatInput) return EmitInput();
  if (op >= Op::kLoadAttribute && op <= Op::kBarrier) return EmitMemory();
  if (IsTexture(op)) {
    EmitTexture();
  } else if (op == Op::kReturn) {
    EmitReturn();
  } else if (op != Op::kExport) {  // EmitEnd puts those in order.
    return EmitWave();
  }
  return {};
}

std::string FunctionEmitter::Attributes() const {
  // A table of constants would need a section of its own.
  std::string text = R"( nounwind "no-jump-tables"="true")";
  if (spelling_.flush_denormals) text.append(" ").append(context_.dialect.flush_attribute);
  if (f_.float_controls.flushes_other_denormals) text += R"( "denormal-fp-math"="preserve-sign")";
  if (context_.wqm_outputs) text += R"( "amdgpu-ps-wqm-outputs")";
  if (f_.stage == shader::Stage::kFragment && f_.part > ir::Part::kProlog) {
    // Otherwise LLVM takes the arguments for the chip's inputs, and packs the unused ones away.
    text += R"( "InitialPSInputAddr"="16777215")";
  }
  if (f_.stage == shader::Stage::kCompute) {
    text += fmt::format(R"( "amdgpu-flat-work-group-size"="{0},{0}")",
                        f_.workgroup_size[0] * f_.workgroup_size[1] * f_.workgroup_size[2]);
  }
  if (context_.register_limit != 0 && f_.part != ir::Part::kProlog) {
    const std::vector<Value>& last = f_.blocks.back().code;
    const uint32_t results = f_.part == ir::Part::kMain ? f_[last.back()].operand_count : 0;
    text += fmt::format(
        R"( "amdgpu-num-vgpr"="{}" "amdgpu-num-sgpr"="{}")",
        std::max(context_.register_limit, std::max(f_.argument_count, results) + kSpareVgprs),
        std::max(context_.register_limit, kMinSgprLimit));
  }
  return text;
}

std::string FunctionEmitter::Emit(std::string_view name) {
  ChooseTypes();
  GroupPhis();
  const std::string scope = w_.StartScope(name);
  for (size_t i = 0; i < f_.arrays.size(); ++i) {
    if (f_.arrays[i] == 0) continue;
    w_.Emit(kVoid,
            fmt::format("%array{} = alloca [{} x i32], align 4, addrspace(5)", i, f_.arrays[i]));
  }
  std::string launch;
  if (IsNgg()) {
    EnterVertices();
    launch = w_.Take();
  }
  std::vector<std::string> bodies;
  bodies.reserve(f_.blocks.size());
  for (BlockId id = 0; id < f_.blocks.size(); ++id) {
    for (const PhiGroup& group : phis_[id]) {
      for (uint32_t i = 0; i < group.members.size(); ++i) {
        terms_[group.members[i]] = w_.Element(group.term, i);
      }
    }
    for (const Value value : f_.blocks[id].code) {
      value_ = value;
      w_.SetLine(f_[value].line);
      terms_[value] = EmitInstruction();
    }
    EmitJump(id);
    bodies.push_back(w_.Take());
  }

  std::string text =
      fmt::format("define {} {} @{}({}){}{} {{\n", CallingConvention(f_.stage, IsNgg()),
                  ReturnType(), name, Parameters(), Attributes(), scope);
  text += launch;
  for (BlockId id = 0; id < f_.blocks.size(); ++id) {
    text += fmt::format("b{}:\n", id);
    for (const PhiGroup& group : phis_[id]) {
      text += fmt::format("  {} = phi {} {}\n", group.term.name, group.term.type, group.incoming);
    }
    text += bodies[id];
  }
  return text + "}\n";
}

}  // namespace wavediff::backend::llvm

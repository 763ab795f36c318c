#include "backend/ir/lowering.h"

#include <algorithm>

#include "base/errors.h"

namespace wavediff::backend::ir {
namespace {

Value* FillZeros(Lowering& l, const shader::Type& type, Value* out) {
  if (type.kind == shader::TypeKind::kStruct) {
    for (const shader::Member& member : type.members) {
      out = FillZeros(l, l.module.type(member.type), out);
    }
    return out;
  }
  if (type.kind == shader::TypeKind::kArray) {
    for (uint32_t i = 0; i < type.count; ++i) out = FillZeros(l, l.module.type(type.element), out);
    return out;
  }
  return std::fill_n(out, type.words,
                     type.scalar == shader::Scalar::kBool ? l.b.Bool(false) : l.b.Word(0));
}

// Numbers the arguments that the main part still uses, and returns them as the prolog's key.
std::vector<LaneInput> AssignArguments(Function& main, const Lowering& l) {
  std::vector<std::pair<LaneInput, Value>> used;
  for (const Value value : main.blocks[0].code) {
    if (main[value].op != Op::kArgument) continue;
    used.emplace_back(l.lane_inputs[main[value].literal].first, value);
  }
  std::ranges::sort(used);
  std::vector<LaneInput> key;
  key.reserve(used.size());
  for (const auto& [input, value] : used) {
    main[value].literal = key.size();
    key.push_back(input);
  }
  main.argument_count = key.size();
  return key;
}

}  // namespace

Lowering::Lowering(const shader::Module& source, const LowerOptions& lower_options,
                   Function& function)
    : module(source),
      options(lower_options),
      b(function, lower_options.keeps_sizes, lower_options.faults),
      arena_(source.bound() * 16),
      values_(source.bound()),
      pointer_of_(source.bound()) {
  function.instructions.reserve(source.instructions().size() * 2);
  function.operand_pool.reserve(source.instructions().size() * 4);
  pointers_.reserve(source.bound() / 3);
  pointers_.emplace_back();
}

std::span<Value> Lowering::Allocate(size_t words) {
  return {static_cast<Value*>(arena_.allocate((words + 1) * sizeof(Value), alignof(Value))), words};
}

std::span<Value> Lowering::Define(const Spirv& instruction) {
  const std::span<Value> words = Allocate(module.type(instruction.type).words);
  values_[instruction.result] = words;
  return words;
}

Words Lowering::Zeros(Id type) {
  const std::span<Value> words = Allocate(module.type(type).words);
  FillZeros(*this, module.type(type), words.data());
  return words;
}

Words Lowering::Get(Id id) {
  if (!values_[id].empty()) return values_[id];
  // Only constants and OpUndef are not defined before they are used.
  const Spirv& definition = module.definition(id);
  const std::span<Value> words = Define(definition);
  FillZeros(*this, module.type(definition.type), words.data());
  if (!module.is_constant(id)) return words;
  for (size_t i = 0; i < words.size(); ++i) {
    const uint32_t bits = module.constant(id)[i];
    words[i] = b.function()[words[i]].type == Type::kBool ? b.Bool(bits != 0) : b.Word(bits);
  }
  return words;
}

Words Lowering::Scalars(Id id) {
  const Words words = Get(id);
  const shader::Type& type = module.type_of(id);
  if (type.bits == 32) return words;
  const std::span<Value> scalars = Allocate(type.scalars());
  for (size_t i = 0; i < scalars.size(); ++i) {
    const Words own = words.subspan(i * type.scalar_words(), type.scalar_words());
    scalars[i] =
        b.Make({type.bits, own.front(), own.back(), type.scalar == shader::Scalar::kFloat});
  }
  return scalars;
}

Words Lowering::Flatten(Words scalars, Id type) {
  const std::span<Value> words = Allocate(module.type(type).words);
  auto out = words.begin();
  const auto add = [&](const shader::Type& part) {
    for (const Value scalar : scalars.first(part.scalars())) {
      const Number number =
          b.Open(b.Resize(scalar, part.bits, part.scalar == shader::Scalar::kFloat));
      *out++ = number.low;
      if (part.bits == 64) *out++ = number.high;
    }
    scalars = scalars.subspan(part.scalars());
  };
  for (const shader::Member& member : module.type(type).members) add(module.type(member.type));
  if (module.type(type).members.empty()) add(module.type(type));
  return words;
}

void Lowering::SetPointer(Id id, const Pointer& pointer) {
  if (pointer_of_[id] == 0) {
    pointer_of_[id] = pointers_.size();
    pointers_.emplace_back();
  }
  pointers_[pointer_of_[id]] = pointer;
}

Slot Lowering::DeclareSlots(Words initial) {
  const Slot first = variables.count();
  for (const Value value : initial) variables.Declare(value);
  return first;
}

void Lowering::MarkNonUniform(Value value) {
  if (b.function().constant(value)) return;
  IsNonUniform(value);
  non_uniform_[value] = true;
}

bool Lowering::IsNonUniform(Value value) {
  const Function& function = b.function();
  non_uniform_.resize(function.bound());
  for (; non_uniform_known_ < function.bound(); ++non_uniform_known_) {
    non_uniform_[non_uniform_known_] =
        std::ranges::any_of(function.operands(non_uniform_known_),
                            [&](Value operand) { return non_uniform_[operand]; });
  }
  return non_uniform_[value];
}

void ThrowUnsupported(const Spirv& instruction, const char* feature) {
  throw base::Unsupported(feature, instruction.line);
}

Shader Lower(const shader::Module& module, const LowerOptions& options) {
  const bool parts = options.parts && module.stage() != shader::Stage::kCompute;
  Function main{.stage = module.stage(),
                .part = parts ? Part::kMain : Part::kWhole,
                .workgroup_size = module.interface().workgroup_size,
                .float_controls = module.interface().float_controls};
  Lowering l(module, options, main);
  ChooseVariablesForMemory(l);
  DeclareInterface(l);
  if (!parts) EmitStipple(l.b, options.state);
  ZeroSharedMemory(l);
  LowerEntryPoint(l);

  std::vector<LaneOutput> outputs;
  std::vector<Value> values;
  for (const auto& [output, value] : CollectOutputs(l)) {
    outputs.push_back(output);
    values.push_back(value);
  }
  l.b.set_line(0);
  if (parts) {
    l.b.Emit({.op = Op::kReturn}, values);
  } else {
    EmitExports(l.b, outputs, values);
  }
  RemoveDeadCode(main);

  Shader result;
  if (parts) {
    result.parts.push_back(BuildProlog(main, options.state, AssignArguments(main, l)));
    RemoveDeadCode(result.parts[0]);
  }
  result.parts.push_back(std::move(main));
  if (parts) result.parts.push_back(BuildEpilog(result.parts[1], outputs));
  return result;
}

}  // namespace wavediff::backend::ir

// Functions, branches and loops become nested regions.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "oracle/reference/step.h"
#include "oracle/reference/translator.h"

namespace wavediff::oracle::reference {

using shader::Block;
using shader::TypeKind;

Program Translate(const shader::Module& module) {
  Program program;
  program.module = &module;
  program.ops.reserve(module.instructions().size() * 2);
  program.operands.reserve(module.instructions().size() * 4);
  Translator(module, program).Run();
  return program;
}

Translator::Translator(const shader::Module& module, Program& program)
    : module_(module),
      program_(program),
      builder_(program),
      sizes_(module, builder_),
      math_(builder_, sizes_),
      meanings_(module.bound()),
      pointers_(1) {
  pointers_.reserve(module.instructions().size() / 4);
}

void Translator::Run() {
  DeclareGlobals();
  Inline(module_.entry(), 0);
  builder_.Finish();
}

std::vector<bool> Translator::FloatWords(Id type_id) const {
  const shader::Type& type = module_.type(type_id);
  std::vector<bool> floats;
  const auto append = [&](const std::vector<bool>& part) {
    floats.insert(floats.end(), part.begin(), part.end());
  };
  if (type.kind == TypeKind::kStruct) {
    for (const shader::Member& member : type.members) append(FloatWords(member.type));
  } else if (type.kind == TypeKind::kArray) {
    const std::vector<bool> element = FloatWords(type.element);
    for (uint32_t n = 0; n < type.count; ++n) append(element);
  } else {
    for (uint32_t n = 0; n < type.words; ++n)
      floats.push_back(type.scalar == shader::Scalar::kFloat && (type.bits < 64 || n % 2 == 1));
  }
  return floats;
}

Regs Translator::Words(Id id) {
  Regs& words = meanings_[id].words;
  if (!words.empty()) return words;
  const Instruction& definition = module_.definition(id);
  const shader::Type& type = module_.type(definition.type);
  if (definition.op == spv::Op::OpUndef) {
    const Reg undefined = math_.Require(builder_.Int(0), builder_.Int(0));
    return math_.Each(type.words, [&](size_t) { return undefined; });
  }
  if (!module_.is_constant(id)) {
    throw base::Unsupported("textures, samplers or pointers used as values", definition.line);
  }
  if (definition.op == spv::Op::OpConstantComposite) {
    const std::span<Reg> all = builder_.NewRegs(type.words);
    auto next = all.begin();
    for (const Id part : definition.operands) next = std::ranges::copy(Words(part), next).out;
    // An undefined part is made where it is used.
    const auto is_constant = [&](Reg word) { return builder_.IsConstant(word); };
    return std::ranges::all_of(all, is_constant) ? words = all : all;
  }
  const std::span<const uint32_t> bits = module_.constant(id);
  if (type.kind == TypeKind::kScalar && type.bits <= 32) {
    const bool is_float = type.scalar == shader::Scalar::kFloat;
    return words = math_.One(is_float && type.bits == 16 ? builder_.Float(HalfToFloat(bits[0]))
                                                         : builder_.Constant(bits[0], is_float));
  }
  const std::vector<bool> floats = FloatWords(definition.type);
  return words = math_.Each(type.words,
                            [&](size_t n) { return builder_.Constant(bits[n], floats[n]); });
}

Reg Translator::Index(Id id) {
  const Regs words = Words(id);
  if (words.size() == 1) return words[0];
  return math_.Require(words[0], math_.Apply(Opcode::kIEqual, words[1], builder_.Int(0)));
}

const Block& Translator::BlockAt(Id label) const {
  return call_.function->blocks[module_.block_index(label)];
}

void Translator::OpenRegionAt(Id label) { meanings_[label].region = builder_.OpenRegion(); }

void Translator::CloseRegionAt(Id label, uint32_t falls_through_in) {
  meanings_[label].region = 0;
  builder_.CloseRegion(falls_through_in);
}

Regs Translator::Inline(const shader::Function& function, uint32_t path) {
  const Call caller = call_;
  const uint32_t top = builder_.variable_top();
  const uint32_t words = module_.type(function.return_type).words;
  const uint32_t result = builder_.NewVariables(words);
  for (const Block& block : function.blocks) {
    for (const Instruction& phi : block.instructions) {
      if (phi.op != spv::Op::OpPhi) break;
      meanings_[phi.result].variable = builder_.NewVariables(module_.type(phi.type).words);
    }
  }
  call_ = {&function, path, builder_.OpenRegion(), result};
  Walk(function.blocks[0].label);
  builder_.CloseRegion();
  call_ = caller;
  const Regs value = math_.Each(words, [&](size_t n) { return builder_.Read(result + n); });
  builder_.ReleaseVariables(top);
  return value;
}

void Translator::TranslateCall(const Instruction& call) {
  const shader::Function& callee = module_.function(call.operands[0]);
  for (size_t n = 0; n < callee.parameters.size(); ++n) {
    const Id argument = call.operands[n + 1];
    Meaning meaning = meanings_[argument];
    if (module_.type_of(argument).kind < TypeKind::kPointer) meaning.words = Words(argument);
    meanings_[callee.parameters[n].result] = meaning;
  }
  meanings_[call.result].words = Inline(callee, isa::EnterCall({call.index, call_.path}));
}

// Translates the blocks from `label` on, until their lanes have left for some region's end.
void Translator::Walk(Id label) {
  while (label != 0) {
    const Meaning& target = meanings_[label];
    if (target.is_open_loop) return;
    if (target.region != 0) {
      // The end of the innermost region comes next anyway.
      if (target.region != builder_.depth())
        builder_.EmitEffect(Opcode::kLeave, {}, {target.region});
      return;
    }
    label = TranslateBlock(label);
  }
}

// These return the label to go on from, or 0.
Id Translator::TranslateBlock(Id label) {
  const Block& block = BlockAt(label);
  if (block.continue_target != 0) return TranslateLoop(block);
  if (block.merge == 0) return TranslateTerminator(block);
  OpenRegionAt(block.merge);
  Walk(TranslateTerminator(block));
  CloseRegionAt(block.merge);
  return block.merge;
}

Id Translator::TranslateLoop(const Block& header) {
  OpenRegionAt(header.merge);
  builder_.BeginLoop();
  meanings_[header.label].is_open_loop = true;
  OpenRegionAt(header.continue_target);
  Walk(TranslateTerminator(header));
  CloseRegionAt(header.continue_target);
  Walk(header.continue_target);
  meanings_[header.label].is_open_loop = false;
  builder_.EndLoop();
  CloseRegionAt(header.merge);
  return header.merge;
}

// A phi is a variable. Lanes that do not take this edge overwrite it on the one that they do take.
void Translator::FeedPhis(Id from, Id to) {
  for (const Instruction& phi : BlockAt(to).instructions) {
    if (phi.op != spv::Op::OpPhi) return;
    for (size_t n = 0; n < phi.operands.size(); n += 2) {
      if (phi.operands[n + 1] != from) continue;
      uint32_t variable = meanings_[phi.result].variable;
      for (const Reg word : Operand(phi, n)) builder_.Write(variable++, word);
    }
  }
}

// Translates the block's instructions too.
Id Translator::TranslateTerminator(const Block& block) {
  for (const Instruction& instruction : block.instructions.first(block.instructions.size() - 1)) {
    builder_.BeginInstruction({instruction.index, call_.path});
    TranslateInstruction(instruction);
  }
  const Instruction& last = block.instructions.back();
  builder_.BeginInstruction({last.index, call_.path});
  switch (last.op) {
    case spv::Op::OpBranch: FeedPhis(block.label, last.operands[0]); return last.operands[0];
    case spv::Op::OpBranchConditional:
      FeedPhis(block.label, last.operands[1]);
      FeedPhis(block.label, last.operands[2]);
      return TranslateConditional(Operand(last, 0)[0], last.operands[1], last.operands[2]);
    case spv::Op::OpSwitch: TranslateSwitch(block); return 0;
    case spv::Op::OpKill:
    case spv::Op::OpTerminateInvocation: builder_.EmitEffect(Opcode::kDiscard, {}); return 0;
    case spv::Op::OpReturnValue: {
      uint32_t variable = call_.result;
      for (const Reg word : Operand(last, 0)) builder_.Write(variable++, word);
      break;
    }
    default: break;
  }
  if (call_.region != builder_.depth()) builder_.EmitEffect(Opcode::kLeave, {}, {call_.region});
  return 0;
}

Id Translator::TranslateConditional(Reg condition, Id if_true, Id if_false) {
  if (const uint32_t region = meanings_[if_false].region; region != 0) {
    builder_.EmitEffect(Opcode::kLeaveIf, {condition}, {region, 0, false});
    return if_true;
  }
  OpenRegionAt(if_false);
  builder_.EmitEffect(Opcode::kLeaveIf, {condition}, {builder_.depth(), 0, false});
  Walk(if_true);
  CloseRegionAt(if_false);
  return if_false;
}

// Each case begins at the end of a region, and the first case's is the innermost.
void Translator::TranslateSwitch(const Block& block) {
  const Instruction& instruction = block.instructions.back();
  const std::span<const uint32_t> operands = instruction.operands;
  const uint32_t bits = module_.type_of(operands[0]).bits;
  if (bits == 64) throw base::Unsupported("a switch on 64 bits", instruction.line);
  std::vector<Id> cases;
  for (size_t n = 1; n < operands.size(); n += 2) {
    if (meanings_[operands[n]].region == 0) cases.push_back(operands[n]);
  }
  // glslang numbers the labels in source order, and a case falls only into the next.
  std::ranges::sort(cases);
  cases.erase(std::ranges::unique(cases).begin(), cases.end());
  const uint32_t switch_region = builder_.depth();
  for (size_t n = cases.size(); n-- > 0;) OpenRegionAt(cases[n]);
  const Reg selector = Operand(instruction, 0)[0];
  for (size_t n = 2; n < operands.size(); n += 2) {
    const Reg matches =
        math_.Apply(Opcode::kIEqual, selector, builder_.Int(operands[n] & ~0U >> (32 - bits)));
    builder_.EmitEffect(Opcode::kLeaveIf, {matches}, {meanings_[operands[n + 1]].region, 0, true});
  }
  builder_.EmitEffect(Opcode::kLeave, {}, {meanings_[operands[1]].region});
  for (const Id label : cases) {
    CloseRegionAt(label, switch_region);
    Walk(label);
  }
}

void Translator::TranslateInstruction(const Instruction& instruction) {
  if (TranslateMemory(instruction) || TranslateImageMemory(instruction)) return;
  Regs words;
  switch (instruction.op) {
    case spv::Op::OpNop:
    case spv::Op::OpUndef: return;
    case spv::Op::OpFunctionCall: return TranslateCall(instruction);
    case spv::Op::OpDemoteToHelperInvocation: return builder_.EmitEffect(Opcode::kDemote, {});
    case spv::Op::OpIsHelperInvocationEXT:
      words = math_.One(builder_.Emit(Opcode::kIsHelper, {}));
      break;
    case spv::Op::OpPhi:
      words = math_.Each(module_.type(instruction.type).words, [&](size_t n) {
        return builder_.Read(meanings_[instruction.result].variable + n);
      });
      break;
    case spv::Op::OpExtInst: words = TranslateBuiltIn(instruction); break;
    default:
      if (instruction.type == 0) break;
      for (const auto family : {&Translator::TranslateComposite, &Translator::TranslateImage}) {
        if (words.empty()) words = (this->*family)(instruction);
      }
      for (const auto of_scalars :
           {&Translator::TranslateComponentwise, &Translator::TranslateArithmetic}) {
        if (words.empty())
          words = sizes_.Words((this->*of_scalars)(instruction), module_.type(instruction.type));
      }
      if (words.empty()) words = TranslateSubgroup(instruction);
      break;
  }
  if (words.empty()) {
    throw base::Unsupported(fmt::format("SPIR-V opcode {}", static_cast<uint32_t>(instruction.op)),
                            instruction.line);
  }
  meanings_[instruction.result].words = words;
}

}  // namespace wavediff::oracle::reference

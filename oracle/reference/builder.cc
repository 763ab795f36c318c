#include "oracle/reference/builder.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/errors.h"

namespace wavediff::oracle::reference {
namespace {

// Until Finish, a register is a kind and a number among those of its kind.
enum class Kind : uint8_t { kTemporary, kConstant, kVariable };
constexpr int kKindShift = 30;

constexpr size_t kMaxOps = 1 << 21;
constexpr size_t kMaxValueWords = 1 << 24;
constexpr uint32_t kMaxRegisters = 1 << 18;
// An instruction counts as one step for each so much work, and at least as one.
constexpr uint32_t kWorkPerStep = 4;

Reg Make(Kind kind, size_t number) {
  return static_cast<Reg>(static_cast<uint32_t>(kind) << kKindShift | number);
}
Kind KindOf(Reg reg) { return static_cast<Kind>(static_cast<uint32_t>(reg) >> kKindShift); }
uint32_t NumberOf(Reg reg) { return static_cast<uint32_t>(reg) & ((1U << kKindShift) - 1); }

[[noreturn]] void ThrowTooLarge() {
  throw base::Unsupported("a shader too large for the reference, once it is made scalar");
}

// Roughly in proportion to the time that it takes, so that the step limit bounds a run's time.
uint32_t WorkOf(Opcode code) {
  if (code >= Opcode::kAsin && code <= Opcode::kAtanh) return 128;
  if (code == Opcode::kReduce) return 16;
  switch (UnitOf(code)) {
    case Unit::kWide:
    case Unit::kFunction: return 16;
    case Unit::kTexture: return 64;
    case Unit::kMemory: return 4;
    default: return 1;
  }
}

bool IsControlFlow(Opcode code) { return code >= Opcode::kDiscard; }

// A lookup or a load may fault even if its result is unused.
bool MustRun(const Op& op) {
  return op.results == 0 || op.code == Opcode::kLoadIndexed || UnitOf(op.code) == Unit::kTexture ||
         UnitOf(op.code) == Unit::kMemory || (op.code == Opcode::kDerivative && op.b != kNoEvent);
}

// Goes backwards: a temporary takes a register at its last use and frees it at its definition. Ops
// whose results are unused are dropped on the way, and jumps get their targets.
class Allocator {
 public:
  Allocator(Program& program, uint32_t temporaries)
      : program_(program),
        first_temporary_(program.variables + program.constants.size()),
        next_(first_temporary_),
        assigned_(temporaries, kNone) {}

  void Run() {
    std::vector<Op>& ops = program_.ops;
    size_t kept = ops.size();
    for (size_t index = ops.size(); index-- > 0;) {
      if (Allocate(ops[index])) ops[--kept] = ops[index];
    }
    ops.erase(ops.begin(), ops.begin() + kept);
    program_.registers = next_;
    if (next_ > kMaxRegisters) ThrowTooLarge();
    LinkJumps();
  }

 private:
  static constexpr uint32_t kNone = ~0U;

  uint32_t TakeRegister() {
    if (free_.empty()) return next_++;
    const uint32_t reg = free_.back();
    free_.pop_back();
    return reg;
  }

  Reg Place(Reg reg) {
    const uint32_t number = NumberOf(reg);
    switch (KindOf(reg)) {
      case Kind::kVariable: return static_cast<Reg>(number);
      case Kind::kConstant: return static_cast<Reg>(program_.variables + number);
      case Kind::kTemporary: break;
    }
    if (assigned_[number] == kNone) {
      // One from before a loop must outlast the rest of the loop, so none that is free will do.
      const bool crosses_loop = !loops_.empty() && number < loops_.back();
      assigned_[number] = crosses_loop ? next_++ : TakeRegister();
    }
    return static_cast<Reg>(assigned_[number]);
  }

  bool Allocate(Op& op) {
    const std::span<Reg> operands(program_.operands.data() + op.operands, op.results + op.sources);
    const std::span<Reg> results = operands.first(op.results);
    const bool used =
        std::ranges::any_of(results, [&](Reg reg) { return assigned_[NumberOf(reg)] != kNone; });
    if (!used && !MustRun(op)) return false;
    if (op.code == Opcode::kAtomic) op.flag = used;
    if (op.code == Opcode::kRepeat) loops_.push_back(op.b);
    if (op.code == Opcode::kLoopHead) loops_.pop_back();
    for (Reg& reg : operands) reg = Place(reg);
    for (const Reg reg : results) free_.push_back(static_cast<uint32_t>(reg));
    return true;
  }

  void LinkJumps() {
    std::vector<uint32_t> ends(program_.regions);
    std::vector<Op*> repeats;
    for (uint32_t index = program_.ops.size(); index-- > 0;) {
      Op& op = program_.ops[index];
      if (op.code == Opcode::kEnd) {
        ends[op.depth] = index;
        if (op.depth > 0) op.b = ends[op.depth - 1];
      } else if (op.code == Opcode::kRepeat) {
        repeats.push_back(&op);
      } else if (op.code == Opcode::kLoopHead) {
        repeats.back()->a = index;
        repeats.pop_back();
      } else if (IsControlFlow(op.code)) {
        op.b = ends[op.depth];
      }
    }
  }

  Program& program_;
  uint32_t first_temporary_;
  uint32_t next_;
  std::vector<uint32_t> assigned_;
  std::vector<uint32_t> free_;
  std::vector<uint32_t> loops_;
};

}  // namespace

void Builder::BeginInstruction(isa::Site site) {
  site_ = site;
  steps_ += std::max(work_ / kWorkPerStep, 1U);
  work_ = 0;
}

std::span<Reg> Builder::NewRegs(size_t count) {
  arena_words_ += count;
  if (arena_words_ > kMaxValueWords) ThrowTooLarge();
  return {static_cast<Reg*>(arena_.allocate(count * sizeof(Reg), alignof(Reg))), count};
}

Reg Builder::Constant(uint32_t bits, bool is_float) {
  const auto [entry, is_new] = constants_.try_emplace(
      uint64_t{is_float} << 32 | bits, Make(Kind::kConstant, program_.constants.size()));
  if (is_new) program_.constants.push_back({bits, is_float});
  return entry->second;
}

Reg Builder::Float(float value) { return Constant(std::bit_cast<uint32_t>(value), true); }

bool Builder::IsConstant(Reg reg) const { return KindOf(reg) == Kind::kConstant; }

uint32_t Builder::ConstantBits(Reg reg) const { return program_.constants[NumberOf(reg)].bits; }

void Builder::Append(Opcode code, Regs results, Regs sources, Immediates immediates) {
  if (program_.ops.size() >= kMaxOps) ThrowTooLarge();
  work_ += WorkOf(code);
  program_.ops.push_back({.code = code,
                          .flag = immediates.flag,
                          .results = static_cast<uint8_t>(results.size()),
                          .sources = static_cast<uint8_t>(sources.size()),
                          .operands = static_cast<uint32_t>(program_.operands.size()),
                          .a = immediates.a,
                          .b = immediates.b,
                          .depth = depth_,
                          .steps = IsControlFlow(code) ? std::exchange(steps_, 0) : 0,
                          .site = site_});
  for (const Reg reg : results) program_.operands.push_back(reg);
  for (const Reg reg : sources) program_.operands.push_back(reg);
}

Regs Builder::EmitMany(Opcode code, size_t results, Regs sources, Immediates immediates) {
  const std::span<Reg> regs = NewRegs(results);
  for (Reg& reg : regs) reg = Make(Kind::kTemporary, temporaries_++);
  Append(code, regs, sources, immediates);
  return regs;
}

Reg Builder::Emit(Opcode code, std::initializer_list<Reg> sources, Immediates immediates) {
  const Reg result = Make(Kind::kTemporary, temporaries_++);
  Append(code, {&result, 1}, sources, immediates);
  return result;
}

void Builder::EmitEffect(Opcode code, std::initializer_list<Reg> sources, Immediates immediates) {
  Append(code, {}, sources, immediates);
}

uint32_t Builder::NewVariables(uint32_t count) {
  const uint32_t first = variable_top_;
  if (count == 0) return first;
  variable_top_ += count;
  if (variable_top_ > kMaxRegisters) ThrowTooLarge();
  program_.variables = std::max(program_.variables, variable_top_);
  known_.resize(program_.variables);
  std::fill_n(&known_[first], count, Known{});
  EmitEffect(Opcode::kForget, {}, {first, count});
  return first;
}

Reg Builder::Read(uint32_t variable) {
  Known& known = known_[variable];
  if (known.stretch != stretch_) {
    known = {Emit(Opcode::kCopy, {Make(Kind::kVariable, variable)}), stretch_};
  }
  return known.value;
}

void Builder::Write(uint32_t variable, Reg value) {
  EmitEffect(Opcode::kAssign, {value}, {variable});
  known_[variable] = {value, stretch_};
}

void Builder::WriteIndexed(uint32_t first, Reg offset, uint32_t max_offset, Reg value) {
  EmitEffect(Opcode::kStoreIndexed, {offset, value}, {first, max_offset});
  ++stretch_;
}

uint32_t Builder::OpenRegion() {
  program_.regions = std::max(program_.regions, ++depth_ + 1);
  return depth_;
}

void Builder::CloseRegion(uint32_t falls_through_in) {
  EmitEffect(Opcode::kEnd, {}, {falls_through_in});
  --depth_;
  ++stretch_;
}

void Builder::BeginLoop() {
  EmitEffect(Opcode::kLoopHead, {});
  loops_.push_back(temporaries_);
  ++stretch_;
}

void Builder::EndLoop() {
  EmitEffect(Opcode::kRepeat, {}, {.b = loops_.back()});
  loops_.pop_back();
}

void Builder::Finish() {
  EmitEffect(Opcode::kEnd, {});
  Allocator(program_, temporaries_).Run();
}

}  // namespace wavediff::oracle::reference

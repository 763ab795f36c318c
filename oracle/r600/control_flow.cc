// The control-flow unit: the list of CF instructions, the active mask and the stack.
#include <fmt/format.h>

#include <array>
#include <vector>

#include "oracle/r600/wave.h"

namespace wavediff::oracle::r600 {
namespace {

// A push takes one element of the stack, and a loop a whole entry.
constexpr uint32_t kEntryElements = 4;

struct Frame {
  bool is_loop = false;
  LaneMask active;
  LaneMask broken;  // These two are the outer loop's, in a loop's frame.
  LaneMask continued;
};

class Sequencer {
 public:
  explicit Sequencer(Wave& wave) : wave_(wave), program_(wave.program) {}

  void Run() {
    for (uint32_t next = 0;;) {
      if (next >= program_.code.size()) Invalid("no-end-of-program", "is the last instruction");
      step_ = next;
      if (++wave_.steps > wave_.options.max_steps) Hang();
      const hw::CfInstruction& cf = program_.code[step_].cf;
      if (wave_.options.trace) Trace(wave_, Address(), wave_.active);
      next = Execute(cf) ? cf.address : step_ + 1;
      if (hw::EndsProgram(cf, program_.chip)) return CheckExportsDone();
    }
  }

 private:
  ByteOffset Address() const { return hw::OffsetOfUnit(step_); }

  [[noreturn]] void Invalid(const char* rule, const std::string& text,
                            Suspect suspect = Suspect::kControlFlow) const {
    Raise(program_, Verdict::kInvalidCode, suspect, Address(), rule, text);
  }

  [[noreturn]] void Hang() const {
    LaneMask looping = wave_.active;
    for (auto frame = stack_.rbegin(); frame != stack_.rend() && !frame->is_loop; ++frame) {
      looping |= frame->active;
    }
    looping = (looping | continued_) & ~broken_;
    const bool helpers_only = looping.Any() && (looping & wave_.valid).None();
    throw Stop{{.verdict = Verdict::kHang,
                .rule = helpers_only ? "helpers-never-leave-loop" : "endless-loop",
                .address = Address(),
                .lanes = looping,
                .text = fmt::format("the wave was at {} after {} instructions{}",
                                    program_.Quote(Address()), wave_.options.max_steps,
                                    helpers_only ? ", with only helpers in the loop" : "")}};
  }

  // The lanes that pass the instruction's test.
  LaneMask Passing(const hw::CfInstruction& cf) const {
    return cf.valid_pixel_mode ? wave_.active & wave_.valid : wave_.active;
  }

  // Returns whether the instruction branches to its address.
  bool Execute(const hw::CfInstruction& cf) {
    switch (cf.op) {
      case CfOp::kTex:
      case CfOp::kVtx: RunFetchClause(wave_, step_); return false;
      case CfOp::kAluPushBefore:
        Push(/*is_loop=*/false);
        CheckPushBefore();
        [[fallthrough]];
      case CfOp::kAlu: RunAluClause(wave_, step_); return false;
      case CfOp::kAluPopAfter:
      case CfOp::kAluPop2After:
        RunAluClause(wave_, step_);
        Pop(cf, cf.op == CfOp::kAluPopAfter ? 1 : 2);
        return false;
      case CfOp::kExport:
      case CfOp::kExportDone: Export(cf); return false;
      case CfOp::kPush:
        Push(/*is_loop=*/false);
        wave_.active = Passing(cf);
        return false;
      case CfOp::kPop: Pop(cf, cf.pop_count); return false;
      case CfOp::kElse:
        wave_.active = Top(/*is_loop=*/false).active & ~(wave_.active | broken_ | continued_);
        [[fallthrough]];
      case CfOp::kJump:
        if (Passing(cf).Any()) return false;
        Pop(cf, cf.pop_count);
        return true;
      case CfOp::kLoopStartDx10:
        if (Passing(cf).None()) return true;
        Push(/*is_loop=*/true);
        return false;
      case CfOp::kLoopBreak: Leave(cf, broken_); return false;
      case CfOp::kLoopContinue: Leave(cf, continued_); return false;
      case CfOp::kLoopEnd: return EndIteration(cf);
      case CfOp::kCallFs:
        if (program_.setup.stack_size == 0) Invalid("stack-overflow", "needs a stack entry");
        return false;
      default: return false;
    }
  }

  void Push(bool is_loop) {
    stack_.push_back({is_loop, wave_.active, broken_, continued_});
    if (is_loop) broken_ = continued_ = {};
    ++(is_loop ? loops_ : pushes_);
    const bool spare = pushes_ > 0 || program_.chip.loops_need_stack_spare;
    const uint32_t spare_elements = spare ? program_.chip.stack_spare_elements : 0;
    const uint32_t elements = loops_ * kEntryElements + pushes_ + spare_elements;
    const uint64_t reserved = uint64_t{program_.setup.stack_size} * kEntryElements;
    if (elements <= reserved) return;
    Invalid(elements - spare_elements > reserved ? "stack-overflow" : "stack-lacks-spare",
            fmt::format("needs {} stack elements (open loops: {}, of 4 each; open pushes: {}; the "
                        "chip's own: {}), but the program reserves {}",
                        elements, loops_, pushes_, spare_elements, reserved));
  }

  // Mesa and LLVM each avoid ALU_PUSH_BEFORE in places that the other allows. Only where both
  // avoid it is it known to fail.
  void CheckPushBefore() const {
    if (program_.chip.push_before_fails_at_stack_boundary && pushes_ >= kEntryElements &&
        (pushes_ + program_.chip.stack_spare_elements) % kEntryElements <= 1) {
      Invalid("push-before-at-stack-boundary",
              fmt::format("is push number {}, at the edge of a stack entry, where {} needs PUSH "
                          "and a plain ALU clause",
                          pushes_, program_.chip.name));
    }
    if (program_.chip.push_before_fails_in_nested_loops && loops_ > 1) {
      Invalid("push-before-in-nested-loops",
              fmt::format("is inside {} loops, where {} needs PUSH and a plain ALU clause", loops_,
                          program_.chip.name));
    }
  }

  const Frame& Top(bool is_loop) const {
    if (stack_.empty() || stack_.back().is_loop != is_loop) {
      Invalid("stack-unbalanced",
              fmt::format("needs {} on top of the stack", is_loop ? "a loop" : "a push"));
    }
    return stack_.back();
  }

  // Lanes that have left the loop, or its iteration, stay off.
  void Pop(const hw::CfInstruction& cf, int count) {
    for (int i = 0; i < count; ++i) {
      wave_.active = Top(/*is_loop=*/false).active & ~(broken_ | continued_);
      stack_.pop_back();
      --pushes_;
    }
    if (count > 0 || cf.op == CfOp::kPop) wave_.active = Passing(cf);
  }

  void Leave(const hw::CfInstruction& cf, LaneMask& gone) {
    if (loops_ == 0) Invalid("stack-unbalanced", "is outside every loop");
    const LaneMask leaving = Passing(cf);
    gone |= leaving;
    wave_.active &= ~leaving;
  }

  bool EndIteration(const hw::CfInstruction& cf) {
    const Frame frame = Top(/*is_loop=*/true);
    wave_.active |= continued_;
    continued_ = {};
    if (Passing(cf).Any()) return true;
    stack_.pop_back();
    --loops_;
    broken_ = frame.broken;
    continued_ = frame.continued;
    wave_.active = frame.active;
    wave_.active = Passing(cf);
    return false;
  }

  void Export(const hw::CfInstruction& cf) {
    bool& done = exports_done_[static_cast<int>(cf.exported.type)];
    if (done) Invalid("export-after-done", "follows its type's EXPORT_DONE", Suspect::kOther);
    done = cf.op == CfOp::kExportDone;
    RunExport(wave_, step_);
  }

  // The chip waits for ever for a type of export that the stage owes.
  void CheckExportsDone() const {
    const auto require = [&](hw::ExportType type, const char* name) {
      if (exports_done_[static_cast<int>(type)]) return;
      Invalid("export-missing", fmt::format("ends the program with no EXPORT_DONE of {}", name),
              Suspect::kOther);
    };
    if (program_.program.stage == isa::HardwareStage::kPixel) {
      require(hw::ExportType::kPixel, "a pixel");
    } else {
      require(hw::ExportType::kPosition, "a position");
      require(hw::ExportType::kParameter, "a parameter");
    }
  }

  Wave& wave_;
  const LoadedProgram& program_;
  uint32_t step_ = 0;
  std::vector<Frame> stack_;
  uint32_t pushes_ = 0;
  uint32_t loops_ = 0;
  LaneMask broken_;  // These two are of the innermost loop.
  LaneMask continued_;
  std::array<bool, 4> exports_done_ = {};
};

}  // namespace

void RunControlFlow(Wave& wave) { Sequencer(wave).Run(); }

}  // namespace wavediff::oracle::r600

// Checks what the passes rely on from one another.
#include <string>
#include <vector>

#include "backend/builtin/gcn/passes.h"
#include "backend/common/options.h"

namespace wavediff::backend::gcn {
namespace {

class Verifier {
 public:
  Verifier(const Function& function, Form form, std::string_view after)
      : function_(function),
        form_(form),
        after_(after),
        written_(function.slots.size()),
        placed_(function.label_count) {}

  void Run() {
    for (const Instruction& label : function_.code) {
      if (label.kind == Kind::kLabel) ++placed_[label.immediate];
    }
    for (; index_ < function_.code.size(); ++index_) {
      const Instruction& instruction = function_.code[index_];
      CheckControlFlow(instruction);
      CheckOperands(instruction);
      // A planted fault may break these rules. It is for the oracle to notice.
      if (function_.faults.Any()) continue;
      CheckScc(instruction);
      Require(instruction.kind != Kind::kValu || FitOnConstantBus(*function_.chip, instruction.src),
              "too many values on the constant bus");
    }
    Require(open_.empty(), "a construct is never closed");
  }

 private:
  void Require(bool condition, std::string_view problem) const {
    if (condition) return;
    std::string message = "after " + std::string(after_) + ": " + std::string(problem);
    if (index_ < function_.code.size()) {
      const Instruction& instruction = function_.code[index_];
      const std::string_view name = instruction.kind < Kind::kCopy
                                        ? isa::gcn::Info(instruction.opcode).name
                                        : "a pseudo instruction";
      message += ", at " + std::string(name) + " for line " + std::to_string(instruction.line);
    }
    throw InternalError(message);
  }

  void CheckControlFlow(const Instruction& instruction) {
    const Kind kind = instruction.kind;
    if (kind == Kind::kBranch || kind == Kind::kLabel || kind == Kind::kLaneJump) {
      Require(form_ != Form::kStructured, "a label or branch in structured code");
      Require(placed_[instruction.immediate] == 1, "a label is not placed exactly once");
    }
    if (form_ == Form::kAllocated) {
      Require(kind != Kind::kCopy && kind != Kind::kLaneJump, "a pseudo instruction is left");
    }
    if (!instruction.IsMarker()) return;
    Require(form_ == Form::kStructured, "a marker is left");
    if (instruction.Opens()) open_.push_back(&instruction);
    if (!instruction.Closes() && kind != Kind::kElse) return;
    Require(!open_.empty(), "a marker is outside any construct");
    const Instruction& opener = *open_.back();
    Require((opener.kind == Kind::kLoop) == (kind == Kind::kEndLoop) &&
                (opener.kind == Kind::kWaterfall) == (kind == Kind::kEndWaterfall),
            "markers do not match");
    Require(opener.Has(kRunsInQuads) == instruction.Has(kRunsInQuads),
            "a construct ends in another mode than it began in");
    if (instruction.Closes()) open_.pop_back();
  }

  void CheckRegister(Operand operand) const {
    if (operand.physical) {
      Require(operand.id % Alignment(operand.file, operand.size) == 0, "a misaligned register");
      Require(operand.IsSgpr() || form_ != Form::kAllocated ||
                  operand.id + operand.size <= function_.vgprs_used,
              "a VGPR beyond those allocated");
    } else if (operand.IsVirtual()) {
      Require(form_ != Form::kAllocated, "a virtual register is left");
      const Slot& slot = function_.slots[operand.id];
      Require(slot.file == operand.file && operand.id + operand.size <= slot.first + slot.size,
              "an operand is not a part of one register");
    }
  }

  void CheckOperands(const Instruction& instruction) {
    const bool is_scalar = instruction.kind == Kind::kSalu || instruction.kind == Kind::kSmem ||
                           (instruction.kind == Kind::kCopy && instruction.dst.IsSgpr());
    for (const Operand source : instruction.src) {
      CheckRegister(source);
      Require(!(is_scalar && source.IsVgpr()), "a scalar instruction reads a VGPR");
      Require(!source.HasModifiers() || instruction.kind == Kind::kValu, "a stray modifier");
      for (uint32_t i = 0; source.IsVirtual() && i < source.size; ++i) {
        Require(written_[source.id + i], "a register is read above its first write");
      }
    }
    const Operand dst = instruction.dst;
    CheckRegister(dst);
    for (uint32_t i = 0; dst.IsVirtual() && i < dst.size; ++i) written_[dst.id + i] = true;
  }

  void CheckScc(const Instruction& instruction) {
    Require(scc_is_set_ || !instruction.Has(kReadsScc), "SCC is read but not set in its block");
    if (instruction.Has(kWritesScc)) scc_is_set_ = true;
    const bool ends_block = instruction.IsMarker() && instruction.kind != Kind::kIfAnyActive;
    if (ends_block || (instruction.kind == Kind::kLabel && form_ != Form::kAllocated)) {
      scc_is_set_ = false;
    }
  }

  const Function& function_;
  Form form_;
  std::string_view after_;
  size_t index_ = 0;
  std::vector<bool> written_;
  std::vector<int> placed_;
  std::vector<const Instruction*> open_;
  bool scc_is_set_ = false;
};

}  // namespace

void Verify(const Function& function, Form form, std::string_view after) {
  Verifier(function, form, after).Run();
}

}  // namespace wavediff::backend::gcn

// Builds the list of control-flow instructions around the clauses, and encodes the program.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "backend/builtin/r600/passes.h"
#include "backend/builtin/r600/translate.h"
#include "base/errors.h"
#include "isa/r600/encoding.h"

namespace wavediff::backend::r600 {
namespace {

using hw::CfOp;

constexpr uint32_t kElementsPerEntry = 4;  // A loop takes a whole entry, and a push one element.
constexpr uint32_t kMaxStackEntries = 255;
constexpr uint8_t kMaxBurst = 16;

// How deep the control-flow stack is, and has been.
class StackDepth {
 public:
  explicit StackDepth(const isa::Chip& chip) : chip_(chip) {}

  void Push() { Change(pushes_, 1); }
  void Pop() { Change(pushes_, -1); }
  void EnterLoop() { Change(loops_, 1); }
  void LeaveLoop() { Change(loops_, -1); }

  // Whether ALU_PUSH_BEFORE would go wrong as the push that has just been counted.
  bool BreaksPushBefore() const {
    return (chip_.push_before_fails_at_stack_boundary && Elements() % kElementsPerEntry <= 1) ||
           (chip_.push_before_fails_in_nested_loops && loops_ >= 2);
  }

  uint32_t Entries(Faults faults) const {
    const uint32_t elements = deepest_ - (deepest_ > 0 && faults.Has(Fault::kStackTooSmall));
    return (elements + kElementsPerEntry - 1) / kElementsPerEntry;
  }

 private:
  uint32_t Elements() const {
    const bool needs_spare = pushes_ > 0 || (loops_ > 0 && chip_.loops_need_stack_spare);
    return loops_ * kElementsPerEntry + pushes_ + (needs_spare ? chip_.stack_spare_elements : 0);
  }
  void Change(int& count, int by) {
    count += by;
    deepest_ = std::max(deepest_, Elements());
  }

  const isa::Chip& chip_;
  int pushes_ = 0;
  int loops_ = 0;
  uint32_t deepest_ = 0;
};

// A chip of the family on which DOT4 has another number.
const isa::Chip& ChipWithOtherDot4(const isa::Chip& chip) {
  return *std::ranges::find_if(isa::AllChips(), [&](const isa::Chip& other) {
    return other.family == chip.family &&
           hw::Number(AluOp::kDot4Ieee, other) != hw::Number(AluOp::kDot4Ieee, chip);
  });
}

class Assembler {
 public:
  Assembler(const Function& function, const Schedule& schedule, const isa::Chip& chip,
            Faults faults)
      : function_(function), schedule_(schedule), chip_(chip), faults_(faults), stack_(chip) {
    code_.reserve(2 * schedule.steps.size() + function.exports.size() + 2);
    cf_lines_.reserve(code_.capacity());
  }

  isa::Program Run() && {
    const bool is_vertex = function_.stage == isa::HardwareStage::kVertex;
    if (is_vertex) Add({.op = CfOp::kCallFs}, 0);
    for (const Step& step : schedule_.steps) {
      switch (step.kind) {
        case Step::Kind::kAlu: AddAluClause(step); break;
        case Step::Kind::kFetch: AddFetchClauses(step); break;
        case Step::Kind::kMarker: AddControlFlow(step); break;
      }
    }
    AddExports();
    hw::LayOut(code_);

    program_.chip = &chip_;
    program_.wave_size = isa::Target::UsualWaveSize(&chip_);
    program_.stage = function_.stage;
    program_.code = hw::Encode(code_, chip_);
    program_.r600 = function_.setup;
    // The call of the fetch shader takes an entry too.
    program_.r600.stack_size = std::max<uint32_t>(stack_.Entries(faults_), is_vertex);
    if (program_.r600.stack_size > kMaxStackEntries) {
      throw base::Unsupported("control flow too deep for the stack of " + std::string(chip_.name));
    }
    DescribeCode();
    return std::move(program_);
  }

 private:
  // An open if or loop.
  struct Construct {
    uint32_t opener = 0;  // The JUMP, ELSE or LOOP_START that must learn where it ends.
    size_t first_break = 0;
  };

  uint32_t Here() const { return static_cast<uint32_t>(code_.size()); }

  hw::Step& Add(const hw::CfInstruction& cf, uint32_t line) {
    cf_lines_.push_back(line);
    return code_.emplace_back(hw::Step{.cf = cf});
  }

  void AddAluClause(const Step& step) {
    const std::span<const Bundle> bundles = schedule_.BundlesOf(step);
    const uint32_t line = bundles.back().slots[bundles.back().Used().First()].line;
    CfOp op = CfOp::kAlu;
    if (step.branches) {
      stack_.Push();
      if (stack_.BreaksPushBefore()) {
        Add({.op = CfOp::kPush, .address = Here() + 1}, line);
      } else {
        op = CfOp::kAluPushBefore;
      }
    }
    if (step.kcache[2].mode != hw::KcacheMode::kUnused) {
      Add({.op = CfOp::kAluExtended, .kcache = {step.kcache[2], step.kcache[3]}}, line);
    }
    hw::Step& clause = Add({.op = op, .kcache = {step.kcache[0], step.kcache[1]}}, line);
    clause.bundles.reserve(bundles.size());
    for (const Bundle& bundle : bundles) {
      clause.bundles.push_back(TranslateBundle(function_, bundle, step.kcache, faults_));
    }
  }

  // A fetch cannot take its address from a register that an earlier one of its clause writes.
  static bool CanExtend(const hw::Step& clause, const hw::CfInstruction& cf,
                        const FetchSequence& sequence) {
    if (clause.cf.op != cf.op || clause.cf.valid_pixel_mode != cf.valid_pixel_mode ||
        clause.fetches.size() + sequence.size > hw::kMaxFetchClauseSize) {
      return false;
    }
    for (const hw::FetchInstruction& fetch : sequence.Instructions()) {
      for (const hw::FetchInstruction& earlier : clause.fetches) {
        if (earlier.dst_gpr == fetch.src_gpr) return false;
      }
    }
    return true;
  }

  void AddFetchClauses(const Step& step) {
    const uint32_t first = Here();
    const bool needs_vtx = !chip_.tex_clause_fetches_vertices;
    for (const uint32_t index : schedule_.FetchesOf(step)) {
      const Instruction& instruction = function_.code[index];
      const Fetch& fetch = function_.fetches[instruction.fetch];
      const FetchSequence sequence = TranslateFetch(function_, instruction);
      const hw::CfInstruction cf = {
          .op = hw::IsVertexFetch(fetch.fields.op) && needs_vtx ? CfOp::kVtx : CfOp::kTex,
          .valid_pixel_mode = fetch.valid_pixels_only};
      if (Here() == first || !CanExtend(code_.back(), cf, sequence)) Add(cf, instruction.line);
      for (const hw::FetchInstruction& part : sequence.Instructions()) {
        code_.back().fetches.push_back(part);
        fetch_origins_.push_back(&instruction);
      }
    }
  }

  void AddControlFlow(const Step& step) {
    switch (step.marker) {
      case Marker::kIf:
        open_.push_back({.opener = Here()});
        Add({.op = CfOp::kJump, .pop_count = 1}, step.line);
        break;
      case Marker::kElse:
        code_[open_.back().opener].cf.address = Here();
        code_[open_.back().opener].cf.pop_count = 0;
        open_.back().opener = Here();
        Add({.op = CfOp::kElse, .pop_count = 1}, step.line);
        break;
      case Marker::kEndIf:
        if (code_.back().cf.op == CfOp::kAlu) {
          code_.back().cf.op = CfOp::kAluPopAfter;
        } else {
          Add({.op = CfOp::kPop, .address = Here() + 1, .pop_count = 1}, step.line);
        }
        stack_.Pop();
        Close();
        break;
      case Marker::kLoop:
        stack_.EnterLoop();
        open_.push_back({.opener = Here(), .first_break = breaks_.size()});
        Add({.op = CfOp::kLoopStartDx10}, step.line);
        break;
      case Marker::kBreak:
        breaks_.push_back(Here());
        Add({.op = CfOp::kLoopBreak}, step.line);
        break;
      case Marker::kEndLoop:
        for (; breaks_.size() > open_.back().first_break; breaks_.pop_back()) {
          code_[breaks_.back()].cf.address = Here();
        }
        Add({.op = CfOp::kLoopEnd, .address = open_.back().opener + 1}, step.line);
        stack_.LeaveLoop();
        Close();
        break;
    }
  }

  void Close() {
    code_[open_.back().opener].cf.address = Here();
    open_.pop_back();
  }

  // Whether `next` can go out as one more register of the burst.
  static bool Continues(const hw::ExportFields& burst, const hw::ExportFields& next) {
    return burst.type == next.type && burst.select == next.select && burst.burst < kMaxBurst &&
           burst.base + burst.burst == next.base && burst.gpr + burst.burst == next.gpr;
  }

  // The exports are in order of type, and the last of each type must say that it is.
  void AddExports() {
    const std::vector<Export>& exports = function_.exports;
    for (size_t i = 0; i < exports.size(); ++i) {
      const hw::ExportFields fields = TranslateExport(function_, exports[i]);
      if (i > 0 && Continues(code_.back().cf.exported, fields)) {
        ++code_.back().cf.exported.burst;
      } else {
        Add({.op = CfOp::kExport, .exported = fields}, exports[i].line);
      }
      const bool is_last = i + 1 == exports.size() || exports[i + 1].type != exports[i].type;
      if (is_last) code_.back().cf.op = CfOp::kExportDone;
    }
    if (chip_.has_cf_end) {
      Add({.op = CfOp::kEnd}, 0);
    } else {
      code_.back().cf.end_of_program = true;
    }
  }

  void NoteLine(uint32_t unit, uint32_t line) {
    if (program_.lines.empty() || program_.lines.back().line != line) {
      program_.lines.push_back({hw::OffsetOfUnit(unit), line});
    }
  }

  void NoteProbes(uint32_t unit, const Instruction& instruction) {
    for (int word = 0; word < kChannels; ++word) {
      std::optional<isa::Probe> probe = function_.fetches[instruction.fetch].probes[word];
      if (!probe) continue;
      probe->address = hw::OffsetOfUnit(unit);
      if (probe->kind == isa::ProbeKind::kDerivative) {
        if (instruction.results[word] == kNoTemp) continue;
        probe->channel = function_.temps[instruction.results[word]].channel;
      }
      program_.probes.push_back(*probe);
    }
  }

  void DescribeBundle(uint32_t unit, const Bundle& bundle, const hw::Bundle& translated) {
    const hw::AluInstruction* alu = translated.instructions.data();
    for (const int slot : bundle.Used()) {
      NoteLine(unit, bundle.slots[slot].line);
      if (alu->op == AluOp::kDot4Ieee && faults_.Has(Fault::kDot4WrongOpcode)) {
        program_.code[2 * unit + 1] = hw::Encode(*alu, ChipWithOtherDot4(chip_))[1];
      }
      ++unit;
      ++alu;
    }
  }

  // Lines and probes, in the order of the layout: the list, the fetch clauses, the ALU clauses.
  void DescribeCode() {
    for (uint32_t unit = 0; unit < code_.size(); ++unit) NoteLine(unit, cf_lines_[unit]);
    auto origin = fetch_origins_.begin();
    for (const hw::Step& step : code_) {
      for (uint32_t i = 0; i < step.fetches.size(); ++i, ++origin) {
        NoteLine(step.cf.address + i * hw::kFetchUnits, (*origin)->line);
        NoteProbes(step.cf.address + i * hw::kFetchUnits, **origin);
      }
    }
    auto bundle = schedule_.bundles.begin();
    for (const hw::Step& step : code_) {
      uint32_t unit = step.cf.address;
      for (const hw::Bundle& translated : step.bundles) {
        DescribeBundle(unit, *bundle, translated);
        unit += bundle++->Units();
      }
    }
  }

  const Function& function_;
  const Schedule& schedule_;
  const isa::Chip& chip_;
  Faults faults_;
  StackDepth stack_;
  hw::Code code_;
  std::vector<uint32_t> cf_lines_;
  std::vector<const Instruction*> fetch_origins_;  // For each fetch of the code.
  std::vector<Construct> open_;
  std::vector<uint32_t> breaks_;  // Of the open loops.
  isa::Program program_;
};

}  // namespace

isa::Program Assemble(const Function& function, const Schedule& schedule, const isa::Chip& chip,
                      Faults faults) {
  return Assembler(function, schedule, chip, faults).Run();
}

}  // namespace wavediff::backend::r600

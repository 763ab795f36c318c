// Runs the tables in opcodes/ as a TestProgram. An operand's place is a channel such as `R2.x`. A
// result's is a channel of R1, `target1.x` for one of another export, or `alive` for the mask of
// surviving pixels. The chips are 7 for rv770, e for redwood and c for cayman.
//
// LLVM has no assembler for these chips, so the code is in a small language, split by semicolons:
//
//   jump 5 1            Control flow, in lower case: its target and pops. The first is at 1
//   export 1 R2         Its colour target and register
//   ADD R1.x R2.x C3.y  A bundle of the clause above. With four channels to an operand, four slots.
//                       C is in the first constant set, K in the third, P a parameter
//   SAMPLE R1 R2        A fetch of the clause above
//
// Words such as `+exec` set a field: see SetFlag.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <variant>

#include "base/text.h"
#include "tests/oracle/opcode_cases.h"
#include "tests/oracle/r600/test_program.h"

namespace wavediff::oracle::r600 {
namespace {

using Opcodes = std::map<std::string, std::variant<CfOp, AluOp, FetchOp>, std::less<>>;
using Words = std::vector<std::string_view>;

const std::map<char, std::string_view> kChips = {{'7', "rv770"}, {'e', "redwood"}, {'c', "cayman"}};

const std::vector<OpcodeCase>& Cases() {
  static const std::vector<OpcodeCase> cases = ReadOpcodeCases("tests/oracle/r600/opcodes");
  return cases;
}

template <typename Op>
void AddOpcodes(int count, const isa::Chip& chip, Opcodes& opcodes) {
  for (int i = 0; i < count; ++i) {
    const auto op = static_cast<Op>(i);
    const std::string name(hw::Name(op));
    if (hw::Number(op, chip)) opcodes[std::is_same_v<Op, CfOp> ? base::Lowered(name) : name] = op;
  }
}

Opcodes OpcodesOf(const isa::Chip& chip) {
  Opcodes opcodes;
  AddOpcodes<CfOp>(hw::kCfOpCount, chip, opcodes);
  AddOpcodes<AluOp>(hw::kAluOpCount, chip, opcodes);
  AddOpcodes<FetchOp>(hw::kFetchOpCount, chip, opcodes);
  return opcodes;
}

uint8_t NumberIn(std::string_view word) {
  return std::stoi(std::string(word.substr(word.find_first_of("0123456789"))));
}

uint8_t ChannelNamed(char letter) { return std::string_view("xyzw").find(letter); }

hw::AluSource SourceOf(std::string_view word, size_t slot = 0) {
  const std::map<char, int> bases = {
      {'R', 0}, {'C', hw::kSelKcache[0]}, {'K', hw::kSelKcache[2]}, {'P', hw::kSelParameter}};
  const std::string_view channels = SplitAt(word, ".").at(1);
  return {static_cast<uint16_t>(bases.at(word[0]) + NumberIn(word)),
          ChannelNamed(channels[slot % channels.size()])};
}

hw::Bundle BundleOf(AluOp op, const Words& operands, const isa::Chip& chip) {
  const hw::SlotClass slots = hw::SlotsOf(op, chip);
  const bool four_results = SplitAt(operands.at(0), ".").at(1).size() == 4;
  const bool fills = slots == hw::SlotClass::kFour || slots == hw::SlotClass::kThreePlus;
  hw::Bundle bundle;
  for (int slot = 0; slot < (four_results || fills ? 4 : 1); ++slot) {
    hw::AluInstruction alu = Op(op, SourceOf(operands[0], slot));
    for (size_t i = 1; i < operands.size(); ++i) alu.src.at(i - 1) = SourceOf(operands[i], slot);
    if (fills) alu.write = std::exchange(alu.dst_chan, slot) == slot;
    bundle.Add(alu);
  }
  return bundle;
}

// In the last bundle or fetch of the step.
void SetFlag(std::string_view flag, hw::Step& step) {
  if (flag == "+offset") {
    step.fetches.back().texture.offset = {2, -4};
    return;
  }
  if (flag == "+modifier") {
    step.fetches.back().texture.modifier = 1;
    return;
  }
  for (hw::AluInstruction& alu : step.bundles.back().instructions) {
    if (flag == "+exec") {
      alu.update_exec_mask = true;
    } else if (flag == "+predicate") {
      alu.update_predicate = true;
    } else if (flag == "+if") {
      alu.predicate = hw::PredicateSelect::kIfTrue;
    } else if (flag == "+relative") {
      alu.src[0].rel = true;
    } else if (flag == "+swizzle5") {
      alu.bank_swizzle = 5;
    } else {
      throw std::runtime_error("no flag " + std::string(flag));
    }
  }
}

hw::Step StepOf(CfOp op, const Words& operands) {
  hw::Step step = Cf(op);
  const hw::CfForm form = hw::FormOf(op);
  if (form == hw::CfForm::kAluClause) step = Alu({}, op);
  if (form == hw::CfForm::kAluPrefix) step.cf.kcache[0] = {hw::KcacheMode::kLock16};
  if (operands.empty()) return step;
  if (form != hw::CfForm::kExport) return Cf(op, NumberIn(operands[0]), NumberIn(operands.at(1)));
  step.cf.exported = {.base = NumberIn(operands[0]), .gpr = NumberIn(operands.at(1))};
  return step;
}

class R600Opcodes : public testing::TestWithParam<char> {
 protected:
  // Step 0 sets the operands.
  TestProgram Assemble(std::string_view text, const std::vector<CaseValue>& values = {}) const {
    hw::Code code = {Alu({Together({Op(AluOp::kMov, R(7, kX), kZero)})})};
    for (const CaseValue& value : values) {
      code[0].bundles.push_back(Together({Op(AluOp::kMov, SourceOf(value.place), Literal(0))},
                                         {static_cast<uint32_t>(value.Bits())}));
    }
    for (const std::string_view statement : SplitAt(text, ";")) {
      Words operands = base::SplitWords(statement);
      const auto& opcode = opcodes_.at(std::string(operands.at(0)));
      operands.erase(operands.begin());
      Words flags;
      for (; !operands.empty() && operands.back()[0] == '+'; operands.pop_back()) {
        flags.push_back(operands.back());
      }
      if (const auto* cf = std::get_if<CfOp>(&opcode)) {
        code.push_back(StepOf(*cf, operands));
      } else if (const auto* alu = std::get_if<AluOp>(&opcode)) {
        code.back().bundles.push_back(BundleOf(*alu, operands, chip_));
      } else {
        code.back().fetches.push_back({.op = std::get<FetchOp>(opcode),
                                       .src_gpr = NumberIn(operands.at(1)),
                                       .dst_gpr = NumberIn(operands.at(0))});
      }
      for (const std::string_view flag : flags) SetFlag(flag, code.back());
    }
    TestProgram program(chip_.name, code);
    // Code with an EXPORT_DONE of its own ends there, or at its last step.
    if (text.find("export_done") != std::string_view::npos) {
      program.code.erase(program.code.begin() + std::ssize(code));
      program.code[code.size() - 1].cf.end_of_program = !chip_.has_cf_end;
    }
    // Parameter 0 has planes of 1 to 4, 10 to 40 and 100 to 400.
    const auto plane = [](float x) {
      return shader::Vec4Bits{Bits(x), Bits(2 * x), Bits(3 * x), Bits(4 * x)};
    };
    program.inputs.primitives = {{.attributes = {{plane(1), plane(10), plane(100)}}}};
    return program;
  }

  void Check(const OpcodeCase& test) const {
    SCOPED_TRACE(test.where);
    const Observation seen = Assemble(test.CodeWith(test.opcode), test.operands).Run();
    ASSERT_FALSE(seen.alarm) << seen.alarm->text;
    const ActualWave& wave = seen.waves.at(0);
    for (const CaseValue& result : test.results) {
      if (result.place == "alive") {
        result.Expect(wave.survivors.bits(), true);
        continue;
      }
      const OutputId id = {.location = result.place[0] == 'R' ? uint8_t{0} : NumberIn(result.place),
                           .component = ChannelNamed(result.place.back())};
      const auto output = std::ranges::find(wave.outputs, id, &ActualOutput::id);
      ASSERT_NE(output, wave.outputs.end()) << result.place;
      result.Expect(output->values[result.lane]);
    }
  }

  const isa::Chip& chip_ = *isa::FindChip(kChips.at(GetParam()));
  const Opcodes opcodes_ = OpcodesOf(chip_);
};

TEST_P(R600Opcodes, GiveTheValuesOfTheTables) {
  int count = 0;
  for (const OpcodeCase& test : Cases()) {
    if (!test.IsFor(GetParam()) || !opcodes_.contains(test.opcode)) continue;
    Check(test);
    ++count;
  }
  RecordProperty("cases", count);
}

TEST_P(R600Opcodes, HaveACaseOrAreUnsupported) {
  Opcodes left = opcodes_;
  for (const OpcodeCase& test : Cases()) {
    if (test.IsFor(GetParam())) left.erase(test.opcode);
  }
  for (const auto& [name, opcode] : left) {
    std::string text = name;
    if (const auto* cf = std::get_if<CfOp>(&opcode)) {
      if (hw::FormOf(*cf) == hw::CfForm::kAluClause) text += "; MOV R1.x R0.x";
    } else if (const auto* fetch = std::get_if<FetchOp>(&opcode)) {
      const bool in_vtx = hw::IsVertexFetch(*fetch) && opcodes_.contains("vtx");
      text = (in_vtx ? "vtx; " : "tex; ") + name + " R1 R0";
    } else {
      text = "alu; " + name + " R1.x";
    }
    const Observation seen = Assemble(text).Run();
    EXPECT_TRUE(seen.alarm && seen.alarm->verdict == Verdict::kUnsupported)
        << name << " needs a case in tests/oracle/r600/opcodes. "
        << (seen.alarm ? seen.alarm->text : "");
  }
  RecordProperty("unsupported", static_cast<int>(left.size()));
}

INSTANTIATE_TEST_SUITE_P(Chips, R600Opcodes, testing::Values('7', 'e', 'c'),
                         [](const auto& info) { return std::string(kChips.at(info.param)); });

TEST(R600OpcodeTables, EveryCaseRunsOnSomeChip) {
  std::set<const OpcodeCase*> run;
  for (const auto& [letter, name] : kChips) {
    const Opcodes opcodes = OpcodesOf(*isa::FindChip(name));
    for (const OpcodeCase& test : Cases()) {
      if (test.IsFor(letter) && opcodes.contains(test.opcode)) run.insert(&test);
    }
  }
  for (const OpcodeCase& test : Cases()) EXPECT_TRUE(run.contains(&test)) << test.where;
}

}  // namespace
}  // namespace wavediff::oracle::r600

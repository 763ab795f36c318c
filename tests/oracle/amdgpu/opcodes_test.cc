// Runs the tables in opcodes/ on the bench. A place is a register or a pair of them, `scc`, `word5`
// of the buffer, or `mrt7.0` for a channel of an export. A chip is its digit or
// letter. Waves have 64 lanes.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <set>

#include "isa/gcn/encode.h"
#include "tests/oracle/amdgpu/bench.h"
#include "tests/oracle/opcode_cases.h"

namespace wavediff::oracle::amdgpu {
namespace {

using isa::gcn::Opcode;

const std::vector<OpcodeCase>& Cases() {
  static const std::vector<OpcodeCase> cases = ReadOpcodeCases("tests/oracle/amdgpu/opcodes");
  return cases;
}

std::map<std::string_view, Opcode> OpcodesOf(const isa::Chip& chip) {
  std::map<std::string_view, Opcode> opcodes;
  for (int i = 0; i < isa::gcn::kOpcodeCount; ++i) {
    const auto opcode = static_cast<Opcode>(i);
    if (HasOpcode(chip, opcode)) opcodes[Info(opcode).name] = opcode;
  }
  return opcodes;
}

// The 32-bit registers of a place, from the lowest.
std::vector<std::string> RegistersOf(const std::string& place) {
  if (place.starts_with("word") || place.starts_with("mrt")) return {};
  if (place == "vcc" || place == "exec") return {place + "_lo", place + "_hi"};
  if (place[1] != '[') return {place};
  const int first = std::stoi(place.substr(2));
  return {place[0] + std::to_string(first), place[0] + std::to_string(first + 1)};
}

// The tables are written for GCN. This applies what RDNA changes for a whole kind of opcode.
OpcodeCase AsOn(const isa::Chip& chip, Opcode opcode, OpcodeCase test) {
  const isa::gcn::OpcodeInfo& info = Info(opcode);
  if (chip.cmpx_writes_only_exec && info.name.starts_with("v_cmpx")) {
    test.code.replace(test.code.find("OP vcc,"), 7, "OP");
    test.results[0].text = "0";
  }
  if (chip.narrow_results_keep_other_half && IsNarrow(info.dst) && info.format == Format::kValu &&
      test.chips.empty()) {
    test.operands.insert(test.operands.begin(), {"v10", "-1"});
    test.results[0].text = std::to_string(test.results[0].Bits() | 0xffff0000);
  }
  // The last word of a descriptor, by its two formats: integers with 1 to 4 channels, or floats.
  const bool is_gfx10 = chip.descriptor_layout == isa::DescriptorLayout::kGfx10;
  const std::map<uint64_t, uint32_t> formats = {{0x24, 20},
                                                {0x5c, is_gfx10 ? 62 : 48},
                                                {0x5d, is_gfx10 ? 63 : 49},
                                                {0x6c, is_gfx10 ? 72 : 58},
                                                {0x74, is_gfx10 ? 75 : 61},
                                                {0x27, 22}};
  for (CaseValue& operand : test.operands) {
    if (operand.place != "s11" || chip.descriptor_layout == isa::DescriptorLayout::kGfx6) continue;
    operand.text = std::to_string(0x30000000 | (operand.Bits() & 0xfff) |
                                  formats.at(operand.Bits() >> 12) << 12);
  }
  return test;
}

// Sets the operands, runs the code, and exports the registers that hold results, from mrt0 on.
std::string BodyOf(const OpcodeCase& test, std::string_view mnemonic) {
  std::string body;
  for (const CaseValue& operand : test.operands) {
    uint64_t bits = operand.Bits();
    for (const std::string& name : RegistersOf(operand.place)) {
      const char unit = name[0] == 'v' && name[1] != 'c' ? 'v' : 's';
      body += name == "scc" ? fmt::format("s_cmp_lg_u32 {}, 0;", bits)
                            : fmt::format("{}_mov_b32 {}, {:#x};", unit, name, bits & 0xffffffff);
      bits >>= 32;
    }
  }
  body += fmt::format("s_nop 4; {}; s_waitcnt 0; s_mov_b64 s[60:61], exec; s_mov_b64 exec, -1;",
                      test.CodeWith(mnemonic));
  const std::map<std::string, std::string> copies = {
      {"exec_lo", "s60"}, {"exec_hi", "s61"}, {"scc", "s62"}};
  body += "s_cselect_b32 s62, 1, 0;";
  int next = 16;
  for (const CaseValue& result : test.results) {
    for (const std::string& name : RegistersOf(result.place)) {
      body +=
          fmt::format("v_mov_b32 v{}, {};", next++, copies.contains(name) ? copies.at(name) : name);
    }
  }
  for (int v = 16; v == 16 || v < next; v += 4) {
    body += fmt::format("exp mrt{} v{}, v{}, v{}, v{} {};", v / 4 - 4, v, v + 1, v + 2, v + 3,
                        v + 4 < next ? "" : "done vm");
  }
  return body + "s_endpgm";
}

uint64_t Exported(const Observation& seen, int target, int channel, int lane) {
  for (const ActualOutput& output : seen.waves.at(0).outputs) {
    if (output.id.location == target && output.id.component == channel) return output.values[lane];
  }
  ADD_FAILURE() << "nothing was exported to mrt" << target << "." << channel;
  return 0;
}

void Check(const OpcodeCase& test, const isa::Program& program) {
  SCOPED_TRACE(test.where);
  static const shader::Inputs bench = BenchInputs();
  shader::Inputs inputs = bench;
  for (const CaseValue& operand : test.operands) {
    if (!operand.place.starts_with("word")) continue;
    inputs.resources.buffers[0].at(std::stoi(operand.place.substr(4))) = operand.Bits();
  }
  shader::Texture& image = inputs.resources.textures[0];
  if (test.opcode.starts_with("image_") && test.results.back().place.starts_with("word")) {
    image.levels.resize(1);
    image.buffer = 0;
    image.channels = 1;
  } else if (test.opcode.starts_with("image_") && test.opcode.find("_c") != std::string::npos) {
    image.scalar = shader::Scalar::kFloat;
    for (shader::TextureLevel& level : image.levels) {
      for (shader::Vec4Bits& texel : level.texels)
        texel[0] = std::bit_cast<uint32_t>(static_cast<float>(texel[1]));
    }
  }
  const Observation seen =
      MakeMachine(program)->Run(inputs, {.max_steps = 1000, .checks_alu_hazards = false});
  ASSERT_FALSE(seen.alarm) << seen.alarm->text;
  int next = 0;
  for (const CaseValue& result : test.results) {
    const std::string& place = result.place;
    const size_t words = RegistersOf(place).size();
    uint64_t actual = 0;
    for (size_t i = 0; i < words; ++i, ++next) {
      actual |= Exported(seen, next / 4, next % 4, result.lane) << (32 * i);
    }
    if (place.starts_with("word")) actual = seen.buffers[0].at(std::stoi(place.substr(4)));
    if (place.starts_with("mrt")) {
      actual = Exported(seen, place.at(3) - '0', place.at(5) - '0', result.lane);
    }
    result.Expect(actual, words == 2);
  }
}

// With no modifier, which could be what the machine lacks.
isa::gcn::Instruction PlainUseOf(Opcode opcode) {
  using isa::gcn::S;
  using isa::gcn::Type;
  using isa::gcn::V;
  const isa::gcn::OpcodeInfo& info = Info(opcode);
  if (info.name.starts_with("image_")) {
    return {.opcode = opcode, .dst = V(10), .src = {V(4), S(16), S(24), V(10)}, .mask = 1};
  }
  const auto operand = [&info](Type type) {
    if (type == Type::kNone) return isa::gcn::Operand();
    return info.name.starts_with("s_") || type == Type::kMask ? S(40) : V(10);
  };
  return {.opcode = opcode,
          .dst = operand(info.dst),
          .src = {operand(info.src[0]), operand(info.src[1]), operand(info.src[2])}};
}

class GcnOpcodes : public testing::TestWithParam<char> {
 protected:
  const isa::Chip& chip_ = ChipOf(GetParam());
  std::map<std::string_view, Opcode> opcodes_ = OpcodesOf(chip_);
};

TEST_P(GcnOpcodes, GiveTheValuesOfTheTables) {
  std::vector<OpcodeCase> tests;
  std::vector<std::string> bodies;
  for (const OpcodeCase& test : Cases()) {
    if (!test.IsFor(GetParam()) || !opcodes_.contains(test.opcode)) continue;
    tests.push_back(AsOn(chip_, opcodes_.at(test.opcode), test));
    bodies.push_back(BodyOf(tests.back(), Mnemonic(chip_, opcodes_.at(test.opcode))));
  }
  const std::vector<isa::Program> programs = AssembleAll(GetParam(), bodies);
  for (size_t i = 0; i < tests.size(); ++i) Check(tests[i], programs[i]);
  RecordProperty("cases", static_cast<int>(tests.size()));
}

TEST_P(GcnOpcodes, HaveACaseOrAreUnsupported) {
  for (const OpcodeCase& test : Cases()) {
    if (test.IsFor(GetParam())) opcodes_.erase(test.opcode);
  }
  opcodes_.erase("s_code_end");  // It is invalid to run.
  const isa::Program empty = AssembleAll(GetParam(), std::vector<std::string>{"s_nop 0"})[0];
  for (const auto& [name, opcode] : opcodes_) {
    isa::Program program = empty;
    std::vector<uint32_t> words;
    Encode(chip_, PlainUseOf(opcode), words);
    program.code.insert(program.code.begin(), words.begin(), words.end());
    const Observation seen = RunOnBench(program);
    EXPECT_TRUE(seen.alarm && seen.alarm->verdict == Verdict::kUnsupported)
        << name << " needs a case in tests/oracle/amdgpu/opcodes. "
        << (seen.alarm ? seen.alarm->text : "");
  }
  RecordProperty("unsupported", static_cast<int>(opcodes_.size()));
}

std::string EveryChip() { return std::string(kAllChips).append(kNewerChips); }

INSTANTIATE_TEST_SUITE_P(Chips, GcnOpcodes, testing::ValuesIn(EveryChip()),
                         [](const auto& info) { return std::string(ChipOf(info.param).name); });

TEST(GcnOpcodeTables, EveryCaseRunsOnSomeChip) {
  std::set<const OpcodeCase*> run;
  for (const char chip : EveryChip()) {
    const std::map<std::string_view, Opcode> opcodes = OpcodesOf(ChipOf(chip));
    for (const OpcodeCase& test : Cases()) {
      if (test.IsFor(chip) && opcodes.contains(test.opcode)) run.insert(&test);
    }
  }
  for (const OpcodeCase& test : Cases()) EXPECT_TRUE(run.contains(&test)) << test.where;
}

}  // namespace
}  // namespace wavediff::oracle::amdgpu

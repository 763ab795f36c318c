// Usage: opcode_survey LLC SHADERS [SIZE_PERCENT]
//
// Compiles that many generated shaders for each R600 chip. Prints how many of the programs encode
// to the same bytes after decoding, and which opcodes were in no program that agreed.
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <map>

#include "isa/r600/opcodes.h"
#include "tests/backend/llvm/r600/survey.h"

namespace wavediff::backend::llvm::r600 {
namespace {

constexpr int kBatch = 25;

template <typename Op>
void PrintUnchecked(const isa::Chip& chip, int count, const std::set<std::string_view>& checked) {
  for (int i = 0; i < count; ++i) {
    const auto op = static_cast<Op>(i);
    if (Number(op, chip) && !checked.contains(Name(op))) fmt::print(" {}", Name(op));
  }
}

void SurveyChip(Compiler& llc, const isa::Chip& chip, int shaders, int size_percent) {
  std::map<std::string, int> counts;
  std::set<std::string_view> checked;
  for (int first = 0; first < shaders; first += kBatch) {
    const int count = std::min(kBatch, shaders - first);
    for (const Outcome& outcome :
         Survey(llc, chip, GenerateSources(chip, first, count, size_percent))) {
      const oracle::Judgement& judgement = outcome.judgement;
      ++counts[fmt::format("{} {}", Name(judgement.verdict), judgement.rule)];
      counts["programs that decode"] += outcome.decodes ? 1 : 0;
      counts["programs that encode to the same bytes"] += outcome.encodes_to_same_bytes ? 1 : 0;
      if (judgement.verdict != oracle::Verdict::kAgree) continue;
      checked.insert(outcome.opcodes.begin(), outcome.opcodes.end());
    }
  }
  fmt::print("{}\n", chip.name);
  for (const auto& [what, count] : counts) fmt::print("{:7} {}\n", count, what);
  fmt::print("  unchecked:");
  PrintUnchecked<isa::r600::CfOp>(chip, isa::r600::kCfOpCount, checked);
  PrintUnchecked<isa::r600::FetchOp>(chip, isa::r600::kFetchOpCount, checked);
  PrintUnchecked<isa::r600::AluOp>(chip, isa::r600::kAluOpCount, checked);
  fmt::print("\n");
}

}  // namespace
}  // namespace wavediff::backend::llvm::r600

int main(int argc, char** argv) try {
  using namespace wavediff;
  if (argc < 3) throw std::invalid_argument("usage: opcode_survey LLC SHADERS [SIZE_PERCENT]");
  const auto llc = backend::MakeCompiler({.name = "llvm", .path = argv[1]});
  for (const isa::Chip& chip : isa::AllChips()) {
    if (chip.family != isa::Family::kR600) continue;
    backend::llvm::r600::SurveyChip(*llc, chip, std::stoi(argv[2]),
                                    argc > 3 ? std::stoi(argv[3]) : 100);
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputs("\n", stderr);
  return 2;
}

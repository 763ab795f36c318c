#include "backend/llvm/experiments.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <utility>

#include "base/text.h"

namespace wavediff::backend::llvm {
namespace {

// -amdgpu-waitcnt-forcezero is not here: it moves code, and so cures bugs that are no missing wait.
// An llc that lacks a switch fails, which is no cure.
constexpr Experiment kExperiments[] = {
    {.name = "-O0", .is_pipeline = true},
    {.name = "-O2", .is_pipeline = true},
    {.name = kWithoutOpt, .is_pipeline = true},
    {.name = "-global-isel=0", .is_pipeline = true},
    {"convergent-samples"},
    {"opaque-divisors"},
    {"opaque-signed-divisors"},
    {"opaque-unsigned-divisors"},
    {"opaque-channels"},
    {"opaque-bit-fields"},
    {"opaque-ors"},
    {.name = "opaque-narrow-loads", .is_proof = true},
    {"-amdgpu-atomic-optimizer-strategy=None", "amdgpu-atomic-optimizer"},
    {"-amdgpu-codegenprepare-disable-idiv-expansion", "amdgpu-codegenprepare"},
    {"-disable-cgp", "codegenprepare"},
    {"-amdgpu-load-store-vectorizer=0", "load-store-vectorizer"},
    {"-structurizecfg-skip-uniform-regions", "structurizecfg"},
    {"-disable-machine-licm", "machinelicm"},
    {"-disable-machine-cse", "machine-cse"},
    {"-disable-machine-sink", "machine-sink"},
    {"-disable-peephole", "peephole-opt"},
    {"-amdgpu-dpp-combine=0", "gcn-dpp-combine"},
    {"-amdgpu-sdwa-peephole=0", "si-peephole-sdwa"},
    {"-mattr=-load-store-opt", "si-load-store-opt"},
    {"-opt-disable=vec-merger", "vec-merger"},
    {"-amdgpu-opt-vgpr-liverange=0", "si-opt-vgpr-liverange"},
    {"-join-liveintervals=0", "register-coalescer"},
    {"-enable-misched=0", "machine-scheduler"},
    {"-amdgpu-opt-exec-mask-pre-ra=0", "si-optimize-exec-masking-pre-ra"},
    {"-amdgpu-spill-sgpr-to-vgpr=0", "si-lower-sgpr-spills"},
    {"-disable-postra-machine-sink", "postra-machine-sink"},
    {"-disable-copyprop", "machine-cp"},
    {"-disable-branch-fold", "branch-folder"},
    {"-enable-post-misched=0", "postmisched"},
};

// What each pseudo instruction becomes, by the start of its name. Those with no second are nothing.
constexpr std::pair<std::string_view, std::string_view> kPseudos[] = {
    {"COPY", "v_mov"},
    {"WWM_COPY", "v_mov"},
    {"EXIT_STRICT", "s_mov"},
    {"ENTER_STRICT", "s_or"},
    {"SI_IF_BREAK", "s_or"},
    {"SI_IF", "s_and"},
    {"SI_ELSE", "s_or"},
    {"SI_END_CF", "s_or"},
    {"SI_LOOP", "s_andn2"},
    {"SI_WATERFALL_LOOP", "s_cbranch"},
    {"SI_SPILL_S32_TO_VGPR", "v_writelane"},
    {"SI_RESTORE_S32_FROM_VGPR", "v_readlane"},
    {"PRED_", "PRED"},
    {"EXP_", "exp"},
    {"EG_Export", "EXPORT"},
    {"R600_Export", "EXPORT"},
    {"IMPLICIT_DEF", ""},
    {"KILL ", ""},
    {"BUNDLE", ""},
    {"WAVE_BARRIER", ""},
    {"SI_MASKED_UNREACHABLE", ""},
    {"SI_RETURN_TO_EPILOG", ""},
};

std::string FamilyOfOpcode(std::string_view rest) {
  for (const auto& [start, mnemonic] : kPseudos) {
    if (rest.starts_with(start)) return FamilyOf(mnemonic);
  }
  std::string_view opcode = rest.substr(0, rest.find(' '));
  if (opcode.starts_with("SI_SPILL_")) {
    const bool saves = opcode.ends_with("_SAVE");
    if (opcode.starts_with("SI_SPILL_S")) return saves ? "v_writelane" : "v_readlane";
    return saves ? "buffer_store" : "buffer_load";
  }
  if (opcode.starts_with("TEX_")) opcode.remove_prefix(4);
  for (const std::string_view chip : {"_eg", "_r600", "_cm"}) {
    if (opcode.ends_with(chip)) opcode.remove_suffix(chip.size());
  }
  return FamilyOf(opcode);
}

// A line is `[SLOT] [RESULTS =] [flags] OPCODE OPERANDS [:: MEMORY]`.
void AddInstruction(std::string_view line, std::vector<DumpLine>& code) {
  constexpr std::string_view kNoise[] = {"killed", "renamable", "undef", "dead", "internal"};
  std::string text;
  size_t opcode = std::string::npos;
  for (const std::string_view word : base::SplitWords(line.substr(0, line.find(" :: ")))) {
    const bool is_slot = text.empty() && std::isdigit(static_cast<unsigned char>(word[0])) != 0;
    if (word.starts_with("implicit") || word.starts_with(';')) break;
    if (is_slot || std::ranges::count(kNoise, word) != 0) continue;
    if (opcode == std::string::npos && std::isupper(static_cast<unsigned char>(word[0])) != 0)
      opcode = text.size();
    text.append(word.substr(0, word.find_first_of(":,"))).append(" ");
  }
  if (opcode == std::string::npos) return;
  std::string family = FamilyOfOpcode(std::string_view(text).substr(opcode));
  if (family == "mov" && text.starts_with("$exec")) family = kMoveToExec;
  if (!family.empty()) code.push_back({std::move(family), std::move(text)});
}

std::string_view Between(std::string_view text, std::string_view start, std::string_view end) {
  const size_t first = text.find(start);
  if (first == text.npos) return {};
  text.remove_prefix(first + start.size());
  return text.substr(0, text.rfind(end));
}

// From "DESCRIPTION (NAME)".
std::string_view NameIn(std::string_view title) {
  if (!title.ends_with(')')) return title;
  title.remove_suffix(1);
  return title.substr(title.rfind('(') + 1);
}

}  // namespace

std::span<const Experiment> AllExperiments() { return kExperiments; }

std::vector<std::vector<PassDump>> ReadDumps(std::string_view errors) {
  std::vector<std::vector<PassDump>> functions;
  std::map<std::string_view, size_t> places;
  std::string_view pass;
  std::vector<DumpLine>* code = nullptr;
  for (const std::string_view line : base::SplitLines(errors)) {
    if (line.starts_with("# *** IR Dump After ")) {
      pass = NameIn(Between(line, "After ", " ***"));
    } else if (line.starts_with("# Machine code for function ")) {
      const std::string_view name = line.substr(0, line.find(':'));
      const size_t place = places.try_emplace(name, functions.size()).first->second;
      if (place == functions.size()) functions.emplace_back();
      functions[place].push_back(
          {.pass = std::string(pass),
           .moves_blocks = pass == "block-placement" || pass == "branch-folder"});
      code = &functions[place].back().code;
    } else if (line.starts_with("# End machine code")) {
      code = nullptr;
    } else if (code != nullptr && (line.starts_with("  ") || line.find("\t  ") != line.npos)) {
      const std::string_view rest = base::Trim(line);
      if (!rest.starts_with("fi#") && !rest.starts_with("successors") &&
          !rest.starts_with("liveins"))
        AddInstruction(rest, *code);
    }
  }
  return functions;
}

std::vector<std::string> ReadOptionalPasses(std::string_view errors) {
  std::vector<std::string> passes;
  for (const std::string_view line : base::SplitLines(errors)) {
    if (line.starts_with("BISECT: running pass ("))
      passes.emplace_back(Between(line, ") ", " on "));
  }
  return passes;
}

std::string ShortNameOfPass(std::string_view description, std::string_view dumps) {
  const std::string title = "Dump Before " + std::string(description) + " (";
  const size_t start = dumps.find(title);
  if (start == dumps.npos) return std::string(description);
  dumps.remove_prefix(start + title.size());
  return std::string(dumps.substr(0, dumps.find(')')));
}

}  // namespace wavediff::backend::llvm

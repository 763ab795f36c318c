// Takes an outside compiler's code, and deletes or weakens one wait, hazard guard or switch of mode
// at a time. It has more of them than it needs, so not each one is missed, but of every kind some
// must be. Guards that no compiler was seen to need for these shaders are left out, and are tested
// in assembly: the one between v_cmpx and v_permlane, and vm_vsrc before a parameter load.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "backend/drivers.h"
#include "base/files.h"
#include "base/text.h"
#include "check/check.h"
#include "isa/gcn/decode.h"
#include "isa/gcn/encode.h"

namespace wavediff::oracle {
namespace {

using namespace isa::gcn;

// Gives the real compiler's program the first time, and after that whatever `program` has been
// made.
class EditedCompiler : public backend::Compiler {
 public:
  explicit EditedCompiler(const backend::CompilerChoice& choice)
      : real_(backend::MakeCompiler(choice)) {}

  std::string version() const override { return real_->version(); }
  shader::Freedoms FreedomsOf(const backend::CompileJob& job) const override {
    return real_->FreedomsOf(job);
  }
  std::string PrintIr(const backend::CompileJob& job) override { return real_->PrintIr(job); }
  std::vector<backend::Compiled> Compile(std::span<const backend::CompileJob> jobs,
                                         base::Watchdog& watchdog) override {
    if (!program) program = real_->Compile(jobs, watchdog).at(0).program;
    return {{.program = *program}};
  }

  std::optional<isa::Program> program;

 private:
  std::unique_ptr<backend::Compiler> real_;
};

// False if the instruction is not of its kind.
using Edit = std::function<bool(Instruction&)>;
struct Kind {
  std::string name;
  Edit edit;
  std::optional<Verdict> verdict = {};  // Else any finding will do.
  bool all_at_once = false;
};

Edit Delete(std::function<bool(const Instruction&)> is_meant) {
  return [is_meant = std::move(is_meant)](Instruction& in) {
    if (!is_meant(in)) return false;
    in = {.opcode = Opcode::s_setprio};
    return true;
  };
}
Edit Delete(Opcode opcode) {
  return Delete([opcode](const Instruction& in) { return in.opcode == opcode; });
}

Edit Raise(const isa::Chip& chip, std::string_view counter, int by) {
  return [&chip, counter, by](Instruction& in) {
    for (const isa::WaitField& field : chip.wait_fields) {
      const int count = WaitCount(field, in.immediate);
      if (field.counter != counter || field.instruction != Info(in.opcode).name ||
          count == field.most())
        continue;
      in.immediate = (in.immediate & ~WaitBits(field, field.most())) | WaitBits(field, count + by);
      return true;
    }
    return false;
  };
}

Edit DropDependency(int32_t field) {
  return [field](Instruction& in) {
    if (in.opcode != Opcode::s_waitcnt_depctr || (in.immediate & field) != 0) return false;
    in.immediate |= field & -field;
    return true;
  };
}

std::vector<Kind> KindsOf(isa::Target target, bool is_aco) {
  using enum Opcode;
  const isa::Chip& chip = *target.chip;
  const bool is_wide = target.mask_registers() == 2;
  std::vector<Kind> kinds = {
      {"entering whole quad mode", Delete([](const Instruction& in) {
         return (in.opcode == s_wqm_b32 || in.opcode == s_wqm_b64) && in.dst.Is(Sgpr::kExec);
       })},
      {"leaving whole quad mode", Delete([is_aco](const Instruction& in) {
         const bool limits = in.opcode == s_and_b32 || in.opcode == s_and_b64;
         const bool sets = in.opcode == s_mov_b32 || in.opcode == s_mov_b64;
         return (is_aco ? sets : limits) && in.dst.Is(Sgpr::kExec);
       })},
      {"the barrier", Delete(chip.has_split_barrier ? s_barrier_wait : s_barrier)},
  };
  // llc's code has both ways to get past a stale line, and either will do. On GCN, the waves of a
  // workgroup share one cache.
  const Edit use_cache = [](Instruction& in) {
    if (Info(in.opcode).action == Action::kInvalidate) in = {.opcode = s_setprio};
    if (Info(in.opcode).action != Action::kLoad) return in.opcode == s_setprio;
    return std::exchange(in.glc, false) || std::exchange(in.scope, Scope::kCu) != Scope::kCu;
  };
  if (!chip.needs_wait_states)
    kinds.push_back({"passing or invalidating the cache", use_cache, Verdict::kMissingWait, true});
  std::set<std::string_view> counters;
  for (const isa::WaitField& field : chip.wait_fields) {
    if (!counters.insert(field.counter).second) continue;
    // ACO exports last, so only tahiti's stores leave it anything to wait for.
    if (is_aco && field.counter == "expcnt" && chip.name == "gfx900") continue;
    kinds.push_back({fmt::format("{} deleted", field.counter),
                     Raise(chip, field.counter, field.most()), Verdict::kMissingWait});
    kinds.push_back({fmt::format("{} one higher", field.counter), Raise(chip, field.counter, 1),
                     Verdict::kMissingWait});
  }
  const auto hazard = [&kinds](bool applies, const char* name, Edit edit) {
    if (applies) kinds.push_back({name, std::move(edit), Verdict::kHazard});
  };
  const bool guards_sgprs = chip.has_sgpr_read_hazard || (chip.has_mask_write_hazard && is_wide);
  hazard(chip.has_transcendental_use_hazard, "va_vdst", DropDependency(kVaVdst));
  hazard(guards_sgprs, "sa_sdst", DropDependency(kSaSdst));
  hazard(guards_sgprs, "va_sdst", DropDependency(kVaSdst));
  hazard(guards_sgprs, "va_vcc", DropDependency(kVaVcc));
  hazard(chip.can_free_vgprs || chip.needs_wait_states, "s_nop", Delete(s_nop));
  if (!chip.has_parameter_loads) return kinds;
  // In wave64 on gfx11, ACO waits for the ALU after each v_interp anyway.
  hazard(!(is_aco && is_wide && chip.has_partial_forwarding_hazard), "wait_vdst",
         [](Instruction& in) { return in.wait_vdst++ < 15; });
  kinds.push_back(
      {"wait_exp", [](Instruction& in) { return in.wait_exp++ < 7; }, Verdict::kMissingWait});
  return kinds;
}

// The program with each place edited that can be, one at a time or all at once.
std::vector<isa::Program> Edited(const isa::Program& program, const Edit& edit,
                                 bool all_at_once = false) {
  std::vector<isa::Program> programs;
  for (size_t at = 0; at < program.code.size();) {
    Decoded decoded = Decode(*program.chip, std::span(program.code).subspan(at));
    if (edit(decoded.instruction)) {
      std::vector<uint32_t> words;
      Encode(*program.chip, decoded.instruction, words);
      // So that no branch moves, what is deleted leaves instructions that do nothing.
      words.resize(decoded.dwords, words[0]);
      if (!all_at_once || programs.empty()) programs.push_back(program);
      std::ranges::copy(words, &programs.back().code[at]);
    }
    at += decoded.dwords;
  }
  return programs;
}

class Guards : public testing::TestWithParam<std::tuple<const char*, const char*, int>> {
 protected:
  struct Shader {
    check::CheckRequest request;
    isa::Program program;
  };

  void SetUp() override {
    for (const std::string& path : base::FilesIn("tests/oracle/guards/shaders")) {
      check::CheckRequest request = {.text = base::ReadTextFile(path),
                                     .extras = {.second_opinion = false}};
      request.AimAt(target_);
      if (compiler_name_ == "aco" && request.text.find("pipeline: -O0") != std::string::npos)
        request.overrides.pipeline = "no-optimisation";
      const Judgement judgement = Judge(request, std::nullopt);
      ASSERT_EQ(Name(judgement.verdict), "agree") << path << ": " << judgement.detail;
      shaders_.push_back({request, compiler_.program.value()});
    }
  }

  Judgement Judge(const check::CheckRequest& request, std::optional<isa::Program> program) {
    compiler_.program = std::move(program);
    base::Watchdog no_limits;
    const check::CaseReport report = check::CheckCases({&request, 1}, compiler_, no_limits).at(0);
    if (report.refusal) throw std::runtime_error(report.refusal->cause);
    return report.results.at(0).judgement;
  }

  bool IsCaught(const Kind& kind, int& tried) {
    for (const Shader& shader : shaders_) {
      for (const isa::Program& program : Edited(shader.program, kind.edit, kind.all_at_once)) {
        ++tried;
        const Verdict verdict = Judge(shader.request, program).verdict;
        if (IsFinding(verdict) && verdict == kind.verdict.value_or(verdict)) return true;
      }
    }
    return false;
  }

  const std::string compiler_name_ = std::get<0>(GetParam());
  const isa::Target target_ = {isa::FindChip(std::get<1>(GetParam())), std::get<2>(GetParam())};
  EditedCompiler compiler_{
      {.name = compiler_name_, .path = compiler_name_ == "llvm" ? "llc-22" : ""}};
  std::vector<Shader> shaders_;
};

TEST_P(Guards, EachKindIsMissed) {
  for (const Kind& kind : KindsOf(target_, compiler_name_ == "aco")) {
    int tried = 0;
    EXPECT_TRUE(IsCaught(kind, tried)) << kind.name << ", in " << tried << " places";
  }
}

TEST_P(Guards, HintsForSpeedAreNot) {
  if (target_.chip->needs_wait_states) GTEST_SKIP() << "the chip has no hints";
  const Edit edit = Delete([](const Instruction& in) {
    return in.opcode == Opcode::s_delay_alu || in.opcode == Opcode::s_clause;
  });
  int edited = 0;
  for (const Shader& shader : shaders_) {
    for (const isa::Program& program : Edited(shader.program, edit, true)) {
      ++edited;
      EXPECT_EQ(Name(Judge(shader.request, program).verdict), "agree");
    }
  }
  EXPECT_GT(edited, 0);
}

TEST_P(Guards, AWrongValueOutranksAHazard) {
  if (!target_.chip->can_free_vgprs) GTEST_SKIP() << "the chip has no hazard";
  const Edit no_stores = Delete(Opcode::buffer_store_dwordx4);
  int judged = 0;
  for (const Shader& shader : shaders_) {
    for (const isa::Program& unguarded : Edited(shader.program, Delete(Opcode::s_nop), true)) {
      if (Judge(shader.request, unguarded).verdict != Verdict::kHazard) continue;
      for (const isa::Program& wrong : Edited(unguarded, no_stores, true)) {
        ++judged;
        EXPECT_TRUE(Name(Judge(shader.request, wrong).verdict).ends_with("-mismatch"));
      }
    }
  }
  EXPECT_GT(judged, 0);
}

std::string NameOf(const testing::TestParamInfo<Guards::ParamType>& info) {
  const auto [compiler, chip, wave_size] = info.param;
  return fmt::format("{}_{}_wave{}", compiler, chip, wave_size);
}

using testing::Values;
INSTANTIATE_TEST_SUITE_P(Rdna, Guards,
                         testing::Combine(Values("llvm", "aco"),
                                          Values("gfx1030", "gfx1100", "gfx1201"), Values(32, 64)),
                         NameOf);
INSTANTIATE_TEST_SUITE_P(Gcn, Guards,
                         testing::Combine(Values("aco"), Values("tahiti", "gfx900"), Values(64)),
                         NameOf);

}  // namespace
}  // namespace wavediff::oracle

// Runs each rule of RDNA with a sequence that breaks it, and with the nearest one that does not.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tests/oracle/amdgpu/bench.h"

namespace wavediff::oracle::amdgpu {

inline constexpr std::string_view kRdna = "ABC";

// In `text`, "{a/b}" has the wrong way first and the right way second.
struct Rule {
  std::string_view name;  // Empty if both ways are legal.
  std::string text;
  std::string_view chips = kRdna;
  std::string_view exempt_chips = {};  // Those on which even the first way is legal.
  int wave_size = 64;
};

// A kind of shader: what comes before each body, its setup, and its inputs.
struct Stand {
  std::function<std::vector<isa::Program>(char, std::span<const std::string>, int)> assemble;
  std::function<shader::Inputs(int wave_size)> inputs;
};

inline void Check(const Stand& stand, Verdict verdict, const std::vector<Rule>& rules) {
  for (const char chip : kRdna) {
    for (const int wave_size : {32, 64}) {
      std::vector<std::string> bodies;
      std::vector<std::string_view> names;
      for (const Rule& rule : rules) {
        const bool applies = rule.chips.find(chip) != std::string_view::npos;
        if (rule.wave_size != wave_size ||
            (!applies && rule.exempt_chips.find(chip) == std::string_view::npos))
          continue;
        bodies.insert(bodies.end(), {Variant(rule.text, true), Variant(rule.text, false)});
        names.insert(names.end(), {applies ? rule.name : "", ""});
      }
      const std::vector<isa::Program> programs = stand.assemble(chip, bodies, wave_size);
      const shader::Inputs inputs = stand.inputs(wave_size);
      for (size_t i = 0; i < programs.size(); ++i) {
        for (uint64_t seed = 0; seed < 4; ++seed) {
          const Alarm alarm = MakeMachine(programs[i])
                                  ->Run(inputs, {.garbage_seed = seed})
                                  .alarm.value_or(Alarm{.verdict = verdict});
          EXPECT_EQ(alarm.rule, names[i]) << ChipOf(chip).name << ": " << bodies[i] << "\n"
                                          << alarm.text;
          EXPECT_EQ(Name(alarm.verdict), Name(verdict));
          if (alarm.rule != names[i]) break;
        }
      }
    }
  }
}

}  // namespace wavediff::oracle::amdgpu

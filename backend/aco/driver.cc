// Mesa's RADV as a kind of compiler: its switches, and what a stored finding may ask of it.
#include "backend/aco/driver.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "backend/aco/find_mesa.h"
#include "backend/aco/radv_compiler.h"
#include "backend/aco/respellings.h"
#include "isa/gcn/opcodes.h"

namespace wavediff::backend::aco {
namespace {

constexpr std::string_view kThroughLlvm = "RADV_DEBUG=llvm";

// A version that lacks a switch ignores it, which is no cure. The narrower of two comes first.
constexpr Experiment kExperiments[] = {
    {.name = kExactFloats, .is_pipeline = true},
    {.name = kNoOptimisation, .is_pipeline = true},
    {.name = kThroughLlvm, .is_pipeline = true},
    {kTrueKills},
    {.name = kOutwardCubeGradients, .is_proof = true},
    {.name = kAtomicsByElement, .is_proof = true},
    {.name = kGathersByOffset, .is_proof = true},
    {.name = kCoordinatesByLane, .is_proof = true},
    {.name = kUnsignedMsb, .is_proof = true},
    {.name = kHalvesByShift, .is_proof = true},
    {.name = kOpaqueScans, .is_proof = true},
    {.name = kOpaqueBytes, .is_proof = true},
    {.name = kVolatileAfterDemotes, .is_proof = true},
    {.name = kLoadsBeforeAtomics, .is_proof = true},
    {.name = kVolatileCopies, .is_proof = true},
    {"ACO_DEBUG=nosched-vopd", "aco_scheduler_ilp"},
    {"ACO_DEBUG=nosched-ilp", "aco_scheduler_ilp"},
    {"ACO_DEBUG=noopt", "aco_optimizer"},
    {"ACO_DEBUG=novn", "aco_opt_value_numbering"},
    {"ACO_DEBUG=nosched", "aco_scheduler"},
    {"ACO_DEBUG=force-waitcnt"},
    {"ACO_DEBUG=force-waitdeps"},
};

// Others, such as RADV_DEBUG=hang, write files.
constexpr std::string_view kPortableSwitches[] = {"llvm",     "nongg",        "cswave32",
                                                  "pswave32", "gewave32",     "discardtodemote",
                                                  "splitfma", "invariantgeom"};

std::pair<std::string_view, std::string_view> NameAndValue(std::string_view setting) {
  const size_t equals = std::min(setting.find('='), setting.size());
  return {setting.substr(0, equals), setting.substr(std::min(equals + 1, setting.size()))};
}

class AcoDriver final : public Driver {
 public:
  AcoDriver()
      : Driver("aco", "radv",
               {.has_spellings = true,
                .takes_spirv = true,
                .argument_option = "--radv-env",
                .issue_tag = "radv,aco:"}) {}

  std::unique_ptr<Compiler> Start(const CompilerChoice& choice) const override {
    for (const std::string& setting : choice.arguments) {
      const auto [name, value] = NameAndValue(setting);
      if (value.empty() ||
          (name != "ACO_DEBUG" && name != "RADV_DEBUG" && name != "RADV_PERFTEST")) {
        throw base::BadInput(0, fmt::format("'{}' is not NAME=VALUE for ACO_DEBUG, RADV_DEBUG or "
                                            "RADV_PERFTEST",
                                            setting));
      }
    }
    return std::make_unique<RadvCompiler>(choice);
  }

  // RADV offers halves only where they can be packed, and emulates no float atomic.
  shader::Features FeaturesOn(const isa::Chip& chip) const override {
    using enum isa::gcn::Opcode;
    return {.float_adds = HasOpcode(chip, buffer_atomic_add_f32),
            .float_extremes = HasOpcode(chip, buffer_atomic_fmin),
            .halves = chip.has_op_sel};
  }

  bool CanHave(Fault /*fault*/) const override { return false; }

  CompilerChoice AsFound(CompilerChoice given, std::string_view version,
                         const std::vector<std::string>& stored) const override {
    if (given.path.empty()) given.path = CachedMesa(version);
    for (const std::string& setting : stored) {
      if (std::ranges::count(given.arguments, setting) != 0) continue;
      if (!IsPortable(setting)) {
        throw base::BadInput(0, fmt::format("'{}' is not a switch that a file may give to RADV; if "
                                            "you trust it, pass it with --radv-env",
                                            setting));
      }
      given.arguments.push_back(setting);
    }
    return given;
  }

  bool IsPortable(std::string_view argument) const override {
    auto [name, value] = NameAndValue(argument);
    if (name == "ACO_DEBUG") return true;
    if (name != "RADV_DEBUG" && name != "RADV_PERFTEST") return false;
    for (size_t comma = 0; comma != value.npos; value.remove_prefix(comma + 1)) {
      comma = value.find(',');
      if (std::ranges::count(kPortableSwitches, value.substr(0, comma)) == 0) return false;
    }
    return true;
  }

  std::span<const Experiment> Experiments() const override { return kExperiments; }
  Duties DutiesOn(const isa::Chip& /*chip*/) const override {
    return {"aco_insert_exec_mask", "aco_insert_waitcnt", "aco_insert_NOPs", ""};
  }
  BackEndSwap swap() const override { return {kThroughLlvm, "NIR or RADV", "ACO"}; }
};

}  // namespace

const Driver& TheDriver() {
  static const AcoDriver driver;
  return driver;
}

}  // namespace wavediff::backend::aco

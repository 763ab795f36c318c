// Puts the parts of a draft together, and works out what the script should expect.
#include <fmt/format.h>

#include "base/errors.h"
#include "check/inputs.h"
#include "conform/export/draft.h"
#include "conform/export/flatten_cubes.h"
#include "conform/runner.h"

namespace wavediff::conform {
namespace {

// `text` is that of the case, or made from it.
shader::Module VulkanModule(const Subject& subject, std::string_view text) {
  const shader::Stage stage = subject.header.stage;
  try {
    return shader::Load({shader::Language::kVulkanGlsl, std::string(text), stage});
  } catch (const base::BadInput&) {
    shader::Load({.bytes = subject.text, .stage = stage});  // Throws if it is no GLSL at all.
    throw base::Unsupported("Amber takes only Vulkan GLSL, and has no cube textures");
  }
}

void RequirePlainResources(const shader::Module& module) {
  for (const shader::Resource& resource : module.interface().resources) {
    if (resource.kind == shader::ResourceKind::kAddressed ||
        resource.kind > shader::ResourceKind::kSampler ||
        module.type(resource.type).shape > shader::TextureShape::kCube)
      throw base::Unsupported(
          fmt::format("'{}' is neither a plain buffer nor a 2D texture", resource.name));
  }
}

void RequirePass(const Outcome& outcome) {
  if (outcome.result == Result::kPass) return;
  throw base::Unsupported("the script would not pass on the reference: " + outcome.message);
}

}  // namespace

Written WriteScript(const Subject& subject, base::Watchdog& watchdog) {
  const auto& [case_text, header, set, wave_size, freedoms] = subject;
  watchdog.Enter(base::Phase::kFrontend);
  if (header.language != shader::Language::kGlsl || !header.specializations.empty())
    throw base::Unsupported("only plain GLSL can be exported, with no specialisation");
  const std::string flattened = FlattenCubes(case_text);
  const shader::Module module = VulkanModule(subject, flattened);
  RequirePlainResources(module);
  const std::string text = shader::WithoutHeader(flattened);
  if (text.find("END") != std::string::npos)
    throw base::Unsupported("Amber would end the shader at the letters END in it");
  watchdog.Enter(base::Phase::kReference);
  const oracle::Reference reference(module);
  const shader::Inputs inputs = check::RunReference(module, reference, header, set,
                                                    shader::kMaxWaveSize, {.record_events = false})
                                    .inputs;
  const bool is_compute = header.stage == shader::Stage::kCompute;

  Draft draft;
  if (flattened != case_text)
    draft.Note("Amber has no cube textures, so 2D ones stand in for them");
  AddLaunch(module, text, inputs, draft);
  AddResources(module, inputs.resources, reference.Run(inputs, {.record_events = false}), draft);
  AddRequirements(module, text, wave_size, draft);
  std::string script = fmt::format("{}{}PIPELINE {} main\n{}END\n\n{}{}\n", draft.requirements,
                                   draft.declarations, is_compute ? "compute" : "graphics",
                                   draft.pipeline, draft.preparation, draft.command);

  // The case's shader is the last of its stage to run, and runs once.
  shader::Inputs drawn;
  const auto keep = [&](shader::Stage stage, const shader::Inputs& given) {
    if (stage == header.stage) drawn = given;
  };
  // As yet it has no probe of its own, and a script without one is skipped.
  constexpr std::string_view kProbe =
      "BUFFER zero DATA_TYPE uint32 DATA 0 END\nEXPECT zero IDX 0 EQ 0\n";
  RequirePass(RunScript({.bytes = fmt::format("#!amber\n{}{}", script, kProbe),
                         .target = {.wave_size = wave_size, .observe = keep}},
                        watchdog));
  const oracle::Expectation expected =
      reference.Run(drawn, {.record_events = false, .freedoms = freedoms});
  if (!expected.inconclusive.empty()) throw base::Unsupported(expected.inconclusive);
  if (expected.may_misbehave) {
    draft.Note("the shader does something undefined, after which a GPU may fault: " +
               expected.first_undefined);
  } else if (!expected.first_undefined.empty()) {
    draft.Note("the script assumes that this spoils only the values that depend on it: " +
               expected.first_undefined);
  }
  const std::string expectations = Expectations(draft, module, inputs, drawn, expected);
  if (expectations.empty()) draft.Note("the shader leaves nothing that a script could check");
  script += expectations;
  if (!expectations.empty())
    RequirePass(
        RunScript({.bytes = "#!amber\n" + script, .target = {.wave_size = wave_size}}, watchdog));
  return {std::move(script), std::move(draft.notes), !expectations.empty()};
}

}  // namespace wavediff::conform

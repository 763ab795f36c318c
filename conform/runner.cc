#include "conform/runner.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "conform/bound_stage.h"
#include "conform/draw_call.h"
#include "conform/png.h"
#include "conform/probes.h"
#include "conform/script/limits.h"
#include "conform/script/parse.h"
#include "conform/script/reader.h"

namespace wavediff::conform {
namespace {

using shader::Stage;

bool ChecksAnything(const Action& action, const Memory& memory) {
  if (const auto* probe = std::get_if<ProbePixels>(&action))
    return probe->width > 0 && probe->height > 0;
  if (const auto* probe = std::get_if<ProbeValues>(&action)) return !probe->expected.codes.empty();
  const auto* compare = std::get_if<CompareBuffers>(&action);
  return compare != nullptr && compare->actual != compare->expected &&
         !memory[compare->actual].bytes.empty();
}

template <typename... Kinds>
bool IsOneOf(const Command& command) {
  return (std::holds_alternative<Kinds>(command.action) || ...);
}

// A script that neither runs nor probes anything asks only that its shaders compile.
void RequireProbe(const Script& script) {
  const auto& commands = script.commands;
  const auto run = std::ranges::find_if(commands, IsOneOf<Draw, Dispatch>);
  const bool runs = run != commands.end();
  const auto checks = [&](const Command& c) { return ChecksAnything(c.action, script.buffers); };
  if (std::any_of(runs ? run : commands.begin(), commands.end(), checks)) return;
  const auto probe =
      std::ranges::find_if(commands, IsOneOf<ProbePixels, ProbeValues, CompareBuffers>);
  if (probe != commands.end()) {
    throw base::Unsupported(
        checks(*probe) ? "nothing was checked: no probe of any value follows a draw or dispatch"
                       : "nothing was checked: the probe covers no pixel or value",
        probe->line);
  }
  if (runs) throw base::Unsupported("nothing was checked: the script has no probe", run->line);
  if (script.shaders.empty())
    throw base::Unsupported("nothing was checked: the script compiles no shader and has no probe");
}

class Runner {
 public:
  void Run(const ScriptRun& run, base::Watchdog& watchdog) {
    watchdog.Enter(base::Phase::kIdle);
    script_ = ParseScript(run.bytes, run.path);
    if (static_cast<uint32_t>(run.target.wave_size) < script_.least_wave_size)
      throw base::Unsupported(
          fmt::format("subgroups of {} lanes or more", script_.least_wave_size));
    executables_ = Executable::BuildAll(script_, run.target, watchdog);
    // One clock for every command, so that it bounds the whole script.
    gpu_ = run.target.gpu;
    watchdog.Enter(gpu_ != nullptr              ? base::Phase::kDevice
                   : run.target.chip == nullptr ? base::Phase::kReference
                                                : base::Phase::kMachine);
    if (script_.opengl) InitializeUniforms();
    for (const Command& command : script_.commands) {
      line_ = command.line;
      std::visit([this](const auto& action) { Do(action); }, command.action);
    }
    line_ = 0;
    RequireProbe(script_);
  }

  // For an exception from Run, which may have no line of its own.
  template <typename Error>
  Outcome Stopped(Result result, const Error& error) const {
    return {.result = result,
            .line = error.line() != 0 ? error.line() : line_,
            .message = error.what()};
  }

  // Validation costs most of what glslang does, so only a failure pays for it.
  std::optional<std::string> InvalidSpirv() const {
    for (const auto& executable : executables_) {
      if (auto complaint = shader::ValidateSpirv(executable->module().words())) return complaint;
    }
    return std::nullopt;
  }

  // What the device was not asked to do, as Vulkan lacks it.
  const std::string& left_out() const { return left_out_; }

  // Of the image that was last probed or drawn to.
  std::string Picture() {
    return pictured_ ? EncodePng(SurfaceOf(memory_, *pictured_), script_.opengl) : std::string();
  }

 private:
  void InitializeUniforms() {
    uniforms_.reserve(executables_.size());
    for (const auto& executable : executables_)
      uniforms_.emplace_back(executable->module(), executable->legacy());
    for (const auto& executable : executables_) {
      for (const shader::UniformInitializer& initializer : executable->legacy().initializers) {
        Do(SetUniform{.name = initializer.name, .words = initializer.words, .optional = true});
      }
    }
  }

  BoundStage Bind(const Pipeline& pipeline, Stage stage) {
    const ShaderId id = *pipeline.shader(stage);
    return {*executables_[id], script_.opengl ? &uniforms_[id] : nullptr, pipeline, memory_};
  }

  void Do(const Write& write) {
    Buffer& buffer = memory_[write.buffer];
    if (write.offset + write.values.Extent() > buffer.bytes.size()) {
      throw base::BadInput(0, fmt::format("the data is outside the {} bytes of {}",
                                          buffer.bytes.size(), buffer.name));
    }
    Store(write.values, std::span(buffer.bytes).subspan(write.offset));
  }

  void Do(const SetUniform& uniform) {
    bool found = false;
    for (Uniforms& stage : uniforms_) found |= stage.Set(uniform);
    if (!found && !uniform.optional)
      throw base::BadInput(0, "no shader has a uniform named " + Quoted(uniform.name));
  }

  void Do(const Clear& clear) {
    raster::Fill(SurfaceOf(memory_, clear.target), clear.value, clear.components);
  }

  void Do(const Copy& copy) {
    const std::vector<uint8_t>& from = memory_[copy.from].bytes;
    std::vector<uint8_t>& to = memory_[copy.to].bytes;
    if (copy.from != copy.to)
      std::copy_n(from.begin(), std::min(from.size(), to.size()), to.begin());
  }

  void Do(const Draw& draw) {
    const Pipeline& pipeline = script_.pipelines[draw.pipeline];
    const std::optional<ShaderId> fragment_id = pipeline.shader(Stage::kFragment);
    const Executable* fragment = fragment_id ? executables_[*fragment_id].get() : nullptr;
    const raster::DrawCall call =
        MakeDrawCall(draw, pipeline, *executables_[*pipeline.shader(Stage::kVertex)], fragment,
                     script_.opengl, memory_);
    pictured_ = pipeline.colors[0];
    BoundStage vertex_stage = Bind(pipeline, Stage::kVertex);
    std::optional<BoundStage> fragment_stage;
    if (fragment != nullptr) fragment_stage.emplace(Bind(pipeline, Stage::kFragment));
    const raster::Framebuffer framebuffer = MakeFramebuffer(pipeline, fragment, memory_);
    if (gpu_ == nullptr)
      return raster::Draw(call, vertex_stage, fragment_stage ? &*fragment_stage : nullptr,
                          framebuffer);
    const auto shader = fragment_stage ? fragment_stage->ForDevice() : device::BoundShader();
    const std::string left_out =
        gpu_->Draw(call, vertex_stage.ForDevice(), fragment_stage ? &shader : nullptr, framebuffer);
    if (!left_out.empty()) left_out_ = left_out;
  }

  void Do(const Dispatch& dispatch) {
    const Pipeline& pipeline = script_.pipelines[dispatch.pipeline];
    const Executable& compute = *executables_[*pipeline.shader(Stage::kCompute)];
    const auto [x, y, z] = compute.module().interface().workgroup_size;
    const int size = compute.WaveSize(pipeline.wave_sizes[static_cast<int>(Stage::kCompute)]);
    uint64_t waves = (uint64_t{x} * y * z + size - 1) / size;
    for (const uint32_t count : dispatch.workgroups) waves *= count;
    if (waves > kMaxDispatchWaves) {
      throw base::BadInput(0, fmt::format("a dispatch of {} waves is past the limit of {}", waves,
                                          kMaxDispatchWaves));
    }
    if (waves == 0) return;
    BoundStage stage = Bind(pipeline, Stage::kCompute);
    if (gpu_ != nullptr) return gpu_->Dispatch(stage.ForDevice(), dispatch.workgroups);
    stage.inputs().workgroups = dispatch.workgroups;
    stage.Run();
  }

  void Do(const ProbePixels& probe) {
    pictured_ = probe.target;
    Check(probe, memory_);
  }

  void Do(const ProbeValues& probe) { Check(probe, memory_); }

  void Do(const CompareBuffers& compare) {
    if (memory_[compare.actual].image) pictured_ = {compare.actual};
    Check(compare, memory_);
  }

  Script script_;
  Memory& memory_ = script_.buffers;
  std::vector<std::unique_ptr<Executable>> executables_;
  std::vector<Uniforms> uniforms_;  // For OpenGL, one for each shader.
  std::optional<Attachment> pictured_;
  uint32_t line_ = 0;
  device::Gpu* gpu_ = nullptr;
  std::string left_out_;
};

}  // namespace

Outcome RunScript(const ScriptRun& run, base::Watchdog& watchdog) {
  Runner runner;
  try {
    runner.Run(run, watchdog);
    return {};
  } catch (const base::BadInput& error) {
    return runner.Stopped(Result::kError, error);
  } catch (const base::Unsupported& lack) {
    return runner.Stopped(Result::kSkip, lack);
  } catch (const backend::vulkan::Error& error) {
    return runner.Stopped(Result::kFail, Failure(error.what()));
  } catch (const Failure& failure) {
    if (!runner.left_out().empty()) {
      return runner.Stopped(Result::kSkip,
                            base::Unsupported(fmt::format("{}, in Vulkan; without it, {}",
                                                          runner.left_out(), failure.what())));
    }
    if (const std::optional<std::string> complaint = runner.InvalidSpirv()) {
      return {.result = Result::kSkip,
              .message = "glslang made invalid SPIR-V of a shader: " + *complaint};
    }
    Outcome outcome = runner.Stopped(Result::kFail, failure);
    if (run.wants_png) outcome.png = runner.Picture();
    return outcome;
  }
}

}  // namespace wavediff::conform

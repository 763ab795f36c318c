#include "cli/kernel_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "cli/common.h"

namespace wavediff::cli {
namespace {

constexpr size_t kMostKernelBytes = 32 << 20;

bool HasEnding(std::string_view path, std::initializer_list<std::string_view> endings) {
  const std::string name = base::Lowered(path);
  return std::ranges::any_of(endings,
                             [&](std::string_view ending) { return name.ends_with(ending); });
}

// With the words of a file in place of its name.
std::string ArgumentOf(const std::string& given) {
  if (!given.starts_with("buffer:file:")) return given;
  std::vector<uint32_t> words;
  for (const shader::StoredWord word : WordsOf("--arg", given.substr(check::kBufferPrefix.size())))
    words.push_back(word.bits);
  return std::string(check::kBufferPrefix) + check::WordListOf(words);
}

void RefuseShaderOptions(const Arguments& a) {
  const std::pair<bool, std::string_view> options[] = {
      {!a.compiler.empty() && a.compiler != "llvm", "--compiler"},
      {!a.radv.empty() || !a.radv_env.empty(), "RADV"},
      {!a.fault.empty(), "--fault"},
      {a.parts.has_value(), "--parts"},
      {a.register_limit.has_value(), "--register-limit"},
      {!a.buffers.empty(), "--buffer"},
      {!a.specializations.empty(), "--spec"},
      {!a.code.empty(), "--code"},
      {a.stats, "--stats"},
      {a.trace, "--trace"}};
  for (const auto& [is_given, name] : options) {
    if (is_given)
      throw base::BadInput(
          0, fmt::format("it is a kernel, which LLVM compiles as it is; {} is for shaders", name));
  }
}

}  // namespace

bool IsKernelIr(std::string_view path) { return HasEnding(path, {".ll", ".bc"}); }
bool IsKernel(std::string_view path) {
  return IsKernelIr(path) || HasEnding(path, {".s", ".o", ".hsaco", ".co"});
}

void RefuseKernelOptions(const Arguments& arguments) {
  if (!arguments.kernel_arguments.empty() || !arguments.workgroup_size.empty())
    throw base::BadInput(0, "--arg and --workgroup-size are for kernels; a shader takes --buffer");
}

KernelFile::KernelFile(const std::string& path, const Arguments& arguments)
    : arguments_(arguments) {
  RefuseShaderOptions(arguments);
  choice_ = {.name = "llvm",
             .path = arguments.llc,
             .optimiser_path = arguments.opt,
             .arguments = arguments.llc_args,
             .base_path = arguments.base};
  form_ = IsKernelIr(path) ? Form::kIr : HasEnding(path, {".s"}) ? Form::kAssembly : Form::kObject;
  bytes_ = HasEnding(path, {".ll", ".s"}) ? base::ReadTextFile(path, kMostKernelBytes)
                                          : base::ReadBinaryFile(path, kMostKernelBytes);
  if (HasEnding(path, {".bc"})) bytes_ = Compiler().BitcodeAsText(bytes_);
  if (form_ == Form::kIr) {
    launch_ = check::ReadKernelHeader(bytes_);
    bytes_ = check::WithoutKernelHeader(bytes_);
  }
  launch_.seed = arguments.seed.value_or(0);
  if (!arguments.entry.empty()) launch_.entry = arguments.entry;
  if (!arguments.workgroups.empty())
    launch_.workgroups = SizeOf("--workgroups", arguments.workgroups, check::kMostKernelWorkgroups);
  if (!arguments.workgroup_size.empty())
    launch_.workgroup_size =
        SizeOf("--workgroup-size", arguments.workgroup_size, check::kMostWorkgroupSize);
  if (!arguments.kernel_arguments.empty()) launch_.arguments.clear();
  for (const std::string& given : arguments.kernel_arguments)
    launch_.arguments.push_back(ArgumentOf(given));
}

backend::KernelCompiler& KernelFile::Compiler() {
  if (compiler_ == nullptr) compiler_ = driver().StartForKernels(choice_);
  return *compiler_;
}

std::vector<isa::Target> KernelFile::Targets(std::string_view usual) {
  std::string named = launch_.chip;
  if (named.empty())
    named =
        form_ == Form::kObject ? backend::hsa::ChipOf(bytes_).name : Compiler().ChipNamedIn(bytes_);
  const isa::Chip* own = isa::FindChip(named);
  std::string names = fmt::to_string(fmt::join(arguments_.chips, ","));
  if (!named.empty() && own == nullptr && (names.empty() || form_ != Form::kIr))
    throw base::Unsupported(fmt::format("the chip {}, which the file names", named));
  const int wave_size =
      arguments_.wave != 0 || !names.empty() ? arguments_.wave : launch_.wave_size;
  if (names.empty()) names = own != nullptr ? named : usual;
  check::Chips chips = check::ChipsNamed(base::Lowered(names) == "all" ? "all,cdna" : names);
  std::erase_if(chips, [](const isa::Chip* chip) { return chip->family != isa::Family::kGcn; });
  if (chips.empty()) throw base::BadInput(0, "kernels do not run on R600");
  if (form_ != Form::kIr) {
    if (chips.size() > 1 || (own != nullptr && chips[0]->elf_machine != own->elf_machine))
      throw base::BadInput(
          0, fmt::format("it is machine code for {}", own != nullptr ? own->name : "one chip"));
    return {{chips[0]}};
  }
  const check::CheckRequest request = {
      .chips = check::Selection{.chips = chips, .wave_size = wave_size}.ChipsToRun(),
      .wave_size = wave_size};
  return request.Targets();
}

std::optional<backend::hsa::Kernel> KernelFile::Load(check::ChipResult& result) {
  std::string object =
      form_ == Form::kAssembly ? Compiler().Assemble(bytes_, result.target()) : bytes_;
  if (form_ == Form::kIr) {
    const backend::KernelJob job = {bytes_, result.target(), ""};
    result.compiler = choice_.name;
    result.version = Compiler().version();
    result.pipeline = Compiler().PipelineOf(job);
    backend::CompiledKernel compiled = Compiler().Compile(job);
    if (compiled.status != backend::Status::kCompiled) {
      result.judgement = {.verdict = check::VerdictOf({.status = compiled.status}),
                          .detail = compiled.message};
      return std::nullopt;
    }
    object = std::move(compiled.object);
  }
  backend::hsa::Kernel kernel = backend::hsa::LoadKernel(object, launch_.entry);
  result.wave_size = kernel.program.wave_size;
  if (arguments_.wave != 0 && arguments_.wave != result.wave_size)
    throw base::BadInput(0, fmt::format("it is code for waves of {} lanes", result.wave_size));
  return kernel;
}

check::KernelResult KernelFile::Check(isa::Target target) {
  if (form_ != Form::kIr)
    throw base::BadInput(
        0,
        "machine code has no pipelines to compare; 'wavediff run' applies the chip's rules to it");
  if (base_ == nullptr && !choice_.base_path.empty())
    base_ = driver().StartForKernels(choice_.Base());
  check::KernelResult found =
      CheckKernel(bytes_, launch_, target, Compiler(), base_.get(), !arguments_.pipelines.empty());
  found.result.compiler = choice_.name;
  return found;
}

check::KernelResult KernelFile::FirstFinding() {
  for (const isa::Target target : Targets("all")) {
    check::KernelResult found = Check(target);
    if (found.result.Fails()) return found;
  }
  throw base::BadInput(0, "it gives no finding with these options");
}

}  // namespace wavediff::cli

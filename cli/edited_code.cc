#include "cli/edited_code.h"

#include <filesystem>

#include "backend/llvm/assembler.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/common.h"

namespace wavediff::cli {
namespace {

constexpr size_t kMostBytes = 16 << 20;

std::string EndingOf(const std::string& path) {
  return base::Lowered(std::filesystem::path(path).extension().string());
}

std::string ReadObject(const std::string& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw base::BadInput(0, "cannot read it: " + error.message());
  if (size > kMostBytes) throw base::BadInput(0, "it is larger than 16 MiB");
  return base::ReadBytes(path).value_or("");
}

}  // namespace

void SelectForCode(const std::string& path, check::Selection& selection) {
  if (EndingOf(path) != ".ll") return;
  RequireCompiler("llvm", "--code with LLVM IR", selection);
  InFile(path, [&] {
    constexpr std::string_view kChip = "-mcpu=";
    constexpr std::string_view kWave = "-mattr=+wavefrontsize";
    const std::string text = base::ReadTextFile(path, kMostBytes);
    for (const std::string_view word : base::SplitWords(base::SplitLines(text).at(0))) {
      if (word.starts_with(kChip) && !selection.chips)
        selection.chips = check::ChipsNamed(word.substr(kChip.size()));
      if (word.starts_with(kWave) && selection.wave_size == 0)
        selection.wave_size = word.ends_with("32") ? 32 : 64;
    }
  });
}

void UseCode(const std::string& path, check::Task& task) {
  InFile(path, [&] {
    if (task.request.chips.size() != 1)
      throw base::BadInput(0, "it is for one chip; name that with --chip");
    // As `compile` does, it takes the chip's usual wave size unless it is told another.
    const isa::Target target = task.request.Targets().front();
    task.request.AimAt(target);
    backend::Tweaks& tweaks = task.request.tweaks;
    const std::string ending = EndingOf(path);
    tweaks.edited_form = ending == ".ll" ? backend::EditedForm::kIr : backend::EditedForm::kObject;
    if (ending == ".ll") {
      tweaks.edited = base::ReadTextFile(path, kMostBytes);
    } else if (ending == ".s") {
      tweaks.edited =
          backend::llvm::Assemble(base::ReadTextFile(path, kMostBytes), target,
                                  task.compiler.name == "llvm" ? task.compiler.path : "");
    } else if (ending == ".o") {
      tweaks.edited = ReadObject(path);
    } else {
      throw base::BadInput(0, "--code takes a .ll, .s or .o file");
    }
  });
}

}  // namespace wavediff::cli

#include "tests/isa/gcn/llvm_assembler.h"

#include <elf.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "isa/gcn/disassemble.h"

namespace wavediff::isa::gcn {
namespace {

class MemoryFile {
 public:
  explicit MemoryFile(const std::string& contents = "") : fd_(memfd_create("llvm-mc", 0)) {
    if (pwrite(fd_, contents.data(), contents.size(), 0) != std::ssize(contents)) {
      throw std::runtime_error("cannot write a file for llvm-mc");
    }
  }
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile() { close(fd_); }

  int fd() const { return fd_; }
  std::string Read() const {
    std::string contents(lseek(fd_, 0, SEEK_END), '\0');
    contents.resize(std::max<ssize_t>(0, pread(fd_, contents.data(), contents.size(), 0)));
    return contents;
  }

 private:
  int fd_;
};

std::string AssembleToObject(Target target, const std::string& source) {
  const Chip& chip = *target.chip;
  const std::array<MemoryFile, 3> streams = {MemoryFile(source), MemoryFile(), MemoryFile()};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i].fd(), i);
  const std::string cpu = fmt::format("-mcpu={}", chip.name);
  const std::string features = fmt::format("-mattr=+wavefrontsize{}{}", target.wave_size,
                                           chip.has_true16 ? ",+real-true16" : "");
  const char* arguments[] = {chip.has_true16 || chip.name == "gfx950" ? "llvm-mc-22" : "llvm-mc-19",
                             "-triple=amdgcn",
                             "-filetype=obj",
                             cpu.c_str(),
                             features.c_str(),
                             nullptr};
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, const_cast<char**>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error(fmt::format("cannot start {}", arguments[0]));
  int status = 0;
  waitpid(child, &status, 0);
  if (status != 0) throw std::runtime_error(streams[2].Read().substr(0, 6000));
  return streams[1].Read();
}

std::vector<uint32_t> TextSection(const std::string& object) {
  Elf64_Ehdr header;
  std::memcpy(&header, object.data(), sizeof header);
  for (int i = 0; i < header.e_shnum; ++i) {
    Elf64_Shdr section;
    std::memcpy(&section, object.data() + header.e_shoff + i * sizeof section, sizeof section);
    if ((section.sh_flags & SHF_EXECINSTR) == 0) continue;
    std::vector<uint32_t> words(section.sh_size / 4);
    std::memcpy(words.data(), object.data() + section.sh_offset, words.size() * 4);
    return words;
  }
  return {};
}

std::string SourceOf(const Program& program, size_t index) {
  std::string source;
  for (AssemblyLine& line : Disassemble(program)) {
    if (const size_t label = line.text.find(".L"); label != std::string::npos) {
      line.text.insert(label + 2, fmt::format("{}_", index));
    }
    source += line.text + "\n";
  }
  return source;
}

std::string DescribeDifference(const Program& program, const std::vector<uint32_t>& theirs) {
  const auto [ours_at, theirs_at] = std::ranges::mismatch(program.code, theirs);
  if (ours_at == program.code.end() || theirs_at == theirs.end()) return "the sizes differ";
  const uint32_t address = (ours_at - program.code.begin()) * 4;
  std::string text;
  for (const AssemblyLine& line : Disassemble(program)) {
    if (Bytes(line.address) <= address) text = line.text;
  }
  return fmt::format("`{}` has {:#010x} at {:#06x}, but llvm-mc gives {:#010x}", text, *ours_at,
                     address, *theirs_at);
}

}  // namespace

std::vector<std::vector<uint32_t>> AssembleWithLlvm(Target target,
                                                    std::span<const std::string> texts) {
  if (texts.empty()) return {};
  // Each text is preceded by its size.
  std::string source;
  for (size_t i = 0; i < texts.size(); ++i) {
    source +=
        fmt::format(".long .Lend{0} - .Lbegin{0}\n.Lbegin{0}:\n{1}\n.Lend{0}:\n", i, texts[i]);
  }
  const std::vector<uint32_t> words = TextSection(AssembleToObject(target, source));
  std::vector<std::vector<uint32_t>> codes(texts.size());
  auto next = words.begin();
  for (std::vector<uint32_t>& code : codes) {
    code.assign(next + 1, next + 1 + *next / 4);
    next += 1 + std::ssize(code);
  }
  return codes;
}

std::string RoundTripThroughLlvm(std::span<const Program> programs) {
  if (programs.empty()) return "";
  std::vector<std::string> texts(programs.size());
  for (size_t i = 0; i < programs.size(); ++i) texts[i] = SourceOf(programs[i], i);
  std::string report;
  try {
    const auto codes = AssembleWithLlvm(programs[0].target(), texts);
    for (size_t i = 0; i < programs.size() && report.size() < 4000; ++i) {
      if (codes[i] == programs[i].code) continue;
      report += fmt::format("program {}: {}\n", i, DescribeDifference(programs[i], codes[i]));
    }
  } catch (const std::runtime_error& error) {
    report = error.what();
  }
  return report;
}

}  // namespace wavediff::isa::gcn

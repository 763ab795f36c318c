#include "backend/elf/elf_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/errors.h"

namespace wavediff::backend::elf {

std::vector<uint32_t> WordsOf(std::span<const uint8_t> bytes) {
  std::vector<uint32_t> words(bytes.size() / 4);
  if (!words.empty()) memcpy(words.data(), bytes.data(), words.size() * 4);
  return words;
}

ElfFile::ElfFile(std::string_view bytes, std::string_view subject)
    : bytes_(bytes), subject_(subject), elf_(nullptr, elf_end) {
  elf_version(EV_CURRENT);
  elf_.reset(elf_memory(bytes_.data(), bytes_.size()));
  Require(elf_ != nullptr && gelf_getehdr(get(), &header_) != nullptr, "is not an ELF object");
  Require(header_.e_machine == EM_AMDGPU && header_.e_ident[EI_DATA] == ELFDATA2LSB,
          "is an object for some other machine than AMDGPU");
  const uint64_t table_size = uint64_t{header_.e_shnum} * header_.e_shentsize;
  Require(header_.e_shnum != 0 && header_.e_shoff <= bytes.size() &&
              table_size <= bytes.size() - header_.e_shoff,
          "is truncated");
  for (Elf_Scn* each = nullptr; (each = elf_nextscn(get(), each)) != nullptr;) {
    Section& section = sections_.emplace_back(Section{.index = elf_ndxscn(each)});
    Require(gelf_getshdr(each, &section.header) != nullptr, "has a damaged section header");
    const char* name = elf_strptr(get(), header_.e_shstrndx, section.header.sh_name);
    section.name = name != nullptr ? name : "";
    section.data = elf_getdata(each, nullptr);
    Require(section.data != nullptr, "has a damaged or truncated section");
  }
}

void ElfFile::Require(bool holds, std::string_view fault) const {
  if (!holds) throw base::BadInput(0, fmt::format("{} {}", subject_, fault));
}

std::optional<Section> ElfFile::Find(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  return found == sections_.end() ? std::nullopt : std::optional(*found);
}

std::string ElfFile::NameOf(const Section& symbols, const GElf_Sym& symbol) const {
  const char* name = elf_strptr(get(), symbols.header.sh_link, symbol.st_name);
  Require(name != nullptr, "has a damaged symbol");
  return name;
}

}  // namespace wavediff::backend::elf

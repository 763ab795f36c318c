// The sections and symbols of an ELF object for AMDGPU.
#pragma once

#include <gelf.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::backend::elf {

struct Section {
  size_t index = 0;
  std::string_view name;
  GElf_Shdr header = {};
  Elf_Data* data = nullptr;

  std::span<const uint8_t> bytes() const {
    return {static_cast<const uint8_t*>(data->d_buf), data->d_buf == nullptr ? 0 : data->d_size};
  }
};

std::vector<uint32_t> WordsOf(std::span<const uint8_t> bytes);

// Its members throw base::BadInput for anything but a whole object.
class ElfFile {
 public:
  // `subject` begins each complaint, as in "the compiler's output".
  ElfFile(std::string_view bytes, std::string_view subject);

  void Require(bool holds, std::string_view fault) const;

  Elf* get() const { return elf_.get(); }
  const GElf_Ehdr& header() const { return header_; }
  uint32_t machine() const { return header_.e_flags & 0xff; }
  // Section n is at n - 1.
  const std::vector<Section>& sections() const { return sections_; }
  std::optional<Section> Find(std::string_view name) const;
  std::string NameOf(const Section& symbols, const GElf_Sym& symbol) const;

 private:
  std::string bytes_;  // libelf wants them writable.
  std::string_view subject_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  GElf_Ehdr header_ = {};
  std::vector<Section> sections_;
};

}  // namespace wavediff::backend::elf

#include "backend/elf/object_file.h"

#include <elfutils/libdw.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>

#include "backend/elf/elf_file.h"

namespace wavediff::backend::elf {
namespace {

class ObjectReader : public ElfFile {
 public:
  explicit ObjectReader(std::string_view bytes) : ElfFile(bytes, "the compiler's output") {}

  bool HasFunctions() const { return Find(".AMDGPU.config").has_value(); }

  std::vector<uint32_t> Code() const {
    const std::optional<Section> text = Find(".text");
    Require(text && !text->bytes().empty(), "has no code");
    return WordsOf(text->bytes());
  }

  std::vector<ObjectFunction> Read() {
    const std::optional<Section> text = Find(".text");
    const std::optional<Section> config = Find(".AMDGPU.config");
    symbols_ = Find(".symtab");
    Require(text && symbols_, "has no code");
    Require(config.has_value(), "has no .AMDGPU.config section; is the triple overridden?");
    ReadFunctions(*text);
    ReadConfig(WordsOf(config->bytes()));
    for (const char* name : {".rel.text", ".rela.text"}) {
      if (const std::optional<Section> relocations = Find(name)) ReadRelocations(*relocations);
    }
    if (Find(".debug_line")) ReadLines();
    return std::move(functions_);
  }

 private:
  void ReadFunctions(const Section& text) {
    std::vector<GElf_Sym> found;
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(symbols_->data, i, &symbol) != nullptr; ++i) {
      if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx == text.index) {
        found.push_back(symbol);
      }
    }
    std::ranges::sort(found, {},
                      [](const GElf_Sym& each) { return std::pair(each.st_value, each.st_size); });
    const std::span<const uint8_t> code = text.bytes();
    uint64_t end = 0;
    for (const GElf_Sym& function : found) {
      Require(function.st_value >= end && function.st_value <= code.size() &&
                  function.st_size <= code.size() - function.st_value,
              "has a function outside its code");
      end = function.st_value + function.st_size;
      starts_.push_back(function.st_value);
      functions_.push_back({.name = NameOf(*symbols_, function),
                            .code = WordsOf(code.subspan(function.st_value, function.st_size))});
    }
  }

  // Nothing marks where a function's registers end, but each begins with a resource register, and
  // on R600 each has the same number of them.
  void ReadConfig(const std::vector<uint32_t>& words) {
    static constexpr std::array<uint32_t, 4> kFirstOnGcn = {0xb028, 0xb128, 0xb228, 0xb848};
    const bool is_r600 = gelf_getclass(get()) == ELFCLASS32;
    size_t count = 0;
    for (size_t i = 0; i + 1 < words.size(); i += 2) {
      if (is_r600 ? i % 4 == 0 : std::ranges::count(kFirstOnGcn, words[i]) != 0) ++count;
      Require(count != 0 && count <= functions_.size(), "has a damaged .AMDGPU.config section");
      functions_[count - 1].config.emplace_back(words[i], words[i + 1]);
    }
    Require(count == functions_.size(), "has a damaged .AMDGPU.config section");
  }

  // The function that holds this byte of the code, and the byte's offset in it.
  std::optional<std::pair<ObjectFunction*, uint32_t>> Locate(uint64_t address) {
    const size_t after = std::ranges::upper_bound(starts_, address) - starts_.begin();
    if (after == 0) return std::nullopt;
    const uint64_t offset = address - starts_[after - 1];
    if (offset / 4 >= functions_[after - 1].code.size()) return std::nullopt;
    return std::pair(&functions_[after - 1], static_cast<uint32_t>(offset));
  }

  // All code is in one section, so the table's addresses need no relocation.
  void ReadLines() {
    const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf(
        dwarf_begin_elf(get(), DWARF_C_READ, nullptr), dwarf_end);
    Dwarf_Off next = 0;
    Dwarf_CU* unit = nullptr;
    Dwarf_Lines* rows = nullptr;
    size_t count = 0;
    if (dwarf_next_lines(dwarf.get(), 0, &next, &unit, nullptr, nullptr, &rows, &count) != 0)
      return;
    for (size_t i = 0; i < count; ++i) {
      Dwarf_Addr address = 0;
      int line = 0;
      bool is_end = false;
      dwarf_lineaddr(dwarf_onesrcline(rows, i), &address);
      dwarf_lineno(dwarf_onesrcline(rows, i), &line);
      dwarf_lineendsequence(dwarf_onesrcline(rows, i), &is_end);
      if (const auto place = Locate(address); place && !is_end)
        place->first->lines.push_back(
            {isa::ByteOffset{place->second}, static_cast<uint32_t>(line)});
    }
  }

  void AddRelocation(uint64_t address, uint64_t info) {
    GElf_Sym symbol;
    const auto place = Locate(address);
    Require(place && address % 4 == 0 && GELF_R_SYM(info) <= INT32_MAX &&
                gelf_getsym(symbols_->data, GELF_R_SYM(info), &symbol) != nullptr,
            "has a damaged relocation");
    place->first->relocations.push_back({place->second / 4, NameOf(*symbols_, symbol)});
  }

  void ReadRelocations(const Section& section) {
    GElf_Rel plain;
    GElf_Rela with_addend;
    for (int i = 0; gelf_getrel(section.data, i, &plain) != nullptr; ++i) {
      AddRelocation(plain.r_offset, plain.r_info);
    }
    for (int i = 0; gelf_getrela(section.data, i, &with_addend) != nullptr; ++i) {
      AddRelocation(with_addend.r_offset, with_addend.r_info);
    }
  }

  std::optional<Section> symbols_;
  std::vector<ObjectFunction> functions_;
  std::vector<uint64_t> starts_;
};

}  // namespace

void RequireChip(std::string_view object, const isa::Chip& chip) {
  const ObjectReader reader(object);
  reader.Require(
      reader.machine() == chip.elf_machine,
      fmt::format("is for another chip than {}; choose chips with --chip, not with -mcpu",
                  chip.name));
}

bool HasFunctions(std::string_view object) { return ObjectReader(object).HasFunctions(); }

// The side table, and where the parts begin, hold only for the very same code.
void ReplaceCode(std::string_view object, isa::Program& program) {
  RequireChip(object, *program.chip);
  std::vector<uint32_t> code = ObjectReader(object).Code();
  if (code == program.code) return;
  if (code.size() != program.code.size()) program.part_starts.clear();
  program.code = std::move(code);
  program.probes.clear();
  program.lines.clear();
}

std::vector<ObjectFunction> ReadObject(std::string_view bytes) {
  return ObjectReader(bytes).Read();
}

}  // namespace wavediff::backend::elf

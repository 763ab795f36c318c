#include "backend/hsa/code_object.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "backend/elf/elf_file.h"
#include "base/errors.h"

namespace wavediff::backend::hsa {
namespace {

using Json = nlohmann::json;

constexpr std::string_view kSubject = "it";
constexpr uint64_t kLoadAddress = 0x1235'5670'0000;
constexpr uint64_t kMostImageBytes = 16 << 20;
constexpr uint32_t kMostArgumentBytes = 1 << 16;
constexpr uint32_t kMetadataNote = 32;
// The runtime's choice, where the compiler cannot bound the stack.
constexpr uint32_t kDynamicStackBytes = 8 << 10;

enum RelocationType : uint8_t {
  kNone,
  kAbsoluteLow,
  kAbsoluteHigh,
  kAbsolute64,
  kRelative32,
  kRelative64,
  kAbsolute32,
  kTableRelative,
  kTableLow,
  kTableHigh,
  kRelativeLow,
  kRelativeHigh,
  kFromBase = 13,
};

struct Descriptor {
  uint32_t group_bytes;
  uint32_t private_bytes;
  uint32_t argument_bytes;
  uint32_t reserved;
  int64_t entry;
  std::array<uint32_t, 5> more_reserved;
  uint32_t resources3;
  uint32_t resources1;
  uint32_t resources2;
  uint32_t properties;
  uint32_t last_reserved;
};
static_assert(sizeof(Descriptor) == 64);

constexpr uint32_t Bits(uint32_t word, int first, int count = 1) {
  return word >> first & ((1U << count) - 1);
}

// Stops at a depth that no metadata has, and that the library would need much stack for.
class ShallowReader : public nlohmann::detail::json_sax_dom_parser<Json> {
 public:
  using json_sax_dom_parser::json_sax_dom_parser;
  // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-*): the library calls these.
  bool start_object(size_t size) {
    return ++depth_ < kDeepest && json_sax_dom_parser::start_object(size);
  }
  bool start_array(size_t size) {
    return ++depth_ < kDeepest && json_sax_dom_parser::start_array(size);
  }
  bool end_object() { return depth_-- > 0 && json_sax_dom_parser::end_object(); }
  bool end_array() { return depth_-- > 0 && json_sax_dom_parser::end_array(); }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-*)

 private:
  static constexpr int kDeepest = 16;
  int depth_ = 0;
};

// The object's sections in memory, relocated.
class Image : public elf::ElfFile {
 public:
  explicit Image(std::string_view object)
      : ElfFile(object, kSubject), starts_(sections().size() + 1) {
    for (const elf::Section& section : sections()) {
      if (IsLoaded(section)) Place(section);
    }
    table_start_ = (memory_.size() + 7) / 8 * 8;
    memory_.resize(table_start_);
    for (const elf::Section& section : sections()) {
      if (section.header.sh_type == SHT_RELA || section.header.sh_type == SHT_REL)
        Relocate(section);
    }
  }

  std::vector<Json> Kernels() const {
    std::vector<Json> kernels;
    for (const elf::Section& section : sections()) {
      GElf_Nhdr note;
      size_t name = 0;
      size_t start = 0;
      for (size_t at = 0; section.header.sh_type == SHT_NOTE &&
                          (at = gelf_getnote(section.data, at, &note, &name, &start)) != 0;) {
        if (note.n_type != kMetadataNote) continue;
        const std::span<const uint8_t> bytes = section.bytes().subspan(start, note.n_descsz);
        Json metadata;
        ShallowReader reader(metadata);
        Require(Json::sax_parse(bytes.begin(), bytes.end(), &reader, Json::input_format_t::msgpack),
                "has damaged metadata");
        for (const Json& kernel : metadata.value("amdhsa.kernels", Json::array()))
          kernels.push_back(kernel);
      }
    }
    Require(!kernels.empty(),
            "has no metadata of an amdgpu_kernel; was it compiled for amdgcn-amd-amdhsa?");
    return kernels;
  }

  uint64_t OffsetOf(const std::string& name) const {
    for (const elf::Section& table : sections()) {
      GElf_Sym symbol;
      for (int i = 0; gelf_getsym(table.data, i, &symbol) != nullptr; ++i) {
        if (NameOf(table, symbol) == name) return OffsetOf(table, symbol);
      }
    }
    throw base::BadInput(0, fmt::format("it lacks the symbol '{}'", name));
  }

  template <typename T>
  T Read(uint64_t offset) const {
    Require(offset <= memory_.size() && sizeof(T) <= memory_.size() - offset,
            "refers to a place outside of itself");
    T value;
    memcpy(&value, &memory_[offset], sizeof(T));
    return value;
  }

  void LoadInto(uint64_t entry, isa::Program& program) const {
    Require(entry >= code_start_ && entry < code_end_,
            "has a kernel that starts outside of its code");
    program.gcn.code_address = kLoadAddress + code_start_;
    program.code = elf::WordsOf(std::span(memory_).subspan(code_start_, code_end_ - code_start_));
    program.entry = isa::ByteOffset(entry - code_start_);
    AddData(0, code_start_, program);
    AddData(code_end_, memory_.size(), program);
  }

 private:
  static bool IsLoaded(const elf::Section& section) {
    return (section.header.sh_flags & SHF_ALLOC) != 0;
  }
  bool IsLinked() const { return header().e_type != ET_REL; }

  void Place(const elf::Section& section) {
    constexpr uint64_t kAlignment = 256;
    const uint64_t start = IsLinked() ? section.header.sh_addr
                                      : (memory_.size() + kAlignment - 1) / kAlignment * kAlignment;
    const uint64_t size = section.header.sh_size;
    if (start > kMostImageBytes || size > kMostImageBytes - start)
      throw base::BadInput(
          0, fmt::format("it has more than {} MiB of code and data", kMostImageBytes >> 20));
    starts_[section.index] = start;
    memory_.resize(std::max<size_t>(memory_.size(), start + size));
    std::ranges::copy(section.bytes().first(std::min<size_t>(size, section.bytes().size())),
                      memory_.begin() + start);
    if ((section.header.sh_flags & SHF_EXECINSTR) == 0 || size == 0) return;
    code_start_ = std::min(code_start_, start / 4 * 4);
    code_end_ = std::max(code_end_, (start + size) / 4 * 4);
  }

  void AddData(uint64_t start, uint64_t end, isa::Program& program) const {
    if (start >= end) return;
    isa::MemoryBlock& block = program.gcn.blocks.emplace_back(
        isa::MemoryBlock{.address = kLoadAddress + start, .is_writable = true});
    for (uint64_t at = start; at < end; at += 8) {
      uint64_t value = 0;
      memcpy(&value, &memory_[at], std::min<uint64_t>(8, end - at));
      block.words.push_back(isa::ConstantWords(value, end - at > 4 ? 2 : 1));
    }
  }

  uint64_t OffsetOf(const elf::Section& table, const GElf_Sym& symbol) const {
    if (symbol.st_shndx == SHN_ABS) return symbol.st_value - kLoadAddress;
    if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= starts_.size())
      throw base::Unsupported(fmt::format(
          "code that needs the symbol '{}', which it does not define", NameOf(table, symbol)));
    return symbol.st_value + (IsLinked() ? 0 : starts_[symbol.st_shndx]);
  }

  // A new entry of the global offset table.
  uint64_t TableEntryFor(uint64_t address) {
    for (uint64_t at = table_start_; at < memory_.size(); at += 8) {
      if (Read<uint64_t>(at) == address) return kLoadAddress + at;
    }
    memory_.resize(memory_.size() + 8);
    memcpy(&memory_[memory_.size() - 8], &address, 8);
    return kLoadAddress + memory_.size() - 8;
  }

  void Relocate(const elf::Section& list) {
    const GElf_Shdr& header = list.header;
    Require(header.sh_link - 1 < sections().size() && header.sh_info <= sections().size(),
            "has damaged relocations");
    if (IsLinked() ? !IsLoaded(list)
                   : header.sh_info == 0 || !IsLoaded(sections()[header.sh_info - 1]))
      return;
    const elf::Section& table = sections()[header.sh_link - 1];
    const uint64_t base = IsLinked() ? 0 : starts_[header.sh_info];
    GElf_Rela entry;
    for (int i = 0; gelf_getrela(list.data, i, &entry) != nullptr; ++i)
      Apply(table, base + entry.r_offset, entry);
    GElf_Rel plain;
    for (int i = 0; gelf_getrel(list.data, i, &plain) != nullptr; ++i) {
      const uint64_t at = base + plain.r_offset;
      const auto type = GELF_R_TYPE(plain.r_info);
      const bool is_wide = type == kAbsolute64 || type == kRelative64;
      Apply(table, at,
            {plain.r_offset, plain.r_info, is_wide ? Read<int64_t>(at) : Read<int32_t>(at)});
    }
  }

  void Apply(const elf::Section& table, uint64_t at, const GElf_Rela& entry) {
    const auto type = GELF_R_TYPE(entry.r_info);
    if (type == kNone) return;
    if (type > kRelativeHigh && type != kFromBase)
      throw base::Unsupported(fmt::format("relocations of type {}", type));
    uint64_t value = kLoadAddress;
    if (type != kFromBase) {
      GElf_Sym symbol;
      Require(GELF_R_SYM(entry.r_info) <= INT32_MAX &&
                  gelf_getsym(table.data, GELF_R_SYM(entry.r_info), &symbol) != nullptr,
              "has a damaged relocation");
      value += OffsetOf(table, symbol);
    }
    if (type >= kTableRelative && type <= kTableHigh) value = TableEntryFor(value);
    value += entry.r_addend;
    if (type == kRelative32 || type == kRelative64 ||
        (type >= kTableRelative && type <= kRelativeHigh))
      value -= kLoadAddress + at;
    if (type == kAbsoluteHigh || type == kTableHigh || type == kRelativeHigh) value >>= 32;
    const bool is_wide = type == kAbsolute64 || type == kRelative64 || type == kFromBase;
    is_wide ? Write<uint64_t>(at, value) : Write<uint32_t>(at, value);
  }

  template <typename T>
  void Write(uint64_t offset, T value) {
    Read<T>(offset);
    memcpy(&memory_[offset], &value, sizeof(T));
  }

  std::vector<uint8_t> memory_;
  std::vector<uint64_t> starts_;  // By section.
  uint64_t code_start_ = UINT64_MAX;
  uint64_t code_end_ = 0;
  uint64_t table_start_ = 0;
};

const Json& Choose(const std::vector<Json>& kernels, std::string_view name) {
  std::vector<std::string> names;
  for (const Json& kernel : kernels) {
    names.push_back(kernel.at(".name"));
    if (names.back() == name || (name.empty() && kernels.size() == 1)) return kernel;
  }
  throw base::BadInput(0, fmt::format("{}; choose one of these with --entry: {}",
                                      name.empty() ? "it has several kernels"
                                                   : fmt::format("it has no kernel '{}'", name),
                                      fmt::join(names, ", ")));
}

void ReadMetadata(const Json& metadata, Kernel& kernel) {
  kernel.name = metadata.at(".name");
  kernel.argument_bytes = metadata.at(".kernarg_segment_size");
  kernel.most_invocations = metadata.at(".max_flat_workgroup_size");
  if (metadata.contains(".reqd_workgroup_size"))
    kernel.required_size = metadata.at(".reqd_workgroup_size").get<std::array<uint32_t, 3>>();
  if (kernel.argument_bytes > kMostArgumentBytes)
    throw base::BadInput(0,
                         fmt::format("its arguments take more than {} bytes", kMostArgumentBytes));
  for (const Json& each : metadata.value(".args", Json::array())) {
    const Argument& argument = kernel.arguments.emplace_back(
        Argument{each.at(".value_kind"), each.value(".name", ""), each.value(".type_name", ""),
                 each.at(".offset"), each.at(".size")});
    if (uint64_t{argument.offset} + argument.size > kernel.argument_bytes || argument.size == 0)
      throw base::BadInput(0, "its metadata has an argument outside of the kernel's");
    if (!argument.IsHidden() && !argument.IsBuffer() && !argument.IsSharedPointer() &&
        argument.kind != "by_value")
      throw base::Unsupported(fmt::format("a kernel argument of the kind '{}'", argument.kind));
  }
}

void ReadDescriptor(const Descriptor& descriptor, Kernel& kernel) {
  isa::Program& program = kernel.program;
  const isa::Chip& chip = *program.chip;
  isa::GcnSetup& setup = program.gcn;
  const uint32_t first = descriptor.resources1;
  const uint32_t second = descriptor.resources2;
  program.wave_size = chip.wave_sizes.size() > 1 && Bits(descriptor.properties, 10) != 0 ? 32 : 64;
  setup.vgprs = (Bits(first, 0, 6) + 1) * program.target().vgpr_granule();
  if (chip.agpr_count != 0) {
    if (Bits(descriptor.resources3, 16) != 0) throw base::Unsupported("tgsplit");
    const uint32_t split = std::min((Bits(descriptor.resources3, 0, 6) + 1) * 4, setup.vgprs);
    setup.agprs = std::min<uint32_t>(std::exchange(setup.vgprs, split) - split, chip.agpr_count);
  }
  if (chip.has_shared_vgprs) setup.shared_vgprs = 8 * Bits(descriptor.resources3, 0, 4);
  setup.sgprs = chip.allocates_all_sgprs
                    ? chip.sgpr_count
                    : std::min<uint32_t>((Bits(first, 6, 4) + 1) * 8, chip.sgpr_count);
  setup.float_mode = Bits(first, 12, 8);
  setup.dx10_clamp = Bits(first, 21) != 0;
  setup.ieee = Bits(first, 23) != 0;
  if (chip.has_wgp_mode) {
    setup.wgp_mode = Bits(first, 29) != 0;
    setup.mem_ordered = Bits(first, 30) != 0;
  }
  setup.lds_bytes = descriptor.group_bytes;
  if (Bits(second, 0) != 0) {
    const bool is_unbounded = Bits(descriptor.properties, 11) != 0 || descriptor.private_bytes == 0;
    setup.scratch_bytes_per_lane =
        std::max(descriptor.private_bytes,
                 descriptor.private_bytes + (is_unbounded ? kDynamicStackBytes : 0));
  }
  for (int axis = 0; axis < 3; ++axis) setup.workgroup_ids[axis] = Bits(second, 7 + axis) != 0;
  setup.group_size_word = Bits(second, 10) != 0;
  setup.id_vgprs = Bits(second, 11, 2) + 1;
  kernel.user_sgpr_count = Bits(second, 1, 5);
  kernel.user_sgpr_flags = descriptor.properties;
}

const isa::Chip& ChipOf(const elf::ElfFile& file) {
  const auto chip = std::ranges::find(isa::AllChips(), file.machine(), &isa::Chip::elf_machine);
  if (chip == isa::AllChips().end() || chip->family != isa::Family::kGcn)
    throw base::Unsupported(
        fmt::format("the chip of this object, whose EF_AMDGPU_MACH is {:#x}", file.machine()));
  return *chip;
}

}  // namespace

const isa::Chip& ChipOf(std::string_view object) { return ChipOf(elf::ElfFile(object, kSubject)); }

Kernel LoadKernel(std::string_view object, std::string_view name) try {
  const Image image(object);
  const std::vector<Json> kernels = image.Kernels();
  const Json& metadata = Choose(kernels, name);
  Kernel kernel = {.program = {.chip = &ChipOf(image), .stage = isa::HardwareStage::kCompute}};
  ReadMetadata(metadata, kernel);
  const uint64_t place = image.OffsetOf(metadata.at(".symbol"));
  const auto descriptor = image.Read<Descriptor>(place);
  ReadDescriptor(descriptor, kernel);
  image.LoadInto(place + descriptor.entry, kernel.program);
  return kernel;
} catch (const Json::exception& error) {
  throw base::BadInput(0, fmt::format("it has damaged metadata: {}", error.what()));
}

}  // namespace wavediff::backend::hsa

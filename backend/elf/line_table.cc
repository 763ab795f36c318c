// DWARF's line-number program, as LLVM writes it for one section of code.
#include "backend/elf/object_file.h"

namespace wavediff::backend::elf {
namespace {

enum StandardOpcode : uint8_t {
  kExtended = 0,
  kCopy = 1,
  kAdvanceAddress = 2,
  kAdvanceLine = 3,
  kAddConstantAddress = 8,
  kAdvanceAddressFixed = 9,
};

// Reads zeros past the end.
class Cursor {
 public:
  explicit Cursor(std::span<const uint8_t> bytes) : bytes_(bytes) {}

  bool AtEnd() const { return at_ >= bytes_.size(); }
  uint64_t position() const { return at_; }
  void Seek(uint64_t position) { at_ = position; }
  uint8_t Byte() { return AtEnd() ? 0 : bytes_[at_++]; }

  uint32_t Fixed(int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; ++i) value |= uint32_t{Byte()} << 8 * i;
    return value;
  }

  uint32_t Leb128(bool is_signed = false) {
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
      const uint8_t byte = Byte();
      value |= uint32_t{byte & 0x7fU} << shift;
      if (byte >= 0x80) continue;
      return is_signed && byte >= 0x40 && shift < 25 ? value | ~0U << (shift + 7) : value;
    }
    return value;
  }

 private:
  std::span<const uint8_t> bytes_;
  uint64_t at_ = 0;
};

struct Header {
  uint32_t address_unit = 0;
  int8_t line_base = 0;
  uint8_t line_range = 0;  // 0 if the table cannot be read.
  uint8_t first_special = 0;
  std::vector<uint8_t> operand_counts = {0};
};

Header ReadHeader(Cursor& cursor) {
  cursor.Fixed(4);
  const uint32_t version = cursor.Fixed(2);
  if (version < 2 || version > 4) return {};
  const uint64_t length = cursor.Fixed(4);
  const uint64_t program = cursor.position() + length;
  Header header{.address_unit = cursor.Byte()};
  cursor.Fixed(version == 4 ? 2 : 1);
  header.line_base = static_cast<int8_t>(cursor.Byte());
  header.line_range = cursor.Byte();
  header.first_special = cursor.Byte();
  while (header.operand_counts.size() < header.first_special) {
    header.operand_counts.push_back(cursor.Byte());
  }
  cursor.Seek(program);
  return header;
}

}  // namespace

std::vector<isa::LineEntry> ReadLineTable(std::span<const uint8_t> section) {
  Cursor cursor(section);
  const Header header = ReadHeader(cursor);
  std::vector<isa::LineEntry> rows;
  uint32_t address = 0;
  uint32_t line = 1;
  const auto advance = [&](uint8_t special) {
    address += (special - header.first_special) / header.line_range * header.address_unit;
  };
  while (header.line_range != 0 && !cursor.AtEnd()) {
    const uint8_t opcode = cursor.Byte();
    if (opcode >= header.first_special) {
      advance(opcode);
      line += header.line_base + (opcode - header.first_special) % header.line_range;
      rows.push_back({isa::ByteOffset{address}, line});
      continue;
    }
    switch (opcode) {
      case kExtended: {
        // The only sequence starts at address 0, so none of these matters.
        const uint64_t length = cursor.Leb128();
        cursor.Seek(cursor.position() + length);
        break;
      }
      case kCopy: rows.push_back({isa::ByteOffset{address}, line}); break;
      case kAdvanceAddress: address += cursor.Leb128() * header.address_unit; break;
      case kAdvanceLine: line += cursor.Leb128(true); break;
      case kAddConstantAddress: advance(255); break;
      case kAdvanceAddressFixed: address += cursor.Fixed(2); break;
      default:
        for (int i = 0; i < header.operand_counts[opcode]; ++i) cursor.Leb128();
    }
  }
  return rows;
}

}  // namespace wavediff::backend::elf

#include "isa/r600/opcodes.h"

#include <array>
#include <iterator>

namespace wavediff::isa::r600 {
namespace {

constexpr int kColumns = 3;
constexpr int kAbsent = -1;

int Column(const Chip& chip) {
  return static_cast<int>(chip.encoding) - static_cast<int>(Encoding::kR700);
}

struct AluRow {
  std::string_view name;
  int sources;
  std::array<int, kColumns> number;
  std::array<SlotClass, kColumns> slots;
  bool sets_predicate = name.starts_with("PRED_SET");
  bool kills = name.starts_with("KILL");
};

struct CfRow {
  std::string_view name;
  CfForm form;
  std::array<int, kColumns> number;
};

struct FetchRow {
  std::string_view name;
  std::array<int, kColumns> number;
};

#define ALU_ROW(id, name, sources, r700, later, r700_slots, evergreen_slots, cayman_slots) \
  {#name,                                                                                  \
   sources,                                                                                \
   {r700, later, later},                                                                   \
   {SlotClass::r700_slots, SlotClass::evergreen_slots, SlotClass::cayman_slots}},
#define CF_ROW(id, name, form, r700, evergreen, cayman) \
  {#name, CfForm::form, {r700, evergreen, cayman}},
#define FETCH_ROW(id, name, r700, later) {#name, {r700, later, later}},

constexpr AluRow kAluRows[] = {WAVEDIFF_R600_ALU_OPS(ALU_ROW)};
constexpr CfRow kCfRows[] = {WAVEDIFF_R600_CF_OPS(CF_ROW)};
constexpr FetchRow kFetchRows[] = {WAVEDIFF_R600_FETCH_OPS(FETCH_ROW)};

// OP2 numbers come first, then the OP3 ones.
constexpr uint32_t kOp2Numbers = 256;
constexpr uint32_t kOp3Numbers = 32;
constexpr auto kAluRowByNumber = [] {
  std::array<std::array<int8_t, kOp2Numbers + kOp3Numbers>, kColumns> rows{};
  static_assert(std::size(kAluRows) <= INT8_MAX);
  for (int column = 0; column < kColumns; ++column) {
    rows[column].fill(kAbsent);
    for (size_t i = 0; i < std::size(kAluRows); ++i) {
      const AluRow& row = kAluRows[i];
      if (row.slots[column] == SlotClass::kAbsent) continue;
      rows[column][row.number[column] + (row.sources == 3 ? kOp2Numbers : 0)] = i;
    }
  }
  return rows;
}();

std::optional<uint32_t> UnlessAbsent(int number) {
  if (number == kAbsent) return std::nullopt;
  return number;
}

}  // namespace

const int kAluOpCount = std::size(kAluRows);
const int kCfOpCount = std::size(kCfRows);
const int kFetchOpCount = std::size(kFetchRows);

std::string_view Name(AluOp op) { return kAluRows[static_cast<int>(op)].name; }
std::string_view Name(CfOp op) { return kCfRows[static_cast<int>(op)].name; }
std::string_view Name(FetchOp op) { return kFetchRows[static_cast<int>(op)].name; }

int SourceCount(AluOp op) { return kAluRows[static_cast<int>(op)].sources; }
bool IsPredicateSet(AluOp op) { return kAluRows[static_cast<int>(op)].sets_predicate; }
bool IsKill(AluOp op) { return kAluRows[static_cast<int>(op)].kills; }

SlotClass SlotsOf(AluOp op, const Chip& chip) {
  return kAluRows[static_cast<int>(op)].slots[Column(chip)];
}

CfForm FormOf(CfOp op) { return kCfRows[static_cast<int>(op)].form; }

std::optional<uint32_t> Number(AluOp op, const Chip& chip) {
  if (SlotsOf(op, chip) == SlotClass::kAbsent) return std::nullopt;
  return kAluRows[static_cast<int>(op)].number[Column(chip)];
}

std::optional<uint32_t> Number(CfOp op, const Chip& chip) {
  return UnlessAbsent(kCfRows[static_cast<int>(op)].number[Column(chip)]);
}

std::optional<uint32_t> Number(FetchOp op, const Chip& chip) {
  return UnlessAbsent(kFetchRows[static_cast<int>(op)].number[Column(chip)]);
}

std::optional<AluOp> AluOpNumbered(uint32_t number, bool op3, const Chip& chip) {
  if (number >= (op3 ? kOp3Numbers : kOp2Numbers)) return std::nullopt;
  const int8_t row = kAluRowByNumber[Column(chip)][number + (op3 ? kOp2Numbers : 0)];
  if (row == kAbsent) return std::nullopt;
  return static_cast<AluOp>(row);
}

std::optional<CfOp> CfOpNumbered(uint32_t number, bool alu_clause, const Chip& chip) {
  for (int i = 0; i < kCfOpCount; ++i) {
    const CfRow& row = kCfRows[i];
    const bool is_alu = row.form == CfForm::kAluClause || row.form == CfForm::kAluPrefix;
    if (is_alu == alu_clause && UnlessAbsent(row.number[Column(chip)]) == number) {
      return static_cast<CfOp>(i);
    }
  }
  return std::nullopt;
}

std::optional<FetchOp> FetchOpNumbered(uint32_t number, const Chip& chip) {
  for (int i = 0; i < kFetchOpCount; ++i) {
    if (Number(static_cast<FetchOp>(i), chip) == number) return static_cast<FetchOp>(i);
  }
  return std::nullopt;
}

uint32_t HighestOp2Number(const Chip& chip) {
  return chip.encoding == Encoding::kR700 ? 0x7f : kOp2Numbers - 1;
}

}  // namespace wavediff::isa::r600

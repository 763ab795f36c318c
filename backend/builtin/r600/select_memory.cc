// Instruction selection: descriptors, uniform buffers and indexed arrays.
#include <algorithm>
#include <bit>
#include <numeric>
#include <string>

#include "backend/builtin/r600/selector.h"
#include "backend/ir/abi.h"

namespace wavediff::backend::r600 {
namespace {

using ir::Op;

constexpr uint32_t kWordBytes = 4;
constexpr uint32_t kVectorBytes = kWordBytes * kChannels;
constexpr uint32_t kKcacheBanks = 16;
constexpr uint32_t kKcacheBytes = 256 * hw::kKcacheLineSize * kVectorBytes;  // Of one bank.
constexpr uint32_t kMaxFetchOffset = 0xffff;
constexpr uint32_t kLongColumn = kUsableGprs / 2;

struct DescriptorSpace {
  uint32_t size;
  std::string_view name;
};
constexpr std::array<DescriptorSpace, 3> kDescriptorSpaces = {
    {{160, "buffers"}, {160, "textures"}, {18, "samplers"}}};

size_t SpaceOf(isa::DescriptorKind kind) {
  if (kind == isa::DescriptorKind::kImage) return 1;
  return kind == isa::DescriptorKind::kSampler ? 2 : 0;
}

// What `value` multiplies its first operand by, or 0 if it is no such product.
uint32_t ScaleOf(const ir::Function& source, ir::Value value) {
  const Op op = source[value].op;
  if (op != Op::kIMul && op != Op::kShl) return 0;
  const std::optional<uint32_t> constant = source.constant(source.operand(value, 1));
  if (!constant) return 0;
  const uint32_t scale = op == Op::kIMul ? *constant : 1U << *constant % 32;
  return scale < kSignBit ? scale : 0;
}

}  // namespace

// A binding gets its numbers when it is first used.
uint32_t Selector::DescriptorNumber(uint16_t resource, uint32_t element) {
  const ir::Resource& binding = source_.resources[resource];
  std::optional<uint32_t>& first = first_descriptors_[resource];
  if (!first) {
    if (binding.storage) Refuse("storage buffers");
    const DescriptorSpace& space = kDescriptorSpaces[SpaceOf(binding.kind)];
    first = ir::NumberForR600(binding, space.size, function_.setup);
    if (!first) Refuse("more than " + std::to_string(space.size) + " " + std::string(space.name));
  }
  return *first + std::min(element, binding.count - 1);
}

// A number that the value is a multiple of, unless its arithmetic overflowed. 0 for the value 0.
uint32_t Selector::KnownFactor(Value value, int depth) const {
  constexpr int kMaxDepth = 4;
  if (const std::optional<uint32_t> constant = source_.constant(value)) {
    return *constant < kSignBit ? *constant : -*constant;
  }
  if (const uint32_t scale = ScaleOf(source_, value); scale != 0) return scale;
  if (source_[value].op != Op::kIAdd || depth == kMaxDepth) return 1;
  return std::gcd(KnownFactor(source_.operand(value, 0), depth + 1),
                  KnownFactor(source_.operand(value, 1), depth + 1));
}

// `divisor` is a power of two that divides the value, or else divides its KnownFactor.
Operand Selector::DivideExactly(Value value, uint32_t divisor) {
  if (divisor == 1) return Word(value);
  if (ScaleOf(source_, value) == divisor) return Word(value, 0);
  const int twos = std::countr_zero(divisor);
  Operand quotient = Word(value);
  if (twos != 0) quotient = build_.Alu(AluOp::kLshrInt, {quotient, Operand::Immediate(twos)});
  const uint32_t odd = divisor >> twos;
  if (odd == 1) return quotient;
  // Newton's iteration for the inverse modulo 2^32 doubles the correct bits, from three.
  uint32_t inverse = odd;
  for (int step = 0; step < 4; ++step) inverse *= 2 - odd * inverse;
  return build_.Alu(AluOp::kMulloInt, {quotient, Operand::Immediate(inverse)});
}

Words Selector::FetchFromBuffer(uint32_t buffer, Operand vector, uint32_t byte_offset,
                                uint8_t wanted) {
  if (byte_offset > kMaxFetchOffset) {
    vector = build_.Alu(AluOp::kAddInt, {vector, Operand::Immediate(byte_offset / kVectorBytes)});
    byte_offset %= kVectorBytes;
  }
  vector = build_.InRegister(vector);
  const int words = std::bit_width(wanted);
  // An integer format hands over the bits as they are, denormal or not.
  Fetch fetch = {.fields = {.op = hw::FetchOp::kVfetch,
                            .resource = static_cast<uint8_t>(buffer),
                            .vertex = {.offset = static_cast<uint16_t>(byte_offset),
                                       .format = hw::kIntegerFormats[words - 1],
                                       .number_format = hw::NumberFormat::kInteger}}};
  if (hw::Number(hw::CfOp::kVtx, chip_)) {
    fetch.fields.vertex.mega_fetch = true;
    fetch.fields.vertex.mega_fetch_count = words * kWordBytes - 1;
  }
  return build_.AppendFetch(fetch, {&vector, 1}, wanted);
}

Words Selector::LoadFromBuffer(Value value, uint32_t buffer) {
  const ir::Instruction& load = source_[value];
  const Value offset = source_.operand(value, 1);
  const uint8_t wanted = used_words_[value];
  Words result;

  if (const std::optional<uint32_t> constant = source_.constant(offset)) {
    const uint32_t address = *constant + load.literal;
    if (buffer >= kKcacheBanks || address > kKcacheBytes - load.words * kWordBytes) {
      return FetchFromBuffer(buffer, Operand::Immediate(0), address, wanted);
    }
    for (uint32_t word = 0; word < load.words; ++word) {
      result[word] = Operand::Uniform(buffer, address / kWordBytes + word);
    }
    return result;
  }

  if (KnownFactor(offset) % kVectorBytes == 0 ||
      (load.alignment == kVectorBytes && load.literal % kVectorBytes == 0)) {
    return FetchFromBuffer(buffer, DivideExactly(offset, kVectorBytes), load.literal, wanted);
  }

  // A fetch is indexed in whole vectors. So fetch the four words that each one may be, and choose.
  const Operand vector = build_.Alu(AluOp::kLshrInt, {Word(offset), Operand::Immediate(4)});
  const Operand odd = build_.Alu(AluOp::kAndInt, {Word(offset), Operand::Immediate(4)});
  const Operand high = build_.Alu(AluOp::kAndInt, {Word(offset), Operand::Immediate(8)});
  for (uint32_t word = 0; word < load.words; ++word) {
    if ((wanted >> word & 1) == 0) continue;
    const auto [x, y, z, w] =
        FetchFromBuffer(buffer, vector, load.literal + word * kWordBytes, 0xf);
    result[word] = build_.Alu(AluOp::kCndeInt, {high, build_.Alu(AluOp::kCndeInt, {odd, x, y}),
                                                build_.Alu(AluOp::kCndeInt, {odd, z, w})});
  }
  return result;
}

Words Selector::SelectBufferLoad(Value value) {
  const uint16_t resource = source_[value].resource;
  return ForEachElement(source_.operand(value, 0), resource, [&](uint32_t element) {
    return LoadFromBuffer(value, DescriptorNumber(resource, element));
  });
}

// The address register steps from register to register within one channel. So an array of vectors
// becomes a column for each component, which also lets it use all four channels. A long array of
// scalars or pairs is folded to the same end.
void Selector::LayOutArrays() {
  arrays_.resize(source_.arrays.size());
  if (arrays_.empty()) return;
  for (Value value = 1; value < source_.bound(); ++value) {
    const ir::Instruction& access = source_[value];
    if (access.op != Op::kLoadPrivate && access.op != Op::kStorePrivate) continue;
    const Value index = source_.operand(value, 0);
    uint32_t& stride = arrays_[access.resource].stride;
    if (!source_.constant(index)) stride = std::gcd(stride, KnownFactor(index));
  }
  std::array<uint32_t, kChannels> heights = {};
  for (size_t i = 0; i < arrays_.size(); ++i) {
    Array& array = arrays_[i];
    const uint32_t words = source_.arrays[i];
    if (array.stride == 0) array.stride = words;
    if (words == 0) continue;
    const auto rows = [&] { return (words - 1) / (array.stride * array.folds) + 1; };
    while (rows() > kLongColumn && array.stride * array.folds <= kChannels / 2) array.folds *= 2;
    const uint32_t length = rows();
    if (length > kUsableGprs) Refuse("an indexed array too large for the registers");
    for (uint32_t column = 0; column < std::min(array.stride * array.folds, words); ++column) {
      const auto lowest = std::ranges::min_element(heights);
      *lowest += length;
      array.columns.push_back(
          function_.NewTemp({.channel = static_cast<uint8_t>(lowest - heights.begin()),
                             .is_variable = true,
                             .array_length = static_cast<uint8_t>(length)}));
    }
  }
}

// `index` is absent, or in a register.
Operand Selector::LoadElement(Temp column, uint32_t row, const Operand& index) {
  const Temp result = build_.NewTemp();
  build_.Append({.form = Form::kLoadElement,
                 .op = AluOp::kMov,
                 .source_count = static_cast<uint8_t>(index.IsTemp() ? 2 : 1),
                 .element = static_cast<uint8_t>(row),
                 .results = {result},
                 .sources = {Operand::Of(column), index}});
  return Operand::Of(result);
}

void Selector::StoreElement(Temp column, uint32_t row, const Operand& index, const Operand& word) {
  build_.Append({.form = Form::kStoreElement,
                 .op = AluOp::kMov,
                 .source_count = static_cast<uint8_t>(index.IsTemp() ? 2 : 1),
                 .element = static_cast<uint8_t>(row),
                 .results = {column},
                 .sources = {word, index}});
}

// The low bits of the index choose the column. So read the row of each that they may choose, and
// for a store write it back, changed or not.
Operand Selector::SelectFoldedAccess(Value value, const Operand& index) {
  const ir::Instruction& access = source_[value];
  const Array& array = arrays_[access.resource];
  const Operand element =
      build_.Alu(AluOp::kAddInt, {index, Operand::Immediate(access.literal / array.stride)});
  const Operand row =
      build_.Alu(AluOp::kLshrInt, {element, Operand::Immediate(std::countr_zero(array.folds))});
  const Operand chosen = build_.Alu(AluOp::kAndInt, {element, Operand::Immediate(array.folds - 1)});
  Operand result;
  for (uint32_t fold = 0; fold < array.folds; ++fold) {
    const Temp column = array.columns[fold * array.stride + access.literal % array.stride];
    const Operand old = LoadElement(column, 0, row);
    const Operand differs =
        fold == 0 ? chosen : build_.Alu(AluOp::kXorInt, {chosen, Operand::Immediate(fold)});
    if (access.op == Op::kStorePrivate) {
      StoreElement(column, 0, row, build_.Alu(AluOp::kCndeInt, {differs, Word(value, 1), old}));
    } else {
      result = fold == 0 ? old : build_.Alu(AluOp::kCndeInt, {differs, old, result});
    }
  }
  return result;
}

Operand Selector::SelectArrayAccess(Value value) {
  const ir::Instruction& access = source_[value];
  const Array& array = arrays_[access.resource];
  const std::optional<uint32_t> constant = source_.constant(source_.operand(value, 0));
  Operand index;
  if (!constant) {
    index = build_.InRegister(DivideExactly(source_.operand(value, 0), array.stride));
    if (array.folds > 1) return SelectFoldedAccess(value, index);
  }
  const uint32_t word =
      std::min(access.literal + constant.value_or(0), source_.arrays[access.resource] - 1);
  const uint32_t width = array.stride * array.folds;
  const Temp column = array.columns[word % width];
  if (access.op == Op::kLoadPrivate) return LoadElement(column, word / width, index);
  StoreElement(column, word / width, index, Word(value, 1));
  return {};
}

}  // namespace wavediff::backend::r600

// AmberScript's data: STRUCT, BUFFER, IMAGE and SAMPLER.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "conform/script/amber_objects.h"
#include "conform/script/limits.h"
#include "conform/script/names.h"

namespace wavediff::conform::amber {
namespace {

constexpr uint32_t kMaxOffset = kMaxBufferBytes;

// A type as written, before a layout is chosen for it.
struct WrittenType {
  DataType plain;
  const std::array<Layout, 2>* structure = nullptr;
  std::optional<raster::Format> format;
  bool is_array = false;
  uint32_t elements = 1;  // Of an array whose size is given.
};

// NUMBER, vecN<NUMBER> or matCxR<NUMBER>, already split at the brackets.
DataType ReadPlainType(Words& parts) {
  const std::string_view name = parts.Peek();
  if (!name.starts_with("vec") && !name.starts_with("mat")) return {ReadNumberType(parts)};
  DataType type;
  Words sizes = parts.Split("a type", name.starts_with("vec") ? "vec" : "matx");
  if (name.starts_with("mat")) type.columns = sizes.Uint("a number of columns", 2, 4);
  type.rows = sizes.Uint("a number of components", 2, 4);
  sizes.ExpectEnd();
  type.number = ReadNumberType(parts);
  return type;
}

WrittenType ReadType(Words& words, Objects& objects) {
  WrittenType type{.is_array = words.Peek().ends_with(']')};
  Words parts = words.Split("a type", "<>[]");
  if (objects.structs.Find(parts.Peek()) != nullptr) {
    type.structure = &objects.structs.Read(parts);
  } else if (parts.Peek().find('_') != std::string_view::npos) {
    type.format = ReadFormat(parts);
  } else {
    type.plain = ReadPlainType(parts);
  }
  if (type.is_array && !parts.empty()) type.elements = parts.Uint("a size", 1, kMaxFields);
  parts.ExpectEnd();
  return type;
}

void AppendFields(const Words& at, const Layout& part, uint64_t offset, Layout& whole) {
  if (whole.fields.size() + part.fields.size() > kMaxFields || offset + part.stride > kMaxOffset) {
    at.Fail(fmt::format("the type is past the limit of {} numbers or {} bytes", kMaxFields,
                        kMaxOffset));
  }
  for (Field field : part.fields) {
    field.offset += offset;
    whole.fields.push_back(field);
  }
}

struct Strides {
  uint32_t array = 0;  // 0: as the rules have it.
  uint32_t matrix = 0;
};

Layout LayOut(const Words& at, const WrittenType& type, bool std140, Strides strides = {}) {
  const Layout element = type.structure != nullptr ? (*type.structure)[std140 ? 1 : 0]
                         : type.format             ? LayoutOf(*type.format)
                                                   : LayoutOf(type.plain, {.std140 = std140,
                                                                           .is_array = type.is_array,
                                                                           .matrix_stride = strides.matrix});
  const uint64_t step = strides.array != 0 ? strides.array : element.stride;
  Layout layout{.alignment = element.alignment};
  for (uint32_t i = 0; i < type.elements; ++i) AppendFields(at, element, i * step, layout);
  layout.stride = step * type.elements;
  layout.size = type.is_array ? layout.stride : element.size;
  return layout;
}

void ReadMember(Words& words, Objects& objects, std::array<Layout, 2>& layouts) {
  const WrittenType type = ReadType(words, objects);
  words.Take("the name of a member");
  std::optional<uint32_t> offset;
  Strides strides;
  while (!words.empty()) {
    switch (words.Choice("an option", {"OFFSET", "ARRAY_STRIDE", "MATRIX_STRIDE"})) {
      case 0: offset = words.Uint("an offset", 0, kMaxOffset); break;
      case 1: strides.array = words.Uint("a stride", 1, kMaxOffset); break;
      default: strides.matrix = words.Uint("a stride", 1, kMaxOffset); break;
    }
  }
  for (const bool std140 : {false, true}) {
    Layout& whole = layouts[std140 ? 1 : 0];
    const Layout member = LayOut(words, type, std140, strides);
    const uint32_t start = offset.value_or(RoundUp(whole.size, member.alignment));
    objects.builder.Charge(words, member.fields.size() * sizeof(Field));
    AppendFields(words, member, start, whole);
    whole.size = std::max(whole.size, start + member.size);
    whole.alignment = std::max(whole.alignment, member.alignment);
  }
}

// What follows DATA_TYPE.
TypedBuffer ReadDataType(Words& words, Objects& objects) {
  const WrittenType type = ReadType(words, objects);
  const bool std140 = words.Accept("STD140");
  if (!std140) words.Accept("STD430");
  TypedBuffer buffer{.layout = LayOut(words, type, std140), .format = type.format};
  if (!type.format && type.structure == nullptr) buffer.format = FormatOf(type.plain);
  return buffer;
}

// DATA_TYPE or FORMAT, and what follows it.
TypedBuffer ReadElementType(Words& words, Objects& objects) {
  if (words.Choice("what it holds", {"DATA_TYPE", "FORMAT"}) == 0)
    return ReadDataType(words, objects);
  const raster::Format format = ReadFormat(words);
  return {.layout = LayoutOf(format), .format = format};
}

class BufferFiller {
 public:
  BufferFiller(const TypedBuffer& buffer, ScriptBuilder& builder)
      : buffer_(buffer), builder_(builder), values_{.layout = buffer.layout} {}

  // FILL, SERIES_FROM or DATA, for a buffer that has this many elements or else gets them.
  void Read(Words& words, LineReader& lines, uint64_t elements) {
    if (words.Accept("FILE")) words.Lack("data from another file");
    builder_.Grow(words, buffer_.id, elements * buffer_.layout.stride);
    const uint64_t count = elements * buffer_.layout.fields.size();
    switch (words.Choice("the contents", {"FILL", "SERIES_FROM", "DATA"})) {
      case 0: ReadFill(words, count); break;
      case 1: ReadSeries(words, count); break;
      default: ReadData(words, lines); break;
    }
  }

 private:
  void Append(const Words& at, uint64_t code) {
    const Field& field = values_.field(count_);
    const uint64_t offset = values_.offset(count_);
    const uint64_t element = count_++ / buffer_.layout.fields.size();
    // A stride that is given may be less than the members need.
    builder_.Grow(at, buffer_.id,
                  std::max((element + 1) * buffer_.layout.stride, offset + field.type.bytes));
    StoreNumber(code, field.type, &builder_.buffer(buffer_.id).bytes[offset]);
  }

  void ReadFill(Words& words, uint64_t count) {
    const Words value = words.Split("a number", "");
    std::vector<uint64_t> codes;
    codes.reserve(buffer_.layout.fields.size());
    for (const Field& field : buffer_.layout.fields)
      codes.push_back(Words(value).Number(field.type));
    if (std::ranges::count(codes, 0) == std::ssize(codes)) return;
    builder_.Charge(words, count);
    while (count_ < count) Append(words, codes[count_ % codes.size()]);
  }

  void ReadSeries(Words& words, uint64_t count) {
    const NumberType type = buffer_.layout.fields[0].type;
    const bool is_float = type.kind == NumberKind::kFloat;
    const NumberType wide = {type.kind, 8};
    uint64_t value = words.Number(wide);
    words.Expect("INC_BY");
    const uint64_t step = words.Number(wide);
    builder_.Charge(words, count);
    while (count_ < count) {
      const auto real = std::bit_cast<double>(value);
      Append(words, is_float ? raster::EncodeFloat(real, type.bytes * 8) : value);
      value = is_float ? std::bit_cast<uint64_t>(real + std::bit_cast<double>(step)) : value + step;
    }
  }

  // Leaves `words` just after the END, on whichever line that is.
  void ReadData(Words& words, LineReader& lines) {
    const Words opening({}, words.line(), {});
    while (!words.Accept("END")) {
      if (!words.empty()) {
        Append(words, words.Number(values_.field(count_).type));
      } else if (std::optional<Words> next = lines.Next()) {
        words = std::move(*next);
      } else {
        opening.Fail("this block has no END");
      }
    }
  }

  const TypedBuffer& buffer_;
  ScriptBuilder& builder_;
  const Values values_;
  uint64_t count_ = 0;
};

TypedBuffer& Declare(const Words& at, std::string_view name, TypedBuffer buffer, Objects& objects) {
  objects.builder.Charge(at, buffer.layout.fields.size() * sizeof(Field));
  buffer.id = objects.builder.AddBuffer(at, std::string(name));
  return objects.buffers.Add(at, name, std::move(buffer));
}

void ReadImageOptions(Words& words, TypedBuffer& buffer) {
  while (true) {
    if (words.Accept("MIP_LEVELS")) {
      buffer.levels = words.Uint("a number of levels", 1, 16);
    } else if (words.Accept("SAMPLES")) {
      if (words.Uint("a number of samples", 1) != 1) words.Lack("multisampled images");
    } else if (words.Accept("DIM_1D") || words.Accept("DIM_3D")) {
      words.Lack("images that are not 2D");
    } else if (!words.Accept("DIM_2D")) {
      return;
    }
  }
}

// Returns the number of texels.
uint64_t ReadExtent(Words& words, TypedBuffer& buffer, Objects& objects) {
  words.Expect("WIDTH");
  const uint32_t width = words.Uint("a width", 1, kMaxImageSide);
  words.Expect("HEIGHT");
  const uint32_t height = words.Uint("a height", 1, kMaxImageSide);
  ReadImageOptions(words, buffer);
  if (!buffer.format || buffer.format->bytes != buffer.layout.stride) {
    words.Lack("an image of this data type");
  }
  objects.builder.SetImage(words, buffer.id, {*buffer.format, width, height, buffer.levels});
  return uint64_t{width} * height;
}

shader::Filter ReadFilter(Words& words) {
  return static_cast<shader::Filter>(words.Choice("a filter", {"nearest", "linear"}));
}

shader::Wrap ReadAddressMode(Words& words) {
  return static_cast<shader::Wrap>(words.Choice(
      "an address mode",
      {"repeat", "mirrored_repeat", "clamp_to_edge", "clamp_to_border", "mirror_clamp_to_edge"}));
}

shader::Vec4Bits ReadBorder(Words& words) {
  const size_t choice = words.Choice(
      "a border colour", {"float_transparent_black", "float_opaque_black", "float_opaque_white",
                          "int_transparent_black", "int_opaque_black", "int_opaque_white"});
  const uint32_t one = choice < 3 ? std::bit_cast<uint32_t>(1.0F) : 1;
  const uint32_t shade = choice % 3 == 2 ? one : 0;
  return {shade, shade, shade, choice % 3 == 0 ? 0 : one};
}

}  // namespace

NumberType ReadNumberType(Words& words) {
  const size_t choice =
      words.Choice("a type", {"int8", "int16", "int32", "int64", "uint8", "uint16", "uint32",
                              "uint64", "float16", "float", "double"});
  const int size = choice < 8 ? choice % 4 : choice - 7;
  return {static_cast<NumberKind>(choice / 4), static_cast<uint8_t>(1 << size)};
}

void ReadStruct(Words& words, LineReader& lines, Objects& objects) {
  const std::string_view name = words.Take("a name");
  const uint32_t stride = words.Accept("STRIDE") ? words.Uint("a stride", 1, kMaxOffset) : 0;
  words.ExpectEnd();
  std::array<Layout, 2> layouts = {Layout{}, Layout{.alignment = 16}};
  while (std::optional<Words> member = lines.NextInBlock(words))
    ReadMember(*member, objects, layouts);
  if (layouts[0].fields.empty()) words.Fail("this struct has no members");
  for (Layout& layout : layouts) {
    layout.size = layout.stride = stride != 0 ? stride : RoundUp(layout.size, layout.alignment);
  }
  objects.structs.Add(words, name, std::move(layouts));
}

void ReadBuffer(Words& words, LineReader& lines, Objects& objects) {
  const std::string_view name = words.Take("a name");
  TypedBuffer& buffer = Declare(words, name, ReadElementType(words, objects), objects);
  ReadImageOptions(words, buffer);
  if (words.empty() && buffer.format) return;  // A pipeline will give it its size.
  uint64_t elements = 0;
  if (words.Accept("SIZE")) {
    elements = words.Uint("a size", 1);
  } else if (words.Peek() == "WIDTH") {
    elements = ReadExtent(words, buffer, objects);
  } else if (words.Peek() != "DATA" && words.Peek() != "FILE") {
    words.FailExpected("DATA, SIZE or WIDTH");
  }
  BufferFiller(buffer, objects.builder).Read(words, lines, elements);
}

void ReadImage(Words& words, LineReader& lines, Objects& objects) {
  const std::string_view name = words.Take("a name");
  TypedBuffer& buffer = Declare(words, name, ReadElementType(words, objects), objects);
  ReadImageOptions(words, buffer);
  const uint64_t texels = ReadExtent(words, buffer, objects);
  if (!words.empty()) BufferFiller(buffer, objects.builder).Read(words, lines, texels);
}

void ReadSampler(Words& words, Objects& objects) {
  shader::Sampler& sampler = objects.samplers.Add(words, words.Take("a name"), {.max_lod = 1});
  while (!words.empty()) {
    if (words.Accept("MAG_FILTER")) {
      sampler.magnify = ReadFilter(words);
    } else if (words.Accept("MIN_FILTER")) {
      sampler.minify = ReadFilter(words);
    } else if (const bool v = words.Accept("ADDRESS_MODE_V"); v || words.Accept("ADDRESS_MODE_U")) {
      sampler.wrap[v ? 1 : 0] = ReadAddressMode(words);
    } else if (words.Accept("ADDRESS_MODE_W")) {
      ReadAddressMode(words);
    } else if (words.Accept("BORDER_COLOR")) {
      sampler.border = ReadBorder(words);
    } else if (const bool low = words.Accept("MIN_LOD"); low || words.Accept("MAX_LOD")) {
      (low ? sampler.min_lod : sampler.max_lod) = ReadLevelOfDetail(words);
    } else if (words.Accept("UNNORMALIZED_COORDS")) {
      sampler.unnormalized = true;
      sampler.min_lod = sampler.max_lod = 0;
    } else if (words.Accept("COMPARE on") || words.Accept("COMPARE_OP")) {
      words.Lack("shadow samplers");
    } else if (!words.Accept("NORMALIZED_COORDS") && !words.Accept("COMPARE off")) {
      words.FailExpected("an option of a sampler");
    }
  }
  if (sampler.min_lod > sampler.max_lod) words.Fail("MIN_LOD is above MAX_LOD");
}

}  // namespace wavediff::conform::amber

// How one number or operand stands in the bits of an instruction. Only isa/gcn includes this.
#pragma once

#include <algorithm>
#include <utility>

#include "isa/gcn/generations.h"
#include "isa/gcn/layout.h"

namespace wavediff::isa::gcn {

inline constexpr uint32_t kFirstInlineInteger = 128;
inline constexpr uint32_t kDpp8Code = 233;  // The next is the same with fi.
inline constexpr uint32_t kSdwaCode = 249;
inline constexpr uint32_t kDppCode = 250;
inline constexpr uint32_t kLiteralCode = 255;
inline constexpr uint32_t kFirstVgprCode = 256;
inline constexpr uint32_t kNoScalarBase = 0x7f;

// Moves single fields. When decoding, each call sets its last argument; when encoding, it reads it.
// So a flag that only the encoding has is first worked out from the instruction, and then passed to
// Field: after that it is right in either direction.
class Fields {
 public:
  Fields(const Chip& chip, Layout layout, Direction direction, Encoded& encoded)
      : chip_(chip),
        decoding_(direction == Direction::kDecode),
        is_vop3_(layout == Layout::kVop3 || layout == Layout::kVop3p || layout == Layout::kVopd),
        encoded_(encoded) {}

  template <typename T>
  void Field(int bit, int width, T& field) {
    const uint32_t mask = (uint64_t{1} << width) - 1;
    uint32_t& word = encoded_.words[bit / 32];
    if (decoding_) {
      field = static_cast<T>(word >> bit % 32 & mask);
      return;
    }
    const auto value = static_cast<uint32_t>(field);
    Require(value <= mask, "a value too large for its field");
    word |= (value & mask) << bit % 32;
  }

  void Flag(int bit, bool& flag) { Field(bit, 1, flag); }
  void FlagIfAny(int bit, bool& flag) {
    bit >= 0 ? Flag(bit, flag) : Require(!flag, "a flag that the chip lacks");
  }

  // A field that means nothing, but that assemblers fill.
  void Filler(int bit, int width, uint32_t value) { Field(bit, width, value); }

  void Signed(int bit, int width, int32_t& field) {
    const int rest = 32 - width;
    uint32_t low = static_cast<uint32_t>(field) << rest >> rest;
    Field(bit, width, low);
    const int32_t extended = static_cast<int32_t>(low << rest) >> rest;
    Require(decoding_ || extended == field, "a value too large for its field");
    field = extended;
  }

  // The 16 bits of SOPK and SOPP, which the writer may think of as signed or not.
  void Immediate16(bool is_signed, int32_t& field) {
    Require(field >= -0x8000 && field <= 0xffff, "an immediate of more than 16 bits");
    uint16_t low = field;
    Field(0, 16, low);
    field = is_signed ? static_cast<int16_t>(low) : low;
  }

  // Bits that turn on something that Instruction cannot express.
  void Unknown(int bit, int width, std::string_view feature) {
    uint32_t value = 0;
    Field(bit, width, value);
    if (value != 0) Fail(DecodeStatus::kUnknown, feature);
  }

  void Vector(int bit, Operand& operand) { Register(bit, 8, 1, OperandKind::kVgpr, operand); }

  // An SGPR whose field counts in units of `alignment`.
  void Scalar(int bit, int width, uint32_t alignment, Operand& operand) {
    Register(bit, width, alignment, OperandKind::kSgpr, operand);
  }

  // One whose field holds `absent` for no operand.
  void OptionalScalar(int bit, Operand absent, Operand& operand) {
    Operand named = operand.IsNone() ? absent : operand;
    Scalar(bit, 7, 1, named);
    operand = named == absent ? Operand() : named;
  }

  // A field of 8 bits names any scalar source, and one of 9 a VGPR too.
  void Source(int bit, int width, Operand& operand) {
    uint32_t code = decoding_ ? 0 : CodeOf(operand);
    Field(bit, width, code);
    if (code == kLiteralCode) return LiteralDword(operand);
    if (decoding_) SetFromCode(code, operand);
  }

  void LiteralDword(Operand& operand) {
    Require(decoding_ || operand.IsLiteral(), "a missing literal");
    operand.kind = OperandKind::kLiteral;
    if (has_literal_) {
      Require(decoding_ || operand.value == encoded_.words[encoded_.dwords - 1],
              "two different literals");
    } else if (encoded_.dwords == 1 ||
               (is_vop3_ && chip_.has_vop3_literal && encoded_.dwords == 2)) {
      AddDword();
    } else {
      Fail(DecodeStatus::kInvalid, "a literal in an eight-byte encoding");
    }
    has_literal_ = true;
    Field(32 * (encoded_.dwords - 1), 32, operand.value);
  }

  void ImpliedVcc(Operand& operand) {
    Require(decoding_ || operand.Is(Sgpr::kVcc), "a lane mask other than vcc outside VOP3");
    operand = Sgpr::kVcc;
  }

  void AddDword() { ++encoded_.dwords; }
  int EndBit() const { return 32 * static_cast<int>(encoded_.dwords); }
  bool decoding() const { return decoding_; }

  void Require(bool condition, std::string_view problem) {
    if (!condition) Fail(DecodeStatus::kInvalid, problem);
  }

  void Fail(DecodeStatus status, std::string_view problem) {
    if (encoded_.status != DecodeStatus::kOk) return;
    encoded_.status = status;
    encoded_.problem = problem;
  }

 private:
  uint32_t ScalarCode(Operand operand) {
    if (operand.Is(Sgpr::kM0)) return GenerationOf(chip_).m0_code;
    if (!operand.Is(Sgpr::kNull)) return operand.value;
    Require(chip_.has_null_sgpr, "null on a chip without it");
    return GenerationOf(chip_).null_code;
  }

  uint32_t ScalarNumber(uint32_t code) const {
    if (!chip_.has_null_sgpr) return code;
    if (code == GenerationOf(chip_).null_code) return static_cast<uint32_t>(Sgpr::kNull);
    return code == GenerationOf(chip_).m0_code ? static_cast<uint32_t>(Sgpr::kM0) : code;
  }

  void Register(int bit, int width, uint32_t alignment, OperandKind kind, Operand& operand) {
    Require(decoding_ || operand.kind == kind, kind == OperandKind::kVgpr
                                                   ? "an operand that must be a VGPR and is not"
                                                   : "an operand that must be an SGPR and is not");
    Require(operand.value % alignment == 0, "a misaligned SGPR");
    const bool is_scalar = kind == OperandKind::kSgpr;
    uint32_t units = (is_scalar ? ScalarCode(operand) : operand.value) / alignment;
    Field(bit, width, units);
    operand.kind = kind;
    operand.value = is_scalar ? ScalarNumber(units * alignment) : units;
  }

  uint32_t CodeOf(const Operand& operand) {
    switch (operand.kind) {
      case OperandKind::kNone: break;
      case OperandKind::kSgpr: return ScalarCode(operand);
      case OperandKind::kVgpr: return kFirstVgprCode + operand.value;
      case OperandKind::kLiteral: return kLiteralCode;
      case OperandKind::kInline:
        if (const auto code = InlineCode(chip_, operand.value)) return *code;
    }
    Fail(DecodeStatus::kInvalid, "a missing operand, or an inline constant that does not exist");
    return 0;
  }

  void SetFromCode(uint32_t code, Operand& operand) {
    const Sgpr first_status = chip_.has_vccz_operand ? Sgpr::kVccz : Sgpr::kScc;
    const bool is_status =
        (code >= static_cast<uint32_t>(first_status) &&
         code <= static_cast<uint32_t>(Sgpr::kScc)) ||
        (chip_.has_aperture_operands && code - static_cast<uint32_t>(Sgpr::kSharedBase) < 4);
    if (code >= kFirstVgprCode) {
      operand.kind = OperandKind::kVgpr;
      operand.value = code - kFirstVgprCode;
    } else if (code < kFirstInlineInteger || is_status) {
      operand.kind = OperandKind::kSgpr;
      operand.value = ScalarNumber(code);
    } else if (const auto value = InlineValue(chip_, code)) {
      operand.kind = OperandKind::kInline;
      operand.value = *value;
    } else if ((code >= 235 && code <= 239) || code == 254) {
      Fail(DecodeStatus::kUnknown, "an aperture or lds_direct operand");
    } else {
      Fail(DecodeStatus::kInvalid, "a reserved operand number");
    }
  }

  const Chip& chip_;
  bool decoding_;
  bool is_vop3_;
  bool has_literal_ = false;
  Encoded& encoded_;
};

}  // namespace wavediff::isa::gcn

#include "isa/gcn/layout.h"

#include <array>

namespace wavediff::isa::gcn {
namespace {

constexpr uint32_t kFirstInlineInteger = 128;
constexpr uint32_t kFirstInlineFloat = 240;
constexpr uint32_t kSdwaCode = 249;
constexpr uint32_t kDppCode = 250;
constexpr uint32_t kLiteralCode = 255;
constexpr uint32_t kFirstVgprCode = 256;
constexpr uint32_t kNoScalarBase = 0x7f;

// 0.5, -0.5, 1, -1, 2, -2, 4, -4 and 1 / (2 pi).
constexpr std::array<uint32_t, 9> kInlineFloats = {0x3f000000, 0xbf000000, 0x3f800000,
                                                   0xbf800000, 0x40000000, 0xc0000000,
                                                   0x40800000, 0xc0800000, 0x3e22f983};

constexpr uint32_t InlineFloatCount(const Chip& chip) { return chip.has_inverse_two_pi ? 9 : 8; }

// The layouts of one generation, and the fields that have moved within a layout.
struct Generation {
  std::array<Prefix, static_cast<size_t>(Layout::kExp) + 1> prefixes = {};
  int vop3_clamp_bit = 11;
  int ds_gds_bit = 17;
  int mubuf_slc_bit = 54;

  constexpr Prefix& operator[](Layout layout) { return prefixes[static_cast<int>(layout)]; }
  constexpr void Set(Layout layout, Format format, uint32_t prefix, int prefix_width,
                     uint8_t opcode_bit, uint8_t opcode_width, uint8_t dwords,
                     uint16_t first_number = 0) {
    const int rest = 32 - prefix_width;
    (*this)[layout] = {layout,     format,       ~0U << rest, prefix << rest,
                       opcode_bit, opcode_width, dwords,      first_number};
  }
};

// By Encoding. Each is described by how it differs from the one before it.
constexpr std::array<Generation, kGenerations> kLayouts = [] {
  using enum Layout;
  Generation gfx6;
  gfx6.Set(kVopc, Format::kValu, 0b0111110, 7, 17, 8, 1);
  gfx6.Set(kVop1, Format::kValu, 0b0111111, 7, 9, 7, 1, 0x180);
  gfx6.Set(kVop2, Format::kValu, 0b0, 1, 25, 6, 1, 0x100);
  gfx6.Set(kSop1, Format::kSop1, 0b101111101, 9, 8, 8, 1);
  gfx6.Set(kSopc, Format::kSopc, 0b101111110, 9, 16, 7, 1);
  gfx6.Set(kSopp, Format::kSopp, 0b101111111, 9, 16, 7, 1);
  gfx6.Set(kSopk, Format::kSopk, 0b1011, 4, 23, 5, 1);
  gfx6.Set(kSop2, Format::kSop2, 0b10, 2, 23, 7, 1);
  gfx6.Set(kSmrd, Format::kSmem, 0b11000, 5, 22, 5, 1);
  gfx6.Set(kVop3, Format::kValu, 0b110100, 6, 17, 9, 2);
  gfx6.Set(kVintrp, Format::kVintrp, 0b110010, 6, 16, 2, 1);
  gfx6.Set(kDs, Format::kDs, 0b110110, 6, 18, 8, 2);
  gfx6.Set(kMubuf, Format::kMubuf, 0b111000, 6, 18, 7, 2);
  gfx6.Set(kMtbuf, Format::kMtbuf, 0b111010, 6, 16, 3, 2);
  gfx6.Set(kMimg, Format::kMimg, 0b111100, 6, 18, 7, 2);
  gfx6.Set(kExp, Format::kExp, 0b111110, 6, 0, 0, 2);

  Generation gfx7 = gfx6;
  gfx7.Set(kFlat, Format::kFlat, 0b110111, 6, 18, 7, 2);

  Generation gfx8 = {
      .prefixes = gfx7.prefixes, .vop3_clamp_bit = 15, .ds_gds_bit = 16, .mubuf_slc_bit = 17};
  gfx8[kVop1].first_number = 0x140;
  gfx8[kSmrd] = {};
  gfx8.Set(kSmem, Format::kSmem, 0b110000, 6, 18, 8, 2);
  gfx8.Set(kVop3, Format::kValu, 0b110100, 6, 16, 10, 2);
  gfx8.Set(kVintrp, Format::kVintrp, 0b110101, 6, 16, 2, 1);
  gfx8.Set(kDs, Format::kDs, 0b110110, 6, 17, 8, 2);
  gfx8.Set(kMtbuf, Format::kMtbuf, 0b111010, 6, 15, 4, 2);
  gfx8.Set(kExp, Format::kExp, 0b110001, 6, 0, 0, 2);

  Generation gfx9 = gfx8;
  gfx9.Set(kVop3p, Format::kVop3p, 0b110100111, 9, 16, 7, 2);
  gfx9.Set(kGlobal, Format::kGlobal, 0b110111, 6, 18, 7, 2);
  gfx9[kGlobal].mask |= 3 << 14;  // The segment.
  gfx9[kGlobal].bits |= 2 << 14;
  return std::array{gfx6, gfx7, gfx8, gfx9};
}();

const Generation& GenerationOf(const Chip& chip) {
  return kLayouts[std::min(static_cast<int>(chip.encoding), kGenerations - 1)];
}

// Moves single fields. When decoding, each call sets its last argument; when encoding, it reads it.
// So a flag that only the encoding has is first worked out from the instruction, and then passed to
// Field: after that it is right in either direction.
class Fields {
 public:
  Fields(const Chip& chip, Layout layout, Direction direction, Encoded& encoded)
      : chip_(chip),
        decoding_(direction == Direction::kDecode),
        is_vop3_(layout == Layout::kVop3 || layout == Layout::kVop3p),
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
    } else if (encoded_.dwords == 1 || (is_vop3_ && chip_.has_vop3_literal)) {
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

  void Require(bool condition, std::string_view problem) {
    if (!condition) Fail(DecodeStatus::kInvalid, problem);
  }

 private:
  void Fail(DecodeStatus status, std::string_view problem) {
    if (encoded_.status != DecodeStatus::kOk) return;
    encoded_.status = status;
    encoded_.problem = problem;
  }

  void Register(int bit, int width, uint32_t alignment, OperandKind kind, Operand& operand) {
    Require(decoding_ || operand.kind == kind, kind == OperandKind::kVgpr
                                                   ? "an operand that must be a VGPR and is not"
                                                   : "an operand that must be an SGPR and is not");
    Require(operand.value % alignment == 0, "a misaligned SGPR");
    uint32_t units = operand.value / alignment;
    Field(bit, width, units);
    operand.kind = kind;
    operand.value = units * alignment;
  }

  uint32_t CodeOf(const Operand& operand) {
    switch (operand.kind) {
      case OperandKind::kNone: break;
      case OperandKind::kSgpr: return operand.value;
      case OperandKind::kVgpr: return kFirstVgprCode + operand.value;
      case OperandKind::kLiteral: return kLiteralCode;
      case OperandKind::kInline:
        if (const auto code = InlineCode(chip_, operand.value)) return *code;
    }
    Fail(DecodeStatus::kInvalid, "a missing operand, or an inline constant that does not exist");
    return 0;
  }

  void SetFromCode(uint32_t code, Operand& operand) {
    const bool is_status =
        code >= static_cast<uint32_t>(Sgpr::kVccz) && code <= static_cast<uint32_t>(Sgpr::kScc);
    if (code >= kFirstVgprCode) {
      operand.kind = OperandKind::kVgpr;
      operand.value = code - kFirstVgprCode;
    } else if (code < kFirstInlineInteger || is_status) {
      operand.kind = OperandKind::kSgpr;
      operand.value = code;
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

// The layouts. Bits are counted through the whole instruction, and no field spans two dwords.
class Layouts : Fields {
 public:
  Layouts(const Chip& chip, Layout layout, Direction direction, Instruction& instruction,
          Encoded& encoded)
      : Fields(chip, layout, direction, encoded),
        chip_(chip),
        generation_(GenerationOf(chip)),
        in_(instruction),
        info_(Info(instruction.opcode)) {}

  void Transfer(Layout layout) {
    switch (layout) {
      case Layout::kSop1:
      case Layout::kSop2:
      case Layout::kSopc: return ScalarAlu();
      case Layout::kSopk: return Sopk();
      case Layout::kSopp: return Immediate16(info_.Has(kBranch), in_.immediate);
      case Layout::kSmrd: return Smrd();
      case Layout::kSmem: return Smem();
      case Layout::kVop1:
      case Layout::kVop2:
      case Layout::kVopc: return ShortVector(layout);
      case Layout::kVop3: return Vop3();
      case Layout::kVop3p: return Vop3p();
      case Layout::kVintrp: return Vintrp();
      case Layout::kDs: return Ds();
      case Layout::kMubuf:
      case Layout::kMtbuf: return Buffer();
      case Layout::kMimg: return Mimg();
      case Layout::kGlobal:
      case Layout::kFlat: return Flat();
      case Layout::kExp: return Exp();
    }
  }

 private:
  bool HasDst() const { return info_.dst != Type::kNone; }
  bool HasSrc(int slot) const { return info_.src[slot] != Type::kNone; }
  bool DstIsScalar() const { return info_.dst == Type::kSgpr || info_.dst == Type::kMask; }

  void ScalarAlu() {
    if (HasDst()) Scalar(16, 7, 1, in_.dst);
    if (HasSrc(0)) Source(0, 8, in_.src[0]);
    if (HasSrc(1)) Source(8, 8, in_.src[1]);
    if (in_.opcode == Opcode::s_set_gpr_idx_on) Field(8, 4, in_.immediate);
  }

  void Sopk() {
    Immediate16(info_.Has(kSigned), in_.immediate);
    if (in_.opcode == Opcode::s_setreg_imm32_b32) return LiteralDword(in_.src[0]);
    Scalar(16, 7, 1, HasDst() ? in_.dst : in_.src[0]);
  }

  void Smrd() {
    if (!HasDst()) return;
    Scalar(15, 7, 1, in_.dst);
    Scalar(9, 6, 2, in_.src[0]);
    const bool needs_literal = chip_.smem_literal_offset && in_.immediate > 0xff;
    bool is_immediate = in_.src[1].IsNone() && !needs_literal;
    Flag(8, is_immediate);
    if (is_immediate) return Field(0, 8, in_.immediate);
    Require(in_.src[1].IsNone() || in_.immediate == 0, "two offsets");
    Operand offset = in_.src[1].IsNone() ? Literal(in_.immediate) : in_.src[1];
    Source(0, 8, offset);
    if (offset.IsLiteral()) {
      Require(chip_.smem_literal_offset, "a literal offset");
      in_.immediate = static_cast<int32_t>(offset.value);
    } else {
      in_.src[1] = offset;
    }
  }

  void Smem() {
    if (!HasDst()) return;
    Scalar(6, 7, 1, in_.dst);
    Scalar(0, 6, 2, in_.src[0]);
    Flag(16, in_.glc);
    bool both = !in_.src[1].IsNone() && in_.immediate != 0;
    bool is_immediate = both || in_.src[1].IsNone();
    Require(!both || chip_.smem_sgpr_plus_immediate, "two offsets");
    if (chip_.smem_sgpr_plus_immediate) Flag(14, both);
    Flag(17, is_immediate);
    if (both || !is_immediate) Scalar(both ? 57 : 32, 7, 1, in_.src[1]);
    if (!is_immediate) return;
    if (chip_.smem_signed_offset && info_.src[0] == Type::kB64)
      return Signed(32, 21, in_.immediate);
    Field(32, 20, in_.immediate);
  }

  void ShortVector(Layout layout) {
    if (layout != Layout::kVopc && HasDst()) {
      DstIsScalar() ? Scalar(17, 8, 1, in_.dst) : Vector(17, in_.dst);
    }
    if (info_.Has(kCarryOut)) ImpliedVcc(in_.carry);
    if (info_.src[2] == Type::kMask) ImpliedVcc(in_.src[2]);
    if (in_.form == Form::kSdwa) return SdwaDword(layout);
    if (layout == Layout::kVopc) ImpliedVcc(in_.dst);
    if (in_.form == Form::kDpp) return DppDword();
    if (HasSrc(0)) Source(0, 9, in_.src[0]);
    if (in_.opcode == Opcode::v_madmk_f32) {
      LiteralDword(in_.src[1]);
      return Vector(9, in_.src[2]);
    }
    if (HasSrc(1)) info_.src[1] == Type::kSgpr ? Source(9, 8, in_.src[1]) : Vector(9, in_.src[1]);
    if (in_.opcode == Opcode::v_madak_f32) LiteralDword(in_.src[2]);
  }

  void ExtraDword(uint32_t code) {
    Field(0, 9, code);
    AddDword();
    Require(HasSrc(0) && !info_.Has(kShortOnly) && info_.src[0] != Type::kB64,
            "SDWA or DPP on an opcode that has neither");
  }

  void SdwaDword(Layout layout) {
    ExtraDword(kSdwaCode);
    if (layout != Layout::kVopc) {
      Field(40, 3, in_.sdwa.dst);
      Field(43, 2, in_.sdwa.unused);
      Flag(45, in_.clamp);
      if (chip_.has_sdwa_scalar_operands) Field(46, 2, in_.omod);
    } else {
      bool names_dst = chip_.has_sdwa_scalar_operands && !in_.dst.Is(Sgpr::kVcc);
      chip_.has_sdwa_scalar_operands ? Flag(47, names_dst) : Flag(45, in_.clamp);
      names_dst ? Scalar(40, 7, 1, in_.dst) : ImpliedVcc(in_.dst);
    }
    for (int slot = 0; slot < 2 && HasSrc(slot); ++slot) {
      Operand& operand = in_.src[slot];
      const int controls = 48 + 8 * slot;
      Field(controls, 3, in_.sdwa.src[slot]);
      Flag(controls + 3, operand.sext);
      Flag(controls + 4, operand.neg);
      Flag(controls + 5, operand.abs);
      bool is_scalar = chip_.has_sdwa_scalar_operands && !operand.IsVgpr();
      if (chip_.has_sdwa_scalar_operands) Flag(controls + 7, is_scalar);
      const int bit = slot == 0 ? 32 : 9;
      is_scalar ? Source(bit, 8, operand) : Vector(bit, operand);
    }
    Require(in_.sdwa.dst <= Select::kDword && in_.sdwa.src[0] <= Select::kDword &&
                in_.sdwa.src[1] <= Select::kDword && in_.sdwa.unused <= Unused::kPreserve,
            "a reserved SDWA selector");
  }

  void DppDword() {
    ExtraDword(kDppCode);
    Field(40, 9, in_.dpp.control);
    Flag(51, in_.dpp.bound_ctrl);
    Field(56, 4, in_.dpp.bank_mask);
    Field(60, 4, in_.dpp.row_mask);
    for (int slot = 0; slot < 2 && HasSrc(slot); ++slot) {
      Vector(slot == 0 ? 32 : 9, in_.src[slot]);
      Flag(52 + 2 * slot, in_.src[slot].neg);
      Flag(53 + 2 * slot, in_.src[slot].abs);
    }
    const uint16_t control = in_.dpp.control;
    Require(control < kDppRowShl || (control < kDppWaveShl && control % 16 != 0) ||
                (control >= kDppWaveShl && control < kDppRowMirror && control % 4 == 0) ||
                (control >= kDppRowMirror && control <= kDppRowBcast31),
            "a reserved DPP control");
  }

  void Vop3Source(int field, Operand& operand) {
    Source(32 + 9 * field, 9, operand);
    Flag(61 + field, operand.neg);
    if (info_.Has(kCarryOut) || info_.format == Format::kVop3p) {
      Require(!operand.abs, "abs in an encoding that lacks it");
    } else {
      Flag(8 + field, operand.abs);
    }
  }

  void Vop3() {
    if (HasDst()) DstIsScalar() ? Scalar(0, 8, 1, in_.dst) : Vector(0, in_.dst);
    if (info_.Has(kCarryOut)) {
      Scalar(8, 7, 1, in_.carry);
    } else if (chip_.has_op_sel) {
      Field(11, 4, in_.halves.op_sel);
    }
    const int clamp_bit = generation_.vop3_clamp_bit;  // The carry may lie over it.
    if (clamp_bit >= 15 || !info_.Has(kCarryOut)) Flag(clamp_bit, in_.clamp);
    Field(59, 2, in_.omod);
    if (info_.format == Format::kVintrp) {
      Field(32, 6, in_.attribute);
      Field(38, 2, in_.channel);
      return HasSrc(0) ? Vop3Source(1, in_.src[0]) : InterpParameter(41);
    }
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) Vop3Source(slot, in_.src[slot]);
  }

  void Vop3p() {
    Vector(0, in_.dst);
    Field(8, 3, in_.halves.neg_hi);
    Field(11, 3, in_.halves.op_sel);
    Flag(15, in_.clamp);
    uint8_t first_two = in_.halves.op_sel_hi & 3;
    bool third = !HasSrc(2) || (in_.halves.op_sel_hi & 4) != 0;
    Field(59, 2, first_two);
    Flag(14, third);
    in_.halves.op_sel_hi = first_two | (third && HasSrc(2) ? 4 : 0);
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) Vop3Source(slot, in_.src[slot]);
  }

  void InterpParameter(int bit) {
    Field(bit, 8, in_.immediate);
    Require(in_.immediate <= kInterpP0, "a reserved interpolation parameter");
  }

  void Vintrp() {
    Vector(18, in_.dst);
    Field(10, 6, in_.attribute);
    Field(8, 2, in_.channel);
    HasSrc(0) ? Vector(0, in_.src[0]) : InterpParameter(0);
  }

  void Ds() {
    Field(0, 16, in_.immediate);
    Flag(generation_.ds_gds_bit, in_.gds);
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) Vector(32 + 8 * slot, in_.src[slot]);
    if (HasDst()) Vector(56, in_.dst);
  }

  // MUBUF, MTBUF and MIMG have one field for the data that go out and for those that come back.
  void SharedData() {
    if (!HasSrc(kDataSlot)) return Vector(40, in_.dst);
    Vector(40, in_.src[kDataSlot]);
    if (info_.Has(kAtomic) && in_.glc) in_.dst = in_.src[kDataSlot];
  }

  void Buffer() {
    if (!HasSrc(kResourceSlot)) return;
    Field(0, 12, in_.immediate);
    Flag(12, in_.offen);
    Flag(13, in_.idxen);
    Flag(14, in_.glc);
    if (chip_.has_buffer_addr64) Flag(15, in_.addr64);
    Require(!in_.addr64 || (chip_.has_buffer_addr64 && !in_.offen && !in_.idxen),
            "addr64 where it is not allowed");
    if (info_.format == Format::kMtbuf) {
      Field(19, 4, in_.data_format);
      Field(23, 3, in_.number_format);
    } else {
      Unknown(16, 1, "a buffer load into LDS");
    }
    Flag(info_.format == Format::kMubuf ? generation_.mubuf_slc_bit : 54, in_.slc);
    Unknown(55, 1, "tfe");
    if (in_.offen || in_.idxen || in_.addr64) Vector(32, in_.src[kAddressSlot]);
    SharedData();
    Scalar(48, 5, 4, in_.src[kResourceSlot]);
    Source(56, 8, in_.src[kScalarOffsetSlot]);
  }

  void Mimg() {
    Field(8, 4, in_.mask);
    Flag(12, in_.unorm);
    Flag(13, in_.glc);
    Flag(14, in_.da);
    if (chip_.has_a16) {
      Flag(15, in_.a16);
    } else {
      Unknown(15, 1, "r128");
    }
    Unknown(16, 2, "tfe or lwe");
    Flag(25, in_.slc);
    Unknown(63, 1, "d16");
    Vector(32, in_.src[kAddressSlot]);
    SharedData();
    Scalar(48, 5, 4, in_.src[kResourceSlot]);
    if (HasSrc(kSamplerSlot)) Scalar(53, 5, 4, in_.src[kSamplerSlot]);
  }

  void Flat() {
    if (info_.format == Format::kGlobal) {
      Signed(0, 13, in_.immediate);
      Operand base = in_.src[1].IsNone() ? S(kNoScalarBase) : in_.src[1];
      Scalar(48, 7, 1, base);
      if (base.value != kNoScalarBase) in_.src[1] = base;
    } else {
      Field(0, chip_.has_global ? 12 : 0, in_.immediate);
      Unknown(14, 2, "a scratch_ instruction");
    }
    Unknown(13, 1, "a global load into LDS");
    Flag(16, in_.glc);
    Flag(17, in_.slc);
    Vector(32, in_.src[kAddressSlot]);
    if (HasSrc(kDataSlot)) Vector(40, in_.src[kDataSlot]);
    if (HasDst() && (in_.glc || !info_.Has(kAtomic))) Vector(56, in_.dst);
  }

  void Exp() {
    Field(0, 4, in_.mask);
    Field(4, 6, in_.target);
    Flag(10, in_.compressed);
    Flag(11, in_.done);
    Flag(12, in_.valid_mask);
    for (int slot = 0; slot < 4; ++slot) {
      const int channels = in_.compressed ? 3 << (2 * slot) : 1 << slot;
      if ((in_.mask & channels) != 0) Vector(32 + 8 * slot, in_.src[slot]);
    }
  }

  const Chip& chip_;
  const Generation& generation_;
  Instruction& in_;
  const OpcodeInfo& info_;
};

}  // namespace

std::span<const Prefix> Prefixes(const Chip& chip) { return GenerationOf(chip).prefixes; }

const Prefix& PrefixOf(const Chip& chip, Layout layout) {
  return Prefixes(chip)[static_cast<int>(layout)];
}

std::optional<uint32_t> InlineCode(const Chip& chip, uint32_t bits) {
  const auto integer = static_cast<int32_t>(bits);
  if (integer >= 0 && integer <= 64) return kFirstInlineInteger + integer;
  if (integer >= -16 && integer < 0) return kFirstInlineInteger + 64 - integer;
  for (uint32_t i = 0; i < InlineFloatCount(chip); ++i) {
    if (kInlineFloats[i] == bits) return kFirstInlineFloat + i;
  }
  return std::nullopt;
}

std::optional<uint32_t> InlineValue(const Chip& chip, uint32_t code) {
  const uint32_t integer = code - kFirstInlineInteger;
  if (integer <= 64) return integer;
  if (integer <= 64 + 16) return 64 - integer;
  const uint32_t index = code - kFirstInlineFloat;
  if (index < InlineFloatCount(chip)) return kInlineFloats[index];
  return std::nullopt;
}

void TransferFields(const Chip& chip, Layout layout, Direction direction, Instruction& instruction,
                    Encoded& encoded) {
  if (direction == Direction::kDecode && IsShortVector(layout)) {
    const uint32_t first_source = encoded.words[0] & 0x1ff;
    if (first_source == kSdwaCode && chip.has_sdwa) instruction.form = Form::kSdwa;
    if (first_source == kDppCode && chip.has_dpp) instruction.form = Form::kDpp;
  }
  Layouts(chip, layout, direction, instruction, encoded).Transfer(layout);
}

}  // namespace wavediff::isa::gcn

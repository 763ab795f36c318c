#include "isa/gcn/layout.h"

#include <algorithm>
#include <array>
#include <utility>

#include "isa/gcn/fields.h"
#include "isa/gcn/generations.h"

namespace wavediff::isa::gcn {
namespace {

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

  // The fields hold an AGPR's own number. The opcode or one bit says which operands are such.
  void Transfer(Layout layout) {
    if (chip_.agpr_count == 0) return TransferFields(layout);
    const bool is_ds = layout == Layout::kDs;
    const bool is_memory = is_ds || info_.unit == Unit::kBuffer;
    std::array<Operand*, 3> data = {};
    if (is_memory || info_.Has(kToAgpr)) data[0] = &in_.dst;
    if (is_memory || info_.Has(kFromAgpr))
      data[1] = &in_.src[is_ds ? 1 : is_memory ? kDataSlot : 0];
    if (is_ds) data[2] = &in_.src[2];
    bool in_agprs = !is_memory;
    for (Operand* operand : data) {
      if (operand == nullptr || !operand->IsVgpr()) continue;
      in_agprs |= operand->value >= kFirstAgpr;
      operand->value %= kFirstAgpr;
    }
    if (is_memory) Flag(is_ds ? 25 : 55, in_agprs);
    TransferFields(layout);
    for (Operand* operand : data) {
      if (in_agprs && operand != nullptr && operand->IsVgpr()) operand->value += kFirstAgpr;
    }
  }

 private:
  void TransferFields(Layout layout) {
    switch (layout) {
      case Layout::kSop1:
      case Layout::kSop2:
      case Layout::kSopc: return ScalarAlu();
      case Layout::kSopk: return Sopk();
      case Layout::kSopp:
        return Immediate16(info_.Has(kBranch) || info_.Has(kSigned), in_.immediate);
      case Layout::kSmrd: return Smrd();
      case Layout::kSmem: return chip_.has_null_sgpr ? SmemWithNull() : Smem();
      case Layout::kVop1:
      case Layout::kVop2:
      case Layout::kVopc: return ShortVector(layout);
      case Layout::kVop3: return Vop3();
      case Layout::kVop3p: return Vop3p();
      case Layout::kVopd: return Vopd();
      case Layout::kVintrp: return Vintrp();
      case Layout::kVinterp: return Vinterp();
      case Layout::kLdsDir: return LdsDir();
      case Layout::kDs: return Ds();
      case Layout::kMubuf:
      case Layout::kMtbuf: return chip_.has_scopes ? LongBuffer() : Buffer();
      case Layout::kSample:
      case Layout::kMimg: return chip_.has_scopes ? LongImage(layout == Layout::kSample) : Mimg();
      case Layout::kGlobal:
      case Layout::kScratch:
      case Layout::kFlat: return chip_.has_scopes ? LongFlat() : Flat();
      case Layout::kExp: return Exp();
    }
  }

  bool HasDst() const { return info_.dst != Type::kNone; }
  bool HasSrc(int slot) const { return info_.src[slot] != Type::kNone; }
  bool DstIsScalar() const {
    return info_.dst == Type::kSgpr || info_.dst == Type::kMask || info_.Has(kScalarResult);
  }
  bool WritesOnlyExec() const { return info_.Has(kWritesExec) && chip_.cmpx_writes_only_exec; }

  void ImpliedExec() {
    Require(decoding() || in_.dst.Is(Sgpr::kExec), "a v_cmpx that writes more than exec");
    in_.dst = Sgpr::kExec;
  }

  static bool HasFixedLiteral(const OpcodeInfo& info) {
    return info.Has(kLiteralFactor) || info.Has(kLiteralAddend);
  }
  static int LiteralSlot(const OpcodeInfo& info) { return info.Has(kLiteralFactor) ? 1 : 2; }
  // The source in the second field.
  static int SecondSlot(const OpcodeInfo& info) { return info.Has(kLiteralFactor) ? 2 : 1; }

  void CachePolicy(const Generation::Policy& bits) {
    FlagIfAny(bits.glc, in_.glc);
    FlagIfAny(bits.slc, in_.slc);
    FlagIfAny(bits.dlc, in_.dlc);
    FlagIfAny(bits.scc, in_.scc);
    Require(in_.scope == Scope::kCu && in_.hint == 0, "a scope on a chip without them");
  }

  void ScopeAndHint(int bit, int hint_width) {
    const bool is_atomic = info_.Has(kAtomic);
    Require(!in_.slc && !in_.dlc && (is_atomic || !in_.glc), "a flag that the chip lacks");
    Field(bit, 2, in_.scope);
    uint8_t hint = in_.hint | (in_.glc ? 1 : 0);
    Field(bit + 2, hint_width, hint);
    in_.glc = is_atomic && (hint & 1) != 0;
    in_.hint = hint - (in_.glc ? 1 : 0);
  }

  void ScalarAlu() {
    if (HasDst()) Scalar(16, 7, 1, in_.dst);
    if (HasSrc(0)) Source(0, 8, in_.src[0]);
    if (HasSrc(1)) Source(8, 8, in_.src[SecondSlot(info_)]);
    if (HasFixedLiteral(info_)) LiteralDword(in_.src[LiteralSlot(info_)]);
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

  void SmemWithNull() {
    if (!HasDst()) return;
    Scalar(6, 7, 1, in_.dst);
    Scalar(0, 6, 2, in_.src[0]);
    chip_.has_scopes ? ScopeAndHint(21, 2) : CachePolicy(generation_.smem);
    OptionalScalar(57, Sgpr::kNull, in_.src[1]);
    Signed(32, chip_.smem_offset_bits + 1, in_.immediate);
    Require(in_.immediate >= 0 || info_.src[0] == Type::kB64, "a negative offset into a buffer");
  }

  // With true16, the top bit of the number of a 16-bit VGPR picks its high half. `move` moves the
  // operand in that form. Slot 3 is the destination's.
  template <typename Move>
  void WithHalf(int slot, Move move) {
    Operand& operand = slot == 3 ? in_.dst : in_.src[slot];
    if (!chip_.has_true16 || !IsNarrow(slot == 3 ? info_.dst : info_.src[slot]))
      return move(operand);
    operand.value |= (in_.halves.op_sel >> slot & 1) << 7;
    move(operand);
    if (!operand.IsVgpr()) return;
    in_.halves.op_sel |= operand.value >> 7 << slot;
    operand.value %= 128;
  }
  void ShortVgpr(int bit, int slot) {
    WithHalf(slot, [&](Operand& operand) { Vector(bit, operand); });
  }

  void ShortVector(Layout layout) {
    if (layout != Layout::kVopc && HasDst()) {
      DstIsScalar() ? Scalar(17, 8, 1, in_.dst) : ShortVgpr(17, 3);
    }
    if (info_.Has(kCarryOut)) ImpliedVcc(in_.carry);
    if (info_.src[2] == Type::kMask) ImpliedVcc(in_.src[2]);
    if (in_.form == Form::kSdwa) return SdwaDword(layout);
    if (layout == Layout::kVopc) WritesOnlyExec() ? ImpliedExec() : ImpliedVcc(in_.dst);
    if (in_.form == Form::kDpp) return ShortDpp();
    if (HasSrc(0)) WithHalf(0, [this](Operand& operand) { Source(0, 9, operand); });
    if (HasSrc(1))
      info_.src[1] == Type::kSgpr ? Source(9, 8, in_.src[1]) : ShortVgpr(9, SecondSlot(info_));
    if (HasFixedLiteral(info_)) LiteralDword(in_.src[LiteralSlot(info_)]);
  }

  void ExtraDword(int bit, uint32_t code) {
    Filler(bit, 9, code);
    AddDword();
    const bool is_wide = IsWide(info_.src[0]) || IsWide(info_.dst);
    Require(HasSrc(0) && !info_.Has(kShortOnly) &&
                (!is_wide || (chip_.has_dpp_row_broadcast && code == kDppCode)),
            "SDWA or DPP on an opcode that has neither");
  }

  void SdwaDword(Layout layout) {
    ExtraDword(0, kSdwaCode);
    if (layout != Layout::kVopc) {
      Field(40, 3, in_.sdwa.dst);
      Field(43, 2, in_.sdwa.unused);
      Flag(45, in_.clamp);
      if (chip_.has_sdwa_scalar_operands) Field(46, 2, in_.omod);
    } else if (WritesOnlyExec()) {
      ImpliedExec();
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

  bool HasDppControl(uint16_t control) const {
    if (control < kDppWaveShl) return control < kDppRowShl || control % 16 != 0;
    if (control == kDppRowMirror || control == kDppRowHalfMirror) return true;
    if (control / 16 == kDppRowShare / 16 && chip_.has_dpp_row_broadcast) return true;
    if (control >= kDppRowShare) return chip_.has_dpp8 && control < kDppRowXmask + 16;
    return chip_.has_dpp_across_rows &&
           (control < kDppRowMirror ? control % 4 == 0 : control <= kDppRowBcast31);
  }

  // All of it but the source. `source_bit` is that of the field which says that there is one.
  void DppDword(int source_bit) {
    Dpp& dpp = in_.dpp;
    const int first = EndBit();
    Require(chip_.has_dpp8 || (dpp.control != kDppEight && !dpp.fetch_inactive),
            "DPP8 or fi on a chip without them");
    if (dpp.control == kDppEight) {
      ExtraDword(source_bit, kDpp8Code + (dpp.fetch_inactive ? 1 : 0));
      return Field(first + 8, 24, dpp.eight_lanes);
    }
    ExtraDword(source_bit, kDppCode);
    Field(first + 8, 9, dpp.control);
    if (chip_.has_dpp8) Flag(first + 18, dpp.fetch_inactive);
    Flag(first + 19, dpp.bound_ctrl);
    Field(first + 24, 4, dpp.bank_mask);
    Field(first + 28, 4, dpp.row_mask);
    Require(HasDppControl(dpp.control), "a reserved DPP control");
  }

  void ShortDpp() {
    DppDword(0);
    const bool has_signs = in_.dpp.control != kDppEight;
    for (int slot = 0; slot < 2 && HasSrc(slot); ++slot) {
      ShortVgpr(slot == 0 ? 32 : 9, slot);
      FlagIfAny(has_signs ? 52 + 2 * slot : -1, in_.src[slot].neg);
      FlagIfAny(has_signs ? 53 + 2 * slot : -1, in_.src[slot].abs);
    }
  }

  void Vop3Source(int field, Operand& operand) {
    if (in_.form == Form::kDpp && field == 0) {
      DppDword(32);
      Vector(64, operand);
    } else {
      Source(32 + 9 * field, 9, operand);
    }
    if (info_.Has(kTruthTable)) return;
    Flag(61 + field, operand.neg);
    if (info_.Has(kCarryOut) || info_.format == Format::kVop3p ||
        info_.format == Format::kVinterp) {
      Require(!operand.abs, "abs in an encoding that lacks it");
    } else {
      Flag(8 + field, operand.abs);
    }
  }

  void TruthTable() {
    std::array<int32_t, 3> parts = {in_.immediate & 7, in_.immediate >> 3 & 7, in_.immediate >> 6};
    Field(61, 3, parts[0]);
    Field(8, 3, parts[1]);
    Field(59, 2, parts[2]);
    in_.immediate = parts[0] | parts[1] << 3 | parts[2] << 6;
  }

  void Vop3() {
    if (WritesOnlyExec()) {
      ImpliedExec();
      Filler(0, 8, in_.dst.value);
    } else if (HasDst()) {
      DstIsScalar() ? Scalar(0, 8, 1, in_.dst) : Vector(0, in_.dst);
    }
    if (info_.Has(kCarryOut)) {
      Scalar(8, 7, 1, in_.carry);
    } else if (chip_.has_op_sel) {
      Field(11, 4, in_.halves.op_sel);
      // An accumulator is the half that is written, whatever its own bit says.
      if (info_.Has(kReadsDst) && !HasSrc(2)) in_.halves.op_sel &= ~4;
    }
    const int clamp_bit = generation_.vop3_clamp_bit;  // The carry may lie over it.
    if (clamp_bit >= 15 || !info_.Has(kCarryOut)) Flag(clamp_bit, in_.clamp);
    info_.Has(kTruthTable) ? TruthTable() : Field(59, 2, in_.omod);
    if (info_.format == Format::kVintrp) {
      Field(32, 6, in_.attribute);
      Field(38, 2, in_.channel);
      return HasSrc(0) ? Vop3Source(1, in_.src[0]) : InterpParameter(41);
    }
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) Vop3Source(slot, in_.src[slot]);
  }

  void Vop3p() {
    Vector(0, in_.dst);
    if (!HasSrc(1)) {
      Filler(14, 1, 1);
      Filler(59, 2, 3);
      return Source(32, 9, in_.src[0]);
    }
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

  void DualSources(int bit, const OpcodeInfo& info, std::span<Operand> src) {
    Source(bit, 9, src[0]);
    if (info.src[1] != Type::kNone) Vector(bit + 9, src[SecondSlot(info)]);
    if (info.src[2] == Type::kMask) ImpliedVcc(src[2]);
    if (HasFixedLiteral(info)) LiteralDword(src[LiteralSlot(info)]);
    Require(std::ranges::none_of(src, [](Operand each) { return each.abs || each.neg; }),
            "a modifier in VOPD");
  }

  void Vopd() {
    SecondHalf& second = in_.second;
    uint32_t number = DualNumber(chip_, second.opcode).value_or(0);
    Field(17, 5, number);
    const std::optional<Opcode> opcode = FindDualOpcode(chip_, number);
    if (!opcode) return Fail(DecodeStatus::kUnknown, "an opcode that the tables lack");
    second.opcode = *opcode;
    Vector(56, in_.dst);
    uint32_t pair = second.dst.value / 2;
    Field(49, 7, pair);
    const Operand other = V(2 * pair + (~in_.dst.value & 1));
    Require(decoding() || second.dst == other,
            "two results of VOPD that are both odd or both even");
    second.dst = other;
    DualSources(0, info_, in_.src);
    DualSources(32, Info(second.opcode), second.src);
  }

  void Vinterp() {
    Vector(0, in_.dst);
    Field(8, 3, in_.wait_exp);
    Unknown(11, 4, "op_sel on an interpolation");
    Flag(15, in_.clamp);
    for (int slot = 0; slot < 3; ++slot) {
      Vop3Source(slot, in_.src[slot]);
      Require(in_.src[slot].IsVgpr(), "an operand that must be a VGPR and is not");
    }
  }

  void LdsDir() {
    Vector(0, in_.dst);
    Field(8, 2, in_.channel);
    Field(10, 6, in_.attribute);
    Field(16, 4, in_.wait_vdst);
    bool goes_ahead = !in_.waits_for_vm_vsrc;
    chip_.has_scopes ? Flag(23, goes_ahead) : Require(goes_ahead, "a flag that the chip lacks");
    in_.waits_for_vm_vsrc = !goes_ahead;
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
    FlagIfAny(chip_.has_scopes ? -1 : generation_.ds_gds_bit, in_.gds);
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) Vector(32 + 8 * slot, in_.src[slot]);
    if (HasDst()) Vector(56, in_.dst);
  }

  // MUBUF, MTBUF and MIMG have one field for the data that go out and for those that come back.
  void SharedData(int bit) {
    if (!HasSrc(kDataSlot)) return Vector(bit, in_.dst);
    Vector(bit, in_.src[kDataSlot]);
    if (info_.Has(kAtomic) && in_.glc) in_.dst = in_.src[kDataSlot];
  }

  void Buffer() {
    if (!HasSrc(kResourceSlot))
      return chip_.has_scope_bits ? CachePolicy(generation_.mubuf) : void();
    const bool is_typed = info_.format == Format::kMtbuf;
    Field(0, 12, in_.immediate);
    Flag(generation_.buffer.offen, in_.offen);
    Flag(generation_.buffer.idxen, in_.idxen);
    CachePolicy(is_typed ? generation_.mtbuf : generation_.mubuf);
    if (chip_.has_buffer_addr64) Flag(15, in_.addr64);
    Require(!in_.addr64 || (chip_.has_buffer_addr64 && !in_.offen && !in_.idxen),
            "addr64 where it is not allowed");
    if (!is_typed) {
      Unknown(16, 1, "a buffer load into LDS");
    } else if (chip_.descriptor_layout == DescriptorLayout::kGfx6) {
      Field(19, 4, in_.data_format);
      Field(23, 3, in_.number_format);
    } else {
      Field(19, 7, in_.data_format);
      Unknown(53, 1, "d16 or tfe");
    }
    if (chip_.agpr_count == 0) Unknown(generation_.buffer.tfe, 1, "tfe");
    if (in_.offen || in_.idxen || in_.addr64) Vector(32, in_.src[kAddressSlot]);
    SharedData(40);
    Scalar(48, 5, 4, in_.src[kResourceSlot]);
    Source(56, 8, in_.src[kScalarOffsetSlot]);
  }

  void LongBuffer() {
    Scalar(0, 7, 1, in_.src[kScalarOffsetSlot]);
    Unknown(22, 1, "tfe");
    ScopeAndHint(50, 3);
    SharedData(32);
    Scalar(41, 7, 1, in_.src[kResourceSlot]);
    info_.format == Format::kMtbuf ? Field(55, 7, in_.data_format) : Filler(55, 7, 1);
    Flag(62, in_.offen);
    Flag(63, in_.idxen);
    if (in_.offen || in_.idxen) Vector(64, in_.src[kAddressSlot]);
    Signed(72, 24, in_.immediate);
    Require(in_.immediate >= 0, "a negative offset into a buffer");
  }

  // The addresses after the first. Where there are too few fields, the last starts a range.
  void MoreAddresses(std::span<const int> field_bits) {
    const int count = ImageAddressCount(chip_, in_) - 1;
    for (int i = 0; i < count; ++i) {
      uint8_t& vgpr = in_.more_addresses[i];
      if (i < std::ssize(field_bits)) {
        Field(field_bits[i], 8, vgpr);
        continue;
      }
      const int next = in_.more_addresses[i - 1] + 1;
      Require(
          chip_.last_address_field_is_range && next <= UINT8_MAX && (decoding() || vgpr == next),
          "more scattered addresses than it has fields");
      vgpr = next;
    }
  }

  void Mimg() {
    const auto& bits = generation_.image;
    Field(8, 4, in_.mask);
    Flag(bits.unorm, in_.unorm);
    CachePolicy(generation_.mimg);
    FlagIfAny(chip_.has_image_dim ? -1 : 14, in_.da);
    if (chip_.has_image_dim) Field(bits.dim, 3, in_.dim);
    if (chip_.has_a16) Flag(bits.a16, in_.a16);
    if (!chip_.has_a16 || bits.a16 != 15) Unknown(15, 1, "r128");
    Unknown(bits.tfe_and_lwe, 2, "tfe or lwe");
    chip_.has_a16 ? Flag(bits.d16, in_.d16) : Unknown(bits.d16, 1, "d16");
    Vector(32, in_.src[kAddressSlot]);
    SharedData(40);
    Scalar(48, 5, 4, in_.src[kResourceSlot]);
    if (HasSrc(kSamplerSlot)) Scalar(bits.sampler, 5, 4, in_.src[kSamplerSlot]);

    int dwords = in_.nsa ? (ImageAddressCount(chip_, in_) + 2) / 4 : 0;
    if (chip_.last_address_field_is_range) dwords = std::min(dwords, 1);
    Field(bits.nsa, bits.nsa_width, dwords);
    in_.nsa = dwords != 0;
    for (int i = 0; i < dwords; ++i) AddDword();
    constexpr int kFields[] = {64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144, 152};
    if (in_.nsa) MoreAddresses(std::span(kFields).first(4 * dwords));
  }

  // It always names its addresses one by one. They count as a range if they are one.
  void LongImage(bool samples) {
    if (samples != info_.Has(kSampler))
      return Fail(DecodeStatus::kUnknown, "an opcode that the tables lack");
    Field(0, 3, in_.dim);
    Unknown(4, 1, "r128");
    Flag(5, in_.d16);
    Flag(6, in_.a16);
    Field(22, 4, in_.mask);
    Require(!in_.da, "a flag that the chip lacks");
    FlagIfAny(samples ? 13 : -1, in_.unorm);
    Unknown(samples ? 3 : 55, 1, "tfe");
    if (samples) Unknown(40, 1, "lwe");
    if (samples) Scalar(55, 7, 1, in_.src[kSamplerSlot]);
    ScopeAndHint(50, 3);
    SharedData(32);
    Scalar(41, 7, 1, in_.src[kResourceSlot]);
    Vector(64, in_.src[kAddressSlot]);

    decltype(in_.more_addresses) range = {};
    for (int i = 1; i < ImageAddressCount(chip_, in_); ++i)
      range[i - 1] = in_.src[kAddressSlot].value + i;
    if (!in_.nsa) in_.more_addresses = range;
    constexpr int kFields[] = {72, 80, 88, 56};
    MoreAddresses(std::span(kFields).first(samples ? 3 : 4));
    in_.nsa = in_.more_addresses != range;
    if (!in_.nsa) in_.more_addresses = {};
  }

  void FlatData(int data_bit, int dst_bit) {
    if (HasSrc(kDataSlot)) Vector(data_bit, in_.src[kDataSlot]);
    if (HasDst() && (in_.glc || !info_.Has(kAtomic))) Vector(dst_bit, in_.dst);
  }

  // Scratch has a bit for whether there is a VGPR.
  void FlatAddress(int base_bit, int enable_bit, int address_bit) {
    bool has_vgpr = HasSrc(kAddressSlot) &&
                    (info_.format != Format::kScratch || !in_.src[kAddressSlot].IsNone());
    if (info_.format == Format::kScratch) Flag(enable_bit, has_vgpr);
    if (has_vgpr) Vector(address_bit, in_.src[kAddressSlot]);
    if (HasSrc(1)) {
      OptionalScalar(base_bit, chip_.has_null_sgpr ? Sgpr::kNull : S(kNoScalarBase), in_.src[1]);
      // Mesa 22 and 23 go on using the older code for none, on gfx1100 too.
      if (in_.src[1].Is(Sgpr::kExecHi)) in_.src[1] = {};
    } else if (chip_.has_null_sgpr) {
      Filler(base_bit, 7, generation_.null_code);
    }
  }

  // One field says whether it has an SGPR or a VGPR; where there is a null SGPR, or neither.
  void ScratchAddressOfOneRegister() {
    Operand& vgpr = in_.src[kAddressSlot];
    Require(vgpr.IsNone() || in_.src[1].IsNone(), "a scratch access with two registers");
    if (!chip_.has_null_sgpr) {
      OptionalScalar(48, S(kNoScalarBase), in_.src[1]);
      if (in_.src[1].IsNone()) Vector(32, vgpr);
      return;
    }
    Operand base = vgpr.IsNone() ? in_.src[1] : Sgpr::kNull;
    OptionalScalar(48, S(kNoScalarBase), base);
    if (base.Is(Sgpr::kNull)) return Vector(32, vgpr);
    in_.src[1] = base;
  }

  void Flat() {
    if (info_.format != Format::kFlat) {
      Signed(0, chip_.global_offset_bits, in_.immediate);
    } else {
      Field(0, std::max(chip_.global_offset_bits - 1, 0), in_.immediate);
    }
    // Bit 55 says that the data are in AGPRs, on the chips that have those.
    const int enable_bit = chip_.agpr_count != 0 ? 13 : 55;
    const bool has_enable_bit =
        info_.format == Format::kScratch && chip_.has_scratch_sgpr_plus_vgpr;
    if (generation_.flat.dlc != 13 && !has_enable_bit) Unknown(13, 1, "a global load into LDS");
    CachePolicy(generation_.flat);
    FlatData(40, 56);
    if (info_.format == Format::kScratch && !chip_.has_scratch_sgpr_plus_vgpr)
      return ScratchAddressOfOneRegister();
    FlatAddress(48, enable_bit, 32);
  }

  void LongFlat() {
    Signed(72, 24, in_.immediate);
    ScopeAndHint(50, 3);
    FlatData(55, 32);
    FlatAddress(0, 49, 64);
  }

  void Exp() {
    Field(0, 4, in_.mask);
    Field(4, 6, in_.target);
    FlagIfAny(chip_.has_export_flags ? 10 : -1, in_.compressed);
    Flag(11, in_.done);
    FlagIfAny(chip_.has_export_flags ? 12 : -1, in_.valid_mask);
    if (!chip_.has_export_flags) Unknown(13, 1, "an export by rows");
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

// Some numbers in place of the first source say that another dword follows.
void FindForm(const Chip& chip, Layout layout, const Encoded& encoded, Instruction& instruction) {
  if (layout == Layout::kVopd) instruction.form = Form::kDual;
  const bool is_long = chip.has_vop3_dpp && (layout == Layout::kVop3 || layout == Layout::kVop3p);
  if (!is_long && !IsShortVector(layout)) return;
  const uint32_t source = encoded.words[is_long ? 1 : 0] & 0x1ff;
  if (source == kSdwaCode && chip.has_sdwa) instruction.form = Form::kSdwa;
  const bool by_eight = chip.has_dpp8 && source - kDpp8Code < 2;
  if (!by_eight && !(source == kDppCode && chip.has_dpp)) return;
  instruction.dpp.in_vop3 = instruction.form == Form::kVop3;
  instruction.form = Form::kDpp;
  if (!by_eight) return;
  instruction.dpp.control = kDppEight;
  instruction.dpp.fetch_inactive = source != kDpp8Code;
}

}  // namespace

void TransferFields(const Chip& chip, Layout layout, Direction direction, Instruction& instruction,
                    Encoded& encoded) {
  if (direction == Direction::kDecode) FindForm(chip, layout, encoded, instruction);
  Layouts(chip, layout, direction, instruction, encoded).Transfer(layout);
}

}  // namespace wavediff::isa::gcn

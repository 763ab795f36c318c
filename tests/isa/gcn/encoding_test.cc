#include <gtest/gtest.h>

#include <stdexcept>

#include "base/random.h"
#include "isa/gcn/decode.h"
#include "isa/gcn/disassemble.h"
#include "isa/gcn/encode.h"
#include "isa/gcn/print.h"
#include "tests/isa/gcn/llvm_assembler.h"

namespace wavediff::isa::gcn {
namespace {

// Makes legal instructions with random operands and modifiers.
class Sampler {
 public:
  Sampler(const Chip& chip, Opcode opcode, uint64_t seed)
      : chip_(chip), info_(Info(opcode)), random_(seed), in_{.opcode = opcode} {}

  Instruction Make() {
    switch (info_.format) {
      case Format::kSop1:
      case Format::kSop2:
      case Format::kSopc:
      case Format::kSopk: ScalarAlu(); break;
      case Format::kSopp: Sopp(); break;
      case Format::kSmem: Smem(); break;
      case Format::kValu:
      case Format::kVop3p: VectorAlu(); break;
      case Format::kVintrp: Vintrp(); break;
      case Format::kDs: Ds(); break;
      case Format::kMubuf:
      case Format::kMtbuf:
      case Format::kMimg:
      case Format::kFlat:
      case Format::kGlobal: VectorMemory(); break;
      case Format::kExp: Exp(); break;
    }
    return in_;
  }

 private:
  bool Coin() { return random_.Percent(50); }
  bool Named(std::string_view part) const { return info_.name.find(part) != std::string::npos; }
  bool HasSrc(int slot) const { return info_.src[slot] != Type::kNone; }
  Operand Vector() { return V(random_.Below(240)); }
  Operand Scalar(Type type) {
    const int alignment = std::min(4, RegisterCount({&chip_}, type));
    return S(random_.Below(80) / alignment * alignment);
  }
  Operand Inline(Type type) {
    constexpr uint32_t kFloats[] = {0x3f000000, 0xbf800000, 0x40800000};
    return Constant(chip_, IsFloat(type) ? kFloats[random_.Below(3)] : random_.Between(-16, 64));
  }

  void ScalarAlu() {
    const bool registers_only = info_.format == Format::kSopk || Named("movrel") || Named("pc_");
    if (info_.dst != Type::kNone) in_.dst = Scalar(info_.dst);
    for (int slot = 0; slot < 2 && HasSrc(slot); ++slot) {
      in_.src[slot] = registers_only || Coin() ? Scalar(info_.src[slot])
                      : Coin()                 ? Inline(info_.src[slot])
                                               : Literal(0x12345);
    }
    if (info_.format == Format::kSopk) in_.immediate = HardwareRegister(kModeRegister, 4, 2);
    if (Named("k_i32") && Coin()) in_.immediate = -300;
    if (in_.opcode == Opcode::s_setreg_imm32_b32) in_.src[0] = Literal(3);
    if (in_.opcode == Opcode::s_set_gpr_idx_on) in_.immediate = random_.Below(16);
  }

  void Sopp() {
    if (info_.Has(kBranch)) in_.immediate = random_.Between(-100, 100);
    if (in_.opcode == Opcode::s_nop) in_.immediate = random_.Below(8);
    if (in_.opcode == Opcode::s_waitcnt) {
      for (const WaitField& field : chip_.wait_fields) {
        in_.immediate |= WaitBits(field, random_.Between(0, field.most() + 4));
      }
    }
  }

  void Smem() {
    if (info_.dst == Type::kNone) return;
    in_.dst = Scalar(info_.dst);
    in_.src[0] = Scalar(info_.src[0]);
    if (Coin()) in_.src[1] = Scalar(Type::kB32);
    if (in_.src[1].IsNone() || chip_.smem_sgpr_plus_immediate) {
      in_.immediate = random_.Below(chip_.smem_literal_offset ? 512 : 1 << chip_.smem_offset_bits);
    }
    in_.glc = chip_.smem_offset_in_bytes && Coin();
  }

  Form PickForm() {
    const ShortFormat format = ShortFormatOf(chip_, in_.opcode);
    if (format == ShortFormat::kNone || info_.Has(kShortOnly)) return Form::kNative;
    const auto form = static_cast<Form>(random_.Below(chip_.has_dpp ? 4 : 2));
    if (form <= Form::kVop3) return form;
    const bool lacks_both = !HasSrc(0) || info_.src[0] == Type::kB64 || Named("movrel");
    if (lacks_both || (form == Form::kSdwa ? Named("mac") : format == ShortFormat::kVopc)) {
      return Form::kNative;
    }
    return form;
  }

  void VectorAlu() {
    in_.form = PickForm();
    const bool wide =
        in_.form == Form::kVop3 || ShortFormatOf(chip_, in_.opcode) == ShortFormat::kNone;
    const bool rich_sdwa = in_.form == Form::kSdwa && chip_.has_sdwa_scalar_operands;
    const auto mask = [&](bool any) { return any ? Scalar(Type::kMask) : Operand(Sgpr::kVcc); };
    if (info_.dst != Type::kNone) {
      in_.dst = info_.dst == Type::kMask   ? mask(wide || rich_sdwa)
                : info_.dst == Type::kSgpr ? Scalar(Type::kB32)
                                           : Vector();
    }
    if (info_.Has(kCarryOut)) in_.carry = mask(wide);
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) {
      const Type type = info_.src[slot];
      in_.src[slot] = type == Type::kMask ? mask(wide) : type == Type::kSgpr ? S(7) : Vector();
    }
    if (in_.opcode == Opcode::v_madmk_f32) in_.src[1] = Literal(0x41200000);
    if (in_.opcode == Opcode::v_madak_f32) in_.src[2] = Literal(0x41200000);
    if (!HasSrc(0) || info_.Has(kShortOnly) || Named("movrel")) return;
    const bool bus_is_free = info_.src[2] != Type::kMask && !info_.Has(kReadsVcc);
    if (bus_is_free && (in_.form <= Form::kVop3 || rich_sdwa) && Coin()) {
      in_.src[0] = Coin()                        ? Scalar(info_.src[0])
                   : wide || rich_sdwa || Coin() ? Inline(info_.src[0])
                                                 : Literal(0x1234);
    }
    if (info_.format == Format::kVop3p) return Packed();
    if (wide || in_.form != Form::kNative) Modifiers(wide);
  }

  void Modifiers(bool wide) {
    for (int slot = 0; slot < 3 && (wide || !Named("cndmask")); ++slot) {
      if (IsFloat(info_.src[slot])) {
        in_.src[slot].neg = Coin();
        in_.src[slot].abs = !info_.Has(kCarryOut) && Coin();
      } else if (in_.form == Form::kSdwa && slot < 2 && HasSrc(slot)) {
        in_.src[slot].sext = Coin();
      }
    }
    if (wide && info_.dst == Type::kF32 && !info_.Has(kCarryOut)) {
      in_.clamp = Coin();
      in_.omod = static_cast<OutputModifier>(random_.Below(4));
    }
    if (in_.opcode == Opcode::v_mad_u16) in_.halves.op_sel = random_.Below(16);
    if (in_.opcode == Opcode::v_pack_b32_f16) in_.halves.op_sel = random_.Below(4);
    if (in_.form == Form::kSdwa) {
      const auto select = [&] { return static_cast<Select>(random_.Below(7)); };
      for (int slot = 0; slot < 2 && HasSrc(slot); ++slot) in_.sdwa.src[slot] = select();
      if (info_.dst == Type::kMask) return;
      in_.sdwa.dst = select();
      in_.sdwa.unused = static_cast<Unused>(random_.Below(3));
    }
    if (in_.form == Form::kDpp) {
      constexpr uint16_t kControls[] = {
          0x1b,          kDppRowShl + 1,    kDppRowShr + 8, kDppRowRor + 15,
          kDppWaveShl,   kDppWaveRol,       kDppWaveShr,    kDppWaveRor,
          kDppRowMirror, kDppRowHalfMirror, kDppRowBcast15, kDppRowBcast31};
      in_.dpp = {kControls[random_.Below(std::size(kControls))],
                 static_cast<uint8_t>(random_.Below(16)), static_cast<uint8_t>(random_.Below(16)),
                 Coin()};
    }
  }

  void Packed() {
    const int choices = HasSrc(2) ? 8 : 4;
    in_.halves.op_sel = random_.Below(choices);
    in_.halves.op_sel_hi = random_.Below(choices);
    in_.clamp = Coin();
    if (!IsFloat(info_.src[0])) return;
    in_.halves.neg_hi = random_.Below(choices);
    in_.src[1].neg = Coin();
  }

  void Vintrp() {
    in_.dst = Vector();
    if (HasSrc(0)) in_.src[0] = Vector();
    if (!HasSrc(0)) in_.immediate = random_.Below(3);
    in_.attribute = random_.Below(32);
    in_.channel = random_.Below(4);
    if (!chip_.has_dpp || Coin()) return;
    in_.form = Form::kVop3;
    Modifiers(true);
  }

  void Ds() {
    if (info_.dst != Type::kNone) in_.dst = Vector();
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) in_.src[slot] = Vector();
    in_.immediate = Coin() ? random_.Below(0x10000) : kSwizzleQuadMode + random_.Below(256);
  }

  void VectorMemory() {
    if (!HasSrc(kAddressSlot)) return;
    in_.glc = Coin();
    in_.slc = Coin();
    in_.src[kAddressSlot] = Vector();
    if (HasSrc(kDataSlot)) in_.src[kDataSlot] = Vector();
    if (info_.dst != Type::kNone && (in_.glc || !info_.Has(kAtomic))) in_.dst = Vector();
    if (info_.format == Format::kFlat) return;
    if (info_.format == Format::kGlobal) {
      if (Coin()) in_.src[1] = Scalar(Type::kB64);
      in_.immediate = random_.Between(-4096, 4095);
      return;
    }
    in_.src[kResourceSlot] = Scalar(Type::kB128);
    if (HasSrc(2)) in_.src[2] = Scalar(info_.src[2]);
    if (info_.format == Format::kMimg) {
      in_.mask = info_.Has(kGather) ? 1 << random_.Below(4) : random_.Between(1, 15);
      in_.da = Coin();
      in_.unorm = Coin();
      return;
    }
    if (info_.Has(kAtomic) && in_.glc) in_.dst = in_.src[kDataSlot];
    in_.immediate = random_.Below(4096);
    in_.addr64 = chip_.has_buffer_addr64 && random_.Percent(25);
    in_.offen = !in_.addr64 && Coin();
    in_.idxen = !in_.addr64 && Coin();
    if (!in_.addr64 && !in_.offen && !in_.idxen) in_.src[kAddressSlot] = {};
    if (info_.format == Format::kMtbuf) {
      in_.data_format = 14;
      in_.number_format = 7;
    }
  }

  void Exp() {
    constexpr uint8_t kTargets[] = {3, kTargetDepth, kTargetNull, kTargetPosition + 1, 63};
    in_.target = kTargets[random_.Below(std::size(kTargets))];
    in_.compressed = Coin();
    in_.done = Coin();
    in_.valid_mask = Coin();
    for (int slot = 0; slot < (in_.compressed ? 2 : 4); ++slot) {
      if (Coin()) continue;
      in_.src[slot] = Vector();
      in_.mask |= in_.compressed ? 3 << (2 * slot) : 1 << slot;
    }
  }

  const Chip& chip_;
  const OpcodeInfo& info_;
  base::Random random_;
  Instruction in_;
};

class EncodingTest : public testing::TestWithParam<const char*> {
 protected:
  const Chip& chip_ = *FindChip(GetParam());
};

TEST_P(EncodingTest, EveryOpcodeMatchesLlvmAndDecodesBack) {
  constexpr int kSamples = 12;
  std::vector<Program> programs;
  for (int number = 0; number < kOpcodeCount; ++number) {
    const auto opcode = static_cast<Opcode>(number);
    if (!HasOpcode(chip_, opcode)) continue;
    Program& program = programs.emplace_back(Program{.chip = &chip_});
    for (int sample = 0; sample < kSamples; ++sample) {
      const Instruction instruction = Sampler(chip_, opcode, number * kSamples + sample).Make();
      const size_t start = program.code.size();
      Encode(chip_, instruction, program.code);
      const Decoded decoded = Decode(chip_, std::span(program.code).subspan(start));
      ASSERT_TRUE(decoded.status == DecodeStatus::kOk && decoded.instruction == instruction &&
                  start + decoded.dwords == program.code.size())
          << Print({&chip_}, instruction) << " came back as "
          << Print({&chip_}, decoded.instruction);
    }
  }
  EXPECT_GT(programs.size(), 500U);
  EXPECT_EQ(RoundTripThroughLlvm(programs), "");
}

TEST_P(EncodingTest, AnyBytesCanBeDisassembled) {
  base::Random random(1);
  Program program = {.chip = &chip_, .code = std::vector<uint32_t>(20000)};
  for (uint32_t& word : program.code) word = random.Next();
  EXPECT_GE(Disassemble(program).size(), program.code.size() / 2);
}

TEST_P(EncodingTest, RefusesWhatTheEncodingCannotHold) {
  const Instruction kRefused[] = {
      {.opcode = Opcode::v_mad_f32, .dst = V(0), .src = {V(1), V(2), Literal(0x1234)}},
      {.opcode = Opcode::v_add_f32, .dst = V(0), .src = {V(1), S(2)}},
      {.opcode = Opcode::v_add_f32, .dst = V(0), .src = {V(1), V(2)}, .clamp = true},
      {.opcode = Opcode::v_cmp_lt_f32, .dst = S(4), .src = {V(1), V(2)}},
      {.opcode = Opcode::s_add_u32, .dst = S(0), .src = {Literal(100), Literal(200)}},
      {.opcode = Opcode::s_load_dword, .dst = S(0), .src = {S(3)}},
      {.opcode = Opcode::ds_read_b32, .dst = V(0), .src = {V(1)}, .immediate = 0x10000},
  };
  std::vector<uint32_t> code;
  for (const Instruction& instruction : kRefused) {
    EXPECT_THROW(Encode(chip_, instruction, code), std::invalid_argument)
        << Print({&chip_}, instruction);
  }
}

TEST_P(EncodingTest, ALiteralPastTheEndIsInvalid) {
  std::vector<uint32_t> code;
  Encode(chip_, {.opcode = Opcode::s_mov_b32, .dst = S(0), .src = {Literal(1000)}}, code);
  EXPECT_EQ(Decode(chip_, std::span(code).first(1)).status, DecodeStatus::kInvalid);
}

// The bytes are llvm-mc's for gfx1030, under the prefix and the opcode number of gfx900.
TEST(LongEncodings, ALiteralFollowsVop3OnAChipThatAllowsIt) {
  Chip chip = *FindChip("gfx900");
  const Instruction fma = {
      .opcode = Opcode::v_fma_f32, .dst = V(0), .src = {Literal(0x1234), V(2), Literal(0x1234)}};
  const std::vector<uint32_t> expected = {0xd1cb0000, 0x03fe04ff, 0x1234};
  EXPECT_EQ(Decode(chip, expected).status, DecodeStatus::kInvalid);

  chip.has_vop3_literal = true;
  std::vector<uint32_t> code;
  Encode(chip, fma, code);
  EXPECT_EQ(code, expected);
  const Decoded decoded = Decode(chip, expected);
  EXPECT_TRUE(decoded.status == DecodeStatus::kOk && decoded.instruction == fma);
  EXPECT_EQ(decoded.dwords, 3);
  EXPECT_EQ(Decode(chip, std::span(expected).first(2)).status, DecodeStatus::kInvalid);
  Instruction two_literals = fma;
  two_literals.src[2].value = 0x1235;
  EXPECT_THROW(Encode(chip, two_literals, code), std::invalid_argument);
}

TEST(SmallWaves, AMaskIsPrintedAsOneRegister) {
  const Instruction add = {.opcode = Opcode::v_addc_co_u32,
                           .form = Form::kVop3,
                           .dst = V(0),
                           .src = {V(1), V(2), S(4)},
                           .carry = Sgpr::kVcc};
  EXPECT_EQ(Print({FindChip("gfx900"), 32}, add), "v_addc_co_u32_e64 v0, vcc_lo, v1, v2, s4");
  EXPECT_EQ(Print({FindChip("gfx900"), 64}, add), "v_addc_co_u32_e64 v0, vcc, v1, v2, s[4:5]");
}

INSTANTIATE_TEST_SUITE_P(Chips, EncodingTest,
                         testing::Values("tahiti", "bonaire", "tonga", "gfx900"),
                         [](const auto& chip) { return std::string(chip.param); });

}  // namespace
}  // namespace wavediff::isa::gcn

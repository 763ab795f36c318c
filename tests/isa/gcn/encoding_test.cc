#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <vector>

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
  Sampler(Target target, Opcode opcode, uint64_t seed)
      : target_(target),
        chip_(*target.chip),
        info_(Info(opcode)),
        random_(seed),
        in_{.opcode = opcode} {}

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
      case Format::kVinterp: Vinterp(); break;
      case Format::kLdsDir: LdsDir(); break;
      case Format::kDs: Ds(); break;
      case Format::kMubuf:
      case Format::kMtbuf:
      case Format::kMimg:
      case Format::kFlat:
      case Format::kScratch:
      case Format::kGlobal: VectorMemory(); break;
      case Format::kExp: Exp(); break;
    }
    if (info_.Has(kToAgpr)) MoveToAgprs({&in_.dst});
    if (info_.Has(kFromAgpr)) MoveToAgprs({&(in_.src[0] = Vector())});
    // llvm-mc 22 refuses or misencodes float atomics that return into an AGPR.
    if (chip_.agpr_count != 0 && info_.action >= Action::kLoad &&
        !(Named("atomic") && Named("_f")) && Coin()) {
      if (info_.unit == Unit::kLds) MoveToAgprs({&in_.dst, &in_.src[1], &in_.src[2]});
      if (info_.unit == Unit::kBuffer) MoveToAgprs({&in_.dst, &in_.src[kDataSlot]});
    }
    return in_;
  }

 private:
  bool Coin() { return random_.Percent(50); }
  bool Named(std::string_view part) const { return info_.name.find(part) != std::string::npos; }
  bool HasSrc(int slot) const { return info_.src[slot] != Type::kNone; }
  Operand Vector() {
    return V(random_.Below(chip_.has_true16 && Named("16") ? 128 : 240) &
             ~uint32_t{chip_.aligns_vgpr_tuples});
  }
  void MoveToAgprs(std::initializer_list<Operand*> operands) {
    for (Operand* operand : operands) operand->value += operand->IsVgpr() ? kFirstAgpr : 0;
  }
  Operand Scalar(Type type) {
    const int count = RegisterCount(target_, type);
    const int alignment = count > 2 ? 4 : count;
    return S(random_.Below(80) / alignment * alignment);
  }
  Operand Inline(Type type) {
    constexpr uint32_t kFloats[] = {0x3f000000, 0xbf800000, 0x40800000};
    // The assembler has no inline halves for the chips without 16-bit arithmetic.
    if (type == Type::kF16 && !HasOpcode(chip_, Opcode::v_add_f16)) return Scalar(type);
    return Constant(chip_, IsFloat(type) ? kFloats[random_.Below(3)] : random_.Between(-16, 64));
  }

  void FixedLiteral(uint32_t bits) {
    if (info_.Has(kLiteralFactor)) in_.src[1] = Literal(bits);
    if (info_.Has(kLiteralAddend)) in_.src[2] = Literal(bits);
  }

  void CachePolicy() {
    const bool is_scalar = info_.format == Format::kSmem;
    in_.glc = (chip_.has_scopes ? info_.Has(kAtomic) : !is_scalar || chip_.smem_offset_in_bytes) &&
              Coin();
    in_.slc = !chip_.has_scopes && !is_scalar && Coin();
    in_.dlc = chip_.has_dlc && !info_.Has(kAtomic) && Coin();
    in_.scc = chip_.has_scope_bits && !is_scalar && Coin();
    if (!chip_.has_scopes) return;
    in_.scope = static_cast<Scope>(random_.Below(4));
    if (HasSrc(0) && in_.scope != Scope::kSystem)
      in_.hint = info_.Has(kAtomic) ? 2 * random_.Below(2) : random_.Below(is_scalar ? 3 : 7);
  }

  void ScalarAlu() {
    const bool registers_only = info_.format == Format::kSopk || Named("movrel") || Named("pc_");
    if (info_.dst != Type::kNone) in_.dst = Scalar(info_.dst);
    for (int slot = 0; slot < 2 && HasSrc(slot); ++slot) {
      in_.src[slot] = registers_only || Coin() ? Scalar(info_.src[slot])
                      : Coin()                 ? Inline(info_.src[slot])
                                               : Literal(0x12345);
    }
    FixedLiteral(0x12345);
    if (HasSrc(2) && in_.src[2].IsNone()) in_.src[2] = Scalar(Type::kB32);
    if (Named("16")) {
      for (Operand& source : in_.src) source.value &= source.IsLiteral() ? 0xffff : ~0U;
    }
    if (in_.opcode == Opcode::s_mov_b32 && Coin()) in_.dst = Sgpr::kM0;
    if (in_.opcode == Opcode::s_add_u32 && chip_.has_null_sgpr) in_.src = {Sgpr::kNull, Sgpr::kM0};
    if (in_.opcode == Opcode::s_barrier_signal) in_.src[0] = Constant(chip_, kWorkgroupBarrier);
    if (in_.opcode == Opcode::s_waitcnt_vscnt) in_.src[0] = Sgpr::kNull;
    if (info_.format == Format::kSopk) in_.immediate = HardwareRegister(kModeRegister, 4, 2);
    if (Named("k_i32") && Coin()) in_.immediate = -300;
    if (in_.opcode == Opcode::s_setreg_imm32_b32) in_.src[0] = Literal(3);
    if (in_.opcode == Opcode::s_set_gpr_idx_on) in_.immediate = random_.Below(16);
  }

  void Sopp() {
    if (info_.Has(kBranch)) in_.immediate = random_.Between(-100, 100);
    if (in_.opcode == Opcode::s_nop) in_.immediate = random_.Below(8);
    if (in_.opcode == Opcode::s_barrier_wait) in_.immediate = kWorkgroupBarrier;
    if (Named("_mode") || Named("s_clause") || Named("s_delay")) in_.immediate = random_.Below(12);
    if (Named("depctr")) in_.immediate = kNoDependency & ~(Coin() ? kVaVdst : kSaSdst);
    for (const WaitField& field : chip_.wait_fields) {
      if (field.instruction != info_.name) continue;
      in_.immediate |= WaitBits(field, random_.Between(0, field.most() + 4));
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
    if (chip_.has_null_sgpr && info_.src[0] == Type::kB64 && Coin()) in_.immediate *= -1;
    CachePolicy();
  }

  Form PickForm() {
    const ShortFormat format = ShortFormatOf(chip_, in_.opcode);
    if (info_.Has(kShortOnly)) return Form::kNative;
    const auto form = static_cast<Form>(random_.Below(chip_.has_dpp ? 4 : 2));
    const bool lacks_both = !HasSrc(0) || Named("64") || Named("movrel");
    if (format == ShortFormat::kNone) {
      const bool lacks_dpp = lacks_both || Named("lane") || Named("div_") || Named("mul_lo_u32") ||
                             Named("mul_hi") || Named("v_s_") || Named("fma_legacy") ||
                             (info_.format == Format::kVop3p && !Named("mix"));
      return form == Form::kDpp && chip_.has_vop3_dpp && !lacks_dpp ? form : Form::kNative;
    }
    if (form == Form::kVop3 && Named("dot")) return Form::kNative;
    if (form <= Form::kVop3) return form;
    const bool lacks_form =
        form == Form::kSdwa
            ? Named("mac") || Named("dot") || Named("pkrtz") || !chip_.has_sdwa
            : Named("fmac_legacy") || (format == ShortFormat::kVopc && !chip_.has_vop3_dpp);
    return lacks_both || lacks_form ? Form::kNative : form;
  }

  void VectorAlu() {
    in_.form = PickForm();
    const bool is_long = ShortFormatOf(chip_, in_.opcode) == ShortFormat::kNone;
    in_.dpp.in_vop3 = in_.form == Form::kDpp && !is_long && chip_.has_vop3_dpp && Coin();
    const bool wide = in_.form == Form::kVop3 || is_long || in_.dpp.in_vop3;
    const bool rich_sdwa = in_.form == Form::kSdwa && chip_.has_sdwa_scalar_operands;
    const auto mask = [&](bool any) { return any ? Scalar(Type::kMask) : Operand(Sgpr::kVcc); };
    if (info_.dst != Type::kNone) {
      in_.dst = info_.dst == Type::kMask   ? mask(wide || rich_sdwa)
                : info_.dst == Type::kSgpr ? Scalar(Type::kB32)
                                           : Vector();
    }
    if (info_.Has(kWritesExec) && chip_.cmpx_writes_only_exec) in_.dst = Sgpr::kExec;
    if (info_.Has(kCarryOut)) in_.carry = mask(wide);
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) {
      const Type type = info_.src[slot];
      in_.src[slot] = type == Type::kMask ? mask(wide) : type == Type::kSgpr ? S(7) : Vector();
    }
    FixedLiteral(Named("16") ? 0x4900 : 0x41200000);
    if (info_.Has(kScalarResult)) {
      in_.dst = Scalar(Type::kB32);
      in_.src[0] = Scalar(Type::kB32);
    }
    if (info_.action == Action::kPermute && HasSrc(1)) in_.halves.op_sel = random_.Below(4);
    if (in_.form == Form::kDpp) DppControls();
    if (!HasSrc(0) || info_.Has(kShortOnly) || Named("movrel") || Named("permlane"))
      return PickHalves();
    const bool bus_is_free = info_.src[2] != Type::kMask && !info_.Has(kReadsVcc);
    if (bus_is_free && (in_.form <= Form::kVop3 || rich_sdwa) && Coin()) {
      in_.src[0] = Coin()                                                     ? Scalar(info_.src[0])
                   : (wide && !chip_.has_vop3_literal) || rich_sdwa || Coin() ? Inline(info_.src[0])
                                                                              : Literal(0x1234);
    }
    if (info_.Has(kTruthTable)) in_.immediate = random_.Below(256);
    if (info_.format == Format::kVop3p) return HasSrc(1) ? Packed() : void();
    if (wide || (in_.form != Form::kNative && in_.dpp.control != kDppEight)) Modifiers(wide);
    PickHalves();
  }

  void PickHalves() {
    if (!chip_.has_true16 || info_.action == Action::kPermute || Named("v_s_")) return;
    in_.halves.op_sel = IsNarrow(info_.dst) && Coin() ? 8 : 0;
    for (int slot = 0; slot < 3; ++slot) {
      if (IsNarrow(info_.src[slot]) && in_.src[slot].IsVgpr() && Coin())
        in_.halves.op_sel |= 1 << slot;
    }
  }

  void Modifiers(bool wide) {
    for (int slot = 0; slot < 3 && (wide || !Named("cndmask")); ++slot) {
      // llvm-mc takes no modifier on the literal of a double.
      if (info_.src[slot] == Type::kF64 && in_.src[slot].IsLiteral()) continue;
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
  }

  void DppControls() {
    std::vector<uint16_t> controls = {
        0x1b, kDppRowShl + 1, kDppRowShr + 8, kDppRowRor + 15, kDppRowMirror, kDppRowHalfMirror};
    if (chip_.has_dpp_across_rows) {
      controls.insert(controls.end(), {kDppWaveShl, kDppWaveRol, kDppWaveShr, kDppWaveRor,
                                       kDppRowBcast15, kDppRowBcast31});
    }
    if (chip_.has_dpp8)
      controls.insert(controls.end(), {kDppRowShare + 3, kDppRowXmask, kDppEight, kDppEight});
    Dpp& dpp = in_.dpp;
    dpp.control = controls[random_.Below(controls.size())];
    dpp.fetch_inactive = chip_.has_dpp8 && Coin();
    if (dpp.control == kDppEight) {
      dpp.eight_lanes = random_.Below(1 << 24);
      return;
    }
    dpp.row_mask = random_.Below(16);
    dpp.bank_mask = random_.Below(16);
    dpp.bound_ctrl = Coin();
  }

  void Packed() {
    const int choices = HasSrc(2) ? 8 : 4;
    in_.halves.op_sel = info_.Has(kDotProduct) ? 0 : random_.Below(choices);
    in_.halves.op_sel_hi = info_.Has(kDotProduct) ? 7 : random_.Below(choices);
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

  void Vinterp() {
    in_.dst = Vector();
    in_.src = {Vector(), Vector(), Vector()};
    in_.src[random_.Below(3)].neg = Coin();
    in_.clamp = Coin();
    in_.wait_exp = random_.Below(8);
  }

  void LdsDir() {
    in_.dst = Vector();
    in_.attribute = random_.Below(32);
    in_.channel = random_.Below(4);
    in_.wait_vdst = random_.Below(16);
    in_.waits_for_vm_vsrc = chip_.has_scopes && Coin();
  }

  void ImageAddresses() {
    in_.da = !chip_.has_image_dim && Coin();
    if (!chip_.has_image_dim) return;
    constexpr Dim kDims[] = {Dim::k2D, Dim::kCube, Dim::k2DArray, Dim::k1D, Dim::k3D};
    in_.dim = kDims[random_.Below(info_.Has(kGather) ? 3 : 5)];
    in_.a16 = random_.Percent(25);
    const int count = ImageAddressCount(chip_, in_);
    const int fields =
        info_.Has(kSampler) ? chip_.sample_address_fields : chip_.image_address_fields;
    in_.nsa = count > 1 && Coin();
    for (int i = 1; i < count && in_.nsa; ++i) {
      in_.more_addresses[i - 1] =
          i < fields ? (ImageAddressVgpr(in_, i - 1) + 7) % 240 : ImageAddressVgpr(in_, i - 1) + 1;
    }
  }

  void Ds() {
    if (info_.dst != Type::kNone) in_.dst = Vector();
    for (int slot = 0; slot < 3 && HasSrc(slot); ++slot) in_.src[slot] = Vector();
    in_.immediate = Coin() ? random_.Below(0x10000) : kSwizzleQuadMode + random_.Below(256);
  }

  void VectorMemory() {
    if (HasSrc(kAddressSlot) || chip_.has_scopes) CachePolicy();
    if (!HasSrc(kAddressSlot)) return;
    in_.src[kAddressSlot] = Vector();
    if (HasSrc(kDataSlot)) in_.src[kDataSlot] = Vector();
    if (info_.dst != Type::kNone && (in_.glc || !info_.Has(kAtomic))) in_.dst = Vector();
    const int reach = (1 << chip_.global_offset_bits) / 2;
    if (info_.format == Format::kFlat) {
      in_.immediate = random_.Below(std::max(reach, 1));
      return;
    }
    if (info_.format == Format::kGlobal || info_.format == Format::kScratch) {
      if (Coin()) in_.src[1] = Scalar(info_.src[1]);
      const bool has_room = in_.src[1].IsNone() || chip_.has_scratch_sgpr_plus_vgpr;
      if (info_.format == Format::kScratch && (!has_room || (chip_.has_null_sgpr && Coin())))
        in_.src[kAddressSlot] = {};
      in_.immediate = random_.Between(-reach, reach - 1);
      return;
    }
    in_.src[kResourceSlot] = Scalar(Type::kB128);
    if (HasSrc(2)) in_.src[2] = Scalar(info_.src[2]);
    if (info_.format == Format::kMimg) {
      in_.mask = info_.Has(kGather) ? 1 << random_.Below(4) : random_.Between(1, 15);
      if (info_.Has(kAtomic)) in_.mask = info_.action == Action::kCompareSwap ? 3 : 1;
      if (info_.Has(kAtomic) && in_.glc) in_.dst = in_.src[kDataSlot];
      in_.unorm = (info_.Has(kSampler) || !chip_.has_scopes) && Coin();
      ImageAddresses();
      return;
    }
    if (info_.Has(kAtomic) && in_.glc) in_.dst = in_.src[kDataSlot];
    in_.immediate = random_.Below(1 << chip_.buffer_offset_bits);
    if (chip_.has_null_sgpr && Coin())
      in_.src[kScalarOffsetSlot] = Coin() ? Sgpr::kNull : Sgpr::kM0;
    in_.addr64 = chip_.has_buffer_addr64 && random_.Percent(25);
    in_.offen = !in_.addr64 && Coin();
    in_.idxen = !in_.addr64 && Coin();
    if (!in_.addr64 && !in_.offen && !in_.idxen) in_.src[kAddressSlot] = {};
    if (info_.format == Format::kMtbuf) {
      in_.data_format = 14;
      in_.number_format = chip_.descriptor_layout == DescriptorLayout::kGfx6 ? 7 : 0;
    }
  }

  void Exp() {
    constexpr uint8_t kTargets[] = {3, kTargetDepth, kTargetNull, kTargetPosition + 1, 63};
    in_.target = kTargets[random_.Below(std::size(kTargets))];
    if (chip_.has_attribute_ring && (in_.target == kTargetNull || in_.target == 63))
      in_.target = kTargetPrimitive;
    in_.compressed = chip_.has_export_flags && Coin();
    in_.done = Coin();
    in_.valid_mask = chip_.has_export_flags && Coin();
    for (int slot = 0; slot < (in_.compressed ? 2 : 4); ++slot) {
      if (Coin()) continue;
      in_.src[slot] = Vector();
      in_.mask |= in_.compressed ? 3 << (2 * slot) : 1 << slot;
    }
  }

  Target target_;
  const Chip& chip_;
  const OpcodeInfo& info_;
  base::Random random_;
  Instruction in_;
};

class EncodingTest : public testing::TestWithParam<const char*> {
 protected:
  const Chip& chip_ = *FindChip(GetParam());
};

void EncodeAndDecodeBack(const Instruction& instruction, Program& program) {
  const size_t start = program.code.size();
  Encode(*program.chip, instruction, program.code);
  const Decoded decoded = Decode(*program.chip, std::span(program.code).subspan(start));
  EXPECT_TRUE(decoded.status == DecodeStatus::kOk && decoded.instruction == instruction &&
              start + decoded.dwords == program.code.size())
      << Print(program.target(), instruction) << " came back as "
      << Print(program.target(), decoded.instruction);
}

TEST_P(EncodingTest, EveryOpcodeMatchesLlvmAndDecodesBack) {
  constexpr int kSamples = 12;
  for (const int wave_size : chip_.wave_sizes) {
    std::vector<Program> programs;
    for (int number = 0; number < kOpcodeCount; ++number) {
      const auto opcode = static_cast<Opcode>(number);
      if (!HasOpcode(chip_, opcode)) continue;
      Program& program = programs.emplace_back(Program{.chip = &chip_, .wave_size = wave_size});
      for (int sample = 0; sample < kSamples; ++sample) {
        const uint64_t seed = (number * kSamples + sample) * wave_size;
        EncodeAndDecodeBack(Sampler(program.target(), opcode, seed).Make(), program);
      }
    }
    EXPECT_GT(programs.size(), 500U);
    EXPECT_EQ(RoundTripThroughLlvm(programs), "");
  }
}

TEST_P(EncodingTest, AnyBytesCanBeDisassembled) {
  base::Random random(1);
  Program program = {.chip = &chip_, .code = std::vector<uint32_t>(20000)};
  for (uint32_t& word : program.code) word = random.Next();
  EXPECT_GE(Disassemble(program).size(), program.code.size() / 3);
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

// The registers of the two halves are in different banks.
Instruction HalfOfDual(Opcode opcode, uint32_t first) {
  const OpcodeInfo& info = Info(opcode);
  Instruction half = {.opcode = opcode, .dst = V(first), .src = {V(first + 4)}};
  if (info.src[1] != Type::kNone) half.src[1] = V(first + 10);
  if (info.src[2] != Type::kNone)
    half.src[2] = info.src[2] == Type::kMask ? Sgpr::kVcc : V(first + 10);
  if (info.Has(kLiteralFactor)) half.src[1] = Literal(0x1234);
  if (info.Has(kLiteralAddend)) half.src[2] = Literal(0x1234);
  if (opcode == Opcode::v_mul_f32) half.src[0] = Literal(0x1234);
  return half;
}

TEST(DualIssue, EveryPairMatchesLlvmAndDecodesBack) {
  for (const char* name : {"gfx1100", "gfx1201"}) {
    const Chip& chip = *FindChip(name);
    Program program = {.chip = &chip, .wave_size = 32};
    int pairs = 0;
    for (uint32_t x = 0; x < kSecondHalfOnly; ++x) {
      for (uint32_t y = 0; y < 2 * kSecondHalfOnly; ++y) {
        const std::optional<Opcode> first = FindDualOpcode(chip, x);
        const std::optional<Opcode> second = FindDualOpcode(chip, y);
        if (!first || !second) continue;
        EncodeAndDecodeBack(MakeDual(HalfOfDual(*first, 20 + y), HalfOfDual(*second, 101 + y)),
                            program);
        ++pairs;
      }
    }
    EXPECT_EQ(pairs, 12 * 15);
    EXPECT_EQ(RoundTripThroughLlvm({&program, 1}), "");
    const Instruction move = HalfOfDual(Opcode::v_mov_b32, 0);
    EXPECT_THROW(Encode(chip, MakeDual(move, HalfOfDual(Opcode::v_mov_b32, 2)), program.code),
                 std::invalid_argument);
    EXPECT_THROW(Encode(chip, MakeDual(HalfOfDual(Opcode::v_and_b32, 1), move), program.code),
                 std::invalid_argument);
  }
}

// The other way round: from LLVM's text to its bytes, and through the decoder to the same text.
TEST(Rdna, WhatLlvmAssemblesIsPrintedAsItWasWritten) {
  const std::pair<const char*, std::vector<std::string>> kTexts[] = {
      {"gfx1030",
       {"s_waitcnt vmcnt(33) lgkmcnt(17)", "s_waitcnt_vscnt null, 0x2", "v_cmpx_lt_u32 s3, v1",
        "v_add_co_u32 v1, null, m0, 0x1234", "scratch_load_dword v1, off, off offset:-8",
        "v_mov_b32_dpp v1, v2 dpp8:[7,6,5,4,3,2,1,0] fi:1",
        ("image_sample_d v[0:1], [v9, v8, v7, v6, v5, v4], s[8:15], s[4:7] dmask:0x3 "
         "dim:SQ_RSRC_IMG_2D")}},
      {"gfx1100",
       {"s_waitcnt vmcnt(33) lgkmcnt(17)", "s_load_b64 s[2:3], s[4:5], m0 offset:-4 glc",
        "v_mov_b16 v1.h, v2.l", "lds_param_load v3, attr4.z wait_vdst:2",
        "v_interp_p2_f32 v1, v3, v0, -v2 wait_exp:1",
        "v_dual_fmamk_f32 v1, v2, 0x1234, v3 :: v_dual_cndmask_b32 v2, v5, v6",
        "exp prim v0, off, off, off done",
        ("image_sample_d v0, [v9, v8, v7, v6, v[2:3]], s[8:15], s[4:7] dmask:0x1 "
         "dim:SQ_RSRC_IMG_2D")}},
      {"gfx1201",
       {"s_wait_loadcnt_dscnt 0x201", "s_wait_alu 0xfffe ; sa_sdst(0)", "s_barrier_wait -1",
        "s_mov_b32 s0, ttmp9", "s_fmamk_f32 s1, s2, 0x1234, s3", "global_inv scope:SCOPE_SE",
        "s_load_b96 s[4:6], s[2:3], 0x10",
        ("buffer_atomic_add_u32 v1, v2, s[4:7], null offen offset:70000 th:TH_ATOMIC_RETURN "
         "scope:SCOPE_DEV")}},
  };
  for (const auto& [name, texts] : kTexts) {
    const Target target = {FindChip(name), 32};
    const std::vector<std::vector<uint32_t>> codes = AssembleWithLlvm(target, texts);
    for (size_t i = 0; i < texts.size(); ++i) {
      const Decoded decoded = Decode(*target.chip, codes[i]);
      EXPECT_EQ(Print(target, decoded.instruction), texts[i]);
      EXPECT_EQ(decoded.dwords, codes[i].size()) << texts[i];
    }
  }
}

TEST(ChipNames, AreFoundByAnyNameInAnyCase) {
  EXPECT_EQ(FindChip("NAVI31"), FindChip("gfx1100"));
  EXPECT_EQ(FindChip("Gfx802")->name, "tonga");
  EXPECT_EQ(FindChip(""), nullptr);
  EXPECT_EQ(FindChip("gfx11"), nullptr);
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
                         testing::Values("tahiti", "bonaire", "tonga", "gfx900", "polaris10",
                                         "gfx906", "gfx90a", "gfx942", "gfx950", "gfx1030",
                                         "gfx1100", "gfx1201"),
                         [](const auto& chip) { return std::string(chip.param); });

}  // namespace
}  // namespace wavediff::isa::gcn

#include "isa/gcn/print.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string_view>

namespace wavediff::isa::gcn {
namespace {

std::string PrintConstant(Operand constant) {
  if (constant.IsLiteral()) return fmt::format("{:#x}", constant.value);
  const auto integer = static_cast<int32_t>(constant.value);
  if (integer >= -16 && integer <= 64) return std::to_string(integer);
  const auto number = std::bit_cast<float>(constant.value);
  return number > 0 && number < 0.5F ? "0.15915494" : fmt::format("{:.1f}", number);
}

std::string_view SelectName(Select select) {
  constexpr std::string_view kNames[] = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3",
                                         "WORD_0", "WORD_1", "DWORD",  "?"};
  return kNames[static_cast<int>(select) & 7];
}

std::string DppControl(uint16_t control) {
  if (control < kDppRowShl) {
    return fmt::format("quad_perm:[{},{},{},{}]", control & 3, control >> 2 & 3, control >> 4 & 3,
                       control >> 6);
  }
  constexpr std::string_view kRowMoves[] = {"row_shl", "row_shr", "row_ror"};
  constexpr std::string_view kWaveMoves[] = {"wave_shl", "wave_rol", "wave_shr", "wave_ror"};
  constexpr std::string_view kOthers[] = {"row_mirror", "row_half_mirror", "row_bcast:15",
                                          "row_bcast:31"};
  if (control < kDppWaveShl) {
    return fmt::format("{}:{}", kRowMoves[control >> 4 & 3], control & 15);
  }
  if (control < kDppRowMirror) return fmt::format("{}:1", kWaveMoves[control >> 2 & 3]);
  return std::string(kOthers[control & 3]);
}

std::string TargetName(uint8_t target) {
  if (target < kTargetDepth) return fmt::format("mrt{}", target);
  if (target == kTargetDepth) return "mrtz";
  if (target == kTargetNull) return "null";
  if (target >= kTargetParameter) return fmt::format("param{}", target - kTargetParameter);
  if (target >= kTargetPosition && target < kTargetPosition + 4) {
    return fmt::format("pos{}", target - kTargetPosition);
  }
  return fmt::format("invalid_target_{}", target);
}

class Printer {
 public:
  Printer(Target target, const Instruction& instruction)
      : target_(target), chip_(*target.chip), in_(instruction), info_(Info(instruction.opcode)) {}

  std::string Print() {
    text_ = Mnemonic(chip_, in_.opcode);
    switch (info_.format) {
      case Format::kSop1:
      case Format::kSop2:
      case Format::kSopc: ScalarAlu(); break;
      case Format::kSopk: Sopk(); break;
      case Format::kSopp: Sopp(); break;
      case Format::kSmem: Smem(); break;
      case Format::kValu: VectorAlu(); break;
      case Format::kVop3p: Vop3p(); break;
      case Format::kVintrp: Vintrp(); break;
      case Format::kDs: Ds(); break;
      case Format::kMubuf:
      case Format::kMtbuf: Buffer(); break;
      case Format::kMimg: Mimg(); break;
      case Format::kFlat:
      case Format::kGlobal: Flat(); break;
      case Format::kExp: Exp(); break;
    }
    return text_;
  }

 private:
  void Add(std::string_view operand) {
    text_ += has_operand_ ? ", " : " ";
    text_ += operand;
    has_operand_ = true;
  }
  void Modifier(std::string_view word, bool present = true) {
    if (present) text_.append(" ").append(word);
  }
  void Number(std::string_view name, int32_t value) {
    if (value != 0) text_ += fmt::format(" {}:{}", name, value);
  }
  void Hex(std::string_view name, uint32_t value) {
    text_ += fmt::format(" {}:{:#x}", name, value);
  }
  void BitList(std::string_view name, uint32_t bits, int count, uint32_t usual = 0) {
    if (bits == usual) return;
    text_ += fmt::format(" {}:", name);
    for (int i = 0; i < count; ++i) text_ += fmt::format("{}{}", i == 0 ? '[' : ',', bits >> i & 1);
    text_ += ']';
  }

  void Dst() {
    if (!in_.dst.IsNone()) Add(PrintRegisters(chip_, in_.dst, DstRegisterCount(target_, in_)));
  }
  void Src(int slot) { Src(slot, in_.src[slot]); }
  void Src(int slot, Operand operand) {
    if (operand.IsNone()) return;
    std::string text = PrintRegisters(chip_, operand, SrcRegisterCount(target_, in_, slot));
    if (operand.sext) text = fmt::format("sext({})", text);
    if (operand.abs) text = fmt::format("|{}|", text);
    // A minus sign would become part of a constant.
    if (operand.neg) text = operand.IsConstant() && !operand.abs ? "neg(" + text + ")" : "-" + text;
    Add(text);
  }
  void SrcOrOff(int slot) { in_.src[slot].IsNone() ? Add("off") : Src(slot); }
  int SourceCount() const {
    return 4 - static_cast<int>(std::ranges::count(info_.src, Type::kNone));
  }
  void AllOperands() {
    Dst();
    if (!in_.carry.IsNone()) Add(PrintRegisters(chip_, in_.carry, target_.mask_registers()));
    for (int slot = 0; slot < 4; ++slot) Src(slot);
  }

  void ScalarAlu() {
    AllOperands();
    if (in_.opcode == Opcode::s_set_gpr_idx_on) Add(std::to_string(in_.immediate));
  }

  void Sopk() {
    const int id = in_.immediate & 63;
    const std::string hardware_register =
        fmt::format("hwreg({}, {}, {})", id == kModeRegister ? "HW_REG_MODE" : std::to_string(id),
                    in_.immediate >> 6 & 31, (in_.immediate >> 11 & 31) + 1);
    const bool sets =
        in_.opcode == Opcode::s_setreg_b32 || in_.opcode == Opcode::s_setreg_imm32_b32;
    if (sets) Add(hardware_register);
    AllOperands();
    if (in_.opcode == Opcode::s_getreg_b32) return Add(hardware_register);
    if (!sets) Add(fmt::format("{:#x}", in_.immediate & 0xffff));
  }

  void Sopp() {
    if (in_.opcode == Opcode::s_waitcnt) return Waitcnt();
    const bool takes_none = in_.opcode == Opcode::s_endpgm || in_.opcode == Opcode::s_barrier ||
                            in_.opcode == Opcode::s_icache_inv ||
                            in_.opcode == Opcode::s_ttracedata ||
                            in_.opcode == Opcode::s_set_gpr_idx_off;
    if (!takes_none) Add(std::to_string(in_.immediate));
  }

  void Waitcnt() {
    std::string counts;
    int32_t bits = 0;
    for (const WaitField& field : chip_.wait_fields) {
      if (field.instruction != info_.name) continue;
      const int count = WaitCount(field, in_.immediate);
      bits |= WaitBits(field, count);
      if (count != field.most()) counts += fmt::format(" {}({})", field.counter, count);
    }
    const int32_t all = in_.immediate & 0xffff;
    text_ += counts.empty() || bits != all ? fmt::format(" {:#x}", all) : counts;
  }

  void Smem() {
    if (info_.dst == Type::kNone) return;
    AllOperands();
    if (in_.src[1].IsNone()) {
      Add(fmt::format("{:#x}", in_.immediate));
    } else {
      Number("offset", in_.immediate);
    }
    Modifier("glc", in_.glc);
  }

  void OutputModifiers() {
    constexpr std::string_view kNames[] = {"", "mul:2", "mul:4", "div:2"};
    Modifier("clamp", in_.clamp);
    Modifier(kNames[static_cast<int>(in_.omod)], in_.omod != OutputModifier::kNone);
  }

  void VectorAlu() {
    // Without a suffix the assembler picks the shortest encoding that fits.
    if (in_.form == Form::kVop3 && ShortFormatOf(chip_, in_.opcode) != ShortFormat::kNone) {
      text_ += "_e64";
    }
    if (in_.form == Form::kSdwa) text_ += "_sdwa";
    if (in_.form == Form::kDpp) text_ += "_dpp";
    AllOperands();
    const int sources = SourceCount();
    const uint32_t op_sel = in_.halves.op_sel;
    BitList("op_sel", (op_sel & ((1 << sources) - 1)) | (op_sel >> 3) << sources, sources + 1);
    OutputModifiers();
    if (in_.form == Form::kSdwa) SdwaModifiers();
    if (in_.form == Form::kDpp) {
      Modifier(DppControl(in_.dpp.control));
      Hex("row_mask", in_.dpp.row_mask);
      Hex("bank_mask", in_.dpp.bank_mask);
      Modifier("bound_ctrl:1", in_.dpp.bound_ctrl);
    }
  }

  void SdwaModifiers() {
    constexpr std::string_view kUnused[] = {"PAD", "SEXT", "PRESERVE", "?"};
    if (info_.dst != Type::kMask) {
      text_ += fmt::format(" dst_sel:{} dst_unused:UNUSED_{}", SelectName(in_.sdwa.dst),
                           kUnused[static_cast<int>(in_.sdwa.unused) & 3]);
    }
    for (int slot = 0; slot < std::min(2, SourceCount()); ++slot) {
      text_ += fmt::format(" src{}_sel:{}", slot, SelectName(in_.sdwa.src[slot]));
    }
  }

  void Vop3p() {
    const bool is_mix = info_.src[0] == Type::kF32;
    const int sources = SourceCount();
    uint32_t neg_lo = 0;
    Dst();
    for (int slot = 0; slot < sources; ++slot) {
      Operand operand = in_.src[slot];
      if (is_mix) {
        operand.abs = (in_.halves.neg_hi >> slot & 1) != 0;
      } else if (operand.neg) {
        neg_lo |= 1 << slot;
        operand.neg = false;
      }
      Src(slot, operand);
    }
    BitList("op_sel", in_.halves.op_sel, sources);
    BitList("op_sel_hi", in_.halves.op_sel_hi, sources, is_mix ? 0 : (1 << sources) - 1);
    BitList("neg_lo", neg_lo, sources);
    if (!is_mix) BitList("neg_hi", in_.halves.neg_hi, sources);
    OutputModifiers();
  }

  void Vintrp() {
    constexpr std::string_view kParameters[] = {"p10", "p20", "p0", "?"};
    if (in_.form == Form::kVop3) text_ += "_e64";
    AllOperands();
    if (in_.opcode == Opcode::v_interp_mov_f32) Add(kParameters[in_.immediate & 3]);
    Add(fmt::format("attr{}.{}", in_.attribute, "xyzw"[in_.channel & 3]));
    OutputModifiers();
  }

  void Ds() {
    AllOperands();
    if (info_.Has(kTwoOffsets)) {
      Number("offset0", in_.immediate & 0xff);
      Number("offset1", in_.immediate >> 8);
    } else if (in_.opcode != Opcode::ds_swizzle_b32) {
      Number("offset", in_.immediate);
    } else if (in_.immediate >> 8 == kSwizzleQuadMode >> 8) {
      text_ += fmt::format(" offset:swizzle(QUAD_PERM,{},{},{},{})", in_.immediate & 3,
                           in_.immediate >> 2 & 3, in_.immediate >> 4 & 3, in_.immediate >> 6 & 3);
    } else {
      Hex("offset", in_.immediate);
    }
    Modifier("gds", in_.gds);
  }

  void SharedData() { info_.src[kDataSlot] == Type::kNone ? Dst() : Src(kDataSlot); }
  void CachePolicy() {
    Modifier("glc", in_.glc);
    Modifier("slc", in_.slc);
  }

  void Buffer() {
    if (info_.src[kResourceSlot] == Type::kNone) return;
    SharedData();
    SrcOrOff(kAddressSlot);
    Src(kResourceSlot);
    Src(kScalarOffsetSlot);
    if (info_.format == Format::kMtbuf) {
      text_ += fmt::format(" format:{}", in_.data_format | in_.number_format << 4);
    }
    Modifier("idxen", in_.idxen);
    Modifier("offen", in_.offen);
    Modifier("addr64", in_.addr64);
    Number("offset", in_.immediate);
    CachePolicy();
  }

  void Mimg() {
    SharedData();
    for (const int slot : {kAddressSlot, kResourceSlot, kSamplerSlot}) Src(slot);
    Hex("dmask", in_.mask);
    Modifier("unorm", in_.unorm);
    CachePolicy();
    Modifier("a16", in_.a16);
    Modifier("da", in_.da);
  }

  void Flat() {
    Dst();
    Src(kAddressSlot);
    Src(kDataSlot);
    if (info_.format == Format::kGlobal) SrcOrOff(1);
    Number("offset", in_.immediate);
    CachePolicy();
  }

  void Exp() {
    Modifier(TargetName(in_.target));
    for (int channel = 0; channel < 4; ++channel) {
      const bool enabled = (in_.mask >> channel & 1) != 0;
      enabled ? SrcOrOff(in_.compressed ? channel / 2 : channel) : Add("off");
    }
    Modifier("done", in_.done);
    Modifier("compr", in_.compressed);
    Modifier("vm", in_.valid_mask);
  }

  Target target_;
  const Chip& chip_;
  const Instruction& in_;
  const OpcodeInfo& info_;
  std::string text_;
  bool has_operand_ = false;
};

}  // namespace

std::string Print(Target target, const Instruction& instruction) {
  return Printer(target, instruction).Print();
}

std::string PrintRegisters(const Chip& chip, Operand first, int count) {
  if (first.IsNone()) return "off";
  if (first.IsConstant()) return PrintConstant(first);
  if (first.IsSgpr()) {
    const bool pair = count == 2;
    switch (static_cast<Sgpr>(first.value)) {
      case Sgpr::kVcc: return pair ? "vcc" : "vcc_lo";
      case Sgpr::kVccHi: return "vcc_hi";
      case Sgpr::kM0: return "m0";
      case Sgpr::kExec: return pair ? "exec" : "exec_lo";
      case Sgpr::kExecHi: return "exec_hi";
      case Sgpr::kVccz: return "src_vccz";
      case Sgpr::kExecz: return "src_execz";
      case Sgpr::kScc: return "src_scc";
    }
    // flat_scratch follows the last ordinary SGPR.
    const int beyond = static_cast<int>(first.value) - chip.sgpr_count;
    if (chip.has_flat && beyond == 0) return pair ? "flat_scratch" : "flat_scratch_lo";
    if (chip.has_flat && beyond == 1) return "flat_scratch_hi";
  }
  const char file = first.IsSgpr() ? 's' : 'v';
  if (count <= 1) return fmt::format("{}{}", file, first.value);
  return fmt::format("{}[{}:{}]", file, first.value, first.value + count - 1);
}

}  // namespace wavediff::isa::gcn

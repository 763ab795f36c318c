#include "isa/gcn/print.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>
#include <vector>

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

std::string DppControl(const Chip& chip, uint16_t control) {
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
  if (control >= kDppRowShare && chip.has_dpp_row_broadcast)
    return fmt::format("row_newbcast:{}", control & 15);
  if (control >= kDppRowShare)
    return fmt::format("{}:{}", control < kDppRowXmask ? "row_share" : "row_xmask", control & 15);
  return std::string(kOthers[control & 3]);
}

std::string TargetName(uint8_t target) {
  if (target < kTargetDepth) return fmt::format("mrt{}", target);
  if (target == kTargetDepth) return "mrtz";
  if (target == kTargetNull) return "null";
  if (target == kTargetPrimitive) return "prim";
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
      case Format::kVinterp: Vinterp(); break;
      case Format::kLdsDir: LdsDir(); break;
      case Format::kDs: Ds(); break;
      case Format::kMubuf:
      case Format::kMtbuf: Buffer(); break;
      case Format::kMimg: Mimg(); break;
      case Format::kFlat:
      case Format::kScratch:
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

  // Slot 3 is the destination's. Assemblers take a whole VGPR for its low half, but only if no
  // operand is a high one, and not in the opcodes that are newer than that spelling.
  std::string_view Half(Operand operand, Type type, int slot) const {
    const bool needs_halves = in_.halves.op_sel != 0 || in_.opcode == Opcode::v_mov_b16 ||
                              in_.opcode == Opcode::v_swap_b16;
    if (!chip_.has_true16 || info_.format != Format::kValu || !operand.IsVgpr() ||
        !IsNarrow(type) || !needs_halves)
      return "";
    return (in_.halves.op_sel >> slot & 1) != 0 ? ".h" : ".l";
  }

  bool NamesAllHalves() const {
    for (int slot = 0; slot < 4; ++slot) {
      const std::string_view half =
          slot == 3 ? Half(in_.dst, info_.dst, 3) : Half(in_.src[slot], info_.src[slot], slot);
      if ((in_.halves.op_sel >> slot & 1) != 0 && half.empty()) return false;
    }
    return true;
  }

  void Dst() {
    if (in_.dst.IsNone() ||
        (info_.dst == Type::kMask && info_.Has(kWritesExec) && chip_.cmpx_writes_only_exec))
      return;
    Add(PrintRegisters(chip_, in_.dst, DstRegisterCount(target_, in_))
            .append(Half(in_.dst, info_.dst, 3)));
  }
  void Src(int slot) { Src(slot, in_.src[slot]); }
  void Src(int slot, Operand operand) {
    if (operand.IsNone()) return;
    std::string text = PrintRegisters(chip_, operand, SrcRegisterCount(target_, in_, slot));
    text += Half(operand, info_.src[slot], slot);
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
    if (in_.opcode == Opcode::s_waitcnt_depctr) return Dependencies();
    const bool takes_none = in_.opcode == Opcode::s_endpgm || in_.opcode == Opcode::s_barrier ||
                            in_.opcode == Opcode::s_icache_inv ||
                            in_.opcode == Opcode::s_code_end || in_.opcode == Opcode::s_wait_idle ||
                            in_.opcode == Opcode::s_ttracedata ||
                            in_.opcode == Opcode::s_set_gpr_idx_off;
    const bool has_fields = in_.opcode == Opcode::s_delay_alu || info_.name.ends_with("cnt_dscnt");
    if (!takes_none)
      Add(has_fields ? fmt::format("{:#x}", in_.immediate) : std::to_string(in_.immediate));
  }

  // The fields that wait follow as a comment, since assemblers differ in the bits that none has.
  void Dependencies() {
    constexpr std::pair<int32_t, std::string_view> kFields[] = {{kVaVdst, "va_vdst"},
                                                                {kVaSdst, "va_sdst"},
                                                                {kVmVsrc, "vm_vsrc"},
                                                                {kVaVcc, "va_vcc"},
                                                                {kSaSdst, "sa_sdst"}};
    Add(fmt::format("{:#x}", in_.immediate));
    std::string_view separator = " ;";
    for (const auto& [field, name] : kFields) {
      if ((in_.immediate & field) == 0)
        text_ += fmt::format("{} {}(0)", std::exchange(separator, ""), name);
    }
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
    CachePolicy();
  }

  void OutputModifiers() {
    constexpr std::string_view kNames[] = {"", "mul:2", "mul:4", "div:2"};
    Modifier("clamp", in_.clamp);
    Modifier(kNames[static_cast<int>(in_.omod)], in_.omod != OutputModifier::kNone);
  }

  void VectorAlu() {
    if (in_.form == Form::kDual) return Dual();
    // Without a suffix the assembler picks the shortest encoding that fits.
    const bool has_short_form = ShortFormatOf(chip_, in_.opcode) != ShortFormat::kNone;
    const bool is_long = !has_short_form || in_.form == Form::kVop3 || in_.dpp.in_vop3;
    if (is_long && (has_short_form || in_.form == Form::kDpp)) text_ += "_e64";
    if (in_.form == Form::kSdwa) text_ += "_sdwa";
    if (in_.form == Form::kDpp) text_ += "_dpp";
    AllOperands();
    Number("bitop3", info_.Has(kTruthTable) ? in_.immediate : 0);
    const uint32_t op_sel = in_.halves.op_sel;
    if (info_.action == Action::kPermute) {
      BitList("op_sel", op_sel, 2);
    } else if (!NamesAllHalves()) {
      const int sources = SourceCount();
      BitList("op_sel", (op_sel & ((1 << sources) - 1)) | (op_sel >> 3) << sources, sources + 1);
    }
    OutputModifiers();
    if (in_.form == Form::kSdwa) SdwaModifiers();
    if (in_.form == Form::kDpp) DppModifiers();
  }

  // v_dual_cndmask_b32 does not name its mask.
  std::string HalfOfDual(Instruction half) const {
    half.form = Form::kNative;
    if (half.opcode == Opcode::v_cndmask_b32) half.src[2] = {};
    return gcn::Print(target_, half).replace(0, 1, "v_dual");
  }
  void Dual() { text_ = fmt::format("{} :: {}", HalfOfDual(in_), HalfOfDual(SecondHalfOf(in_))); }

  void DppModifiers() {
    const Dpp& dpp = in_.dpp;
    if (dpp.control == kDppEight) {
      text_ += " dpp8:";
      for (int i = 0; i < 8; ++i)
        text_ += fmt::format("{}{}", i == 0 ? '[' : ',', dpp.eight_lanes >> 3 * i & 7);
      text_ += ']';
    } else {
      Modifier(DppControl(chip_, dpp.control));
      Hex("row_mask", dpp.row_mask);
      Hex("bank_mask", dpp.bank_mask);
      Modifier("bound_ctrl:1", dpp.bound_ctrl);
    }
    Modifier("fi:1", dpp.fetch_inactive);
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
    if (sources == 1) return AllOperands();
    uint32_t neg_lo = 0;
    if (in_.form == Form::kDpp) text_ += "_e64_dpp";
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
    if (in_.form == Form::kDpp) DppModifiers();
  }

  void Attribute() { Add(fmt::format("attr{}.{}", in_.attribute, "xyzw"[in_.channel & 3])); }

  void Vinterp() {
    AllOperands();
    OutputModifiers();
    text_ += fmt::format(" wait_exp:{}", in_.wait_exp);
  }

  void LdsDir() {
    Dst();
    Attribute();
    text_ += chip_.has_scopes ? fmt::format(" wait_va_vdst:{} wait_vm_vsrc:{:d}", in_.wait_vdst,
                                            !in_.waits_for_vm_vsrc)
                              : fmt::format(" wait_vdst:{}", in_.wait_vdst);
  }

  void Vintrp() {
    constexpr std::string_view kParameters[] = {"p10", "p20", "p0", "?"};
    if (in_.form == Form::kVop3) text_ += "_e64";
    AllOperands();
    if (in_.opcode == Opcode::v_interp_mov_f32) Add(kParameters[in_.immediate & 3]);
    Attribute();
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
    if (chip_.has_scopes) return ScopeAndHint();
    const bool has_scope = chip_.has_scope_bits && info_.format != Format::kSmem;
    Modifier(has_scope ? "sc0" : "glc", in_.glc);
    Modifier(has_scope ? "nt" : "slc", in_.slc);
    Modifier(has_scope ? "sc1" : "scc", in_.scc);
    Modifier("dlc", in_.dlc);
  }

  void ScopeAndHint() {
    constexpr std::string_view kLoads[] = {"", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", "?"};
    constexpr std::string_view kStores[] = {"",      "NT",    "HT",    "WB",
                                            "NT_RT", "RT_NT", "NT_HT", "NT_WB"};
    constexpr std::string_view kAtomics[] = {"",           "RETURN", "NT",         "NT_RETURN",
                                             "CASCADE_RT", "?",      "CASCADE_NT", "?"};
    constexpr std::string_view kScopes[] = {"", "scope:SCOPE_SE", "scope:SCOPE_DEV",
                                            "scope:SCOPE_SYS"};
    const int hint = (in_.hint | (in_.glc ? 1 : 0)) & 7;
    const bool stores = info_.action == Action::kStore;
    if (hint != 0 && info_.Has(kAtomic)) {
      text_ += fmt::format(" th:TH_ATOMIC_{}", kAtomics[hint]);
    } else if (hint != 0) {
      const bool bypasses = hint == 3 && in_.scope == Scope::kSystem;
      text_ += fmt::format(" th:TH_{}_{}", stores ? "STORE" : "LOAD",
                           bypasses ? "BYPASS" : (stores ? kStores : kLoads)[hint]);
    }
    Modifier(kScopes[static_cast<int>(in_.scope) & 3], in_.scope != Scope::kCu);
  }

  void Buffer() {
    if (info_.src[kResourceSlot] == Type::kNone) return CachePolicy();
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

  void ImageAddresses() {
    const int count = ImageAddressCount(chip_, in_);
    if (count == 1 || (!in_.nsa && !chip_.has_scopes)) return Src(kAddressSlot);
    const int fields = std::min(
        count, info_.Has(kSampler) ? chip_.sample_address_fields : chip_.image_address_fields);
    std::vector<std::string> names(fields);
    for (int i = 0; i < fields; ++i) {
      names[i] =
          PrintRegisters(chip_, V(ImageAddressVgpr(in_, i)), i + 1 == fields ? count - i : 1);
    }
    Add(fmt::format("[{}]", fmt::join(names, ", ")));
  }

  void Mimg() {
    constexpr std::string_view kDims[] = {"1D",       "2D",       "3D",      "CUBE",
                                          "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY"};
    SharedData();
    ImageAddresses();
    Src(kResourceSlot);
    Src(kSamplerSlot);
    Hex("dmask", in_.mask);
    if (chip_.has_image_dim)
      text_ += fmt::format(" dim:SQ_RSRC_IMG_{}", kDims[static_cast<int>(in_.dim) & 7]);
    Modifier("unorm", in_.unorm);
    CachePolicy();
    Modifier("a16", in_.a16);
    Modifier("d16", in_.d16);
    Modifier("da", in_.da);
  }

  void Flat() {
    Dst();
    if (info_.src[kAddressSlot] != Type::kNone) SrcOrOff(kAddressSlot);
    Src(kDataSlot);
    if (info_.src[1] != Type::kNone) SrcOrOff(1);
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
      case Sgpr::kSharedBase: return "src_shared_base";
      case Sgpr::kSharedLimit: return "src_shared_limit";
      case Sgpr::kPrivateBase: return "src_private_base";
      case Sgpr::kPrivateLimit: return "src_private_limit";
      case Sgpr::kVccz: return "src_vccz";
      case Sgpr::kExecz: return "src_execz";
      case Sgpr::kScc: return "src_scc";
      case Sgpr::kNull: return "null";
      case Sgpr::kTtmp0: break;
    }
    const int ttmp = static_cast<int>(first.value) - static_cast<int>(Sgpr::kTtmp0);
    if (chip.has_null_sgpr && ttmp >= 0) {
      return count <= 1 ? fmt::format("ttmp{}", ttmp)
                        : fmt::format("ttmp[{}:{}]", ttmp, ttmp + count - 1);
    }
    // flat_scratch follows the last ordinary SGPR.
    const int beyond = static_cast<int>(first.value) - chip.sgpr_count;
    if (chip.has_flat && beyond == 0) return pair ? "flat_scratch" : "flat_scratch_lo";
    if (chip.has_flat && beyond == 1) return "flat_scratch_hi";
  }
  const char file = first.IsSgpr() ? 's' : first.value < kFirstAgpr ? 'v' : 'a';
  if (file == 'a') first.value -= kFirstAgpr;
  if (count <= 1) return fmt::format("{}{}", file, first.value);
  return fmt::format("{}[{}:{}]", file, first.value, first.value + count - 1);
}

}  // namespace wavediff::isa::gcn

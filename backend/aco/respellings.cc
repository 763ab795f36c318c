#include "backend/aco/respellings.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "backend/vulkan/spirv_edits.h"

namespace wavediff::backend::aco {
namespace {

using enum spv::Op;
using shader::Id;
using vulkan::Append;
using Words = std::vector<uint32_t>;

constexpr size_t kBoundWord = 3;
constexpr auto kVolatile = static_cast<uint32_t>(spv::MemoryAccessMask::Volatile);

class Respeller {
 public:
  Respeller(const shader::Module& module, std::span<const std::string> experiments)
      : module_(module), experiments_(experiments), next_(module.bound()) {}

  std::optional<shader::Module> Run() {
    if (experiments_.empty()) return std::nullopt;
    std::span<const uint32_t> rest = module_.words();
    const auto take = [&rest](size_t count) {
      const std::span<const uint32_t> taken = std::exchange(rest, rest.subspan(count)).first(count);
      return Words(taken.begin(), taken.end());
    };
    globals_ = take(vulkan::kHeaderWords);
    while (!rest.empty()) Copy(take(rest[0] >> 16));
    globals_[kBoundWord] = next_;
    globals_.insert(globals_.end(), code_.begin(), code_.end());
    return shader::Module(std::move(globals_));
  }

 private:
  // In `words`, the type and the result are at 1 and 2, and the operands follow.
  void Copy(Words words) {
    const auto op = static_cast<spv::Op>(words[0] & 0xffff);
    if (op == OpTypeBool) bool_ = words[1];
    if (op == OpLabel) block_ = words[1];
    for (size_t parent = 4; op == OpPhi && parent < words.size(); parent += 2) {
      if (ends_.contains(words[parent])) words[parent] = ends_[words[parent]];
    }
    const bool is_atomic = (op >= OpAtomicLoad && op <= OpAtomicXor) || op == OpAtomicFAddEXT ||
                           op == OpAtomicFMinEXT || op == OpAtomicFMaxEXT;
    if (op == OpImageSampleExplicitLod && Tries(kOutwardCubeGradients)) TurnGradients(words);
    if (op == OpImageSampleImplicitLod && Tries(kCoordinatesByLane)) TieToChoice(words);
    if (op == OpExtInst && Tries(kUnsignedMsb)) DropSign(words);
    if (op == OpExtInst && Tries(kHalvesByShift) && SplitUnpack(words)) return;
    if ((op == OpGroupNonUniformSMin || op == OpGroupNonUniformUMin ||
         op == OpGroupNonUniformSMax) &&
        Tries(kOpaqueScans) && HideScan(op, words))
      return;
    if (op == OpExtInst && Tries(kOpaqueBytes)) HideBytes(words);
    has_demoted_ |= op == OpDemoteToHelperInvocation || op == OpKill;
    if (op == OpStore && has_demoted_ && Tries(kVolatileAfterDemotes) && IsInBuffer(words[1]))
      return Append(code_, OpStore, {words[1], words[2], kVolatile});
    if (op == OpStore && Tries(kVolatileCopies)) NoteCopy(words);
    if (op == OpLoad && copies_.contains(VariableOf(words[3])))
      return Append(code_, OpLoad, {words[1], words[2], words[3], kVolatile});
    if (is_atomic && op >= OpAtomicExchange && Tries(kLoadsBeforeAtomics)) LoadFirst(words);
    if (is_atomic && Tries(kAtomicsByElement) && SplitAtomic(op, words)) return;
    if (op == OpImageGather && Tries(kGathersByOffset) && SplitGather(words)) return;
    Words& section = op == OpFunction || !code_.empty() ? code_ : globals_;
    section.insert(section.end(), words.begin(), words.end());
  }

  bool Tries(std::string_view name) const { return std::ranges::count(experiments_, name) != 0; }

  Id Add(Words& section, spv::Op op, Id type, Words operands) {
    operands.insert(operands.begin(), {type, next_});
    Append(section, op, operands);
    return next_++;
  }
  Id Emit(spv::Op op, Id type, Words operands) { return Add(code_, op, type, std::move(operands)); }
  Id Constant(Id type, uint32_t bits) { return Add(globals_, OpConstant, type, {bits}); }

  void DeclareBool() {
    if (bool_ == 0) Append(globals_, OpTypeBool, {bool_ = next_++});
  }

  // True for a number below 2^30, but no compiler can tell unless it knows `any`.
  Id IsSmall(Id number, Id any, Id type) {
    DeclareBool();
    return Emit(OpULessThan, bool_,
                {number, Emit(OpBitwiseOr, type, {any, Constant(type, 1U << 30)})});
  }

  // The same floats, which now seem to depend on a number that is below 2^30.
  Id TimesOne(Id floats, Id number, Id type) {
    const Id vector = module_.definition(floats).type;
    const Id real = module_.type(vector).element;
    const Id size = Emit(OpBitcast, type, {Emit(OpDot, real, {floats, floats})});
    const Id one = Emit(OpSelect, real,
                        {IsSmall(number, size, type), Constant(real, std::bit_cast<uint32_t>(1.0F)),
                         Constant(real, 0)});
    return Emit(OpVectorTimesScalar, vector, {floats, one});
  }

  void TurnGradients(Words& sample) {
    const Id direction = sample[4];
    if (module_.type_of(sample[3]).shape != shader::TextureShape::kCube ||
        sample[5] != static_cast<uint32_t>(spv::ImageOperandsMask::Grad))
      return;
    DeclareBool();
    const Id vector = module_.definition(direction).type;
    const Id real = module_.type(vector).element;
    const auto number = [&](float value) { return Constant(real, std::bit_cast<uint32_t>(value)); };
    const auto part = [&](Id of, uint32_t n) { return Emit(OpCompositeExtract, real, {of, n}); };
    const auto of_x_or_y = [&](Id is_y, Id of) {
      return Emit(OpSelect, real, {is_y, part(of, 1), part(of, 0)});
    };
    const Id sizes = Emit(OpFMul, vector, {direction, direction});
    const Id is_y = Emit(OpFOrdLessThanEqual, bool_, {part(sizes, 0), part(sizes, 1)});
    const Id is_z = Emit(OpFOrdLessThanEqual, bool_, {of_x_or_y(is_y, sizes), part(sizes, 2)});
    for (Id& gradient : std::span(sample).subspan(6, 2)) {
      const Id growth = Emit(OpFMul, vector, {direction, gradient});
      const Id major = Emit(OpSelect, real, {is_z, part(growth, 2), of_x_or_y(is_y, growth)});
      const Id is_inward = Emit(OpFOrdLessThan, bool_, {major, number(0)});
      const Id sign = Emit(OpSelect, real, {is_inward, number(-1), number(1)});
      gradient = Emit(OpVectorTimesScalar, vector, {gradient, sign});
    }
  }

  void TieToChoice(Words& sample) {
    if (!IsChosenFreely(sample[3])) return;
    Id chosen = sample[3];
    if (const shader::Instruction& pair = module_.definition(chosen); pair.op == OpSampledImage)
      chosen = pair.operands[IsChosenFreely(pair.operands[0]) ? 0 : 1];
    const shader::Instruction& load = module_.definition(chosen);
    if (load.op != OpLoad) return;
    const shader::Instruction& chain = module_.definition(load.operands[0]);
    if (chain.op != OpAccessChain) return;
    const Id index = chain.operands[1];
    sample[4] = TimesOne(sample[4], index, module_.definition(index).type);
  }

  void HideBytes(Words& call) {
    if (call[4] != GLSLstd450PackUnorm4x8 && call[4] != GLSLstd450PackSnorm4x8) return;
    const Id packed = Emit(OpExtInst, call[1], {call[3], call[4], call[5]});
    call[5] = TimesOne(call[5], Emit(OpShiftRightLogical, call[1], {packed, Constant(call[1], 2)}),
                       call[1]);
  }

  bool IsInBuffer(Id pointer) const {
    return std::ranges::count(module_.interface().resources, VariableOf(pointer),
                              &shader::Resource::variable) != 0;
  }

  void DropSign(Words& call) {
    if (call[4] != GLSLstd450FindSMsb) return;
    const Id type = module_.definition(call[5]).type;
    const bool is_vector = module_.type(type).kind == shader::TypeKind::kVector;
    Id shift = Constant(is_vector ? module_.type(type).element : type, 31);
    if (is_vector) shift = Emit(OpCompositeConstruct, type, Words(module_.type(type).count, shift));
    call[4] = GLSLstd450FindUMsb;
    call[5] =
        Emit(OpBitwiseXor, type, {call[5], Emit(OpShiftRightArithmetic, type, {call[5], shift})});
  }

  bool SplitUnpack(const Words& call) {
    if (call[4] != GLSLstd450UnpackSnorm2x16 && call[4] != GLSLstd450UnpackUnorm2x16) return false;
    const Id type = module_.definition(call[5]).type;
    const auto first_of = [&](Id word) {
      return Emit(OpCompositeExtract, module_.type(call[1]).element,
                  {Emit(OpExtInst, call[1], {call[3], call[4], word}), 0});
    };
    const Id high = Emit(OpShiftRightLogical, type, {call[5], Constant(type, 16)});
    Append(code_, OpCompositeConstruct, {call[1], call[2], first_of(call[5]), first_of(high)});
    return true;
  }

  bool HideScan(spv::Op op, const Words& scan) {
    if (scan[4] != static_cast<uint32_t>(spv::GroupOperation::ExclusiveScan)) return false;
    const Id result = Emit(op, scan[1], Words(scan.begin() + 3, scan.end()));
    Append(code_, OpBitReverse, {scan[1], scan[2], Emit(OpBitReverse, scan[1], {result})});
    return true;
  }

  bool IsChosenFreely(Id texture) const {
    const shader::Instruction& pair = module_.definition(texture);
    return module_.decorations(texture).non_uniform ||
           (pair.op == OpSampledImage &&
            (IsChosenFreely(pair.operands[0]) || IsChosenFreely(pair.operands[1])));
  }

  Id VariableOf(Id pointer) const {
    const shader::Instruction& chain = module_.definition(pointer);
    return chain.op == OpAccessChain ? VariableOf(chain.operands[0]) : pointer;
  }

  void NoteCopy(const Words& store) {
    const shader::TypeKind kind = module_.type_of(store[2]).kind;
    if ((kind == shader::TypeKind::kArray || kind == shader::TypeKind::kMatrix ||
         kind == shader::TypeKind::kStruct) &&
        module_.definition(store[2]).op == OpLoad)
      copies_.insert(VariableOf(store[1]));
  }

  // Nothing comes between the two loads, but no compiler can drop one.
  void LoadFirst(Words& atomic) {
    DeclareBool();
    const Id type = atomic[1];
    const Id first = Emit(OpLoad, type, {atomic[3], kVolatile});
    const Id second = Emit(OpLoad, type, {atomic[3], kVolatile});
    const bool is_float = module_.type(type).scalar == shader::Scalar::kFloat;
    const Id same = Emit(is_float ? OpFUnordEqual : OpIEqual, bool_, {first, second});
    atomic.back() = Emit(OpSelect, type, {same, atomic.back(), first});
  }

  // Each offset gives the last texel of its own footprint.
  bool SplitGather(const Words& gather) {
    if (gather.size() != 8 ||
        gather[6] != static_cast<uint32_t>(spv::ImageOperandsMask::ConstOffsets) ||
        !IsChosenFreely(gather[3]))
      return false;
    Words texels = {gather[1], gather[2]};
    for (const Id offset : module_.definition(gather[7]).operands) {
      const Id four = Emit(OpImageGather, gather[1],
                           {gather[3], gather[4], gather[5],
                            static_cast<uint32_t>(spv::ImageOperandsMask::ConstOffset), offset});
      texels.push_back(Emit(OpCompositeExtract, module_.type(gather[1]).element, {four, 3}));
    }
    Append(code_, OpCompositeConstruct, texels);
    return true;
  }

  bool SplitAtomic(spv::Op op, const Words& atomic) {
    const size_t pointer = op == OpAtomicStore ? 1 : 3;
    const shader::Instruction& chain = module_.definition(atomic[pointer]);
    if (chain.op != OpAccessChain || chain.operands.size() < 2) return false;
    const Id index = chain.operands[1];
    const std::vector<shader::Resource>& resources = module_.interface().resources;
    const auto buffers =
        std::ranges::find(resources, chain.operands[0], &shader::Resource::variable);
    if (buffers == resources.end() || !buffers->is_array || !module_.decorations(index).non_uniform)
      return false;

    const Id first_case = std::exchange(next_, next_ + buffers->count + 1);
    const Id merge = first_case + buffers->count;
    Words cases = {index, first_case};
    for (uint32_t n = 1; n < buffers->count; ++n) cases.insert(cases.end(), {n, first_case + n});
    Append(code_, OpSelectionMerge, {merge, 0});
    Append(code_, OpSwitch, cases);
    Words phi = {atomic[1], atomic[2]};
    for (uint32_t n = 0; n < buffers->count; ++n) {
      Append(code_, OpLabel, {first_case + n});
      Words path(chain.operands.begin(), chain.operands.end());
      path[1] = Constant(module_.definition(index).type, n);
      Words copy = atomic;
      copy[pointer] = Emit(OpAccessChain, chain.type, path);
      if (op != OpAtomicStore) phi.insert(phi.end(), {copy[2] = next_++, first_case + n});
      code_.insert(code_.end(), copy.begin(), copy.end());
      Append(code_, OpBranch, {merge});
    }
    Append(code_, OpLabel, {ends_[block_] = merge});
    if (op != OpAtomicStore) Append(code_, OpPhi, phi);
    return true;
  }

  const shader::Module& module_;
  std::span<const std::string> experiments_;
  Id next_;
  Id bool_ = 0;
  bool has_demoted_ = false;
  Id block_ = 0;
  std::map<Id, Id> ends_;  // Of each block that was split, its last piece.
  std::set<Id> copies_;
  Words globals_;
  Words code_;
};

}  // namespace

std::optional<shader::Module> Respelled(const shader::Module& module,
                                        std::span<const std::string> experiments) {
  return Respeller(module.given(), experiments).Run();
}

}  // namespace wavediff::backend::aco

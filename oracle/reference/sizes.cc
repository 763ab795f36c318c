#include "oracle/reference/sizes.h"

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "oracle/reference/step.h"

namespace wavediff::oracle::reference {
namespace {

using enum Opcode;
using shader::Type;

constexpr uint32_t kFirstSized = 3U << 30;  // The builder has no registers from here on.
constexpr uint32_t kHalfShortfall = 13;     // Of bits of fraction, against a float.

bool GivesPlainWord(Opcode code) {
  constexpr std::array kCodes = {kLess,   kLessEqual, kEqual, kExponent, kIsNan,     kIsInf,
                                 kIEqual, kSLess,     kULess, kBitCount, kLowestBit, kHighestBit};
  return std::ranges::count(kCodes, code) != 0;
}

bool IsSigned(Opcode code) {
  constexpr std::array kCodes = {kSMultiplyHigh, kSDivide, kSModulo,         kSMin,
                                 kSMax,          kSLess,   kShiftRightSigned};
  return std::ranges::count(kCodes, code) != 0;
}

bool IsShift(Opcode code) { return code >= kShiftLeft && code <= kShiftRightSigned; }

}  // namespace

bool Sizes::IsSized(Reg reg) { return static_cast<uint32_t>(reg) >= kFirstSized; }

const Sizes::Sized& Sizes::Of(Reg reg) const {
  return sized_[static_cast<uint32_t>(reg) - kFirstSized];
}

Reg Sizes::Make(Sized sized) {
  if (sized.bits == 32) return sized.low;
  sized_.push_back(sized);
  return static_cast<Reg>(kFirstSized + sized_.size() - 1);
}

Sizes::Sized Sizes::Like(Reg x, uint32_t bits, bool is_float) {
  return Open(is_float ? ResizeFloat(x, bits) : ResizeInteger(x, bits, true), is_float);
}

Reg Sizes::Extended(Reg x, uint32_t bits) {
  return bits >= 32 ? x : Plain(kShiftRightSigned, Plain(kShiftLeft, x, 32 - bits), 32 - bits);
}

Reg Sizes::Half(Reg x, Immediates error) {
  return Make({16, true, builder_.Emit(kNarrow, {x}, error)});
}

Regs Sizes::Scalars(Regs words, const Type& type) {
  if (type.bits == 32 || type.kind == shader::TypeKind::kArray) return words;
  const std::span<Reg> scalars = builder_.NewRegs(type.scalars());
  const bool is_float = type.scalar == shader::Scalar::kFloat;
  for (size_t n = 0; n < scalars.size(); ++n) {
    const Regs own = words.subspan(n * type.scalar_words(), type.scalar_words());
    // A constant half may be a denormal.
    scalars[n] = is_float && type.bits == 16 && builder_.IsConstant(own[0])
                     ? Half(own[0])
                     : Make({type.bits, is_float, own.front(), own.back()});
  }
  return scalars;
}

void Sizes::AppendWords(Regs& scalars, const Type& type, std::vector<Reg>& words) {
  for (const shader::Member& member : type.members)
    AppendWords(scalars, module_.type(member.type), words);
  if (!type.members.empty()) return;
  for (const Reg scalar : scalars.first(type.scalars())) {
    const Sized sized = Like(scalar, type.bits, type.scalar == shader::Scalar::kFloat);
    words.push_back(sized.low);
    if (type.bits == 64) words.push_back(sized.high);
  }
  scalars = scalars.subspan(type.scalars());
}

Regs Sizes::Words(Regs scalars, const Type& type) {
  if (scalars.empty() || (sized_.empty() && type.bits == 32)) return scalars;
  std::vector<Reg> words;
  AppendWords(scalars, type, words);
  const std::span<Reg> kept = builder_.NewRegs(words.size());
  std::ranges::copy(words, kept.begin());
  return kept;
}

Reg Sizes::Wide(Opcode code, Regs words, Immediates immediates, bool is_float) {
  const bool is_plain = GivesPlainWord(code);
  const Regs results = builder_.EmitMany(kWide, is_plain ? 1 : 2, words,
                                         {static_cast<uint32_t>(code), immediates.a, is_float});
  const bool converts = code >= kIntToFloat && code <= kFloatToUint;
  return is_plain ? results[0] : Make({64, is_float != converts, results[0], results[1]});
}

// For what only moves a value, whose words go one by one.
Reg Sizes::OnWords(Opcode code, Regs sources, Immediates immediates, Sized widest) {
  std::vector<Reg> low(sources.begin(), sources.end());
  std::vector<Reg> high = low;
  for (size_t n = 0; n < sources.size(); ++n) {
    if ((n == 0) == (code == kSelect)) continue;
    const Sized source = Like(sources[n], widest.bits, widest.is_float);
    low[n] = source.low;
    high[n] = source.high;
  }
  immediates.flag = widest.is_float;
  if (widest.bits == 64) {
    widest.high = builder_.EmitMany(code, 1, high, immediates)[0];
    immediates.flag = false;
  }
  widest.low = builder_.EmitMany(code, 1, low, immediates)[0];
  return Make(widest);
}

Reg Sizes::OnNarrow(Opcode code, Reg a, Reg b, uint32_t bits) {
  if (IsSigned(code)) a = Extended(a, bits);
  if (IsSigned(code) && !IsShift(code)) b = Extended(b, bits);
  Reg result = code == kSMultiplyHigh || code == kUMultiplyHigh
                   ? Plain(kShiftRight, builder_.Emit(kIMultiply, {a, b}), bits)
                   : builder_.Emit(code, {a, b});
  if (GivesPlainWord(code)) return result;
  if (code == kBitReverse) result = Plain(kShiftRight, result, 32 - bits);
  if (IsShift(code)) result = builder_.Emit(kRequire, {result, Plain(kULess, b, bits)});
  if (code == kSDivide)
    result = builder_.Emit(kRequire, {result, Plain(kSLess, result, 1 << (bits - 1))});
  return Make({bits, false, Masked(result, bits)});
}

// The errors are those of Vulkan's table for halves. Where it gives a formula that may cancel, they
// are generous.
Reg Sizes::OnHalves(Opcode code, Regs words, Immediates immediates) {
  if (code == kPow) {
    const Reg logarithm = OnHalves(kLog2, words.first(1), {});
    const Reg product = Emit(kMultiply, std::array{logarithm, words[1]});
    return Emit(kExp2, {&product, 1});
  }
  immediates.b = code == kDerivative ? immediates.b : kHalfShortfall;
  if (code == kWiden) immediates.a <<= kHalfShortfall;
  const Reg x = builder_.EmitMany(code, 1, words, immediates)[0];
  const auto growing = [&](Immediates error) {
    return Make({16, true, builder_.Emit(kNarrow, {x, words[0]}, error)});
  };
  if (GivesPlainWord(code)) return x;
  if (code == kSin || code == kCos) return growing({0, 7});
  if (code == kExp || code == kExp2) return growing({3});
  if (code == kLog || code == kLog2) return Half(x, {5, 7});
  if (code >= kAsin && code <= kAtanh) {
    const Reg is_small = builder_.Emit(kLess, {builder_.Emit(kAbs, {words[0]}), builder_.Float(4)});
    return Half(builder_.Emit(kRequire, {x, is_small}), {64, 4});
  }
  // A quotient may be made by a reciprocal, which must be a normal half.
  if (code == kDivide) {
    const Reg size = builder_.Emit(kAbs, {words[1]});
    const Reg fits = builder_.Emit(kLessEqual, {size, builder_.Float(0x1p14F)});
    return Half(builder_.Emit(kRequire, {x, fits}), {3});
  }
  return Half(x, {code == kSquareRoot ? 5U : code == kInverseSquareRoot ? 2U : 0U});
}

Reg Sizes::Emit(Opcode code, Regs sources, Immediates immediates) {
  const bool has_count = IsShift(code) || code == kLdexp;
  const auto* model =
      std::ranges::find_if(sources.data(), sources.data() + sources.size(), IsSized);
  if (model == sources.data() + sources.size())
    return builder_.EmitMany(code, 1, sources, immediates)[0];
  const Sized widest = has_count ? Open(sources[0], code == kLdexp) : Of(*model);
  if (code == kSelect || code == kRequire) return OnWords(code, sources, immediates, widest);
  if (code == kDerivative && widest.bits == 64) throw base::Unsupported("derivatives of doubles");

  std::vector<Reg> words;
  for (size_t n = 0; n < sources.size(); ++n) {
    const Sized source =
        has_count && n == 1
            ? Open(ResizeInteger(sources[n], std::max(widest.bits, 32U), code == kLdexp), false)
            : Like(sources[n], widest.bits, widest.is_float);
    words.push_back(source.low);
    if (widest.bits == 64) words.push_back(source.high);
  }
  // A count of 64 bits has lost its high word by now.
  const auto counted = [&](Reg result) {
    if (!IsShift(code) || BitsOf(sources[1]) != 64 || widest.bits == 64) return result;
    return Emit(kRequire, std::array{result, Plain(kIEqual, Of(sources[1]).high, 0)});
  };
  if (widest.bits == 64) return Wide(code, words, immediates, widest.is_float);
  if (widest.bits == 32) return counted(builder_.EmitMany(code, 1, words, immediates)[0]);
  if (widest.is_float) return OnHalves(code, words, immediates);
  return counted(OnNarrow(code, words.front(), words.back(), widest.bits));
}

Reg Sizes::ResizeInteger(Reg x, uint32_t bits, bool is_signed) {
  const Sized from = Open(x, false);
  if (from.bits == bits) return x;
  const Reg low = is_signed && from.bits < bits ? Extended(from.low, from.bits) : from.low;
  if (bits < 64) return Make({bits, false, bits == 32 ? low : Masked(low, bits)});
  return Make({64, false, low, is_signed ? Plain(kShiftRightSigned, low, 31) : builder_.Int(0)});
}

Reg Sizes::ResizeFloat(Reg x, uint32_t bits) {
  const Sized from = Open(x, true);
  if (from.bits == bits) return x;
  const Reg plain = from.bits == 64 ? builder_.Emit(kFromDouble, {from.low, from.high}) : from.low;
  if (bits < 64) return bits == 16 ? Half(plain) : plain;
  const Regs words = builder_.EmitMany(kToDouble, 2, {&plain, 1});
  return Make({64, true, words[0], words[1]});
}

Reg Sizes::ToFloat(Reg x, uint32_t bits, bool is_signed) {
  const Opcode code = is_signed ? kIntToFloat : kUintToFloat;
  if (bits != 64 && BitsOf(x) != 64)
    return ResizeFloat(builder_.Emit(code, {ResizeInteger(x, 32, is_signed)}), bits);
  const Sized wide = Of(ResizeInteger(x, 64, is_signed));
  return ResizeFloat(Wide(code, std::array{wide.low, wide.high}, {}, false), bits);
}

Reg Sizes::ToInteger(Reg x, uint32_t bits, bool is_signed) {
  const Opcode code = is_signed ? kFloatToInt : kFloatToUint;
  Reg whole = x;
  if (bits == 64 || BitsOf(x) == 64) {
    const Sized wide = Of(ResizeFloat(x, 64));
    whole = Wide(code, std::array{wide.low, wide.high}, {}, true);
  } else {
    whole = builder_.Emit(code, {ResizeFloat(x, 32)});
  }
  if (BitsOf(whole) == bits) return whole;
  const Reg cut = ResizeInteger(whole, bits, is_signed);
  const Reg fits = Emit(kIEqual, std::array{ResizeInteger(cut, BitsOf(whole), is_signed), whole});
  return Emit(kRequire, std::array{cut, fits});
}

Regs Sizes::Reinterpret(Regs words, const Type& from, const Type& to, bool untouched) {
  const bool from_float = from.scalar == shader::Scalar::kFloat;
  const bool to_float = to.scalar == shader::Scalar::kFloat;
  if (from_float == to_float && from.bits == to.bits) return words;
  const auto is_float_word = [](const Type& type, size_t n) {
    return type.bits < 64 || n % 2 == 1;
  };
  std::vector<Reg> raw(words.begin(), words.end());
  for (size_t n = 0; from_float && n < raw.size(); ++n) {
    if (!is_float_word(from, n)) continue;
    raw[n] = builder_.Emit(from.bits == 16 ? kToHalf : kFloatBits, {raw[n]}, {.flag = untouched});
  }
  const uint32_t from_bits = std::min<uint32_t>(from.bits, 32);
  const uint32_t to_bits = std::min<uint32_t>(to.bits, 32);
  const std::span<Reg> result = builder_.NewRegs(to.words);
  for (uint32_t n = 0; n < result.size(); ++n) {
    const uint32_t first = n * to_bits / from_bits;
    Reg word = raw[first];
    if (to_bits < from_bits)
      word = Masked(Plain(kShiftRight, word, n * to_bits % from_bits), to_bits);
    for (uint32_t k = 1; k < to_bits / from_bits; ++k)
      word = builder_.Emit(kOr, {word, Plain(kShiftLeft, raw[first + k], k * from_bits)});
    const bool admits = to_float && is_float_word(to, n);
    result[n] = admits ? builder_.Emit(to.bits == 16 ? kFromHalf : kAdmit, {word}) : word;
  }
  return result;
}

Reg Sizes::Reduce(Reg x, Immediates how, const std::function<Reg(uint32_t word)>& own_bit) {
  const Sized sized = Open(x, how.flag);
  if (sized.bits == 32) return builder_.Emit(kReduce, {x}, how);
  if (sized.bits < 32 && !sized.is_float) {
    // At the top of a word, a narrow integer has the order and the identities of the word.
    const uint32_t shift = static_cast<Opcode>(how.a) == kIMultiply ? 0 : 32 - sized.bits;
    const Reg result = builder_.Emit(kReduce, {Plain(kShiftLeft, sized.low, shift)}, how);
    return Make({sized.bits, false, Masked(Plain(kShiftRight, result, shift), sized.bits)});
  }
  const Sized wide = Like(x, 64, sized.is_float);
  // Whether a helper takes part is open, but makes no difference if it holds the identity.
  const uint64_t identity = WideIdentity(static_cast<Opcode>(how.a));
  const Reg holds_identity =
      builder_.Emit(kAnd, {Plain(kIEqual, wide.low, static_cast<uint32_t>(identity)),
                           Plain(kIEqual, wide.high, identity >> 32)});
  const Reg zero = builder_.Int(0);
  const Reg is_idle = builder_.Emit(kSelect, {builder_.Emit(kIsHelper, {}), holds_identity, zero});
  std::array<Reg, 2> mask;
  for (uint32_t word = 0; word < mask.size(); ++word) {
    mask[word] = builder_.Emit(kReduce, {builder_.Emit(kSelect, {is_idle, zero, own_bit(word)})},
                               {static_cast<uint32_t>(kOr), how.b});
  }
  const uint32_t fraction = !sized.is_float ? 0 : sized.bits == 16 ? 10 : 52;
  const Regs words = builder_.EmitMany(
      kWideReduce, 2, std::array{wide.low, wide.high, mask[0], mask[1]}, {how.a, fraction});
  const Reg result = Make({64, sized.is_float, words[0], words[1]});
  return sized.is_float ? ResizeFloat(result, sized.bits) : result;
}

}  // namespace wavediff::oracle::reference

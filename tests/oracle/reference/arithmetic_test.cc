// Known values for each rule of arithmetic, and a check that intervals hold what other legal ways
// of evaluating give.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/errors.h"
#include "base/random.h"
#include "tests/oracle/reference/bench.h"

namespace wavediff::oracle {
namespace {

struct Row {
  std::string_view body;
  std::string_view expected;
};

// f is 0, 1, 3, 0.5, -2.5, 1e-40, infinity, 1e30 and i is 0, 1, 7, -7, 32, INT_MIN, -1, 0x1234.
void ExpectRows(std::initializer_list<Row> rows) {
  Bench bench;
  bench.Floats({0, 1, 3, 0.5F, -2.5F, 1e-40F, std::numeric_limits<float>::infinity(), 1e30F});
  bench.Ints({0, 1, 7, -7, 32, std::numeric_limits<int32_t>::min(), -1, 0x1234});
  for (const Row& row : rows) EXPECT_EQ(Out(bench.Fragment(row.body)), row.expected) << row.body;
}

TEST(Arithmetic, ExactWhereNothingRounds) {
  ExpectRows({
      {"o = f[2] * f[3] + f[4];", "-1"},
      {"o = f[2] / f[3];", "6"},
      {"o = f[0] / f[2];", "0"},
      {"o = dot(vec4(f[1], f[2], f[3], f[4]), vec4(1, 2, 3, 4));", "-1.5"},
      {"o = mix(f[1], f[2], f[3]);", "2"},
      {"o = fma(f[2], f[2], f[3]);", "9.5"},
      {"o = fract(f[4]) + floor(f[4]) * 10 + ceil(f[4]) * 100 + trunc(f[4]) * 1000;", "-2229.5"},
      {"o = roundEven(f[4]) + sign(f[4]) * 10 + step(f[1], f[1]) * 100;", "88"},
      {"o = mod(f[4], 2.0);", "1.5"},
      {"o = smoothstep(0.0, 2.0, f[1]);", "0.5"},
      {"o = clamp(f[2], f[0], f[1]) + min(f[4], f[1]) + max(f[4], f[3]) + abs(f[4]);", "1.5"},
      {"o = sqrt(f[0]) + pow(f[0], f[2]);", "0"},
      {"o = cross(vec3(f[1], 2, 3), vec3(4, 5, f[2]))[1];", "9"},
      {"o = reflect(vec2(f[1], -1), vec2(0, 1))[1] + faceforward(f[2], f[1], f[1]);", "-2"},
      {"o = refract(vec2(f[1], 0), vec2(0, 1), f[2])[0];", "0"},
      {"float w; o = modf(f[4], w); o += 10 * w;", "-20.5"},
      {"int e; o = frexp(f[2], e); o += e;", "2.75"},
      {"o = ldexp(f[2], i[2]);", "384"},
      {"o = gl_FragCoord.w;", "0.5"},
  });
}

TEST(Arithmetic, Matrices) {
  ExpectRows({
      {"o = (mat2x3(f[1], 2, 3, 4, 5, 6) * vec2(1, 10))[2];", "63"},
      {"o = (vec3(1, 10, 100) * mat2x3(f[1], 2, 3, 4, 5, 6))[1];", "654"},
      {"o = (mat2x3(f[1], 2, 3, 4, 5, 6) * mat3x2(1, 0, 0, 1, 1, 10))[2][1];", "52"},
      {"o = transpose(mat2x3(f[1], 2, 3, 4, 5, 6))[2][0];", "3"},
      {"o = outerProduct(vec3(f[1], 2, 3), vec2(10, 100))[1][2];", "300"},
      {"o = determinant(mat3(f[1], 2, 3, 0, 1, 4, 5, 6, 0));", "1"},
      {"o = inverse(mat3(f[1], 2, 3, 0, 1, 4, 5, 6, 0))[0][1];", "18"},
      {"o = inverse(mat2(f[1], 2, 3, 4))[1][0];", "1.5"},
      {"mat4 m = mat4(2); m[3][0] = f[2]; o = inverse(m)[3][0] + determinant(m);", "15.25"},
  });
}

TEST(Arithmetic, RoundingGivesTheNeighbouringFloats) {
  ExpectRows({
      {"o = f[1] + 1e-10;", "[1, 1.0000001]"},
      {"o = f[2] * 5592406.0 + f[1];", "[16777218, 16777220]"},
      {"o = float(i[1] + 0x1000000);", "[16777216, 16777218]"},
      {"o = round(f[4]);", "[-3, -2]"},
      {"o = floor(f[2] / f[2]);", "[0, 1]"},
      {"o = fract(f[2] / f[2]);", "[0, 1]"},
      {"o = floor(f[2] / f[2] + 0.5);", "1"},
      {"o = f[2] / f[2] < 1.0 ? 4.0 : 5.0;", "[4, 5]"},
      {"o = unpackHalf2x16(packHalf2x16(vec2(f[1] + 0.0009)))[0];", "[1, 1.0009766]"},
      {"o = unpackHalf2x16(packHalf2x16(vec2(f[0])))[0];", "0"},
      {"o = f[3] * 1.1754944e-38;", "[0, 1.1754944e-38]"},
      {"o = unpackHalf2x16(i[1])[0];", "[0, 5.9604645e-08]"},
  });
}

// 4097 * 4097 is halfway between 16785408 and 16785410, so a fused difference gives 1.
TEST(Arithmetic, APreciseOperationRoundsOnItsOwn) {
  ExpectRows({
      {"float a = f[1] * 4097.0; o = a * a - 16785408.0;", "[0, 2]"},
      {"float a = f[1] * 4097.0; precise float r = a * a - 16785408.0; o = r;", "0"},
      {"float a = f[1] * 4097.0; precise float p = a * a; o = p - 16785408.0;", "0"},
      {"precise vec2 r = vec2(f[1] * 4097.0) * 4097.0 + -16785408.0; o = r[1];", "0"},
      {"precise float r = f[1] + 1e-10; o = r;", "1"},
      {"float a = round(f[4]); precise float r = a * a + 1e-10; o = r;", "[4, 9]"},
      {"precise float r = f[3] * 1.1754944e-38; o = r;", "[0, 1.1754944e-38]"},
      {"precise float r = f[7] * f[7]; o = r;", "undefined"},
  });
}

TEST(Arithmetic, OnlyArithmeticMayFlushADenormal) {
  constexpr std::string_view kEither = "[0, 1.1754944e-38]";
  ExpectRows({
      {"o = f[5];", "1e-40"},
      {"o = intBitsToFloat(i[2]);", "1e-44"},
      {"u = floatBitsToUint(intBitsToFloat(i[2]));", "7"},
      {"o = mix(f[1], f[5], i[1] > 0);", "1e-40"},
      {"float a = 1.0; if (i[1] > 0) a = f[5]; o = a;", "1e-40"},
      {"float a[2]; a[i[1]] = f[5]; o = a[i[1]];", "1e-40"},
      {"o = abs(f[5]);", kEither},
      {"o = min(f[5], f[1]);", kEither},
      {"o = faceforward(f[5], f[1], f[4]);", kEither},
      {"float a = f[5]; if (i[1] > 0) a *= f[1]; o = a;", kEither},
      {"o = mix(f[0], f[5], f[2] / f[2] < 1.0);", kEither},
      {"o = f[5] < 1.0 ? f[5] : 1.0;", kEither},
      {"o = f[5]; if (o > 1.0) o = 1.0;", kEither},
      {"u = uint(f[5] > 0.0);", "undefined"},
  });
  EXPECT_EQ(Word(Bench().Compute(1, "floats[0] = floats[7];"), 0), "1e-44");
}

TEST(Arithmetic, RadiansAndDegreesAreOneProduct) {
  ExpectRows({
      {"o = radians(f[1]);", "[0.017453292, 0.017453294]"},
      {"o = degrees(f[1]);", "[57.295776, 57.29578]"},
  });
}

TEST(Arithmetic, UndefinedFloats) {
  for (const std::string_view expression :
       {"f[1] / f[0]",
        "f[6]",
        "f[7] * f[7]",
        "min(f[6], 1.0)",
        "sqrt(f[4])",
        "inversesqrt(f[0])",
        "log(f[0])",
        "pow(f[4], 2.0)",
        "pow(f[0], f[0])",
        "asin(f[2])",
        "acosh(f[3])",
        "atanh(f[1])",
        "atan(f[0], f[0])",
        "atan(f[0], f[4])",
        "exp(f[7])",
        "clamp(f[1], f[2], f[3])",
        "smoothstep(f[2], f[1], f[1])",
        "normalize(vec2(f[0]))[0]",
        "ldexp(f[1], i[7])",
        "intBitsToFloat(i[6])",
        "sign(f[6])",
        "determinant(mat3(1e-30, 0, 0, 0, f[7], 0, 0, 0, f[7]))",
        "f[1] / (f[7] * 1e8)"}) {
    ExpectRows({{fmt::format("o = {};", expression), "undefined"}});
  }
}

TEST(Arithmetic, Integers) {
  ExpectRows({
      {"u = i[3] / 2 + i[2] % 4 * 10;", "27"},
      {"u = uint(i[3]) / 0x10000000u + (uint(i[3]) >> 31) + (i[3] >> 1);", "12"},
      {"u = abs(i[3]) + sign(i[3]) + clamp(i[3], -2, 2) + min(uint(i[3]), 9u) + ~i[0];", "12"},
      {"u = findMSB(i[3]) * 100 + findLSB(i[4]) * 10 + bitCount(i[2]) + findLSB(i[0]);", "252"},
      {"u = bitfieldReverse(i[5]);", "1"},
      {"u = bitfieldExtract(i[7], 4, 8) + bitfieldExtract(i[2], 1, 2);", "34"},
      {"u = bitfieldExtract(i[3], 0, i[4]) + bitfieldExtract(i[3], i[4], 0);", "-7"},
      {"u = bitfieldInsert(i[7], i[6], 4, 4);", "4852"},
      {"uint c; u = uaddCarry(i[6], 3u, c); u += c * 10;", "12"},
      {"uint b; u = usubBorrow(i[1], 3u, b); u += b * 10;", "8"},
      {"uint l; umulExtended(i[6], 3u, u, l);", "2"},
      {"int h, l; imulExtended(i[6], 3, h, l); u = h;", "-1"},
      {"u = int(f[4]) + uint(f[2]);", "1"},
      {"u = floatBitsToUint(f[1] + f[1]) >> 24;", "64"},
      {"u = floatBitsToUint(f[0]);", "0"},
      {"u = packHalf2x16(vec2(f[1], f[3]));", "939539456"},
      {"u = packUnorm4x8(vec4(f[1], 0.25, f[4], 0));", "16639"},
      {"u = packSnorm2x16(vec2(f[4], 0));", "32769"},
      {"u = uint(isnan(f[1])) + uint(isinf(f[1]));", "0"},
  });
}

TEST(Arithmetic, UndefinedIntegers) {
  for (const std::string_view expression :
       {"i[1] / i[0]", "uint(i[1]) % uint(i[0])", "i[5] / i[6]", "i[3] % 2", "i[1] << i[4]",
        "i[1] >> i[6]", "int(f[7])", "uint(f[4])", "int(f[2] / f[2])", "clamp(i[0], i[2], i[1])",
        "floatBitsToUint(f[0] * f[4])", "floatBitsToUint(f[1] / f[2])", "packHalf2x16(vec2(f[0]))",
        "bitfieldExtract(i[1], 30, i[2])", "packUnorm4x8(vec4(f[3]))", "uint(isnan(f[6]))"}) {
    ExpectRows({{fmt::format("u = {};", expression), "undefined"}});
  }
}

TEST(Arithmetic, UncertaintyThatCannotMatter) {
  ExpectRows({
      {"int a; bool b = i[0] > 0; u = uint(a > 0 && b);", "0"},
      {"bool a; bool b = i[1] > 0; u = uint(a || b);", "1"},
      {"int a; u = uint((a & 3) < 4);", "1"},
      {"u = int(f[2] / f[2]) / 2;", "0"},
      {"float a; o = mix(a, f[2], i[1] > 0);", "3"},
      {"vec2 a; a[0] = f[2]; o = a[0];", "3"},
  });
}

TEST(Arithmetic, FirstUndefinedNamesTheLine) {
  const Expectation expectation = Bench().Fragment("o = 1.0;\nu = 1 / i[0];");
  EXPECT_EQ(expectation.first_undefined_line, 2);
  EXPECT_NE(expectation.first_undefined.find("division by zero"), std::string::npos);
}

TEST(Arithmetic, BestGuessFollowsTheChips) {
  Bench bench;
  bench.options.best_guess = true;
  bench.Floats({0, 1, 3});
  EXPECT_EQ(Out(bench.Fragment("o = floor(f[2] / f[2]);")), "1");
  EXPECT_EQ(Out(bench.Fragment("o = f[1] * 1e-20 * 1e-20;")), "0");
  EXPECT_EQ(Out(bench.Fragment("u = uint(isinf(f[1] / f[0])) + uint(isnan(f[0] / f[0]));")), "2");
  EXPECT_EQ(Out(bench.Fragment("if (f[1] / f[2] * f[2] == 1.0) u = 4; else u = 5;")), "4");
}

using Values = std::vector<float>;

struct Property {
  std::string_view expression;  // Of a, b, c and d.
  float low;
  float high;
  Values (*evaluations)(float a, float b, float c, float d);
  float max_width = 1e-4F;  // Relative, or absolute below 1.
};

Values AllOrdersOfDot(float a, float b, float c, float d) {
  std::array<std::array<float, 2>, 4> terms = {{{a, b}, {b, c}, {c, d}, {d, a}}};
  std::ranges::sort(terms);
  Values values;
  do {
    const auto product = [&](int n) { return terms[n][0] * terms[n][1]; };
    float fused = product(0);
    for (int n = 1; n < 4; ++n) fused = std::fma(terms[n][0], terms[n][1], fused);
    values.insert(values.end(), {fused, product(0) + product(1) + product(2) + product(3),
                                 (product(0) + product(1)) + (product(2) + product(3))});
  } while (std::ranges::next_permutation(terms).found);
  return values;
}

const std::initializer_list<Property> kProperties = {
    {"a * b + c * d", -4, 4,
     [](float a, float b, float c, float d) {
       return Values{a * b + c * d, std::fma(a, b, c * d), std::fma(c, d, a * b)};
     }},
    {"(a + b) / c - d", 0.1F, 4,
     [](float a, float b, float c, float d) {
       return Values{(a + b) / c - d, (a + b) * (1 / c) - d, std::fma(a + b, 1 / c, -d)};
     }},
    {"dot(vec4(a, b, c, d), vec4(b, c, d, a))", -4, 4, AllOrdersOfDot},
    {"mix(a, b, c)", -2, 2,
     [](float a, float b, float c, float) {
       return Values{a * (1 - c) + b * c, a + (b - a) * c, std::fma(b - a, c, a),
                     std::fma(b, c, a * (1 - c))};
     }},
    {"normalize(vec3(a, b, c))[0]", -4, 4,
     [](float a, float b, float c, float) {
       const float square = std::fma(c, c, std::fma(b, b, a * a));
       return Values{a / std::sqrt(c * c + b * b + a * a), a * (1 / std::sqrt(square))};
     }},
    {"smoothstep(a, a + 2.0, b)", -2, 2,
     [](float a, float b, float, float) {
       const float t = std::clamp((b - a) * (1 / ((a + 2) - a)), 0.0F, 1.0F);
       return Values{t * t * (3 - 2 * t), t * (t * std::fma(t, -2.0F, 3.0F))};
     }},
    {"determinant(mat3(a, b, c, d, a, b, 1, c, d))", -2, 2,
     [](float a, float b, float c, float d) {
       return Values{a * (a * d - b * c) - d * (b * d - c * c) + (b * b - c * a),
                     c * (d * c - a) + (a * std::fma(a, d, -b * c) - b * (d * d - b))};
     }},
    {"pow(a, b)", 0.05F, 4,
     [](float a, float b, float, float) {
       return Values{std::pow(a, b), std::exp2(b * std::log2(a))};
     }},
    {"exp(a) + log(abs(b) + 0.125)", -8, 8,
     [](float a, float b, float, float) {
       return Values{std::exp2(a * 1.442695F) + std::log2(std::fabs(b) + 0.125F) * 0.6931472F};
     }},
    {"sin(a) + cos(b)", -100, 100,
     [](float a, float b, float, float) {
       const auto in_turns = [](float x) { return double{x * 0.15915494F} * 6.283185307179586; };
       return Values{static_cast<float>(std::sin(in_turns(a)) + std::cos(in_turns(b)))};
     },
     3e-3F},
    {"atan(a, b)", -4, 4, [](float a, float b, float, float) { return Values{std::atan2(a, b)}; },
     2e-3F},
    {"asin(a) + acos(b)", -0.99F, 0.99F,
     [](float a, float b, float, float) { return Values{std::asin(a) + std::acos(b)}; }, 5e-3F},
    {"sinh(a) + cosh(b) + tanh(c) + asinh(d)", -2, 2,
     [](float a, float b, float c, float d) {
       return Values{std::sinh(a) + std::cosh(b) + std::tanh(c) + std::asinh(d)};
     }},
    {"acosh(a + 1.0) + atanh(b) + radians(c)", 0.1F, 0.9F,
     [](float a, float b, float c, float) {
       return Values{std::acosh(a + 1) + std::atanh(b) + c * 0.017453292F};
     }},
};

TEST(Arithmetic, IntervalsHoldEveryLegalEvaluationAndLittleMore) {
  constexpr uint32_t kCount = 256;
  base::Random random(1);
  for (const Property& property : kProperties) {
    Bench bench;
    Values operands;
    for (uint32_t& word : bench.inputs.resources.buffers[0]) {
      const float share = static_cast<float>(random.Below(1 << 24)) / (1 << 24);
      operands.push_back(property.low + share * (property.high - property.low));
      word = std::bit_cast<uint32_t>(operands.back());
    }
    const Expectation expectation = bench.Compute(
        kCount, fmt::format("float a = floats[4 * id], b = floats[4 * id + 1],"
                            "c = floats[4 * id + 2], d = floats[4 * id + 3]; floats[4 * id] = {};",
                            property.expression));
    for (uint32_t n = 0; n < 4 * kCount; n += 4) {
      const ExpectedWord& word = expectation.buffers[0][n].value;
      ASSERT_NE(word.certainty, Certainty::kUndefined) << property.expression;
      ASSERT_LE(word.high - word.low, property.max_width * std::max(1.0F, std::fabs(word.low)))
          << property.expression << " " << Text(word);
      for (const float value :
           property.evaluations(operands[n], operands[n + 1], operands[n + 2], operands[n + 3])) {
        ASSERT_TRUE(Contains(word, value)) << property.expression << " " << Text(word) << value;
      }
    }
  }
}

}  // namespace
}  // namespace wavediff::oracle

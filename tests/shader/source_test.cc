// From each language to a module, and modules that are damaged.
#include "shader/source/source.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "base/errors.h"
#include "base/random.h"
#include "shader/reflection.h"

namespace wavediff::shader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Words = std::vector<uint32_t>;

constexpr std::string_view kFragment = R"(#version 450
struct S { vec2 a[2]; mat2 m; };
layout(binding = 0) uniform U { S s; int n; };
layout(binding = 1) coherent buffer B { uint words[]; } b[2];
layout(binding = 1) buffer C { uint word; } c[2];
layout(binding = 2) uniform sampler2D t;
layout(location = 0) in V { vec2 uv; flat int k; };
layout(location = 0) out vec4 color;
const float table[3] = float[](1, 2, 3);
float F(int i) { return i > 0 ? table[i] : s.a[1].x; }
void main() {
  for (int i = 0; i < n; ++i) color += texture(t, uv) * F(k);
  atomicAdd(b[1].words[k], c[0].word);
  memoryBarrier();
})";

constexpr std::string_view kCompute = R"(#version 450
layout(local_size_x = 3, local_size_y = 2) in;
shared uint cells[6];
void main() { cells[gl_LocalInvocationIndex] = gl_WorkGroupSize.x; barrier(); })";

Source Binary(const Words& words, Stage stage = Stage::kFragment) {
  return {Language::kSpirv, {reinterpret_cast<const char*>(words.data()), words.size() * 4}, stage};
}

template <typename Error = base::BadInput>
void ExpectRefusal(const Source& source, const std::string& cause) {
  EXPECT_THAT([&] { Load(source); }, ThrowsMessage<Error>(HasSubstr(cause)));
}

size_t PlaceOf(const Words& words, spv::Op wanted) {
  return FindInstruction(words, [&](spv::Op op, auto) { return op == wanted; })->data() -
         words.data() - 1;
}

TEST(Source, ABinaryGivesTheInterfaceOfItsText) {
  const Module text = Load({.bytes = std::string(kFragment)});
  const Module binary = Load(Binary({text.words().begin(), text.words().end()}));
  EXPECT_EQ(binary.interface().outputs.size(), text.interface().outputs.size());
  EXPECT_EQ(binary.interface().resources.size(), 4);
  EXPECT_THAT(Load(Binary(CompileGlsl(kCompute, Stage::kCompute), Stage::kCompute))
                  .interface()
                  .workgroup_size,
              ElementsAre(3, 2, 1));
}

TEST(Source, TheLanguageIsObeyed) {
  const std::string old = "void main() { gl_FragColor = vec4(1.0); }";
  EXPECT_EQ(Load({Language::kGlsl, old}).interface().outputs.size(), 4);
  EXPECT_EQ(Load({Language::kOpenGlGlsl, old}).interface().outputs.size(), 4);
  ExpectRefusal({Language::kVulkanGlsl, old}, "gl_FragColor");
  ExpectRefusal({Language::kSpirv, old}, "SPIR-V");
}

TEST(Source, UnitsAreLinkedAndConstantsSpecialised) {
  for (const Language language : {Language::kGlsl, Language::kOpenGlGlsl}) {
    const Module module =
        Load({language,
              "#version 450\nlayout(local_size_x_id = 4) in; void F(); void main() { F(); }",
              Stage::kCompute,
              {{4, 24}},
              {"#version 450\nlayout(local_size_x_id = 4) in; void F() {}"}});
    EXPECT_THAT(module.interface().workgroup_size, ElementsAre(24, 1, 1));
  }
}

TEST(Source, ABinaryIsSpecialised) {
  // An empty compute shader whose WorkgroupSize is (constant 4, 1, 1).
  const Words words = {spv::MagicNumber,
                       0x10300,
                       0,
                       10,
                       0,
                       0x20011,
                       1,
                       0x3000e,
                       0,
                       1,
                       0x5000f,
                       5,
                       1,
                       0x6e69616d,
                       0,
                       0x40047,
                       6,
                       1,
                       4,
                       0x40047,
                       8,
                       11,
                       25,
                       0x20013,
                       2,
                       0x30021,
                       3,
                       2,
                       0x40015,
                       4,
                       32,
                       0,
                       0x40017,
                       5,
                       4,
                       3,
                       0x40032,
                       4,
                       6,
                       1,
                       0x4002b,
                       4,
                       7,
                       1,
                       0x60033,
                       5,
                       8,
                       6,
                       7,
                       7,
                       0x50036,
                       2,
                       1,
                       0,
                       3,
                       0x200f8,
                       9,
                       0x100fd,
                       0x10038};
  Source source = Binary(words, Stage::kCompute);
  source.specializations = {{4, 24}};
  EXPECT_THAT(Load(source).interface().workgroup_size, ElementsAre(24, 1, 1));
}

TEST(Source, ABinaryIsValidatedFirst) {
  const Words words = CompileGlsl(kFragment, Stage::kFragment);
  ExpectRefusal(Binary({}), "not a SPIR-V module");
  ExpectRefusal(Binary({words.begin(), words.end() - 1}), "invalid SPIR-V");
  ExpectRefusal(Binary(words, Stage::kVertex), "'main' (frag)");
  // The reader has no reason to look at an operand's type.
  Words mistyped = words;
  mistyped[PlaceOf(words, spv::Op::OpFAdd)] = 5 << 16 | static_cast<uint32_t>(spv::Op::OpIAdd);
  EXPECT_NO_THROW(Module{mistyped});
  ExpectRefusal(Binary(mistyped), "invalid SPIR-V");
}

TEST(Damage, IsNamed) {
  const Words words = CompileGlsl(kFragment, Stage::kFragment);
  const auto expect = [&](size_t at, uint32_t value, const char* cause) {
    Words damaged = words;
    damaged[at] = value;
    EXPECT_THAT([&] { Module{damaged}; }, ThrowsMessage<base::BadInput>(HasSubstr(cause)));
  };
  const size_t array = PlaceOf(words, spv::Op::OpTypeArray);
  const size_t call = PlaceOf(words, spv::Op::OpFunctionCall);
  expect(3, ~0U, "bound on ids");
  expect(3, 5, "an id is out of range");
  expect(array, 0, "truncated");
  expect(array + 1, words[array + 2], "defined twice");
  expect(array + 2, words[array + 1], "not defined as what it is used for");
  expect(call + 3, words[call + 1], "not defined as what it is used for");
  expect(call + 3, words[PlaceOf(words, spv::Op::OpFunction) + 2], "nest deeper");
  expect(PlaceOf(words, spv::Op::OpMemberDecorate) + 2, 99, "a member is out of range");
}

TEST(Damage, IsRefusedOrHarmless) {
  const Words modules[] = {CompileGlsl(kFragment, Stage::kFragment),
                           CompileGlsl(kCompute, Stage::kCompute)};
  int refused = 0;
  constexpr int kSeeds = 10'000;
  for (int seed = 0; seed < kSeeds; ++seed) {
    base::Random random(seed);
    Words words = modules[seed % 2];
    for (int edits = random.Between(1, 3); edits > 0 && !words.empty(); --edits) {
      const size_t at = random.Below(words.size());
      switch (random.Below(12)) {
        case 0: words.resize(at); break;
        case 1: words.erase(words.begin() + at); break;
        case 2: words[at] = random.Next(); break;
        case 3: words[at] ^= 1U << random.Below(32); break;
        case 4: words[at] -= 1 << 16; break;
        case 5:
        case 6: words[at] = (words[at] & 0xffff0000) | random.Below(256); break;
        case 7: words[at] = words[random.Below(words.size())]; break;
        default: words[at] = random.Below(modules[seed % 2][3]); break;
      }
    }
    try {
      const Module module(words);
      CheckAliasing(module);
      EXPECT_FALSE(module.entry().blocks.empty()) << seed;
    } catch (const base::BadInput&) {
      ++refused;
    } catch (const base::Unsupported&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, kSeeds / 4);
  EXPECT_LT(refused, kSeeds);
}

}  // namespace
}  // namespace wavediff::shader

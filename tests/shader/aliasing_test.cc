// Variables that name the same binding or location.
#include <gmock/gmock.h>

#include "base/errors.h"
#include "shader/case/make_inputs.h"
#include "shader/frontend.h"
#include "shader/reflection.h"

namespace wavediff::shader {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

// Both declarations are on line 2, and the expression is on line 3.
Module Compile(const std::string& declarations, const std::string& color) {
  return Module(CompileGlsl("#version 450\nlayout(location = 0) out vec4 c; " + declarations +
                                "\nvoid main() { c = " + color + "; }",
                            Stage::kFragment));
}

std::string Verdict(const std::string& declarations, const std::string& color) {
  try {
    CheckAliasing(Compile(declarations, color));
  } catch (const base::BadInput& error) {
    return std::to_string(error.line()) + ": " + error.what();
  } catch (const base::Unsupported& lack) {
    return std::string("unsupported: ") + lack.what();
  }
  return "accepted";
}

std::string Both(const std::string& a, const std::string& b) {
  return "layout(binding = 1) " + a + "; layout(binding = 1) " + b + ";";
}

TEST(Aliasing, ADescriptorHasOneKind) {
  EXPECT_EQ(Verdict(Both("uniform sampler2D a", "uniform samplerCube b"),
                    "texture(a, c.xy) + texture(b, c.xyz)"),
            "3: the shader uses 'a' (a 2D texture of floats) and 'b' (a cube texture of floats) on "
            "set 0, binding 1, but a descriptor cannot be both");
  EXPECT_THAT(Verdict(Both("uniform sampler2D a", "uniform isampler2D b"),
                      "texture(a, c.xy) + texture(b, c.xy)"),
              StartsWith("3: "));
  EXPECT_THAT(Verdict(Both("uniform A { vec4 a; }", "buffer B { vec4 b; }"), "a + b"),
              StartsWith("3: "));
  EXPECT_THAT(Verdict(Both("uniform A { vec4 a; }", "uniform sampler2D b"), "texture(b, a.xy)"),
              StartsWith("3: "));
}

TEST(Aliasing, WhatVulkanAllowsIsNotRefused) {
  EXPECT_EQ(Verdict(Both("buffer A { vec4 a; }", "buffer B { ivec4 b; }"), "a + b"), "accepted");
  EXPECT_EQ(
      Verdict(Both("uniform texture2D a", "uniform sampler b"), "texture(sampler2D(a, b), c.xy)"),
      "accepted");
  EXPECT_EQ(
      Verdict(
          "layout(push_constant) uniform A { vec4 a; }; layout(binding = 0) buffer B { vec4 b; };",
          "a + b"),
      "accepted");
  EXPECT_THAT(Verdict(Both("uniform sampler2D a[2]", "uniform samplerCube b[2]"),
                      "texture(a[0], c.xy) + texture(b[1], c.xyz)"),
              StartsWith("unsupported: arrays of mixed textures"));
  EXPECT_THAT(Verdict(Both("buffer A { vec4 v; } a[2]", "buffer B { vec4 b; }"), "a[0].v + b"),
              StartsWith("unsupported: arrays of different sizes"));
}

TEST(Aliasing, AnUnusedVariableDoesNotChooseTheTexture) {
  const std::string declarations =
      Both("uniform samplerCube a", "uniform sampler2D b") + "vec4 f() { a; return vec4(0); }";
  EXPECT_EQ(Verdict(declarations, "f() + texture(b, c.xy)"), "accepted");
  const Inputs inputs = MakeInputs(Compile(declarations, "f() + texture(b, c.xy)"), {}, {});
  EXPECT_EQ(inputs.resources.textures.at(0).shape, TextureShape::k2D);
}

TEST(Aliasing, ALocationHasOneKind) {
  const std::string first = "layout(location = 0) in float a;";
  EXPECT_EQ(Verdict(first + "layout(location = 0, component = 1) in float b;", "vec4(a + b)"),
            "accepted");
  EXPECT_THAT(
      Verdict(first + "layout(location = 0, component = 1) flat in float b;", "vec4(a + b)"),
      HasSubstr("location"));
  EXPECT_THAT(Verdict("in A { layout(location = 0) float x; layout(location = 2) float y; } a;"
                      "layout(location = 2) in float b;",
                      "vec4(a.y + b)"),
              HasSubstr("location"));
}

}  // namespace
}  // namespace wavediff::shader

#include "shader/module.h"

#include <gmock/gmock.h>

#include <bit>

#include "base/errors.h"
#include "base/text.h"
#include "shader/frontend.h"

namespace wavediff::shader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Module Compile(const std::string& body, Stage stage = Stage::kFragment,
               const FrontendOptions& options = {}) {
  return Module(CompileGlsl("#version 450\n" + body, stage, options));
}

// "LINE: cause", or "accepted".
template <typename Action>
std::string Refusal(const Action& action) {
  try {
    action();
  } catch (const base::BadInput& error) {
    return std::to_string(error.line()) + ": " + error.what();
  }
  return "accepted";
}

std::string RefusalOf(const std::string& body) {
  return Refusal([&] { Compile(body); });
}

std::string Repeat(const std::string& text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST(Text, ReadsFilesAsEditorsSaveThem) {
  EXPECT_EQ(base::CleanText("\xef\xbb\xbf"
                            "a\r\n\tb // \xc3\xa9\rc"),
            "a\n\tb // \xc3\xa9\nc");
  EXPECT_EQ(base::CleanText(std::string("\xff\xfe"
                                        "a\0\xe9\0\r\0\n\0\x3d\xd8\x00\xde",
                                        14)),
            "a\xc3\xa9\n\xf0\x9f\x98\x80");
}

TEST(Text, RefusesEmptyBinaryAndMissingFiles) {
  EXPECT_EQ(Refusal([] { base::CleanText(" \n"); }), "1: the file is empty");
  EXPECT_THAT(Refusal([] { base::CleanText(std::string("a\nb\0", 4)); }),
              StartsWith("2: this is a binary"));
  EXPECT_THAT(Refusal([] { base::ReadTextFile("no/such/file"); }), HasSubstr("No such file"));
}

TEST(Frontend, NamesTheLineAndCauseOfAnError) {
  EXPECT_EQ(RefusalOf("void main() {\n  x = 1;\n}"), "3: 'x' : undeclared identifier");
  EXPECT_THAT(RefusalOf("void f() {}"), HasSubstr("Missing entry point"));
  EXPECT_THAT(RefusalOf("void f() { f(); } void main() { f(); }"), HasSubstr("f( calling f("));
}

TEST(Frontend, FreezesSpecializationConstants) {
  const Module module = Compile(
      "layout(local_size_x_id = 3) in; layout(constant_id = 4) const int n = 2;\n"
      "layout(binding = 0) buffer B { int a[n + 1]; }; void main() { a[0] = n; }",
      Stage::kCompute, {.specializations = {{3, 96}, {4, 6}}});
  EXPECT_THAT(module.interface().workgroup_size, ElementsAre(96, 1, 1));
  EXPECT_EQ(module.type(module.interface().resources[0].type).words, 7);
}

TEST(Module, KeepsLinesConstantsAndStructure) {
  const Module module = Compile(
      "layout(location = 0) out vec2 c;\nvoid main() {\n  while (gl_FragCoord.x < c.x)\n"
      "    c = vec2(0.5, 2);\n}");
  EXPECT_EQ(ValidateSpirv(module.words()), std::nullopt);
  int loops = 0;
  int stores = 0;
  for (const Block& block : module.entry().blocks) {
    loops += block.continue_target != 0 ? 1 : 0;
    for (const Instruction& instruction : block.instructions) {
      if (instruction.op != spv::Op::OpStore) continue;
      ++stores;
      EXPECT_EQ(instruction.line, 5);
      const auto words = module.constant(instruction.operands[1]);
      EXPECT_THAT(std::vector(words.begin(), words.end()),
                  ElementsAre(std::bit_cast<uint32_t>(0.5F), std::bit_cast<uint32_t>(2.0F)));
    }
  }
  EXPECT_EQ(loops, 1);
  EXPECT_EQ(stores, 1);
}

TEST(Module, ReflectsVaryingsAndResources) {
  const Module module = Compile(
      "layout(location = 2) noperspective centroid in mat2 m;\n"
      "layout(set = 1, binding = 3) readonly buffer B { float x[]; } b[4];\n"
      "layout(location = 0, component = 2) out float c;\nvoid main() { c = m[1].y + b[1].x[0]; }");
  const Interface& interface = module.interface();
  ASSERT_EQ(interface.inputs.size(), 4);
  EXPECT_EQ(interface.inputs[3].location, 3);
  EXPECT_EQ(interface.inputs[3].component, 1);
  EXPECT_EQ(interface.inputs[3].interpolation, Interpolation::kLinearCentroid);
  EXPECT_EQ(interface.outputs[0].component, 2);
  const Resource& buffer = interface.resources.at(0);
  EXPECT_EQ(buffer.kind, ResourceKind::kStorageBuffer);
  EXPECT_THAT((std::array{buffer.set, buffer.binding, buffer.count}), ElementsAre(1, 3, 4));
  EXPECT_TRUE(buffer.read_only);
}

TEST(Module, NamesWhatIsOutsideTheLanguage) {
  EXPECT_THAT(
      [] {
        Compile("layout(location = 0) flat in double d; void main() { gl_FragDepth = float(d); }");
      },
      testing::ThrowsMessage<base::Unsupported>(testing::HasSubstr("not 32 bits wide")));
  EXPECT_THAT([] { Compile("struct S { sampler2D t[2]; }; uniform S s; void main() {}"); },
              testing::ThrowsMessage<base::Unsupported>("samplers in structs"));
}

TEST(Module, RefusesShadersPastALimit) {
  EXPECT_THAT(RefusalOf("void main() {\n" + Repeat("{", 300) + Repeat("}", 301)),
              StartsWith("3: brackets nest deeper"));
  EXPECT_THAT(RefusalOf("void main() { int i;\n" + Repeat("if (i > 0) ", 300) + "i = 0; }"),
              StartsWith("3: branches, loops and calls nest deeper"));
  EXPECT_THAT(RefusalOf("void main() {\nfloat a[100000];\na[1] = 0; }"),
              StartsWith("4: 'a' is larger than the array size limit"));
  EXPECT_THROW(
      Compile("layout(local_size_x = 64, local_size_y = 17) in; void main() {}", Stage::kCompute),
      base::BadInput);
  std::string doubling = "float x;\nvoid f0() { x += 1; }\n";
  for (int i = 1; i < 40; ++i) {
    const std::string call = "f" + std::to_string(i - 1) + "(); ";
    doubling += "void f" + std::to_string(i) + "() { " + Repeat(call, 2) + "}\n";
  }
  EXPECT_THAT(RefusalOf(doubling + "void main() { f39(); }"), HasSubstr("every call inlined"));
  EXPECT_EQ(RefusalOf(doubling + "void main() { f10(); }"), "accepted");
}

}  // namespace
}  // namespace wavediff::shader

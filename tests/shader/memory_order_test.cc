#include <gmock/gmock.h>

#include "shader/frontend.h"
#include "shader/module.h"

namespace wavediff::shader {
namespace {

MemoryOrder OrderOf(const std::string& globals, const std::string& body) {
  const std::string text = "#version 450\n#extension GL_KHR_memory_scope_semantics : require\n" +
                           globals + "\nvoid main() {" + body + "}";
  return Module(CompileGlsl(text, Stage::kCompute)).interface().memory_order;
}

TEST(MemoryOrder, FollowsTheSemanticsOfBarriersAndFences) {
  const auto flags = [](const std::string& body) {
    const MemoryOrder order = OrderOf("", body);
    return std::string(order.shared_at_barriers ? "s" : "-") +
           (order.buffers_at_barriers ? "b" : "-") + (order.buffers_between_groups ? "g" : "-");
  };
  const std::string bare = "controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, 0, 0);";
  EXPECT_EQ(flags("barrier();"), "s--");
  EXPECT_EQ(flags("groupMemoryBarrier(); barrier();"), "sb-");
  EXPECT_EQ(flags("memoryBarrierBuffer(); barrier();"), "sbg");
  EXPECT_EQ(flags(bare), "---");
  EXPECT_EQ(flags("memoryBarrierShared();" + bare), "s--");
  EXPECT_EQ(flags("barrier(); int i = 1;" + bare), "---");
  EXPECT_EQ(flags("controlBarrier(gl_ScopeSubgroup, gl_ScopeSubgroup, 0, 0); barrier();"), "s--");
}

TEST(MemoryOrder, FindsCoherentMembers) {
  const auto coherent_words = [](const std::string& block) {
    std::vector<uint32_t> bounds;
    for (const BlockRange& range : OrderOf("layout(binding = 2) " + block, "a = 1;").ranges) {
      if (range.coherent) bounds.insert(bounds.end(), {range.first_word, range.end_word});
    }
    return bounds;
  };
  using testing::ElementsAre;
  EXPECT_THAT(coherent_words("buffer B { uint a, b[]; };"), ElementsAre());
  EXPECT_THAT(coherent_words("coherent buffer B { uint a, b[]; };"), ElementsAre(0, 1, 1, ~0U));
  EXPECT_THAT(coherent_words("buffer B { uint a; volatile uint b[3]; uint c; };"),
              ElementsAre(1, 4));
}

}  // namespace
}  // namespace wavediff::shader

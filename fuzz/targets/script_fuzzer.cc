// The readers of conformance scripts, on any bytes.
#include "conform/script/parse.h"
#include "fuzz/targets/bytes.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return Feed(data, size, [](std::string_view bytes) { conform::ParseScript(bytes); });
}

}  // namespace wavediff::fuzz

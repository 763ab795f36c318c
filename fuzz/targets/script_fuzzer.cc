// The readers of conformance scripts, on any bytes.
#include "fuzz/targets/bytes.h"
#include "harness/conform/script/parse.h"
#include "shader/errors.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    harness::conform::ParseScript(TextOf(data, size));
  } catch (const shader::BadInput&) {
    return 0;
  } catch (const shader::Unsupported&) {
    return 0;
  }
  return 0;
}

}  // namespace wavediff::fuzz

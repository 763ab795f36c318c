// The readers of conformance scripts, on any bytes.
#include "base/errors.h"
#include "conform/script/parse.h"
#include "fuzz/targets/bytes.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    conform::ParseScript(TextOf(data, size));
  } catch (const base::BadInput&) {
    return 0;
  } catch (const base::Unsupported&) {
    return 0;
  }
  return 0;
}

}  // namespace wavediff::fuzz

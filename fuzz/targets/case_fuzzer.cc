// The readers of case headers and of known findings, on any bytes.
#include "fuzz/targets/bytes.h"
#include "harness/known.h"
#include "shader/case/header.h"
#include "shader/errors.h"
#include "shader/text.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::string written;
  try {
    const std::string text = shader::CleanText(TextOf(data, size));
    if (text.starts_with('[') || text.starts_with('#')) harness::ParseKnownFindings(text);
    written = shader::WithHeader(shader::ReadHeader(text, std::nullopt), "");
  } catch (const shader::BadInput&) {
    return 0;
  }
  Require(shader::WithHeader(shader::ReadHeader(written, std::nullopt), "") == written,
          "a header reads back as written");
  return 0;
}

}  // namespace wavediff::fuzz

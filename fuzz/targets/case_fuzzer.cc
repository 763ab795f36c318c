// The readers of case headers and of known findings, on any bytes.
#include "base/errors.h"
#include "base/text.h"
#include "check/known.h"
#include "fuzz/targets/bytes.h"
#include "shader/case/header.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  std::string written;
  try {
    const std::string text = base::CleanText(TextOf(data, size));
    if (text.starts_with('[') || text.starts_with('#')) check::ParseKnownFindings(text);
    written = shader::WithHeader(shader::ReadHeader(text, std::nullopt), "");
  } catch (const base::BadInput&) {
    return 0;
  }
  Require(shader::WithHeader(shader::ReadHeader(written, std::nullopt), "") == written,
          "a header reads back as written");
  return 0;
}

}  // namespace wavediff::fuzz

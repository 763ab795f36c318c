// The readers of SPIR-V, as a binary or as text, on any bytes.
#include "fuzz/targets/bytes.h"
#include "oracle/reference/reference.h"
#include "shader/source/source.h"
#include "shader/source/spirv.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return Feed(data, size, [](std::string_view bytes) {
    const std::string text = shader::HasSpirvMagic(bytes)
                                 ? shader::SpirvAsText(shader::ValidWords(bytes))
                                 : std::string(bytes);
    const shader::Stage stage = shader::StageOfEntryPoint(shader::AssembleSpirv(text), "");
    const shader::Module module = shader::Load({shader::Language::kSpirvText, text, stage});
    const oracle::Reference reference(module);
  });
}

}  // namespace wavediff::fuzz

// The reader of object files, on any bytes.
#include "backend/elf/object_file.h"
#include "backend/hsa/code_object.h"
#include "fuzz/targets/bytes.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return Feed(data, size, [](std::string_view bytes) {
    if (backend::elf::HasFunctions(bytes)) {
      backend::elf::ReadObject(bytes);
    } else {
      backend::hsa::LoadKernel(bytes, "");
    }
  });
}

}  // namespace wavediff::fuzz

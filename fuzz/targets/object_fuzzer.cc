// The reader of object files, on any bytes.
#include "backend/elf/object_file.h"
#include "backend/hsa/code_object.h"
#include "base/errors.h"
#include "fuzz/targets/bytes.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    const std::string_view bytes = TextOf(data, size);
    if (backend::elf::HasFunctions(bytes)) {
      backend::elf::ReadObject(bytes);
    } else {
      backend::hsa::LoadKernel(bytes, "");
    }
  } catch (const base::BadInput&) {
    return 0;
  } catch (const base::Unsupported&) {
    return 0;
  }
  return 0;
}

}  // namespace wavediff::fuzz

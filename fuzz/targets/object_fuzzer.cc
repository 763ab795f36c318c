// The reader of object files, on any bytes.
#include "backend/elf/object_file.h"
#include "base/errors.h"
#include "fuzz/targets/bytes.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    backend::elf::ReadObject(TextOf(data, size));
  } catch (const base::BadInput&) {
    return 0;
  }
  return 0;
}

}  // namespace wavediff::fuzz

// The reader of llc's object files, on any bytes.
#include "backend/llvm/object_file.h"
#include "fuzz/targets/bytes.h"
#include "shader/errors.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  backend::llvm::ReadLineTable({data, size});
  try {
    backend::llvm::ReadObject(TextOf(data, size));
  } catch (const shader::BadInput&) {
    return 0;
  }
  return 0;
}

}  // namespace wavediff::fuzz

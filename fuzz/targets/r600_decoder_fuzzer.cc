// The R600 decoder and printer, on any bytes.
#include "fuzz/targets/bytes.h"
#include "isa/r600/disassemble.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const isa::Program program = ProgramOf(TextOf(data, size), isa::Family::kR600);
  Require(!isa::r600::Disassemble(program).empty() || program.code.size() < 2,
          "all code is listed");
  return 0;
}

}  // namespace wavediff::fuzz

// The GCN decoder and printer, on any bytes.
#include "fuzz/targets/bytes.h"
#include "isa/gcn/disassemble.h"

namespace wavediff::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const isa::Program program = ProgramOf(TextOf(data, size), isa::Family::kGcn);
  Require(isa::gcn::Disassemble(program).empty() == program.code.empty(), "all code is listed");
  return 0;
}

}  // namespace wavediff::fuzz

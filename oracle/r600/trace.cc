// The lines of RunOptions::trace.
#include <fmt/format.h>

#include <bit>

#include "oracle/r600/wave.h"

namespace wavediff::oracle::r600 {

void Trace(const Wave& wave, ByteOffset address, LaneMask lanes, std::span<const Row> results) {
  const bool in_clause = isa::Bytes(address) / hw::kUnitBytes >= wave.program.code.size();
  std::string line = fmt::format("wave {} {:#06x} active {:016x} valid {:016x} {}{}", wave.index,
                                 isa::Bytes(address), lanes.bits(), wave.valid.bits(),
                                 in_clause ? "  " : "", wave.program.Print(address));
  const int lane = wave.options.trace_lane;
  if (!results.empty() && lane >= 0 && lane < shader::kMaxWaveSize && lanes.Has(lane)) {
    line += fmt::format("  ; lane {}:", lane);
    for (const Row& row : results) {
      line += fmt::format(" {:#010x} ({})", row[lane], std::bit_cast<float>(row[lane]));
    }
  }
  wave.options.trace(line);
}

}  // namespace wavediff::oracle::r600

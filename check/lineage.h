// Follows two instructions of the final code back through a compiler's passes.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/common/passes.h"
#include "check/check.h"

namespace wavediff::check {

struct Lineage {
  enum class Start : uint8_t {
    kSelection,  // They are there, in this order, from the first dump on.
    kAdded,      // The pass made one of them.
    kReordered,
    kCloser,  // It took out something that stood between them.
  };
  Start start = Start::kSelection;
  std::string pass;
};

// The last pass to bring about that `culprit` and `witness` stand as they do. Nothing if the last
// dump does not have them. With `guard`, only the passes after that one count, and so does one that
// brought the two closer.
std::optional<Lineage> TraceBack(std::span<const std::vector<backend::PassDump>> parts,
                                 std::span<const ListingLine> listing, isa::ByteOffset culprit,
                                 std::optional<isa::ByteOffset> witness,
                                 std::string_view guard = {});

}  // namespace wavediff::check

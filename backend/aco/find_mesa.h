// Finds RADV's library, and a drm-shim to run it on.
#pragma once

#include <string>
#include <string_view>

namespace wavediff::backend::aco {

// `path` is the library, or a folder that Mesa was built or unpacked in. If it is empty, the one
// that tools/setup put in the cache, or else the system's. Throws base::BadInput.
std::string FindRadv(const std::string& path);

// That of the same build, or else one from the same places. Throws base::BadInput.
std::string FindShim(const std::string& radv);

// The cache's folder for this version; empty if there is none.
std::string CachedMesa(std::string_view version);

}  // namespace wavediff::backend::aco

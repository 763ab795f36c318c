#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace wavediff::cli {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8 become U+FFFD.
inline std::string Dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace wavediff::cli

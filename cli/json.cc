#include "cli/json.h"

#include <nlohmann/json.hpp>

namespace wavediff::cli {
namespace {

std::string Encode(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

JsonObject& JsonObject::Add(std::string_view key, std::string_view encoded) {
  members_.append(members_.empty() ? "" : ",").append(Encode(key)).append(":").append(encoded);
  return *this;
}

JsonObject& JsonObject::Text(std::string_view key, std::string_view value) {
  return Add(key, Encode(value));
}
JsonObject& JsonObject::Count(std::string_view key, uint64_t value) {
  return Add(key, Encode(value));
}
JsonObject& JsonObject::Real(std::string_view key, double value) { return Add(key, Encode(value)); }
JsonObject& JsonObject::Null(std::string_view key) { return Add(key, "null"); }
JsonObject& JsonObject::Object(std::string_view key, const JsonObject& value) {
  return Add(key, value.Dump());
}
JsonObject& JsonObject::Texts(std::string_view key, const std::vector<std::string>& values) {
  return Add(key, Encode(values));
}

JsonObject& JsonObject::Objects(std::string_view key, const std::vector<JsonObject>& values) {
  std::string list;
  for (const JsonObject& value : values) list.append(list.empty() ? "" : ",").append(value.Dump());
  return Add(key, "[" + list + "]");
}

}  // namespace wavediff::cli

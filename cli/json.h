// One JSON object, with its keys in the order of adding. It keeps nlohmann-json, which is slow to
// compile, in one source file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::cli {

class JsonObject {
 public:
  // Bytes that are not UTF-8 become U+FFFD.
  JsonObject& Text(std::string_view key, std::string_view value);
  JsonObject& Count(std::string_view key, uint64_t value);
  JsonObject& Real(std::string_view key, double value);
  JsonObject& Null(std::string_view key);
  JsonObject& Object(std::string_view key, const JsonObject& value);
  JsonObject& Texts(std::string_view key, const std::vector<std::string>& values);
  JsonObject& Objects(std::string_view key, const std::vector<JsonObject>& values);

  // On one line.
  std::string Dump() const { return "{" + members_ + "}"; }

 private:
  JsonObject& Add(std::string_view key, std::string_view encoded);

  std::string members_;
};

}  // namespace wavediff::cli

// Messages between a process and its workers. Both ends are the same binary, so values go as bytes.
//
// A struct takes part by listing its members:
//   void Fields(auto& visit) { visit(name, lines); }
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace wavediff::base {

// Visits the same members to write or to read, so that the two cannot drift apart.
template <bool kWriting>
class MessageCodec {
 public:
  using Bytes = std::conditional_t<kWriting, std::string, std::string_view>;
  explicit MessageCodec(Bytes& bytes) : bytes_(bytes) {}

  void operator()(auto&... values) { (Visit(values), ...); }

 private:
  void Raw(void* data, size_t size) {
    if constexpr (kWriting) {
      bytes_.append(static_cast<const char*>(data), size);
    } else {
      bytes_.remove_prefix(bytes_.copy(static_cast<char*>(data), size));
    }
  }

  template <typename T>
  void Visit(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      Raw(static_cast<void*>(&value), sizeof(T));  // NOLINT(bugprone-sizeof-expression)
    } else if constexpr (requires { value.resize(0); }) {
      size_t size = value.size();
      Visit(size);
      value.resize(size);
      if constexpr (std::is_same_v<T, std::string>) {
        Raw(value.data(), size);
      } else {
        for (auto& element : value) Visit(element);
      }
    } else if constexpr (requires { value.has_value(); }) {
      bool present = value.has_value();
      Visit(present);
      if (present) Visit(kWriting ? *value : value.emplace());
    } else {
      value.Fields(*this);
    }
  }

  Bytes& bytes_;
};

template <typename T>
std::string Pack(T value) {
  std::string bytes;
  MessageCodec<true>{bytes}(value);
  return bytes;
}

template <typename T>
T Unpack(std::string_view bytes) {
  T value{};
  MessageCodec<false>{bytes}(value);
  return value;
}

}  // namespace wavediff::base

#include "base/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/errors.h"

namespace wavediff::base {
namespace {

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

bool IsBinary(char c) {
  return static_cast<uint8_t>(c) < 0x20 && (c < '\t' || c > '\r') && c != '\x1b';
}

}  // namespace

std::string ToUtf8(std::string_view bytes, const char* encoding) {
  std::string text(2 * bytes.size(), '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8//IGNORE", encoding);
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  return text.substr(0, out - text.data());
}

std::string CleanText(std::string_view bytes) {
  std::string converted;
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    converted = ToUtf8(bytes, "UTF-16");
    bytes = converted;
  }
  while (bytes.starts_with(kUtf8Mark)) bytes.remove_prefix(kUtf8Mark.size());
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // The end-of-file mark of DOS editors.

  std::string text;
  text.reserve(bytes.size());
  uint32_t line = 1;
  for (size_t at = 0; at < bytes.size(); ++at) {
    char c = bytes[at];
    if (IsBinary(c)) {
      throw BadInput(line, fmt::format("this is a binary file, not text (it holds byte 0x{:02x})",
                                       static_cast<int>(c)));
    }
    if (c == '\r') {
      if (at + 1 < bytes.size() && bytes[at + 1] == '\n') continue;
      c = '\n';
    }
    line += c == '\n' ? 1 : 0;
    text += c;
  }
  if (Trim(text).empty()) throw BadInput(1, "the file is empty");
  return text;
}

std::string ReadBinaryFile(const std::string& path, size_t max_bytes) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw BadInput(0, fmt::format("cannot open it: {}", std::strerror(errno)));
  std::string bytes;
  std::array<char, 1 << 16> chunk;
  ssize_t count = 0;
  while (bytes.size() <= max_bytes && (count = read(file, chunk.data(), chunk.size())) > 0) {
    bytes.append(chunk.data(), count);
  }
  const int error = errno;
  close(file);
  if (count < 0) throw BadInput(0, fmt::format("cannot read it: {}", std::strerror(error)));
  if (bytes.size() > max_bytes) {
    const auto line = 1 + std::count(bytes.data(), bytes.data() + max_bytes, '\n');
    throw BadInput(line, fmt::format("the file is larger than the limit of {} bytes", max_bytes));
  }
  return bytes;
}

std::string ReadTextFile(const std::string& path, size_t max_bytes) {
  return CleanText(ReadBinaryFile(path, max_bytes));
}

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::vector<std::string_view> SplitWords(std::string_view line) {
  std::vector<std::string_view> words;
  for (size_t start = line.find_first_not_of(" \t"); start != std::string_view::npos;) {
    const size_t end = line.find_first_of(" \t", start);
    words.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(" \t", end);
  }
  return words;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\f\v";
  const size_t start = text.find_first_not_of(kSpace);
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(kSpace) - start + 1);
}

std::string Lowered(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lowered;
}

std::string ShellWords(const std::vector<std::string>& words) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_=+,./:@").find(c) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
      line += word;
      continue;
    }
    line += '\'';
    for (const unsigned char c : word) {
      line += c == '\'' ? R"('\'')"
              : c < ' ' ? fmt::format(R"('$'\x{:02x}'')", c)
                        : std::string(1, static_cast<char>(c));
    }
    line += '\'';
  }
  return line;
}

size_t EditDistance(std::string_view first, std::string_view second) {
  std::vector<size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : first) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (c == second[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

std::string_view Nearest(std::string_view word, const std::vector<std::string_view>& names) {
  const std::string lowered = Lowered(word.substr(0, 64));
  return std::ranges::min(names, {}, [&](std::string_view name) {
    return name.starts_with(lowered) ? 0 : EditDistance(lowered, name);
  });
}

std::string Counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace wavediff::base

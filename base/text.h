// Text files as people save them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wavediff::base {

inline constexpr size_t kMaxFileBytes = 1 << 20;

// Without whatever is not valid in the encoding.
std::string ToUtf8(std::string_view bytes, const char* encoding);

// UTF-8 with LF line ends and no byte-order mark, from UTF-8 or UTF-16 with any line ends.
// Throws BadInput for a file that is empty or binary.
std::string CleanText(std::string_view bytes);

// Throws BadInput if it cannot be read or is too large.
std::string ReadBinaryFile(const std::string& path, size_t max_bytes);
// Likewise, and cleaned.
std::string ReadTextFile(const std::string& path, size_t max_bytes = kMaxFileBytes);

// Without their line ends. Line n is at n - 1.
std::vector<std::string_view> SplitLines(std::string_view text);

// The runs of characters between spaces and tabs.
std::vector<std::string_view> SplitWords(std::string_view line);

// Without spaces, tabs and line ends on either side.
std::string_view Trim(std::string_view text);

// With ASCII letters in lower case.
std::string Lowered(std::string_view text);

// On one line, quoted so that a shell gives back the same words.
std::string ShellWords(const std::vector<std::string>& words);

// The fewest letters to insert, delete or replace.
size_t EditDistance(std::string_view first, std::string_view second);

// The name that a mistyped word most likely stands for. There must be one.
std::string_view Nearest(std::string_view word, const std::vector<std::string_view>& names);

// "1 bug", "2 bugs".
std::string Counted(uint64_t count, std::string_view noun);

}  // namespace wavediff::base

// Zip archives, such as those in which Bazel keeps the outputs of a test.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace wavediff::base {

bool IsZipName(std::string_view path);

// The bytes of the wanted files, by their names. Nothing is written to the disk. Throws BadInput if
// the archive is damaged, one of those files is past kMaxFileBytes, or all of them past 1 GiB.
std::map<std::string, std::string> ReadZip(const std::string& path,
                                           const std::function<bool(std::string_view)>& wanted);

}  // namespace wavediff::base

#include "base/descendants.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/files.h"
#include "base/text.h"

namespace wavediff::base {

std::vector<Descendants::Process> Descendants::Find() {
  // Places in /proc/PID/stat, counted from the end of the name.
  enum Field : size_t { kState = 0, kParent = 1, kFirstTime = 11, kLastTime = 14, kResident = 21 };
  std::set<pid_t> strangers;
  std::vector<Process> others;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", error)) {
    const auto id = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (id == 0 || id == getpid() || strangers_.contains(id)) {
      strangers.insert(id);
      continue;
    }
    const std::string stat = ReadBytes(entry.path() / "stat").value_or("");
    const auto fields = SplitWords(std::string_view(stat).substr(stat.rfind(')') + 1));
    if (fields.size() <= kResident) continue;
    const auto number = [&](size_t field) { return std::stoll(std::string(fields[field])); };
    Process& process = others.emplace_back(id, static_cast<pid_t>(number(kParent)));
    for (size_t field = kFirstTime; field <= kLastTime; ++field)
      process.usage.seconds += static_cast<double>(number(field)) / sysconf(_SC_CLK_TCK);
    process.usage.resident_bytes = number(kResident) * getpagesize();
    process.usage.is_busy = fields[kState] == "R" || fields[kState] == "D";
  }

  std::vector<Process> ours;
  // Takes out of `others` the children of `parents`, theirs, and so on.
  const auto take = [&](std::set<pid_t>& parents, const auto& keep) {
    const auto is_child = [&](const Process& process) {
      if (!parents.contains(process.parent)) return false;
      parents.insert(process.id);
      keep(process);
      return true;
    };
    while (std::erase_if(others, is_child) != 0) {
    }
  };
  std::set<pid_t> family = {getpid()};
  take(family, [&](const Process& process) { ours.push_back(process); });
  // One whose parent ended during the scan is neither, and is read again next time.
  take(strangers, [](const Process& /*process*/) {});
  strangers_ = std::move(strangers);
  return ours;
}

Descendants::Usage Descendants::Measure() {
  Usage total;
  for (const Process& process : Find()) {
    total.seconds += process.usage.seconds;
    total.resident_bytes += process.usage.resident_bytes;
    total.is_busy |= process.usage.is_busy;
  }
  return total;
}

void Descendants::Signal(int signal) {
  for (const Process& process : Find()) kill(process.id, signal);
}

}  // namespace wavediff::base

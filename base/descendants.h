// The processes below this one, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <set>
#include <vector>

namespace wavediff::base {

class Descendants {
 public:
  struct Usage {
    double seconds = 0;  // Of processor time, with that of the children that they have waited for.
    uint64_t resident_bytes = 0;
    bool is_busy = false;  // One of them runs, or waits for a processor or a disk.
  };

  Usage Measure();
  void Signal(int signal);

 private:
  struct Process {
    pid_t id = 0;
    pid_t parent = 0;
    Usage usage;
  };

  std::vector<Process> Find();

  // Those that are known to be none of ours. A large machine has thousands, too many to read often.
  std::set<pid_t> strangers_;
};

}  // namespace wavediff::base

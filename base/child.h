// A forked copy of this process under a watchdog, with a channel for messages.
#pragma once

#include <sys/mman.h>
#include <sys/types.h>

#include <functional>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/watchdog.h"

namespace wavediff::base {

// An object that children forked later share with their parent.
template <typename T>
class Shared {
 public:
  Shared() {
    void* memory =
        mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    object_ = new (memory) T;
  }
  Shared(const Shared&) = delete;
  Shared& operator=(const Shared&) = delete;
  ~Shared() { munmap(object_, sizeof(T)); }

  T& operator*() const { return *object_; }
  T* operator->() const { return object_; }

 private:
  T* object_;
};

// One end of a stream of whole messages.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}
  // Both fail only when the other end has gone.
  bool Send(std::string_view message) const;
  std::optional<std::string> Receive() const;
  int socket() const { return socket_; }

 private:
  int socket_;
};

// It dies with its parent, ignores Ctrl-C and SIGTERM, and inherits no open file but the standard
// three.
class Child {
 public:
  // If `output` is a file, its standard output and error go there.
  explicit Child(const std::function<void(Channel, Watchdog&)>& body, int output = -1);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  const Channel& channel() const { return channel_; }
  // Ends it if it still runs, and says how it ended. Call it once.
  Death Reap();

 private:
  Shared<Phase> phase_;
  Channel channel_{-1};
  pid_t pid_ = -1;
};

// In a build that measures line coverage, writes the counts that a child would lose as it ends.
void SaveLineCoverage();

// The places in `children` of those that have sent something or died. Null entries are skipped.
// Empty after the time-out (-1: none) or a signal.
std::vector<size_t> WaitForAny(std::span<const Child* const> children, int timeout_ms);

}  // namespace wavediff::base

#include "backend/llvm/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include "shader/errors.h"

namespace wavediff::backend::llvm {
namespace {

using Clock = std::chrono::steady_clock;

// Whatever a child writes beyond this is dropped.
constexpr size_t kMaxCapturedBytes = size_t{256} << 20;

void Require(bool succeeded, std::string_view what) {
  if (!succeeded) throw shader::BadInput(0, fmt::format("cannot {}: {}", what, strerror(errno)));
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Reset(); }

  int number() const { return number_; }
  void Reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

 private:
  int number_;
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends = {};
    Require(pipe2(ends.data(), O_CLOEXEC) == 0, "make a pipe");
    reader.Reset(ends[0]);
    writer.Reset(ends[1]);
  }

  // Closes the pipe when it has no more.
  void ReadInto(std::string& text) {
    std::array<char, 1 << 16> buffer;
    const ssize_t count = read(reader.number(), buffer.data(), buffer.size());
    if (count > 0 && text.size() < kMaxCapturedBytes) text.append(buffer.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) reader.Reset();
  }

  Descriptor reader;
  Descriptor writer;
};

// Input comes from a file in memory, so a child that stops reading can neither block nor signal us.
void FillInput(const Descriptor& file, std::string_view input) {
  Require(file.number() >= 0, "make a file in memory");
  for (size_t done = 0; done < input.size();) {
    const ssize_t count = pwrite(file.number(), input.data() + done, input.size() - done, done);
    Require(count > 0, "write a file in memory");
    done += count;
  }
}

pid_t Spawn(const std::string& program, const std::vector<std::string>& arguments,
            const std::array<int, 3>& streams) {
  std::vector<char*> words = {const_cast<char*>(program.c_str())};
  words.reserve(arguments.size() + 2);
  for (const std::string& argument : arguments)
    words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  // Naming the frames of a backtrace takes longer than a whole batch, and nobody reads them.
  std::vector<char*> variables = {const_cast<char*>("LLVM_DISABLE_SYMBOLIZATION=1")};
  for (char** variable = environ; *variable != nullptr; ++variable) variables.push_back(*variable);
  variables.push_back(nullptr);
  const int error =
      posix_spawn(&child, words[0], &actions, &attributes, words.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  Require(error == 0, "run " + program);
  return child;
}

// Leaves the child unreaped, so that its number cannot be reused yet.
bool HasEnded(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == child;
}

uint64_t ResidentMib(pid_t child) {
  uint64_t mapped = 0;
  uint64_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", child)) >> mapped >> resident;
  return resident * getpagesize() >> 20;
}

enum class Ending : uint8_t { kByItself, kOutOfTime, kOutOfMemory };

Ending Collect(pid_t child, Pipe& output, Pipe& errors, ChildLimits limit, ChildResult& result) {
  constexpr auto kLastWords = std::chrono::seconds(2);
  auto deadline =
      Clock::now() + std::chrono::milliseconds(static_cast<int64_t>(limit.wall_seconds * 1000));
  bool too_large = false;
  while (Clock::now() < deadline) {
    std::array<pollfd, 2> watched = {
        {{output.reader.number(), POLLIN, 0}, {errors.reader.number(), POLLIN, 0}}};
    const bool closed = watched[0].fd < 0 && watched[1].fd < 0;
    // Something that a wrapper started may hold the pipes open after the wrapper has ended.
    const bool ended = HasEnded(child);
    const int ready = poll(watched.data(), watched.size(), ended ? 0 : closed ? 1 : 100);
    if (ended && ready == 0) return too_large ? Ending::kOutOfMemory : Ending::kByItself;
    if (!too_large && ResidentMib(child) > limit.memory_mib) {
      too_large = true;
      kill(child, SIGXCPU);
      deadline = Clock::now() + kLastWords;
    }
    if (watched[0].revents != 0) output.ReadInto(result.output);
    if (watched[1].revents != 0) errors.ReadInto(result.errors);
  }
  return too_large ? Ending::kOutOfMemory : Ending::kOutOfTime;
}

double Seconds(const timeval& time) { return time.tv_sec + time.tv_usec * 1e-6; }

}  // namespace

ChildResult RunChild(const std::string& program, const std::vector<std::string>& arguments,
                     std::string_view input, ChildLimits limit) {
  const Descriptor input_file(memfd_create("module", MFD_CLOEXEC));
  FillInput(input_file, input);
  Pipe output;
  Pipe errors;
  const pid_t child = Spawn(program, arguments,
                            {input_file.number(), output.writer.number(), errors.writer.number()});
  output.writer.Reset();
  errors.writer.Reset();
  // A child must not spin for ever if we are killed first, nor dump core for each finding.
  const double most_seconds = std::ceil(limit.processor_seconds);
  const rlimit processor_time = {static_cast<rlim_t>(most_seconds),
                                 static_cast<rlim_t>(most_seconds) + 2};
  const rlimit no_core = {0, 0};
  prlimit(child, RLIMIT_CPU, &processor_time, nullptr);
  prlimit(child, RLIMIT_CORE, &no_core, nullptr);

  ChildResult result;
  const Ending ending = Collect(child, output, errors, limit, result);
  kill(-child, SIGKILL);
  int status = 0;
  rusage usage = {};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
  result.seconds = Seconds(usage.ru_utime) + Seconds(usage.ru_stime);
  // A wrapper hides the signal. On a busy machine the limit also bites a little before the time
  // that the kernel then reports.
  const bool at_limit = (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU) ||
                        (status != 0 && result.seconds >= 0.9 * most_seconds);
  const bool ended = ending == Ending::kByItself;
  if (ending == Ending::kOutOfMemory) {
    result.end = ChildResult::End::kPastLimit;
    result.how = fmt::format("no end within {} MiB of memory", limit.memory_mib);
  } else if (!ended || at_limit) {
    result.end = ChildResult::End::kPastLimit;
    result.how =
        fmt::format("no end after {:g} seconds", ended ? most_seconds : limit.wall_seconds);
  } else if (status != 0) {
    result.end = ChildResult::End::kFailed;
    result.how = WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                     : fmt::format("exit code {}", WEXITSTATUS(status));
  }
  return result;
}

}  // namespace wavediff::backend::llvm

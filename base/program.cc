// A supervisor stands between the caller and the program. It adopts the program's orphans, so that
// no wrapper can hide a process from it, and it outlives a caller that is killed.
#include "base/program.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>
#include <utility>

#include "base/child.h"
#include "base/descendants.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/message.h"

namespace wavediff::base {
namespace {

using End = ProgramResult::End;

constexpr timespec kTick = {.tv_nsec = 100'000'000};
constexpr double kTickSeconds = 0.1;
constexpr int kTicksForLastWords = 20;

struct Answer {
  ProgramResult result;
  std::string cannot_start;
  void Fields(auto& visit) { visit(result, cannot_start); }
};

std::string PathOf(int file) { return fmt::format("/proc/self/fd/{}", file); }

std::vector<char*> Pointers(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

double SecondsOfTheEnded() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

class Supervisor {
 public:
  explicit Supervisor(const ProgramRun& run) : run_(run) {
    sigemptyset(&signals_);
    sigaddset(&signals_, SIGCHLD);
    sigaddset(&signals_, SIGTERM);
    std::signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals_, nullptr);
    std::signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    // What kills the caller by its group or by its name must leave us to clear up.
    setpgid(0, 0);
    prctl(PR_SET_NAME, "supervisor");
  }

  ProgramResult Run() {
    Start();
    const std::optional<std::string> limit = Watch();
    if (limit) {
      descendants_.Signal(SIGXCPU);
      for (int tick = 0; tick < kTicksForLastWords && Reap() && Wait() != SIGTERM; ++tick) {
      }
    }
    while (Reap()) {
      descendants_.Signal(SIGKILL);
      Wait();
    }
    result_.seconds = SecondsOfTheEnded();
    if (limit) {
      result_.end = End::kPastLimit;
      result_.how = *limit;
    } else if (status_ != 0) {
      result_.end = End::kFailed;
      result_.how = WIFSIGNALED(*status_) ? strsignal(WTERMSIG(*status_))
                                          : fmt::format("exit code {}", WEXITSTATUS(*status_));
    }
    if (!limit) result_.output = ReadBytes(PathOf(streams_[1])).value_or("");
    if (Size(streams_[2]) <= kMostErrorBytes)
      result_.errors = ReadBytes(PathOf(streams_[2])).value_or("");
    return std::move(result_);
  }

 private:
  static constexpr uint64_t kMostErrorBytes = uint64_t{256} << 20;

  static uint64_t Size(int file) {
    struct stat status{};
    return fstat(file, &status) == 0 ? status.st_size : 0;
  }

  // The streams are files in memory, so a program that stops reading or writes a lot never blocks.
  void Start() {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i) {
      streams_[i] = memfd_create("stream", MFD_CLOEXEC);
      posix_spawn_file_actions_adddup2(&actions, streams_[i], i);
    }
    WriteInPlace(PathOf(streams_[0]), run_.input);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    // Inherited, this ends a spinning program even if we are killed too.
    const auto last_resort = static_cast<rlim_t>(2 * run_.seconds + 10);
    const rlimit processor_time = {last_resort, last_resort};
    setrlimit(RLIMIT_CPU, &processor_time);

    std::vector<std::string> words = run_.arguments;
    words.insert(words.begin(), run_.path);
    std::vector<std::string> variables = run_.variables;
    for (char** variable = environ; *variable != nullptr; ++variable)
      variables.emplace_back(*variable);
    const int error = posix_spawnp(&program_, run_.path.c_str(), &actions, &attributes,
                                   Pointers(words).data(), Pointers(variables).data());
    if (error != 0) throw std::system_error(error, std::generic_category());
  }

  // Until the program ends, or says which limit it has passed.
  std::optional<std::string> Watch() {
    double seconds = 0;
    while (Reap() && !status_) {
      const int signal = Wait();
      if (signal == SIGTERM) return "it was told to stop";
      if (status_) break;
      const Descendants::Usage usage = descendants_.Measure();
      const double before = std::exchange(seconds, usage.seconds + SecondsOfTheEnded());
      if (signal != SIGCHLD && !usage.is_busy && seconds == before)
        result_.seconds_asleep += kTickSeconds;
      if ((usage.resident_bytes + Size(streams_[1]) + Size(streams_[2])) >> 20 > run_.memory_mib)
        return fmt::format("no end within {} MiB of memory", run_.memory_mib);
      if (seconds + result_.seconds_asleep > run_.seconds && Reap() && !status_)
        return fmt::format("no end after {:.3g} seconds", run_.seconds);
    }
    return std::nullopt;
  }

  // For one tick at most. Once the caller has gone, nothing is waited for.
  int Wait() {
    const int signal = sigtimedwait(&signals_, nullptr, &kTick);
    is_abandoned_ |= signal == SIGTERM;
    Reap();
    return is_abandoned_ ? SIGTERM : signal;
  }

  // False once no process is left.
  bool Reap() {
    int status = 0;
    pid_t ended = 0;
    while ((ended = waitpid(-1, &status, WNOHANG)) > 0) {
      if (ended == program_) status_ = status;
    }
    return ended == 0;
  }

  const ProgramRun& run_;
  sigset_t signals_{};
  std::array<int, 3> streams_{};
  Descendants descendants_;
  pid_t program_ = 0;
  std::optional<int> status_;
  bool is_abandoned_ = false;
  ProgramResult result_;
};

}  // namespace

ProgramResult RunProgram(const ProgramRun& run) {
  const Child supervisor([&](Channel channel, Watchdog& watchdog) {
    watchdog.Enter(Phase::kSupervisor);
    try {
      channel.Send(Pack(Answer{.result = Supervisor(run).Run()}));
    } catch (const std::system_error& error) {
      channel.Send(Pack(Answer{.cannot_start = error.code().message()}));
    }
  });
  const std::optional<std::string> bytes = supervisor.channel().Receive();
  if (!bytes) throw std::runtime_error(fmt::format("the supervisor of {} died", run.path));
  auto answer = Unpack<Answer>(*bytes);
  if (!answer.cannot_start.empty())
    throw BadInput(0, fmt::format("cannot run {}: {}", run.path, answer.cannot_start));
  return std::move(answer.result);
}

}  // namespace wavediff::base

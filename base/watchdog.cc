#include "base/watchdog.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <new>

namespace wavediff::base {
namespace {

constexpr int kOutOfMemoryExit = 71;

// AddressSanitizer reserves terabytes of addresses, and slows everything down.
constexpr bool kSanitized = __has_feature(address_sanitizer);
constexpr int kSlowdown = kSanitized ? 10 : 1;

void LimitMemory(rlim_t bytes) {
  rlimit limit{};
  if (kSanitized || getrlimit(RLIMIT_AS, &limit) != 0) return;
  limit.rlim_cur = std::min(bytes, limit.rlim_max);
  setrlimit(RLIMIT_AS, &limit);
}

std::string_view Actor(Phase phase) {
  switch (phase) {
    case Phase::kIdle: return "a worker";
    case Phase::kGenerator: return "wavediff's shader editor";
    case Phase::kFrontend: return "glslang";
    case Phase::kReference: return "wavediff's reference interpreter";
    case Phase::kCompiler: return "the compiler";
    case Phase::kSupervisor:
    case Phase::kDriver: return "wavediff's driver for the compiler";
    case Phase::kMachine: return "wavediff's model of the chip";
    case Phase::kDevice: return "the device's driver";
  }
  return "";
}

}  // namespace

Watchdog::Watchdog(Phase* phase) : phase_(phase) {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  LimitMemory(kWorkerMemoryBytes);
  std::set_new_handler([] { _exit(kOutOfMemoryExit); });
  std::signal(SIGPROF, SIG_DFL);
  *phase_ = Phase::kIdle;
}

void Watchdog::Enter(Phase phase) {
  if (phase_ == nullptr) return;
  if (phase == Phase::kSupervisor || phase == Phase::kDevice) LimitMemory(RLIM_INFINITY);
  *phase_ = phase;
  const itimerval timer{.it_value = {.tv_sec = SecondsAllowed(phase) * kSlowdown}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

Death DeathFromStatus(Phase phase, int wait_status) {
  Death death{.phase = phase, .wait_status = wait_status};
  if (WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGPROF) death.cause = DeathCause::kTime;
  if (WIFSIGNALED(wait_status) && WTERMSIG(wait_status) == SIGKILL)
    death.cause = DeathCause::kKilled;
  if (WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == kOutOfMemoryExit) {
    death.cause = DeathCause::kMemory;
  }
  return death;
}

std::string Describe(const Death& death) {
  const std::string_view actor = Actor(death.phase);
  if (death.cause == DeathCause::kTime) {
    return fmt::format("{} ran past its time limit of {} seconds", actor,
                       SecondsAllowed(death.phase));
  }
  if (death.cause == DeathCause::kMemory) {
    return fmt::format("{} ran past the memory limit of {} MiB", actor, kWorkerMemoryBytes >> 20);
  }
  if (WIFSIGNALED(death.wait_status)) {
    return fmt::format("{} died: {}", actor, strsignal(WTERMSIG(death.wait_status)));
  }
  return fmt::format("{} ended with exit code {}", actor, WEXITSTATUS(death.wait_status));
}

}  // namespace wavediff::base

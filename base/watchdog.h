// The limits on a worker process, and the note of what it is doing that its parent reads if it
// dies.
#pragma once

#include <cstdint>
#include <string>

namespace wavediff::base {

enum class Phase : uint8_t {
  kIdle,
  kGenerator,
  kFrontend,
  kReference,
  kCompiler,
  kDriver,  // Our own side of an outside compiler.
  kSupervisor,
  kMachine,
  kDevice,  // A Vulkan device's driver.
};

inline constexpr uint64_t kWorkerMemoryBytes = uint64_t{960} << 20;

// Processor time, so that a busy machine raises no alarm.
constexpr int SecondsAllowed(Phase phase) {
  switch (phase) {
    case Phase::kFrontend: return 2;
    case Phase::kGenerator:
    case Phase::kCompiler: return 30;
    case Phase::kReference:
    case Phase::kDriver:
    case Phase::kDevice:
    case Phase::kMachine: return 120;
    case Phase::kSupervisor:
    case Phase::kIdle: break;
  }
  return 0;
}

class Watchdog {
 public:
  // One that limits nothing, for work outside a worker.
  Watchdog() = default;
  // Limits this process. `phase` is in memory shared with the parent.
  explicit Watchdog(Phase* phase);

  // Starts the clock for a phase. kSupervisor and kDevice lift the limit on memory for good.
  void Enter(Phase phase);

 private:
  Phase* phase_ = nullptr;
};

enum class DeathCause : uint8_t { kCrash, kTime, kMemory, kKilled /* From outside. */ };

struct Death {
  Phase phase = Phase::kIdle;
  DeathCause cause = DeathCause::kCrash;
  int wait_status = 0;
};

Death DeathFromStatus(Phase phase, int wait_status);

// Such as "glslang ran past its limit of 2 seconds".
std::string Describe(const Death& death);

}  // namespace wavediff::base

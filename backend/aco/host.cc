#include "backend/aco/host.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "backend/aco/session.h"
#include "base/message.h"
#include "base/text.h"

namespace wavediff::backend::aco {
namespace {

constexpr const char* kSocketVariable = "WAVEDIFF_DRIVER_SOCKET";
constexpr std::string_view kSwitchPrefixes[] = {
    "ACO_", "AMD_", "AMDGPU_", "LD_PRELOAD=", "MESA_", "NIR_", "RADV_", "VK_"};
constexpr int kSecondsToCompile = 10;
constexpr rlim_t kMemoryBytes = rlim_t{4} << 30;
constexpr size_t kMostLastWords = 2000;

// Processor time, so that a busy machine raises no alarm.
void StartClock() {
  const itimerval timer{.it_value = {.tv_sec = kSecondsToCompile}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

[[noreturn]] void Serve(base::Channel channel) {
  const rlimit memory = {kMemoryBytes, kMemoryBytes};
  if (!__has_feature(address_sanitizer)) setrlimit(RLIMIT_AS, &memory);
  std::optional<Session> session;
  while (const std::optional<std::string> message = channel.Receive()) {
    StartClock();
    Answer answer;
    try {
      if (session) {
        answer.program = session->Compile(base::Unpack<Request>(*message));
      } else {
        answer.facts = session.emplace(base::Unpack<Opening>(*message)).facts();
      }
      answer.seconds_in_driver = session->seconds_in_driver();
    } catch (const vulkan::Error& error) {
      answer = {.status = Status::kCrash, .message = error.what()};
    } catch (const std::runtime_error& error) {
      answer = {.status = Status::kUnsupported, .message = error.what()};
    }
    answer.seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    channel.Send(base::Pack(std::move(answer)));
  }
  _exit(0);
}

// So any program that links this library can be its own host, a test or a fuzz target too. What
// runs from here may use no global that needs a constructor.
[[gnu::constructor]] void ServeIfAsked() {
  if (const char* socket = std::getenv(kSocketVariable))
    Serve(base::Channel(static_cast<int>(std::strtol(socket, nullptr, 10))));
}

[[noreturn]] void BecomeHost(int socket, std::vector<std::string> variables) {
  fcntl(socket, F_SETFD, 0);
  variables.push_back(fmt::format("{}={}", kSocketVariable, socket));
  for (char** each = environ; *each != nullptr; ++each) {
    const auto starts_it = [&](std::string_view start) {
      return std::string_view(*each).starts_with(start);
    };
    if (std::ranges::none_of(kSwitchPrefixes, starts_it)) variables.emplace_back(*each);
  }
  std::vector<char*> pointers(variables.size() + 1);
  std::ranges::transform(variables, pointers.begin(),
                         [](std::string& each) { return each.data(); });
  execle("/proc/self/exe", "wavediff-radv", nullptr, pointers.data());
  perror("cannot start a process for the driver");
  _exit(1);
}

}  // namespace

Host::Host(const std::vector<std::string>& variables) : output_(memfd_create("radv", MFD_CLOEXEC)) {
  fcntl(output_, F_SETFL, O_APPEND);
  child_ = std::make_unique<base::Child>(
      [&](base::Channel channel, base::Watchdog& watchdog) {
        watchdog.Enter(base::Phase::kSupervisor);
        BecomeHost(channel.socket(), variables);
      },
      output_);
}

Host::~Host() { close(output_); }

std::string Host::TakeOutput() const {
  std::string text(kMostLastWords, '\0');
  text.resize(std::max<ssize_t>(pread(output_, text.data(), text.size(), 0), 0));
  if (!text.empty() && ftruncate(output_, 0) != 0) return {};
  return std::string(base::Trim(base::ToUtf8(text, "UTF-8")));
}

Answer Host::Ask(std::string_view message, double seconds) {
  constexpr int kTickMilliseconds = 100;
  child_->channel().Send(message);
  const std::array<const base::Child*, 1> children = {child_.get()};
  bool is_ready = false;
  for (int waited = 0; waited < 1000 * seconds && !is_ready; waited += kTickMilliseconds)
    is_ready = !base::WaitForAny(children, kTickMilliseconds).empty();
  const std::optional<std::string> bytes = is_ready ? child_->channel().Receive() : std::nullopt;
  Answer answer;
  if (bytes) {
    answer = base::Unpack<Answer>(*bytes);
  } else {
    base::Death death = child_->Reap();
    child_.reset();
    death.phase = base::Phase::kCompiler;
    const bool hangs = !is_ready || death.cause == base::DeathCause::kTime;
    if (!hangs && death.cause == base::DeathCause::kKilled)
      throw std::runtime_error("the driver's process was killed from outside");
    answer = {.status = hangs ? Status::kHang : Status::kCrash,
              .message = hangs ? "the compiler never ends" : Describe(death)};
  }
  // ACO's validator complains and goes on.
  const std::string output = TakeOutput();
  if (answer.status == Status::kCompiled && output.find("ACO ERROR") != std::string::npos)
    answer.status = Status::kCrash;
  if (answer.status != Status::kCompiled && !output.empty())
    answer.message += (answer.message.empty() ? "" : "\n") + output;
  return answer;
}

}  // namespace wavediff::backend::aco

#include "base/child.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

// Present only in a build that measures line coverage.
extern "C" __attribute__((weak)) int __llvm_profile_write_file();

namespace wavediff::base {
namespace {

// Calls read or write until all the bytes have moved.
template <typename Byte, typename Move>
bool MoveAll(Byte* data, size_t size, const Move& move) {
  while (size > 0) {
    const ssize_t count = move(data, size);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    data += count;
    size -= count;
  }
  return true;
}

void CloseOtherFiles(unsigned keep) {
  constexpr unsigned kFirst = STDERR_FILENO + 1;
  constexpr unsigned kUsualLimit = 1024;
  for (unsigned file = kFirst; file < kUsualLimit; ++file) {
    if (file != keep) close(static_cast<int>(file));
  }
}

}  // namespace

void SaveLineCoverage() {
  if (__llvm_profile_write_file != nullptr) __llvm_profile_write_file();
}

bool Channel::Send(std::string_view message) const {
  const auto write = [this](const char* data, size_t size) {
    return send(socket_, data, size, MSG_NOSIGNAL);
  };
  const size_t size = message.size();
  return MoveAll(reinterpret_cast<const char*>(&size), sizeof(size), write) &&
         MoveAll(message.data(), message.size(), write);
}

std::optional<std::string> Channel::Receive() const {
  const auto read = [this](char* data, size_t size) { return recv(socket_, data, size, 0); };
  size_t size = 0;
  if (!MoveAll(reinterpret_cast<char*>(&size), sizeof(size), read)) return std::nullopt;
  std::string message(size, '\0');
  if (!MoveAll(message.data(), size, read)) return std::nullopt;
  return message;
}

Child::Child(const std::function<void(Channel, Watchdog&)>& body, int output) {
  std::array<int, 2> sockets{};
  std::fflush(nullptr);
  const pid_t parent = getpid();
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0) pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  if (pid_ > 0) {
    close(sockets[1]);
    channel_ = Channel(sockets[0]);
    return;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (output >= 0) {
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
  }
  CloseOtherFiles(sockets[1]);
  // An exception must not unwind into the copy of the parent's stack.
  [&]() noexcept {
    Watchdog watchdog(&*phase_);
    body(Channel(sockets[1]), watchdog);
  }();
  SaveLineCoverage();
  _exit(0);
}

Child::~Child() {
  if (pid_ > 0) Reap();
  close(channel_.socket());
}

Death Child::Reap() {
  // A process that is already on its way out keeps its own status.
  kill(pid_, SIGKILL);
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = -1;
  return DeathFromStatus(*phase_, status);
}

std::vector<size_t> WaitForAny(std::span<const Child* const> children, int timeout_ms) {
  std::vector<pollfd> sockets;
  sockets.reserve(children.size());
  for (const Child* child : children) {
    sockets.push_back({.fd = child != nullptr ? child->channel().socket() : -1, .events = POLLIN});
  }
  std::vector<size_t> ready;
  if (poll(sockets.data(), sockets.size(), timeout_ms) <= 0) return ready;
  for (size_t i = 0; i < sockets.size(); ++i) {
    if (sockets[i].revents != 0) ready.push_back(i);
  }
  return ready;
}

}  // namespace wavediff::base

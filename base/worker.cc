#include "base/worker.h"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "base/message.h"

namespace wavediff::base {
namespace {

std::vector<size_t> Await(std::span<const Child* const> children, const Patience& patience) {
  constexpr int kTickMilliseconds = 100;
  for (;;) {
    if (patience && !patience()) throw GaveUp();
    std::vector<size_t> ready = WaitForAny(children, kTickMilliseconds);
    if (!ready.empty()) return ready;
  }
}

}  // namespace

void Worker::Send(std::string_view request) {
  if (child_ != nullptr && child_->channel().Send(request)) return;
  child_ = std::make_unique<Child>([this](Channel channel, Watchdog& watchdog) {
    while (const std::optional<std::string> next = channel.Receive()) {
      const std::string answer = handler_(*next, watchdog);
      watchdog.Enter(Phase::kIdle);
      channel.Send(answer);
    }
  });
  child_->channel().Send(request);
}

Reply Worker::Receive() {
  try {
    Await(std::array{child()}, patience_);
  } catch (const GaveUp&) {
    child_.reset();
    throw;
  }
  if (std::optional<std::string> answer = child_->channel().Receive()) return *std::move(answer);
  const Death death = child_->Reap();
  child_.reset();
  return death;
}

void RunInWorkers(size_t count, int jobs, const std::function<std::string(size_t, Watchdog&)>& work,
                  const std::function<void(size_t, Reply)>& done, const Patience& patience) {
  const size_t worker_count = std::min<size_t>(std::max(jobs, 1), count);
  std::vector<Worker> workers;
  workers.reserve(worker_count);
  std::vector<const Child*> busy(worker_count);
  std::vector<size_t> task(worker_count);
  size_t started = 0;
  const auto start_next = [&](size_t slot) {
    busy[slot] = nullptr;
    if (started == count) return;
    task[slot] = started++;
    workers[slot].Send(Pack(task[slot]));
    busy[slot] = workers[slot].child();
  };
  for (size_t slot = 0; slot < worker_count; ++slot) {
    workers.emplace_back([&](std::string_view request, Watchdog& watchdog) {
      return work(Unpack<size_t>(request), watchdog);
    });
    start_next(slot);
  }

  std::map<size_t, Reply> early;
  for (size_t reported = 0; reported < count;) {
    for (const size_t slot : Await(busy, patience)) {
      early.emplace(task[slot], workers[slot].Receive());
      start_next(slot);
    }
    while (auto next = early.extract(reported)) done(reported++, std::move(next.mapped()));
  }
}

}  // namespace wavediff::base

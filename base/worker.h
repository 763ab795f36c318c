// Long-lived worker processes that answer requests, so that no crash, endless loop or runaway
// allocation reaches the caller.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "base/child.h"
#include "base/watchdog.h"

namespace wavediff::base {

// The handler's answer, or how the worker died over it.
using Reply = std::variant<std::string, Death>;

// Asked a few times a second during a wait. Once it says no, the wait ends with GaveUp.
using Patience = std::function<bool()>;
struct GaveUp {};

class Worker {
 public:
  // Runs in the worker, on its copy of the caller's memory. It must not throw.
  using Handler = std::function<std::string(std::string_view request, Watchdog& watchdog)>;

  // The process starts with the first request, and again after each death.
  explicit Worker(Handler handler, Patience patience = {})
      : handler_(std::move(handler)), patience_(std::move(patience)) {}

  Reply Call(std::string_view request) {
    Send(request);
    return Receive();
  }
  void Send(std::string_view request);
  Reply Receive();
  const Child* child() const { return child_.get(); }

 private:
  Handler handler_;
  Patience patience_;
  std::unique_ptr<Child> child_;
};

// Runs work(0) to work(count - 1) in up to `jobs` workers, and calls `done` in this process with
// each reply, in order.
void RunInWorkers(size_t count, int jobs, const std::function<std::string(size_t, Watchdog&)>& work,
                  const std::function<void(size_t, Reply)>& done, const Patience& patience = {});

}  // namespace wavediff::base

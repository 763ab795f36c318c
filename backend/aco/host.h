// A process that holds the driver. The shim has to be loaded as a program starts, so it is this
// very program, started anew and caught before its main.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "backend/aco/protocol.h"
#include "base/child.h"

namespace wavediff::backend::aco {

class Host {
 public:
  // `variables` are NAME=VALUE. It gets none of Mesa's switches from our own environment.
  explicit Host(const std::vector<std::string>& variables);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  // The first message is an Opening, and each other a Request. If the process dies over one, the
  // answer says how, with its last words.
  Answer Ask(std::string_view message, double seconds);
  bool is_alive() const { return child_ != nullptr; }

 private:
  std::string TakeOutput() const;

  int output_;
  std::unique_ptr<base::Child> child_;
};

}  // namespace wavediff::backend::aco

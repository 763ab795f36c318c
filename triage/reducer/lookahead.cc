#include "triage/reducer/lookahead.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/message.h"

namespace wavediff::triage {
namespace {

// About what a compiler gets through in the time that it takes to start.
constexpr double kBytesPerStart = 2500;
constexpr size_t kMostCandidates = 24;

}  // namespace

Lookahead::~Lookahead() {
  if (report_to_ >= 0) Report();
}

void Lookahead::Report() {
  const std::string bytes = base::Pack(coming_);
  std::_Exit(write(report_to_, bytes.data(), bytes.size()) == std::ssize(bytes) ? 0 : 1);
}

// If there can be no copy, each candidate is simply tested by itself.
void Lookahead::RunAhead() {
  coming_.clear();
  const int file = memfd_create("candidates", MFD_CLOEXEC);
  const pid_t copy = file < 0 ? -1 : fork();
  if (copy == 0) {
    report_to_ = file;
    return;
  }
  if (int status = 0; copy > 0 && waitpid(copy, &status, 0) == copy && status == 0) {
    std::string bytes(lseek(file, 0, SEEK_END), '\0');
    if (pread(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes))
      coming_ = base::Unpack<std::vector<std::string>>(bytes);
  }
  if (file >= 0) close(file);
  if (coming_.size() > 1) foresee_(coming_);
}

bool Lookahead::StillFails(const std::string& candidate) {
  if (report_to_ < 0 && std::ranges::count(coming_, candidate) == 0) RunAhead();
  if (report_to_ >= 0) {
    coming_.push_back(candidate);
    // One more is worth its cost while it is likely enough to be reached, and so to save a start.
    const double reached = std::pow(std::max(success_rate_, 1 - success_rate_), coming_.size());
    const auto bytes = static_cast<double>(candidate.size());
    if (coming_.size() == kMostCandidates || reached * (kBytesPerStart + bytes) < bytes) Report();
    return success_rate_ > 0.5;
  }
  const bool fails = still_fails_(candidate);
  success_rate_ += ((fails ? 1 : 0) - success_rate_) / 8;
  return fails;
}

}  // namespace wavediff::triage

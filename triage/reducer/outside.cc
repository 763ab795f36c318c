// The script names a candidate in one pipe, and reads its exit code from another.
#include "triage/reducer/outside.h"

#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "base/errors.h"
#include "base/files.h"
#include "base/program.h"
#include "base/worker.h"

namespace wavediff::triage {
namespace {

constexpr double kMostSeconds = 1e6;
constexpr std::string_view kScript = R"(#!/bin/sh
folder=${0%/*}
printf '%s\n' "$1" >"$folder/questions"
read -r code <"$folder/answers"
exit "$code"
)";

}  // namespace

void ReduceWith(const OutsideReducer& reducer, const std::string& bytes,
                const std::function<bool(const std::string&)>& still_fails,
                const std::function<bool()>& should_stop) {
  const base::TemporaryFolder folder;
  const std::string input = folder.path() + "/input" + reducer.ending;
  const std::string script = folder.path() + "/try";
  base::WriteAtomically(input, bytes);
  base::WriteAtomically(script, kScript);
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  // A pipe that is open both ways never blocks the other side's open, and never ends.
  const auto pipe = [&](const std::string& name) {
    mkfifo((folder.path() + name).c_str(), S_IRUSR | S_IWUSR);
    return std::fstream(folder.path() + name);
  };
  std::fstream questions = pipe("/questions");
  std::fstream answers = pipe("/answers");
  base::Worker worker([&](std::string_view /*request*/, base::Watchdog& watchdog) {
    watchdog.Enter(base::Phase::kSupervisor);
    std::string complaint;
    try {
      base::RunProgram({.path = reducer.path,
                        .arguments = reducer.arguments(input, script, folder.path()),
                        .seconds = kMostSeconds});
    } catch (const base::BadInput& error) {
      complaint = error.what();
    }
    std::ofstream(folder.path() + "/questions") << '\n';
    return complaint;
  });
  worker.Send("");
  for (std::string path; std::getline(questions, path) && !path.empty();) {
    if (should_stop()) return;
    answers << (still_fails(base::ReadBytes(path).value_or("")) ? "0\n" : "1\n") << std::flush;
  }
  const base::Reply reply = worker.Receive();
  if (const auto* complaint = std::get_if<std::string>(&reply);
      complaint != nullptr && !complaint->empty())
    throw base::BadInput(0, *complaint);
}

}  // namespace wavediff::triage

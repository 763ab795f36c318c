// Runs the real command, as a user's script would.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "base/files.h"

namespace wavediff::cli {

struct Ran {
  int code = 0;
  std::string out;
  std::string err;

  std::vector<nlohmann::json> Lines() const {
    std::vector<nlohmann::json> lines;
    std::istringstream stream(out);
    for (std::string line; std::getline(stream, line);)
      lines.push_back(nlohmann::json::parse(line));
    return lines;
  }
  nlohmann::json Line() const { return Lines().at(0); }
};

// Each test has an empty folder to work in. In a script, `wavediff` is on PATH and $ROOT is the
// project's root.
class CommandTest : public testing::Test {
 protected:
  CommandTest() { base::MakeFolder(folder_); }

  Ran Shell(const std::string& script) const {
    const std::string whole =
        "ROOT=$PWD; PATH=$PWD/cli:$PATH; cd '" + folder_ + "' && { " + script + "\n} >.out 2>.err";
    const pid_t child = fork();
    if (child == 0) _exit(execlp("bash", "bash", "-c", whole.c_str(), nullptr));
    int status = 0;
    waitpid(child, &status, 0);
    return {WEXITSTATUS(status), Read(".out"), Read(".err")};
  }
  Ran Wavediff(const std::string& arguments) const { return Shell("wavediff " + arguments); }

  void Write(const std::string& name, const std::string& text) const {
    base::WriteAtomically(folder_ + "/" + name, text);
  }
  std::string Read(const std::string& name) const {
    return base::ReadBytes(folder_ + "/" + name).value_or("");
  }

  // A fragment shader whose main has `body` on line 5.
  static std::string Fragment(const std::string& body) {
    return "#version 450\nlayout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 "
           "color;\nvoid main() {\n" +
           body + "\n}\n";
  }

  std::string folder_ =
      testing::TempDir() + "/" + testing::UnitTest::GetInstance()->current_test_info()->name();
};

}  // namespace wavediff::cli

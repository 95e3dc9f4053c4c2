// Runs the real program, through a shell, in a scratch folder.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "io/scratch.hpp"

namespace cairn::cli {

using io::gltf;
using io::mentions;
using nlohmann::json;

struct Outcome {
  int code = 0;
  std::string out;
  std::string errors;
};

class Command : public testing::Test {
 protected:
  /// `script` finds the program in $cairn.
  Outcome shell(const std::string& script) {
    const io::Scratch streams;
    const std::string line = "cairn='" CAIRN_CLI "'; cd '" + scratch.path("") + "' && (" + script + ") >'" +
                             streams.path("out") + "' 2>'" + streams.path("errors") + "'";
    // NOLINTNEXTLINE(bugprone-command-processor): these tests type what a user would
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), streams.read("out"), streams.read("errors")};
  }

  Outcome cairn(const std::string& arguments) { return shell(R"("$cairn" )" + arguments); }

  json report_of(const std::string& arguments) {
    const Outcome outcome = cairn(arguments + " --json");
    EXPECT_EQ(outcome.code, 0);
    EXPECT_EQ(outcome.errors, "");
    return json::parse(outcome.out);
  }

  static std::set<std::string> keys_of(const json& object) {
    std::set<std::string> keys;
    for (const auto& member : object.items()) keys.insert(member.key());
    return keys;
  }

  io::Scratch scratch;
};

}  // namespace cairn::cli

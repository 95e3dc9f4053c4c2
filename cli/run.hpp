// `cairn run`
#pragma once

#include <optional>
#include <string>

#include "cairn/body.hpp"
#include "cli/host.hpp"

namespace cairn::cli {

struct RunOptions {
  std::string scene;
  std::optional<std::uint32_t> steps;
  std::optional<std::string> dt;
  std::optional<std::string> gravity;
  std::optional<BodyKind> meshes;
  HostOptions host;
  std::optional<std::string> out;
  std::optional<std::string> trace;
  std::optional<std::string> record;
  bool json = false;
};

void run(const RunOptions& options);

}  // namespace cairn::cli

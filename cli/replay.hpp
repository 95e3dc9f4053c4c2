// `cairn replay`
#pragma once

#include <string>

#include "cli/host.hpp"

namespace cairn::cli {

struct ReplayOptions {
  std::string file;
  HostOptions host;
  bool json = false;
};

/// Prints its result, and then throws if a step diverged.
void replay(const ReplayOptions& options);

}  // namespace cairn::cli

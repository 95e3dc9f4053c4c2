// `cairn bench`
#pragma once

#include <string>
#include <vector>

#include "cli/host.hpp"

namespace cairn::cli {

struct BenchOptions {
  std::vector<std::string> scenes;
  HostOptions host;
  std::uint32_t scale = 1;
  bool json = false;
};

void bench(const BenchOptions& options);

}  // namespace cairn::cli

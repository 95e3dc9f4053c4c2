// `cairn info`
#pragma once

#include <optional>
#include <string>

#include "cairn/body.hpp"

namespace cairn::cli {

struct InfoOptions {
  std::string file;
  std::optional<BodyKind> meshes;
  bool json = false;
};

void info(const InfoOptions& options);

}  // namespace cairn::cli

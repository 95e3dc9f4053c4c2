// `cairn diff`
#pragma once

#include <string>

namespace cairn::cli {

struct DiffOptions {
  std::string first;
  std::string second;
};

/// The exit code, as for diff(1): 0 if the files are the same, 1 if they differ, and 2 if they cannot be compared.
[[nodiscard]] int diff(const DiffOptions& options);

}  // namespace cairn::cli

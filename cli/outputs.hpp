// The files that a run writes. None replaces an old file until all are complete, and none may replace an input.
#pragma once

#include <memory>
#include <vector>

#include "cli/loading.hpp"
#include "cli/run.hpp"
#include "io/files.hpp"

namespace cairn::cli {

/// One kind of file.
class Output {
 public:
  explicit Output(const std::string& path) : file_(path) {}
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  virtual ~Output() = default;

  virtual void after_step(const LoadedScene& /*scene*/) {}
  /// Writes whatever is left after the last step.
  virtual void finish(const LoadedScene& /*scene*/) {}

  [[nodiscard]] io::OutputFile& file() { return file_; }

 private:
  io::OutputFile file_;
};

/// Fails before the first step if it can tell that one could not be written.
[[nodiscard]] std::vector<std::unique_ptr<Output>> open_outputs(const RunOptions& options, LoadedScene& scene,
                                                                std::uint32_t steps, float seconds);

}  // namespace cairn::cli

// For libFuzzer. CAIRN_FUZZ_TARGET names the target.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace cairn::fuzz;
  static const char* const name = std::getenv("CAIRN_FUZZ_TARGET");
  static const Target target =
      targets.at(std::ranges::find(targets, name != nullptr ? name : "", &Target::name) - targets.begin());
  target.run({reinterpret_cast<const char*>(data), size});
  return 0;
}

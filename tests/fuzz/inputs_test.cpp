// The fuzzers' seeds and findings, which are in a folder for each target.
#include <gtest/gtest.h>

#include "io/files.hpp"
#include "targets.hpp"

namespace cairn::fuzz {
namespace {

using FuzzInputs = testing::TestWithParam<Target>;

TEST_P(FuzzInputs, BreakNoPromise) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(std::filesystem::path(CAIRN_INPUTS) / GetParam().name)) {
    std::puts(file.path().string().c_str());
    GetParam().run(io::read_file(file.path()));
    ++count;
  }
  EXPECT_GT(count, 0);
}

INSTANTIATE_TEST_SUITE_P(Of, FuzzInputs, testing::ValuesIn(targets),
                         [](const auto& given) { return std::string(given.param.name); });

}  // namespace
}  // namespace cairn::fuzz

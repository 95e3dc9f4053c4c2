// The fuzzers' seeds and findings, which are in a folder for each target.
#include <gtest/gtest.h>

#include <fstream>

#include "client.hpp"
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

/// Of the client in play. Its recording is long enough for a replay to keep a save, which a restore then cuts off.
template <class Space>
void write_client_seeds() {
  const auto write = [](const std::string& target, const Result<Bytes>& bytes) {
    std::ofstream(CAIRN_INPUTS "/" + target + (Space::dimensions == 2 ? "/client_2d" : "/client"), std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.value().data()), static_cast<std::streamsize>(bytes.value().size()));
  };
  BasicWorld<Space> world = client<Space>();
  std::vector<BodyId> cast;
  for (const Name name : {motorcycle, cliff, beam, train})
    cast.push_back(world.find_body(name).value().value_or(BodyId{}));
  world.start_recording();
  world.set_vehicle_input(cast[0], {.throttle = 0.5F});
  const Checkpoint start = world.checkpoint().value();
  for (const int steps : {34, 3}) {
    world.restore(start);
    world.set_cell(scenes::colliders_of(world, cast[1]).at(0), {8, 3}, 0);
    for (int i = 0; i < steps; ++i) world.step(1.0F / 60);
  }
  write("packet", world.changes_of(cast, start));
  world.release(start);
  world.step(1.0F / 60);
  write("recording", world.recording());
  write("bodies", world.save_bodies(cast));
  write("save", world.save());
}

// Not a test.
TEST(FuzzSeeds, DISABLED_OfTheClientAreWritten) {
  write_client_seeds<Space3>();
  write_client_seeds<Space2>();
}

}  // namespace
}  // namespace cairn::fuzz

#include <cstring>
#include <fstream>

#include "cairn/replay.hpp"
#include "cairn/version.hpp"
#include "calls.hpp"
#include "fairground.hpp"
#include "laundry.hpp"
#include "museum.hpp"
#include "ruin_museum.hpp"
#include "soft_museum.hpp"
#include "store/chunks.hpp"
#include "store/container.hpp"
#include "structure.hpp"
#include "support/shapes.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

// Places in the header.
constexpr std::size_t format_offset = 8;
constexpr std::size_t simulation_offset = 20;

constexpr std::array<std::pair<const char*, File MuseumFiles::*>, 3> fixtures{{
    {"world", &MuseumFiles::save},
    {"prefab", &MuseumFiles::prefab},
    {"recording", &MuseumFiles::recording},
}};

constexpr std::array<std::pair<const char*, File SoftMuseumFiles::*>, 3> soft_fixtures{{
    {"soft_world", &SoftMuseumFiles::save},
    {"soft_bodies", &SoftMuseumFiles::bodies},
    {"soft_recording", &SoftMuseumFiles::recording},
}};

constexpr std::array<std::pair<const char*, File RuinMuseumFiles::*>, 3> ruin_fixtures{{
    {"ruin_world", &RuinMuseumFiles::save},
    {"ruin_bodies", &RuinMuseumFiles::bodies},
    {"ruin_recording", &RuinMuseumFiles::recording},
}};

/// The fixtures of this format and of earlier ones are never written again.
constexpr std::uint32_t last_released_format = 1;

template <class Space>
std::string fixture_path(std::uint32_t format, const std::string& name) {
  return CAIRN_FIXTURES "version_" + std::to_string(format) + "_" + name +
         (Space::dimensions == 2 ? "_2d.cairn" : ".cairn");
}

template <class Space, class Set>
Set read_fixtures(std::uint32_t format, const std::array<std::pair<const char*, File Set::*>, 3>& list) {
  Set files;
  for (const auto& [name, member] : list) {
    const std::string path = fixture_path<Space>(format, name);
    std::ifstream in(path, std::ios::binary);
    for (char byte = 0; in.get(byte);) (files.*member).push_back(static_cast<std::byte>(byte));
    EXPECT_EQ(must(inspect(files.*member)).format_version, format) << path;
  }
  return files;
}

File forged(File file, std::size_t offset, unsigned flipped_bits) {
  file[offset] ^= static_cast<std::byte>(flipped_bits);
  return resealed(file);
}

template <class Space>
void expect_opens_whole(const MuseumFiles& files) {
  Museum<Space>::expect_prefab(must(BasicPrefab<Space>::load(files.prefab)));

  BasicWorld<Space> world;
  must(world.set_contact_filter(choosy_filter()));
  must(world.load(files.save));
  ASSERT_TRUE(is_sound(world));
  Museum<Space>::expect_as_saved(world);
  must(world.step(museum_step));
  Museum<Space>::expect_after_last_step(world);

  const bool same_simulation = must(inspect(files.recording)).same_simulation;
  std::uint32_t written_by = 0;
  std::memcpy(&written_by, &files.recording[simulation_offset], sizeof written_by);
  EXPECT_EQ(same_simulation, written_by == simulation_version());
  BasicReplay<Space> replay(files.recording);
  std::vector<std::uint64_t> steps;
  while (!replay.is_finished()) {
    const ReplayStep step = must(replay.next());
    steps.push_back(step.step);
    if (same_simulation) {
      EXPECT_EQ(replay.world().hash(), step.recorded_hash) << "raise simulation_version if this is meant";
    }
  }
  EXPECT_EQ(steps, (std::vector<std::uint64_t>{1, 2, 3, 4, 4}));
  Museum<Space>::expect_after_last_step(replay.world());
  if (same_simulation) {
    EXPECT_TRUE(are_same(world, replay.world()));
  }
}

template <class Space>
using Files = InSpace<Space>;
TYPED_TEST_SUITE(Files, Spaces);

TYPED_TEST(Files, OpenWhole) { expect_opens_whole<TypeParam>(Museum<TypeParam>::write()); }

TYPED_TEST(Files, OfAnotherSimulationOpenWholeAndSaySo) {
  MuseumFiles files = Museum<TypeParam>::write();
  for (File* file : {&files.save, &files.prefab, &files.recording}) {
    EXPECT_TRUE(must(inspect(*file)).same_simulation);
    *file = forged(*file, simulation_offset + 1, 0x40);
    EXPECT_FALSE(must(inspect(*file)).same_simulation);
  }
  expect_opens_whole<TypeParam>(files);
}

TYPED_TEST(Files, OfEveryFormatOpenWhole) {
  for (std::uint32_t format = 1; format <= format_version; ++format) {
    SCOPED_TRACE(format);
    expect_opens_whole<TypeParam>(read_fixtures<TypeParam>(format, fixtures));
  }
}

template <class Space>
void expect_opens_whole(const SoftMuseumFiles& files) {
  BasicWorld<Space> world;
  BasicWorld<Space> client;
  must(world.load(files.save));
  must(client.add_bodies(files.bodies));
  for (BasicWorld<Space>* each : {&world, &client}) {
    ASSERT_TRUE(is_sound(*each));
    SoftMuseum<Space>::expect_as_saved(*each);
    must(each->step(museum_step));
    SoftMuseum<Space>::expect_after_last_step(*each);
  }
  EXPECT_EQ(world.tear_events().size(), 1U);

  BasicReplay<Space> replay(files.recording);
  ReplayStep last;
  while (!replay.is_finished()) last = must(replay.next());
  SoftMuseum<Space>::expect_after_last_step(replay.world());
  if (must(inspect(files.recording)).same_simulation) {
    EXPECT_EQ(replay.world().hash(), last.recorded_hash) << "raise simulation_version if this is meant";
    EXPECT_TRUE(are_same(world, replay.world()));
  }
}

TYPED_TEST(Files, WithSoftBodiesOpenWholeInAnySimulation) {
  SoftMuseumFiles files = SoftMuseum<TypeParam>::write();
  expect_opens_whole<TypeParam>(files);
  for (const auto& [name, member] : soft_fixtures) files.*member = forged(files.*member, simulation_offset + 1, 0x40);
  expect_opens_whole<TypeParam>(files);
}

TYPED_TEST(Files, WithSoftBodiesOfEveryFormatOpenWhole) {
  for (std::uint32_t format = 2; format <= format_version; ++format) {
    SCOPED_TRACE(format);
    expect_opens_whole<TypeParam>(read_fixtures<TypeParam>(format, soft_fixtures));
  }
}

template <class Space>
void expect_opens_whole(const RuinMuseumFiles& files) {
  BasicWorld<Space> world;
  BasicWorld<Space> client;
  must(world.load(files.save));
  must(client.add_bodies(files.bodies));
  for (BasicWorld<Space>* each : {&world, &client}) {
    ASSERT_TRUE(is_sound(*each));
    must(each->step(museum_step));
    RuinMuseum<Space>::expect_whole(*each);
  }
  EXPECT_EQ(world.split_events().size(), 2U);

  BasicReplay<Space> replay(files.recording);
  while (!replay.is_finished()) must(replay.next());
  RuinMuseum<Space>::expect_whole(replay.world());
}

TYPED_TEST(Files, WithRuinsOfEveryFormatOpenWhole) {
  expect_opens_whole<TypeParam>(RuinMuseum<TypeParam>::write());
  for (std::uint32_t format = 2; format <= format_version; ++format) {
    SCOPED_TRACE(format);
    expect_opens_whole<TypeParam>(read_fixtures<TypeParam>(format, ruin_fixtures));
  }
}

void write_file(const std::string& path, const File& file) {
  std::ofstream out(path, std::ios::binary);
  EXPECT_TRUE(out.write(reinterpret_cast<const char*>(file.data()), std::ssize(file)).flush()) << path;
}

template <class Space>
void write_fixtures() {
  const MuseumFiles files = Museum<Space>::write();
  for (const auto& [name, member] : fixtures) write_file(fixture_path<Space>(format_version, name), files.*member);
  const SoftMuseumFiles soft = SoftMuseum<Space>::write();
  for (const auto& [name, member] : soft_fixtures) write_file(fixture_path<Space>(format_version, name), soft.*member);
  const RuinMuseumFiles ruins = RuinMuseum<Space>::write();
  for (const auto& [name, member] : ruin_fixtures) write_file(fixture_path<Space>(format_version, name), ruins.*member);
}

template <class Space>
void write_fuzz_seeds() {
  const auto write = [](const std::string& name, const File& file) {
    write_file(CAIRN_FIXTURES "../../fuzz/inputs/" + name + (Space::dimensions == 2 ? "_2d" : ""), file);
  };
  const SoftMuseumFiles soft = SoftMuseum<Space>::write();
  write("save/soft", soft.save);
  write("bodies/soft", soft.bodies);
  write("recording/soft", soft.recording);
  const RuinMuseumFiles ruins = RuinMuseum<Space>::write();
  write("save/ruins", ruins.save);
  write("bodies/ruins", ruins.bodies);
  write("recording/ruins", ruins.recording);
  const Fairground<Space> fair;
  write("packet/fairground", file_of(fair.changes_of(fair.cast(), {})));
  Laundry<Space> yard;
  must(yard.set_user_data(yard.rope, 11));
  must(yard.set_softness(yard.rope, {.stiffness = 500, .yield_stress = 1}));
  yard.run();
  write("packet/soft", file_of(yard.changes_of(std::array{yard.rope, yard.jelly}, {})));
}

// Not a test. It writes the fixtures of a format that has yet to be released.
TEST(Files, DISABLED_WriteFixtures) {
  ASSERT_GT(format_version, last_released_format);
  write_fixtures<Space3>();
  write_fixtures<Space2>();
}

// Not a test either. It writes the fuzzers' seeds of packets, of soft bodies and of ruins.
TEST(Files, DISABLED_WriteFuzzSeeds) {
  write_fuzz_seeds<Space3>();
  write_fuzz_seeds<Space2>();
}

/// A world that no refused file may change.
struct BadFiles : testing::Test {
  ~BadFiles() override {
    EXPECT_TRUE(file_of(stage.save()) == before);
    must(stage.restore(checkpoint));
  }

  Status open(FileKind kind, std::span<const std::byte> bytes) {
    if (kind == FileKind::save) return stage.load(bytes);
    return kind == FileKind::prefab ? Status(Prefab::load(bytes)) : Replay(bytes).status();
  }

  MuseumFiles museum = Museum<Space3>::write();
  std::map<FileKind, File> files{
      {FileKind::save, museum.save}, {FileKind::prefab, museum.prefab}, {FileKind::recording, museum.recording}};
  RestingCube stage;
  File before = file_of(stage.save());
  Checkpoint checkpoint = must(stage.checkpoint());
};

TEST_F(BadFiles, ThatAreCutOrLengthenedAreRefused) {
  for (auto& [kind, file] : files) {
    for (std::size_t size = 0; size < file.size(); ++size) {
      const File cut(file.data(), file.data() + size);
      ASSERT_TRUE(refused(open(kind, cut), ErrorCode::damaged_data, size == 0 ? "not a Cairn" : "cut short")) << size;
    }
    file.emplace_back();
    EXPECT_TRUE(refused(open(kind, file), ErrorCode::damaged_data));
  }
}

TEST_F(BadFiles, WithAnyByteChangedAreRefused) {
  for (const auto& [kind, file] : files) {
    for (std::size_t offset = 0; offset < file.size(); ++offset) {
      File changed = file;
      changed[offset] ^= std::byte{1} << offset % 8;
      const bool in_version = offset >= format_offset && offset < format_offset + 4;
      ASSERT_FALSE(inspect(changed).ok());
      const Status status = open(kind, changed);
      ASSERT_TRUE(in_version ? !status.ok() : refused(status, ErrorCode::damaged_data)) << offset;
    }
  }
}

TEST_F(BadFiles, OfANewerFormatAreRefusedAsSuch) {
  for (const auto& [kind, file] : files) {
    const File newer = forged(file, format_offset, format_version ^ (format_version + 1));
    EXPECT_TRUE(refused(open(kind, newer), ErrorCode::unsupported, "newer"));
  }
}

TEST_F(BadFiles, WithAChunkOrATableOfALaterReleaseAreRefusedAsSuch) {
  constexpr std::size_t first_section = header_size + 6;
  for (const std::size_t offset : {std::size_t{header_size}, std::size_t{header_size} + 1, first_section}) {
    EXPECT_TRUE(refused(open(FileKind::save, forged(museum.save, offset, 0x40)), ErrorCode::unsupported, "newer"));
  }
}

/// A prefab without colliders, whose body has only these bytes.
File prefab_of(std::initializer_list<std::uint8_t> body) {
  const Allocator allocator;
  ByteWriter writer(allocator);
  write_header(writer, FileKind::prefab, 3);
  write_chunk(writer, {2, 1}, [&] {
    writer.append(std::as_bytes(std::span(body)));
    writer.write(Index{0});
  });
  return file_of(seal(writer, allocator));
}

TEST(Fields, ThatAFileLacksKeepTheirDefaults) {
  const BodyDef body = must(Prefab::load(prefab_of({11, 5, 14, 1, 0}))).body();
  EXPECT_EQ(body.dominance, 5);
  EXPECT_TRUE(body.bullet);
  EXPECT_EQ(body.kind, BodyKind::dynamic);
  EXPECT_EQ(body.rotation, Quat{});
  EXPECT_EQ(body.gravity_scale, 1);
  EXPECT_TRUE(body.can_sleep && body.enabled && body.gyroscopic);
}

TEST(Fields, OfALaterReleaseAreRefusedAsSuch) {
  EXPECT_TRUE(refused(Prefab::load(prefab_of({11, 5, 200, 1, 0})), ErrorCode::unsupported, "newer"));
}

TEST_F(BadFiles, OfAnotherKindAreRefusedByName) {
  for (const auto& [kind, file] : files) EXPECT_EQ(must(inspect(file)).kind, kind);
  EXPECT_TRUE(refused(open(FileKind::save, museum.prefab), ErrorCode::damaged_data, "prefab"));
  EXPECT_TRUE(refused(open(FileKind::prefab, museum.recording), ErrorCode::damaged_data, "recording"));
  EXPECT_TRUE(refused(open(FileKind::recording, museum.save), ErrorCode::damaged_data, "world"));
}

TEST_F(BadFiles, OfTheOtherDimensionAreRefusedAsSuch) {
  const MuseumFiles flat = Museum<Space2>::write();
  EXPECT_EQ(must(inspect(flat.save)).dimensions, 2U);
  for (const Status& status :
       {open(FileKind::save, flat.save), open(FileKind::prefab, flat.prefab), open(FileKind::recording, flat.recording),
        World2D().load(museum.save), Status(Prefab2D::load(museum.prefab)), Replay2D(museum.recording).status()}) {
    EXPECT_TRUE(refused(status, ErrorCode::damaged_data, "dimensions"));
  }
}

/// Calls `use` with forgeries of each byte of the contents. Some must be refused as damaged, and some accepted. A
/// forged id may pass for one of a later release.
template <class Use>
void forge_each_byte(const File& file, Use use) {
  std::map<ErrorCode, int> counts;
  for (std::size_t offset = header_size; offset + 4 < file.size() && !testing::Test::HasFailure(); ++offset) {
    for (const unsigned bits : {0x01U, 0x40U, 0xFFU}) {
      SCOPED_TRACE(testing::Message() << "byte " << offset << " ^ " << bits);
      const Status status = use(forged(file, offset, bits));
      EXPECT_TRUE(status.ok() || refused(status, ErrorCode::damaged_data) ||
                  refused(status, ErrorCode::unsupported, "newer"))
          << status.message();
      ++counts[status.code()];
    }
  }
  EXPECT_GT(counts[ErrorCode::none], 0);
  EXPECT_GT(counts[ErrorCode::damaged_data], 0);
}

/// The same for a file of today's, and for one that must be migrated.
template <class Space, class Use>
void forge_both_formats(File MuseumFiles::* kind, Use use) {
  forge_each_byte(Museum<Space>::write().*kind, use);
  forge_each_byte(read_fixtures<Space>(1, fixtures).*kind, use);
}

template <class Space>
using ForgedFiles = InSpace<Space>;
TYPED_TEST_SUITE(ForgedFiles, Spaces);

/// `status` is that of the call which filled it.
template <class Space>
Status run_if_filled(BasicWorld<Space>& world, const Status& status) {
  if (!status.ok()) return status;
  EXPECT_TRUE(is_sound(world, Boxes::unchecked));
  must(world.step(dt));
  must(world.set_settings({.allow_sleep = false}));
  for (int step = 0; step < 2; ++step) must(world.step(dt));
  EXPECT_TRUE(is_sound(world, Boxes::unchecked));
  return status;
}

TYPED_TEST(ForgedFiles, AsSavesAreRefusedOrGiveAWorldThatRuns) {
  forge_both_formats<TypeParam>(&MuseumFiles::save, [](const File& file) {
    BasicWorld<TypeParam> world;
    return run_if_filled(world, world.load(file));
  });
}

TYPED_TEST(ForgedFiles, WithSoftBodiesAreRefusedOrGiveAWorldThatRuns) {
  const SoftMuseumFiles files = SoftMuseum<TypeParam>::write();
  forge_each_byte(files.save, [](const File& file) {
    BasicWorld<TypeParam> world;
    const Status status = world.load(file);
    // It takes the index of the body that a pin has lost.
    must(world.add_body({.kind = BodyKind::fixed}));
    return run_if_filled(world, status);
  });
  forge_each_byte(files.bodies, [](const File& file) {
    BasicWorld<TypeParam> world;
    const Status status = world.add_bodies(file);
    // Another unit of length is no damage.
    return status.code() == ErrorCode::invalid_argument ? Status{} : run_if_filled(world, status);
  });
}

TYPED_TEST(ForgedFiles, WithRuinsAreRefusedOrGiveAWorldThatRuns) {
  forge_each_byte(RuinMuseum<TypeParam>::write().save, [](const File& file) {
    BasicWorld<TypeParam> world;
    return run_if_filled(world, world.load(file));
  });
}

TYPED_TEST(ForgedFiles, AsPrefabsAreRefusedOrCanBeAdded) {
  forge_both_formats<TypeParam>(&MuseumFiles::prefab, [](const File& file) -> Status {
    const auto prefab = BasicPrefab<TypeParam>::load(file);
    if (!prefab.ok()) return prefab;
    BasicWorld<TypeParam> world;
    must(world.add_body(prefab.value().body(), prefab.value().colliders()));
    return world.step(dt);
  });
}

TYPED_TEST(ForgedFiles, AsRecordingsAreRefusedOrPlay) {
  forge_both_formats<TypeParam>(&MuseumFiles::recording, [](const File& file) {
    BasicReplay<TypeParam> replay(file);
    while (!replay.is_finished()) replay.next();
    EXPECT_TRUE(is_sound(replay.world(), Boxes::unchecked));
    return replay.status();
  });
}

TYPED_TEST(Files, CarryTheirUnitOfLengthAndTakeTheEpochOfTheWorldThatLoadsThem) {
  BasicStage<TypeParam> centimetres({.gravity = {0, -981}, .units_per_meter = 100, .epoch = 3});
  centimetres.add_floor({.shape = box<TypeParam>({500, 50, 500})});
  BodyId body = centimetres.add({.position = {0, 120}}, {.shape = scenes::ball<TypeParam>(50)});
  BasicWorld<TypeParam> loaded = copy_of(centimetres, {.epoch = 4});
  for (int step = 0; step < 60; ++step) {
    centimetres.run();
    must(loaded.step(dt));
  }
  EXPECT_TRUE(are_same(centimetres, loaded));
  EXPECT_FALSE(loaded.contains(body));
  body.epoch = 4;
  EXPECT_NEAR(must(loaded.pose(body)).position.y, 100, 1);
}

TEST(Prefab, LeavesOutMotionAndSleepAndItsCopiesShareGeometry) {
  RestingCube stage({.shape = must(make_hull(box_corners({0.5F, 0.5F, 0.5F})))});
  const BodyId flying = stage.add({.position = {0, 9, 0}, .linear_velocity = {1, 2, 3}});
  EXPECT_EQ(must(Prefab::load(must(stage.save_body(flying)))).body().linear_velocity, Vec3{});
  Prefab prefab = must(Prefab::load(must(stage.save_body(stage.body))));
  EXPECT_FALSE(prefab.body().asleep);
  EXPECT_EQ(prefab.body().position, stage.place(stage.body));
  EXPECT_TRUE(refused(stage.save_body({}), ErrorCode::stale_handle));

  Stage other;
  other.add_floor();
  for (const double height : {0.5, 1.5}) {
    prefab.body().position = {0, height, 0};
    const BodyId copy = must(other.add_body(prefab.body(), prefab.colliders()));
    EXPECT_EQ(std::get<Hull>(must(other.collider_def(other.first_collider(copy))).shape).geometry.get(),
              std::get<Hull>(prefab.colliders()[0].shape).geometry.get());
  }
  prefab = {};
  ASSERT_TRUE(other.sleeps_within(2));
  EXPECT_NEAR(other.place(other.all_bodies().back()).y, 1.5, 0.02);
}

TEST(Recording, IsOnlyGivenBetweenItsStartAndItsStop) {
  RestingCube stage;
  EXPECT_TRUE(refused(stage.recording(), ErrorCode::not_recording));
  must(stage.start_recording());
  stage.run(3);
  must(stage.start_recording());
  expect_replays<Space3>(must(stage.recording()), {});
  stage.run();
  expect_replays<Space3>(must(stage.recording()), {{stage.step_count(), stage.hash()}});
  must(stage.stop_recording());
  EXPECT_TRUE(refused(stage.recording(), ErrorCode::not_recording));
}

}  // namespace
}  // namespace cairn::test

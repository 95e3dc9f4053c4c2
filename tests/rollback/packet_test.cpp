// Packets of changes: their size, their precision, and what a client makes of them.
#include "fairground.hpp"
#include "store/container.hpp"
#include "support/random.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Packets = InSpace<Space>;
TYPED_TEST_SUITE(Packets, Spaces);

template <class Space>
File everything_in(const BasicWorld<Space>& world, std::optional<Checkpoint> since) {
  return file_of(
      world.changes_in(project<Space>(Position{-1e6, -1e6, -1e6}), project<Space>(Position{1e6, 1e6, 1e6}), since));
}

// Their names are spread over 30 bits, and they fill a cube of 1 km that is 300 km from the origin.
TYPED_TEST(Packets, TakeAtMost24BytesForEachMovingBodyAndGiveItToAMillimetre) {
  constexpr std::size_t count = 500;
  Random random(1);
  BasicStage<TypeParam> server;
  BasicStage<TypeParam> client;
  for (std::uint64_t i = 0; i < count; ++i) {
    const std::uint64_t name = (i << 21) + 1 + random.below(1 << 21);
    const Vec3 axis = random.direction();
    server.add({.position = project<TypeParam>(Position{3e5, 0, 0} + to_double(random.in_cube(500))),
                .rotation = turn_about<TypeParam>(axis, random.between(-4, 4)),
                .linear_velocity = project<TypeParam>(random.in_cube(i % 2 == 0 ? 100 : 0.5F)),
                .angular_velocity = project_spin<TypeParam>(random.in_cube(30)),
                .user_data = name});
    client.add({.position = {2.0 * static_cast<double>(i), 0}, .user_data = name});
  }
  const File packet = everything_in<TypeParam>(server, std::nullopt);
  EXPECT_LE(packet.size(), 24 * count);
  EXPECT_EQ(must(client.apply_changes(packet)).bodies.size(), count);
  for (const BodyId body : server.all_bodies()) {
    EXPECT_TRUE(is_near(client.place(body), server.place(body), 1e-3));
    EXPECT_LT(angle_between(must(client.pose(body)).rotation, must(server.pose(body)).rotation), 3e-3);
    EXPECT_TRUE(is_near(client.linear(body), server.linear(body), 2e-3 * length(server.linear(body))));
    EXPECT_TRUE(is_near(client.angular(body), server.angular(body), 1e-2 * length(server.angular(body))));
  }
}

TYPED_TEST(Packets, HoldASleeperOnceAndThenNothing) {
  BasicStage<TypeParam> server;
  BasicStage<TypeParam> client;
  const Checkpoint empty = must(server.checkpoint());
  const std::size_t bare_size = everything_in<TypeParam>(server, empty).size();
  for (BasicStage<TypeParam>* peer : {&server, &client}) {
    peer->add_floor();
    for (std::uint64_t i = 1; i <= 20; ++i)
      peer->add({.position = {2.0 * static_cast<double>(i), peer == &server ? 1.0 : 3.0}, .user_data = i});
  }
  const Checkpoint falling = must(server.checkpoint());
  ASSERT_TRUE(server.sleeps_within(3));
  const Checkpoint resting = must(server.checkpoint());
  server.run(3);
  EXPECT_EQ(everything_in<TypeParam>(server, resting).size(), bare_size);
  EXPECT_EQ(must(client.apply_changes(everything_in<TypeParam>(server, falling))).bodies.size(), 20U);
  EXPECT_EQ(client.awake_count(), 0U);
  for (const BodyId body : server.all_bodies()) EXPECT_TRUE(is_near(client.place(body), server.place(body), 1e-4));
  EXPECT_EQ(must(client.apply_changes(everything_in<TypeParam>(server, std::nullopt))).bodies.size(), 20U);
}

TYPED_TEST(Packets, ChangeNoBitOfAClientThatWasRight) {
  Fairground<TypeParam> server;
  BasicWorld<TypeParam> client = copy_of<TypeParam>(server);
  for (int step = 0; step < 200; ++step) {
    if (step == 50) {
      must(server.jump(server.walker, 4));
      must(client.jump(server.walker, 4));
    }
    EXPECT_EQ(must(client.apply_changes(everything_in<TypeParam>(server, std::nullopt))).bodies.size(), 8U);
    ASSERT_TRUE(are_same<TypeParam>(server, client)) << step;
    server.run();
    must(client.step(dt));
  }
}

TYPED_TEST(Packets, BringAClientThatWasWrongBackToTheServer) {
  Fairground<TypeParam> server;
  Onlooker<TypeParam> client;
  must(client.add_bodies(file_of(server.save_bodies(server.cast()))));
  const Checkpoint acknowledged = must(server.checkpoint());
  must(server.drive(server.car, std::vector(4, WheelInput{.drive = -300, .steering = -0.2F})));
  must(server.walk(server.walker, {-1, 0}));
  server.run(60);
  must(server.move_to(server.lift, {{-30, 7}}));
  must(server.jump(server.walker, 4));
  EXPECT_EQ(must(client.apply_changes(file_of(server.changes_of(server.cast(), acknowledged)))).bodies.size(), 7U);
  client.expect_to_follow(server, 20, 0.02);
}

TYPED_TEST(Packets, EndTheJointsThatTheServerHasLost) {
  Fairground<TypeParam> server;
  Onlooker<TypeParam> client;
  const Checkpoint acknowledged = must(server.checkpoint());
  must(server.add_joint(rope_joint(must(server.ends_at(server.thrown, server.bob, {})), 99)));
  must(client.add_bodies(file_of(server.save_bodies(server.cast()))));
  must(server.checkpoint());
  const BasicJointDef<TypeParam> tether = must(server.joint_def(server.tether));
  must(server.remove_joint(server.tether));
  must(server.add_joint(tether));
  must(server.remove_body(server.thrown));
  must(server.remove_joint(server.winder));
  must(client.apply_changes(everything_in<TypeParam>(server, acknowledged)));
  EXPECT_EQ(must(client.joints(client.named(3), {})), 1U);
}

TYPED_TEST(Packets, TellARopeFromASpringBesideItAndNameWhatAClientHasBrokenWrongly) {
  Fairground<TypeParam> server;
  must(server.add_joint(spring_joint(must(server.joint_def(server.tether)).ends, 0.1F, {9, 1})));
  BasicWorld<TypeParam> client = copy_of<TypeParam>(server);
  const Checkpoint acknowledged = must(server.checkpoint());
  must(server.remove_joint(server.tether));
  EXPECT_TRUE(must(client.apply_changes(everything_in<TypeParam>(server, acknowledged))).missing.empty());
  EXPECT_FALSE(client.contains(server.tether));
  EXPECT_EQ(client.joint_count(), 2U);
  must(client.remove_joint(server.winder));
  const AppliedChanges applied = must(client.apply_changes(everything_in<TypeParam>(server, acknowledged)));
  EXPECT_EQ(std::vector(applied.missing.begin(), applied.missing.end()), std::vector<std::uint64_t>{3});
}

TYPED_TEST(Packets, HoldABodyThatHasMovedAndComeBack) {
  BasicRestingCube<TypeParam> server;
  must(server.set_user_data(server.body, 1));
  BasicWorld<TypeParam> client = copy_of<TypeParam>(server);
  const Checkpoint acknowledged = must(server.checkpoint());
  const BasicPose<TypeParam> home = must(server.pose(server.body));
  for (const BasicPose<TypeParam>& pose : {BasicPose<TypeParam>{{0, 3}}, home}) {
    must(server.teleport(server.body, pose, Wake::no));
    must(client.apply_changes(everything_in<TypeParam>(server, acknowledged)));
    EXPECT_TRUE(is_near(must(client.pose(server.body)).position, pose.position, 1e-4));
  }
}

TYPED_TEST(Packets, CoverARegionAndWhatHasLeftIt) {
  BasicStage<TypeParam> server({.gravity = {}});
  server.add({.linear_velocity = {60, 0}, .user_data = 1});
  server.add({.position = {0, 3}, .linear_velocity = {1, 0}, .user_data = 2});
  server.add({.position = {0, 30}, .linear_velocity = {1, 0}, .user_data = 3});
  server.add({.position = {0, -3}, .linear_velocity = {1, 0}});
  const Checkpoint since = must(server.checkpoint());
  server.run(30);
  const auto corner = project<TypeParam>(Position{5, 5, 5});
  BasicWorld<TypeParam> client;
  const AppliedChanges applied = must(client.apply_changes(file_of(server.changes_in(-corner, corner, since))));
  EXPECT_EQ(std::vector(applied.missing.begin(), applied.missing.end()), (std::vector<std::uint64_t>{1, 2}));
}

TYPED_TEST(Packets, MoveABodyThatTheClientHasMadeKinematicAndReportOneThatLacksItsWheels) {
  const Fairground<TypeParam> server;
  Onlooker<TypeParam> client;
  client.add({.kind = BodyKind::kinematic, .user_data = 5});
  client.add({.kind = BodyKind::kinematic, .user_data = 7});
  client.add({.user_data = 2});
  const AppliedChanges applied =
      must(client.apply_changes(file_of(server.changes_of(std::array{server.car, server.thrown, server.sleeper}, {}))));
  EXPECT_EQ(std::vector(applied.missing.begin(), applied.missing.end()), std::vector<std::uint64_t>{2});
  EXPECT_TRUE(is_near(client.linear(client.named(5)), server.linear(server.thrown), 0.01));
  EXPECT_TRUE(is_near(client.place(client.named(7)), server.place(server.sleeper), 1e-4));
}

TYPED_TEST(Packets, NeedBodiesThatOneNameEachFinds) {
  Fairground<TypeParam> server;
  const File packet = everything_in<TypeParam>(server, std::nullopt);
  const BodyId nameless = server.add({.position = {0, 50}});
  EXPECT_TRUE(refused(server.changes_of({&nameless, 1}, {}), ErrorCode::invalid_argument, "user data"));
  EXPECT_TRUE(refused(server.changes_of({}, Checkpoint{}), ErrorCode::stale_handle, "checkpoint"));
  EXPECT_TRUE(refused(server.changes_in({1, 0}, {0, 0}, {}), ErrorCode::invalid_argument, "corner"));
  must(server.set_user_data(nameless, 5));
  EXPECT_TRUE(
      refused(server.changes_of(std::array{nameless, server.thrown}, {}), ErrorCode::invalid_argument, "several"));
  EXPECT_TRUE(refused(server.apply_changes(packet), ErrorCode::invalid_argument, "several"));
  BasicWorld<TypeParam> in_centimeters({.units_per_meter = 100});
  EXPECT_TRUE(refused(in_centimeters.apply_changes(packet), ErrorCode::invalid_argument, "unit"));
}

TYPED_TEST(Packets, ThatAreDamagedAreRefusedAndHostileOnesDoNoHarm) {
  Fairground<TypeParam> server;
  const File save = file_of(server.save());
  server.run(10);
  const File packet = everything_in<TypeParam>(server, std::nullopt);
  BasicWorld<TypeParam> client;
  must(client.load(save));
  const std::uint64_t hash = client.hash();
  const Checkpoint start = must(client.checkpoint());
  const Allocator heap;
  for (std::size_t bit = 0; bit < 8 * packet.size(); ++bit) {
    File altered = packet;
    altered[bit / 8] ^= std::byte{1} << bit % 8;
    EXPECT_TRUE(refused(client.apply_changes(altered), ErrorCode::damaged_data));
    EXPECT_TRUE(refused(client.apply_changes(std::span(packet).first(bit / 8)), ErrorCode::damaged_data));
    ByteWriter forged(heap);
    forged.append(std::span(altered).first(altered.size() - checksum_size));
    if (client.apply_changes(must(with_checksum(forged, heap))).ok()) {
      must(client.step(dt));
      ASSERT_TRUE(is_sound(client, Boxes::unchecked)) << bit;
      must(client.restore(start));
    }
    ASSERT_EQ(client.hash(), hash) << bit;
  }
}

}  // namespace
}  // namespace cairn::test

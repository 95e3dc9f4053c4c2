// A client that is given the state of something follows the server.
#include "world/stage.hpp"
#include "worlds.hpp"

namespace cairn::test {
namespace {

template <class Space>
using Corrected = InSpace<Space>;
TYPED_TEST_SUITE(Corrected, Spaces);

/// A character on a platform that moves at 4 m/s.
template <class Space>
struct Ferry : BasicStage<Space> {
  explicit Ferry(double start)
      : platform(this->add({.kind = BodyKind::kinematic, .position = {start, start}, .linear_velocity = {4, 0}},
                           {.shape = box<Space>({3, 0.5F, 3}), .position = {0, -0.5F}, .material = {.id = 7}})),
        rider(must(this->add_character({start, start}))) {
    this->run(10);
  }

  void jump_if_grounded() {
    if (must(this->ground(rider))) must(this->jump(rider, 5));
  }

  BodyId platform;
  BodyId rider;
};

TYPED_TEST(Corrected, ACharacterJumpsWithItsPlatformsVelocityWhicheverComesFirst) {
  for (const bool rider_first : {false, true}) {
    Ferry<TypeParam> server(0);
    Ferry<TypeParam> client(20);
    for (const bool is_rider : {rider_first, !rider_first}) {
      const BodyId body = is_rider ? server.rider : server.platform;
      must(client.set_state(body, must(server.state(body))));
    }
    EXPECT_EQ(must(client.ground(client.rider)), must(server.ground(server.rider)));
    EXPECT_EQ(must(client.state(client.rider)), must(server.state(server.rider)));
    for (Ferry<TypeParam>* peer : {&server, &client}) {
      peer->jump_if_grounded();
      peer->run(20);
    }
    EXPECT_NEAR(client.place(client.rider).x, 4 * 30 * dt, 1e-3);
    EXPECT_GT(client.place(client.rider).y, 1);
    EXPECT_EQ(client.place(client.rider), server.place(server.rider));
  }
}

TYPED_TEST(Corrected, ACharacterThatIsGivenNoFootingFindsItsOwn) {
  Ferry<TypeParam> client(0);
  must(client.set_character_state(client.rider, {.pose = {{1, 0}}, .grounded = true}));
  client.jump_if_grounded();
  EXPECT_TRUE(is_near(must(client.character_state(client.rider)).flight, {4, 5}, 1e-5));
}

TYPED_TEST(Corrected, ACharacterKeepsItsFlightThroughTheCallForBodies) {
  Ferry<TypeParam> server(0);
  Ferry<TypeParam> client(0);
  server.jump_if_grounded();
  server.run(5);
  client.run(5);
  must(client.set_state(client.rider, must(server.state(server.rider))));
  server.run(20);
  client.run(20);
  EXPECT_EQ(client.place(client.rider), server.place(server.rider));
  EXPECT_TRUE(refused(client.set_state(client.platform, must(server.state(server.rider))), ErrorCode::wrong_body_kind,
                      "character"));
}

TYPED_TEST(Corrected, AKinematicBodyGoesToItsTargetAndStopsThere) {
  for (const int steps_before : {0, 1}) {
    std::array<BasicStage<TypeParam>, 2> peers;
    BodyId door;
    for (BasicStage<TypeParam>& peer : peers) door = peer.add({.kind = BodyKind::kinematic});
    must(peers[0].move_to(door, {{1, 2}}));
    peers[0].run(steps_before);
    must(peers[1].set_state(door, must(peers[0].state(door))));
    peers[1].run(10);
    EXPECT_TRUE(is_near(peers[1].place(door), {1, 2}, 0)) << steps_before;
  }
}

// Three turns of a spring swing it back through 6π, where one that had lost count would be at rest.
TYPED_TEST(Corrected, AWoundSpringUnwindsAllItsTurns) {
  std::array peers{BasicStage<TypeParam>({.gravity = {}}), BasicStage<TypeParam>({.gravity = {}})};
  BodyId drum;
  JointId hinge;
  for (BasicStage<TypeParam>& peer : peers) {
    drum = peer.add({});
    hinge = must(peer.add_joint(hinge_joint(must(peer.ends_at({}, drum, {})), {.spring = {4, 0, true}})));
  }
  must(peers[0].set_joint_state(hinge, {.twist = 6 * pi}));
  must(peers[1].set_joint_state(hinge, must(peers[0].joint_state(hinge))));
  peers[1].run(30);
  EXPECT_NEAR(must(peers[1].read_joint(hinge)).angular[0], 6 * pi * std::cos(1), 0.15);
  EXPECT_TRUE(refused(peers[1].set_joint_state(hinge, {.twist = NAN}), ErrorCode::invalid_argument, "finite"));
}

}  // namespace
}  // namespace cairn::test

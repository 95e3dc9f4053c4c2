#include <cmath>
#include <cstring>

#include "cairn/world.hpp"
#include "cli/command.hpp"
#include "io/error.hpp"
#include "io/importing.hpp"
#include "io/playback.hpp"

namespace cairn::cli {
namespace {

constexpr std::size_t format_version_at = 8;
constexpr std::size_t simulation_version_at = 20;
constexpr std::size_t checksum_size = 4;

/// Flips a bit and mends the CRC-32, which gives the file that another machine or release would have written.
std::string altered(std::string file, std::size_t at) {
  file[at] ^= 2;
  std::uint32_t crc = ~0U;
  for (const char byte : std::string_view(file).substr(0, file.size() - checksum_size)) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
  }
  crc = ~crc;
  std::memcpy(&file[file.size() - checksum_size], &crc, checksum_size);
  return file;
}

class Saving : public Command {
 protected:
  /// Node 0 is no body, so nodes and body indices differ.
  Saving() {
    scratch.write("drop.gltf", gltf(R"("nodes": [{},
        {"translation": [0, -0.5, 0], "scale": [9, 1, 9], "collider": {"geometry": {"shape": 0}}},
        {"translation": [0, 0.6, 0], "motion": {}, "collider": {"geometry": {"shape": 0}}},
        {"translation": [0.6, 2, 0], "motion": {}, "collider": {"geometry": {"shape": 1}}}])")
                                   .dump());
  }

  /// A game with three balls in flight, of which the last gets `push` before step 6. Writes NAME.cairn and NAME.rec.
  void play(const std::string& name, float push, int steps = 10) {
    World world;
    BodyId ball;
    for (const double x : {0, 5, 10}) ball = io::value_of(world.add_body({.position = {x, 0, 0}}, {.shape = Sphere{}}));
    io::require(world.start_recording());
    for (int step = 1; step <= steps; ++step) {
      if (step == 6) io::require(world.apply_impulse(ball, {push, 0, 0}));
      io::require(world.step(0.01F));
    }
    const auto write = [&](const char* extension, const Bytes& bytes) {
      scratch.write(name + extension, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    };
    write(".cairn", io::value_of(world.save()));
    write(".rec", io::value_of(world.recording()));
  }

  /// Writes `name`: the game's recording, with another hash for step 7.
  void record_a_divergence(const std::string& name) {
    play("short", 1, 7);
    play("game", 1);
    const std::uint64_t hash = std::stoull(report_of("replay short.rec")["hash"].get<std::string>(), nullptr, 16);
    const std::string file = scratch.read("game.rec");
    const std::size_t at = file.find(std::string_view(reinterpret_cast<const char*>(&hash), sizeof hash));
    ASSERT_NE(at, std::string::npos);
    scratch.write(name, altered(file, at));
  }

  void expect_diff(const std::string& files, int code, std::initializer_list<std::string_view> parts) {
    const Outcome outcome = cairn("diff " + files);
    EXPECT_EQ(outcome.code, code) << files;
    EXPECT_TRUE(mentions(code == 2 ? outcome.errors : outcome.out, parts));
  }
};

TEST_F(Saving, AResumedRunEndsAsAnUnbrokenOne) {
  for (const std::string scene : {"drop.gltf", "demo"}) {
    const json whole = report_of("run --steps 50 --trace whole.csv " + scene);
    report_of("run --steps 20 --out a.cairn " + scene);
    report_of("run a.cairn --steps 10 --threads 2 --out b.cairn");
    const json rest = report_of("run b.cairn --steps 20 --simd scalar --trace rest.csv");
    EXPECT_EQ(rest["steps"], 20);
    for (const char* key : {"hash", "awake", "bodies"}) EXPECT_EQ(rest[key], whole[key]) << scene << ' ' << key;
    const std::string rows = scratch.read("rest.csv");
    EXPECT_TRUE(scratch.read("whole.csv").ends_with(rows.substr(rows.find("\n31,")))) << scene;
  }
}

TEST_F(Saving, ASaveKeepsItsGravityUnlessAnotherIsGiven) {
  report_of("run drop.gltf --steps 0 --gravity 0,4,0 --out up.cairn");
  for (const auto& [option, speed] : {std::pair{"", 2.0}, {" --gravity 0,6,0", 3.0}}) {
    const json report = report_of(std::string("run up.cairn --steps 30") + option);
    EXPECT_NEAR(report["bodies"][1]["linear_velocity"][1].get<double>(), speed, 1e-4);
  }
}

TEST_F(Saving, AResumedRunBakesOneNodeForEachBody) {
  report_of("run drop.gltf --steps 5 --out a.cairn");
  const json ball = report_of("run a.cairn --steps 20 --out baked.glb")["bodies"][1]["position"];
  const io::Document baked = io::read_document(scratch.path("baked.glb"));
  EXPECT_TRUE(io::is_near(io::play(baked, 2, {}, 20), {ball[0], ball[1], ball[2]}));
}

TEST_F(Saving, A2DWorldIsReportedTracedAndBakedInThePlaneOfZeroZ) {
  World2D world;
  const ColliderDef2D box{.shape = Box2D{}};
  io::require(world.add_body({.position = {1, 2}, .linear_velocity = {3, 0}, .angular_velocity = 4}, box));
  const Bytes save = io::value_of(world.save());
  scratch.write("flat.cairn", {reinterpret_cast<const char*>(save.data()), save.size()});

  const json body =
      report_of("run flat.cairn --steps 30 --gravity 0,0,0 --out baked.glb --trace rows.csv")["bodies"][0];
  const std::vector<double> expected{2.5, 2, 0, 0, 0, std::sin(1.0), std::cos(1.0), 3, 0, 0, 0, 0, 4};
  const std::string rows = scratch.read("rows.csv");
  const json row = json::parse('[' + rows.substr(rows.find("\n30,0,") + 6) + ']');
  json reported = json::array();
  for (const char* key : {"position", "rotation", "linear_velocity", "angular_velocity"}) {
    reported.insert(reported.end(), body[key].begin(), body[key].end());
  }
  EXPECT_EQ(row, reported);
  for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_NEAR(row.at(i).get<double>(), expected[i], 1e-3) << i;
  const Position corner = io::play(io::read_document(scratch.path("baked.glb")), 0, {1, 0, 0}, 30);
  EXPECT_LT(length(corner - Position{2.5 + std::cos(2.0), 2 + std::sin(2.0), 0}), 1e-3);

  const Outcome tilted = cairn("run flat.cairn --gravity 0,0,1");
  EXPECT_EQ(tilted.code, 2);
  EXPECT_TRUE(mentions(tilted.errors, {"--gravity", "2D"}));
}

TEST_F(Saving, A2DSceneIsResumedReplayedAndCompared) {
  const json whole = report_of("run large_pyramid_2d --steps 4 --out whole.cairn");
  report_of("run large_pyramid_2d --steps 2 --out half.cairn");
  EXPECT_EQ(report_of("run half.cairn --steps 2 --threads 2 --out rest.cairn")["hash"], whole["hash"]);
  expect_diff("whole.cairn rest.cairn", 0, {"the same"});
  expect_diff("whole.cairn half.cairn", 1, {"steps 4 and 2, body 1: position"});

  const json pile = report_of("run mixed_pile_2d --steps 60 --record pile.rec --out pile.glb");
  EXPECT_EQ(report_of("replay pile.rec --simd scalar")["hash"], pile["hash"]);
  expect_diff("pile.rec pile.rec", 0, {"the same"});
  play("game", 1);
  expect_diff("whole.cairn game.cairn", 2, {"game.cairn", "dimensions"});
  expect_diff("game.rec pile.rec", 2, {"pile.rec", "dimensions"});
}

TEST_F(Saving, AGamesBodiesAreReportedByIndex) {
  play("game", 1);
  EXPECT_EQ(report_of("run game.cairn --steps 0")["bodies"][2]["node"], 2);
}

TEST_F(Saving, SavingAScriptedSceneWarnsThatTheScriptIsLeftOut) {
  const Outcome outcome = cairn("run mixed_pile --steps 1 --out pile.cairn");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(mentions(outcome.errors, {"warning: pile.cairn: ", "script"}));
}

TEST_F(Saving, NoOutputReplacesTheSaveThatIsResumedOrAnotherOutput) {
  play("game", 1);
  const std::string before = scratch.read("game.cairn");
  for (const std::string outputs : {"--out game.cairn", "--record ./game.cairn", "--out b.cairn --record b.cairn",
                                    "--trace b.rec --record b.rec"}) {
    EXPECT_EQ(cairn("run game.cairn " + outputs).code, 2) << outputs;
  }
  EXPECT_EQ(cairn("run drop.gltf --out game.cairn --record missing/b.rec").code, 1);
  EXPECT_EQ(scratch.read("game.cairn"), before);
  EXPECT_EQ(scratch.names(), (std::set<std::string>{"drop.gltf", "game.cairn", "game.rec"}));
}

TEST_F(Saving, ACutDamagedNewerOrForeignFileIsNamedWithItsFault) {
  play("game", 1);
  for (const auto& [source, command, code] : {std::tuple{"game.cairn", "run", 1},
                                              {"game.rec", "replay", 1},
                                              {"game.cairn", "diff game.cairn", 2},
                                              {"game.rec", "diff game.rec", 2}}) {
    const std::string good = scratch.read(source);
    std::string damaged = good;
    damaged[good.size() / 2] ^= 1;
    const bool is_save = std::string_view(source) == "game.cairn";
    for (const auto& [bytes, fault] : {std::pair{good.substr(0, good.size() - 1), "cut short"},
                                       {damaged, "damaged"},
                                       {altered(good, format_version_at + 1), "newer"},
                                       {"", "not a Cairn"},
                                       {scratch.read(is_save ? "game.rec" : "game.cairn"), ", not a "}}) {
      scratch.write("bad.cairn", bytes);
      const Outcome outcome = cairn(std::string(command) + " bad.cairn");
      EXPECT_EQ(outcome.code, code) << command;
      EXPECT_TRUE(mentions(outcome.errors, {"bad.cairn: ", fault})) << command;
    }
  }
}

TEST_F(Saving, ARecordingReplaysWithItsScriptOnAnyHost) {
  report_of("run drop.gltf --steps 15 --out a.cairn");
  for (const std::string scene : {"mixed_pile", "a.cairn"}) {
    const json hash = report_of("run --steps 30 --record run.rec " + scene)["hash"];
    const json expected{{"steps", 30},  {"diverged_at", nullptr}, {"hash", hash},           {"recorded_hash", hash},
                        {"threads", 2}, {"simd", "scalar"},       {"same_simulation", true}};
    EXPECT_EQ(report_of("replay run.rec --threads 2 --simd scalar"), expected);
  }
}

TEST_F(Saving, AReplayNamesTheFirstStepThatDiverges) {
  record_a_divergence("other.rec");
  const Outcome outcome = cairn("replay other.rec --json");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(json::parse(outcome.out)["diverged_at"], 7);
  EXPECT_TRUE(mentions(outcome.errors, {"other.rec: diverges at step 7"}));
}

TEST_F(Saving, FilesFromAnotherVersionOfTheSimulationOpenAndSaySo) {
  play("game", 1);
  scratch.write("old.rec", altered(scratch.read("game.rec"), simulation_version_at));
  scratch.write("old.cairn", altered(scratch.read("game.cairn"), simulation_version_at));
  const Outcome replayed = cairn("replay old.rec --json");
  EXPECT_EQ(json::parse(replayed.out)["same_simulation"], false);
  EXPECT_TRUE(mentions(replayed.errors, {"old.rec: is from another version"}));
  const Outcome resumed = cairn("run old.cairn --steps 1");
  EXPECT_EQ(resumed.code, 0);
  EXPECT_TRUE(mentions(resumed.errors, {"old.cairn: is from another version"}));
}

TEST_F(Saving, DiffNamesTheStepBodyAndField) {
  play("game", 1);
  play("same", 1);
  play("harder", 2);
  play("short", 1, 8);
  expect_diff("game.cairn same.cairn", 0, {"are the same"});
  expect_diff("game.rec same.rec", 0, {"are the same"});
  expect_diff("game.cairn harder.cairn", 1, {"step 10, body 2: position"});
  expect_diff("game.rec harder.rec", 1, {"step 6, body 2: position"});
  expect_diff("game.cairn short.cairn", 1, {"steps 10 and 8, body 0: position"});
  expect_diff("game.rec short.rec", 1, {"step 8: short.rec ends"});
  expect_diff("game.rec gone.rec", 2, {"gone.rec: cannot be read"});
}

TEST_F(Saving, DiffNamesAJoint) {
  for (const std::string length : {"1", "2"}) {
    scratch.write("rope.gltf", gltf(R"("nodes": [{"joint": {"connectedNode": 1, "joint": 0}}, {"motion": {}}],
        "physicsJoints": [{"limits": [{"linearAxes": [0, 1, 2], "max": )" +
                                    length + "}]}]")
                                   .dump());
    report_of("run rope.gltf --steps 0 --out " + length + ".cairn");
  }
  expect_diff("1.cairn 2.cairn", 1, {"step 0, joint 0: "});
}

TEST_F(Saving, AJointThatBreaksIsCounted) {
  World world;
  const BodyId ball = io::value_of(world.add_body({}, {.shape = Sphere{}}));
  JointDef thread = ball_joint(JointEnds{.b = {ball}});
  thread.break_force = 1;
  io::require(world.add_joint(thread));
  const Bytes bytes = io::value_of(world.save());
  scratch.write("hung.cairn", {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  const json events = report_of("run hung.cairn --steps 5")["events"];
  EXPECT_EQ(events["broken"], 1);
  EXPECT_EQ(events["body_removed"], 0);
}

TEST_F(Saving, DiffSaysWhenOnlyTheRecordedHashesPart) {
  record_a_divergence("other.rec");
  expect_diff("other.rec game.rec", 1, {"step 7: ", "the replays here agree, and match game.rec"});
}

}  // namespace
}  // namespace cairn::cli

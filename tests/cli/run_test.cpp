#include <sstream>

#include "cairn/host.hpp"
#include "cli/command.hpp"
#include "io/importing.hpp"
#include "io/playback.hpp"

namespace cairn::cli {
namespace {

/// A floor, a cube 1 m above it, and a ball that falls beside it for ever.
class Running : public Command {
 protected:
  Running() { scratch.write("drop.gltf", file.dump()); }

  json file = gltf(R"("nodes": [
      {"translation": [0, -0.5, 0], "scale": [4, 1, 4], "collider": {"geometry": {"shape": 0}}},
      {"name": "cube \"1\"", "translation": [0, 1.5, 0], "motion": {}, "collider": {"geometry": {"shape": 0}}},
      {"translation": [10, 0, 0], "motion": {"linearVelocity": [1, 0, 0], "angularVelocity": [0, 2, 0]},
       "collider": {"geometry": {"shape": 1}}}])");
};

Position point_of(const json& array) { return {array.at(0), array.at(1), array.at(2)}; }

TEST_F(Running, TheReportHasThePromisedKeysAndWhatHappened) {
  const json report = report_of("run drop.gltf --steps 120");
  EXPECT_EQ(keys_of(report),
            (std::set<std::string>{"steps", "hash", "simd", "threads", "ms_per_step", "awake", "events", "bodies"}));
  EXPECT_EQ(report["steps"], 120);
  EXPECT_EQ(report["threads"], 1);
  EXPECT_EQ(report["awake"], 1);
  EXPECT_EQ(report["hash"].get<std::string>().size(), 16);
  EXPECT_EQ(report["events"],
            json::parse(R"({"begin": 1, "end": 0, "hit": 1, "stay": 0, "sleep": 1, "wake": 0, "overflow": 0,
      "broken": 0, "body_removed": 0})"));

  ASSERT_EQ(report["bodies"].size(), 2);
  const json& cube = report["bodies"][0];
  EXPECT_EQ(keys_of(cube), (std::set<std::string>{"node", "name", "position", "rotation", "linear_velocity",
                                                  "angular_velocity", "asleep"}));
  EXPECT_EQ(cube["node"], 1);
  EXPECT_EQ(cube["name"], "cube \"1\"");
  EXPECT_EQ(cube["asleep"], true);
  EXPECT_TRUE(io::is_near(point_of(cube["position"]), {0, 0.5, 0}, 0.01));

  const json& ball = report["bodies"][1];
  EXPECT_EQ(ball["asleep"], false);
  EXPECT_TRUE(io::is_near(point_of(ball["position"]), {12, -19.62, 0}, 0.05));
  EXPECT_TRUE(io::is_near(point_of(ball["linear_velocity"]), {1, -19.62, 0}, 1e-3));
  EXPECT_TRUE(io::is_near(point_of(ball["angular_velocity"]), {0, 2, 0}, 1e-3));
  EXPECT_NEAR(ball["rotation"][1].get<double>() / ball["rotation"][3].get<double>(), std::tan(2.0), 0.01);
}

TEST_F(Running, StepLengthAndGravityCanBeSet) {
  for (const std::string dt : {"0.01", "1/100"}) {
    const json report = report_of("run drop.gltf --steps 050 --gravity -2,0,4 --dt " + dt);
    EXPECT_TRUE(io::is_near(point_of(report["bodies"][1]["linear_velocity"]), {0, 0, 2}, 1e-4));
  }
}

TEST_F(Running, TheTraceHasEveryBodyAfterEveryStepAndEndsWhereTheReportDoes) {
  const json report = report_of("run drop.gltf --steps 120 --trace trace.csv");
  std::istringstream lines(scratch.read("trace.csv"));
  std::string line;
  std::getline(lines, line);
  EXPECT_EQ(line, "step,node,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz");
  int count = 0;
  for (; std::getline(lines, line); ++count) {
    const json row = json::parse("[" + line + "]");
    json expected{count / 2 + 1, count % 2 + 1};
    ASSERT_EQ((json{row[0], row[1]}), expected);
    if (row[0] != 120) continue;
    for (const char* key : {"position", "rotation", "linear_velocity", "angular_velocity"}) {
      for (const json& number : report["bodies"][count % 2][key]) expected.push_back(number);
    }
    EXPECT_EQ(row, expected);
  }
  EXPECT_EQ(count, 240);
}

TEST_F(Running, TheBakedFileEndsWhereTheReportDoes) {
  for (const std::string scene : {"drop.gltf", "demo"}) {
    const json report = report_of("run --steps 20 --out baked.glb " + scene);
    const io::Document baked = io::read_document(scratch.path("baked.glb"));
    for (const json& body : {report["bodies"].front(), report["bodies"].back()}) {
      EXPECT_TRUE(io::is_near(io::play(baked, body["node"], {}, 20), point_of(body["position"])));
      EXPECT_EQ(body["name"], baked.json->at("nodes").at(body["node"].get<std::size_t>()).value("name", json("")));
    }
  }
}

TEST_F(Running, ABodyThatAScriptReplacesKeepsItsNode) {
  const json before = report_of("run sleepers_churn_10k --steps 0")["bodies"];
  const json after = report_of("run sleepers_churn_10k --steps 3 --trace trace.csv")["bodies"];
  ASSERT_EQ(after.size(), before.size());
  for (std::size_t i = 0; i < after.size(); ++i) {
    ASSERT_TRUE(io::is_near(point_of(after[i]["position"]), point_of(before[i]["position"]), 0.1)) << i;
  }
}

TEST_F(Running, ThreadsAndInstructionSetsChangeNoBit) {
  const json plain = report_of("run mixed_pile --steps 50 --simd scalar");
  const json tuned = report_of("run mixed_pile --steps 50 --threads 3");
  EXPECT_EQ(plain["simd"], "scalar");
  EXPECT_EQ(tuned["threads"], 3);
  EXPECT_GT(plain["events"]["begin"], 50);
  for (const char* key : {"hash", "events", "bodies"}) EXPECT_EQ(plain[key], tuned[key]) << key;
}

TEST_F(Running, ABadJointNamesFileAndNodeAndLeavesOldOutputs) {
  file["nodes"][1]["extensions"]["KHR_physics_rigid_bodies"]["joint"] = json::object();
  scratch.write("jointed.gltf", file.dump());
  scratch.write("old.glb", "old");
  const Outcome outcome = cairn("run jointed.gltf --json --out old.glb");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.out, "");
  EXPECT_TRUE(mentions(outcome.errors, {"jointed.gltf: node 1 ", "connectedNode is missing"}));
  EXPECT_EQ(scratch.read("old.glb"), "old");
}

TEST_F(Running, WhatTheWorldRefusesNamesItsNode) {
  scratch.write("far.gltf", gltf(R"("nodes": [{}, {"translation": [1e30, 0, 0], "motion": {}}])").dump());
  EXPECT_TRUE(mentions(cairn("run far.gltf").errors, {"far.gltf: node 1: "}));
}

TEST_F(Running, WarningsGoToStandardError) {
  file["nodes"][2]["scale"] = {1, 2, 1};
  scratch.write("egg.gltf", file.dump());
  const Outcome outcome = cairn("run egg.gltf --steps 1 --json");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_TRUE(json::accept(outcome.out));
  EXPECT_TRUE(mentions(outcome.errors, {"warning: egg.gltf: node 2: "}));
}

TEST_F(Running, AFailureOrASignalWhileWritingLeavesEveryOldOutput) {
  scratch.write("old.glb", "old");
  scratch.write("old.csv", "old");
  const std::string command = R"("$cairn" run drop.gltf --out old.glb )";
  for (const std::string& script :
       {command + "--trace missing/trace.csv", "trap '' XFSZ; ulimit -f 8; " + command + "--trace old.csv",
        command + "--trace old.csv --steps 4000000 & until ls -A | grep -q tmp || ! kill -0 $!; do :; done; kill $!; "
                  "wait $!"}) {
    EXPECT_NE(shell(script).code, 0) << script;
    EXPECT_EQ(scratch.read("old.glb") + scratch.read("old.csv"), "oldold") << script;
    EXPECT_EQ(scratch.names(), (std::set<std::string>{"drop.gltf", "old.csv", "old.glb"})) << script;
  }
}

TEST_F(Running, AnOutputNeverReplacesAnInputOrTheOtherOutput) {
  file["buffers"] = {{{"uri", "data.bin"}, {"byteLength", 4}}};
  scratch.write("data.bin", "data");
  scratch.write("scene.glb", file.dump());
  std::filesystem::create_symlink("scene.glb", scratch.path("link.glb"));
  for (const std::string outputs : {"--out ./scene.glb", "--out link.glb", "--trace data.bin"}) {
    EXPECT_TRUE(mentions(cairn("run scene.glb " + outputs).errors, {"is an input"}));
  }
  EXPECT_EQ(scratch.read("scene.glb") + scratch.read("data.bin"), file.dump() + "data");
  EXPECT_TRUE(mentions(cairn("run scene.glb --out new.glb --trace ./new.glb").errors, {"same file"}));
}

TEST_F(Running, BadOptionsAreNamed) {
  const std::string foreign = is_supported(Simd::neon) ? "sse2" : "neon";
  const std::vector<std::string> options{"--steps -1",
                                         "--steps 1.5",
                                         "--steps 99999999999",
                                         "--threads 0",
                                         "--threads 65",
                                         "--simd mmx",
                                         "--dt 0",
                                         "--dt 1/0",
                                         "--dt nan",
                                         "--dt 16",
                                         "--dt 0,01",
                                         "--gravity 0,-9",
                                         "--gravity 0,-9,81,0",
                                         "--gravity 0,inf,0",
                                         "--gravity 1e30,0,0",
                                         "--out scene.gltf",
                                         "--trace ''",
                                         "--fast",
                                         "--simd " + foreign};
  for (const std::string& option : options) {
    const Outcome outcome = cairn("run drop.gltf " + option);
    EXPECT_EQ(outcome.code, 2) << option;
    EXPECT_TRUE(mentions(outcome.errors, {option.substr(0, option.find(' '))}));
  }
}

TEST_F(Running, AnUnknownSceneListsTheKnownOnes) {
  EXPECT_TRUE(mentions(cairn("run pyramid").errors, {"pyramid: ", "large_pyramid"}));
  EXPECT_TRUE(mentions(cairn("run gone.glb").errors, {"gone.glb: cannot be read"}));
  EXPECT_TRUE(mentions(cairn("--help").out, {"run", "bench", "mixed_pile"}));
}

}  // namespace
}  // namespace cairn::cli

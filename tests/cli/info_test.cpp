#include "command.hpp"

namespace cairn::cli {
namespace {

class Info : public Command {
 protected:
  std::string warnings_about(const std::string& nodes) {
    scratch.write("scene.gltf", gltf(R"("nodes": [)" + nodes + "]").dump());
    return report_of("info scene.gltf")["warnings"].dump();
  }

  /// Two nodes with a tetrahedron each, of which the second has moved 3 m up after a second. Neither has physics.
  void write_plain_file(const std::string& name, bool is_animated) {
    const std::array<float, 20> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 5, 0, 0, 5, 3, 0};
    const std::array<char, 12> corners{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    scratch.write("данные 1.bin", std::string(reinterpret_cast<const char*>(numbers.data()), sizeof numbers)
                                      .append(corners.begin(), corners.end()));
    json file = json::parse(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "данные%201.bin", "byteLength": 92}],
        "bufferViews": [{"buffer": 0, "byteLength": 92}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 12, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 2, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0, "name": "石", "translation": [5, 0, 0]}]})");
    if (is_animated) {
      file["animations"] = json::parse(R"([{"samplers": [{"input": 2, "output": 3}],
          "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}])");
    }
    scratch.write(name, file.dump());
  }

  const std::string box = R"("collider": {"geometry": {"shape": 0}})";
  const std::string floor = R"({"translation": [0, -0.5, 0], "scale": [999, 1, 999], )" + box + "},";
  const std::string crate = R"({"motion": {}, "translation": [0, 0.5, 0], )" + box + "}";
};

TEST_F(Info, CountsWhatASceneHolds) {
  scratch.write("scene.gltf", gltf(R"("nodes": [)" + floor + crate + ", {}]").dump());
  EXPECT_EQ(report_of("info scene.gltf"), json::parse(R"({"kind": "gltf", "dimensions": 3, "scenes": 0, "nodes": 3,
      "meshes": 0, "animations": 0, "dynamic_bodies": 1, "kinematic_bodies": 0, "fixed_bodies": 1, "colliders": 2,
      "joints": 0, "warnings": []})"));
  EXPECT_TRUE(mentions(cairn("info scene.gltf").out, {"kind: gltf\n", "dynamic bodies: 1\n"}));
}

TEST_F(Info, KnowsSavesAndRecordingsByTheirContents) {
  ASSERT_EQ(cairn("run joint_grid_2d --steps 2 --out a.cairn --record b.rec").code, 0);
  for (const auto& [name, kind] : {std::pair{"a.cairn", "save"}, {"b.rec", "recording"}}) {
    const json report = report_of(std::string("info ") + name);
    EXPECT_EQ(report["kind"], kind);
    EXPECT_EQ(report["dimensions"], 2);
    EXPECT_EQ(report["steps"], 2);
    EXPECT_EQ(report["joints"], 2 * 100 * 99);
  }
  const Outcome cut = shell(R"(head -c 100 a.cairn > cut.cairn && "$cairn" info cut.cairn)");
  EXPECT_EQ(cut.code, 1);
  EXPECT_TRUE(mentions(cut.errors, {"cut.cairn: "}));
}

TEST_F(Info, SaysSoWhenMemoryRunsOut) {
  if (shell(R"(ulimit -v 100000 && "$cairn" --version)").code != 0) GTEST_SKIP() << "sanitizers reserve far more";
  std::string text = "[";
  for (int i = 0; i < 3'000'000; ++i) text += "{},";
  scratch.write("large.gltf", text + "{}]");
  const Outcome outcome = shell(R"(ulimit -v 100000 && "$cairn" info large.gltf)");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_EQ(outcome.errors, "cairn: out of memory\n");
}

TEST_F(Info, WarnsOfLikelyMistakes) {
  const auto scaled = [&](const std::string& scale) {
    return floor + R"({"motion": {}, "translation": [0, 50, 0], "scale": )" + scale + "," + box + "}";
  };
  EXPECT_TRUE(mentions(warnings_about(scaled("[100, 50, 50]")), {"100 m across", "centimetres"}));
  EXPECT_TRUE(mentions(warnings_about(scaled("[0.001, 0.001, 0.001]")), {"0.001 m across"}));
  EXPECT_TRUE(mentions(warnings_about(crate), {"fall for ever"}));
  EXPECT_TRUE(mentions(warnings_about(floor + "{}"), {"no dynamic body"}));
  EXPECT_TRUE(mentions(warnings_about(floor + R"({"motion": {}})"), {"node 1: has a motion but no collider"}));
  EXPECT_TRUE(
      mentions(warnings_about(floor + R"({"motion": {}, )" + box + "}"), {"node 1: starts 0.5 m deep in node 0"}));
  EXPECT_TRUE(mentions(
      warnings_about(floor + crate + R"(, {"motion": {"mass": 5e7}, "translation": [0, 1.5, 0], )" + box + "}"),
      {"node 1: carries node 2"}));
}

TEST_F(Info, DoesNotWarnOfTriggersOrOfWhatIsFixedAbove) {
  EXPECT_EQ(warnings_about(floor + crate + R"(, {"scale": [9, 9, 9], "trigger": {"geometry": {"shape": 0}}})"), "[]");
  EXPECT_EQ(warnings_about(floor + crate + R"(, {"translation": [0, 51, 0], "scale": [100, 100, 100], )" + box + "}"),
            "[]");
}

TEST_F(Info, ABakedFileRunsAsItsSourceDid) {
  write_plain_file("source.gltf", true);
  json file = json::parse(scratch.read("source.gltf"));
  file["nodes"] = json::parse(R"([{"mesh": 0}, {"children": [0]}])");
  file["nodes"][0]["extensions"]["KHR_physics_rigid_bodies"]["motion"]["isKinematic"] = true;
  scratch.write("source.gltf", file.dump());
  for (const char* command : {"run source.gltf --steps 60 --out baked.glb", "run baked.glb --steps 60"}) {
    const json report = json::parse(cairn(std::string(command) + " --json").out);
    EXPECT_NEAR(report["bodies"][0]["position"][1].get<double>(), 3, 1e-4) << command;
  }
}

TEST_F(Info, PhysicsOutsideTheShownSceneDoesNotCount) {
  scratch.write("scene.gltf", gltf(R"("scenes": [{"nodes": [0]}], "nodes": [{}, )" + crate + "]").dump());
  EXPECT_TRUE(mentions(report_of("info scene.gltf")["warnings"].dump(), {"no physics"}));
}

TEST_F(Info, APlainFileIsToldOfTheFlagThatMakesBodies) {
  write_plain_file("my scene.gltf", false);
  EXPECT_TRUE(mentions(report_of("info 'my scene.gltf'")["warnings"].dump(), {"no physics", "--meshes"}));
  const Outcome refused = cairn("run 'my scene.gltf'");
  EXPECT_EQ(refused.code, 1);
  EXPECT_TRUE(mentions(refused.errors, {"my scene.gltf: has no physics", "--meshes dynamic"}));
  EXPECT_EQ(report_of("info 'my scene.gltf' --meshes fixed")["fixed_bodies"], 2);
  EXPECT_EQ(cairn("run demo --meshes fixed").code, 2);

  const json fallen = report_of("run 'my scene.gltf' --meshes dynamic --steps 60 --out baked.glb")["bodies"];
  ASSERT_EQ(fallen.size(), 2U);
  EXPECT_EQ(fallen[1]["name"], "石");
  EXPECT_NEAR(fallen[1]["linear_velocity"][1].get<double>(), -9.81, 1e-3);
  EXPECT_EQ(report_of("info baked.glb")["colliders"], 2);
}

TEST_F(Info, PhysicsOfAnotherExtensionIsNamed) {
  scratch.write("old.gltf", gltf(R"("nodes": [{}], "extensionsUsed": ["MSFT_physics"])").dump());
  EXPECT_TRUE(mentions(cairn("info old.gltf").out, {"MSFT_physics", "earlier draft"}));
  EXPECT_TRUE(mentions(cairn("run old.gltf").errors, {"MSFT_physics", "has no physics"}));
}

TEST_F(Info, ASavedFileIsKnownByItsContentsOrElseItsName) {
  report_of("run demo --steps 3 --out demo.cairn --record demo.rec");
  scratch.write("slot.sav", scratch.read("demo.cairn"));
  EXPECT_EQ(report_of("run slot.sav --steps 2")["hash"], report_of("run demo.cairn --steps 2")["hash"]);
  EXPECT_TRUE(mentions(cairn("run demo.rec").errors, {"is a recording, not a save"}));
  scratch.write("empty.cairn", "");
  EXPECT_EQ(cairn("info empty.cairn").errors, cairn("run empty.cairn").errors);
}

TEST_F(Info, ARunPlaysAnimationsAtItsOwnStepLength) {
  write_plain_file("lift.gltf", true);
  const json bodies = report_of("run lift.gltf --meshes fixed --dt 1/100 --steps 50")["bodies"];
  ASSERT_EQ(bodies.size(), 1U);
  EXPECT_NEAR(bodies[0]["position"][1].get<double>(), 1.5, 1e-5);
  EXPECT_EQ(report_of("info lift.gltf --meshes dynamic")["kinematic_bodies"], 1);
}

}  // namespace
}  // namespace cairn::cli

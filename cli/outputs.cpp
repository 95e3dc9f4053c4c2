#include "cli/outputs.hpp"

#include <algorithm>
#include <cctype>

#include "cli/numbers.hpp"
#include "cli/terminal.hpp"
#include "io/gltf/bake.hpp"
#include "io/gltf/drawing.hpp"

namespace cairn::cli {
namespace {

class Trace : public Output {
 public:
  explicit Trace(const std::string& path) : Output(path) {
    file().write("step,node,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n");
  }

  void after_step(const LoadedScene& scene) override {
    for (std::size_t i = 0; i < scene.cast.bodies.size(); ++i) {
      const Pose pose = io::value_of(scene.world.pose(scene.cast.bodies[i]));
      const Velocity velocity = io::value_of(scene.world.velocity(scene.cast.bodies[i]));
      const auto add = [&](const auto&... columns) { ((row_ += ',', append_components(row_, columns)), ...); };
      row_.clear();
      append_numbers(row_, scene.world.step_count(), scene.cast.nodes[i]);
      add(pose.position, pose.rotation, velocity.linear, velocity.angular);
      file().write(row_ += '\n');
    }
  }

 private:
  std::string row_;
};

class Animation : public Output {
 public:
  Animation(const std::string& path, const LoadedScene& scene, std::uint32_t steps, float seconds)
      : Output(path),
        baker_(asset_for(scene), scene.cast.nodes, std::uint64_t{steps} + 1, seconds),
        poses_(scene.cast.bodies.size()) {
    record(scene);
  }

  void after_step(const LoadedScene& scene) override { record(scene); }
  void finish() override { baker_.write(file()); }

 private:
  static io::Asset asset_for(const LoadedScene& scene) {
    if (!scene.document) return io::draw(scene.world, bodies_of(scene.world));
    io::Warnings warnings;
    io::Asset asset = io::within(scene.name, [&] { return io::Asset(*scene.document, warnings); });
    scene.warn_of(warnings);
    return asset;
  }

  void record(const LoadedScene& scene) {
    io::require(scene.world.poses(scene.cast.bodies, poses_));
    baker_.record(poses_);
  }

  io::Baker baker_;
  std::vector<Pose> poses_;
};

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

void check_paths(const RunOptions& options, const LoadedScene& scene) {
  if (options.out && extension_of(*options.out) != ".glb") {
    throw UsageError("--out: " + *options.out + " must end in .glb");
  }
  if (options.out && options.trace && io::is_same_file(*options.out, *options.trace)) {
    throw UsageError("--out and --trace are the same file");
  }
  if (!scene.document) return;
  for (const auto& output : {options.out, options.trace}) {
    if (!output) continue;
    for (const std::filesystem::path& input : io::within(scene.name, [&] { return scene.document->files(); })) {
      std::error_code missing;
      if (std::filesystem::equivalent(*output, input, missing)) {
        throw UsageError(*output + ": is an input, and will not be overwritten");
      }
    }
  }
}

}  // namespace

std::vector<std::unique_ptr<Output>> open_outputs(const RunOptions& options, const LoadedScene& scene,
                                                  std::uint32_t steps, float seconds) {
  check_paths(options, scene);
  std::vector<std::unique_ptr<Output>> outputs;
  if (options.out) outputs.push_back(std::make_unique<Animation>(*options.out, scene, steps, seconds));
  if (options.trace) outputs.push_back(std::make_unique<Trace>(*options.trace));
  return outputs;
}

}  // namespace cairn::cli

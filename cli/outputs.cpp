#include "cli/outputs.hpp"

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
        baker_(asset_for(scene), scene.document ? scene.cast.nodes : scene.cast.places, std::uint64_t{steps} + 1,
               seconds),
        poses_(scene.cast.bodies.size()) {
    record(scene);
  }

  void after_step(const LoadedScene& scene) override { record(scene); }
  void finish(const LoadedScene& /*scene*/) override { baker_.write(file()); }

 private:
  static constexpr std::uint32_t plain_color = 0xB8B2A7;

  static io::Asset asset_for(const LoadedScene& scene) {
    // The user data in a save may mean anything.
    const auto color = scene.is_resumed ? std::optional(plain_color) : std::nullopt;
    if (!scene.document) return io::draw(scene.world, bodies_of(scene.world), color);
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

/// Bytes that the world gives after the last step.
class Archive : public Output {
 public:
  using Source = Result<Bytes> (World::*)() const;

  Archive(const std::string& path, Source source) : Output(path), path_(path), source_(source) {}

  void finish(const LoadedScene& scene) override {
    const Bytes bytes = io::within(path_, [&] { return io::value_of((scene.world.*source_)()); });
    if (bytes.size() > io::max_file_bytes) throw io::Error(path_ + ": would be larger than the limit of 2 GiB");
    file().write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

 private:
  std::string path_;
  Source source_;
};

std::vector<std::filesystem::path> inputs_of(const LoadedScene& scene) {
  if (scene.document) return io::within(scene.name, [&] { return scene.document->files(); });
  if (scene.is_resumed) return {scene.name};
  return {};
}

void check_paths(const RunOptions& options, const LoadedScene& scene) {
  if (options.out && io::extension_of(*options.out) != ".glb" && !names_a_save(*options.out)) {
    throw UsageError("--out: " + *options.out + " must end in .glb or .cairn");
  }
  std::vector<std::pair<std::string, std::string>> earlier;
  for (const auto& [flag, output] :
       {std::pair{"--out", options.out}, {"--trace", options.trace}, {"--record", options.record}}) {
    if (!output) continue;
    for (const auto& [other_flag, other] : earlier) {
      if (io::is_same_file(other, *output)) throw UsageError(other_flag + " and " + flag + " are the same file");
    }
    earlier.emplace_back(flag, *output);
    for (const std::filesystem::path& input : inputs_of(scene)) {
      std::error_code missing;
      if (std::filesystem::equivalent(*output, input, missing)) {
        throw UsageError(*output + ": is an input, and will not be overwritten");
      }
    }
  }
}

}  // namespace

std::vector<std::unique_ptr<Output>> open_outputs(const RunOptions& options, LoadedScene& scene, std::uint32_t steps,
                                                  float seconds) {
  check_paths(options, scene);
  std::vector<std::unique_ptr<Output>> outputs;
  if (options.out && names_a_save(*options.out)) {
    outputs.push_back(std::make_unique<Archive>(*options.out, &World::save));
    if (scene.script.before_step) {
      warn(*options.out + ": will not hold the script of " + scene.name + ", so a resumed run goes on without it");
    }
  } else if (options.out) {
    outputs.push_back(std::make_unique<Animation>(*options.out, scene, steps, seconds));
  }
  if (options.record) {
    outputs.push_back(std::make_unique<Archive>(*options.record, &World::recording));
    io::require(scene.world.start_recording());
  }
  if (options.trace) outputs.push_back(std::make_unique<Trace>(*options.trace));
  return outputs;
}

}  // namespace cairn::cli

// The same 1,000 awake cubes beside more and more sleeping ones, to show that cost follows what is awake.
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr double sleeper_spacing = 1.5;  // m

/// A square of places for sleeping cubes.
struct Grid {
  double left = 0;  ///< m, the least x.
  std::uint32_t side = 0;

  [[nodiscard]] std::uint32_t size() const { return side * side; }

  BodyId add_cube(Stage& stage, std::uint32_t place) const {
    const std::uint32_t row = place / side;
    const Position position{left + sleeper_spacing * (place % side), 0.5, sleeper_spacing * (row - 0.5 * side)};
    return stage.add({.position = position, .asleep = true}, {.shape = Box{}, .user_data = iron_color});
  }

  std::vector<BodyId> fill(Stage& stage) const {
    std::vector<BodyId> cubes(size());
    for (std::uint32_t place = 0; place < size(); ++place) cubes[place] = add_cube(stage, place);
    return cubes;
  }
};

/// Each step nudges 20 cubes, and replaces 10. It visits every place before any again, so that a grid of any size has
/// as many cubes awake. It remembers nothing, so it plays on from any restore or load.
class Churn {
 public:
  Churn(Grid grid, std::vector<BodyId> first_cubes) : grid_(grid), first_cubes_(std::move(first_cubes)) {}

  Status operator()(World& world) const {
    Stage stage(world);
    for (std::uint32_t turn = 0; turn < turns; ++turn) {
      const std::uint64_t visit = world.step_count() * turns + turn;
      const auto place = static_cast<std::uint32_t>(visit * stride % grid_.size());
      // A new cube takes the index of the one that it replaces, in the next generation.
      BodyId cube = first_cubes_[place];
      cube.generation += replacements_before(visit);
      if (!world.contains(cube)) continue;  // A player has removed something.
      if (replaces(visit)) {
        stage.check(world.remove_body(cube));
        grid_.add_cube(stage, place);
      } else {
        stage.check(world.set_linear_velocity(cube, {0, 0.5F, 0}));
      }
    }
    return stage.status();
  }

 private:
  static constexpr std::uint32_t turns = 30;
  static constexpr std::uint32_t nudged = 20;
  static constexpr std::uint64_t stride = 435761;  // It shares no factor with a power of ten.

  static bool replaces(std::uint64_t visit) { return visit % turns >= nudged; }

  /// In the place of this visit. The grid's size is a power of ten, so of any three rounds just one replaces its cube.
  [[nodiscard]] std::uint32_t replacements_before(std::uint64_t visit) const {
    const std::uint64_t rounds = visit / grid_.size();
    auto count = static_cast<std::uint32_t>(rounds / 3);
    for (std::uint64_t back = 1; back <= rounds % 3; ++back) count += replaces(visit - back * grid_.size()) ? 1 : 0;
    return count;
  }

  Grid grid_;
  std::vector<BodyId> first_cubes_;
};

/// Returns the top cubes.
std::vector<Landmark> add_columns(Stage& stage) {
  constexpr int side = 10;
  constexpr int height = 10;
  std::vector<Landmark> tops;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      Landmark top;
      for (int level = 0; level < height; ++level) {
        top.home = {-3.0 * column, 0.5 + level, 3.0 * row};
        top.body = stage.add({.position = top.home, .can_sleep = false},
                             {.shape = Box{}, .user_data = gradient(static_cast<float>(level) / (height - 1))});
      }
      tops.push_back(top);
    }
  }
  return tops;
}

template <std::uint32_t Side, bool Churns>
Result<Script> build_sleepers(World& world) {
  constexpr Grid grid{.left = 10, .side = Side};
  Stage stage(world);
  stage.add_ground({3100, 1, 1600});
  Script script{.quality = [tops = add_columns(stage)](const World& now) { return largest_drift(now, tops); }};
  std::vector<BodyId> cubes = grid.fill(stage);
  if (Churns) script.before_step = Churn(grid, std::move(cubes));
  return stage.finish(std::move(script));
}

Result<std::vector<BodyId>> add_patch(World& world) {
  Stage stage(world);
  std::vector<BodyId> props = Grid{.left = -200, .side = 100}.fill(stage);
  if (!stage.status().ok()) return stage.status();
  return props;
}

template <std::uint32_t Side, bool Churns = false>
Scene sleepers(std::string_view name, std::string_view description) {
  return {.name = name,
          .description = description,
          .steps = 260,
          .warm_up_steps = 60,
          .benchmark = Side <= 1000,
          .quality_name = "top_drift_m",
          .build = build_sleepers<Side, Churns>,
          .stream_in = add_patch};
}

}  // namespace

Scene sleepers_0() { return sleepers<0>("sleepers_0", "100 columns of 10 cubes that never sleep"); }

Scene sleepers_1m() { return sleepers<1000>("sleepers_1m", "Those columns beside a million sleeping cubes"); }

Scene sleepers_4m() { return sleepers<2000>("sleepers_4m", "Those columns beside four million sleeping cubes"); }

Scene sleepers_churn() {
  return sleepers<1000, true>("sleepers_churn", "A million sleepers; each step nudges 20 and replaces 10");
}

Scene sleepers_churn_10k() { return sleepers<100, true>("sleepers_churn_10k", "That churn among 10,000 sleepers"); }

}  // namespace cairn::scenes

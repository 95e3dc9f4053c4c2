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
/// as many cubes awake.
class Churn {
 public:
  Churn(Grid grid, std::vector<BodyId> cubes) : grid_(grid), cubes_(std::move(cubes)) {}

  Status operator()(World& world) {
    const std::uint64_t step = world.step_count();
    go_back_to(step);
    Stage stage(world);
    for (std::uint32_t turn = 0; turn < nudged + replaced; ++turn) {
      const auto place = static_cast<std::uint32_t>((step * (nudged + replaced) + turn) * stride % grid_.size());
      BodyId& cube = cubes_[place];
      if (turn < nudged) {
        stage.check(world.set_linear_velocity(cube, {0, 0.5F, 0}));
      } else {
        history_.push_back({step, place, cube});
        stage.check(world.remove_body(cube));
        cube = grid_.add_cube(stage, place);
      }
    }
    return stage.status();
  }

 private:
  static constexpr std::uint32_t nudged = 20;
  static constexpr std::uint32_t replaced = 10;
  static constexpr std::uint64_t stride = 435761;  // It shares no factor with a power of ten.

  struct Replacement {
    std::uint64_t step;
    std::uint32_t place;
    BodyId old;
  };

  /// Takes back the handles that a restore has brought back.
  void go_back_to(std::uint64_t step) {
    for (; !history_.empty() && history_.back().step >= step; history_.pop_back()) {
      cubes_[history_.back().place] = history_.back().old;
    }
  }

  Grid grid_;
  std::vector<BodyId> cubes_;
  std::vector<Replacement> history_;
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

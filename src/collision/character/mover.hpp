// Moves a character through one step. It goes in increments of at most half its radius, each to where it is asked and
// then out of what it has entered, so that it slides at the exact speed and nothing depends on a skin.
#pragma once

#include "collision/character/surroundings.hpp"

namespace cairn {

/// Where a character meets a collider. The vectors are in its axes, and the point is from its feet.
template <class Space>
struct GroundContact {
  const Neighbor<Space>* owner = nullptr;
  Index piece = none;
  typename Space::Vector point{};
  typename Space::Vector normal{};
  bool touches = true;  ///< If not, it rests on a steep edge just above.
};

/// What it came up against. The normal is in its axes.
template <class Space>
struct MoverHit {
  const Neighbor<Space>* owner = nullptr;
  Index piece = none;
  typename Space::Position point{};
  typename Space::Vector normal{};
  float speed = 0;
};

/// In the character's axes. It travels by its walk and its flight.
template <class Space>
struct MoveInput {
  typename Space::Vector walk{};
  typename Space::Vector flight{};
  float gravity = 0;
  std::optional<float> level{};    ///< On the ground, the height of its ground contact over its feet.
  typename Space::Vector shove{};  ///< What it keeps of its walk, unless walls take that.
  typename Space::Vector ground_velocity{};
  typename Space::Vector last_velocity{};
};

template <class Space>
class Mover {
 public:
  using Vector = typename Space::Vector;

  static constexpr Index max_increments = 256;
  static constexpr Index max_recoveries = 8;

  Mover(const BasicCharacterDef<Space>& def, const BasicPose<Space>& start, std::span<const Neighbor<Space>> neighbors,
        Array<Obstacle<Space>>& room)
      : pose(start), def_(&def), around_(def, neighbors, room) {}

  /// In its axes, a box about its feet that holds all that it may meet, unless it has to recover from an overlap.
  [[nodiscard]] static Bounds<Vector> reach(const BasicCharacterDef<Space>& def, const MoveInput<Space>& input,
                                            float seconds);
  /// How much further a recovery can take it.
  [[nodiscard]] static float recovery_reach(const BasicCharacterDef<Space>& def);

  void move(const MoveInput<Space>& wanted, float seconds);
  /// Only looks for the ground.
  void stand();
  [[nodiscard]] bool has_room_for(const BasicCharacterDef<Space>& larger);

  [[nodiscard]] bool is_complete() const { return around_.complete; }

  BasicPose<Space> pose;
  Vector flight{};
  Vector shove{};
  std::optional<GroundContact<Space>> ground;
  MoverHit<Space> landing;
  MoverHit<Space> wall;  ///< Or ceiling: the one that it hit hardest.
  Vector stopped{};      ///< What walls took of its flight and its shove.
  bool recovered = false;

 private:
  struct Landing {
    Vector feet;
    ObstacleHit<Space> hit;
    bool touches = true;
  };

  void gather(float distance);
  [[nodiscard]] std::optional<Vector> way_out(Push push);
  void recover(float distance, Index rounds);
  void walk_increment(const Vector& travel);
  void fly(const Vector& walk, float gravity, float seconds);
  [[nodiscard]] std::optional<Landing> step_up(const Vector& travel);
  [[nodiscard]] std::optional<Landing> land(const Vector& feet, float snap, const Vector& travel) const;
  [[nodiscard]] std::optional<Landing> stand_on(const Vector& feet, ObstacleHit<Space> hit, const Vector& travel) const;
  [[nodiscard]] std::optional<ObstacleHit<Space>> floor_under(const Vector& feet) const;
  [[nodiscard]] bool is_wedged(const Vector& feet) const;
  [[nodiscard]] bool is_within_step(const Vector& point) const;
  [[nodiscard]] bool has_tread(const ObstacleHit<Space>& edge) const;
  [[nodiscard]] Vector slide(const Vector& travel);
  void note_hits(Push push);
  void meet_walls(Push push);
  void touch_down(const Landing& found, float speed);
  void arrive(const Vector& feet, const std::optional<Landing>& found);

  const BasicCharacterDef<Space>* def_;
  Surroundings<Space> around_;
  Walls<Space> walls_;
  std::optional<float> level_;
  Vector ground_velocity_{};
  Vector velocity_{};  ///< With which it meets walls.
  float seconds_ = 0;
  float lifted_ = 0;  ///< By rising ground, which has done that much of a jump.
};

}  // namespace cairn

#include "collision/character/mover.hpp"

#include <algorithm>

namespace cairn {
namespace {

template <class Vector>
Vector flat(Vector v) {
  v.y = 0;
  return v;
}

template <class Space>
float max_increment_of(const BasicCharacterDef<Space>& def) {
  return 0.5F * min(def.radius, 0.5F * def.height);
}

template <class Space>
float distance_of(const MoveInput<Space>& input, float seconds) {
  return seconds * (length(input.walk) + (input.level ? 0 : length(input.flight) + seconds * input.gravity));
}

template <class Space>
Index increments_for(const BasicCharacterDef<Space>& def, float distance) {
  return 1 + static_cast<Index>(min<float>(distance / max_increment_of(def), Mover<Space>::max_increments - 1));
}

/// A walk that is too fast for the most increments is slowed first, so that it does not slow a fall.
template <class Space>
MoveInput<Space> within_increments(const BasicCharacterDef<Space>& def, MoveInput<Space> input, float seconds) {
  const float most = (Mover<Space>::max_increments - 1) * max_increment_of(def);
  const float walked = seconds * length(input.walk);
  const float room =
      max(most - (distance_of<Space>({{}, input.flight, input.gravity, input.level}, seconds)), 0.5F * most);
  if (walked > room) input.walk = (room / walked) * input.walk;
  return input;
}

/// How far beyond the volume it looks, over some increments.
template <class Space>
Bounds<typename Space::Vector> span_of(const BasicCharacterDef<Space>& def, float distance, Index increments) {
  auto box = inflate(Bounds<typename Space::Vector>{}, distance);
  box.low.y -= static_cast<float>(increments) * def.snap_distance + def.step_height;
  box.high.y += static_cast<float>(increments) * def.step_height;
  return box;
}

}  // namespace

template <class Space>
auto Mover<Space>::reach(const BasicCharacterDef<Space>& def, const MoveInput<Space>& input, float seconds)
    -> Bounds<Vector> {
  const float distance = min(distance_of(input, seconds), max_increments * max_increment_of(def));
  Bounds<Vector> box = span_of(def, distance + 1.5F * def.radius, increments_for(def, distance));
  box.high.y += def.height;
  return box;
}

template <class Space>
float Mover<Space>::recovery_reach(const BasicCharacterDef<Space>& def) {
  return max_recoveries * max_increment_of(def);
}

template <class Space>
void Mover<Space>::move(const MoveInput<Space>& wanted, float seconds) {
  const MoveInput<Space> input = within_increments(*def_, wanted, seconds);
  flight = input.flight;
  shove = input.shove;
  ground_velocity_ = input.ground_velocity;
  velocity_ = input.last_velocity;
  level_ = input.walk.y > 0 ? std::nullopt : input.level;
  seconds_ = seconds;
  const float distance = distance_of(input, seconds);
  const Index increments = increments_for(*def_, distance);
  const float each = min(distance / static_cast<float>(increments), max_increment_of(*def_));
  // Past the most increments it is slowed, rather than let through walls.
  const float h = each < max_increment_of(*def_) ? seconds / static_cast<float>(increments) : seconds * each / distance;
  const float gravity = input.level ? 0 : input.gravity;
  Vector carried{};  // By ground that it has landed on in this step.
  for (Index i = 0; i < increments; ++i) {
    gather(each);
    if (around_.overlapped) recover(each, i == 0 ? max_recoveries : 0);
    if (level_) {
      walk_increment(h * flat(input.walk + carried));
    } else {
      fly(input.walk, gravity, h);
      if (ground && !input.level) carried = ground->owner->velocity;
    }
  }
}

template <class Space>
void Mover<Space>::stand() {
  level_ = 0;
  gather(0);
  const std::optional<Landing> found = land({}, around_.slop, {});
  arrive({}, found);
}

template <class Space>
bool Mover<Space>::has_room_for(const BasicCharacterDef<Space>& larger) {
  const CharacterVolume<Space> volume(larger.shape, larger.radius, larger.height);
  around_.gather(pose, volume.bounds({}), 0);
  return std::ranges::none_of(around_.obstacles(), [&](const Obstacle<Space>& obstacle) {
    const Gap<Space> gap = gap_between(obstacle, volume, {});
    const float allowed = min(gap_between(obstacle, around_.whole, {}).separation, 0.0F) - 0.2F * around_.slop;
    return gap.separation < allowed && !(around_.is_walkable(gap.normal) && gap.point.y < larger.radius);
  });
}

template <class Space>
void Mover<Space>::gather(float distance) {
  around_.gather(pose, span_of(*def_, distance, 1), seconds_);
}

/// At most an increment towards a clear place. That may lie beyond a wall or a floor, and is then no way out.
template <class Space>
auto Mover<Space>::way_out(Push push) -> std::optional<Vector> {
  const float most = max_increment_of(*def_);
  const std::optional<Vector> clear = around_.push_out(around_.whole, {}, push, largest_float, walls_);
  if (!clear || length(*clear) <= most) return clear;
  const Vector shift = (most / length(*clear)) * *clear;
  const auto is_entered = [&](const Obstacle<Space>& obstacle) {
    const float before = gap_between(obstacle, around_.whole, {}).separation;
    return before > -most && gap_between(obstacle, around_.whole, shift).separation < min(before, -around_.slop);
  };
  return std::ranges::any_of(around_.obstacles(), is_entered) ? std::nullopt : std::optional(shift);
}

/// What it cannot get out of, it may walk out of.
template <class Space>
void Mover<Space>::recover(float distance, Index rounds) {
  const float most = max_increment_of(*def_);
  for (Index round = 0; round < rounds; ++round) {
    gather(most);
    std::optional<Vector> shift = way_out(Push::free);
    if (!shift) shift = way_out(Push::level);
    if (!shift) break;
    note_hits(Push::level);
    recovered = recovered || length(*shift) > around_.slop;
    lifted_ += shift->y;
    pose.position = to_world(pose, *shift);
    if (length(*shift) < 0.99F * most) break;
  }
  if (rounds > 0) gather(distance);
  if (!around_.overlapped) return;
  for (Obstacle<Space>& obstacle : around_.obstacles()) {
    const Gap<Space> gap = gap_between(obstacle, around_.whole, {});
    if (!around_.is_walkable(gap.normal)) obstacle.allowed_overlap += max(-gap.separation, 0.0F);
  }
}

template <class Space>
auto Mover<Space>::slide(const Vector& travel) -> Vector {
  walls_.count = 0;
  if (travel == Vector{}) return {};
  const std::optional<Vector> feet =
      around_.push_out(around_.whole, travel, Push::level, length(travel) + around_.slop, walls_);
  return feet && dot(*feet, travel) > 0 ? *feet : Vector{};
}

template <class Space>
void Mover<Space>::walk_increment(const Vector& travel) {
  const Vector feet = slide(travel);
  if (walls_.count > 0 && def_->step_height > 0) {
    const std::optional<Landing> step = step_up(travel);
    // A step must take it further where it was stopped, and not only along a wall.
    const auto gains = [&](const Vector& way) {
      return dot(step->feet - feet, way) > 1e-3F * length(way) * length(travel);
    };
    if (step && gains(travel) && gains(travel - flat(feet))) {
      arrive(step->feet, step);
      return;
    }
  }
  meet_walls(Push::level);
  const std::optional<Landing> found = land(feet, def_->snap_distance + max(feet.y, 0.0F), travel);
  arrive(found ? found->feet : feet, found);
}

/// It draws up its legs, moves, and lets them down. Its head stays where it was, so a low doorway does not stop it.
template <class Space>
auto Mover<Space>::step_up(const Vector& travel) -> std::optional<Landing> {
  constexpr int tries = 4;
  const float lift = def_->step_height + max(level_.value_or(0), 0.0F) + 0.2F * around_.slop;
  const CharacterVolume<Space> tucked(def_->shape, def_->radius,
                                      max(def_->height - lift, min(2 * def_->radius, def_->height)));
  const float limit = length(travel) + around_.slop;
  Walls<Space> walls;
  std::optional<Landing> found;
  for (int i = 0; i < tries && !found; ++i) {
    const auto raised = around_.push_out(tucked, travel + Vector{0, lift}, Push::level, limit, walls, lift);
    const auto first = raised ? around_.first_below(tucked, *raised, raised->y + def_->snap_distance) : std::nullopt;
    if (!raised || !first) break;
    if (is_within_step(first->point)) found = stand_on(*raised - Vector{0, first->drop}, *first, travel);
    first->obstacle->tall = true;
  }
  for (Obstacle<Space>& obstacle : around_.obstacles()) obstacle.tall = false;
  const auto upright = found ? around_.push_out(around_.whole, found->feet, Push::level, limit, walls) : std::nullopt;
  if (!found || !upright || length(flat(*upright)) > limit) return std::nullopt;
  found->feet = *upright;
  return found;
}

template <class Space>
void Mover<Space>::fly(const Vector& walk, float gravity, float seconds) {
  Vector travel = seconds * (walk + flight - Vector{0, 0.5F * seconds * gravity});
  const float done = clamp(lifted_, 0.0F, max(travel.y, 0.0F));
  lifted_ -= done;
  travel.y -= done;
  flight.y -= seconds * gravity;
  velocity_.y = flight.y + walk.y;
  Vector feet = slide(flat(travel));
  meet_walls(Push::level);

  const std::optional<Landing> found = land(feet, max(-travel.y, 0.0F), {});
  const float closing = found ? found->hit.obstacle->owner->velocity.y - (flight.y + walk.y) : 0;
  if (found && closing >= 0) {
    // It has not fallen the whole way.
    const float spared = max(found->feet.y - feet.y - travel.y, 0.0F);
    touch_down(*found, sqrt(max(square(closing) - 2 * gravity * spared, 0.0F)));
    arrive(found->feet, found);
    return;
  }
  // Ground that lifted it has done that much of its rise.
  const Vector target{flat(feet) + Vector{0, travel.y > 0 ? max(feet.y, travel.y) : feet.y + travel.y}};
  feet = around_.push_out(around_.whole, target, Push::free, abs(travel.y) + around_.slop, walls_).value_or(feet);
  meet_walls(Push::free);
  arrive(feet, std::nullopt);
}

template <class Space>
auto Mover<Space>::land(const Vector& feet, float snap, const Vector& travel) const -> std::optional<Landing> {
  const std::optional<ObstacleHit<Space>> first =
      around_.first_below(around_.whole, feet, snap + 2 * around_.tolerance);
  if (!first) return std::nullopt;
  const float drop = around_.is_walkable(first->normal) ? first->drop : max(first->drop, 0.0F);
  Vector rest = abs(drop) > 0.1F * around_.tolerance ? feet - Vector{0, drop} : feet;
  if (const std::optional<Landing> found = stand_on(rest, *first, travel)) return found;

  // Over a floor, it rests on a steep edge, as on a stair, and slips down a steep face.
  const std::optional<ObstacleHit<Space>> floor = floor_under(rest);
  if (!floor) return std::nullopt;
  const bool touches = floor->drop < around_.slop;
  if (touches || around_.walkable_top(first->point)) return Landing{rest, *floor, touches};
  if (!level_) return std::nullopt;
  const float sink = min(floor->drop, max(length(flat(feet)), around_.slop));
  Walls<Space> walls;
  rest = around_.push_out(around_.whole, rest - Vector{0, sink}, Push::level, max_increment_of(*def_), walls)
             .value_or(rest);
  return Landing{rest, *floor, false};
}

/// It stands on a walkable surface, on the edge of one that it is climbing, or between steep ones.
template <class Space>
auto Mover<Space>::stand_on(const Vector& feet, ObstacleHit<Space> hit, const Vector& travel) const
    -> std::optional<Landing> {
  if (around_.is_walkable(hit.normal)) return Landing{feet, hit};
  if (dot(travel, hit.normal) < 0 && is_within_step(hit.point) && has_tread(hit)) {
    if (const std::optional<Vector> top = around_.walkable_top(hit.point)) {
      hit.normal = *top;
      return Landing{feet, hit};
    }
  }
  return is_wedged(feet) ? std::optional(Landing{feet, hit}) : std::nullopt;
}

/// Steep pieces are passed through on the way, so the edge of one that lies lower must not pass for a floor.
template <class Space>
auto Mover<Space>::floor_under(const Vector& feet) const -> std::optional<ObstacleHit<Space>> {
  std::optional<ObstacleHit<Space>> floor;
  for (Obstacle<Space>& obstacle : around_.obstacles()) {
    const float limit = floor ? floor->drop : max(def_->step_height, around_.slop);
    const std::optional<ObstacleHit<Space>> hit = around_.drop_onto(obstacle, around_.whole, feet, limit);
    if (hit && around_.is_walkable(hit->normal) && around_.walkable_top(hit->point)) floor = hit;
  }
  return floor;
}

/// Pressed down, a volume on a slope sinks by the square of its sine.
template <class Space>
bool Mover<Space>::is_wedged(const Vector& feet) const {
  const float press = 4 * around_.slop;
  Walls<Space> walls;
  const std::optional<Vector> sunk =
      around_.push_out(around_.whole, feet - Vector{0, press}, Push::free, 2 * press, walls);
  return sunk && walls.count > 1 && !walls.lifted &&
         feet.y - sunk->y < 0.9F * press * (1 - square(around_.least_rise)) + around_.tolerance;
}

template <class Space>
bool Mover<Space>::is_within_step(const Vector& point) const {
  return level_ && point.y - *level_ <= def_->step_height + 0.2F * around_.slop;
}

/// Whether a grid rises by no more than a step, or a walkable slope, within a radius past an edge. Otherwise a cliff of
/// small cells would pass for stairs.
template <class Space>
bool Mover<Space>::has_tread(const ObstacleHit<Space>& edge) const {
  const Neighbor<Space>& owner = *edge.obstacle->owner;
  if (!is_grid(*owner.shape)) return true;
  const Vector across = (-reciprocal_or_zero(length(flat(edge.normal)))) * flat(edge.normal);
  const float slope = sqrt(max(1 - square(around_.least_rise), 0.0F)) / max(around_.least_rise, 0.01F);
  const Vector above = edge.point + Vector{0, max(def_->step_height, slope * def_->radius) + around_.slop};
  const auto is_solid = [&](float distance) {
    return grid_of(*owner.shape).holds(to_outer(relative(owner.pose, pose), above + distance * across));
  };
  return !is_solid(0.5F * def_->radius) && !is_solid(def_->radius - around_.slop);
}

/// It skids on only with what it was shoved by, and only as far as that still carries it over its new ground.
template <class Space>
void Mover<Space>::touch_down(const Landing& found, float speed) {
  const Obstacle<Space>& under = *found.hit.obstacle;
  landing = {under.owner, under.number, to_world(pose, found.hit.point), found.hit.normal, speed};
  ground_velocity_ = under.owner->velocity;
  const Vector whole = flat(flight + shove);
  const Vector way = reciprocal_or_zero(length(whole)) * whole;
  shove = clamp(dot(whole - ground_velocity_, way), 0.0F, length(shove)) * way;
  flight = {};
}

template <class Space>
void Mover<Space>::note_hits(Push push) {
  for (const ObstacleHit<Space>& hit : walls_.all()) {
    const Vector normal = push == Push::level ? flat(hit.normal) : hit.normal;
    const float speed = dot(hit.obstacle->owner->velocity - velocity_, normal);
    if (speed > wall.speed)
      wall = {hit.obstacle->owner, hit.obstacle->number, to_world(pose, hit.point), hit.normal, speed};
  }
}

/// A wall that comes towards it takes its speed away, but gives it none. A dynamic one only stops it where it is, and
/// the solver then shares that speed between them.
template <class Space>
void Mover<Space>::meet_walls(Push push) {
  note_hits(push);
  for (const ObstacleHit<Space>& hit : walls_.all()) {
    if (push == Push::level && hit.obstacle->owner->is_pushable) continue;
    const Vector normal = push == Push::level ? flat(hit.normal) : hit.normal;
    const float coming = min(dot(hit.obstacle->owner->velocity - ground_velocity_, normal), 0.0F);
    const auto clipped = [&](const Vector& velocity) {
      return velocity -
             (min(dot(velocity, normal) - coming, 0.0F) * reciprocal_or_zero(length_squared(normal))) * normal;
    };
    const Vector whole = clipped(flight + shove);
    stopped += flight + shove - whole;
    flight = clipped(flight);
    shove = whole - flight;
  }
}

template <class Space>
void Mover<Space>::arrive(const Vector& feet, const std::optional<Landing>& found) {
  pose.position = to_world(pose, feet);
  ground.reset();
  level_.reset();
  if (!found) return;
  const ObstacleHit<Space>& hit = found->hit;
  ground = {hit.obstacle->owner, hit.obstacle->number, hit.point - feet, hit.normal, found->touches};
  level_ = ground->point.y;
}

template class Mover<Space2>;
template class Mover<Space3>;

}  // namespace cairn

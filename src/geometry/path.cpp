#include "geometry/path.hpp"

#include <algorithm>
#include <cmath>

#include "base/hasher.hpp"
#include "geometry/pack.hpp"
#include "math/turns.hpp"

namespace cairn {

namespace {

constexpr std::size_t max_path_points = 1 << 20;
constexpr float path_reach = 1e6F;

Vec3 heading_of(const Quat& rotation) { return rotate(rotation, Vec3{1, 0, 0}); }
Vec2 heading_of(const Rot2& rotation) { return {rotation.cosine, rotation.sine}; }

/// By the least turn that gives it this heading.
Quat headed(const Quat& rotation, const Vec3& heading) {
  const Vec3 from = heading_of(rotation);
  const float agreement = 1 + dot(from, heading);
  const Vec3 axis = agreement > 1e-6F ? cross(from, heading) : rotate(rotation, Vec3{0, 1, 0});
  return normalize(normalize(Quat{axis.x, axis.y, axis.z, agreement}) * rotation);
}
Rot2 headed(const Rot2& /*rotation*/, const Vec2& heading) { return {heading.x, heading.y}; }

/// Rolled until its Z axis is level, the nearer way, so that it comes through a loop. On a steep climb it stays as it
/// is.
Quat levelled(const Quat& rotation) {
  const Vec3 up = unrotate(rotation, Vec3{0, 1, 0});
  if (abs(up.x) > 0.9F) return rotation;
  const float side = up.y < 0 ? -1 : 1;
  return turned(rotation, angle_of(normalize(Rot2{side * up.y, side * up.z})) * heading_of(rotation));
}

template <class Space>
class Segment {
 public:
  using Vector = typename Space::Vector;

  Segment(const PathKnot<Space>& from, const PathKnot<Space>& to) : first_(from.handle * heading_of(from.rotation)) {
    const Vector chord = to.position - from.position;
    const Vector last = from.handle * heading_of(to.rotation);
    second_ = 3.0F * chord - (2.0F * first_ + last);
    third_ = (first_ + last) - 2.0F * chord;
  }

  [[nodiscard]] Vector offset(float t) const { return t * (first_ + t * (second_ + t * third_)); }
  [[nodiscard]] Vector derivative(float t) const { return first_ + t * (2.0F * second_ + (3 * t) * third_); }

  /// By Gauss's rule of three points.
  [[nodiscard]] float length_to(float t) const {
    const auto speed = [&](float share) { return length(derivative(share * t)); };
    return t / 18 * (5 * (speed(0.11270167F) + speed(0.88729833F)) + 8 * speed(0.5F));
  }

 private:
  Vector first_;
  Vector second_;
  Vector third_;
};

/// The points that differ from the one before.
template <class Space>
Status list_knots(std::span<const BasicPathPoint<Space>> points, bool closed, Array<PathKnot<Space>>& knots) {
  if (points.size() > max_path_points) return {ErrorCode::limit_exceeded, "a path may have up to 1,048,576 points"};
  if (!knots.reserve(points.size() + 1)) return out_of_memory;
  const auto differ = [](const auto& a, const auto& b) {
    return length(a.position - b.position) > 1e-6F * (1 + length(a.position));
  };
  for (const BasicPathPoint<Space>& point : points) {
    if (!is_within(point.position, path_reach) || !is_within(point.bank, 100.0F))
      return invalid("a path's points must be finite and within 1e6, and their banks within 100");
    if (Space::dimensions == 2 && point.bank != 0) return invalid("a 2D path cannot bank");
    if (knots.empty() || differ(knots.back(), point)) knots.push({point.position, {}, point.bank, 0, 0});
  }
  while (closed && knots.size() > 1 && !differ(knots.back(), knots[0])) knots.pop();
  if (knots.size() < (closed ? 3U : 2U)) return invalid("a path needs two different points, and a closed one three");
  if (closed) knots.push(knots[0]);
  return {};
}

template <class Space>
Status find_frames(std::span<PathKnot<Space>> knots, bool closed) {
  using Vector = typename Space::Vector;
  const std::size_t last = knots.size() - 1;
  const auto chord = [&](std::size_t i) { return knots[i % last + 1].position - knots[i % last].position; };
  const auto tangent = [&](std::size_t i) {
    const Vector before = chord(i + last - 1);
    return normalize(length(chord(i)) * normalize(before) + length(before) * normalize(chord(i)));
  };
  typename Space::Rotation rotation{};
  for (std::size_t i = 0; i <= last; ++i) {
    Vector heading = normalize(chord(min(i, last - 1)));
    if (closed || (i > 0 && i < last)) {
      if (dot(normalize(chord(i + last - 1)), normalize(chord(i))) < -0.9F)
        return invalid("a path must not double back on itself");
      heading = tangent(i);
    } else if (last > 1) {
      const Vector inner = tangent(i == 0 ? 1 : last - 1);
      heading = normalize((2 * dot(inner, heading)) * heading - inner);
    }
    knots[i].rotation = rotation = headed(rotation, heading);
    if constexpr (Space::dimensions == 3) {
      // Heading back along X must not put it on its head.
      if (i == 0 && abs(heading.y) <= 0.9F && rotate(rotation, Vec3{0, 1, 0}).y < 0)
        rotation = rotation * Quat{1, 0, 0, 0};
      rotation = levelled(rotation);
      knots[i].rotation = turned(rotation, knots[i].bank * heading);
    }
  }
  if (closed) knots[last].rotation = knots[0].rotation;
  return {};
}

}  // namespace

template <class Space>
Result<detail::GeometryRef> make_path(std::span<const BasicPathPoint<Space>> points, bool closed,
                                      const Allocator& allocator) {
  Array<PathKnot<Space>> knots(allocator);
  if (const Status status = list_knots(points, closed, knots); !status.ok()) return status;
  if (const Status status = find_frames(knots.span(), closed); !status.ok()) return status;
  Hasher hasher;
  hasher.add(closed);
  double distance = 0;
  for (Index i = 0; i < knots.size(); ++i) {
    PathKnot<Space>& knot = knots[i];
    for (int axis = 0; axis < static_cast<int>(Space::dimensions); ++axis) hasher.add(component(knot.position, axis));
    hasher.add(knot.bank);
    knot.distance = static_cast<float>(distance);
    if (i + 1 == knots.size()) break;
    // For an arc of the angle θ, it is the chord over cos²(θ / 4).
    const float half_cosine = 0.5F * length(heading_of(knot.rotation) + heading_of(knots[i + 1].rotation));
    knot.handle = 2 * length(knots[i + 1].position - knot.position) / (1 + half_cosine);
    distance += Segment<Space>(knot, knots[i + 1]).length_to(1);
  }
  PathData<Space>* const data = pack(allocator, Part(&PathData<Space>::knots, knots));
  if (data == nullptr) return out_of_memory;
  data->closed = closed;
  data->content_hash = hasher.digest();
  return detail::GeometryRef(data);
}

template <class Space>
PathSpot<Space> PathData<Space>::at(float distance) const {
  const double whole = length();
  const auto within = static_cast<float>(closed ? distance - whole * std::floor(distance / whole) : distance);
  const PathKnot<Space>* const to =
      std::ranges::upper_bound(&knots[1], &knots.back(), within, {}, &PathKnot<Space>::distance);
  const PathKnot<Space>& from = to[-1];
  const Segment<Space> segment(from, *to);
  const float size = max(to->distance - from.distance, 1e-9F);
  const float wanted = clamp(within - from.distance, 0.0F, size);
  float t = wanted / size;
  for (int i = 0; i < 2; ++i)
    t = clamp(t + (wanted - segment.length_to(t)) / max(cairn::length(segment.derivative(t)), 0.2F * size), 0.0F, 1.0F);

  const auto blend = turned(from.rotation, t * turn_to(from.rotation, to->rotation));
  const auto heading = normalize(segment.derivative(t) + (1e-6F * size) * heading_of(blend));
  return {from.position, segment.offset(t) + ((within - from.distance) - wanted) * heading, headed(blend, heading),
          distance, size};
}

template <class Space>
PathSpot<Space> PathData<Space>::beside(const typename Space::Vector& point, float near, float reach) const {
  const auto gap_of = [&](const PathSpot<Space>& spot) { return (point - spot.knot) - spot.offset; };
  const auto follow = [&](float distance) {
    PathSpot<Space> spot = at(distance);
    for (int i = 0; i < 16; ++i) {
      const float step = dot(gap_of(spot), heading_of(spot.rotation));
      if (!(abs(step) > 1e-5F * spot.segment_length + 2e-7F * abs(spot.distance))) break;
      spot = at(spot.distance + step);
    }
    return spot;
  };
  PathSpot<Space> best = follow(near);
  if (cairn::length(gap_of(best)) < reach) return best;

  float least = largest_float;
  float start = 0;
  for (std::size_t i = 0; i + 1 < knots.size(); ++i) {
    const auto chord = knots[i + 1].position - knots[i].position;
    const float share = clamp(dot(point - knots[i].position, chord) / length_squared(chord), 0.0F, 1.0F);
    const float gap = length_squared((point - knots[i].position) - share * chord);
    if (gap >= least) continue;
    least = gap;
    start = knots[i].distance + share * (knots[i + 1].distance - knots[i].distance);
  }
  if (closed) start += length() * static_cast<float>(std::floor((near - start) / double{length()} + 0.5));
  const PathSpot<Space> other = follow(start);
  const bool is_past_end = !closed && (best.distance < 0 || best.distance > length());
  return is_past_end || length_squared(gap_of(other)) < length_squared(gap_of(best)) ? other : best;
}

template struct PathData<Space2>;
template struct PathData<Space3>;
template Result<detail::GeometryRef> make_path(std::span<const PathPoint2D>, bool, const Allocator&);
template Result<detail::GeometryRef> make_path(std::span<const PathPoint>, bool, const Allocator&);

}  // namespace cairn

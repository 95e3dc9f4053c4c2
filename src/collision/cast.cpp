// Conservative advancement. The nearest points give an axis, and the gap along any axis is at most the true one. That
// gap is followed to second order, with the axis held by either piece or by neither, and time moves on as far as the
// best of these shows to be clear. Without a turn this is Newton's method on a convex function.
#include "collision/cast.hpp"

#include <array>
#include <utility>

#include "collision/core_ball.hpp"

namespace cairn {
namespace {

constexpr Index max_advances = 1000;
/// The share of the tolerance that an advance aims to leave. So near to all of it, impacts on neighbouring pieces stop
/// at nearly the same gap, and so come in their true order.
constexpr float aim = 0.875F;
/// The share of the tolerance within which closing pieces are taken to touch.
constexpr float touch = 0.0625F;

float clear_time(float gap, float closing, float remaining) {
  return closing * remaining > gap ? gap / closing : remaining;
}

/// The size of the cross product of two turns.
float skew(const Vec3& a, const Vec3& b) { return length(cross(a, b)); }
float skew(float /*a*/, float /*b*/) { return 0; }

template <class Space>
Bounds<typename Space::Vector> core_bounds(const Piece<Space>& piece) {
  using Vector = typename Space::Vector;
  if constexpr (Space::dimensions == 3) {
    if (const auto* const hull = std::get_if<HullPiece>(&piece)) return scaled_bounds(*hull->data, hull->scale);
    if (const auto* const box = std::get_if<Box>(&piece)) return {-box->half_extents, box->half_extents};
    if (const auto* const triangle = std::get_if<TrianglePiece>(&piece)) return bounds_of(triangle->corners);
  }
  const auto end = [&](float sign) {
    return make_vector<Vector>(
        [&](int axis) { return component(support(piece, sign * axis_vector<Vector>(axis)), axis); });
  };
  return inflate(Bounds<Vector>{end(-1), end(1)}, -rounding_of(piece));
}

/// A sweeping piece without its rounding, which no turn can change, and as seen from its pivot.
template <class Space>
struct Core {
  using Vector = typename Space::Vector;

  Core(const Piece<Space>& whole, const Sweep<Space>& motion)
      : piece(&whole), sweep(&motion), rounding(rounding_of(whole)) {
    if (is_plane(whole)) return;
    const auto [low, high] = core_bounds<Space>(whole);
    reach = length(max(abs(low - motion.pivot), abs(high - motion.pivot)));
    arm = rotate(motion.start.rotation, 0.5F * (low + high) - motion.pivot);
    radius = 0.5F * length(high - low);
  }

  [[nodiscard]] Vector furthest(const Vector& direction) const {
    const Vector point = support(*piece, direction) - sweep->pivot;
    return rounding > 0 ? point - (rounding / length(direction)) * direction : point;
  }

  /// The most speed that a turn about the axis of its own gives any point. A long body may spin about its length.
  [[nodiscard]] float speed_under(const typename Space::Angular& turn) const {
    return min(length(turn) * reach, length(cross(turn, arm)) + length(turn) * radius);
  }

  const Piece<Space>* piece;
  const Sweep<Space>* sweep;
  float rounding;
  float reach = 0;  ///< No point of the core is further from the pivot.
  Vector arm{};     ///< To the centre of a ball that holds it, at the start.
  float radius = 0;
};

/// Two pieces of which at least one turns.
template <class Space>
class TurningPair {
 public:
  using Vector = typename Space::Vector;
  using Angular = typename Space::Angular;
  using Frames = std::array<BasicTransform<Space>, 2>;

  TurningPair(const Core<Space>& a, const Core<Space>& b) : cores_{a, b} {}

  /// How long, up to `remaining`, the `gap` along `normal` is sure to stay open.
  [[nodiscard]] float clear_time(const Frames& frames, const Vector& normal, float gap, float remaining) const {
    const Sweep<Space>& a = *cores_[0].sweep;
    const Sweep<Space>& b = *cores_[1].sweep;
    float best = clear_time(frames, normal, a.turn, gap, remaining);
    if (best < remaining) best = max(best, clear_time(frames, normal, b.turn, gap, remaining));
    if (best < remaining && a.turns() && b.turns()) best = max(best, clear_time(frames, normal, {}, gap, remaining));
    return best;
  }

 private:
  /// The axis in one piece's frame, pointing at the other piece.
  struct View {
    const Core<Space>* core = nullptr;
    Vector axis;
    Vector rate;
    float extent = 0;
  };

  /// After a time t, the gap along an axis that makes `turn` is at least height + slope·t - bend·t²/2, where height and
  /// slope belong to the points that are then furthest along the axis' tangent. That is concave in t.
  [[nodiscard]] float clear_time(const Frames& frames, const Vector& normal, const Angular& turn, float gap,
                                 float remaining) const {
    const Vector offset = to_outer(frames[1], cores_[1].sweep->pivot) - to_outer(frames[0], cores_[0].sweep->pivot);
    const Vector travel = cores_[1].sweep->travel - cores_[0].sweep->travel;
    const Vector rate = cross(turn, normal);
    const float arm = max(length(offset), length(offset + remaining * travel));
    float bend = length(rate) * (length(turn) * arm + 2 * length(travel));

    std::array<View, 2> views;
    for (Index side = 0; side < 2; ++side) {
      const Core<Space>& core = cores_[side];
      const Angular slip = turn - core.sweep->turn;
      if (slip == Angular{}) continue;
      if (is_plane(*core.piece)) return 0;
      const Vector axis = side == 0 ? normal : -normal;
      View& view = views[side];
      view = {&core, unrotate(frames[side].rotation, axis), unrotate(frames[side].rotation, cross(slip, axis))};
      view.extent = dot(view.axis, core.furthest(view.axis));
      const float fastest = min(length(slip), length(view.rate) + length(slip) * length(rate) * remaining);
      const bool coaxial = core.sweep->turns() && skew(turn, core.sweep->turn) == 0;
      bend += coaxial ? fastest * core.speed_under(slip)
                      : core.reach * (length(slip) * fastest + skew(turn, core.sweep->turn));
    }
    return first_root(views, gap, dot(rate, offset) + dot(normal, travel), bend, remaining);
  }

  /// Comes down on the root from above, and then steps below it along the chord.
  static float first_root(const std::array<View, 2>& views, float gap, float drift, float bend, float time) {
    for (Index round = 0;; ++round) {
      float height = gap;
      float slope = drift;
      for (const View& view : views) {
        if (view.core == nullptr) continue;
        const Vector point = view.core->furthest(view.axis + time * view.rate);
        height += max(view.extent - dot(view.axis, point), 0.0F);
        slope -= dot(view.rate, point);
      }
      const float shortfall = time * (0.5F * bend * time - slope) - height;
      if (shortfall <= 0) return time;
      if (round == 4 || 64 * shortfall < gap) return time * (gap / (gap + shortfall));
      const float root = sqrt(slope * slope + 2 * bend * height);
      time = min(time, slope < 0 ? 2 * height / (root - slope) : (root + slope) / bend);
    }
  }

  std::array<Core<Space>, 2> cores_;
};

/// The same motion between the two, with the first one's pivot at rest: what they share costs no precision.
template <class Space>
std::array<Sweep<Space>, 2> without_shared_travel(const Sweep<Space>& a, const Sweep<Space>& b) {
  return {{{{{}, a.start.rotation}, {}, a.turn, a.pivot},
           {{b.start.position - a.start.position, b.start.rotation}, b.travel - a.travel, b.turn, b.pivot}}};
}

}  // namespace

template <class Space>
std::optional<Impact<Space>> find_time_of_impact(const Piece<Space>& a, const Sweep<Space>& sweep_a,
                                                 const Piece<Space>& b, const Sweep<Space>& sweep_b,
                                                 const ImpactLimits& limits) {
  const std::array<Sweep<Space>, 2> sweeps = without_shared_travel(sweep_a, sweep_b);
  std::optional<TurningPair<Space>> turning;
  if (sweep_a.turns() || sweep_b.turns()) turning.emplace(Core<Space>(a, sweeps[0]), Core<Space>(b, sweeps[1]));

  // The impact is where the pieces come within the tolerance, but only if they then go on to touch. Otherwise a shape
  // that slides just clear of a surface would catch on each of its pieces.
  std::optional<Impact<Space>> arrival;
  typename Space::Vector last_normal{};
  float fraction = 0;
  for (Index advances = 0; arrival || fraction <= limits.max_fraction; ++advances) {
    const std::array frames{sweeps[0].at(fraction), sweeps[1].at(fraction)};
    const Impact<Space> here{fraction, proximity(a, b, relative(frames[0], frames[1]))};
    const float gap = here.proximity.separation - limits.target;
    if (gap > limits.tolerance) {
      arrival.reset();
      if (fraction > limits.max_fraction) break;
    } else if (!arrival) {
      arrival = here;
    }

    // Flat pieces have no depth to stop them, so rounding can take one just through the other.
    const auto normal = rotate(frames[0].rotation, here.proximity.normal);
    const bool has_turned_back = dot(normal, std::exchange(last_normal, normal)) < 0;
    if (gap <= (advances > 0 ? touch * limits.tolerance : 0) || (arrival && has_turned_back)) return arrival;

    const float remaining = 1 - fraction;
    const float clear = turning ? turning->clear_time(frames, normal, gap, remaining)
                                : clear_time(gap, -dot(normal, sweeps[1].travel), remaining);
    if (clear >= remaining) break;

    const float next = fraction + (arrival ? clear : clear * (1 - aim * limits.tolerance / gap));
    if (next <= fraction || advances == max_advances) return arrival.value_or(here);
    fraction = next;
  }
  return std::nullopt;
}

template <class Space>
std::optional<Impact<Space>> find_time_of_impact(const typename Space::Shape& a, const Sweep<Space>& sweep_a,
                                                 const typename Space::Shape& b, const Sweep<Space>& sweep_b,
                                                 const ImpactLimits& limits) {
  std::optional<Impact<Space>> first;
  if (is_concave(b)) {
    CAIRN_ASSERT(!is_concave(a));
    first = find_time_of_impact<Space>(b, sweep_b, a, sweep_a, limits);
    if (!first) return first;
    first->proximity =
        from_other_side(first->proximity, relative(sweep_a.at(first->fraction), sweep_b.at(first->fraction)));
    return first;
  }

  const Piece<Space> other = piece_of(b);
  const auto middle =
      is_concave(a) ? to_inner(sweep_a.start, to_outer(sweep_b.start, center_of(other))) : typename Space::Vector{};
  ImpactLimits rest = limits;
  const auto try_piece = [&](const Piece<Space>& piece, Index index) {
    if (is_behind(piece, middle)) return;
    const auto impact = find_time_of_impact<Space>(piece, sweep_a, other, sweep_b, rest);
    if (!impact || (first && impact->fraction == first->fraction && index > first->piece)) return;
    first = {impact->fraction, impact->proximity, index};
    rest.max_fraction = impact->fraction;
  };
  for_each_piece_in_path(a, sweep_a, b, sweep_b, max(limits.target + limits.tolerance, 0.0F), rest.max_fraction,
                         try_piece);
  return first;
}

template <class Space>
SweptAabb<typename Space::Vector> path_of(const Sweep<Space>& sweep_a, const typename Space::Shape& b,
                                          const Sweep<Space>& sweep_b, float margin) {
  using Vector = typename Space::Vector;
  const auto [own, other] = without_shared_travel(sweep_a, sweep_b);
  const BasicTransform<Space> start = relative(own.start, other.start);
  const Bounds<Vector> box = bounds_of(b, start.rotation);
  if (!own.turns() && !other.turns()) {
    return {inflate(loosely_moved(box, start.position), margin), unrotate(own.start.rotation, other.travel)};
  }

  // The shape stays within a ball about a point of its own, and within its swing of where it would be without the
  // turns. That point is its pivot, unless it lies far off and turns little.
  const ShapeSize size = size_of(b);
  const auto [center, core] = core_ball(b, size);
  const bool is_far = length(center - other.pivot) > core && length(other.turn) < 1;
  const Vector anchor = is_far ? center : other.pivot;
  const Vector origin = -rotate(start.rotation, anchor);
  const float radius = core + length(center - anchor);
  const float swing = (length(own.turn) + length(other.turn)) * radius;
  const Bounds<Vector> swung = inflate(Bounds<Vector>{box.low + origin, box.high + origin}, swing);
  const Bounds<Vector> ball = inflate(Bounds<Vector>{}, radius + size.outer - size.core);

  // That point strays from its chord by an eighth of its acceleration.
  const Vector from = to_outer(start, anchor);
  const Vector to = to_outer(relative(own.at(1), other.at(1)), anchor);
  const float orbit = length(cross(other.turn, rotate(other.start.rotation, anchor - other.pivot)));
  const float arm = max(length(from - own.pivot), length(to - own.pivot)) + orbit;
  const float stray =
      0.125F * length(other.turn) * orbit +
      min(0.125F * length(own.turn) * (length(own.turn) * arm + 2 * (length(other.travel) + orbit)), 2 * arm);
  const Bounds<Vector> held{max(swung.low, ball.low), min(swung.high, ball.high)};
  return {inflate(loosely_moved(held, from), margin + stray + rank_rounding * arm), to - from};
}

template std::optional<Impact<Space3>> find_time_of_impact(const Piece3&, const Sweep<Space3>&, const Piece3&,
                                                           const Sweep<Space3>&, const ImpactLimits&);
template std::optional<Impact<Space3>> find_time_of_impact(const Shape&, const Sweep<Space3>&, const Shape&,
                                                           const Sweep<Space3>&, const ImpactLimits&);
template SweptAabb<Vec3> path_of(const Sweep<Space3>&, const Shape&, const Sweep<Space3>&, float);

template std::optional<Impact<Space2>> find_time_of_impact(const Piece2&, const Sweep<Space2>&, const Piece2&,
                                                           const Sweep<Space2>&, const ImpactLimits&);
template std::optional<Impact<Space2>> find_time_of_impact(const Shape2D&, const Sweep<Space2>&, const Shape2D&,
                                                           const Sweep<Space2>&, const ImpactLimits&);
template SweptAabb<Vec2> path_of(const Sweep<Space2>&, const Shape2D&, const Sweep<Space2>&, float);

}  // namespace cairn

#include "io/gltf/curve.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "cairn/trigonometry.hpp"
#include "io/gltf/accessor.hpp"

namespace cairn::io {
namespace {

using Value = Curve::Value;

Value blend(double share_a, const Value& a, double share_b, const Value& b) {
  Value sum{};
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = share_a * a[i] + share_b * b[i];
  return sum;
}

float norm(const Value& v) { return static_cast<float>(sqrt(std::inner_product(v.begin(), v.end(), v.begin(), 0.0))); }

/// At an even rate, and the short way round. The engine's trigonometry gives the same bits everywhere.
Value turn_between(const Value& a, const Value& b, double share) {
  const double sign = std::inner_product(a.begin(), a.end(), b.begin(), 0.0) < 0 ? -1 : 1;
  const double angle = 2 * arctangent(norm(blend(1, a, -sign, b)), norm(blend(1, a, sign, b)));
  const auto weight = [&](double part) { return angle < 1e-3 ? part : sine(static_cast<float>(part * angle)) / angle; };
  return blend(weight(1 - share), a, sign * weight(share), b);
}

}  // namespace

Curve::Curve(const Document& document, const Field& sampler, bool is_rotation, Budget& budget) {
  const Field interpolation = sampler["interpolation"];
  const std::string name = interpolation ? interpolation.text() : "LINEAR";
  if (is_rotation) kind_ = Kind::spherical;
  if (name == "STEP") {
    kind_ = Kind::step;
  } else if (name == "CUBICSPLINE") {
    kind_ = Kind::cubic;
  } else if (name != "LINEAR") {
    interpolation.fail("must be LINEAR, STEP or CUBICSPLINE");
  }

  const Field output = sampler["output"];
  for (const Field& reference : {sampler["input"], output}) {
    budget.spend(reference.item_in(document.root()["accessors"])["count"].whole());
  }
  times_ = read_scalars(document, sampler["input"]);
  if (std::ranges::adjacent_find(times_, std::greater{}) != times_.end()) sampler["input"].fail("must rise");
  if (is_rotation) {
    for (const auto& [x, y, z, w] : read_fours(document, output)) values_.push_back({x, y, z, w});
  } else {
    for (const auto& [x, y, z] : read_vectors(document, output)) values_.push_back({x, y, z, 0});
  }
  if (values_.size() != times_.size() * (kind_ == Kind::cubic ? 3 : 1)) output.fail("does not match its input's count");
}

Value Curve::at(double seconds) const {
  // Times are floats, and a step that ends on a key must count as having reached it.
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(times_, static_cast<float>(seconds)) - times_.begin());
  if (next == 0) return key(0);
  if (next == times_.size() || kind_ == Kind::step) return key(next - 1);
  const double span = double{times_[next]} - times_[next - 1];
  const double t = clamp((seconds - times_[next - 1]) / span, 0.0, 1.0);
  if (kind_ == Kind::spherical) return turn_between(key(next - 1), key(next), t);
  if (kind_ == Kind::linear) return key(next - 1) == key(next) ? key(next) : blend(1 - t, key(next - 1), t, key(next));
  const double eased = t * t * (3 - 2 * t);
  return blend(1, blend(1 - eased, key(next - 1), eased, key(next)), span * t * (1 - t),
               blend(1 - t, values_[3 * next - 1], -t, values_[3 * next]));
}

bool Curve::stays_at(const Value& value) const {
  const double tolerance = 1e-5 * max(1.0, double{norm(value)});
  return std::ranges::all_of(sample_times(),
                             [&](double time) { return norm(blend(1, at(time), -1, value)) <= tolerance; });
}

std::vector<double> Curve::sample_times() const {
  std::vector<double> times{times_[0]};
  for (std::size_t i = 1; i < times_.size(); ++i) {
    for (const double share : {0.3, 0.6, 1.0}) times.push_back((1 - share) * times_[i - 1] + share * times_[i]);
  }
  return times;
}

}  // namespace cairn::io

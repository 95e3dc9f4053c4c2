#include "io/gltf/joint_defs.hpp"

#include <algorithm>
#include <bit>

#include "io/error.hpp"
#include "io/gltf/twist_axis.hpp"

namespace cairn::io {
namespace {

/// Hard limits on the same coordinate become one. They come first, so that every lock is in the first joint.
std::vector<LimitTerm> merged(const std::vector<LimitTerm>& terms) {
  std::vector<LimitTerm> all;
  for (const LimitTerm& term : terms) {
    if (term.limit.softness) continue;
    const auto same = std::ranges::find_if(
        all, [&](const LimitTerm& other) { return other.angular == term.angular && other.axes == term.axes; });
    if (same == all.end()) {
      all.push_back(term);
      continue;
    }
    same->limit = {max(same->limit.low, term.limit.low), min(same->limit.high, term.limit.high)};
    if (same->limit.low > same->limit.high) {
      throw Error(term.path + " has no value in common with the hard limits before it");
    }
  }
  for (const LimitTerm& term : terms) {
    if (term.limit.softness) all.push_back(term);
  }
  return all;
}

/// The first joint that has this twist, if one is asked for, and that `fits`. It is a new one if need be.
template <class Fits>
JointDef& room_in(std::vector<JointDef>& defs, std::optional<std::uint8_t> twist, Fits fits) {
  for (JointDef& def : defs) {
    if (def.twist_axis == twist.value_or(def.twist_axis) && fits(def)) return def;
  }
  defs.push_back({.twist_axis = twist.value_or(defs.front().twist_axis)});
  return defs.back();
}

/// The angles of all terms mean the same, unless a term needs a twist of its own.
std::optional<std::uint8_t> twist_of(bool angular, std::optional<std::uint8_t> needed, const JointDef& first) {
  if (!angular) return {};
  return needed.value_or(first.twist_axis);
}

void add_limit(std::vector<JointDef>& defs, const LimitTerm& term) {
  const bool is_length = term.axes.count() > 1;
  const auto limit_in = [&](JointDef& def) -> Limit& {
    if (is_length) return (term.angular ? def.cone : def.distance).limit;
    return (term.angular ? def.angular : def.linear)[std::countr_zero(term.axes.to_ulong())].limit;
  };
  JointDef& def = room_in(defs, twist_of(term.angular, twist_for(term), defs.front()),
                          [&](JointDef& other) { return limit_in(other) == Limit{}; });
  limit_in(def) = term.limit;
  if (!is_length) return;
  auto& weights = term.angular ? def.cone_weights : def.distance_weights;
  for (std::size_t axis = 0; axis < weights.size(); ++axis) weights[axis] = term.axes[axis] ? 1 : 0;
}

/// The mass that an axis moves depends on what its own joint locks: a door's is about its hinge, not its centre.
void copy_locks(const JointDef& from, JointDef& to) {
  for (const auto axes : {&JointDef::linear, &JointDef::angular}) {
    if (axes == &JointDef::angular && from.twist_axis != to.twist_axis) continue;
    for (std::size_t i = 0; i < from.linear.size(); ++i) {
      const Limit& limit = (from.*axes)[i].limit;
      if (limit.low == limit.high && !limit.softness) (to.*axes)[i].limit = limit;
    }
  }
}

void add_drive(std::vector<JointDef>& defs, const DriveTerm& term, const JointTerms& terms) {
  const auto axis_in = [&](JointDef& def) -> JointAxis& {
    return (term.angular ? def.angular : def.linear)[term.axis];
  };
  JointDef& def = room_in(defs, twist_of(term.angular, twist_for(term, terms), defs.front()),
                          [&](JointDef& other) { return axis_in(other).spring == Spring{}; });
  JointAxis driven = term.drive;
  driven.limit = axis_in(def).limit;
  axis_in(def) = driven;
  if (driven.spring.per_mass) copy_locks(defs.front(), def);
}

}  // namespace

std::vector<JointDef> pack_joint(const JointTerms& terms) {
  const JointTerms simplest{merged(terms.limits), terms.drives};
  std::vector<JointDef> defs{{.twist_axis = choose_twist_axis(simplest)}};
  for (const LimitTerm& term : simplest.limits) add_limit(defs, term);
  for (const DriveTerm& term : simplest.drives) add_drive(defs, term, simplest);
  return defs;
}

}  // namespace cairn::io

// The forces in a composite's welds, from what each member needs of them to move with the rest.
//
// Along a tree those are plain sums. Around loops they are what stiff and equal welds would give: the least
// Σ |F|² + |τ|² / ℓ² that balances every member, with ℓ about the size of a weld. Each member then has a small motion
// x = (u, θ), and a weld at the arms r_a and r_b gives b
//
//   F = (u_b + θ_b × r_b) - (u_a + θ_a × r_a),   τ = ℓ² (θ_b - θ_a).
//
// Conjugate gradients find x, starting from the last step's forces. The spanning tree carries whatever they leave, so
// every member is in balance however few iterations there were. By the lower bound theorem of limit analysis, a
// composite holds if any balanced forces are within its welds' strength. So only one that seems to break needs many.
#pragma once

#include "systems/welds/merging.hpp"

namespace cairn {

template <class Space>
Wrench<Space> operator+(const Wrench<Space>& a, const Wrench<Space>& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}
template <class Space>
Wrench<Space> operator*(float amount, const Wrench<Space>& a) {
  return {amount * a.linear, amount * a.angular};
}

/// The same wrench, about a point from which its own lies at `arm`.
template <class Space>
Wrench<Space> moved(const Wrench<Space>& wrench, const typename Space::Vector& arm) {
  return {wrench.linear, wrench.angular + cross(arm, wrench.linear)};
}

template <class Space>
class Statics {
 public:
  using Vector = typename Space::Vector;

  struct Weld {
    std::array<Vector, 2> arms;  ///< From its members' centres of mass, in world axes.
    float size_squared;          ///< ℓ²
    JointBreakRow<Space, float> breaks;
    Wrench<Space> elastic;  ///< On b, about the weld: the part that follows from x.
    Wrench<Space> total;
  };

  explicit Statics(const Allocator& allocator) : needs(allocator), welds(allocator), members_(allocator) {}

  [[nodiscard]] bool reserve(const Composites<Space>& composites) {
    return needs.resize(composites.members.size()) && members_.resize(composites.members.size()) &&
           welds.resize(composites.welds.size());
  }

  /// Returns the greatest ratio of a weld's load to its strength.
  float solve(const Composites<Space>& composites, const Composite& composite) {
    plan_ = &composites;
    own_ = composite;
    const bool has_loops = composite.welds.size() >= composite.members.size();
    for (Index i = own_.members.begin; i < own_.members.end; ++i) members_[i] = {.residual = needs[i]};
    for_each_weld([&](Weld& weld, State& a, State& b) {
      if (!has_loops) weld.elastic = {};
      give(weld, -1.0F * weld.elastic, a.residual, b.residual);
    });
    if (!has_loops) {
      const float overload = balance();
      for_each_weld([](Weld& weld, State& /*a*/, State& /*b*/) { weld.elastic = weld.total; });
      return overload;
    }

    begin_iterations();
    Index iterations = max<Index>(1, work_per_step / composite.welds.size());
    for (Index done = 0;; iterations = done += iterations) {
      bool converged = false;
      for (Index i = 0; i < iterations && !converged; ++i) converged = iterate();
      const float overload = balance();
      if (overload <= 1 || converged || done >= max_iterations) return overload;
    }
  }

  static float overload_of(const Weld& weld) {
    const auto ratio = [](float load_squared, float limit) {
      return load_squared > square(limit) ? min(sqrt(load_squared) / limit, largest_float) : 0;
    };
    return max(ratio(length_squared(weld.total.linear), weld.breaks.force),
               ratio(length_squared(weld.total.angular), weld.breaks.torque));
  }

  Array<Wrench<Space>> needs;  ///< By member, about its centre of mass.
  Array<Weld> welds;

 private:
  /// In welds times iterations. A small composite converges in every step, and a large one over several.
  static constexpr Index work_per_step = 1000;
  static constexpr Index max_iterations = 512;

  struct State {
    Wrench<Space> residual{};
    Wrench<Space> direction{};  ///< A motion.
    Wrench<Space> product{};
    float linear_weight = 0;  ///< The diagonal preconditioner.
    float angular_weight = 0;

    [[nodiscard]] Wrench<Space> preconditioned() const {
      return {linear_weight * residual.linear, angular_weight * residual.angular};
    }
  };

  static double product_of(const Wrench<Space>& a, const Wrench<Space>& b) {
    return double{dot(a.linear, b.linear)} + dot(a.angular, b.angular);
  }

  [[nodiscard]] std::span<State> own_members() {
    return members_.span().subspan(own_.members.begin, own_.members.size());
  }

  template <class Visit>
  void for_each_weld(Visit visit) {
    for (Index i = own_.welds.begin; i < own_.welds.end; ++i)
      visit(welds[i], members_[plan_->welds[i].members[0]], members_[plan_->welds[i].members[1]]);
  }

  static void give(const Weld& weld, const Wrench<Space>& on_b, Wrench<Space>& a, Wrench<Space>& b) {
    a = a + -1.0F * moved(on_b, weld.arms[0]);
    b = b + moved(on_b, weld.arms[1]);
  }

  void begin_iterations() {
    for_each_weld([](const Weld& weld, State& a, State& b) {
      for (const int side : {0, 1}) {
        (side == 0 ? a : b).linear_weight += 1;
        (side == 0 ? a : b).angular_weight += weld.size_squared + length_squared(weld.arms[side]);
      }
    });
    size_ = wanted_ = 0;
    for (Index i = own_.members.begin; i < own_.members.end; ++i) {
      State& member = members_[i];
      member.linear_weight = 1 / member.linear_weight;
      member.angular_weight = 1 / member.angular_weight;
      member.direction = member.preconditioned();
      size_ += product_of(member.residual, member.direction);
      wanted_ += 1e-7 * (member.linear_weight * double{length_squared(needs[i].linear)} +
                         member.angular_weight * double{length_squared(needs[i].angular)});
    }
  }

  /// Returns whether it has converged.
  bool iterate() {
    if (!(size_ > wanted_)) return true;
    for (State& member : own_members()) member.product = {};
    for_each_weld([](Weld& weld, State& a, State& b) {
      const auto at_weld = [&](const State& member, int side) {
        return member.direction.linear + cross(member.direction.angular, weld.arms[side]);
      };
      weld.total = {at_weld(b, 1) - at_weld(a, 0), weld.size_squared * (b.direction.angular - a.direction.angular)};
      give(weld, weld.total, a.product, b.product);
    });
    double curvature = 0;
    for (const State& member : own_members()) curvature += product_of(member.direction, member.product);
    if (!(curvature > 1e-6 * size_)) return true;
    const auto stride = static_cast<float>(size_ / curvature);
    for_each_weld([&](Weld& weld, State& /*a*/, State& /*b*/) { weld.elastic = weld.elastic + stride * weld.total; });
    const double earlier = std::exchange(size_, 0);
    for (State& member : own_members()) {
      member.residual = member.residual + -stride * member.product;
      size_ += product_of(member.residual, member.preconditioned());
    }
    for (State& member : own_members())
      member.direction = member.preconditioned() + static_cast<float>(size_ / earlier) * member.direction;
    return false;
  }

  /// Passes the residuals up the tree, and returns the greatest overload, or zero.
  float balance() {
    for (State& member : own_members()) member.product = member.residual;
    for_each_weld([](Weld& weld, State& /*a*/, State& /*b*/) { weld.total = weld.elastic; });
    for (Index i = own_.members.end; --i > own_.members.begin;) {
      const Member& member = plan_->members[i];
      Weld& weld = welds[member.weld];
      const int side = plan_->welds[member.weld].members[0] == i ? 0 : 1;
      const Wrench<Space> on_member = moved(members_[i].product, -weld.arms[side]);
      weld.total = weld.total + (side == 1 ? 1.0F : -1.0F) * on_member;
      members_[member.parent].product = members_[member.parent].product + moved(on_member, weld.arms[1 - side]);
    }
    float overload = 0;
    if (own_.may_break)
      for_each_weld([&](const Weld& weld, State& /*a*/, State& /*b*/) { overload = max(overload, overload_of(weld)); });
    return overload;
  }

  Array<State> members_;
  const Composites<Space>* plan_ = nullptr;
  Composite own_;
  double size_ = 0;    ///< Of the residual, squared.
  double wanted_ = 0;  ///< The same at convergence.
};

}  // namespace cairn

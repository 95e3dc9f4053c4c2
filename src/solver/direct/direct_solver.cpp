#include "solver/direct/direct_solver.hpp"

#include "solver/direct/contact_rows.hpp"
#include "solver/direct/tension.hpp"

namespace cairn {

template <class Space>
struct DirectSolver<Space>::SystemState {
  SystemSize size;
  bool has_joints;
  int budget;
  double mass;
};

/// One pass over one system.
template <class Space>
class DirectSolver<Space>::Run {
 public:
  Run(DirectSolver& solver, Index system, const GroupContext<Space>& group, const Kernels<Space>& kernels)
      : solver_(solver),
        plan_(*solver.plan_),
        system_(plan_.systems[system]),
        state_(solver.systems_[system]),
        group_(group),
        of_joints_(group),
        kernels_(kernels),
        space_(group),
        rows_(&solver.rows_.data()[system_.rows.begin]) {
    of_joints_.joints = solver.joint_slots_.data();
    of_joints_.joint_ends[0] = solver.joint_ends_[0].data();
    of_joints_.joint_ends[1] = solver.joint_ends_[1].data();
    of_joints_.joint_batches = plan_.joint_count;
  }

  void load() {
    state_ = {};
    for_each_joint([&](DirectJoint<Space>& joint, const DirectLink& link) {
      joint.load(of_joints_, solver_.layouts_[link.place], link.place);
      solver_.tensions_[link.place].clear();
      state_.has_joints = true;
    });
    for (Index body = system_.bodies.begin; body < system_.bodies.end; ++body) {
      solver_.roots_[body] = MassRoot<Space>::of(space_.starts[number_of(body)].inertia);
      solver_.warm_start_corrections_[body] = {};
      solver_.extra_[body] = {};
    }
    measure_system();
    state_.budget = find_budget();
    follow_poses();
    weigh_servos();
    if (!std::ranges::all_of(links(), &DirectLink::is_joint)) balance_warm_start();
  }

  void solve() {
    const JointPass pass = group_.joint_pass;
    if (pass.pushes && !pass.first) stop_closing();
    if (pass.first && pass.pushes) {
      for (Index body = system_.bodies.begin; body < system_.bodies.end; ++body) {
        space_.velocities[number_of(body)].angular += std::exchange(solver_.warm_start_corrections_[body], {});
      }
      for_each_joint(
          [&](DirectJoint<Space>& joint, const DirectLink& link) { joint.begin_substep(of_joints_, link.place); });
    } else if (pass.first && state_.has_joints) {
      for_each_joint([&](DirectJoint<Space>& joint, const DirectLink& link) {
        take_back_dampers(joint, link);
        joint.update(of_joints_, link.place);
      });
      turn_inertia();
      follow_poses();
    }
    const ActiveSet<n> set = write_rows(pass.pushes);
    set.solve();
    give_way(set, pass.pushes);
    settle_motion();
    if (pass.pushes) correct_positions(set);
    read_rows();
  }

  /// Takes back the motion that was to last only while the bodies moved.
  void stop_closing() const {
    for_each_body([&](Index body) { add_motion(body, -1, std::exchange(solver_.extra_[body], {})); });
  }

  /// Before restitution, this ends a blow that came in the last substep. Restitution then takes each body to be free,
  /// so after it the joints take up their part, and a ball comes off a light flipper as it does off the stop behind
  /// that.
  void bear_bounces() {
    const auto bounces = [&](const DirectLink& link) {
      if (link.is_joint) return false;
      kernels_.read_contact(group_, solver_.schedule_->lane_of_contact[link.slot], contact_of(link).lane);
      return contact_of(link).lane.bounces;
    };
    if (!state_.has_joints || std::ranges::none_of(links(), bounces)) return;
    // Its rows give a little in a blow, and less with each solve.
    for (int round = 0; round < (group_.has_bounced ? 1 : 3); ++round) solve();
  }

  void store() {
    for_each_joint([&](DirectJoint<Space>& joint, const DirectLink& link) {
      wide::store_rows(of_joints_, joint.batch, link.place);
    });
  }

 private:
  using One = scalar::Lanes;

  static constexpr int max_break_rounds = 3;
  static constexpr int max_drift_rounds = 3;

  [[nodiscard]] std::span<const DirectLink> links() const {
    return plan_.links.span().subspan(system_.links.begin, system_.links.size());
  }
  [[nodiscard]] Index number_of(Index body) const { return solver_.schedule_->number_of_slot[plan_.slots[body]]; }
  [[nodiscard]] std::array<Index, 2> numbers_of(const DirectLink& joint) const {
    return solver_.schedule_->numbers_of_joint[joint.slot];
  }
  [[nodiscard]] DirectContact<Space>& contact_of(const DirectLink& link) const {
    return solver_.contacts_[static_cast<Index>(&link - plan_.links.data())];
  }

  [[nodiscard]] bool is_jointed(Index body) const {
    return body != none &&
           (static_cast<int>(space_.starts[number_of(body)].inertia.flags[0]) & body_flag::jointed) != 0;
  }

  template <class Visit>
  void for_each_joint(Visit visit) const {
    for (const DirectLink& link : links()) {
      if (link.is_joint) visit(solver_.joints_[link.place], link);
    }
  }

  template <class Visit>
  void for_each_body(Visit visit) const {
    for (Index body = system_.bodies.begin; body < system_.bodies.end; ++body) visit(body);
  }

  void add_motion(Index body, double share, const Column<n>& motion) const {
    solver_.roots_[body].add_motion(space_.velocities[number_of(body)], share, motion);
  }

  void settle_motion() const {
    for_each_body([&](Index body) { add_motion(body, 1, solver_.settled_[body] = solver_.motion_[body]); });
  }

  /// Contacts have moved since the last step, and so the great impulses on a light body no longer cancel. The lanes
  /// must not see the speed that this gives it.
  void balance_warm_start() {
    write_rows(true).solve();
    settle_motion();
    read_rows();
    for_each_joint([](DirectJoint<Space>& joint, const DirectLink& /*link*/) {
      for (int i = 0; i < joint.batch.count; ++i) joint.batch.step_impulses[i] = -joint.impulse(i);
    });
  }

  /// What the last solve has found beyond the motion that is settled.
  [[nodiscard]] Column<n> excess_of(Index body) const {
    Column<n> excess = solver_.motion_[body];
    add_times<n>(excess, -1, solver_.settled_[body]);
    return excess;
  }

  /// Gives the bodies a share of that, in place of any earlier one.
  void apply_excess(double share) const {
    for_each_body([&](Index body) {
      Column<n> change = std::exchange(solver_.extra_[body], {});
      add_times<n>(solver_.extra_[body], share, excess_of(body));
      add_times<n>(change, -1, solver_.extra_[body]);
      add_motion(body, -1, change);
    });
  }

  /// In rad, of any body in a substep.
  [[nodiscard]] float widest_turn_of_excess() const {
    float turn = 0;
    for_each_body([&](Index body) {
      Twist<Space, float> motion{};
      solver_.roots_[body].add_motion(motion, group_.substep, excess_of(body));
      turn = max(turn, length(motion.angular));
    });
    return turn;
  }

  /// Solves again with each row closing its error and following its drift, until the drifts are those of the velocities
  /// that result.
  void correct_positions(ActiveSet<n> set) const {
    constexpr float widest_undamped_turn = 0.005F;  // rad
    double energy = 0;
    for_each_body([&](Index body) { energy += solver_.roots_[body].twice_energy(space_.velocities[number_of(body)]); });
    for (BoundedRow<n>& row : set.system.rows) {
      row.plain = row.next;
      row.offset += row.gain * row.closing;
    }
    find_drifts();
    float turn = 0;
    for_each_joint(
        [&](const DirectJoint<Space>& joint, const DirectLink& /*link*/) { turn = max(turn, joint.turn_squared); });
    turn = sqrt(turn);
    set.solve_again();
    if (!state_.has_joints || widest_turn_of_excess() <= widest_undamped_turn + 0.1F * turn) {
      keep_real_motion(set, follow_drifts(set, turn), turn, energy);
    } else {
      keep_real_motion(set, apply_correction(turn), turn, energy);
      damp_correction(set);
      follow_drifts(set, turn);
      forget_factor();
    }
    for (BoundedRow<n>& row : set.system.rows) row.next = row.plain;
  }

  /// Returns whether any has changed enough to matter.
  bool find_drifts() const {
    constexpr float tolerance = 0.002F;  // of the slop
    float change = 0;
    for_each_joint([&](DirectJoint<Space>& joint, const DirectLink& link) {
      change = max(change, joint.find_drifts(of_joints_, link.place, rows_));
    });
    return change > tolerance * group_.step->tolerances.slop;
  }

  /// Returns the share of the last solve that it has applied.
  double follow_drifts(const ActiveSet<n>& set, float turn) const {
    double applied = apply_correction(turn);
    for (int round = 1; round < max_drift_rounds && find_drifts(); ++round) {
      set.solve_again();
      applied = apply_correction(turn);
    }
    return applied;
  }

  /// The Jacobians hold only for small turns, so a correction that is wider than the bodies' own `turn` is scaled down.
  /// Returns by how much.
  double apply_correction(float turn) const {
    const float most = max(turn, 0.25F);
    const double share = most / max(widest_turn_of_excess(), most);
    apply_excess(share);
    return share;
  }

  /// Following an arc changes a velocity by about h ω of itself, and that is real. But a chain that is all but straight
  /// asks for far more, and so does a joint that has been torn open. The bodies move by all of it, and keep only as
  /// much as could be real, so that it gives them no energy. Contacts that are wedged move nothing, but
  /// store energy that the next solve would let out.
  void keep_real_motion(const ActiveSet<n>& set, double applied, float turn, double twice_energy) const {
    constexpr double real_closing_speed = 0.25;  // m/s. Without it, a taut chain would not feel its load.
    if (!state_.has_joints) return;
    double asked = 1e-300;
    for_each_body([&](Index body) { asked += inner<n>(solver_.extra_[body], solver_.extra_[body]); });
    for (const BoundedRow<n>& row : set.system.rows) {
      if (row.low == 0) asked += square(applied * (row.next - row.plain)) / max(row.gain, 1e-300);
    }
    const double allowed = (set.is_spent() ? 0 : square(2 * turn) * twice_energy) +
                           state_.mass * square(real_closing_speed * group_.step->tolerances.meter);
    const double kept = sqrt(min(allowed / asked, 1.0));
    for_each_body([&](Index body) {
      add_times<n>(solver_.settled_[body], kept, solver_.extra_[body]);
      for (double& part : solver_.extra_[body]) part *= 1 - kept;
    });
    for (BoundedRow<n>& row : set.system.rows) row.plain += kept * applied * (row.next - row.plain);
  }

  /// To first order, a chain that is all but straight closes its gaps most cheaply by flinging its light links past
  /// straight, which leaves it as open as before. So the correction is solved again, with dampers against bending for
  /// the tension that would draw the whole system in: a step of Levenberg and Marquardt.
  void damp_correction(ActiveSet<n>& set) const {
    double closing = 0;
    for_each_joint(
        [&](const DirectJoint<Space>& joint, const DirectLink& /*link*/) { closing += joint.closing_speed(rows_); });
    const float tension = to_positive_float(group_.substep * state_.mass * closing);
    RowWriter<Space> out(group_, space_.velocities, solver_.roots_.data(), state_.size, rows_);
    const Index first = out.count = static_cast<Index>(set.system.rows.size());
    for_each_joint([&](const DirectJoint<Space>& /*joint*/, const DirectLink& link) {
      out.begin(link, numbers_of(link));
      solver_.tensions_[link.place].write_for(out, link, tension);
    });
    for (BoundedRow<n>& row : std::span(rows_ + first, rows_ + out.count)) {
      row.speed = -row.along(solver_.settled_.data());
      row.is_free = true;
    }
    set.system.rows = {rows_, out.count};
    forget_factor();
    set.solve_again();
  }

  /// A force that is applied, or that a drive gives, counts as the mass that would weigh as much.
  void measure_system() {
    SystemSize& size = state_.size;
    const auto& first = space_.starts[number_of(system_.bodies.begin)];
    double force = 0;
    double torque = 0;
    for (Index body = system_.bodies.begin; body < system_.bodies.end; ++body) {
      const AwakeBody<Space>& awake = group_.step->bodies[plan_.slots[body]];
      size.mass += reciprocal_or_zero(awake.mass.inverse_mass);
      force += length(awake.load.force);
      size.length =
          max(size.length, length(awake.position - first.position) + length(awake.frame.center) + awake.limits.radius);
    }
    for_each_joint([&](const DirectJoint<Space>& joint, const DirectLink& /*link*/) {
      for (const auto& arm : joint.batch.shared.arms) size.length = max<double>(size.length, length(arm).native);
      for (int i = joint.batch.locks; i < joint.batch.count; ++i) {
        const auto& axis = joint.batch.drives[i].axis;
        if (axis.stiffness.native > 0 || axis.max_motor_force.native > 0)
          (joint.batch.is_angle(i) ? torque : force) += abs(joint.impulse(i)) / group_.substep;
      }
    });
    size.length *= 2;
    size.bodies = system_.bodies.size();
    state_.mass = size.mass;
    size.mass += (force + torque / size.length) / (9.81 * group_.step->tolerances.meter);
    size.inertia = size.mass * square(size.length);
  }

  /// The inertia of a body with joints follows its pose. So the next warm start of its contacts must too.
  void turn_inertia() const {
    if constexpr (Space::dimensions == 3) {
      auto* const corrections = solver_.warm_start_corrections_.data();
      for (const DirectLink& link : links()) {
        if (link.is_joint) continue;
        const DirectContact<Space>& contact = contact_of(link);
        const JacobianRow<Space, float> impulse = contact.impulse();
        if (link.body[0] != none && contact.lane.moves[0]) corrections[link.body[0]] += impulse.angular_a;
        if (link.body[1] != none && contact.lane.moves[1]) corrections[link.body[1]] += impulse.angular_b;
      }
      for (Index body = system_.bodies.begin; body < system_.bodies.end; ++body) {
        MassRoot<Space>& root = solver_.roots_[body];
        const InertiaRow<Space, float>& now = space_.starts[number_of(body)].inertia;
        const Vec3 impulse = corrections[body];
        const Vec3 before = root.inverse_inertia * impulse;
        constexpr int turns = body_flag::jointed | body_flag::anisotropic;
        if ((static_cast<int>(now.flags[0]) & turns) == turns) root = MassRoot<Space>::of(now);
        corrections[body] = root.inverse_inertia * impulse - before;
      }
    }
  }

  /// In factorisations. It is the greater the less that each costs, and far greater for a stack than for a heap that
  /// churns.
  [[nodiscard]] int find_budget() const {
    constexpr double allowance = 2e4;  // In units of the work of one row.
    constexpr double per_joint = 1e4;
    constexpr double for_steadiness = 200;
    constexpr double steady_spin = 0.1;  // rad/s
    double work = system_.rows.size();
    double spin = 0;
    for_each_body([&](Index body) {
      work += square<double>(plan_.pattern.columns[body].size());
      spin += length_squared(space_.velocities[number_of(body)].angular);
    });
    double joints = 0;  // Not counting welds, which are here only while they break or close.
    for_each_joint(
        [&](const DirectJoint<Space>& joint, const DirectLink& /*link*/) { joints += joint.batch.locks < n ? 1 : 0; });
    const double churn = spin / (square(steady_spin) * system_.bodies.size());
    return static_cast<int>(4 * group_.step->seconds / group_.substep + (allowance + per_joint * joints) / work +
                            for_steadiness / (1 + churn));
  }

  /// For when the Jacobians change.
  void forget_factor() const { solver_.factored_[system_.rows.begin] = -1; }

  void follow_poses() {
    forget_factor();
    for (Index body = system_.bodies.begin; body < system_.bodies.end; ++body) {
      solver_.shaking_[body] = 0;
    }
    for_each_joint([&](const DirectJoint<Space>& joint, const DirectLink& link) {
      solver_.tensions_[link.place].measure(joint, link, group_.substep, solver_.shaking_.data());
    });
    for_each_joint([&](const DirectJoint<Space>& /*joint*/, const DirectLink& link) {
      solver_.tensions_[link.place].make_dampers(link, solver_.shaking_.data());
    });
  }

  void take_back_dampers(const DirectJoint<Space>& joint, const DirectLink& link) const {
    const wide::JointBodies<Space, One> bodies(of_joints_, space_, link.place);
    PairVelocity<Space, One> velocity = bodies.read(space_.velocities);
    velocity.add(-1.0F, joint.batch.anchors.response(
                            std::bit_cast<JacobianRow<Space, One>>(solver_.tensions_[link.place].impulse())));
    bodies.write_velocities(velocity);
    solver_.tensions_[link.place].clear();
  }

  /// A servo that has far to go must know all that it moves, to brake in time. That is at most the whole system.
  void weigh_servos() {
    const auto least = [&](const DirectJoint<Space>& joint, int i) {
      return 1 / (state_.mass * (joint.batch.is_angle(i) ? square(state_.size.length) : 1));
    };
    bool needed = false;
    for_each_joint([&](DirectJoint<Space>& joint, const DirectLink& /*link*/) {
      for (int i = joint.batch.locks; i < joint.batch.count; ++i) {
        wide::Drive<One>& drive = joint.batch.drives[i];
        drive.stiffest = 1e12F;
        drive.most_braking = state_.mass > 0 ? to_positive_float(least(joint, i)) : largest_float;
        drive.begin(joint.batch.shared.rows[i].position, joint.batch.at(i, i), group_.substep);
        needed = needed || any(drive.is_braking());
      }
    });
    if (!needed) return;
    const ActiveSet<n> set = write_rows(true);
    set.factorise();
    for_each_joint([&](DirectJoint<Space>& joint, const DirectLink& /*link*/) {
      for (int i = joint.batch.locks; i < joint.batch.count; ++i) {
        wide::Drive<One>& drive = joint.batch.drives[i];
        if (any(drive.is_braking()))
          drive.most_braking = max(drive.most_braking.native,
                                   to_positive_float(set.system.inverse_effective_mass(rows_[joint.motor_row(i)])));
      }
    });
  }

  ActiveSet<n> write_rows(bool pushes) {
    RowWriter<Space> out(group_, space_.velocities, solver_.roots_.data(), state_.size, rows_);
    for (const DirectLink& link : links()) {
      if (link.is_joint) {
        out.begin(link, numbers_of(link));
        solver_.joints_[link.place].write(out, pushes);
        solver_.tensions_[link.place].write(out);
      } else {
        DirectContact<Space>& contact = contact_of(link);
        kernels_.read_contact(group_, solver_.schedule_->lane_of_contact[link.slot], contact.lane);
        contact.meshes = is_jointed(link.body[0]) && is_jointed(link.body[1]);
        contact.write(out, link, pushes);
      }
    }
    CAIRN_ASSERT(out.count <= system_.rows.size());
    return ActiveSet<n>({{&plan_.pattern, system_.bodies, solver_.diagonal_.data(), solver_.below_.data()},
                         {rows_, out.count},
                         solver_.factored_.data() + system_.rows.begin,
                         solver_.motion_.data(),
                         solver_.spare_.data(),
                         &state_.budget});
  }

  void read_rows() const {
    const BoundedRow<n>* row = rows_;
    for (const DirectLink& link : links()) {
      if (link.is_joint) {
        row = solver_.tensions_[link.place].read(solver_.joints_[link.place].read(rows_));
      } else {
        row = contact_of(link).read(row);
        kernels_.write_contact(group_, solver_.schedule_->lane_of_contact[link.slot], contact_of(link).lane.impulses);
      }
    }
  }

  /// Solves again while any joint is past its strength.
  void give_way(const ActiveSet<n>& set, bool pushes) const {
    const float seconds = group_.step->seconds;
    int round = 0;
    for (; round < max_break_rounds; ++round) {
      bool bounded = false;
      for_each_joint([&](const DirectJoint<Space>& joint, const DirectLink& /*link*/) {
        bounded = joint.bound_by_strength(rows_, seconds) || bounded;
      });
      if (!bounded) break;
      set.solve_again();
    }
    if (round == 0 || pushes) return;
    for_each_joint(
        [&](DirectJoint<Space>& joint, const DirectLink& /*link*/) { joint.break_at_strength(rows_, seconds); });
  }

  DirectSolver& solver_;
  const DirectPlan& plan_;
  const DirectSystem& system_;
  SystemState& state_;
  const GroupContext<Space>& group_;
  GroupContext<Space> of_joints_;  ///< It lists the direct joints as batches of one.
  const Kernels<Space>& kernels_;
  wide::Workspace<Space, One> space_;  ///< Only its rows of bodies, which are the same at any width.
  BoundedRow<n>* rows_;
};

template <class Space>
DirectSolver<Space>::DirectSolver(const Allocator& allocator)
    : allocator_(&allocator),
      systems_(allocator),
      roots_(allocator),
      contacts_(allocator),
      joints_(allocator),
      tensions_(allocator) {}

template <class Space>
DirectSolver<Space>::DirectSolver(DirectSolver&& other) noexcept = default;
template <class Space>
DirectSolver<Space>& DirectSolver<Space>::operator=(DirectSolver&& other) noexcept = default;
template <class Space>
DirectSolver<Space>::~DirectSolver() = default;

template <class Space>
Index DirectSolver<Space>::most_rows_of_contact() {
  return DirectContact<Space>::most_rows;
}

template <class Space>
Index DirectSolver<Space>::most_rows_of_joint(const JointLayout& layout) {
  return DirectJoint<Space>::most_rows(layout) + 2 * Tension<Space>::most_rows;
}

template <class Space>
bool DirectSolver<Space>::reserve(const DirectPlan& plan, const Schedule& schedule, const JointPlan& joints) {
  plan_ = &plan;
  schedule_ = &schedule;
  const auto resize = [](Index count, auto&... arrays) { return (arrays.resize(count) && ...); };
  if (!resize(plan.systems.size(), systems_) ||
      !resize(plan.slots.size(), roots_, warm_start_corrections_, shaking_, motion_, spare_, settled_, extra_,
              diagonal_) ||
      !resize(plan.pattern.blocks.size(), below_) || !resize(plan.row_count, rows_) ||
      !factored_.assign(plan.row_count, 0) || !resize(plan.links.size(), contacts_) ||
      !resize(plan.joint_count, joints_, tensions_, layouts_, joint_slots_, joint_ends_[0], joint_ends_[1])) {
    return false;
  }
  for (const DirectLink& link : plan.links) {
    if (!link.is_joint) continue;
    joint_slots_[link.place] = link.slot;
    layouts_[link.place] = joints.links[joints.place_of_slot[link.slot]].layout;
    for (const int side : {0, 1}) joint_ends_[side][link.place] = schedule.numbers_of_joint[link.slot][side];
  }
  return true;
}

template <class Space>
void DirectSolver<Space>::run(DirectPass pass, Index system, const GroupContext<Space>& group,
                              const Kernels<Space>& kernels) {
  Run run(*this, system, group, kernels);
  if (pass == DirectPass::load) run.load();
  if (pass == DirectPass::solve) run.solve();
  if (pass == DirectPass::moved) run.stop_closing();
  if (pass == DirectPass::bounce) run.bear_bounces();
  if (pass == DirectPass::store) run.store();
}

template class DirectSolver<Space2>;
template class DirectSolver<Space3>;

}  // namespace cairn

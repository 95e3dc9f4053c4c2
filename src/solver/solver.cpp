#include "solver/solver.hpp"

#include "solver/data/stiffness.hpp"

namespace cairn {
namespace {

/// ζ. Both are Box2D's defaults.
constexpr float contact_damping_ratio = 10;
constexpr float joint_damping_ratio = 2;
/// It rises with the frequency, so that overlaps part no faster.
constexpr float stacking_damping_ratio = 14;

/// The least work, in lanes, that is worth handing to another thread.
constexpr Index contact_grain = 32;
constexpr Index body_grain = 128;

/// One worker's way through the substeps of a group.
template <class Space>
class GroupRun {
 public:
  GroupRun(const Kernels<Space>& kernels, const GroupContext<Space>& context, const Schedule& schedule,
           const Group& group, DirectSolver<Space>& direct, ScalarConstraints<Space>& scalars,
           StageWorker& stage_worker)
      : kernels_(kernels),
        context_(context),
        schedule_(schedule),
        group_(group),
        direct_(direct),
        systems_(direct.plan().systems_of(group)),
        scalars_(scalars.has_any(group) ? &scalars : nullptr),
        stage_worker_(stage_worker) {}

  void run() {
    const Settings& settings = context_.step->settings;
    for_bodies(kernels_.load_bodies, context_.body_count);
    for_scalar_constraints(ScalarPass::start);
    iterate(kernels_.load_joints, group_.joint_stages);
    iterate(kernels_.load_contacts, group_.stages);
    context_.joint_pass = {.pushes = true, .first = true};
    for_systems(DirectPass::load);
    for (Index substep = 0; substep < group_.substeps; ++substep) {
      context_.time = (static_cast<float>(substep) + 0.5F) * context_.substep;
      if (substep > 0) for_bodies(kernels_.accelerate_bodies, context_.member_count);
      for_scalar_constraints(ScalarPass::begin_substep);
      for (Index i = 0; i < settings.velocity_iterations; ++i) {
        for_scalar_constraints(ScalarPass::push);
        solve_joints({.pushes = true, .first = i == 0});
        iterate(kernels_.push_contacts, group_.stages);
        solve_systems({.pushes = true, .first = i == 0});
      }
      for_bodies(kernels_.move_bodies, context_.body_count);
      for_systems(DirectPass::moved);
      for_scalar_constraints(ScalarPass::move);
      for (Index i = 0; i < settings.relax_iterations; ++i) {
        for_scalar_constraints(ScalarPass::relax);
        solve_joints({.pushes = false, .first = i == 0});
        context_.last_relax = i + 1 == settings.relax_iterations;
        iterate(kernels_.relax_contacts, group_.stages);
        solve_systems({.pushes = false, .first = i == 0});
      }
      for_scalar_constraints(ScalarPass::end_substep);
    }
    context_.joint_pass = {.pushes = false, .first = false};
    for_systems(DirectPass::bounce);
    iterate(kernels_.bounce_contacts, group_.stages);
    context_.last_relax = false;
    context_.has_bounced = true;
    for_systems(DirectPass::bounce);
    iterate(kernels_.finish_contacts, group_.stages);
    share(kernels_.store_joints, {0, context_.joint_batches}, body_grain / kernels_.width);
    for_systems(DirectPass::store);
    for_bodies(kernels_.store_bodies, context_.member_count);
  }

 private:
  using Kernel = typename Kernels<Space>::Kernel;

  void solve_joints(JointPass pass) {
    for (Index i = 0; i < context_.step->settings.joint_iterations; ++i) {
      context_.joint_pass = {pass.pushes, pass.first && i == 0};
      iterate(kernels_.solve_joints, group_.joint_stages);
    }
  }

  void share(Kernel kernel, Range batches, Index grain) {
    stage_worker_.stage(batches.begin, batches.end, grain,
                        [&](Index begin, Index end) { kernel(context_, {begin, end}); });
  }
  void for_bodies(Kernel kernel, Index count) {
    share(kernel, {0, count / kernels_.width}, body_grain / kernels_.width);
  }
  void iterate(Kernel kernel, Range stages) {
    for (const Stage& stage : schedule_.stages.span().subspan(stages.begin, stages.size())) {
      share(kernel, stage.batches, stage.serial ? none : contact_grain / kernels_.width);
    }
  }
  void for_scalar_constraints(ScalarPass pass) {
    if (scalars_ == nullptr) return;
    stage_worker_.stage(0, 1, none, [&](Index /*begin*/, Index /*end*/) {
      scalars_->run(pass, group_, schedule_, context_, reinterpret_cast<Twist<Space, float>*>(context_.scratch));
    });
  }
  void for_systems(DirectPass pass) {
    stage_worker_.stage(systems_.begin, systems_.end, 1, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i) direct_.run(pass, i, context_, kernels_);
    });
  }
  void solve_systems(JointPass pass) {
    context_.joint_pass = pass;
    for_systems(DirectPass::solve);
  }

  const Kernels<Space>& kernels_;
  GroupContext<Space> context_;
  const Schedule& schedule_;
  const Group& group_;
  DirectSolver<Space>& direct_;
  Range systems_;
  ScalarConstraints<Space>* scalars_;  ///< Null if the group has none.
  StageWorker& stage_worker_;
};

}  // namespace

template <class Space>
std::size_t Solver<Space>::lines_before_joints(const Group& group) const {
  const std::size_t bytes =
      kernels_->scratch_bytes(group.members.size() + group.body_copies.size(), group.lanes.size() / kernels_->width);
  return bytes / cache_line + 1;
}

template <class Space>
bool Solver<Space>::reserve(const Schedule& schedule, Index workers) {
  std::size_t large_bytes = 0;
  std::size_t small_bytes = 0;
  large_groups_ = 0;
  for (const Group& group : schedule.groups) {
    const bool large = group.constraints() > Schedule::max_packed_constraints;
    std::size_t& most = large ? large_bytes : small_bytes;
    most = std::max(most, cache_line * lines_before_joints(group) + group.row_batches * kernels_->joint_batch_bytes +
                              group.pin_batches * kernels_->pin_batch_bytes);
    if (large) ++large_groups_;
  }
  lines_per_worker_ = static_cast<Index>(small_bytes / cache_line + 1);
  const std::uint64_t small_lines =
      std::uint64_t{lines_per_worker_} * std::min(workers, schedule.groups.size() - large_groups_);
  scratch_.clear();
  return scratch_.resize(std::max<std::uint64_t>(large_bytes / cache_line + 1, small_lines));
}

template <class Space>
void Solver<Space>::solve(const StepContext<Space>& step, const Schedule& schedule, const AwakeBody<Space>* body_copies,
                          ScalarConstraints<Space>& scalars, Workers& workers) {
  const auto solve_group = [&](const Group& group, Line* scratch, StageWorker& stage_worker) {
    CAIRN_ASSERT(group.substeps > 0 && group.members.size() % kernels_->width == 0 &&
                 group.lanes.size() % kernels_->width == 0);
    CAIRN_ASSERT(scratch + lines_before_joints(group) <= scratch_.end());
    const float substep = step.seconds / static_cast<float>(group.substeps);
    // A step that is far longer than usual would be unstable at the usual stiffness.
    const float seconds = clamp(step.typical_seconds, step.seconds / 2.05F, 1.0F);
    const float hertz = contact_hertz(group.substeps, seconds);
    auto* const joints = reinterpret_cast<std::byte*>(scratch + lines_before_joints(group));
    const GroupContext<Space> context{
        .step = &step,
        .substep = substep,
        .between_dynamic =
            make_softness(max(hertz, stacking_hertz(group.substeps, seconds)), stacking_damping_ratio, substep),
        .against_immovable = make_softness(2 * hertz, contact_damping_ratio / 2, substep),
        .in_joints = make_softness(2 * hertz, joint_damping_ratio, substep),
        .members = schedule.members.data() + group.members.begin,
        .body_copies = body_copies + group.body_copies.begin,
        .member_count = group.members.size(),
        .body_count = group.members.size() + group.body_copies.size(),
        .contacts = schedule.contacts.data() + group.lanes.begin,
        .ends_a = schedule.ends[0].data() + group.lanes.begin,
        .ends_b = schedule.ends[1].data() + group.lanes.begin,
        .contact_batches = group.lanes.size() / kernels_->width,
        .joints = schedule.joints.data() + group.joint_lanes.begin,
        .joint_ends = {schedule.joint_ends[0].data() + group.joint_lanes.begin,
                       schedule.joint_ends[1].data() + group.joint_lanes.begin},
        .joint_kinds = schedule.joint_kinds.data() + group.joint_lanes.begin / kernels_->width,
        .joint_batches = group.joint_lanes.size() / kernels_->width,
        .scratch = reinterpret_cast<std::byte*>(scratch),
        .joint_scratch = joints,
        .pin_scratch = joints + group.row_batches * kernels_->joint_batch_bytes,
        .worker = stage_worker.index(),
        .has_joints = group.joints > 0,
        .streams = group.constraints() > 4 * Schedule::max_packed_constraints,
    };
    GroupRun<Space>(*kernels_, context, schedule, group, direct_, scalars, stage_worker).run();
  };

  const auto solve_large_groups = [&](StageWorker stage_worker) {
    for (Index i = 0; i < large_groups_; ++i) solve_group(schedule.groups[i], scratch_.data(), stage_worker);
  };
  if (large_groups_ > 0 && workers.count() > 1) {
    StageProgress progress;
    workers.run(workers.count(), [&](Index worker) { solve_large_groups({progress, workers.count(), worker}); });
  } else {
    solve_large_groups({});
  }

  workers.for_each(schedule.groups.size() - large_groups_, 1, [&](Index begin, Index end, Index worker) {
    StageWorker alone;
    for (Index i = begin; i < end; ++i) {
      solve_group(schedule.groups[large_groups_ + i], &scratch_[worker * lines_per_worker_], alone);
    }
  });
}

template class Solver<Space2>;
template class Solver<Space3>;

}  // namespace cairn

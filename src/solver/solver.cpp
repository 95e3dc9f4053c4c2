#include "solver/solver.hpp"

#include "math/scalar.hpp"

namespace cairn {
namespace {

constexpr float contact_damping_ratio = 10;

/// The least work, in lanes, that is worth handing to another thread.
constexpr Index contact_grain = 32;
constexpr Index body_grain = 128;

/// Contacts are springs of 30 Hz, and stiffen with the substeps from 7 on. The step's length only ever softens them:
/// a spring above an eighth of the substep rate rings, and a stiffened one is kept to a twelfth, or loads hop on it.
float contact_hertz(Index substeps, float substep) {
  return max(min(30.0F, 0.125F / substep), min(5 * static_cast<float>(substeps), 1 / (12 * substep)));
}

Softness make_softness(float hertz, float damping_ratio, float substep) {
  const float omega = 2 * pi * hertz;
  const float damping = 2 * damping_ratio + substep * omega;
  const float stiffness = substep * omega * damping;
  const float mass_scale = stiffness / (1 + stiffness);
  return {mass_scale * omega / damping, mass_scale};
}

template <class Space>
void run_substeps(const Kernels<Space>& kernels, GroupContext<Space> group, Index substeps,
                  std::span<const Stage> stages, CrewMember& crew) {
  using Kernel = typename Kernels<Space>::Kernel;
  const auto run = [&](Kernel kernel, Range batches, Index grain) {
    crew.stage(batches.begin, batches.end, grain, [&](Index begin, Index end) { kernel(group, {begin, end}); });
  };
  const auto for_bodies = [&](Kernel kernel, Index count) {
    run(kernel, {0, count / kernels.width}, body_grain / kernels.width);
  };
  const auto sweep = [&](Kernel kernel) {
    for (const Stage& stage : stages) run(kernel, stage.batches, stage.serial ? none : contact_grain / kernels.width);
  };
  const Settings& settings = group.step->settings;

  for_bodies(kernels.load_bodies, group.body_count);
  sweep(kernels.load_contacts);
  for (Index substep = 0; substep < substeps; ++substep) {
    if (substep > 0) for_bodies(kernels.accelerate_bodies, group.member_count);
    for (Index i = 0; i < settings.velocity_iterations; ++i) sweep(kernels.push_contacts);
    for_bodies(kernels.move_bodies, group.body_count);
    for (Index i = 1; i <= settings.relax_iterations; ++i) {
      group.last_relax = i == settings.relax_iterations;
      sweep(kernels.relax_contacts);
    }
  }
  sweep(kernels.bounce_contacts);
  sweep(kernels.finish_contacts);
  for_bodies(kernels.store_bodies, group.member_count);
}

}  // namespace

template <class Space>
bool Solver<Space>::reserve(const Schedule& schedule, Index workers) {
  std::size_t large_bytes = 0;
  std::size_t small_bytes = 0;
  large_groups_ = 0;
  for (const Group& group : schedule.groups) {
    const bool large = group.contacts > Schedule::max_packed_contacts;
    std::size_t& most = large ? large_bytes : small_bytes;
    most = std::max(most, kernels_->scratch_bytes(group.members.size() + group.guests.size(),
                                                  group.lanes.size() / kernels_->width));
    if (large) ++large_groups_;
  }
  lines_per_worker_ = static_cast<Index>(small_bytes / cache_line + 1);
  const std::uint64_t small_lines =
      std::uint64_t{lines_per_worker_} * std::min(workers, schedule.groups.size() - large_groups_);
  scratch_.clear();
  return scratch_.resize(std::max<std::uint64_t>(large_bytes / cache_line + 1, small_lines));
}

template <class Space>
void Solver<Space>::solve(const StepContext<Space>& step, const Schedule& schedule, const AwakeBody<Space>* guests,
                          Workers& workers) {
  const auto solve_group = [&](const Group& group, Line* scratch, CrewMember& crew) {
    const float substep = step.seconds / static_cast<float>(group.substeps);
    const float hertz = contact_hertz(group.substeps, substep);
    const GroupContext<Space> context{
        .step = &step,
        .substep = substep,
        .between_dynamic = make_softness(hertz, contact_damping_ratio, substep),
        .against_immovable = make_softness(2 * hertz, contact_damping_ratio / 2, substep),
        .members = schedule.members.data() + group.members.begin,
        .guests = guests + group.guests.begin,
        .member_count = group.members.size(),
        .body_count = group.members.size() + group.guests.size(),
        .contacts = schedule.contacts.data() + group.lanes.begin,
        .ends_a = schedule.ends[0].data() + group.lanes.begin,
        .ends_b = schedule.ends[1].data() + group.lanes.begin,
        .contact_batches = group.lanes.size() / kernels_->width,
        .scratch = reinterpret_cast<std::byte*>(scratch),
        .worker = crew.index(),
    };
    run_substeps(*kernels_, context, group.substeps,
                 schedule.stages.span().subspan(group.stages.begin, group.stages.size()), crew);
  };

  const auto solve_large_groups = [&](CrewMember crew) {
    for (Index i = 0; i < large_groups_; ++i) solve_group(schedule.groups[i], scratch_.data(), crew);
  };
  if (large_groups_ > 0 && workers.count() > 1) {
    CrewBoard board;
    workers.run(workers.count(), [&](Index worker) { solve_large_groups({board, workers.count(), worker}); });
  } else {
    solve_large_groups({});
  }

  workers.for_each(schedule.groups.size() - large_groups_, 1, [&](Index begin, Index end, Index worker) {
    CrewMember alone;
    for (Index i = begin; i < end; ++i) {
      solve_group(schedule.groups[large_groups_ + i], &scratch_[worker * lines_per_worker_], alone);
    }
  });
}

template class Solver<Space2>;
template class Solver<Space3>;

}  // namespace cairn

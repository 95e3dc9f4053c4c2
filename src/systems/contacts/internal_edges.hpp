// Internal edges between separate colliders. A slider that one collider supports is collided with the next as if that
// stood alone, and finds an edge where the two make one surface. Such a contact lies in the plane of the support and
// leans further than the ground does just beyond it. Its normal is turned to match the ground there, or it is disabled.
//
// So is a speculative impact that is hidden behind something else.
#pragma once

#include "collision/2d/rays.hpp"
#include "collision/3d/rays.hpp"
#include "solver/schedule/coloring.hpp"
#include "systems/contacts/contact_lists.hpp"

namespace cairn {

/// A contact as one of its colliders, the slider, sees the other, the ground. All is in world axes.
template <class Space>
struct SlidingContact {
  SlidingContact(const Contacts<Space>& contacts, const AwakePair<Space>& pair, Index contact_slot, int slider_side)
      : contact(&contacts.awake[contact_slot]),
        slot(contact_slot),
        side(slider_side),
        ground(&contacts.bodies.colliders[pair.proxy[1 - side]]),
        ground_body(pair.node[1 - side]),
        poses{contacts.bodies.pose_of(pair.node[0]), contacts.bodies.pose_of(pair.node[1])} {
    const std::array points{to_world(poses[0], contact->anchors.anchor_a),
                            to_world(poses[1], contact->anchors.anchor_b)};
    const auto towards_b = contact->has(contact_flag::normal_of_b) ? rotate(poses[1].rotation, contact->depth.normal_b)
                                                                   : rotate(poses[0].rotation, contact->frame.normal);
    on_slider = points[side];
    on_ground = points[1 - side];
    normal = side == 1 ? towards_b : -towards_b;
    separation = dot(to_float(on_slider - on_ground), normal) + std::ranges::min(contact->depth.offset);
  }

  [[nodiscard]] bool is_nearer_than(const SlidingContact& other) const {
    return std::pair(separation, slot) < std::pair(other.separation, other.slot);
  }

  const Contact<Space>* contact;
  Index slot;
  int side;
  const ColliderRecord<Space>* ground;
  Index ground_body;
  std::array<BasicPose<Space>, 2> poses;
  typename Space::Position on_slider;
  typename Space::Position on_ground;
  typename Space::Vector normal;  ///< Towards the slider.
  float separation;
};

template <class Space>
class InternalEdgeFinder {
 public:
  InternalEdgeFinder(const Contacts<Space>& contacts, const AwakePair<Space>& pair, int slider_side)
      : contacts_(&contacts),
        pipeline_(&contacts.pipeline),
        pair_(&pair),
        side_(slider_side),
        slider_(pair.proxy[side_]),
        ground_(pair.proxy[1 - side_]) {}

  /// The nearest support has the say, so the order of the slider's pairs does not matter.
  [[nodiscard]] std::optional<NormalCorrection<Space>> find(Index contact) const {
    std::optional<SlidingContact<Space>> candidate;
    std::optional<SlidingContact<Space>> chosen;
    std::optional<NormalCorrection<Space>> correction;
    for_each_support(contacts_->awake[contact], [&](const SlidingContact<Space>& support) {
      if (chosen && chosen->is_nearer_than(support)) return;
      if (!candidate) candidate.emplace(*contacts_, *pair_, contact, side_);
      const std::optional<Vector> normal = true_normal(*candidate, support);
      if (!normal) return;
      const bool disables = *normal == Vector{};
      if (disables && candidate->is_nearer_than(support) && true_normal(support, *candidate) == Vector{}) return;
      chosen = support;
      correction = {contact, unrotate(candidate->poses[0].rotation, side_ == 1 ? *normal : -*normal)};
    });
    return correction;
  }

 private:
  using Vector = typename Space::Vector;

  /// The sine of an angle too small to kick a slider.
  static constexpr float level = 1e-3F;

  [[nodiscard]] bool are_one_ground(Index a, Index b) const {
    return a == b || (!pipeline_->nodes[a].is_dynamic() && !pipeline_->nodes[b].is_dynamic());
  }

  /// Whether the slider cannot push this body aside on its way to the ground.
  [[nodiscard]] bool holds_back(Index body) const {
    const auto inverse_mass = [&](Index of) { return reciprocal_or_zero(contacts_->bodies.records[of].mass.mass); };
    return !pipeline_->nodes[body].is_dynamic() || (pipeline_->nodes[pair_->node[1 - side_]].is_dynamic() &&
                                                    inverse_mass(body) <= inverse_mass(pair_->node[side_]));
  }

  /// Whether the slider goes further than its own half thickness after the impact. If not, what is dynamic cannot hide
  /// much.
  [[nodiscard]] bool goes_far(const Contact<Space>& contact) const {
    const AwakeBody<Space>& body = contacts_->bodies.awake[pair_->slot[side_]];
    return contact.extra.time_left * length(body.motion.linear) >
           contacts_->bodies.traits[pair_->slot[side_]].thickness;
  }

  /// Visits at least the slider's pairs with the same ground. Those with anything else are wanted only for a shield.
  template <class Visit>
  void for_each_near_pair(bool is_impact, bool is_far, Visit visit) const {
    const Pipeline<Space>& pipeline = *pipeline_;
    const Proxy<Space>& ground = pipeline.proxies[ground_];
    const Index sibling = ground.siblings.next;
    if (!pipeline.node_of(slider_).is_dynamic()) {
      // A fixed slider may have millions of pairs, so the ground's other parts are found by place.
      if (sibling == ground_ || !can_be_dynamic(contacts_->bodies.colliders[slider_].shape)) return;
      if (pipeline.proxies[sibling].siblings.next == ground_) {
        if (overlaps(ground.fat_aabb, pipeline.proxies[sibling].fat_aabb)) visit(pipeline.pairs.find(sibling, slider_));
        return;
      }
      pipeline.bvhs.moving.query(ground.fat_aabb, [&](Index part) {
        if (pipeline.proxies[part].node == ground.node) visit(pipeline.pairs.find(part, slider_));
      });
      return;
    }
    const int anchored = non_dynamic_contact_count(pipeline.graph.node(pair_->slot[side_]));
    const bool has_many = pipeline.node_of(ground_).is_dynamic()
                              ? (is_impact && anchored > 0) || pipeline.proxies[sibling].siblings.next != ground_
                              : std::cmp_greater(anchored, count_contacts(*contacts_, *pair_));
    if (is_far || has_many) {
      pipeline.pairs.for_each_at(slider_, visit);
    } else if (sibling != ground_ && pipeline.node_of(ground_).is_dynamic()) {
      visit(pipeline.pairs.find(sibling, slider_));
    }
  }

  /// The slider's contacts with the same ground, and with whatever may shield the candidate.
  template <class Visit>
  void for_each_support(const Contact<Space>& candidate, Visit visit) const {
    const Pipeline<Space>& pipeline = *pipeline_;
    const bool is_impact = candidate.extra.time_left > 0 && pipeline.nodes[pair_->node[side_]].is_dynamic();
    const bool is_far = is_impact && goes_far(candidate);
    for_each_near_pair(is_impact, is_far, [&](Index id) {
      if (id == none || id == pair_->id || pipeline.pairs[id].slot == none) return;
      const AwakePair<Space>& pair = pipeline.awake_pair(id);
      const int side = pair.proxy[0] == slider_ ? 0 : 1;
      const Index other = pair.node[1 - side];
      if (pair.first_contact == none) return;
      if (!are_one_ground(other, pair_->node[1 - side_]) &&
          !(is_impact && (is_far || !pipeline.nodes[other].is_dynamic()) && holds_back(other)))
        return;
      for (Index c = pair.first_contact; c != none; c = contacts_->awake[c].next) {
        if (contacts_->awake[c].depth.offset[0] < no_point) visit(SlidingContact<Space>(*contacts_, pair, c, side));
      }
    });
  }

  /// Nothing if the candidate is real, and zero if it should not push at all.
  [[nodiscard]] std::optional<Vector> true_normal(const SlidingContact<Space>& candidate,
                                                  const SlidingContact<Space>& support) const {
    const Tolerances& tolerances = contacts_->core.tolerances;
    const float inner = contacts_->bodies.colliders[slider_].size.inner;
    const float flush = clamp(0.1F * inner, tolerances.touch_begin, tolerances.slop);
    const Vector& up = support.normal;
    const float height = dot(to_float(candidate.on_ground - support.on_ground), up);
    if (height < -flush && is_shielded(candidate, support)) return Vector{};

    if (candidate.separation < -tolerances.speculative_distance) return std::nullopt;
    const Vector lean = candidate.normal - dot(candidate.normal, up) * up;
    const float sine = length(lean);
    const float rise = dot(candidate.normal, up);
    if (sine < level || rise < -0.9F || !are_one_ground(candidate.ground_body, support.ground_body))
      return std::nullopt;
    const Basis<Space, float> basis = basis_of(*candidate.contact);
    for (Index i = 0; i < candidate.contact->point_count; ++i) {
      const Vector spread = rotate(candidate.poses[0].rotation, basis.spatial(candidate.contact->spread.place[i]));
      const float point_height = height + dot(spread, up);
      if (point_height > flush || point_height < -tolerances.speculative_distance) return std::nullopt;
    }

    const Vector back = (1 / sine) * lean;
    const Vector beyond =
        ground_beyond(candidate, flush * back + (2 * flush - height) * up, -4 * flush * (back + up), up);
    // The foot of a wall, under which a sharp rim would be wedged.
    if (rise < -level && dot(beyond, up) > rise + level && dot(beyond, back) > level) return beyond;
    if (rise < -0.5F || dot(beyond, back) > sine - level) return std::nullopt;
    if (dot(beyond, back) > level) return beyond;
    return rise > 0.98F ? up : Vector{};
  }

  /// Whether something that the slider meets sooner, and cannot push aside, stands between it and the candidate.
  [[nodiscard]] bool is_shielded(const SlidingContact<Space>& candidate, const SlidingContact<Space>& support) const {
    const float time_left = candidate.contact->extra.time_left;
    if (time_left == 0 || !holds_back(support.ground_body) || !pipeline_->node_of(slider_).is_dynamic() ||
        (support.contact->extra.time_left <= time_left && support.separation > contacts_->core.tolerances.touch_begin))
      return false;
    const ColliderRecord<Space>& slider = contacts_->bodies.colliders[slider_];
    const auto middle = to_world(pose_of(slider, candidate.poses[side_]), inner_point_of(slider.shape));
    const BasicPose<Space> pose = pose_of(*support.ground, support.poses[1 - support.side]);
    return cast_ray(support.ground->shape, unrotate(pose.rotation, to_float(middle - pose.position)),
                    unrotate(pose.rotation, to_float(candidate.on_ground - middle)), 1)
        .has_value();
  }

  /// The normal of the ground where a short ray from beside the contact meets it, or `otherwise`.
  static Vector ground_beyond(const SlidingContact<Space>& candidate, const Vector& offset, const Vector& travel,
                              const Vector& otherwise) {
    const BasicPose<Space>& pose = candidate.poses[1 - candidate.side];
    const BasicTransform<Space>& local = candidate.ground->local;
    const auto rotation = pose.rotation * local.rotation;
    const Vector origin =
        to_inner(local, unrotate(pose.rotation, to_float(candidate.on_ground - pose.position) + offset));
    const auto hit = cast_ray(candidate.ground->shape, origin, unrotate(rotation, travel), 1);
    if (!hit) return otherwise;
    return hit->fraction == 0 ? candidate.normal : rotate(rotation, hit->normal);
  }

  const Contacts<Space>* contacts_;
  const Pipeline<Space>* pipeline_;
  const AwakePair<Space>* pair_;
  int side_;
  Index slider_;
  Index ground_;
};

template <class Space>
void correct_normal(Contacts<Space>& contacts, const NormalCorrection<Space>& correction) {
  Contact<Space>& contact = contacts.awake[correction.contact];
  AwakePair<Space>& pair = contacts.pipeline.awake_pair(contacts.pipeline.graph.contact(correction.contact).pair);
  if (correction.normal == typename Space::Vector{}) {
    disable_contact(pair, contact);
  } else {
    turn_contact(pair, contact, correction.normal);
  }
}

/// Looks at the contacts that this step made. All are tested before any is changed.
template <class Space>
[[nodiscard]] bool correct_internal_edges(Contacts<Space>& contacts) {
  ContactScratch<Space>& scratch = contacts.scratch;
  if (!scratch.near_edges.gather()) return false;
  const Array<Index>& pairs = scratch.near_edges.gathered();
  contacts.core.workers.for_each(pairs.size(), 64, [&](Index begin, Index end, Index worker) {
    for (Index i = begin; i < end; ++i) {
      const AwakePair<Space>& pair = contacts.pipeline.awake_pair(pairs[i]);
      for (Index c = pair.first_contact; c != none; c = contacts.awake[c].next) {
        auto correction = InternalEdgeFinder<Space>(contacts, pair, 1).find(c);
        if (!correction) correction = InternalEdgeFinder<Space>(contacts, pair, 0).find(c);
        if (correction) scratch.corrections[worker].add(*correction);
      }
    }
  });
  if (!scratch.corrections.gather()) return false;
  for (const NormalCorrection<Space>& correction : scratch.corrections.gathered()) correct_normal(contacts, correction);
  return true;
}

}  // namespace cairn

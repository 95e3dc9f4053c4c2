// A character's definition: its ids in files, its limits, and the parts of it that its body holds.
#pragma once

#include "collision/character/mover.hpp"
#include "systems/bodies/state.hpp"
#include "systems/characters/characters.hpp"

namespace cairn {

template <class V, class Space>
void fields(V& v, BasicCharacterDef<Space>& x) {
  v(1, "shape", x.shape);
  v(2, "height", x.height);
  v(3, "radius", x.radius);
  v(4, "up", x.up);
  v(5, "max_slope", x.max_slope);
  v(6, "step_height", x.step_height);
  v(7, "snap_distance", x.snap_distance);
  v(8, "mass", x.mass);
  v(9, "max_push_force", x.max_push_force);
  v(10, "gravity_scale", x.gravity_scale);
  v(11, "filter", x.filter);
  v.user_data(12, x.user_data);
  v(13, "braking", x.braking);
}

template <class Space>
Status check(const BasicCharacterDef<Space>& def) {
  return first_failure({
      require(def.shape <= CharacterShape::box, "unknown character shape"),
      require(in_range(def.radius, 1e-4F, 1e6F) && in_range(def.height, 1e-4F, 1e6F),
              "a character's radius and height must be from 1e-4 to 1e6"),
      require(def.shape == CharacterShape::box || def.height >= 2 * def.radius,
              "a capsule's height must be at least twice its radius"),
      def.up == typename Space::Vector{} ? Status{} : check_up(def.up),
      require(in_range(def.braking, 0, max_speed), "a character's braking must be from 0 to 1e9"),
      require(in_range(def.max_slope, 0, 1.5F), "a character's max_slope must be from 0 to 1.5 radians"),
      require(in_range(def.step_height, 0, def.height), "a character's step_height must be from 0 to its height"),
      require(in_range(def.snap_distance, 0, 1e6F), "a character's snap_distance must be from 0 to 1e6"),
      require(in_range(def.mass, 0, 1e15F) && in_range(def.max_push_force, 0, force_limit),
              "a character's mass must be from 0 to 1e15, and its push from 0 to 1e24"),
      require(in_range(def.gravity_scale, 0, 1e6F), "a character's gravity scale must be from 0 to 1e6"),
  });
}

template <class Space>
BasicCharacterDef<Space> own_part(BasicCharacterDef<Space> def) {
  def.up = {};
  def.filter = {};
  def.user_data = 0;
  return def;
}

template <class Space>
BasicColliderDef<Space> collider_of(const BasicCharacterDef<Space>& def) {
  return {.shape = upright_shape<Space>(def.shape, def.radius, def.height),
          .position = {0, 0.5F * def.height},
          .filter = def.filter};
}

/// Whether a stored character could have this first collider.
template <class Space>
bool fits_collider(const BasicCharacterDef<Space>& def, const BasicColliderDef<Space>& first) {
  return def == own_part(def) && !first.sensor && hash_of(first.shape) == hash_of(collider_of(def).shape);
}

}  // namespace cairn

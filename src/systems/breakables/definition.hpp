// Bonds and their events: their ids in files, and their limits.
#pragma once

#include "cairn/breakables.hpp"
#include "systems/bodies/collider.hpp"

namespace cairn {

inline constexpr Index max_bonded_pieces = 1 << 14;
inline constexpr Index max_bonds = 1 << 18;

inline constexpr Status too_many_pieces = invalid("bonds are found among at most 16,384 pieces");
inline constexpr Status too_many_bonds = invalid("a body can have at most 262,144 bonds");

inline constexpr Status not_breakable{ErrorCode::wrong_body_kind, "the body has no bonds"};

/// Its ends are the indices of colliders, which may since have gone.
template <class Space>
struct StoredBond {
  BasicBond<Space> def{};
  std::array<std::uint32_t, 2> generations{};
};

/// What a body's anchors owe to their ground. Those that a game gave owe it nothing.
struct Foundation {
  bool is_found = false;       ///< They were made where it touched, and end with it.
  bool is_undermined = false;  ///< It may have gone, which the next step finds out.
};

/// An impulse that the bonds have yet to feel, in its body's frame.
template <class Space>
struct Strike {
  ColliderId piece{};
  typename Space::Vector impulse{};
  typename Space::Vector point{};
  float mass = 0;   ///< Of a character that arrives with this momentum. Any other is given at once.
  BodyId lander{};  ///< That character, which may since have gone.
};

/// A flank of a hole has its normal over 45° from the way out.
inline constexpr float flank_cosine = 0.7F;

/// A fragment that a blow has just made.
template <class Space>
struct Debris {
  BodyId body{};
  BodyId parent{};
  typename Space::Vector direction{};  ///< Of the blow, in world axes.
  float age = 0;                       ///< s
};

// ---- Fields

template <class V, class Space>
void fields(V& v, Debris<Space>& x) {
  v(1, "debris", x.body);
  v(2, "debris", x.parent);
  v(3, "debris", x.direction);
  v(4, "debris", x.age);
}

template <class V>
void fields(V& v, Foundation& x) {
  v(1, "bonds", x.is_found);
  v(2, "bonds", x.is_undermined);
}

template <class V>
void fields(V& v, Strength& x) {
  v(1, "strength", x.tension);
  v(2, "strength", x.compression);
  v(3, "strength", x.shear);
  v(4, "strength", x.strain);
}

template <class V, class Space>
void fields(V& v, BasicBond<Space>& x) {
  v(1, "bonds", x.a);
  v(2, "bonds", x.b);
  v(3, "bonds", x.center);
  v(4, "bonds", x.normal);
  v(5, "bonds", x.area);
  v(6, "bonds", x.side);
  v(7, "strength", x.strength);
}

template <class V, class Space>
void fields(V& v, StoredBond<Space>& x) {
  v(1, "bonds", x.def);
  v(2, "bonds", x.generations);
}

template <class V, class Space>
void fields(V& v, Strike<Space>& x) {
  v(1, "strike", x.piece);
  v(2, "strike", x.impulse);
  v(3, "strike", x.point);
  v(4, "strike", x.mass);
  v(5, "strike", x.lander);
}

template <class V, class Space>
void fields(V& v, BasicBondEvent<Space>& x) {
  v(1, "event", x.step);
  v(2, "event", x.body);
  v(3, "event", x.a);
  v(4, "event", x.b);
  v(5, "event", x.point);
  v(6, "event", x.area);
}

template <class V>
void fields(V& v, PieceEvent& x) {
  v(1, "event", x.step);
  v(2, "event", x.collider);
  v.user_data(3, x.user_data);
  v(4, "event", x.old_body);
  v(5, "event", x.new_body);
}

// ---- Limits. Every test is written so that a NaN fails it.

inline Status check(const Strength& strength) {
  const auto is_stress = [](float stress) { return in_range(stress, 1, 1e12F); };
  return first_failure({
      require(is_stress(strength.tension) && is_stress(strength.compression) && is_stress(strength.shear),
              "a bond's strengths must be from 1 to 1e12"),
      require(in_range(strength.strain, 0.001F, 1), "a bond's strain must be from 0.001 to 1"),
  });
}

/// But for its ends.
template <class Space>
Status check(const BasicBond<Space>& bond) {
  return first_failure({
      require(bond.b != bond.a, "a bond must join two different colliders"),
      require(is_within(bond.center, 4 * max_offset) && is_within(bond.side, 4 * max_offset),
              "a bond's centre and side must be finite and within 4e7"),
      require(in_range(length_squared(bond.normal), 0.25F, 4),
              "a bond's normal must be finite, with a length from 0.5 to 2"),
      require(in_range(bond.area, 1e-16F, 1e16F), "a bond's area must be from 1e-16 to 1e16"),
      check(bond.strength),
  });
}

/// Its ends are places among `count` colliders, of which `is_piece_at(place)` tells the pieces.
template <class Space, class IsPieceAt>
Status check(const BasicBond<Space>& bond, BodyKind kind, Index count, IsPieceAt is_piece_at) {
  const auto check_end = [&](Index place) {
    if (place >= count) return invalid("a bond names a collider that its body does not have");
    return require(is_piece_at(place), "a bond's ends must be convex, solid and enabled, and have weight");
  };
  constexpr Status cannot_be_anchored{ErrorCode::wrong_body_kind, "a dynamic body cannot have anchors"};
  if (!bond.b && kind == BodyKind::dynamic) return cannot_be_anchored;
  return first_failure({check(bond), check_end(bond.a), check_end(bond.b.value_or(bond.a))});
}

// ---- Pieces

template <class Space>
bool is_piece(const ProxyDef& proxy, const ColliderRecord<Space>& collider) {
  const bool is_flat =
      std::holds_alternative<std::conditional_t<Space::dimensions == 3, Triangle, Segment2D>>(collider.shape);
  return proxy.enabled && !proxy.sensor && collider.density > 0 && is_convex(collider.shape) && !is_flat;
}

}  // namespace cairn

// The usual joints, as definitions of the one that there is.
#include "base/platform.hpp"
#include "cairn/joints.hpp"
#include "math/scalar.hpp"

namespace cairn {
namespace {

template <class Space>
BasicJointDef<Space> tether(const BasicJointEnds<Space>& ends, const JointAxis& distance) {
  return {.ends = ends, .distance = distance, .collide = true};
}

}  // namespace

Spring spring_of_frequency(float hertz, float damping_ratio) {
  const StandardFloats floats;
  const float omega = 2 * pi * hertz;
  // A negative frequency stays negative, to be refused with the joint.
  return {omega * abs(omega), 2 * damping_ratio * omega, true};
}

template <class Space>
BasicJointDef<Space> ball_joint(const BasicJointEnds<Space>& ends) {
  BasicJointDef<Space> def{.ends = ends};
  def.linear.fill({locked});
  return def;
}

template <class Space>
BasicJointDef<Space> weld_joint(const BasicJointEnds<Space>& ends) {
  BasicJointDef<Space> def = ball_joint(ends);
  def.angular.fill({locked});
  return def;
}

template <class Space>
BasicJointDef<Space> hinge_joint(const BasicJointEnds<Space>& ends, const JointAxis& turn) {
  BasicJointDef<Space> def = weld_joint(ends);
  def.angular[0] = turn;
  return def;
}

template <class Space>
BasicJointDef<Space> slider_joint(const BasicJointEnds<Space>& ends, const JointAxis& travel) {
  BasicJointDef<Space> def = weld_joint(ends);
  def.linear[0] = travel;
  return def;
}

JointDef cone_twist_joint(const JointEnds& ends, float about_y, float about_z, const Limit& twist) {
  const StandardFloats floats;
  JointDef def = ball_joint(ends);
  def.angular[0].limit = twist;
  if (about_y == 0 || about_z == 0) {
    def.angular[1].limit = {-about_y, about_y};
    def.angular[2].limit = {-about_z, about_z};
  } else {
    def.cone.limit.high = max(about_y, about_z);
    def.cone_weights = {0, def.cone.limit.high / about_y, def.cone.limit.high / about_z};
  }
  return def;
}

template <class Space>
BasicJointDef<Space> distance_joint(const BasicJointEnds<Space>& ends, float length) {
  return tether(ends, {.limit = {length, length}});
}

template <class Space>
BasicJointDef<Space> rope_joint(const BasicJointEnds<Space>& ends, float length) {
  return tether(ends, {.limit = {.high = length}});
}

template <class Space>
BasicJointDef<Space> spring_joint(const BasicJointEnds<Space>& ends, float length, const Spring& spring) {
  return tether(ends, {.spring = spring, .rest = length});
}

template <class Space>
BasicJointDef<Space> wheel_joint(const BasicJointEnds<Space>& ends, const Spring& suspension, const Limit& travel) {
  BasicJointDef<Space> def = hinge_joint(ends);
  def.linear[1] = {.limit = travel, .spring = suspension};
  return def;
}

template <class Space>
BasicJointDef<Space> grab_joint(const BasicJointEnds<Space>& ends, float max_force) {
  BasicJointDef<Space> def{.ends = ends, .collide = true};
  def.linear.fill({.spring = spring_of_frequency(5, 1), .max_spring_force = max_force});
  return def;
}

template <class Space>
BasicJointDef<Space> carry_joint(const BasicJointEnds<Space>& ends, float max_force, float max_torque) {
  BasicJointDef<Space> def = grab_joint(ends, max_force);
  def.angular.fill({.spring = def.linear[0].spring, .max_spring_force = max_torque});
  return def;
}

template <class Space>
BasicJointDef<Space> path_joint(const BasicJointEnds<Space>& ends, const JointAxis& travel) {
  BasicJointDef<Space> def = slider_joint(ends);
  def.coupling = {.kind = CouplingKind::path, .axis = travel};
  return def;
}

template <class Space>
BasicJointDef<Space> gear_joint(const BasicJointEnds<Space>& ends, float ratio) {
  return {.ends = ends, .coupling = {.kind = CouplingKind::gear, .ratio = ratio, .axis = {locked}}};
}

template <class Space>
BasicJointDef<Space> rack_joint(const BasicJointEnds<Space>& ends, float radius) {
  return {.ends = ends, .coupling = {.kind = CouplingKind::rack, .ratio = radius, .axis = {locked}}};
}

template <class Space>
BasicJointDef<Space> pulley_joint(const BasicJointEnds<Space>& ends, typename Space::Position pulley_a,
                                  typename Space::Position pulley_b, float length, float ratio) {
  return {.ends = ends,
          .coupling = {CouplingKind::pulley, ratio, pulley_a, pulley_b, {.limit = {.high = length}}},
          .collide = true};
}

template JointDef ball_joint(const JointEnds&);
template JointDef weld_joint(const JointEnds&);
template JointDef hinge_joint(const JointEnds&, const JointAxis&);
template JointDef slider_joint(const JointEnds&, const JointAxis&);
template JointDef distance_joint(const JointEnds&, float);
template JointDef rope_joint(const JointEnds&, float);
template JointDef spring_joint(const JointEnds&, float, const Spring&);
template JointDef wheel_joint(const JointEnds&, const Spring&, const Limit&);
template JointDef grab_joint(const JointEnds&, float);
template JointDef carry_joint(const JointEnds&, float, float);
template JointDef path_joint(const JointEnds&, const JointAxis&);
template JointDef gear_joint(const JointEnds&, float);
template JointDef rack_joint(const JointEnds&, float);
template JointDef pulley_joint(const JointEnds&, Position, Position, float, float);
template JointDef2D ball_joint(const JointEnds2D&);
template JointDef2D weld_joint(const JointEnds2D&);
template JointDef2D hinge_joint(const JointEnds2D&, const JointAxis&);
template JointDef2D slider_joint(const JointEnds2D&, const JointAxis&);
template JointDef2D distance_joint(const JointEnds2D&, float);
template JointDef2D rope_joint(const JointEnds2D&, float);
template JointDef2D spring_joint(const JointEnds2D&, float, const Spring&);
template JointDef2D wheel_joint(const JointEnds2D&, const Spring&, const Limit&);
template JointDef2D grab_joint(const JointEnds2D&, float);
template JointDef2D carry_joint(const JointEnds2D&, float, float);
template JointDef2D path_joint(const JointEnds2D&, const JointAxis&);
template JointDef2D gear_joint(const JointEnds2D&, float);
template JointDef2D rack_joint(const JointEnds2D&, float);
template JointDef2D pulley_joint(const JointEnds2D&, Position2D, Position2D, float, float);

}  // namespace cairn

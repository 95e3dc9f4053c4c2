// The functions of docs/recipes.md, which are compiled from that page.
#pragma once

#include <algorithm>
#include <cairn/cairn.hpp>
#include <cmath>
#include <optional>
#include <set>
#include <vector>

namespace cairn::recipes {

void knock_back(World& world, BodyId target, Vec3 velocity);
void jump_to(World& world, BodyId character, float height);
bool is_on_ground(const World& world, BodyId body);
JointId pick_up(World& world, BodyId player, BodyId item);
void throw_item(World& world, JointId hold, Vec3 velocity);
JointId grab(World& world, BodyId body, Position point);
void drag(World& world, JointId grabbed, Position cursor);
void run_frame(Driver& driver, double frame_seconds, double time_scale);
std::vector<BodyId> smash(World& world, ColliderId collider);
BodyId add_vase(World& world, Position position);
void blast(World& world, Position center, float radius, float impulse);
void move_platform(World& world, BodyId platform, float time);
int collect_coins(World& world, BodyId player);
std::optional<JointId> grapple(World& world, BodyId player, Vec3 reach);
std::vector<Position> preview_throw(World& world, BodyId ball, Vec3 velocity, int steps);

}  // namespace cairn::recipes

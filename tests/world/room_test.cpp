// Random closed rooms of every kind of surface, with random bodies from 1 mm thick to 10 m long. None leaves, and the
// energy never rises.
#include <algorithm>

#include "geometry/2d/shape.hpp"
#include "geometry/3d/shape.hpp"
#include "math/transform.hpp"
#include "support/random.hpp"
#include "world/stage.hpp"

namespace cairn::test {
namespace {

/// From the middle of a room to its walls.
constexpr float half_room = 7;

enum class Walls : std::uint8_t { one_concave, many_concave, thick, thin, bare, count };

template <class Space>
class Room : public BasicStage<Space> {
 public:
  using Shape = typename Space::Shape;

  explicit Room(std::uint32_t seed) : random_(seed) {
    const Material walls = any_material();
    build(static_cast<Walls>(seed % static_cast<std::uint32_t>(Walls::count)), walls);
    for (const std::uint32_t count = 1 + random_.below(8); bodies_.size() < count;) try_to_add_body();
  }

  /// Above the floor.
  [[nodiscard]] double energy() const {
    double total = 0;
    for (const BodyId body : bodies_) {
      const auto mass = must(this->mass_properties(body));
      const auto pose = must(this->pose(body));
      total += mass.mass * (0.5 * length_squared(this->linear(body)) + g * (to_world(pose, mass.center).y + half_room));
      if constexpr (Space::dimensions == 3) {
        const Vec3 own = unrotate(pose.rotation * mass.inertia.axes, this->angular(body));
        total += 0.5 * dot(own, scale(mass.inertia.moments, own));
      } else {
        total += 0.5 * mass.inertia * square(this->angular(body));
      }
    }
    return total;
  }

  [[nodiscard]] double weight() const {
    double total = 0;
    for (const BodyId body : bodies_) total += g * must(this->mass_properties(body)).mass;
    return total;
  }

  /// How far the bodies' middles are beyond the walls, or else their points that are as deep as a sweep allows.
  [[nodiscard]] float trespass(bool of_middles) const {
    float most = -half_room;
    for (const BodyId body : bodies_) {
      const auto pose = must(this->pose(body));
      const Shape shape = must(this->collider_def(this->first_collider(body))).shape;
      auto bounds = inflate(bounds_of(shape, pose.rotation), -0.5F * size_of(shape).inner);
      if (of_middles) bounds = {};
      const auto place = to_float(pose.position);
      most = max(most, max_component(max(place + bounds.high, -(place + bounds.low))) - half_room);
    }
    return most;
  }

 private:
  float any_size(float least, float most) { return least * std::pow(most / least, random_.between(0, 1)); }

  Material any_material() {
    return {.friction = std::array{0.0F, 0.3F, 0.9F}[random_.below(3)],
            .restitution = std::array{0.0F, 0.0F, 0.5F, 1.0F}[random_.below(4)]};
  }

  Shape any_shape() {
    const float x = any_size(0.0005F, 1);
    const float y = any_size(0.005F, 5);
    const float z = any_size(0.005F, 1);
    if constexpr (Space::dimensions == 3) {
      const std::array<Vec3, 6> corners{{{x, 0, 0}, {-x, 0, 0}, {0, y, 0}, {0, -y, 0}, {0, 0, z}, {0, 0, -z}}};
      return std::array<Shape, 7>{Sphere{x},
                                  Box{{x, y, z}},
                                  Capsule{y, x},
                                  Cylinder{y, x},
                                  Cylinder{x, z},
                                  Cone{y, z},
                                  make_hull(corners).value_or({})}[random_.below(7)];
    } else {
      const std::array<Vec2, 4> corners{{{x, 0}, {0, y}, {-x, 0}, {0, -y}}};
      return std::array<Shape, 4>{Circle{x}, Box2D{{x, y}}, Capsule2D{y, x},
                                  make_polygon(corners).value_or({})}[random_.below(4)];
    }
  }

  void try_to_add_body() {
    const Shape shape = any_shape();
    const Quat turn = random_.rotation();
    const BasicPose<Space> pose{to_double(project<Space>(random_.in_cube(half_room - 1))),
                                choose<Space>(turn, normalize(Rot2{turn.w, turn.z}))};
    std::array<BasicQueryHit<Space>, 1> hit;
    if (this->overlap_shape(shape, pose, std::span<BasicQueryHit<Space>>(hit)).value_or(1) > 0) return;
    const float speed = any_size(1, 100);
    const float spin = any_size(0.1F, 30);
    const Material material = any_material();
    bodies_.push_back(this->add({.position = pose.position,
                                 .rotation = pose.rotation,
                                 .linear_velocity = project<Space>(speed * random_.direction()),
                                 .angular_velocity = project_spin<Space>(spin * random_.direction()),
                                 .mass = {.mass = any_size(0.1F, 10)}},
                                {.shape = shape, .material = material}));
  }

  /// It faces up, and is wider than the room.
  static Shape wall(Walls kind) {
    constexpr float wide = half_room + 1;
    if (kind == Walls::thick || kind == Walls::thin) return box<Space>({wide, half_thickness(kind), wide});
    if constexpr (Space::dimensions == 3) {
      if (kind == Walls::bare) return Plane{};
      HeightField field = must(make_height_field(std::vector<float>(81), 9));
      field.scale = {wide / 4, 1, wide / 4};
      return field;
    } else {
      if (kind == Walls::bare) return Segment2D{{-wide, 0}, {wide, 0}};
      return must(make_chain(std::array<Vec2, 4>{{{-wide, 0}, {-1, 0}, {2, 0}, {wide, 0}}}));
    }
  }

  static float half_thickness(Walls kind) {
    if (kind == Walls::thick) return 0.5F;
    return kind == Walls::thin ? 0.001F : 0;
  }

  static Shape shell() {
    if constexpr (Space::dimensions == 3) {
      std::vector<Vec3> corners;
      for (int i = 0; i < 8; ++i)
        corners.push_back(half_room * Vec3{i % 2 * 2.0F - 1, i / 2 % 2 * 2.0F - 1, i < 4 ? -1.0F : 1.0F});
      return must(
          make_mesh(corners, std::array<std::uint32_t, 36>{0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5,
                                                           2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 7, 3, 1, 5, 7}));
    } else {
      return must(make_chain(
          std::array<Vec2, 4>{
              {{-half_room, -half_room}, {half_room, -half_room}, {half_room, half_room}, {-half_room, half_room}}},
          {.loop = true}));
    }
  }

  void build(Walls kind, const Material& material) {
    if (kind == Walls::one_concave) {
      this->add_floor({.shape = shell(), .material = material});
      return;
    }
    const bool is_field = Space::dimensions == 3 && kind == Walls::many_concave;
    const Vec3 place{is_field ? -half_room - 1 : 0, -half_room - half_thickness(kind), is_field ? -half_room - 1 : 0};
    for (int side = 0; side < 2 * int{Space::dimensions}; ++side) {
      const auto rotation = side < 4 ? turn_by<Space>(static_cast<float>(side) * pi / 2)
                                     : turn_about<Space>({1, 0, 0}, side == 4 ? pi / 2 : -pi / 2);
      this->add({.kind = BodyKind::fixed, .rotation = rotation},
                {.shape = wall(kind), .position = project<Space>(place), .material = material});
    }
  }

  Random random_;
  std::vector<BodyId> bodies_;
};

template <class Space>
using Rooms = InSpace<Space>;
TYPED_TEST_SUITE(Rooms, Spaces);

TYPED_TEST(Rooms, KeepTheirBodiesAndGainNoEnergy) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    Room<TypeParam> room(seed);
    double least = room.energy();
    // A soft contact holds the energy of a blow for a few steps.
    std::array<double, 6> recent;
    recent.fill(least);
    for (int step = 0; step < 300; ++step) {
      room.run();
      // Rounding may add a little, and so may pushing a body out of an overlap of a few centimetres.
      const double most = 1.01 * least + 0.05 * room.weight();
      if (room.trespass(true) > 0.05F || room.trespass(false) > 0.15F || room.energy() > most) {
        ADD_FAILURE() << "seed " << seed << ", step " << step << ": " << room.trespass(false) << " m out, with "
                      << room.energy() / least << " of the energy";
        break;
      }
      recent[step % recent.size()] = room.energy();
      least = min(least, std::ranges::max(recent));
    }
  }
}

}  // namespace
}  // namespace cairn::test

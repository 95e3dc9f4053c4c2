// Every kind of joint at work, with heavy loads, in both dimensions.
#include "cairn/ragdoll.hpp"
#include "scenes/catalog.hpp"
#include "scenes/quality.hpp"
#include "scenes/stage.hpp"

namespace cairn::scenes {
namespace {

constexpr std::nullopt_t the_world = std::nullopt;

template <class Space>
class Workshop : public BasicStage<Space> {
 public:
  using Place = typename Space::Position;
  using Holder = std::optional<BodyId>;

  explicit Workshop(BasicWorld<Space>& world) : BasicStage<Space>(world), world_(&world) {}

  /// A tonne on a chain of 1 kg links swings into a welded mast, whose foot breaks.
  void add_wrecking_ball() {
    Holder last;
    for (int i = 0; i < 12; ++i) {
      const BodyId link = part({-12.25 - 0.5 * i, 8}, {0.25F, 0.06F, 0.06F}, 1, 0.1F);
      this->join(ball_joint(at(std::exchange(last, link), link, {-12 - 0.5 * i, 8})));
    }
    const BodyId weight = this->add({.position = {-18.6, 8}, .mass = {.mass = 1000}},
                                    {.shape = ball<Space>(0.6F), .user_data = iron_color});
    this->join(ball_joint(at(last, weight, {-18, 8})));

    last.reset();
    for (int i = 0; i < 6; ++i) {
      const BodyId block = part({-10.5, 0.26 + 0.5 * i}, {0.25F, 0.25F, 0.25F}, 10, 0.9F);
      auto weld = weld_joint(at(last, block, {-10.5, 0.5 * i}));
      weld.break_torque = last ? unlimited : 500;
      this->join(weld);
      last = block;
    }
  }

  /// A motor turns a gear that drives a paddle, under falling ragdolls.
  void add_mill() {
    const BodyId pinion = part({0, 1.8}, {0.2F, 0.2F, 0.2F}, 20, 0.7F);
    const BodyId paddle = part({2.2, 1.8}, {1.5F, 0.08F, 1}, 40, 0.5F);
    this->join(hinge_joint(about_z(the_world, pinion, {0, 1.8}), {.motor = {1000, 3}}));
    this->join(hinge_joint(about_z(the_world, paddle, {2.2, 1.8})));
    this->join(gear_joint<Space>({about_z(pinion, paddle, {0, 1.8}).a, about_z(pinion, paddle, {2.2, 1.8}).b}, 0.4F));

    auto skeleton = choose<Space>(humanoid(), humanoid_2d());
    for (int i = 0; i < 4; ++i) {
      for (auto& bone : skeleton) bone.collider.user_data = gradient(static_cast<float>(i) / 3);
      this->check(BasicRagdoll<Space>::add(*world_, skeleton, {{.position = {1.6 + 0.4 * i, 3.5 + 2.5 * i}}}));
    }
  }

  /// A pulley lifts a platform on a slider, which turns a pinion against friction.
  void add_lift() {
    const BodyId platform = part({7, 0.5}, {0.6F, 0.1F, 0.6F}, 20, 0.3F);
    const BodyId counterweight = part({9, 5}, {0.3F, 0.3F, 0.3F}, 40, 0.8F);
    const BodyId pinion = part({6, 2}, {0.2F, 0.2F, 0.2F}, 5, 0.7F);
    const auto upward = choose<Space>(roll(0.25), Rot2{0, 1});
    const auto rail = this->take(world_->ends_at(the_world, platform, {{7, 0.5}, upward}));
    this->join(slider_joint(rail, {.limit = {0, 3, Spring{2e4F, 500}}}));
    this->join(pulley_joint<Space>({{platform}, {counterweight}}, {7, 7}, {9.5, 7}, 8.6F));
    const auto axle = about_z(the_world, pinion, {6, 2});
    this->join(hinge_joint(axle, {.friction = 10}));
    this->join(rack_joint<Space>({axle.b, rail.b}, 0.5F));
  }

  /// A sprung cart tows a crate away from a column that needs bracing.
  void add_cart() {
    const BodyId cart = part({17, 0.9}, {1.2F, 0.15F, 0.5F}, 200, 0.2F);
    for (const double x : {16.1, 17.9}) {
      for (const double z : {-0.8, 0.8}) {
        const Place hub = project<Space>(Position{x, 0.4, z});
        const BodyId wheel = this->add({.position = hub, .mass = {.mass = 15}},
                                       {.shape = ball<Space>(0.4F), .filter = {.group = -1}, .user_data = iron_color});
        auto joint = wheel_joint(about_z(cart, wheel, hub), {1e4F, 800}, {-0.2F, 0.2F});
        joint.angular[0].motor = {60, 4, -20};
        this->join(joint);
      }
    }
    this->join(rope_joint<Space>({{cart, {{-1.2, 0}}}, {part({14, 0.3}, {0.3F, 0.3F, 0.3F}, 20, 0.6F)}}, 2.5F));
    for (int i = 0; i < 20; ++i) part({11.5, 0.2 + 0.4 * i}, {0.2F, 0.2F, 0.2F}, 5, static_cast<float>(i) / 19);
  }

 private:
  BodyId part(const Place& place, const Vec3& half_extents, float mass, float hue) {
    return this->add({.position = place, .mass = {.mass = mass}},
                     {.shape = box<Space>(half_extents), .user_data = gradient(hue)});
  }
  BasicJointEnds<Space> at(Holder a, Holder b, const Place& place) {
    return this->take(world_->ends_at(a, b, {place}));
  }
  BasicJointEnds<Space> about_z(Holder a, Holder b, const Place& place) {
    return this->take(world_->ends_at(a, b, {place, choose<Space>(yaw(-0.25), Rot2{})}));
  }

  BasicWorld<Space>* world_;
};

template <class Space>
Result<BasicScript<Space>> build_workshop(BasicWorld<Space>& world) {
  Workshop<Space> shop(world);
  shop.add_ground({60, 1, 20});
  shop.add_wrecking_ball();
  shop.add_mill();
  shop.add_lift();
  shop.add_cart();
  return shop.finish({.quality = widest_joint_gap<Space>});
}

template <class Space>
BasicScene<Space> workshop_in(std::string_view name) {
  return {.name = name,
          .description = "A wrecking ball, a geared mill with ragdolls, a lift and a cart",
          .steps = 360,
          .quality_name = "joint_gap_m",
          .build = build_workshop<Space>};
}

}  // namespace

Scene workshop() { return workshop_in<Space3>("workshop"); }

Scene2D workshop_2d() { return workshop_in<Space2>("workshop_2d"); }

}  // namespace cairn::scenes

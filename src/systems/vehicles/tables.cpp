// The tables of wheels and drivetrains. A save holds them chassis by chassis.
#include "store/table_list.hpp"
#include "systems/vehicles/definition.hpp"
#include "systems/vehicles/drivetrain_definition.hpp"

namespace cairn {

/// Apart from whose it is.
template <class V, class Space>
// NOLINTNEXTLINE(misc-use-anonymous-namespace): lookup by argument would not find it there.
static void fields(V& v, WheelRecord<Space>& x) {
  v(1, "wheel", x.def);
  v(2, "wheel", x.state);
  v(3, "slip", x.slip);
  v(4, "ground", x.ground);
}

namespace {

template <class Space>
WheelRecord<Space> without_terrain(WheelRecord<Space> wheel, bool is_saved) {
  wheel.ground = cairn::without_terrain(wheel.ground, is_saved);
  return wheel;
}

template <class Space>
struct WheelTable {
  static constexpr std::uint8_t id = 1;

  static RecordKey key(const Vehicles<Space>& vehicles, Index i) {
    return {Subject::node, vehicles.wheels[i].body, vehicles.wheels[i].place};
  }

  static void describe(auto& v, const Vehicles<Space>& vehicles, Index i) {
    v.look("wheels", vehicles.wheels[i].count);
    v.look("", without_terrain(vehicles.wheels[i], false));
  }

  static void save(FileWriter& file, const Vehicles<Space>& vehicles) {
    Index count = 0;
    vehicles.wheels.for_each([&](Index /*i*/, const WheelRecord<Space>& wheel) { count += wheel.place == 0 ? 1 : 0; });
    file.put(count);
    vehicles.bodies.records.for_each([&](Index body, const BodyRecord<Space>& /*record*/) {
      if (vehicles.first_wheel(body) != none) file.put(body, vehicles.wheel_count(body));
      vehicles.for_each_wheel(body, [&](Index i) {
        file.put(file.leaves_out_terrain ? without_terrain(vehicles.wheels[i], true) : vehicles.wheels[i]);
      });
    });
  }

  static void load(FileReader& file, Vehicles<Space>& vehicles) {
    file.repeat([&] {
      const auto body = file.get<Index>();
      const Index count = file.read_count(1);
      if (!file.expect(vehicles.bodies.records.contains(body) && vehicles.first_wheel(body) == none && count > 0,
                       "the data gives wheels to a body twice, or to one that it does not hold") ||
          !file.accept(check_chassis(vehicles.bodies.node(body), is_terrain(body), count)) ||
          !file.have_memory(vehicles.wheels.reserve_more(count) && vehicles.bodies.reserve_change())) {
        return;
      }
      vehicles.resize_wheels(body, count);
      vehicles.for_each_wheel(body, [&](Index i) {
        WheelRecord<Space>& wheel = vehicles.wheels.edit(i);
        file.fill(wheel);
        if (file.accept(
                first_failure({check_stored(wheel.ground), check(wheel.def, wheel.place, count), check_motion(wheel)})))
          wheel.def.rotation = unit(wheel.def.rotation);
      });
      vehicles.bodies.load_properties(body);
    });
  }
};

template <class Space>
struct DrivetrainTable {
  static constexpr std::uint8_t id = 2;

  static RecordKey key(const Vehicles<Space>& vehicles, Index i) {
    return {Subject::node, vehicles.drivetrains[i].body};
  }

  static void describe(auto& v, const Vehicles<Space>& vehicles, Index i) {
    if constexpr (!lean_build) v.look("", vehicles.drivetrains[i]);
  }

  static void save(FileWriter& file, const Vehicles<Space>& vehicles) {
    file.put(vehicles.drivetrains.size());
    if (lean_build || vehicles.drivetrains.size() == 0) return;
    vehicles.bodies.records.for_each([&](Index body, const BodyRecord<Space>& /*record*/) {
      if (vehicles.drivetrain_of(body) != none) file.put(vehicles.drivetrains[vehicles.drivetrain_of(body)]);
    });
  }

  static void load(FileReader& file, Vehicles<Space>& vehicles) {
    file.repeat([&] {
      if (lean_build) {
        file.require(not_in_lean_build);
        return;
      }
      const auto record = file.get<DrivetrainRecord>();
      const bool has_room = vehicles.bodies.records.contains(record.body) &&
                            vehicles.first_wheel(record.body) != none && vehicles.drivetrain_of(record.body) == none;
      if (file.accept(check(record)) && file.expect(has_room, "the data holds a drivetrain that cannot exist") &&
          file.have_memory(vehicles.drivetrains.reserve_more(1)))
        vehicles.add_drivetrain(record);
    });
  }
};

}  // namespace

template <class Space>
void list_tables(Vehicles<Space>& vehicles) {
  TableList<Vehicles<Space>> list(vehicles.core.store, vehicles);
  list.template add<WheelTable<Space>>(vehicles.wheels);
  list.template add<DrivetrainTable<Space>>(vehicles.drivetrains);
}

template void list_tables(Vehicles<Space2>&);
template void list_tables(Vehicles<Space3>&);

}  // namespace cairn

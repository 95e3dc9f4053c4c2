// Every wheel is at its place in the list of its chassis.
#include "systems/vehicles/vehicles.hpp"

namespace cairn {

template <class Space>
void validate(const Vehicles<Space>& vehicles, Validation& validation) {
  const Pool<WheelRecord<Space>>& wheels = vehicles.wheels;
  Index listed = 0;
  Index driven = 0;
  validation.for_each(vehicles.bodies.records, [&](Index body, const BodyRecord<Space>& /*record*/) {
    Index place = 0;
    for (Index id = vehicles.first_wheel(body); id != none && validation.require(wheels.contains(id), body);
         id = wheels[id].next) {
      validation.require(wheels[id].body == body && wheels[id].place == place++, body);
      validation.require((wheels[id].next == none) == (wheels[id].count == place), body);
    }
    listed += place;
    if (!validation.ok() || vehicles.drivetrain_of(body) == none) return;
    ++driven;
    const Index id = vehicles.drivetrain_of(body);
    validation.require(vehicles.drivetrains.contains(id) && vehicles.drivetrains[id].body == body, body);
  });
  validation.require(listed == wheels.size() && driven == vehicles.drivetrains.size());
}

template void validate(const Vehicles<Space2>&, Validation&);
template void validate(const Vehicles<Space3>&, Validation&);

}  // namespace cairn

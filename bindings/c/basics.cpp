#include "bindings/c/conversion.hpp"
#include "cairn/version.hpp"
#include "geometry/geometry.hpp"

namespace cairn::c {

detail::GeometryRef share(const CairnGeometry* geometry) {
  cairn_geometry_retain(geometry);
  return detail::GeometryRef(reinterpret_cast<const detail::Geometry*>(geometry));
}

}  // namespace cairn::c

const char* cairn_version() { return cairn::version(); }

void cairn_geometry_retain(const CairnGeometry* geometry) {
  if (geometry == nullptr) return;
  reinterpret_cast<const cairn::detail::Geometry*>(geometry)->references.fetch_add(1, std::memory_order_relaxed);
}

void cairn_geometry_release(const CairnGeometry* geometry) {
  const cairn::detail::GeometryRef last_count(reinterpret_cast<const cairn::detail::Geometry*>(geometry));
}

void cairn_bytes_release(CairnBytes* bytes) {
  if (bytes != nullptr) delete static_cast<cairn::Bytes*>(std::exchange(*bytes, {}).owner);
}

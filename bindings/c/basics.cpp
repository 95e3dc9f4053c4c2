#include "bindings/c/conversion.hpp"
#include "cairn/version.hpp"
#include "geometry/geometry.hpp"

namespace cairn::c {
namespace {

/// Of the geometry, and of the parts that nothing else holds.
std::size_t own_bytes(const detail::Geometry& geometry) {
  std::size_t sum = geometry.bytes;
  for (const detail::GeometryRef& part : geometry.parts) {
    if (part.get() != nullptr && part.get()->references.load(std::memory_order_relaxed) == 1)
      sum += own_bytes(*part.get());
  }
  return sum;
}

}  // namespace

detail::GeometryRef share(const CairnGeometry* geometry) {
  cairn_geometry_retain(geometry);
  return detail::GeometryRef(reinterpret_cast<const detail::Geometry*>(geometry));
}

}  // namespace cairn::c

const char* cairn_version() { return cairn::version(); }

void cairn_set_error_handler(CairnErrorHandler handler) {
  static CairnErrorHandler kept;
  kept = handler;
  const auto pass_on = [](void* /*context*/, const cairn::Status& status, const char* call) {
    kept.on_error(kept.context, static_cast<std::int32_t>(status.code()), status.message(), call);
  };
  cairn::set_error_handler({handler.on_error != nullptr ? +pass_on : nullptr});
}

void cairn_geometry_retain(const CairnGeometry* geometry) {
  if (geometry == nullptr) return;
  reinterpret_cast<const cairn::detail::Geometry*>(geometry)->references.fetch_add(1, std::memory_order_relaxed);
}

void cairn_geometry_release(const CairnGeometry* geometry) {
  const cairn::detail::GeometryRef last_count(reinterpret_cast<const cairn::detail::Geometry*>(geometry));
}

size_t cairn_geometry_bytes(const CairnGeometry* geometry) {
  if (geometry == nullptr) return 0;
  const auto& held = *reinterpret_cast<const cairn::detail::Geometry*>(geometry);
  const std::uint64_t counts = held.references.load(std::memory_order_relaxed);
  // Reading a large shape back from a world must not cost a visit to each of its parts.
  return counts == 1 ? cairn::c::own_bytes(held) : static_cast<std::size_t>(held.bytes / counts);
}

void cairn_bytes_release(CairnBytes* bytes) {
  if (bytes != nullptr) delete static_cast<cairn::Bytes*>(std::exchange(*bytes, {}).owner);
}

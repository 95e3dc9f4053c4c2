#include "geometry/geometry.hpp"

#include <memory>
#include <utility>

#include "base/memory.hpp"

namespace cairn::detail {

GeometryRef::GeometryRef(const GeometryRef& other) noexcept : geometry_(other.geometry_) {
  if (geometry_ != nullptr) geometry_->references.fetch_add(1, std::memory_order_relaxed);
}

GeometryRef::GeometryRef(GeometryRef&& other) noexcept : geometry_(std::exchange(other.geometry_, nullptr)) {}

GeometryRef& GeometryRef::operator=(const GeometryRef& other) noexcept {
  if (this != &other) *this = GeometryRef(other);
  return *this;
}

GeometryRef& GeometryRef::operator=(GeometryRef&& other) noexcept {
  std::swap(geometry_, other.geometry_);
  return *this;
}

GeometryRef::~GeometryRef() {
  if (geometry_ == nullptr || geometry_->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  std::ranges::destroy(geometry_->parts);
  const Allocator allocator = geometry_->allocator;
  release(allocator, const_cast<Geometry*>(geometry_), geometry_->bytes, geometry_->alignment);
}

}  // namespace cairn::detail

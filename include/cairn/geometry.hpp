// What shapes that share their geometry hold.
#pragma once

namespace cairn::detail {

struct Geometry;

/// A counted reference to immutable geometry. Copies may be made and dropped on any thread.
class GeometryRef {
 public:
  GeometryRef() = default;
  /// Takes over the one reference that new geometry starts with.
  explicit GeometryRef(const Geometry* geometry) : geometry_(geometry) {}
  GeometryRef(const GeometryRef& other) noexcept;
  GeometryRef(GeometryRef&& other) noexcept;
  GeometryRef& operator=(const GeometryRef& other) noexcept;
  GeometryRef& operator=(GeometryRef&& other) noexcept;
  ~GeometryRef();

  [[nodiscard]] const Geometry* get() const { return geometry_; }

 private:
  const Geometry* geometry_ = nullptr;
};

}  // namespace cairn::detail

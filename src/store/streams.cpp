#include "store/streams.hpp"

#include "geometry/2d/stored_geometry.hpp"
#include "geometry/3d/stored_geometry.hpp"
#include "geometry/geometry.hpp"
#include "geometry/grid/stored_grid.hpp"
#include "geometry/soft/soft_mesh.hpp"
#include "store/shape_fields.hpp"

namespace cairn {

template <class AnyShape>
void FileWriter::shape(const char* /*name*/, const AnyShape& value) {
  write(static_cast<std::uint8_t>(value.index()));
  const auto put_alternative = [this](const auto& alternative) {
    if constexpr (requires { alternative.geometry; }) {
      const Index known = geometries.count();
      const Index number = geometries.number_of(alternative.geometry.get()->content_hash);
      if (number == none) fail();
      write(number);
      if (number == known) write_geometry(*this, alternative);
    }
    this->put(alternative);
  };
  std::visit(put_alternative, value);
}

void FileReader::end_record() {
  if (read<FieldId>() != 0) require(newer_data);
}

template <class Alternative>
Alternative FileReader::get_alternative(std::uint8_t kind) {
  Alternative alternative;
  if constexpr (requires { alternative.geometry; }) {
    const auto number = read<Index>();
    if (number == geometries.size()) {
      read_geometry(*this, *allocator, alternative);
      have_memory(geometries.try_push({kind, alternative.geometry}));
    }
    if (expect(number < geometries.size() && geometries[number].kind == kind,
               "the data names a geometry that it does not hold")) {
      alternative.geometry = geometries[number].geometry;
    }
  }
  fill(alternative);
  return alternative;
}

template <class AnyShape>
void FileReader::shape(const char* /*name*/, AnyShape& value) {
  const auto kind = read<std::uint8_t>();
  if (kind >= std::variant_size_v<AnyShape>) require(newer_data);
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    static_cast<void>(
        ((I == kind && (value = get_alternative<std::variant_alternative_t<I, AnyShape>>(kind), true)) || ...));
  }(std::make_index_sequence<std::variant_size_v<AnyShape>>{});
}

template void FileWriter::shape(const char*, const Shape&);
template void FileWriter::shape(const char*, const Shape2D&);
template void FileReader::shape(const char*, Shape&);
template void FileReader::shape(const char*, Shape2D&);
template void FileWriter::shape(const char*, const std::variant<SoftMesh>&);
template void FileWriter::shape(const char*, const std::variant<SoftMesh2D>&);
template void FileReader::shape(const char*, std::variant<SoftMesh>&);
template void FileReader::shape(const char*, std::variant<SoftMesh2D>&);

}  // namespace cairn

#include "unpacker.hpp"

#include <cstring>

#include "geometry/geometry.hpp"

namespace cairn::python {
namespace {

template <class T>
T get(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

Ref read_whole_number(const Type& type, const void* from) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, from, type.size);
  if (type.kind == Kind::natural) return Ref(PyLong_FromUnsignedLongLong(bits));
  const std::uint32_t spare = 64 - 8 * type.size;
  return Ref(PyLong_FromLongLong(static_cast<std::int64_t>(bits << spare) >> spare));
}

void release_geometry(PyObject* capsule) {
  cairn_geometry_release(static_cast<CairnGeometry*>(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule))));
}

}  // namespace

Ref new_array(const char* dtype, std::size_t width, const void* items, std::size_t count) {
  Ref array(PyObject_CallFunction(helpers.new_array, "nsn", count, dtype, width));
  const Buffer numbers(array.get(), PyBUF_WRITABLE);
  if (count > 0) std::memcpy(numbers->buf, items, numbers->len);
  return array;
}

Ref Unpacker::read(const Type& type, const void* from) const {
  const auto* const bytes = static_cast<const std::byte*>(from);
  switch (type.kind) {
    case Kind::boolean:
      return Ref::to(get<bool>(from) ? Py_True : Py_False);
    case Kind::natural:
    case Kind::integer:
      return read_whole_number(type, from);
    case Kind::real:
      return Ref(PyFloat_FromDouble(type.size == sizeof(double) ? get<double>(from) : get<float>(from)));
    case Kind::string:
      return Ref(Py_BuildValue("z", get<const char*>(from)));
    case Kind::enumeration:
      return Ref(PySequence_GetItem(type.members, get<std::int32_t>(from)));
    case Kind::vector:
      return read_vector(type, bytes);
    case Kind::handle: {
      const auto [index, generation, epoch] = get<CairnBodyId>(from);
      return (index | generation | epoch) == 0 ? Ref::to(Py_None) : read_record(type, bytes);
    }
    case Kind::record:
      return read_record(type, bytes);
    case Kind::variant: {
      const Field& member = type.fields[get<std::int32_t>(from)];
      return read(*member.type, bytes + member.offset);
    }
    case Kind::bytes: {
      auto saved = get<CairnBytes>(from);
      PyObject* const copy = PyBytes_FromStringAndSize(reinterpret_cast<const char*>(saved.data), saved.size);
      cairn_bytes_release(&saved);
      return Ref(copy);
    }
    case Kind::ragdoll: {
      const auto* const ragdoll = static_cast<const CairnRagdoll*>(from);
      const Ref bodies = read_items(*helpers.body_id, ragdoll->bodies, ragdoll->count);
      const Ref joints = read_items(*helpers.joint_id, ragdoll->joints, ragdoll->count);
      return Ref(PyObject_CallFunctionObjArgs(type.python_class, bodies.get(), joints.get(), nullptr));
    }
    default:
      return Ref::to(Py_None);
  }
}

Ref Unpacker::read_list(const Type& type, const void* items, std::size_t count) const {
  return type.dtype != nullptr ? new_array(type.dtype, type.fields.size(), items, count)
                               : read_items(type, items, count);
}

Ref Unpacker::read_items(const Type& type, const void* items, std::size_t count) const {
  Ref list(PyList_New(0));
  for (std::size_t i = 0; i < count; ++i) {
    const Ref item = read(type, static_cast<const std::byte*>(items) + i * type.size);
    if (PyList_Append(list.get(), item.get()) != 0) throw Raised{};
  }
  return list;
}

Ref Unpacker::read_vector(const Type& type, const std::byte* from) const {
  static const auto new_tuple = reinterpret_cast<newfunc>(PyType_GetSlot(&PyTuple_Type, Py_tp_new));
  const Ref numbers(PyTuple_New(std::ssize(type.fields)));
  for (Py_ssize_t i = 0; const Field& field : type.fields)
    PyTuple_SetItem(numbers.get(), i++, read(*field.type, from + field.offset).release());
  const Ref arguments(PyTuple_Pack(1, numbers.get()));
  return Ref(new_tuple(reinterpret_cast<PyTypeObject*>(type.python_class), arguments.get(), nullptr));
}

Ref Unpacker::read_record(const Type& type, const std::byte* from) const {
  Ref record(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.python_class), 0));
  for (const Field& field : type.fields) {
    if (PyObject_GenericSetAttr(record.get(), field.key, read_field(type, field, from).get()) != 0) throw Raised{};
  }
  return record;
}

Ref Unpacker::read_field(const Type& owner, const Field& field, const std::byte* record) const {
  const Type& type = *field.type;
  const std::byte* const from = record + field.offset;
  if (field.form == Form::optional && !get<bool>(record + field.extra)) return Ref::to(Py_None);
  if (field.form == Form::array) return read_items(type, from, field.extra);
  if (field.form == Form::list) return read_list(type, get<const void*>(from), get<std::size_t>(record + field.extra));
  if (type.kind != Kind::geometry) return read(type, from);

  auto* const geometry = get<CairnGeometry*>(from);
  if (geometry == nullptr) return Ref::to(Py_None);
  const Ref capsule(PyCapsule_New(geometry, owner.name, release_geometry));
  if (!adopts_) cairn_geometry_retain(geometry);
  const Ref content_hash(PyLong_FromUnsignedLongLong(reinterpret_cast<detail::Geometry*>(geometry)->content_hash));
  return Ref(PyObject_CallFunction(type.python_class, "OsO", capsule.get(), owner.name, content_hash.get()));
}

}  // namespace cairn::python

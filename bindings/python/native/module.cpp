// cairn._native, whose functions _native.pyi describes.
#include <algorithm>
#include <string_view>

#include "calls.hpp"
#include "packer.hpp"

namespace cairn::python {
namespace {

using Values = std::span<PyObject* const>;

const Type& type_named(std::string_view name) {
  const auto found = std::ranges::find_if(types, [&](const Type& each) { return each.name == name; });
  if (found == types.end()) raise(PyExc_ValueError, "no type has this name");
  return *found;
}

/// What it takes lasts as long as the program.
Ref bind(Values values) {
  const auto find = [&](const char* name) { return Ref(PyMapping_GetItemString(values[0], name)).release(); };
  for (Field& each : fields) each.key = Ref(PyUnicode_InternFromString(each.name)).release();
  for (Type& each : types) {
    if (PyMapping_HasKeyString(values[0], each.name) != 0) each.python_class = find(each.name);
    if (each.kind == Kind::enumeration) each.members = Ref(PySequence_Tuple(each.python_class)).release();
  }
  helpers = {find("as_array"),         find("new_array"),       find("error_for"),
             &type_named("BodyId"),    &type_named("JointId"),  &type_named("ContactSide"),
             &type_named("DrawLabel"), &type_named("PairRule"), &type_named("bool")};
  return Ref::to(Py_None);
}

Ref call_once(Values values) { return call(function_at(values[0]), values.subspan(1)); }

Ref create(Values values) { return call(function_at(values[0]), values.subspan(2), values[1]); }

Ref each(Values values) {
  const std::size_t rows = PyLong_AsSize_t(values[3]);
  if (PyErr_Occurred() != nullptr) throw Raised{};
  return call_each(function_at(values[0]), values[1], values[2], rows, values.subspan(4));
}

Ref pack(Values values) {
  const std::string name = text_of(values[0]);
  const Type& type = type_named(text_of(values[1]));
  Packer packer;
  try {
    const List list = packer.list_argument({"", const_cast<Type*>(&type), Form::list, 0, 0}, values[2]);
    if (!packer.callbacks().empty()) raise(PyExc_ValueError, "a call on arrays takes no predicate");
    return Ref(PyByteArray_FromStringAndSize(static_cast<const char*>(list.items), list.count * type.size));
  } catch (const Raised&) {
    packer.explain(name.c_str());
  }
}

Ref pool(Values values) { return make_pool(PyLong_AsUnsignedLong(values[0])); }

Ref version(Values /*values*/) { return Ref(PyUnicode_FromString(cairn_version())); }

template <Ref (*Work)(Values), Py_ssize_t Fewest>
PyObject* entry(PyObject* /*module*/, PyObject* const* values, Py_ssize_t count) {
  return answer([&] {
    if (count < Fewest) raise(PyExc_TypeError, "too few arguments");
    return Work({values, static_cast<std::size_t>(count)});
  });
}

template <Ref (*Work)(Values), Py_ssize_t Fewest>
PyMethodDef method(const char* name) {
  return {name, erased<PyCFunction>(entry<Work, Fewest>), METH_FASTCALL, nullptr};
}

Ref make_module() {
  static PyMethodDef methods[] = {
      method<bind, 1>("bind"), method<call_once, 1>("call"), method<create, 2>("create"),   method<each, 4>("each"),
      method<pack, 3>("pack"), method<pool, 1>("pool"),      method<version, 0>("version"), {}};
  static PyModuleDef definition{
      PyModuleDef_HEAD_INIT, "cairn._native", nullptr, -1, methods, nullptr, nullptr, nullptr, nullptr};
  Ref made(PyModule_Create(&definition));
  if (PyModule_AddObjectRef(made.get(), "Object", make_object_class().get()) != 0) throw Raised{};
  return made;
}

}  // namespace
}  // namespace cairn::python

// NOLINTNEXTLINE(readability-identifier-naming): the interpreter looks for this name
PyMODINIT_FUNC PyInit__native() { return cairn::python::answer(cairn::python::make_module); }

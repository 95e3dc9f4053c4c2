// cairn._importer, which turns a glTF file into a save. It is a module apart, as it alone needs other libraries.
#include "python.hpp"
// The interpreter's header has to come first.
#include <memory>

#include "io/error.hpp"
#include "io/gltf/import.hpp"
#include "io/gltf/plain_meshes.hpp"

namespace cairn::python {
namespace {

constexpr const char* animations_name = "cairn.animations";

struct Imported {
  io::ImportedScene scene;
  io::Warnings warnings;
  Bytes save;
};

Imported import_file(const char* path, const char* meshes) {
  const Unlocked unlocked;
  Imported made;
  io::Document document = io::read_document(path);
  if (meshes != nullptr) {
    const BodyKind kind = std::string_view(meshes) == "fixed" ? BodyKind::fixed : BodyKind::dynamic;
    io::add_physics_to_meshes(document, kind, made.warnings);
  }
  if (!io::has_physics(document)) throw io::Error("it has no physics. Pass meshes='fixed' or meshes='dynamic'");
  made.scene = io::import_scene(document, made.warnings);
  World world;
  io::add_scene(world, made.scene);
  made.save = io::value_of(world.save());
  return made;
}

Ref text(const std::string& bytes) { return Ref(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace")); }

template <class Items, class Convert>
Ref list_of(const Items& items, Convert convert) {
  Ref list(PyList_New(0));
  for (const auto& item : items)
    if (PyList_Append(list.get(), convert(item).get()) != 0) throw Raised{};
  return list;
}

/// What is wrong with a file becomes a ValueError.
template <class Work>
PyObject* answer_for_file(Work work) {
  return answer([&] {
    try {
      return work();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      PyErr_SetObject(PyExc_ValueError, text(error.what()).get());
      throw Raised{};
    }
  });
}

void destroy_animations(PyObject* capsule) {
  delete static_cast<io::KinematicAnimations*>(PyCapsule_GetPointer(capsule, animations_name));
}

PyObject* read(PyObject* /*module*/, PyObject* arguments) {
  return answer_for_file([&] {
    const char* path = nullptr;
    const char* meshes = nullptr;
    if (PyArg_ParseTuple(arguments, "yz", &path, &meshes) == 0) throw Raised{};
    const Imported made = import_file(path, meshes);
    const auto named = [](const auto& part) { return Ref(Py_BuildValue("IO", part.node, text(part.name).get())); };
    const Ref save(PyBytes_FromStringAndSize(reinterpret_cast<const char*>(made.save.data()), made.save.size()));
    const io::KinematicAnimations& played = made.scene.kinematic_animations;
    const Ref animations =
        played.size() == 0
            ? Ref::to(Py_None)
            : Ref(PyCapsule_New(new io::KinematicAnimations(played), animations_name, destroy_animations));
    return Ref(PyTuple_Pack(5, save.get(), list_of(made.scene.bodies, named).get(),
                            list_of(made.scene.joints, named).get(), list_of(made.warnings, text).get(),
                            animations.get()));
  });
}

PyObject* targets(PyObject* /*module*/, PyObject* arguments) {
  return answer_for_file([&] {
    PyObject* capsule = nullptr;
    double from = 0;
    double to = 0;
    if (PyArg_ParseTuple(arguments, "Odd", &capsule, &from, &to) == 0) throw Raised{};
    const auto* const animations =
        static_cast<io::KinematicAnimations*>(PyCapsule_GetPointer(capsule, animations_name));
    if (animations == nullptr) throw Raised{};
    return list_of(animations->targets(from, to), [](const auto& target) {
      const auto& [p, q] = target.pose;
      return Ref(Py_BuildValue("IO(ddd)(ffff)", target.node, target.leaps ? Py_True : Py_False, p.x, p.y, p.z, q.x, q.y,
                               q.z, q.w));
    });
  });
}

}  // namespace
}  // namespace cairn::python

// NOLINTNEXTLINE(readability-identifier-naming): the interpreter looks for this name
PyMODINIT_FUNC PyInit__importer() {
  static PyMethodDef methods[] = {{"read", cairn::python::read, METH_VARARGS, nullptr},
                                  {"targets", cairn::python::targets, METH_VARARGS, nullptr},
                                  {}};
  static PyModuleDef definition{
      PyModuleDef_HEAD_INIT, "cairn._importer", nullptr, -1, methods, nullptr, nullptr, nullptr, nullptr};
  return PyModule_Create(&definition);
}

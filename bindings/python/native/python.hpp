// The interpreter's stable ABI, with counted references and failures as exceptions.
#pragma once

#include <Python.h>

#include <chrono>
#include <new>
#include <string>
#include <thread>
#include <utility>

namespace cairn::python {

/// Thrown once the interpreter's error is set.
struct Raised {};

[[noreturn]] inline void raise(PyObject* type, const std::string& message) {
  PyErr_SetString(type, message.c_str());
  throw Raised{};
}

/// Owns one count of an object, or nothing.
class Ref {
 public:
  Ref() = default;
  /// Takes what a function of the interpreter returned, and throws if that failed.
  explicit Ref(PyObject* made) : object_(made) {
    if (made == nullptr) throw Raised{};
  }
  Ref(Ref&& other) noexcept : object_(other.release()) {}
  Ref& operator=(Ref&& other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() { Py_XDECREF(object_); }

  static Ref to(PyObject* object) { return Ref(Py_NewRef(object)); }

  [[nodiscard]] PyObject* get() const { return object_; }
  PyObject* release() { return std::exchange(object_, nullptr); }

 private:
  PyObject* object_ = nullptr;
};

/// A view of an object's memory. It stays where it is made, as the interpreter may point into it.
class Buffer {
 public:
  Buffer(PyObject* object, int flags) {
    if (PyObject_GetBuffer(object, &view_, flags) != 0) throw Raised{};
  }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { PyBuffer_Release(&view_); }

  const Py_buffer* operator->() const { return &view_; }

 private:
  Py_buffer view_{};
};

/// For work that takes the interpreter's lock, and throws nothing. An interpreter that is exiting ends a daemon thread
/// there by unwinding it, which would abort the process at a destructor or at the engine. So the thread waits instead.
template <class Work>
void outlast_exit(Work work) {
  try {
    work();
  } catch (...) {
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

/// Lets other threads have the interpreter while it lasts.
class Unlocked {
 public:
  Unlocked() : state_(PyEval_SaveThread()) {}
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() {
    outlast_exit([this] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_;
};

inline std::string text_of(PyObject* object) {
  const Ref text(PyObject_Str(object));
  const char* const bytes = PyUnicode_AsUTF8AndSize(text.get(), nullptr);
  if (bytes == nullptr) throw Raised{};
  return bytes;
}

inline std::string class_name(PyObject* object) { return text_of(Ref(PyType_GetName(Py_TYPE(object))).get()); }

/// Takes the interpreter's error, which is then no longer set.
inline Ref take_error() {
  PyObject* type = nullptr;
  PyObject* error = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &error, &traceback);
  PyErr_NormalizeException(&type, &error, &traceback);
  if (traceback != nullptr) PyException_SetTraceback(error, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  return Ref(error);
}

[[noreturn]] inline void raise(const Ref& error) {
  PyErr_SetObject(reinterpret_cast<PyObject*>(Py_TYPE(error.get())), error.get());
  throw Raised{};
}

/// Runs `work`, which returns a `Ref`, for the interpreter: a failure gives null.
template <class Work>
PyObject* answer(Work work) {
  try {
    return work().release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  }
}

/// For a table of methods or slots, which holds functions of every signature as one type.
template <class To, class Function>
To erased(Function* function) {
  return reinterpret_cast<To>(reinterpret_cast<void (*)()>(function));
}

}  // namespace cairn::python

#include "callbacks.hpp"

#include "packer.hpp"
#include "unpacker.hpp"

namespace cairn::python {
namespace {

/// Runs `work(function)` on any thread, and keeps what it raises from the engine.
template <class Work>
void run(void* context, Work work) {
  Callback& callback = *static_cast<Callback*>(context);
  outlast_exit([&] {
    const PyGILState_STATE state = PyGILState_Ensure();
    const Admission admission(callback.root);
    ++callback.running;
    PyObject* const done = answer([&] {
      if (callback.function != nullptr) work(callback.function);
      return Ref::to(Py_None);
    });
    if (done == nullptr && callback.error == nullptr) callback.error = take_error().release();
    PyErr_Clear();
    Py_XDECREF(done);
    --callback.running;
    PyGILState_Release(state);
  });
}

template <class T>
T verdict(const Type& type, const Ref& given, const char* name) {
  T value{};
  Packer packer;
  try {
    packer.write(type, given.get(), reinterpret_cast<std::byte*>(&value));
  } catch (const Raised&) {
    packer.explain(name);
  }
  return value;
}

Ref side_of(const CairnContactSide* side) { return Unpacker().read(*helpers.contact_side, side); }

std::int32_t decide(void* context, const CairnContactSide* a, const CairnContactSide* b) {
  std::int32_t rule = CAIRN_PAIR_RULE_COLLIDE;
  run(context, [&](PyObject* function) {
    const Ref given(PyObject_CallFunctionObjArgs(function, side_of(a).get(), side_of(b).get(), nullptr));
    rule = verdict<std::int32_t>(*helpers.pair_rule, given, "the contact filter's result");
  });
  return rule;
}

bool accept(void* context, const CairnContactSide* side) {
  bool accepts = false;
  run(context, [&](PyObject* function) {
    const Ref given(PyObject_CallFunctionObjArgs(function, side_of(side).get(), nullptr));
    accepts = verdict<bool>(*helpers.boolean, given, "the predicate's result");
  });
  return accepts;
}

void before_step(void* context) {
  run(context, [](PyObject* function) { const Ref ignored(PyObject_CallNoArgs(function)); });
}

template <int Corners, std::size_t Dimensions>
void draw(void* context, const double* points, std::size_t count, const CairnDrawLabel* label) {
  run(context, [&](PyObject* function) {
    const Ref array = new_array("float64", Dimensions, points, count);
    const Ref given = Unpacker().read(*helpers.draw_label, label);
    const Ref ignored(PyObject_CallFunction(function, "iOO", Corners, array.get(), given.get()));
  });
}

}  // namespace

CairnContactFilter as_contact_filter(Callback* callback) { return {callback != nullptr ? decide : nullptr, callback}; }

CairnQueryPredicate as_predicate(Callback* callback) { return {callback != nullptr ? accept : nullptr, callback}; }

CairnStepHook as_step_hook(Callback* callback) { return {callback != nullptr ? before_step : nullptr, callback}; }

CairnDrawSink as_draw_sink(Callback* callback, std::size_t dimensions) {
  return dimensions == 2 ? CairnDrawSink{draw<2, 2>, draw<3, 2>, callback}
                         : CairnDrawSink{draw<2, 3>, draw<3, 3>, callback};
}

}  // namespace cairn::python

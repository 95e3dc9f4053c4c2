// `Widen<Row, T>` is a type made of floats, with `T` in their place.
#pragma once

namespace cairn {

template <class Row, class T>
struct Widened;

template <class T>
struct Widened<float, T> {
  using Type = T;
};

template <template <class> class Row, class T>
struct Widened<Row<float>, T> {
  using Type = Row<T>;
};

template <template <class, class> class Row, class Space, class T>
struct Widened<Row<Space, float>, T> {
  using Type = Row<Space, T>;
};

template <class Row, class T>
using Widen = typename Widened<Row, T>::Type;

}  // namespace cairn

// How the file library fails. Each layer that knows a name adds it, so a message reads "file: node: cause".
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "cairn/result.hpp"

namespace cairn::io {

/// The message is for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(const Status& status) {
  if (!status.ok()) throw Error(status.message());
}

template <class T>
T value_of(Result<T> result) {
  require(result);
  return std::move(result).value();
}

/// Runs `work`, and puts `place` in front of any error's message.
template <class Work>
auto within(const std::string& place, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(place + ": " + error.what());
  }
}

}  // namespace cairn::io

// One direction of a bad connection. It delays each packet by its own amount, so they overtake one another.
#pragma once

#include <map>
#include <optional>
#include <random>

template <class Packet>
class Link {
 public:
  explicit Link(unsigned seed) : random_(seed) {}

  /// The packet arrives from 2 to 10 ticks later.
  void send(int tick, const Packet& packet) { in_flight_.emplace(tick + 2 + static_cast<int>(random_() % 9), packet); }

  std::optional<Packet> receive(int tick) {
    if (in_flight_.empty() || in_flight_.begin()->first > tick) return std::nullopt;
    return in_flight_.extract(in_flight_.begin()).mapped();
  }

 private:
  std::minstd_rand random_;
  std::multimap<int, Packet> in_flight_;  ///< By the tick of arrival.
};

// One direction of a bad connection. It delays each packet by its own amount, so they overtake one another.
#pragma once

#include <map>
#include <optional>
#include <random>
#include <utility>

template <class Packet>
class Link {
 public:
  explicit Link(unsigned seed, unsigned percent_lost = 0) : random_(seed), percent_lost_(percent_lost) {}

  static constexpr int longest_delay = 10;  ///< ticks

  /// If the packet is not lost, it arrives from 2 to 10 ticks later.
  void send(int tick, Packet packet) {
    if (percent_lost_ > 0 && random_() % 100 < percent_lost_) return;
    in_flight_.emplace(tick + 2 + static_cast<int>(random_() % (longest_delay - 1)), std::move(packet));
  }

  std::optional<Packet> receive(int tick) {
    if (in_flight_.empty() || in_flight_.begin()->first > tick) return std::nullopt;
    return std::move(in_flight_.extract(in_flight_.begin()).mapped());
  }

 private:
  std::minstd_rand random_;
  unsigned percent_lost_;
  std::multimap<int, Packet> in_flight_;  ///< By the tick of arrival.
};

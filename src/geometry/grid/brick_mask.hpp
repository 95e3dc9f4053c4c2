// A brick is a block of eight cells each way. A mask has a bit for each of them: a word for each Z, a byte for each Y.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "geometry/grid/cells.hpp"

namespace cairn {

inline constexpr int brick_side = 8;

template <class Space>
class BrickMask {
 public:
  using Cell = typename Space::Cell;
  static constexpr int layers = Space::dimensions == 3 ? brick_side : 1;
  using Values = std::array<std::uint8_t, std::size_t{64} * layers>;

  static BrickMask full() {
    return each([](int /*z*/) { return ~Word{0}; });
  }

  /// `range` is in the brick's own cells, and may reach outside it.
  static BrickMask of(const CellRange<Space>& range) {
    const CellRange<Space> own = common(range, {{}, cells_each_way<Cell>(brick_side)});
    if (is_void(own)) return {};
    const Word word = rectangle(own.low.x, own.high.x - own.low.x, own.low.y, own.high.y - own.low.y);
    return each(
        [&](int z) { return layers == 1 || (z >= component(own.low, 2) && z < component(own.high, 2)) ? word : 0; });
  }

  /// The cells whose values are not `value`.
  static BrickMask other_than(const Values& values, std::uint8_t value) {
    return of_rows([&](int row) { return row_of(values, row) ^ first_column * value; });
  }
  static BrickMask differing(const Values& a, const Values& b) {
    return of_rows([&](int row) { return row_of(a, row) ^ row_of(b, row); });
  }

  friend bool operator==(const BrickMask&, const BrickMask&) = default;
  BrickMask operator&(const BrickMask& other) const {
    return each([&](int z) { return words_[z] & other.words_[z]; });
  }
  BrickMask operator|(const BrickMask& other) const {
    return each([&](int z) { return words_[z] | other.words_[z]; });
  }
  [[nodiscard]] BrickMask without(const BrickMask& other) const {
    return each([&](int z) { return words_[z] & ~other.words_[z]; });
  }

  [[nodiscard]] bool any() const {
    Word all = 0;
    for (const Word word : words_) all |= word;
    return all != 0;
  }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const Word word : words_) total += std::popcount(word);
    return total;
  }
  [[nodiscard]] bool has(int place) const { return (words_[place / 64] >> (place % 64) & 1U) != 0; }
  /// The place of its first cell. It must have one.
  [[nodiscard]] int first() const {
    int z = 0;
    while (words_[z] == 0) ++z;
    return 64 * z + std::countr_zero(words_[z]);
  }

  /// It must have a cell.
  [[nodiscard]] CellRange<Space> bounds() const {
    Word all = 0;
    int end_z = 0;
    for (int z = 0; z < layers; ++z) {
      all |= words_[z];
      if (words_[z] != 0) end_z = z + 1;
    }
    Word columns = all;
    for (const unsigned shift : {32U, 16U, 8U}) columns |= columns >> shift;
    const std::array low{std::countr_zero(columns), std::countr_zero(all) / 8, first() / 64};
    const std::array high{64 - std::countl_zero(columns & 0xFFU), 8 - std::countl_zero(all) / 8, end_z};
    return {make_vector<Cell>([&](int axis) { return low[axis]; }),
            make_vector<Cell>([&](int axis) { return high[axis]; })};
  }

  /// Each cell moved one towards `side`.
  [[nodiscard]] BrickMask stepped(BoxSide side) const {
    if (side.axis == 0)
      return each(
          [&](int z) { return side.is_high ? words_[z] << 1U & ~first_column : words_[z] >> 1U & ~last_column; });
    if (side.axis == 1) return each([&](int z) { return side.is_high ? words_[z] << 8U : words_[z] >> 8U; });
    return each([&](int z) { return layer(z - side.sign()); });
  }

  /// Those that such a step takes out of the brick, where they arrive in the next.
  [[nodiscard]] BrickMask carried(BoxSide side) const {
    if (side.axis == 0)
      return each([&](int z) { return side.is_high ? words_[z] >> 7U & first_column : words_[z] << 7U & last_column; });
    if (side.axis == 1) return each([&](int z) { return side.is_high ? words_[z] >> 56U : words_[z] << 56U; });
    return each([&](int z) { return layer(z + 7 * side.sign()); });
  }

  /// With every cell that shares a face with one of its own.
  [[nodiscard]] BrickMask dilated() const {
    return each([&](int z) {
      const Word word = words_[z];
      return word | (word << 1U & ~first_column) | (word >> 1U & ~last_column) | word << 8U | word >> 8U |
             layer(z - 1) | layer(z + 1);
    });
  }

  /// Those of its cells that are joined, face to face, to the one at `place`.
  [[nodiscard]] BrickMask joined_to(int place) const {
    BrickMask reached;
    reached.words_[place / 64] = Word{1} << (place % 64);
    return joined_to(reached);
  }
  /// The same for some of its cells.
  [[nodiscard]] BrickMask joined_to(BrickMask reached) const {
    for (BrickMask before; reached != before && reached != *this;) {
      before = reached;
      reached = reached.dilated() & *this;
    }
    return reached;
  }

  /// Removes a box from a mask that is not empty: from its first cell as far as it can go along X, then Y, then Z.
  CAIRN_INLINE CellRange<Space> take_box() {
    const int place = first();
    const std::array low{place % 8, place / 8 % 8, place / 64};
    const Word word = words_[low[2]];
    std::array size{min(std::countr_one(word >> (place % 64)), brick_side - low[0]), 1, 1};
    const auto holds = [](Word all, Word part) { return (all & part) == part; };
    while (low[1] + size[1] < brick_side && holds(word, rectangle(low[0], size[0], low[1] + size[1], 1))) ++size[1];
    const Word taken = rectangle(low[0], size[0], low[1], size[1]);
    while (holds(layer(low[2] + size[2]), taken)) ++size[2];
    for (int z = low[2]; z < low[2] + size[2]; ++z) words_[z] &= ~taken;
    return {make_vector<Cell>([&](int axis) { return low[axis]; }),
            make_vector<Cell>([&](int axis) { return low[axis] + size[axis]; })};
  }

 private:
  using Word = std::uint64_t;
  static constexpr Word first_column = 0x0101010101010101;
  static constexpr Word last_column = first_column << 7U;

  template <class WordAt>
  CAIRN_INLINE static BrickMask each(WordAt word_at) {
    BrickMask mask;
    for (int z = 0; z < layers; ++z) mask.words_[z] = word_at(z);
    return mask;
  }

  CAIRN_INLINE static Word row_of(const Values& values, int row) {
    Word bytes = 0;
    std::memcpy(&bytes, &values[std::size_t{8} * row], sizeof bytes);
    return bytes;
  }

  /// The cells whose bytes in `bytes_of(row)` are not zero.
  template <class BytesOf>
  CAIRN_INLINE static BrickMask of_rows(BytesOf bytes_of) {
    return each([&](int z) {
      Word word = 0;
      for (int y = 0; y < brick_side; ++y) {
        const Word row = bytes_of(brick_side * z + y);
        // The top bit of each byte that is not zero, and then those eight bits side by side.
        const Word set = (((row & ~last_column) + ~last_column) | row) & last_column;
        word |= ((set >> 7U) * 0x0102040810204080 >> 56U) << (8 * y);
      }
      return word;
    });
  }

  static Word rectangle(int x, int width, int y, int height) {
    return (((Word{1} << width) - 1) << x) * (first_column >> (64 - 8 * height)) << (8 * y);
  }

  [[nodiscard]] Word layer(int z) const { return z >= 0 && z < layers ? words_[z] : 0; }

  std::array<Word, layers> words_{};
};

}  // namespace cairn

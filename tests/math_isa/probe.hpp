// Every lane operation, run over plain arrays, so that baseline code can compare instruction sets.
#pragma once

#include "math/lanes/lanes.hpp"
#include "math/scalar.hpp"

namespace cairn::testing {

inline constexpr int probe_lanes = 16;
inline constexpr int probe_operations = 16;
inline constexpr int row_floats = 14;  ///< An eight, a four, and a four that overlaps it.

template <class T>
struct ProbeRow {
  T items[row_floats];
};

struct LaneProbe {
  /// Writes `probe_lanes` results for each operation in turn.
  void (*operate)(const float* a, const float* b, const float* flags, float* results);
  /// Gathers the rows named by `order` into columns, and scatters those into `copies` in plain order.
  void (*transpose)(const ProbeRow<float>* rows, const int* order, float* columns, ProbeRow<float>* copies);
};

template <class L>
void operate(const float* a_in, const float* b_in, const float* flags_in, float* results) {
  for (int first = 0; first < probe_lanes; first += L::width) {
    const L a = L::load(a_in + first);
    const L b = L::load(b_in + first);
    const L flags = L::load(flags_in + first);
    const auto truth = [](auto mask) { return select(mask, L(1.0F), L(0.0F)); };
    float* out = results + first;
    for (const L& result : {a + b, a - b, a * b, a / b, -a, sqrt(abs(a)), abs(a), min(a, b), max(a, b), truth(a < b),
                            truth(a <= b), truth(a > b), truth(has_flag(flags, 4)), truth((a < b) & has_flag(flags, 1)),
                            truth((a < b) | !has_flag(flags, 2))}) {
      result.store(out);
      out += probe_lanes;
    }
    for (int lane = 0; lane < L::width; ++lane) out[lane] = static_cast<float>(bits(a < b) >> lane & 1);
  }
}

template <class L>
void transpose(const ProbeRow<float>* rows, const int* order, float* columns, ProbeRow<float>* copies) {
  for (int first = 0; first < probe_lanes; first += L::width) {
    const ProbeRow<L> lanes = gather<L>([&](int lane) { return rows + order[first + lane]; });
    for (int i = 0; i < row_floats; ++i) lanes.items[i].store(columns + i * probe_lanes + first);
    scatter<L>(lanes, [&](int lane) { return copies + first + lane; });
  }
}

template <class L>
inline constexpr LaneProbe probe_of{&operate<L>, &transpose<L>};

extern const LaneProbe scalar_probe;
extern const LaneProbe sse2_probe;
extern const LaneProbe avx2_probe;
extern const LaneProbe avx512_probe;
extern const LaneProbe neon_probe;
extern const LaneProbe wasm_probe;

}  // namespace cairn::testing

#include "collision/path_culling.hpp"

#include "collision/fixtures.hpp"

namespace cairn::test {
namespace {

/// The least separation at many moments up to this fraction.
float least_separation_on(const Piece3& triangle, const Piece3& shape, const Sweep<Space3>& sweep, float until) {
  constexpr int samples = 100;
  float least = largest_float;
  for (int i = 0; i <= samples; ++i)
    least = min(least, proximity(triangle, shape, sweep.at(until * static_cast<float>(i) / samples)).separation);
  return least;
}

TEST(FaceCuller, ClearsManyTrianglesAndNoneThatIsReached) {
  int cleared = 0;
  int kept = 0;
  for_seeds(3000, [&](RandomShapes& random) {
    const Shape shape = random.shape(random.bits() % 2 == 0 ? Kind::box : Kind::hull, 1);
    const Piece3 piece = piece_of(shape);
    const Sweep<Space3> sweep{
        {random.vector(0.5F), random.rotation()}, random.vector(1.5F), random.vector(0.6F), random.vector(0.5F)};
    const Vec3 corner = random.vector(1.5F);
    const Piece3 triangle = TrianglePiece{{corner, corner + random.vector(0.7F), corner + random.vector(0.7F)}};
    const PathLimits limits{0.01F, -0.02F, random.between(0, 1)};
    if (!FaceCuller({}, piece, sweep).clears(triangle, limits)) {
      ++kept;
      return;
    }
    ++cleared;
    EXPECT_TRUE(least_separation_on(triangle, piece, sweep, 1) > limits.target ||
                least_separation_on(triangle, piece, sweep, limits.max_fraction) > limits.margin);
  });
  EXPECT_GT(cleared, 1000);
  EXPECT_GT(kept, 300);
}

}  // namespace
}  // namespace cairn::test

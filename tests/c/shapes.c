#include <stdlib.h>

#include "checks.h"

static void* take(void* blocks, size_t size, size_t alignment) {
  ++*(int*)blocks;
  return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void give_back(void* blocks, void* memory, size_t size, size_t alignment) {
  (void)size;
  (void)alignment;
  --*(int*)blocks;
  free(memory);
}

static void a_hull_lasts_as_long_as_its_last_count(void) {
  int blocks = 0;
  const CairnVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
  CairnHullOptions options = cairn_default_hull_options();
  options.allocator = (CairnAllocator){take, give_back, &blocks};
  CairnColliderDef collider = cairn_default_collider_def();
  collider.shape.type = CAIRN_SHAPE_HULL;
  FAILS(cairn_make_hull(corners, 3, &options, &collider.shape.hull), DEGENERATE_GEOMETRY);
  MUST(cairn_make_hull(corners, 4, &options, &collider.shape.hull));

  CairnWorld* world = make_room(5, NULL);
  const CairnBodyDef def = cairn_default_body_def();
  CairnBodyId body;
  CairnColliderId id;
  MUST(cairn_world_add_body(world, &def, &collider, 1, true, &body));
  cairn_geometry_release(collider.shape.hull.geometry);
  MUST(cairn_world_colliders(world, body, &id, 1, NULL));
  MUST(cairn_world_collider_def(world, id, &collider));
  CairnMassProperties mass;
  MUST(cairn_world_mass_properties(world, body, &mass));
  CHECK_NEAR(mass.mass, 1000, 0.01);
  CHECK(blocks == 1);
  MUST(cairn_world_destroy(world));
  CHECK(blocks == 0);
}

static void count_points(void* total, const double* points, size_t count, const CairnDrawLabel* label) {
  if (label->kind != CAIRN_DRAW_KIND_FIXED) return;
  for (size_t i = 0; i < count; ++i) *(double*)total += points[3 * i + 1];
}

static void a_mesh_has_its_materials_and_is_drawn(void) {
  const CairnVec3 corners[] = {{0, 2, 0}, {1, 2, 0}, {0, 2, 1}};
  const uint32_t indices[] = {0, 1, 2};
  const uint8_t second = 1;
  CairnMaterial materials[] = {cairn_default_material(), cairn_default_material()};
  materials[1].id = 42;
  CairnMeshOptions options = cairn_default_mesh_options();
  options.materials = materials;
  options.material_count = 2;
  options.triangle_materials = &second;
  options.triangle_material_count = 1;
  CairnColliderDef collider = cairn_default_collider_def();
  collider.shape.type = CAIRN_SHAPE_MESH;
  MUST(cairn_make_mesh(corners, 3, indices, 3, &options, &collider.shape.mesh));

  CairnWorld* world = NULL;
  CairnBodyDef def = cairn_default_body_def();
  def.kind = CAIRN_BODY_KIND_FIXED;
  MUST(cairn_world_create(NULL, &world));
  MUST(cairn_world_add_body(world, &def, &collider, 1, true, NULL));
  cairn_geometry_release(collider.shape.mesh.geometry);
  const CairnRay rays[] = {{{0.2, 3, 0.2}, {0, -2, 0}}, {{5, 3, 5}, {0, -2, 0}}};
  CairnQueryHit hits[2] = {cairn_default_query_hit()};
  MUST(cairn_world_cast_rays(world, rays, 2, NULL, hits, 2));
  CHECK(hits[0].material_id == 42 && hits[1].collider.generation == 0);

  double heights = 0;
  const CairnDrawOptions all = cairn_default_draw_options();
  MUST(cairn_world_debug_draw(world, &all, (CairnDrawSink){.triangles = count_points, .context = &heights}));
  CHECK(heights == 6);
  MUST(cairn_world_destroy(world));
}

void test_shapes(void) {
  a_hull_lasts_as_long_as_its_last_count();
  a_mesh_has_its_materials_and_is_drawn();
}

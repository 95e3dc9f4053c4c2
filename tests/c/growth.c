// Programs that were compiled when a struct had fewer fields, or more.
#include "checks.h"

typedef struct {
  uint32_t struct_size;
  CairnBodyKind kind;
  CairnPosition position;
} EarlyBodyDef;

typedef struct {
  uint32_t struct_size;
  CairnContactEventKind kind;
  uint64_t step;
} EarlyEvent;

typedef struct {
  CairnBodyDef known;
  double more;
} LateBodyDef;

void test_growth(void) {
  CairnWorld* world = make_room(0.5, NULL);
  EarlyBodyDef early[2] = {{0}, {.kind = 77}};
  cairn_init_body_def((CairnBodyDef*)early, sizeof early[0]);
  CHECK(early[0].kind == CAIRN_BODY_KIND_DYNAMIC && early[1].kind == 77);
  early[0].position = (CairnPosition){3, 0.5, 0};
  const CairnColliderDef ball = cairn_default_collider_def();
  CairnBodyId body;
  MUST(cairn_world_add_body(world, (CairnBodyDef*)early, &ball, 1, true, &body));

  LateBodyDef late = {.known = {.struct_size = sizeof late}, .more = 5};
  MUST(cairn_world_body_def(world, body, &late.known));
  CHECK(late.known.position.x == 3 && late.known.gravity_scale == 1 && late.known.enabled && late.more == 5);
  FAILS(cairn_world_add_body(world, &late.known, NULL, 0, true, NULL), UNSUPPORTED);

  run(world, 1);
  EarlyEvent events[3] = {{.struct_size = sizeof events[0]}, {0}, {.step = 99}};
  size_t count = 0;
  MUST(cairn_world_contact_events(world, (CairnContactEvent*)events, 3, &count));
  CHECK(count == 2 && events[0].step == 1 && events[1].step == 1 && events[2].step == 99);
  MUST(cairn_world_destroy(world));
}

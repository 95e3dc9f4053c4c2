// Where the action in a world is: around most of what can move, without what has fallen off or flown away.
import { Box3, Vector3 } from "three";
import { boundsOf, lift, type BodyId, type ReadonlyWorld } from "../physics.js";
import { isHuge } from "./roster.js";

const MOST_SAMPLES = 300;
/** A body is astray if it is this many times as far from the middle as most are. */
const FENCE = 3;
/** Scenery is shown with the action, unless it makes the view over this many times as large. */
const SCENERY_SHARE = 1.35;

/** By the golden ratio, which falls in step with no grid. */
function sample<T>(items: T[]): T[] {
  if (items.length <= MOST_SAMPLES) return items;
  return Array.from({ length: MOST_SAMPLES }, (_, i) => items[Math.floor(((i * 0.618034) % 1) * items.length)]);
}

function quantile(values: number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)];
}

function unionOf(boxes: Box3[]): Box3 {
  return boxes.reduce((all, box) => all.union(box), new Box3());
}

function sizeOf(box: Box3): number {
  return box.getSize(new Vector3()).length();
}

function withoutStrays(boxes: Box3[]): Box3[] {
  if (boxes.length < 3) return boxes;
  const centers = boxes.map((box) => box.getCenter(new Vector3()));
  const median = (axis: "x" | "y" | "z"): number =>
    quantile(
      centers.map((center) => center[axis]),
      0.5,
    );
  const middle = new Vector3(median("x"), median("y"), median("z"));
  const reaches = boxes.map((box, i) => centers[i].distanceTo(middle) + sizeOf(box));
  const fence = FENCE * quantile(reaches, 0.5);
  return boxes.filter((box) => box.distanceToPoint(middle) <= fence);
}

export class Action {
  readonly #isFixed = new Map<BodyId, boolean>();
  #scenery = new Box3();
  #fixedCount = 0;

  constructor(private readonly world: ReadonlyWorld) {}

  /** Empty while nothing is going on. */
  bounds(): Box3 {
    const boxes = sample(this.#actors())
      .filter((body) => this.#isSeen(body))
      .flatMap((body) => {
        const box = boundsOf(this.world, body);
        return this.#hasFallen(body, box) ? [] : box;
      });
    const action = unionOf(withoutStrays(boxes));
    if (action.isEmpty()) return action;
    // A lone body would fill the view, and could not be seen to move.
    if (boxes.length < 3) action.expandByScalar(0.5 * Math.min(...boxes.map(sizeOf)));
    const all = action.clone().union(this.#scenery);
    return sizeOf(all) < SCENERY_SHARE * sizeOf(action) ? all : action;
  }

  /** What to show when that is empty. A plane has no middle, and millions of bodies are too many. */
  backdrop(): Box3 {
    if (!this.#scenery.isEmpty() && sizeOf(this.#scenery) < 1e6) return this.#scenery;
    const near = isHuge(this.world) ? this.world.closestPoint(new Vector3(), 1e7) : null;
    return new Box3().setFromCenterAndSize(near ? lift(near.point) : new Vector3(), new Vector3(12, 4, 12));
  }

  /** Listing millions of bodies takes long, so of those only the ones that have just moved count. */
  #actors(): BodyId[] {
    const { world } = this;
    if (isHuge(world)) return world.moves().map(({ body }) => body);
    if (this.#isFixed.size > 2 * world.bodyCount()) this.#isFixed.clear();
    const bodies = world.bodies();
    this.#survey(bodies.filter((body) => !this.#canMove(body)));
    return bodies.filter((body) => this.#canMove(body));
  }

  /** A recording may start with an empty world, and build its level later. */
  #survey(fixed: BodyId[]): void {
    if (fixed.length === this.#fixedCount) return;
    this.#fixedCount = fixed.length;
    this.#scenery = unionOf(fixed.filter((body) => this.#isSeen(body)).map((body) => boundsOf(this.world, body)));
  }

  /** A game parks disabled bodies anywhere, and hangs joints on ones that have no collider. */
  #isSeen(body: BodyId): boolean {
    return this.world.bodyDef(body).enabled && this.world.colliders(body).length > 0;
  }

  #canMove(body: BodyId): boolean {
    if (!this.#isFixed.has(body)) this.#isFixed.set(body, this.world.bodyDef(body).kind === "fixed");
    return this.#isFixed.get(body) === false;
  }

  /** It is wholly beyond the scenery, the way that gravity points, and nothing holds it there. */
  #hasFallen(body: BodyId, box: Box3): boolean {
    const { world } = this;
    const down = Math.sign(world.gravity().y);
    const isBeyond = down < 0 ? box.max.y < this.#scenery.min.y : box.min.y > this.#scenery.max.y;
    if (down === 0 || !isBeyond || this.#scenery.isEmpty()) return false;
    const fall = down * world.velocity(body).linear.y;
    const isTied = world.softKind(body) === null ? world.jointsOf(body).length > 0 : world.pins(body).length > 0;
    return isTied ? fall > 5 * Math.abs(world.gravity().y) : fall > 0;
  }
}

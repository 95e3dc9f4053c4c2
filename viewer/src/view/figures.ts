// Bodies on the screen, drawn by their colliders.
import { Group, type Vector3 } from "three";
import type { BodyId, ReadonlyWorld, Space } from "../physics.js";
import type { Look } from "../show.js";
import { Batch, type Tint } from "./batch.js";
import { release, type Figure } from "./figure.js";
import { outfitOf, type Outfit } from "./outfit.js";

/** No event tells of a new shape, so this many colliders are looked at again for each step that has passed. */
const REVIEW = { inStep: 24, most: 2000 };

export class Figures extends Group {
  readonly #outfits = new Map<BodyId, Outfit>();
  readonly #batches = new Map<string, Batch>();
  readonly #figures = new Map<BodyId, Figure[]>();
  #listed: BodyId[] = [];
  #review = { next: 0, credit: 0 };

  constructor(
    private readonly world: ReadonlyWorld,
    private readonly space: Space,
    private readonly look: Look,
  ) {
    super();
  }

  /** `steps` have passed since the last time, either way. */
  update(bodies: BodyId[], steps: number, origin: Vector3, tint: Tint | null): void {
    if (bodies.length !== this.#listed.length || bodies.some((body, i) => body !== this.#listed[i]))
      this.#enrol(bodies);
    this.#reviewSome(steps);
    for (const [key, batch] of this.#batches) {
      if (batch.members.size > 0) batch.update(this.world, origin, tint);
      else if (this.#batches.delete(key)) release(batch);
    }
    for (const [body, figures] of this.#figures) for (const figure of figures) figure.update(tint?.(body));
  }

  #enrol(bodies: BodyId[]): void {
    const present = new Set(bodies);
    for (const body of this.#listed) if (!present.has(body)) this.#undress(body);
    for (const body of bodies) {
      const count = this.#outfits.get(body)?.colliderCount;
      // A new body may be a piece of one that was here.
      if (count === undefined || (count > 1 && count !== this.world.colliders(body).length)) this.#dress(body);
    }
    this.#listed = bodies;
  }

  #reviewSome(steps: number): void {
    const review = this.#review;
    review.credit = Math.min(review.credit + REVIEW.inStep * steps, REVIEW.most);
    for (let left = this.#listed.length; left > 0 && review.credit > 0; left--) {
      review.next = (review.next + 1) % this.#listed.length;
      review.credit -= Math.max(this.#dress(this.#listed[review.next]).colliderCount, 1);
    }
    review.credit = Math.min(review.credit, 0);
  }

  #dress(body: BodyId): Outfit {
    const outfit = outfitOf(this.world, this.space, body, this.look);
    if (outfit.key !== this.#outfits.get(body)?.key) {
      this.#undress(body);
      for (const model of outfit.models) {
        const batch = this.#batches.get(model.key) ?? new Batch(model.make(), model.material);
        if (batch.parent === null) this.add(batch);
        this.#batches.set(model.key, batch);
        batch.enter(body, model.color);
      }
      const figures = outfit.makeFigures();
      if (figures.length > 0) this.add(...figures).#figures.set(body, figures);
    }
    this.#outfits.set(body, outfit);
    return outfit;
  }

  #undress(body: BodyId): void {
    for (const { key } of this.#outfits.get(body)?.models ?? []) this.#batches.get(key)?.leave(body);
    for (const figure of this.#figures.get(body) ?? []) release(figure);
    this.#outfits.delete(body);
    this.#figures.delete(body);
  }
}

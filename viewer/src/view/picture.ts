// All that is drawn of one world.
import type { DebugView } from "cairn-physics/three";
import { Color, Group, type Vector3 } from "three";
import type { BodyId, ReadonlyWorld } from "../physics.js";
import type { Show } from "../show.js";
import { Authored } from "./authored.js";
import type { Tint } from "./batch.js";
import { Figures } from "./figures.js";
import { ASLEEP, debugViewOf, islandColors, type Overlays } from "./overlays.js";
import { originNear } from "./rig.js";
import { Roster } from "./roster.js";

const STEPS_BETWEEN_ISLANDS = 15;
const SUSPECT = new Color(0xff00d0);

export interface Viewing {
  focus: Vector3;
  distance: number;
  overlays: Overlays;
  /** That have passed since the last update, either way. */
  steps: number;
  /** Whether time stands still, so that what is drawn must be exact. */
  isPaused: boolean;
  /** A body to mark out. */
  suspect?: BodyId | null;
}

export class Picture extends Group {
  readonly figures: Figures;
  readonly authored: Authored | undefined;
  readonly #markers: DebugView;
  readonly #roster: Roster;
  #islands = { age: Infinity, colors: new Map<BodyId, Color>() };

  constructor(
    private readonly show: Show,
    private readonly world: ReadonlyWorld,
  ) {
    super();
    const { session, look } = show;
    this.figures = new Figures(world, session.space, look);
    this.authored = look.authored && new Authored(world, look.authored);
    this.#markers = debugViewOf(world, session.space);
    this.#roster = new Roster(world);
    this.add(this.figures, this.#markers, ...[this.authored, look.ornament].filter((part) => part !== undefined));
  }

  update(viewing: Viewing): void {
    const { authored } = this;
    const bodies = this.#roster.list(viewing.focus);
    const tint = this.#tintFor(bodies, viewing);
    // A file's own materials take no tint, so its colliders then stand in for them.
    if (authored) authored.visible = tint === null;
    authored?.update();
    this.figures.update(authored?.visible ? authored.bare : bodies, viewing.steps, originNear(viewing.focus), tint);
    this.show.look.ornament?.update?.();
    this.#mark(viewing);
  }

  #tintFor(bodies: BodyId[], { overlays, steps, isPaused, suspect }: Viewing): Tint | null {
    const islands = this.#islands;
    islands.age += steps;
    if (overlays.islands && islands.age > (isPaused ? 0 : STEPS_BETWEEN_ISLANDS))
      Object.assign(islands, { age: 0, colors: islandColors(this.world, bodies) });
    if (!overlays.islands && !overlays.sleep && !suspect) return null;
    return (body) => {
      if (body === suspect) return SUSPECT;
      if (overlays.sleep && !this.world.isAwake(body)) return ASLEEP;
      return overlays.islands ? islands.colors.get(body) : undefined;
    };
  }

  /** As far as the fog lets anything be seen, and at a size that can be seen from the camera. */
  #mark({ overlays: { colliders, contacts, joints }, focus, distance }: Viewing): void {
    const reach = Math.min(6 * distance, this.#roster.reach);
    this.#markers.visible = colliders || contacts || joints;
    this.#markers.options = { outlines: colliders, contacts, joints, reach, markerSize: distance / 70 };
    this.#markers.update(focus);
  }
}

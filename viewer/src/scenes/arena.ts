// The game of the two peers. It knows nothing of networks.
import { Vector3 } from "three";
import { lift, solid, STEP_SECONDS, type BodyId } from "../physics.js";
import { addCrates, addGround, around, at, box, PAINT, UP } from "./kit.js";

/** All that passes between peers. */
export interface Move {
  way: Vector3;
  jumps: boolean;
}

export const NO_MOVE: Move = { way: new Vector3(), jumps: false };
export const ARENA_RADIUS = 5;
const BALL_RADIUS = 0.55;

export class Arena {
  readonly world = new solid.World();
  readonly players: BodyId[];

  constructor() {
    const { world } = this;
    addGround(world);
    const fence = Array.from({ length: 16 }, (_, i) => ({
      shape: box(0.12, 0.35, 1.04),
      position: around(ARENA_RADIUS + 0.12, i / 16, 0.35),
      rotation: solid.rotationAbout(UP, (-2 * Math.PI * i) / 16),
      material: { friction: 0 },
      userData: PAINT.white,
    }));
    world.addBody({ kind: "fixed" }, fence);
    this.players = [PAINT.red, PAINT.blue].map((userData, player) =>
      world.addBody(
        { position: around(3.6, 0.3 + player / 2, BALL_RADIUS), mass: { mass: 60 }, damping: { linear: 1.2 } },
        { shape: { type: "sphere", radius: BALL_RADIUS }, material: { restitution: 0.5 }, userData },
      ),
    );
    addCrates(world, at(0, 0, 0), 5, 0.55, 20);
  }

  /** One step, with a move for each player. */
  advance(moves: Move[]): void {
    const { world } = this;
    this.players.forEach((player, i) => {
      const { x, y, z } = world.position(player);
      const isOut = x * x + z * z > 1.2 * ARENA_RADIUS * ARENA_RADIUS;
      if (isOut) world.teleport(player, { position: at(0, 4, 0) });
      world.applyForce(player, moves[i].way.clone().multiplyScalar(600));
      if (moves[i].jumps && y < BALL_RADIUS + 0.02) world.applyImpulse(player, at(0, 150, 0));
    });
    world.step(STEP_SECONDS);
  }

  /** What a player does whom nobody steers: it makes for one place after another, which no peer can foresee. */
  wander(player: number): Move {
    const leg = Math.floor((this.world.stepCount() + 35 * player) / 80);
    const goal = around(3, 0.8 + player / 2 + (0.41 + 0.14 * player) * leg, BALL_RADIUS);
    return {
      way: goal
        .sub(lift(this.world.position(this.players[player])))
        .setY(0)
        .clampLength(0, 1),
      jumps: false,
    };
  }
}

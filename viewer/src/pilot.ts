// The keyboard's hold on a character, a car and a ship. Until a key is pressed, the scene's script has them.
import { Vector3 } from "three";
import { lift, liftRotation, solid, type BodyId, type World } from "./physics.js";
import type { Show } from "./session.js";

const UP = new Vector3(0, 1, 0);
const FOOT_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD", "Space"];
const CAR_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

export class Pilot {
  /** What the camera follows. */
  followed: BodyId | undefined;
  readonly #keys = new Set<string>();
  #hasTakenOver = false;

  constructor(private readonly show: Show) {
    this.followed = show.ship;
  }

  get help(): string {
    if (this.show.ship !== undefined) return "Fly with the arrow keys, and thrust with Space.";
    const walk = this.show.session.space === 3 ? "W, A, S and D" : "A and D";
    return this.show.hero === undefined ? "" : `Walk with ${walk}, and jump with Space. Drive with the arrow keys.`;
  }

  /** Returns whether the key is one of its own. */
  press(code: string, isDown: boolean): boolean {
    const body = this.show.ship ?? (CAR_KEYS.includes(code) ? this.show.car : this.show.hero);
    if (body === undefined || ![...FOOT_KEYS, ...CAR_KEYS].includes(code)) return false;
    if (isDown) this.#keys.add(code);
    else this.#keys.delete(code);
    this.#hasTakenOver = true;
    this.followed = body;
    return true;
  }

  releaseKeys(): void {
    this.#keys.clear();
  }

  /** Before each step. `view` is the way that the camera looks. */
  play(view: Vector3): void {
    const { hero, car, lift: platform, ship, session } = this.show;
    const world = session.editable;
    if (world === null || !this.#hasTakenOver) return;
    if (hero !== undefined) this.#walk(world, hero, view);
    if (car !== undefined) this.#drive(world, car);
    if (ship !== undefined) this.#fly(world, ship);
    if (platform !== undefined) {
      const wanted = Math.floor(world.stepCount() / 240) % 2 === 0 ? 0.62 : 2.9;
      const speed = Math.max(-1.5, Math.min(1.5, 3 * (wanted - world.pose(platform).position.y)));
      world.setLinearVelocity(platform, UP.clone().multiplyScalar(speed));
    }
  }

  #axis(plus: string, minus: string): number {
    return Number(this.#keys.has(plus)) - Number(this.#keys.has(minus));
  }

  #walk(world: World, hero: BodyId, view: Vector3): void {
    const ahead = view.clone().setY(0).normalize();
    const way = ahead.clone().cross(UP).multiplyScalar(this.#axis("KeyD", "KeyA"));
    world.walk(hero, way.addScaledVector(ahead, this.#axis("KeyW", "KeyS")).setLength(4.5));
    if (this.#keys.has("Space") && world.ground(hero) !== null) world.jump(hero, 5);
  }

  #drive(world: World, car: BodyId): void {
    const across = this.#axis("ArrowLeft", "ArrowRight");
    const throttle = this.#axis("ArrowUp", "ArrowDown") || (this.show.session.space === 2 ? -across : 0);
    const wheels = world.readWheels(car);
    const steering = (0.55 * across) / (1 + lift(world.velocity(car).linear).length() / 10);
    const inputs = wheels.map(({ state: { spin } }, i) => {
      const resists = throttle * spin < -2 ? 10_000 : 0;
      return {
        drive: resists ? 0 : (6000 * throttle) / wheels.length,
        brake: (throttle === 0 ? 1500 : resists) / wheels.length,
        steering: i < 2 ? steering : 0,
      };
    });
    world.drive(car, inputs);
  }

  #fly(world: World, ship: BodyId): void {
    const rotation = liftRotation(world.pose(ship).rotation);
    const [turn, pitch] = [this.#axis("ArrowLeft", "ArrowRight"), this.#axis("ArrowUp", "ArrowDown")];
    const thrusts = this.#keys.has("Space") || (this.show.session.space === 2 && pitch > 0);
    world.applyForce(ship, new Vector3(thrusts ? 14_000 : 0, 0, 0).applyQuaternion(rotation));
    if (world instanceof solid.World)
      world.applyTorque(ship, new Vector3(0, 2500 * turn, 2000 * pitch).applyQuaternion(rotation));
    else world.applyTorque(ship, 5000 * turn);
  }
}

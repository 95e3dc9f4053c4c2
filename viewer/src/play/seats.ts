// Characters and cars that the user steers, and their way back when they are lost.
import { lift, solid, type BodyId, type World } from "../physics.js";
import { wayOf, type Steering } from "./input.js";

export function walk(world: World, hero: BodyId, steering: Steering): void {
  const way = wayOf(world instanceof solid.World ? steering : { ...steering, ahead: 0 });
  world.walk(hero, way.multiplyScalar(4.5));
  if (steering.acts && world.ground(hero) !== null) world.jump(hero, 5);
}

/** For a car that has wheels alone, of which the first two steer. */
export function drive(world: World, car: BodyId, { ahead, right, acts }: Steering): void {
  const throttle = acts ? 0 : ahead || (world instanceof solid.World ? 0 : right);
  const wheels = world.readWheels(car);
  const steering = (-0.55 * right) / (1 + lift(world.velocity(car).linear).length() / 10);
  const inputs = wheels.map(({ state: { spin } }, i) => {
    const brakes = acts || throttle * spin < -2;
    return {
      drive: brakes ? 0 : (6000 * throttle) / wheels.length,
      brake: (brakes ? 10_000 : 1500 * Number(throttle === 0)) / wheels.length,
      steering: i < 2 ? steering : 0,
    };
  });
  world.drive(car, inputs);
}

/** m below its home. */
const DEPTH = { fallen: 10, sunk: 0.9 };

/** The place at which a body began. */
export class Home {
  readonly #state: object;
  readonly #wheels: object[];
  readonly #height: number;

  constructor(
    private readonly world: World,
    private readonly body: BodyId,
  ) {
    this.#state = world.state(body);
    this.#wheels = world.readWheels(body).map(({ state }) => state);
    this.#height = world.position(body).y;
  }

  /** Before each step: brings the body back if it is asked to, or if it could not come by itself. */
  watch(isCalled: boolean, isHeld: boolean): void {
    if (!isCalled && (isHeld || !this.#isLost())) return;
    this.world.setState(this.body, this.#state);
    if (this.#wheels.length > 0) this.world.setWheelStates(this.body, this.#wheels);
  }

  /** It has fallen off the world, or is still: in a pit, or off its wheels. That is looked for once a second. */
  #isLost(): boolean {
    const { world, body } = this;
    const depth = this.#height - world.position(body).y;
    if (depth > DEPTH.fallen) return true;
    if (world.stepCount() % 60 !== 59 || lift(world.velocity(body).linear).length() > 0.4) return false;
    const grounded = world.readWheels(body).filter(({ ground }) => ground !== null);
    return depth > DEPTH.sunk || 2 * grounded.length < this.#wheels.length;
  }
}

// Two peers play one game over a slow link. Each guesses the other's moves, and rolls back as the true ones arrive.
import { hashText, STEP_SECONDS, type solid, type World } from "../physics.js";
import type { Game, Mark } from "../play/game.js";
import { wayOf, type Input } from "../play/input.js";
import { LiveSession } from "../play/live_session.js";
import type { Dial } from "../show.js";
import { Arena, ARENA_RADIUS, NO_MOVE, type Move } from "./arena.js";
import type { Entry } from "./catalog.js";
import { at, frame } from "./kit.js";

const LAG: Dial = { name: "Lag", unit: "ms", most: 500, step: 50, first: 200 };

/** The last step for which a peer has every move. Nothing can change it. */
interface Settled {
  step: number;
  checkpoint: solid.Checkpoint;
  hash: bigint;
}

class Peer {
  readonly arena = new Arena();
  settled = this.#mark();

  constructor(private readonly player: number) {}

  /** Goes back, and plays the steps before `heard` with both players' true moves. */
  settle(moves: Move[][], heard: number): void {
    this.arena.world.restore(this.settled.checkpoint);
    for (const both of moves.slice(this.settled.step, heard)) this.arena.advance(both);
    this.settled = this.#mark();
  }

  /** Plays on to the present, as if the other player kept to the last move that has arrived. */
  predict(moves: Move[][]): void {
    const { step } = this.settled;
    const guesses = moves[step - 1] ?? [NO_MOVE, NO_MOVE];
    for (const both of moves.slice(step))
      this.arena.advance(both.map((move, i) => (i === this.player ? move : guesses[i])));
  }

  #mark(): Settled {
    const { world } = this.arena;
    return { step: world.stepCount(), checkpoint: world.checkpoint(), hash: world.hash() };
  }
}

class Match implements Game {
  readonly peers = [new Peer(0), new Peer(1)];
  readonly worlds: World[] = this.peers.map(({ arena }) => arena.world);
  /** For each step, each player's move. The link is this list, of which a peer may read the other's half only late. */
  readonly #moves: Move[][] = [];
  readonly start = this.#mark();

  step({ steering, dial }: Input): Mark {
    this.#moves.push(
      this.peers.map(({ arena }, player) =>
        steering?.seat === player ? { way: wayOf(steering), jumps: steering.acts } : arena.wander(player),
      ),
    );
    const heard = this.#moves.length - Math.round((dial ?? LAG.first) / 1000 / STEP_SECONDS);
    for (const peer of this.peers) {
      peer.settle(this.#moves, Math.max(heard, 0));
      peer.predict(this.#moves);
    }
    return this.#mark();
  }

  /** It owns the checkpoints of the settled steps, which a game would release as soon as it had later ones. */
  #mark(): Mark {
    const now = this.#moves.length;
    const settled = this.peers.map((peer) => peer.settled);
    return {
      restore: (): void => {
        this.#moves.length = now;
        this.peers.forEach((peer, i) => {
          peer.settled = settled[i];
          peer.arena.world.restore(settled[i].checkpoint);
          peer.predict(this.#moves);
        });
      },
      release: (): void => {
        this.worlds.forEach((world, i) => {
          world.releaseCheckpoint(settled[i].checkpoint);
        });
      },
    };
  }
}

function captionOf({ arena, settled }: Peer, player: number): string {
  const guessed = arena.world.stepCount() - settled.step;
  const [own, other] = player === 0 ? ["Red", "blue"] : ["Blue", "red"];
  return `${own}'s screen guesses ${String(guessed)} steps of ${other}\nSettled: ${String(settled.step)} · ${hashText(settled.hash)}`;
}

function open(): ReturnType<Entry["open"]> {
  const match = new Match();
  const [red, blue] = match.peers[0].arena.players;
  return {
    session: new LiveSession(match),
    look: { isPainted: true },
    seats: [
      { body: red, name: "Be red", action: "Jump" },
      { body: blue, name: "Be blue", action: "Jump" },
    ],
    help: "Roll red with W, A, S and D, or blue with the arrow keys. Your own screen answers at once.",
    dial: LAG,
    captions: () => match.peers.map(captionOf),
    shot: { from: at(0, 0.9, 1), frame: frame(at(0, 0, 0), at(1.8 * ARENA_RADIUS, 0.5, 1.8 * ARENA_RADIUS)) },
  };
}

export const peers: Entry = {
  name: "peers",
  space: 3,
  description: "Two worlds exchange only their inputs, and roll back in every step. Their settled hashes always agree",
  open,
};

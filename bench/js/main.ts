// Times the package in turn with Rapier and Jolt, at each one's default settings but with sleep off.
import { buildCairn } from "./cairn.js";
import { buildJolt } from "./jolt.js";
import { buildRapier } from "./rapier.js";
import { SCENES, type Run, type Scene, type Space } from "./scenes.js";

const ROUNDS = 3;
const STEPS = 240;

interface Result {
  ms: number;
  /** Of the bodies at the end, which shows whether the engines simulated the same thing. */
  meanHeight: number;
}

function time(run: Run): Result {
  run.step();
  const start = performance.now();
  for (let step = 0; step < STEPS; step++) run.step();
  const ms = (performance.now() - start) / STEPS;
  const heights = run.heights();
  run.free();
  return { ms, meanHeight: heights.reduce((sum, height) => sum + height) / heights.length };
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

function compare(space: Space, engines: Record<string, (scene: Scene, space: Space) => Run>): void {
  const names = Object.keys(engines);
  console.log(`| ${String(space)}D | ${names.join(", ms | ")}, ms | Ratio to the faster | Mean heights, m |`);
  console.log(`${"|---".repeat(names.length + 3)}|`);
  const ratios = Object.entries(SCENES).map(([name, make]) => {
    const scene = make(space);
    const rounds = Array.from({ length: ROUNDS }, () =>
      Object.values(engines).map((build) => time(build(scene, space))),
    );
    const ratio = median(rounds.map(([ours, ...theirs]) => Math.min(...theirs.map(({ ms }) => ms)) / ours.ms));
    const times = names.map((_, i) => median(rounds.map((round) => round[i].ms)).toFixed(2));
    const heights = rounds[0].map(({ meanHeight }) => meanHeight.toFixed(2));
    console.log(`| \`${name}\` | ${times.join(" | ")} | ${ratio.toFixed(2)} | ${heights.join(", ")} |`);
    return ratio;
  });
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  console.log(`| **Geometric mean** ${"| ".repeat(names.length)}| **${mean.toFixed(2)}** | |\n`);
}

compare(3, { Cairn: buildCairn, Rapier: buildRapier, Jolt: buildJolt });
compare(2, { Cairn: buildCairn, Rapier: buildRapier });

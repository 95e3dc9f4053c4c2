// Files for the user to keep: a save of the present step, and a recording or a baked animation of the steps up to it.
import { downloaded, element, make, painted } from "../page/dom.js";
import { complain, endWork, say, showWork } from "../page/notices.js";
import type { Showing } from "../showing.js";
import { NO_OVERLAYS } from "../view/overlays.js";

/** Plays the timeline again up to the present, and calls `visit` at each step. */
type Pass = (visit: (isFirst: boolean) => void) => Promise<void>;

function download(name: string, bytes: ArrayBuffer | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  make("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

function record({ show: { session } }: Showing, pass: Pass): Promise<Uint8Array> {
  if (session.record === undefined) throw new Error("This is a recording already. Keep the file that you opened.");
  return session.record((atFirst) =>
    pass((isFirst) => {
      if (isFirst) atFirst();
    }),
  );
}

async function bake({ show: { session }, screen }: Showing, pass: Pass): Promise<ArrayBuffer> {
  const [picture] = screen.pictures;
  const { focus, distance } = screen.rig;
  const film = new (await downloaded(import("./film.js"))).Film(picture);
  let time = 0;
  await pass((isFirst) => {
    if (!isFirst && session.stepSeconds === 0) return;
    if (!isFirst) time += session.stepSeconds;
    picture.update({ focus, distance, overlays: NO_OVERLAYS, steps: isFirst ? Infinity : 1, isPaused: false });
    if (film.shoot(time)) return;
    const sooner = isFirst ? "Use" : `Go back to before step ${String(session.worlds[0].stepCount())}, or use`;
    throw new Error(`It is too much to bake in a browser. ${sooner} \`cairn run --out\` on a save.`);
  });
  return film.finish();
}

const KINDS = {
  save: {
    ending: ".cairn",
    work: "Saving",
    write: ({ show }: Showing): Promise<Uint8Array> => Promise.resolve(show.session.worlds[0].save()),
  },
  recording: { ending: "-recording.cairn", work: "Recording", write: record },
  bake: { ending: ".glb", work: "Baking", write: bake },
};

export async function keep(kind: keyof typeof KINDS, showing: Showing): Promise<void> {
  const { ending, work, write } = KINDS[kind];
  const { title, session } = showing.show;
  const name = `${title.replace(/\.\w+$/, "").replaceAll(" ", "_")}-${String(session.worlds[0].stepCount())}${ending}`;
  if (kind !== "save" && session.now === session.first) {
    say("No step comes before this one. Play on, and then keep what has happened.");
    return;
  }
  const cancel = Object.assign(element("cancel"), { hidden: false });
  try {
    await showing.reserve(async (signal) => {
      showWork(work);
      await painted();
      signal.throwIfAborted();
      const pass: Pass = (visit) =>
        showing.playThrough((share) => {
          showWork(work, share);
          visit(share === 0);
        }, signal);
      download(name, await write(showing, pass));
    });
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) complain(error);
  } finally {
    cancel.hidden = true;
    endWork(work);
  }
}

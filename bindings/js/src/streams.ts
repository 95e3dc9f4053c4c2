// A filter that takes a tenth off a compressed module. Each kind of operand goes in a stream of its own, where it repeats
// more than between instructions. xz has such filters for machine code, and none for WebAssembly.

const [REST, LOCALS, OFFSETS, HEADERS, FLOATS] = [0, 1, 2, 3, 4];
const STREAMS = 5;
const CODE_SECTION = 10;
/** A local is named by its rank among those last used. The lowest ranks follow from the instructions, and stay with them. */
const LOW_RANKS = 2;

/** Moves the next byte of a module to or from the streams. */
interface Mover {
  /** Returns that byte. */
  byte(stream: number): number;
  /** Returns its rank. */
  local(recent: Uint8Array): number;
}

/** An instruction that is misread costs only size, since both directions misread it alike. */
function walk(length: number, move: Mover): void {
  const unused = Uint8Array.from({ length: 256 }, (_, i) => i);
  const recent = unused.slice();
  let at = 0;

  function byte(stream: number): number {
    at++;
    return move.byte(stream);
  }
  function bytes(count: number, stream: number): void {
    for (let i = 0; i < count; i++) byte(stream);
  }
  function leb128(stream: number): number {
    const low = byte(stream);
    return low < 128 ? low : low - 128 + 128 * leb128(stream);
  }
  function local(): void {
    at++;
    let rank = move.local(recent);
    const low = recent[rank];
    for (; rank > 0; rank--) recent[rank] = recent[rank - 1];
    recent[0] = low;
    if (low >= 128) leb128(LOCALS);
  }
  function memoryArgument(): void {
    byte(REST);
    leb128(OFFSETS);
  }
  function instruction(): void {
    const opcode = byte(REST);
    if (opcode >= 0x20 && opcode <= 0x22) local();
    else if (opcode >= 0x28 && opcode <= 0x3e) memoryArgument();
    // Branches, calls and integer constants.
    else if (opcode === 0x0c || opcode === 0x0d || opcode === 0x10 || opcode === 0x41 || opcode === 0x42) leb128(REST);
    else if (opcode === 0x43 || opcode === 0x44) bytes(4 * (opcode - 0x42), FLOATS);
    else if (opcode === 0xfd) {
      const simd = leb128(REST);
      if (simd <= 11 || (simd >= 84 && simd <= 93)) memoryArgument();
      else if (simd <= 13) bytes(16, FLOATS);
    }
  }
  function functionBody(): void {
    const end = leb128(HEADERS) + at;
    for (let types = leb128(HEADERS); types > 0; types--) {
      leb128(HEADERS);
      byte(HEADERS);
    }
    recent.set(unused);
    while (at < end) instruction();
  }

  bytes(8, REST);
  while (at < length) {
    const section = byte(REST);
    const size = leb128(REST);
    if (section === CODE_SECTION) for (let count = leb128(REST); count > 0; count--) functionBody();
    else bytes(size, REST);
  }
}

/** Gives the place of each stream, the module's length, and then the streams. */
export function split(module: Uint8Array): Uint8Array {
  const streams = Array.from({ length: STREAMS }, (): number[] => []);
  let at = 0;
  walk(module.length, {
    byte(stream) {
      streams[stream].push(module[at]);
      return module[at++];
    },
    local(recent) {
      const rank = recent.indexOf(module[at++]);
      streams[REST].push(Math.min(rank, LOW_RANKS));
      if (rank >= LOW_RANKS) streams[LOCALS].push(rank);
      return rank;
    },
  });
  const places = streams.map((_, i) => 4 * (STREAMS + 1) + streams.slice(0, i).flat().length);
  return Uint8Array.from([...new Uint8Array(Uint32Array.of(...places, module.length).buffer), ...streams.flat()]);
}

export function join(streams: Uint8Array): Uint8Array<ArrayBuffer> {
  const next = new Uint32Array(streams.slice(0, 4 * (STREAMS + 1)).buffer);
  const module = new Uint8Array(next[STREAMS]);
  let at = 0;
  walk(module.length, {
    byte: (stream) => (module[at++] = streams[next[stream]++]),
    local(recent) {
      let rank = streams[next[REST]++];
      if (rank === LOW_RANKS) rank = streams[next[LOCALS]++];
      module[at++] = recent[rank];
      return rank;
    },
  });
  return module;
}

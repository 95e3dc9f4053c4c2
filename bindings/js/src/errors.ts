import type { ErrorCode } from "./types.js";

/** A call that throws this has changed nothing. */
export class CairnError extends Error {
  override readonly name = "CairnError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(message: string): never {
  throw new CairnError("invalidArgument", message);
}

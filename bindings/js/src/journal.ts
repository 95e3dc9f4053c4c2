export interface RewindListener {
  /** After a restore, with the serial of its checkpoint, and after a load, with null. */
  noteRewind(serial: number | null): void;
}

/**
 * What befalls a world without an event, for `cairn-physics/three`, which must not mistake a handle that is issued again
 * for the one that it was given.
 */
export class Journal {
  /** That of the latest checkpoint, or zero. Later ones have higher ones. */
  serial = 0;
  removedColliders = 0;
  readonly #listeners = new Set<WeakRef<RewindListener>>();

  /** That does not keep the listener from the garbage collector. */
  tell(listener: RewindListener): void {
    this.#listeners.add(new WeakRef(listener));
  }

  noteRewind(serial: number | null): void {
    for (const reference of this.#listeners) {
      const listener = reference.deref();
      if (listener) listener.noteRewind(serial);
      else this.#listeners.delete(reference);
    }
  }
}

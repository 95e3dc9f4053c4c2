// All that the page knows of a scene or a file.
import type { AnimationClip, Box3, Object3D, Vector3 } from "three";
import type { BodyId } from "./physics.js";
import type { Session } from "./play/session.js";

/** How it is drawn. */
export interface Look {
  /** Whether colliders' user data are their colours. */
  isPainted?: boolean;
  /** Walls that would hide what is within. */
  isSeenThrough?: (body: BodyId) => boolean;
  /** What takes no part in the physics. */
  ornament?: Object3D & { update?: () => void };
  /** A glTF file's own meshes, and for each body that moves the node that it carries. */
  authored?: { scene: Object3D; nodes: Map<BodyId, Object3D>; animations: AnimationClip[] };
}

/** What the camera does, where following the action would be a poor choice. */
export interface Shot {
  /** From the middle of the view to the camera. */
  from?: Vector3;
  /** The way to the sun, if the usual one would leave the action in shadow. */
  sun?: Vector3;
  /** What stays in view. While a body is followed, only its size counts. */
  frame?: Box3;
  /** The body to follow, if any, until the user takes a seat. From then on it is that seat's. */
  follows?: () => BodyId | undefined;
}

/** A body that the user can steer. */
export interface Seat {
  body: BodyId;
  name: string;
  /** What Space does. */
  action: string;
  canGoHome?: boolean;
}

/** A slider that is an input to the scene. */
export interface Dial {
  name: string;
  unit: string;
  most: number;
  step: number;
  first: number;
}

export interface Show {
  title: string;
  description: string;
  session: Session;
  look: Look;
  shot?: Shot;
  /** The first has W, A, S and D, and the last has the arrow keys. */
  seats?: Seat[];
  /** Of the keys. */
  help?: string;
  dial?: Dial;
  /** One for each of the session's worlds. */
  captions?: () => string[];
  /** Of bodies, by their user data. */
  names?: Record<string, string>;
  warnings?: string[];
}

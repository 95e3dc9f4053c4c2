import type {
  BodyDefInit,
  BodyId,
  ColliderDefInit,
  ColliderId,
  Driver,
  StrengthInit,
  World,
} from "cairn-physics/3d-full";
import {
  BufferGeometry,
  Matrix4,
  Vector3,
  type InstancedMesh,
  type LineSegments,
  type Mesh,
  type Object3D,
} from "three";
import { assemble, Assembly } from "./assembly.js";
import { Fitter, type ColliderOptions } from "./colliders.js";
import { is, isObject, labelOf, refuse, type Cairn, type Engine } from "./engine.js";
import { InstanceFollower, ObjectFollower } from "./followers.js";
import { isFlat, split } from "./frames.js";
import { addImported, importGltf, type AddedGltf, type GltfScene, type LoadedGltf } from "./gltf.js";
import { addAll } from "./many_bodies.js";
import { Mount, type Drawn } from "./mounts.js";
import { hasBonesOutside, hasInstances, instancesOf, piecesOf, type Piece } from "./pieces.js";
import { Roster } from "./roster.js";
import { CornerSkin, SoftFollower, softMeshOf, type SoftOptions } from "./soft.js";
import { Stage } from "./stage.js";

type PerInstance<T> = T | ((instance: number) => T);

const whole = (object: Object3D): Drawn => ({ object, instance: null });
const drawnBy = (mount?: Mount): Drawn | null => (mount ? { object: mount.object, instance: mount.instance } : null);

/**
 * Makes bodies of three.js objects, and keeps the objects where a driver has their bodies. It holds nothing that needs
 * freeing. A call that is refused leaves the world as it was.
 */
export class PhysicsScene<E extends Engine = Engine> {
  readonly world: InstanceType<E["World"]>;
  readonly driver: InstanceType<E["Driver"]>;
  readonly #cairn: Cairn;
  readonly #world: World;
  readonly #driver: Driver;
  readonly #fitter: Fitter;
  readonly #roster: Roster;
  readonly #stage: Stage;
  readonly #animated = new Set<AddedGltf>();

  /** `cairn` is the entry point that the world is from. A world that has a driver must come with it. */
  constructor(cairn: E, world: InstanceType<E["World"]>, driver?: InstanceType<E["Driver"]>) {
    if ((cairn as Partial<Engine> | undefined)?.DIMENSIONS !== 3)
      throw new TypeError('PhysicsScene first takes `cairn`, from `import * as cairn from "cairn-physics/3d"`');
    this.#cairn = cairn as Cairn;
    if (!((world as unknown) instanceof cairn.World)) refuse(this.#cairn, "world must be a world of this entry point");
    if (driver !== undefined && (driver as Partial<Driver> | null)?.world !== world)
      refuse(this.#cairn, "driver must be that of the world");
    this.#world = world as World;
    this.#driver = (driver as Driver | undefined) ?? new this.#cairn.Driver(this.#world);
    this.#fitter = new Fitter(this.#cairn);
    this.#roster = new Roster(this.#world);
    this.#stage = new Stage(this.#driver, this.#roster);
    this.world = world;
    this.driver = this.#driver as typeof this.driver;
  }

  /** Makes a body where the object is, with colliders for the meshes at and below it that have no body of their own. */
  add(object: Object3D, body: BodyDefInit = {}, collider: ColliderOptions = {}): BodyId {
    return this.#add(object, body, collider, null);
  }

  /** The same for a body that breaks. Each mesh and each instance is one of its pieces. It takes `cairn-physics/3d-full`. */
  addBreakable(
    object: Object3D,
    body: BodyDefInit = {},
    collider: ColliderOptions = {},
    strength: StrengthInit = {},
  ): BodyId {
    this.#checkFull("breakable bodies");
    if (!isObject(strength)) refuse(this.#cairn, "strength must be a definition, such as { tension: 1e5 }");
    if (isObject(collider) && (collider.shape === "hulls" || collider.shape === "mesh"))
      refuse(this.#cairn, `each piece of a breakable body is one convex shape, so it cannot be "${collider.shape}"`);
    return this.#add(object, body, collider, strength);
  }

  /** Makes a body for each instance. Either definition may be a function of the instance's number. */
  addInstances(
    mesh: InstancedMesh,
    body: PerInstance<BodyDefInit> = {},
    collider: PerInstance<ColliderOptions> = {},
  ): BodyId[] {
    this.#checkFree(mesh, "InstancedMesh");
    const plans = instancesOf(mesh, mesh.matrixWorld).map((piece, i) => {
      const { pose, stretch } = this.#split(piece, piece.matrix);
      const def = this.#defOf(typeof body === "function" ? body(i) : body, pose);
      const options = typeof collider === "function" ? collider(i) : collider;
      const colliders = this.#colliders(mesh, [{ ...piece, matrix: stretch }], def, options).flat();
      return { piece, stretch, def, colliders };
    });
    const world = this.#world;
    const bodies = addAll(this.#cairn, world, plans, labelOf(mesh));
    const mounts = plans.map(
      ({ piece, stretch }, i) => new Mount(world, piece, bodies[i], stretch, { colliders: world.colliders(bodies[i]) }),
    );
    this.#stage.enterNew(new Assembly(new InstanceFollower(mesh, mounts)));
    return bodies;
  }

  /** Makes a soft body of a mesh, which gets a copy of its geometry to bend. It takes `cairn-physics/3d-full`. */
  addSoft(mesh: Mesh, options: SoftOptions = {}): BodyId {
    this.#checkFull("soft bodies");
    this.#checkFree(mesh, "Mesh");
    if (hasInstances(mesh)) refuse(this.#cairn, "instances share their geometry, so they cannot be soft");
    if (is(mesh, "SkinnedMesh")) refuse(this.#cairn, "its bones would move a SkinnedMesh again, so it cannot be soft");
    if (!isObject(options)) refuse(this.#cairn, 'options must be a definition, such as { kind: "shell" }');
    const { kind, spacing, pin, ...def } = options;
    if (["mesh", "position", "rotation"].some((key) => key in def))
      refuse(this.#cairn, "a soft body takes its mesh, position and rotation from the object");
    if (!mesh.geometry.hasAttribute("position")) refuse(this.#cairn, `${labelOf(mesh)} has no vertices`);
    const { position } = this.#split(whole(mesh), mesh.matrixWorld).pose;
    const [soft, skin] = softMeshOf(this.#cairn, mesh, { kind, spacing });
    const points = this.#cairn.readSoftMesh(soft);
    const pins = Array.from({ length: points.length / 3 }, (_, point) => ({ point })).filter(({ point }) =>
      pin?.(new Vector3().fromArray(points, 3 * point).add(position)),
    );
    if (pin && pins.length === 0) refuse(this.#cairn, "pin holds for no point; it is given their places in the world");
    const body = this.#world.addSoftBody({ ...def, mesh: soft, position });
    if (pin) this.#world.setPins(body, pins);
    const mount = new Mount(this.#world, whole(mesh), body, new Matrix4(), { colliders: [] });
    this.#stage.enterNew(new Assembly(new SoftFollower(mesh, [mount], this.#world, skin)));
    return body;
  }

  /**
   * Adds the bodies and joints that a file describes, where its scene now is. `root` may be a clone of `gltf.scene`.
   * The first call fetches the importer.
   */
  async addGltf(gltf: LoadedGltf, root?: Object3D): Promise<GltfScene> {
    const given = gltf as Partial<LoadedGltf> | undefined;
    if (!given?.parser || !given.scene)
      refuse(this.#cairn, "gltf must be what GLTFLoader gives, for a file with a scene");
    root ??= gltf.scene;
    this.#update(root, "Object3D");
    const imported = await importGltf(this.#cairn, gltf, root);
    for (const object of imported.objects.values()) this.#checkFree(object, "Object3D");
    // A node that the game has given a body of its own stays with that.
    for (const [node, object] of imported.nodes)
      if (this.#roster.hasBody(object) || this.#roster.holderOf(object)) imported.nodes.delete(node);
    const added = addImported(this.#cairn, this.#world, imported);
    for (const assembly of added.assemblies) this.#stage.enterNew(assembly);
    if (added.animate) this.#animated.add(added);
    return { bodies: added.bodies, joints: added.joints, warnings: added.warnings };
  }

  /** Has an object follow a body that is there already, such as a character. Its origin goes to the body's. */
  bind(object: Object3D, body: BodyId): void {
    this.#checkFree(object, "Object3D");
    this.#world.pose(body);
    const { stretch } = this.#split(whole(object), object.matrixWorld);
    this.#stage.enter(new Assembly(new ObjectFollower(new Mount(this.#world, whole(object), body, stretch))));
  }

  /** The same for instances, which keep their scales. There is one for each body, and `mesh.count` is set to that. */
  bindInstances(mesh: InstancedMesh, bodies: readonly BodyId[]): void {
    this.#checkFree(mesh, "InstancedMesh");
    this.#world.poses(bodies);
    const room = mesh.instanceMatrix.count;
    if (bodies.length > room)
      refuse(this.#cairn, `${labelOf(mesh)} has room for ${String(room)} instances, and not ${String(bodies.length)}`);
    const mounts = instancesOf(mesh, mesh.matrixWorld, bodies.length).map(
      (piece, i) => new Mount(this.#world, piece, bodies[i], this.#split(piece, piece.matrix).stretch),
    );
    mesh.count = bodies.length;
    this.#stage.enter(new Assembly(new InstanceFollower(mesh, mounts)));
  }

  /** The same for a soft body, whose faces become the object's geometry. A rope takes a `LineSegments`. */
  bindSoft(object: Mesh | LineSegments, body: BodyId): void {
    this.#checkFull("soft bodies");
    const kind = this.#world.softKind(body) ?? refuse(this.#cairn, "body must be a soft body");
    this.#checkFree(object, kind === "rope" ? "LineSegments" : "Mesh");
    const mount = new Mount(this.#world, whole(object), body, new Matrix4());
    const skin = new CornerSkin(this.#cairn, new BufferGeometry());
    this.#stage.enter(new Assembly(new SoftFollower(object, [mount], this.#world, skin)));
  }

  /** Lets go of the object and of all below it, and leaves their bodies in the world. */
  unbind(object: Object3D): void {
    this.#drop(this.#assembliesIn(object));
  }

  /** Removes the bodies of the object and of all below it, with their fragments. It stays in its scene. */
  remove(object: Object3D): void {
    const assemblies = this.#assembliesIn(object);
    this.#roster.removeBodies(assemblies.flatMap(({ mounts }) => mounts));
    this.#drop(assemblies);
  }

  /** The body that now carries an object or an instance, as from a raycaster's hit: its own, or the nearest above it. */
  bodyOf(object: Object3D, instance?: number): BodyId | null {
    let mount = this.#mountOf(object, instance);
    for (let above = object.parent; !mount && above !== null; above = above.parent)
      mount = this.#roster.mountOf(above, null);
    return mount?.find() || null;
  }

  /** The colliders that were made for a mesh or an instance, and are still there. */
  collidersOf(object: Object3D, instance?: number): ColliderId[] {
    const mount = this.#mountOf(object, instance);
    return mount?.isValid ? mount.colliders.filter((collider) => this.#world.containsCollider(collider)) : [];
  }

  /** What follows a body, as from an event or a hit. For a fragment, it is the first of its meshes. `instance` is null unless that is one. */
  objectOf(body: BodyId | null): Drawn | null {
    return body === null ? null : drawnBy(this.#roster.mountOfBody(body));
  }

  /** The mesh or the instance that a collider was made for. */
  objectOfCollider(collider: ColliderId): Drawn | null {
    this.#world.containsCollider(collider); // It refuses what is no such handle.
    return drawnBy(this.#roster.mountOfCollider(collider));
  }

  /** The driver's `step`, with `animate` before each of its steps, and `sync` after all. */
  step(frameSeconds: number, beforeStep?: () => void): number {
    if (beforeStep !== undefined && typeof beforeStep !== "function")
      refuse(this.#cairn, "beforeStep must be a function");
    const alpha = this.#driver.step(frameSeconds, () => {
      this.#stage.lookout.look();
      this.animate();
      beforeStep?.();
    });
    if (!this.#isDisposed()) this.sync(); // as it may be, by the hook
    return alpha;
  }

  /** Gives the bodies that glTF files animate their targets for the next step. For a game that steps the world itself. */
  animate(): void {
    for (const { animate } of this.#animated)
      animate?.(this.#driver.timing().stepSeconds, (assembly) => this.#has(assembly));
  }

  /** Puts every object where the driver has its body. One whose body is gone is hidden until a restore brings that back. */
  sync(): void {
    this.#stage.sync();
  }

  #add(object: Object3D, body: BodyDefInit, collider: ColliderOptions, strength: StrengthInit | null): BodyId {
    this.#checkFree(object, "Object3D");
    const { pose, stretch } = this.#split(whole(object), object.matrixWorld);
    const def = this.#defOf(body, pose);
    const isFitted = isObject(collider) && !isObject(collider.shape);
    const isApart = (child: Object3D): boolean => is(child, "DebugView") || this.#roster.assemblies.has(child);
    const pieces = isFitted ? piecesOf(object, stretch, isApart) : [];
    for (const mesh of new Set(pieces.map((piece) => piece.object))) {
      this.#checkNotHeld(mesh);
      if (def.kind !== "fixed" && hasBonesOutside(mesh, object))
        refuse(this.#cairn, `${labelOf(mesh)} is drawn where its bones are: add an object that has them too`);
    }
    const world = this.#world;
    // The pieces of a fixed breakable come loose.
    const fitted = this.#colliders(object, pieces, strength ? {} : def, collider);
    const id = strength ? world.addBreakable(def, fitted.flat(), strength) : world.addBody(def, fitted.flat());
    const colliders = world.colliders(id);
    let taken = 0;
    const shares = fitted.map(({ length }, i) => ({
      ...(pieces.at(i) ?? { ...whole(object), matrix: stretch }),
      colliders: colliders.slice(taken, (taken += length)),
    }));
    this.#stage.enterNew(assemble(world, object, id, stretch, shares, strength !== null));
    return id;
  }

  #has(assembly: Assembly): boolean {
    return this.#roster.assemblies.get(assembly.root.object) === assembly;
  }

  #mountOf(object: Object3D, instance?: number): Mount | undefined {
    if (!is(object, "Object3D")) refuse(this.#cairn, "the object must be a three.js Object3D");
    const mount = this.#roster.mountOf(object, instance ?? null);
    if (!mount && this.#roster.assemblies.get(object)?.root instanceof InstanceFollower)
      refuse(this.#cairn, `${labelOf(object)} has a body for each instance, so it takes the number of one`);
    return mount ?? this.#roster.mountOf(object, null);
  }

  #isDisposed(): boolean {
    try {
      return this.#world.address === 0;
    } catch {
      return true;
    }
  }

  #update(object: Object3D, type: string): void {
    if (!is(object, type)) refuse(this.#cairn, `the object must be a three.js ${type}`);
    // A matrix that was set by hand is otherwise passed over.
    for (let each: Object3D | null = object; each !== null; each = each.parent) each.matrixWorldNeedsUpdate = true;
    object.updateWorldMatrix(true, true);
  }

  #checkFree(object: Object3D, type: string): void {
    if (this.#roster.hasBody(object))
      refuse(this.#cairn, `${labelOf(object)} already follows a body: remove or unbind it first`);
    this.#checkNotHeld(object);
    this.#stage.unveil(object);
    this.#update(object, type);
  }

  #checkNotHeld(mesh: Object3D): void {
    const owner = this.#roster.holderOf(mesh)?.root.object;
    if (owner)
      refuse(this.#cairn, `${labelOf(mesh)} is already a part of the body of ${labelOf(owner)}: add it before that`);
  }

  #checkFull(feature: string): void {
    if (!("addSoftBody" in this.world))
      throw new this.#cairn.CairnError("unsupported", `${feature} are in cairn-physics/3d-full`);
  }

  #split({ object, instance }: Drawn, matrix: Matrix4): ReturnType<typeof split> {
    if (!isFlat(matrix)) return split(matrix);
    const label = (instance === null ? "" : `instance ${String(instance)} of `) + labelOf(object);
    return refuse(this.#cairn, `${label} has a scale of zero, or a transform that is no number`);
  }

  #defOf(def: BodyDefInit, pose: ReturnType<typeof split>["pose"]): BodyDefInit {
    if (!isObject(def)) refuse(this.#cairn, 'body must be a definition, such as { kind: "fixed" }');
    return { ...def, position: def.position ?? pose.position, rotation: def.rotation ?? pose.rotation };
  }

  #colliders(object: Object3D, pieces: Piece[], body: BodyDefInit, options: ColliderOptions): ColliderDefInit[][] {
    if (!isObject(options)) refuse(this.#cairn, 'collider must be a definition, such as { shape: "hull" }');
    return this.#fitter.collidersOf(object, pieces, body.kind ?? "dynamic", options);
  }

  #assembliesIn(object: Object3D): Assembly[] {
    this.#update(object, "Object3D");
    const found: Assembly[] = [];
    object.traverse((each) => {
      const assembly = this.#roster.assemblies.get(each);
      if (assembly) found.push(assembly);
    });
    return found.length > 0 ? found : refuse(this.#cairn, `nothing at or below ${labelOf(object)} follows a body`);
  }

  #drop(assemblies: Assembly[]): void {
    for (const assembly of assemblies) this.#stage.drop(assembly);
    for (const added of this.#animated)
      if (!added.assemblies.some((assembly) => this.#has(assembly))) this.#animated.delete(added);
  }
}

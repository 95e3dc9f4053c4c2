// Bakes a picture, frame by frame, into a binary glTF file. A mesh that changes its shape is a new mesh in each frame.
import { AnimationClip, Group, InstancedMesh, Matrix4, Mesh, Scene } from "three";
import type { BufferAttribute, BufferGeometry, Color, Material, MeshStandardMaterial, Object3D } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import * as textureUtils from "three/addons/utils/WebGLTextureUtils.js";
import { Batch } from "../view/batch.js";
import type { Picture } from "../view/picture.js";
import { Track } from "./track.js";

/** Past these, viewers crawl. */
const MOST = { meshes: 8000, bytes: 250e6 };

export class Film {
  readonly #cast = new Group();
  readonly #tracks: Track[] = [];
  readonly #geometries = new Map<string, BufferGeometry>();
  readonly #materials = new Map<string, Material>();
  /** Those of the last frame, and of this one. */
  #before = new Map<string, Track>();
  #present = new Map<string, Track>();
  #time = 0;
  #bytes = 0;

  constructor(private readonly picture: Picture) {}

  /** Takes the picture as it now is. Returns false once the film has grown too large. */
  shoot(time: number): boolean {
    const { figures, authored } = this.picture;
    [this.#time, this.#before, this.#present] = [time, this.#present, new Map<string, Track>()];
    this.picture.updateMatrixWorld();
    figures.traverseVisible((object) => {
      if (object instanceof Mesh) this.#shootMesh(object as Mesh);
    });
    for (const holder of authored?.holders.values() ?? []) this.#note(holder.uuid, holder.matrix, () => holder);
    for (const [key, track] of this.#before) if (!this.#present.has(key)) track.hide(time);
    return this.#cast.children.length <= MOST.meshes && this.#bytes <= MOST.bytes;
  }

  async finish(): Promise<ArrayBuffer> {
    const tracks = [...this.#tracks.flatMap((track) => track.finish()), ...(this.picture.authored?.tracks ?? [])];
    const scene = new Scene();
    // `add` would take the file's own meshes off the stage.
    scene.children.push(...[this.picture.authored, this.#cast].filter((part) => part !== undefined));
    const animations = tracks.length > 0 ? [new AnimationClip("Cairn", this.#time, tracks)] : [];
    const exporter = new GLTFExporter().setTextureUtils(textureUtils);
    return (await exporter.parseAsync(scene, { binary: true, trs: true, animations })) as ArrayBuffer;
  }

  #shootMesh(mesh: Mesh): void {
    const material = mesh.material as MeshStandardMaterial;
    const shape = `${mesh.geometry.uuid} ${String((mesh.geometry.getAttribute("position") as BufferAttribute).version)}`;
    const note = (name: unknown, matrix: Matrix4, color: Color): void => {
      this.#note(`${shape} ${String(name)} ${color.getHexString()}`, matrix, () => {
        const double = new Mesh(this.#geometryFor(shape, mesh.geometry), this.#materialFor(material, color));
        this.#cast.add(double);
        return double;
      });
    };
    if (!(mesh instanceof InstancedMesh)) {
      note(mesh.id, mesh.matrixWorld, material.color);
      return;
    }
    const members = mesh.parent instanceof Batch ? [...mesh.parent.members] : [];
    for (let i = 0; i < mesh.count; i++) {
      const [name, color] = members.at(i) ?? [i, material.color];
      const matrix = new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i);
      note(name, matrix.premultiply(mesh.matrixWorld), color);
    }
  }

  #note(key: string, matrix: Matrix4, make: () => Object3D): void {
    const track = this.#before.get(key) ?? new Track(make(), this.#time);
    if (!this.#before.has(key)) this.#tracks.push(track);
    this.#present.set(key, track);
    this.#bytes += track.add(this.#time, matrix);
  }

  #geometryFor(key: string, original: BufferGeometry): BufferGeometry {
    const known = this.#geometries.get(key);
    if (known !== undefined) return known;
    const copy = original.clone();
    for (const part of [copy.index, ...Object.values(copy.attributes)]) this.#bytes += part?.array.byteLength ?? 0;
    this.#geometries.set(key, copy);
    return copy;
  }

  #materialFor(original: MeshStandardMaterial, color: Color): Material {
    const key = `${original.uuid} ${color.getHexString()}`;
    const material =
      this.#materials.get(key) ?? Object.assign(original.clone(), { color: color.clone(), userData: {} });
    this.#materials.set(key, material);
    return material;
  }
}

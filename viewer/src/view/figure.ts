import { InstancedMesh, Texture, type Color, type Material, type Mesh, type Object3D } from "three";

/** A part of a body that is drawn by itself, and not as an instance. */
export interface Figure extends Object3D {
  /** `tint` takes the place of its own colour. */
  update(tint: Color | undefined): void;
}

/** Frees what the GPU holds of it and of all below it. Whatever is still in use elsewhere is simply sent again. */
export function release(root: Object3D): void {
  root.removeFromParent().traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    if (object instanceof InstancedMesh) object.dispose();
    for (const each of [material].flat()) releaseMaterial(each);
  });
}

function releaseMaterial(material: Material): void {
  if (material.userData.isShared === true) return;
  for (const part of Object.values(material)) if (part instanceof Texture) part.dispose();
  material.dispose();
}

import { DoubleSide, MeshStandardMaterial } from "three";

export function matte(): MeshStandardMaterial {
  return new MeshStandardMaterial({ vertexColors: true, roughness: 0.62, side: DoubleSide });
}

export const SOLID = matte();
export const CLEAR = new MeshStandardMaterial({
  vertexColors: true,
  roughness: 0.15,
  transparent: true,
  opacity: 0.35,
  depthWrite: false,
});

/** Level ground has a line every metre, which shows scale and speed. The lines fade before they can shimmer. */
export const FIXED = matte();
FIXED.onBeforeCompile = (shader): void => {
  shader.vertexShader = `varying vec3 place; varying float level;
    ${shader.vertexShader.replace(
      "#include <fog_vertex>",
      `$&
      place = (instanceMatrix * vec4(position, 1.0)).xyz;
      level = abs(normalize(mat3(instanceMatrix) * normal).y);`,
    )}`;
  shader.fragmentShader = `varying vec3 place; varying float level;
    ${shader.fragmentShader.replace(
      "#include <color_fragment>",
      `$&
      vec2 pixel = fwidth(place.xz) + 1e-6;
      vec2 lines = (1.0 - min(abs(fract(place.xz) - 0.5) / pixel, 1.0)) * (1.0 - smoothstep(0.05, 0.3, pixel));
      diffuseColor.rgb *= 1.0 - 0.16 * max(lines.x, lines.y) * smoothstep(0.6, 0.8, level);`,
    )}`;
};

export const RUBBER = matte();

// They outlast every figure, so that their shaders are compiled once.
for (const material of [SOLID, CLEAR, FIXED, RUBBER]) material.userData.isShared = true;

// The lights of a scene that cast shadows, and how far their shadow maps blur an edge.
import {
  type DirectionalLight,
  type Frustum,
  type Light,
  type LightShadow,
  type Object3D,
  type PointLight,
  type ShadowMapType,
  type SpotLight,
  Vector3,
  VSMShadowMap,
  type WebGLRenderer,
} from 'three';
import type { Light as CullingLight } from '../runtime/types.d.ts';
import type { List } from './list.ts';

export type ShadowLight = Light & { shadow: LightShadow };

/** Filtering reads this many texels past `shadow.radius`. */
const EXTRA_TEXELS = 2;

const hasShadow = (object: Object3D): object is ShadowLight => 'isLight' in object && 'shadow' in object;

/** Adds the lights under `object` that could cast a shadow, but does not look under `skipped`. */
export function findLights(object: Object3D, found: List<ShadowLight>, skipped?: Object3D): void {
  if (object === skipped) return;
  if (hasShadow(object)) found.push(object);
  const { children } = object;
  for (let index = 0; index < children.length; index++) findLights(children[index], found, skipped);
}

/** Whether this render draws the light's shadow map. */
export function drawsShadow({ shadowMap }: WebGLRenderer, { castShadow, shadow }: ShadowLight): boolean {
  const isDue = (map: { autoUpdate: boolean; needsUpdate: boolean }): boolean => map.autoUpdate || map.needsUpdate;
  return castShadow && shadowMap.enabled && isDue(shadowMap) && isDue(shadow);
}

/** Whether the map is drawn for this render alone. One that is kept must hold the casters of every later view. */
export const isRedrawn = ({ shadowMap }: WebGLRenderer, { shadow }: ShadowLight): boolean =>
  shadowMap.autoUpdate && shadow.autoUpdate;

export const frustumOf = ({ shadow }: ShadowLight): Frustum => shadow.getFrustum();

const target = new Vector3();
const sun = { direction: new Vector3(), margin: 0 };
const lamp = { position: new Vector3(), range: 0, spread: 0, margin: 0 };

/** It is valid until the next call. Undefined for a kind of light that is not known, or numbers that are not finite. */
export function describeLight(light: ShadowLight, type: ShadowMapType): CullingLight | undefined {
  const { mapSize, radius, normalBias } = light.shadow;
  const texels = (radius * (type === VSMShadowMap ? 2 : 1) + EXTRA_TEXELS) / Math.min(mapSize.x, mapSize.y);
  if ('isDirectionalLight' in light) {
    const { shadow, target: aim } = light as DirectionalLight;
    const { left, right, top, bottom, zoom } = shadow.camera;
    sun.direction.setFromMatrixPosition(aim.matrixWorld).sub(target.setFromMatrixPosition(light.matrixWorld));
    sun.margin = (texels * Math.hypot(right - left, top - bottom)) / zoom + Math.abs(normalBias);
    return sun.direction.lengthSq() > 0 && Number.isFinite(sun.direction.lengthSq() + sun.margin) ? sun : undefined;
  }
  if (!('isPointLight' in light || 'isSpotLight' in light)) return undefined;
  const { distance, shadow } = light as PointLight | SpotLight;
  const halfWidth = 'isSpotLight' in light ? Math.tan((light as SpotLight).angle) : 1;
  lamp.position.setFromMatrixPosition(light.matrixWorld);
  // A map's far plane is flat, so its corners are farther away than `far`.
  lamp.range = distance || shadow.camera.far * Math.hypot(1, halfWidth, halfWidth);
  lamp.spread = texels * 2 * Math.SQRT2 * halfWidth;
  lamp.margin = Math.abs(normalBias);
  return Number.isFinite(lamp.position.lengthSq() + lamp.spread + lamp.margin) && lamp.range >= 0 ? lamp : undefined;
}

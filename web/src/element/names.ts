/** The attributes that say how a project is looked at. */
export const VIEW_ATTRIBUTES = [
  'overlays',
  'settings',
  'player-view',
  'camera-orbit',
  'camera-target',
  'selected',
] as const;

export const ATTRIBUTES = [
  'src',
  'workspace',
  'alt',
  'poster',
  'loading',
  'controls',
  'camera-controls',
  ...VIEW_ATTRIBUTES,
] as const;

export type Attribute = (typeof ATTRIBUTES)[number];

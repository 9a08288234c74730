export { maskCharacter } from './body.ts';
export { createDetail, GUISES, simplify } from './detail.ts';
export { openBuild } from './furniture.ts';
export { openLevel } from './rooms.ts';
export { CULLED, plantTerrain } from './vegetation.ts';

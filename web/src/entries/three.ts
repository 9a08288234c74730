export { switchLods } from '../three/lods.ts';
export { createPlanting } from '../three/planting.ts';
export { cullRooms } from '../three/rooms.ts';
export { wardrobeOf } from '../three/wardrobe.ts';

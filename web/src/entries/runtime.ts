import { Level } from '../runtime/level.ts';
import type * as api from '../runtime/types.d.ts';

export const loadLevel: typeof api.loadLevel = (sidecar) => Level.load(sidecar);

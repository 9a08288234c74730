// The Godot add-on's room culling on a real level, beside Godot's own occlusion culling. docs/performance.md gives the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cullery } from '../../support/command.js';
import { GodotProject, hasGodot } from '../../support/godot.js';
import { hasRealFiles, realFile } from '../../support/shared.js';
import { recordedViews } from '../../support/walks.js';
import { reported, under } from '../results.js';

const DRAWN_VIEWS = 100;

const quantile = (results, share) =>
  results.map((each) => each.milliseconds).sort((a, b) => a - b)[Math.floor(results.length * share)];
const meanObjects = (results) => results.reduce((sum, { objects }) => sum + objects, 0) / results.length;

export async function godot() {
  if (!hasRealFiles || !hasGodot(4)) return [];
  const folder = mkdtempSync(join(tmpdir(), 'cullery-'));
  const file = 'godoom.glb';
  cullery('rooms', realFile(`levels/${file}`), '-o', join(folder, file));
  const project = new GodotProject(join(folder, 'project'), [join(folder, file)]);
  const views = recordedViews('godoom');
  const walk = project.probe('walk', { file, views });
  const draw = (...modes) =>
    project.probe('occlusion', { file, modes, views: views.slice(0, DRAWN_VIEWS) }, { draws: true });
  const drawn = draw('frustum', 'rooms');
  try {
    Object.assign(drawn, draw('occlusion'));
  } catch (error) {
    // Debian's build of Godot 4.6 crashes in Embree on a processor with AVX-512.
    console.warn(
      `Godot's own occlusion culling is left out. Set CULLERY_GODOT4 to an official build.\n${error.message}`,
    );
  }
  rmSync(folder, { recursive: true });
  return [
    under("The add-on's culling of godoom, median ms", quantile(walk, 0.5), 1),
    under('99th percentile', quantile(walk, 0.99), 1),
    ...Object.entries(drawn).flatMap(([mode, results]) => [
      reported(`Surfaces drawn by ${mode} culling`, meanObjects(results)),
      reported("The renderer's median CPU time, ms", quantile(results, 0.5)),
    ]),
  ];
}

import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';

/** Has Blender export a GLB as each of `outputs`. With `maxTriangles`, each mesh is first reduced to that. */
export function exportWithBlender(glb, outputs, maxTriangles = 0) {
  const script = ['--python-exit-code', '1', '--python', resolve(import.meta.dirname, 'blender.py')];
  const own = [resolve(glb), String(maxTriangles), ...outputs.map((path) => resolve(path))];
  execFileSync('blender', ['--background', '--factory-startup', ...script, '--', ...own], {
    stdio: 'pipe',
    encoding: 'utf8',
  });
}

/** For each GLB, the name and the triangles of every mesh object that Blender shows. */
export function openInBlender(glbs) {
  const script = ['--python-exit-code', '1', '--python', resolve(import.meta.dirname, 'blender_parts.py')];
  const said = execFileSync('blender', ['--background', '--factory-startup', ...script, '--', ...glbs], {
    stdio: 'pipe',
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  return [...said.matchAll(/^PARTS (.*)$/gm)].map(([, json]) => JSON.parse(json));
}

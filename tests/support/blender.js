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

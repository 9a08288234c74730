// Godot cannot import a file that requires KHR_mesh_quantization.
import { readFileSync } from 'node:fs';
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { expect, test } from '@playwright/test';
import { culleryJson } from '../support/command.js';
import { validationErrors } from '../support/gltf.js';
import { grid } from '../support/levels.js';
import { figure, saved } from '../support/models.js';

const MODELS = { mask: figure, lod: figure, rooms: () => grid(2, 1, 3) };

for (const [command, make] of Object.entries(MODELS)) {
  test(`${command} writes a quantised model as floats, of the same size`, async () => {
    const document = make();
    document.createExtension(KHRMeshQuantization).setRequired(true);
    const primitives = document
      .getRoot()
      .listMeshes()
      .flatMap((mesh) => mesh.listPrimitives());
    const isFigure = make === figure;
    for (const position of new Set(primitives.map((primitive) => primitive.getAttribute('POSITION')))) {
      const scale = isFigure ? 32767 / 2 : 10;
      position.setArray(Int16Array.from(position.getArray(), (value) => value * scale)).setNormalized(isFigure);
    }
    const input = await saved(document, test.info().outputPath('in.glb'));
    const output = test.info().outputPath('out.glb');
    culleryJson(command, input, '-o', output);

    expect(readFileSync(output).includes('KHR_mesh_quantization')).toBe(false);
    expect(await validationErrors(output)).toEqual([]);
    const [before, after] = [input, output].map((path) => culleryJson('inspect', path).bounds);
    expect(after.max).toEqual(before.max.map((part) => expect.closeTo(part, 3)));
  });
}

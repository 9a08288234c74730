// Exported levels in real Godot 3, whose own rooms and portals go by names and by winding.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { loadLevel } from '../../pkg/runtime.js';
import { cullery } from '../support/command.js';
import { GodotProject, hasGodot } from '../support/godot.js';
import { grid } from '../support/levels.js';
import { saved } from '../support/models.js';
import { hasRealFiles, realFile } from '../support/shared.js';

test.skip(!hasGodot(3), 'Godot 3 is not installed.');

const at = (name) => test.info().outputPath(name);

/** Each portal must join the rooms that it does in Cullery, and point from the first to the second. */
async function expectLinked(source) {
  cullery('rooms', source, '-o', at('level.glb'), '--sidecar', at('level.culling'));
  // The headless renderer keeps no meshes, and the room for the outside lies around all the others. Godot doubts any
  // portal that faces the middle of its room's box, as one of a yard does.
  const allowed = /!id_map.has|"!m"|Room overlap|possibly facing/;
  const project = new GodotProject(at('project'), [at('level.glb')], { version: 3, allowed });
  const found = project.probe('godot3', { files: ['level.glb'] })['level.glb'];

  const level = await loadLevel(readFileSync(at('level.culling')));
  const nodeOf = (room) => `${room ?? 'outside'}-room`;
  const pairs = level.portals.map(({ rooms }) => rooms.map(nodeOf).sort().join());
  expect(found.map(({ from, to }) => [from, to].sort().join()).sort()).toEqual(pairs.sort());
  const isBackward = ({ from, to, middle, ahead }) => {
    const behind = middle.map((part, axis) => 2 * part - ahead[axis]);
    return nodeOf(level.roomAt(ahead)) === from && nodeOf(level.roomAt(behind)) === to;
  };
  expect(found.filter(isBackward)).toEqual([]);
  return found.filter(({ to, ahead }) => nodeOf(level.roomAt(ahead)) === to).length;
}

test("portals link and face the right way, under Blender's names and to the outside too", async () => {
  const document = grid(3, 2, 2, (room) => {
    const [masonry, bound, ...others] = room.listChildren();
    room.setName(room.getName().replace('-room', '-Room.001'));
    bound.setName('-bound');
    for (const portal of others.filter((node) => node.getName().endsWith('-portal'))) {
      portal.setName(portal.getName().replace(/\*.*/, '-Portal.001'));
      if (room.getName().startsWith('r1'))
        masonry.addChild(
          portal.setTranslation(portal.getTranslation().map((part, axis) => part - masonry.getTranslation()[axis])),
        );
    }
  });
  const [first] = document.getRoot().listScenes()[0].listChildren();
  const pane = document
    .getRoot()
    .listNodes()
    .find((node) => node.getName().startsWith('r0_0-Portal') && node.getWorldTranslation()[2] === 6);
  first.addChild(document.createNode('outside-portal').setMesh(pane.getMesh()).setTranslation([3, 0, 0]));
  expect(await expectLinked(await saved(document, at('source.glb')))).toBe(8);

  const again = cullery('rooms', at('level.glb'), '-o', at('again.glb'), '--json');
  expect(JSON.parse(again.stdout)).toMatchObject({ rooms: 6, portals: 8, objects: 12 });
});

for (const name of ['panda_cells.glb', 'godoom.glb', 'kit_dungeon.glb', 'lportal_boxrooms.glb']) {
  test(`the portals of ${name} link and face the right way`, { tag: '@slow' }, async () => {
    test.skip(!hasRealFiles);
    expect(await expectLinked(realFile(`levels/${name}`))).toBeGreaterThan(5);
  });
}

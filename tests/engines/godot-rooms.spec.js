// Exported levels in real Godot 4, against the core's own culling.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { loadLevel } from '../../pkg/runtime.js';
import { cullery } from '../support/command.js';
import { patched } from '../support/gltf.js';
import { GodotProject, hasGodot } from '../support/godot.js';
import { grid, SIDE } from '../support/levels.js';
import { saved } from '../support/models.js';
import { arm } from '../support/props.js';
import { hasRealFiles, realFile } from '../support/shared.js';
import { recordedViews, walkAcross } from '../support/walks.js';

test.skip(!hasGodot(4), 'Godot 4 is not installed.');

const at = (name) => test.info().outputPath(name);

function exported(source, name, ...flags) {
  cullery('rooms', source, '-o', at(`${name}.glb`), '--sidecar', at(`${name}.culling`), ...flags);
  return at(`${name}.glb`);
}

/**
 * Godot must have the core's rooms, and all of its objects, in all but `spare` views. Gives how many objects it draws
 * for each of the core's.
 */
async function compare(project, name, views, { isMoved = false, spare = 0 } = {}) {
  const level = await loadLevel(readFileSync(at(`${name}.culling`)));
  const results = project.probe('walk', { file: `${name}.glb`, views, isMoved });
  const totals = [0, 0];
  const differing = [];
  for (const [index, { shut = [], ...camera }] of views.entries()) {
    for (const portal of level.portals.keys()) level.setOpen(portal, true);
    for (const portal of shut) level.setOpen(portal, false);
    const nodes = [...level.drawn(camera)].map((object) => level.nodes[object]);
    const { room, rooms, nodes: drawn } = results[index];
    // Where rooms cannot tell, the add-on leaves the frustum to Godot.
    const isByRooms = room !== null || level.portals.some((portal) => portal.rooms.includes(null));
    const hasSameRooms = !isByRooms || rooms.sort().join() === level.visibleRooms().sort().join();
    const lost = nodes.filter((node) => !drawn.includes(node));
    expect(room).toBe(level.roomAt(camera.eye));
    if (!hasSameRooms || lost.length > 0) differing.push({ name, view: views[index], rooms, lost });
    totals[0] += drawn.length;
    totals[1] += nodes.length;
  }
  expect(differing.slice(spare)).toEqual([]);
  return totals[0] / totals[1];
}

test('bounds and portals become nodes, and a walk has the rooms and the objects of the core', async () => {
  const file = exported(await saved(grid(4, 4, 6), at('source.glb')), 'keep');
  const project = new GodotProject(at('project'), [file]);
  const types = project.probe('tree', { files: ['keep.glb'] })['keep.glb'].map(({ type }) => type);
  const count = (type) => types.filter((each) => each === type).length;
  expect(['MeshInstance3D', 'CulleryLevel', 'CulleryRoom', 'CulleryPortal'].map(count)).toEqual([96, 1, 16, 24]);

  const views = walkAcross(4 * SIDE, 300).map((view, step) => ({ ...view, shut: step % 3 ? [] : [step % 24, 5] }));
  expect(await compare(project, 'keep', views)).toBeLessThan(1.05);
  expect(await compare(project, 'keep', views, { isMoved: true })).toBeLessThan(1.2);
});

test('doors shut, and meshes that come, move and go are followed', async () => {
  const files = [
    exported(await saved(grid(2, 1, 3), at('source.glb')), 'pair'),
    await saved(arm('skin'), at('arm.glb')),
  ];
  const project = new GodotProject(at('project'), files);
  expect(project.probe('game', { file: 'pair.glb', skinned: 'arm.glb' })).toEqual({
    skinnedBeyond: false,
    skinnedReachingIn: true,
    nearest: 'r1_0 to r0_0',
    beyondOpenDoor: true,
    beyondShutDoor: false,
    door: true,
    withoutMbc: true,
    orthographic: true,
    bySecondCamera: true,
    afterSecondCamera: false,
    inDoorway: true,
    inNoRoom: true,
    backBeyond: false,
    grown: true,
    swapped: false,
    leftTheLevel: true,
    pooled: false,
    removed: true,
    freed: 1,
    afterLeavingTheTree: true,
  });
});

test('a level that was not exported, or is damaged, says so and still draws', async () => {
  const source = await saved(grid(2, 1, 3), at('plain.glb'));
  const cut = ({ extras: { cullery: own } }) => {
    own.sidecar = own.sidecar.slice(0, 200);
  };
  writeFileSync(at('cut.glb'), patched(readFileSync(exported(source, 'whole')), cut));
  const project = new GodotProject(at('project'), [source, at('cut.glb')], { allowed: /To cull|are damaged/ });
  expect(project.said).toMatch(/To cull plain by its rooms/);
  expect(project.said).toMatch(/The rooms of this level are damaged/);
  const files = ['plain.glb', 'cut.glb'];
  const trees = project.probe('tree', { files });
  const types = files.map((file) => trees[file].map(({ type }) => type).filter((type) => type !== 'Node3D'));
  expect(types).toEqual([9, 6].map((count) => Array(count).fill('MeshInstance3D')));
});

test('real levels have the rooms of the core, marked by hand or generated', { tag: '@slow' }, async () => {
  test.skip(!hasRealFiles);
  const levels = [
    ['godoom', 'godoom.glb', 'godoom'],
    ['kit', 'kit_dungeon.glb', 'kit_dungeon'],
    ['boxrooms', 'lportal_boxrooms.glb', 'boxrooms'],
    ['zdm2', 'plain/zdm2.glb', 'zdm2', '--generate'],
  ];
  const files = levels.map(([name, path, , ...flags]) => exported(realFile(`levels/${path}`), name, ...flags));
  const project = new GodotProject(at('project'), files);
  for (const [name, , eyes, isGenerated] of levels) {
    // Hundreds of generated portals leave slivers, which the two round differently.
    expect(await compare(project, name, recordedViews(eyes), { spare: isGenerated ? 4 : 0 })).toBeLessThan(1.02);
  }
});

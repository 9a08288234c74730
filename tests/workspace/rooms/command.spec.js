import { writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { cullery, culleryJson } from '../../support/command.js';
import { grid, withoutPortals } from '../../support/levels.js';
import { saved } from '../../support/models.js';
import { hasRealFiles, realFile } from '../../support/shared.js';

const level = (...args) => saved(grid(...args), test.info().outputPath('level.glb'));

test('the real levels have their counts and no problem', () => {
  test.skip(!hasRealFiles);
  const rooms = (name, ...flags) => culleryJson('rooms', realFile(`levels/${name}`), ...flags);
  expect(rooms('panda_cells.glb')).toMatchObject({ rooms: 11, portals: 12, problems: [] });
  expect(rooms('lportal_boxrooms.glb')).toMatchObject({ rooms: 16, portals: 16, objects: 89, problems: [] });

  const roomless = (...flags) =>
    JSON.parse(cullery('rooms', realFile('levels/skyrim-unlocked.esp'), '--json', ...flags).stdout);
  const plugin = roomless();
  expect(plugin).toMatchObject({ rooms: 0, portals: 0, problems: [{ code: 'no-rooms', severity: 'error' }] });
  expect(plugin.cells).toHaveLength(75);
  const { editorId, objects } = plugin.cells.find((cell) => cell.editorId && cell.objects > 5);
  expect(roomless('--cell', editorId.toUpperCase()).objects).toBe(objects);
});

test('a view names what is drawn, with and without room culling', async () => {
  const path = await level(2, 1, 2);
  const view = (eye, target, ...flags) => culleryJson('rooms', path, '--eye', eye, '--target', target, ...flags).view;
  const both = { room: 'r0_0', visibleRooms: ['r0_0', 'r1_0'], frustOps: 1 };
  expect(view('0.5,1.6,3', '6,1,3')).toMatchObject(both);
  expect(view('(0,5; 1,6; 3)', '6 1 3')).toMatchObject(both);
  expect(view('3,1.6,3', '-1,1.6,3')).toMatchObject({ visibleRooms: ['r0_0'], frustOps: 0 });
  expect(view('-20,2,3', '0,2,3')).toEqual({ room: null, visibleRooms: [], drawn: [], frustOps: 0 });
  expect(view('-20,2,3', '0,2,3', '--no-mbc').drawn).toEqual([
    'r0_0 barrel 1',
    'r0_0 masonry',
    'r1_0 barrel 1',
    'r1_0 masonry',
  ]);
});

test('an error in the level exits with 1', async () => {
  const { status, stdout } = cullery('rooms', await level(2, 1, 2, withoutPortals), '--json');
  expect(status).toBe(1);
  expect(JSON.parse(stdout).problems).toMatchObject([
    { code: 'missing-portal', severity: 'error', subjects: ['r0_0', 'r1_0'] },
  ]);
});

test('a level in which no room is recognised fails, and names what comes close', async () => {
  const misname = (room) => {
    withoutPortals(room);
    for (const node of [room, ...room.listChildren()]) node.setName(node.getName().replace('-', '_'));
  };
  const { status, stdout } = cullery('rooms', await level(2, 1, 2, misname));
  expect([status, stdout]).toEqual([1, expect.stringMatching(/error: .*These names come close: r0_0_room, r1_0_room/)]);
  expect(stdout).not.toContain('No problems');
});

test('a portal with the wrong sign in its name is named', async () => {
  const misname = (room) =>
    room.listChildren().map((node) => node.setName(node.getName().replace('-portal', '_portal')));
  expect(cullery('rooms', await level(2, 1, 2, misname)).stdout).toMatch(
    /_portal is no portal.*end its name in -portal/,
  );
});

test('bad input and bad usage exit with 2 and say why', async () => {
  const path = await level(1, 1, 1);
  const plugin = test.info().outputPath('notes.esp');
  writeFileSync(plugin, 'These are only my notes on the dungeon.');
  for (const [args, cause] of [
    [[path, '--eye', '1,2,3'], 'both --eye and --target'],
    [[path, '--eye', '1,2', '--target', '0,0,0'], 'three numbers'],
    [[path, '--eye', '1,2,3', '--target', '1,2,3'], 'the same point'],
    [[path, '--cell', 'Keep'], 'not a plugin'],
    [[plugin], 'notes.esp'],
  ]) {
    expect(cullery('rooms', ...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  }
});

test('a level in which the player has nowhere to stand fails, since nothing was looked at', async () => {
  const sinkBound = (room) =>
    room
      .listChildren()
      .find((node) => node.getName().endsWith('-bound'))
      .setScale([1, 0.02, 1])
      .setTranslation([0, -0.08, 0]);
  const { status, stdout } = cullery('rooms', await level(1, 1, 1, sinkBound), '--json');
  expect([status, JSON.parse(stdout).problems]).toEqual([
    1,
    expect.arrayContaining([expect.objectContaining({ code: 'no-standing-place', severity: 'error' })]),
  ]);
});

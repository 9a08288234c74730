import { Brush, Download, Eraser, type IconNode, MousePointer2, ScanEye, Trash2, WandSparkles } from 'lucide';
import type { BodyAction, State, Tool, View } from '../../generated/engine.js';
import { stem } from '../../jobs/paths.ts';
import type { Command } from '../command.ts';
import { download } from '../download.ts';
import type { Studio } from '../studio.ts';
import { count, counted } from '../words.ts';
import { totals } from './totals.ts';

const BRUSH_STEP = 1.2;

/** `done` is false for a slider that is still held. */
export function act(studio: Studio, action: BodyAction, done = true): void {
  studio[done ? 'act' : 'slide']({ type: 'body', action });
}

function viewCommand(view: View, label: string, key: string, help: string): Command {
  const run = (studio: Studio): void => act(studio, { type: 'setView', view });
  return { label, help, keys: [key], active: ({ body }) => body.view === view, run };
}

function toolCommand(tool: Tool, label: string, icon: IconNode, key: string, help: string): Command {
  const run = (studio: Studio): void => act(studio, { type: 'setTool', tool });
  return { label, icon, help, keys: [key], active: ({ body }) => body.tool === tool, run };
}

function brushCommand(factor: number, label: string, key: string): Command {
  return { label, keys: [key], repeats: true, run: (studio) => act(studio, { type: 'scaleBrush', factor }) };
}

async function auto({ viewport, activities, messages }: Studio): Promise<void> {
  const { project } = viewport;
  const taken = project && (await activities.run('compute', 'Masking', (task) => project.auto(task)));
  if (!project || taken === undefined) return;
  viewport.noteChange();
  viewport.invalidate();
  const hidden = project.state.body.items.reduce((sum, item) => sum + item.hidden, 0);
  if (!taken) messages.fail('The outfit, a morph or a setting changed while Auto ran. Press Auto again.');
  else if (hidden === 0)
    messages.fail('Auto found nothing covered. Check the roles and the unit, or raise Ray distance.');
}

async function exportCulled({ viewport, activities, messages }: Studio, { model, body }: State): Promise<void> {
  const { project } = viewport;
  const name = `${stem(model)}.culled.${/\.vrm$/i.test(model) ? 'vrm' : 'glb'}`;
  const file =
    project && (await activities.run('export', `Exporting ${name}`, (task) => project.write('exportCulled', task)));
  if (!file) return;
  download(name, file);
  const { triangles, removed } = totals(body);
  const outcome =
    removed > 0 ? `${count(removed)} of ${counted(triangles, 'triangle')} removed` : 'nothing removed yet';
  messages.done(`Exported ${name}, with ${outcome}.`);
}

export const commands = {
  auto: {
    label: 'Auto',
    icon: WandSparkles,
    keys: ['M'],
    help: 'Hide what the garments cover. Your brushwork stays',
    run: auto,
  },
  export: {
    label: 'Export',
    icon: Download,
    keys: ['Ctrl+E'],
    help: 'Download the model without its hidden triangles',
    run: exportCulled,
  },
  original: viewCommand('original', 'Original', '1', 'Show the model as it came'),
  mask: viewCommand('mask', 'Mask', '2', 'Mark the hidden triangles'),
  result: viewCommand('result', 'Result', '3', 'Show the model as it will be exported'),
  xray: {
    label: 'X-ray',
    icon: ScanEye,
    keys: ['X'],
    help: 'See through the garments',
    active: ({ body }) => body.xray,
    run: (studio, { body }) => act(studio, { type: 'setXray', xray: !body.xray }),
  },
  select: toolCommand('select', 'Select', MousePointer2, 'V', 'Select a mesh'),
  paint: toolCommand('paint', 'Paint', Brush, 'B', 'Paint triangles to hide them'),
  erase: toolCommand('erase', 'Erase', Eraser, 'Shift+B', 'Erase the mask to bring triangles back'),
  smaller: brushCommand(1 / BRUSH_STEP, 'Smaller brush', '['),
  larger: brushCommand(BRUSH_STEP, 'Larger brush', ']'),
  clear: {
    label: 'Clear mask',
    icon: Trash2,
    help: 'Bring back every triangle of this mask',
    enabled: ({ body }) => body.hiddenInScope > 0,
    run: (studio) => act(studio, { type: 'clear' }),
  },
} satisfies Record<string, Command>;

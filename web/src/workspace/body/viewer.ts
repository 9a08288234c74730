import { called, ownActions, type ViewerDefinition } from '../../element/definition.ts';
import { choice, declared, namedNumbers, overlay, playing, toggle, usefulIf, viewOnly } from '../../element/setting.ts';
import type * as wasm from '../../generated/body.js';
import { painter } from '../../generated/forms.json';
import { count, counted, share } from '../../jobs/words.ts';
import { mask, needsMasks } from './set-up.ts';
import { bodyEditor, totals, type WithBody } from './state.ts';
import { COVERS, evidence } from './why.ts';

const own = ownActions<wasm.BodyAction>();
const brush = declared(
  painter,
  ({ body }: WithBody) => body.painter.settings,
  (settings) => own({ type: 'setPainter', settings }),
);

export const viewer: ViewerDefinition<WithBody> = {
  hovers: true,
  autoplays: ({ body }) => body.clip !== undefined,
  setUp: { stage: 'Masking', isNeeded: needsMasks, run: mask },
  opening: { view: 'result' },
  controls: ['view', 'xray', 'why', 'counts'],

  settings: {
    view: choice(
      'View',
      'The model as it came, with its hidden triangles in orange, or without them.',
      ['original', 'mask', 'result'],
      ({ body }) => body.view,
      (view) => own({ type: 'setView', view }),
    ),
    xray: overlay(
      toggle(
        'X-ray',
        'Make the garments see-through.',
        ({ body }) => body.xray,
        (xray) => own({ type: 'setXray', xray }),
      ),
    ),
    brush: choice(
      'Brush',
      'What a drag on the model does to its mask. With a brush in hand, Alt and a drag turn the view.',
      ['off', 'paint', 'erase', 'keep', 'fill'],
      ({ body }) => (body.tool === 'select' ? 'off' : body.tool),
      (tool) =>
        tool === 'off'
          ? [own({ type: 'setTool', tool: 'select' }), own({ type: 'closePainter' })]
          : own({ type: 'setTool', tool }),
    ),
    'brush-size': brush('radius', { label: 'Size', help: "The brush's radius." }),
    clip: viewOnly(
      choice(
        'Clip',
        'The animation that poses the model.',
        {
          about: "none, or a clip's name",
          choices: ({ body: { clips } }) => ['none', ...clips.map(({ name }) => name)],
        },
        ({ body: { clips, clip } }) => (clip === undefined ? 'none' : clips[clip].name),
        (wanted, { body: { clips } }) =>
          own({
            type: 'setClip',
            clip: wanted === 'none' ? undefined : clips.findIndex(({ name }) => name === wanted),
          }),
      ),
    ),
    time: viewOnly({
      label: 'Time',
      help: 'How far into the clip the pose is.',
      control: { kind: 'number', default: 0, min: 0, max: 86_400, step: 0.01, unit: 's' },
      get: (_, editor) => bodyEditor(editor).time(),
      set: (time) => [own({ type: 'seek', time: time as number })],
    }),
    morphs: namedNumbers(
      "The weights of the morph targets. The others have the file's own.",
      'Smile=0.5, Blink=1',
      ({ body: { morphs } }) => morphs.filter(({ set }) => set).map(({ name, weight }) => [name, weight]),
      (weights, { body: { morphs } }) => {
        const unknown = [...weights.keys()].find((wanted) => morphs.every(({ name }) => name !== wanted));
        if (unknown) throw new Error(`The model has no morph target “${unknown}”.`);
        return morphs.map(({ name }) => own({ type: 'setMorph', name, weight: weights.get(name) }));
      },
    ),
    play: usefulIf<WithBody>(({ body }) => body.clips.length > 0, playing("Play the model's clip.")),
  },

  select(name, { body }) {
    const meshes = body.items.flatMap(({ name, meshes, item }) => [name, ...meshes].map((name) => ({ name, item })));
    const node = called(name, meshes, (mesh) => mesh.name)?.item.node;
    return node === undefined ? undefined : { type: 'select', node };
  },

  why({ body: { selected = -1, items, explanation } }) {
    if (explanation) {
      const { mesh, triangle, hidden, verdicts } = explanation;
      const reasons = verdicts.map((each) => `${each.garment} ${COVERS[each.reason]} ${evidence(each)}`.trim());
      const verdict = `Triangle ${triangle} of ${mesh} is ${hidden ? 'hidden' : 'shown'}.`;
      return { name: mesh, hidden, verdict, reasons: reasons.length > 0 ? reasons : ['No garment is near it.'] };
    }
    const chosen = items.find(({ item }) => [item.node, ...item.parts].includes(selected));
    if (!chosen) return undefined;
    const { name, hidden, triangles } = chosen;
    const verdict = `${name} has ${count(hidden)} of its ${counted(triangles, 'triangle')} hidden.`;
    return { name, hidden: hidden === triangles, verdict, reasons: ['Click a triangle for its own verdict.'] };
  },

  counts({ body }) {
    const { triangles, hidden, takenOff } = totals(body);
    const apart = takenOff > 0 ? `, ${count(takenOff)} taken off` : '';
    return `${count(hidden)} of ${counted(triangles, 'triangle')} hidden (${share(hidden, triangles)})${apart}`;
  },
};

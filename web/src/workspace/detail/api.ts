import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { cameraViewOf, reader, triple } from '../../api/inputs.ts';
import { AdaptiveLod } from '../../generated/detail-jobs.js';
import type { Field } from '../../generated/files.js';
import { options as clientFields } from '../../generated/forms.json';
import { tidy } from '../../jobs/words.ts';
import { runner, writeChains } from './jobs.ts';

export const GUISES: typeof api.GUISES = ['full', 'lod1', 'lod2', 'lod3', 'block', 'merged', 'dropped'];

const rank = is.oneOf('individual', 'party', 'army');
const role = is.oneOf('scenery', 'tunnel', 'piece', 'furniture', 'item', 'ornament', 'container', 'effect', 'unit');
const checkObjects = is.required(
  is.listOf(
    is.fields(
      {
        role: is.required(role),
        centre: is.point,
        radius: is.required(is.notNegative),
        area: is.whole(),
        rank,
        group: is.whole(),
      },
      { allowsOthers: true },
    ),
  ),
);
const checkOf = ({ key, control }: Field): [string, is.Check] => [
  key,
  control.kind === 'toggle' ? is.boolean : is.between(tidy(control.min), tidy(control.max)),
];
const checkCircumstances = is.fields({
  client: is.fields({ ...Object.fromEntries((clientFields as Field[]).map(checkOf)), sensitivity: is.whole(1, 10) }),
  rank,
  mode: is.oneOf('adventure', 'rts'),
  ground: is.finite,
  areas: is.listOf(is.fields({ conflict: is.oneOf('peace', 'battle', 'siege', 'war'), crowd: is.whole() })),
});
const checkTiming = is.required(
  is.fields({ interval: is.required(is.notNegative), work: is.notNegative, lag: is.notNegative }),
);

export const createDetail: typeof api.createDetail = async (objects, options = {}) => {
  await runner.start();
  checkObjects(objects, 'objects');
  const kind = is.oneOf('pile', 'building', 'cave', 'formation');
  is.fields({ groups: is.listOf(kind), policy: is.shapedLike(AdaptiveLod.defaultPolicy()) })(options, 'options');
  const { groups = [], policy = {} } = options;
  const members = objects.map((each) => ({ ...each, centre: triple(each.centre) }));
  const handle = new Handle('detail', new AdaptiveLod({ objects: members, groups, policy }));
  return {
    update(camera, circumstances = {}) {
      checkCircumstances(circumstances, 'circumstances');
      return handle.open.update(cameraViewOf(camera), circumstances);
    },
    observe(timing) {
      checkTiming(timing, 'timing');
      const { interval, work = interval, lag = 0 } = timing;
      handle.open.observe(interval, work, lag);
    },
    close: handle.close,
  };
};

const SIMPLIFY_OPTIONS = {
  ratios: is.listOf(
    is.number('over 0, and at most 1', (ratio) => ratio > 0 && ratio <= 1),
    1,
    8,
  ),
  errorLimit: is.limit,
};

export const simplify: typeof api.simplify = async (model, options = {}) => {
  const { origin, report } = await reader(model, options, SIMPLIFY_OPTIONS);
  const { ratios = [0.5, 0.25, 0.1], errorLimit } = options;
  const chainOptions = { ratios, errorLimit: errorLimit && Number.isFinite(errorLimit) ? errorLimit / 100 : undefined };
  const { glb, meshes, problems } = await writeChains(origin(model), chainOptions, report);
  return { meshes, problems, toGlb: async () => new Blob([glb]) };
};

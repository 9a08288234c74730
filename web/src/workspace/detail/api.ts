import type * as api from '../../api/api.d.ts';
import * as is from '../../api/checks.ts';
import { Handle } from '../../api/handle.ts';
import { numbersOf, reader, triple } from '../../api/inputs.ts';
import { AdaptiveLod, type ChainedModel } from '../../generated/detail-jobs.js';
import type { Field } from '../../generated/files.js';
import { options as clientFields, damage as damageFields } from '../../generated/forms.json';
import { tidy } from '../../jobs/words.ts';
import { refuse } from '../../runtime/arguments.ts';
import { MAX_LODS, runner, writeChains, writeProxies } from './jobs.ts';

export const GUISES: typeof api.GUISES = ['full', 'lod1', 'lod2', 'lod3', 'block', 'merged', 'dropped'];

const rank = is.oneOf('individual', 'party', 'army');
const role = is.oneOf('scenery', 'tunnel', 'piece', 'furniture', 'item', 'ornament', 'container', 'effect', 'unit');
const checkObject = is.required(
  is.fields(
    {
      role: is.required(role),
      centre: is.point,
      radius: is.required(is.notNegative),
      area: is.whole(),
      rank,
      group: is.whole(),
      fate: is.oneOf('leave', 'deadArea', 'respawn'),
    },
    { allowsOthers: true },
  ),
);
const checkIndex = is.required(is.whole());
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
  is.required(is.listOf(checkObject))(objects, 'objects');
  is.fields({
    groups: is.listOf(is.oneOf('pile', 'building', 'cave', 'formation')),
    policy: is.shapedLike(AdaptiveLod.defaultPolicy()),
    damage: is.fields(Object.fromEntries((damageFields as Field[]).map(checkOf))),
  })(options, 'options');
  const { groups = [], policy = {}, damage = {} } = options;
  const handle = new Handle('detail', new AdaptiveLod({ groups, policy, damage }));
  const add = (object: api.DetailObject): number => {
    const { role, centre, radius, area = 0, rank = 'individual', group, fate = 'leave' } = object;
    const index = handle.open.add({ role, centre: triple(centre), radius, area, rank, group, fate });
    if (index === undefined) throw new RangeError(`There is no group ${group}.`);
    return index;
  };
  /** Runs a call that gives nothing, or false, if there is no object at `index`. */
  const onObject = <Result>(index: number, call: (detail: AdaptiveLod) => Result | undefined | false): Result => {
    checkIndex(index, 'index');
    return call(handle.open) || refuse(index, 'index', 'that of an object');
  };
  const condition = (index: number): api.Condition => onObject(index, (detail) => detail.condition(index));
  try {
    for (const object of objects) add(object);
  } catch (error) {
    handle.close();
    throw error;
  }
  return {
    add(object) {
      checkObject(object, 'object');
      return add(object);
    },
    move(index, centre, radius) {
      is.point(centre, 'centre');
      is.notNegative(radius, 'radius');
      onObject(index, (detail) => detail.moveTo(index, ...triple(centre), radius));
    },
    remove(index) {
      onObject(index, (detail) => detail.remove(index));
    },
    damage(index, points) {
      is.required(is.finite)(points, 'points');
      onObject(index, (detail) => detail.hit(index, points));
      return condition(index);
    },
    condition,
    advance(seconds) {
      is.required(is.notNegative)(seconds, 'seconds');
      handle.open.advance(seconds);
    },
    get bias() {
      return handle.open.bias();
    },
    update(camera, circumstances = {}) {
      checkCircumstances(circumstances, 'circumstances');
      return handle.open.update(numbersOf(camera), circumstances);
    },
    observe(timing) {
      checkTiming(timing, 'timing');
      const { interval, work = interval, lag = 0 } = timing;
      handle.open.observe(interval, work, lag);
    },
    close: handle.close,
  };
};

const descending =
  (check: is.Check): is.Check =>
  (list, name) => {
    is.listOf(check, 1, MAX_LODS)(list, name);
    if ((list as number[] | undefined)?.some((each, index, all) => each > all[index - 1]))
      refuse(list, name, 'a list from the largest down');
  };

const SIMPLIFY_OPTIONS = {
  ratios: descending(is.number('over 0, and at most 1', (ratio) => ratio > 0 && ratio <= 1)),
  triangles: descending(is.whole(1)),
  distances: is.ascending(is.listOf(is.positive, 1, MAX_LODS)),
  errorLimit: is.limit,
  pixelError: is.positive,
  layout: is.oneOf('msft-lod', 'siblings'),
  replace: is.boolean,
  impostors: is.boolean,
  compress: is.boolean,
};

export const simplify: typeof api.simplify = async (model, options = {}) => {
  const { origin, report } = await reader(model, options, SIMPLIFY_OPTIONS);
  if ([options.ratios, options.triangles, options.distances].filter(Boolean).length > 1)
    throw new TypeError('Give only one of options.ratios, options.triangles and options.distances.');
  return simplified(await writeChains(origin(model), options, report));
};

export const buildProxies: typeof api.buildProxies = async (model, options = {}) => {
  const { origin, report } = await reader(model, options, { compress: is.boolean });
  return simplified(await writeProxies(origin(model), options.compress ?? false, report));
};

function simplified({ glb, ...report }: ChainedModel): api.Simplified {
  return { ...report, toGlb: async () => new Blob([glb]) };
}

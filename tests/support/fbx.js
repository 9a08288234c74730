// ASCII FBX, which Blender does not write, with the pivots, units and axes of other programs.

const list = (name, values) => `${name}: *${values.flat().length} {\na: ${values.flat()}\n}`;
const quoted = (values) => values.map((value) => JSON.stringify(value)).join(', ');

/** Each value is its FBX type and then its parts. Names in lower case are the artist's own. */
function properties(all) {
  const lines = Object.entries(all).map(
    ([name, [type, ...parts]]) => `P: ${quoted([name, type, '', /^[a-z]/.test(name) ? 'A+U' : 'A', ...parts])}`,
  );
  return `Properties70: {\n${lines.join('\n')}\n}`;
}

function layer(kind, index, name, mapping, body) {
  const reference = kind === 'Material' ? 'IndexToDirect' : 'Direct';
  return `LayerElement${kind}: ${index} {\nName: "${name}"\nMappingInformationType: "${mapping}"\nReferenceInformationType: "${reference}"\n${body}\n}`;
}

export const vector = (...parts) => ['Vector3D', ...parts];

export class Fbx {
  #objects = [];
  #links = [];

  /** `centimetres` is the file's unit. */
  constructor({ centimetres = 100, isZUp = false } = {}) {
    const axes = {
      UpAxis: isZUp ? 2 : 1,
      UpAxisSign: 1,
      FrontAxis: isZUp ? 1 : 2,
      FrontAxisSign: isZUp ? -1 : 1,
      CoordAxis: 0,
      CoordAxisSign: 1,
    };
    const typed = Object.entries(axes).map(([name, value]) => [name, ['int', value]]);
    this.settings = { ...Object.fromEntries(typed), UnitScaleFactor: ['double', centimetres] };
  }

  /** Gives its id. `owner` is an id, or an id and the property that it drives. */
  add(kind, name, subtype, body, owner) {
    const id = this.#objects.length + 100;
    this.#objects.push(`${kind}: ${id}, "${kind}::${name}", "${subtype}" {\n${body}\n}`);
    if (owner !== undefined) this.link(id, owner);
    return id;
  }

  link(id, owner) {
    this.#links.push(`C: ${quoted([Array.isArray(owner) ? 'OP' : 'OO', id, owner].flat())}`);
  }

  node(name, own = {}, parent = 0, subtype = 'Mesh') {
    return this.add('Model', name, subtype, properties(own), parent);
  }

  /** `uvs` are sets by name and `colours` a set, with a value for each point. `slots` has one for each face. */
  mesh(node, points, faces, { uvs = {}, colours, slots } = {}) {
    const corners = faces.map((face) => face.map((point, at) => (at === face.length - 1 ? ~point : point)));
    const layers = [
      ...Object.entries(uvs).map(([name, set], index) => layer('UV', index, name, 'ByVertice', list('UV', set))),
      colours ? layer('Color', 0, 'Colour', 'ByVertice', list('Colors', colours)) : '',
      slots ? layer('Material', 0, '', 'ByPolygon', list('Materials', slots)) : '',
    ];
    return this.add(
      'Geometry',
      '',
      'Mesh',
      [list('Vertices', points), list('PolygonVertexIndex', corners), ...layers].join('\n'),
      node,
    );
  }

  material(node, name, own = {}) {
    return this.add('Material', name, '', `ShadingModel: "phong"\n${properties(own)}`, node);
  }

  texture(material, slot, path, { content, own = {} } = {}) {
    const named = `RelativeFilename: "${path}"`;
    const texture = this.add('Texture', '', '', `${properties(own)}\n${named}`, [material, slot]);
    if (content) this.add('Video', '', 'Clip', `${named}\nContent: ,\n"${content.toString('base64')}"`, texture);
  }

  /** Gives the channel's id. Each of `shapes` moves the first point. */
  blendshape(mesh, name, percent, ...shapes) {
    const weights = list(
      'FullWeights',
      shapes.map((_, index) => (100 * (index + 1)) / shapes.length),
    );
    const deformer = this.add('Deformer', '', 'BlendShape', '', mesh);
    const channel = this.add('Deformer', name, 'BlendShapeChannel', `DeformPercent: ${percent}\n${weights}`, deformer);
    for (const offset of shapes)
      this.add('Geometry', name, 'Shape', `${list('Indexes', [0])}\n${list('Vertices', offset)}`, channel);
    return channel;
  }

  /** Binds `points` wholly to a bone that is at the origin. */
  skin(mesh, bone, points) {
    const identity = Array.from({ length: 16 }, (_, at) => Number(at % 5 === 0));
    const parts = [
      list('Indexes', points),
      list(
        'Weights',
        points.map(() => 1),
      ),
      list('Transform', identity),
      list('TransformLink', identity),
    ];
    this.link(bone, this.add('Deformer', '', 'Cluster', parts.join('\n'), this.add('Deformer', '', 'Skin', '', mesh)));
  }

  /** One part of one property takes each of `values` in turn, a second apart. */
  take(name, target, part, values, [start, stop] = [0, values.length - 1]) {
    const second = 46186158000;
    const span = properties({ LocalStart: ['KTime', start * second], LocalStop: ['KTime', stop * second] });
    const layer = this.add('AnimationLayer', '', '', '', this.add('AnimationStack', name, '', span));
    const node = this.add('AnimationCurveNode', '', '', properties({ [`d|${part}`]: ['Number', values[0]] }), layer);
    const keys = [
      list(
        'KeyTime',
        values.map((_, at) => at * second),
      ),
      list('KeyValueFloat', values),
    ];
    const straight = [
      list('KeyAttrFlags', [4]),
      list('KeyAttrDataFloat', [0, 0, 0, 0]),
      list('KeyAttrRefCount', [values.length]),
    ];
    this.link(node, target);
    this.add('AnimationCurve', '', '', [...keys, ...straight].join('\n'), [node, `d|${part}`]);
  }

  toString() {
    const sections = {
      FBXHeaderExtension: ['FBXVersion: 7400'],
      GlobalSettings: [properties(this.settings)],
      Objects: this.#objects,
      Connections: this.#links,
    };
    return `; FBX 7.4.0 project file\n${Object.entries(sections)
      .map(([name, lines]) => `${name}: {\n${lines.join('\n')}\n}\n`)
      .join('')}`;
  }
}

import { builder, tube } from '../support/models.js';

const BONES = 4;

/** A stem that is 2 m tall, or so many of them with a skeleton each and a clip that bends them all. */
export function stems(count) {
  const { document, scene, accessor, node } = builder();
  const { points, corners } = tube(0.02, 0, 2, 3, BONES);
  const primitive = document
    .createPrimitive()
    .setIndices(accessor(corners, Uint16Array))
    .setAttribute('POSITION', accessor(points));
  const first = node('Stem', primitive);
  if (!count) return document;

  first.dispose();
  primitive.setAttribute(
    'JOINTS_0',
    accessor(
      points.map(([, y]) => [Math.min(y * 2, BONES - 1), 0, 0, 0]),
      Uint8Array,
    ),
  );
  primitive.setAttribute('WEIGHTS_0', accessor(points.map(() => [1, 0, 0, 0])));
  const mesh = document.getRoot().listMeshes()[0];
  const clip = document.createAnimation('Sway');
  const binds = accessor(
    Array.from({ length: BONES }, (_, bone) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -bone / 2, 0, 1]),
  );
  const bend = document
    .createAnimationSampler()
    .setInput(accessor([0, 1]))
    .setOutput(
      accessor([
        [0, 0, 0, 1],
        [0, 0, 0.0998, 0.995],
      ]),
    );
  clip.addSampler(bend);
  for (let stem = 0; stem < count; stem++) {
    const skin = document.createSkin().setInverseBindMatrices(binds);
    for (let bone = 0, parent = scene; bone < BONES; bone++) {
      const joint = document
        .createNode(`Joint${stem}_${bone}`)
        .setTranslation(bone > 0 ? [0, 0.5, 0] : [(stem % 30) / 4 - 4, 0, Math.floor(stem / 30) / 4 - 4]);
      parent.addChild(joint);
      skin.addJoint(joint);
      if (bone === 1)
        clip.addChannel(
          document.createAnimationChannel().setSampler(bend).setTargetNode(joint).setTargetPath('rotation'),
        );
      parent = joint;
    }
    scene.addChild(document.createNode(`Stem${stem}`).setMesh(mesh).setSkin(skin));
  }
  return document;
}

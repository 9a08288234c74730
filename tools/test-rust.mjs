// The part of npm test that needs no wasm build.
import { run } from './steps/run.mjs';
import { WASM_TARGET } from './steps/setup.mjs';

const clippy = ['clippy', '--locked', '--workspace'];
run('cargo', ...clippy, '--all-targets', '--', '--deny=warnings');
run(
  'cargo',
  ...clippy,
  '--exclude=cullery-bindgen',
  '--all-targets',
  `--target=${WASM_TARGET}`,
  '--',
  '--deny=warnings',
);
run('cargo', 'test', '--locked', '--workspace', '--exclude=cullery-bindgen');

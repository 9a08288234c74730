// Real Godot projects, and the scripts in tests/engines/probes that look into them.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { findGodot } from '../../tools/steps/godot.mjs';

export const hasGodot = (version) => findGodot(version) !== undefined;

const SETTINGS = {
  3: 'config_version=4\n',
  4: `config_version=5
[display]
window/size/viewport_width=640
window/size/viewport_height=360
[rendering]
renderer/rendering_method="gl_compatibility"
occlusion_culling/use_occlusion_culling=true
`,
};
const ENABLED = '[editor_plugins]\nenabled=PackedStringArray("res://addons/cullery/plugin.cfg")\n';
/** What Godot says of the machine, and of its own leaks as it quits. */
const NOISE = /V-Sync|leaked at exit|were leaked|still in use at exit|as `root`|Scan thread aborted/i;

export class GodotProject {
  /** `files` are copied in, under their own names. Any warning or error that Godot prints is thrown. */
  constructor(folder, files, { version = 4, addOn = version === 4, allowed = /$./ } = {}) {
    Object.assign(this, { folder: resolve(folder), version, allowed });
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(join(folder, '.home'), { recursive: true });
    writeFileSync(join(folder, 'project.godot'), SETTINGS[version] + (addOn ? ENABLED : ''));
    if (addOn) cpSync('pkg/godot', folder, { recursive: true });
    for (const file of files) cpSync(file, join(folder, basename(file)));
    this.said = this.import();
  }

  /** Imports what is new or, `afresh`, everything. */
  import(afresh = false) {
    for (const cache of afresh ? ['.import', '.godot/imported'] : [])
      rmSync(join(this.folder, cache), { recursive: true, force: true });
    return this.start(this.version === 4 ? ['--headless', '--import'] : ['--editor', '--quit']);
  }

  /** Gives what a probe returns for an input. With `draws`, it runs in a window, under Xvfb on Linux. */
  probe(name, input, { draws = false } = {}) {
    cpSync(resolve(import.meta.dirname, '../engines/probes'), join(this.folder, '.probes'), { recursive: true });
    writeFileSync(join(this.folder, '.input.json'), JSON.stringify(input));
    rmSync(join(this.folder, '.output.json'), { force: true });
    const mode = draws ? ['--audio-driver', 'Dummy'] : this.version === 4 ? ['--headless'] : [];
    this.start(
      [...mode, '--script', `res://.probes/${name}.gd`],
      draws && process.platform === 'linux' ? ['xvfb-run', '--auto-servernum'] : [],
    );
    return JSON.parse(readFileSync(join(this.folder, '.output.json'), 'utf8'));
  }

  start(flags, wrapper = []) {
    const [command, ...args] = [...wrapper, ...findGodot(this.version), '--path', this.folder, ...flags];
    const home = join(this.folder, '.home');
    const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
    const { stdout, stderr, status } = spawnSync(command, args, { env, encoding: 'utf8', timeout: 170_000 });
    const said = `${stdout}${stderr}`;
    const isComplaint = (line) => /ERROR|WARNING/.test(line) && !NOISE.test(line) && !this.allowed.test(line);
    if (status !== 0 || said.split('\n').some(isComplaint)) {
      throw new Error(`Godot ended with ${status}:\n${String(stderr).slice(0, 3000)}`);
    }
    return said;
  }
}

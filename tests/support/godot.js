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
/** The add-on must be typed, and give no warning in a project that asks for them. */
const ENABLED = `[debug]
gdscript/warnings/directory_rules={"res://addons": 1, "res://.probes": 0}
${['untyped_declaration', 'unused_variable', 'unused_parameter', 'shadowed_variable', 'shadowed_variable_base_class', 'narrowing_conversion', 'incompatible_ternary'].map((warning) => `gdscript/warnings/${warning}=2`).join('\n')}
[editor_plugins]
enabled=PackedStringArray("res://addons/cullery/plugin.cfg")
`;
/** What Godot says of the machine, of its own leaks, and of a test model that names no default scene. */
const NOISE =
  /V-Sync|leaked at exit|were leaked|still in use at exit|as `root`|Scan thread aborted|free a NULL RID|load-time scene/i;

export class GodotProject {
  /** `files` are copied in, under their own names. Any warning or error that Godot prints is thrown. */
  constructor(folder, files, { version = 4, addOn = version === 4, allowed = /$./ } = {}) {
    Object.assign(this, { folder: resolve(folder), version, allowed });
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(join(folder, '.home'), { recursive: true });
    writeFileSync(join(folder, 'project.godot'), SETTINGS[version] + (addOn ? ENABLED : ''));
    if (addOn) cpSync('pkg/godot', folder, { recursive: true });
    for (const file of files) cpSync(file, join(folder, basename(file)));
    // Godot 3's headless editor never quits, so its probe runs the importer itself.
    if (version === 4) this.said = this.start(['--headless', '--import']);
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
    const { stdout, stderr, status } = spawnSync(command, args, { env, encoding: 'utf8', timeout: 150_000 });
    const said = `${stdout}${stderr}`;
    const isComplaint = (line) => /ERROR|WARNING/.test(line) && !NOISE.test(line) && !this.allowed.test(line);
    const complaints = [...new Set(said.split(/\n(?!\s)/))].filter(isComplaint);
    if (status !== 0 || complaints.length > 0) {
      throw new Error(`Godot ended with ${status}:\n${complaints.slice(0, 3).join('\n')}`);
    }
    return said;
  }
}

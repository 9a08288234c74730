import { live } from 'lit/directives/live.js';
import { html, nothing } from 'lit/html.js';
import { Pause, Play } from 'lucide';
import { commands } from '../commands.ts';
import { commandButton } from '../controls/button.ts';
import { select } from '../controls/fields.ts';
import type { Studio } from '../studio.ts';

/** The clip player, if the model has clips. */
export function timeline(studio: Studio): unknown {
  const { project } = studio.viewport;
  const { state } = studio;
  if (!project || !state || state.clips.length === 0) return nothing;
  const { clips, clip, playing } = state;
  const time = project.editor.time();
  const duration = clip === undefined ? 0 : clips[clip].duration;
  const seek = (event: Event): void =>
    studio.act({ type: 'seek', time: (event.target as HTMLInputElement).valueAsNumber });
  const picker = select<number | undefined>({
    label: 'Clip',
    help: 'The animation to play',
    value: clip,
    options: [[undefined, 'Rest pose'], ...clips.map(({ name }, place): [number, string] => [place, name])],
    change: (clip) => studio.act({ type: 'setClip', clip }),
  });
  return html`<div class="timeline float" role="group" aria-label="Animation">
    ${commandButton(studio, { ...commands.play, icon: playing ? Pause : Play })}${picker}
    <input type="range" aria-label="Time" title="Drag to scrub" max=${duration} step="any" .value=${live(String(time))}
      ?disabled=${duration === 0} @input=${seek} />
    <span class="time">${time.toFixed(2)} / ${duration.toFixed(2)} s</span>
  </div>`;
}

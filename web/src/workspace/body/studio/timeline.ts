import { live } from 'lit/directives/live.js';
import { html, nothing } from 'lit/html.js';
import { Pause, Play } from 'lucide';
import { commandButton } from '../../../studio/button.ts';
import { select } from '../../../studio/controls/fields.ts';
import type { Studio } from '../../../studio/studio.ts';
import { bodyEditor, type WithBody } from '../state.ts';
import { act } from './act.ts';
import { commands } from './commands.ts';

/** The clip player, if the model has clips. */
export function timeline(studio: Studio, { playing, body: { clips, clip } }: WithBody): unknown {
  const { project } = studio.viewport;
  if (!project || clips.length === 0) return nothing;
  const time = bodyEditor(project.editor).time();
  const duration = clip === undefined ? 0 : clips[clip].duration;
  const seek = (event: Event): void =>
    act(studio, { type: 'seek', time: (event.target as HTMLInputElement).valueAsNumber });
  const picker = select<number | undefined>({
    label: 'Clip',
    help: 'The animation to play',
    value: clip,
    options: [[undefined, 'Rest pose'], ...clips.map(({ name }, index): [number, string] => [index, name])],
    change: (clip) => act(studio, { type: 'setClip', clip }),
  });
  return html`<div class="timeline float" role="group" aria-label="Animation">
    ${commandButton(studio, { ...commands.play, icon: playing ? Pause : Play })}${picker}
    <input type="range" aria-label="Time" title="Drag to scrub" max=${duration} step="any" .value=${live(String(time))}
      ?disabled=${duration === 0} @input=${seek} />
    <span class="time">${time.toFixed(2)} / ${duration.toFixed(2)} s</span>
  </div>`;
}

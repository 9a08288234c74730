// Generating rooms, and what they gain.
import { html, nothing, type TemplateResult } from 'lit/html.js';
import type { DrawCost, GenerationState, RoomsJob } from '../../../generated/rooms.js';
import { count, counted } from '../../../jobs/words.ts';
import { commandButton } from '../../../studio/button.ts';
import type { Command } from '../../../studio/command.ts';
import { fieldsOf, form } from '../../../studio/controls/form.ts';
import { section } from '../../../studio/controls/section.ts';
import type { Studio } from '../../../studio/studio.ts';
import { describeCost } from '../gain.ts';
import type { WithRooms } from '../state.ts';
import { act, edit } from './act.ts';

export async function generate(studio: Studio): Promise<void> {
  const { project } = studio.viewport;
  if (!project) return;
  const isTaken = await studio.activities.run('compute', 'Generating rooms', (task) =>
    project.run<RoomsJob>({ type: 'generate' }, task),
  );
  if (isTaken === false) studio.messages.warn('The level changed while rooms were generated. Generate them again.');
  if (!isTaken) return;
  studio.viewport.noteChange();
  studio.reveal('inspector');
}

/** The inspector's section. It is open on a level that has no rooms, or has just got them. */
export function generationSection(studio: Studio, { rooms }: WithRooms, command: Command<WithRooms>): unknown {
  if (!rooms.hasSurfaces) return nothing;
  const hasRooms = rooms.counts.rooms[1] > 0;
  const about = hasRooms ? 'Generating replaces the rooms that are not locked.' : 'This level has no rooms yet.';
  const body = html`${rooms.generation ? gain(studio, rooms.generation) : nothing}
    <p class="note">${about}</p>
    ${form(fieldsOf('roomGenerator'), rooms.generator, (settings, done) => edit(studio, { type: 'generator', settings }, done))}
    ${commandButton(studio, command, hasRooms ? 'outlined' : 'primary')}`;
  return section('Generate', body, hasRooms && !rooms.generation ? 'folded' : 'open');
}

function gain(studio: Studio, { report, stale }: GenerationState): TemplateResult {
  const { rooms, doors, split, views, before, after, worst, noGain } = report;
  const verdict = noGain ? html`<p role="status"><b>${noGain}</b></p>` : nothing;
  if (rooms === 0) return html`${verdict}`;
  const row = (label: string, { triangles, drawCalls }: DrawCost): TemplateResult =>
    html`<tr><th scope="row">${label}</th><td>${count(Math.round(triangles))}</td><td>${count(Math.round(drawCalls))}</td></tr>`;
  const showWorst = {
    label: 'Go to the worst view',
    help: `It is in ${worst.room ?? 'no room'}, and draws ${describeCost(worst.cost)}`,
    run: () => act(studio, { type: 'showWorstView' }),
  };
  const meshes = split.length === 1 ? `the mesh “${split[0]}”` : counted(split.length, 'mesh', 'meshes');
  return html`${verdict}
    <p class="note">Made ${counted(rooms, 'room')} and found ${counted(doors.length, 'door')}. A room that is not convex is listed as several linked parts. ${stale ? 'The level has been edited since.' : ''}</p>
    <table class="gain" aria-label="Cost of a view" title="The means are of ${counted(views, 'view')} from all over the level">
      <tr><td></td><th scope="col">Triangles</th><th scope="col">Draw calls</th></tr>
      ${row('Mean before', before)}${row('Mean after', after)}${row('Worst after', worst.cost)}
    </table>
    ${split.length > 0 ? html`<p class="note">Export splits ${meshes} along the rooms, and these figures count on that. Open the export to walk the result.</p>` : nothing}
    ${commandButton(studio, showWorst, 'outlined')}`;
}

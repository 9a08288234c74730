import { Camera, CodeXml, Link } from 'lucide';
import type { Project } from '../../element/project.ts';
import { stem } from '../../jobs/paths.ts';
import type { Command } from '../command.ts';
import { download } from '../download.ts';
import type { Studio } from '../studio.ts';
import { showEmbed, showLink } from './dialogs.ts';

const sharing =
  (share: (studio: Studio, project: Project) => Promise<void>): Command['run'] =>
  (studio) =>
    studio.viewport.project && share(studio, studio.viewport.project).catch((error) => studio.messages.fail(error));

async function saveScreenshot({ viewport, messages }: Studio, { state }: Project): Promise<void> {
  const name = `${stem(state.model)}.picture.png`;
  download(name, await viewport.screenshot());
  messages.done(`Saved ${name}.`);
}

export const shareCommands = {
  embed: { label: 'Embed…', icon: CodeXml, help: 'Show this view in a page of your own', run: sharing(showEmbed) },
  link: { label: 'Link to this view…', icon: Link, help: 'For a built-in sample', run: sharing(showLink) },
  saveScreenshot: {
    label: 'Picture as PNG',
    icon: Camera,
    help: 'Save the view as it is',
    run: sharing(saveScreenshot),
  },
} satisfies Record<string, Command>;

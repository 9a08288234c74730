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

async function saveScreenshot({ viewport, messages, workspace }: Studio, project: Project): Promise<void> {
  const name = `${stem(project.state.model)}.picture.png`;
  const image = await createImageBitmap(await viewport.screenshot());
  const canvas = new OffscreenCanvas(image.width, image.height);
  const picture = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  picture.drawImage(image, 0, 0);
  const scale = image.width / viewport.canvas.clientWidth;
  picture.scale(scale, scale);
  workspace.annotateScreenshot?.(picture, project.state);
  download(name, await canvas.convertToBlob());
  messages.done(`Saved ${name}.`);
}

export const shareCommands = {
  embed: { label: 'Embed…', icon: CodeXml, help: 'Show this view in a page of your own', run: sharing(showEmbed) },
  link: {
    label: 'Link to this view…',
    icon: Link,
    help: 'Make a link that opens this sample as you see it',
    refusal: (_, { viewport }) =>
      viewport.project?.recipe ? undefined : 'A link cannot carry your own files. Send a saved project, or use Embed',
    run: sharing(showLink),
  },
  saveScreenshot: {
    label: 'Screenshot as PNG',
    icon: Camera,
    help: 'Save the view as it is',
    run: sharing(saveScreenshot),
  },
} satisfies Record<string, Command>;

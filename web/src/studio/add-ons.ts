// What users put into their engines, as entries of the Export menus.
import { Puzzle } from 'lucide';
import type { Command } from './command.ts';
import { download } from './download.ts';

function addOn(label: string, help: string, path: string, next: string): Command {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return {
    label,
    help,
    icon: Puzzle,
    async run({ activities, messages }) {
      const file = await activities.run('export', `Fetching ${name}`, async ({ signal }) => {
        const response = await fetch(new URL(path, import.meta.url), { signal });
        if (!response.ok) throw new Error(`${name} could not be fetched: the server answered ${response.status}.`);
        return response.blob();
      });
      if (!file) return;
      download(name, file);
      messages.done(`Downloaded ${name}. ${next}`);
    },
  };
}

export const godotAddOn = addOn(
  'Godot 4 add-on',
  'Makes rooms, LODs, instanced plants and wardrobes work in Godot',
  'cullery-godot.zip',
  'Unzip it into your project, and enable Cullery under Project Settings → Plugins.',
);

export const unityPackage = addOn(
  'Unity package',
  'Builds LOD Groups, and a planted Terrain from a Unity bundle',
  'cullery-unity.zip',
  "Unzip it into your project's Packages folder.",
);

export const unrealScript = addOn(
  'Unreal script',
  'Adds the plants of an Unreal bundle to a level as foliage',
  'unreal/cullery_foliage.py',
  "The manual's page on Unreal gives the steps.",
);

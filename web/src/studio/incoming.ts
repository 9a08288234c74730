// How files reach the studio: by a drop or a picker.
import type { Source } from '../jobs/types.ts';

/** A whole game project is easily dropped by mistake, and would take minutes to list. */
const MAX_FILES = 30_000;

/** Lists the files that came. That takes a while for a folder, so it runs as part of opening. */
export type Gather = () => Promise<Source[]>;
export type Take = (gather: Gather) => unknown;

/** Safari drops the choice of an input that is not in the page. */
const picker = document.body.appendChild(
  Object.assign(document.createElement('input'), { type: 'file', hidden: true, multiple: true }),
);
let taker: Take | undefined;

export function pickFiles(kind: 'files' | 'folder', take: Take): void {
  // No `accept`: side files have any extension, and iPadOS greys out the ones that it does not know.
  picker.webkitdirectory = kind === 'folder';
  taker = take;
  picker.click();
}

/** Takes the files that nothing else asked for: those dropped anywhere. Marks the page while files hover over it. */
export function listenToFiles(take: Take): void {
  picker.addEventListener('change', () => {
    const files = [...(picker.files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
    // Or choosing the same file again would be no change.
    picker.value = '';
    if (files.length > 0) (taker ?? take)(async () => files);
    taker = undefined;
  });

  const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  let depth = 0;
  const hover = (now: number): void => {
    depth = Math.max(now, 0);
    document.body.classList.toggle('dropping', depth > 0);
  };
  addEventListener('dragenter', (event) => carriesFiles(event) && hover(depth + 1));
  addEventListener('dragleave', () => hover(depth - 1));
  addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    hover(0);
    if (carriesFiles(event) && !event.defaultPrevented) take(dropped(event));
  });
}

/** Claims a drop. */
export function dropped(event: DragEvent): Gather {
  event.preventDefault();
  // The items are emptied once the handler returns.
  const items = [...(event.dataTransfer?.items ?? [])].map(
    (item) => [item.webkitGetAsEntry(), item.getAsFile()] as const,
  );
  return async () => {
    const found: Source[] = [];
    for (const [entry, blob] of items) {
      if (entry?.isDirectory) await walk(entry, found);
      else if (blob) found.push({ path: blob.name, blob });
    }
    return found;
  };
}

async function walk(entry: FileSystemEntry, found: Source[]): Promise<void> {
  if (entry.isFile) {
    const blob = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    if (found.push({ path: entry.fullPath.slice(1), blob }) <= MAX_FILES) return;
    throw new Error(`That folder holds over ${MAX_FILES.toLocaleString('en')} files. Drop the model's own folder.`);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Each call gives the next hundred or so.
  const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    await Promise.all(entries.map((inside) => walk(inside, found)));
  }
}

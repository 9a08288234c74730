// How files reach the studio: by a drop or a picker.
import type { Source } from '../jobs/types.ts';

/** A whole game project is easily dropped by mistake, and would take minutes to list. */
const MOST_FILES = 10_000;

/** Lists the files that came. That takes a while for a folder, so it runs as part of opening. */
export type Gather = () => Promise<Source[]>;

/** Makes a picker, and gives the function that opens it. */
export function filePicker(kind: 'files' | 'folder', take: (gather: Gather) => void): () => void {
  // Safari drops the choice of an input that is not in the page.
  const input = document.body.appendChild(document.createElement('input'));
  // No `accept`: side files have any extension, and iPadOS greys out the ones that it does not know.
  Object.assign(input, { type: 'file', hidden: true, multiple: true, webkitdirectory: kind === 'folder' });
  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
    // Or choosing the same file again would be no change.
    input.value = '';
    if (files.length > 0) take(async () => files);
  });
  return () => input.click();
}

/** Takes drops anywhere on the page, and marks the page while files hover over it. */
export function listenToDrops(take: (gather: Gather) => void): void {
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
    if (!event.dataTransfer || !carriesFiles(event)) return;
    event.preventDefault();
    // The items are emptied once this handler returns.
    const items = [...event.dataTransfer.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
    take(async () => {
      const found: Source[] = [];
      for (const [entry, blob] of items) {
        if (entry?.isDirectory) await walk(entry, found);
        else if (blob) found.push({ path: blob.name, blob });
      }
      return found;
    });
  });
}

async function walk(entry: FileSystemEntry, found: Source[]): Promise<void> {
  if (entry.isFile) {
    const blob = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    if (found.push({ path: entry.fullPath.slice(1), blob }) <= MOST_FILES) return;
    throw new Error(`That folder holds over ${MOST_FILES.toLocaleString('en')} files. Drop the model's own folder.`);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // Each call gives the next hundred or so.
  const next = (): Promise<FileSystemEntry[]> => new Promise((...settle) => reader.readEntries(...settle));
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    await Promise.all(entries.map((inside) => walk(inside, found)));
  }
}

import { baseName, findSideFile } from './paths.ts';
import type { Report, Source } from './types.ts';

/** Where a model or a project lies, and what lies beside it. */
export interface Origin {
  name: string;
  read(): Promise<Blob>;
  /** The side file that the model means by one of its `references`, if it is there. */
  beside(reference: string, references: string[]): Promise<Blob | undefined>;
}

/** One of the files that the user dropped or picked. */
export function amongFiles(chosen: Source, files: Source[]): Origin {
  const paths = files.map((file) => file.path);
  return {
    name: baseName(chosen.path),
    read: async () => chosen.blob,
    beside: async (reference, references) => {
      const path = findSideFile(chosen.path, reference, references, paths);
      return files.find((file) => file.path === path)?.blob;
    },
  };
}

/** A file on the web. Its side files come from its own origin, so that a model cannot call on other hosts. */
export function atUrl(address: string, report: Report, signal?: AbortSignal): Origin {
  const url = new URL(address);
  // Nothing lies beside a blob: or a data: address.
  const hasFolder = url.protocol.startsWith('http');
  // Unlike decodeURIComponent, this lets a bare % through.
  const name = hasFolder
    ? new URLSearchParams(`=${baseName(url.pathname).replace(/[+&]/g, encodeURIComponent)}`).get('') || 'The model'
    : 'The model';
  return {
    name,
    read: () =>
      download(url, report, signal).catch((cause: Error) => {
        signal?.throwIfAborted();
        throw new Error(`${name} could not be downloaded (${cause.message}). Check its address.`);
      }),
    beside: async (reference) => {
      if (!hasFolder) return undefined;
      const side = new URL(reference.replace(/[%?#]/g, encodeURIComponent), url);
      return side.origin === url.origin ? download(side, report, signal).catch(() => undefined) : undefined;
    },
  };
}

async function download(url: URL, report: Report, signal?: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const expected = Number(response.headers.get('content-length')) || Number.POSITIVE_INFINITY;
  let received = 0;
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, stream): void {
      received += chunk.length;
      report('Downloading', Math.min(received / expected, 1));
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}

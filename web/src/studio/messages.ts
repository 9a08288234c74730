import type { State } from '../element/editor.ts';
import type { Severity } from '../generated/files.js';
import { explain } from '../jobs/errors.ts';

export interface Message {
  kind: 'done' | 'warning' | 'error';
  text: string;
  isRefusal?: boolean;
  /** It tells how something went, which the next message outdates. */
  isOutcome?: boolean;
  /** Whether its cause is still there. It goes once that has gone. */
  holds?(): boolean;
}

const DONE_MILLISECONDS = 6000;
const MAX_SHOWN = 3;
const MAX_LINES = 4;

/** What the studio has to tell. Good news goes by itself; anything else stays until it is dismissed or outdated. */
export class Messages {
  #all: Message[] = [];
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  get shown(): Message[] {
    this.#all = this.#all.filter(({ holds }) => holds?.() ?? true);
    return this.#all;
  }

  done(text: string): void {
    const message: Message = { kind: 'done', text, isOutcome: true };
    this.add(message);
    setTimeout(() => this.dismiss(message), DONE_MILLISECONDS);
  }

  warn(text: string, isOutcome = false): void {
    this.add({ kind: 'warning', text, isOutcome });
  }

  fail(error: unknown, holds?: Message['holds']): void {
    this.add({ kind: 'error', text: explain(error), holds });
  }

  /** An edit was refused. That is stale once another has gone through. */
  refuse(error: unknown): void {
    this.add({ kind: 'error', text: explain(error), isRefusal: true });
  }

  dismiss(...messages: Message[]): void {
    this.#all = this.shown.filter((message) => !messages.includes(message));
    this.#changed();
  }

  /** The user has moved on. */
  clear(): void {
    this.dismiss(...this.shown);
  }

  add(message: Message): void {
    const others = this.shown.filter(({ isOutcome, text }) => !isOutcome && text !== message.text);
    this.#all = [...others, message].slice(-MAX_SHOWN);
    this.#changed();
  }
}

/** Something to know about a result. Without a severity, it is advice. */
interface Caveat {
  message: string;
  severity?: Severity;
}

/** Good news. With caveats it stays, and is a warning if one of them is, until the project's problems are rid of them. */
export function announce(studio: { messages: Messages; state?: State }, summary: string, caveats: Caveat[]): void {
  if (caveats.length === 0) {
    studio.messages.done(summary);
    return;
  }
  const lines = caveats.slice(0, MAX_LINES).map(({ message }) => message);
  if (caveats.length > MAX_LINES) lines.push(`And ${caveats.length - MAX_LINES} more.`);
  const isListed = ({ message }: Caveat): boolean =>
    studio.state?.problems.some((problem) => problem.message === message) ?? false;
  studio.messages.add({
    kind: caveats.some(({ severity = 'notice' }) => severity !== 'notice') ? 'warning' : 'done',
    text: [summary, ...lines].join('\n'),
    isOutcome: true,
    holds: caveats.every(isListed) ? () => caveats.some(isListed) : undefined,
  });
}

/** A caveat for each model that could not be read. */
export function leftOut({ skipped = [] }: { skipped?: string[] }): Caveat[] {
  return skipped.map((reason) => ({ message: `Left out: ${reason}`, severity: 'warning' }));
}

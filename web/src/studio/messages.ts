import { explain } from '../jobs/errors.ts';

export interface Message {
  kind: 'done' | 'warning' | 'error';
  text: string;
  isRefusal?: boolean;
  /** It tells how something went, which the next message outdates. */
  isOutcome?: boolean;
}

const DONE_MILLISECONDS = 6000;
const MAX_SHOWN = 3;
const MAX_LINES = 4;

/** What the studio has to tell. Good news goes by itself; anything else stays until it is dismissed or outdated. */
export class Messages {
  shown: Message[] = [];
  readonly #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  done(text: string): void {
    const message: Message = { kind: 'done', text, isOutcome: true };
    this.#add(message);
    setTimeout(() => this.dismiss(message), DONE_MILLISECONDS);
  }

  warn(text: string, isOutcome = false): void {
    this.#add({ kind: 'warning', text, isOutcome });
  }

  fail(error: unknown): void {
    this.#add({ kind: 'error', text: explain(error) });
  }

  /** An edit was refused. That is stale once another has gone through. */
  refuse(error: unknown): void {
    this.#add({ kind: 'error', text: explain(error), isRefusal: true });
  }

  dismiss(...messages: Message[]): void {
    this.shown = this.shown.filter((message) => !messages.includes(message));
    this.#changed();
  }

  /** The user has moved on. */
  clear(): void {
    this.dismiss(...this.shown);
  }

  #add(message: Message): void {
    const others = this.shown.filter(({ isOutcome, text }) => !isOutcome && text !== message.text);
    this.shown = [...others, message].slice(-MAX_SHOWN);
    this.#changed();
  }
}

/** Good news, or a warning if it has caveats. */
export function announce({ messages }: { messages: Messages }, summary: string, caveats: { message: string }[]): void {
  const lines = caveats.slice(0, MAX_LINES).map(({ message }) => message);
  if (caveats.length > MAX_LINES) lines.push(`And ${caveats.length - MAX_LINES} more.`);
  if (lines.length === 0) messages.done(summary);
  else messages.warn([summary, ...lines].join('\n'), true);
}

/** A caveat for each model that could not be read. */
export function leftOut({ skipped = [] }: { skipped?: string[] }): { message: string }[] {
  return skipped.map((reason) => ({ message: `Left out: ${reason}` }));
}

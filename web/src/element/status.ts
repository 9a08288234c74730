const NOTICE_MILLISECONDS = 10_000;
const MAX_NOTICES = 3;

/** A viewer's live region: what it is busy with or failed at, and notices, which go by themselves. */
export class Status {
  readonly #element: HTMLElement;
  #line = '';
  #hasFailed = false;
  /** Each with the timer that takes it away, oldest first. */
  readonly #notices = new Map<string, ReturnType<typeof setTimeout>>();

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  work(stage: string): void {
    this.#line = `${stage}…`;
    this.#hasFailed = false;
    this.#show();
  }

  /** The work is done. A failure stays. */
  rest(): void {
    if (!this.#hasFailed) this.#line = '';
    this.#show();
  }

  fail(message: string): void {
    this.#line = message;
    this.#hasFailed = true;
    this.#show();
  }

  notice(message: string): void {
    clearTimeout(this.#notices.get(message));
    this.#notices.delete(message);
    this.#notices.set(
      message,
      setTimeout(() => this.#dismiss(message), NOTICE_MILLISECONDS),
    );
    for (const oldest of [...this.#notices.keys()].slice(0, -MAX_NOTICES)) this.#dismiss(oldest);
    this.#show();
  }

  clear(): void {
    for (const message of this.#notices.keys()) this.#dismiss(message);
    this.#hasFailed = false;
    this.rest();
  }

  #dismiss(message: string): void {
    clearTimeout(this.#notices.get(message));
    this.#notices.delete(message);
    this.#show();
  }

  #show(): void {
    const text = [...this.#notices.keys(), this.#line].filter(Boolean).join('\n');
    // A screen reader repeats whatever is written, changed or not.
    if (this.#element.textContent !== text) this.#element.textContent = text;
  }
}

const NOTICE_MILLISECONDS = 10_000;
const MAX_NOTICES = 3;

/** A viewer's live region: what it is busy with or failed at, and notices, which go by themselves. */
export class Status {
  readonly #element: HTMLElement;
  #line = '';
  #hasFailed = false;
  #notices: string[] = [];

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
    this.#notices = [...this.#notices.filter((other) => other !== message), message].slice(-MAX_NOTICES);
    this.#show();
    setTimeout(() => {
      if (!this.#notices.includes(message)) return;
      this.#notices = this.#notices.filter((other) => other !== message);
      this.#show();
    }, NOTICE_MILLISECONDS);
  }

  clear(): void {
    this.#notices = [];
    this.#hasFailed = false;
    this.rest();
  }

  #show(): void {
    const text = [...this.#notices, this.#line].filter(Boolean).join('\n');
    // A screen reader repeats whatever is written, changed or not.
    if (this.#element.textContent !== text) this.#element.textContent = text;
  }
}

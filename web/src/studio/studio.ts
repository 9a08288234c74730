import { render, type TemplateResult } from 'lit/html.js';
import type { Action, State } from '../element/editor.ts';
import type { Project } from '../element/project.ts';
import { Screen } from '../element/screen.ts';
import { ADOPT, CulleryViewer } from '../element/viewer.ts';
import { Viewport } from '../element/viewport.ts';
import type { Task } from '../jobs/client.ts';
import { Activities } from './activities.ts';
import type { Command } from './command.ts';
import type { StudioDefinition } from './definition.ts';
import { chooseLayout, type Layout } from './layout.ts';
import { Messages } from './messages.ts';
import { scheduleDueJobs } from './scheduler.ts';
import { Session } from './session.ts';

/** What every panel and command can reach. The page is drawn from it, and holds no state of its own. */
export class Studio {
  readonly viewport = new Viewport();
  readonly viewer = new CulleryViewer()[ADOPT](this.viewport);
  readonly messages = new Messages(() => this.refresh());
  readonly activities = new Activities(
    () => this.refresh(),
    (error) => (this.viewport.project?.isBroken() ? this.viewport.fail(error) : this.messages.fail(error)),
  );
  readonly session = new Session(this);
  readonly workspaces: StudioDefinition[];
  layout = chooseLayout({});
  /** What is typed above the outliner. */
  search = '';

  readonly #page: (studio: Studio) => TemplateResult;
  #stale = false;
  /** The editor builds its whole state each time it is asked, and every button asks. This stands in during a draw. */
  #drawnFrom: State | undefined;

  constructor(workspaces: StudioDefinition[], page: (studio: Studio) => TemplateResult) {
    this.workspaces = workspaces;
    this.#page = page;
    Screen.onlyCanvas = this.viewport.canvas;
    this.viewport.listeners.add({
      refreshed: () => this.refresh(),
      failed: (error) => this.messages.refuse(error),
      noticed: (message) => this.messages.warn(message),
      changed: () => this.messages.dismiss(...this.messages.shown.filter(({ isRefusal }) => isRefusal)),
    });
    addEventListener('refusal', (event) => this.messages.refuse((event as ErrorEvent).message));
    addEventListener('resize', () => this.arrange({}));
    scheduleDueJobs(this);
    this.refresh();
  }

  get workspace(): StudioDefinition {
    return this.workspaces.find(({ id }) => id === this.session.workspace) ?? this.workspaces[0];
  }

  /** Undefined only until the workspace's first project is open. */
  get state(): State | undefined {
    return this.#drawnFrom ?? this.viewport.project?.state;
  }

  /** A whole gesture, and so a whole undo step. */
  act(action: Action): void {
    this.slide(action);
    this.slide({ type: 'endGesture' });
  }

  /** A part of a gesture that goes on. */
  slide(action: Action): void {
    this.viewport.act(action);
    this.refresh();
  }

  run(command: Command): void {
    // A number that is still being typed counts as entered.
    if (document.activeElement?.matches('.number input, .field [type=text]'))
      (document.activeElement as HTMLElement).blur();
    const { state } = this;
    if (state && command.refusal?.(state, this) === undefined) command.run(this, state);
  }

  /** Adds files to the open project. Each addition starts from the result of the last, so one that comes too soon is refused. */
  async add<Result>(
    label: string,
    job: (project: Project, task: Task) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { project } = this.viewport;
    const running = this.activities.running.get('add');
    if (running) this.messages.warn(`${running.label} has not finished. Try again when it has.`);
    if (running || !project) return undefined;
    const result = await this.activities.run('add', label, (task) => job(project, task));
    this.viewport.noteChange();
    return result;
  }

  arrange(change: Partial<Layout>): void {
    this.layout = chooseLayout(change);
    this.refresh();
  }

  /** Opens a panel that has something to show. */
  reveal(panel: 'outliner' | 'inspector'): void {
    this.arrange(this.layout[panel] ? {} : { [panel]: true });
  }

  /** Draws the panels again, once, when the running script is done. */
  refresh(): void {
    if (this.#stale) return;
    this.#stale = true;
    queueMicrotask(() => {
      this.#stale = false;
      this.#drawnFrom = this.state;
      try {
        this.#draw();
      } finally {
        this.#drawnFrom = undefined;
      }
    });
  }

  #draw(): void {
    const { name, unsaved } = this.session;
    const title = name ? `${unsaved ? '• ' : ''}${name} – Cullery` : 'Cullery';
    if (document.title !== title) document.title = title;
    document.documentElement.classList.toggle('dark', this.layout.dark);
    render(this.#page(this), document.body);
  }
}

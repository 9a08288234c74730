import { nothing, render } from 'lit/html.js';
import type { Task } from '../jobs/client.ts';
import { explain } from '../jobs/errors.ts';
import { DEFAULT_WORKSPACE } from '../jobs/workspaces.ts';
import type { CulleryProgress, CulleryView, CulleryWhy } from './api.d.ts';
import style from './controls.shadow.css';
import { controls, EXTRAS, type Panel } from './controls.ts';
import { controlNames, type Value } from './definition.ts';
import { type Attribute, VIEW_ATTRIBUTES } from './names.ts';
import { openProject } from './open-project.ts';
import type { Project } from './project.ts';
import { addStyle } from './sheet.ts';
import { Status } from './status.ts';
import { namesIn } from './syntax.ts';
import { type Attributes, applyView, change, currentValue, select, settingOf, viewOf } from './view.ts';
import { CAMERA_HELP, Viewport } from './viewport.ts';

/** The problems that mean that the image lacks something. */
const SHORTFALLS = ['missing-texture', 'unshown-texture'];

/** A viewer that has come into view: it loads what its attributes say, and keeps to them. */
export class Live implements Panel {
  readonly viewport = new Viewport();
  /** Whether an image has been drawn. */
  isLoaded = false;

  readonly #host: HTMLElement;
  readonly #status: Status;
  readonly #controls = Object.assign(document.createElement('div'), { className: 'controls' });
  #shown: string[] = [];
  #loading = new AbortController();
  /** The version of the work that the reader was given. Undo goes no further back. */
  #floor = 0;
  #isSettingUp = false;
  /** Whether what is shown is about to be replaced, by a project that the attributes are meant for. */
  #isStale = false;
  /** The attributes that were set meanwhile. */
  readonly #skipped = new Set<Attribute>();
  #hasRunSetUp = false;
  #toldWhy: string | undefined;

  constructor(host: HTMLElement, frame: HTMLElement, status: HTMLElement, drawn: () => void) {
    const { viewport } = this;
    this.#host = host;
    this.#status = new Status(status);
    addStyle(host.shadowRoot as ShadowRoot, style);
    frame.prepend(viewport.canvas, this.#controls);
    viewport.canvas.part.add('canvas');
    viewport.canvas.addEventListener('keydown', (event) => this.#press(event));
    viewport.listeners.add({
      loaded: () => {
        this.isLoaded = true;
        drawn();
        if (this.#isStale) return;
        this.#status.rest();
        host.dispatchEvent(new Event('load'));
        void this.#runSetUp(this.#task);
      },
      changed: () => this.#isSettingUp || host.dispatchEvent(new Event('change')),
      refreshed: () => this.#refresh(),
      noticed: (message) => queueMicrotask(() => this.#notice(message)),
      failed: (error) => this.#fail(error),
      broke: () => {
        this.isLoaded = false;
        this.#fail(new Error('Cullery has crashed. Reload the page.'));
      },
    });
    viewport.attach();
    this.#describe();
    void this.#load();
  }

  get why(): CulleryWhy | undefined {
    const { project } = this.viewport;
    return project?.definition.why(project.state);
  }

  get canUndo(): boolean {
    const state = this.viewport.project?.state;
    return state?.undo !== undefined && state.version !== this.#floor;
  }

  get #project(): Project {
    return this.viewport.project as Project;
  }

  get(name: string): Value {
    return currentValue(settingOf(this.#project, name), this.#project);
  }

  set(name: string, value: Value): void {
    change(this.viewport, this.#project, name, value);
  }

  adjust(name: string, value: Value, done = true): void {
    try {
      change(this.viewport, this.#project, name, value, done);
    } catch (error) {
      this.viewport.notice(explain(error));
    }
  }

  undo(): boolean {
    const { canUndo } = this;
    if (canUndo) this.viewport.act({ type: 'undo' });
    return canUndo;
  }

  deselect(): void {
    select(this.viewport, this.#project, '');
    this.viewport.canvas.focus({ preventScroll: true });
  }

  getView(): CulleryView {
    return viewOf(this.#project, true);
  }

  save(): Promise<Blob> {
    return this.#project.save({});
  }

  /** An attribute was set. One that says how to look counts even if it is as it was, since the reader may have moved on. */
  follow(name: Attribute, hasChanged: boolean): void {
    const { project } = this.viewport;
    if ((name === 'src' || name === 'workspace') && hasChanged) void this.#load();
    if (name === 'alt' || name === 'camera-controls') this.#describe();
    if (this.#isStale) this.#skipped.add(name);
    if (!project || this.#isStale) return;
    if (name === 'controls') this.#chooseControls(project);
    if (VIEW_ATTRIBUTES.some((each) => each === name)) {
      const together: Attribute[] = name.startsWith('camera') ? ['camera-orbit', 'camera-target'] : [];
      const now = this.#host.getAttribute(name) ?? (name === 'overlays' ? undefined : '');
      applyView(this.viewport, project, { ...this.#attributes(together), [name]: now }, false);
    }
  }

  close(): void {
    this.#loading.abort();
    this.viewport.show(undefined);
    this.#status.clear();
    this.viewport.canvas.remove();
    this.#controls.remove();
  }

  #attributes(names: readonly Attribute[]): Attributes {
    const given = names.filter((name) => this.#host.hasAttribute(name));
    return Object.fromEntries(given.map((name) => [name, this.#host.getAttribute(name)]));
  }

  get #task(): Task {
    const report = (stage: string, done: number): void => {
      this.#status.work(stage);
      this.#host.dispatchEvent(new CustomEvent<CulleryProgress>('progress', { detail: { stage, done } }));
    };
    return { signal: this.#loading.signal, report };
  }

  async #load(): Promise<void> {
    this.#loading.abort();
    this.#loading = new AbortController();
    this.#isStale = true;
    this.#skipped.clear();
    const task = this.#task;
    const host = this.#host;
    try {
      // Lets the script that set one attribute set the others.
      await Promise.resolve();
      task.signal?.throwIfAborted();
      this.#status.clear();
      const project = await openProject(
        host.getAttribute('src') ?? '',
        host.getAttribute('workspace') || DEFAULT_WORKSPACE,
        task,
      );
      if (task.signal?.aborted) return project.close();
      this.#isStale = false;
      this.#withoutChangeEvent(() => this.#show(project));
    } catch (error) {
      if (task.signal?.aborted) return;
      this.#isStale = false;
      this.#fail(error);
      // What was shown before stays, and catches up.
      for (const name of this.#skipped) this.follow(name, false);
      if (this.isLoaded) void this.#runSetUp({ signal: task.signal });
    }
  }

  #show(project: Project): void {
    const { viewport } = this;
    // The bar takes room from the image, so it comes before the camera is fitted.
    this.#chooseControls(project);
    viewport.show(project);
    this.#hasRunSetUp = false;
    for (const [name, value] of Object.entries(project.definition.opening ?? {})) this.set(name, value);
    applyView(viewport, project, this.#attributes(VIEW_ATTRIBUTES), true);
    for (const { code, message } of project.state.problems) if (SHORTFALLS.includes(code)) viewport.notice(message);
    this.#floor = project.state.version;
  }

  async #runSetUp(task: Task): Promise<void> {
    const project = this.#project;
    const { setUp } = project.definition;
    if (this.#isStale || this.#hasRunSetUp || !setUp?.isNeeded(project)) return;
    try {
      task.report?.(setUp.stage, 0);
      await setUp.run(project, task);
      this.#hasRunSetUp = true;
      this.#floor = project.state.version;
      this.#withoutChangeEvent(() => this.viewport.noteChange());
      task.report?.(setUp.stage, 1);
      this.#status.rest();
    } catch (error) {
      if (!task.signal?.aborted) this.#fail(error);
    }
  }

  /** What the viewer does by itself is no `change`. */
  #withoutChangeEvent(step: () => void): void {
    this.#isSettingUp = true;
    try {
      step();
    } finally {
      this.#isSettingUp = false;
    }
  }

  #chooseControls(project: Project): void {
    const { definition, workspace } = project;
    const named = namesIn(this.#host.getAttribute('controls') ?? '');
    const known = [...controlNames(definition), ...EXTRAS];
    const unknown = named.find((name) => name !== 'none' && !known.includes(name));
    if (unknown)
      this.viewport.notice(`The ${workspace} workspace has no control “${unknown}”. Use ${known.join(', ')} or none.`);
    this.#shown = named.length > 0 ? named.filter((name) => known.includes(name)) : definition.controls;
    render(controls(this.#shown, project, this), this.#controls);
  }

  #describe(): void {
    const { viewport } = this;
    viewport.isLocked = /^(none|false|off)$/i.test(this.#host.getAttribute('camera-controls') ?? '');
    const alt = (this.#host.getAttribute('alt') || '3D view').replace(/\.?$/, '.');
    viewport.canvas.ariaLabel = `${alt} ${viewport.isLocked ? '' : `${CAMERA_HELP} `}Enter acts on what is in the middle.`;
  }

  #press(event: KeyboardEvent): void {
    const { viewport } = this;
    if (event.key === 'Enter') {
      const at: [number, number] = [viewport.canvas.clientWidth / 2, viewport.canvas.clientHeight / 2];
      for (const phase of ['down', 'up'] as const)
        viewport.act({
          type: 'pointer',
          phase,
          id: 0,
          at,
          button: 'primary',
          touch: false,
          shift: false,
          alt: false,
          ctrl: false,
        });
    } else if (event.key === 'Escape' && this.why) this.deselect();
    else if (event.key !== 'z' || !(event.ctrlKey || event.metaKey) || !this.undo()) return;
    event.preventDefault();
  }

  #refresh(): void {
    const { project } = this.viewport;
    render(project ? controls(this.#shown, project, this) : nothing, this.#controls);
    const before = this.#toldWhy;
    const now = JSON.stringify(this.why);
    this.#toldWhy = now;
    if (now !== before) this.#host.dispatchEvent(new Event('why-change'));
  }

  #notice(message: string): void {
    // An attribute may have been meant for a project that the same script goes on to name.
    if (this.#isStale) return;
    this.#status.notice(message);
    this.#host.dispatchEvent(new CustomEvent('notice', { detail: { message } }));
  }

  #fail(error: unknown): void {
    const message = explain(error);
    this.#status.fail(message);
    this.#host.dispatchEvent(new ErrorEvent('error', { message, error }));
  }
}

/** How the user has arranged the page. */
export interface Layout {
  dark: boolean;
  outliner: boolean;
  inspector: boolean;
}

const KEY = 'cullery.layout.1';

function chosen(): Partial<Layout> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? '{}');
  } catch {
    return {};
  }
}

/** What the user has chosen, and for the rest what suits the device. */
export function recallLayout(): Layout {
  const dark = matchMedia('(prefers-color-scheme: dark)').matches;
  return { dark, outliner: innerWidth >= 1100, inspector: innerWidth >= 720, ...chosen() };
}

export function rememberLayout(change: Partial<Layout>): void {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...chosen(), ...change }));
  } catch {
    // With storage blocked, the choice lasts until the tab closes.
  }
}

/** How the user has arranged the page. */
export interface Layout {
  dark: boolean;
  outliner: boolean;
  inspector: boolean;
  cards: boolean;
}

const KEY = 'cullery.layout.1';

/** In CSS pixels. A narrower window shows only the panel that was opened last. */
const ROOM_FOR_BOTH = 960;

const chosen: Partial<Layout> = {};
let newest: 'outliner' | 'inspector' = 'inspector';

/** Remembers a choice. Gives all that the user has chosen, and for the rest what suits the window as it is now. */
export function chooseLayout(change: Partial<Layout>): Layout {
  Object.assign(chosen, change);
  try {
    Object.assign(chosen, { ...JSON.parse(localStorage.getItem(KEY) ?? '{}'), ...chosen });
    localStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {
    // With storage blocked, a choice lasts until the tab closes.
  }
  const dark = matchMedia('(prefers-color-scheme: dark)').matches;
  const layout = { dark, outliner: innerWidth >= 1100, inspector: innerWidth >= 720, cards: true, ...chosen };
  if (change.outliner || change.inspector) newest = change.outliner ? 'outliner' : 'inspector';
  const isCramped = innerWidth < ROOM_FOR_BOTH && layout.outliner && layout.inspector;
  return isCramped ? { ...layout, outliner: false, inspector: false, [newest]: true } : layout;
}

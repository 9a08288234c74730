// embed.html, for an iframe: its query holds the viewer's attributes.
import { ATTRIBUTES } from '../element/names.ts';

const query = new URLSearchParams(location.search);
const viewer = document.createElement('cullery-viewer');
for (const name of ATTRIBUTES) {
  const value = query.get(name);
  if (value !== null) viewer.setAttribute(name, value);
}
document.title = viewer.alt || document.title;

// Otherwise anyone could show their own files under this host's name.
const isForeign = (address: string): boolean =>
  !URL.canParse(address, location.href) || new URL(address, location.href).origin !== location.origin;
const foreign = [viewer.src, viewer.poster].find(isForeign);
document.body.append(
  foreign ? `${foreign} is not on ${location.host}. This page shows only files that are hosted with it.` : viewer,
);

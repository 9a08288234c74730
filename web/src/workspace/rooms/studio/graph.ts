// The rooms around the player's, in columns by how many portals away they are.
import { html, nothing, svg, type TemplateResult } from 'lit/html.js';
import type { GraphEdge, GraphNode } from '../../../generated/rooms.js';
import type { Studio } from '../../../studio/studio.ts';
import type { WithRooms } from '../state.ts';
import { act, selecting } from './act.ts';

const WIDTH = 290;
const HEIGHT = 160;
const TOP = 16;
const NODE = { width: 60, height: 16 };
const MAX_LETTERS = 11;

export function graph(studio: Studio, { rooms: { graph } }: WithRooms): TemplateResult {
  const ranks = Math.max(...graph.nodes.map(({ rank }) => rank)) + 1;
  const positions = graph.nodes.map((node) => {
    const peers = graph.nodes.filter(({ rank }) => rank === node.rank);
    return [(WIDTH * (node.rank + 0.5)) / ranks, TOP + ((HEIGHT - TOP) * (peers.indexOf(node) + 0.5)) / peers.length];
  });
  const edge = ({ ends, passage = 'link' as const }: { ends: GraphEdge['ends']; passage?: string }): TemplateResult => {
    const [[x1, y1], [x2, y2]] = ends.map((end) => positions[end]).sort(([a], [b]) => a - b);
    // Between two of one column, it bows out to the right.
    const from = x1 + NODE.width / 2;
    const to = x2 + (x1 === x2 ? NODE.width : -NODE.width) / 2;
    const bend = x1 === x2 ? from + 9 : (from + to) / 2;
    return svg`<path class=${passage} d="M${from} ${y1} C${bend} ${y1} ${bend} ${y2} ${to} ${y2}" />`;
  };
  const node = ({ id, name, drawn }: GraphNode, index: number): TemplateResult => {
    // Generated names differ at their ends.
    const short = name.replace(/ part (\d+)$/, '.$1');
    const label = short.length > MAX_LETTERS ? `${short.slice(0, 5)}…${short.slice(-5)}` : short;
    return svg`<g class="node ${drawn ? 'drawn' : ''} ${index === 0 ? 'here' : ''}" transform="translate(${positions[index].join(' ')})"
      @click=${(id !== undefined && selecting(studio, { room: id })) || undefined}
      @dblclick=${() => id !== undefined && act(studio, { type: 'goTo', room: id })}>
      <title>${name}: ${drawn ? 'drawn' : 'not drawn'}</title>
      <rect x=${-NODE.width / 2} y=${-NODE.height / 2} width=${NODE.width} height=${NODE.height} rx="4" /><text textLength=${label.length > 9 ? NODE.width - 6 : nothing} lengthAdjust="spacingAndGlyphs">${label}</text>
    </g>`;
  };
  return html`<svg role="img" aria-label="The rooms next to the player's" viewBox="0 0 ${WIDTH} ${HEIGHT}">
    ${graph.edges.map(edge)}${graph.nodes.map(node)}
  </svg>`;
}

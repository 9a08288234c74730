// As crate/editor/src/palette.rs draws the verdicts.
export const LEVELS = ['#e1f9ff', '#7ce1ff', '#389bff', '#454bc3'].map((colour, level): [string, string] => [
  colour,
  `LOD ${level}`,
]);
export const HIDDEN = '#ff9527';
export const IDLE = '#959ba6';
export const SIGHT = '#ffe761';

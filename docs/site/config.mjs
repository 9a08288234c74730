// Eleventy's settings for the manual. The pages are plain Markdown, and read as well in the repository.
// @ts-expect-error: it has no declarations.
import highlighting from '@11ty/eleventy-plugin-syntaxhighlight';
import anchors from 'markdown-it-anchor';
import { layout } from './layout.mjs';
import { elementSettings, studioSettings } from './reference.mjs';

/** @type {Record<string, () => Promise<string>>} */
const GENERATED = {
  '<!-- settings of the studio -->': studioSettings,
  '<!-- settings of the element -->': elementSettings,
};

/**
 * As GitHub makes them, so that a link to a heading works in both places.
 * @param {string} heading
 * @returns {string}
 */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');

/** @param {any} markdown */
function extendMarkdown(markdown) {
  const { fence } = markdown.renderer.rules;
  markdown.use(anchors, { slugify, tabIndex: false });
  // A fence marked `html demo` is run as well as shown.
  markdown.renderer.rules.fence = (
    /** @type {any[]} */ tokens,
    /** @type {number} */ at,
    /** @type {any[]} */ ...rest
  ) => {
    const code = fence(tokens, at, ...rest);
    if (tokens[at].info !== 'html demo') return code;
    return `<figure class="demo">${tokens[at].content}<details><summary>Its markup</summary>${code}</details></figure>`;
  };
}

/**
 * @param {any} eleventy
 * @returns {object}
 */
export default function configure(eleventy) {
  eleventy.addPlugin(highlighting, { preAttributes: { tabindex: 0 } });
  eleventy.amendLibrary('md', extendMarkdown);
  eleventy.addPassthroughCopy({ 'docs/*.webp': '.', 'docs/site/manual.css': 'manual.css' });
  eleventy.addGlobalData('permalink', () => (/** @type {any} */ data) => `${data.page.filePathStem}.html`);
  eleventy.addPreprocessor('reference', 'md', async (/** @type {object} */ _, /** @type {string} */ text) => {
    let filled = text;
    for (const [mark, make] of Object.entries(GENERATED)) {
      if (text.includes(mark)) filled = filled.split(mark).join(await make());
    }
    return filled;
  });
  eleventy.addTransform('layout', (/** @type {string} */ content, /** @type {string} */ path) => layout(content, path));
  return { dir: { input: 'docs', output: 'pkg/manual' }, templateFormats: ['md'], markdownTemplateEngine: false };
}

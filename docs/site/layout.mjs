import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

/**
 * The headings and the links of index.md, in its order.
 * @param {string} here The name of the page that it is on.
 * @returns {string}
 */
function navigation(here) {
  const entries = readFileSync('docs/index.md', 'utf8').matchAll(/^## (.*)|^- \[(.*?)\]\((\w[\w-]*)\.md\)/gm);
  return Array.from(entries, ([, heading, title, name]) =>
    heading
      ? `<h2>${heading}</h2>`
      : `<a href="${name}.html"${name === here ? ' aria-current="page"' : ''}>${title}</a>`,
  ).join('\n');
}

/**
 * A whole page. Every address in it is relative, so that it can be hosted under any path.
 * @param {string} content
 * @param {string} path
 * @returns {string}
 */
export function layout(content, path) {
  const name = basename(path, '.html');
  const linked = content
    .replace(/(href="[\w-]+)\.md/g, '$1.html')
    .replaceAll('<table>', '<div class="table" tabindex="0"><table>')
    .replaceAll('</table>', '</table></div>');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${content.match(/<h1.*?>(.*)<\/h1>/)?.[1]} – Cullery</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="manual.css">
<script type="module" src="../element.js"></script>
</head>
<body>
<header>
<a class="home" href="index.html"><img src="../icon.svg" alt="">Cullery manual</a>
<a class="contents" href="#contents">Contents</a>
<a class="studio" href="../index.html">Open the studio</a>
</header>
<main>${linked}</main>
<nav id="contents" aria-label="Contents">${navigation(name)}</nav>
</body>
</html>
`;
}

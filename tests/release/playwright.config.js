import usual from '../../playwright.config.js';

export default { reporter: 'list', workers: 1, timeout: 900_000, outputDir: '../../test-results', use: usual.use };

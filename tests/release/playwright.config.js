export default { reporter: 'list', timeout: 900_000, outputDir: '../../test-results' };

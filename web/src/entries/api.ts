export * from '../registry/api.ts';

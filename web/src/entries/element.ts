import { defineElement } from '../element/define.ts';
import { loaders } from '../element/loaders.ts';
import { DEFINITIONS, FULL, SMALL } from '../registry/viewers.ts';

Object.assign(loaders, { definitions: DEFINITIONS, full: FULL, small: SMALL });
defineElement(import.meta.url, true);

// The element.js of a folder from Share → Embed, which shows only baked files.
import { defineElement } from '../element/define.ts';
import { loaders } from '../element/loaders.ts';
import { DEFINITIONS, SMALL } from '../registry/viewers.ts';

Object.assign(loaders, { definitions: DEFINITIONS, small: SMALL });
defineElement(import.meta.url, false);

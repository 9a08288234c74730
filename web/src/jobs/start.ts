// For the command and the headless API, which run the jobs on their own thread.
import initEngine from '../generated/engine.js';
import initFiles from '../generated/files.js';
import { starter } from './modules.ts';

export const startEngine = starter('engine', initEngine);
export const startFiles = starter('files', initFiles);

import { initSync, sample } from '../../generated/body.js';
import { serve } from './serve.ts';

serve('body', initSync, sample);

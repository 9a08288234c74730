import { initSync, sample } from '../../generated/vegetation.js';
import { serve } from './serve.ts';

serve('vegetation', initSync, sample);

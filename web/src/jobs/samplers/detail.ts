import { initSync, sample } from '../../generated/detail.js';
import { serve } from './serve.ts';

serve('detail', initSync, sample);

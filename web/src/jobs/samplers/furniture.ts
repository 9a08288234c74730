import { initSync, sample } from '../../generated/furniture.js';
import { serve } from './serve.ts';

serve('furniture', initSync, sample);

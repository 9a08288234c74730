import { initSync, sample } from '../../generated/rooms.js';
import { serve } from './serve.ts';

serve('rooms', initSync, sample);

mod guessing;
mod limb;
mod motion;
mod probes;
mod surface;

mod guessing;
mod limb;
mod motion;
mod probes;

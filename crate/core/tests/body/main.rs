mod guessing;
mod limb;
mod motion;
mod parts;
mod probes;
mod rest;
mod surface;

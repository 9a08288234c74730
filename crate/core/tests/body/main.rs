mod guessing;
mod limb;
mod motion;
mod parts;
mod pick_mesh;
mod probes;
mod rest;

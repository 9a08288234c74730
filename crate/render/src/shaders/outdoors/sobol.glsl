// Owen-scrambled Sobol points in the unit square: Burley, "Practical Hash-based Owen Scrambling" (2020).

uint reverse_bits(uint x) {
  x = (x & 0x55555555u) << 1 | x >> 1 & 0x55555555u;
  x = (x & 0x33333333u) << 2 | x >> 2 & 0x33333333u;
  x = (x & 0x0f0f0f0fu) << 4 | x >> 4 & 0x0f0f0f0fu;
  x = (x & 0x00ff00ffu) << 8 | x >> 8 & 0x00ff00ffu;
  return x << 16 | x >> 16;
}

// Each bit is flipped, or not, by the seed and the bits above it.
uint owen_scramble(uint x, uint seed) {
  x = reverse_bits(x) + seed;
  x ^= x * 0x6c50b47cu;
  x ^= x * 0xb82f1e52u;
  x ^= x * 0xc7afe638u;
  x ^= x * 0x8d22f6e6u;
  return reverse_bits(x);
}

// The first 2, 4, 8 … 4096 points of any three seeds cover the square evenly.
vec2 sobol(uint index, uvec3 seeds) {
  index = owen_scramble(index, seeds.z) & 4095u;
  uint y = 0u;
  for (uint bits = index, direction = 0x80000000u; bits != 0u; bits >>= 1, direction ^= direction >> 1) y ^= (bits & 1u) * direction;
  return vec2(uvec2(owen_scramble(reverse_bits(index), seeds.x), owen_scramble(y, seeds.y)) >> 8u) / 16777216.0;
}

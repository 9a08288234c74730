// What the path tracer keeps of each pixel. The last three are means over its paths.

#ifdef FRAGMENT
uniform sampler2D u_path_sum; // All light, and the number of paths.
uniform sampler2D u_path_indirect; // All but the sunlight on the first surface, and the standard deviation of its luminance.
uniform sampler2D u_path_albedo; // The first surface's colour, and the logarithm of its distance.
uniform sampler2D u_path_normal; // Its normal, from 0 to 1.

// Light that is divided by this no longer shows the surface's texture, and can be blurred.
vec3 albedo_at(ivec2 pixel) { return texelFetch(u_path_albedo, pixel, 0).rgb + 0.004; }
#endif

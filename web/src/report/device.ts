// What the browser tells of the device.
import { Screen } from '../element/screen.ts';
import { RELEASE } from '../generated/release.ts';

const LIMITS = [
  'MAX_TEXTURE_SIZE',
  'MAX_RENDERBUFFER_SIZE',
  'MAX_SAMPLES',
  'MAX_DRAW_BUFFERS',
  'MAX_TEXTURE_IMAGE_UNITS',
  'MAX_VERTEX_TEXTURE_IMAGE_UNITS',
  'MAX_COMBINED_TEXTURE_IMAGE_UNITS',
  'MAX_VARYING_VECTORS',
] as const;

const EXTENSIONS = [
  'EXT_color_buffer_float',
  'EXT_color_buffer_half_float',
  'EXT_texture_filter_anisotropic',
  'KHR_parallel_shader_compile',
];

export function describeDevice(): string[] {
  const { context, gpu, isSoftware } = Screen.shared;
  const rows = [
    ['Cullery release', RELEASE],
    ['Browser', navigator.userAgent],
    ['GPU', isSoftware ? `${gpu} (in software)` : gpu],
    ['Cores', navigator.hardwareConcurrency],
    ['Screen', `${screen.width} × ${screen.height}, at ${devicePixelRatio} device pixels each`],
    ...LIMITS.map((name) => [name, context.getParameter(context[name])]),
    ...EXTENSIONS.map((name) => [name, context.getExtension(name) ? 'yes' : 'no']),
  ];
  return rows.map(([name, value]) => `${String(name).padEnd(34)}${value}`);
}

// Has the browser decode a texture, with straight alpha and no colour conversion, as glTF asks.

const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

export type DecodedImage = ImageBitmap | HTMLImageElement;

/** A texture with a side over `maxSide` is scaled down. Tablets stop at half the size that avatars come with. */
export async function decodeImage(file: Blob, maxSide: number): Promise<DecodedImage> {
  // WebKit ignores the options of createImageBitmap, and so loses the colour under zero alpha. An <img> keeps it, but
  // is uploaded more slowly, and a page's policy may forbid its blob: address.
  const element = navigator.vendor.startsWith('Apple') ? await asElement(file).catch(() => undefined) : undefined;
  const image = element ?? (await createImageBitmap(file, AS_STORED));
  if (Math.max(image.width, image.height) <= maxSide) return image;
  const size = { resizeWidth: Math.min(image.width, maxSide), resizeHeight: Math.min(image.height, maxSide) };
  return createImageBitmap(image, { ...AS_STORED, ...size }).finally(() => closeImage(image));
}

export function closeImage(image: DecodedImage): void {
  if ('close' in image) image.close();
}

async function asElement(file: Blob): Promise<HTMLImageElement> {
  const element = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await element.decode().finally(() => URL.revokeObjectURL(element.src));
  return element;
}

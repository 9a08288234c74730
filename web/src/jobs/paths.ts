/** The last part of a path. */
export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A file's name without its extension. */
export function stem(path: string): string {
  return baseName(path).replace(/(?<=.)\.[^.]*$/, '');
}

/** That of the outermost folder, which is the one that was dropped. */
export function folderName(path: string): string {
  return path.includes('/') ? path.split('/')[0] : 'Models';
}

export function isProject(path: string): boolean {
  return /\.(cullery|zip)$/i.test(path) && !isZippedTile(path);
}

export function isPlugin(path: string): boolean {
  return /\.es[pml]$/i.test(path);
}

/** macOS leaves a `._` twin of every file on foreign disks. */
const named =
  (pattern: RegExp) =>
  (path: string): boolean =>
    pattern.test(path) && !baseName(path).startsWith('._');

export const isModel = named(/\.(glb|gltf|vrm|fbx|obj)$/i);
export const isVrmAnimation = named(/\.vrma$/i);
/** An SRTM tile, as the portals name their zips. */
const isZippedTile = named(/(\.hgt|(^|\/)nasadem_hgt_[^/]*)\.zip$/i);
export const isZip = (path: string): boolean => named(/\.zip$/i)(path) && !isZippedTile(path);
export const isConvertible = named(/\.(fbx|obj)$/i);
export const isBuild = named(/\.(schem|schematic|litematic|nbt)$/i);
export const isRegion = named(/\.mca$/i);
export const isPng = named(/\.png$/i);
export const isJson = named(/\.json$/i);
export const isPolicy = named(/policy[^/]*\.json$/i);
export const isGeoJson = named(/\.geojson$/i);
/** Whether it is a kind of heightmap that can say where it lies. */
export const isMapTile = (path: string): boolean => named(/\.(tiff?|asc|hgt)$/i)(path) || isZippedTile(path);
export const isHeightmap = (path: string): boolean =>
  named(/\.(png|raw|r8|r16|r32|f32|exr)$/i)(path) || isMapTile(path);
export const isTable = named(/\.[ct]sv$/i);
export const isYaml = named(/\.ya?ml$/i);
const isPackFile = named(
  /(^[^/]*|models\/.*|assets\/[^/]+\/items\/.*)\.json$|(assets\/[^/]+|pack)\/textures\/.*\.(png|mcmeta)$/i,
);
/** YAML, a file of a resource pack, or a zip of them. Nexo writes `pack/pack.zip` itself, from the rest. */
export const isNexoFile = (path: string): boolean =>
  isYaml(path) || isPackFile(path) || (isZip(path) && !/pack\/pack\.zip$/i.test(path));
/** Whether a file can be opened by its name. */
export const isOpenable = (path: string): boolean =>
  isModel(path) || isBuild(path) || isRegion(path) || isZip(path) || named(/\.(cullery|es[pml])$/i)(path);

/** Windows and macOS ignore letter case, and macOS stores accents decomposed. */
const fold = (path: string): string => path.normalize().toLowerCase();

/** `reference` as seen from the folder that holds `from`. */
function resolve(from: string, reference: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of reference.split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/**
 * Which of `paths` a model means by one of its `references`. Files that are picked one by one lose their
 * folders, so a name alone will do when only one reference and one file in the model's folder have it.
 */
export function findSideFile(
  model: string,
  reference: string,
  references: string[],
  paths: string[],
): string | undefined {
  const wanted = resolve(model, reference);
  if (paths.includes(wanted)) return wanted;
  const samePath = paths.filter((path) => fold(path) === fold(wanted));
  const isNamesake = (path: string): boolean => fold(baseName(path)) === fold(baseName(wanted));
  const namesakes = references.filter(isNamesake).length > 1 ? [] : paths.filter(isNamesake);
  const nearby = namesakes.filter((path) => path.startsWith(resolve(model, '')));
  // The paths in an FBX are those of its author's machine, and its textures are most often in a folder beside its own.
  return [samePath, nearby, isConvertible(model) ? namesakes : []].find((found) => found.length === 1)?.[0];
}

/** Asset packs hold each model in several formats. Of those, only the one that needs the least converting is wanted. */
export function modelsAmong<File extends { path: string }>(files: File[]): File[] {
  const rank = (path: string): number => Number(isConvertible(path)) + Number(/\.obj$/i.test(path));
  const name = (path: string): string => fold(stem(path)).replace(/\.gltf$/, '');
  const models = files.filter(({ path }) => isModel(path));
  const best = new Map<string, number>();
  for (const { path } of models) best.set(name(path), Math.min(rank(path), best.get(name(path)) ?? rank(path)));
  return models.filter(({ path }) => rank(path) === best.get(name(path)));
}

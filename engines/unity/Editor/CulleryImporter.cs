using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Cullery
{
    /// <summary>Builds LOD Groups from siblings named Name_LOD0 and on, and a planted Terrain from a bundle.</summary>
    public static class CulleryImporter
    {
        const string LodMenu = "Tools/Cullery/Build LOD Groups in Selection";
        const string TerrainMenu = "Assets/Cullery/Build Planted Terrain";
        const int BundleVersion = 1;

        // The share of the screen's height below which LOD 0 gives way, and each next LOD's against the one before.
        const float FirstTransition = 0.25f;
        const float TransitionStep = 0.4f;
        // A LOD Group takes no more.
        const int MaxLods = 8;
        // Draw distances are for the field of view of a new Camera, in degrees.
        const float FieldOfView = 60f;

        // Blender numbers a copy as .001, and glTFast numbers a name that a sibling has already as _0.
        static readonly Regex LodName = new Regex(@"^(.*)[_ -]LOD([0-9]{1,2})(\.\d+)?(?:_\d+)?$", RegexOptions.IgnoreCase);

        // JsonUtility fills these by the names of their fields.
#pragma warning disable 649
        [Serializable]
        class Manifest
        {
            public string format;
            public int version;
            public string engine;
            public int samples;
            public float[] position;
            public float[] size;
            public Model[] models;
        }

        [Serializable]
        class Model
        {
            public string name;
            public float drawDistance;
        }
#pragma warning restore 649

        [MenuItem(LodMenu, true)]
        static bool CanBuildLodGroups() => Selection.transforms.Length > 0;

        [MenuItem(LodMenu)]
        static void BuildLodGroups()
        {
            var chains = Selection.transforms.SelectMany(FindChains).ToList();
            foreach (var chain in chains)
            {
                // The nodes of an imported model cannot be given new parents, so LOD 0 holds the group.
                var finest = chain[0].gameObject;
                if (!finest.TryGetComponent(out LODGroup group)) group = Undo.AddComponent<LODGroup>(finest);
                Undo.RecordObject(group, "Build LOD Groups");
                SetLods(group, chain, float.PositiveInfinity);
                PrefabUtility.RecordPrefabInstancePropertyModifications(group);
            }
            if (chains.Count == 0) Debug.LogWarning("Nothing here is named Name_LOD0. Export it with the siblings layout.");
            else Debug.Log($"Built {chains.Count} LOD Groups.");
        }

        [MenuItem(TerrainMenu, true)]
        static bool CanBuildTerrain() => Path.GetFileName(SelectedPath()) == "planting.json";

        [MenuItem(TerrainMenu)]
        static void BuildTerrain()
        {
            try
            {
                Selection.activeGameObject = BuildTerrain(SelectedPath());
            }
            catch (Exception error) when (error is IOException or InvalidDataException or FormatException or ArgumentException)
            {
                EditorUtility.DisplayDialog("The terrain was not built", error.Message, "OK");
            }
        }

        /// <summary>Adds a Terrain to the open scene. Its assets go into a new folder beside the bundle's files.</summary>
        /// <param name="manifestPath">The path of planting.json, from Assets/ on.</param>
        public static GameObject BuildTerrain(string manifestPath)
        {
            var source = Path.GetDirectoryName(manifestPath).Replace('\\', '/');
            var manifest = ReadManifest(manifestPath);
            var heights = ReadHeights($"{source}/terrain.r16", manifest.samples);
            var colors = LoadGroundColors($"{source}/ground.png");
            var chains = FindChains(Load<GameObject>($"{source}/models.glb").transform)
                .ToDictionary(chain => LodName.Match(chain[0].name).Groups[1].Value);
            var names = manifest.models.Select(model => model.name).Distinct().ToList();
            var missing = names.FirstOrDefault(name => !chains.ContainsKey(name));
            if (missing != null) throw new InvalidDataException($"models.glb has no {missing}. Unzip the whole bundle again.");
            var trees = ReadTrees($"{source}/plants.csv", names);

            // A folder of that name gets a number, so nothing from an earlier build is overwritten.
            var folder = AssetDatabase.GUIDToAssetPath(AssetDatabase.CreateFolder(source, "Terrain"));
            // The resolution must be set before the size, which it changes.
            var data = new TerrainData { heightmapResolution = manifest.samples };
            data.size = ToVector(manifest.size);
            AssetDatabase.CreateAsset(data, $"{folder}/Terrain.asset");
            data.SetHeights(0, 0, heights);

            var layer = new TerrainLayer { diffuseTexture = colors, tileSize = new Vector2(data.size.x, data.size.z) };
            AssetDatabase.CreateAsset(layer, $"{folder}/Ground.terrainlayer");
            data.terrainLayers = new[] { layer };
            data.treePrototypes = names.Select(name =>
            {
                // Several species may share a model.
                var drawDistance = manifest.models.Where(model => model.name == name).Max(model => model.drawDistance);
                return new TreePrototype { prefab = SavePrefab(chains[name], drawDistance, $"{folder}/{name}.prefab") };
            }).ToArray();
            // Plants on a slope are sunk on purpose, so they are not snapped to the ground.
            data.SetTreeInstances(trees, false);
            EditorUtility.SetDirty(data);
            AssetDatabase.SaveAssets();

            var terrain = Terrain.CreateTerrainGameObject(data);
            terrain.transform.position = ToVector(manifest.position);
            Undo.RegisterCreatedObjectUndo(terrain, "Build Planted Terrain");
            return terrain;
        }

        static string SelectedPath() => AssetDatabase.GetAssetPath(Selection.activeObject);

        static Vector3 ToVector(float[] parts) => new Vector3(parts[0], parts[1], parts[2]);

        static T Load<T>(string path) where T : Object
        {
            var asset = AssetDatabase.LoadAssetAtPath<T>(path);
            return asset != null ? asset : throw new FileNotFoundException($"{path} is missing, or was not imported.");
        }

        static Texture2D LoadGroundColors(string path)
        {
            if (AssetImporter.GetAtPath(path) is TextureImporter importer)
            {
                // A Terrain takes alpha for smoothness, so opaque ground would shine.
                importer.alphaSource = TextureImporterAlphaSource.None;
                importer.wrapMode = TextureWrapMode.Clamp;
                importer.SaveAndReimport();
            }
            return Load<Texture2D>(path);
        }

        static Manifest ReadManifest(string path)
        {
            var manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText(path));
            if (manifest?.format != "cullery-planting" || manifest.engine != "unity")
                throw new InvalidDataException($"{path} is not from a Unity bundle.");
            if (manifest.version > BundleVersion)
                throw new InvalidDataException($"{path} needs a newer release of the Cullery package.");
            return manifest;
        }

        static float[,] ReadHeights(string path, int samples)
        {
            var bytes = File.ReadAllBytes(path);
            if (bytes.Length != 2 * samples * samples)
                throw new InvalidDataException($"{path} does not have {samples} × {samples} samples.");
            var heights = new float[samples, samples];
            for (var index = 0; index < samples * samples; index++)
                heights[index / samples, index % samples] = (bytes[2 * index] | bytes[2 * index + 1] << 8) / 65535f;
            return heights;
        }

        static TreeInstance[] ReadTrees(string path, List<string> models)
        {
            // The columns are species,x,y,z,rotation,scale,model. They are counted from the end, since a species may have commas.
            const int Columns = 6;
            return File.ReadLines(path).Skip(1).Select(line => line.Split(',')).Where(row => row.Length > Columns).Select(row =>
            {
                float Number(int column) => float.Parse(row[row.Length - Columns + column], CultureInfo.InvariantCulture);
                var model = row[row.Length - 1].TrimStart('\'');
                if (!models.Contains(model)) throw new InvalidDataException($"{path} names {model}, which is not in the bundle.");
                return new TreeInstance
                {
                    position = new Vector3(Number(0), Number(1), Number(2)),
                    rotation = Number(3),
                    widthScale = Number(4),
                    heightScale = Number(4),
                    color = Color.white,
                    lightmapColor = Color.white,
                    prototypeIndex = models.IndexOf(model),
                };
            }).ToArray();
        }

        /// <summary>Each set of siblings that are the LODs of one thing, from LOD 0 on.</summary>
        static IEnumerable<List<Transform>> FindChains(Transform root) =>
            root.GetComponentsInChildren<Transform>(true)
                .Select(node => (node, match: LodName.Match(node.name)))
                .Where(each => each.match.Success)
                .GroupBy(
                    each => (each.node.parent, each.match.Groups[1].Value, each.match.Groups[3].Value),
                    each => (each.node, level: int.Parse(each.match.Groups[2].Value)))
                // Things of the same name are told apart by where they are.
                .SelectMany(family => family.Count(each => each.level == 0) > 1
                    ? family.GroupBy(each => (each.node.localPosition, each.node.localRotation)).Select(one => one.AsEnumerable())
                    : new[] { family.AsEnumerable() })
                .Select(family => family.OrderBy(each => each.level).ToList())
                .Where(family => family.Count > 1 && family[0].level == 0 && family[1].level > 0)
                .Select(family => family.Take(MaxLods).Select(each => each.node).ToList());

        static void SetLods(LODGroup group, List<Transform> chain, float drawDistance)
        {
            var lods = chain
                .Select((node, level) =>
                    new LOD(FirstTransition * Mathf.Pow(TransitionStep, level), node.GetComponentsInChildren<Renderer>(true)))
                .ToArray();
            group.SetLODs(lods);
            group.RecalculateBounds();

            // The group has a size only now. Its transitions must fall, so a short draw distance is lengthened.
            var viewHeight = 2f * drawDistance * Mathf.Tan(FieldOfView / 2f * Mathf.Deg2Rad);
            ref var cullBelow = ref lods[lods.Length - 1].screenRelativeTransitionHeight;
            cullBelow = Mathf.Min(cullBelow, group.size / viewHeight);
            group.SetLODs(lods);
        }

        /// <summary>A Terrain turns and scales a tree only if its prefab has a LOD Group, which then also culls it.</summary>
        static GameObject SavePrefab(List<Transform> chain, float drawDistance, string path)
        {
            var root = new GameObject(Path.GetFileNameWithoutExtension(path));
            try
            {
                var copies = chain.Select(node => Object.Instantiate(node.gameObject, root.transform).transform).ToList();
                SetLods(root.AddComponent<LODGroup>(), copies, drawDistance);
                return PrefabUtility.SaveAsPrefabAsset(root, path);
            }
            finally
            {
                Object.DestroyImmediate(root);
            }
        }
    }
}

"""Adds the plants of Cullery's Unreal bundle to the open level, as foliage.

In the editor's console:  py "C:/path/to/cullery_foliage.py" "C:/path/to/planting.json"
"""

import csv
import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import unreal

BUNDLE_VERSION = 1
# The share of the screen's height below which LOD 1 takes over, and each next LOD's against the one before.
FIRST_SCREEN_SIZE = 0.25
SCREEN_SIZE_STEP = 0.4


def read_manifest(path: Path) -> dict:
    manifest = json.loads(path.read_text(encoding="utf-8"))
    if manifest.get("format") != "cullery-planting" or manifest.get("engine") != "unreal":
        raise ValueError(f"{path} is not from an Unreal bundle.")
    if manifest["version"] > BUNDLE_VERSION:
        raise ValueError(f"{path} needs a newer release of this script.")
    return manifest


def read_plants(path: Path) -> dict[str, list[unreal.Transform]]:
    """The transforms of each model's plants."""
    plants = defaultdict(list)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            scale = float(row["Scale"])
            transform = unreal.Transform(
                location=unreal.Vector(float(row["X"]), float(row["Y"]), float(row["Z"])),
                rotation=unreal.Rotator(roll=float(row["Roll"]), pitch=float(row["Pitch"]), yaw=float(row["Yaw"])),
                scale=unreal.Vector(scale, scale, scale),
            )
            plants[row["Model"].lstrip("'")].append(transform)
    return plants


def asset_key(name: str) -> str:
    """A name without what an importer may change in it."""
    return re.sub(r"\W", "_", name).lower()


def import_meshes(glb: Path, folder: str) -> dict[str, unreal.StaticMesh]:
    """Imports a GLB, and gives its meshes by the keys of their names."""
    task = unreal.AssetImportTask()
    for name, value in {"filename": str(glb), "destination_path": folder, "automated": True, "save": False}.items():
        task.set_editor_property(name, value)
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks([task])
    assets = map(unreal.EditorAssetLibrary.load_asset, unreal.EditorAssetLibrary.list_assets(folder))
    return {asset_key(asset.get_name()): asset for asset in assets if isinstance(asset, unreal.StaticMesh)}


def join_lods(model: str, meshes: dict[str, unreal.StaticMesh]) -> unreal.StaticMesh:
    """Gives a model's finest mesh the others as its LODs, unless the importer has done so."""
    key = asset_key(model)
    finest = meshes.get(key) or meshes.get(f"{key}_lod0")
    if finest is None:
        raise ValueError(f"models.glb gave no mesh for {model}. Turn off Combine Static Meshes in the glTF pipeline.")
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    # Newer releases import with Nanite on, which would ignore the LODs.
    nanite = editor.get_nanite_settings(finest)
    if nanite.get_editor_property("enabled"):
        nanite.set_editor_property("enabled", False)
        editor.set_nanite_settings(finest, nanite, True)
    level = finest.get_num_lods()
    while f"{key}_lod{level}" in meshes:
        if editor.set_lod_from_static_mesh(finest, level, meshes[f"{key}_lod{level}"], 0, True) != level:
            raise RuntimeError(f"LOD {level} of {model} was not set. The Output Log says why.")
        level += 1
    # Older releases lack this, and choose the sizes themselves.
    if hasattr(editor, "set_lod_screen_sizes"):
        sizes = [FIRST_SCREEN_SIZE * SCREEN_SIZE_STEP**lod for lod in range(level - 1)]
        editor.set_lod_screen_sizes(finest, [1.0, *sizes])
    return finest


def create_foliage_type(mesh: unreal.StaticMesh, draw_distance: float, folder: str) -> unreal.FoliageType:
    foliage = unreal.AssetToolsHelpers.get_asset_tools().create_asset(
        f"{mesh.get_name()}_Foliage",
        folder,
        unreal.FoliageType_InstancedStaticMesh,
        unreal.FoliageType_InstancedStaticMeshFactory(),
    )
    foliage.set_editor_property("mesh", mesh)
    foliage.set_editor_property("cull_distance", unreal.Int32Interval(min=0, max=round(draw_distance * 100)))
    return foliage


def unused_folder(name: str) -> str:
    """Nothing from an earlier run is overwritten."""
    folder = f"/Game/Cullery/{asset_key(name)}"
    number = 1
    while unreal.EditorAssetLibrary.does_directory_exist(f"{folder}_{number}"):
        number += 1
    return f"{folder}_{number}"


def landscape_settings(manifest: dict) -> str:
    """The import panel takes a landscape's middle, while the manifest, like the actor, has its corner."""
    side, scale = manifest["samples"], manifest["scale"]
    x, y, z = manifest["location"]
    middle = [x + scale[0] * (side - 1) / 2, y + scale[1] * (side - 1) / 2, z]
    location = ", ".join(f"{round(part, 1) + 0.0}" for part in middle)
    return f"Resolution {side} x {side}, Location {location} and Scale {', '.join(f'{part:.6f}' for part in scale)}"


def main(path: Path) -> None:
    manifest = read_manifest(path)
    plants = read_plants(path.with_name("plants.csv"))
    folder = unused_folder(path.parent.name)
    meshes = import_meshes(path.with_name("models.glb"), folder)
    # Several species may share a model.
    draw_distances = defaultdict(float)
    for model in manifest["models"]:
        draw_distances[model["name"]] = max(draw_distances[model["name"]], model["drawDistance"])
    types = {model: create_foliage_type(join_lods(model, meshes), draw_distances[model], folder) for model in plants}

    world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()
    with unreal.ScopedEditorTransaction("Add Cullery's plants"):
        for model, transforms in plants.items():
            unreal.InstancedFoliageActor.add_instances(world, types[model], transforms)
    unreal.EditorAssetLibrary.save_directory(folder)
    unreal.log(f"Added {sum(map(len, plants.values()))} plants. Their assets are in {folder}.")
    unreal.log(f"In Landscape mode, import terrain.r16 with {landscape_settings(manifest)}.")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]).resolve())

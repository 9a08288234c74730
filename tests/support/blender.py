# blender --background --python blender.py -- IN.glb MAX_TRIANGLES OUT...
# Exports a model as each of OUT, by its extension, as an artist would for Unity.
import sys

import numpy

# Blender 3's glTF importer still uses this name.
numpy.bool = bool

import bpy

source, most, *outputs = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=source, guess_original_bind_pose=False, merge_vertices=int(most) > 0)

for each in bpy.data.objects:
    # The importer leaves the first clip playing, and the exporter would take its pose for the rest pose.
    for animated in (each, getattr(each.data, "shape_keys", None)):
        if animated and animated.animation_data:
            animated.animation_data.action = None
    for bone in each.pose.bones if each.pose else ():
        bone.matrix_basis.identity()
    # FBX has no lists.
    for key, value in each.items():
        if isinstance(value, list):
            each[key] = ", ".join(name or "outside" for name in value)
    if each.type == "MESH" and 0 < int(most) < len(each.data.polygons):
        bpy.context.view_layer.objects.active = each
        bpy.ops.object.select_all(action="DESELECT")
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.mesh.select_all(action="SELECT")
        bpy.ops.mesh.decimate(ratio=int(most) / len(each.data.polygons))
        bpy.ops.object.mode_set(mode="OBJECT")

for path in outputs:
    if path.endswith(".fbx"):
        bpy.ops.export_scene.fbx(
            filepath=path,
            add_leaf_bones=False,
            use_custom_props=True,
            use_mesh_modifiers=False,
            path_mode="COPY",
            embed_textures=True,
            bake_anim_use_nla_strips=False,
            bake_anim_simplify_factor=0,
        )
    elif path.endswith(".obj"):
        # An OBJ's textures must be files.
        for image in bpy.data.images:
            if image.packed_file:
                image.filepath_raw = f"{path[:-4]}-{bpy.path.clean_name(image.name)}.png"
                image.file_format = "PNG"
                image.save()
        bpy.ops.wm.obj_export(filepath=path, path_mode="RELATIVE")
    else:
        bpy.ops.export_scene.gltf(filepath=path, export_extras=True, export_colors=False)

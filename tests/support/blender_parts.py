# blender --background --python blender_parts.py -- GLB...
# Prints the name and the triangles of each mesh object that shows after an import.
import json
import sys

import numpy

# Blender 3's glTF importer still uses this name.
numpy.bool = bool

import bpy

for path in sys.argv[sys.argv.index("--") + 1 :]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path)
    shown = [each for each in bpy.context.view_layer.objects if each.type == "MESH" and each.visible_get()]
    print("PARTS", json.dumps([[each.name, len(each.data.polygons)] for each in shown]))

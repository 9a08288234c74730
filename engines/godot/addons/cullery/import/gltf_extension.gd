@tool
extends GLTFDocumentExtension
## The first half of an import. It rearranges the file's JSON, and leaves a plan for scene_builder.gd, which runs once
## Godot has made the meshes and applied the user's import settings.

const GltfJson := preload("gltf_json.gd")
const Instancing := preload("instancing.gd")
const Levels := preload("levels.gd")
const Lods := preload("lods.gd")
const SwapTable := preload("swap_table.gd")

## The name of the node that carries the plan, and of its metadata. The root's own would be lost with another Root Type.
const PLAN := &"cullery_plan"


func _get_supported_extensions() -> PackedStringArray:
	return [Instancing.EXTENSION, Lods.EXTENSION]


func _import_preflight(state: GLTFState, extensions: PackedStringArray) -> Error:
	var json := GltfJson.new(state.json)
	var plan := {
		"sidecar": Levels.prepare(json, state.filename),
		"wardrobe": SwapTable.prepare(json, state.filename),
		"chains": Lods.prepare(json),
	}
	if Instancing.EXTENSION not in extensions and plan.values().all(func(part: Variant) -> bool: return len(part) == 0):
		return ERR_SKIP
	state.set_additional_data(PLAN, plan)
	return OK


func _import_post_parse(state: GLTFState) -> Error:
	var nodes := state.get_nodes()
	for index in nodes.size():
		nodes[index].set_meta(CulleryLevel.GLTF_NODE, index)
	var plan: Dictionary = state.get_additional_data(PLAN)
	plan.instances = Instancing.read(state)
	return OK


func _import_post(state: GLTFState, root: Node) -> Error:
	var carrier := Node.new()
	carrier.name = PLAN
	carrier.set_meta(PLAN, state.get_additional_data(PLAN))
	root.add_child(carrier)
	carrier.owner = root
	return OK

@tool
extends RefCounted
## Turns the swap table of a swappable model into a CulleryWardrobe.

const GltfJson := preload("gltf_json.gd")
const Lods := preload("lods.gd")

const TABLE_VERSION := 1


## Returns `garments`, and `parts`, each a mesh `node` with the garment that it is `part_of` or -1, and those that it is
## `hidden_by`. It is empty if the file has no swap table.
static func prepare(json: GltfJson, file_name: String) -> Dictionary:
	var garments: Array = GltfJson.lookup(json.root, ["extras", "cullery", "garments"], [])
	if garments.is_empty():
		return {}
	if GltfJson.lookup(json.root, ["extras", "cullery", "version"], 0.0) > TABLE_VERSION:
		push_error("The swap table of %s needs a newer release of the Cullery add-on." % file_name)
		return {}

	var garment_of: Dictionary[int, int] = {}
	for garment in garments.size():
		for node: int in GltfJson.lookup(garments[garment], ["nodes"], []):
			garment_of[node] = garment
	var parts: Array[Dictionary] = []
	var coarse := {}
	for node in json.nodes.size():
		for id in Lods.coarse_nodes(json, node):
			coarse[id] = true
	for node in json.nodes.size():
		var part_of := _find_garment(json, node, garment_of)
		var hidden_by := _hidden_by(json, node)
		if json.has_mesh(node) and not coarse.has(node) and (part_of >= 0 or not hidden_by.is_empty()):
			parts.append({"node": node, "part_of": part_of, "hidden_by": hidden_by})
	for part: Dictionary in parts.duplicate():
		part.node = json.isolate_mesh(part.node)
		for id in Lods.coarse_nodes(json, part.node):
			parts.append(part.merged({"node": id}, true))
	return {"garments": garments, "parts": parts}


static func build(scene: Node, nodes: Dictionary[int, Node3D], plan: Dictionary) -> void:
	if plan.is_empty():
		return
	var wardrobe := CulleryWardrobe.new()
	wardrobe.name = "CulleryWardrobe"
	scene.add_child(wardrobe, true)
	wardrobe.owner = scene
	for garment: Dictionary in plan.garments:
		wardrobe.garments.append(garment.name)
	for part: Dictionary in plan.parts:
		if nodes.has(part.node):
			var path := wardrobe.get_path_to(nodes[part.node])
			wardrobe.parts.append({"path": path, "part_of": part.part_of, "hidden_by": part.hidden_by})
	var worn: Array = plan.garments.filter(func(garment: Dictionary) -> bool: return garment.worn)
	wardrobe.worn = PackedStringArray(worn.map(func(garment: Dictionary) -> String: return garment.name))


static func _hidden_by(json: GltfJson, node: int) -> PackedInt32Array:
	return PackedInt32Array(GltfJson.lookup(json.nodes[node], ["extras", "cullery", "hiddenBy"], []))


## A garment's regions are a part of it, and so is a child of its name, which an export with LODs moves its mesh to.
static func _find_garment(json: GltfJson, node: int, garment_of: Dictionary[int, int]) -> int:
	if garment_of.has(node):
		return garment_of[node]
	var parent: int = json.parents.get(node, -1)
	if parent >= 0 and (not _hidden_by(json, node).is_empty() or json.name_of(node) == json.name_of(parent)):
		return _find_garment(json, parent, garment_of)
	return -1

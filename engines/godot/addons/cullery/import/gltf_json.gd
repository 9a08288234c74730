@tool
extends RefCounted
## Reads and rearranges the nodes of a glTF file, before Godot parses them.

const TRANSFORM_KEYS: Array[String] = ["matrix", "translation", "rotation", "scale"]

var root: Dictionary
var nodes: Array
## Only for nodes that have one.
var parents: Dictionary[int, int] = {}
## The list of the nodes at the top of the scene that Godot loads.
var _top_nodes: Array


func _init(json: Dictionary) -> void:
	root = json
	nodes = json.get("nodes", [])
	var scenes: Array = json.get("scenes", [])
	var scene := int(json.get("scene", 0))
	_top_nodes = lookup(scenes[scene], ["nodes"], []) if scene < scenes.size() else []
	for node in nodes.size():
		for child in children_of(node):
			parents[child] = node


## What lies under a path of keys, or `default` if that is missing or of another type.
static func lookup(value: Variant, keys: Array[String], default: Variant) -> Variant:
	for key in keys:
		value = value.get(key) if value is Dictionary else null
	return value if typeof(value) == typeof(default) else default


func name_of(node: int) -> String:
	return lookup(nodes[node], ["name"], "")


func children_of(node: int) -> PackedInt32Array:
	return PackedInt32Array(lookup(nodes[node], ["children"], []))


func has_mesh(node: int) -> bool:
	return nodes[node].has("mesh")


## A node and all that lie under it.
func tree_of(node: int) -> PackedInt32Array:
	var found := PackedInt32Array([node])
	var next := 0
	# The bound keeps a file with a cycle from hanging the editor.
	while next < mini(found.size(), nodes.size()):
		found.append_array(children_of(found[next]))
		next += 1
	return found


## A `parent` of -1 is the scene.
func reparent(node: int, parent: int) -> void:
	detach(node)
	# Godot parses every number of a JSON file as a float.
	_list_under(parent).append(float(node))
	if parent >= 0:
		parents[node] = parent


func detach(node: int) -> void:
	_list_under(parents.get(node, -1)).erase(float(node))
	parents.erase(node)


## The target of each channel of each clip.
func channel_targets() -> Array[Dictionary]:
	var targets: Array[Dictionary] = []
	for clip: Dictionary in root.get("animations", []):
		for channel: Dictionary in clip.get("channels", []):
			targets.append(lookup(channel, ["target"], {}))
	return targets


## Returns a node with this one's mesh and no children, which can be hidden alone. It may be a new child.
func isolate_mesh(node: int) -> int:
	if children_of(node).is_empty():
		return node
	var source: Dictionary = nodes[node]
	var child := {"name": name_of(node), "extensions": source.get("extensions", {})}
	source.name = "%s group" % name_of(node)
	source.erase("extensions")
	for key: String in ["mesh", "skin", "weights"]:
		if source.has(key):
			child[key] = source[key]
			source.erase(key)
	var index := nodes.size()
	nodes.append(child)
	reparent(index, node)
	for target in channel_targets():
		if target.get("path") == "weights" and int(target.get("node", -1)) == node:
			target.node = index
	return index


func _list_under(parent: int) -> Array:
	return _top_nodes if parent < 0 else nodes[parent].get_or_add("children", [])

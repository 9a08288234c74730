@tool
extends RefCounted
## Turns a level's bounds and portals into a CulleryLevel.

const GltfJson := preload("gltf_json.gd")
const Graph := preload("../rooms/graph.gd")
const Sidecar := preload("../rooms/sidecar.gd")


## Returns the file's sidecar, and takes the meshes of its bounds and portals out. A file with none is left as it is.
static func prepare(json: GltfJson, file_name: String) -> PackedByteArray:
	var sidecar: String = GltfJson.lookup(json.root, ["extras", "cullery", "sidecar"], "")
	var markers := _find_named(json, "bound|portal")
	if sidecar.is_empty():
		if markers and _find_named(json, "room"):
			push_warning("To cull %s by its rooms, open it in Cullery and export the level as GLB." % file_name)
		return PackedByteArray()
	for node: int in markers:
		json.nodes[node].erase("mesh")
		if json.children_of(node).is_empty():
			json.detach(node)
	return Marshalls.base64_to_raw(sidecar)


static func build(scene: Node, sidecar: PackedByteArray, scale: float) -> void:
	var graph := null if sidecar.is_empty() else Sidecar.read(sidecar)
	if not graph:
		return
	var level := CulleryLevel.new()
	level.sidecar = sidecar
	level.scale = Vector3.ONE * scale
	_add(level, "CulleryLevel", scene, scene)

	var rooms := _add(Node3D.new(), "Rooms", level, scene)
	for baked in graph.rooms:
		var room := CulleryRoom.new()
		room.room_name = baked.name
		room.position = baked.bounds.get_center()
		room.edges = Transform3D(Basis(), -room.position) * baked.find_edges()
		level.rooms.append(_add(room, baked.name, rooms, scene))

	var portals := _add(Node3D.new(), "Portals", level, scene)
	for baked in graph.portals:
		var portal := CulleryPortal.new()
		for room in baked.rooms:
			portal.room_names.append("outside" if room == Graph.OUTSIDE else graph.rooms[room].name)
		portal.position = baked.centre
		portal.corners = Transform3D(Basis(), -portal.position) * baked.corners
		var portal_name := baked.name if baked.rooms.is_empty() else " to ".join(portal.room_names)
		level.portals.append(_add(portal, portal_name, portals, scene))


## The nodes whose names end in one of some suffixes, and perhaps in the number that Blender gives a copy.
static func _find_named(json: GltfJson, suffixes: String) -> Array:
	var pattern := RegEx.create_from_string(r"(?i)-(%s)\s*(\.\d{3,})?\s*$" % suffixes)
	return range(json.nodes.size()).filter(func(node: int) -> bool: return pattern.search(json.name_of(node)) != null)


static func _add(node: Node3D, node_name: String, parent: Node, scene: Node) -> Node3D:
	if node_name:
		node.name = node_name.validate_node_name()
	parent.add_child(node, true)
	node.owner = scene
	return node

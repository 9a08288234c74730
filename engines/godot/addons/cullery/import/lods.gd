@tool
extends RefCounted
## Turns MSFT_lod chains, and siblings named Name_LOD0 and on, into visibility ranges.

const GltfJson := preload("gltf_json.gd")

const EXTENSION := "MSFT_lod"
## Where a file gives no screen coverage, LOD 0 gives way at this, and each next LOD at this share of the one before.
const DEFAULT_COVERAGE := 0.25
const DEFAULT_STEP := 0.4
## The highest that Godot takes. It keeps the LODs that Godot generates from adding to the error of the file's own.
const FULL_DETAIL := 128.0


## Puts the coarse nodes into the scene. Returns the chains, each with `lods`, which are lists of nodes, and `coverage`.
static func prepare(json: GltfJson) -> Array[Dictionary]:
	var moved := {}
	for target in json.channel_targets():
		if target.get("path") != "weights":
			moved[int(target.get("node", -1))] = true
	var chains: Array[Dictionary] = []
	var taken := {}
	for finest in json.nodes.size():
		var ids := coarse_nodes(json, finest)
		if ids.is_empty():
			continue
		var is_tree := not json.has_mesh(finest) or Array(ids).any(
			func(node: int) -> bool: return not json.children_of(node).is_empty()
		)
		var lods: Array[PackedInt32Array] = [json.tree_of(finest) if is_tree else PackedInt32Array([finest])]
		taken[finest] = true
		for id in ids:
			var node := _copy_tree(json, id) if taken.has(id) else id
			taken[node] = true
			# A suffix such as -col must act only once.
			json.nodes[node].name = "%s_LOD%d" % [json.name_of(finest), lods.size()]
			lods.append(json.tree_of(node))
			_attach(json, node, finest, moved.has(node))
		var coverage: Array = GltfJson.lookup(json.nodes[finest], ["extras", "MSFT_screencoverage"], [])
		chains.append({"lods": lods, "coverage": coverage})
	chains.append_array(_find_siblings(json, taken))
	return chains


static func coarse_nodes(json: GltfJson, node: int) -> PackedInt32Array:
	var ids: Array = GltfJson.lookup(json.nodes[node], ["extensions", EXTENSION, "ids"], [])
	return PackedInt32Array(ids.filter(func(id: float) -> bool: return id >= 0 and id < json.nodes.size() and id != node))


## `field_of_view` is the camera's, in degrees from top to bottom.
static func build(nodes: Dictionary[int, Node3D], chains: Array[Dictionary], field_of_view: float) -> void:
	for chain in chains:
		var lods: Array[Array] = []
		for indices: PackedInt32Array in chain.lods:
			var found := Array(indices).map(func(index: int) -> Node3D: return nodes.get(index))
			lods.append(found.filter(func(node: Node3D) -> bool: return node is GeometryInstance3D))
		if lods[0]:
			_set_ranges(lods, chain.coverage, tan(deg_to_rad(field_of_view) / 2.0))
			continue
		# A suffix such as -colonly has taken LOD 0's mesh away.
		for lod in lods:
			for node: GeometryInstance3D in lod:
				node.visible = false


static func _set_ranges(lods: Array[Array], coverage: Array, tan_half_fov: float) -> void:
	var first: GeometryInstance3D = lods[0][0]
	var whole_radius := _box_around(lods[0], first).size.length() / 2.0
	var radius: float = first.get_meta(&"cullery_instance_radius", whole_radius) * _scale_of(first)
	# The instances of a mesh share one LOD, which the nearest may need.
	var spread := whole_radius * _scale_of(first) if first is MultiMeshInstance3D else 0.0

	var all: Array = lods.reduce(func(joined: Array, lod: Array) -> Array: return joined + lod)
	var begin := 0.0
	for level in lods.size():
		var is_last := level == lods.size() - 1
		var share := 0.0 if is_last else DEFAULT_COVERAGE * DEFAULT_STEP ** level
		if level < coverage.size() and coverage[level] is float:
			share = coverage[level]
		var end := maxf(begin, radius / (share * tan_half_fov) + spread) if share > 0.0 else 0.0
		for node: GeometryInstance3D in lods[level]:
			node.lod_bias = FULL_DETAIL
			node.visibility_range_begin = begin
			# Godot measures to the middle of each node's own box, so LODs with different boxes would leave a gap
			# between their ranges. A box that deforms cannot be shared, so such a LOD waits for the next to give way.
			if not _is_deformed(node):
				node.custom_aabb = _box_around(all, node)
			if _is_deformed(node) and not is_last and _can_wait_for(node, lods[level + 1]):
				node.visibility_parent = node.get_path_to(lods[level + 1][0])
			else:
				node.visibility_range_end = end
		# A LOD that never gives way leaves no range for the next.
		begin = end if end > 0.0 else INF


static func _is_deformed(node: GeometryInstance3D) -> bool:
	var instance := node as MeshInstance3D
	return instance != null and (instance.skin != null or instance.get_blend_shape_count() > 0)


## Children inherit a visibility parent, so one under its own would make a cycle.
static func _can_wait_for(node: GeometryInstance3D, next: Array) -> bool:
	return not next.is_empty() and node.get_child_count() == 0


## The box around some nodes, in the space of another.
static func _box_around(nodes: Array, space: Node3D) -> AABB:
	var to_space := _scene_transform(space).affine_inverse()
	var boxes := nodes.map(
		func(node: GeometryInstance3D) -> AABB:
			var own: AABB = node.multimesh.custom_aabb if node is MultiMeshInstance3D else node.get_aabb()
			return to_space * _scene_transform(node) * own
	)
	return boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box))


## A scene that is being imported is in no tree, and so has no global transforms.
static func _scene_transform(node: Node3D) -> Transform3D:
	var parent := node.get_parent() as Node3D
	return _scene_transform(parent) * node.transform if parent else node.transform


static func _scale_of(node: Node3D) -> float:
	var transform := _scene_transform(node)
	var instance := node as MeshInstance3D
	if instance and instance.skin and instance.get_parent() is Skeleton3D:
		var skeleton: Skeleton3D = instance.get_parent()
		var bone := maxi(skeleton.find_bone(instance.skin.get_bind_name(0)), instance.skin.get_bind_bone(0))
		transform *= skeleton.get_bone_global_rest(bone) * instance.skin.get_bind_pose(0)
	var scale := transform.basis.get_scale().abs()
	return maxf(scale[scale.max_axis_index()], 1e-9)


## A coarse node goes under LOD 0 where it can, so that it follows when that is moved or hidden.
static func _attach(json: GltfJson, node: int, finest: int, is_moved: bool) -> void:
	var own: Dictionary = json.nodes[node]
	var is_in_place := GltfJson.TRANSFORM_KEYS.all(
		func(key: String) -> bool: return own.get(key) == json.nodes[finest].get(key)
	)
	var is_deformed: bool = own.has("skin") or json.has_mesh(node) and _has_morphs(json.root.meshes[int(own.mesh)])
	if is_moved or is_deformed or not is_in_place:
		json.reparent(node, json.parents.get(finest, -1))
		return
	for key in GltfJson.TRANSFORM_KEYS:
		own.erase(key)
	json.reparent(node, finest)


static func _has_morphs(mesh: Dictionary) -> bool:
	return mesh.get("primitives", []).any(func(primitive: Dictionary) -> bool: return primitive.has("targets"))


## Several nodes may share a LOD.
static func _copy_tree(json: GltfJson, node: int) -> int:
	var copy: Dictionary = json.nodes[node].duplicate(true)
	var index := json.nodes.size()
	copy.erase("children")
	json.nodes.append(copy)
	for child in json.children_of(node):
		json.reparent(_copy_tree(json, child), index)
	return index


static func _find_siblings(json: GltfJson, taken: Dictionary) -> Array[Dictionary]:
	var lod_name := RegEx.create_from_string(r"(?i)^(.*)[_ -]LOD(\d+)(\.\d+)?$")
	var families := {}
	var ambiguous := {}
	for node in json.nodes.size():
		var found := lod_name.search(json.name_of(node))
		if found and not taken.has(node):
			var key := [json.parents.get(node, -1), found.get_string(1), found.get_string(3)]
			var family: Dictionary = families.get_or_add(key, {})
			if family.has(int(found.get_string(2))):
				ambiguous[key] = true
			family[int(found.get_string(2))] = PackedInt32Array([node]) if json.has_mesh(node) else json.tree_of(node)
	var chains: Array[Dictionary] = []
	for key: Array in families:
		var family: Dictionary = families[key]
		family.sort()
		if family.has(0) and family.size() > 1 and not ambiguous.has(key):
			chains.append({"lods": family.values(), "coverage": []})
	return chains

@tool
extends RefCounted
## Turns EXT_mesh_gpu_instancing into MultiMeshes.

const GltfJson := preload("gltf_json.gd")

const EXTENSION := "EXT_mesh_gpu_instancing"
const BYTE := 5120
const SHORT := 5122
const FLOAT := 5126
const COMPONENT_SIZES: Dictionary[int, int] = {BYTE: 1, SHORT: 2, FLOAT: 4}


## For each instanced node, the transforms of its instances.
static func read(state: GLTFState) -> Dictionary:
	var instances := {}
	var nodes: Array = state.json.get("nodes", [])
	for node in nodes.size():
		var attributes: Dictionary = GltfJson.lookup(nodes[node], ["extensions", EXTENSION, "attributes"], {})
		if attributes.is_empty():
			continue
		var count := int(state.json.accessors[int(attributes.values()[0])].count)
		var translations := _read_vectors(state, attributes.get("TRANSLATION"), count, Vector4.ZERO)
		var rotations := _read_vectors(state, attributes.get("ROTATION"), count, Vector4(0, 0, 0, 1))
		var scales := _read_vectors(state, attributes.get("SCALE"), count, Vector4.ONE)
		var transforms: Array[Transform3D] = []
		for index in count:
			var turn := rotations[index].normalized()
			var basis := Basis(Quaternion(turn.x, turn.y, turn.z, turn.w)) * Basis.from_scale(_xyz(scales[index]))
			transforms.append(Transform3D(basis, _xyz(translations[index])))
		instances[node] = transforms
	return instances


## Replaces each instanced node, in the scene and in `nodes`.
static func build(nodes: Dictionary[int, Node3D], instances: Dictionary, scale: float) -> void:
	for index: int in instances:
		var single := nodes.get(index) as MeshInstance3D
		if not single or not single.get_parent() or instances[index].is_empty():
			continue
		if single.get_children().any(func(child: Node) -> bool: return child is StaticBody3D):
			push_warning("%s is instanced, so its collision shape does not follow its instances." % single.name)
		var many := MultiMeshInstance3D.new()
		many.name = single.name
		many.transform = single.transform
		many.visible = single.visible
		many.layers = single.layers
		many.cast_shadow = single.cast_shadow
		if single.has_meta(&"extras"):
			many.set_meta(&"extras", single.get_meta(&"extras"))
		_fill(many, single.mesh, instances[index], scale)
		single.replace_by(many)
		single.free()
		nodes[index] = many


static func _fill(node: MultiMeshInstance3D, mesh: Mesh, transforms: Array[Transform3D], scale: float) -> void:
	# A headless import keeps a whole buffer, but not transforms that are set one by one.
	var buffer := PackedFloat32Array()
	var own_box := mesh.get_aabb()
	var box := AABB()
	var largest_scale := 0.0
	for transform in transforms:
		transform.origin *= scale
		box = transform * own_box if buffer.is_empty() else box.merge(transform * own_box)
		largest_scale = maxf(largest_scale, transform.basis.get_scale().length() / sqrt(3.0))
		for row in 3:
			buffer.append_array([transform.basis.x[row], transform.basis.y[row], transform.basis.z[row], transform.origin[row]])
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.instance_count = transforms.size()
	node.multimesh.mesh = mesh
	node.multimesh.buffer = buffer
	node.multimesh.custom_aabb = box
	node.set_meta(&"cullery_instance_radius", own_box.size.length() / 2.0 * largest_scale)


## The values of an accessor, or `default` for each if the index is null.
static func _read_vectors(state: GLTFState, index: Variant, count: int, default: Vector4) -> PackedVector4Array:
	var vectors := PackedVector4Array()
	vectors.resize(count)
	vectors.fill(default)
	if index == null:
		return vectors
	var accessor: Dictionary = state.json.accessors[int(index)]
	var type := int(accessor.componentType)
	if accessor.has("sparse") or not accessor.has("bufferView") or not COMPONENT_SIZES.has(type):
		push_error("%s stores its instances sparsely, or in a type that glTF does not allow." % state.filename)
		return vectors
	var view := state.get_buffer_views()[int(accessor.bufferView)]
	var bytes := view.load_buffer_view_data(state)
	var width := 4 if accessor.type == "VEC4" else 3
	var size := COMPONENT_SIZES[type]
	var stride := view.byte_stride if view.byte_stride > 0 else width * size
	var start := int(accessor.get("byteOffset", 0))
	if start + (count - 1) * stride + width * size > bytes.size():
		push_error("%s has fewer instances than it says." % state.filename)
		return vectors
	for element in count:
		for axis in width:
			var at := start + element * stride + axis * size
			match type:
				FLOAT:
					vectors[element][axis] = bytes.decode_float(at)
				SHORT:
					vectors[element][axis] = bytes.decode_s16(at) / 32767.0
				BYTE:
					vectors[element][axis] = bytes.decode_s8(at) / 127.0
	return vectors


static func _xyz(vector: Vector4) -> Vector3:
	return Vector3(vector.x, vector.y, vector.z)

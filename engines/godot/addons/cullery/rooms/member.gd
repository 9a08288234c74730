extends Node3D
## One mesh that a level culls. It hangs under that mesh as an internal child, and so hears when the mesh moves.

## Emitted when the mesh has moved or changed its shape.
signal moved

const Graph := preload("graph.gd")

## A skinned mesh gets a box that is larger by this share of its size, which lasts it for many frames.
const SKIN_SLACK := 0.1

## Its box in the level's space, and the same as a middle and half a size.
var bounds: AABB
var centre: Vector3
var half: Vector3
## The zones that it is listed in.
var zones := PackedInt32Array()
## The number of the last query that found it.
var found_in := 0
var is_culled := false
var mesh_instance: MeshInstance3D

var _mesh: Mesh
var _skeleton: Skeleton3D
## The farthest that a vertex is from a bone that moves it.
var _reach := 0.0


func _init(instance: MeshInstance3D) -> void:
	mesh_instance = instance
	set_notify_transform(true)


func _ready() -> void:
	# This is the one signal that a MeshInstance3D emits when it is given another mesh.
	mesh_instance.property_list_changed.connect(_report)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		moved.emit()


## Measures the mesh as it now is, and returns whether its bounds have changed. `to_level` is from the world to the
## level. `bone_boxes` keeps the box around each skeleton's bones for its other meshes.
func update_bounds(to_level: Transform3D, bone_boxes: Dictionary[Skeleton3D, AABB]) -> bool:
	if _mesh != mesh_instance.mesh:
		_watch_mesh()
	var is_posed := is_instance_valid(_skeleton) and mesh_instance.custom_aabb == AABB()
	var box := mesh_instance.custom_aabb
	if is_posed:
		if not bone_boxes.has(_skeleton):
			bone_boxes[_skeleton] = _box_of_bones()
		box = bone_boxes[_skeleton].grow(_reach)
	elif box == AABB():
		box = mesh_instance.get_aabb()
	box = to_level * mesh_instance.global_transform * box.grow(mesh_instance.extra_cull_margin)

	if is_posed and bounds.encloses(box) or box.is_equal_approx(bounds):
		return false
	bounds = box.grow(box.get_longest_axis_size() * SKIN_SLACK) if is_posed else box
	centre = bounds.get_center()
	half = bounds.size / 2.0 + Vector3.ONE * Graph.BOUND_EPSILON
	return true


## Only the renderer is told, so the node's own properties stay the game's. A culled mesh still casts its shadow.
func set_culled(value: bool) -> void:
	is_culled = value
	var instance := mesh_instance.get_instance()
	var casting := mesh_instance.cast_shadow
	var is_hidden := value and casting == GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	# The renderer has no setting for a double-sided shadow alone, so such a mesh is never culled.
	if value and casting == GeometryInstance3D.SHADOW_CASTING_SETTING_ON:
		casting = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	RenderingServer.instance_set_layer_mask(instance, 0 if is_hidden else mesh_instance.layers)
	RenderingServer.instance_geometry_set_cast_shadows_setting(instance, int(casting) as RenderingServer.ShadowCastingSetting)


func _watch_mesh() -> void:
	if _mesh:
		_mesh.changed.disconnect(_report)
	_mesh = mesh_instance.mesh
	if _mesh:
		_mesh.changed.connect(_report)
	if _mesh and mesh_instance.skin:
		_skeleton = mesh_instance.get_node_or_null(mesh_instance.skeleton) as Skeleton3D
		_reach = _measure_reach() if _skeleton else 0.0
		if _skeleton and not _skeleton.skeleton_updated.is_connected(_report):
			_skeleton.skeleton_updated.connect(_report)


func _measure_reach() -> float:
	var skin := mesh_instance.skin
	var reach := 0.0
	for surface in _mesh.get_surface_count():
		var boxes: Array = RenderingServer.mesh_get_surface(_mesh.get_rid(), surface).get("bone_aabbs", [])
		for bind in mini(skin.get_bind_count(), boxes.size()):
			# A bone that moves nothing has a box with a negative size.
			var box: AABB = boxes[bind]
			if box.size.x >= 0.0:
				var bone := maxi(_skeleton.find_bone(skin.get_bind_name(bind)), skin.get_bind_bone(bind))
				var own := Transform3D(_skeleton.get_bone_global_rest(maxi(bone, 0)).basis) * skin.get_bind_pose(bind) * box
				reach = maxf(reach, own.position.abs().max(own.end.abs()).length())
	return reach


func _box_of_bones() -> AABB:
	var box := AABB()
	for bone in _skeleton.get_bone_count():
		var pose := _skeleton.get_bone_global_pose(bone)
		box = box.expand(pose.origin) if bone > 0 else AABB(pose.origin, Vector3.ZERO)
	return box


func _report() -> void:
	moved.emit()

extends Node3D
## One mesh that a level culls. It hangs under that mesh as an internal child, and so hears when the mesh moves.

## Emitted when the mesh or its skeleton has moved.
signal moved

const Graph := preload("graph.gd")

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


func _init(instance: MeshInstance3D) -> void:
	mesh_instance = instance
	set_notify_transform(true)


func _ready() -> void:
	var skeleton := _find_skeleton()
	if skeleton:
		skeleton.skeleton_updated.connect(_on_posed)


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		moved.emit()


## The box around the mesh as it now is. `to_level` is from the world to the level.
func measure(to_level: Transform3D) -> AABB:
	var to_level_from_mesh := to_level * mesh_instance.global_transform
	if mesh_instance.custom_aabb != AABB():
		return to_level_from_mesh * mesh_instance.custom_aabb
	var box := mesh_instance.get_aabb().grow(mesh_instance.extra_cull_margin)
	var skeleton := _find_skeleton()
	if not skeleton:
		return to_level_from_mesh * box
	# Every vertex lies between the places that its bones alone would give it.
	var skin := mesh_instance.skin
	var posed := AABB()
	for bind in skin.get_bind_count():
		var bone := maxi(skeleton.find_bone(skin.get_bind_name(bind)), skin.get_bind_bone(bind))
		var own := skeleton.get_bone_global_pose(maxi(bone, 0)) * skin.get_bind_pose(bind) * box
		posed = posed.merge(own) if bind > 0 else own
	return to_level_from_mesh * posed


func set_bounds(box: AABB) -> void:
	bounds = box
	centre = box.get_center()
	half = box.size / 2.0 + Vector3.ONE * Graph.BOUND_EPSILON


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


func _find_skeleton() -> Skeleton3D:
	return mesh_instance.get_node_or_null(mesh_instance.skeleton) as Skeleton3D if mesh_instance.skin else null


func _on_posed() -> void:
	moved.emit()

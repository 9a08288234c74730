class_name CulleryLevel
extends Node3D
## Culls the meshes of a level by its rooms and portals, just before each frame is drawn.
##
## The add-on puts one into each level that is imported. It takes in every [MeshInstance3D] under its parent, those that
## are added later too, and follows them as they move. A mesh that is culled still casts its shadow.

const DebugView := preload("debug_view.gd")
const Graph := preload("graph.gd")
const Member := preload("member.gd")
const Membership := preload("membership.gd")
const Query := preload("query.gd")
const Sidecar := preload("sidecar.gd")

## The metadata in which an imported mesh has the index of its glTF node.
const GLTF_NODE := &"cullery_gltf_node"
## A near plane that is farther from the eye than this may reach through a wall.
const MAX_NEAR := 0.3

## Room culling (MBC). If something that is missing comes back when this is off, the rooms were the cause.
@export var room_culling := true
## The cameras to cull for, as for a split screen or a mirror. With none, it is the viewport's current camera.
@export var cameras: Array[Camera3D] = []
## Outlines the rooms that are drawn, and shows the counts and a switch for [member room_culling].
@export var debug_view := false
## Switches [member room_culling] while the debug view is on.
@export var debug_key := KEY_F9

@export_storage var sidecar := PackedByteArray()
@export_group("Baked")
## In the order that Cullery has them. Do not change these.
@export var rooms: Array[CulleryRoom] = []
@export var portals: Array[CulleryPortal] = []

var _graph: Graph
var _membership: Membership
## By the instance ids of their meshes.
var _members: Dictionary[int, Member] = {}
## The instance ids of the meshes that have been added or moved since the last query, as keys.
var _stale: Dictionary[int, bool] = {}
## The members that are not culled. Some may have been freed since.
var _drawn: Array = []
var _visible_zones: Array[int] = []
## The metadata in which a mesh has whether it was added or removed by hand, which lasts while it is out of the tree.
var _choice_key := StringName("_cullery_%d" % absi(get_instance_id()))
var _query_count := 0
var _debug: DebugView


func _enter_tree() -> void:
	if not _graph:
		_load()
	if _graph:
		for mesh in _meshes_in(get_parent()):
			_on_node_added(mesh)
		get_tree().node_added.connect(_on_node_added)
		get_tree().node_removed.connect(_on_node_removed)
		RenderingServer.frame_pre_draw.connect(cull)


func _exit_tree() -> void:
	if _graph:
		get_tree().node_added.disconnect(_on_node_added)
		get_tree().node_removed.disconnect(_on_node_removed)
		RenderingServer.frame_pre_draw.disconnect(cull)
		for id: int in _members.keys():
			_release(id)
			_mark_stale(id)


## Culls every mesh in or under a node that is not under the level, such as a monster.
func add(node: Node) -> void:
	for mesh in _meshes_in(node):
		mesh.set_meta(_choice_key, true)
		_mark_stale(mesh.get_instance_id())


## Stops culling every mesh in or under a node.
func remove(node: Node) -> void:
	for mesh in _meshes_in(node):
		mesh.set_meta(_choice_key, false)
		_release(mesh.get_instance_id())


## The room that holds a point in the world, or null.
func get_room_at(point: Vector3) -> CulleryRoom:
	var room := _graph.room_at(to_local(point)) if _graph else Graph.OUTSIDE
	return null if room == Graph.OUTSIDE else rooms[room]


## The portal whose middle is nearest to a point in the world, such as a door's. Null if there are none.
func get_nearest_portal(point: Vector3) -> CulleryPortal:
	var distances := portals.map(func(portal: CulleryPortal) -> float: return portal.global_position.distance_to(point))
	return portals[distances.find(distances.min())] if portals else null


## The rooms that the last frame drew.
func get_visible_rooms() -> Array[CulleryRoom]:
	var found: Array[CulleryRoom] = []
	for zone in _visible_zones:
		for room in _graph.zones[zone].rooms:
			found.append(rooms[room])
	return found


## Whether the rooms hid a mesh in the last frame. One that they did not may still be out of the frustum.
func is_culled(mesh: MeshInstance3D) -> bool:
	var id := mesh.get_instance_id()
	return _members.has(id) and _members[id].is_culled


func get_culled_count() -> int:
	return _membership.all.size() - _drawn.size() if _graph else 0


## Culls for the cameras as they now are. It runs by itself before each frame.
func cull() -> void:
	var start := Time.get_ticks_usec()
	var to_level := global_transform.affine_inverse()
	_update_members(to_level)
	_query_count += 1
	var query := Query.new(_graph, _membership, _query_count)
	var viewers := _find_viewers()
	if not room_culling or viewers.is_empty() or not viewers.all(_add_view.bind(query, to_level)):
		query.add_everything()

	for member: Variant in _drawn:
		if is_instance_valid(member) and member.found_in != _query_count and _membership.all.has(member):
			member.set_culled(true)
	for member in query.members:
		if member.is_culled:
			member.set_culled(false)
	_drawn = query.members
	_visible_zones = query.zones.keys()
	_update_debug_view(viewers, Time.get_ticks_usec() - start)


func _load() -> void:
	_graph = Sidecar.read(sidecar)
	if not _graph:
		return
	_membership = Membership.new(_graph)
	for index in portals.size():
		var opening := _graph.portals[_graph.portals[index].canonical]
		opening.is_open = opening.is_open and portals[index].open
		portals[index].toggled.connect(func(is_open: bool) -> void: opening.is_open = is_open)


func _find_viewers() -> Array:
	var viewers: Array = cameras if cameras else [get_viewport().get_camera_3d()]
	return Array(viewers).filter(func(camera: Variant) -> bool: return is_instance_valid(camera) and camera.is_inside_tree())


func _add_view(camera: Camera3D, query: Query, to_level: Transform3D) -> bool:
	# These have lines of sight that do not start at the camera's own position.
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL or camera.near > MAX_NEAR or camera.get_viewport().use_xr:
		return false
	var frustum := camera.get_frustum()
	for side in frustum.size():
		frustum[side] = to_level * frustum[side]
	return query.add_view(to_level * camera.get_camera_transform().origin, frustum)


func _update_members(to_level: Transform3D) -> void:
	var bone_boxes: Dictionary[Skeleton3D, AABB] = {}
	for id: int in _stale.keys():
		var mesh := instance_from_id(id) as MeshInstance3D
		if not mesh or not mesh.is_inside_tree():
			continue
		var is_new := not _members.has(id)
		if is_new:
			_members[id] = Member.new(mesh)
			mesh.add_child(_members[id], false, INTERNAL_MODE_BACK)
			_members[id].moved.connect(_mark_stale.bind(id))
			_drawn.append(_members[id])
		if _members[id].update_bounds(to_level, bone_boxes) or is_new:
			_membership.place(_members[id], mesh.get_meta(GLTF_NODE, -1))
	_stale.clear()


func _release(id: int) -> void:
	_stale.erase(id)
	var member: Member = _members.get(id)
	if member:
		_members.erase(id)
		_membership.remove(member)
		member.moved.disconnect(_mark_stale)
		member.set_culled(false)
		member.queue_free()


func _mark_stale(id: int) -> void:
	_stale[id] = true


func _on_node_added(node: Node) -> void:
	if node is MeshInstance3D and node.get_meta(_choice_key, get_parent().is_ancestor_of(node)):
		_mark_stale(node.get_instance_id())


func _on_node_removed(node: Node) -> void:
	_release(node.get_instance_id())


func _update_debug_view(viewers: Array, microseconds: int) -> void:
	if debug_view and not _debug:
		_debug = DebugView.new(self)
		add_child(_debug, false, INTERNAL_MODE_BACK)
	elif _debug and not debug_view:
		_debug.queue_free()
		_debug = null
	if _debug:
		_debug.update(get_room_at(viewers[0].global_position) if viewers else null, microseconds)


static func _meshes_in(node: Node) -> Array[Node]:
	var meshes := node.find_children("*", "MeshInstance3D", true, false)
	if node is MeshInstance3D:
		meshes.append(node)
	return meshes

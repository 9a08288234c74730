extends RefCounted
## Finds the meshes and the zones that some cameras see. Godot's own frustum culling follows, and is not repeated here.

const Beams := preload("beams.gd")
const Graph := preload("graph.gd")
const Member := preload("member.gd")
const Membership := preload("membership.gd")

var members: Array[Member] = []
## As keys.
var zones: Dictionary[int, bool] = {}

var _graph: Graph
var _membership: Membership
var _number: int


## `number` must be higher than that of any query before.
func _init(graph: Graph, membership: Membership, number: int) -> void:
	_graph = graph
	_membership = membership
	_number = number
	_add_all(membership.loose.keys())


## Returns false if rooms cannot tell what this camera sees.
func add_view(eye: Vector3, frustum: Array[Plane]) -> bool:
	var view := Beams.new(_graph, eye, frustum)
	if not view.start_at_eye():
		return false
	_start_past_doors(view)
	if not view.traverse():
		return false
	for beam in view.beams:
		if beam.portal and not beam.portal.is_open:
			_add_door(beam, eye)
			continue
		zones[beam.zone] = true
		if beam.parent:
			_add_within(_membership.in_zone[beam.zone], beam.planes, eye)
		else:
			_add_all(_membership.in_zone[beam.zone])
	return true


func add_everything() -> void:
	_add_all(_membership.all.keys())
	for zone in _graph.zones.size():
		zones[zone] = true


func _add_all(candidates: Array) -> void:
	for member: Member in candidates:
		if member.found_in != _number:
			member.found_in = _number
			members.append(member)


func _add_within(candidates: Array, planes: Array[Plane], eye: Vector3) -> void:
	for member: Member in candidates:
		if member.found_in == _number:
			continue
		var centre := member.centre - eye
		var half := member.half
		var is_inside := true
		for plane in planes:
			if plane.distance_to(centre) > plane.normal.abs().dot(half):
				is_inside = false
				break
		if is_inside:
			member.found_in = _number
			members.append(member)


## A line of sight that begins between a door and its shut portal has nothing in its way.
func _start_past_doors(view: Beams) -> void:
	for beam: Beams.Beam in view.beams.duplicate():
		for exit in _graph.zones[beam.zone].exits:
			var portal := exit.portal
			var reach := portal.bounds.get_longest_axis_size() * Graph.Portal.MAX_LEAF_OFFSET
			if portal.is_open or not portal.bounds.grow(reach).has_point(view.eye):
				continue
			for member: Member in _membership.in_zone[beam.zone]:
				var offset := portal.leaf_offset(member.bounds)
				if offset * exit.side >= 0.0 and portal.plane.distance_to(view.eye) * signf(offset) < absf(offset):
					view.start_in(exit.to)


## The door in a shut portal may belong to the room beyond. It is drawn, and so is the recess before it.
func _add_door(beam: Beams.Beam, eye: Vector3) -> void:
	var plane := beam.portal.plane
	var away := -signf(plane.distance_to(eye))
	var beyond := _membership.in_zone[beam.zone]
	var depth := 0.0
	for member: Member in beyond:
		var offset := beam.portal.leaf_offset(member.bounds)
		if not is_nan(offset):
			depth = maxf(depth, offset * away)
			_add_all([member])
	if depth > Membership.TOLERANCE:
		var planes := beam.planes.duplicate()
		planes.append(Plane(plane.normal * away, depth + absf(plane.distance_to(eye))))
		_add_within(beyond, planes, eye)

extends RefCounted
## Portal traversal, after Luebke and Georges, "Portals and Mirrors" (1995), with the frustum narrowed to each portal's
## true outline. It follows the rules of Cullery's own core, and the tests hold the two together.

const Graph := preload("graph.gd")

## An eye this close to a portal's plane would see it edge-on, so it passes through unclipped.
const DOORWAY_DISTANCE := 0.03
## An eye that is over a portal and this close to it is in both its rooms, in case their bounds do not meet there.
const DOORWAY_DEPTH := 0.3
## Less of a portal than a square millimetre is nothing.
const MIN_AREA := 1e-6
## Portals that overlap can multiply the paths without end. Past this many, the view is not culled by rooms.
const MAX_BEAMS := 1000

## The first are the camera's own frustum, in each zone that it starts in.
var beams: Array[Beam] = []
var eye: Vector3

var _graph: Graph
var _frustum: Array[Plane]
var _far: Plane
var _start_zones := PackedInt32Array()


## One frustum in one zone.
class Beam:
	var zone: int
	## They face outward, and are relative to the eye, which keeps them exact far from the origin.
	var planes: Array[Plane]
	var parent: Beam
	## The portal that it came through. If that is shut, the beam ends there.
	var portal: Graph.Portal

	func has_passed(other_zone: int) -> bool:
		return zone == other_zone or parent != null and parent.has_passed(other_zone)


## `frustum` is as Camera3D gives it, for a perspective camera, in the level's space.
func _init(graph: Graph, camera_position: Vector3, frustum: Array[Plane]) -> void:
	_graph = graph
	eye = camera_position
	_far = Plane(frustum[1].normal, -frustum[1].distance_to(eye))
	for side: int in [0, 2, 3, 4, 5]:
		_frustum.append(Plane(frustum[side].normal, 0.0))


## Starts a beam in each zone that the eye could be in. Returns false if rooms cannot tell what it sees.
func start_at_eye() -> bool:
	var point := AABB(eye, Vector3.ZERO)
	for room in _graph.innermost_rooms(point):
		start_in(room.zone)
	var is_outside := beams.is_empty()
	for room in _graph.rooms_near(point.grow(DOORWAY_DEPTH * 2.0)):
		for exit in _graph.zones[room.zone].exits:
			var can_pass := is_outside or room.zone in _start_zones and exit.portal.is_open
			if can_pass and exit.portal.is_around(eye, DOORWAY_DEPTH, 0.0):
				start_in(room.zone)
				start_in(exit.to)
	# With no portal to the outside, the level was not made to be seen from there.
	var is_known := not beams.is_empty() or not _graph.zones[_graph.get_outside()].exits.is_empty()
	if is_outside:
		start_in(_graph.get_outside())
	return is_known


func start_in(zone: int) -> void:
	if zone not in _start_zones:
		_start_zones.append(zone)
		var beam := Beam.new()
		beam.zone = zone
		beam.planes = _frustum
		beams.append(beam)


## Follows the portals, nearest first. Returns false if it gave up.
func traverse() -> bool:
	var next := 0
	while next < beams.size() and beams.size() <= MAX_BEAMS:
		var beam := beams[next]
		next += 1
		if beam.portal and not beam.portal.is_open:
			continue
		for exit in _graph.zones[beam.zone].exits:
			var height := exit.portal.plane.distance_to(eye)
			var is_in_doorway := (
				absf(height) <= DOORWAY_DISTANCE and exit.portal.is_around(eye, DOORWAY_DISTANCE, DOORWAY_DISTANCE)
			)
			# A zone that was entered before had a frustum that holds all of this one.
			if height * exit.side < 0.0 and not is_in_doorway or exit.to in _start_zones or beam.has_passed(exit.to):
				continue
			var planes := beam.planes if is_in_doorway else _narrow(beam.planes, exit.portal, height)
			if planes:
				var beyond := Beam.new()
				beyond.zone = exit.to
				beyond.planes = planes
				beyond.parent = beam
				beyond.portal = exit.portal
				beams.append(beyond)
	return beams.size() <= MAX_BEAMS


## What a portal leaves of a frustum, which is empty if that is nothing. `height` is the eye's over the portal's plane.
func _narrow(planes: Array[Plane], portal: Graph.Portal, height: float) -> Array[Plane]:
	var narrowed: Array[Plane] = []
	var window := Transform3D(Basis(), -eye) * portal.corners
	for plane in planes:
		window = Geometry3D.clip_polygon(window, plane)
		if window.is_empty():
			return narrowed
	window = Geometry3D.clip_polygon(window, _far)
	var twice_area := Vector3.ZERO
	for index in range(2, window.size()):
		twice_area += (window[index - 1] - window[0]).cross(window[index] - window[0])
	if twice_area.length() < 2.0 * MIN_AREA or absf(height) < Graph.BOUND_EPSILON / 10.0:
		return narrowed

	var facing := signf(height)
	for index in window.size():
		var from := window[index - 1]
		var normal := from.cross(window[index] - from) * facing
		# An edge too short to give a sure plane is left out, which only widens the beam.
		if normal.length_squared() > from.length_squared() ** 2 * 1e-10:
			narrowed.append(Plane(normal.normalized(), 0.0))
	narrowed.append(Plane(portal.plane.normal * facing, -absf(height)))
	return narrowed

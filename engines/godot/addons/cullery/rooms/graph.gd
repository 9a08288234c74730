@tool
extends RefCounted
## The rooms of a level and the portals between them, in the level's own space.

## At a portal's end, in place of a room.
const OUTSIDE := -1
## A point this far out of a bound is still in it.
const BOUND_EPSILON := 0.001
## A box that covers more cells of the grid than this is not looked up by cell.
const MAX_CELLS := 64

var rooms: Array[Room] = []
var portals: Array[Portal] = []
## The last is the outside.
var zones: Array[Zone] = []
## By their glTF nodes.
var objects: Dictionary[int, BakedObject] = {}

var _cell_size := 1.0
var _rooms_in_cell: Dictionary[Vector3i, Array] = {}
var _large_rooms: Array[Room] = []


class Room:
	var index: int
	var name: String
	var bounds: AABB
	var planes: Array[Plane] = []
	var volume: float
	var is_derived: bool
	var zone: int
	## The rooms that it is nested in.
	var outer_rooms := PackedInt32Array()

	## How far a box is out of the bound: by its nearest corner if `corner` is -1, and by its farthest if it is 1.
	func distance_to(box: AABB, corner: float) -> float:
		var centre := box.get_center()
		var half := box.size * (corner / 2.0)
		var farthest := -INF
		for plane in planes:
			farthest = maxf(farthest, plane.distance_to(centre) + plane.normal.abs().dot(half))
		return farthest

	func holds(box: AABB) -> bool:
		return distance_to(box, 1.0) <= BOUND_EPSILON

	## The edges of the bound, as pairs of points.
	func find_edges() -> PackedVector3Array:
		var edges := PackedVector3Array()
		for side in planes.size():
			var normal := planes[side].normal
			var middle := planes[side].project(bounds.get_center())
			var across := normal.cross(Vector3.UP if absf(normal.y) < 0.9 else Vector3.RIGHT).normalized() * bounds.size.length()
			var along := normal.cross(across)
			var face := PackedVector3Array([middle + across, middle + along, middle - across, middle - along])
			for other in planes.size():
				if other != side:
					face = Geometry3D.clip_polygon(face, planes[other])
			for corner in face.size():
				edges.append_array([face[corner - 1], face[corner]])
		return edges


class Portal:
	## The longest side of a door's box is at least this share of its portal's size.
	const MIN_LEAF_SIZE := 0.5
	## Its middle is at most this far from the portal's plane.
	const MAX_LEAF_OFFSET := 0.25
	## It comes this close to the portal's middle, where two leaves may meet.
	const MAX_LEAF_GAP := 0.05

	var name: String
	## Two, or none if it joins nothing.
	var rooms := PackedInt32Array()
	var plane: Plane
	## Counter-clockwise about the plane's normal.
	var corners := PackedVector3Array()
	var centre: Vector3
	var bounds: AABB
	## The portal that stands for its opening, which may have been declared from both sides.
	var canonical: int
	var is_open := true

	## Whether a point is within `depth` of the plane, and over the portal or within `margin` of its edges.
	func is_around(point: Vector3, depth: float, margin: float) -> bool:
		if absf(plane.distance_to(point)) > depth:
			return false
		for index in corners.size():
			var from := corners[index - 1]
			if (corners[index] - from).cross(plane.normal).normalized().dot(point - from) > margin:
				return false
		return true

	## If a box could be that of a door in this portal, how far in front of the plane its middle is. Otherwise NAN.
	func leaf_offset(box: AABB) -> float:
		var size := bounds.get_longest_axis_size()
		var offset := plane.distance_to(box.get_center())
		var is_leaf := (
			absf(offset) <= size * MAX_LEAF_OFFSET
			and box.get_longest_axis_size() >= size * MIN_LEAF_SIZE
			and plane.normal.abs().dot(box.size) <= bounds.size.length()
			and box.grow(size * MAX_LEAF_GAP).has_point(centre + plane.normal * offset)
		)
		return offset if is_leaf else NAN


## A portal, as seen from one of its zones.
class Exit:
	var portal: Portal
	var to: int
	## The side of the portal's plane that it is looked through from, or zero for both.
	var side: float


## What is drawn as one: a room with all that are linked to it, or the outside.
class Zone:
	var rooms := PackedInt32Array()
	var exits: Array[Exit] = []


class BakedObject:
	var bounds: AABB
	var zones := PackedInt32Array()


func get_outside() -> int:
	return zones.size() - 1


## Sorts the rooms into a grid. Call it once they are all there.
func index_rooms() -> void:
	var sizes := rooms.map(func(room: Room) -> float: return room.bounds.get_longest_axis_size())
	sizes.sort()
	_cell_size = maxf(sizes[sizes.size() >> 1], 0.1) if sizes else 1.0
	for room in rooms:
		zones[room.zone].rooms.append(room.index)
		if room.planes.is_empty():
			continue
		var cells := _cells_of(room.bounds)
		if cells.is_empty():
			_large_rooms.append(room)
		for cell in cells:
			_rooms_in_cell.get_or_add(cell, []).append(room)


## The rooms whose boxes meet a box.
func rooms_near(box: AABB) -> Array[Room]:
	var cells := _cells_of(box)
	var candidates: Array = _large_rooms.duplicate() if cells else rooms
	for cell in cells:
		candidates.append_array(_rooms_in_cell.get(cell, []))
	var found: Array[Room] = []
	for room: Room in candidates:
		if room.bounds.intersects(box) and room.planes and room not in found:
			found.append(room)
	return found


## The rooms that a box touches, but none that has all of the box in a room nested in it.
func innermost_rooms(box: AABB) -> Array[Room]:
	var touched: Array[Room] = []
	var outer := PackedInt32Array()
	for room in rooms_near(box.grow(BOUND_EPSILON * 2.0)):
		if room.distance_to(box, -1.0) <= BOUND_EPSILON:
			touched.append(room)
			if room.outer_rooms and not room.is_derived and room.holds(box):
				outer.append_array(room.outer_rooms)
	return touched.filter(func(room: Room) -> bool: return room.index not in outer) if outer else touched


## The innermost of nested rooms, the first of other authored bounds that overlap, and the smallest of derived ones.
func room_at(point: Vector3) -> int:
	var ranks := innermost_rooms(AABB(point, Vector3.ZERO)).map(
		func(room: Room) -> Array: return [int(room.is_derived), room.volume if room.is_derived else 0.0, room.index]
	)
	return ranks.min()[2] if ranks else OUTSIDE


## Empty if there would be too many.
func _cells_of(box: AABB) -> Array[Vector3i]:
	var cells: Array[Vector3i] = []
	var low := (box.position / _cell_size).floor()
	var counts := (box.end / _cell_size).floor() - low + Vector3.ONE
	if counts.x * counts.y * counts.z <= MAX_CELLS:
		for x in int(counts.x):
			for y in int(counts.y):
				for z in int(counts.z):
					cells.append(Vector3i(low) + Vector3i(x, y, z))
	return cells

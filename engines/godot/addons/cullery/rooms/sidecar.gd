@tool
extends RefCounted
## Reads a baked level. The manual's page on the run-time library gives the format.

const Graph := preload("graph.gd")
const Sidecar := preload("sidecar.gd")

const MAGIC := "CULLERY"
const VERSION := 1

var _stream := StreamPeerBuffer.new()
var _is_damaged := false


## Null, with an error, if the bytes cannot be read.
static func read(bytes: PackedByteArray) -> Graph:
	var is_sidecar := bytes.size() > MAGIC.length() and bytes.slice(0, MAGIC.length()) == MAGIC.to_ascii_buffer()
	if is_sidecar and bytes[MAGIC.length()] > VERSION:
		push_error("This level needs a newer release of the Cullery add-on.")
		return null
	var graph := Sidecar.new()._read_graph(bytes.slice(MAGIC.length() + 1)) if is_sidecar else null
	if not graph:
		push_error("The rooms of this level are damaged. Export it from Cullery again.")
	return graph


func _read_graph(body: PackedByteArray) -> Graph:
	_stream.data_array = body
	var graph := Graph.new()
	for index in _count():
		graph.rooms.append(_room(index))
	for index in _count():
		graph.portals.append(_portal(graph.rooms.size()))
	var zone_count := _count()
	var zones_of: Dictionary[int, Array] = {}
	for index in zone_count:
		graph.zones.append(_zone(graph.portals, zone_count))
		var object := 0
		for member in _count():
			object += _varint()
			zones_of.get_or_add(object, []).append(index)
	# Godot has each mesh's own box.
	for shape in _count():
		_box()
	for index in _count():
		var object := Graph.BakedObject.new()
		graph.objects[_varint()] = object
		_varint()
		object.bounds = _box()
		object.zones = PackedInt32Array(zones_of.get(index, []))

	if (
		_is_damaged
		or zone_count == 0
		or graph.rooms.any(func(room: Graph.Room) -> bool: return room.zone >= zone_count)
		or graph.portals.any(func(portal: Graph.Portal) -> bool: return portal.canonical >= graph.portals.size())
	):
		return null
	graph.index_rooms()
	return graph


func _room(index: int) -> Graph.Room:
	var room := Graph.Room.new()
	room.index = index
	room.name = _text()
	room.bounds = _box()
	for plane in _count():
		room.planes.append(_plane())
	room.volume = _float()
	room.is_derived = _byte() != 0
	room.zone = _varint()
	for outer in _count():
		room.outer_rooms.append(_varint())
	return room


func _portal(room_count: int) -> Graph.Portal:
	var portal := Graph.Portal.new()
	portal.name = _text()
	if _byte():
		for end in 2:
			portal.rooms.append(_index(room_count) if _byte() else Graph.OUTSIDE)
	portal.plane = _plane()
	var count := _count()
	for index in count:
		var corner := _vector()
		portal.corners.append(corner)
		portal.centre += corner / count
		portal.bounds = portal.bounds.expand(corner) if index > 0 else AABB(corner, Vector3.ZERO)
	portal.canonical = _varint()
	return portal


func _zone(portals: Array[Graph.Portal], zone_count: int) -> Graph.Zone:
	var zone := Graph.Zone.new()
	for index in _count():
		var portal := _index(portals.size())
		var exit := Graph.Exit.new()
		exit.to = _index(zone_count)
		var side := _byte()
		exit.side = side - 256 if side > 127 else side
		if not _is_damaged:
			exit.portal = portals[portal]
			zone.exits.append(exit)
	return zone


func _has(bytes: int) -> bool:
	_is_damaged = _is_damaged or bytes < 0 or _stream.get_available_bytes() < bytes
	return not _is_damaged


func _byte() -> int:
	return _stream.get_u8() if _has(1) else 0


func _float() -> float:
	return _stream.get_float() if _has(4) else 0.0


func _varint() -> int:
	var value := 0
	for shift in range(0, 35, 7):
		var byte := _byte()
		value |= (byte & 0x7f) << shift
		if byte < 0x80:
			break
	return value


## The length of a list, each entry of which takes at least a byte.
func _count() -> int:
	var count := _varint()
	return count if _has(count) else 0


func _index(count: int) -> int:
	var index := _varint()
	_is_damaged = _is_damaged or index >= count
	return index


func _text() -> String:
	return _stream.get_utf8_string(_count())


func _vector() -> Vector3:
	return Vector3(_float(), _float(), _float())


func _plane() -> Plane:
	return Plane(_vector(), _float())


## An empty box, which is stored inside out, becomes a point.
func _box() -> AABB:
	var low := _vector()
	var high := _vector()
	return AABB(low, high - low) if low.x <= high.x else AABB()

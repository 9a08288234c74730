extends RefCounted
## The meshes that a level culls, by zone.
##
## A mesh that is where it was baked has the zones that Cullery gave it. Any other is in every zone that its box touches.

const Graph := preload("graph.gd")
const Member := preload("member.gd")

## Surfaces this close touch.
const TOLERANCE := 0.01

## For each zone, its members.
var in_zone: Array[Array] = []
## The members that are in no room, as keys. Only the frustum culls them.
var loose: Dictionary[Member, bool] = {}
## The members that are in the tree, as keys.
var all: Dictionary[Member, bool] = {}

var _graph: Graph


func _init(graph: Graph) -> void:
	_graph = graph
	for zone in graph.zones:
		in_zone.append([])


## Lists a member by the box that it now has. `node` is its glTF node, or -1.
func place(member: Member, node: int) -> void:
	remove(member)
	all[member] = true
	var baked: Graph.BakedObject = _graph.objects.get(node)
	if baked and _is_where_baked(member.bounds, baked.bounds):
		member.zones = baked.zones
	else:
		member.zones = _find_zones(member.bounds)
		if member.zones.is_empty():
			loose[member] = true
	for zone in member.zones:
		in_zone[zone].append(member)


func remove(member: Member) -> void:
	for zone in member.zones:
		in_zone[zone].erase(member)
	member.zones = PackedInt32Array()
	loose.erase(member)
	all.erase(member)


## An optimiser may have renumbered the nodes since the level was baked, and a game may have moved one.
static func _is_where_baked(box: AABB, baked: AABB) -> bool:
	var slack := TOLERANCE + box.get_longest_axis_size() * 1e-3
	return box.grow(slack).encloses(baked) and baked.grow(slack).encloses(box)


func _find_zones(box: AABB) -> PackedInt32Array:
	var zones := {}
	var is_held := false
	for room in _graph.innermost_rooms(box):
		zones[room.zone] = true
		is_held = is_held or room.holds(box)
	# Bounds need not meet in a doorway, and a door must show from both sides.
	for zone: int in zones.keys():
		for exit in _graph.zones[zone].exits:
			if exit.portal.bounds.grow(TOLERANCE).intersects(box) or not is_nan(exit.portal.leaf_offset(box)):
				zones[exit.to] = true
	if zones and not is_held:
		zones[_graph.get_outside()] = true
	return PackedInt32Array(zones.keys())

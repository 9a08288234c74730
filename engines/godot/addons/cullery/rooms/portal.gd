@tool
class_name CulleryPortal
extends Node3D
## An opening between two rooms of a [CulleryLevel]. Its shape is baked, so moving this node changes nothing.

## Emitted when [member open] is set.
signal toggled(is_open: bool)

## Whether the room beyond is seen through it. The door in a shut portal is still drawn.
@export var open := true:
	set(value):
		open = value
		toggled.emit(value)
		update_gizmos()

## The two rooms that it joins. It is empty if the portal leads nowhere.
@export_storage var room_names := PackedStringArray()
## Its outline.
@export_storage var corners := PackedVector3Array()


## Its outline as pairs of points, with a cross if it is shut.
func get_edges() -> PackedVector3Array:
	var edges := PackedVector3Array()
	for index in corners.size():
		edges.append_array([corners[index - 1], corners[index]])
		if not open:
			edges.append_array([Vector3.ZERO, corners[index]])
	return edges

@tool
class_name CulleryRoom
extends Node3D
## A room of a [CulleryLevel]. Its bound is baked, so moving this node changes nothing.

## Its name in Cullery, which may have characters that a node's name may not.
@export_storage var room_name := ""
## The edges of its bound, as pairs of points.
@export_storage var edges := PackedVector3Array()

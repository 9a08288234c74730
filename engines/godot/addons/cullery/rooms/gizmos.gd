@tool
extends EditorNode3DGizmoPlugin
## Outlines rooms and portals in the editor.

const DebugView := preload("debug_view.gd")


func _init() -> void:
	create_material("room", DebugView.ROOM_COLOR)
	create_material("portal", DebugView.PORTAL_COLOR)


func _get_gizmo_name() -> String:
	return "Cullery rooms and portals"


func _has_gizmo(node: Node3D) -> bool:
	return node is CulleryRoom or node is CulleryPortal


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var room := gizmo.get_node_3d() as CulleryRoom
	var edges := room.edges if room else (gizmo.get_node_3d() as CulleryPortal).get_edges()
	if not edges.is_empty():
		gizmo.add_lines(edges, get_material("room" if room else "portal", gizmo))
		gizmo.add_collision_segments(edges)

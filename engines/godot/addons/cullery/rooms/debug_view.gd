extends VisualInstance3D
## Outlines the rooms that are drawn and their portals, with the counts and a switch for room culling.

const ROOM_COLOR := Color(0.34, 0.71, 0.91)
const PORTAL_COLOR := Color(0.9, 0.62, 0.0)
const MARGIN := 12

var _level: CulleryLevel
var _lines := ImmediateMesh.new()
var _material := StandardMaterial3D.new()
var _switch := CheckBox.new()
var _counts := Label.new()


func _init(level: CulleryLevel) -> void:
	_level = level
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material.no_depth_test = true
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	set_base(_lines.get_rid())

	_switch.text = "Room culling (MBC)"
	_switch.focus_mode = Control.FOCUS_NONE
	_switch.toggled.connect(func(is_on: bool) -> void: level.room_culling = is_on)
	var column := VBoxContainer.new()
	column.add_child(_switch)
	column.add_child(_counts)
	var panel := PanelContainer.new()
	panel.position = Vector2(MARGIN, MARGIN)
	panel.add_child(column)
	var backdrop := StyleBoxFlat.new()
	backdrop.bg_color = Color(0.0, 0.0, 0.0, 0.6)
	backdrop.set_content_margin_all(MARGIN / 2.0)
	panel.add_theme_stylebox_override(&"panel", backdrop)
	var layer := CanvasLayer.new()
	layer.add_child(panel)
	add_child(layer)


## The key works while a game has captured the mouse.
func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and (event as InputEventKey).keycode == _level.debug_key:
		_level.room_culling = not _level.room_culling


func update(eye_room: CulleryRoom, microseconds: int) -> void:
	var rooms := _level.get_visible_rooms()
	_switch.set_pressed_no_signal(_level.room_culling)
	_counts.text = "\n".join([
		"Camera in %s" % (eye_room.room_name if eye_room else "no room"),
		"%d of %d rooms" % [rooms.size(), _level.rooms.size()],
		"%d meshes culled" % _level.get_culled_count(),
		"%.2f ms" % (microseconds / 1000.0),
	])

	var names := {}
	var bounds := PackedVector3Array()
	for room in rooms:
		names[room.room_name] = true
		bounds.append_array(room.transform * room.edges)
	var outlines := PackedVector3Array()
	for portal in _level.portals:
		if Array(portal.room_names).any(func(end: String) -> bool: return end in names):
			outlines.append_array(portal.transform * portal.get_edges())
	_lines.clear_surfaces()
	_add_lines(bounds, ROOM_COLOR)
	_add_lines(outlines, PORTAL_COLOR)


func _add_lines(points: PackedVector3Array, color: Color) -> void:
	if points.is_empty():
		return
	_lines.surface_begin(Mesh.PRIMITIVE_LINES, _material)
	_lines.surface_set_color(color)
	for point in points:
		_lines.surface_add_vertex(point)
	_lines.surface_end()

extends SceneTree
## What every probe of Godot 4 shares. It reads a JSON input, and writes what `run` returns.

var camera := Camera3D.new()


func _initialize() -> void:
	camera.fov = 60.0
	root.add_child(camera)
	await process_frame
	root.size = Vector2i(640, 360)
	var output: Variant = await run(JSON.parse_string(FileAccess.get_file_as_string("res://.input.json")))
	FileAccess.open("res://.output.json", FileAccess.WRITE).store_string(JSON.stringify(output))
	quit()


func run(_input: Dictionary) -> Variant:
	await process_frame
	return null


func open(file: String) -> Node3D:
	var scene: Node3D = load("res://" + file).instantiate()
	root.add_child(scene)
	return scene


func vector(parts: Array) -> Vector3:
	return Vector3(parts[0], parts[1], parts[2])


func parts_of(point: Vector3) -> Array:
	return [point.x, point.y, point.z]


func look(view: Dictionary) -> void:
	camera.look_at_from_position(vector(view.eye), vector(view.target))


func all_of(type: String, under: Node) -> Array[Node]:
	return under.find_children("*", type, true, false)


func triangles_of(mesh: Mesh) -> int:
	return int(mesh.get_faces().size() / 3.0)


func add_box(parent: Node, size: Vector3, at: Vector3) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = BoxMesh.new()
	node.mesh.size = size
	node.position = at
	parent.add_child(node)
	return node


func add_sun(has_shadows: bool) -> void:
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-40, 30, 0)
	sun.shadow_enabled = has_shadows
	root.add_child(sun)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.55, 0.68, 0.82)
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.45, 0.47, 0.52)


## What the renderer drew for the camera, once it has settled.
func draw_frames(count := 2) -> Dictionary:
	for frame in count:
		await RenderingServer.frame_post_draw
	return {
		"objects": root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_OBJECTS_IN_FRAME),
		"triangles": root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
	}

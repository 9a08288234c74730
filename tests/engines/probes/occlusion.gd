extends "probe.gd"
## For each of `views` of the level in `file`, the objects that are drawn by the frustum alone, by the rooms, and by
## Godot's occlusion culling with every opaque triangle as an occluder, and the time that each takes on the CPU.

## Godot jitters its occlusion buffer, and hides an object only once it has been occluded for this many frames.
const SETTLING_FRAMES := 12


func run(input: Dictionary) -> Variant:
	var scene := open(input.file)
	var level: CulleryLevel = scene.get_node("CulleryLevel")
	scene.add_child(make_occluder(scene))
	RenderingServer.viewport_set_measure_render_time(root.get_viewport_rid(), true)
	var results := {}
	for mode: String in input.modes:
		level.room_culling = mode == "rooms"
		root.use_occlusion_culling = mode == "occlusion"
		await draw_frames(30)
		results[mode] = []
		for view: Dictionary in input.views:
			look(view)
			var counts := await draw_frames(SETTLING_FRAMES if mode == "occlusion" else 2)
			counts.milliseconds = RenderingServer.viewport_get_measured_render_time_cpu(root.get_viewport_rid())
			results[mode].append(counts)
	return results


func make_occluder(scene: Node) -> OccluderInstance3D:
	var corners := PackedVector3Array()
	for node: MeshInstance3D in all_of("MeshInstance3D", scene):
		corners.append_array(node.global_transform * node.mesh.get_faces())
	var occluder := OccluderInstance3D.new()
	occluder.occluder = ArrayOccluder3D.new()
	occluder.occluder.set_arrays(corners, PackedInt32Array(range(corners.size())))
	return occluder

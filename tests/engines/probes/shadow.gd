extends "probe.gd"
## In a level of two rooms in a row, a lamp behind the camera throws a crate's shadow through the doorway onto a screen.
## Draws that with room culling, without, and with no crate, and says whether the crate was culled each time.


func run(input: Dictionary) -> Variant:
	var scene := open(input.file)
	var level: CulleryLevel = scene.get_node("CulleryLevel")
	var doorway := level.portals[0].global_position
	var crate := add_box(scene, Vector3.ONE * 0.3, doorway + Vector3(1, 0, 0))
	add_box(scene, Vector3(0.1, 2, 2), doorway + Vector3(-4, 0, 0))
	var lamp := OmniLight3D.new()
	lamp.shadow_enabled = true
	lamp.omni_range = 30.0
	lamp.light_energy = 4.0
	lamp.position = doorway + Vector3(3, 0, 0)
	root.add_child(lamp)
	camera.look_at_from_position(doorway + Vector3(-1.5, 0, 0), doorway + Vector3(-4, 0, 0))

	var culled := {}
	for picture: String in ["culled", "unculled", "bare"]:
		level.room_culling = picture == "culled"
		crate.visible = picture != "bare"
		await draw_frames(3)
		root.get_texture().get_image().save_png("res://%s.png" % picture)
		culled[picture] = level.is_culled(crate)
	return culled

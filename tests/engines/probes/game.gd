extends "probe.gd"
## Plays with a level of two rooms in a row, from the first: a door that shuts, and a cat that comes, moves and goes.

var level: CulleryLevel


func run(input: Dictionary) -> Variant:
	var scene := open(input.file)
	level = scene.get_node("CulleryLevel")
	var portal := level.portals[0]
	var doorway := portal.global_position
	camera.look_at_from_position(doorway + Vector3(-3, 0, 0), doorway)
	var said := {"nearest": level.get_nearest_portal(doorway).name}

	var cat := add_box(scene, Vector3.ONE * 0.3, doorway + Vector3(2, 0, 0))
	var door := add_box(root, Vector3(0.05, 2.2, 1.2), doorway + Vector3(0.2, 0, 0))
	level.add(door)
	said.beyondOpenDoor = await is_drawn(cat)
	portal.open = false
	said.beyondShutDoor = await is_drawn(cat)
	said.door = await is_drawn(door)
	level.mbc = false
	said.withoutMbc = await is_drawn(cat)
	level.mbc = true
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	said.orthographic = await is_drawn(cat)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE

	var second := Camera3D.new()
	root.add_child(second)
	second.look_at_from_position(doorway + Vector3(4, 0, 0), doorway)
	level.cameras = [camera, second]
	said.bySecondCamera = await is_drawn(cat)
	second.free()
	said.afterSecondCamera = await is_drawn(cat)

	for place: Array in [["inDoorway", Vector3(0.1, 0, 0)], ["inNoRoom", Vector3(50, 0, 0)], ["backBeyond", Vector3(2, 0, 0)]]:
		cat.global_position = doorway + place[1]
		said[place[0]] = await is_drawn(cat)
	cat.reparent(root)
	said.reparented = await is_drawn(cat)
	level.remove(cat)
	said.removed = await is_drawn(cat)
	level.add(cat)
	await is_drawn(cat)
	var culled := level.get_culled_count()
	cat.free()
	await is_drawn(door)
	said.freed = culled - level.get_culled_count()

	root.remove_child(scene)
	root.add_child(scene)
	await is_drawn(door)
	said.afterLeavingTheTree = level.get_culled_count() == culled - 1
	return said


func is_drawn(mesh: MeshInstance3D) -> bool:
	await process_frame
	await process_frame
	level.cull()
	return not level.is_culled(mesh)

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
	level.room_culling = false
	said.withoutMbc = await is_drawn(cat)
	level.room_culling = true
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
	cat.mesh.size = Vector3.ONE * 6.0
	said.grown = await is_drawn(cat)
	cat.mesh = BoxMesh.new()
	said.swapped = await is_drawn(cat)
	cat.reparent(root)
	said.leftTheLevel = await is_drawn(cat)
	level.add(cat)
	root.remove_child(cat)
	await is_drawn(door)
	root.add_child(cat)
	said.pooled = await is_drawn(cat)
	level.remove(cat)
	cat.reparent(scene)
	said.removed = await is_drawn(cat)

	var arm := open(input.skinned)
	arm.position = doorway + Vector3(3, 0, 0)
	level.add(arm)
	var skinned: MeshInstance3D = all_of("MeshInstance3D", arm)[0]
	said.skinnedBeyond = await is_drawn(skinned)
	all_of("Skeleton3D", arm)[0].set_bone_pose_position(1, Vector3(-4, 0, 0))
	said.skinnedReachingIn = await is_drawn(skinned)
	arm.free()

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

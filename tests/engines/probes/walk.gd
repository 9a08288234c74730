extends "probe.gd"
## For each of `views` of the level in `file`, its rooms, and the glTF nodes that are neither culled nor out of the frustum.


func run(input: Dictionary) -> Variant:
	var scene := open(input.file)
	var placement := Transform3D()
	if input.get("isMoved"):
		placement = Transform3D(Basis(Vector3.UP, 1.0).scaled(Vector3.ONE * 2.0), Vector3(30, -4, 12))
	scene.transform = placement
	var level: CulleryLevel = scene.get_node("CulleryLevel")
	var meshes := all_of("MeshInstance3D", scene)
	var results := []
	for view: Dictionary in input.views:
		for index in level.portals.size():
			level.portals[index].open = true
		for index: int in view.get("shut", []):
			level.portals[index].open = false
		camera.look_at_from_position(placement * vector(view.eye), placement * vector(view.target))
		var start := Time.get_ticks_usec()
		level.cull()
		var time := Time.get_ticks_usec() - start
		var frustum := camera.get_frustum()
		var drawn := meshes.filter(func(mesh: MeshInstance3D) -> bool: return not level.is_culled(mesh) and is_in(mesh, frustum))
		var room := level.get_room_at(camera.global_position)
		results.append({
			"room": room.room_name if room else null,
			"rooms": level.get_visible_rooms().map(func(each: CulleryRoom) -> String: return each.room_name),
			"nodes": drawn.map(func(mesh: Node) -> int: return mesh.get_meta(CulleryLevel.GLTF_NODE)),
			"milliseconds": time / 1000.0,
		})
	return results


func is_in(mesh: MeshInstance3D, frustum: Array[Plane]) -> bool:
	var box := (mesh.global_transform * mesh.get_aabb()).grow(0.01)
	return frustum.slice(2).all(func(plane: Plane) -> bool: return plane.distance_to(box.get_support(-plane.normal)) <= 0.0)

extends SceneTree
# For Godot 3. Converts the rooms of each of `files`, and gives each portal's rooms, its middle and where it faces.


func _initialize():
	yield(self, "idle_frame")
	var file = File.new()
	file.open("res://.input.json", File.READ)
	var input = parse_json(file.get_as_text())
	var output = {}
	for name in input.files:
		var scene = PackedSceneGLTF.new().import_gltf_scene("res://" + name)
		var manager = RoomManager.new()
		root.add_child(scene)
		root.add_child(manager)
		manager.roomlist = manager.get_path_to(scene)
		manager.rooms_convert()
		output[name] = []
		collect(scene, output[name])
		manager.free()
		scene.free()
	file.open("res://.output.json", File.WRITE)
	file.store_string(to_json(output))
	file.close()
	quit()


func collect(node, portals):
	if node is Portal:
		var middle = node.global_transform.origin
		var ahead = middle - node.global_transform.basis.z.normalized() * 0.25
		var linked = node.get_node_or_null(node.linked_room)
		portals.append({
			"from": node.get_parent().name,
			"to": linked.name if linked else null,
			"middle": [middle.x, middle.y, middle.z],
			"ahead": [ahead.x, ahead.y, ahead.z],
		})
	for child in node.get_children():
		collect(child, portals)

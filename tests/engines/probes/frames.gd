extends "probe.gd"
## Draws each of `views` of the scene in `file` into a PNG of its `name`, and gives the renderer's counts.
## With `paints`, each mesh gets a colour of its own.
## A view may `set` properties, each as a node's path, a name and a value.


func run(input: Dictionary) -> Variant:
	var scene := open(input.file)
	add_sun(input.get("shadows", false))
	var meshes: Array = all_of("MeshInstance3D", scene) if input.get("paints") else []
	for index in meshes.size():
		meshes[index].material_override = StandardMaterial3D.new()
		meshes[index].material_override.albedo_color = Color.from_hsv(fmod(index * 0.618, 1.0), 0.6, 0.9)
	var counts := []
	for view: Dictionary in input.views:
		for setting: Array in view.get("set", []):
			scene.get_node(setting[0]).set(setting[1], setting[2])
		look(view)
		counts.append(await draw_frames())
		if view.has("name"):
			root.get_texture().get_image().save_png("res://%s.png" % view.name)
	return counts

extends "probe.gd"
## For each of `outfits`, the triangles that the model in `file` shows from near by. The first is as it was imported.


func run(input: Dictionary) -> Variant:
	var scene := open(input.file)
	var wardrobe: CulleryWardrobe = scene.get_node("CulleryWardrobe")
	var counts := [count_shown(scene)]
	for outfit: Array in input.outfits:
		for garment in wardrobe.garments:
			wardrobe.wear(garment, garment in outfit)
		counts.append(count_shown(scene))
	return counts


func count_shown(scene: Node) -> int:
	var total := 0
	for mesh: MeshInstance3D in all_of("MeshInstance3D", scene):
		if mesh.is_visible_in_tree() and mesh.visibility_range_begin == 0.0:
			total += triangles_of(mesh.mesh)
	return total

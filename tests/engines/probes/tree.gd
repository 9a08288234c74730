extends "probe.gd"
## For each of `files`, its nodes.


func run(input: Dictionary) -> Variant:
	var trees := {}
	for file: String in input.files:
		var scene := open(file)
		trees[file] = all_of("Node3D", scene).map(describe.bind(scene))
	return trees


func describe(node: Node3D, scene: Node) -> Dictionary:
	var script: Script = node.get_script()
	var found := {
		"name": node.name,
		"path": scene.get_path_to(node),
		"type": script.get_global_name() if script else node.get_class(),
		"position": parts_of(node.global_position),
	}
	if node is GeometryInstance3D:
		found.range = [node.visibility_range_begin, node.visibility_range_end]
		found.waitsFor = node.get_node(node.visibility_parent).name if node.visibility_parent else null
		found.middle = parts_of(node.global_transform * node.custom_aabb.get_center())
		var mesh: Mesh = node.multimesh.mesh if node is MultiMeshInstance3D else node.mesh
		found.triangles = triangles_of(mesh)
		found.hasMaterial = mesh.surface_get_material(0) != null
	if node is MultiMeshInstance3D:
		found.buffer = Array(node.multimesh.buffer)
	return found

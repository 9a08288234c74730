extends "probe.gd"
## For each of `rays` into the scene in `file`, what it hits and where.


func run(input: Dictionary) -> Variant:
	var scene := open(input.file)
	await physics_frame
	await physics_frame
	var hits := []
	for ray: Array in input.rays:
		var query := PhysicsRayQueryParameters3D.create(vector(ray[0]), vector(ray[1]))
		var hit := scene.get_world_3d().direct_space_state.intersect_ray(query)
		hits.append({"path": scene.get_path_to(hit.collider), "point": parts_of(hit.position)} if hit else null)
	return hits

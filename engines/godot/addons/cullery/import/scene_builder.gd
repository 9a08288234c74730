@tool
extends EditorScenePostImportPlugin
## The second half of an import. It carries out the plan that gltf_extension.gd left in the scene.

const GltfExtension := preload("gltf_extension.gd")
const Instancing := preload("instancing.gd")
const Levels := preload("levels.gd")
const Lods := preload("lods.gd")
const SwapTable := preload("swap_table.gd")

const FIELD_OF_VIEW := "cullery/lod_field_of_view"
## That of a new Camera3D, in degrees.
const DEFAULT_FIELD_OF_VIEW := 75.0


func _get_import_options(_path: String) -> void:
	add_import_option_advanced(TYPE_FLOAT, FIELD_OF_VIEW, DEFAULT_FIELD_OF_VIEW, PROPERTY_HINT_RANGE, "1,179,degrees")


func _post_process(scene: Node) -> void:
	var carrier := scene.get_node_or_null(NodePath(GltfExtension.PLAN))
	if not carrier:
		return
	var plan: Dictionary = carrier.get_meta(GltfExtension.PLAN)
	var sidecar: PackedByteArray = plan.sidecar
	carrier.free()

	# Godot has scaled the nodes and the meshes by this, but nothing in the plan.
	var scale: float = get_option_value("nodes/root_scale") if get_option_value("nodes/apply_root_scale") else 1.0
	var nodes: Dictionary[int, Node3D] = {}
	for node: Node in [scene] + scene.find_children("*", "Node3D"):
		if node is Node3D and node.has_meta(CulleryLevel.GLTF_NODE):
			nodes[node.get_meta(CulleryLevel.GLTF_NODE)] = node
			if sidecar.is_empty() or node is not MeshInstance3D:
				node.remove_meta(CulleryLevel.GLTF_NODE)

	Instancing.build(nodes, plan.instances, scale)
	Lods.build(nodes, plan.chains, get_option_value(FIELD_OF_VIEW))
	SwapTable.build(scene, nodes, plan.wardrobe)
	Levels.build(scene, sidecar, scale)

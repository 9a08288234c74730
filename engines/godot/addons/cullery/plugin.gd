@tool
extends EditorPlugin

const GltfExtension := preload("import/gltf_extension.gd")
const SceneBuilder := preload("import/scene_builder.gd")
const Gizmos := preload("rooms/gizmos.gd")

## A glTF file that has none of these in its JSON imports the same with the add-on as without.
const MARKERS: Array[String] = ['"cullery"', "MSFT_lod", "EXT_mesh_gpu_instancing", "LOD0"]

var _extension := GltfExtension.new()
var _builder := SceneBuilder.new()
var _gizmos := Gizmos.new()


func _enter_tree() -> void:
	GLTFDocument.register_gltf_document_extension(_extension)
	add_scene_post_import_plugin(_builder)
	add_node_3d_gizmo_plugin(_gizmos)


func _exit_tree() -> void:
	GLTFDocument.unregister_gltf_document_extension(_extension)
	remove_scene_post_import_plugin(_builder)
	remove_node_3d_gizmo_plugin(_gizmos)


## Files that came into the project before the add-on was enabled were imported without it.
func _enable_plugin() -> void:
	var files := EditorInterface.get_resource_filesystem()
	var affected := _find_affected(files.get_filesystem())
	if not affected.is_empty():
		files.reimport_files(affected)


static func _find_affected(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var paths := PackedStringArray()
	for index in folder.get_subdir_count():
		paths.append_array(_find_affected(folder.get_subdir(index)))
	for index in folder.get_file_count():
		var path := folder.get_file_path(index)
		if MARKERS.any(_read_json(path).containsn):
			paths.append(path)
	return paths


## Empty for a file that is no glTF.
static func _read_json(path: String) -> String:
	match path.get_extension().to_lower():
		"gltf":
			return FileAccess.get_file_as_string(path)
		"glb":
			var file := FileAccess.open(path, FileAccess.READ)
			file.seek(12)
			var length := mini(file.get_32(), file.get_length())
			file.seek(20)
			return file.get_buffer(length).get_string_from_utf8()
	return ""

@tool
class_name CulleryWardrobe
extends Node
## Puts a character's garments on and takes them off, together with the skin under them.
##
## The add-on puts one into each swappable model that is imported.

## Emitted when a garment has been put on or taken off.
signal changed

const CHECKBOX := "wear/"

## The name of each garment.
@export_storage var garments := PackedStringArray()
## The meshes that are switched. Each has a `path`, the garment that it is `part_of` or -1, and those it is `hidden_by`.
@export_storage var parts: Array[Dictionary] = []
## The names of the garments that are on. Assign it whole, or call [method wear].
@export_storage var worn := PackedStringArray():
	set(names):
		worn = names
		_apply()
		changed.emit()


func _ready() -> void:
	_apply()


## Puts a garment on, or takes it off.
func wear(garment: String, on := true) -> void:
	if garment not in garments:
		push_error("There is no garment “%s”. Use one of %s." % [garment, ", ".join(garments)])
		return
	var others := Array(worn).filter(func(other: String) -> bool: return other != garment)
	worn = PackedStringArray(others + [garment] if on else others)


func is_worn(garment: String) -> bool:
	return garment in worn


func _apply() -> void:
	var is_on := func(garment: int) -> bool: return garments[garment] in worn
	for part in parts:
		var mesh := get_node_or_null(part.path) as Node3D
		if mesh:
			mesh.visible = (part.part_of < 0 or is_on.call(part.part_of)) and not Array(part.hidden_by).any(is_on)


## A checkbox for each garment, which a clip can key too.
func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for index in garments.size():
		if garments.find(garments[index]) == index:
			properties.append({"name": CHECKBOX + garments[index], "type": TYPE_BOOL, "usage": PROPERTY_USAGE_EDITOR})
	return properties


func _get(property: StringName) -> Variant:
	if property.begins_with(CHECKBOX):
		return is_worn(property.trim_prefix(CHECKBOX))
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property.begins_with(CHECKBOX):
		wear(property.trim_prefix(CHECKBOX), value)
	return property.begins_with(CHECKBOX)

extends SceneTree
## Makes every warning of GDScript an error in this project, for the addon too, by writing override.cfg.

## Ignoring a result, and inferring a static type with :=, are usual in GDScript.
const ALLOWED: Array[String] = ["return_value_discarded", "inferred_declaration"]


func _initialize() -> void:
	var settings := ConfigFile.new()
	for property: Dictionary in ProjectSettings.get_property_list():
		var path: String = property.name
		if path.begins_with("debug/gdscript/warnings/") and property.type == TYPE_INT and path.get_file() not in ALLOWED:
			settings.set_value("debug", path.trim_prefix("debug/"), 2)
	settings.set_value("debug", "gdscript/warnings/directory_rules", {})
	settings.set_value("debug", "gdscript/warnings/exclude_addons", false)
	quit(settings.save("res://override.cfg"))

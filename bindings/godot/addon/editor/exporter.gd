@tool
extends EditorExportPlugin
## Godot exports only resources. This adds the project's rules, the sheets that they read, and its replays.


func _get_name() -> String:
	return "Ironstep"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	var loaded: Dictionary[String, IronstepRules] = {}
	var wanted: Dictionary[String, bool] = {}
	var included: Dictionary[String, bool] = {}
	var revision := RegEx.create_from_string("(?m)(^|[{,]\\s*)[\"']?ironstep[\"']?\\s*:")
	for path: String in _files_under("res://"):
		if path.get_extension() == "replay":
			wanted[path] = true
		elif path.get_extension() in ["yaml", "yml"] and revision.search(FileAccess.get_file_as_string(path)):
			loaded[path] = IronstepRules.new()
			loaded[path].load_quietly(path)
			for file: String in loaded[path].files():
				wanted[file] = true
				if file != path:
					included[file] = true
	for path: String in wanted:
		add_file(path, FileAccess.get_file_as_bytes(path), false)

	# A part need not load by itself, so only the files that no other includes are judged.
	for path: String in loaded:
		if path not in included and not loaded[path].error().is_empty():
			get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Ironstep", loaded[path].error())


func _files_under(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return found
	for file: String in DirAccess.get_files_at(folder):
		found.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		found.append_array(_files_under(folder.path_join(child)))
	return found

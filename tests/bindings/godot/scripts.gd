extends "case.gd"
## Every script of the project compiles, under the warnings of strict.gd.


func run() -> void:
	expect(ProjectSettings.get_setting("debug/gdscript/warnings/untyped_declaration"), 2, "strictness")
	var count := _compile_under("res://")
	expect(count > 20, true, "the number of scripts")


func _compile_under(folder: String) -> int:
	var count := 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			expect(script != null and script.get_instance_base_type() != &"", true, file + " compiles")
			count += 1
	for child: String in DirAccess.get_directories_at(folder):
		count += _compile_under(folder.path_join(child))
	return count

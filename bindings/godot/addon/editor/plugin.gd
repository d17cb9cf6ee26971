@tool
extends EditorPlugin

const Exporter := preload("exporter.gd")
const MENU_ITEM := "Write Level as Ironstep Map"

var _exporter := Exporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	add_tool_menu_item(MENU_ITEM, _write_level)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	remove_tool_menu_item(MENU_ITEM)


func _write_level() -> void:
	var root := EditorInterface.get_edited_scene_root()
	var level := IronstepLevel.new()
	if root == null or root.scene_file_path.is_empty():
		push_error("Open a level, and save it, before writing it as a map.")
		return
	var path := root.scene_file_path.get_basename() + ".map.yaml"
	if level.write(root, path):
		print("Wrote ", path)
		EditorInterface.get_resource_filesystem().scan()
	else:
		push_error("\n".join(level.errors))

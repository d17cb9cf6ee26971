extends "case.gd"
## A level that is written as a map blocks just where its shapes are.

const MAP := "user://level.map.yaml"


func run() -> void:
	_write_flat_level()
	_write_solid_level()
	_refuse_and_keep_the_file()


func _write_flat_level() -> void:
	var level := Node2D.new()
	var turned := _add(level, StaticBody2D.new(), {"position": Vector2(320, 0), "rotation": PI / 2})
	_add(turned, CollisionShape2D.new(), {"shape": _with(RectangleShape2D.new(), {"size": Vector2(128, 32)})})
	var body := _add(level, StaticBody2D.new(), {})
	var disc := _with(CircleShape2D.new(), {"radius": 32})
	_add(body, CollisionShape2D.new(), {"shape": disc, "position": Vector2(0, 160), "metadata/blocks": "walk"})
	_add(body, CollisionShape2D.new(), {"shape": disc, "position": Vector2(0, -160), "disabled": true})
	_add(body, CollisionShape2D.new(), {"shape": _with(SegmentShape2D.new(), {"a": Vector2(-96, -32), "b": Vector2(-96, 32)})})
	_add(body, CollisionPolygon2D.new(), {"polygon": PackedVector2Array([Vector2(64, 64), Vector2(128, 64), Vector2(64, 128)])})
	_add(_add(level, CharacterBody2D.new(), {}), CollisionShape2D.new(), {"shape": disc})
	_add(level, CollisionShape2D.new(), {"name": "Bounds", "shape": _with(RectangleShape2D.new(), {"size": Vector2(960, 640)})})
	_add(level, Marker2D.new(), {"name": "RedSpawn", "position": Vector2(48, -64)})
	_add_tile(level, Vector2i(-8, 3))
	_check(level, [
		"not free(10, 1.9, 0)", "free(10, 2.1, 0)", "free(10.6, 0, 0)",
		"not free(0, 5.9, 0)", "free(0, 6.1, 0)", "visible(0, 3, 0, 7)", "free(0, -5, 0)", "free(0, 0, 0)",
		"not visible(-2, 0, -4, 0)", "visible(-2, 1.5, -4, 1.5)", "not free(2.5, 2.5, 0)", "free(3.5, 3.5, 0)",
		"free(14.9, 0, 0)", "not free(15.1, 0, 0)", "red_spawn.x == 1.5 and red_spawn.y == -2",
		"not free(-7.25, 3.5, 0)", "free(-7.75, 3.5, 0)"])


## The tile blocks its left half, and is flipped.
func _add_tile(level: Node, cell: Vector2i) -> void:
	var tiles := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	tiles.tile_size = Vector2i(32, 32)
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-16, -16), Vector2(0, -16), Vector2(0, 16), Vector2(-16, 16)])
	var layer := _add(level, TileMapLayer.new(), {"tile_set": tiles}) as TileMapLayer
	layer.set_cell(cell, 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_H)


func _write_solid_level() -> void:
	var level := Node3D.new()
	var body := _add(level, StaticBody3D.new(), {})
	var slab := _with(BoxShape3D.new(), {"size": Vector3(40, 1, 40)})
	var wall := _with(BoxShape3D.new(), {"size": Vector3(4, 2, 1)})
	_add(body, CollisionShape3D.new(), {"shape": slab, "position": Vector3(0, -0.5, 0)})
	_add(body, CollisionShape3D.new(), {"shape": wall, "position": Vector3(5, 1, 3), "rotation": Vector3(0, PI / 4, 0)})
	_add(body, CollisionShape3D.new(), {"shape": CylinderShape3D.new(), "position": Vector3(-5, 1, 0)})
	var grid := _add(level, GridMap.new(), {"mesh_library": MeshLibrary.new()}) as GridMap
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [BoxShape3D.new(), Transform3D.IDENTITY])
	grid.set_cell_item(Vector3i(0, 0, -4), 0)
	_check(level, [
		"free(0, 0, 1)", "not free(6.3, 1.7, 0)", "free(6.3, 4.3, 0)", "not free(-5.45, 0, 0)", "free(-5.45, 0.45, 0)",
		"not free(1, -7, 0)", "free(1.6, -7, 0)"])


func _refuse_and_keep_the_file() -> void:
	var before := FileAccess.get_file_as_string(MAP)
	var level := StaticBody2D.new()
	var bow := PackedVector2Array([Vector2(0, 0), Vector2(64, 64), Vector2(64, 0), Vector2(0, 64)])
	var writer := IronstepLevel.new()
	Engine.print_error_messages = false # Godot cannot make sense of it either
	_add(level, CollisionPolygon2D.new(), {"name": "Bow", "polygon": bow})
	Engine.print_error_messages = true
	expect(writer.write(level, MAP), false, "a polygon that crosses itself")
	expect_text(writer.errors[0], "Bow: the polygon crosses")
	_add(level, CollisionShape2D.new(), {"name": "Edge", "shape": WorldBoundaryShape2D.new()})
	writer.write(level, MAP)
	expect_text(writer.errors[0], "Edge: a WorldBoundaryShape2D cannot")
	expect(FileAccess.get_file_as_string(MAP), before, "the map")
	level.free()
	level = StaticBody2D.new()
	expect(writer.write(level, "user://game.yaml"), false, "writing over a file of the user's")
	level.free()


func _check(level: Node, truths: Array[String]) -> void:
	var writer := IronstepLevel.new()
	var rules := IronstepRules.new()
	var solo := IronstepSolo.new()
	expect(writer.write(level, MAP), true, str(writer.errors))
	write_file("user://game.yaml", "ironstep: 2\ninclude: level.map.yaml\n")
	expect(rules.load_file("user://game.yaml") and solo.start(rules, {}) and solo.step(), true, "the map loads")
	for truth: String in truths:
		expect(solo.evaluate(truth, 0, 0), 1.0, truth)
	level.free()


func _add(parent: Node, child: Node, properties: Dictionary[String, Variant]) -> Node:
	_with(child, properties)
	parent.add_child(child)
	return child


func _with(object: Object, properties: Dictionary[String, Variant]) -> Object:
	for property: String in properties:
		object.set(property, properties[property])
	return object

@tool
class_name IronstepLevel
extends RefCounted
## Writes the collision shapes of a 2D or 3D level as the rules' map, and its markers as constants.

const HEADER := "# Written from a Godot scene. Write it again after each change, and do not edit it."
const BLOCKS: Array[String] = ["walk", "shots", "sight"]
const ROUND_CORNERS := 32 ## Of a polygon that stands for a stretched circle or a capsule.
const FLOOR_HEIGHT := 0.01 ## A 3D shape that reaches no higher is the ground.

var pixels_per_unit := 32.0 ## The value of an IronstepMatch in the level replaces it.
var errors := PackedStringArray() ## Each names its node.

var _root: Node
var _bounds := ""
var _obstacles := PackedStringArray()
var _points: Dictionary[String, String] = {}


## Changes nothing if there are errors, or if the file is there and did not come from a level.
func write(root: Node, path: String) -> bool:
	var text := to_yaml(root)
	if FileAccess.file_exists(path) and not FileAccess.get_file_as_string(path).begins_with(HEADER):
		errors.append("%s was not written from a level, so it is left as it is" % path)
	if not errors.is_empty():
		return false
	var draft := path + ".new"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file == null or not file.store_string(text):
		errors.append("cannot write %s" % path)
		return false
	file.close()
	_check(draft, text)
	if errors.is_empty() and DirAccess.rename_absolute(draft, path) != OK:
		errors.append("cannot replace %s" % path)
	if not errors.is_empty():
		DirAccess.remove_absolute(draft)
	return errors.is_empty()


func to_yaml(root: Node) -> String:
	_root = root
	_bounds = ""
	_obstacles.clear()
	_points.clear()
	errors.clear()
	var nodes: Array[Node] = [root]
	nodes.append_array(root.find_children("*", "", true, false))
	for node: Node in nodes:
		if node is IronstepMatch:
			pixels_per_unit = node.get(&"pixels_per_unit")
	for node: Node in nodes:
		_add_node(node)

	var lines := PackedStringArray([HEADER, "ironstep: 2"])
	if not _points.is_empty():
		lines.append("constants:")
	for point: String in _points:
		lines.append("  %s: %s" % [JSON.stringify(point), _points[point]])
	lines.append("space:")
	if _bounds:
		lines.append("  bounds: " + _bounds)
	lines.append("  obstacles:" if _obstacles else "  obstacles: []")
	return "\n".join(lines + _obstacles) + "\n"


## The loader has the last word, as on a polygon that crosses itself. Its line has the node's path in a comment.
func _check(path: String, text: String) -> void:
	var rules := IronstepRules.new()
	rules.load_quietly(path)
	for found: Dictionary in rules.diagnostics():
		var line: int = found.line
		if found.is_error:
			var culprit := text.get_slice("\n", maxi(line - 1, 0))
			errors.append("%s: %s" % [culprit.get_slice("  # ", 1).strip_edges(), found.message])


func _add_node(node: Node) -> void:
	if node is Marker2D or node is Marker3D:
		_add_marker(node)
	elif node is TileMapLayer:
		_add_tiles(node as TileMapLayer)
	elif node is GridMap:
		_add_grid(node as GridMap)
	elif node is CSGShape3D and node.get(&"use_collision") and _blocks(node) != "nothing":
		_refuse(node, "bake its collision shape first, or set its metadata 'blocks' to nothing")
	elif node.name == &"Bounds" or (_is_static(node.get_parent()) and not node.get(&"disabled")):
		_add_collider(node)


static func _is_static(body: Node) -> bool:
	return (body is StaticBody2D or body is StaticBody3D) and not (body is AnimatableBody2D or body is AnimatableBody3D)


func _add_marker(marker: Node) -> void:
	var point_name := String(marker.name).to_snake_case()
	var origin := _solid_transform(marker).origin
	if point_name in _points:
		_refuse(marker, "another marker is called '%s' too" % point_name)
	var at := _flat_transform(marker).origin if marker is Marker2D else Vector2(origin.x, origin.z)
	_points[point_name] = _point(at) + _comment(marker)


func _add_collider(node: Node) -> void:
	if node is CollisionShape2D and (node as CollisionShape2D).shape:
		_add_flat_shape(node, (node as CollisionShape2D).shape, _flat_transform(node))
	elif node is CollisionShape3D and (node as CollisionShape3D).shape:
		_add_solid_shape(node, (node as CollisionShape3D).shape, _solid_transform(node))
	elif node is CollisionPolygon2D:
		var outline := node as CollisionPolygon2D
		var corners := _flat_transform(node) * outline.polygon
		if outline.build_mode == CollisionPolygon2D.BUILD_SOLIDS:
			_add_polygon(node, corners)
		else:
			for index: int in corners.size():
				_add_wall(node, corners[index - 1], corners[index])
	elif node is CollisionPolygon3D:
		_add_prism(node as CollisionPolygon3D)


func _add_tiles(layer: TileMapLayer) -> void:
	if layer.tile_set == null or not layer.collision_enabled:
		return
	var cells := layer.get_used_cells()
	cells.sort()
	for cell: Vector2i in cells:
		var tile := layer.get_cell_tile_data(cell)
		var place := _flat_transform(layer).translated_local(layer.map_to_local(cell)) * _flips(layer, cell)
		for physics: int in layer.tile_set.get_physics_layers_count() if tile else 0:
			for index: int in tile.get_collision_polygons_count(physics):
				_add_polygon(layer, place * tile.get_collision_polygon_points(physics, index))


static func _flips(layer: TileMapLayer, cell: Vector2i) -> Transform2D:
	var swap := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var mirror := Vector2(-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1)
	return (swap if layer.is_cell_transposed(cell) else Transform2D.IDENTITY).scaled(mirror)


func _add_grid(grid: GridMap) -> void:
	var cells := grid.get_used_cells()
	cells.sort()
	for cell: Vector3i in cells if grid.mesh_library else []:
		var basis := grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var place := _solid_transform(grid) * Transform3D(basis, grid.map_to_local(cell))
		var shapes := grid.mesh_library.get_item_shapes(grid.get_cell_item(cell))
		for index: int in range(0, shapes.size(), 2):
			var shape: Shape3D = shapes[index]
			var offset: Transform3D = shapes[index + 1]
			_add_solid_shape(grid, shape, place * offset)


func _add_flat_shape(node: Node, shape: Shape2D, place: Transform2D) -> void:
	if shape is RectangleShape2D:
		var box := shape.get_rect()
		var corners := [box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)]
		_add_polygon(node, place * PackedVector2Array(corners))
	elif shape is CircleShape2D and place.is_conformal():
		_add_circle(node, place.origin, (shape as CircleShape2D).radius * place.x.length())
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		var half := shape.get_rect().size / 2.0
		var ends := _ring(half.x, Vector2(0, half.y - half.x)) + _ring(half.x, Vector2(0, half.x - half.y))
		_add_hull(node, place * ends)
	elif shape is ConvexPolygonShape2D:
		_add_hull(node, place * (shape as ConvexPolygonShape2D).points)
	elif shape is SegmentShape2D:
		_add_wall(node, place * (shape as SegmentShape2D).a, place * (shape as SegmentShape2D).b)
	elif shape is ConcavePolygonShape2D:
		var ends := place * (shape as ConcavePolygonShape2D).segments
		for index: int in range(1, ends.size(), 2):
			_add_wall(node, ends[index - 1], ends[index])
	else:
		_refuse_shape(node, shape)


## A solid blocks its whole shadow on the ground.
func _add_solid_shape(node: Node, shape: Shape3D, place: Transform3D) -> void:
	var is_round := shape is SphereShape3D or shape is CylinderShape3D or shape is CapsuleShape3D
	var points := PackedVector3Array()
	if shape is WorldBoundaryShape3D and (place * (shape as WorldBoundaryShape3D).plane).normal.y > 0.99:
		return
	if shape is ConvexPolygonShape3D:
		points = (shape as ConvexPolygonShape3D).points
	elif shape is BoxShape3D or is_round:
		points = shape.get_debug_mesh().surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	else:
		_refuse_shape(node, shape)
	points = place * points
	var across := Transform2D(_ground(place.basis.x), _ground(place.basis.z), _ground(place.origin))
	if node.name != &"Bounds" and _is_floor(points):
		return
	if is_round and _ground(place.basis.y).is_zero_approx() and across.is_conformal():
		var radius: float = shape.get(&"radius")
		_add_circle(node, across.origin, radius * across.x.length())
	else:
		_add_hull(node, _shadow(points))


func _add_prism(prism: CollisionPolygon3D) -> void:
	var place := _solid_transform(prism)
	var points := PackedVector3Array()
	for side: float in [-0.5, 0.5]:
		for corner: Vector2 in prism.polygon:
			points.append(place * Vector3(corner.x, corner.y, prism.depth * side))
	if _is_floor(points):
		return
	if _ground(place.basis.z).is_zero_approx():
		_add_polygon(prism, _shadow(points).slice(prism.polygon.size()))
	else:
		_add_hull(prism, _shadow(points))


func _add_circle(node: Node, centre: Vector2, radius: float) -> void:
	if node.name == &"Bounds":
		_add_polygon(node, [centre - Vector2.ONE * radius, centre + Vector2.ONE * radius])
	else:
		_add_obstacle(node, "circle: %s, at: %s" % [_number(radius), _point(centre)])


func _add_hull(node: Node, points: PackedVector2Array) -> void:
	for index: int in points.size():
		points[index] = points[index].snappedf(1e-4)
	_add_polygon(node, Geometry2D.convex_hull(points).slice(0, -1))


func _add_wall(node: Node, from: Vector2, to: Vector2) -> void:
	_add_polygon(node, [from, to, from])


func _add_polygon(node: Node, corners: PackedVector2Array) -> void:
	var texts := PackedStringArray()
	var box := Rect2(corners[0] if corners else Vector2.ZERO, Vector2.ZERO)
	for corner: Vector2 in corners:
		texts.append(_point(corner))
		box = box.expand(corner)
	if node.name != &"Bounds":
		_add_obstacle(node, "polygon: [%s]" % ", ".join(texts))
	elif _bounds:
		_refuse(node, "the level has two shapes called Bounds")
	else:
		var measures := [_number(box.size.x), _number(box.size.y), _point(box.get_center()), _comment(node)]
		_bounds = "{length: %s, width: %s, at: %s}%s" % measures


func _add_obstacle(node: Node, shape: String) -> void:
	var blocks := _blocks(node)
	if blocks != "nothing":
		_obstacles.append("    - {%s%s}%s" % [shape, ", blocks: [%s]" % blocks if blocks else "", _comment(node)])


## The metadata "blocks" of the node or its nearest ancestor that has it, with commas. "" is everything.
func _blocks(node: Node) -> String:
	var holder := node
	while holder != _root and not holder.has_meta(&"blocks"):
		holder = holder.get_parent()
	var words := str(holder.get_meta(&"blocks", "")).replace(",", " ").split(" ", false)
	for word: String in words:
		if word not in BLOCKS and (word != "nothing" or words.size() > 1):
			_refuse(holder, "its metadata 'blocks' must be any of walk, shots and sight, or nothing")
	return ", ".join(words)


func _refuse_shape(node: Node, shape: Resource) -> void:
	if _blocks(node) != "nothing":
		_refuse(node, "a %s cannot be an obstacle. Use convex shapes, or set 'blocks' to nothing" % shape.get_class())


func _refuse(node: Node, why: String) -> void:
	var message := "%s: %s" % [_root.get_path_to(node), why]
	if message not in errors:
		errors.append(message)


func _comment(node: Node) -> String:
	return "  # " + String(_root.get_path_to(node)).c_escape()


## These two work on a scene that is not in a tree. The first gives the rules' units.
func _flat_transform(node: Node) -> Transform2D:
	var own := (node as Node2D).transform if node is Node2D else Transform2D.IDENTITY
	if node == _root or node.get(&"top_level") or not node.get_parent() is CanvasItem:
		return own.scaled(Vector2.ONE / pixels_per_unit)
	return _flat_transform(node.get_parent()) * own


func _solid_transform(node: Node) -> Transform3D:
	if not node is Node3D:
		return Transform3D.IDENTITY
	var own := (node as Node3D).transform
	return own if node == _root or node.get(&"top_level") else _solid_transform(node.get_parent()) * own


static func _ring(radius: float, centre: Vector2) -> PackedVector2Array:
	var ring := PackedVector2Array()
	for index: int in ROUND_CORNERS:
		ring.append(centre + Vector2.from_angle(TAU * index / ROUND_CORNERS) * radius)
	return ring


static func _is_floor(points: PackedVector3Array) -> bool:
	for point: Vector3 in points:
		if point.y > FLOOR_HEIGHT:
			return false
	return true


static func _shadow(points: PackedVector3Array) -> PackedVector2Array:
	var flat := PackedVector2Array()
	for point: Vector3 in points:
		flat.append(_ground(point))
	return flat


static func _ground(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)


static func _point(point: Vector2) -> String:
	return "[%s, %s]" % [_number(point.x), _number(point.y)]


## Four decimals, since the digits after those are the noise of a float.
static func _number(value: float) -> String:
	return String.num(snappedf(value, 1e-4) + 0.0, 4).trim_suffix(".0")

class_name Terrain
extends Node3D
## Builds the ground, the ponds and the forest from the rules' tiles, and keeps the fog's texture up to date.

const LAND := preload("land.gdshader")
const BLOCKS_EVERYTHING := 7
const MARGIN := 12 ## Tiles of forest beyond the map's edge.
const GRASS := Color("5f9147")
const LANE := Color("b39b6b")
const WATER := Color("3d8fc4")
const FOREST_FLOOR := Color("2f5233")

static var fog := ImageTexture.new()
static var map := ImageTexture.new() ## A pixel for each tile.
static var _paints: Dictionary[Color, ShaderMaterial] = {}

var _tiles := Rect2i()
var _blocks := PackedByteArray()

@onready var game: IronstepMatch = %Match


## A paint that is dark where the player's team does not see.
static func fogged(color: Color) -> ShaderMaterial:
	if color not in _paints:
		_paints[color] = ShaderMaterial.new()
		_paints[color].shader = LAND
		_paints[color].set_shader_parameter("tint", color)
		_paints[color].set_shader_parameter("fog", fog)
	return _paints[color]


func _ready() -> void:
	game.started.connect(_build, CONNECT_ONE_SHOT)


func _process(_delta: float) -> void:
	if _tiles.has_area() and game.fog_image():
		fog.update(game.fog_image())


func _build() -> void:
	var tiles := game.rules.tiles()
	var columns: int = tiles.columns
	var rows: int = tiles.rows
	_tiles = Rect2i(0, 0, columns, rows)
	_blocks = tiles.blocks
	fog.set_image(game.fog_image())
	map.set_image(_paint_map())

	var ground := Models.part(Models.Solid.BOX, Color.WHITE)
	ground.scale = Vector3(columns + 4 * MARGIN, 1, rows + 4 * MARGIN)
	ground.position = Vector3(columns / 2.0, -0.5, rows / 2.0)
	ground.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	ground.material_override = fogged(Color.WHITE)
	fogged(Color.WHITE).set_shader_parameter("ground", map)
	add_child(ground)
	_plant_forest()


func _blocks_at(x: int, y: int) -> int:
	return _blocks[y * _tiles.size.x + x] if _tiles.has_point(Vector2i(x, y)) else BLOCKS_EVERYTHING


func _paint_map() -> Image:
	var image := Image.create_empty(_tiles.size.x, _tiles.size.y, false, Image.FORMAT_RGB8)
	for y: int in _tiles.size.y:
		for x: int in _tiles.size.x:
			var off_the_lane := smoothstep(1.5, 3.5, absf(y + 0.5 - _tiles.size.y / 2.0))
			var closed := FOREST_FLOOR if _blocks_at(x, y) == BLOCKS_EVERYTHING else WATER
			image.set_pixel(x, y, closed if _blocks_at(x, y) else LANE.lerp(GRASS, off_the_lane))
	return image


func _plant_forest() -> void:
	var chance := RandomNumberGenerator.new()
	chance.seed = 1
	var kinds: Array[Array] = [[], [], []]
	for y: int in range(-MARGIN, _tiles.size.y + MARGIN):
		for x: int in range(-MARGIN, _tiles.size.x + MARGIN):
			var is_near := _tiles.has_point(Vector2i(x, y))
			if _blocks_at(x, y) == BLOCKS_EVERYTHING and (is_near or chance.randf() < 0.4):
				var kind := chance.rand_weighted([5, 4, 2])
				var size := Vector3(1.3, 1.1, 1.3) if kind == 2 else Vector3(1.3, chance.randf_range(1.4, 2.4), 1.3)
				var at := Vector3(x + chance.randf_range(0.35, 0.65), size.y * 0.4, y + chance.randf_range(0.35, 0.65))
				kinds[kind].append(Transform3D(Basis(Vector3.UP, chance.randf() * TAU).scaled(size), at))
	_scatter(Models.Solid.CONE, Color("2e6b3e"), kinds[0])
	_scatter(Models.Solid.CONE, Color("3f8347"), kinds[1])
	_scatter(Models.Solid.GEM, Color("858a8c"), kinds[2])


func _scatter(solid: Models.Solid, color: Color, places: Array) -> void:
	var many := MultiMeshInstance3D.new()
	many.multimesh = MultiMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.mesh = Models.mesh(solid)
	many.multimesh.instance_count = places.size()
	for index: int in places.size():
		var place: Transform3D = places[index]
		many.multimesh.set_instance_transform(index, place)
	many.material_override = fogged(color)
	add_child(many)

extends Node3D
## A projectile, a bush or any other area, in the colour that the rules give it.

var track: IronstepTrack


func _ready() -> void:
	var about := track.describe()
	var radius: float = about.length
	var color := Color.from_string(track.world.rules().display("volume", track.name, "color"), Color.WHITE)
	if about.moving:
		_add(Models.Solid.BALL, color, Vector3(radius * 4 + 0.3, radius * 2, radius * 2), Vector3.UP)
	elif track.name == "bush":
		_grow_bush(radius, color)
	else:
		_add(Models.Solid.BALL, Color(color, 0.18), Vector3(radius * 2, 0.05, radius * 2), Vector3.ZERO)
		add_child(Models.ring(radius, color))


func _grow_bush(radius: float, color: Color) -> void:
	const TUFTS := 26
	const GOLDEN_ANGLE := 2.4
	for index: int in TUFTS:
		var at := Vector2.from_angle(index * GOLDEN_ANGLE) * radius * sqrt(float(index) / TUFTS)
		var tuft := _add(Models.Solid.CONE, color, Vector3(0.6, 0.9 + index % 3 * 0.15, 0.6), Vector3(at.x, 0.45, at.y))
		tuft.material_override = Terrain.fogged(color.lightened(index % 2 * 0.12))


func _add(solid: Models.Solid, color: Color, size: Vector3, at: Vector3) -> MeshInstance3D:
	var piece := Models.part(solid, color)
	piece.scale = size
	piece.position = at
	add_child(piece)
	return piece

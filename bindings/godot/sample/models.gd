class_name Models
## The sample's figures, put together from Godot's primitive meshes. Each faces +x, as a unit at an angle of 0 does.

enum Solid { BALL, BOX, CONE, DRUM, GEM }

const TEAMS: Array[Color] = [Color("3b8cf0"), Color("e8483f")]
const TEAM := Color.TRANSPARENT ## Stands for the colour of the unit's team.
const SKIN := Color("f0c9a0")
const STEEL := Color("cfd6de")
const STONE := Color("9a978f")
const WOOD := Color("7a5230")
const GOLD := Color("f4c542")
const DARK := Color("2c2638")
const MOSS := Color("6f9a6a")

## A part is a solid, its colour, its size and the place of its centre.
const PARTS := {
	"warden": [
		[Solid.DRUM, TEAM, Vector3(1.0, 1.1, 1.1), Vector3(0, 0.6, 0)],
		[Solid.BALL, STEEL, Vector3(0.65, 0.65, 0.65), Vector3(0, 1.45, 0)],
		[Solid.BALL, STEEL, Vector3(0.7, 0.45, 1.6), Vector3(0, 1.1, 0)],
		[Solid.BOX, GOLD, Vector3(0.12, 1.0, 0.7), Vector3(0.62, 0.7, -0.35)],
		[Solid.BOX, WOOD, Vector3(0.9, 0.1, 0.1), Vector3(0.5, 0.9, 0.65)],
		[Solid.BOX, STEEL, Vector3(0.35, 0.55, 0.35), Vector3(1.0, 0.9, 0.65)],
	],
	"shade": [
		[Solid.CONE, TEAM, Vector3(1.0, 1.5, 1.0), Vector3(0, 0.75, 0)],
		[Solid.BALL, DARK, Vector3(0.7, 0.65, 0.65), Vector3(0, 1.35, 0)],
		[Solid.BOX, STEEL, Vector3(0.8, 0.05, 0.14), Vector3(0.6, 0.8, 0.45)],
		[Solid.BOX, STEEL, Vector3(0.8, 0.05, 0.14), Vector3(0.6, 0.8, -0.45)],
	],
	"witch": [
		[Solid.CONE, TEAM, Vector3(1.1, 1.5, 1.1), Vector3(0, 0.75, 0)],
		[Solid.BALL, SKIN, Vector3(0.55, 0.55, 0.55), Vector3(0, 1.3, 0)],
		[Solid.CONE, Color("6b3fa0"), Vector3(0.8, 0.8, 0.8), Vector3(-0.05, 1.85, 0)],
		[Solid.DRUM, WOOD, Vector3(0.08, 1.7, 0.08), Vector3(0.45, 0.85, 0.45)],
		[Solid.GEM, Color("34d399"), Vector3(0.3, 0.45, 0.3), Vector3(0.45, 1.85, 0.45)],
	],
	"chronist": [
		[Solid.CONE, TEAM, Vector3(1.0, 1.5, 1.0), Vector3(0, 0.75, 0)],
		[Solid.BALL, SKIN, Vector3(0.55, 0.55, 0.55), Vector3(0, 1.35, 0)],
		[Solid.BALL, GOLD, Vector3(0.6, 0.45, 0.62), Vector3(-0.1, 1.5, 0)],
		[Solid.BOX, WOOD, Vector3(0.1, 0.1, 1.2), Vector3(0.7, 0.95, 0)],
		[Solid.BOX, STEEL, Vector3(0.9, 0.06, 0.06), Vector3(0.6, 0.98, 0)],
	],
	"footman": [
		[Solid.DRUM, TEAM, Vector3(0.6, 0.6, 0.6), Vector3(0, 0.3, 0)],
		[Solid.BALL, STEEL, Vector3(0.45, 0.45, 0.45), Vector3(0, 0.78, 0)],
		[Solid.BOX, STEEL, Vector3(0.6, 0.06, 0.1), Vector3(0.45, 0.45, 0.3)],
	],
	"slinger": [
		[Solid.CONE, TEAM, Vector3(0.65, 0.8, 0.65), Vector3(0, 0.4, 0)],
		[Solid.BALL, SKIN, Vector3(0.38, 0.38, 0.38), Vector3(0, 0.78, 0)],
	],
	"ram": [
		[Solid.BOX, WOOD, Vector3(1.1, 0.5, 0.9), Vector3(0, 0.35, 0)],
		[Solid.GEM, TEAM, Vector3(1.4, 0.8, 1.2), Vector3(0, 0.7, 0)],
		[Solid.BALL, STEEL, Vector3(0.6, 0.4, 0.4), Vector3(0.7, 0.4, 0)],
	],
	"troll": [
		[Solid.BALL, MOSS, Vector3(1.6, 1.7, 1.8), Vector3(0, 0.85, 0)],
		[Solid.BALL, MOSS, Vector3(0.8, 0.8, 0.8), Vector3(0.55, 1.7, 0)],
		[Solid.BOX, WOOD, Vector3(1.3, 0.3, 0.3), Vector3(0.8, 0.8, 0.95)],
	],
	"tower": [
		[Solid.DRUM, STONE, Vector3(2.0, 0.5, 2.0), Vector3(0, 0.25, 0)],
		[Solid.DRUM, STONE, Vector3(1.3, 2.4, 1.3), Vector3(0, 1.4, 0)],
		[Solid.DRUM, TEAM, Vector3(1.4, 0.3, 1.4), Vector3(0, 1.7, 0)],
		[Solid.DRUM, STONE, Vector3(1.7, 0.4, 1.7), Vector3(0, 2.6, 0)],
		[Solid.GEM, TEAM, Vector3(0.9, 1.3, 0.9), Vector3(0, 3.5, 0)],
	],
	"base": [
		[Solid.DRUM, STONE, Vector3(3.0, 0.5, 3.0), Vector3(0, 0.25, 0)],
		[Solid.DRUM, GOLD, Vector3(2.2, 0.3, 2.2), Vector3(0, 0.6, 0)],
		[Solid.GEM, TEAM, Vector3(1.9, 2.8, 1.9), Vector3(0, 2.0, 0)],
	],
	"fountain": [
		[Solid.DRUM, STONE, Vector3(1.6, 0.3, 1.6), Vector3(0, 0.15, 0)],
		[Solid.DRUM, Color("7dd3fc"), Vector3(1.3, 0.34, 1.3), Vector3(0, 0.17, 0)],
	],
	"ward": [
		[Solid.DRUM, WOOD, Vector3(0.12, 0.8, 0.12), Vector3(0, 0.4, 0)],
		[Solid.GEM, GOLD, Vector3(0.4, 0.5, 0.4), Vector3(0, 0.95, 0)],
	],
	"stone_wall": [[Solid.BOX, STONE, Vector3(0.8, 1.4, 6), Vector3(0, 0.7, 0)]],
}

static var _meshes: Dictionary[Solid, Mesh] = {}
static var _paints: Dictionary[Color, Material] = {}


static func team_color(team: int) -> Color:
	return TEAMS[team] if team >= 0 else GOLD


static func figure(type: String, team: int) -> Node3D:
	var whole := Node3D.new()
	for entry: Array in PARTS.get(type, PARTS.footman):
		var solid: Solid = entry[0]
		var color: Color = entry[1]
		var piece := part(solid, team_color(team) if color == TEAM else color)
		piece.scale = entry[2]
		piece.position = entry[3]
		whole.add_child(piece)
	return whole


## A solid that is 1 wide and 1 high.
static func part(solid: Solid, color: Color) -> MeshInstance3D:
	var piece := MeshInstance3D.new()
	piece.mesh = mesh(solid)
	piece.material_override = paint(color)
	return piece


static func ring(radius: float, color: Color) -> MeshInstance3D:
	var torus := TorusMesh.new()
	torus.inner_radius = radius - 0.05
	torus.outer_radius = radius + 0.05
	torus.rings = 32
	torus.ring_segments = 4
	var piece := MeshInstance3D.new()
	piece.mesh = torus
	piece.material_override = paint(color)
	piece.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	return piece


static func paint(color: Color) -> Material:
	if color not in _paints:
		var material := StandardMaterial3D.new()
		material.albedo_color = color
		if color.a < 1.0:
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		_paints[color] = material
	return _paints[color]


static func mesh(solid: Solid) -> Mesh:
	if solid not in _meshes:
		_meshes[solid] = _new_mesh(solid)
	return _meshes[solid]


static func _new_mesh(solid: Solid) -> Mesh:
	if solid == Solid.BOX:
		return BoxMesh.new()
	if solid == Solid.BALL or solid == Solid.GEM:
		var ball := SphereMesh.new()
		ball.radial_segments = 10 if solid == Solid.BALL else 5
		ball.rings = 5 if solid == Solid.BALL else 1
		return ball
	var drum := CylinderMesh.new()
	drum.height = 1.0
	drum.top_radius = 0.0 if solid == Solid.CONE else 0.5
	drum.radial_segments = 10
	drum.rings = 0
	return drum

extends Node2D
## Draws any unit or volume as a disc with a nose, until the game has scenes of its own.

const TEAM_COLORS: Array[Color] = [Color.CORNFLOWER_BLUE, Color.TOMATO, Color.MEDIUM_SEA_GREEN, Color.GOLD]

var track: IronstepTrack


func _draw() -> void:
	var about := track.describe()
	var size: float = about.get("radius", about.get("length", 0.0))
	var team: int = about.get("team", -1)
	var radius := maxf(size * track.pixels_per_unit, 4.0)
	var color := TEAM_COLORS[team % TEAM_COLORS.size()] if team >= 0 else Color.GAINSBORO
	draw_circle(Vector2.ZERO, radius, color if track.volume_handle == 0 else Color(color, 0.3))
	draw_line(Vector2.ZERO, Vector2(radius, 0), Color.BLACK, 2.0)

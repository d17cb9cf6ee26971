class_name Hud
extends Control
## What the drawn parts of the HUD share. Each is drawn afresh in every frame, from the world as it is.

const PANEL := Color(0.06, 0.08, 0.12, 0.9)
const EDGE := Color("8a7440")
const HEALTH := Color("4cbf5a")
const MANA := Color("4a8fe7")

@onready var game: IronstepMatch = %Match


func _process(_delta: float) -> void:
	queue_redraw()


func is_playing() -> bool:
	return game.world != null and game.world.tick() >= 0


func frame(area: Rect2) -> void:
	draw_rect(area, PANEL)
	draw_rect(area, EDGE, false, 2.0)


func bar(area: Rect2, share: float, color: Color) -> void:
	draw_rect(area.grow(1.0), Color(0, 0, 0, 0.85))
	draw_rect(Rect2(area.position, area.size * Vector2(clampf(share, 0, 1), 1)), color)


## Writes a line, with its middle at a point.
func write(text: String, at: Vector2, height: int, color := Color.WHITE) -> void:
	var font := get_theme_default_font()
	var start := at + Vector2(-font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, height).x / 2, height * 0.36)
	draw_string_outline(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height, 4, Color(0, 0, 0, color.a))
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height, color)

extends Hud
## The whole map under its fog, with what the team knows of. A click on it sends the hero there.

var _shade := ImageTexture.new()
var _shaded_tick := -1


func _gui_input(event: InputEvent) -> void:
	if event.is_action_pressed("order") and game.own_unit() != 0:
		var at := (event as InputEventMouse).position / size * game.rules.bounds().size
		game.command("move", [at.x, at.y])


func _draw() -> void:
	if not is_playing():
		return
	_update_shade()
	var area := Rect2(Vector2.ZERO, size)
	frame(area.grow(2))
	draw_texture_rect(Terrain.map, area, false)
	draw_texture_rect(_shade, area, false)
	for track: IronstepTrack in game.tracks():
		if track.volume_handle == 0 and (track.seen or not track.hide_when_unseen):
			var team: int = track.describe().get("team", -1)
			var at := Vector2(track.position.x, track.position.y) / game.rules.bounds().size * size
			if track.has_tag("building"):
				bar(Rect2(at - Vector2(4, 4), Vector2(8, 8)), 1.0, Models.team_color(team))
				continue
			if track.has_tag("hero"):
				draw_circle(at, 5.5, Color.WHITE if track.unit == game.own_unit() else Color.BLACK)
			draw_circle(at, 4.0 if track.has_tag("hero") else 2.0, Models.team_color(team))


func _update_shade() -> void:
	const DARKEST := 0.7
	if absi(game.world.tick() - _shaded_tick) < 5 and _shaded_tick >= 0:
		return
	_shaded_tick = game.world.tick()
	var fog := game.fog_image()
	var pixels := PackedByteArray()
	for level: int in fog.get_data():
		pixels.append_array([0, roundi((255 - level) * DARKEST)])
	_shade.set_image(Image.create_from_data(fog.get_width(), fog.get_height(), false, Image.FORMAT_LA8, pixels))

extends Hud
## Bars over the units, numbers that rise from them, tethers, and the score.

const RISE_SECONDS := 0.9
const HEIGHTS := {"tower": 4.6, "base": 3.9, "troll": 2.6}

class Number:
	var event: IronstepEvent
	var place: Vector3
	var age := 0.0

var _numbers: Array[Number] = []
var _tethers: Array[IronstepEvent] = []

@onready var camera: Camera3D = %Camera


func _ready() -> void:
	game.heard.connect(_on_event)
	game.retracted.connect(_on_retraction)
	game.cue_started.connect(func(event: IronstepEvent) -> void: _tethers.append(event))
	game.cue_stopped.connect(func(event: IronstepEvent) -> void: _tethers.erase(event))


func _process(delta: float) -> void:
	super(delta)
	for number: Number in _numbers:
		number.age += delta
	_numbers = _numbers.filter(func(number: Number) -> bool: return number.age < RISE_SECONDS)


func _draw() -> void:
	if not is_playing():
		return
	for tether: IronstepEvent in _tethers:
		var witch := game.track_of(tether.source)
		if witch and tether.track and tether.track.seen:
			draw_line(_above(witch.position, 1.0), _above(tether.track.position, 1.0), Color.HOT_PINK, 3.0, true)
	for track: IronstepTrack in game.tracks():
		if track.volume_handle == 0 and track.seen and track.share("health") > 0.0:
			_draw_bars(track)
	for number: Number in _numbers:
		var color := Color.TOMATO if number.event.unit == game.own_unit() else Color.WHITE
		color.a = 2.0 * (1.0 - number.age / RISE_SECONDS)
		write("%d" % -number.event.value, _above(number.place, 1.2 + number.age * 1.5) + Vector2(24, 0), 18, color)
	_draw_score()


func _on_event(event: IronstepEvent) -> void:
	var is_wound := event.kind == "attribute_changed" and event.name == "health" and event.value <= -1.0
	if is_wound and event.track and event.track.seen and game.own_unit() in [0, event.unit, event.instigator]:
		var number := Number.new()
		number.event = event
		number.place = event.track.position
		_numbers.append(number)


func _on_retraction(event: IronstepEvent) -> void:
	_numbers = _numbers.filter(func(number: Number) -> bool: return number.event.key != event.key)


func _above(place: Vector3, height: float) -> Vector2:
	var point := Vector3(place.x, place.z + height, place.y)
	return -size if camera.is_position_behind(point) else camera.unproject_position(point)


func _draw_bars(track: IronstepTrack) -> void:
	var about := track.describe()
	var team: int = about.team
	var is_hero := track.has_tag("hero")
	var height: float = HEIGHTS.get(track.name, 2.7 if is_hero else 1.4)
	var extent := Vector2(68, 8) if is_hero or track.name in HEIGHTS else Vector2(32, 4)
	var corner := _above(track.position, height) - extent / 2
	var color := HEALTH if track.unit == game.own_unit() else Models.team_color(team)
	bar(Rect2(corner, extent), track.share("health"), color.darkened(0.4) if track.has_tag("state.shielded") else color)
	if is_hero:
		bar(Rect2(corner + Vector2(0, 10), Vector2(68, 3)), track.share("mana"), MANA.lightened(0.4))
		write("%s %d" % [game.rules.display("unit", track.name, "name"), about.level], corner + Vector2(34, -10), 13)


func _draw_score() -> void:
	const FIRST_TEAM_UNIT := -100
	var middle := Vector2(size.x / 2, 28)
	var seconds := floori(float(game.world.tick()) / game.rules.tick_rate())
	frame(Rect2(middle - Vector2(100, 20), Vector2(200, 40)))
	write("%d:%02d" % [floori(seconds / 60.0), seconds % 60], middle, 18)
	for team: int in 2:
		var kills := game.world.attribute(FIRST_TEAM_UNIT - team, "score")
		write("%d" % kills, middle + Vector2(team * 130 - 65, 0), 26, Models.team_color(team).lightened(0.2))

extends Node3D
## Any unit. The match places and turns this node, and the figure inside it walks and strikes.

var track: IronstepTrack

var _figure: Node3D
var _stride := 0.0
var _lunge := 0.0
var _last_place: Vector3


func _ready() -> void:
	var about := track.describe()
	var team: int = about.team
	var radius: float = about.radius
	_figure = Models.figure(track.name, team)
	add_child(_figure)
	if track.has_tag("hero"):
		add_child(Models.ring(radius + 0.2, Models.team_color(team).lightened(0.3)))
	track.hide_when_unseen = not (track.has_tag("building") or track.has_tag("shop.keeper") or team < 0 and radius == 0)
	track.free_when_gone = false
	track.heard.connect(_on_event)
	_last_place = position


func _process(delta: float) -> void:
	if track.gone:
		scale -= Vector3.ONE * minf(delta * 4.0, scale.x - 0.01)
		if scale.x < 0.1:
			queue_free()
		return
	var step := position.distance_to(_last_place)
	_last_place = position
	_stride = _stride + step * 3.0 if step > 0.001 else 0.0
	_lunge = move_toward(_lunge, 0.0, delta * 1.5)
	_figure.position = Vector3(_lunge, absf(sin(_stride)) * 0.15, 0)
	_figure.rotation.z = PI / 2 if track.has_tag("state.dead") else 0.0
	_figure.scale.y = 0.6 if track.has_tag("state.stealthed") else 1.0


func _on_event(event: IronstepEvent) -> void:
	if event.kind == "ability_executed" and not track.has_tag("building"):
		_lunge = 0.35

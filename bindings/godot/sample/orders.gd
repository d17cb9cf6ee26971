extends Node3D
## Turns clicks and keys into the MOBA's commands.

const CAST_ON_A_UNIT: Array[String] = ["pounce", "execute", "tether"]

@onready var game: IronstepMatch = %Match
@onready var camera: Camera3D = %Camera


func _unhandled_input(event: InputEvent) -> void:
	if game.own_unit() == 0 or game.state != IronstepMatch.State.RUNNING:
		return
	var click := event as InputEventMouse
	var at := _ground_under(click.position if click else get_viewport().get_mouse_position())
	if event.is_action_pressed("order"):
		var enemy := _enemy_near(at, 0.5)
		if enemy:
			game.command("attack", [enemy.unit])
		else:
			game.command("move", [at.x, at.y])
		_mark(at, Color.TOMATO if enemy else Color.PALE_GREEN)
	elif event.is_action_pressed("attack_move"):
		game.command("attack_move", [at.x, at.y])
		_mark(at, Color.ORANGE)
	elif event.is_action_pressed("stop"):
		game.command("stop")
	var skills := Skills.of(game)
	for index: int in skills.size():
		if event.is_action_pressed(Skills.action(index)):
			_cast(str(skills[index].name), at)


func _cast(skill: String, at: Vector2) -> void:
	var enemy := _enemy_near(at, 3.0)
	if skill not in CAST_ON_A_UNIT:
		game.command("cast", [skill, at.x, at.y])
	elif enemy:
		game.command("cast_on", [skill, enemy.unit])


func _ground_under(pixel: Vector2) -> Vector2:
	var origin := camera.project_ray_origin(pixel)
	var direction := camera.project_ray_normal(pixel)
	var point := origin - direction * origin.y / minf(direction.y, -0.01)
	return Vector2(point.x, point.z)


func _enemy_near(at: Vector2, reach: float) -> IronstepTrack:
	var nearest: IronstepTrack = null
	for track: IronstepTrack in game.tracks():
		if track.volume_handle == 0 and track.seen and track.has_tag("targetable"):
			var about := track.describe()
			var gap: float = at.distance_to(Vector2(track.position.x, track.position.y)) - about.radius
			if about.team != game.shown_team() and gap < reach:
				nearest = track
				reach = gap
	return nearest


func _mark(at: Vector2, color: Color) -> void:
	var ring := Models.ring(0.6, color)
	ring.position = Vector3(at.x, 0.05, at.y)
	add_child(ring)
	var shrinking := ring.create_tween()
	shrinking.tween_property(ring, "scale", Vector3.ONE * 0.1, 0.45)
	shrinking.tween_callback(ring.queue_free)

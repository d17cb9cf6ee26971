extends "case.gd"
## Two matches in one process, over a slow MultiplayerPeer. Scenes, events and cues stay right through the rollbacks.

const SlowPeer := preload("slow_peer.gd")
const TICKS := 400


class Witness extends IronstepMatch:
	var open: Dictionary[int, bool] = {} ## Heard, and not settled yet.
	var certain := PackedStringArray()
	var loops: Array[IronstepEvent] = []
	var ids: Dictionary[IronstepTrack, int] = {}
	var faults := PackedStringArray()
	var counts := {"retracted": 0, "renumbered": 0, "heroes": 0, "loops": 0, "bangs": 0, "posts": 0, "breaks": []}

	func _init() -> void:
		heard.connect(_on_heard)
		confirmed.connect(_on_settled)
		retracted.connect(_on_settled)
		cue.connect(func(_event: IronstepEvent) -> void: counts.bangs += 1)
		cue_started.connect(func(event: IronstepEvent) -> void: loops.append(event))
		cue_stopped.connect(_on_cue_stopped)
		appeared.connect(func(track: IronstepTrack) -> void: counts.heroes += int(track.name == "hero"))
		interrupted.connect(func(by_seats: PackedInt64Array) -> void: counts.breaks += [by_seats])
		continued.connect(func() -> void: counts.breaks += ["over"])
		posted.connect(func(from: Dictionary, bytes: PackedByteArray) -> void:
			counts.posts += 1 if from.name == "p0_" and bytes == "hello".to_utf8_buffer() else 0)

	func _now_us() -> int:
		return SlowPeer.now_us

	func _on_heard(event: IronstepEvent) -> void:
		if event.key in open:
			faults.append("%s at %d was heard twice" % [event.kind, event.tick])
		open[event.key] = true

	func _on_settled(event: IronstepEvent) -> void:
		if not open.erase(event.key):
			faults.append("%s at %d was settled, but not heard" % [event.kind, event.tick])
		if event.certainty == IronstepEvent.Certainty.CONFIRMED:
			certain.append("%d %s %s %d" % [event.tick, event.kind, event.name, event.unit])
		else:
			counts.retracted += 1
			counts.bangs -= int(event.kind == "cue")

	func _on_cue_stopped(event: IronstepEvent) -> void:
		counts.loops += 1
		if event not in loops:
			faults.append("a cue stopped that had not started")
		loops.erase(event)


func run() -> void:
	var peers: Array[SlowPeer] = [SlowPeer.new(1), SlowPeer.new(2)]
	peers[0].outbox = peers[1].inbox
	peers[1].outbox = peers[0].inbox
	var games: Array[Witness] = [_make_game(0), _make_game(1)]
	games[0].host_peer(peers[0])
	games[1].join_peer(peers[1])
	for frame: int in 3 * TICKS:
		SlowPeer.now_us += 16_667
		_hold("p0_fire", frame % 17 < 9)
		_hold("p1_fire", frame % 13 < 8)
		_hold("p0_move_right", frame % 40 < 20)
		if frame == 60:
			(games[0].world as IronstepSession).post(0, "hello".to_utf8_buffer())
		await process_frame
		for game: Witness in games.slice(0, 1) if frame > 200 and frame < 280 else games:
			game.advance(1.0 / 60)
			_compare_scenes_with_world(game)
		if games.all(func(game: Witness) -> bool: return game.state == IronstepMatch.State.ENDED):
			break
	expect(games[0].counts.breaks, [PackedInt64Array([1]), "over"], "what the host heard when the other froze")
	expect(games[1].counts.retracted > 0 and games[1].counts.renumbered > 0, true, "rollbacks that changed events and ids")
	for game: Witness in games:
		_judge(game)
		game.free()


func _make_game(seat: int) -> Witness:
	var game := Witness.new()
	game.rules_path = "res://tests/duel.yaml"
	game.players = 2
	game.default_scene = load("res://addons/ironstep/placeholder.tscn")
	game.input_prefixes = ["p%d_" % seat]
	game.session_options = {"ticks": TICKS, "input_delay": 0, "window": 12, "name": game.input_prefixes[0]}
	game.record_path = "user://rollback%d.replay" % seat
	for action: String in ["fire", "move_left", "move_right", "move_up", "move_down"]:
		InputMap.add_action(game.input_prefixes[0] + action)
	root.add_child(game)
	game.set_process(false)
	return game


func _hold(action: String, is_down: bool) -> void:
	if is_down:
		Input.action_press(action)
	else:
		Input.action_release(action)


func _compare_scenes_with_world(game: Witness) -> void:
	var wanted := PackedStringArray()
	var shown := PackedStringArray()
	for unit: Dictionary in game.world.units():
		wanted.append("%s %d" % [unit.type, unit.id])
	for volume: Dictionary in game.world.volumes():
		wanted.append("%s %d" % [volume.name, volume.handle])
	for node: Node2D in game.get_children():
		var track: IronstepTrack = node.get(&"track")
		if not node.is_queued_for_deletion():
			shown.append("%s %d" % [track.name, track.volume_handle if track.volume_handle else track.unit])
			_check_identity(game, track, node)
	wanted.sort()
	shown.sort()
	expect(shown, wanted, "the scenes at tick %d" % game.world.tick())
	expect(game.loops.size(), game.world.cues().size(), "the looping cues at tick %d" % game.world.tick())


## A scene stays with its own unit: it keeps its team, and is drawn near it.
func _check_identity(game: Witness, track: IronstepTrack, node: Node2D) -> void:
	var about := track.describe()
	var place: Vector3 = about.position
	if track.volume_handle == 0:
		expect(about.team, node.get_meta(&"team", about.team), "a scene's team")
		node.set_meta(&"team", about.team)
		game.counts.renumbered += 1 if game.ids.get(track, track.unit) != track.unit else 0
		game.ids[track] = track.unit
	expect((node.position / game.pixels_per_unit).distance_to(Vector2(place.x, place.y)) < 3.0, true, "a scene's place")


func _judge(game: Witness) -> void:
	var replay := IronstepReplay.new()
	var offline := PackedStringArray()
	expect(replay.open(game.record_path), true, replay.error())
	while replay.step():
		for event: Dictionary in replay.events():
			offline.append("%d %s %s %d" % [event.tick, event.kind, event.name, event.unit])
	expect(replay.tick(), TICKS - 1, "the last tick")
	expect(game.certain == offline, true, "the confirmed events are the replay's")
	expect(game.faults, PackedStringArray(), "faults")
	expect(game.open.size(), 0, "events that were never settled")
	expect(game.counts.heroes, 2, "scenes made for heroes")
	expect(game.counts.posts, 1, "messages")
	expect(game.counts.bangs, roundi(replay.attribute(1, "shots") + replay.attribute(2, "shots")), "cues that stand")
	expect(game.counts.loops > 20, true, "looping cues")
	game.stop()
	expect(game.loops.size(), 0, "cues that loop after the match")

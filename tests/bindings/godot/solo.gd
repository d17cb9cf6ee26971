extends "case.gd"
## A match alone and its replay, and what is said about mistakes.

const TICK := 1.0 / 60

var _game := IronstepMatch.new()
var _bangs := 0


func run() -> void:
	InputMap.add_action("fire")
	_game.rules_path = "res://tests/duel.yaml"
	_game.default_scene = load("res://addons/ironstep/placeholder.tscn")
	_game.cue.connect(func(_event: IronstepEvent) -> void: _bangs += 1)
	root.add_child(_game)
	_game.set_process(false)
	await _play()
	_watch()
	_resume()
	_hide_the_unseen()
	_stop_from_a_handler()
	Engine.print_error_messages = false
	_load_broken_rules()
	_make_wrong_calls()
	Engine.print_error_messages = true


func _play() -> void:
	_game.record_path = "user://solo.replay"
	_game.play_solo()
	_game.advance(0.0)
	var hero := _game.track_of(_game.own_unit())
	Input.action_press("ui_right")
	_game.advance(10.5 * TICK)
	Input.action_release("ui_right")
	expect(is_equal_approx((hero.node as Node2D).position.x, 0.95 * 32), true, "halfway through the tenth step of 0.1")

	Input.action_press("fire")
	Input.action_release("fire")
	_game.advance(0.1 * TICK)
	await process_frame
	await process_frame
	_game.advance(0.1 * TICK)
	_game.advance(0.5 * TICK)
	expect([hero.attribute("shots"), hero.share("shots"), _bangs], [1.0, 0.001, 1], "a tap between two ticks")
	var fire: Dictionary = _game.world.abilities(hero.unit)[0]
	expect([fire.name, fire.cooldown, fire.refusals], ["fire", 0.1, PackedStringArray(["cooldown"])], "the ability")
	expect(_game.rules.display("ability", "fire", "name"), "Fire", "its display")

	_game.command("leap", [-3, 2.5])
	_game.advance(TICK)
	expect([(hero.node as Node2D).position, hero.jumped], [Vector2(-96, 80), true], "a teleport")
	for frame: int in 60:
		_game.advance(TICK)
	_game.record_path = ""


func _watch() -> void:
	_game.play_replay("user://solo.replay")
	for frame: int in 20:
		_game.advance(TICK)
	expect([_bangs, _names()], [2, ["bolt", "hero", "spark"]], "a third of a second into the replay")
	_game.speed = 0.0
	for sought: Array in [[5, ["hero"]], [15, ["bolt", "hero", "spark"]], [1000, ["hero"]]]:
		var tick: int = sought[0]
		_game.seek(tick)
		_game.advance(TICK)
		expect([_bangs, _names()], [2, sought[1]], "after seeking to %d" % tick)
	expect(_game.state, IronstepMatch.State.ENDED, "the state at the end")
	_game.speed = -1.0
	var last := _game.world.tick()
	_game.advance(5 * TICK)
	expect(last - _game.world.tick() in [4, 5, 6], true, "running backwards")
	_game.speed = 1.0
	var rules := _game.rules
	_game.stop()
	expect([rules.tick_rate(), _names()], [60, []], "a replay's rules outlive it, and its scenes do not")


func _resume() -> void:
	var replay := IronstepReplay.new()
	replay.open("user://solo.replay")
	replay.seek(40)
	_game.resume_from = replay
	for play: Callable in [_game.play_solo, _game.host_udp]:
		expect(play.call(), OK, _game.error_message)
		for frame: int in 3:
			_game.advance(0.0)
		expect([_game.world.tick() >= 40, _game.world.attribute(1, "shots")], [true, 1.0], "resuming by %s" % play)
	_game.resume_from = null


func _hide_the_unseen() -> void:
	_game.players = 2
	_game.sight_of = IronstepMatch.OWN_TEAM
	_game.play_solo()
	_game.advance(0.0)
	var other := _game.track_of(_game.world.player_unit(1)).node as Node2D
	expect([other.visible, _game.fog_at(Vector2(0, 0)), _game.fog_at(Vector2(20, 0))], [false, 255, 0], "far apart")
	_game.command("leap", [18, 0])
	_game.advance(TICK)
	expect([other.visible, _game.fog_at(Vector2(0, 0)), _game.fog_at(Vector2(20, 0))], [true, 128, 255], "close")
	expect(_game.fog_image().get_size(), Vector2i(30, 30), "the fog's size")


func _stop_from_a_handler() -> void:
	for source: Signal in [_game.started, _game.appeared, _game.heard]:
		source.connect(func(_anything: Variant = null) -> void: _game.stop(), CONNECT_ONE_SHOT)
		_game.play_solo()
		_game.advance(TICK)
		expect([_game.world, _names()], [null, []], "after stopping in " + source.get_name())


func _load_broken_rules() -> void:
	write_file("user://main.yaml", "ironstep: 2\ninclude: part.yaml\n")
	write_file("user://part.yaml", "ironstep: 2\nunits:\n  hero: {radiuss: 1}\n")
	_game.rules_path = "user://main.yaml"
	expect(_game.play_solo(), FAILED, "broken rules")
	expect_text(_game.error_message, "user://part.yaml:3:10: ")
	expect(_game.rules.diagnostics()[0].line, 3, "the line")
	_game.rules_path = "res://absent.yaml"
	_game.play_solo()
	expect_text(_game.error_message, "res://absent.yaml: ")
	_game.rules_path = ""
	_game.play_solo()
	expect_text(_game.error_message, "set its rules_path")
	_game.play_replay("user://main.yaml")
	expect_text(_game.error_message, "user://main.yaml: ")


func _make_wrong_calls() -> void:
	_game.rules_path = "res://tests/duel.yaml"
	_game.play_solo()
	for wrong: Array in [["lap", [], "no command 'lap'"], ["leap", [1], "takes 2 arguments, not 1"],
			[ "leap", [1, NAN], "'y' of 'leap' must be a finite number"], ["leap", ["a", 1], "'x' of 'leap'"]]:
		var values: Array = wrong[1]
		expect(_game.command(str(wrong[0]), values), FAILED, str(wrong))
		expect_text(_game.error_message, str(wrong[2]))
	expect(_game.rules.load_file("res://tests/duel.yaml"), false, "loading over rules that are in use")
	_game.session_options = {"windw": 1}
	_game.host_udp()
	expect_text(_game.error_message, "no option 'windw'")
	_game.session_options = {}
	expect(_game.join_udp("nonsense"), FAILED, "a wrong invite")
	expect(_game.host_peer(ENetMultiplayerPeer.new()), FAILED, "a peer that is not open")

	var idle := IronstepSolo.new()
	expect([idle.step(), idle.units(), idle.rules() == null, idle.tick()], [false, [], true, -1], "a world that has not started")
	expect([idle.start(null, {}), idle.start(IronstepRules.new(), {})], [false, false], "starting without rules")


func _names() -> Array:
	var names := []
	for node: Node in _game.get_children():
		var track: IronstepTrack = node.get(&"track")
		if not node.is_queued_for_deletion():
			names.append(track.name)
	names.sort()
	return names

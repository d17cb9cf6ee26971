extends "case.gd"
## One of two processes. Arguments: udp or enet, host or join, and a folder for the invite and the replay.
## Over UDP it plays the sample with injected clicks. Over ENet it plays the duel with injected keys, and the peer is the
## scene tree's.

const TICKS := 90

var _game: IronstepMatch


func run() -> void:
	Engine.max_fps = 60
	if arguments[0] == "udp":
		var sample := (load("res://main.tscn") as PackedScene).instantiate()
		sample.set_script(null)
		root.add_child(sample)
		_game = sample.get_node("Match")
		(sample.get_node("Camera") as Camera3D).position = Vector3(32, 17, 29)
	else:
		InputMap.add_action("fire")
		_game = IronstepMatch.new()
		_game.rules_path = "res://tests/duel.yaml"
		root.add_child(_game)
	_game.players = 2
	_game.session_options = {"ticks": TICKS, "timeout_ms": 60_000}
	_game.record_path = "%s/%s.replay" % [arguments[2], arguments[1]]
	_game.started.connect(_inject_input)
	if arguments[1] == "host":
		_host()
	else:
		await _join()
	var message: String = await _game.ended
	expect(_game.world.tick(), TICKS - 1, "the last tick, when " + message)
	for seat: int in 2:
		var place: Vector3 = _game.world.unit(_game.world.player_unit(seat)).position
		expect(place.x > 4 and place.x < 60 if arguments[0] == "udp" else place.y > 1, true, "seat %d has moved" % seat)


func _host() -> void:
	var invite: String
	if arguments[0] == "udp":
		_game.host_udp()
		invite = _game.invite()
	else:
		var peer := ENetMultiplayerPeer.new()
		peer.set_bind_ip("127.0.0.1")
		peer.create_server(0)
		get_multiplayer().multiplayer_peer = peer
		_game.host_peer(peer)
		invite = str(peer.host.get_local_port())
	write_file(arguments[2] + "/invite", invite)


func _join() -> void:
	while not FileAccess.file_exists(arguments[2] + "/invite") or FileAccess.get_size(arguments[2] + "/invite") == 0:
		await process_frame
	var invite := FileAccess.get_file_as_string(arguments[2] + "/invite")
	if arguments[0] == "udp":
		_game.join_udp(invite)
	else:
		var peer := ENetMultiplayerPeer.new()
		peer.create_client("127.0.0.1", int(invite))
		_game.join_peer(peer)


func _inject_input() -> void:
	await process_frame
	if arguments[0] == "udp":
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_RIGHT
		click.pressed = true
		click.position = root.get_visible_rect().get_center()
		root.push_input(click, true)
	else:
		var key := InputEventKey.new()
		key.keycode = KEY_DOWN
		key.pressed = true
		Input.parse_input_event(key)

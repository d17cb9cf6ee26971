class_name IronstepMatch
extends Node
## Plays one match: alone, from a replay, or online. It reads the InputMap, keeps a scene for each unit and volume, and
## turns events into signals. docs/guides/godot.md is the manual.

signal started ## There is a world to show.
signal ended(message: String) ## The rules, the replay or the session has ended. The last state stays until [method stop].
signal failed(message: String) ## A call or the match has failed. The message is in the log too.

signal appeared(track: IronstepTrack) ## After its scene has been made.
signal disappeared(track: IronstepTrack) ## Before its scene is freed.

signal heard(event: IronstepEvent) ## Each event once, as soon as it is known. Online it may be a prediction.
signal confirmed(event: IronstepEvent) ## Each event once, when it is certain.
signal retracted(event: IronstepEvent) ## One that was heard, and did not happen after all.
signal cue(event: IronstepEvent) ## The events of the kind "cue", as they are heard.
signal cue_started(event: IronstepEvent) ## A looping cue has come on.
signal cue_stopped(event: IronstepEvent) ## Once for each start, with the same object.

signal state_changed(state: State)
signal noticed(message: String) ## A line for a log, such as "player 2 timed out".
signal interrupted(by_seats: PackedInt64Array) ## The match stands still for these, or with none for the host.
signal continued ## After an interruption.
signal desynced(report: String)
signal peers_changed(peers: Array) ## Someone has come or gone.
signal posted(from: Dictionary, bytes: PackedByteArray) ## A message of the lobby, from [method IronstepSession.post].

## Of a session, as iron_session_state. Alone and in a replay it is RUNNING or ENDED.
enum State { CONNECTING, WAITING, LOADING, RUNNING, PAUSED, DESYNCED, ENDING, ENDED }
enum Fog { UNEXPLORED = 0, EXPLORED = 128, SEEN = 255 }
enum Role { HOST, RELAY, REFEREE, PLAYER, SPECTATOR }

const OWN_TEAM := -1
const EVERYTHING := -2
const MAX_CATCH_UP := 0.25 ## Seconds of one long frame that a solo match makes up.
const TOKEN_SIZE := 16

const Controls := preload("controls.gd")
const PeerTransport := preload("peer_transport.gd")
const Stage := preload("stage.gd")

@export_file("*.yaml", "*.yml") var rules_path := ""
@export var autoplay := false ## Calls [method play_solo] when the node is ready.
@export_range(1, 64) var players := 1 ## Alone, bots play the seats that no person here does.
@export var match_seed := 0
@export var record_path := "" ## Such as user://last.replay.

@export_group("Scenes")
@export var scenes: Dictionary[String, PackedScene] = {} ## By the name of a unit type or a volume.
@export var default_scene: PackedScene ## For all the others.
@export var scene_parent: Node ## This node, if it is not set.
@export var pixels_per_unit := 32.0 ## For 2D scenes. In 3D a unit is a metre.
@export var sight_of := EVERYTHING ## The team whose sight is shown, or OWN_TEAM (-1), or EVERYTHING (-2).

@export_group("Input")
@export var input_prefixes := PackedStringArray([""]) ## One for each person here, put before the names of actions.
@export var full_tilt := 127 ## An axis at its action's full strength.
@export var reads_input := true ## While it is off, as for a chat box, the controls are neutral.

@export_group("Online")
@export_range(0, 63) var bots := 0 ## Seats that this peer fills with bots, after those of its people.
@export var session_options: Dictionary = {} ## Members of iron_session_options, such as {"window": 0}.

var rules: IronstepRules
var world: IronstepWorld ## An IronstepSolo, IronstepReplay or IronstepSession. Null while nothing is playing.
var state := State.ENDED
var seats := PackedInt64Array() ## Those of the people here.
var speed := 1.0 ## Alone or in a replay. 0 pauses, and a replay runs backwards below that.
var error_message := ""
var resume_from: IronstepWorld ## A world, other than [member world], that a match alone or hosted here plays on from.

## Whoever shows this gets this peer's seats. Keep it, and set it again after a restart, to rejoin.
var token := Crypto.new().generate_random_bytes(TOKEN_SIZE)

var _stage := _new_stage()
var _controls: Array[Controls] = []
var _transport: PeerTransport
var _events: Array = []
var _ticks_due := 0.0
var _has_started := false
var _own_team := -1 ## Kept while the player has no unit.
var _desyncs := 0
var _is_interrupted := false
var _peer_changes := 0
var _recording_error := ""
var _fog := PackedByteArray()
var _fog_grid := {}
var _fog_of := ""


# Not _ready or _process, so that a script that extends this one may have its own.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_process(true)
			if autoplay:
				play_solo.call_deferred()
		NOTIFICATION_PROCESS:
			advance(get_process_delta_time())
		NOTIFICATION_EXIT_TREE:
			stop()


func play_solo() -> Error:
	var solo := IronstepSolo.new()
	var seat_count := maxi(players, input_prefixes.size())
	if not _load_rules():
		return FAILED
	var works := solo.start(rules, {"players": seat_count, "seed": match_seed})
	works = works and (resume_from == null or solo.restore(resume_from.save()))
	if not works or (record_path and not solo.record(record_path)):
		return _fail(solo.error())
	for seat: int in range(input_prefixes.size(), seat_count):
		solo.set_bot(seat, true)
	seats = range(input_prefixes.size())
	_ticks_due = 1.0
	return _begin(solo, State.RUNNING)


## Plays a replay under the rules that it holds. One that is cut short plays as far as it goes, with a warning.
func play_replay(path: String) -> Error:
	stop()
	var replay := IronstepReplay.new()
	if not replay.open(path):
		return _fail(replay.error())
	if not replay.is_whole():
		push_warning("%s: %s" % [path, replay.error()])
	rules = replay.rules()
	_events = replay.events() if replay.step() else []
	return _begin(replay, State.RUNNING)


## Hosts over encrypted UDP, and [method invite] then gives what the others join with. "0.0.0.0:PORT" lets in other
## machines. [param public_address] is what the invite names, if that differs.
func host_udp(address := "127.0.0.1", public_address := "", role := Role.HOST) -> Error:
	return _go_online(role, null, address, public_address)


func join_udp(invite_text: String, role := Role.PLAYER) -> Error:
	return _go_online(role, null, invite_text, "")


## Hosts over a MultiplayerPeer that is a server.
func host_peer(peer: MultiplayerPeer, role := Role.HOST) -> Error:
	if role >= Role.PLAYER or not _is_open(peer) or peer.get_unique_id() != MultiplayerPeer.TARGET_PEER_SERVER:
		return _fail("host_peer needs a MultiplayerPeer that is open as the server, and a role that sequences")
	return _go_online(role, peer, "", "")


func join_peer(peer: MultiplayerPeer, role := Role.PLAYER) -> Error:
	if role < Role.PLAYER or not _is_open(peer) or peer.get_unique_id() == MultiplayerPeer.TARGET_PEER_SERVER:
		return _fail("join_peer needs a MultiplayerPeer that is open as a client, and a role that joins")
	return _go_online(role, peer, "", "")


func invite() -> String:
	var session := world as IronstepSession
	return session.invite() if session else ""


## Sends one of the rules' commands, from the first person here or from another seat. Numbers, units' ids and names are
## given as they are in the rules.
func command(command_name: String, arguments := [], seat := -1) -> Error:
	var sender := seat if seat >= 0 or seats.is_empty() else seats[0]
	if sender < 0 or world == null or world is IronstepReplay:
		return _fail("there is no seat here to send '%s' from" % command_name)
	return OK if world.call(&"command", sender, command_name, arguments) else _fail(world.error())


## Goes to a tick of the replay, or the nearest that it has. The events on the way are not heard.
func seek(tick: int) -> Error:
	var replay := world as IronstepReplay
	if replay == null:
		return _fail("only a replay can seek")
	return OK if replay.seek(clampi(tick, replay.first_tick(), replay.last_tick())) else _fail(replay.error())


## Online, tells the others and then emits [signal ended], after a round trip or two. Otherwise it is [method stop].
func leave() -> void:
	var session := world as IronstepSession
	if session:
		session.leave()
	else:
		stop()


## Finishes the recording, and frees the world and every scene, at once.
func stop() -> void:
	var last := world
	var session := world as IronstepSession
	if session and state != State.ENDED:
		session.leave()
		_turn_session(session)
	world = null
	state = State.ENDED
	seats = []
	_transport = null
	_events = []
	_stage.clear()
	if last and not last.close():
		_fail(last.error())


## Every unit and volume that is being drawn.
func tracks() -> Array[IronstepTrack]:
	return _stage.tracks.values()


## The track of the unit that has this id at present, or null.
func track_of(unit: int) -> IronstepTrack:
	return _stage.tracks.get(world.unit_key(unit)) if world else null


## The oldest unit of the first person here, or 0.
func own_unit() -> int:
	return world.player_unit(seats[0]) if world and not seats.is_empty() else 0


## The team whose sight is shown, or -1 if everything is.
func shown_team() -> int:
	if sight_of == OWN_TEAM and own_unit() != 0:
		_own_team = world.unit(own_unit()).team
	return _own_team if sight_of == OWN_TEAM else maxi(sight_of, -1)


## A pixel for each cell of fog, for a texture: black unexplored, half red explored, and red seen. Null if the rules have none.
func fog_image() -> Image:
	if not _update_fog():
		return null
	var columns: int = _fog_grid.columns
	var rows: int = _fog_grid.rows
	return Image.create_from_data(columns, rows, false, Image.FORMAT_R8, _fog)


## The fog at a point of the rules.
func fog_at(point: Vector2) -> Fog:
	if not _update_fog():
		return Fog.SEEN
	var area: Rect2 = _fog_grid.area
	var columns: int = _fog_grid.columns
	var rows: int = _fog_grid.rows
	var cell := Vector2i((point - area.position) / area.size * Vector2(columns, rows))
	cell = cell.clamp(Vector2i.ZERO, Vector2i(columns - 1, rows - 1))
	return _fog[cell.y * columns + cell.x] as Fog


## One frame of the match. The node calls it, unless its processing is turned off.
func advance(delta: float) -> void:
	var playing := world
	if playing == null:
		return
	var next_state := state
	if playing is IronstepSolo:
		next_state = _advance_solo(playing as IronstepSolo, delta)
	elif playing is IronstepReplay:
		next_state = _advance_replay(playing as IronstepReplay, delta)
	elif state != State.ENDED:
		next_state = _advance_session(playing as IronstepSession)
	if world == playing and playing.tick() >= 0:
		_present(delta)
	if world == playing and next_state != state:
		state = next_state
		state_changed.emit(state)
		if world == playing and state == State.ENDED:
			ended.emit(_end_message())


## The clock of a session, which a test may replace.
func _now_us() -> int:
	return Time.get_ticks_usec()


func _new_stage() -> Stage:
	var stage := Stage.new(self)
	stage.appeared.connect(appeared.emit)
	stage.disappeared.connect(disappeared.emit)
	stage.cue_started.connect(cue_started.emit)
	stage.cue_stopped.connect(cue_stopped.emit)
	return stage


func _load_rules() -> bool:
	stop()
	if rules_path.is_empty():
		_fail("the match has no rules: set its rules_path")
		return false
	rules = IronstepRules.new()
	var uid := ResourceUID.text_to_id(rules_path) # which the inspector may have stored in place of the path
	if not rules.load_file(ResourceUID.get_id_path(uid) if ResourceUID.has_id(uid) else rules_path):
		error_message = rules.error() # the loader has written every error to the log
		failed.emit(error_message)
		return false
	_controls.clear()
	for prefix: String in input_prefixes:
		_controls.append(Controls.new(rules, prefix))
		var missing := _controls[-1].missing_actions()
		if not missing.is_empty():
			push_warning("The InputMap lacks these actions, which stay neutral: " + ", ".join(missing))
	return true


func _go_online(role: Role, peer: MultiplayerPeer, address: String, public_address: String) -> Error:
	if not _load_rules():
		return FAILED
	var session := IronstepSession.new()
	var nonce := Crypto.new().generate_random_bytes(8).decode_s64(0) | 1
	var options := {"role": role, "nonce": nonce, "players": players, "seed": match_seed}
	if role == Role.HOST or role == Role.PLAYER:
		options["local_players"] = input_prefixes.size() + bots
	if record_path:
		options["record_path"] = record_path
	options.merge(session_options, true)
	var works := session.start(rules, options, token, resume_from if role < Role.PLAYER else null)
	if not works or (peer == null and not session.open_udp(address, public_address)):
		return _fail(session.error())
	if peer:
		_transport = PeerTransport.new(session, peer, multiplayer)
	return _begin(session, State.CONNECTING)


static func _is_open(peer: MultiplayerPeer) -> bool:
	return peer != null and peer.get_connection_status() != MultiplayerPeer.CONNECTION_DISCONNECTED


func _begin(new_world: IronstepWorld, first_state: State) -> Error:
	world = new_world
	state = first_state
	error_message = ""
	_has_started = false
	_desyncs = 0
	_is_interrupted = false
	_peer_changes = 0
	_recording_error = ""
	_own_team = -1
	_fog_grid = rules.fog_grid()
	_fog_of = ""
	return OK


func _fail(message: String) -> Error:
	error_message = message
	push_error(message)
	failed.emit(message)
	return FAILED


func _read_input() -> void:
	for person: int in mini(seats.size(), _controls.size()):
		var buttons := _controls[person].buttons() if reads_input else 0
		world.call(&"set_input", seats[person], buttons, _controls[person].axes(full_tilt if reads_input else 0))


func _advance_solo(solo: IronstepSolo, delta: float) -> State:
	_read_input()
	_ticks_due += minf(delta, MAX_CATCH_UP) * maxf(speed, 0.0) * rules.tick_rate()
	while _ticks_due >= 1.0 and world == solo and not solo.has_ended():
		_ticks_due -= 1.0
		if not solo.step():
			_fail(solo.error())
		_events.append_array(solo.events())
	solo.set_fraction(_ticks_due)
	return State.ENDED if solo.has_ended() else State.RUNNING


func _advance_replay(replay: IronstepReplay, delta: float) -> State:
	var due := replay.run_clock(delta, speed)
	var works := due >= replay.tick() or replay.seek(due)
	while works and replay.tick() < due:
		works = replay.step()
		_events.append_array(replay.events() if works else [])
	if not works and state != State.ENDED:
		_fail(replay.error())
	return State.ENDED if not works or replay.tick() == replay.last_tick() else State.RUNNING


func _advance_session(session: IronstepSession) -> State:
	_read_input()
	if not _turn_session(session):
		session.disconnect_link(0)
		_fail(session.error())
		return State.ENDED
	_events = session.events()
	var info := session.describe()
	var local_seats: PackedInt64Array = info.local_seats
	seats = local_seats.slice(0, input_prefixes.size())
	for seat: int in local_seats.slice(input_prefixes.size()):
		session.set_bot(seat, true)
	_report(session, info)
	return info.state


func _turn_session(session: IronstepSession) -> bool:
	if _transport:
		_transport.receive(_now_us())
	var works := session.update(_now_us())
	if _transport:
		_transport.send()
	return works


func _report(session: IronstepSession, info: Dictionary) -> void:
	for notice: String in session.take_notices():
		noticed.emit(notice)
	if info.peer_changes != _peer_changes:
		_peer_changes = info.peer_changes
		peers_changed.emit(session.peers())
	for message: Dictionary in session.messages():
		posted.emit(message.from, message.bytes)
	if info.interrupted != _is_interrupted:
		_is_interrupted = info.interrupted
		if _is_interrupted:
			interrupted.emit(info.interrupted_by)
		else:
			continued.emit()
	if info.desyncs != _desyncs:
		_desyncs = info.desyncs
		desynced.emit(session.desync_text())
	if info.recording_error != _recording_error:
		_recording_error = info.recording_error
		_fail(_recording_error)


## Any handler may stop the match or start another, so each stage first asks whether this one is still on.
func _present(delta: float) -> void:
	var playing := world
	var events := _events
	_events = []
	_stage.follow(delta)
	if not _has_started:
		_has_started = true
		started.emit()
	_stage.show_scenes()
	for members: Dictionary in events:
		if world == playing:
			_announce(_stage.make_event(members))
	if world == playing:
		_stage.follow_cues(playing.cues())
	_stage.sweep()


func _announce(event: IronstepEvent) -> void:
	if event.first:
		heard.emit(event)
		if event.track:
			event.track.heard.emit(event)
		if event.kind == "cue":
			cue.emit(event)
	if event.certainty == IronstepEvent.Certainty.CONFIRMED:
		confirmed.emit(event)
	elif event.certainty == IronstepEvent.Certainty.RETRACTED:
		retracted.emit(event)


func _end_message() -> String:
	var session := world as IronstepSession
	if session:
		return error_message if session.describe().state != State.ENDED else session.describe().end_message
	return "the match is over" if world.has_ended() else "the replay is over"


## Working out what a team sees takes time, so it is done once for each state.
func _update_fog() -> bool:
	if world == null or world.tick() < 0 or _fog_grid.is_empty():
		return false
	var team := shown_team()
	var wanted := "%d %s" % [team, world.state_hash()]
	if wanted != _fog_of:
		_fog_of = wanted
		_fog = world.fog(team)
		if team < 0:
			_fog.fill(Fog.SEEN)
	return true

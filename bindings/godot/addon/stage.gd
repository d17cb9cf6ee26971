extends RefCounted
## Keeps a track and a scene for each unit and volume of a match, and the looping cues that are on.

signal appeared(track: IronstepTrack)
signal disappeared(track: IronstepTrack)
signal cue_started(event: IronstepEvent)
signal cue_stopped(event: IronstepEvent)

## Of a row of [method IronstepWorld.track].
enum Column { KEY, STATE, NAME, UNIT, VOLUME, PLACED, JUMPED, X, Y, Z, FACING, SEEN_BY, COUNT }
enum State { NEW, KEPT, GONE }

const MILLIONTH := 1e-6

var tracks: Dictionary[int, IronstepTrack] = {}

var _host: IronstepMatch
var _new: Array[IronstepTrack] = []
var _gone: Array[IronstepTrack] = []
var _cues: Dictionary[String, IronstepEvent] = {}


func _init(host: IronstepMatch) -> void:
	_host = host


## Brings the tracks up to date. It runs none of the game's code, which might stop the match halfway.
func follow(delta: float) -> void:
	var world := _host.world
	var team := _host.shown_team()
	var rows := world.track(delta)
	for row: int in range(0, rows.size(), Column.COUNT):
		var key := rows[row + Column.KEY]
		if rows[row + Column.STATE] == State.GONE:
			_retire(tracks[key])
			continue
		if rows[row + Column.STATE] == State.NEW:
			_admit(key, world.rules().text(rows[row + Column.NAME]))
		var track := tracks[key]
		track.unit = rows[row + Column.UNIT]
		track.volume_handle = rows[row + Column.VOLUME]
		track.jumped = rows[row + Column.JUMPED] != 0
		track.position = Vector3(rows[row + Column.X], rows[row + Column.Y], rows[row + Column.Z]) * MILLIONTH
		track.facing = deg_to_rad(rows[row + Column.FACING] * MILLIONTH)
		track.seen = team < 0 or _is_seen(track, rows[row + Column.SEEN_BY] & (1 << team) != 0)
		track.placed = rows[row + Column.PLACED] != 0


## Makes the scenes of new tracks, and moves them all.
func show_scenes() -> void:
	for track: IronstepTrack in tracks.values():
		_place(track, track.turns)
	while not _new.is_empty():
		var track: IronstepTrack = _new.pop_front()
		_make_scene(track)
		appeared.emit(track)
		_place(track, track.turns)


## Frees what has gone, once its last events have been heard.
func sweep() -> void:
	while not _gone.is_empty():
		var track: IronstepTrack = _gone.pop_front()
		if tracks.get(track.key) == track:
			tracks.erase(track.key)
		disappeared.emit(track)
		if track.free_when_gone and is_instance_valid(track.node):
			track.node.queue_free()


## Compares the cues that are on with those that were, which is right after a rollback, a seek or a late join too.
func follow_cues(starts: Array) -> void:
	var on: Dictionary[String, Dictionary] = {}
	for members: Dictionary in starts:
		var identity := "%d %s " % [members.unit_key, members.name]
		while identity in on:
			identity += "+"
		on[identity] = members
	for identity: String in _cues.keys():
		if identity not in on and identity in _cues:
			var start := _cues[identity]
			_cues.erase(identity)
			cue_stopped.emit(start)
	for identity: String in on:
		if identity not in _cues and _host.world != null:
			_cues[identity] = make_event(on[identity])
			cue_started.emit(_cues[identity])


func make_event(members: Dictionary) -> IronstepEvent:
	var event := IronstepEvent.new(members)
	event.track = tracks.get(event.unit_key)
	return event


func clear() -> void:
	follow_cues([])
	for track: IronstepTrack in _new:
		tracks.erase(track.key)
	_new.clear()
	for track: IronstepTrack in tracks.values():
		_retire(track)
	sweep()


func _admit(key: int, track_name: String) -> void:
	var track := IronstepTrack.new()
	track.world = _host.world
	track.pixels_per_unit = _host.pixels_per_unit
	track.key = key
	track.name = track_name
	tracks[key] = track
	_new.append(track)


func _retire(track: IronstepTrack) -> void:
	if not track.gone:
		track.gone = true
		_gone.append(track)


## No team sees a volume as such. It is shown with its source, if it has none, or where the fog is clear.
func _is_seen(track: IronstepTrack, sees_unit: bool) -> bool:
	if track.volume_handle == 0 or sees_unit:
		return sees_unit
	return track.unit <= 0 or _host.fog_at(Vector2(track.position.x, track.position.y)) == IronstepMatch.Fog.SEEN


func _make_scene(track: IronstepTrack) -> void:
	var scene: PackedScene = _host.scenes.get(track.name, _host.default_scene)
	if scene != null:
		track.node = scene.instantiate()
		track.node.set(&"track", track)
		track.node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		_place(track, false) # not turned yet, since its _ready may clear `turns`
		(_host.scene_parent if _host.scene_parent else _host).add_child(track.node)


func _place(track: IronstepTrack, turns: bool) -> void:
	if track.gone or not is_instance_valid(track.node):
		return
	var shown := track.placed and (track.seen or not track.hide_when_unseen)
	var flat := track.node as Node2D
	var solid := track.node as Node3D
	if flat:
		flat.position = Vector2(track.position.x, track.position.y) * _host.pixels_per_unit
		flat.rotation = track.facing if turns else flat.rotation
		flat.visible = shown
	elif solid:
		solid.position = Vector3(track.position.x, track.position.z, track.position.y)
		solid.rotation.y = -track.facing if turns else solid.rotation.y
		solid.visible = shown

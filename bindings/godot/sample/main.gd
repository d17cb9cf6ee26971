extends Node3D
## Starts the kind of match that the command line asks for, and follows the player's hero with the camera.

const USAGE := "The arguments are --host [ADDRESS], --join INVITE or --replay FILE, and --seed NUMBER."
const CAMERA_OFFSET := Vector3(0, 17, 13)
const CAMERA_MARGIN := 10.0 ## It comes no nearer to either end of the map.
const TEAM_SIZE := 3

var _arguments := OS.get_cmdline_user_args()

@onready var game: IronstepMatch = %Match
@onready var camera: Camera3D = %Camera


func _ready() -> void:
	if "llvmpipe" in RenderingServer.get_video_adapter_name():
		_draw_cheaply()
	game.match_seed = int(_value_of("--seed", str(randi())))
	game.players = 2 * TEAM_SIZE
	if "--replay" in _arguments:
		game.play_replay(_value_of("--replay", game.record_path))
	elif "--host" in _arguments:
		game.bots = game.players - 2
		if game.host_udp(_value_of("--host", "127.0.0.1")) == OK:
			print("The other player joins with: --join ", game.invite())
	elif "--join" in _arguments:
		game.record_path = "user://joined.replay"
		game.join_udp(_value_of("--join", ""))
	elif _arguments.is_empty() or _arguments[0] == "--seed":
		game.play_solo()
	else:
		printerr(USAGE)
		get_tree().quit(2)


func _process(delta: float) -> void:
	var is_watching := game.world != null and game.seats.is_empty()
	var hero := game.track_of(game.world.player_unit(0) if is_watching else game.own_unit())
	if hero:
		var x := clampf(hero.position.x, CAMERA_MARGIN, game.rules.bounds().size.x - CAMERA_MARGIN)
		var wanted := Vector3(x, 0, hero.position.y) + CAMERA_OFFSET
		camera.position = wanted if hero.jumped else camera.position.lerp(wanted, 1.0 - exp(-8.0 * delta))


## Without a graphics card, these take three quarters of a frame's time.
func _draw_cheaply() -> void:
	get_viewport().msaa_3d = Viewport.MSAA_DISABLED
	get_viewport().scaling_3d_scale = 0.6
	var sun: DirectionalLight3D = $Sun
	sun.shadow_enabled = false
	sun.light_energy *= 2.0 # this renderer draws a light brighter when it casts shadows


func _value_of(flag: String, default: String) -> String:
	var next := _arguments.find(flag) + 1
	var is_given := next > 0 and next < _arguments.size() and not _arguments[next].begins_with("--")
	return _arguments[next] if is_given else default

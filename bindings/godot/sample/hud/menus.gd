extends Hud
## Picking a hero, the shop, the replay's slider, and what is said before and after a match.

const HEROES: Array[String] = ["warden", "shade", "witch", "chronist"]
const HELP := "Click to move or attack.  A: attack-move.  S: stop.  Skills aim at the pointer."

var _picks := HBoxContainer.new()
var _shop := VBoxContainer.new()
var _afterwards := HBoxContainer.new()
var _slider := HSlider.new()
var _news := ""


func _ready() -> void:
	game.started.connect(_stock, CONNECT_ONE_SHOT)
	game.started.connect(func() -> void: _news = "")
	game.ended.connect(func(message: String) -> void: _news = message)
	game.failed.connect(func(message: String) -> void: _news = message)
	_button(_afterwards, "Play again", _play_again)
	_button(_afterwards, "Watch the replay", func() -> void: game.play_replay(game.record_path))
	_slider.custom_minimum_size.x = 560
	_slider.value_changed.connect(func(tick: float) -> void: game.seek(roundi(tick)))
	for menu: Control in [_picks, _shop, _afterwards, _slider]:
		add_child(menu)


func _process(delta: float) -> void:
	super(delta)
	var hero := game.own_unit()
	var replay := game.world as IronstepReplay
	_picks.visible = hero != 0 and game.world.evaluate("tick < picking_time", hero, 0) != 0.0
	_shop.visible = hero != 0 and game.world.evaluate("at_home", hero, 0) != 0.0
	_afterwards.visible = game.state == IronstepMatch.State.ENDED
	_slider.visible = replay != null
	if replay:
		_slider.set_block_signals(true)
		_slider.max_value = replay.last_tick()
		_slider.value = replay.tick()
		_slider.set_block_signals(false)
	_picks.position = Vector2((size.x - _picks.size.x) / 2, 92)
	_shop.position = Vector2(12, size.y - _shop.size.y - 12)
	_afterwards.position = (size - _afterwards.size) / 2
	_slider.position = Vector2((size.x - _slider.size.x) / 2, size.y - 40)


func _draw() -> void:
	var middle := Vector2(size.x / 2, size.y / 2 - 80)
	if _picks.visible:
		write("Pick a hero", Vector2(middle.x, 74), 16)
		write(HELP, Vector2(middle.x, size.y - 170), 16)
	if _shop.visible:
		_draw_shop()
	if game.state == IronstepMatch.State.ENDED and is_playing() and game.world.has_ended():
		var winner := game.world.winner()
		frame(Rect2(middle - Vector2(200, 55), Vector2(400, 175)))
		write("Red wins" if winner else "Blue wins", middle, 56, Models.team_color(winner).lightened(0.2))
	elif game.state == IronstepMatch.State.ENDED:
		write(_news, middle, 20)
	elif not is_playing():
		write("Waiting for the other player", middle, 24)


## Its heading, and how many of each ware the player has.
func _draw_shop() -> void:
	write("Shop", _shop.position + Vector2(_shop.size.x / 2, -14), 16, Models.GOLD)
	for ware: Button in _shop.get_children():
		var owned := game.world.item_count(game.seats[0], ware.name)
		if owned > 0:
			write("x%d" % owned, _shop.position + ware.position + Vector2(ware.size.x + 18, ware.size.y / 2), 16)


func _stock() -> void:
	for hero: String in HEROES:
		var pick := _button(_picks, game.rules.display("unit", hero, "name"), game.command.bind("pick", [hero]))
		pick.tooltip_text = game.rules.display("unit", hero, "description")
	for item: String in game.rules.definitions("item"):
		var price := game.world.evaluate(item + ".price", 0, 0)
		if price > 0.0:
			var label := "%s  %d" % [game.rules.display("item", item, "name"), price]
			_button(_shop, label, game.command.bind("buy", [item])).name = item


func _play_again() -> void:
	game.match_seed = randi()
	game.play_solo()


func _button(menu: Control, text: String, action: Callable) -> Button:
	var style := StyleBoxFlat.new()
	style.bg_color = PANEL
	style.border_color = EDGE
	style.set_border_width_all(1)
	style.set_content_margin_all(6)
	var button := Button.new()
	button.text = text
	button.focus_mode = Control.FOCUS_NONE
	button.add_theme_stylebox_override("normal", style)
	button.pressed.connect(action)
	menu.add_child(button)
	return button

extends "case.gd"
## The manual's first screen moves a unit, and its other scripts run. The files are its blocks that begin with
## `# game.yaml`, `# game.gd` and `# hero.gd`.


func run() -> void:
	var game: IronstepMatch = (load("res://game.gd") as GDScript).new()
	root.add_child(game)
	game.set_process(false)
	Input.action_press("ui_right")
	game.advance(0.25)
	var hero := game.get_child(0) as Node2D
	expect(hero.position.round(), Vector2(5 * 32 + 48, 5 * 32), "the hero after a quarter of a second")

	var scene := PackedScene.new()
	var body := Node2D.new()
	body.set_script(load("res://hero.gd"))
	scene.pack(body)
	body.free()
	game.scenes["hero"] = scene
	game.play_solo()
	game.advance(0.1)
	await process_frame
	expect(game.track_of(game.own_unit()).turns, false, "the manual's own scene")

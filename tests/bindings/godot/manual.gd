extends "case.gd"
## The manual's first screen moves a unit, and its other scripts run. The files are its blocks that begin with
## `# game.yaml`, `# game.gd` and `# hero.gd`.

const TURNED := """
ironstep: 2
attributes: {health: {max: 80}, gold: {}}
units: {hero: {attributes: {health: 20, gold: 5}}, dog: {}}
script:
  - {at: 0, spawn: hero, position: [0, 0], angle: 90}
  - {at: 0, spawn: dog, position: [2, 0], angle: 90}
"""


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

	write_file("user://turned.yaml", TURNED)
	game.rules_path = "user://turned.yaml"
	expect(game.play_solo(), OK, game.error_message)
	game.advance(0.0)
	var upright := game.track_of(1)
	expect((upright.node as Node2D).rotation, 0.0, "a scene that does not turn, of a unit that begins turned")
	expect(is_equal_approx((game.track_of(2).node as Node2D).rotation, PI / 2), true, "one that does, in its first frame")
	expect([upright.share("health"), upright.share("gold")], [0.25, 0.0], "a share of a constant max, and of none")

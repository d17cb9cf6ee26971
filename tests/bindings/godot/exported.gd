class_name ExportedCase
extends "case.gd"
## The main loop of an exported game, with no project beside it: the MOBA's includes, extends and sheets are all there.


func run() -> void:
	expect(FileAccess.file_exists("res://project.godot"), false, "a project's own file")
	var game: IronstepMatch = current_scene
	expect(game.state, IronstepMatch.State.RUNNING, game.error_message)
	game.advance(0.1)
	var hero := game.track_of(game.own_unit())
	var sheet := FileAccess.get_file_as_string("res://rules/moba/heroes/stats.csv")
	expect_text(sheet, "%s,1,%d," % [hero.name, hero.attribute("max_health")])
	expect(hero.has_tag("hero"), true, "the tag that it extends")
	expect(game.play_replay("res://tests/golden.replay"), OK, game.error_message)

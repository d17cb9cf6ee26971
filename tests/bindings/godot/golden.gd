extends "case.gd"
## Arguments: a replay, and what `ironstep hashes`, `inputs` and `rules` wrote of it, with its seed and players.
## The replay gives every hash, stepping and seeking. So does a world that this script feeds with the commands.

var _hashes := PackedStringArray()


func run() -> void:
	for line: String in FileAccess.get_file_as_string(arguments[1]).split("\n", false):
		_hashes.append(line.get_slice(" ", 1))
	_play_the_replay()
	_feed_the_inputs()
	print("%d hashes" % _hashes.size())


func _play_the_replay() -> void:
	var replay := IronstepReplay.new()
	expect(replay.open(arguments[0]), true, replay.error())
	expect(replay.last_tick() + 1, _hashes.size(), "ticks")
	for wanted: String in _hashes:
		replay.step()
		expect(replay.state_hash(), wanted, "the replay's hash at %d" % replay.tick())
	expect(replay.diverged_tick(), -1, "the diverged tick")
	for tick: int in [7, _hashes.size() - 2, 0]:
		replay.seek(tick)
		expect(replay.state_hash(), _hashes[tick], "the hash after seeking to %d" % tick)


func _feed_the_inputs() -> void:
	var rules := IronstepRules.new()
	var solo := IronstepSolo.new()
	rules.load_file(arguments[3])
	expect(solo.start(rules, {"seed": int(arguments[4]), "players": int(arguments[5])}), true, solo.error())
	var inputs := FileAccess.open(arguments[2], FileAccess.READ)
	var columns := inputs.get_csv_line()
	var cells := inputs.get_csv_line()
	for tick: int in _hashes.size():
		while cells.size() > 1 and int(cells[0]) == tick:
			var row: Dictionary[String, String] = {}
			for index: int in columns.size():
				row[columns[index]] = cells[index]
			_feed(solo, row)
			cells = inputs.get_csv_line()
		solo.step()
		expect(solo.state_hash(), _hashes[tick], "the fed world's hash at %d" % tick)


func _feed(solo: IronstepSolo, row: Dictionary[String, String]) -> void:
	if row.get("command", ""):
		var values := []
		for column: String in ["arg1", "arg2", "arg3", "arg4"]:
			var cell: String = row.get(column, "")
			if cell.is_valid_float():
				values.append(float(cell))
			elif cell:
				values.append(cell)
		expect(solo.command(int(row["player"]), row["command"], values), true, solo.error())

extends SceneTree
## What each test script extends. It overrides run, and the process ends with 1 if an expectation failed.
## A script's own error does not stop Godot, so the caller also looks for the last line, and for errors in the log.

var arguments := OS.get_cmdline_user_args()

var _failures := 0


func run() -> void:
	await process_frame


func expect(actual: Variant, expected: Variant, what: String) -> void:
	if not is_same(actual, expected) and (typeof(actual) != typeof(expected) or actual != expected):
		_failures += 1
		print("FAILED: %s: got %s, expected %s" % [what, actual, expected])


func expect_text(actual: String, part: String) -> void:
	expect(part in actual, true, "'%s' in '%s'" % [part, actual])


func write_file(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _initialize() -> void:
	await process_frame
	await run()
	print("failed" if _failures else "passed")
	quit(1 if _failures else 0)

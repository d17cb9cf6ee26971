extends RefCounted
## Reads one person's buttons and axes from the InputMap, by the names that the rules give them.

const SIDES := {"_x": ["_left", "_right"], "_y": ["_up", "_down"]}
const ARROW_KEYS := {"move_left": "ui_left", "move_right": "ui_right", "move_up": "ui_up", "move_down": "ui_down"}

var _buttons: PackedStringArray
var _negatives: PackedStringArray
var _positives: PackedStringArray


func _init(rules: IronstepRules, prefix: String) -> void:
	for button: String in rules.definitions("button"):
		_buttons.append(prefix + button)
	for axis: String in rules.definitions("axis"):
		var stem := prefix + (axis.left(-2) if axis.right(2) in SIDES else axis)
		var sides: Array = SIDES.get(axis.right(2), ["_negative", "_positive"])
		_negatives.append(_or_arrow_key(stem + str(sides[0])))
		_positives.append(_or_arrow_key(stem + str(sides[1])))


func missing_actions() -> PackedStringArray:
	var missing := PackedStringArray()
	for action: String in _buttons + _negatives + _positives:
		if not InputMap.has_action(action):
			missing.append(action)
	return missing


## A tap that began and ended within one frame counts as a press.
func buttons() -> int:
	var held := 0
	for bit: int in _buttons.size():
		var action := _buttons[bit]
		if InputMap.has_action(action) and (Input.is_action_pressed(action) or Input.is_action_just_pressed(action)):
			held |= 1 << bit
	return held


func axes(full_tilt: int) -> PackedInt64Array:
	var tilts := PackedInt64Array()
	for index: int in _positives.size():
		tilts.append(roundi((_strength(_positives[index]) - _strength(_negatives[index])) * full_tilt))
	return tilts


static func _strength(action: String) -> float:
	return Input.get_action_strength(action) if InputMap.has_action(action) else 0.0


static func _or_arrow_key(action: String) -> String:
	return action if InputMap.has_action(action) else ARROW_KEYS.get(action, action)

class_name Skills
## Which of the hero's abilities goes on which key.

const SHARED: Array[String] = ["place_ward", "recall", "drink"]


## The hero's own three, and then those that every hero has.
static func of(game: IronstepMatch) -> Array[Dictionary]:
	var own: Array[Dictionary] = []
	var shared: Array[Dictionary] = []
	for ability: Dictionary in game.world.abilities(game.own_unit()):
		if ability.name != "attack":
			(shared if ability.name in SHARED else own).append(ability)
	return own + shared


static func action(index: int) -> String:
	return "skill_%d" % (index + 1)


static func key(index: int) -> String:
	return (InputMap.action_get_events(action(index))[0] as InputEventKey).as_text_physical_keycode()

extends Hud
## The player's hero: its level, skills, bars, gold and effects.

const SKILL_SIZE := Vector2(68, 62)
const FIRST_PLAYER_UNIT := -200


func _draw() -> void:
	var hero := game.track_of(game.own_unit())
	if hero == null:
		return
	frame(Rect2(Vector2.ZERO, size))
	write(game.rules.display("unit", hero.name, "name"), Vector2(66, 22), 22)
	write("Level %d" % hero.describe().level, Vector2(66, 48), 14)
	write("Attack %d" % hero.attribute("attack_damage"), Vector2(66, 70), 13, Color.LIGHT_GRAY)
	write("%d gold" % game.world.attribute(FIRST_PLAYER_UNIT - game.seats[0], "gold"), Vector2(66, 98), 18, Models.GOLD)
	var skills := Skills.of(game)
	for index: int in skills.size():
		_draw_skill(skills[index], Skills.key(index), Rect2(Vector2(140 + index * 76, 10), SKILL_SIZE))
	_draw_gauge(hero, "health", Rect2(140, 80, 448, 15), HEALTH)
	_draw_gauge(hero, "mana", Rect2(140, 99, 448, 12), MANA)
	_draw_effects(hero)


func _draw_skill(skill: Dictionary, key: String, area: Rect2) -> void:
	var skill_name: String = skill.name
	var cooldown: float = skill.cooldown
	var refusals: PackedStringArray = skill.refusals
	var color := Color.from_string(game.rules.display("ability", skill_name, "color"), Color.GRAY)
	var mana: float = game.world.cost(game.own_unit(), skill_name).get("mana", 0.0)
	var is_ready := refusals.is_empty() or refusals == PackedStringArray(["condition"])
	draw_rect(area, color.darkened(0.4 if is_ready else 0.82))
	draw_rect(area, color if is_ready else Color.DIM_GRAY, false, 2.0)
	write("%d" % ceili(cooldown) if "cooldown" in refusals else key, area.get_center() - Vector2(0, 6), 24)
	write(game.rules.display("ability", skill_name, "name").get_slice(" ", 0), area.get_center() + Vector2(0, 20), 12)
	if mana > 0.0:
		write("%d" % mana, Vector2(area.end.x - 11, area.position.y + 9), 11, MANA.lightened(0.5))


func _draw_gauge(hero: IronstepTrack, attribute: String, area: Rect2, color: Color) -> void:
	bar(area, hero.share(attribute), color)
	var most := game.world.attribute_max(hero.unit, attribute)
	write("%d / %d" % [hero.attribute(attribute), most], area.get_center(), 12)


func _draw_effects(hero: IronstepTrack) -> void:
	var at := Vector2(50, -16)
	for effect: Dictionary in game.world.effects(hero.unit):
		var effect_name: String = effect.name
		var remaining: float = effect.remaining
		if remaining >= 0.0:
			var color := Color.from_string(game.rules.display("effect", effect_name, "color"), Color.WHITE)
			write("%s %d" % [game.rules.display("effect", effect_name, "name"), ceili(remaining)], at, 15, color)
			at.x += 110

class_name IronstepTrack
extends RefCounted
## One unit or volume, for as long as it is drawn. A scene's root gets it by declaring [code]var track: IronstepTrack[/code].
## Keep the track, and never its [member unit]: a rollback can give the same unit another id.

## An event of this unit, heard once.
@warning_ignore("unused_signal")
signal heard(event: IronstepEvent)

var world: IronstepWorld
var pixels_per_unit: float
var key: int
var name: String ## Of the unit's type, or of the volume.
var unit: int ## Its id at present, or a volume's source.
var volume_handle: int ## A volume's handle at present, or 0 for a unit.
var node: Node ## Its scene, or null if it has none.

var position: Vector3 ## Where it is drawn, in the rules' coordinates, with z up.
var facing: float ## In radians, from +x towards +y.
var placed: bool ## It has a position.
var jumped: bool ## It did not travel to here since the last frame, so cut its trail.
var seen: bool ## By the team that is being shown.
var gone: bool

var turns := true ## Clear it for a sprite that stays upright.
var hide_when_unseen := true ## Clear it for a building that stays on the map in the fog.
var free_when_gone := true ## Clear it to play a death first, and then free the scene yourself.


func attribute(attribute_name: String) -> float:
	return 0.0 if gone else world.attribute(unit, attribute_name)


## The attribute as a share of its [code]max[/code], for a bar. It is 0 if there is no [code]max[/code].
func share(attribute_name: String) -> float:
	var most := 0.0 if gone else world.attribute_max(unit, attribute_name)
	return attribute(attribute_name) / most if most > 0.0 else 0.0


func has_tag(tag: String) -> bool:
	return not gone and world.tag_count(unit, tag) > 0


## Its entry in [method IronstepWorld.units] or [method IronstepWorld.volumes]. Empty once it is gone.
func describe() -> Dictionary:
	if gone:
		return {}
	if volume_handle == 0:
		return world.unit(unit)
	return world.volume(volume_handle)

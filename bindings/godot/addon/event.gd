class_name IronstepEvent
extends RefCounted
## Something that happened in the match. include/ironstep/event.h says what the members hold for each kind.

enum Certainty { PREDICTED, CONFIRMED, RETRACTED }

var kind: String ## Such as "attribute_changed".
var tick: int
var name: String ## Of the attribute, ability, cue or whatever else the kind is about.
var flags: PackedStringArray ## Such as "cooldown", for "ability_failed".
var unit: int ## Whom it happened to.
var unit_key: int
var track: IronstepTrack ## That unit's, or null if it is not being drawn.
var source: int
var instigator: int ## Who gets the credit.
var value: float
var total: float
var ability: String
var item: String
var effect: String
var handle: int
var params: Dictionary

var key: int ## Online, the same each time that this event is reported.
var first := true ## It has not been reported before.
var certainty := Certainty.CONFIRMED


func _init(members: Dictionary) -> void:
	for member: String in members:
		set(member, members[member])

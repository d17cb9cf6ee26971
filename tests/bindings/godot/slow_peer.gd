extends MultiplayerPeerExtension
## One end of a link in virtual time, which delays every packet and loses some.

const DELAY_US := 50_000
const LOSE_EVERY := 11

static var now_us := 0

var outbox: Array ## The other end's inbox.
var inbox := []

var _id: int
var _sent := 0
var _has_greeted := false


func _init(id: int) -> void:
	_id = id


func _poll() -> void:
	if not _has_greeted:
		_has_greeted = true
		peer_connected.emit(_get_packet_peer())


func _put_packet_script(packet: PackedByteArray) -> Error:
	_sent += 1
	if _sent % LOSE_EVERY != 0:
		outbox.append([now_us + DELAY_US, packet])
	return OK


func _get_available_packet_count() -> int:
	return 1 if inbox and inbox[0][0] <= now_us else 0


func _get_packet_script() -> PackedByteArray:
	return inbox.pop_front()[1]


func _get_unique_id() -> int:
	return _id


func _get_packet_peer() -> int:
	return 3 - _id


func _is_server() -> bool:
	return _id == 1


func _get_connection_status() -> ConnectionStatus:
	return CONNECTION_CONNECTED


func _get_packet_channel() -> int:
	return 0


func _get_packet_mode() -> TransferMode:
	return TRANSFER_MODE_UNRELIABLE


func _set_target_peer(_peer: int) -> void:
	pass


func _set_transfer_channel(_channel: int) -> void:
	pass


func _set_transfer_mode(_mode: TransferMode) -> void:
	pass


func _close() -> void:
	pass

extends RefCounted
## Carries a session's datagrams over a MultiplayerPeer, whose server is the sequencer. If the scene tree has that peer,
## they go through its SceneMultiplayer, beside the game's RPCs. Otherwise this polls the peer itself.

const MARK := 0xA7 ## The first byte of each packet, which tells it from any that the game sends.
const RAW := 3 ## SceneMultiplayer puts this before the bytes that it sends. The other end may be using one.
const SERVER := MultiplayerPeer.TARGET_PEER_SERVER
const GREETING_US := 5_000_000 ## How long a peer may hold a link that the session has not accepted.

var _session: IronstepSession
var _peer: MultiplayerPeer
var _shared: SceneMultiplayer
var _is_sequencer: bool
var _now_us: int
var _links: Dictionary[int, int] = {} ## By the id of the peer at the other end.
var _free_until: Dictionary[int, int] = {} ## By link: when to take it back, if it is free then.


func _init(session: IronstepSession, peer: MultiplayerPeer, tree_api: MultiplayerAPI) -> void:
	_session = session
	_peer = peer
	_is_sequencer = peer.get_unique_id() == SERVER
	if tree_api is SceneMultiplayer and tree_api.multiplayer_peer == peer:
		_shared = tree_api
		_shared.peer_packet.connect(_on_packet)
	peer.peer_disconnected.connect(_release)
	if not _is_sequencer:
		_links[SERVER] = 0


func receive(now_us: int) -> void:
	_now_us = now_us
	_poll()
	if _peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
		for id: int in _links.keys():
			_release(id)


func send() -> void:
	for datagram: Dictionary in _session.take_datagrams():
		var bytes: PackedByteArray = datagram.bytes
		var id: Variant = _links.find_key(datagram.link)
		if id != null and _peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED:
			var to: int = id
			_put(to, PackedByteArray([MARK]) + bytes)
	if _is_sequencer:
		_release_free_links()


func _poll() -> void:
	if _shared or _peer.get_connection_status() == MultiplayerPeer.CONNECTION_DISCONNECTED:
		return
	_peer.poll()
	while _peer.get_available_packet_count() > 0:
		var id := _peer.get_packet_peer()
		var packet := _peer.get_packet()
		if not packet.is_empty() and packet[0] == RAW:
			_on_packet(id, packet.slice(1))


func _put(id: int, packet: PackedByteArray) -> void:
	if _shared == null:
		_peer.set_target_peer(id)
		_peer.transfer_mode = MultiplayerPeer.TRANSFER_MODE_UNRELIABLE
		_peer.put_packet(PackedByteArray([RAW]) + packet)
	elif id in _shared.get_peers():
		_shared.send_bytes(packet, id, MultiplayerPeer.TRANSFER_MODE_UNRELIABLE)


func _on_packet(id: int, packet: PackedByteArray) -> void:
	if packet.size() < 2 or packet[0] != MARK:
		return
	if _is_sequencer and id not in _links:
		_assign_link(id)
	if id in _links:
		_session.receive(_links[id], packet.slice(1), _now_us)


func _assign_link(id: int) -> void:
	var link_count: int = _session.describe().link_count
	for link: int in link_count:
		if link not in _free_until:
			_links[id] = link
			_free_until[link] = _now_us + GREETING_US
			return


func _release_free_links() -> void:
	for id: int in _links.keys():
		var link := _links[id]
		if not _session.link(link).is_free:
			_free_until[link] = 0
		elif _now_us >= _free_until[link]:
			_release(id)


func _release(id: int) -> void:
	if id in _links:
		_session.disconnect_link(_links[id])
		_free_until.erase(_links[id])
		_links.erase(id)

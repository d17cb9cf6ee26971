"""Usage: slow_link.py PORT ROUND_TRIP_SECONDS [HOST OWN_ADDRESS]

Stands between one guest and the host at that port of 127.0.0.1, and delays each datagram. Prints its own port.
Two more arguments name other addresses for the host and for itself.
"""
import select
import socket
import sys
import time
from collections import deque

host_address, own_address = sys.argv[3:] or ["127.0.0.1"] * 2
host, delay = (host_address, int(sys.argv[1])), float(sys.argv[2]) / 2
link = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
link.bind((own_address, 0))
print(link.getsockname()[1], flush=True)
on_the_way: deque[tuple[float, bytes, tuple[str, int]]] = deque()
guest = host
while True:
    if select.select([link], [], [], max(0, on_the_way[0][0] - time.monotonic()) if on_the_way else None)[0]:
        datagram, sender = link.recvfrom(2048)
        guest = guest if sender == host else sender
        on_the_way.append((time.monotonic() + delay, datagram, guest if sender == host else host))
    while on_the_way and on_the_way[0][0] <= time.monotonic():
        link.sendto(*on_the_way.popleft()[1:])

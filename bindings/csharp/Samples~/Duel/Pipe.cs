using System;
using Ironstep;

/// <summary>One end of a link within a process, standing in for a game's own sockets or relay service.</summary>
public sealed class Pipe : ITransport
{
    const int Slots = 64;

    readonly byte[] waiting = new byte[Slots * Session.MaxDatagram];
    readonly int[] sizes = new int[Slots];
    int first, count;
    Pipe other;

    public static void Connect(out Pipe one, out Pipe another)
    {
        one = new Pipe();
        another = new Pipe { other = one };
        one.other = another;
    }

    public int Receive(out int link, byte[] datagram)
    {
        link = 0;
        if (count == 0)
        {
            return 0;
        }
        int size = sizes[first];
        Buffer.BlockCopy(waiting, first * Session.MaxDatagram, datagram, 0, size);
        first = (first + 1) % Slots;
        count--;
        return size;
    }

    /// <summary>Like a network, it drops what it has no room for.</summary>
    public void Send(int link, byte[] datagram, int size)
    {
        if (other.count < Slots)
        {
            int slot = (other.first + other.count++) % Slots;
            Buffer.BlockCopy(datagram, 0, other.waiting, slot * Session.MaxDatagram, size);
            other.sizes[slot] = size;
        }
    }
}

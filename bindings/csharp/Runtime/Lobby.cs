// Who is in a session, and their messages.
using System;
using System.Runtime.InteropServices;
using System.Text;

#pragma warning disable 649 // the library writes these fields

namespace Ironstep
{
    struct NativePeerInfo
    {
        public int Id;
        public Role Role;
        public ulong Seats;
        public IntPtr Name;
    }

    unsafe struct NativeMessageInfo
    {
        public NativePeerInfo* From;
        public int To;
        public UIntPtr Size;
        public IntPtr Data;
    }

    public sealed class PeerInfo
    {
        /// <summary>From 1, the sequencer's. A peer that connects again gets a new one.</summary>
        public readonly int Id;
        public readonly Role Role;

        /// <summary>A bit for each.</summary>
        public readonly ulong Seats;
        public readonly string Name;

        internal unsafe PeerInfo(NativePeerInfo* info)
        {
            Id = info->Id;
            Role = info->Role;
            Seats = info->Seats;
            Name = Utf8.Decode(info->Name);
        }
    }

    public sealed class MessageInfo
    {
        public readonly PeerInfo From;

        /// <summary>This peer's id, or Session.Everyone.</summary>
        public readonly int To;

        /// <summary>Whatever the sender chose.</summary>
        public readonly byte[] Data;

        internal unsafe MessageInfo(NativeMessageInfo* info)
        {
            From = new PeerInfo(info->From);
            To = info->To;
            Data = new byte[(int)info->Size];
            Marshal.Copy(info->Data, Data, 0, Data.Length);
        }

        /// <summary>The data as UTF-8.</summary>
        public string Text => Encoding.UTF8.GetString(Data);
    }

    public sealed unsafe partial class Session
    {
        public const int MaxMessage = 1024, Everyone = 0;

        /// <summary>How many are there, this peer included. Info.PeerChanges moves when one comes or goes.</summary>
        public int PeerCount => Described->PeerCount;

        /// <summary>How many messages the last turn had.</summary>
        public int MessageCount => Described->MessageCount;

        public PeerInfo GetPeer(int index) =>
            new PeerInfo(Native.iron_session_peer(Pointer, Check.Index(index, PeerCount, nameof(index))));

        public MessageInfo GetMessage(int index) =>
            new MessageInfo(Native.iron_session_message(Pointer, Check.Index(index, MessageCount, nameof(index))));

        /// <summary>Sends up to MaxMessage bytes to the peer with that id, or to Everyone, this peer included. Returns
        /// false, and sends nothing, while too much is waiting.</summary>
        public bool Post(int to, byte[] data)
        {
            Check.Index(data.Length, MaxMessage + 1, "the size of a message");
            NativeError error;
            Result result = Native.iron_session_post(Pointer, to, data, (UIntPtr)data.Length, &error);
            Check.Succeeded(result == Result.Limit ? Result.Ok : result, &error);
            return result == Result.Ok;
        }

        public bool Post(int to, string text) => Post(to, Encoding.UTF8.GetBytes(text));

        /// <summary>For a sequencer with ManualStart: starts the match with those who are there.</summary>
        public void Start()
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_start(Pointer, &error), &error);
        }
    }
}

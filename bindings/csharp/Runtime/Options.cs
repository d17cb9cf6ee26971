// The options of worlds and sessions. Start from Defaults; the C headers say what each member means.
using System;

#pragma warning disable 169, 649 // the library reads and writes these fields

namespace Ironstep
{
    public unsafe struct WorldOptions
    {
        internal UIntPtr size;
        NativeAllocator allocator;
        public ulong Seed;
        public int Players, MaxEvents, RewindTicks;
        public UIntPtr RewindBytes;
        byte stableKeys;

        public bool StableKeys
        {
            get { return stableKeys != 0; }
            set { stableKeys = (byte)(value ? 1 : 0); }
        }

        public static WorldOptions Defaults(int players, ulong seed)
        {
            WorldOptions options;
            Native.iron_world_options_init(&options, (UIntPtr)sizeof(WorldOptions));
            options.Players = players;
            options.Seed = seed;
            return options;
        }
    }

    public unsafe struct SessionOptions
    {
        internal UIntPtr size;
        NativeAllocator allocator;
        public Role Role;
        internal ulong nonce;
        internal IntPtr build;
        internal fixed byte token[Session.TokenSize];
        public int Seat;
        public ulong Seed;
        public int Players, Seats, Spectators;
        public long Ticks;
        public int DeadlineMs, HistoryTicks;
        byte detectDesyncs;
        public Remedy Remedy;
        public int Window, InputDelay, TimeoutMs, MaxEvents;
        public UIntPtr RewindBytes, SnapshotBytes;
        public long CorruptTick;
        internal IntPtr recordPath;
        IntPtr recordOptions, record, sample;
        internal IntPtr notify, user;
        public int LocalPlayers;
        byte manualStart;
        internal IntPtr name;
        public int MaxResyncs;
        byte stableKeys;
        internal IntPtr resume;
        byte takeover;

        public bool DetectDesyncs
        {
            get { return detectDesyncs != 0; }
            set { detectDesyncs = (byte)(value ? 1 : 0); }
        }

        public bool ManualStart
        {
            get { return manualStart != 0; }
            set { manualStart = (byte)(value ? 1 : 0); }
        }

        public bool StableKeys
        {
            get { return stableKeys != 0; }
            set { stableKeys = (byte)(value ? 1 : 0); }
        }

        public bool Takeover
        {
            get { return takeover != 0; }
            set { takeover = (byte)(value ? 1 : 0); }
        }

        public static SessionOptions Defaults(Role role)
        {
            SessionOptions options;
            Native.iron_session_options_init(&options, (UIntPtr)sizeof(SessionOptions));
            options.Role = role;
            return options;
        }
    }
}

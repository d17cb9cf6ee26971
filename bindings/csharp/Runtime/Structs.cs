// What queries and events give, laid out as in the C headers, which say what each member means.
// A C bool is a byte here, since a C# bool would make a struct need marshalling.
using System;

#pragma warning disable 169, 649 // the library reads and writes these fields

namespace Ironstep
{
    public struct Vec
    {
        public Fix X, Y, Z;
    }

    public struct Param
    {
        public Name Name;
        public Fix Value;
    }

    public struct Shape
    {
        public ShapeKind Kind;
        public Vec Position;
        public Fix Facing, Length, Width;
    }

    /// <summary>A copy of an event. Its params stay in the library: ask its world or session for them.</summary>
    public unsafe struct Event
    {
        public EventKind Kind;
        public uint Flags;
        public Unit Unit, Source;
        public Name Name;
        public Fix Value, Total;
        public Name Ability, Item, Effect;
        public Unit Instigator, Record;
        public uint Cast, Shot, Handle;
        public int ParamCount;
        Param* @params;

        /// <summary>One bit, or value, of an event's Flags as a word, such as "cooldown", or null.</summary>
        public static string FlagText(EventKind kind, uint flag) =>
            Utf8.Decode(Native.iron_event_flag_text(kind, flag));

        /// <summary>Only for an event that is still in the library's memory.</summary>
        internal Fix Find(Name name)
        {
            for (int index = 0; index < ParamCount; index++)
            {
                if (@params[index].Name == name)
                {
                    return @params[index].Value;
                }
            }
            return 0;
        }
    }

    public unsafe struct WorldInfo
    {
        internal IntPtr rules;
        public ulong Seed;
        public int Players;
        public ulong Joined;
        public long Tick, OldestTick;
        public ulong Hash;
        fixed byte link[16];
        byte ended;
        public Name Result;
        public Fix Winner;
        public int EventCount, EventsDropped;
        public uint Work;

        public bool Ended => ended != 0;
    }

    public struct UnitInfo
    {
        public Unit Unit;
        public Name Type;
        public int Player, Team;
        public Unit Owner;
        public Fix Level;
        byte placed, teleported, ready;
        public Vec Position;
        public Fix Facing, Radius, Height;

        public bool Placed => placed != 0;
        public bool Teleported => teleported != 0;
        public bool Ready => ready != 0;
    }

    public struct Term
    {
        public TermKind Kind;
        public TermStatus Status;
        public Fix Value;
        public int Channel;
        public Name Effect;
        public uint Handle;
        public Unit Source;
    }

    public struct EffectInfo
    {
        public Name Effect;
        public uint Handle;
        public Unit Source;
        public Fix Level;
        public long Stacks, Remaining, Duration;
        byte inhibited;

        public bool Inhibited => inhibited != 0;
    }

    public struct AbilityInfo
    {
        public Name Ability, RunsAs, Slot, Item, Button;
        public Fix Level;
        public Refusal Refusal;
        public int Runs, Stage, Charges;
        public long Cooldown;
    }

    public struct VolumeInfo
    {
        public Name Volume;
        public uint Handle;
        public Unit Source;
        byte moving;
        public Shape Shape;
        public Fix Bottom, Top;

        public bool Moving => moving != 0;
    }

    /// <summary>The cell of column c and row r starts at X + c * CellSize, Y + r * CellSize.</summary>
    public struct FogInfo
    {
        public Fix X, Y, CellSize;
        public int Columns, Rows;
    }

    public struct SessionInfo
    {
        public SessionState State;
        public EndReason EndReason;
        internal IntPtr endMessage;
        public Role Role;
        public int Seat, LinkCount, Players, Seats;
        public ulong Present, Awaited;
        internal IntPtr world;
        public long Tick, ConfirmedTick, AgreedTick;
        public ulong ConfirmedHash;
        public Fix Fraction;
        public int InputDelay, EventCount, Loads, Desyncs;
        public ulong EventsDropped, Rollbacks, RolledBackTicks, Stalls, LateInputs;
        public ulong SentDatagrams, SentBytes, ReceivedDatagrams, ReceivedBytes, RefusedDatagrams;
        internal NativeError recording;
        public ulong LocalSeats;
        public int PeerId, PeerCount, PeerChanges, MessageCount;
        public ulong LoadReceivedBytes, LoadTotalBytes;
        byte interrupted;
        public ulong InterruptedBy;
        byte takeover, forked;
        public ulong Epoch;

        public bool Interrupted => interrupted != 0;
        public bool Takeover => takeover != 0;
        public bool Forked => forked != 0;
    }

    public struct LinkInfo
    {
        public LinkState State;
        public int Seat;
        public uint RttUs, JitterUs;
        public Fix Loss;
        public ulong Seats;
        internal IntPtr address;
    }

    /// <summary>A copy of one of a session's events, with how certain it is.</summary>
    public struct SessionEventInfo
    {
        public Certainty Certainty;
        public bool First;
        public long Tick;
        public uint Occurrence;
        public ulong Key;
        public Event Event;
        public ulong UnitKey;
    }
}

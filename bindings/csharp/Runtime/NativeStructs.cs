// The C structs that the binding keeps to itself.
using System;

#pragma warning disable 169, 649 // the library reads and writes these fields

namespace Ironstep
{
    unsafe struct NativeError
    {
        public const int MessageSize = 1020;

        public Result Result;
        public fixed byte Message[MessageSize];
    }

    struct NativeAllocator
    {
        IntPtr allocate, release, user;
    }

    struct NativeSource
    {
        public IntPtr Name, Text;
        public UIntPtr Size;
    }

    struct NativeDiagnostic
    {
        public byte IsError;
        public IntPtr File;
        public uint Line, Column;
        public IntPtr Message;
        byte isNote;
    }

    struct NativeRulesOptions
    {
        UIntPtr size;
        NativeAllocator allocator;
        IntPtr read;
        public IntPtr Report, User;
        public IntPtr Extensions;
        public int ExtensionCount;
        uint limitCount;
        IntPtr limits;
        byte notes;
        IntPtr checkCeiling;
        ulong maxWork;
    }

    struct NativeRulesInfo
    {
        public IntPtr Name;
        public int Revision, TickRate;
        public ulong Identity;
    }

    unsafe struct NativeFrame
    {
        public ulong Joins, Leaves;
        public fixed int Inputs[Frame.MaxPlayers * 5];
        public int CommandCount;
        uint reserved;
        public fixed long Commands[Frame.MaxCommands * 6];
    }

    struct NativeMetadata
    {
        public IntPtr Key, Value;
    }

    unsafe struct NativeRecorderOptions
    {
        UIntPtr size;
        NativeAllocator allocator;
        public Detail Detail;
        uint chunkTicks, keyframeTicks;
        public int MetadataCount;
        public NativeMetadata* Metadata;
    }

    struct NativeReplayOptions
    {
        UIntPtr size;
        NativeAllocator allocator;
        public IntPtr Extensions;
        public int ExtensionCount;
        ulong maxMemory, maxBytes, maxTicks, maxWork;
        IntPtr checkCeiling, user;
    }

    struct NativeSynctestOptions
    {
        UIntPtr size;
        NativeAllocator allocator;
        public ulong Seed;
        public int Players;
        uint rollbackTicks;
        public long Ticks;
        IntPtr input, progress, user;
    }

    unsafe struct NativeRefusalInfo
    {
        public Event* Event;
        public long Cooldown;
        public Param* Costs;
        public Fix* Held;
        public int CostCount;
    }

    struct NativeReplayInfo
    {
        uint format;
        Detail detail;
        IntPtr library;
        IntPtr rules;
        public ulong Seed;
        public int Players;
        ulong seats;
        uint buttonCount, axisCount;
        ThirtyTwoPointers buttons;
        EightPointers axes;
        public long FirstTick, LastTick;
        long ticks;
        ulong chunks, keyframes;
        byte repaired;
        ulong finalHash;
        byte ended;
        Name result;
        Fix winner;
        ulong headerBytes, inputBytes, hashBytes, keyframeBytes, changeBytes, indexBytes, totalBytes;
        public Fork Fork;
        public long ForkTick;
    }

    // C# has no fixed array of pointers.
    struct EightPointers
    {
        IntPtr a, b, c, d, e, f, g, h;
    }

    struct ThirtyTwoPointers
    {
        EightPointers a, b, c, d;
    }

    unsafe struct NativePlayerInfo
    {
        public IntPtr World;
        public long Tick;
        public NativeFrame* Frame;
        public long DivergedTick, TicksRun;
    }

    unsafe struct NativeSessionEventInfo
    {
        public Certainty Certainty;
        public byte First;
        public long Tick;
        public uint Occurrence;
        public ulong Key;
        public Event* Event;
        public ulong UnitKey;
    }

    struct NativeReport
    {
        public long TicksChecked;
        public ulong FinalHash;
        uint causes;
        public long Tick;
        long earliestTick, inputTick, fieldsTick;
        public int FieldCount;
        uint fieldsDropped, eventCount;
        IntPtr frame, secondFrame;
        long healedTick;
        IntPtr leftOut;
    }

    struct NativeMismatch
    {
        public IntPtr Path;
        FieldType type;
        public IntPtr First, Second;
        long firstValue, secondValue;
        ulong ulps;
    }
}

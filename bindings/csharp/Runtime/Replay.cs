using System;
using System.Collections.Generic;

namespace Ironstep
{
    /// <summary>A field whose value in a re-run is not the recorded one.</summary>
    public sealed class Mismatch
    {
        public string Path, Recorded, Actual;
    }

    public sealed class Verification
    {
        /// <summary>Ok, Diverged, Incomplete, Damaged, or why it could not be judged.</summary>
        public Result Result;
        public string Message = "";
        public long TicksChecked;
        public ulong FinalHash;

        /// <summary>The first that differs, or -1.</summary>
        public long Tick = -1;
        public readonly List<Mismatch> Fields = new List<Mismatch>();
    }

    /// <summary>A replay to verify or play. One that is cut or damaged after its header opens too.</summary>
    public sealed unsafe class Replay : NativeObject
    {
        public Replay(string path)
        {
            NativeError error;
            IntPtr made;
            Result result = Native.iron_replay_open_file(Utf8.Encode(path), IntPtr.Zero, &made, &error);
            Adopt(result, &error, made);
        }

        /// <summary>The bytes are not copied, so leave them as they are.</summary>
        public Replay(byte[] bytes)
        {
            NativeError error;
            IntPtr made;
            var size = (UIntPtr)bytes.Length;
            Result result = Native.iron_replay_open_memory(Pins.Bytes(bytes), size, IntPtr.Zero, &made, &error);
            Adopt(result, &error, made);
        }

        public long FirstTick => Native.iron_replay_describe(Pointer)->FirstTick;
        public long LastTick => Native.iron_replay_describe(Pointer)->LastTick;
        public int Players => Native.iron_replay_describe(Pointer)->Players;
        public ulong Seed => Native.iron_replay_describe(Pointer)->Seed;

        /// <summary>The rules that it was played under. Dispose of them too.</summary>
        public Rules LoadRules() => new Rules(this);

        public Dictionary<string, string> Metadata()
        {
            var found = new Dictionary<string, string>();
            NativeMetadata* entry;
            for (int index = 0; (entry = Native.iron_replay_metadata(Pointer, index)) != null; index++)
            {
                found[Utf8.Decode(entry->Key)] = Utf8.Decode(entry->Value);
            }
            return found;
        }

        /// <summary>Re-runs every tick. A replay that fails is a result, not an exception.</summary>
        public Verification Verify()
        {
            NativeError error;
            NativeReport* report = null;
            var outcome = new Verification();
            outcome.Result = Native.iron_replay_verify(Pointer, IntPtr.Zero, &report, &error);
            if (outcome.Result != Result.Ok)
            {
                outcome.Message = Utf8.Decode((IntPtr)error.Message);
            }
            if (report != null)
            {
                Read(report, outcome);
                Native.iron_report_destroy(report);
            }
            return outcome;
        }

        internal override void Destroy(IntPtr made) => Native.iron_replay_destroy(made);

        static void Read(NativeReport* report, Verification outcome)
        {
            outcome.TicksChecked = report->TicksChecked;
            outcome.FinalHash = report->FinalHash;
            outcome.Tick = report->Tick;
            for (int index = 0; index < report->FieldCount; index++)
            {
                NativeMismatch* field = Native.iron_report_field(report, index);
                outcome.Fields.Add(new Mismatch
                {
                    Path = Utf8.Decode(field->Path),
                    Recorded = Utf8.Decode(field->First),
                    Actual = Utf8.Decode(field->Second),
                });
            }
        }
    }

    /// <summary>Plays a replay, from just before its first tick.</summary>
    public sealed unsafe class ReplayPlayer : NativeObject
    {
        public readonly WorldView View;

        public ReplayPlayer(Replay replay)
        {
            NativeError error;
            IntPtr made;
            Result result = Native.iron_player_create(replay.Pointer, IntPtr.Zero, &made, &error);
            Adopt(result, &error, made, replay);
            View = new WorldView(this, Native.iron_player_describe(made)->World);
        }

        public long Tick => Native.iron_player_describe(Pointer)->Tick;

        /// <summary>The earliest seen to differ from the recording, or -1.</summary>
        public long DivergedTick => Native.iron_player_describe(Pointer)->DivergedTick;

        public void Step()
        {
            NativeError error;
            Check.Succeeded(Native.iron_player_step(Pointer, &error), &error);
        }

        public void Seek(long tick)
        {
            NativeError error;
            Check.Succeeded(Native.iron_player_seek(Pointer, tick, &error), &error);
        }

        /// <summary>Copies the input that the last tick ran with.</summary>
        public void CopyFrame(Frame into)
        {
            NativeFrame* frame = Native.iron_player_describe(Pointer)->Frame;
            into.Data = frame == null ? default(NativeFrame) : *frame;
        }

        internal override void Destroy(IntPtr made) => Native.iron_player_destroy(made);
    }
}

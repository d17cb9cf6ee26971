using System;
using System.Collections.Generic;

namespace Ironstep
{
    /// <summary>A field whose value in a re-run is not the recorded one.</summary>
    public sealed class Mismatch
    {
        public string Path, Recorded, Actual;
    }

    public sealed unsafe class Verification
    {
        /// <summary>Ok, Diverged, Incomplete, Damaged, or why it could not be judged.</summary>
        public Result Result;
        public string Message = "";
        public long TicksChecked;
        public ulong FinalHash;

        /// <summary>The first that differs, or -1.</summary>
        public long Tick = -1;
        public readonly List<Mismatch> Fields = new List<Mismatch>();

        /// <summary>Destroys the report, which may be null.</summary>
        internal static Verification Take(Result result, NativeError* error, NativeReport* report)
        {
            var outcome = new Verification { Result = result };
            if (result != Result.Ok)
            {
                outcome.Message = Utf8.Decode((IntPtr)error->Message);
            }
            if (report != null)
            {
                Read(report, outcome);
                Native.iron_report_destroy(report);
            }
            Callbacks.Rethrow();
            return outcome;
        }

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

    /// <summary>A replay to verify or play. One that is cut or damaged after its header opens too.</summary>
    public sealed unsafe class Replay : NativeObject
    {
        public Replay(string path) : this(path, Array.Empty<Simulation>()) { }

        /// <summary>To be played, it needs the simulations that its rules use.</summary>
        public Replay(string path, params Simulation[] simulations)
        {
            byte[] encoded = Utf8.Encode(path);
            NativeReplayOptions options = Options(simulations);
            NativeError error;
            IntPtr made;
            Result result = Native.iron_replay_open_file(encoded, &options, &made, &error);
            Adopt(result, &error, made);
        }

        /// <summary>The bytes are not copied, so leave them as they are.</summary>
        public Replay(byte[] bytes) : this(bytes, Array.Empty<Simulation>()) { }

        public Replay(byte[] bytes, params Simulation[] simulations)
        {
            NativeError error;
            IntPtr made;
            var size = (UIntPtr)bytes.Length;
            NativeReplayOptions options = Options(simulations);
            Result result = Native.iron_replay_open_memory(Pins.Bytes(bytes), size, &options, &made, &error);
            Adopt(result, &error, made);
        }

        public long FirstTick => Native.iron_replay_describe(Pointer)->FirstTick;
        public long LastTick => Native.iron_replay_describe(Pointer)->LastTick;
        public int Players => Native.iron_replay_describe(Pointer)->Players;
        public ulong Seed => Native.iron_replay_describe(Pointer)->Seed;

        /// <summary>Why its ticks from ForkTick on are not those of the match that it began in, if they are not.
        /// </summary>
        public Fork Fork => Native.iron_replay_describe(Pointer)->Fork;
        public long ForkTick => Native.iron_replay_describe(Pointer)->ForkTick;

        /// <summary>Ok for a whole replay, or else Incomplete or Damaged.</summary>
        public Result Status => Native.iron_replay_status(Pointer, null);

        /// <summary>Takes in what a recorder has added to the file since.</summary>
        public void Refresh()
        {
            NativeError error;
            Check.Succeeded(Native.iron_replay_refresh(Pointer, &error), &error);
        }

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
            Result result = Native.iron_replay_verify(Pointer, IntPtr.Zero, &report, &error);
            return Verification.Take(result, &error, report);
        }

        internal override void Destroy(IntPtr made) => Native.iron_replay_destroy(made);

        NativeReplayOptions Options(Simulation[] simulations)
        {
            NativeReplayOptions options;
            Native.iron_replay_options_init(&options, (UIntPtr)sizeof(NativeReplayOptions));
            options.Extensions = Simulation.Offer(simulations, Pins);
            options.ExtensionCount = simulations.Length;
            return options;
        }
    }

    /// <summary>Why an ability was refused, as things stood at that moment.</summary>
    public sealed class RefusalInfo
    {
        public readonly Event Event;

        /// <summary>The ticks left.</summary>
        public readonly long Cooldown;

        /// <summary>What was asked, and for each cost what there was to pay it with.</summary>
        public readonly Param[] Costs;
        public readonly Fix[] Held;

        internal unsafe RefusalInfo(NativeRefusalInfo* refusal)
        {
            Event = *refusal->Event;
            Cooldown = refusal->Cooldown;
            Costs = new Param[refusal->CostCount];
            Held = new Fix[refusal->CostCount];
            for (int index = 0; index < Costs.Length; index++)
            {
                Costs[index] = refusal->Costs[index];
                Held[index] = refusal->Held[index];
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
            Action<IntPtr> tell = refusal => Refused?.Invoke(new RefusalInfo((NativeRefusalInfo*)refusal));
            Native.iron_player_watch_refusals(made, Callbacks.Visit, Pins.User(tell));
        }

        /// <summary>Raised in the middle of a tick. A handler may ask View about units, and nothing else.</summary>
        public event Action<RefusalInfo> Refused;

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

        /// <summary>Moves the player's clock at a speed, where 1 is real time, and returns the tick to step or seek to.
        /// `fraction` is how far the clock is towards the next.</summary>
        public long Clock(long elapsedUs, Fix speed, out Fix fraction)
        {
            long part;
            long tick = Native.iron_player_clock(Pointer, Math.Max(elapsedUs, 0), speed.Millionths, &part);
            fraction = new Fix(part);
            return tick;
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

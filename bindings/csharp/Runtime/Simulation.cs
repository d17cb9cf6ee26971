// A game's own state, as in state.h: a struct of its own, which the library hashes, rolls back, saves and records.
using System;
using System.Runtime.InteropServices;

namespace Ironstep
{
    /// <summary>What rules and replays are offered. Derive from the generic class.</summary>
    public abstract unsafe class Simulation
    {
        internal readonly NativeExtension* Extension;
        internal readonly IntPtr Described; // its NativeState
        internal readonly byte[] EncodedName;

        internal Simulation(Type state, string name, int version, string buttons, string axes, string signals,
                            string markers, int tickRate)
        {
            var pins = new Pins(); // never freed, since rules may use them for as long as the process runs
            EncodedName = Utf8.Encode(name);
            var described = new NativeState
            {
                Size = (UIntPtr)sizeof(NativeState),
                Members = StateMembers.Describe(state, pins),
                InstanceSize = (UIntPtr)Marshal.SizeOf(state),
                Start = Callbacks.Start,
                Step = Callbacks.Step,
                TickRate = tickRate,
                Buttons = pins.Text(buttons),
                Axes = pins.Text(axes),
                Signals = pins.Text(signals),
                Markers = pins.Text(markers),
            };
            Described = pins.Items(described);
            Extension = (NativeExtension*)pins.Items(new NativeExtension
            {
                Size = (UIntPtr)sizeof(NativeExtension),
                Name = pins.Bytes(EncodedName),
                Version = version,
                User = pins.User(this),
                Declare = Callbacks.Declare,
            });
        }

        internal abstract void RunStart(IntPtr instance, ulong seed, int players);
        internal abstract void RunStep(IntPtr instance, Frame frame, StepContext context);

        /// <summary>An array of extensions, for the options of rules or a replay.</summary>
        internal static IntPtr Offer(Simulation[] simulations, Pins pins) =>
            pins.Items(Array.ConvertAll(simulations, each => (IntPtr)each.Extension));
    }

    /// <summary>A game's own simulation. Everything that lasts from one tick to the next belongs in TState, which may
    /// hold numbers, enums, fixed arrays and other such structs. Make one, keep it, and let all worlds share it.
    /// </summary>
    public abstract unsafe class Simulation<TState> : Simulation where TState : struct
    {
        // C# 7 cannot point to a TState, so the state is copied through an array, which can be pinned.
        [ThreadStatic]
        static TState[] working;
        [ThreadStatic]
        static TState[] reading;

        readonly int size = Marshal.SizeOf<TState>();

        /// <summary>Raise `version` whenever a result changes. The lists are of names with spaces between them, as
        /// state.h describes. A `tickRate` of 0 leaves it to the rules.</summary>
        protected Simulation(string name, int version, string buttons = null, string axes = null,
                             string signals = null, string markers = null, int tickRate = 0)
            : base(typeof(TState), name, version, buttons, axes, signals, markers, tickRate) { }

        /// <summary>A copy of this simulation's state in a world, to draw from.</summary>
        public TState StateIn(WorldView world)
        {
            if (!world.Uses(this))
            {
                throw new ArgumentException("the world's rules do not use this simulation", nameof(world));
            }
            reading = reading ?? new TState[1];
            Copy(Native.iron_world_state(world.Pointer, EncodedName), reading, toLibrary: false);
            return reading[0];
        }

        /// <summary>Sets up the state for tick 0. It starts as zeros.</summary>
        protected virtual void Start(ref TState state, ulong seed, int players) { }

        /// <summary>Runs one tick, perhaps again after a rollback. The frame and the context are valid until it
        /// returns. An exception ends the match, and is thrown again by the call that ran the tick.</summary>
        protected abstract void Step(ref TState state, Frame frame, StepContext context);

        internal sealed override void RunStart(IntPtr instance, ulong seed, int players)
        {
            var state = new TState[1];
            Start(ref state[0], seed, players);
            Copy(instance, state, toLibrary: true);
        }

        internal sealed override void RunStep(IntPtr instance, Frame frame, StepContext context)
        {
            TState[] state = working ?? new TState[1];
            working = null; // a step may step another world
            Copy(instance, state, toLibrary: false);
            Step(ref state[0], frame, context);
            Copy(instance, state, toLibrary: true);
            working = state;
        }

        void Copy(IntPtr instance, TState[] state, bool toLibrary)
        {
            GCHandle pin = GCHandle.Alloc(state, GCHandleType.Pinned);
            void* ours = (void*)pin.AddrOfPinnedObject(), theirs = (void*)instance;
            Buffer.MemoryCopy(toLibrary ? ours : theirs, toLibrary ? theirs : ours, size, size);
            pin.Free();
        }
    }
}

using System;
using System.Collections.Generic;

namespace Ironstep
{
    /// <summary>A match that you step yourself. Use it from one thread at a time.</summary>
    public sealed unsafe class World : NativeObject
    {
        /// <summary>Its state, events and queries.</summary>
        public readonly WorldView View;

        public World(Rules rules, int players, ulong seed) : this(rules, WorldOptions.Defaults(players, seed)) { }

        public World(Rules rules, WorldOptions options)
        {
            Check.Defaulted(options.size);
            NativeError error;
            IntPtr made;
            Result result = Native.iron_world_create(rules.Pointer, &options, &made, &error);
            Adopt(result, &error, made, rules);
            View = new WorldView(this, made);
        }

        /// <summary>Runs the next tick.</summary>
        public void Step(Frame frame)
        {
            fixed (NativeFrame* data = &frame.Data)
            {
                Native.iron_world_step(Pointer, data);
            }
            Callbacks.Rethrow();
        }

        /// <summary>Goes back to just after a tick ran.</summary>
        public void Rewind(long tick)
        {
            NativeError error;
            Check.Succeeded(Native.iron_world_rewind(Pointer, tick, &error), &error);
        }

        /// <summary>Replaces the state with the first `size` bytes of a snapshot from WorldView.Save.</summary>
        public void Load(byte[] snapshot, int size)
        {
            Check.Index(size, snapshot.Length + 1, nameof(size));
            fixed (byte* bytes = snapshot)
            {
                NativeError error;
                Check.Succeeded(Native.iron_world_load(Pointer, bytes, (UIntPtr)size, &error), &error);
            }
        }

        /// <summary>As Load, for a snapshot that may have been saved under other rules. Returns the fields that were
        /// dropped, added or changed, each as it was recorded and as it is.</summary>
        public List<Mismatch> Migrate(byte[] snapshot, int size)
        {
            Check.Index(size, snapshot.Length + 1, nameof(size));
            var changes = new List<Mismatch>();
            IntPtr rules = View.Info.rules;
            Action<IntPtr, IntPtr> note = (before, after) => changes.Add(Change(before, after, rules));
            using (var pins = new Pins())
            {
                NativeError error;
                Result result = Native.iron_world_migrate(Pointer, (byte*)pins.Bytes(snapshot), (UIntPtr)size,
                                                          Callbacks.VisitPair, pins.User(note), &error);
                Check.Succeeded(result, &error);
            }
            return changes;
        }

        internal override void Destroy(IntPtr made) => Native.iron_world_destroy(made);

        static Mismatch Change(IntPtr before, IntPtr after, IntPtr rules)
        {
            byte* text = stackalloc byte[Native.FieldTextSize];
            return new Mismatch
            {
                Path = Utf8.Decode(Native.iron_field_path(after, text)),
                Recorded = Utf8.Decode(Native.iron_field_value(before, rules, text)),
                Actual = Utf8.Decode(Native.iron_field_value(after, rules, text)),
            };
        }
    }
}

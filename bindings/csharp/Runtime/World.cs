using System;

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

        /// <summary>As Load, for a snapshot that may have been saved under other rules.</summary>
        public void Migrate(byte[] snapshot, int size)
        {
            Check.Index(size, snapshot.Length + 1, nameof(size));
            fixed (byte* bytes = snapshot)
            {
                NativeError error;
                Check.Succeeded(
                    Native.iron_world_migrate(Pointer, bytes, (UIntPtr)size, IntPtr.Zero, IntPtr.Zero, &error), &error);
            }
        }

        internal override void Destroy(IntPtr made) => Native.iron_world_destroy(made);
    }
}

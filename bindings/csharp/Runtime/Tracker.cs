// What to draw, as in tracker.h.
using System;

#pragma warning disable 169, 649 // the library reads and writes these fields

namespace Ironstep
{
    [NativePrefix("IRON_TRACK_")]
    public enum TrackState
    {
        New = 0,
        Kept = 1,
        Gone = 2,
    }

    /// <summary>A unit or a volume. Keep its key from frame to frame, and not its id.</summary>
    public struct Track
    {
        public ulong Key;
        public TrackState State;
        public Unit Unit;
        public uint VolumeHandle;
        byte placed, jumped;
        public Name Name;
        public Vec Drawn;
        public Fix DrawnFacing;
        public Vec Position, Previous;
        public Fix Facing, PreviousFacing;
        public Vec Correction;

        public bool Placed => placed != 0;
        public bool Jumped => jumped != 0;
    }

    struct NativeTrackerOptions
    {
        UIntPtr size;
        NativeAllocator allocator;
        public int SmoothingMs;
    }

    /// <summary>Tells a renderer what has come, what has gone, and where to draw the rest. For a world that rolls back,
    /// set StableKeys in its options or its session's.</summary>
    public sealed unsafe class Tracker : NativeObject
    {
        /// <summary>About two thirds of a rollback's correction are drawn within `smoothingMs`.</summary>
        public Tracker(int smoothingMs = 100)
        {
            NativeTrackerOptions options;
            Native.iron_tracker_options_init(&options, (UIntPtr)sizeof(NativeTrackerOptions));
            options.SmoothingMs = Check.Index(smoothingMs, int.MaxValue, nameof(smoothingMs));
            NativeError error;
            IntPtr made;
            Result result = Native.iron_tracker_create(&options, &made, &error);
            Adopt(result, &error, made);
        }

        /// <summary>How many tracks the last update had.</summary>
        public int Count { get; private set; }

        public Track this[int index] => *Native.iron_tracker_track(Pointer, Check.Index(index, Count, nameof(index)));

        /// <summary>Call it once a frame. `fraction` is how far to draw from the tick before towards the world's, from
        /// 0 to 1. With a null world, everything goes.</summary>
        public void Update(WorldView world, Fix fraction, long elapsedUs)
        {
            NativeError error;
            IntPtr seen = world == null ? IntPtr.Zero : world.Pointer;
            long elapsed = Math.Max(elapsedUs, 0);
            Check.Succeeded(Native.iron_tracker_update(Pointer, seen, fraction.Millionths, elapsed, &error), &error);
            Count = 0;
            while (Native.iron_tracker_track(Pointer, Count) != null)
            {
                Count++;
            }
        }

        /// <summary>False if nothing has that key, or it is gone.</summary>
        public bool Find(ulong key, out Track track)
        {
            Track* found = Native.iron_tracker_find(Pointer, key);
            track = found == null ? default(Track) : *found;
            return found != null;
        }

        internal override void Destroy(IntPtr made) => Native.iron_tracker_destroy(made);
    }
}

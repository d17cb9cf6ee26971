// Obstacles and tiles, as in obstacle.h.
using System;
using System.Collections.Generic;

#pragma warning disable 649 // the library writes these fields

namespace Ironstep
{
    [Flags]
    [NativePrefix("IRON_BLOCKS_")]
    public enum Blocks
    {
        Walk = 1,
        Shots = 2,
        Sight = 4,
    }

    public struct Point
    {
        public Fix X, Y;
    }

    public struct TilesInfo
    {
        public Fix Size;
        public int Columns, Rows;
    }

    unsafe struct NativeObstacleInfo
    {
        public Unit Unit;
        public Blocks Blocks;
        public Point* Corners;
        public int CornerCount;
        public Fix Radius;
    }

    /// <summary>A polygon, with its corners anticlockwise; or a circle, whose one corner is its centre.</summary>
    public sealed unsafe class Obstacle
    {
        public readonly Unit Unit;
        public readonly Blocks Blocks;
        public readonly Point[] Corners;
        public readonly Fix Radius;

        Obstacle(NativeObstacleInfo* info)
        {
            Unit = info->Unit;
            Blocks = info->Blocks;
            Radius = info->Radius;
            Corners = new Point[info->CornerCount];
            for (int index = 0; index < Corners.Length; index++)
            {
                Corners[index] = info->Corners[index];
            }
        }

        internal static List<Obstacle> Collect(Action<IntPtr, IntPtr, IntPtr> query, IntPtr owner)
        {
            var found = new List<Obstacle>();
            Action<IntPtr> add = item => found.Add(new Obstacle((NativeObstacleInfo*)item));
            using (var pins = new Pins())
            {
                query(owner, Callbacks.Visit, pins.User(add));
            }
            Callbacks.Rethrow();
            return found;
        }
    }
}

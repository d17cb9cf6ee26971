using System;
using System.Collections.Generic;

namespace Ironstep
{
    /// <summary>A world to look at: your own, a session's or a replay player's. Nothing here changes it or allocates.
    /// Queries that take an array fill what fits, and return how many there are in all.</summary>
    public sealed unsafe class WorldView
    {
        readonly NativeObject owner;
        readonly IntPtr world;
        readonly StepContext step; // in place of those two

        internal WorldView(NativeObject owner, IntPtr world)
        {
            this.owner = owner;
            this.world = world;
        }

        internal WorldView(StepContext step) { this.step = step; }

        internal IntPtr Pointer
        {
            get
            {
                if (step != null)
                {
                    return step.Described->World;
                }
                owner.CheckAlive();
                return world;
            }
        }

        public WorldInfo Info => *Native.iron_world_describe(Pointer);

        /// <summary>How many events the last step had.</summary>
        public int EventCount => Native.iron_world_describe(Pointer)->EventCount;

        public Event GetEvent(int index) => *EventAt(index);

        /// <summary>A param of an event, or 0.</summary>
        public Fix GetEventParam(int index, Name name) => EventAt(index)->Find(name);

        /// <summary>The oldest unit that a player controls.</summary>
        public Unit PlayerUnit(int player) => Native.iron_world_player_unit(Pointer, Frame.Seat(player));

        public long ItemCount(int player, Name item) =>
            Native.iron_world_item_count(Pointer, Frame.Seat(player), item.Hash);

        public Fix Attribute(Unit unit, Name name) => new Fix(Native.iron_unit_attribute(Pointer, unit, name.Hash));
        public bool HasAttribute(Unit unit, Name name) => Native.iron_unit_has_attribute(Pointer, unit, name.Hash) != 0;
        public int TagCount(Unit unit, Name tag) => Native.iron_unit_tag_count(Pointer, unit, tag.Hash);
        public Name SlotItem(Unit unit, Name slot) => new Name(Native.iron_unit_slot_item(Pointer, unit, slot.Hash));

        /// <summary>What a Tracker knows it by, or 0 if it is gone.</summary>
        public ulong UnitKey(Unit unit) => Native.iron_unit_key(Pointer, unit);
        public ulong VolumeKey(uint handle) => Native.iron_volume_key(Pointer, handle);

        /// <summary>Why an ability cannot start now, or 0 if it can.</summary>
        public Refusal WhyRefused(Unit unit, Name ability, Unit target = default(Unit)) =>
            Native.iron_unit_refusal(Pointer, unit, ability.Hash, target);

        public int Cost(Unit unit, Name ability, Param[] into)
        {
            fixed (Param* items = into)
            {
                return Native.iron_unit_cost(Pointer, unit, ability.Hash, items, into.Length);
            }
        }

        /// <summary>False if the unit is gone.</summary>
        public bool Describe(Unit unit, out UnitInfo info)
        {
            var found = default(UnitInfo);
            var collector = new Collector(&found, sizeof(UnitInfo), 1);
            bool exists = Native.iron_unit_visit(Pointer, unit, Callbacks.Collect, &collector) != 0;
            info = found;
            return exists;
        }

        public int Units(UnitInfo[] into)
        {
            fixed (UnitInfo* items = into)
            {
                var collector = new Collector(items, sizeof(UnitInfo), into.Length);
                Native.iron_world_units(Pointer, Callbacks.Collect, &collector);
                return collector.Count;
            }
        }

        /// <summary>Projectiles, sweeps and areas.</summary>
        public int Volumes(VolumeInfo[] into)
        {
            fixed (VolumeInfo* items = into)
            {
                var collector = new Collector(items, sizeof(VolumeInfo), into.Length);
                Native.iron_world_volumes(Pointer, Callbacks.Collect, &collector);
                return collector.Count;
            }
        }

        /// <summary>The units that are obstacles. Unlike the other queries, this one allocates.</summary>
        public List<Obstacle> Obstacles() => Obstacle.Collect(Native.iron_world_obstacles, Pointer);

        /// <summary>The path that a unit would take to a goal, or without one the rest of its seek's, as points to
        /// draw lines between. Writes those that fit, and returns how many there are.</summary>
        public int Path(Unit unit, Vec[] into, Vec? goal = null)
        {
            Vec place = goal.GetValueOrDefault();
            fixed (Vec* points = into)
            {
                return Native.iron_unit_path(Pointer, unit, goal.HasValue ? &place : null, points, into.Length);
            }
        }

        /// <summary>A bit for each team that sees the unit, its own included.</summary>
        public ulong SeenBy(Unit unit) => Native.iron_unit_seen_by(Pointer, unit);

        /// <summary>Writes a team's fog, row after row, if all of it fits. Returns how many cells it has either way.
        /// </summary>
        public int Fog(int team, FogLevel[] into)
        {
            fixed (FogLevel* cells = into)
            {
                return Native.iron_world_fog(Pointer, team, cells, into.Length);
            }
        }

        /// <summary>The start of every looping cue that is on, for a host that joins or seeks.</summary>
        public int Cues(Event[] into)
        {
            fixed (Event* items = into)
            {
                var collector = new Collector(items, sizeof(Event), into.Length);
                Native.iron_world_cues(Pointer, Callbacks.Collect, &collector);
                return collector.Count;
            }
        }

        public int Effects(Unit unit, EffectInfo[] into)
        {
            fixed (EffectInfo* items = into)
            {
                var collector = new Collector(items, sizeof(EffectInfo), into.Length);
                Native.iron_unit_effects(Pointer, unit, Callbacks.Collect, &collector);
                return collector.Count;
            }
        }

        /// <summary>With a tag, only the abilities that have it.</summary>
        public int Abilities(Unit unit, AbilityInfo[] into, Name tag = default(Name))
        {
            fixed (AbilityInfo* items = into)
            {
                var collector = new Collector(items, sizeof(AbilityInfo), into.Length);
                Native.iron_unit_abilities(Pointer, unit, tag.Hash, Callbacks.Collect, &collector);
                return collector.Count;
            }
        }

        /// <summary>Why an attribute has its value: the base, each held modifier, then the bounds.</summary>
        public int Breakdown(Unit unit, Name attribute, Term[] into)
        {
            fixed (Term* items = into)
            {
                var collector = new Collector(items, sizeof(Term), into.Length);
                Native.iron_unit_breakdown(Pointer, unit, attribute.Hash, Callbacks.Collect, &collector);
                return collector.Count;
            }
        }

        /// <summary>Sets a player's input in the frame as its bot would, and may add commands.</summary>
        public void Bot(int player, ulong seed, Frame frame)
        {
            fixed (NativeFrame* data = &frame.Data)
            {
                Native.iron_world_bot(Pointer, Frame.Seat(player), seed, data);
            }
        }

        /// <summary>Writes a snapshot if it fits, and returns its size either way.</summary>
        public int Save(byte[] into)
        {
            fixed (byte* bytes = into)
            {
                NativeError error;
                UIntPtr size;
                Result result = Native.iron_world_save(Pointer, bytes, (UIntPtr)into.Length, &size, &error);
                Check.Succeeded(result == Result.Limit ? Result.Ok : result, &error);
                return checked((int)size);
            }
        }

        internal bool Uses(Simulation simulation)
        {
            IntPtr rules = Native.iron_world_describe(Pointer)->rules;
            NativeExtension* used;
            for (int index = 0; (used = Native.iron_rules_extension(rules, index)) != null; index++)
            {
                if (used == simulation.Extension)
                {
                    return true;
                }
            }
            return false;
        }

        Event* EventAt(int index) => Native.iron_world_event(Pointer, Check.Index(index, EventCount, nameof(index)));
    }
}

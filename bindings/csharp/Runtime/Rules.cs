using System;
using System.Collections.Generic;
using System.Text;

namespace Ironstep
{
    /// <summary>One YAML text, or a sheet. Includes are resolved against its name, with forward slashes.</summary>
    public sealed class Source
    {
        public readonly string Name, Text;

        public Source(string name, string text)
        {
            Name = name;
            Text = text;
        }
    }

    /// <summary>Compiled rules, which any number of worlds and threads may share.</summary>
    public sealed unsafe class Rules : NativeObject
    {
        readonly List<string> diagnostics = new List<string>();
        readonly Dictionary<ulong, string> texts = new Dictionary<ulong, string>();
        readonly bool borrowed;

        Rules() { }

        internal Rules(Replay replay)
        {
            NativeError error;
            IntPtr made;
            borrowed = true;
            Result result = Native.iron_replay_rules(replay.Pointer, &made, &error);
            Adopt(result, &error, made, replay);
        }

        /// <summary>If the rules do not load, the exception has every error, one a line.</summary>
        public static Rules LoadFile(string path) => LoadFile(path, Array.Empty<Simulation>());

        /// <summary>The rules use those of the simulations that they name under `extensions`.</summary>
        public static Rules LoadFile(string path, params Simulation[] simulations)
        {
            var rules = new Rules();
            using (var pins = new Pins())
            {
                NativeRulesOptions options = rules.Options(pins, simulations);
                NativeError error;
                IntPtr made;
                Result result = Native.iron_rules_load_file(Utf8.Encode(path), &options, &made, &error);
                return rules.Loaded(result, &error, made);
            }
        }

        /// <summary>Loads the first source, with includes taken from the others. It reads no file.</summary>
        public static Rules Load(params Source[] sources) => Load(sources, Array.Empty<Simulation>());

        public static Rules Load(Source[] sources, params Simulation[] simulations)
        {
            var rules = new Rules();
            using (var pins = new Pins())
            {
                fixed (NativeSource* pinned = Array.ConvertAll(sources, source => Pin(pins, source)))
                {
                    NativeRulesOptions options = rules.Options(pins, simulations);
                    NativeError error;
                    IntPtr made;
                    Result result = Native.iron_rules_load_sources(pinned, sources.Length, &options, &made, &error);
                    return rules.Loaded(result, &error, made);
                }
            }
        }

        /// <summary>For a game that has no YAML: rules that use this simulation, and define nothing else.</summary>
        public static Rules Of(Simulation simulation)
        {
            var rules = new Rules();
            using (var pins = new Pins())
            {
                NativeRulesOptions options = rules.Options(pins, Array.Empty<Simulation>());
                NativeError error;
                IntPtr made;
                Result result = Native.iron_rules_load_extension(simulation.Extension, &options, &made, &error);
                return rules.Loaded(result, &error, made);
            }
        }

        public IReadOnlyList<string> Warnings => diagnostics;
        public string GameName => Utf8.Decode(Native.iron_rules_describe(Pointer)->Name);
        public int TickRate => Native.iron_rules_describe(Pointer)->TickRate;
        public ulong Identity => Native.iron_rules_describe(Pointer)->Identity;

        /// <summary>The box that units stay inside, if there is one.</summary>
        public Shape? Bounds
        {
            get
            {
                Shape* bounds = Native.iron_rules_bounds(Pointer);
                return bounds == null ? (Shape?)null : *bounds;
            }
        }

        public TilesInfo? Tiles
        {
            get
            {
                TilesInfo* tiles = Native.iron_rules_tiles(Pointer);
                return tiles == null ? (TilesInfo?)null : *tiles;
            }
        }

        public Blocks Tile(int column, int row) => Native.iron_rules_tile(Pointer, column, row);

        /// <summary>The map's circles, boxes and polygons, with what each blocks.</summary>
        public List<Obstacle> AllObstacles() => Obstacle.Collect(Native.iron_rules_obstacles, Pointer);

        /// <summary>Only the circles and boxes, as the rules wrote them.</summary>
        public List<Shape> Obstacles()
        {
            var found = new List<Shape>();
            for (Shape* next; (next = Native.iron_rules_obstacle(Pointer, found.Count)) != null;)
            {
                found.Add(*next);
            }
            return found;
        }

        /// <summary>The grid of the fog, if the rules ask for one.</summary>
        public FogInfo? Fog
        {
            get
            {
                FogInfo* grid = Native.iron_rules_fog(Pointer);
                return grid == null ? (FogInfo?)null : *grid;
            }
        }

        /// <summary>In the order declared, which for buttons is the order of their bits.</summary>
        public List<Name> Definitions(Kind kind)
        {
            var found = new List<Name>();
            for (ulong next; (next = Native.iron_rules_definition(Pointer, kind, found.Count)) != 0;)
            {
                found.Add(new Name(next));
            }
            return found;
        }

        /// <summary>The rules' `constants`. A time is in ticks, and a point is listed as "home.x" and so on.</summary>
        public List<Param> Constants()
        {
            var found = new List<Param>();
            for (Param* next; (next = Native.iron_rules_constant(Pointer, found.Count)) != null;)
            {
                found.Add(*next);
            }
            return found;
        }

        /// <summary>Null for a name that the rules lack. It allocates only the first time for each name.</summary>
        public string Text(Name name)
        {
            lock (texts)
            {
                string text;
                if (!texts.TryGetValue(name.Hash, out text))
                {
                    texts[name.Hash] = text = Utf8.Decode(Native.iron_rules_text(Pointer, name.Hash));
                }
                return text;
            }
        }

        /// <summary>One value of a definition's `display` map, or null.</summary>
        public string Display(Kind kind, Name name, string key) =>
            Utf8.Decode(Native.iron_rules_display(Pointer, kind, name.Hash, Utf8.Encode(key)));

        /// <summary>The attribute that is the `max` of another, or no name.</summary>
        public Name MaxOf(Name attribute) => new Name(Native.iron_rules_attribute_max(Pointer, attribute.Hash));

        /// <summary>Plays a match of bots, and rolls back and restores at every tick. The result is Diverged if a
        /// simulation keeps anything outside its state.</summary>
        public Verification Synctest(int players = 2, long ticks = 600, ulong seed = 0)
        {
            NativeSynctestOptions options;
            Native.iron_synctest_options_init(&options, (UIntPtr)sizeof(NativeSynctestOptions));
            options.Players = players;
            options.Ticks = ticks;
            options.Seed = seed;
            NativeError error;
            NativeReport* report = null;
            Result result = Native.iron_synctest(Pointer, &options, &report, &error);
            return Verification.Take(result, &error, report);
        }

        internal override void Destroy(IntPtr made)
        {
            if (!borrowed)
            {
                Native.iron_rules_destroy(made);
            }
        }

        static NativeSource Pin(Pins pins, Source source)
        {
            byte[] text = Encoding.UTF8.GetBytes(source.Text);
            IntPtr name = pins.Bytes(Utf8.Encode(source.Name));
            return new NativeSource { Name = name, Text = pins.Bytes(text), Size = (UIntPtr)text.Length };
        }

        NativeRulesOptions Options(Pins pins, Simulation[] simulations)
        {
            NativeRulesOptions options;
            Native.iron_rules_options_init(&options, (UIntPtr)sizeof(NativeRulesOptions));
            options.Report = Callbacks.Report;
            options.User = pins.User(diagnostics);
            options.Extensions = Simulation.Offer(simulations, pins);
            options.ExtensionCount = simulations.Length;
            return options;
        }

        Rules Loaded(Result result, NativeError* error, IntPtr made)
        {
            if (result != Result.Ok && diagnostics.Count > 0)
            {
                throw new IronstepException(result, string.Join("\n", diagnostics));
            }
            Adopt(result, error, made);
            return this;
        }
    }
}

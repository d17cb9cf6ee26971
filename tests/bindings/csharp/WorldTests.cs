using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Ironstep;
using static Runner;

static class WorldTests
{
    /// <summary>Player 0 strikes at tick 0, and the blow lands at tick 15.</summary>
    static World AfterOneBlow(Rules rules)
    {
        var world = new World(rules, 2, 1);
        var frame = new Frame();
        frame[0] = Attack;
        for (int tick = 0; tick <= 15; tick++)
        {
            world.Step(frame);
        }
        return world;
    }

    public static void FixIsExactDecimal()
    {
        Equal("550", (500 * Fix.Parse("1.1")).ToString());
        Equal("-0.333333", (-(Fix)1 / 3).ToString());
        Equal(2.5f, (Fix.Parse("2") + Fix.Parse("0.5")).ToFloat());
        Throws<FormatException>(() => Fix.Parse("1,5"));
    }

    public static void ConstantsAreListedAndMayComeFromASheet()
    {
        const string main = "ironstep: 2\nsheets: {s: {file: s.csv, keys: rank}}\n" +
                            "constants: {stun: 's[1].time', home: [3, -0.5]}";
        using (Rules rules = Rules.Load(new Source("main.yaml", main), new Source("s.csv", "Rank,Time\n1,2s")))
        {
            Equal("stun=120 home.x=3 home.y=-0.5",
                  string.Join(" ", rules.Constants().Select(each => $"{rules.Text(each.Name)}={each.Value}")));
        }
    }

    public static void RulesLoadFromTextsAndDescribeThemselves()
    {
        string duel = File.ReadAllText("bindings/csharp/Samples~/Duel/duel.yaml");
        using (Rules rules = Rules.Load(new Source("main.yaml", "ironstep: 1\ninclude: [épée.yaml]\ntick_rate: 30"),
                                        new Source("épée.yaml", duel)))
        {
            Equal(30, rules.TickRate);
            Equal("Épée strike", rules.Display(Kind.Ability, Strike, "name"));
            Equal("max_health", rules.Text(rules.MaxOf(Health)));
            Equal("rage wound", string.Join(" ", rules.Definitions(Kind.Effect).Select(rules.Text)));
            Equal(null, rules.Text(Name.Of("nothing")));
            Equal(false, rules.Bounds.HasValue);
        }
    }

    public static void ATeamHasItsSightAndItsFog()
    {
        const string text = @"
ironstep: 2
space: {bounds: {length: 4, width: 1}, fog: {cell_size: 1}}
units: {scout: {sight: 1}, rock: {}}
script:
  - {at: 0, spawn: scout, as: scout, team: 3, position: [-1.5, 0]}
  - {at: 0, spawn: rock, team: 0, position: [-1, 0]}
  - {at: 1t, unit: scout, teleport: [-2, 0]}";
        using (Rules rules = Rules.Load(new Source("main.yaml", text)))
        using (var world = new World(rules, 0, 1))
        {
            var cells = new FogLevel[4];
            world.Step(new Frame());
            world.Step(new Frame());
            Equal(4, rules.Fog.Value.Columns);
            Equal(9UL, world.View.SeenBy(new Unit(2)));
            Equal(4, world.View.Fog(3, cells));
            Equal("Seen Explored Unexplored Unexplored", string.Join(" ", cells));
        }
    }

    public static void EveryErrorInTheRulesIsInTheException()
    {
        var bad = new Source("bad.yaml", "ironstep: 1\nefects: {}\nabilites: {}\n");
        IronstepException failure = Throws<IronstepException>(() => Rules.Load(bad));
        Equal(Result.Rules, failure.Result);
        Contains("bad.yaml:2:1: ", failure.Message);
        Contains("bad.yaml:3:1: ", failure.Message);
        Contains("absent.yaml", Throws<IronstepException>(() => Rules.LoadFile("absent.yaml")).Message);
    }

    public static void EventsAndQueriesShowABlow()
    {
        using (Rules rules = Duel())
        using (World world = AfterOneBlow(rules))
        {
            WorldView view = world.View;
            Unit red = view.PlayerUnit(0), blue = view.PlayerUnit(1);
            Event blow = Enumerable.Range(0, view.EventCount).Select(view.GetEvent).Single(each => each.Name == Health);
            Equal($"{red} {blue} -7 93", $"{blow.Source} {blow.Unit} {blow.Value} {blow.Total}");
            Equal(Strike, blow.Ability);
            Equal(93, view.Attribute(blue, Health));
            Equal(Refusal.Cooldown, view.WhyRefused(red, Strike));

            var terms = new Term[4];
            Equal(2, view.Breakdown(blue, Power, terms));
            Equal("Base 7, Add 2.5", $"{terms[0].Kind} {terms[0].Value}, {terms[1].Kind} {terms[1].Value}");
            var effects = new EffectInfo[4];
            Equal(1, view.Effects(blue, effects));
            Equal("rage 120", $"{rules.Text(effects[0].Effect)} {effects[0].Remaining}");
            var abilities = new AbilityInfo[4];
            Equal(1, view.Abilities(red, abilities));
            Equal(45, abilities[0].Cooldown);
            var costs = new Param[1];
            Equal(1, view.Cost(red, Strike, costs));
            Equal(5, costs[0].Value);
        }
    }

    public static void AQueryFillsWhatFitsAndCountsAll()
    {
        using (Rules rules = Duel())
        using (World world = AfterOneBlow(rules))
        {
            var units = new UnitInfo[1];
            Equal(2, world.View.Units(units));
            Equal("knight 0", $"{rules.Text(units[0].Type)} {units[0].Player}");
            Equal(2, world.View.Units(new UnitInfo[0]));
            Equal(true, world.View.Describe(world.View.PlayerUnit(1), out units[0]) && units[0].Player == 1);
            Equal(false, world.View.Describe(new Unit(99), out units[0]));
        }
    }

    public static void CommandsAndTheirParamsCrossTheBorder()
    {
        const string text = @"{ironstep: 1, tags: [ping], input: {axes: [a, b]},
            commands: {shout: {args: {loudness: number}, do: [{cue: ping, params: {loudness: loudness}}]}}}";
        using (Rules rules = Rules.Load(new Source("shout.yaml", text)))
        using (var world = new World(rules, 1, 1))
        {
            var frame = new Frame();
            frame.Add(new Command(Name.Of("shout"), 0).With(0, Fix.Parse("1.5")));
            world.Step(frame);
            int cue = Enumerable.Range(0, world.View.EventCount)
                .Single(at => world.View.GetEvent(at).Kind == EventKind.Cue);
            Equal(Fix.Parse("1.5"), world.View.GetEventParam(cue, Name.Of("loudness")));
        }
    }

    public static void RewindingAndLoadingRestoreTheState()
    {
        using (Rules rules = Duel())
        using (World world = AfterOneBlow(rules))
        {
            ulong hash = world.View.Info.Hash;
            var snapshot = new byte[world.View.Save(new byte[0])];
            world.View.Save(snapshot);
            world.Rewind(14);
            Equal(100, world.View.Attribute(world.View.PlayerUnit(1), Health));
            world.Load(snapshot, snapshot.Length);
            Equal(hash, world.View.Info.Hash);
            Equal(Result.Limit, Throws<IronstepException>(() => world.Rewind(3)).Result);
        }
    }

    public static void MisuseThrowsInsteadOfCrashing()
    {
        Rules rules = Duel();
        World world = AfterOneBlow(rules);
        Throws<ArgumentException>(() => new World(rules, new WorldOptions()));
        Throws<ArgumentOutOfRangeException>(() => world.View.GetEvent(world.View.EventCount));
        Throws<ArgumentOutOfRangeException>(() => new Frame()[64] = Attack);
        Throws<ArgumentOutOfRangeException>(() => Attack.GetAxis(8));
        rules.Dispose();
        world.Step(new Frame());
        Equal(93, world.View.Attribute(world.View.PlayerUnit(1), Health));
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(() => world.View.PlayerUnit(0));
        Throws<ObjectDisposedException>(() => new World(rules, 1, 1));
    }

    public static void CallbacksSuitAheadOfTimeCompilers()
    {
        Delegate[] callbacks = typeof(World).Assembly.GetType("Ironstep.Callbacks")
            .GetFields(BindingFlags.NonPublic | BindingFlags.Static)
            .Select(field => field.GetValue(null)).OfType<Delegate>().Distinct().ToArray();
        Equal(8, callbacks.Length);
        foreach (Delegate callback in callbacks)
        {
            CustomAttributeData marker = callback.Method.CustomAttributes.Single();
            Equal(true, callback.Method.IsStatic);
            Equal("MonoPInvokeCallbackAttribute", marker.AttributeType.Name);
            Equal(callback.GetType(), marker.ConstructorArguments[0].Value);
        }
    }

    public static void ATickOfTheArenaAllocatesNothing()
    {
        Equal(true, Allocated(() => GC.KeepAlive(new object())) > 0);
        using (Rules rules = Rules.LoadFile("examples/arena/arena.yaml"))
        using (var world = new World(rules, 4, 1))
        using (var stream = new MemoryStream(1 << 22))
        using (var recorder = new Recorder(world, stream))
        {
            var frame = new Frame();
            var units = new UnitInfo[256];
            var volumes = new VolumeInfo[256];
            var effects = new EffectInfo[32];
            var abilities = new AbilityInfo[32];
            var terms = new Term[32];
            long seen = 0;
            Action play = () =>
            {
                WorldView view = world.View;
                for (int tick = 0; tick < 1300; tick++)
                {
                    frame.Clear();
                    for (int player = 0; player < 4; player++)
                    {
                        view.Bot(player, 5, frame);
                    }
                    world.Step(frame);
                    recorder.Add(frame);
                    for (int index = 0; index < view.EventCount; index++)
                    {
                        seen += view.GetEvent(index).Name == Health && view.GetEventParam(index, Health) == 0 ? 1 : 0;
                    }
                    Unit hero = view.PlayerUnit(0);
                    view.Units(units);
                    view.Volumes(volumes);
                    view.Effects(hero, effects);
                    view.Abilities(hero, abilities);
                    view.Breakdown(hero, Health, terms);
                    (view.Attribute(hero, Health) / view.Info.Players).ToFloat();
                    rules.Text(Health);
                }
            };
            play();
            long seenBefore = seen, writtenBefore = stream.Length;
            Equal(0, Allocated(play));
            Equal(true, seen > seenBefore && stream.Length > writtenBefore);
        }
    }
}

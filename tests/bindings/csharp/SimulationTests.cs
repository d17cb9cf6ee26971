using System;
using System.IO;
using System.Linq;
using Ironstep;
using static Runner;

static class SimulationTests
{
    enum Mood : byte { Calm, Cross }

    struct Spot
    {
        public float X, Y;
    }

    unsafe struct Race
    {
        public Mood Mood;
        public Spot LeadCar;
        public fixed int Presses[2];
        public Fix Luck;
    }

    /// <summary>Each press moves the car, and a player's tenth wins.</summary>
    sealed unsafe class Racing : Simulation<Race>
    {
        static readonly Name Pressed = Name.Of("pressed"), Won = Name.Of("won");

        public Func<long, float> Drift = tick => 0;

        public Racing() : base("race", 1, buttons: "go", signals: "pressed won", markers: "lead_car") { }

        protected override void Start(ref Race state, ulong seed, int players) => state.LeadCar.Y = seed;

        protected override void Step(ref Race state, Frame frame, StepContext context)
        {
            Race next = state;
            next.Luck = context.Random(0, 1);
            next.LeadCar.Y += Drift(context.Tick);
            for (int player = 0; player < 2; player++)
            {
                if (frame[player].Buttons != 0)
                {
                    next.LeadCar.X += 0.5f;
                    next.Mood = Mood.Cross;
                    context.Emit(Pressed, value: player);
                    if (++next.Presses[player] == 10)
                    {
                        context.EndMatch(Won, player);
                    }
                }
            }
            state = next;
        }
    }

    sealed class Poisoner : Simulation<Spot>
    {
        public StepContext Kept;

        public Poisoner() : base("poisoner", 1) { }

        protected override void Step(ref Spot state, Frame frame, StepContext context)
        {
            Unit unit = context.View.PlayerUnit(0);
            context.Add(unit, Health, frame.CommandCount > 0 ? frame.GetCommand(0).GetNumber(0) : 0);
            context.Apply(unit, Name.Of("sting"));
            context.RunProcedure(unit, Name.Of("bite"), new Fix[] { 20 });
            Kept = context;
        }
    }

#pragma warning disable 649 // it is refused before anything is written
    struct Careless
    {
        public bool IsAlive;
    }

    sealed class Refused : Simulation<Careless>
    {
        public Refused() : base("careless", 1) { }

        protected override void Step(ref Careless state, Frame frame, StepContext context) { }
    }

    public static void AGamesOwnStateIsSteppedRewoundAndRecorded()
    {
        var racing = new Racing();
        var stream = new MemoryStream();
        using (Rules rules = Rules.Of(racing))
        using (var world = new World(rules, 2, 3))
        using (var recorder = new Recorder(world, stream, Detail.Full))
        {
            var frame = new Frame();
            frame[1] = Attack;
            Action play = () =>
            {
                for (int tick = 0; tick < 4; tick++)
                {
                    world.Step(frame);
                    recorder.Add(frame);
                    racing.StateIn(world.View);
                }
            };
            play();
            Equal(EventKind.Signal, world.View.GetEvent(0).Kind);
            Equal(0, Allocated(play));
            play();
            recorder.Finish();
            Equal("won 1", $"{rules.Text(world.View.Info.Result)} {world.View.Info.Winner}");
            world.Rewind(3);
            Race state = racing.StateIn(world.View);
            Equal("2 3 Cross", $"{state.LeadCar.X} {state.LeadCar.Y} {state.Mood}");
            Throws<ArgumentException>(() => new Racing().StateIn(world.View));
        }
        using (var same = new Replay(stream.ToArray(), racing))
        using (var other = new Replay(stream.ToArray(), new Racing { Drift = tick => tick == 4 ? 0.25f : 0 }))
        using (var without = new Replay(stream.ToArray()))
        {
            Equal(Result.Ok, same.Verify().Result);
            Mismatch field = other.Verify().Fields.Single();
            Contains("lead_car.y 3 3.25", $"{field.Path} {field.Recorded} {field.Actual}");
            Equal(Result.Unsupported, without.Verify().Result);
        }
    }

    public static void PeersAgreeOnAGamesOwnStateUnderRollback()
    {
        var racing = new Racing();
        SessionOptions hosting = SessionOptions.Defaults(Role.Host), joining = SessionOptions.Defaults(Role.Player);
        hosting.InputDelay = joining.InputDelay = 0;
        using (var star = new Star(Rules.Of(racing), hosting))
        {
            Session guest = star.Join(joining);
            for (int press = 0; press < 40; press++)
            {
                star.Host.SetInput(press % 2 == 0 ? Attack : default(PlayerInput));
                star.Play(3);
            }
            Equal("Finished 0", $"{guest.Info.EndReason} {guest.Info.Desyncs}");
            Equal(true, guest.Info.Rollbacks > 0);
            Equal(5f, racing.StateIn(guest.View).LeadCar.X);
        }
    }

    public static void AStepActsOnTheRulesUnits()
    {
        const string Text = @"
ironstep: 2
extensions: [poisoner]
attributes: {health: {default: 100}}
effects: {sting: {modifiers: {attribute: health, add: -3}}}
procedures: {bite: {args: [depth], do: {change: health, add: -depth}}}
commands: {heal: {args: {amount: number}, do: []}}
units: {knight: {attributes: {health: default}}}
script: {at: 0, spawn: knight, player: 0}";
        var poisoner = new Poisoner();
        using (Rules rules = Rules.Load(new[] { new Source("game.yaml", Text) }, poisoner))
        using (var world = new World(rules, 1, 1))
        {
            var frame = new Frame();
            frame.Add(new Command(Name.Of("heal"), 0).With(0, (Fix)500));
            world.Step(frame);
            Equal(577, world.View.Attribute(world.View.PlayerUnit(0), Health));
            Throws<InvalidOperationException>(() => poisoner.Kept.View.PlayerUnit(0));
        }
    }

    public static void SynctestFindsWhatIsKeptOutsideTheState()
    {
        int steps = 0;
        using (Rules sound = Rules.Of(new Racing()))
        using (Rules leaky = Rules.Of(new Racing { Drift = tick => steps++ }))
        {
            Equal(Result.Ok, sound.Synctest(ticks: 20).Result);
            Equal(Result.Diverged, leaky.Synctest(ticks: 20).Result);
        }
    }

    public static void MistakesInASimulationAreExceptions()
    {
        Contains("Careless.IsAlive", Throws<ArgumentException>(() => GC.KeepAlive(new Refused())).Message);
        using (Rules rules = Rules.Of(new Racing { Drift = tick => { throw new InvalidDataException(); } }))
        using (var world = new World(rules, 2, 1))
        {
            Throws<InvalidDataException>(() => world.Step(new Frame()));
            Equal(true, world.View.Info.Ended);
        }
    }
}

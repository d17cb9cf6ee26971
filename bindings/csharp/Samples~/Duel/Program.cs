// Plays a duel and records it, then plays one between two peers. Both replays are verified.
using System;
using System.IO;
using Ironstep;

static class Program
{
    const int Ticks = 300;

    static readonly Name Health = Name.Of("health");

    // Attack is the first button that the rules declare.
    static readonly PlayerInput Attack = new PlayerInput { Buttons = 1 };

    static int Main(string[] arguments)
    {
        if (arguments.Length != 2)
        {
            Console.Error.WriteLine("usage: Sample duel.yaml FOLDER");
            return 2;
        }
        string local = Path.Combine(arguments[1], "local.replay"), online = Path.Combine(arguments[1], "online.replay");
        try
        {
            using (Rules rules = Rules.LoadFile(arguments[0]))
            {
                PlayLocally(rules, local);
                PlayOnline(rules, online);
            }
            return Verify(local) & Verify(online) ? 0 : 1;
        }
        catch (IronstepException failure)
        {
            Console.Error.WriteLine(failure.Message);
            return 2;
        }
    }

    static void PlayLocally(Rules rules, string path)
    {
        using (var world = new World(rules, players: 2, seed: 7))
        using (var recorder = new Recorder(world, path))
        {
            var frame = new Frame();
            for (int tick = 0; tick < Ticks; tick++)
            {
                frame.Clear();
                frame[0] = Attack;
                world.Step(frame);
                recorder.Add(frame);
                for (int index = 0; index < world.View.EventCount; index++)
                {
                    Show(rules, tick, world.View.GetEvent(index));
                }
            }
            recorder.Finish();
            Console.WriteLine("player 1 is left with " + world.View.Attribute(world.View.PlayerUnit(1), Health));
        }
    }

    static void PlayOnline(Rules rules, string path)
    {
        Pipe hostEnd, guestEnd;
        Pipe.Connect(out hostEnd, out guestEnd);
        SessionOptions hosting = SessionOptions.Defaults(Role.Host);
        hosting.Ticks = Ticks;
        using (var host = new Session(rules, hosting, hostEnd))
        using (var guest = new Session(rules, SessionOptions.Defaults(Role.Player), guestEnd, recordPath: path))
        {
            host.Notice += Console.WriteLine;

            // A game would pass its own clock, once a frame.
            for (long nowUs = 0; guest.Info.State != SessionState.Ended; nowUs += 1000000 / rules.TickRate)
            {
                guest.SetInput(Attack);
                host.Turn(nowUs);
                guest.Turn(nowUs);
                for (int index = 0; index < guest.EventCount; index++)
                {
                    SessionEventInfo heard = guest.GetEvent(index);
                    if (heard.Certainty == Certainty.Confirmed)
                    {
                        Show(rules, heard.Tick, heard.Event);
                    }
                }
            }
        }
    }

    static void Show(Rules rules, long tick, Event happened)
    {
        if (happened.Kind == EventKind.AttributeChanged && happened.Name == Health)
        {
            string ability = rules.Text(happened.Ability);
            Console.WriteLine($"tick {tick}: {ability} took {-happened.Value} from {happened.Unit}");
        }
    }

    static bool Verify(string path)
    {
        using (var replay = new Replay(path))
        {
            Verification outcome = replay.Verify();
            Console.WriteLine($"{path}: {outcome.Result}, {outcome.TicksChecked} ticks {outcome.Message}");
            return outcome.Result == Result.Ok;
        }
    }
}

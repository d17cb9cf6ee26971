using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Ironstep;
using static Runner;

static class ReplayTests
{
    static void Record(World world, Recorder recorder, int ticks)
    {
        var frame = new Frame();
        frame[0] = Attack;
        for (int tick = 0; tick < ticks; tick++)
        {
            world.Step(frame);
            recorder.Add(frame);
        }
        recorder.Finish();
    }

    /// <summary>The lines of `ironstep hashes`.</summary>
    static string[] HashesByTheCommand(string path)
    {
        string command = Environment.GetEnvironmentVariable("IRONSTEP");
        var start = new ProcessStartInfo(command, $"hashes \"{path}\"");
        start.UseShellExecute = false;
        start.RedirectStandardOutput = true;
        using (Process process = Process.Start(start))
        {
            return process.StandardOutput.ReadToEnd().Trim().Split('\n');
        }
    }

    public static void GoldensSteppedFromCSharpGiveEveryRecordedHash()
    {
        string[] goldens = Directory.GetFiles("replays/arena", "*.replay");
        Equal(true, goldens.Length > 0);
        Array.ForEach(goldens, StepGolden);
    }

    static void StepGolden(string path)
    {
        string[] hashes = HashesByTheCommand(path);
        using (var golden = new Replay(path))
        using (Rules rules = golden.LoadRules())
        using (var player = new ReplayPlayer(golden))
        using (var world = new World(rules, golden.Players, golden.Seed))
        {
            var frame = new Frame();
            Equal(golden.LastTick + 1, hashes.Length);
            foreach (string line in hashes)
            {
                player.Step();
                player.CopyFrame(frame);
                world.Step(frame);
                Equal(line, $"{world.View.Info.Tick} {world.View.Info.Hash:x16}");
            }
            Verification outcome = golden.Verify();
            Equal($"Ok {hashes.Length}", $"{outcome.Result} {outcome.TicksChecked}");
            Equal(world.View.Info.Hash, outcome.FinalHash);
            player.Seek(golden.LastTick / 2);
            Equal(hashes[player.Tick], $"{golden.LastTick / 2} {player.View.Info.Hash:x16}");
            Equal(-1, player.DivergedTick);
        }
    }

    public static void AStreamRecordingVerifiesAndACutOneDoesNot()
    {
        var stream = new MemoryStream();
        var metadata = new Dictionary<string, string> { { "map", "竹林" } };
        using (Rules rules = Duel())
        using (var world = new World(rules, 2, 1))
        using (var recorder = new Recorder(world, stream, Detail.Full, metadata))
        {
            Record(world, recorder, 700);
        }
        using (var replay = new Replay(stream.ToArray()))
        {
            GC.Collect();
            Equal(Result.Ok, replay.Verify().Result);
            Equal("竹林 0 699", $"{replay.Metadata()["map"]} {replay.FirstTick} {replay.LastTick}");
        }
        using (var cut = new Replay(stream.ToArray().Take((int)stream.Length * 3 / 4).ToArray()))
        {
            Equal(Result.Incomplete, cut.Verify().Result);
        }
        Equal(Result.Damaged, Throws<IronstepException>(() => new Replay(new byte[100])).Result);
    }

    public static void AStreamThatThrowsFailsTheRecorder()
    {
        using (Rules rules = Duel())
        using (var world = new World(rules, 2, 1))
        {
            var stream = new MemoryStream();
            using (var recorder = new Recorder(world, stream))
            {
                stream.Dispose();
                IronstepException failure = Throws<IronstepException>(() => Record(world, recorder, 10));
                Equal(Result.Io, failure.Result);
                Equal(typeof(ObjectDisposedException), failure.InnerException.GetType());
            }
            Equal(Result.Io, Throws<IronstepException>(() => new Recorder(world, stream)).Result);
        }
    }
}

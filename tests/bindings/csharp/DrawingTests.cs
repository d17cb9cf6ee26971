using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Ironstep;
using static Runner;

static class DrawingTests
{
    static Rules RulesOf(string text) => Rules.Load(new Source("game.yaml", "ironstep: 2\n" + text));

    public static void ATrackerInterpolatesAndSeesAUnitGo()
    {
        WorldOptions options = WorldOptions.Defaults(1, 1);
        options.StableKeys = true;
        using (Rules rules = RulesOf("input: {axes: [move_x, move_y]}\nunits: {hero: {move: {speed: 60}}}\n" +
                                     "script: {at: 0, spawn: hero, player: 0, position: [0, 0]}"))
        using (var world = new World(rules, options))
        using (var tracker = new Tracker())
        {
            var frame = new Frame();
            world.Step(frame);
            tracker.Update(world.View, 1, 0);
            ulong key = world.View.UnitKey(world.View.PlayerUnit(0));
            Equal($"1 New {key}", $"{tracker.Count} {tracker[0].State} {tracker[0].Key}");

            var right = new PlayerInput();
            right.SetAxis(0, 127);
            frame[0] = right;
            world.Step(frame);
            Fix quarter = Fix.Parse("0.25");
            Equal(0, Allocated(() => tracker.Update(world.View, quarter, 4000)));
            Equal(true, tracker.Find(key, out Track hero));
            Equal("Kept 0.25 1", $"{hero.State} {hero.Drawn.X} {hero.Position.X}");

            tracker.Update(null, 0, 0);
            Equal("Gone False", $"{tracker[0].State} {tracker.Find(key, out hero)}");
        }
    }

    public static void AFormulaGivesATooltipItsNumber()
    {
        using (Rules rules = Duel())
        using (var world = new World(rules, 2, 1))
        using (var formula = new Formula(rules, "self.power * 2"))
        {
            world.Step(new Frame());
            Equal(14, formula.Value(world.View, world.View.PlayerUnit(0)));
            Equal(true, world.View.HasAttribute(world.View.PlayerUnit(0), Power));
            Contains("powr", Throws<IronstepException>(() => new Formula(rules, "self.powr").Dispose()).Message);
        }
        Equal("3 8 0.5 0.5 45", $"{Fix.Sqrt(9)} {Fix.Pow(2, 3)} {Fix.Sin(30)} {Fix.Cos(60)} {Fix.Atan2(1, 1)}");
    }

    public static void MigratingSaysWhatChanged()
    {
        const string Knight = "}}\nunits: {knight: {attributes: {health: default}}}\nscript: {at: 0, spawn: knight}";
        var snapshot = new byte[65536];
        using (Rules before = RulesOf("attributes: {health: {default: 100" + Knight))
        using (Rules after = RulesOf("attributes: {health: {default: 50, max: 60" + Knight))
        using (var old = new World(before, 0, 1))
        using (var patched = new World(after, 0, 1))
        {
            old.Step(new Frame());
            List<Mismatch> changes = patched.Migrate(snapshot, old.View.Save(snapshot));
            Contains("unit[1].health.base 100 60",
                     string.Join("\n", changes.Select(c => $"{c.Path} {c.Recorded} {c.Actual}")));
        }
    }

    public static void AGrowingReplayIsFollowedAndSaysWhyAnAbilityWasRefused()
    {
        string path = Path.Combine(Scratch, Path.GetRandomFileName());
        using (Rules rules = RulesOf("input: {buttons: [cast]}\nattributes: {mana: {default: 3}}\n" +
                                     "abilities: {bolt: {button: cast, cost: {mana: 5}}}\n" +
                                     "units: {mage: {attributes: {mana: default}, abilities: [bolt]}}\n" +
                                     "script: {at: 0, spawn: mage, player: 0}"))
        using (var world = new World(rules, 1, 1))
        using (var recorder = new Recorder(world, path))
        using (var replay = new Replay(path))
        {
            var frame = new Frame();
            for (int tick = 0; tick < 10; tick++)
            {
                frame[0] = tick == 2 ? Attack : default(PlayerInput);
                world.Step(frame);
                recorder.Add(frame);
            }
            recorder.Flush();
            replay.Refresh();
            Equal("Incomplete 9 None", $"{replay.Status} {replay.LastTick} {replay.Fork}");
            using (var player = new ReplayPlayer(replay))
            {
                RefusalInfo refusal = null;
                player.Refused += heard => refusal = heard;
                long due = player.Clock(75000, 1, out Fix fraction);
                Equal("3 0.5", $"{due} {fraction}");
                player.Seek(due);
                Equal("cost", Event.FlagText(refusal.Event.Kind, refusal.Event.Flags));
                Equal("mana 5 3", $"{rules.Text(refusal.Costs[0].Name)} {refusal.Costs[0].Value} {refusal.Held[0]}");
            }
        }
    }
}

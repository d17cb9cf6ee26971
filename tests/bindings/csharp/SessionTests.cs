using System;
using System.IO;
using Ironstep;
using static Runner;

static class SessionTests
{
    /// <summary>A host and a guest, whose datagrams wait a few ticks so that the guest has to predict.</summary>
    sealed class Peers : IDisposable
    {
        public readonly Session Host, Guest;
        public int Blows;
        readonly Rules rules = Duel();
        long turns;

        public Peers(long corruptTick = -1, string recordPath = null)
        {
            Pipe hostEnd, guestEnd;
            Pipe.Connect(out hostEnd, out guestEnd);
            SessionOptions hosting = SessionOptions.Defaults(Role.Host), joining = SessionOptions.Defaults(Role.Player);
            hosting.Ticks = 900;
            hosting.InputDelay = joining.InputDelay = 0;
            joining.CorruptTick = corruptTick;
            Host = new Session(rules, hosting, hostEnd);
            Guest = new Session(rules, joining, guestEnd, recordPath, build: "nightly β");
        }

        public void Play(int ticks)
        {
            for (long last = turns + ticks; turns < last; turns++)
            {
                if (turns % 3 == 0)
                {
                    Host.SetInput(turns % 90 < 30 ? Attack : default(PlayerInput));
                    Host.Turn(turns * 1000000 / 60);
                }
                Guest.Turn(turns * 1000000 / 60);
                for (int index = 0; index < Guest.EventCount; index++)
                {
                    SessionEventInfo heard = Guest.GetEvent(index);
                    Blows += heard.Certainty == Certainty.Confirmed && heard.Event.Name == Health ? 1 : 0;
                }
                Guest.View?.Attribute(Guest.View.PlayerUnit(1), Health);
            }
        }

        public void Dispose()
        {
            rules.Dispose();
            Host.Dispose();
            Guest.Dispose();
        }
    }

    public static void PeersAgreeUnderRollbackAndAllocateNothing()
    {
        string path = Path.Combine(Scratch, "guest ü.replay");
        using (var peers = new Peers(recordPath: path))
        {
            Action play = () => peers.Play(300);
            play();
            ulong rollbacks = peers.Guest.Info.Rollbacks;
            Equal(0, Allocated(play));
            Equal(true, peers.Guest.Info.Rollbacks > rollbacks);
            peers.Play(1500);
            Equal("Ended Finished", $"{peers.Guest.Info.State} {peers.Guest.Info.EndReason}");
            Equal(100 - 7 * peers.Blows, peers.Host.View.Attribute(peers.Host.View.PlayerUnit(1), Health));
            Equal(true, peers.Blows >= 9);
            using (var replay = new Replay(path))
            {
                Equal(peers.Host.Info.ConfirmedHash, replay.Verify().FinalHash);
            }
        }
    }

    public static void ADesyncIsReportedAndItsEvidenceNamesTheField()
    {
        using (var peers = new Peers(corruptTick: 100))
        {
            peers.Play(900);
            Equal(1, peers.Host.Info.Desyncs);
            Contains("tick 100", peers.Host.DesyncText());
            Contains("nightly β", peers.Host.DesyncText());
            peers.Host.SaveDesync(Path.Combine(Scratch, "desync"));
        }
        using (var evidence = new Replay(Path.Combine(Scratch, "desync-second.replay")))
        {
            Verification outcome = evidence.Verify();
            Equal("Diverged 100", $"{outcome.Result} {outcome.Tick}");
            Contains("unit[", outcome.Fields[0].Path);
        }
    }

    public static void AHandlerThatThrowsIsHeardFromTurn()
    {
        using (var peers = new Peers())
        {
            peers.Host.Notice += line => { throw new InvalidDataException(line); };
            Throws<InvalidDataException>(() => peers.Play(60));
        }
    }

    public static void OnlyTheSequencerMayPause()
    {
        using (var peers = new Peers())
        {
            peers.Play(60);
            Equal(Result.Argument, Throws<IronstepException>(() => peers.Guest.Pause(true)).Result);
            peers.Host.Pause(true);
            peers.Play(60);
            Equal(SessionState.Paused, peers.Guest.Info.State);
            Equal(LinkState.Open, peers.Host.GetLink(0).State);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using Ironstep;
using static Runner;

static class LobbyTests
{
    public static void PeersMeetAndTalkUntilTheHostStarts()
    {
        SessionOptions hosting = SessionOptions.Defaults(Role.Host);
        hosting.ManualStart = true;
        using (var star = new Star(Duel(), hosting))
        {
            Session guest = star.Join(SessionOptions.Defaults(Role.Player), "Zoë");
            star.Play(60);
            Equal(SessionState.Waiting, guest.Info.State);
            IEnumerable<PeerInfo> peers = Enumerable.Range(0, guest.PeerCount).Select(guest.GetPeer);
            Equal("host Host 1, Zoë Player 2", string.Join(", ", peers.Select(p => $"{p.Name} {p.Role} {p.Seats}")));

            var heard = new List<string>();
            Equal(true, guest.Post(Session.Everyone, "prête\0?"));
            star.Play(30, session => heard.AddRange(Enumerable.Range(0, session.MessageCount).Select(session.GetMessage)
                .Select(message => $"{message.From.Name}: {message.Text}")));
            Equal("Zoë: prête\0? Zoë: prête\0?", string.Join(" ", heard));
            Throws<ArgumentOutOfRangeException>(() => guest.Post(1, new byte[Session.MaxMessage + 1]));
            Equal(true, Enumerable.Range(0, 20).Any(_ => !guest.Post(1, new byte[Session.MaxMessage])));

            star.Host.Start();
            star.Play(120);
            Equal(SessionState.Running, guest.Info.State);
        }
    }

    public static void OnePeerPlaysTwoSeats()
    {
        SessionOptions couch = SessionOptions.Defaults(Role.Player);
        couch.LocalPlayers = 2;
        using (var star = new Star(Duel(), SessionOptions.Defaults(Role.Referee)))
        {
            Session guest = star.Join(couch);
            guest.SetInput(1, Attack);
            star.Play(70);
            Equal("0 1 -1 3",
                  $"{guest.LocalSeat(0)} {guest.LocalSeat(1)} {guest.LocalSeat(2)} {guest.Info.LocalSeats}");
            Equal(3UL, star.Host.GetLink(0).Seats);
            WorldView view = guest.View;
            Equal("93 100",
                  $"{view.Attribute(view.PlayerUnit(0), Health)} {view.Attribute(view.PlayerUnit(1), Health)}");
            Throws<IronstepException>(() => guest.SetInput(2, Attack));
        }
    }

    public static void AnInterruptionNamesItsSeatAndALateJoinerSeesItsProgress()
    {
        using (var star = new Star(Duel(), SessionOptions.Defaults(Role.Host)))
        {
            Session guest = star.Join(SessionOptions.Defaults(Role.Player));
            star.Play(120);
            Equal(false, star.Host.Info.Interrupted);
            star.Frozen.Add(guest);
            star.Play(90);
            Equal("True 2", $"{star.Host.Info.Interrupted} {star.Host.Info.InterruptedBy}");

            star.Frozen.Clear();
            Session late = star.Join(SessionOptions.Defaults(Role.Spectator));
            star.Play(120);
            Equal(true, late.Info.LoadTotalBytes > 0 && late.Info.LoadReceivedBytes == late.Info.LoadTotalBytes);
        }
    }

    public static void AMatchResumesFromASavedWorld()
    {
        using (Rules rules = Duel())
        using (var saved = new World(rules, 2, 1))
        {
            var frame = new Frame();
            frame[0] = Attack;
            for (int tick = 0; tick < 100; tick++)
            {
                saved.Step(frame);
            }
            using (var star = new Star(Duel(), SessionOptions.Defaults(Role.Host), saved.View))
            {
                Session guest = star.Join(SessionOptions.Defaults(Role.Player));
                star.Play(60);
                Equal(true, guest.Info.Tick > 100);
                Equal(86, guest.View.Attribute(guest.View.PlayerUnit(1), Health));
            }
        }
    }

    public static void APlayerTakesOverFromAHostThatFallsSilent()
    {
        SessionOptions hosting = SessionOptions.Defaults(Role.Host), joining = SessionOptions.Defaults(Role.Player);
        hosting.Players = 3;
        hosting.Takeover = joining.Takeover = true;
        hosting.TimeoutMs = joining.TimeoutMs = 1000;
        using (var star = new Star(Duel(), hosting))
        {
            Session one = star.Join(joining), other = star.Join(joining);
            star.Play(120);
            star.Frozen.Add(star.Host);
            star.Play(600);
            Equal("Running Running False", $"{one.Info.State} {other.Info.State} {one.Info.Forked}");
            Equal(true, one.Info.Epoch > 0 && one.View.Info.Tick > 300);
            Throws<IronstepException>(() => one.Fork());

            star.Guests.Single(guest => guest.Info.Role == Role.Host).End();
            star.Play(60);
            Equal("Ended Ended", $"{one.Info.State} {other.Info.State}");
            Equal(one.Info.ConfirmedHash, other.Info.ConfirmedHash);
        }
    }

    public static void TwoPeersPlayOverUdp()
    {
        SessionOptions hosting = SessionOptions.Defaults(Role.Host);
        hosting.Ticks = 120;
        using (Rules rules = Duel())
        using (UdpTransport listening = UdpTransport.Listen())
        using (UdpTransport calling = UdpTransport.Connect(listening.Invite))
        using (var host = new Session(rules, hosting, listening))
        using (var guest = new Session(rules, SessionOptions.Defaults(Role.Player), calling))
        {
            Contains("127.0.0.1:", listening.Address);
            guest.SetInput(Attack);
            for (long turn = 0; turn < 600 && guest.Info.State != SessionState.Ended; turn++)
            {
                listening.Wait(2000);
                host.Turn(turn * 1000000 / 60);
                calling.Wait(2000);
                guest.Turn(turn * 1000000 / 60);
            }
            Equal(EndReason.Finished, guest.Info.EndReason);
            Equal(host.Info.ConfirmedHash, guest.Info.ConfirmedHash);
            Equal(86, host.View.Attribute(host.View.PlayerUnit(0), Health));
        }
        Equal(Result.Argument, Throws<IronstepException>(() => UdpTransport.Connect("no invite")).Result);
    }

    public static void APlayerTakesOverAtTheAddressThatItChose()
    {
        SessionOptions hosting = SessionOptions.Defaults(Role.Host), joining = SessionOptions.Defaults(Role.Player);
        hosting.Takeover = joining.Takeover = true;
        using (Rules rules = Duel())
        using (UdpTransport listening = UdpTransport.Listen())
        using (UdpTransport calling = UdpTransport.Connect(listening.Invite, address: "127.0.0.2"))
        using (var host = new Session(rules, hosting, listening))
        using (var guest = new Session(rules, joining, calling))
        {
            for (long turn = 0; turn < 900 && guest.Info.Role != Role.Host; turn++)
            {
                listening.Wait(2000);
                host.Turn(turn * 1000000 / 60);
                calling.Wait(2000);
                guest.Turn(turn * 1000000 / 60);
                if (turn == 120)
                {
                    host.Leave();
                }
            }
            Equal(Role.Host, guest.Info.Role);
            guest.Turn(900 * 1000000L / 60);
            Contains("127.0.0.2:", calling.Invite);
        }
    }
}

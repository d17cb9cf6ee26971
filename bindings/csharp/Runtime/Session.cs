using System;
using System.Security.Cryptography;

namespace Ironstep
{
    /// <summary>Carries datagrams, and may lose, repeat or reorder them. Keeping strangers out and encrypting are its
    /// job. A link numbers one connection: a peer that joins has link 0 alone, and a sequencer's transport gives each
    /// new connection a free number below SessionInfo.LinkCount.</summary>
    public interface ITransport
    {
        /// <summary>Copies a datagram that has arrived and returns its size, or returns 0 at once.</summary>
        int Receive(out int link, byte[] datagram);

        /// <summary>The array is used again as soon as this returns.</summary>
        void Send(int link, byte[] datagram, int size);
    }

    /// <summary>One peer of a networked match. Use it from one thread at a time.</summary>
    public sealed unsafe partial class Session : NativeObject
    {
        public const int MaxDatagram = 1171, TokenSize = 16, MaxOutgoingLinks = 132;

        readonly byte[] datagram = new byte[MaxDatagram];
        readonly ITransport transport;
        WorldView view;

        /// <summary>The secret that this peer's seat belongs to. Pass it after a restart to rejoin.</summary>
        public readonly byte[] Token;

        /// <summary>`build` is the game's own version, for the report of a desync. `name` is what the others see in
        /// the lobby. A sequencer plays on from `resume`, which it copies.</summary>
        public Session(Rules rules, SessionOptions options, ITransport transport, string recordPath = null,
                       byte[] token = null, string build = null, string name = null, WorldView resume = null)
        {
            Check.Defaulted(options.size);
            if (token != null && token.Length != TokenSize)
            {
                throw new ArgumentException("a token has " + TokenSize + " bytes", nameof(token));
            }
            IntPtr played = rules.Pointer;
            options.resume = resume == null ? IntPtr.Zero : resume.Pointer;
            this.transport = transport;
            Token = token ?? RandomBytes(TokenSize);
            for (int at = 0; at < TokenSize; at++)
            {
                options.token[at] = Token[at];
            }
            options.nonce = BitConverter.ToUInt64(RandomBytes(8), 0) | 1;
            options.build = Pins.Text(build);
            options.recordPath = Pins.Text(recordPath);
            options.name = Pins.Text(name);
            Action<IntPtr> tell = line => Notice?.Invoke(Utf8.Decode(line));
            options.notify = Callbacks.Visit;
            options.user = Pins.User(tell);
            NativeError error;
            IntPtr made;
            Result result = Native.iron_session_create(played, &options, &made, &error);
            Adopt(result, &error, made, rules);
        }

        /// <summary>Lines for a log, such as "player 2 timed out". A handler must not call the session.</summary>
        public event Action<string> Notice;

        public SessionInfo Info => *Described;

        /// <summary>Why it ended, or "".</summary>
        public string EndMessage => Utf8.Decode(Described->endMessage);

        /// <summary>Why recording stopped, or null.</summary>
        public string RecordingFailure =>
            Described->recording.Result == Result.Ok ? null : Utf8.Decode((IntPtr)Described->recording.Message);

        /// <summary>The world to draw. Null on a relay, and until there is a state to show.</summary>
        public WorldView View =>
            Described->world == IntPtr.Zero ? null : view ?? (view = new WorldView(this, Described->world));

        /// <summary>How many events the last turn had.</summary>
        public int EventCount => Described->EventCount;

        SessionInfo* Described => Native.iron_session_describe(Pointer);

        public SessionEventInfo GetEvent(int index)
        {
            NativeSessionEventInfo* info = EventAt(index);
            return new SessionEventInfo
            {
                Certainty = info->Certainty,
                First = info->First != 0,
                Tick = info->Tick,
                Occurrence = info->Occurrence,
                Key = info->Key,
                Event = *info->Event,
                UnitKey = info->UnitKey,
            };
        }

        /// <summary>A param of an event, or 0.</summary>
        public Fix GetEventParam(int index, Name name) => EventAt(index)->Event->Find(name);

        /// <summary>With Info.Takeover, MaxOutgoingLinks more links follow the first LinkCount.</summary>
        public LinkInfo GetLink(int link)
        {
            int count = Described->LinkCount + (Described->Takeover ? MaxOutgoingLinks : 0);
            return *Native.iron_session_link(Pointer, Check.Index(link, count, nameof(link)));
        }

        /// <summary>Where a call that is not free is to connect, as its peer gave to SetAddress. Otherwise null.
        /// </summary>
        public string GetLinkAddress(int link) => Utf8.Decode(GetLink(link).address);

        /// <summary>For taking over: text that tells the others' transports how to reach this peer.</summary>
        public void SetAddress(string address)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_set_address(Pointer, Utf8.Encode(address), &error), &error);
        }

        /// <summary>While Electing, asks to play on even with no majority.</summary>
        public void Fork()
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_fork(Pointer, &error), &error);
        }

        /// <summary>For the sequencer: ends the match for everyone, where Leave would hand it over.</summary>
        public void End()
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_end(Pointer, &error), &error);
        }

        /// <summary>Receives, runs the ticks that are due, and sends. Call it at least once a tick, with the
        /// microseconds of any clock that never goes back.</summary>
        public void Turn(long nowUs)
        {
            if (transport is UdpTransport udp)
            {
                udp.Turn(Pointer, nowUs);
            }
            else
            {
                TurnWithDatagrams(nowUs);
            }
            Callbacks.Rethrow();
        }

        /// <summary>This peer's input, until it is set again.</summary>
        public void SetInput(PlayerInput input) => Native.iron_session_set_input(Pointer, &input);

        /// <summary>With several LocalPlayers: the input of one, counting from 0.</summary>
        public void SetInput(int localPlayer, PlayerInput input)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_set_local_input(Pointer, localPlayer, &input, &error), &error);
        }

        /// <summary>The seat of one of the LocalPlayers, or -1 past the last and until the peer is admitted.</summary>
        public int LocalSeat(int localPlayer) => Native.iron_session_local_seat(Pointer, localPlayer);

        public void Send(Command command)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_command(Pointer, &command, &error), &error);
        }

        /// <summary>In ticks, or -1 for automatic.</summary>
        public void SetDelay(int inputDelay)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_set_delay(Pointer, inputDelay, &error), &error);
        }

        /// <summary>The transport has lost or closed this link.</summary>
        public void Disconnect(int link)
        {
            Native.iron_session_disconnect(Pointer, link);
            Callbacks.Rethrow();
        }

        /// <summary>Keep turning until the state is Ended.</summary>
        public void Leave()
        {
            Native.iron_session_leave(Pointer);
            Callbacks.Rethrow();
        }

        public void Kick(int seat)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_kick(Pointer, seat, &error), &error);
        }

        public void Pause(bool paused)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_pause(Pointer, (byte)(paused ? 1 : 0), &error), &error);
        }

        public void Resolve(Remedy remedy)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_resolve(Pointer, remedy, &error), &error);
        }

        /// <summary>The latest desync in words, or "".</summary>
        public string DesyncText()
        {
            var text = new byte[(int)Native.iron_session_desync_text(Pointer, null, UIntPtr.Zero) + 1];
            fixed (byte* bytes = text)
            {
                Native.iron_session_desync_text(Pointer, bytes, (UIntPtr)text.Length);
                return Utf8.Decode((IntPtr)bytes);
            }
        }

        /// <summary>Writes PREFIX.txt, PREFIX-first.replay and PREFIX-second.replay.</summary>
        public void SaveDesync(string prefix)
        {
            NativeError error;
            Check.Succeeded(Native.iron_session_save_desync(Pointer, Utf8.Encode(prefix), &error), &error);
        }

        internal override void Destroy(IntPtr made) => Native.iron_session_destroy(made);

        void TurnWithDatagrams(long nowUs)
        {
            fixed (byte* bytes = datagram)
            {
                int link;
                for (int size; (size = transport.Receive(out link, datagram)) > 0;)
                {
                    Check.Index(size, MaxDatagram + 1, "the size of a datagram");
                    Native.iron_session_receive(Pointer, link, bytes, (UIntPtr)size, nowUs);
                }
                Native.iron_session_update(Pointer, nowUs);
                for (int size; (size = (int)Native.iron_session_send(Pointer, &link, bytes)) > 0;)
                {
                    transport.Send(link, datagram, size);
                }
            }
        }

        NativeSessionEventInfo* EventAt(int index) =>
            Native.iron_session_event(Pointer, Check.Index(index, EventCount, nameof(index)));

        static byte[] RandomBytes(int count)
        {
            using (var source = RandomNumberGenerator.Create())
            {
                var bytes = new byte[count];
                source.GetBytes(bytes);
                return bytes;
            }
        }
    }
}

// The UDP driver, as in udp.h. It is a native library of its own, which a game that never uses it need not ship.
using System;

#pragma warning disable 169, 649 // the library reads and writes these fields

namespace Ironstep
{
    struct NativeUdpOptions
    {
        UIntPtr size;
        NativeAllocator allocator;
        public IntPtr Address, PublicAddress;
        public int ConnectTimeoutMs;
    }

    struct NativeUdpInfo
    {
        public IntPtr Invite, Address;
        public int Connections;
        ulong refusedDatagrams;
    }

    /// <summary>Carries one session over UDP, encrypted. Give it to the Session as its transport.</summary>
    public sealed unsafe class UdpTransport : NativeObject, ITransport
    {
        UdpTransport() { }

        /// <summary>For a sequencer. By default it listens on 127.0.0.1 and a free port; "0.0.0.0:7777" lets other
        /// machines in. `publicAddress` is what the invite names, if that differs.</summary>
        public static UdpTransport Listen(string address = null, string publicAddress = null)
        {
            var udp = new UdpTransport();
            NativeUdpOptions options = udp.Options(address, publicAddress);
            NativeError error;
            IntPtr made;
            Result result = Native.iron_udp_listen(&options, &made, &error);
            udp.Adopt(result, &error, made);
            return udp;
        }

        /// <summary>For a player or a spectator. If nobody answers in time, Session.Turn throws. The addresses are as
        /// in Listen, for a match that this peer may take over.</summary>
        public static UdpTransport Connect(string invite, int timeoutMs = 10000, string address = null,
                                           string publicAddress = null)
        {
            var udp = new UdpTransport();
            NativeUdpOptions options = udp.Options(address, publicAddress);
            options.ConnectTimeoutMs = Check.Index(timeoutMs, int.MaxValue, nameof(timeoutMs));
            NativeError error;
            IntPtr made;
            Result result = Native.iron_udp_connect(Utf8.Encode(invite), &options, &made, &error);
            udp.Adopt(result, &error, made);
            return udp;
        }

        /// <summary>Whoever has it may join, so keep it out of logs.</summary>
        public string Invite => Utf8.Decode(Native.iron_udp_describe(Pointer)->Invite);

        /// <summary>Where it listens, or whom it calls.</summary>
        public string Address => Utf8.Decode(Native.iron_udp_describe(Pointer)->Address);

        public int Connections => Native.iron_udp_describe(Pointer)->Connections;

        /// <summary>Blocks until a datagram arrives or the time is up, for a loop that nothing else paces.</summary>
        public void Wait(long timeoutUs) => Native.iron_udp_wait(Pointer, Math.Max(timeoutUs, 0));

        int ITransport.Receive(out int link, byte[] datagram) { throw OnlyForASession(); }
        void ITransport.Send(int link, byte[] datagram, int size) { throw OnlyForASession(); }

        internal void Turn(IntPtr session, long nowUs)
        {
            NativeError error;
            Check.Succeeded(Native.iron_udp_receive(Pointer, session, nowUs, &error), &error);
            Native.iron_session_update(session, nowUs);
            Native.iron_udp_send(Pointer, session);
        }

        internal override void Destroy(IntPtr made) => Native.iron_udp_destroy(made);

        NativeUdpOptions Options(string address, string publicAddress)
        {
            // Loads ironstep first. On Linux, ironstep-udp would otherwise seek it as libironstep.so.0, which a game lacks.
            _ = Native.iron_version();
            NativeUdpOptions options;
            Native.iron_udp_options_init(&options, (UIntPtr)sizeof(NativeUdpOptions));
            options.Address = address == null ? options.Address : Pins.Text(address);
            options.PublicAddress = Pins.Text(publicAddress);
            return options;
        }

        static NotSupportedException OnlyForASession() =>
            new NotSupportedException("give a UdpTransport to the Session itself, with nothing round it");
    }
}

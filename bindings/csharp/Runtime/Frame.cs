// Input: the only thing that changes a world.
using System;

#pragma warning disable 169 // the library reads these fields

namespace Ironstep
{
    /// <summary>Buttons are bits, and axes are numbered, in the order that the rules declare them.</summary>
    public unsafe struct PlayerInput
    {
        public const int MaxAxes = 8;

        public uint Buttons;
        fixed short axes[MaxAxes];

        public short GetAxis(int axis)
        {
            fixed (short* all = axes) { return all[Check.Index(axis, MaxAxes, nameof(axis))]; }
        }

        public void SetAxis(int axis, short value)
        {
            fixed (short* all = axes) { all[Check.Index(axis, MaxAxes, nameof(axis))] = value; }
        }
    }

    public unsafe struct Command
    {
        public const int MaxArguments = 4;

        /// <summary>The sender of a command that comes from the host, not from a seat.</summary>
        public const int Host = 64;

        public Name Name;
        public int Player;
        uint reserved;
        fixed long arguments[MaxArguments];

        public Command(Name name, int player) : this()
        {
            Name = name;
            Player = player;
        }

        public Fix GetNumber(int index) => new Fix(Bits(index));
        public Unit GetUnit(int index) => new Unit(unchecked((int)Bits(index)));
        public Name GetName(int index) => new Name(unchecked((ulong)Bits(index)));

        public Command With(int index, Fix number) => WithBits(index, number.Millionths);
        public Command With(int index, Unit unit) => WithBits(index, unit.Id);
        public Command With(int index, Name name) => WithBits(index, unchecked((long)name.Hash));

        long Bits(int index)
        {
            Command copy = this;
            return copy.arguments[Check.Index(index, MaxArguments, nameof(index))];
        }

        Command WithBits(int index, long bits)
        {
            Command copy = this;
            copy.arguments[Check.Index(index, MaxArguments, nameof(index))] = bits;
            return copy;
        }
    }

    /// <summary>Everything that enters one tick. Keep one, and clear it for each tick.</summary>
    public sealed unsafe class Frame
    {
        public const int MaxPlayers = 64, MaxCommands = 256;

        internal NativeFrame Data;

        public PlayerInput this[int player]
        {
            get { fixed (int* all = Data.Inputs) { return ((PlayerInput*)all)[Seat(player)]; } }
            set { fixed (int* all = Data.Inputs) { ((PlayerInput*)all)[Seat(player)] = value; } }
        }

        /// <summary>A bit for each player who joins, or leaves.</summary>
        public ulong Joins => Data.Joins;
        public ulong Leaves => Data.Leaves;

        public int CommandCount => Data.CommandCount;

        public Command GetCommand(int index)
        {
            Check.Index(index, CommandCount, nameof(index));
            fixed (long* all = Data.Commands) { return ((Command*)all)[index]; }
        }

        public void Join(int player) => Data.Joins |= 1UL << Seat(player);
        public void Leave(int player) => Data.Leaves |= 1UL << Seat(player);

        public void Add(Command command)
        {
            if (Data.CommandCount >= MaxCommands)
            {
                throw new InvalidOperationException("a frame holds at most " + MaxCommands + " commands");
            }
            fixed (long* all = Data.Commands) { ((Command*)all)[Data.CommandCount++] = command; }
        }

        /// <summary>Makes it neutral.</summary>
        public void Clear()
        {
            Data.Joins = Data.Leaves = 0;
            Data.CommandCount = 0;
            for (int player = 0; player < MaxPlayers; player++)
            {
                this[player] = default(PlayerInput);
            }
        }

        internal static int Seat(int player) => Check.Index(player, MaxPlayers, nameof(player));
    }
}

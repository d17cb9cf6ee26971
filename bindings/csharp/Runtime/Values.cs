// Numbers, names and ids.
using System;
using System.Globalization;

namespace Ironstep
{
    /// <summary>A signed count of millionths, with the world's own arithmetic.</summary>
    public struct Fix : IEquatable<Fix>, IComparable<Fix>
    {
        const long Scale = 1000000;

        public readonly long Millionths;

        public Fix(long millionths) { Millionths = millionths; }

        /// <summary>Reads a decimal such as -1.25, under any culture.</summary>
        public static Fix Parse(string text)
        {
            long value;
            if (Native.iron_fix_parse(Utf8.Encode(text), out value) == 0)
            {
                throw new FormatException("\"" + text + "\" is not a decimal that a Fix can hold");
            }
            return new Fix(value);
        }

        /// <summary>For drawing. Nothing that goes back into the world should pass through a float.</summary>
        public float ToFloat() => (float)((double)Millionths / Scale);

        public static implicit operator Fix(int whole) => new Fix(whole * Scale);
        public static Fix operator +(Fix a, Fix b) => new Fix(Native.iron_fix_add(a.Millionths, b.Millionths));
        public static Fix operator -(Fix a, Fix b) => new Fix(Native.iron_fix_sub(a.Millionths, b.Millionths));
        public static Fix operator *(Fix a, Fix b) => new Fix(Native.iron_fix_mul(a.Millionths, b.Millionths));
        public static Fix operator /(Fix a, Fix b) => new Fix(Native.iron_fix_div(a.Millionths, b.Millionths));
        public static Fix operator -(Fix a) => 0 - a;
        public static bool operator ==(Fix a, Fix b) => a.Millionths == b.Millionths;
        public static bool operator !=(Fix a, Fix b) => a.Millionths != b.Millionths;
        public static bool operator <(Fix a, Fix b) => a.Millionths < b.Millionths;
        public static bool operator >(Fix a, Fix b) => a.Millionths > b.Millionths;
        public static bool operator <=(Fix a, Fix b) => a.Millionths <= b.Millionths;
        public static bool operator >=(Fix a, Fix b) => a.Millionths >= b.Millionths;

        public static Fix Sqrt(Fix a) => new Fix(Native.iron_fix_sqrt(a.Millionths));
        public static Fix Pow(Fix a, Fix exponent) => new Fix(Native.iron_fix_pow(a.Millionths, exponent.Millionths));
        public static Fix Sin(Fix degrees) => new Fix(Native.iron_fix_sin(degrees.Millionths));
        public static Fix Cos(Fix degrees) => new Fix(Native.iron_fix_cos(degrees.Millionths));
        public static Fix Atan2(Fix y, Fix x) => new Fix(Native.iron_fix_atan2(y.Millionths, x.Millionths));

        public int CompareTo(Fix other) => Millionths.CompareTo(other.Millionths);
        public bool Equals(Fix other) => this == other;
        public override bool Equals(object obj) => obj is Fix && this == (Fix)obj;
        public override int GetHashCode() => Millionths.GetHashCode();

        /// <summary>The exact decimal.</summary>
        public override unsafe string ToString()
        {
            byte* text = stackalloc byte[Native.FixTextSize];
            return Utf8.Decode(Native.iron_fix_format(Millionths, text));
        }
    }

    /// <summary>A name from the rules, as its hash. The default is no name.</summary>
    public struct Name : IEquatable<Name>
    {
        public readonly ulong Hash;

        public Name(ulong hash) { Hash = hash; }

        /// <summary>This allocates, so keep the result.</summary>
        public static Name Of(string text) => new Name(Native.iron_name_of(Utf8.Encode(text)));

        public static bool operator ==(Name a, Name b) => a.Hash == b.Hash;
        public static bool operator !=(Name a, Name b) => a.Hash != b.Hash;

        public bool Equals(Name other) => this == other;
        public override bool Equals(object obj) => obj is Name && this == (Name)obj;
        public override int GetHashCode() => Hash.GetHashCode();
        public override string ToString() => Hash.ToString("x16", CultureInfo.InvariantCulture);
    }

    /// <summary>A spawned unit, or what holds the attributes of the world, a team or a player. The default is nobody.
    /// </summary>
    public struct Unit : IEquatable<Unit>
    {
        public readonly int Id;

        public Unit(int id) { Id = id; }

        public static Unit World => new Unit(-1);
        public static Unit Team(int team) => new Unit(-100 - team);
        public static Unit Player(int player) => new Unit(-200 - player);

        public static bool operator ==(Unit a, Unit b) => a.Id == b.Id;
        public static bool operator !=(Unit a, Unit b) => a.Id != b.Id;

        public bool Equals(Unit other) => this == other;
        public override bool Equals(object obj) => obj is Unit && this == (Unit)obj;
        public override int GetHashCode() => Id;
        public override string ToString() => "#" + Id;
    }
}

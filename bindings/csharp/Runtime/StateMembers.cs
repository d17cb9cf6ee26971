// Describes a Simulation's struct to the library, in the tables of state.h.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

#pragma warning disable 169, 649 // the library reads and writes these fields

namespace Ironstep
{
    [NativePrefix("IRON_FIELD_")]
    enum FieldType
    {
        Integer = 0,
        Fix = 1,
        Name = 2,
        Bits = 3,
        Unit = 4,
        Record = 5,
        Float = 6,
        Double = 7,
        Unsigned = 8,
        Bytes = 9,
    }

    struct NativeMember
    {
        public IntPtr Name;
        public UIntPtr Offset, Size, Capacity;
        IntPtr lengthName;
        UIntPtr lengthOffset, lengthSize;
        public FieldType Type;
        public IntPtr Members;
    }

    struct NativeState
    {
        public UIntPtr Size, InstanceSize;
        public IntPtr Members, Start, Step;
        IntPtr stop, describe;
        UIntPtr describedSize;
        IntPtr save, load;
        UIntPtr maxSaveSize;
        int before;
        public int TickRate;
        public IntPtr Buttons, Axes, Signals, Markers;
    }

    struct NativeExtension
    {
        public UIntPtr Size;
        public IntPtr Name;
        public int Version;
        ulong dataHash;
        public IntPtr User, Declare;
    }

    struct NativeStartInfo
    {
        IntPtr rules;
        public IntPtr User;
        public ulong Seed;
        public int Players;
    }

    struct NativeCallInfo
    {
        public IntPtr World, User;
        public long Tick;
        Unit self, source, target, unit;
        Fix level, value;
    }

    static class StateMembers
    {
        static readonly Dictionary<Type, FieldType> Values = new Dictionary<Type, FieldType>
        {
            [typeof(sbyte)] = FieldType.Integer,
            [typeof(short)] = FieldType.Integer,
            [typeof(int)] = FieldType.Integer,
            [typeof(long)] = FieldType.Integer,
            [typeof(Unit)] = FieldType.Integer,
            [typeof(byte)] = FieldType.Unsigned,
            [typeof(ushort)] = FieldType.Unsigned,
            [typeof(uint)] = FieldType.Unsigned,
            [typeof(ulong)] = FieldType.Unsigned,
            [typeof(Name)] = FieldType.Bits,
            [typeof(float)] = FieldType.Float,
            [typeof(double)] = FieldType.Double,
            [typeof(Fix)] = FieldType.Fix,
        };

        /// <summary>The table of a struct, which lasts as long as the pins.</summary>
        public static IntPtr Describe(Type type, Pins pins)
        {
            FieldInfo[] fields = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            Array.Sort(fields, (one, other) => one.MetadataToken.CompareTo(other.MetadataToken));

            // Every field is checked before the first offset is asked for, which would fail with no word of why.
            var rows = new NativeMember[fields.Length + 1];
            for (int index = 0; index < fields.Length; index++)
            {
                rows[index] = Describe(fields[index], pins);
            }
            for (int index = 0; index < fields.Length; index++)
            {
                rows[index].Offset = (UIntPtr)(long)Marshal.OffsetOf(type, fields[index].Name);
            }
            return pins.Items(rows);
        }

        static NativeMember Describe(FieldInfo field, Pins pins)
        {
            FixedBufferAttribute array = field.GetCustomAttribute<FixedBufferAttribute>();
            Type type = array?.ElementType ?? field.FieldType;
            type = type.IsEnum ? Enum.GetUnderlyingType(type) : type;
            var row = new NativeMember { Name = pins.Text(NameOf(field)), Capacity = (UIntPtr)(array?.Length ?? 0) };
            if (!Values.TryGetValue(type, out row.Type))
            {
                if (!type.IsValueType || type.IsPrimitive || type.IsGenericType || type.IsAutoLayout || IsInline(type))
                {
                    throw new ArgumentException(
                        $"{field.DeclaringType.Name}.{field.Name} is a {type.Name}, which a state cannot hold: use " +
                        "numbers, enums, fixed arrays and plain structs of those, and a byte for a bool");
                }
                row.Type = FieldType.Bytes;
                row.Members = Describe(type, pins);
            }
            row.Size = (UIntPtr)Marshal.SizeOf(type);
            return row;
        }

        // Reflection shows only the first element of an inline array, so the rest would not be hashed.
        static bool IsInline(Type type) =>
            Array.Exists(type.GetCustomAttributes(false), each => each.GetType().Name == "InlineArrayAttribute");

        /// <summary>ShipCount is "ship_count", and so is the field behind a property of that name.</summary>
        static string NameOf(FieldInfo field)
        {
            string name = Regex.Replace(field.Name, "^<|>.*", "");
            return Regex.Replace(name, "(?<=[a-z0-9])([A-Z])", "_$1").ToLowerInvariant();
        }
    }
}

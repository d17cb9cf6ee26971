// Writes what the binding believes about the C headers as C++ assertions, for a compiler to check against them.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Ironstep;

static class Layout
{
    const BindingFlags Everything =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    const string Preamble = @"#include <ironstep/ironstep.h>
#include <ironstep/udp.h>
#include <type_traits>
template <size_t...> struct sizes {};
template <class T> constexpr size_t size_of = sizeof(T);
template <> constexpr size_t size_of<void> = 0;
template <class Result, class... Arguments> sizes<size_of<Result>, sizeof(Arguments)...> of(Result (*)(Arguments...));";

    static readonly string[] NotInC =
        { "Fix", "Name", "Collector", "EightPointers", "ThirtyTwoPointers", "SessionEventInfo" };
    static readonly Type[] Types =
        typeof(World).Assembly.GetTypes().Where(type => type.Namespace == "Ironstep" && !type.IsNested).ToArray();

    public static void Print()
    {
        Console.WriteLine(Preamble);
        foreach (string claim in Structs().Concat(Enums()).Concat(Constants()).Concat(Functions()))
        {
            Console.WriteLine($"static_assert({claim});");
        }
        // The compiler warns of a switch that leaves a value out.
        foreach (Type type in Types.Where(each => each.IsEnum))
        {
            string[] names = Enum.GetValues(type).Cast<object>().Select(NameInC).ToArray();
            string cases = string.Concat(names.Select(name => $"case {name}: "));
            Console.WriteLine($"void has_every_{type.Name}(decltype({names[0]}) v) {{ switch (v) {{ {cases}; }} }}");
        }
    }

    static string Snake(string name) => Regex.Replace(name, "(?<=[a-z])([A-Z])", "_$1").ToLowerInvariant();

    static int SizeOf(Type type) =>
        type == typeof(void) ? 0
        : type.IsEnum ? Marshal.SizeOf(Enum.GetUnderlyingType(type))
        : type.IsValueType ? Marshal.SizeOf(type)
        : IntPtr.Size;

    static IEnumerable<string> Structs()
    {
        foreach (Type type in Types.Where(each => each.IsValueType && !each.IsEnum))
        {
            if (NotInC.Contains(type.Name))
            {
                continue;
            }
            string name = "iron_" + Snake(Regex.Replace(type.Name, "^Native|^Player", ""));
            yield return $"sizeof({name}) == {SizeOf(type)}";
            foreach (FieldInfo field in type.GetFields(Everything).Where(each => !each.IsStatic))
            {
                yield return $"offsetof({name}, {Snake(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}";
                yield return $"sizeof({name}::{Snake(field.Name)}) == {SizeOf(field.FieldType)}";
            }
        }
    }

    static string NameInC(object value)
    {
        Attribute marker = value.GetType().GetCustomAttributes().Single(each => !(each is FlagsAttribute));
        object prefix = marker.GetType().GetField("Prefix").GetValue(marker);
        return value.Equals(Result.Ok) ? "IRON_OK" : prefix + Snake(value.ToString()).ToUpperInvariant();
    }

    static IEnumerable<string> Enums() =>
        Types.Where(each => each.IsEnum).SelectMany(type => Enum.GetValues(type).Cast<object>())
            .Select(value => $"{NameInC(value)} == {Convert.ToInt32(value)}");

    static IEnumerable<string> Constants()
    {
        IEnumerable<FieldInfo> fields = Types.Where(type => !type.IsEnum).SelectMany(type => type.GetFields());
        foreach (FieldInfo field in fields.Where(each => each.IsLiteral && each.Name != "MessageSize"))
        {
            yield return $"IRON_{Snake(field.Name).ToUpperInvariant()} == {field.GetRawConstantValue()}";
        }
        yield return $"IRON_FIX_ONE == {((Fix)1).Millionths}";
        yield return $"IRON_WORLD_UNIT_ID == {Unit.World.Id}";
        yield return $"IRON_TEAM_UNIT_ID(3) == {Unit.Team(3).Id} && IRON_PLAYER_UNIT_ID(3) == {Unit.Player(3).Id}";
    }

    static IEnumerable<string> Functions()
    {
        Type native = Types.Single(type => type.Name == "Native");
        Marshal.PrelinkAll(native);
        foreach (MethodInfo method in native.GetMethods().Where(each => each.IsStatic))
        {
            IEnumerable<Type> types = method.GetParameters().Select(each => each.ParameterType);
            string sizes = string.Join(", ", types.Prepend(method.ReturnType).Select(SizeOf));
            yield return $"std::is_same_v<decltype(of({method.Name})), sizes<{sizes}>>";
        }
    }
}

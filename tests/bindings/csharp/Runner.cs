// Runs every public method of the classes named ...Tests, from the repository's root.
// With "layout", prints Layout instead. With "listen", only opens a UDP socket.
using System;
using System.Linq;
using System.Reflection;
using Ironstep;

static class Runner
{
    public static readonly Name Health = Name.Of("health"), Power = Name.Of("power"), Strike = Name.Of("strike");
    public static readonly PlayerInput Attack = new PlayerInput { Buttons = 1 };

    /// <summary>A folder for the tests' files.</summary>
    public static string Scratch;

    public static Rules Duel() => Rules.LoadFile("bindings/csharp/Samples~/Duel/duel.yaml");

    public static void Equal<T>(T expected, T actual)
    {
        if (!Equals(expected, actual))
        {
            throw new Exception($"expected {expected}, got {actual}");
        }
    }

    public static void Contains(string part, string text) => Equal(part, text.Contains(part) ? part : text);

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new Exception("expected " + typeof(T).Name);
    }

    /// <summary>The managed bytes that an action takes.</summary>
    public static long Allocated(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static int Main(string[] arguments)
    {
        if (arguments[0] == "layout")
        {
            Layout.Print();
            return 0;
        }
        if (arguments[0] == "listen")
        {
            UdpTransport.Listen().Dispose();
            return 0;
        }
        Scratch = arguments[0];
        MethodInfo[] tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int passed = tests.Count(Passes);
        Console.WriteLine($"csharp: {passed} passed, {tests.Length - passed} failed");
        return passed == tests.Length ? 0 : 1;
    }

    static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAIL {test.Name}: {failure.InnerException}");
            return false;
        }
    }
}

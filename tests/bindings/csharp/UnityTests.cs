using System;
using System.IO;
using System.Reflection;
using Ironstep;
using static Runner;

// Just enough of Unity's names to run the package's sample. It shows that the sample uses us rightly, and no more.
namespace UnityEngine
{
    public class MonoBehaviour
    {
        public readonly Transform transform = new Transform();
    }

    public class Transform
    {
        public Vector3 position;
    }

    public struct Vector3
    {
        public readonly float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    static class Time
    {
        public static float fixedDeltaTime;
    }

    static class Input
    {
        public static float GetAxisRaw(string axis) => axis == "Vertical" ? 1 : 0;
    }
}

static class UnityTests
{
    public static void TheSampleWalksFourUnitsInASecond()
    {
        var script = new MovingUnit();
        Action<string> send = message =>
            typeof(MovingUnit).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);
        send("Start");
        for (int tick = 0; tick < Math.Round(1 / UnityEngine.Time.fixedDeltaTime); tick++)
        {
            send("FixedUpdate");
        }
        send("OnDestroy");
        Equal("0 4", $"{script.transform.position.x} {Math.Round(script.transform.position.z, 2)}");
    }

    public static void TheManualShowsTheSampleAsItIs() =>
        Contains(File.ReadAllText("bindings/csharp/Samples~/MovingUnit/MovingUnit.cs"),
                 File.ReadAllText("docs/guides/csharp.md"));

    public static void ThePackageHasTheLibrarysVersion() =>
        Contains($"\"version\": \"{NativeLibraryInfo.Version}\"", File.ReadAllText("bindings/csharp/package.json"));
}

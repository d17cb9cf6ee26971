// Errors, strings and lifetimes, at the border between C# and the library.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Ironstep
{
    /// <summary>A call failed. The message names the cause and the place.</summary>
    public sealed class IronstepException : Exception
    {
        public readonly Result Result;

        internal IronstepException(Result result, string message, Exception cause = null) : base(message, cause)
        {
            Result = result;
        }
    }

    public static class NativeLibraryInfo
    {
        /// <summary>Of the library that was loaded.</summary>
        public static string Version => Utf8.Decode(Native.iron_version());
    }

    /// <summary>What the names of an enumeration's values begin with in C.</summary>
    [AttributeUsage(AttributeTargets.Enum)]
    sealed class NativePrefixAttribute : Attribute
    {
        public readonly string Prefix;

        public NativePrefixAttribute(string prefix) { Prefix = prefix; }
    }

    static unsafe class Check
    {
        public static void Succeeded(Result result, NativeError* error, Exception cause = null)
        {
            Callbacks.Rethrow();
            if (result != Result.Ok)
            {
                throw new IronstepException(result, Utf8.Decode((IntPtr)error->Message), cause);
            }
        }

        public static int Index(int index, int count, string name)
        {
            if (index < 0 || index >= count)
            {
                throw new ArgumentOutOfRangeException(name, index, "it must be 0 or more, and below " + count);
            }
            return index;
        }

        public static void Defaulted(UIntPtr size)
        {
            if (size == UIntPtr.Zero)
            {
                throw new ArgumentException("options must start from their Defaults");
            }
        }
    }

    static unsafe class Utf8
    {
        public static byte[] Encode(string text)
        {
            if (text == null || text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException("a name or a path cannot be null or hold a NUL");
            }
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Decode(IntPtr text)
        {
            if (text == IntPtr.Zero)
            {
                return null;
            }
            int length = 0;
            while (((byte*)text)[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString((byte*)text, length);
        }
    }

    /// <summary>Keeps managed things where the library can reach them, until it is disposed.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public IntPtr Bytes(byte[] bytes) => Keep(bytes, GCHandleType.Pinned).AddrOfPinnedObject();
        public IntPtr Items<T>(params T[] items) where T : struct =>
            Keep(items, GCHandleType.Pinned).AddrOfPinnedObject();
        public IntPtr Text(string text) => text == null ? IntPtr.Zero : Bytes(Utf8.Encode(text));

        /// <summary>The `user` pointer of a callback.</summary>
        public IntPtr User(object target) => GCHandle.ToIntPtr(Keep(target, GCHandleType.Normal));
        public static T Target<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target;

        public void Dispose()
        {
            handles.ForEach(handle => handle.Free());
            handles.Clear();
        }

        GCHandle Keep(object target, GCHandleType type)
        {
            handles.Add(GCHandle.Alloc(target, type));
            return handles[handles.Count - 1];
        }
    }

    /// <summary>An object of the library. Dispose of each, in any order: one that another still needs lives on until
    /// that one goes. There is no finalizer, which would run on a thread of its own.</summary>
    public abstract class NativeObject : IDisposable
    {
        internal readonly Pins Pins = new Pins();
        IntPtr pointer;
        NativeObject needed;
        int users = 1, disposed;

        internal NativeObject() { }

        internal IntPtr Pointer
        {
            get
            {
                CheckAlive();
                return pointer;
            }
        }

        public void Dispose()
        {
            if (Interlocked.Exchange(ref disposed, 1) == 0)
            {
                Release();
            }
            GC.SuppressFinalize(this);
        }

        internal void CheckAlive()
        {
            if (disposed != 0)
            {
                throw new ObjectDisposedException(GetType().Name);
            }
        }

        /// <summary>Takes the outcome of the call that made the object.</summary>
        internal unsafe void Adopt(Result result, NativeError* error, IntPtr made, NativeObject needs = null,
                                   Exception cause = null)
        {
            if (result != Result.Ok)
            {
                Pins.Dispose();
                Check.Succeeded(result, error, cause);
            }
            pointer = made;
            needed = needs;
            if (needs != null)
            {
                Interlocked.Increment(ref needs.users);
            }
        }

        internal abstract void Destroy(IntPtr made);

        void Release()
        {
            if (Interlocked.Decrement(ref users) == 0)
            {
                Destroy(pointer);
                Callbacks.Forget();
                Pins.Dispose();
                needed?.Release();
            }
        }
    }
}

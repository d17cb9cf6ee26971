// The functions that the library calls. For ahead-of-time compilers such as IL2CPP, each is a static method with the
// attribute below, its delegate is kept in a static field, and no exception leaves it.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Ironstep
{
    /// <summary>Ahead-of-time compilers know this by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    /// <summary>Where a query's items go. It counts those that do not fit, too.</summary>
    unsafe struct Collector
    {
        public byte* Items;
        public int ItemSize, Capacity, Count;

        public Collector(void* items, int itemSize, int capacity) : this()
        {
            Items = (byte*)items;
            ItemSize = itemSize;
            Capacity = capacity;
        }
    }

    sealed class StreamSink
    {
        public readonly byte[] Buffer = new byte[16384];
        public Stream Stream;
        public Exception Failure;
    }

    static unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Visitor(IntPtr user, IntPtr item);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate Result Writer(IntPtr user, IntPtr bytes, UIntPtr size, IntPtr error);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte PairVisitor(IntPtr user, IntPtr first, IntPtr second);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte Starter(IntPtr instance, IntPtr match);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Declarer(IntPtr builder);

        static readonly Declarer declare = OnDeclare;
        static readonly Visitor collect = OnItem, report = OnDiagnostic, visit = OnVisit;
        static readonly Writer write = OnWrite;
        static readonly PairVisitor visitPair = OnPair, step = OnStep;
        static readonly Starter start = OnStart;

        // The first exception that a game's code threw while the library was running on this thread.
        [ThreadStatic]
        static Exception thrown;

        public static readonly IntPtr Collect = Marshal.GetFunctionPointerForDelegate(collect);
        public static readonly IntPtr Report = Marshal.GetFunctionPointerForDelegate(report);
        public static readonly IntPtr Write = Marshal.GetFunctionPointerForDelegate(write);
        public static readonly IntPtr Declare = Marshal.GetFunctionPointerForDelegate(declare);
        public static readonly IntPtr Start = Marshal.GetFunctionPointerForDelegate(start);
        public static readonly IntPtr Step = Marshal.GetFunctionPointerForDelegate(step);

        /// <summary>Their `user` is an Action that takes the one pointer, or the two.</summary>
        public static readonly IntPtr Visit = Marshal.GetFunctionPointerForDelegate(visit),
            VisitPair = Marshal.GetFunctionPointerForDelegate(visitPair);

        /// <summary>Follows each call of the library that can run a game's code.</summary>
        public static void Rethrow()
        {
            Exception failure = thrown;
            thrown = null;
            if (failure != null)
            {
                ExceptionDispatchInfo.Capture(failure).Throw();
            }
        }

        /// <summary>For Dispose, which must not throw.</summary>
        public static void Forget() => thrown = null;

        [MonoPInvokeCallback(typeof(Visitor))]
        static void OnItem(IntPtr user, IntPtr item)
        {
            var collector = (Collector*)user;
            long size = collector->ItemSize;
            if (collector->Count < collector->Capacity)
            {
                Buffer.MemoryCopy((void*)item, collector->Items + collector->Count * size, size, size);
            }
            collector->Count++;
        }

        [MonoPInvokeCallback(typeof(Visitor))]
        static void OnDiagnostic(IntPtr user, IntPtr item)
        {
            var found = (NativeDiagnostic*)item;
            string place = Utf8.Decode(found->File) + (found->Line > 0 ? ":" + found->Line + ":" + found->Column : "");
            string message = (found->IsError != 0 ? "" : "warning: ") + Utf8.Decode(found->Message);
            Pins.Target<List<string>>(user).Add(place + ": " + message);
        }

        [MonoPInvokeCallback(typeof(Visitor))]
        static void OnVisit(IntPtr user, IntPtr item)
        {
            Exception earlier = Enter();
            try
            {
                Pins.Target<Action<IntPtr>>(user)(item);
                Leave(earlier, null);
            }
            catch (Exception failure)
            {
                Leave(earlier, failure);
            }
        }

        [MonoPInvokeCallback(typeof(PairVisitor))]
        static byte OnPair(IntPtr user, IntPtr first, IntPtr second)
        {
            Pins.Target<Action<IntPtr, IntPtr>>(user)(first, second); // only ever the binding's own code
            return 1;
        }

        [MonoPInvokeCallback(typeof(Declarer))]
        static void OnDeclare(IntPtr builder) =>
            Native.iron_declare_state(
                builder, Pins.Target<Simulation>(Native.iron_extension_builder_user(builder)).Described);

        [MonoPInvokeCallback(typeof(Starter))]
        static byte OnStart(IntPtr instance, IntPtr match)
        {
            Exception earlier = Enter();
            try
            {
                var info = (NativeStartInfo*)match;
                Pins.Target<Simulation>(info->User).RunStart(instance, info->Seed, info->Players);
                return Leave(earlier, null);
            }
            catch (Exception failure)
            {
                return Leave(earlier, failure);
            }
        }

        [MonoPInvokeCallback(typeof(PairVisitor))]
        static byte OnStep(IntPtr instance, IntPtr frame, IntPtr call)
        {
            Exception earlier = Enter();
            try
            {
                StepContext.Run(instance, (NativeFrame*)frame, call);
                return Leave(earlier, null);
            }
            catch (Exception failure)
            {
                return Leave(earlier, failure);
            }
        }

        /// <summary>Sets an earlier exception aside, so that the game's own calls of the library do not throw it.
        /// </summary>
        static Exception Enter()
        {
            Exception earlier = thrown;
            thrown = null;
            return earlier;
        }

        /// <summary>Gives C's true if the game's code did not fail.</summary>
        static byte Leave(Exception earlier, Exception failure)
        {
            thrown = earlier ?? failure;
            return (byte)(failure == null ? 1 : 0);
        }

        [MonoPInvokeCallback(typeof(Writer))]
        static Result OnWrite(IntPtr user, IntPtr bytes, UIntPtr size, IntPtr error)
        {
            var sink = Pins.Target<StreamSink>(user);
            try
            {
                for (long done = 0; done < (long)size; done += sink.Buffer.Length)
                {
                    int count = (int)Math.Min((long)size - done, sink.Buffer.Length);
                    Marshal.Copy((IntPtr)((byte*)bytes + done), sink.Buffer, 0, count);
                    sink.Stream.Write(sink.Buffer, 0, count);
                }
                sink.Stream.Flush();
                return Result.Ok;
            }
            catch (Exception failure)
            {
                sink.Failure = failure;
                return Fail((NativeError*)error, failure.Message);
            }
        }

        static Result Fail(NativeError* error, string message)
        {
            byte[] text = Encoding.UTF8.GetBytes(message);
            int length = Math.Min(text.Length, NativeError.MessageSize - 1);
            Marshal.Copy(text, 0, (IntPtr)error->Message, length);
            error->Message[length] = 0;
            return error->Result = Result.Io;
        }
    }
}

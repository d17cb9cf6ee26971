// The functions that the library calls. For ahead-of-time compilers such as IL2CPP, each is a static method with the
// attribute below, its delegate is kept in a static field, and no exception leaves it.
using System;
using System.Collections.Generic;
using System.IO;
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

    sealed class Listener
    {
        public Action<string> Hear;
        public Exception Failure;
    }

    static unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Visitor(IntPtr user, IntPtr item);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate Result Writer(IntPtr user, IntPtr bytes, UIntPtr size, IntPtr error);

        static readonly Visitor collect = OnItem, report = OnDiagnostic, notify = OnNotice;
        static readonly Writer write = OnWrite;

        public static readonly IntPtr Collect = Marshal.GetFunctionPointerForDelegate(collect);
        public static readonly IntPtr Report = Marshal.GetFunctionPointerForDelegate(report);
        public static readonly IntPtr Notify = Marshal.GetFunctionPointerForDelegate(notify);
        public static readonly IntPtr Write = Marshal.GetFunctionPointerForDelegate(write);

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
            ((List<string>)GCHandle.FromIntPtr(user).Target).Add(place + ": " + message);
        }

        [MonoPInvokeCallback(typeof(Visitor))]
        static void OnNotice(IntPtr user, IntPtr message)
        {
            var listener = (Listener)GCHandle.FromIntPtr(user).Target;
            try
            {
                listener.Hear?.Invoke(Utf8.Decode(message));
            }
            catch (Exception failure)
            {
                listener.Failure = listener.Failure ?? failure;
            }
        }

        [MonoPInvokeCallback(typeof(Writer))]
        static Result OnWrite(IntPtr user, IntPtr bytes, UIntPtr size, IntPtr error)
        {
            var sink = (StreamSink)GCHandle.FromIntPtr(user).Target;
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

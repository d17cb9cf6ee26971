using System;
using System.Collections.Generic;
using System.IO;

namespace Ironstep
{
    /// <summary>Records a world. Call Add after every step, and Finish before disposing of it.</summary>
    public sealed unsafe class Recorder : NativeObject
    {
        readonly World world;
        readonly StreamSink sink;

        /// <summary>A file that is there already stays as it is until Finish.</summary>
        public Recorder(World world, string path, Detail detail = Detail.Compact,
                        IDictionary<string, string> metadata = null)
            : this(world, Utf8.Encode(path), null, detail, metadata) { }

        /// <summary>The stream stays open. If it throws, that is the inner exception of the call that wrote.</summary>
        public Recorder(World world, Stream stream, Detail detail = Detail.Compact,
                        IDictionary<string, string> metadata = null)
            : this(world, null, new StreamSink { Stream = stream }, detail, metadata) { }

        Recorder(World world, byte[] path, StreamSink sink, Detail detail, IDictionary<string, string> metadata)
        {
            this.world = world;
            this.sink = sink;
            IntPtr recorded = world.Pointer;
            var entries = new List<NativeMetadata>();
            foreach (KeyValuePair<string, string> entry in metadata ?? new Dictionary<string, string>())
            {
                entries.Add(new NativeMetadata { Key = Pins.Text(entry.Key), Value = Pins.Text(entry.Value ?? "") });
            }
            fixed (NativeMetadata* pinned = entries.ToArray())
            {
                NativeRecorderOptions options;
                Native.iron_recorder_options_init(&options, (UIntPtr)sizeof(NativeRecorderOptions));
                options.Detail = detail;
                options.Metadata = pinned;
                options.MetadataCount = entries.Count;
                NativeError error;
                IntPtr made;
                Result result = sink == null
                    ? Native.iron_recorder_create_file(recorded, Pins.Bytes(path), &options, &made, &error)
                    : Native.iron_recorder_create(recorded, Callbacks.Write, Pins.User(sink), &options, &made, &error);
                Adopt(result, &error, made, world, sink?.Failure);
            }
        }

        /// <summary>Records the tick that the world has just run with this frame.</summary>
        public void Add(Frame frame)
        {
            fixed (NativeFrame* data = &frame.Data)
            {
                NativeError error;
                Check.Succeeded(Native.iron_recorder_add(Pointer, world.Pointer, data, &error), &error, sink?.Failure);
            }
        }

        /// <summary>Writes the ticks that are waiting, for those who follow the file.</summary>
        public void Flush()
        {
            NativeError error;
            Check.Succeeded(Native.iron_recorder_flush(Pointer, &error), &error, sink?.Failure);
        }

        public void Finish()
        {
            NativeError error;
            Check.Succeeded(Native.iron_recorder_finish(Pointer, world.Pointer, &error), &error, sink?.Failure);
        }

        internal override void Destroy(IntPtr made) => Native.iron_recorder_destroy(made);
    }
}

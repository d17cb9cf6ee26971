using System;
using System.Collections.Generic;
using System.Linq;
using Ironstep;

/// <summary>A sequencer and its guests in one process, on a clock of their own. Any can call any other.</summary>
sealed class Star : IDisposable
{
    /// <summary>One side of a connection.</summary>
    sealed class Line
    {
        public readonly Queue<byte[]> Waiting = new Queue<byte[]>();
        public Line Far;
        public bool WasOpen;
    }

    /// <summary>A peer's transport, whose address is its place in the list.</summary>
    sealed class End : ITransport
    {
        public readonly Dictionary<int, Line> Lines = new Dictionary<int, Line>();
        public List<End> All;
        public Session Session;

        public void Call(int link, End other)
        {
            Lines[link] = new Line();
            Lines[link].Far = new Line { Far = Lines[link] };
            int free = Enumerable.Range(0, other.Session.Info.LinkCount).First(each => !other.Lines.ContainsKey(each));
            other.Lines[free] = Lines[link].Far;
        }

        public int Receive(out int link, byte[] datagram)
        {
            KeyValuePair<int, Line> line = Lines.FirstOrDefault(each => each.Value.Waiting.Count > 0);
            byte[] next = line.Value?.Waiting.Dequeue() ?? Array.Empty<byte>();
            next.CopyTo(datagram, 0);
            link = line.Key;
            return next.Length;
        }

        public void Send(int link, byte[] datagram, int size)
        {
            if (!Lines.ContainsKey(link))
            {
                Call(link, All[int.Parse(Session.GetLinkAddress(link))]);
            }
            Lines[link].Far.Waiting.Enqueue(datagram.Take(size).ToArray());
        }

        public void CloseWhatIsFree()
        {
            foreach (KeyValuePair<int, Line> line in Lines.ToArray())
            {
                bool isFree = Session.GetLink(line.Key).State == LinkState.Free;
                if (isFree && line.Value.WasOpen)
                {
                    Lines.Remove(line.Key);
                    Session.Disconnect(line.Key);
                }
                line.Value.WasOpen |= !isFree;
            }
        }
    }

    /// <summary>Those that have stopped turning.</summary>
    public readonly HashSet<Session> Frozen = new HashSet<Session>();

    readonly Rules rules;
    readonly List<End> ends = new List<End>();
    long turns;

    public Star(Rules rules, SessionOptions hosting, WorldView resume = null)
    {
        this.rules = rules;
        Add(hosting, "host", resume);
    }

    public Session Host => ends[0].Session;
    public IEnumerable<Session> Guests => ends.Skip(1).Select(end => end.Session);

    public Session Join(SessionOptions joining, string name = null)
    {
        End end = Add(joining, name, null);
        end.Call(0, ends[0]);
        return end.Session;
    }

    /// <summary>Calls `after` with each session that has turned.</summary>
    public void Play(int ticks, Action<Session> after = null)
    {
        for (long last = turns + ticks; turns < last; turns++)
        {
            foreach (End end in ends.Where(each => !Frozen.Contains(each.Session)).Reverse())
            {
                end.Session.Turn(turns * 1000000 / 60);
                end.CloseWhatIsFree();
                after?.Invoke(end.Session);
            }
        }
    }

    public void Dispose()
    {
        rules.Dispose();
        ends.ForEach(end => end.Session.Dispose());
    }

    End Add(SessionOptions options, string name, WorldView resume)
    {
        var end = new End { All = ends };
        end.Session = new Session(rules, options, end, name: name, resume: resume);
        if (options.Takeover)
        {
            end.Session.SetAddress(ends.Count.ToString());
        }
        ends.Add(end);
        return end;
    }
}

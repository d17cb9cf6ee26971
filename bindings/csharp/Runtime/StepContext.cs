using System;

namespace Ironstep
{
    /// <summary>What a Simulation's step may do to the rest of the world. Each action gives false if it did nothing.
    /// </summary>
    public sealed unsafe class StepContext
    {
        [ThreadStatic]
        static StepContext spare;

        readonly Frame frame = new Frame();
        IntPtr call;

        /// <summary>The world, in the middle of its tick.</summary>
        public readonly WorldView View;

        StepContext() { View = new WorldView(this); }

        public long Tick => Described->Tick;

        internal NativeCallInfo* Described => Native.iron_call_describe(Call);

        IntPtr Call
        {
            get
            {
                if (call == IntPtr.Zero)
                {
                    throw new InvalidOperationException("the step of this context has returned");
                }
                return call;
            }
        }

        /// <summary>At least `low` and below `high`, from a unit's generator, or else the world's.</summary>
        public Fix Random(Fix low, Fix high, Unit unit = default(Unit)) =>
            new Fix(Native.iron_call_random(Call, unit, low.Millionths, high.Millionths));

        /// <summary>Gives the host an event of the kind Signal. `about` may be a unit, or an id of the game's own.
        /// </summary>
        public bool Emit(Name signal, Unit about = default(Unit), Fix value = default(Fix), Param[] parameters = null)
        {
            fixed (Param* items = parameters)
            {
                int count = parameters?.Length ?? 0;
                return Native.iron_call_emit(Call, signal.Hash, about, value.Millionths, items, count) != 0;
            }
        }

        public bool EndMatch(Name result, Fix winner) =>
            Native.iron_call_end_match(Call, result.Hash, winner.Millionths) != 0;

        /// <summary>Adds to the base of an attribute.</summary>
        public bool Add(Unit unit, Name attribute, Fix amount) =>
            Native.iron_call_add(Call, unit, attribute.Hash, amount.Millionths) != 0;

        public bool Apply(Unit unit, Name effect, Param[] parameters = null)
        {
            fixed (Param* items = parameters)
            {
                return Native.iron_call_apply(Call, unit, effect.Hash, items, parameters?.Length ?? 0) != 0;
            }
        }

        /// <summary>Runs one of the rules' procedures, with the unit as self and target.</summary>
        public bool RunProcedure(Unit unit, Name procedure, Fix[] arguments = null)
        {
            fixed (Fix* items = arguments)
            {
                return Native.iron_call_procedure(Call, unit, procedure.Hash, items, arguments?.Length ?? 0) != 0;
            }
        }

        internal static void Run(IntPtr instance, NativeFrame* input, IntPtr call)
        {
            StepContext context = spare ?? new StepContext();
            spare = null; // a step may step another world
            context.call = call;
            context.frame.Data = *input;
            try
            {
                Pins.Target<Simulation>(context.Described->User).RunStep(instance, context.frame, context);
            }
            finally
            {
                context.call = IntPtr.Zero;
                spare = context;
            }
        }
    }
}

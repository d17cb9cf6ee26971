using System;

namespace Ironstep
{
    /// <summary>A formula of the rules' language, for a tooltip or a tool. Its value changes nothing.</summary>
    public sealed unsafe class Formula : NativeObject
    {
        public Formula(Rules rules, string text)
        {
            NativeError error;
            IntPtr made;
            Result result = Native.iron_formula_compile(rules.Pointer, Utf8.Encode(text), &made, &error);
            Adopt(result, &error, made, rules);
        }

        public Fix Value(WorldView world, Unit self = default(Unit), Unit target = default(Unit)) =>
            new Fix(Native.iron_formula_value(Pointer, world.Pointer, self, target));

        internal override void Destroy(IntPtr made) => Native.iron_formula_destroy(made);
    }
}

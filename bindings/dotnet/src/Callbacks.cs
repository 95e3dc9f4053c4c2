using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Cairn;

/// <summary>What the engine calls. Each is static, as IL2CPP requires, and lets no exception out.</summary>
internal static unsafe class Callbacks
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate PairRule DecideFunction(IntPtr context, ContactSide* a, ContactSide* b);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate byte AcceptFunction(IntPtr context, ContactSide* side);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void RunFunction(IntPtr context);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate void DrawFunction(IntPtr context, void* points, nuint count, DrawLabel* label);

    /// <summary>The first exception of a callback, on its way through the engine to the call that led to it.</summary>
    [ThreadStatic] private static ExceptionDispatchInfo? t_thrown;

    public static void Rethrow()
    {
        if (t_thrown is not null) TakeThrown()!.Throw();
    }

    public static RawCallback OfFilter(RetainedCallback? filter) =>
        filter is null ? default : new RawCallback(Addresses.OfDecide, filter.Context);

    public static RawCallback OfPredicate(QueryPredicate? predicate, Scope scope) =>
        predicate is null ? default : new RawCallback(Addresses.OfAccept, scope.Hold(predicate));

    public static RawCallback OfHook(Action? hook, Gate gate, Scope scope) =>
        hook is null ? default : new RawCallback(Addresses.OfRun, scope.Hold(hook, gate));

    public static RawDrawSink OfSink(Delegate? lines, Delegate? triangles, Scope scope) => new(
        lines is null ? IntPtr.Zero : Addresses.OfDrawLines,
        triangles is null ? IntPtr.Zero : Addresses.OfDrawTriangles,
        scope.Hold(lines, triangles));

    /// <summary>A callback sets it aside while it runs, or the calls that it makes would throw it.</summary>
    private static ExceptionDispatchInfo? TakeThrown()
    {
        ExceptionDispatchInfo? thrown = t_thrown;
        t_thrown = null;
        return thrown;
    }

    [MonoPInvokeCallback(typeof(DecideFunction))]
    private static PairRule Decide(IntPtr context, ContactSide* a, ContactSide* b)
    {
        RetainedCallback filter = RetainedCallback.Of(context);
        ExceptionDispatchInfo? thrown = TakeThrown();
        filter.Gate.Leave(changes: true);
        try
        {
            PairRule rule = filter.Function(in *a, in *b);
            return rule is >= PairRule.Collide and <= PairRule.Ignore
                ? rule
                : throw new InvalidOperationException($"A contact filter returned {rule}, which is no PairRule.");
        }
        catch (Exception exception)
        {
            thrown ??= ExceptionDispatchInfo.Capture(exception);
            return PairRule.Collide;
        }
        finally
        {
            filter.Gate.WaitToEnter(changes: true);
            t_thrown = thrown;
        }
    }

    [MonoPInvokeCallback(typeof(RunFunction))]
    private static void Run(IntPtr context)
    {
        Scope scope = Scope.Of(context);
        Gate gate = scope.Held<Gate>(1);
        ExceptionDispatchInfo? thrown = TakeThrown();
        gate.Leave(changes: true);
        try
        {
            scope.Held<Action>(0)();
        }
        catch (Exception exception)
        {
            thrown ??= ExceptionDispatchInfo.Capture(exception);
        }
        gate.WaitToEnter(changes: true);
        t_thrown = thrown;
    }

    [MonoPInvokeCallback(typeof(AcceptFunction))]
    private static byte Accept(IntPtr context, ContactSide* side)
    {
        Scope scope = Scope.Of(context);
        try
        {
            return Conversions.ToC(scope.Held<QueryPredicate>(0)(in *side));
        }
        catch (Exception exception)
        {
            scope.Catch(exception); // this may be one of the world's threads
            return 0;
        }
    }

    [MonoPInvokeCallback(typeof(DrawFunction))]
    private static void DrawLines(IntPtr context, void* points, nuint count, DrawLabel* label) =>
        PassOn(Scope.Of(context).Held<Delegate>(0), points, (int)count, in *label);

    [MonoPInvokeCallback(typeof(DrawFunction))]
    private static void DrawTriangles(IntPtr context, void* points, nuint count, DrawLabel* label) =>
        PassOn(Scope.Of(context).Held<Delegate>(1), points, (int)count, in *label);

    private static void PassOn(Delegate draw, void* points, int count, in DrawLabel label)
    {
        if (t_thrown is not null) return;
        try
        {
            if (draw is Draw solid) solid(new ReadOnlySpan<Position>(points, count), label);
            else ((Draw2D)draw)(new ReadOnlySpan<Position2D>(points, count), label);
        }
        catch (Exception exception)
        {
            t_thrown = ExceptionDispatchInfo.Capture(exception);
        }
    }

    /// <summary>An address is good for as long as its delegate is kept.</summary>
    private static class Addresses
    {
        private static readonly DecideFunction s_decide = Decide;
        private static readonly AcceptFunction s_accept = Accept;
        private static readonly RunFunction s_run = Run;
        private static readonly DrawFunction s_drawLines = DrawLines;
        private static readonly DrawFunction s_drawTriangles = DrawTriangles;

        public static readonly IntPtr OfDecide = Marshal.GetFunctionPointerForDelegate(s_decide);
        public static readonly IntPtr OfAccept = Marshal.GetFunctionPointerForDelegate(s_accept);
        public static readonly IntPtr OfRun = Marshal.GetFunctionPointerForDelegate(s_run);
        public static readonly IntPtr OfDrawLines = Marshal.GetFunctionPointerForDelegate(s_drawLines);
        public static readonly IntPtr OfDrawTriangles = Marshal.GetFunctionPointerForDelegate(s_drawTriangles);
    }
}

/// <summary>It outlasts a call. Its handle is weak, so that one which refers to its world does not root it.</summary>
internal sealed class RetainedCallback
{
    private GCHandle _self;

    public RetainedCallback(ContactFilter function, Gate gate)
    {
        (Function, Gate) = (function, gate);
        _self = GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection);
    }

    public ContactFilter Function { get; }

    public Gate Gate { get; }

    public IntPtr Context => GCHandle.ToIntPtr(_self);

    public static RetainedCallback Of(IntPtr context) => (RetainedCallback)GCHandle.FromIntPtr(context).Target;

    public void Free() => _self.Free();
}

[StructLayout(LayoutKind.Sequential)]
internal readonly struct RawCallback
{
    private readonly IntPtr _function;
    private readonly IntPtr _context;

    public RawCallback(IntPtr function, IntPtr context) => (_function, _context) = (function, context);
}

[StructLayout(LayoutKind.Sequential)]
internal readonly struct RawDrawSink
{
    private readonly IntPtr _lines;
    private readonly IntPtr _triangles;
    private readonly IntPtr _context;

    public RawDrawSink(IntPtr lines, IntPtr triangles, IntPtr context) =>
        (_lines, _triangles, _context) = (lines, triangles, context);
}

/// <summary>Marks what native code calls. Ahead-of-time compilers know it by its name.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class MonoPInvokeCallbackAttribute : Attribute
{
    public MonoPInvokeCallbackAttribute(Type type) => Type = type;

    public Type Type { get; }
}

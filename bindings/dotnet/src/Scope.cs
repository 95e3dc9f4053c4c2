using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Cairn;

/// <summary>Holds what the arguments of one call point to. Each thread uses its scopes again.</summary>
internal sealed unsafe class Scope : IDisposable
{
    [ThreadStatic] private static Scope? t_idle;

    private readonly List<Geometry> _geometries = new();
    private readonly List<MemoryHandle> _pins = new();
    private readonly List<IntPtr> _blocks = new();
    private readonly List<object?> _held = new();
    private GCHandle _self;
    private ExceptionDispatchInfo? _thrown;
    private Scope? _nextIdle;

    public static Scope Enter()
    {
        Scope scope = t_idle ?? new Scope();
        t_idle = scope._nextIdle;
        return scope;
    }

    public static Scope Of(IntPtr context) => (Scope)GCHandle.FromIntPtr(context).Target;

    public IntPtr Hold(Geometry geometry)
    {
        bool isHeld = false;
        geometry.DangerousAddRef(ref isHeld);
        _geometries.Add(geometry);
        return geometry.DangerousGetHandle();
    }

    /// <summary>Gives the context for the call's one struct of callbacks.</summary>
    public IntPtr Hold(Delegate? first, object? second = null)
    {
        _self = GCHandle.Alloc(this);
        _held.Add(first);
        _held.Add(second);
        return GCHandle.ToIntPtr(_self);
    }

    public T Held<T>(int place) where T : class => (T)_held[place]!;

    public void* Pin<T>(ReadOnlyMemory<T> items) where T : unmanaged
    {
        _pins.Add(items.Pin());
        return _pins[^1].Pointer;
    }

    public T* Allocate<T>(int count) where T : unmanaged
    {
        if (count == 0) return null;
        _blocks.Add(Marshal.AllocHGlobal(checked((nint)count * sizeof(T))));
        return (T*)_blocks[^1];
    }

    /// <summary>Keeps the first exception, from any thread, for <see cref="Rethrow"/>.</summary>
    public void Catch(Exception exception) =>
        Interlocked.CompareExchange(ref _thrown, ExceptionDispatchInfo.Capture(exception), null);

    public void Rethrow() => _thrown?.Throw();

    public void Dispose()
    {
        foreach (Geometry each in _geometries) each.DangerousRelease();
        foreach (MemoryHandle each in _pins) each.Dispose();
        foreach (IntPtr each in _blocks) Marshal.FreeHGlobal(each);
        if (_self.IsAllocated) _self.Free();
        _geometries.Clear();
        _pins.Clear();
        _blocks.Clear();
        _held.Clear();
        _thrown = null;
        _nextIdle = t_idle;
        t_idle = this;
    }
}
